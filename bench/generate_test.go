//go:build unix

package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/ir"
)

func countOps(root *ir.Op) (count int) {
	for range root.Walk() {
		count++
	}
	return count
}

// A generated module must be of its stated size, run without a fault, keep its
// checksum through every phase, and mostly survive folding.
func TestGeneratedModules(t *testing.T) {
	const ops = 2000
	for seed := range uint64(10) {
		var text strings.Builder
		if err := generate(&text, shape{ops: ops, opsPerFunction: 200}, seed); err != nil {
			t.Fatal(err)
		}
		m, err := assay.New(assay.Options{}).Parse(t.Context(), fmt.Sprint("seed ", seed), text.String())
		if err != nil {
			t.Fatal(err)
		}
		checksumAfter := func(err error) ir.Attr {
			if err != nil {
				t.Fatal(err)
			}
			result, err := m.Eval(t.Context(), "checksum", assay.EvalOptions{})
			if err != nil {
				t.Fatal(err)
			}
			return result.Values[0]
		}
		want, before := checksumAfter(nil), countOps(m.Op())
		folded, after := checksumAfter(m.Fold(t.Context())), countOps(m.Op())
		if lowered := checksumAfter(m.Lower(t.Context(), "")); folded != want || lowered != want {
			t.Errorf("seed %d gives %v, but %v when folded and %v when lowered", seed, want, folded, lowered)
		}
		if before < ops || before > ops*11/10 || after < before*2/3 {
			t.Errorf("seed %d has %d ops, and %d after folding", seed, before, after)
		}
	}
}
