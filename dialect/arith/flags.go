package arith

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// The dialect's attributes. Their flags are in the order of num's.
var (
	OverflowAttr = &ir.AttrDef{
		Name: "arith.overflow",
		Doc:  "Promises that an integer op does not wrap.",
		Enum: ir.NewBitEnum("", "nsw", "nuw"),
	}
	FastMathAttr = &ir.AttrDef{
		Name: "arith.fastmath",
		Doc:  "Promises and permissions about a float op.",
		Enum: ir.NewBitEnum("fast", "reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"),
	}
)

// These are numbered as num numbers them.
var (
	intPredicates = ir.EnumOf(ir.I64, "an integer predicate",
		ir.NewEnum("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"))
	floatPredicates = ir.EnumOf(ir.I64, "a float predicate",
		ir.NewEnum("false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"))
	roundingModes = ir.EnumOf(ir.I32, "a rounding mode",
		ir.NewEnum("to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"))
)

// flagSet is the properties that qualify a family's arithmetic, with their custom form.
type flagSet struct {
	style      flagStyle
	properties []ir.Property
	format     string
}

type flagStyle uint8

const (
	plainStyle flagStyle = iota
	overflowStyle
	exactStyle
	fastMathStyle
	roundingStyle // a rounding mode, then fastmath
)

const fastMathFormat = " (`fastmath` `` $fastmath^)?"

var (
	noFlags       = flagSet{}
	overflowFlags = flagSet{overflowStyle, noneByDefault("overflowFlags", OverflowAttr), " (`overflow` `` $overflowFlags^)?"}
	exactFlag     = flagSet{exactStyle, []ir.Property{{Name: "isExact", Kind: ir.AnyUnit, Optional: true}}, " (`exact` $isExact^)?"}
	fastMathFlags = flagSet{fastMathStyle, noneByDefault("fastmath", FastMathAttr), fastMathFormat}

	maybeFastMath    = ir.Property{Name: "fastmath", Kind: ir.InstanceOf(FastMathAttr), Optional: true}
	maybeRounding    = ir.Property{Name: "roundingmode", Kind: roundingModes, Optional: true}
	optionalFastMath = flagSet{fastMathStyle, []ir.Property{maybeFastMath}, fastMathFormat}
	roundingFlags    = flagSet{roundingStyle, []ir.Property{maybeRounding, maybeFastMath}, " ($roundingmode^)?" + fastMathFormat}
)

func noneByDefault(name string, def *ir.AttrDef) []ir.Property {
	return []ir.Property{{Name: name, Kind: ir.InstanceOf(def), Default: func(c *ir.Context) ir.Attr { return c.EnumAttr(def, 0) }}}
}

// read decodes the properties of op from the given one on.
func (s flagStyle) read(op *ir.Op, first int) (flags num.Flags, rounding num.Rounding) {
	switch s {
	case plainStyle:
	case overflowStyle:
		flags = bitsOf(op.Property(first)) * num.NSW
	case exactStyle:
		if op.Property(first) != nil {
			flags = num.Exact
		}
	case fastMathStyle:
		flags = bitsOf(op.Property(first)) * num.Reassoc
	case roundingStyle:
		if mode, ok := op.Property(first).(*ir.IntegerAttr); ok {
			rounding = num.Rounding(mode.Value().Bits())
		}
		flags = bitsOf(op.Property(first+1)) * num.Reassoc
	}
	return flags, rounding
}

func bitsOf(attr ir.Attr) num.Flags {
	flags, _ := attr.(*ir.DialectAttr)
	return num.Flags(flags.Enum())
}
