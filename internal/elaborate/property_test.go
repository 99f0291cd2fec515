package elaborate_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/handles"
	"github.com/assay/assay/internal/handles/handletest"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// generated returns a program, and whether the checker accepts it.
func generated(tb testing.TB, seed uint64, graphs bool) (string, bool) {
	tb.Helper()
	text := handletest.Generate(seed, handletest.Options{Graphs: graphs}).MLIR()
	c, module := irtest.Parse(tb, text)
	return text, handles.Check(tb.Context(), c, module) == nil
}

// withDecidedChoices fixes some of the conditions that functions are passed, which gives the folder more to do.
func withDecidedChoices(tb testing.TB, r *rapid.T, text string) string {
	tb.Helper()
	c, module := irtest.Parse(tb, text)
	b := ir.NewBuilder(c)
	for fn := range module.Region(0).Entry().Ops() {
		entry := fn.Region(0).Entry()
		b.AtStart(entry)
		for _, arg := range entry.Args() {
			if arg.Type() == ir.I1 && rapid.Bool().Draw(r, "fixed") {
				arg.ReplaceUses(arith.Int(b, ir.I1, rapid.Int64Range(0, 1).Draw(r, "condition")))
			}
		}
	}
	// The functions are left at the top level, where more can be added.
	return strings.TrimSuffix(strings.Replace(irtest.Print(tb, c, module), "module {", "", 1), "}\n")
}

func TestAcceptedProgramsNeverFaultOrLeakByAnyRoute(t *testing.T) {
	irtest.Seed(t)
	rapid.Check(t, func(r *rapid.T) {
		text, accepted := generated(t, rapid.Uint64().Draw(r, "seed"), rapid.Bool().Draw(r, "graphs"))
		if !accepted {
			r.Skip()
		}
		checkRoutes(t, r, withDriver(t, withDecidedChoices(t, r, text), ""))
	})
}

func TestRefusedProgramsFaultOnlyOnHandles(t *testing.T) {
	faults := map[diag.Code]int{}
	for seed := range uint64(300) {
		text, accepted := generated(t, seed, seed%2 == 0)
		if accepted {
			continue
		}
		c, module := irtest.Parse(t, text)
		_, err := eval.NewProgram(c, module).Call(t.Context(), "main", nil, eval.Options{})
		if err == nil {
			continue // the mistake is on a path that is not taken
		}
		found := irtest.Diagnostics(err)
		if len(found) != 1 || len(found[0].Notes) == 0 {
			t.Fatalf("seed %d: %v", seed, err)
		}
		faults[found[0].Code]++
	}
	for _, code := range []diag.Code{diag.UseAfterMove, diag.UseAfterDrop, diag.DoubleDrop, diag.BorrowConflict, diag.DanglingBorrow} {
		if faults[code] == 0 {
			t.Errorf("no program faults with %s", code)
		}
		delete(faults, code)
	}
	if len(faults) > 0 {
		t.Errorf("other faults: %v", faults)
	}
}
