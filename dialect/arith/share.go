package arith

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// What follows is for dialects, such as math and index, whose ops are of a kind with arith's.

// FastMathFormat is the custom form of the property that FastMath declares.
const FastMathFormat = fastMathFormat

// FastMath declares the fastmath flags as an op's only property.
func FastMath() []ir.Property { return fastMathFlags.properties }

// Computes returns the Compute hook of an op that has one kind for each result, and no flags.
func Computes(kinds ...num.Kind) func(*ir.Op, int) (num.Operation, bool) {
	return computes(noFlags, kinds...)
}

// ComputesFast is Computes for an op that has FastMath.
func ComputesFast(kinds ...num.Kind) func(*ir.Op, int) (num.Operation, bool) {
	return computes(fastMathFlags, kinds...)
}

// BoolsLike returns i1, or the vector or tensor of i1 that has the shape of t.
func BoolsLike(c *ir.Context, t ir.Type) ir.Type { return boolsLike(c, t) }

// VerifyElementwise checks that the results, and any later operand that is not a scalar, are laid out as the first operand is.
func VerifyElementwise(c *ir.Context, op *ir.Op) error { return verifyElementwise(c, op) }

// HasConstants reports whether Uniform can build a value of the number, vector or tensor type t.
func HasConstants(t ir.Type) bool { return hasConstants(t) }

// Uniform builds the constant of type t in which every element is value.
func Uniform(b *ir.Builder, t ir.Type, value num.Value) *ir.Value {
	return Const(b, uniform(b.Context(), t, value))
}
