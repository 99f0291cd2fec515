// Package complex defines MLIR's complex dialect.
//
// A complex value is an aggregate of two fields; see [ir.Fields]. The ops that
// only put fields together or take them apart are primitive. Each of the others
// expands into those, and into arithmetic on floats.
package complex

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/ir"
)

// Dialect is the complex dialect.
var Dialect = &ir.Dialect{
	Name: "complex",
	Ops: []*ir.OpDef{
		Constant, Create, Re, Im, Bitcast, Equal, NotEqual, Add, Sub, Mul, Div, Neg, Conj, Abs, Angle, Sign,
		Sqrt, Rsqrt, Exp, Expm1, Log, Log1p, Pow, PowI, Sin, Cos, Tan, Tanh, Atan2,
	},
	Attrs:    []*ir.AttrDef{NumberAttr},
	Constant: materialize,
}

var (
	anyComplex = ir.TypeOf[*ir.ComplexType]("a complex type", nil)
	ofFloats   = ir.TypeOf("a complex type of floats", func(t *ir.ComplexType) bool { return ir.AnyFloat.Allows(t.Elem()) })
)

// Constant is complex.constant.
var Constant = ir.Define(&ir.OpDef{
	Name:       "complex.constant",
	Doc:        "Gives a complex number.",
	Results:    []ir.Slot{{Name: "complex", Type: anyComplex}},
	Properties: []ir.Property{{Name: "value", Kind: ir.ArrayOf(ir.AnyAttr)}},
	Traits:     []*ir.Trait{ir.ConstantLike},
	Effects:    ir.Pure,
	Format:     "$value attr-dict `:` type($complex)",
	Verify: func(_ *ir.Context, op *ir.Op) error {
		if t := op.Result(0).Type().(*ir.ComplexType); !IsConstant(op.Property(0), t) {
			return op.Errorf(diag.TypeMismatch, "complex.constant holds %v, but %v needs an array of two numbers of type %v", op.Property(0), t, t.Elem())
		}
		return nil
	},
})

// Create is complex.create.
var Create = ir.Define(&ir.OpDef{
	Name:      "complex.create",
	Doc:       "Makes a complex number of its real and imaginary parts.",
	Operands:  []ir.Slot{{Name: "real", Type: ir.AnyFloat}, {Name: "imaginary", Type: ir.AnyFloat}},
	Results:   []ir.Slot{{Name: "complex", Type: ofFloats}},
	TypeRules: []ir.TypeRule{partRule("real"), partRule("imaginary")},
	Effects:   ir.Pure,
	Format:    "$real `,` $imaginary attr-dict `:` type($complex)",
	Fold:      foldCreate,
})

// Bitcast is complex.bitcast.
var Bitcast = ir.Define(&ir.OpDef{
	Name:     "complex.bitcast",
	Doc:      "Reads a complex number as one scalar, or the reverse. The real part has the low bits.",
	Operands: []ir.Slot{{Name: "operand"}},
	Results:  []ir.Slot{{Name: "result"}},
	Effects:  ir.Pure,
	Format:   "$operand attr-dict `:` type($operand) `to` type($result)",
	Verify:   verifyBitcast,
	Fold:     foldBitcast,
	Expand: func(x *ir.Expansion, op *ir.Op) bool {
		same := op.Operand(0).Type() == op.Result(0).Type()
		if same {
			x.Replace(op, op.Operand(0))
		}
		return same
	},
})

// The parts.
var (
	Re = part("re", "Gives the real part.", "real", 0)
	Im = part("im", "Gives the imaginary part.", "imaginary", 1)
)

// The comparisons.
var (
	Equal    = comparison("eq", "Tells whether both parts are equal, which a NaN never is.", true)
	NotEqual = comparison("neq", "Tells whether either part differs, as a NaN always does.", false)
)

