// Package arith defines MLIR's arith dialect: constants, and arithmetic on
// integers and floats and on vectors and tensors of them.
package arith

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// Dialect is the arith dialect.
var Dialect = &ir.Dialect{
	Name: "arith",
	Ops: []*ir.OpDef{
		Constant, Select, CmpI, CmpF,
		AddI, SubI, MulI, DivSI, DivUI, CeilDivSI, CeilDivUI, FloorDivSI, RemSI, RemUI,
		AndI, OrI, XOrI, ShLI, ShRSI, ShRUI, MinSI, MinUI, MaxSI, MaxUI,
		AddUIExtended, MulSIExtended, MulUIExtended,
		NegF, AddF, SubF, MulF, DivF, RemF, MaximumF, MinimumF, MaxNumF, MinNumF,
		ExtSI, ExtUI, TruncI, ExtF, TruncF, ScalingExtF, ScalingTruncF,
		SIToFP, UIToFP, FPToSI, FPToUI, IndexCast, IndexCastUI, Bitcast,
	},
	Attrs:    []*ir.AttrDef{OverflowAttr, FastMathAttr},
	Constant: materialize,
}

var (
	integerLike    = ir.Elementwise(ir.AnySignlessOrIndex)
	fixedWidthLike = ir.Elementwise(ir.AnySignless)
	floatLike      = ir.Elementwise(ir.AnyFloat)
	boolLike       = ir.Elementwise(ir.OnlyI1)
)

// Constant is arith.constant.
var Constant = ir.Define(&ir.OpDef{
	Name:       "arith.constant",
	Doc:        "Gives a number, or a vector or tensor of numbers.",
	Results:    []ir.Slot{{Name: "result"}},
	Properties: []ir.Property{{Name: "value", Kind: ir.AnyTypedAttr}},
	TypeRules:  []ir.TypeRule{ir.SameType("value", "result")},
	Traits:     []*ir.Trait{ir.ConstantLike},
	Effects:    ir.Pure,
	Format:     "attr-dict $value",
	Verify:     verifyConstant,
})

// Select is arith.select.
var Select = ir.Define(&ir.OpDef{
	Name:       "arith.select",
	Doc:        "Gives one of two values, as a condition decides; the other may be poison.",
	Operands:   []ir.Slot{{Name: "condition", Type: boolLike}, {Name: "true_value"}, {Name: "false_value"}},
	Results:    []ir.Slot{{Name: "result"}},
	TypeRules:  []ir.TypeRule{ir.SameType("true_value", "false_value", "result")},
	Effects:    ir.Pure,
	Trace:      ir.ViewOf(1, 2),
	Verify:     verifySelect,
	Fold:       foldSelect,
	Simplify:   simplifySelect,
	Interfaces: selectSyntax,
})

// The comparisons.
var (
	CmpI = comparison("cmpi", "Compares two integers.", num.CmpI, integerLike, intPredicates, noFlags, compareNarrow)
	CmpF = comparison("cmpf", "Compares two floats.", num.CmpF, floatLike, floatPredicates, fastMathFlags, compareAsInteger)
)

// Arithmetic on integers.
var (
	AddI  = integer("addi", "Adds two integers.", num.Add, overflowFlags, ir.Commutative)
	SubI  = integer("subi", "Subtracts an integer from another.", num.Sub, overflowFlags)
	MulI  = integer("muli", "Multiplies two integers.", num.Mul, overflowFlags, ir.Commutative)
	DivSI = integer("divsi", "Divides signed integers, rounding towards zero.", num.DivS, exactFlag)
	DivUI = integer("divui", "Divides unsigned integers, rounding down.", num.DivU, exactFlag)
	RemSI = integer("remsi", "Gives the signed remainder, which has the dividend's sign.", num.RemS, noFlags)
	RemUI = integer("remui", "Gives the unsigned remainder.", num.RemU, noFlags)
	AndI  = integer("andi", "Keeps the bits that both integers have.", num.And, noFlags, ir.Commutative, ir.Idempotent)
	OrI   = integer("ori", "Keeps the bits that either integer has.", num.Or, noFlags, ir.Commutative, ir.Idempotent)
	XOrI  = integer("xori", "Keeps the bits in which two integers differ.", num.Xor, noFlags, ir.Commutative)
	ShLI  = integer("shli", "Shifts left.", num.Shl, overflowFlags)
	ShRSI = integer("shrsi", "Shifts right, copying the sign bit.", num.ShrS, exactFlag)
	ShRUI = integer("shrui", "Shifts right, filling with zeros.", num.ShrU, exactFlag)
	MinSI = integer("minsi", "Gives the lesser signed integer.", num.MinS, noFlags, ir.Commutative, ir.Idempotent)
	MinUI = integer("minui", "Gives the lesser unsigned integer.", num.MinU, noFlags, ir.Commutative, ir.Idempotent)
	MaxSI = integer("maxsi", "Gives the greater signed integer.", num.MaxS, noFlags, ir.Commutative, ir.Idempotent)
	MaxUI = integer("maxui", "Gives the greater unsigned integer.", num.MaxU, noFlags, ir.Commutative, ir.Idempotent)

	CeilDivSI  = roundedDivision("ceildivsi", "Divides signed integers, rounding up.", DivSI, AddI)
	CeilDivUI  = roundedDivision("ceildivui", "Divides unsigned integers, rounding up.", DivUI, AddI)
	FloorDivSI = roundedDivision("floordivsi", "Divides signed integers, rounding down.", DivSI, SubI)

	MulSIExtended = extendedProduct("mulsi_extended", "Gives both halves of a signed product.", num.MulHighS)
	MulUIExtended = extendedProduct("mului_extended", "Gives both halves of an unsigned product.", num.MulHighU)
)

