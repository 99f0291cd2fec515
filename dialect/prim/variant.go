package prim

import "github.com/assay/assay/ir"

const variantAttr = "prim.variant"

// Variant returns the attributes that mark an outlined op as one of several kinds, each with a function of its own.
func Variant(c *ir.Context, name string) *ir.DictionaryAttr {
	return c.DictionaryAttr([]ir.NamedAttr{{Name: variantAttr, Value: c.StringAttr(name)}})
}

// VariantOf returns the name that [Variant] gave to op, or "".
func VariantOf(op *ir.Op) string {
	if name, ok := op.Attrs().Get(variantAttr).(*ir.StringAttr); ok {
		return name.Text()
	}
	return ""
}
