package complex

import (
	gomath "math"
	"math/big"
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// Each rule here holds for signed zeros, infinities and NaNs too. That leaves out
// z + 0, z * 1, z / 1, (z + w) - w, and exp(log(z)) either way round.

// sourceOf returns the op that gives v, if it has that name. A hook cannot refer
// to a definition that in turn refers to the hook.
func sourceOf(v *ir.Value, name string) *ir.Op {
	if op := v.Op(); op != nil && op.Name() == name {
		return op
	}
	return nil
}

func foldCreate(c *ir.Context, op *ir.Op, constants []ir.Attr, results []ir.Folded) bool {
	_, knowsRe := ir.NumberOf(constants[0])
	if _, knowsIm := ir.NumberOf(constants[1]); knowsRe && knowsIm {
		results[0].Constant = c.ArrayAttr(constants)
		return true
	}
	re, im := sourceOf(op.Operand(0), "complex.re"), sourceOf(op.Operand(1), "complex.im")
	if re == nil || im == nil || re.Operand(0) != im.Operand(0) {
		return false
	}
	results[0].Value = re.Operand(0)
	return true
}

func foldPart(z *ir.Value, field int, result *ir.Folded) bool {
	if constant, ok := z.Constant().(*ir.ArrayAttr); ok {
		result.Constant = constant.Elems()[field]
	} else if create := sourceOf(z, "complex.create"); create != nil {
		result.Value = create.Operand(field)
	}
	return *result != ir.Folded{}
}

// isNeutral reports whether adding a constant, or else subtracting it, changes no number.
func isNeutral(constant ir.Attr, added bool) bool {
	zero := 0.0
	if added {
		zero = gomath.Copysign(0, -1)
	}
	parts, ok := constant.(*ir.ArrayAttr)
	for _, part := range parts.Elems() {
		bits, format := part.(*ir.FloatAttr).Value(), part.(*ir.FloatAttr).Type().(*ir.FloatType).Format()
		ok = ok && bits.Equal(format.FromFloat64(zero)) && format.Float64(bits) == 0
	}
	return ok
}

// hasUsualNaNs reports whether z comes from arithmetic, so that more of it would not change the bits of a NaN.
func hasUsualNaNs(z *ir.Value) bool {
	return z.Op() != nil && slices.Contains([]string{"complex.add", "complex.sub", "complex.mul", "complex.div"}, z.Op().Name())
}

// widestFolded keeps a folded constant small.
const widestFolded = 4096

func foldBitcast(c *ir.Context, op *ir.Op, constants []ir.Attr, results []ir.Folded) bool {
	from, to := op.Operand(0), op.Result(0).Type()
	if earlier := sourceOf(from, op.Name()); earlier != nil && from.Type() != to {
		from = earlier.Operand(0)
	}
	bits, isScalar := ir.NumberOf(constants[0])
	parts, isPair := constants[0].(*ir.ArrayAttr)
	switch {
	case from.Type() == to:
		results[0].Value = from
	case isScalar && ir.WidthOf(partOf(to)) <= widestFolded:
		part, whole := partOf(to), bits.Unsigned()
		re := c.NumberAttr(part, num.FromBig(whole, ir.WidthOf(part)))
		im := c.NumberAttr(part, num.FromWide(new(big.Int).Rsh(whole, uint(ir.WidthOf(part)))))
		results[0].Constant = c.ArrayAttr([]ir.Attr{re, im})
	case isPair && ir.WidthOf(to) <= widestFolded:
		re, _ := ir.NumberOf(parts.Elems()[0])
		im, _ := ir.NumberOf(parts.Elems()[1])
		whole := new(big.Int).Lsh(im.Unsigned(), uint(ir.WidthOf(to)/2))
		results[0].Constant = c.NumberAttr(to, num.FromWide(whole.Or(whole, re.Unsigned())))
	default:
		return false
	}
	return true
}
