// Package govalue converts between Go's values and the numbers of MLIR's types.
// A value that would change on the way is an error.
package govalue

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// Data is a number, a complex number, or the elements of a shaped value in row-major order.
type Data struct {
	Shape []int64
	// Numbers has two for each complex number.
	Numbers []num.Value
}

// DataType returns the type that says how values of t convert: for a handle, that of its memory.
func DataType(c *ir.Context, t ir.Type) ir.Type {
	if own.KindOf(t) != own.None {
		return own.Storage(c, t)
	}
	return t
}

// concrete looks through an interface.
func concrete(t ir.Type, x reflect.Value) (reflect.Value, error) {
	if x.Kind() == reflect.Interface {
		x = x.Elem()
	}
	if !x.IsValid() {
		return x, fmt.Errorf("nil cannot be %v", t)
	}
	return x, nil
}

// AppendScalar is Encode for a number or a complex number.
func AppendScalar(numbers []num.Value, t ir.Type, x reflect.Value) ([]num.Value, error) {
	x, err := concrete(t, x)
	if err != nil {
		return nil, err
	}
	elem := elementOf(t)
	if !elem.suits(x.Type()) {
		return nil, mismatch(t, x.Type())
	}
	return elem.append(numbers, x)
}

// Encode reads x as a value of type t. A shaped type takes slices or arrays, nested as deep as its rank.
func Encode(t ir.Type, x reflect.Value) (d Data, err error) {
	shaped, ok := t.(ir.ShapedType)
	if !ok {
		d.Numbers, err = AppendScalar(nil, t, x)
		return d, err
	}
	if x, err = concrete(t, x); err != nil {
		return d, err
	}
	elem := elementOf(shaped.Elem())
	rank, leaf := nesting(x.Type())
	if shaped.Ranked() && rank != shaped.Rank() || !elem.suits(leaf) {
		return d, mismatch(t, x.Type())
	}
	if shaped.Ranked() {
		d.Shape = slices.Clone(shaped.Shape())
	} else {
		d.Shape = slices.Repeat([]int64{ir.Dynamic}, rank)
	}
	err = d.gather(&elem, x, 0)
	for i, size := range d.Shape {
		d.Shape[i] = max(size, 0) // an empty slice says nothing of those in it
	}
	return d, err
}

func (d *Data) gather(elem *element, x reflect.Value, dim int) (err error) {
	if dim == len(d.Shape) {
		d.Numbers, err = elem.append(d.Numbers, x)
		return err
	}
	if d.Shape[dim] == ir.Dynamic {
		d.Shape[dim] = int64(x.Len())
	}
	if d.Shape[dim] != int64(x.Len()) {
		return fmt.Errorf("a slice has %d elements, but dimension %d has size %d", x.Len(), dim, d.Shape[dim])
	}
	d.Numbers = slices.Grow(d.Numbers, x.Len())
	for i := 0; i < x.Len() && err == nil; i++ {
		err = d.gather(elem, x.Index(i), dim+1)
	}
	return err
}

// mostEmpty bounds the slices made for a shape with no elements, which no quota has paid for.
const mostEmpty = 1 << 20

// Decode sets dst to d, which is a value of type t.
func Decode(t ir.Type, d Data, dst reflect.Value) error {
	elem := elementOf(ir.ElementType(t))
	rank, leaf := nesting(dst.Type())
	if rank != len(d.Shape) || !elem.suits(leaf) {
		return mismatch(t, dst.Type())
	}
	for rows, dim := int64(1), 0; len(d.Numbers) == 0 && dim < rank; dim++ {
		if rows *= min(d.Shape[dim], mostEmpty+1); rows > mostEmpty {
			return fmt.Errorf("a value of type %v needs more than %d empty slices", t, mostEmpty)
		}
	}
	_, err := d.spread(&elem, dst, 0, 0, nil)
	return err
}

// Update sets the elements of x that differ between d and before, which is what x was encoded to.
// It leaves alone an array that is in no slice, as that was passed by value.
func Update(t ir.Type, d Data, before []num.Value, x reflect.Value) error {
	if slices.EqualFunc(d.Numbers, before, num.Value.Equal) {
		return nil
	}
	elem := elementOf(ir.ElementType(t))
	_, err := d.spread(&elem, x, 0, 0, before)
	return err
}

