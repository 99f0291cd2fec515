package fuzz_test

import (
	"context"
	"math/bits"
	"slices"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/fuzz"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// rewriting makes a pass that offers each op of one kind to a pattern.
func rewriting(name string, def *ir.OpDef, pattern func(r *ir.Rewriter, op *ir.Op)) fuzz.Transformation {
	return fuzz.Transformation{Name: name, Apply: func(_ context.Context, c *ir.Context, m *assay.Module) error {
		r := ir.NewRewriter(c, nil)
		for _, op := range slices.Collect(m.Op().Walk()) {
			if op.Def() == def && op.Block() != nil {
				r.Before(op)
				pattern(r, op)
			}
		}
		return nil
	}}
}

// replacing is rewriting for a binary op with one result. The pattern gives nil to leave the op.
func replacing(name string, def *ir.OpDef, pattern func(b *ir.Builder, x, y *ir.Value) *ir.Value) fuzz.Transformation {
	return rewriting(name, def, func(r *ir.Rewriter, op *ir.Op) {
		if v := pattern(&r.Builder, op.Operand(0), op.Operand(1)); v != nil {
			r.Replace(op, v)
		}
	})
}

// positive returns the value of a small constant above zero, or else 0.
func positive(v *ir.Value) int64 {
	if integer, ok := v.Constant().(*ir.IntegerAttr); ok && integer.Value().Wide() == nil {
		return max(integer.Int64(), 0)
	}
	return 0
}

func powerOfTwo(v *ir.Value) bool { return bits.OnesCount64(uint64(positive(v))) == 1 }

func compareFloats(b *ir.Builder, predicate num.FloatPredicate, x, y *ir.Value) *ir.Value {
	return b.Build(arith.CmpF, &ir.Spec{
		Operands: []*ir.Value{x, y}, Results: []ir.Type{ir.I1}, Properties: []ir.Attr{b.Context().IntAttr(ir.I64, int64(predicate))},
	}).Result(0)
}

func plantedBugs() []fuzz.Transformation {
	return []fuzz.Transformation{
		// Folds.
		replacing("signed-division-as-a-shift", arith.DivSI, func(b *ir.Builder, x, y *ir.Value) *ir.Value {
			if !powerOfTwo(y) {
				return nil
			}
			return arith.Binary(b, arith.ShRSI, x, arith.Int(b, x.Type(), int64(bits.TrailingZeros64(uint64(positive(y))))))
		}),
		replacing("signed-remainder-as-a-mask", arith.RemSI, func(b *ir.Builder, x, y *ir.Value) *ir.Value {
			if !powerOfTwo(y) {
				return nil
			}
			return arith.Binary(b, arith.AndI, x, arith.Int(b, x.Type(), positive(y)-1))
		}),
		rewriting("constant-moved-right-under-the-same-predicate", arith.CmpI, func(_ *ir.Rewriter, op *ir.Op) {
			if x, y := op.Operand(0), op.Operand(1); x.Constant() != nil && y.Constant() == nil {
				op.Use(0).Set(y)
				op.Use(1).Set(x)
			}
		}),
		rewriting("unordered-comparison-made-ordered", arith.CmpF, func(r *ir.Rewriter, op *ir.Op) {
			if p := num.FloatPredicate(op.Property(0).(*ir.IntegerAttr).Int64()); num.FUEQ <= p && p <= num.FUNE {
				r.Replace(op, compareFloats(&r.Builder, p-num.FUEQ+num.FOEQ, op.Operand(0), op.Operand(1)))
			}
		}),
		replacing("sum-assumed-not-to-wrap", arith.AddI, func(b *ir.Builder, x, y *ir.Value) *ir.Value {
			return arith.Binary(b, arith.MaxUI, arith.Binary(b, arith.AddI, x, y), x)
		}),
		rewriting("load-merged-across-a-store", memref.Load, func(r *ir.Rewriter, op *ir.Op) {
			for before := op.Prev(); before != nil; before = before.Prev() {
				if before.Def() == memref.Load && slices.Equal(before.Operands(), op.Operands()) {
					r.Replace(op, before.Result(0))
					return
				}
			}
		}),
		rewriting("store-forwarded-into-a-loop", memref.Load, func(r *ir.Rewriter, op *ir.Op) {
			if op.Parent().Def() != scf.For || op.Prev() != nil {
				return
			}
			for before := op.Parent().Prev(); before != nil; before = before.Prev() {
				if before.Def() == memref.Store {
					if slices.Equal(before.Operands()[1:], op.Operands()) {
						r.Replace(op, before.Operand(0))
					}
					return
				}
			}
		}),
		rewriting("unsigned-loop-made-signed", scf.For, func(_ *ir.Rewriter, op *ir.Op) { op.SetProperty(0, nil) }),
		rewriting("store-to-a-view-taken-for-dead", memref.Store, func(r *ir.Rewriter, op *ir.Op) {
			for use := range op.Operand(1).Uses() {
				if use.User().Def() != memref.Store {
					return
				}
			}
			if view := op.Operand(1).Op(); view != nil && view.NumOperands() > 0 {
				r.Erase(op)
			}
		}),
		rewriting("call-without-users-erased", function.Call, func(r *ir.Rewriter, op *ir.Op) {
			if !op.Used() {
				r.Erase(op)
			}
		}),
		rewriting("trip-count-rounded-down", scf.For, func(r *ir.Rewriter, op *ir.Op) {
			b, lower, upper, step := &r.Builder, op.Operand(0), op.Operand(1), op.Operand(2)
			rest := arith.Binary(b, arith.RemSI, arith.Binary(b, arith.SubI, upper, lower), step)
			op.Use(1).Set(arith.Binary(b, arith.SubI, upper, rest))
		}),
		rewriting("branch-to-one-block-loses-its-arguments", cf.CondBr, func(r *ir.Rewriter, op *ir.Op) {
			if to := op.Successors(); to[0] == to[1] {
				cf.Jump(&r.Builder, cf.To(to[0], op.OperandGroup(1)...))
				r.Erase(op)
			}
		}),

		// Lowerings.
		replacing("ceiling-division-by-adding-first", arith.CeilDivUI, func(b *ir.Builder, x, y *ir.Value) *ir.Value {
			return arith.Binary(b, arith.DivUI, arith.Binary(b, arith.AddI, x, arith.Binary(b, arith.SubI, y, arith.Int(b, x.Type(), 1))), y)
		}),
		replacing("floor-division-truncates", arith.FloorDivSI, func(b *ir.Builder, x, y *ir.Value) *ir.Value {
			return arith.Binary(b, arith.DivSI, x, y)
		}),
		replacing("minimum-drops-a-nan", arith.MinimumF, func(b *ir.Builder, x, y *ir.Value) *ir.Value {
			return b.Value(arith.Select, x.Type(), compareFloats(b, num.FOLT, x, y), x, y)
		}),
		rewriting("negation-as-zero-minus", arith.NegF, func(r *ir.Rewriter, op *ir.Op) {
			x := op.Operand(0)
			r.Replace(op, arith.Binary(&r.Builder, arith.SubF, arith.Const(&r.Builder, r.Context().FloatAttr(x.Type(), num.Value{})), x))
		}),
		rewriting("unsigned-conversion-as-signed", arith.UIToFP, func(r *ir.Rewriter, op *ir.Op) {
			r.Replace(op, r.Value(arith.SIToFP, op.Result(0).Type(), op.Operand(0)))
		}),
		rewriting("both-arms-of-an-if-run", scf.If, func(r *ir.Rewriter, op *ir.Op) {
			if op.NumResults() != 1 || op.Result(0).Type() != ir.I64 {
				return
			}
			var yields [2]*ir.Op
			for i, arm := range op.Regions() {
				yields[i] = arm.Entry().Last()
				r.InlineBlock(arm.Entry())
			}
			for i, result := range op.Results() {
				r.ReplaceUses(result, r.Value(arith.Select, result.Type(), op.Operand(0), yields[0].Operand(i), yields[1].Operand(i)))
			}
			for _, gone := range []*ir.Op{yields[0], yields[1], op} {
				r.Erase(gone)
			}
		}),
	}
}

func TestPlantedBugsAreFoundAndShrunk(t *testing.T) {
	const cases = 2000
	for _, bug := range plantedBugs() {
		t.Run(bug.Name, func(t *testing.T) {
			t.Parallel()
			campaign := fuzz.Campaign{Transformations: []fuzz.Transformation{bug}, Count: cases, MaxFailures: 1, Jobs: 1}
			campaign.Config.Exclude = []string{"affine", "complex", "index", "math", "tensor", "vector"} // no bug is planted in these
			report, err := campaign.Run(t.Context())
			if err != nil || len(report.Findings) != 1 {
				t.Fatalf("%d findings in %d programs: %v", len(report.Findings), report.Programs, err)
			}
			found := report.Findings[0]
			t.Logf("found in program %d, and shrunk to %d ops: %v", report.Programs, found.Ops, found)
			mostOps := 15
			if bug.Name == "store-forwarded-into-a-loop" { // it takes a loop, a buffer, and a way out for what is read
				mostOps = 24
			}
			if found.Ops > mostOps {
				t.Errorf("that is more than %d ops", mostOps)
			}
		})
	}
}
