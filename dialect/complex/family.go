package complex

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

func flagsOf(op *ir.Op) num.Flags {
	if len(op.Def().Properties) == 0 {
		return 0
	}
	attr, _ := op.Property(0).(*ir.DialectAttr)
	return num.Flags(attr.Enum()) * num.Reassoc
}

// partRule gives a slot the type of the parts of the slot "complex".
func partRule(slot string) ir.TypeRule {
	return ir.TypeRule{From: "complex", To: slot, Doc: "the type of the complex number's parts", Derive: func(_ *ir.Context, t ir.Type) ir.Type {
		if pair, ok := t.(*ir.ComplexType); ok {
			return pair.Elem()
		}
		return nil
	}}
}

type expansion = func(*ir.Expansion, *ir.Op) bool

func unary(name, doc string, result ir.Slot, rule ir.TypeRule, expand expansion) *ir.OpDef {
	return &ir.OpDef{
		Name:       "complex." + name,
		Doc:        doc,
		Operands:   []ir.Slot{{Name: "complex", Type: ofFloats}},
		Results:    []ir.Slot{result},
		Properties: arith.FastMath(),
		TypeRules:  []ir.TypeRule{rule},
		Effects:    ir.Pure,
		Format:     "$complex" + arith.FastMathFormat + " attr-dict `:` type($complex)",
		Expand:     expand,
	}
}

func closed(name, doc string, expand expansion) *ir.OpDef {
	return unary(name, doc, ir.Slot{Name: "result", Type: ofFloats}, ir.SameType("complex", "result"), expand)
}

// part defines an op that is primitive, once the promises of its flags are ops of their own.
func part(name, doc, result string, field int) *ir.OpDef {
	def := unary(name, doc, ir.Slot{Name: result, Type: ir.AnyFloat}, partRule(result), func(x *ir.Expansion, op *ir.Op) bool {
		if flagsOf(op)&promises == 0 {
			return false
		}
		return newFormula(x, op).giveReal(x.Value(op.Def(), op.Result(0).Type(), op.Operand(0)))
	})
	def.Fold = func(_ *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
		return foldPart(op.Operand(0), field, &results[0])
	}
	return ir.Define(def)
}

// elementary defines an op that is worked out in the working type.
func elementary(name, doc string, compute func(*formula, pair) pair) *ir.OpDef {
	return ir.Define(closed(name, doc, func(x *ir.Expansion, op *ir.Op) bool {
		f := newFormula(x, op)
		return f.give(f.narrow(compute(f, f.widen(f.operand(0)))))
	}))
}

// measure is like elementary, for a real result.
func measure(name, doc string, compute func(*formula, pair) *ir.Value) *ir.OpDef {
	return ir.Define(unary(name, doc, ir.Slot{Name: "result", Type: ir.AnyFloat}, partRule("result"), func(x *ir.Expansion, op *ir.Op) bool {
		f := newFormula(x, op)
		return f.giveReal(f.rounded(compute(f, f.widen(f.operand(0)))))
	}))
}

// wideSteps is the price of a formula in f80 or f128.
const wideSteps = 2048

func outlineAlgebraic(op *ir.Op) (uint64, bool) {
	if ir.WidthOf(partOf(op.Operand(0).Type())) > num.F64.Width {
		return wideSteps, true
	}
	return 0, true
}

func outlined(def *ir.OpDef, when func(*ir.Op) (uint64, bool)) *ir.OpDef {
	def.Outlined = when
	return def
}

// transcendental marks an op that calls such functions of math, which go no further than f64. It costs what one of them does.
func transcendental(def *ir.OpDef) *ir.OpDef {
	expand := def.Expand
	def.Outlined = func(*ir.Op) (uint64, bool) {
		return (&num.Operation{Kind: num.Exp, In: num.F64.Type(), Out: num.F64.Type()}).Steps(), true
	}
	def.Expand = func(x *ir.Expansion, op *ir.Op) bool {
		return ir.WidthOf(partOf(op.Operand(0).Type())) <= num.F64.Width && expand(x, op)
	}
	return def
}

func negation(name, doc string, ofReal bool) *ir.OpDef {
	def := closed(name, doc, func(x *ir.Expansion, op *ir.Op) bool {
		f := newFormula(x, op)
		z := f.operand(0)
		if ofReal {
			z.re = f.neg(z.re)
		}
		return f.give(pair{z.re, f.neg(z.im)})
	})
	def.Traits = []*ir.Trait{ir.Involution}
	return ir.Define(def)
}

var operandPair = []ir.Slot{{Name: "lhs", Type: ofFloats}, {Name: "rhs", Type: ofFloats}}

func arithmetic(name, doc string, expand expansion) *ir.OpDef {
	return &ir.OpDef{
		Name:       "complex." + name,
		Doc:        doc,
		Operands:   operandPair,
		Results:    []ir.Slot{{Name: "result", Type: ofFloats}},
		Properties: arith.FastMath(),
		TypeRules:  []ir.TypeRule{ir.SameType("lhs", "rhs", "result")},
		Effects:    ir.Pure,
		Format:     "$lhs `,` $rhs" + arith.FastMathFormat + " attr-dict `:` type($result)",
		Expand:     expand,
	}
}

func binary(name, doc string, expand expansion) *ir.OpDef {
	return ir.Define(arithmetic(name, doc, expand))
}

// widened2 expands an op of two operands that is worked out in the working type.
func widened2(compute func(*formula, pair, pair) pair) expansion {
	return func(x *ir.Expansion, op *ir.Op) bool {
		f := newFormula(x, op)
		return f.give(f.narrow(compute(f, f.widen(f.operand(0)), f.widen(f.operand(1)))))
	}
}

// partwise defines an op that applies one of arith's to each part, flags and all.
func partwise(name, doc string, each *ir.OpDef, traits ...*ir.Trait) *ir.OpDef {
	def := arithmetic(name, doc, func(x *ir.Expansion, op *ir.Op) bool {
		f := newFormula(x, op)
		z, w := f.parts(op.Operand(0)), f.parts(op.Operand(1))
		return f.replace(pair{f.flagged(each, f.flags, z.re, w.re), f.flagged(each, f.flags, z.im, w.im)})
	})
	def.Traits = traits
	def.Fold = func(_ *ir.Context, op *ir.Op, constants []ir.Attr, results []ir.Folded) bool {
		results[0].Value = op.Operand(0)
		return isNeutral(constants[1], each == arith.AddF) && (flagsOf(op)&num.NoNaN != 0 || hasUsualNaNs(op.Operand(0)))
	}
	return ir.Define(def)
}

func comparison(name, doc string, equal bool) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:      "complex." + name,
		Doc:       doc,
		Operands:  operandPair,
		Results:   []ir.Slot{{Name: "result", Type: ir.OnlyI1}},
		TypeRules: []ir.TypeRule{ir.SameType("lhs", "rhs")},
		Traits:    []*ir.Trait{ir.Commutative},
		Effects:   ir.Pure,
		Format:    "$lhs `,` $rhs attr-dict `:` type($lhs)",
		Expand: func(x *ir.Expansion, op *ir.Op) bool {
			f := newFormula(x, op)
			z, w := f.operand(0), f.operand(1)
			predicate, join := num.FUNE, f.or
			if equal {
				predicate, join = num.FOEQ, f.and
			}
			x.Replace(op, join(f.compare(z.re, predicate, w.re), f.compare(z.im, predicate, w.im)))
			return true
		},
	})
}