// spread sets dst from the number at the given index on, and returns the next index. Unless there is a before, it makes the slices.
func (d *Data) spread(elem *element, dst reflect.Value, dim, at int, before []num.Value) (next int, err error) {
	if dim == len(d.Shape) {
		if next = at + elem.numbers; before == nil || dst.CanSet() && !slices.EqualFunc(d.Numbers[at:next], before[at:next], num.Value.Equal) {
			err = elem.set(dst, d.Numbers[at:next])
		}
		return next, err
	}
	size := int(d.Shape[dim])
	if dst.Kind() == reflect.Slice && before == nil {
		dst.Set(reflect.MakeSlice(dst.Type(), size, size))
	} else if dst.Len() != size {
		return 0, fmt.Errorf("dimension %d has size %d, and does not fit a Go %v", dim, size, dst.Type())
	}
	for i := 0; i < size && err == nil; i++ {
		at, err = d.spread(elem, dst.Index(i), dim+1, at, before)
	}
	return at, err
}

// Check refuses a Go type that cannot hold every value of type t.
func Check(t ir.Type, goType reflect.Type) error {
	rank, leaf := nesting(goType)
	elem, fits := elementOf(ir.ElementType(t)), rank == 0
	if shaped, ok := t.(ir.ShapedType); ok {
		fits = !shaped.Ranked() || shaped.Rank() == rank
	}
	if !fits || !elem.suits(leaf) {
		return mismatch(t, goType)
	}
	if !elem.heldBy(leaf) {
		return fmt.Errorf("a Go %v cannot hold every %v", leaf, ir.ElementType(t))
	}
	return nil
}

func mismatch(t ir.Type, goType reflect.Type) error {
	return fmt.Errorf("a Go %v does not convert to or from %v", goType, t)
}

// deepest stops at a type such as "type T []T".
const deepest = 64

// nesting counts the slices and arrays around a type.
func nesting(t reflect.Type) (depth int, leaf reflect.Type) {
	for ; depth < deepest && (t.Kind() == reflect.Slice || t.Kind() == reflect.Array); depth++ {
		t = t.Elem()
	}
	return depth, t
}

// Attr returns x as a constant of type t. That of a memref or a handle is the dense
// elements of a tensor, and that of a complex number the array of its parts.
func Attr(c *ir.Context, t ir.Type, x reflect.Value) (ir.Attr, error) {
	t = DataType(c, t)
	d, err := Encode(t, x)
	if err != nil {
		return nil, err
	}
	switch t := t.(type) {
	case *ir.ComplexType:
		return c.ArrayAttr([]ir.Attr{c.NumberAttr(t.Elem(), d.Numbers[0]), c.NumberAttr(t.Elem(), d.Numbers[1])}), nil
	case *ir.VectorType:
		return c.DenseElementsOf(t, d.Numbers...), nil
	case ir.ShapedType:
		return c.DenseElementsOf(c.TensorType(d.Shape, t.Elem(), nil), d.Numbers...), nil
	}
	return c.NumberAttr(t, d.Numbers[0]), nil
}

// mostSplat bounds the elements that a few bytes of text may ask for.
const mostSplat = 1 << 26

// FromAttr sets dst to a constant of the form that Attr gives.
func FromAttr(attr ir.Attr, dst reflect.Value) error {
	if x := reflect.ValueOf(attr); !x.IsValid() || x.Kind() == reflect.Pointer && x.IsNil() {
		return errors.New("a nil attribute has no value")
	}
	switch attr := attr.(type) {
	case *ir.DenseElementsAttr:
		if attr.Splat() && attr.Len() > mostSplat {
			return fmt.Errorf("%v has more than %d elements", attr.Type(), mostSplat)
		}
		d := Data{Shape: attr.Shaped().Shape(), Numbers: make([]num.Value, attr.Len()*max(1, len(ir.Fields(attr.Shaped().Elem()))))}
		for i := range d.Numbers {
			d.Numbers[i] = attr.At(i)
		}
		return Decode(attr.Type(), d, dst)
	case *ir.ArrayAttr:
		return fromParts(attr, dst)
	}
	n, ok := ir.NumberOf(attr)
	if !ok {
		return notNumbers(attr)
	}
	return Decode(attr.(ir.TypedAttr).Type(), Data{Numbers: []num.Value{n}}, dst)
}

func fromParts(parts *ir.ArrayAttr, dst reflect.Value) error {
	if len(parts.Elems()) != 2 {
		return notNumbers(parts)
	}
	re, isFloat := parts.Elems()[0].(*ir.FloatAttr)
	im, _ := parts.Elems()[1].(*ir.FloatAttr)
	if !isFloat || im == nil || re.Type() != im.Type() {
		return notNumbers(parts)
	}
	if !dst.CanComplex() {
		return fmt.Errorf("a Go %v does not convert to or from a complex number", dst.Type())
	}
	part := elementOf(re.Type())
	return part.setComplex(dst, re.Value(), im.Value())
}

func notNumbers(attr ir.Attr) error {
	return fmt.Errorf("%v is no number, complex number or dense elements", attr)
}
