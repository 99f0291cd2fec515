package arith

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// expandDivision corrects the truncated quotient. Nothing but the division
// can fault or overflow, as it could if the dividend were biased first.
func expandDivision(x *ir.Expansion, op *ir.Op, divide, adjust *ir.OpDef) bool {
	b, dividend, divisor, t := &x.Builder, op.Operand(0), op.Operand(1), op.Result(0).Type()
	if !hasConstants(t) {
		return false
	}
	quotient := Binary(b, divide, dividend, divisor)
	moves := Cmp(b, num.NE, Binary(b, MulI, quotient, divisor), dividend)
	if divide == DivSI {
		// Truncation has already rounded a negative quotient up, and a positive one down.
		wrongWay := num.SGE
		if adjust == SubI {
			wrongWay = num.SLT
		}
		moves = Binary(b, AndI, moves, Cmp(b, wrongWay, Binary(b, XOrI, dividend, divisor), Int(b, t, 0)))
	}
	x.Replace(op, b.Value(Select, t, moves, Binary(b, adjust, quotient, Int(b, t, 1)), quotient))
	return true
}

func expandScalingExt(x *ir.Expansion, op *ir.Op) bool {
	t, fastMath := op.Result(0).Type(), op.Property(0)
	working := scalingType(x.Context(), t)
	scale := scaleAs(x, op.Operand(1), working, fastMath)
	if scale == nil {
		return false
	}
	scaled := flagged(x, MulF, working, []ir.Attr{fastMath}, widen(x, op.Operand(0), working, fastMath), scale)
	if working != t {
		scaled = flagged(x, TruncF, t, []ir.Attr{nil, fastMath}, scaled)
	}
	x.Replace(op, scaled)
	return true
}

func expandScalingTrunc(x *ir.Expansion, op *ir.Op) bool {
	working, rounding, fastMath := scalingType(x.Context(), op.Operand(0).Type()), op.Property(0), op.Property(1)
	scale := scaleAs(x, op.Operand(1), working, fastMath)
	if scale == nil {
		return false
	}
	scaled := flagged(x, DivF, working, []ir.Attr{fastMath}, widen(x, op.Operand(0), working, fastMath), scale)
	x.Replace(op, flagged(x, TruncF, op.Result(0).Type(), []ir.Attr{rounding, fastMath}, scaled))
	return true
}

// scalingType returns t if a scale can be widened to it. Otherwise it returns one of f64, in which scaling is exact.
func scalingType(c *ir.Context, t ir.Type) ir.Type {
	if widthOf(t) > num.F8E8M0FNU.Width {
		return t
	}
	return c.WithElement(t, ir.F64)
}

// scaleAs rounds a scale to a power of two, and widens that to t. It builds
// nothing, and returns nil, if the scale is a scalar and t is not.
func scaleAs(x *ir.Expansion, scale *ir.Value, t ir.Type, fastMath ir.Attr) *ir.Value {
	c, from := x.Context(), scale.Type()
	if c.WithElement(t, ir.ElementType(from)) != from {
		return nil
	}
	if power := c.WithElement(t, c.FloatType(num.F8E8M0FNU)); from != power {
		scale = flagged(x, TruncF, power, []ir.Attr{nil, fastMath}, widen(x, scale, scalingType(c, from), fastMath))
	}
	return widen(x, scale, t, fastMath)
}

func widen(x *ir.Expansion, v *ir.Value, t ir.Type, fastMath ir.Attr) *ir.Value {
	if v.Type() == t {
		return v
	}
	return flagged(x, ExtF, t, []ir.Attr{fastMath}, v)
}

func flagged(x *ir.Expansion, def *ir.OpDef, t ir.Type, properties []ir.Attr, operands ...*ir.Value) *ir.Value {
	return x.Build(def, &ir.Spec{Operands: operands, Results: []ir.Type{t}, Properties: properties}).Result(0)
}
