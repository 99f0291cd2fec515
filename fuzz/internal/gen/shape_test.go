package gen

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/ir"
)

// isIrreducible reports whether a jump goes back to a block that does not dominate it.
func isIrreducible(region *ir.Region) bool {
	flow := ir.NewFlow(region)
	dominance := flow.Dominance()
	return slices.ContainsFunc(dominance.Preorder(), func(from *ir.Block) bool {
		return slices.ContainsFunc(from.Successors(), func(to *ir.Block) bool {
			return flow.Rank(to) <= flow.Rank(from) && !dominance.Dominates(to, from)
		})
	})
}

// featuresOf names what is remarkable about an op.
func featuresOf(op *ir.Op, found func(string)) {
	for _, region := range op.Regions() {
		if !region.Empty() && isIrreducible(region) {
			found("an irreducible graph")
		}
	}
	if op.Name() == "func.return" && op.Block().Next() != nil {
		found("an early return")
	}
	depth, function := 0, ""
	for outer := op.Parent(); outer != nil && function == ""; outer = outer.Parent() {
		function, _ = outer.SymbolName()
		depth++
	}
	if depth > 3 {
		found("regions three deep")
	}
	if callee, ok := op.Attr("callee").(*ir.SymbolRefAttr); ok && callee.Root() == function {
		found("recursion")
	}
	for _, result := range op.Results() {
		switch scalar := scalarOf(result.Type()); {
		case scalar.Width > 128:
			found("a very wide integer")
		case scalar.Format != nil && scalar.Width <= 8:
			found("a tiny float")
		}
	}
}

func TestProgramsHaveHardFeatures(t *testing.T) {
	g, seen := generator(t, Options{}), map[string]int{}
	for seed := range *programs / 2 {
		m, _, _, err := run(t, g, example(g, seed))
		if err != nil {
			t.Fatal(describe(err))
		}
		for op := range m.Op().Walk() {
			featuresOf(op, func(feature string) { seen[feature]++ })
		}
	}
	t.Log(seen)
	for _, feature := range []string{"an irreducible graph", "regions three deep", "recursion", "a very wide integer", "a tiny float", "an early return"} {
		if seen[feature] < *programs/100 {
			t.Errorf("%s occurs only %d times", feature, seen[feature])
		}
	}
}

func TestProgramsFoldInPartButNotAway(t *testing.T) {
	g, before, after := generator(t, Options{}), 0, 0
	count := func(module *ir.Op) int { return len(slices.Collect(module.Walk())) }
	for seed := range *programs / 10 {
		m, _, _, err := run(t, g, example(g, seed))
		if err == nil {
			before += count(m.Op())
			err = m.Fold(t.Context())
		}
		if err != nil {
			t.Fatalf("seed %d: %s", seed, describe(err))
		}
		after += count(m.Op())
	}
	if share := 100 * after / before; share < 25 || share > 85 {
		t.Errorf("%d%% of the ops survive folding", share)
	}
	t.Logf("%d of %d ops survive folding", after, before)
}

// A failingTest lets rapid fail without failing the real test.
type failingTest struct{ *testing.T }

func (failingTest) Errorf(string, ...any) {}
func (failingTest) Logf(string, ...any)   {}
func (failingTest) FailNow()              {}

func TestRapidAloneShrinksAProgram(t *testing.T) {
	t.Chdir(t.TempDir()) // where rapid saves the failure
	g, last := generator(t, Options{}), ""
	rapid.Check(failingTest{t}, func(t *rapid.T) {
		if text := g.Program(t); strings.Contains(text, "scf.for") {
			last = text
			t.Fatal("found one")
		}
	})
	if lines := strings.Count(last, "\n"); lines == 0 || lines > 70 {
		t.Errorf("rapid leaves %d lines:\n%s", lines, last)
	}
}
