package representation

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/elaborate/object"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
)

// constant builds the parts of the value that an attribute of data.constant spells. Only its objects are in memory.
func (b *body) constant(t ir.Type, value ir.Attr) []*ir.Value {
	named := func(def *ir.OpDef, t ir.Type) []*ir.Value {
		return b.split(b.Build(def, &ir.Spec{Results: []ir.Type{t}, Properties: []ir.Attr{value}}).Result(0))
	}
	switch t := t.(type) {
	case *ir.FunctionType:
		return named(function.Constant, b.signature(t))
	case *ir.MemRefType:
		return named(memref.GetGlobal, t)
	}
	l := layout.Of(b.c, t)
	if bits, ok := ir.NumberOf(value); ok {
		return []*ir.Value{arith.Const(&b.Builder, b.c.NumberAttr(l.Parts[0].Type, bits))}
	}
	switch {
	case len(l.Parts) == 0:
		return nil
	case mem.IsPtr(t):
		return []*ir.Value{b.zero(t)}
	case own.IsArray(t):
		return []*ir.Value{b.addressOf(t, value), b.integer(b.c.Index(), lengthOf(value))}
	case data.FormOf(t).OnHeap():
		return []*ir.Value{b.addressOf(t, value)}
	case data.FormOf(t) == data.IntegerForm:
		if word, small := object.TaggedConstant(b.c.Target(), value); small {
			return []*ir.Value{b.integer(b.c.Index(), word)}
		}
		return []*ir.Value{b.Value(mem.Cast, b.c.Index(), b.addressOf(t, value))}
	case l.Enum != nil:
		arm, payload := data.ConstantArm(t, value)
		return b.encode(l, arm, b.constantFields(l.Enum.Arms[arm], payload))
	}
	return b.constantFields(l, elems(value))
}

func (b *body) constantFields(record *layout.Layout, values []ir.Attr) (parts []*ir.Value) {
	for i, field := range record.Fields {
		parts = append(parts, b.constant(field.Type, values[i])...)
	}
	return parts
}

func (b *body) addressOf(t ir.Type, value ir.Attr) *ir.Value {
	return mem.NewAddressOf(&b.Builder, b.statics.name(static{b.table, t, value}))
}

func elems(value ir.Attr) []ir.Attr { return value.(*ir.ArrayAttr).Elems() }

func lengthOf(array ir.Attr) int64 { return array.(*ir.DenseElementsAttr).Shaped().Shape()[0] }
