// Package math defines MLIR's math dialect: the functions of a C maths library
// and a few on integers, for numbers and for vectors and tensors of them.
package math

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// Dialect is the math dialect.
var Dialect = &ir.Dialect{
	Name: "math",
	Ops: []*ir.OpDef{
		AbsI, CtLZ, CtTZ, CtPop, IPowI,
		AbsF, CopySign, Ceil, Floor, Round, RoundEven, Trunc, Sqrt, Rsqrt, FMA, ClampF,
		IsFinite, IsInf, IsNaN, IsNormal,
		Exp, Exp2, ExpM1, Log, Log2, Log10, Log1p, PowF, FPowI, Cbrt, Erf, Erfc,
		Sin, Cos, SinCos, Tan, Asin, Acos, Atan, Atan2, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh,
	},
}

// The functions of integers.
var (
	AbsI  = expanded(onIntegers("absi", "Gives the magnitude of an integer; that of the least value is itself.", "operand"), expandAbsI, ir.Idempotent)
	CtLZ  = integer("ctlz", "Counts the zeros above the highest set bit.", num.LeadingZeros)
	CtTZ  = integer("cttz", "Counts the zeros below the lowest set bit.", num.TrailingZeros)
	CtPop = integer("ctpop", "Counts the set bits.", num.PopCount)
	IPowI = integer("ipowi", "Raises a signed integer to a signed power, rounding towards zero.", num.PowS)
)

// The functions of floats that are exact, or rounded once.
var (
	AbsF      = float("absf", "Clears the sign of a float.", num.AbsF)
	CopySign  = float("copysign", "Gives a float the sign of another.", num.CopySign)
	Ceil      = float("ceil", "Rounds up to a whole number.", num.Ceil)
	Floor     = float("floor", "Rounds down to a whole number.", num.Floor)
	Round     = float("round", "Rounds to the nearest whole number, with ties away from zero.", num.RoundAway)
	RoundEven = float("roundeven", "Rounds to the nearest whole number, with ties to even.", num.RoundEven)
	Trunc     = float("trunc", "Rounds towards zero, to a whole number.", num.RoundToZero)
	Sqrt      = float("sqrt", "Gives the square root.", num.Sqrt)
	FMA       = float("fma", "Gives a*b + c, rounded once.", num.FMA)
)

// Rsqrt is math.rsqrt.
var Rsqrt = expanded(onFloats("rsqrt", "Divides one by the square root.", "operand"), expandRsqrt)

// ClampF is math.clampf.
var ClampF = expanded(
	formatted("$value `to` ` ` `[` $min `,` $max `]`"+floatSuffix,
		onFloats("clampf", "Gives maximumf(minimumf(value, min), max), as MLIR 22 defines it.", "value", "min", "max")),
	expandClampF)

// The tests of a float's class.
var (
	IsFinite = classification("isfinite", "Tells whether a float is neither infinite nor NaN.", magnitudeIs(atMostGreatest))
	IsInf    = classification("isinf", "Tells whether a float is an infinity.", magnitudeIs(beyondGreatest))
	IsNaN    = classification("isnan", "Tells whether a float is NaN.", expandIsNaN)
	IsNormal = classification("isnormal", "Tells whether a float is finite, and neither zero nor subnormal.", magnitudeIs(atLeastNormal, atMostGreatest))
)

// The transcendental functions.
var (
	Exp   = float("exp", "Raises e to a power.", num.Exp)
	Exp2  = float("exp2", "Raises 2 to a power.", num.Exp2)
	ExpM1 = float("expm1", "Gives exp(x) - 1, accurately also for small x.", num.Expm1)
	Log   = float("log", "Gives the natural logarithm.", num.Log)
	Log2  = float("log2", "Gives the logarithm to base 2.", num.Log2)
	Log10 = float("log10", "Gives the logarithm to base 10.", num.Log10)
	Log1p = float("log1p", "Gives log(1 + x), accurately also for small x.", num.Log1p)
	PowF  = float("powf", "Raises a float to the power of another.", num.PowF)
	Cbrt  = float("cbrt", "Gives the cube root.", num.Cbrt)
	Erf   = float("erf", "Gives the error function.", num.Erf)
	Erfc  = float("erfc", "Gives 1 - erf(x), accurately also for large x.", num.Erfc)
	Sin   = float("sin", "Gives the sine.", num.Sin)
	Cos   = float("cos", "Gives the cosine.", num.Cos)
	Tan   = float("tan", "Gives the tangent.", num.Tan)
	Asin  = float("asin", "Gives the inverse sine.", num.Asin)
	Acos  = float("acos", "Gives the inverse cosine.", num.Acos)
	Atan  = float("atan", "Gives the inverse tangent.", num.Atan)
	Atan2 = float("atan2", "Gives the angle of the point (rhs, lhs).", num.Atan2)
	Sinh  = float("sinh", "Gives the hyperbolic sine.", num.Sinh)
	Cosh  = float("cosh", "Gives the hyperbolic cosine.", num.Cosh)
	Tanh  = float("tanh", "Gives the hyperbolic tangent.", num.Tanh)
	Asinh = float("asinh", "Gives the inverse hyperbolic sine.", num.Asinh)
	Acosh = float("acosh", "Gives the inverse hyperbolic cosine.", num.Acosh)
	Atanh = float("atanh", "Gives the inverse hyperbolic tangent.", num.Atanh)
)

// SinCos is math.sincos.
var SinCos = ir.Define(&ir.OpDef{
	Name:       "math.sincos",
	Doc:        "Gives the sine and the cosine.",
	Operands:   slots(floatLike, "operand"),
	Results:    slots(floatLike, "sin", "cos"),
	Properties: arith.FastMath(),
	TypeRules:  []ir.TypeRule{ir.SameType("operand", "sin", "cos")},
	Effects:    ir.Pure,
	Format:     "$operand" + arith.FastMathFormat + " attr-dict `:` type($operand)",
	Compute:    computes(num.Sin, num.Cos),
})

// FPowI is math.fpowi.
var FPowI = ir.Define(&ir.OpDef{
	Name:       "math.fpowi",
	Doc:        "Raises a float to the power of a signed integer.",
	Operands:   []ir.Slot{{Name: "lhs", Type: floatLike}, {Name: "rhs", Type: integerLike}},
	Results:    slots(floatLike, "result"),
	Properties: arith.FastMath(),
	TypeRules:  []ir.TypeRule{ir.SameType("lhs", "result")},
	Effects:    ir.Pure,
	Format:     "$lhs `,` $rhs" + arith.FastMathFormat + " attr-dict `:` type($lhs) `,` type($rhs)",
	Verify:     verifyFPowI,
	Expand:     expandFPowI,
})
