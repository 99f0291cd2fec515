package eval

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/elaborate/stages"
	"github.com/assay/assay/internal/govalue"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// A Value is what an SSA value holds in one evaluation, and is refused in another.
// It may be poison, which is a fault only where its contents are needed.
type Value struct {
	typ ir.Type
	// parts has one for each field of an aggregate.
	parts []value
	home  *machine
	// barred is what the running op's effects do not let its hook do to this memory.
	barred ir.Effects
}

// Type returns the value's type.
func (v Value) Type() ir.Type { return v.typ }

func (m *machine) valueOf(t ir.Type, parts ...value) Value {
	return Value{typ: t, parts: parts, home: m}
}

// valuesOf makes a Value of each type from the start of parts, and returns the rest.
func (m *machine) valuesOf(types []ir.Type, parts []value) (values []Value, rest []value) {
	values = make([]Value, len(types))
	m.expose(parts)
	for i, t := range types {
		n := widthInValues(t)
		values[i], parts = m.valueOf(t, parts[:n:n]...), parts[n:]
	}
	return values, parts
}

// foreign is a value of a user's own type.
type foreign struct{ held any }

func (f *foreign) show(t ir.Type) string {
	if attr, ok := f.held.(ir.Attr); ok {
		return diag.Shorten(attr.String())
	}
	return t.String()
}

func isForeign(t ir.Type) bool {
	switch t.(type) {
	case *ir.DialectType, *ir.OpaqueType:
		return own.KindOf(t) == own.None && !isAggregate(t) && boxed(t)
	}
	return false
}

const asGoValue = "is passed to Go"

// owns refuses a value that a hook kept from another evaluation, whose memory that may still be using.
func (e *Evaluation) owns(v Value) error {
	if v.home != e.m {
		return e.misuse("a value is used that this evaluation did not make")
	}
	return nil
}

// objectOf returns what a value holds, which must be of the kind that want describes.
func objectOf[T object](e *Evaluation, v Value, want string) (held T, err error) {
	if err := e.owns(v); err != nil {
		return held, err
	}
	if len(v.parts) == 1 {
		if t := v.parts[0].taint(); t != nil {
			return held, t.fault(e.op, "is used as "+want)
		}
		if held, ok := v.parts[0].object.(T); ok {
			return held, nil
		}
	}
	return held, e.misuse("a value of type %v is used as %s", v.typ, want)
}

// Make returns x as a value of type t. A memref or an owner is allocated on the heap, with a copy of x's
// elements. A type of a dialect holds x itself, which must not change afterwards unless the op's effects say so.
func (e *Evaluation) Make(t ir.Type, x any) (Value, error) {
	return do(e, func() (Value, error) { return e.make(t, reflect.ValueOf(x)) })
}

func (e *Evaluation) make(t ir.Type, x reflect.Value) (Value, error) {
	if own.KindOf(t).IsBorrow() {
		return Value{}, e.misuse("a %v is made of nothing; borrow an owner", t)
	}
	parts, _, err := e.m.fromGo(nil, e.op, t, x, onHeap)
	if err != nil {
		return Value{}, err
	}
	e.m.expose(parts)
	made := e.m.valueOf(t, parts...)
	e.hold([]Value{made})
	return made, nil
}

// Read stores v where pointer points. It copies the elements of a shaped value or a handle to a slice.
func (e *Evaluation) Read(v Value, pointer any) error {
	return e.act(func() error {
		if err := e.owns(v); err != nil {
			return err
		}
		dst := reflect.ValueOf(pointer)
		if dst.Kind() != reflect.Pointer || dst.IsNil() {
			return e.misuse("a value of type %v is read into a Go %T", v.typ, pointer)
		}
		if own.KindOf(v.typ) != own.None || ir.IsMemRef(v.typ) {
			if _, err := e.access(v, ir.Reads); err != nil {
				return err
			}
		}
		return e.m.toGo(e.op, v, dst.Elem())
	})
}

// checkGoType refuses a Go type that cannot hold every value of t.
func checkGoType(c *ir.Context, t ir.Type, goType reflect.Type) error {
	if stages.IsData(t) {
		return fmt.Errorf("%v is data, which passes only as an attribute, to and from Eval", t)
	}
	t = govalue.DataType(c, t)
	if ir.IsScalable(t) {
		return fmt.Errorf("the interpreter has no values of type %v", t)
	}
	if isForeign(t) {
		return nil
	}
	return govalue.Check(t, goType)
}

func unconverted(op *ir.Op, err error) error {
	return op.Errorf(diag.TypeMismatch, "cannot pass a value between Go and %s: %v", op.Describe(), err)
}

