package fuzz_test

import (
	"context"
	"errors"
	"reflect"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/assay/assay"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/fuzz"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

func TestAssayHasItsProperties(t *testing.T) { fuzz.Campaign{Count: 300}.Test(t) }

func TestCompiledCodeAgrees(t *testing.T) {
	fuzz.Campaign{Count: 40, Native: true, Clang: irtest.Tool(t, "clang-22")}.Test(t)
}

func signatures(t *testing.T, c fuzz.Campaign) (list []string) {
	t.Helper()
	report, err := c.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range report.Findings {
		list = append(list, string(f.Signature))
	}
	return list
}

// Each flaw in the definition of an op that subtracts breaks one property.
func TestEachPropertyCanFail(t *testing.T) {
	subtract := func(x *ir.Expansion, op *ir.Op, def *ir.OpDef) bool {
		x.Replace(op, arith.Binary(&x.Builder, def, op.Operand(0), op.Operand(1)))
		return true
	}
	for want, spoil := range map[string]func(*ir.OpDef){
		"print/differs: my.sub": func(def *ir.OpDef) {
			def.Interfaces = []ir.Implementation{syntax.Custom(func(p *syntax.Parser, op *syntax.Draft) {
				op.AddOperands(1, p.Operand())
				p.Expect(",")
				op.AddOperands(0, p.Operand())
			}, func(w *syntax.Printer, op *ir.Op) { w.Text(" ").Values(op.Operands()) })}
		},
		"fold/result: my.sub": func(def *ir.OpDef) {
			def.Fold = func(_ *ir.Context, op *ir.Op, constants []ir.Attr, results []ir.Folded) bool {
				results[0].Value = op.Operand(0)
				return constants[1] != nil
			}
		},
		"fold/crash: fold": func(def *ir.OpDef) {
			def.Simplify = func(*ir.Rewriter, *ir.Op) bool { panic("not yet") }
		},
		"fuel/": func(def *ir.OpDef) {
			var expansions atomic.Uint64
			def.Expand = func(x *ir.Expansion, op *ir.Op) bool {
				for range expansions.Add(1) % 7 {
					prim.Spend(x, prim.Step)
				}
				return subtract(x, op, arith.SubI)
			}
		},
		"lower/result: my.sub": func(def *ir.OpDef) {
			def.Expand = func(x *ir.Expansion, op *ir.Op) bool {
				return subtract(x, op, map[bool]*ir.OpDef{true: arith.SubI, false: arith.AddI}[x.Checked])
			}
		},
		"ranges/result: my.sub": func(def *ir.OpDef) {
			def.Expand = func(x *ir.Expansion, op *ir.Op) bool {
				return subtract(x, op, map[bool]*ir.OpDef{true: arith.SubI, false: arith.AndI}[x.Metered])
			}
		},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			def := &ir.OpDef{
				Name: "my.sub", Doc: "Subtracts.", Effects: ir.Pure,
				Operands: []ir.Slot{{Name: "x", Type: ir.Only(ir.I64)}, {Name: "y", Type: ir.Only(ir.I64)}},
				Results:  []ir.Slot{{Name: "result", Type: ir.Only(ir.I64)}},
				Expand:   func(x *ir.Expansion, op *ir.Op) bool { return subtract(x, op, arith.SubI) },
			}
			spoil(def)
			registry, err := dialect.Standard().With(&ir.Dialect{Name: "my", Ops: []*ir.OpDef{ir.Define(def)}})
			if err != nil {
				t.Fatal(err)
			}
			config := fuzz.Config{Registry: registry, Ops: 30, Exclude: []string{"affine", "complex", "index", "math"}}
			got := signatures(t, fuzz.Campaign{Config: config, Count: 3000, MaxFailures: 3})
			if !strings.Contains(strings.Join(got, "\n"), want) {
				t.Errorf("found %q", got)
			}
		})
	}
}

func TestATransformationThatGoesWrong(t *testing.T) {
	for want, apply := range map[string]func(context.Context, *ir.Context, *assay.Module) error{
		"pass/error: no idea":     func(context.Context, *ir.Context, *assay.Module) error { return errors.New("no idea") },
		"pass/crash: no idea":     func(context.Context, *ir.Context, *assay.Module) error { panic("no idea") },
		"pass/timeout: no answer": func(ctx context.Context, _ *ir.Context, _ *assay.Module) error { <-ctx.Done(); return ctx.Err() },
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			c := fuzz.Campaign{Config: fuzz.Config{Ops: 5}, Count: 2}
			if strings.Contains(want, "timeout") {
				c.Timeout = 50 * time.Millisecond
			}
			c.Transformations = passing(apply)
			if got := signatures(t, c); len(got) != 1 || got[0] != want {
				t.Errorf("found %q", got)
			}
		})
	}
}

func TestJobsChangeNoFinding(t *testing.T) {
	var reports []*fuzz.Report
	for _, jobs := range []int{1, 7} {
		report, err := fuzz.Campaign{Transformations: plantedBugs()[4:6], MaxFailures: 3, Jobs: jobs}.Run(t.Context())
		if err != nil || len(report.Findings) == 0 {
			t.Fatalf("%v, %v", report, err)
		}
		reports = append(reports, report)
	}
	if !reflect.DeepEqual(reports[0], reports[1]) {
		t.Errorf("one job finds\n%v\nand seven find\n%v", reports[0].Err(), reports[1].Err())
	}
}

func TestCovers(t *testing.T) {
	const known = fuzz.Signature("against/result: arith.divsi scf.if")
	for other, want := range map[fuzz.Signature]bool{
		known: true,
		"against/result: arith.addi arith.divsi scf.if": true,
		"against/result: arith.divsi":                   false,
		"against/crash: arith.divsi scf.if":             false,
		"fold/result: arith.divsi scf.if":               false,
	} {
		if known.Covers(other) != want {
			t.Errorf("it is %v that %q covers %q", !want, known, other)
		}
	}
}

func passing(apply func(context.Context, *ir.Context, *assay.Module) error) []fuzz.Transformation {
	return []fuzz.Transformation{{Name: "pass", Apply: apply}}
}

func TestACampaignThatChecksNothingIsAnError(t *testing.T) {
	meaningless, err := dialect.Standard().With(&ir.Dialect{Name: "my", Ops: []*ir.OpDef{ir.Define(&ir.OpDef{Name: "my.nothing", Effects: ir.Pure,
		Results: []ir.Slot{{Name: "result", Type: ir.Only(ir.I64)}}})}})
	if err != nil {
		t.Fatal(err)
	}
	for want, c := range map[string]fuzz.Campaign{
		"pass changed none of the 3 programs": {Transformations: passing(func(context.Context, *ir.Context, *assay.Module) error { return nil })},
		"ended its goroutine":                 {Transformations: passing(func(context.Context, *ir.Context, *assay.Module) error { runtime.Goexit(); return nil })},
		"my.nothing has no meaning":           {Config: fuzz.Config{Registry: meaningless}},
	} {
		c.Count = 3
		if _, err := c.Run(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestATimeoutThatDoesNotRecurIsNoFinding(t *testing.T) {
	var calls atomic.Int32
	fuzz.Campaign{Count: 10, Transformations: passing(func(ctx context.Context, c *ir.Context, m *assay.Module) error {
		if calls.Add(1) == 1 {
			return context.DeadlineExceeded
		}
		return commute(ctx, c, m)
	})}.Test(t)
}
