package math

import (
	"slices"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

var (
	integerLike = ir.Elementwise(ir.AnySignlessOrIndex)
	floatLike   = ir.Elementwise(ir.AnyFloat)
)

const (
	plainSuffix = " attr-dict `:` type($result)"
	floatSuffix = arith.FastMathFormat + plainSuffix
)

// operandNames is by the number of operands.
var operandNames = [...][]string{1: {"operand"}, 2: {"lhs", "rhs"}, 3: {"a", "b", "c"}}

type expandFunc = func(*ir.Expansion, *ir.Op) bool

func slots(types ir.TypeConstraint, names ...string) []ir.Slot {
	all := make([]ir.Slot, len(names))
	for i, name := range names {
		all[i] = ir.Slot{Name: name, Type: types}
	}
	return all
}

// uniform describes a pure op whose operands and result all have one type.
func uniform(name, doc string, types ir.TypeConstraint, operands []string, suffix string) *ir.OpDef {
	return &ir.OpDef{
		Name:      "math." + name,
		Doc:       doc,
		Operands:  slots(types, operands...),
		Results:   slots(types, "result"),
		TypeRules: []ir.TypeRule{ir.SameType(append(slices.Clip(operands), "result")...)},
		Effects:   ir.Pure,
		Format:    "$" + strings.Join(operands, " `,` $") + suffix,
	}
}

func onIntegers(name, doc string, operands ...string) *ir.OpDef {
	return uniform(name, doc, integerLike, operands, plainSuffix)
}

func onFloats(name, doc string, operands ...string) *ir.OpDef {
	def := uniform(name, doc, floatLike, operands, floatSuffix)
	def.Properties = arith.FastMath()
	return def
}

func formatted(format string, def *ir.OpDef) *ir.OpDef {
	def.Format = format
	return def
}

func expanded(def *ir.OpDef, expand expandFunc, traits ...*ir.Trait) *ir.OpDef {
	def.Expand, def.Traits = expand, traits
	return ir.Define(def)
}

func integer(name, doc string, kind num.Kind) *ir.OpDef {
	def := onIntegers(name, doc, operandNames[kind.Arity()]...)
	def.Compute = arith.Computes(kind)
	return ir.Define(def)
}

func float(name, doc string, kind num.Kind) *ir.OpDef {
	def := onFloats(name, doc, operandNames[kind.Arity()]...)
	def.Compute = computes(kind)
	if _, rounds := kind.RoundsToWhole(); rounds || kind == num.AbsF {
		def.Fold = foldRepeated
	}
	return ir.Define(def)
}

// computes gives no meaning to an op on a format for which num has none.
func computes(kinds ...num.Kind) func(*ir.Op, int) (num.Operation, bool) {
	compute := arith.ComputesFast(kinds...)
	return func(op *ir.Op, result int) (num.Operation, bool) {
		o, ok := compute(op, result)
		return o, ok && o.Supported()
	}
}

// foldRepeated knows that a magnitude is its own magnitude, and that a whole number stays as it is when rounded.
func foldRepeated(_ *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
	x := op.Operand(0)
	if x.Op() == nil || x.Op().Def().Compute == nil {
		return false
	}
	inner, ok := x.Op().Def().Compute(x.Op(), x.Index())
	outer, _ := op.Def().Compute(op, 0)
	_, isWhole := inner.Kind.RoundsToWhole()
	results[0].Value = x
	if outer.Kind == num.AbsF {
		return ok && inner.Kind == num.AbsF
	}
	// A smaller format may round a whole number again, to a greatest number or a least power of two that is not whole.
	return ok && isWhole && inner.Out.Width >= num.F16.Width
}

func classification(name, doc string, expand expandFunc) *ir.OpDef {
	return expanded(&ir.OpDef{
		Name:       "math." + name,
		Doc:        doc,
		Operands:   slots(floatLike, "operand"),
		Results:    slots(ir.Elementwise(ir.OnlyI1), "result"),
		Properties: arith.FastMath(),
		TypeRules:  []ir.TypeRule{{From: "operand", To: "result", Derive: arith.BoolsLike, Doc: "i1 in the shape of the operand"}},
		Effects:    ir.Pure,
		Format:     "$operand attr-dict `:` type($operand)",
	}, expand)
}

func verifyFPowI(c *ir.Context, op *ir.Op) error {
	if base, power := op.Operand(0).Type(), op.Operand(1).Type(); !arith.CompatibleShapes(base, power) {
		return op.Errorf(diag.TypeMismatch, "the power of math.fpowi is %v, but must have the shape of the base, %v%s", power, base, typelist.Where(power, base))
	}
	return arith.VerifyElementwise(c, op)
}
