package arith

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// Const builds an arith.constant.
func Const(b *ir.Builder, value ir.TypedAttr) *ir.Value {
	return b.Build(Constant, &ir.Spec{Results: []ir.Type{value.Type()}, Properties: []ir.Attr{value}}).Result(0)
}

// Int builds the constant x of an integer or index type, or of a static vector or tensor of one.
func Int(b *ir.Builder, t ir.Type, x int64) *ir.Value {
	scalar, _ := scalarOf(t)
	return Const(b, uniform(b.Context(), t, num.FromInt64(x, scalar.Width)))
}

// Cmp builds an arith.cmpi.
func Cmp(b *ir.Builder, predicate num.IntPredicate, x, y *ir.Value) *ir.Value {
	c := b.Context()
	return b.Build(CmpI, &ir.Spec{
		Operands:   []*ir.Value{x, y},
		Results:    []ir.Type{boolsLike(c, x.Type())},
		Properties: []ir.Attr{c.IntAttr(ir.I64, int64(predicate))},
	}).Result(0)
}

// Binary builds an op, such as AddI, whose result has the type of its two operands.
func Binary(b *ir.Builder, def *ir.OpDef, x, y *ir.Value) *ir.Value {
	return b.Value(def, x.Type(), x, y)
}

// hasConstants reports whether an attribute can give a value of the number, vector or tensor type t.
func hasConstants(t ir.Type) bool {
	shaped, ok := t.(ir.ShapedType)
	if ok {
		_, counted := shaped.NumElements()
		return counted
	}
	return true
}

// uniform returns the constant of type t, which hasConstants, in which every element is value.
func uniform(c *ir.Context, t ir.Type, value num.Value) ir.TypedAttr {
	if shaped, ok := t.(ir.ShapedType); ok {
		return c.DenseElementsOf(shaped, value)
	}
	return c.NumberAttr(t, value)
}

func materialize(b *ir.Builder, value ir.Attr, t ir.Type) *ir.Op {
	if typed, ok := value.(ir.TypedAttr); ok && typed.Type() == t && unfitConstant(typed) == "" {
		return Const(b, typed).Op()
	}
	return nil
}
