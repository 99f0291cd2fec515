package lifetime_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/internal/lifetime"
	"github.com/assay/assay/ir"
)

// graph has short jumps, so that it is rich in stretches. Each block can reach the end, and a few use %v.
func graph(r *rand.Rand, n int) string {
	var text strings.Builder
	text.WriteString("func.func @f(%p: i1, %v: i32) {\ncf.br ^b0\n")
	for i := range n {
		fmt.Fprintf(&text, "^b%d:\n", i)
		if r.IntN(12) == 0 {
			text.WriteString("vector.print %v : i32\n")
		}
		switch to := []int{i + 1, min(max(i+r.IntN(6)-2, 0), n)}; r.IntN(20) {
		case 0:
			fmt.Fprintf(&text, "cf.cond_br %%p, ^b%d, ^b%d\n", i+1, n)
		case 1, 2, 3, 4:
			to[0], to[1] = to[1], to[0]
			fallthrough
		case 5, 6, 7, 8:
			fmt.Fprintf(&text, "cf.cond_br %%p, ^b%d, ^b%d\n", to[0], to[1])
		default:
			fmt.Fprintf(&text, "cf.br ^b%d\n", i+1)
		}
	}
	return fmt.Sprintf("%s^b%d:\nreturn\n}", &text, n)
}

func TestSkippingAgreesWithAPlainWalk(t *testing.T) {
	for seed := range uint64(500) {
		text := graph(rand.New(rand.NewPCG(seed, 0)), 40)
		_, module := irtest.Parse(t, text)
		body := module.Region(0).Entry().First().Region(0)
		flow, v := ir.NewFlow(body), body.Entry().Args()[1]

		live, want := map[*ir.Block]bool{}, map[*ir.Block]bool{body.Entry(): true}
		var walk func(*ir.Block)
		walk = func(block *ir.Block) {
			if block != body.Entry() && !live[block] {
				live[block] = true
				for _, from := range flow.Predecessors(block) {
					walk(from)
				}
			}
		}
		for use := range v.Uses() {
			want[use.User().Block()] = true
			walk(use.User().Block())
		}
		for block := range live {
			if slices.ContainsFunc(block.Successors(), func(to *ir.Block) bool { return !live[to] }) {
				want[block] = true
			}
		}

		finder := lifetime.NewFinder(flow)
		got := finder.Find(v)
		for _, block := range got {
			if !want[block] || slices.ContainsFunc(block.Successors(), func(to *ir.Block) bool { return finder.LiveIn(to) != live[to] }) {
				t.Fatalf("the block of rank %d is wrong in\n%s", flow.Rank(block), text)
			}
		}
		if len(got) != len(want) {
			t.Fatalf("found %d blocks, want %d, in\n%s", len(got), len(want), text)
		}
	}
}
