package arith

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

type computeFunc = func(op *ir.Op, result int) (num.Operation, bool)

// computed defines a pure op whose whole meaning is compute.
func computed(def *ir.OpDef, compute computeFunc) *ir.OpDef {
	def.Effects, def.Compute, def.Fold = ir.Pure, compute, foldIdentities
	return ir.Define(def)
}

// computes gives the meaning of an op that has one kind for each result.
func computes(flags flagSet, kinds ...num.Kind) computeFunc {
	style := flags.style
	return func(op *ir.Op, result int) (num.Operation, bool) {
		in, inOK := scalarOf(op.Operand(0).Type())
		out, outOK := scalarOf(op.Result(result).Type())
		o := num.Operation{Kind: kinds[result], In: in, Out: out}
		o.Flags, o.Rounding = style.read(op, 0)
		return o, inOK && outOK
	}
}

// scalarOf describes a number, or the elements of a vector or tensor.
func scalarOf(t ir.Type) (num.Type, bool) {
	if scalar, ok := ir.NumType(t); ok {
		return scalar, true
	}
	if _, ok := t.(*ir.MemRefType); ok {
		return num.Type{}, false
	}
	return ir.NumType(ir.ElementType(t))
}

func pair(types ir.TypeConstraint) []ir.Slot {
	return []ir.Slot{{Name: "lhs", Type: types}, {Name: "rhs", Type: types}}
}

func binary(name, doc string, types ir.TypeConstraint, flags flagSet, traits []*ir.Trait) *ir.OpDef {
	return &ir.OpDef{
		Name:       "arith." + name,
		Doc:        doc,
		Operands:   pair(types),
		Results:    []ir.Slot{{Name: "result", Type: types}},
		Properties: flags.properties,
		TypeRules:  []ir.TypeRule{ir.SameType("lhs", "rhs", "result")},
		Traits:     traits,
		Format:     "$lhs `,` $rhs" + flags.format + " attr-dict `:` type($result)",
	}
}

func integer(name, doc string, kind num.Kind, flags flagSet, traits ...*ir.Trait) *ir.OpDef {
	def := binary(name, doc, integerLike, flags, traits)
	def.Simplify = integerRewrites(kind)
	return computed(def, computes(flags, kind))
}

func float(name, doc string, kind num.Kind, traits ...*ir.Trait) *ir.OpDef {
	def := binary(name, doc, floatLike, fastMathFlags, traits)
	if kind == num.MulF || kind == num.DivF {
		def.Simplify = cancelSigns
	}
	return computed(def, computes(fastMathFlags, kind))
}

// roundedDivision defines a division that is divide, moved one step by adjust where that rounds the other way.
func roundedDivision(name, doc string, divide, adjust *ir.OpDef) *ir.OpDef {
	def := binary(name, doc, integerLike, noFlags, nil)
	def.Effects, def.Fold = ir.Pure, foldDivisionByOne
	def.Expand = func(x *ir.Expansion, op *ir.Op) bool { return expandDivision(x, op, divide, adjust) }
	return ir.Define(def)
}

func extendedProduct(name, doc string, high num.Kind) *ir.OpDef {
	return computed(&ir.OpDef{
		Name:      "arith." + name,
		Doc:       doc,
		Operands:  pair(integerLike),
		Results:   []ir.Slot{{Name: "low", Type: integerLike}, {Name: "high", Type: integerLike}},
		TypeRules: []ir.TypeRule{ir.SameType("lhs", "rhs", "low", "high")},
		Traits:    []*ir.Trait{ir.Commutative},
		Format:    "$lhs `,` $rhs attr-dict `:` type($lhs)",
		Simplify:  narrowTo(MulI),
	}, computes(noFlags, num.Mul, high))
}

func comparison(name, doc string, kind num.Kind, types ir.TypeConstraint, predicates ir.AttrConstraint, flags flagSet, simplify rewrite) *ir.OpDef {
	style := flags.style
	return computed(&ir.OpDef{
		Name:       "arith." + name,
		Doc:        doc,
		Operands:   pair(types),
		Results:    []ir.Slot{{Name: "result", Type: boolLike}},
		Properties: slices.Concat([]ir.Property{{Name: "predicate", Kind: predicates}}, flags.properties),
		TypeRules: []ir.TypeRule{
			ir.SameType("lhs", "rhs"),
			{From: "lhs", To: "result", Derive: boolsLike, Doc: "i1 in the shape of the operands"},
		},
		Format:   "$predicate `,` $lhs `,` $rhs" + flags.format + " attr-dict `:` type($lhs)",
		Simplify: simplify,
	}, func(op *ir.Op, _ int) (num.Operation, bool) {
		in, ok := scalarOf(op.Operand(0).Type())
		o := num.Operation{Kind: kind, In: in, Out: num.Type{Width: 1}}
		o.Flags, _ = style.read(op, 1)
		if predicate := op.Property(0).(*ir.IntegerAttr).Value().Bits(); kind == num.CmpI {
			o.IntPredicate = num.IntPredicate(predicate)
		} else {
			o.FloatPredicate = num.FloatPredicate(predicate)
		}
		return o, ok
	})
}

func boolsLike(c *ir.Context, t ir.Type) ir.Type { return c.WithElement(t, ir.I1) }

func cast(name, doc string, kind num.Kind, from, to ir.TypeConstraint, flags flagSet, rule castRule) *ir.OpDef {
	return computed(&ir.OpDef{
		Name:       "arith." + name,
		Doc:        doc,
		Operands:   []ir.Slot{{Name: "in", Type: from}},
		Results:    []ir.Slot{{Name: "out", Type: to}},
		Properties: flags.properties,
		Format:     "$in" + flags.format + " attr-dict `:` type($in) `to` type($out)",
		Verify:     rule.verify,
		Simplify:   mergeResizes,
	}, computes(flags, kind))
}

func scaling(name, doc string, flags flagSet, rule castRule, expand func(*ir.Expansion, *ir.Op) bool) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:       "arith." + name,
		Doc:        doc,
		Operands:   []ir.Slot{{Name: "in", Type: floatLike}, {Name: "scale", Type: floatLike}},
		Results:    []ir.Slot{{Name: "out", Type: floatLike}},
		Properties: flags.properties,
		Effects:    ir.Pure,
		Format:     "$in `,` $scale" + flags.format + " attr-dict `:` type($in) `,` type($scale) `to` type($out)",
		Verify:     rule.verify,
		Expand:     expand,
	})
}
