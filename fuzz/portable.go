package fuzz

import (
	"context"
	"slices"

	"github.com/assay/assay"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/fuzz/internal/gen"
	"github.com/assay/assay/internal/probe"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// isPortable reports whether the program does the same when its arithmetic gives other NaNs and
// approximations. A generated one does, but an edit may let them reach the checksum.
func (s *subject) isPortable(ctx context.Context) bool {
	for op := range s.root.Walk() {
		if hasBadStep(op) {
			return false
		}
	}
	m, c := s.module.Clone(), s.context.IR()
	b := ir.NewBuilder(c)
	for _, v := range probe.Values(m.Op()) {
		op := v.Op()
		if op == nil || op.Def().Compute == nil && op.Def().Expand == nil || len(op.Regions()) > 0 {
			continue
		}
		uses := slices.Collect(v.Uses())
		b.At(probe.After(v))
		other := disturb(b, v, gen.Inexact(c, op))
		for _, use := range uses {
			use.Set(other)
		}
	}
	got, err := run(ctx, m, entry, assay.Limits{Steps: new(uint64(mostSteps))})
	return err == nil && s.want.compare(got, "") == nil
}

// hasBadStep is true of a loop whose step is not positive. The evaluator minds that only if the loop runs, but MLIR always does.
func hasBadStep(op *ir.Op) bool {
	if op.Def() != scf.For && op.Def() != scf.Parallel {
		return false
	}
	const steps = 2
	return slices.ContainsFunc(op.OperandGroup(steps), func(v *ir.Value) bool {
		step, ok := v.Constant().(*ir.IntegerAttr)
		scalar, _ := ir.NumType(v.Type())
		return ok && (step.Value().IsZero() || step.Value().IsNegative(scalar.Width) && op.Attr("unsignedCmp") == nil)
	})
}

// disturb returns v with another NaN in place of a NaN, and in place of any float if it is inexact.
func disturb(b *ir.Builder, v *ir.Value, inexact bool) *ir.Value {
	c := b.Context()
	switch t := v.Type().(type) {
	case *ir.ComplexType:
		part := func(name string) *ir.Value { return disturb(b, b.Value(c.Registry().Op(name), t.Elem(), v), inexact) }
		return b.Value(c.Registry().Op("complex.create"), t, part("complex.re"), part("complex.im"))
	case *ir.FloatType:
		ones := num.FromInt64(-1, t.Width())
		if inexact {
			return arith.Const(b, c.FloatAttr(t, ones))
		}
		if t.Format().IsNaN(ones) { // or else the format has one NaN at most
			isNaN := b.Build(arith.CmpF, &ir.Spec{
				Operands: []*ir.Value{v, v}, Results: []ir.Type{ir.I1}, Properties: []ir.Attr{c.IntAttr(ir.I64, int64(num.FUNO))},
			})
			return b.Value(arith.Select, t, isNaN.Result(0), arith.Const(b, c.FloatAttr(t, ones)), v)
		}
	}
	return v
}
