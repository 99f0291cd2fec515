package data

import (
	"math/big"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// MaxDigits is the most digits of a constant !data.integer. One that a program computes is bounded only by memory.
const MaxDigits = 1_000_000

var (
	anyInteger  = ir.OnlyInstance(IntegerType)
	newInteger  = []ir.Slot{{Name: "result", Type: anyInteger}}
	twoIntegers = []ir.Slot{read("lhs", anyInteger), read("rhs", anyInteger)}
)

const twoIntegersFormat = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)"

// IntegerLiteral is data.integer.
var IntegerLiteral = ir.Define(&ir.OpDef{
	Name:       "data.integer",
	Doc:        "Gives the integer that has these decimal digits, without allocating.",
	Results:    newInteger,
	Properties: []ir.Property{{Name: "digits", Kind: ir.AnyString}},
	Effects:    ir.Allocates,
	Trace:      ir.Gives(ir.FreshMemory),
	Interfaces: own.Reading(),
	Format:     "$digits attr-dict",
	Verify:     func(_ *ir.Context, op *ir.Op) error { return verifyDigits(op, op.Property(0)) },
})

// The ops that make an integer of a number.
var (
	IntegerFromInt = computesInteger(&ir.OpDef{
		Name:       "data.integer_from_int",
		Doc:        "Gives the value of a machine integer. It is signed unless stated.",
		Operands:   []ir.Slot{{Name: "value", Type: anyWord}},
		Properties: []ir.Property{{Name: "unsigned", Kind: ir.AnyUnit, Optional: true}},
		Interfaces: own.Reading(),
		Format:     "(`unsigned` $unsigned^)? $value attr-dict `:` type($value)",
	}, knownInt)
	IntegerFromFloat = computesInteger(&ir.OpDef{
		Name:       "data.integer_from_float",
		Doc:        "Rounds an f64 towards zero. Aborts if it is not finite.",
		Operands:   []ir.Slot{{Name: "value", Type: ir.Only(ir.F64)}},
		Effects:    ir.Traps,
		Interfaces: own.Reading(),
		Format:     "$value attr-dict",
	}, knownFloat)
)

// Arithmetic on integers. The bitwise ops work as on two's complement without end.
var (
	IntegerAdd = integerOfTwo("add", "Adds two integers.", ir.Reads, (*big.Int).Add)
	IntegerSub = integerOfTwo("sub", "Subtracts an integer from another.", ir.Reads, (*big.Int).Sub)
	IntegerMul = integerOfTwo("mul", "Multiplies two integers.", ir.Reads, (*big.Int).Mul)
	IntegerAnd = integerOfTwo("and", "Keeps the bits that both integers have.", ir.Reads, (*big.Int).And)
	IntegerOr  = integerOfTwo("or", "Keeps the bits that either integer has.", ir.Reads, (*big.Int).Or)
	IntegerXor = integerOfTwo("xor", "Keeps the bits in which two integers differ.", ir.Reads, (*big.Int).Xor)

	IntegerDiv      = division("div", "Divides integers, rounding towards zero.", (*big.Int).Quo)
	IntegerRem      = division("rem", "Gives the remainder that has the dividend's sign.", (*big.Int).Rem)
	IntegerFloorDiv = division("floordiv", "Divides integers, rounding down.", floorDivide)
	IntegerMod      = division("mod", "Gives the remainder that has the divisor's sign.", modulo)

	IntegerShl = shift("shl", "Multiplies an integer by a power of two.", (*big.Int).Lsh)
	IntegerShr = shift("shr", "Divides an integer by a power of two, rounding down.", (*big.Int).Rsh)
)

// IntegerCompare is data.integer_compare.
var IntegerCompare = ir.Define(&ir.OpDef{
	Name:       "data.integer_compare",
	Doc:        "Gives -1, 0 or 1 as one integer is below, equal to or above another.",
	Operands:   twoIntegers,
	Results:    []ir.Slot{{Name: "order", Type: ir.Only(ir.I32)}},
	Effects:    ir.Reads,
	Interfaces: own.Reading("lhs", "rhs"),
	Format:     twoIntegersFormat,
	Fold:       foldOrder,
})

// The ops that make a number of an integer.
var (
	IntegerWrap    = numberOfInteger("wrap", "Gives the low 64 bits of an integer.", ir.I64, wrapped)
	IntegerClamp   = numberOfInteger("clamp", "Gives the signed i64 that is nearest to an integer.", ir.I64, clamped)
	IntegerToFloat = numberOfInteger("to_float", "Gives the f64 that is nearest to an integer, or an infinity.", ir.F64, rounded)
)

// IntegerToString is data.integer_to_string.
var IntegerToString = ir.Define(&ir.OpDef{
	Name:       "data.integer_to_string",
	Doc:        "Gives an integer's decimal digits.",
	Operands:   []ir.Slot{read("value", anyInteger)},
	Results:    newString,
	Effects:    ir.Reads | ir.Allocates,
	Trace:      ir.Gives(ir.FreshMemory),
	Interfaces: own.Reading("value"),
	Format:     "$value attr-dict `:` type($value)",
})