// AddUIExtended is arith.addui_extended.
var AddUIExtended = computed(&ir.OpDef{
	Name:      "arith.addui_extended",
	Doc:       "Gives the sum of two unsigned integers, and its carry.",
	Operands:  pair(integerLike),
	Results:   []ir.Slot{{Name: "sum", Type: integerLike}, {Name: "overflow", Type: boolLike}},
	TypeRules: []ir.TypeRule{ir.SameType("lhs", "rhs", "sum")},
	Traits:    []*ir.Trait{ir.Commutative},
	Format:    "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)",
	Verify:    verifyElementwise,
	Simplify:  narrowTo(AddI),
}, computes(noFlags, num.Add, num.AddCarry))

// Arithmetic on floats.
var (
	AddF     = float("addf", "Adds two floats.", num.AddF, ir.Commutative)
	SubF     = float("subf", "Subtracts a float from another.", num.SubF)
	MulF     = float("mulf", "Multiplies two floats.", num.MulF, ir.Commutative)
	DivF     = float("divf", "Divides a float by another.", num.DivF)
	RemF     = float("remf", "Gives the remainder, which has the dividend's sign.", num.RemF)
	MaximumF = float("maximumf", "Gives the greater float, or NaN if either is NaN.", num.MaximumF, ir.Commutative)
	MinimumF = float("minimumf", "Gives the lesser float, or NaN if either is NaN.", num.MinimumF, ir.Commutative)
	MaxNumF  = float("maxnumf", "Gives the greater float, passing over a NaN.", num.MaxNumF, ir.Commutative)
	MinNumF  = float("minnumf", "Gives the lesser float, passing over a NaN.", num.MinNumF, ir.Commutative)
)

// NegF is arith.negf.
var NegF = computed(&ir.OpDef{
	Name:       "arith.negf",
	Doc:        "Flips the sign of a float.",
	Operands:   []ir.Slot{{Name: "operand", Type: floatLike}},
	Results:    []ir.Slot{{Name: "result", Type: floatLike}},
	Properties: fastMathFlags.properties,
	TypeRules:  []ir.TypeRule{ir.SameType("operand", "result")},
	Traits:     []*ir.Trait{ir.Involution},
	Format:     "$operand" + fastMathFlags.format + " attr-dict `:` type($result)",
}, computes(fastMathFlags, num.NegF))

// The conversions.
var (
	ExtSI  = cast("extsi", "Widens an integer, copying its sign bit.", num.ExtS, fixedWidthLike, fixedWidthLike, noFlags, widens)
	ExtUI  = cast("extui", "Widens an integer with zeros.", num.ExtU, fixedWidthLike, fixedWidthLike, noFlags, widens)
	TruncI = cast("trunci", "Keeps the low bits of an integer.", num.Trunc, fixedWidthLike, fixedWidthLike, overflowFlags, narrows)
	ExtF   = cast("extf", "Widens a float.", num.ExtF, floatLike, floatLike, optionalFastMath, widens)
	TruncF = cast("truncf", "Rounds a float to a narrower type.", num.TruncF, floatLike, floatLike, roundingFlags, narrows)
	SIToFP = cast("sitofp", "Rounds a signed integer to a float.", num.SIToF, fixedWidthLike, floatLike, noFlags, anyWidths)
	UIToFP = cast("uitofp", "Rounds an unsigned integer to a float.", num.UIToF, fixedWidthLike, floatLike, noFlags, anyWidths)
	FPToSI = cast("fptosi", "Rounds a float towards zero, to a signed integer.", num.FToSI, floatLike, fixedWidthLike, noFlags, anyWidths)
	FPToUI = cast("fptoui", "Rounds a float towards zero, to an unsigned integer.", num.FToUI, floatLike, fixedWidthLike, noFlags, anyWidths)

	IndexCast   = cast("index_cast", "Converts a signed integer to or from index.", num.ExtS, indexCastable, indexCastable, noFlags, crossesIndex)
	IndexCastUI = cast("index_castui", "Converts an unsigned integer to or from index.", num.ExtU, indexCastable, indexCastable, noFlags, crossesIndex)
	Bitcast     = cast("bitcast", "Reads the same bits as another type.", num.Bitcast, bitcastable, bitcastable, noFlags, keepsWidth)

	ScalingExtF   = scaling("scaling_extf", "Widens a float and multiplies it by a power of two.", optionalFastMath, widens, expandScalingExt)
	ScalingTruncF = scaling("scaling_truncf", "Divides a float by a power of two and narrows it.", roundingFlags, narrows, expandScalingTrunc)
)

var (
	indexCastable = alsoInMemRefs(ir.AnySignlessOrIndex)
	bitcastable   = alsoInMemRefs(ir.Either(ir.AnySignless, ir.AnyFloat))
)

func alsoInMemRefs(scalar ir.TypeConstraint) ir.TypeConstraint {
	return ir.TypeConstraint{Doc: scalar.Doc + ", or a vector, tensor or ranked memref of such", Test: func(t ir.Type) bool {
		if memref, ok := t.(*ir.MemRefType); ok && !memref.Ranked() {
			return false
		}
		return scalar.Allows(ir.ElementType(t))
	}}
}