// fromGo appends the parts of x as a value of type t. For memory, it also returns the numbers that it wrote.
func (m *machine) fromGo(parts []value, op *ir.Op, t ir.Type, x reflect.Value, where storage) ([]value, []num.Value, error) {
	if isForeign(t) {
		held := new(foreign)
		if x.IsValid() {
			held.held = x.Interface()
		}
		return append(parts, value{object: held}), nil, nil
	}
	converted := govalue.DataType(m.program.c, t)
	if _, shaped := converted.(ir.ShapedType); !shaped {
		var room [2]num.Value
		numbers, err := govalue.AppendScalar(room[:0], t, x)
		if err != nil {
			return nil, nil, unconverted(op, err)
		}
		if isAggregate(t) {
			t = ir.Fields(t)[0]
		}
		scalar, _ := ir.NumType(t)
		for _, n := range numbers {
			parts = append(parts, scalarValue(n, scalar.Width))
		}
		return parts, nil, nil
	}
	data, err := govalue.Encode(converted, x)
	if err != nil {
		return nil, nil, unconverted(op, err)
	}
	var v *view
	memory, isMemory := converted.(*ir.MemRefType)
	if isMemory {
		v, err = m.allocateDense(op, memory, data.Shape, where)
	} else if elem, ok := m.program.laneOf(t); ok {
		v, err = m.makeShaped(op, elem, data.Shape, false)
	} else {
		err = op.Errorf(diag.UnsupportedOp, "cannot evaluate a value of type %v", t)
	}
	if err != nil {
		return nil, nil, err
	}
	err = m.eachScalar(op, v, func(i int, at uint64, field element) error {
		v.buffer.write(at, field, scalarValue(data.Numbers[i], field.width))
		return nil
	})
	if err == nil && isMemory && memory.Layout() != nil {
		err = m.eachScalar(op, v, func(i int, at uint64, field element) error {
			if !v.buffer.read(at, field, op).number().Equal(data.Numbers[i]) {
				return unconverted(op, fmt.Errorf("elements that differ lie at one place in %v", t))
			}
			return nil
		})
	}
	if own.KindOf(t) != own.None {
		v.buffer.undefined, v.buffer.defined = 0, nil
		v = &m.newHandle(v, op, 0).view
	}
	return append(parts, value{object: v}), data.Numbers, err
}

func (m *machine) toGo(op *ir.Op, v Value, dst reflect.Value) (err error) {
	var scalars [2]num.Value
	data := govalue.Data{Numbers: scalars[:0]}
	for _, part := range v.parts {
		switch held := part.object.(type) {
		case *taint:
			return held.fault(op, asGoValue)
		case *foreign:
			return held.assign(op, v.typ, dst)
		case *view:
			if data, err = m.contents(op, held, false); err != nil {
				return err
			}
		default:
			data.Numbers = append(data.Numbers, part.number())
		}
	}
	if err := govalue.Decode(govalue.DataType(m.program.c, v.typ), data, dst); err != nil {
		return unconverted(op, err)
	}
	return nil
}

func (f *foreign) assign(op *ir.Op, t ir.Type, dst reflect.Value) error {
	switch x := reflect.ValueOf(f.held); {
	case !x.IsValid():
		dst.SetZero()
	case x.Type().AssignableTo(dst.Type()):
		dst.Set(x)
	default:
		return unconverted(op, fmt.Errorf("the %v holds a Go %v, which is no %v", t, x.Type(), dst.Type()))
	}
	return nil
}

// contents copies the numbers out of memory. If lenient, it reads an undefined one as zero.
func (m *machine) contents(op *ir.Op, v *view, lenient bool) (govalue.Data, error) {
	data := govalue.Data{Shape: v.sizes}
	if v.elem.objects || v.elem.vector {
		return data, op.Errorf(diag.UnsupportedOp, "cannot pass elements that are memrefs or vectors to Go")
	}
	if err := m.checkAccess(op, v, false); err != nil {
		return data, err
	}
	// Strides of zero let a view hold more than its buffer.
	extra := v.bytes() - min(v.bytes(), v.buffer.size)
	if err := m.reserve(op, extra); err != nil {
		return data, err
	}
	m.headroom += extra
	if err := m.payBytes(op, v.bytes()); err != nil {
		return data, err
	}
	data.Numbers = slices.Grow(data.Numbers, int(count(v.sizes)))
	err := m.eachScalar(op, v, func(_ int, at uint64, field element) error {
		x := v.buffer.read(at, field, op)
		if t := x.taint(); t != nil && !lenient {
			return t.fault(op, asGoValue)
		}
		data.Numbers = append(data.Numbers, x.number())
		return nil
	})
	return data, err
}

// eachScalar visits, in row-major order, where each field of each element lies.
func (m *machine) eachScalar(op *ir.Op, v *view, visit func(i int, at uint64, field element) error) error {
	field, i := v.elem.field(), 0
	return m.traverse(v.sizes, func(indices []int64) error {
		at, err := v.locate(op, indices, v.elem.size)
		for end := at + v.elem.size; at < end && err == nil; at, i = at+field.size, i+1 {
			err = visit(i, at, field)
		}
		return err
	})
}