// computesInteger completes an op that gives a new integer. value is nil unless that is known, and the op cannot abort.
func computesInteger(def *ir.OpDef, value func(*ir.Op) *big.Int) *ir.OpDef {
	def.Results, def.Effects, def.Trace, def.Simplify = newInteger, def.Effects|ir.Allocates, ir.Gives(ir.FreshMemory), toLiteral(value)
	return ir.Define(def)
}

func integerOfTwo(name, doc string, effects ir.Effects, apply func(z, x, y *big.Int) *big.Int) *ir.OpDef {
	return computesInteger(&ir.OpDef{
		Name:       "data.integer_" + name,
		Doc:        doc,
		Operands:   twoIntegers,
		Effects:    effects,
		Interfaces: own.Reading("lhs", "rhs"),
		Format:     twoIntegersFormat,
	}, func(op *ir.Op) *big.Int {
		if x, y := knownInteger(op.Operand(0)), knownInteger(op.Operand(1)); x != nil && y != nil {
			return apply(new(big.Int), x, y)
		}
		return nil
	})
}

func division(name, doc string, apply func(z, x, y *big.Int) *big.Int) *ir.OpDef {
	return integerOfTwo(name, doc+" Aborts if the divisor is zero.", ir.Reads|ir.Traps, func(z, x, y *big.Int) *big.Int {
		if y.Sign() == 0 {
			return nil
		}
		return apply(z, x, y)
	})
}

func shift(name, doc string, apply func(z, x *big.Int, places uint) *big.Int) *ir.OpDef {
	return computesInteger(&ir.OpDef{
		Name:       "data.integer_" + name,
		Doc:        doc + " Aborts if the number of places is negative.",
		Operands:   []ir.Slot{read("value", anyInteger), {Name: "places", Type: ir.OnlyIndex}},
		Effects:    ir.Reads | ir.Traps,
		Interfaces: own.Reading("value"),
		Format:     "$value `,` $places attr-dict `:` type($value)",
	}, func(op *ir.Op) *big.Int {
		places, known := op.Operand(1).Constant().(*ir.IntegerAttr)
		if x := knownInteger(op.Operand(0)); x != nil && known && places.Int64() >= 0 {
			return apply(new(big.Int), x, uint(min(places.Int64(), mostFoldedBits+1)))
		}
		return nil
	})
}

func numberOfInteger(name, doc string, t ir.Type, convert func(*big.Int) uint64) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:       "data.integer_" + name,
		Doc:        doc,
		Operands:   []ir.Slot{read("value", anyInteger)},
		Results:    []ir.Slot{{Name: "result", Type: ir.Only(t)}},
		Effects:    ir.Reads,
		Interfaces: own.Reading("value"),
		Format:     "$value attr-dict `:` type($value)",
		Fold:       toNumber(convert),
	})
}

// IsDigits reports whether a text is the one way to spell some constant integer, so that equal ones are the same attribute.
func IsDigits(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	return text == "0" || digits != "" && digits[0] != '0' && strings.Trim(digits, "0123456789") == "" && len(digits) <= MaxDigits
}

func verifyDigits(op *ir.Op, value ir.Attr) error {
	switch digits, ok := value.(*ir.StringAttr); {
	case ok && IsDigits(digits.Text()):
		return nil
	case ok && len(digits.Text()) > MaxDigits:
		return op.Errorf(diag.InputLimit, "%s has an integer of more than %d digits", op.Name(), MaxDigits)
	}
	return op.Errorf(diag.TypeMismatch, `%s has %.200v for !data.integer, but needs decimal digits in quotes, with no leading zero, such as "-42"`, op.Name(), value)
}

// IntegerValue reads a valid constant of !data.integer.
func IntegerValue(constant ir.Attr) *big.Int {
	digits, negative := strings.CutPrefix(text(constant), "-")
	n := fromDigits(digits)
	if negative {
		n.Neg(n)
	}
	return n
}

// fromDigits halves a long text, on which big.Int takes quadratic time.
func fromDigits(digits string) *big.Int {
	if len(digits) < 10_000 {
		n, _ := new(big.Int).SetString(digits, 10)
		return n
	}
	half := len(digits) / 2
	n := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(len(digits)-half)), nil)
	return n.Add(n.Mul(n, fromDigits(digits[:half])), fromDigits(digits[half:]))
}

// IntegerConstant spells an integer, unless it has more than [MaxDigits].
func IntegerConstant(c *ir.Context, n *big.Int) (ir.Attr, bool) {
	if n.BitLen() > 4*MaxDigits {
		return nil, false
	}
	digits := n.String()
	return c.StringAttr(digits), IsDigits(digits)
}
