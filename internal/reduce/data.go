package reduce

import (
	"regexp"
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

var pointerMakers = map[data.Form]*ir.OpDef{data.BoxForm: data.Box, data.RcForm: data.Share, data.CellForm: data.Cell}

// fillData builds a small value of data, an array, or a borrow of one that is new. It returns
// nil for any other type, and for one that it cannot finish within some depth.
func (e *editor) fillData(t ir.Type, x int64) *ir.Value {
	const deepest = 12
	if e.depth++; e.depth > deepest {
		e.depth--
		return nil
	}
	defer func() { e.depth-- }()
	fill := func(types []ir.Type) (parts []*ir.Value) {
		for _, part := range types {
			parts = append(parts, e.filler(part, x))
		}
		return parts
	}
	switch form, held := data.FormOf(t), own.OwnerOf(t); {
	case own.KindOf(t) == own.Ref:
		return e.Value(own.Borrow, t, e.filler(held, x))
	case own.KindOf(t) == own.Mut:
		return e.Value(own.BorrowMut, t, e.filler(held, x))
	case own.IsArray(t):
		return e.Value(own.Alloc, t, e.filler(e.Context().Index(), 2))
	case form == data.StringForm:
		return data.BuildString(&e.Builder, "")
	case form == data.ListForm:
		return e.Value(data.List, t)
	case form == data.MapForm:
		return e.Value(data.Map, t)
	case form == data.StructForm || form == data.TupleForm:
		return e.Value(data.Pack, t, fill(data.Fields(t))...)
	case form == data.EnumForm:
		arms := data.Arms(t)
		arm := max(slices.IndexFunc(arms, func(a data.Arm) bool { return len(a.Payload) == 0 }), 0)
		return data.BuildVariant(&e.Builder, t, arm, fill(arms[arm].Payload)...)
	case pointerMakers[form] != nil:
		return e.Value(pointerMakers[form], t, fill(data.Parts(t))...)
	}
	return nil
}

// isEmptyData is true of an op that makes data of nothing.
func isEmptyData(op *ir.Op) bool {
	return op.NumOperands() == 0 && slices.Contains([]*ir.OpDef{data.StringLiteral, data.List, data.Map, data.Pack, data.Variant}, op.Def())
}

// isUsedData is true of the alias of a type of data that a text uses. Spelled out, such types swamp the ops.
func isUsedData(alias ir.Alias, text string) bool {
	if alias.Type == nil || data.FormOf(alias.Type) == data.NotData {
		return false
	}
	const definitionAndUse = 2
	return len(regexp.MustCompile(regexp.QuoteMeta(alias.Name)+`\b`).FindAllStringIndex(text, definitionAndUse)) == definitionAndUse
}
