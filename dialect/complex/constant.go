package complex

import (
	"fmt"
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// NumberAttr is #complex.number<:f32 1.0, 2.0>. As in MLIR, the parts are read as f64 whatever the type.
var NumberAttr = &ir.AttrDef{
	Name:   "complex.number",
	Doc:    "A complex number.",
	Params: []ir.Param{{Name: "type", Kind: ir.ParamLeadingType}, {Name: "real", Kind: ir.ParamFloat}, {Name: "imag", Kind: ir.ParamFloat}},
	Check: func(params []ir.Attr) error {
		if t := params[0].(*ir.TypeAttr).Value(); !ir.AnyFloat.Allows(t) {
			return fmt.Errorf("the parts of a #complex.number are %v, but must be floats", t)
		}
		return nil
	},
}

// AsConstant turns a #complex.number into the array that complex.constant holds. It returns any other attribute as it is.
func AsConstant(c *ir.Context, attr ir.Attr) ir.Attr {
	number, ok := attr.(*ir.DialectAttr)
	if !ok || number.Def() != NumberAttr {
		return attr
	}
	t := number.Params()[0].(*ir.TypeAttr).Value().(*ir.FloatType)
	var parts []ir.Attr
	for _, written := range number.Params()[1:] {
		parts = append(parts, c.FloatAttr(t, t.Format().FromFloat64(num.F64.Float64(written.(*ir.FloatAttr).Value()))))
	}
	return c.ArrayAttr(parts)
}

// IsConstant reports whether attr is an array of the two parts of a t.
func IsConstant(attr ir.Attr, t *ir.ComplexType) bool {
	parts, _ := attr.(*ir.ArrayAttr)
	return slices.EqualFunc(parts.Elems(), ir.Fields(t), func(part ir.Attr, want ir.Type) bool {
		_, isNumber := ir.NumberOf(part)
		return isNumber && part.(ir.TypedAttr).Type() == want
	})
}

// Const builds a complex.constant.
func Const(b *ir.Builder, value *ir.ArrayAttr, t ir.Type) *ir.Value {
	return b.Build(Constant, &ir.Spec{Results: []ir.Type{t}, Properties: []ir.Attr{value}}).Result(0)
}

func materialize(b *ir.Builder, value ir.Attr, t ir.Type) *ir.Op {
	if pair, ok := t.(*ir.ComplexType); ok && IsConstant(value, pair) {
		return Const(b, value.(*ir.ArrayAttr), t).Op()
	}
	return nil
}