// Arithmetic.
var (
	Add  = partwise("add", "Adds two complex numbers.", arith.AddF, ir.Commutative)
	Sub  = partwise("sub", "Subtracts a complex number from another.", arith.SubF)
	Mul  = outlined(binary("mul", "Multiplies two complex numbers.", expandMul), outlineMul)
	Div  = outlined(binary("div", "Divides a complex number by another.", widened2((*formula).quotient)), outlineAlgebraic)
	Neg  = negation("neg", "Flips the signs of both parts.", true)
	Conj = negation("conj", "Flips the sign of the imaginary part.", false)
)

// The polar form.
var (
	Abs   = outlined(measure("abs", "Gives the distance from zero.", (*formula).modulus), outlineAlgebraic)
	Angle = transcendental(measure("angle", "Gives the angle from the positive real axis, from -pi to pi.", (*formula).angle))
	Sign  = outlined(elementary("sign", "Divides a complex number by its modulus, unless it is zero.", (*formula).sign), outlineAlgebraic)
)

// The elementary functions. Each gives its principal value.
var (
	Sqrt  = outlined(elementary("sqrt", "Gives the square root whose real part is not negative.", (*formula).sqrt), outlineAlgebraic)
	Rsqrt = outlined(elementary("rsqrt", "Gives the reciprocal of the square root.", (*formula).rsqrt), outlineAlgebraic)
	Exp   = transcendental(elementary("exp", "Raises e to a complex power.", (*formula).exp))
	Expm1 = transcendental(elementary("expm1", "Gives exp(z) - 1, accurately near zero.", (*formula).expm1))
	Log   = transcendental(elementary("log", "Gives the natural logarithm.", (*formula).log))
	Log1p = transcendental(elementary("log1p", "Gives log(1 + z), accurately near zero.", (*formula).log1p))
	Sin   = transcendental(elementary("sin", "Gives the sine.", (*formula).sin))
	Cos   = transcendental(elementary("cos", "Gives the cosine.", (*formula).cos))
	Tan   = transcendental(elementary("tan", "Gives the tangent.", (*formula).tan))
	Tanh  = transcendental(elementary("tanh", "Gives the hyperbolic tangent.", (*formula).tanh))
	Pow   = transcendental(binary("pow", "Raises a complex number to a complex power.", widened2((*formula).pow)))
	Atan2 = transcendental(binary("atan2", "Gives -i log((x + iy) / sqrt(x^2 + y^2)) of y and x.", widened2((*formula).atan2)))
)

// PowI is complex.powi.
var PowI = ir.Define(&ir.OpDef{
	Name:       "complex.powi",
	Doc:        "Raises a complex number to the power of a signed integer.",
	Operands:   []ir.Slot{{Name: "lhs", Type: ofFloats}, {Name: "rhs", Type: ir.AnySignless}},
	Results:    []ir.Slot{{Name: "result", Type: ofFloats}},
	Properties: []ir.Property{{Name: "fastmath", Kind: ir.InstanceOf(arith.FastMathAttr), Optional: true}},
	TypeRules:  []ir.TypeRule{ir.SameType("lhs", "result")},
	Effects:    ir.Pure,
	Format:     "$lhs `,` $rhs" + arith.FastMathFormat + " attr-dict `:` type($result) `,` type($rhs)",
	Expand:     expandPowI,
	Outlined:   outlinePowI,
})

func verifyBitcast(_ *ir.Context, op *ir.Op) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	pair, scalar := from, to
	if !anyComplex.Allows(pair) {
		pair, scalar = to, from
	}
	switch {
	case from == to:
	case !anyComplex.Allows(pair) || !ir.AnyInteger.Allows(scalar) && !ir.AnyFloat.Allows(scalar):
		return op.Errorf(diag.TypeMismatch, "complex.bitcast casts %v to %v, but one must be complex, and the other an integer or a float", from, to)
	case 2*ir.WidthOf(partOf(pair)) != ir.WidthOf(scalar):
		return op.Errorf(diag.TypeMismatch, "%v has %d bits and %v has %d, but complex.bitcast needs as many in both",
			pair, 2*ir.WidthOf(partOf(pair)), scalar, ir.WidthOf(scalar))
	}
	return nil
}

func partOf(t ir.Type) ir.Type { return t.(*ir.ComplexType).Elem() }
