package abstract_test

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/vector"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/eval/abstract"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// run is what @f did with one pair of arguments.
type run struct {
	printed string
	result  ir.Attr
	fault   *diag.Diagnostic
}

func everyRun(t *testing.T, c *ir.Context, module *ir.Op) (runs []run) {
	t.Helper()
	program, limits, i3 := eval.NewProgram(c, module), eval.DefaultLimits(), c.IntegerType(3)
	limits.Iterations = 100
	for n := range int64(64) {
		var printed strings.Builder
		result, err := program.Call(t.Context(), "f", []ir.Attr{c.IntAttr(i3, n/8-4), c.IntAttr(i3, n%8-4)}, eval.Options{Limits: &limits, Output: &printed})
		r := run{printed: printed.String()}
		if err == nil {
			r.result = result.Values[0]
		} else if !errors.As(err, &r.fault) {
			t.Fatal(err)
		}
		runs = append(runs, r)
	}
	return runs
}

// observations pairs each value that a run printed with what it was.
func observations(c *ir.Context, module *ir.Op) func(run, func(*ir.Value, num.Value)) {
	shown := map[string]*ir.Value{}
	for _, op := range opsOf(module, vector.Print) {
		if op.NumOperands() > 0 {
			shown["line "+strconv.Itoa(c.Sources().Position(op.Pos()).Line)] = op.Operand(0)
		}
	}
	return func(r run, see func(*ir.Value, num.Value)) {
		for lines := strings.Split(r.printed, "\n"); len(lines) > 2; lines = lines[2:] {
			n, _ := strconv.Atoi(lines[0])
			see(shown[lines[1]], num.Word(uint64(n&7)))
		}
	}
}

func TestFactsAndProofsHoldInEveryRun(t *testing.T) {
	irtest.Seed(t)
	rapid.Check(t, func(rt *rapid.T) {
		text := drawProgram(rt, true)
		c, module := irtest.Parse(t, text)
		facts, runs := abstract.Analyze(t.Context(), c, opsOf(module, function.Func)[1], nil, abstract.Options{}), everyRun(t, c, module)
		assertions := opsOf(module, comptime.Assert)
		verdicts, _ := abstract.Prove(t.Context(), c, module, assertions, abstract.Options{})
		observe := observations(c, module)
		for _, r := range runs {
			observe(r, func(v *ir.Value, n num.Value) {
				if !facts.Range(v).Contains(n) {
					rt.Fatalf("%v is %v, which is not in %v:\n%s", c.Sources().Position(v.Pos()), n, facts.Range(v), text)
				}
			})
			if n, ok := ir.NumberOf(r.result); ok && !facts.Results[0].Contains(n) {
				rt.Fatalf("the result %v is not in %v:\n%s", r.result, facts.Results[0], text)
			}
			for i, op := range assertions {
				if r.fault != nil && r.fault.Pos == op.Pos() && r.fault.Code == diag.AssertionFailed && verdicts[i] == abstract.Proved {
					rt.Fatalf("%v is proved, but fails:\n%s", c.Sources().Position(op.Pos()), text)
				}
			}
		}

		applyEqualities(c, facts)
		for i, r := range everyRun(t, c, module) {
			if !strings.HasPrefix(r.printed, runs[i].printed) || runs[i].fault == nil && r != runs[i] {
				rt.Fatalf("run %d changes from %+v to %+v:\n%s", i, runs[i], r, text)
			}
		}
	})
}

func applyEqualities(c *ir.Context, facts *abstract.Facts) {
	b := ir.NewBuilder(c)
	for _, e := range slices.Backward(facts.Equalities) {
		replacement := e.Other
		if replacement == nil {
			b.AtStart(e.Value.Block())
			replacement = arith.Const(b, e.Constant.(ir.TypedAttr))
		}
		for _, use := range slices.Collect(e.Value.Uses()) {
			if e.User == nil || e.User == use.User() {
				use.Set(replacement)
			}
		}
	}
}

func TestWarningsComeTrue(t *testing.T) {
	irtest.Seed(t)
	rapid.Check(t, func(rt *rapid.T) {
		text := drawProgram(rt, false)
		c, module := irtest.Parse(t, text)
		found, _ := faults(t.Context(), c, module, abstract.Options{})
		runs := everyRun(t, c, module)
		for _, d := range found {
			// A run may stop for another reason before it gets there.
			if !slices.ContainsFunc(runs, func(r run) bool { return r.fault != nil }) {
				rt.Fatalf("no run faults, but %v: %v\n%s", c.Sources().Position(d.Pos), d, text)
			}
		}
	})
}
