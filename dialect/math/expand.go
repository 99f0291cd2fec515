package math

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// like builds def with the fastmath flags of op. Its result has the type of its operands.
func like(x *ir.Expansion, op *ir.Op, def *ir.OpDef, operands ...*ir.Value) *ir.Value {
	return x.Build(def, &ir.Spec{Operands: operands, Results: []ir.Type{operands[0].Type()}, Properties: []ir.Attr{op.Property(0)}}).Result(0)
}

// compare builds an arith.cmpf with the fastmath flags of op, and the type of its result.
func compare(x *ir.Expansion, op *ir.Op, predicate num.FloatPredicate, a, b *ir.Value) *ir.Value {
	return x.Build(arith.CmpF, &ir.Spec{
		Operands:   []*ir.Value{a, b},
		Results:    []ir.Type{op.Result(0).Type()},
		Properties: []ir.Attr{x.Context().IntAttr(ir.I64, int64(predicate)), op.Property(0)},
	}).Result(0)
}

func formatOf(v *ir.Value) *num.Format { return ir.ElementType(v.Type()).(*ir.FloatType).Format() }

func expandAbsI(x *ir.Expansion, op *ir.Op) bool {
	b, n := &x.Builder, op.Operand(0)
	if !arith.HasConstants(n.Type()) {
		return false
	}
	x.Replace(op, arith.Binary(b, arith.MaxSI, n, arith.Binary(b, arith.SubI, arith.Int(b, n.Type(), 0), n)))
	return true
}

func expandRsqrt(x *ir.Expansion, op *ir.Op) bool {
	v := op.Operand(0)
	if !arith.HasConstants(v.Type()) {
		return false
	}
	one := arith.Uniform(&x.Builder, v.Type(), formatOf(v).FromFloat64(1))
	x.Replace(op, like(x, op, arith.DivF, one, like(x, op, Sqrt, v)))
	return true
}

// expandClampF follows MLIR 22's documentation and lowering, in which "min" is the bound from above.
func expandClampF(x *ir.Expansion, op *ir.Op) bool {
	x.Replace(op, like(x, op, arith.MaximumF, like(x, op, arith.MinimumF, op.Operand(0), op.Operand(1)), op.Operand(2)))
	return true
}

func expandIsNaN(x *ir.Expansion, op *ir.Op) bool {
	x.Replace(op, compare(x, op, num.FUNO, op.Operand(0), op.Operand(0)))
	return true
}

// A bound compares a magnitude with a landmark of its format. NaN passes none.
type bound struct {
	predicate num.FloatPredicate
	landmark  func(*num.Format) num.Value
}

var (
	atMostGreatest = bound{num.FOLE, (*num.Format).Greatest}
	beyondGreatest = bound{num.FOGT, (*num.Format).Greatest}
	atLeastNormal  = bound{num.FOGE, (*num.Format).LeastNormal}
)

// magnitudeIs expands a test that the operand's magnitude passes all the bounds.
func magnitudeIs(bounds ...bound) expandFunc {
	return func(x *ir.Expansion, op *ir.Op) bool {
		b, v := &x.Builder, op.Operand(0)
		if !arith.HasConstants(v.Type()) {
			return false
		}
		magnitude := like(x, op, AbsF, v)
		var all *ir.Value
		for _, bound := range bounds {
			passes := compare(x, op, bound.predicate, magnitude, arith.Uniform(b, v.Type(), bound.landmark(formatOf(v))))
			if all != nil {
				passes = arith.Binary(b, arith.AndI, all, passes)
			}
			all = passes
		}
		x.Replace(op, all)
		return true
	}
}

// expandFPowI is powf in f64. Repeated multiplication would lose a little with each product.
func expandFPowI(x *ir.Expansion, op *ir.Op) bool {
	b, c, base, n := &x.Builder, x.Context(), op.Operand(0), op.Operand(1)
	t, width := base.Type(), formatOf(base).Width
	doubles := c.WithElement(t, ir.F64)
	if width > num.F64.Width || !arith.HasConstants(t) || c.WithElement(n.Type(), ir.F64) != doubles {
		return false
	}
	if width < num.F64.Width {
		base = b.Value(arith.ExtF, doubles, base)
	}
	if ir.IsIndex(ir.ElementType(n.Type())) {
		n = b.Value(arith.IndexCast, c.WithElement(t, ir.I64), n)
	}
	power := func(n *ir.Value) *ir.Value { return like(x, op, PowF, base, b.Value(arith.SIToFP, doubles, n)) }
	var result *ir.Value
	if ir.ElementType(n.Type()).(*ir.IntegerType).Width() <= num.F64.Precision() {
		result = power(n)
	} else {
		rest := beyondDouble(b, n)
		result = like(x, op, arith.MulF, power(arith.Binary(b, arith.SubI, n, rest)), power(rest))
	}
	if width < num.F64.Width {
		result = x.Build(arith.TruncF, &ir.Spec{Operands: []*ir.Value{result}, Results: []ir.Type{t}, Properties: []ir.Attr{nil, op.Property(0)}}).Result(0)
	}
	x.Replace(op, result)
	return true
}

// beyondDouble gives the last digits of n if an f64 might lose them, and otherwise zero. From
// 2^63 on an f64 loses more than these, but the powers of all bases but ±1 are then out of range.
func beyondDouble(b *ir.Builder, n *ir.Value) *ir.Value {
	t, precision := n.Type(), num.F64.Precision()
	exact := arith.Cmp(b, num.ULT, b.Value(AbsI, t, n), arith.Int(b, t, 1<<precision))
	return b.Value(arith.Select, t, exact, arith.Int(b, t, 0), arith.Binary(b, arith.RemSI, n, arith.Int(b, t, 1<<(63-precision))))
}
