package eval

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/ir"
)

// The ops in this file read or make a memref's descriptor. They may do so after its buffer is freed.

// descriptor returns the step's first operand. If that is undefined, it makes every result so, and returns nil.
func (m *machine) descriptor(s *step) *view {
	source := m.get(s.in[0])
	v, defined := source.object.(*view)
	if !defined {
		for _, out := range s.out {
			m.set(out, source)
		}
	}
	return v
}

func (m *machine) rank(s *step) error {
	if v := m.descriptor(s); v != nil {
		m.set(s.out[0], value{bits: uint64(len(v.sizes))})
	}
	return nil
}

func (m *machine) dim(s *step) error {
	v := m.descriptor(s)
	if v == nil {
		return nil
	}
	index, err := m.decisive(s, s.in[1], "chooses a dimension")
	if err != nil {
		return err
	}
	if index.bits >= uint64(len(v.sizes)) {
		return s.op.Errorf(diag.OutOfBounds, "there is no dimension %d in %s", m.signed(index), v.show(s.in[0].typ))
	}
	m.set(s.out[0], value{bits: uint64(v.sizes[index.bits])})
	return nil
}

// metadata compiles a memref.extract_strided_metadata. A reinterpret_cast ignores its source's layout, so where
// only those take the base, as in the expansion of any view, the source itself can stand for it.
func metadata(op *ir.Op) func(*machine, *step) error {
	needsBase := false
	for use := range op.Result(0).Uses() {
		needsBase = needsBase || use.User().Def() != memref.ReinterpretCast
	}
	// Where they lead to the same elements, the type and the view may differ. Compiled code goes by the type.
	strides, offset, _ := op.Operand(0).Type().(*ir.MemRefType).Strides()
	return func(m *machine, s *step) error {
		v := m.descriptor(s)
		if v == nil {
			return nil
		}
		stated := func(static, actual int64) value {
			if static == ir.Dynamic {
				static = actual
			}
			return m.index(static)
		}
		if m.set(s.out[0], value{object: v}); needsBase {
			m.set(s.out[0], value{object: v.derive(0, nil, nil)})
		}
		m.set(s.out[1], stated(offset, v.offset))
		for i, size := range v.sizes {
			m.set(s.out[2+i], value{bits: uint64(size)})
			m.set(s.out[2+len(v.sizes)+i], stated(strides[i], v.strides[i]))
		}
		return nil
	}
}

func (m *machine) cast(s *step) error {
	if v := m.descriptor(s); v != nil {
		return m.give(s, v)
	}
	return nil
}

// give makes v the step's result, provided that it is what the result's type promises.
func (m *machine) give(s *step, v *view) error {
	t := s.out[0].typ.(*ir.MemRefType)
	if err := m.checkLocation(s.op, t); err != nil {
		return err
	}
	if !v.fits(t) {
		return s.op.Errorf(diag.ShapeMismatch, "a %s with strides %v and offset %d is not a %v", v.show(t), v.strides, v.offset, t)
	}
	m.set(s.out[0], value{object: v})
	return nil
}

func agrees(static, actual int64) bool { return static == ir.Dynamic || static == actual }

func hasShape(t ir.ShapedType, sizes []int64) bool {
	return !t.Ranked() || slices.EqualFunc(t.Shape(), sizes, agrees)
}

// fits reports whether a type leads to the same elements as the view does.
func (v *view) fits(t *ir.MemRefType) bool {
	if !hasShape(t, v.sizes) {
		return false
	}
	if !t.Ranked() || count(v.sizes) == 0 {
		return true
	}
	if t.Layout() == nil {
		return v.offset == 0 && v.denseFrom() == 0
	}
	strides, offset, ok := t.Strides()
	for i := range strides {
		ok = ok && (v.sizes[i] == 1 || agrees(strides[i], v.strides[i]))
	}
	return ok && agrees(offset, v.offset)
}

