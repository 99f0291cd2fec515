package representation

import (
	"slices"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
)

// This file is the calling convention: each part of a value is an argument or a result of its own.

// types says what becomes of each type. It serves one goroutine.
type types struct {
	c          *ir.Context
	signatures map[*ir.FunctionType]*ir.FunctionType
	// named has what scalars gave for each function type.
	named map[*ir.FunctionType]int64
}

func newTypes(c *ir.Context) *types {
	return &types{c, map[*ir.FunctionType]*ir.FunctionType{}, map[*ir.FunctionType]int64{}}
}

// dissolves reports whether the values of t give way to their parts.
func (ts *types) dissolves(t ir.Type) bool {
	_, defined := t.(*ir.DialectType)
	return defined && !mem.IsPtr(t) && !own.IsArray(t) && layout.Of(ts.c, t) != nil
}

func (ts *types) changes(t ir.Type) bool {
	if signature, ok := t.(*ir.FunctionType); ok {
		return ts.signature(signature) != signature
	}
	return ts.dissolves(t)
}

func (ts *types) changesValue(v *ir.Value) bool { return ts.changes(v.Type()) }

// convert returns the types of the values that stand for those of the given types.
func (ts *types) convert(from ...ir.Type) (to []ir.Type) {
	for _, t := range from {
		if signature, ok := t.(*ir.FunctionType); ok {
			to = append(to, ts.signature(signature))
		} else if ts.dissolves(t) {
			to = append(to, layout.Of(ts.c, t).Types()...)
		} else {
			to = append(to, t)
		}
	}
	return to
}

// count is the length of what convert gives for t.
func (ts *types) count(t ir.Type) int {
	if ts.dissolves(t) {
		return len(layout.Of(ts.c, t).Parts)
	}
	return 1
}

func (ts *types) signature(t *ir.FunctionType) *ir.FunctionType {
	if ts.signatures[t] == nil {
		ts.signatures[t] = ts.c.FunctionType(ts.convert(t.Inputs()...), ts.convert(t.Results()...))
	}
	return ts.signatures[t]
}

// declare gives a function its new signature. Its entry block changes as any other does.
func (b *body) declare(fn *ir.Op) {
	t := function.Type(fn)
	b.annotate(fn, t.Inputs(), t.Results())
	fn.SetPropertyNamed("function_type", b.c.TypeAttr(b.signature(t)))
}

// call is the rule of func.call and func.call_indirect.
func (b *body) call(op *ir.Op) {
	arguments := op.OperandGroup(len(op.Def().Operands) - 1)
	b.annotate(op, ir.TypesOf(arguments), ir.TypesOf(op.Results()))
	b.forward(op)
}

// annotate keeps the attributes of arguments and results in step with them. Those of a value that dissolves go.
func (b *body) annotate(op *ir.Op, inputs, results []ir.Type) {
	spread := func(property string, of []ir.Type) {
		old, ok := op.Attr(property).(*ir.ArrayAttr)
		if !ok || len(old.Elems()) != len(of) {
			return
		}
		var all []ir.Attr
		for i, t := range of {
			dictionary := old.Elems()[i]
			if b.dissolves(t) {
				dictionary = b.c.DictionaryAttr(nil)
			}
			all = append(all, slices.Repeat([]ir.Attr{dictionary}, b.count(t))...)
		}
		op.SetPropertyNamed(property, b.c.ArrayAttr(all))
	}
	spread("arg_attrs", inputs)
	spread("res_attrs", results)
}
