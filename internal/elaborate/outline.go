package elaborate

import (
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/ir"
)

// An Outline identifies the function that stands for outlined ops of one kind; see ir.OpDef.Outlined.
type Outline struct {
	Def        *ir.OpDef
	Type       *ir.FunctionType
	Properties *ir.ArrayAttr
	Variant    string
}

// IsOutlined reports whether op is called, and not expanded in place.
func IsOutlined(op *ir.Op) bool {
	if outlined := op.Def().Outlined; outlined != nil {
		_, ok := outlined(op)
		return ok
	}
	return false
}

// OutlineOf returns what op has in common with the ops that share its function.
func OutlineOf(c *ir.Context, op *ir.Op) Outline {
	properties := make([]ir.Attr, len(op.Def().Properties))
	for i := range properties {
		if properties[i] = op.Property(i); properties[i] == nil {
			properties[i] = ir.Present // an array has no gaps
		}
	}
	return Outline{op.Def(), c.FunctionType(ir.TypesOf(op.Operands()), ir.TypesOf(op.Results())), c.ArrayAttr(properties), prim.VariantOf(op)}
}

// Outlined builds a function, in no module, whose body is the whole expansion of op. It returns nil if op declines.
func Outlined(c *ir.Context, op *ir.Op, checked bool) *ir.Op {
	b := ir.NewBuilder(c)
	fn, arguments := function.New(b, op.Name(), ir.TypesOf(op.Operands()), ir.TypesOf(op.Results()))
	b.AtEnd(fn.Region(0).Entry())
	b.Pos, b.Synthetic = op.Pos(), true
	twin := like(b, op, arguments, ir.TypesOf(op.Results())...)
	b.Op(function.Return, twin.Results()...)
	e := NewExpander(c, checked)
	if e.expand(twin); twin.Block() != nil {
		return nil
	}
	e.Expand(fn.Region(0))
	return fn
}
