package datavalue

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/elaborate/readout"
	"github.com/assay/assay/internal/govalue"
	"github.com/assay/assay/ir"
)

// Decode sets dst to a constant of type t. A node becomes one Go value, however often it is named.
func Decode(t ir.Type, constant ir.Attr, dst reflect.Value) error {
	value, nodes := readout.Split(constant)
	d := decoder{contents: map[string]ir.Attr{}, made: map[instance]reflect.Value{}}
	for _, node := range nodes {
		d.contents[node.Name] = node.Contents
	}
	err := d.value(own.OwnerOf(t), value, dst)
	for i := 0; i < len(d.pending) && err == nil; i++ {
		err = d.pending[i]()
	}
	return err
}

type decoder struct {
	contents map[string]ir.Attr
	made     map[instance]reflect.Value
	// pending fills in what pointers to nodes point to, so that neither a cycle nor a long chain recurses.
	pending []func() error
	depth   int
}

type instance struct {
	node   string
	goType reflect.Type
}

func misspelt(t ir.Type, value ir.Attr) error {
	return fmt.Errorf("%.200v is no constant of %v", value, t)
}

func (d *decoder) value(t ir.Type, value ir.Attr, dst reflect.Value) error {
	if d.depth++; d.depth > deepest {
		return errTooDeep
	}
	defer func() { d.depth-- }()
	form := data.FormOf(t)
	name, isName := value.(*ir.SymbolRefAttr)
	text, isText := value.(*ir.StringAttr)
	array, isArray := value.(*ir.ArrayAttr)
	switch {
	case isName && ir.AnyFunction.Allows(t) && dst.Kind() == reflect.String:
		dst.SetString(name.Root())
	case form == data.NotData:
		return govalue.FromAttr(value, dst)
	case form == data.IntegerForm && isText && data.IsDigits(text.Text()):
		return decodeInteger(t, data.IntegerValue(text), dst)
	case isName && form.OnHeap():
		return d.node(t, name.Root(), dst)
	case isText != (form == data.StringForm) || !isText && !isArray:
		return misspelt(t, value)
	case isArray:
		return d.aggregate(t, array, dst)
	case dst.Kind() == reflect.String:
		dst.SetString(text.Text())
	case isBytes(dst.Type()):
		dst.SetBytes([]byte(text.Text()))
	default:
		return mismatch(t, dst.Type())
	}
	return nil
}

func (d *decoder) node(t ir.Type, name string, dst reflect.Value) error {
	key, contents := instance{name, dst.Type()}, d.contents[name]
	switch made, known := d.made[key]; {
	case contents == nil:
		return fmt.Errorf("the constant names @%s, but does not define it", name)
	case known:
		dst.Set(made)
	case holdsOne(t) && isIndirect(dst.Type()):
		made = reflect.New(dst.Type().Elem())
		dst.Set(made)
		d.made[key], d.pending = made, append(d.pending, func() error {
			array, ok := contents.(*ir.ArrayAttr)
			if !ok || len(array.Elems()) != 1 {
				return misspelt(t, contents)
			}
			return d.value(data.Pointee(t), array.Elems()[0], made.Elem())
		})
	default:
		err := d.value(t, contents, dst)
		d.made[key] = dst
		return err
	}
	return nil
}

func (d *decoder) aggregate(t ir.Type, array *ir.ArrayAttr, dst reflect.Value) error {
	values, types := array.Elems(), data.Parts(t)
	switch form := data.FormOf(t); {
	case form == data.EnumForm:
		return d.enum(t, array, dst)
	case form == data.ListForm && dst.Kind() == reflect.Slice:
		dst.Set(reflect.MakeSlice(dst.Type(), len(values), len(values)))
		return d.each(slices.Repeat(types, len(values)), values, dst.Index)
	case form == data.MapForm && dst.Kind() == reflect.Map:
		return d.entries(t, values, dst)
	case form == data.ListForm || form == data.MapForm:
	case len(values) != len(types):
		return misspelt(t, array)
	case holdsOne(t):
		return d.value(types[0], values[0], pointed(dst))
	case isRecord(dst.Type(), len(types)):
		return d.each(types, values, dst.Field)
	}
	return mismatch(t, dst.Type())
}

// pointed returns dst, or else something new that it then points to.
func pointed(dst reflect.Value) reflect.Value {
	if !isIndirect(dst.Type()) {
		return dst
	}
	dst.Set(reflect.New(dst.Type().Elem()))
	return dst.Elem()
}

func (d *decoder) each(types []ir.Type, values []ir.Attr, part func(int) reflect.Value) (err error) {
	for i := 0; i < len(types) && err == nil; i++ {
		err = d.value(types[i], values[i], part(i))
	}
	return err
}

func (d *decoder) enum(t ir.Type, array *ir.ArrayAttr, dst reflect.Value) error {
	place, values, ok := armOf(t, array)
	if !ok {
		return misspelt(t, array)
	}
	arm := data.Arms(t)[place]
	switch {
	case isOptional(t) && isIndirect(dst.Type()):
	case dst.Kind() == reflect.String && len(values) == 0:
		dst.SetString(arm.Name)
	case !isChoice(dst.Type(), data.Arms(t)):
		return mismatch(t, dst.Type())
	case len(values) == 0:
		dst.Field(place).SetBool(true)
	default:
		dst = dst.Field(place)
	}
	switch {
	case len(values) == 0:
		return nil
	case len(values) > 1 && !isRecord(dst.Type().Elem(), len(values)):
		return mismatch(t, dst.Type())
	case len(values) > 1:
		return d.each(arm.Payload, values, pointed(dst).Field)
	case holdsOne(arm.Payload[0]) && !isIndirect(dst.Type().Elem()): // one pointer serves both, and so keeps the sharing
		return d.value(arm.Payload[0], values[0], dst)
	}
	return d.value(arm.Payload[0], values[0], pointed(dst))
}

// armOf reads a constant of an enum that has not been verified.
func armOf(t ir.Type, array *ir.ArrayAttr) (place int, payload []ir.Attr, ok bool) {
	if parts := array.Elems(); len(parts) > 0 {
		if name, named := parts[0].(*ir.StringAttr); named {
			place, ok = data.Place(t, name.Text())
			return place, parts[1:], ok && len(data.Arms(t)[place].Payload) == len(parts)-1
		}
	}
	return 0, nil, false
}

func (d *decoder) entries(t ir.Type, entries []ir.Attr, dst reflect.Value) error {
	dst.Set(reflect.MakeMapWithSize(dst.Type(), len(entries)))
	keyType, valueType := data.Entry(t)
	for _, entry := range entries {
		pair, ok := entry.(*ir.ArrayAttr)
		if !ok || len(pair.Elems()) != 2 {
			return misspelt(t, entry)
		}
		key, value := reflect.New(dst.Type().Key()).Elem(), reflect.New(dst.Type().Elem()).Elem()
		if err := cmp.Or(d.value(keyType, pair.Elems()[0], key), d.value(valueType, pair.Elems()[1], value)); err != nil {
			return err
		}
		dst.SetMapIndex(key, value)
	}
	return nil
}
