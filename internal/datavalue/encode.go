package datavalue

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/govalue"
	"github.com/assay/assay/ir"
)

// Attr returns x as a constant of type t, which need not be data.
func Attr(c *ir.Context, t ir.Type, x reflect.Value) (ir.Attr, error) {
	return (&encoder{c: c, done: map[pointee]ir.Attr{}}).value(own.OwnerOf(t), x)
}

type encoder struct {
	c     *ir.Context
	depth int
	// done keeps a graph with much sharing from being read as the tree that it stands for.
	done map[pointee]ir.Attr
}

type pointee struct {
	t       ir.Type
	goType  reflect.Type
	address uintptr
}

func (e *encoder) value(t ir.Type, x reflect.Value) (ir.Attr, error) {
	if x.Kind() == reflect.Interface {
		x = x.Elem()
	}
	if e.depth++; e.depth > deepest {
		return nil, errTooDeep
	}
	defer func() { e.depth-- }()
	switch form := data.FormOf(t); {
	case !x.IsValid():
		return nil, fmt.Errorf("nil cannot be %v", t)
	case ir.AnyFunction.Allows(t) && x.Kind() == reflect.String:
		return e.c.SymbolRefAttr(x.String()), nil
	case form == data.NotData:
		return govalue.Attr(e.c, t, x)
	case form == data.StringForm && x.Kind() == reflect.String:
		return e.c.StringAttr(x.String()), nil
	case form == data.StringForm && isBytes(x.Type()):
		return e.c.StringAttr(string(x.Bytes())), nil
	case form == data.IntegerForm:
		return encodeInteger(e.c, t, x)
	case holdsOne(t):
		return e.array(e.held(nil, data.Parts(t), x))
	case form == data.EnumForm:
		return e.enum(t, x)
	case form == data.ListForm && (x.Kind() == reflect.Slice || x.Kind() == reflect.Array):
		return e.array(e.each(nil, slices.Repeat(data.Parts(t), x.Len()), x.Index))
	case form == data.MapForm && x.Kind() == reflect.Map:
		return e.entries(t, x)
	case (form == data.StructForm || form == data.TupleForm) && isRecord(x.Type(), len(data.Fields(t))):
		return e.array(e.each(nil, data.Fields(t), x.Field))
	}
	return nil, mismatch(t, x.Type())
}

func (e *encoder) array(parts []ir.Attr, err error) (ir.Attr, error) {
	if err != nil {
		return nil, err
	}
	return e.c.ArrayAttr(parts), nil
}

func (e *encoder) each(attrs []ir.Attr, types []ir.Type, part func(int) reflect.Value) ([]ir.Attr, error) {
	for i, t := range types {
		attr, err := e.value(t, part(i))
		if err != nil {
			return nil, err
		}
		attrs = append(attrs, attr)
	}
	return attrs, nil
}

// held appends what x is or points to: one value, or a struct of several.
func (e *encoder) held(attrs []ir.Attr, types []ir.Type, x reflect.Value) ([]ir.Attr, error) {
	if len(types) == 1 {
		attr, err := e.through(types[0], x)
		return append(attrs, attr), err
	}
	record, err := e.through(data.TupleOf(e.c, types...), x)
	if err != nil {
		return nil, err
	}
	return append(attrs, record.(*ir.ArrayAttr).Elems()...), nil
}

func (e *encoder) through(t ir.Type, x reflect.Value) (_ ir.Attr, err error) {
	if !isIndirect(x.Type()) {
		return e.value(t, x)
	}
	key := pointee{t, x.Type(), x.Pointer()}
	if e.done[key] == nil {
		e.done[key], err = e.value(t, x.Elem())
	}
	return e.done[key], err
}

func (e *encoder) enum(t ir.Type, x reflect.Value) (ir.Attr, error) {
	arms := data.Arms(t)
	var chosen []int
	switch {
	case isOptional(t) && isIndirect(x.Type()):
		if chosen = []int{data.Some}; x.IsNil() {
			chosen[0] = data.None
		}
	case x.Kind() == reflect.String:
		arm, ok := data.Place(t, x.String())
		if !ok || len(arms[arm].Payload) > 0 {
			return nil, fmt.Errorf("%v has no arm %q without a payload", t, x.String())
		}
		chosen = []int{arm}
	case isChoice(x.Type(), arms):
		for i := range arms {
			if !x.Field(i).IsZero() {
				chosen = append(chosen, i)
			}
		}
		if len(chosen) != 1 {
			return nil, fmt.Errorf("a Go %v has %d fields set, but must have one to be %v", x.Type(), len(chosen), t)
		}
		x = x.Field(chosen[0])
	default:
		return nil, mismatch(t, x.Type())
	}
	arm := arms[chosen[0]]
	attrs := []ir.Attr{e.c.StringAttr(arm.Name)}
	if len(arm.Payload) == 0 {
		return e.array(attrs, nil)
	}
	return e.array(e.held(attrs, arm.Payload, x))
}

// entries sorts them by the text of their keys, since a Go map has no order.
func (e *encoder) entries(t ir.Type, x reflect.Value) (ir.Attr, error) {
	type entry struct {
		key  string
		attr ir.Attr
	}
	var entries []entry
	for key, value := range x.Seq2() {
		pair, err := e.each(nil, data.Parts(t), func(i int) reflect.Value { return [...]reflect.Value{key, value}[i] })
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry{pair[0].String(), e.c.ArrayAttr(pair)})
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	attrs := make([]ir.Attr, len(entries))
	for i, entry := range entries {
		attrs[i] = entry.attr
	}
	return e.array(attrs, nil)
}