func (m *machine) reinterpret(s *step) error {
	source := m.descriptor(s)
	if source == nil {
		return nil
	}
	rank, dynamic := (len(s.extents)-1)/2, s.in[1:]
	p := m.newParcel()
	extents := extend(p.extents[:], len(s.extents))[:len(s.extents)]
	for i, extent := range s.extents {
		if extents[i] = extent.Static; extent.Value != nil {
			got, err := m.decisive(s, dynamic[0], "is an offset, a size or a stride")
			if err != nil {
				return err
			}
			extents[i], dynamic = m.signed(got), dynamic[1:]
		}
	}
	offset, sizes, strides := extents[0], extents[1:1+rank], extents[1+rank:]
	if err := checkSizes(s.op, sizes); err != nil {
		return err
	}
	return m.give(s, source.deriveInto(&p.handle.view, offset, sizes, strides))
}

// viewExtents lists the offset, sizes and strides of a memref.reinterpret_cast, in its operands' order.
func viewExtents(op *ir.Op) []memref.Extent {
	offsets, sizes, strides := memref.ViewArgs(op)
	return slices.Concat(offsets, sizes, strides)
}

func (m *machine) viewBytes(s *step) error {
	t := s.out[0].typ.(*ir.MemRefType)
	elem, ok := elementOf(m.program.c.Target(), t.Elem())
	if !ok || elem.objects || elem.vector && (elem.width < 8 || elem.width&(elem.width-1) != 0) {
		return s.op.Errorf(diag.UnsupportedOp, "cannot evaluate a view of bytes as %v", t)
	}
	elem.padded = !elem.vector && uint64(elem.width+7)/8 < elem.field().size
	source, err := m.view(s, s.in[0])
	if err != nil {
		return err
	}
	shift, err := m.decisive(s, s.in[1], "is an offset")
	if err != nil {
		return err
	}
	sizes, err := m.sizes(s, t.Shape(), s.in[2:])
	if err != nil {
		return err
	}
	v := &view{buffer: source.buffer, shift: source.origin + shift.bits, elem: elem, sizes: sizes, strides: rowMajor(sizes)}
	if shift.bits > source.size0 || v.bytes() > source.size0-shift.bits {
		return source.buffer.fault(s.op, diag.OutOfBounds, "%s at byte %d does not fit in %d bytes", v.show(t), m.signed(shift), source.size0)
	}
	return m.give(s, v.prepare())
}

// reshape serves a source or a result whose rank is not static. Any other reshape is expanded.
func (m *machine) reshape(s *step) error {
	source, err := m.view(s, s.in[0])
	if err != nil {
		return err
	}
	shape, err := m.accessible(s, s.in[1], false)
	if err != nil {
		return err
	}
	sizes, err := m.sizesIn(s.op, shape)
	if err != nil {
		return err
	}
	if count(source.sizes) > 0 && source.denseFrom() > 0 {
		return s.op.Errorf(diag.ShapeMismatch, "a %s with strides %v is reshaped, but its elements must be contiguous", source.show(s.in[0].typ), source.strides)
	}
	v := source.derive(source.offset, sizes, rowMajor(sizes))
	if count(sizes) != count(source.sizes) {
		return s.op.Errorf(diag.ShapeMismatch, "%s is reshaped to %s, but the numbers of elements must be equal",
			source.show(s.in[0].typ), v.show(s.in[0].typ))
	}
	return m.give(s, v)
}

// sizesIn reads the sizes that a live view of one dimension holds.
func (m *machine) sizesIn(op *ir.Op, shape *view) (sizes []int64, err error) {
	if err := m.payBytes(op, product(shape.size0, bytesPerValue)); err != nil {
		return nil, err
	}
	err = m.eachElement(op, shape, "is a size", func(size value) {
		sizes = append(sizes, size.number().Int64(shape.elem.width))
	})
	if err != nil {
		return nil, err
	}
	return sizes, checkSizes(op, sizes)
}

// eachElement gives visit the elements of a live view, which must all be defined, or else each of their fields.
func (m *machine) eachElement(op *ir.Op, v *view, role string, visit func(value)) error {
	return m.eachScalar(op, v, func(_ int, at uint64, field element) error {
		element := v.buffer.read(at, field, op)
		if t := element.taint(); t != nil {
			return t.fault(op, role)
		}
		visit(element)
		return nil
	})
}
