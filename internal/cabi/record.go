package cabi

import (
	"slices"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/ir"
)

// Record gives a [SignatureAttribute] to each function and indirect call whose type follows the C ABI and
// needs more than its parts to do so. It spares the private functions that are only ever called by name.
func Record(c *ir.Context, module *ir.Op) {
	var types Types
	var internal []*ir.Op
	values := map[string]bool{}
	scanner := mention.NewScanner(func(name string) { values[name] = true })
	for op := range module.Walk() {
		switch def := op.Def(); def {
		case function.Call:
		case function.CallIndirect:
			types.RecordCall(c, op)
		case function.Func:
			_, stated := Declared(op)
			switch {
			case Recorded(op) != nil || !types.FollowsC(function.Type(op)):
			case op.Visibility() == ir.Private && !op.Region(0).Empty() && !stated:
				internal = append(internal, op)
			default:
				note(c, op)
			}
		default:
			for i := range def.Properties {
				scanner.Attr(op.Property(i))
			}
		}
	}
	for _, fn := range internal {
		if name, _ := fn.SymbolName(); values[name] {
			note(c, fn)
		}
	}
}

// RecordCall is [Record] for one indirect call, such as an expansion makes after that stage.
func (ts *Types) RecordCall(c *ir.Context, call *ir.Op) {
	if Recorded(call) == nil && ts.FollowsC(typeOf(call)) {
		note(c, call)
	}
}

func note(c *ir.Context, op *ir.Op) {
	if signature := unlessPlain(c, op); signature != nil {
		entry := ir.NamedAttr{Name: SignatureAttribute, Value: c.TypeAttr(signature)}
		op.SetAttrs(c.DictionaryAttr(append(slices.Clip(op.Attrs().Entries()), entry)))
	}
}
