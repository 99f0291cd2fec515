package semantics

import (
	"cmp"
	"math/big"

	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"github.com/assay/assay/ir"
)

func isFloat(t ir.Type) bool {
	_, ok := t.(*ir.FloatType)
	return ok
}

// partType returns the type of an operand, a result or a float or bool attribute. An integer attribute is like a literal.
func (g *generator) partType(n *node) (t ir.Type) {
	switch n.part.Kind {
	case ir.OperandPart:
		t = g.op.Operand(g.op.OperandSpan(n.part.Index).Start).Type()
	case ir.ResultPart:
		t = g.op.Result(n.part.Index).Type()
	default:
		switch attr := g.op.Property(n.part.Index).(type) {
		case *ir.IntegerAttr:
			if attr.Type() != ir.I1 {
				return nil
			}
			t = ir.I1
		case *ir.FloatAttr:
			t = attr.Type()
		}
	}
	if !IsNumber(t) {
		g.err = cmp.Or(g.err, errNotNumeric)
		return ir.I64
	}
	return t
}

// typeOf returns the type that n has by itself, or nil if it takes the one that its place asks for.
func (g *generator) typeOf(n *node) ir.Type {
	switch n.kind {
	case literal:
		if _, ok := n.constant.(types.Bool); ok {
			return ir.I1
		}
		return nil
	case part:
		return g.partType(n)
	case local:
		return g.locals[n.local].typ
	case binding:
		g.locals[n.local] = bound{node: n.args[0], typ: g.typeOf(n.args[0])}
		return g.typeOf(n.args[1])
	case call:
	}
	switch form := n.function.form; {
	case form == uniform:
		return g.commonType(n.args)
	case form == requirement, n.name == operators.Conditional:
		return g.commonType(n.args[1:])
	case form == comparison, form == choice:
		return ir.I1
	case form == conversion && len(n.args) == 2:
		return g.targetOf(n)
	}
	return nil
}

func (g *generator) commonType(args []*node) ir.Type {
	for _, arg := range args {
		if t := g.typeOf(arg); t != nil {
			return t
		}
	}
	return nil
}

// usualType is commonType for arguments whose place asks for none.
func (g *generator) usualType(args ...*node) ir.Type {
	if t := g.commonType(args); t != nil {
		return t
	}
	for _, arg := range args {
		if _, ok := arg.constant.(types.Double); ok {
			return ir.F64
		}
	}
	return ir.I64
}

// targetOf reads the second argument of a conversion: a value whose type is meant, or a width.
func (g *generator) targetOf(n *node) ir.Type {
	if t := g.typeOf(n.args[1]); t != nil {
		return t
	}
	const widest = 1 << 12
	width := g.exact(n.args[1])
	if width == nil || width.Sign() <= 0 || width.Cmp(big.NewInt(widest)) > 0 {
		g.fail(n.args[1], "this must be a value whose type is meant, or a width from 1 to %d made of literals, width(), +, - and *", widest)
		return ir.I64
	}
	if !n.function.toFloat {
		return g.c.IntegerType(int(width.Int64()))
	}
	t := map[int64]ir.Type{16: ir.F16, 32: ir.F32, 64: ir.F64}[width.Int64()]
	if t == nil {
		g.fail(n.args[1], "a float's width here must be 16, 32 or 64")
	}
	return cmp.Or(t, ir.F64)
}
