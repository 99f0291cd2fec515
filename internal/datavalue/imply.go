package datavalue

import (
	"reflect"
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/elaborate/readout"
	"github.com/assay/assay/internal/govalue"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// ImplyTypes gives each number in a constant of type t that was written without a type the one that its place has.
// It leaves what does not fit as it is, for the verifier to refuse.
func ImplyTypes(c *ir.Context, t ir.Type, constant ir.Attr) ir.Attr {
	root, nodes := readout.Split(constant)
	for i, node := range nodes {
		nodes[i].Contents = imply(c, node.Type, node.Contents)
	}
	return readout.Join(c, imply(c, own.OwnerOf(t), root), nodes)
}

func imply(c *ir.Context, t ir.Type, value ir.Attr) ir.Attr {
	array, isArray := value.(*ir.ArrayAttr)
	if !isArray {
		return implyNumber(c, t, value)
	}
	parts := slices.Clone(array.Elems())
	types, values := data.Parts(t), parts
	switch data.FormOf(t) {
	case data.NotData:
		if types = ir.Fields(t); dyn.IsBox(t) {
			if held, _ := data.Held(array); held != nil {
				types, values = []ir.Type{held}, parts[1:]
			}
		}
	case data.ListForm:
		types = slices.Repeat(types, len(values))
	case data.MapForm:
		types = slices.Repeat([]ir.Type{data.TupleOf(c, types...)}, len(values))
	case data.EnumForm:
		place, _, ok := armOf(t, array)
		if !ok {
			return value
		}
		types, values = data.Arms(t)[place].Payload, parts[1:]
	default:
	}
	for i := range min(len(types), len(values)) {
		values[i] = imply(c, types[i], values[i])
	}
	return c.ArrayAttr(parts)
}

func implyNumber(c *ir.Context, t ir.Type, value ir.Attr) ir.Attr {
	float, wantsFloat := t.(*ir.FloatType)
	switch number := value.(type) {
	case *ir.FloatAttr:
		if wantsFloat && number.Type() == ir.F64 && t != ir.F64 {
			return c.FloatAttr(t, float.Format().FromFloat64(num.F64.Float64(number.Value())))
		}
	case *ir.IntegerAttr:
		if number.Type() != ir.I64 {
			break
		}
		x := number.Value().Signed(64)
		if wantsFloat {
			if n, ok := float.Format().Parse(x.String()); ok {
				return c.FloatAttr(t, n)
			}
		} else if typed, err := govalue.Attr(c, t, reflect.ValueOf(x)); err == nil {
			return typed
		}
	}
	return value
}
