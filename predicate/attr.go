package predicate

import (
	"maps"
	"math"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// converter is an Evaluator as cel-go's lists and maps see it. It converts an attribute only when that is read.
type converter Evaluator

func (c *converter) NativeToValue(value any) ref.Val {
	if attr, ok := value.(ir.Attr); ok {
		return (*Evaluator)(c).attr(attr)
	}
	return types.DefaultTypeAdapter.NativeToValue(value)
}

// propertyOf returns an ir.Attr, the name of an enum's case, or nil.
func propertyOf(op *ir.Op, i int) any {
	attr := op.Property(i)
	if number, ok := attr.(*ir.IntegerAttr); ok {
		if enum := op.Def().Properties[i].Kind.Enum; enum != nil {
			return string(enum.AppendName(nil, number.Value().Bits()))
		}
	}
	return attr
}

func (e *Evaluator) attrsOf(op *ir.Op) ref.Val {
	all := e.entriesOf(op.Attrs())
	if !op.Def().Registered() {
		properties, _ := op.Property(0).(*ir.DictionaryAttr)
		maps.Copy(all, e.entriesOf(properties))
		return e.dictionary(all)
	}
	e.spend(len(op.Def().Properties))
	for i, property := range op.Def().Properties {
		if value := propertyOf(op, i); value != nil {
			all[property.Name] = value
		}
	}
	return e.dictionary(all)
}

func (e *Evaluator) entriesOf(dictionary *ir.DictionaryAttr) map[string]any {
	e.spend(dictionary.Len())
	all := make(map[string]any, dictionary.Len())
	for _, entry := range dictionary.Entries() {
		all[entry.Name] = entry.Value
	}
	return all
}

func (e *Evaluator) dictionary(entries map[string]any) ref.Val {
	return types.NewStringInterfaceMap((*converter)(e), entries)
}

// attr gives the CEL value nearest to an attribute, and otherwise its text.
func (e *Evaluator) attr(attr ir.Attr) ref.Val {
	switch attr := attr.(type) {
	case nil:
		return nil
	case *ir.UnitAttr:
		return types.True
	case *ir.IntegerAttr:
		return numberOf(attr.Type(), attr.Value())
	case *ir.FloatAttr:
		return numberOf(attr.Type(), attr.Value())
	case *ir.StringAttr:
		return types.String(e.written(attr.Text()))
	case *ir.SymbolRefAttr:
		return e.text(strings.Join(append([]string{e.written(attr.Root())}, attr.Nested()...), "::"))
	case *ir.TypeAttr:
		return e.typ(attr.Value())
	case *ir.ArrayAttr:
		return types.NewDynamicList((*converter)(e), attr.Elems())
	case *ir.DictionaryAttr:
		return e.dictionary(e.entriesOf(attr))
	case *ir.DenseArrayAttr:
		return e.list(attr.Len(), func(i int) ref.Val { return numberOf(attr.Elem(), attr.At(i)) })
	case *ir.DenseElementsAttr:
		if ir.IsNumber(attr.Shaped().Elem()) {
			return e.list(attr.Len(), func(i int) ref.Val { return numberOf(attr.Shaped().Elem(), attr.At(i)) })
		}
	case *ir.DialectAttr:
		if enum := attr.Def().Enum; enum != nil {
			return types.String(enum.AppendName(nil, attr.Enum()))
		}
	}
	return e.text(attr.String())
}

func numberOf(t ir.Type, value num.Value) ref.Val {
	scalar, _ := ir.NumType(t)
	integer, _ := t.(*ir.IntegerType)
	unsigned := integer != nil && integer.Signedness() == ir.Unsigned
	switch {
	case scalar.Format != nil:
		return types.Double(scalar.Format.Float64(value))
	case t == ir.I1:
		return types.Bool(!value.IsZero())
	case !unsigned && (scalar.Width <= 64 || value.Signed(scalar.Width).IsInt64()):
		return types.Int(value.Int64(scalar.Width))
	case value.Wide() != nil:
		return types.NewErr("a constant of type %v does not fit in 64 bits", t)
	case value.Bits() <= math.MaxInt64:
		return types.Int(value.Bits())
	}
	return types.Uint(value.Bits())
}
