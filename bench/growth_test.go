//go:build unix

package main

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/ir"
)

// Each pattern must grow with its size, and keep its result through every phase.
func TestPatterns(t *testing.T) {
	names, _ := fs.Glob(patterns, "shapes/*")
	for _, name := range names {
		pattern, _ := patterns.ReadFile(name)
		var small, text strings.Builder
		if expand(&small, string(pattern), 4) != nil || expand(&text, string(pattern), 40) != nil || text.Len() <= small.Len() {
			t.Fatalf("%s does not grow", name)
		}
		c := assay.New(assay.Options{})
		m, err := c.Parse(t.Context(), name, text.String())
		resultAfter := func(err error) ir.Attr {
			if err != nil {
				t.Fatal(name, err)
			}
			result, err := m.Eval(t.Context(), "run", assay.EvalOptions{Args: []ir.Attr{c.IR().IntAttr(ir.I64, 3)}})
			if err != nil {
				t.Fatal(name, err)
			}
			return result.Values[0]
		}
		want := resultAfter(err)
		if folded, lowered := resultAfter(m.Fold(t.Context())), resultAfter(m.Lower(t.Context(), "")); folded != want || lowered != want {
			t.Errorf("%s gives %v, but %v when folded and %v when lowered", name, want, folded, lowered)
		}
	}
}
