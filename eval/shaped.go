package eval

import (
	"bytes"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// A tensor or a vector is a view of a buffer that no memref sees, so its lanes are read, written
// and found undefined as a memref's elements are. The view has all of the buffer in row-major
// order, or else it is a splat: the buffer has one lane, and every stride is zero.

// laneOf returns false for a type that is no tensor or vector, or one that cannot be evaluated.
func (p *Program) laneOf(t ir.Type) (element, bool) {
	if !ir.IsShapedValue(t) || ir.IsScalable(t) {
		return element{}, false
	}
	elem, ok := elementOf(p.c.Target(), ir.ElementType(t))
	return elem, ok && !elem.objects
}

// shaped compiles an op that takes or gives a tensor or a vector, and reports whether that is settled.
// It leaves the ops that only pass values on, or treat them as they do any other.
func (c *compiler) shaped(s *step) bool {
	def, values := s.op.Def(), slices.DeleteFunc(slices.Concat(s.in, s.out), func(v *variable) bool { return !ir.IsShapedValue(v.typ) })
	switch {
	case len(values) == 0, len(s.op.Successors()) > 0, def == function.Call, def == function.CallIndirect, def == function.Return, def == hooked:
		return false
	case def == retainOp, def == releaseOp:
		s.isRecount(def)
	case !c.findLanes(values), elaborate.IsOutlined(s.op):
	case def.Compute != nil:
		c.elementwise(s)
	case def.Has(ir.ConstantLike):
		c.shapedConstant(s)
	case def == arith.Select && s.in[0].typ == ir.I1:
		s.is(stepOther, (*machine).chooseShaped)
	case def == arith.Select:
		s.is(stepOther, (*machine).chooseLanes)
	default:
		c.tensors(s)
		c.vectors(s)
		return s.kind != stepUnsupported
	}
	return true
}

// findLanes reports whether all the values can be evaluated.
func (c *compiler) findLanes(values []*variable) bool {
	for _, v := range values {
		elem, ok := c.program.laneOf(v.typ)
		if v.lane = &elem; !ok {
			return false
		}
	}
	return true
}

// newShaped returns a constant that has data as its lanes, or as the one that they all equal.
func newShaped(elem element, sizes []int64, data []byte) *view {
	parts := new(struct {
		view    view
		buffer  buffer
		strides [2]int64
	})
	parts.buffer = buffer{data: data, size: uint64(len(data)), storage: inConstant}
	parts.view = view{buffer: &parts.buffer, elem: elem, strides: parts.strides[:0]}
	return parts.view.arrange(sizes)
}

// arrange lays a new view out over its buffer.
func (v *view) arrange(sizes []int64) *view {
	v.sizes, v.strides = sizes, appendRowMajor(v.strides, sizes)
	if v.splat = v.bytes() > v.buffer.size; v.splat {
		clear(v.strides)
	}
	return v.prepare()
}

// reshaped returns the same lanes in a shape that has as many.
func (v *view) reshaped(sizes []int64) *view {
	return (&view{buffer: v.buffer, elem: v.elem}).arrange(sizes)
}

// lanes is for a view of numbers.
func (v *view) lanes() num.Lanes { return num.Lanes{Data: v.buffer.data, Size: int(v.elem.size)} }

// laneAt returns where a lane lies, given its place in row-major order.
func (v *view) laneAt(place uint64) uint64 {
	if v.splat {
		return 0
	}
	return place * v.elem.size
}

// lane reads a number.
func (v *view) lane(place uint64, reader *ir.Op) value {
	return v.buffer.read(v.laneAt(place), v.elem, reader)
}

// makeShaped charges op for a tensor or a vector of zeros, which has one owner.
func (m *machine) makeShaped(op *ir.Op, elem element, sizes []int64, splat bool) (*view, error) {
	stored := count(sizes)
	if most := m.program.c.Target().MaxIndex(); stored > uint64(most) {
		return nil, op.Errorf(diag.MemoryQuota, "the shape %s has more elements than the %d that the target can index", showList(sizes), most)
	}
	if splat {
		stored = min(stored, 1)
	}
	size := product(stored, elem.size)
	if err := m.payForBuffer(op, size); err != nil {
		return nil, err
	}
	v := m.spares.take(elem, sizes, size)
	if v == nil {
		v = newShaped(elem, sizes, make([]byte, size))
		v.buffer.storage = inValue
		v.prepare()
	}
	v.buffer.owners, v.buffer.allocated = 1, op
	return v, nil
}

// makeResult is makeShaped for the step's first result, which it sets.
func (m *machine) makeResult(s *step, sizes []int64, splat bool) (*view, error) {
	v, err := m.makeShaped(s.op, *s.out[0].lane, sizes, splat)
	if err == nil {
		m.set(s.out[0], value{object: v})
	}
	return v, err
}

// undefinedShaped returns a constant whose every lane is t.
func undefinedShaped(elem element, sizes []int64, t *taint) *view {
	v := newShaped(elem, sizes, make([]byte, min(count(sizes), 1)*elem.size))
	v.buffer.undefineRun(0, v.buffer.size, t)
	return v
}

// shaped returns a tensor or a vector operand. If that is poison as a whole, and its type does not give its sizes, it returns only the taint.
func (m *machine) shaped(operand *variable) (*view, *taint) {
	got := m.get(operand)
	if v, ok := got.object.(*view); ok {
		return v, nil
	}
	if t := operand.typ.(ir.ShapedType); t.Static() {
		elem, _ := m.program.laneOf(t)
		return undefinedShaped(elem, t.Shape(), got.taint()), nil
	}
	return nil, got.taint()
}

// sized is shaped for an op that needs the sizes. Compiled code would leave its buffer if those were poison.
func (m *machine) sized(s *step, operand *variable) (*view, error) {
	v, t := m.shaped(operand)
	if v == nil {
		return nil, t.fault(s.op, "gives a tensor its sizes")
	}
	return v, nil
}

func (m *machine) spoil(s *step, t *taint) {
	for _, out := range s.out {
		m.set(out, value{object: t})
	}
}

// denseShaped returns the constant that has some dense elements, or nil if they cannot be evaluated.
func (p *Program) denseShaped(elements *ir.DenseElementsAttr, t ir.Type) *view {
	elem, ok := p.laneOf(t)
	if !ok {
		return nil
	}
	data, field, stored := elements.Bytes(), elem.field(), elements.Len()
	if elements.Splat() {
		stored = min(stored, 1)
	}
	if size := stored * int(elem.size); size != len(data) {
		data = p.repack(elements, size, int(field.size))
	}
	return newShaped(elem, elements.Shaped().Shape(), data)
}

// repack spreads the numbers of a constant over size bytes, once for all the code that has it.
func (p *Program) repack(elements *ir.DenseElementsAttr, size, each int) []byte {
	if known, ok := p.repacked.Load(elements); ok {
		return known.([]byte)
	}
	data := make([]byte, size)
	for i := range size / each {
		elements.At(i).PutBytes(data[i*each:][:each])
	}
	p.repacked.Store(elements, data)
	return data
}

// shapedConstant compiles an op whose value is an elements attribute.
func (c *compiler) shapedConstant(s *step) {
	t := s.out[0].typ
	dense, ok := s.op.Property(0).(*ir.DenseElementsAttr)
	switch elements := s.op.Property(0).(type) {
	case *ir.DenseResourceAttr:
		dense, ok = elements.Elements(c.program.c, c.code.op)
	case *ir.SparseElementsAttr:
		if _, ok := elements.Values().(*ir.DenseElementsAttr); ok {
			s.is(stepOther, (*machine).sparseConstant)
		}
	}
	if !ok {
		return
	}
	if v := c.program.denseShaped(dense, t); v != nil {
		s.is(stepLiteral, (*machine).loadLiteral)
		s.literal = v
	}
}

// sparseConstant pays each time, since a few bytes of text may ask for much memory.
func (m *machine) sparseConstant(s *step) error {
	elements := s.op.Property(0).(*ir.SparseElementsAttr)
	values := elements.Values().(*ir.DenseElementsAttr)
	if err := m.pay(s.op, cost{steps: uint64(values.Len())}); err != nil {
		return err
	}
	v, err := m.makeResult(s, elements.Shaped().Shape(), values.Len() == 0)
	if err != nil {
		return err
	}
	return v.putEntries(s.op, elements.Entries(), values)
}

// writable takes over an owner of v, and returns the same lanes in a buffer that may be changed.
func (m *machine) writable(op *ir.Op, v *view) (*view, error) {
	if v.isPrivate() {
		return v, nil
	}
	w, err := m.makeShaped(op, v.elem, v.sizes, false)
	if err == nil {
		w.buffer.repeat(v.buffer)
		m.release(v)
	}
	return w, err
}

// readElement gives the step the element at a byte offset of v: its fields, or a copy of its lanes.
func (m *machine) readElement(s *step, v *view, at uint64) error {
	if v.elem.vector {
		w, err := m.makeResult(s, s.out[0].typ.(ir.ShapedType).Shape(), false)
		if err == nil {
			w.buffer.copyFrom(0, v.buffer, at, v.elem.size, w.elem)
		}
		return err
	}
	field := v.elem.field()
	for i, out := range s.out {
		m.set(out, v.buffer.read(at+uint64(int(s.field)+i)*field.size, field, s.op))
	}
	return nil
}

// writeElement is the reverse of readElement.
func (m *machine) writeElement(s *step, v *view, at uint64, parts []*variable) error {
	if v.elem.vector {
		lanes, _ := m.shaped(parts[0])
		return m.writeLanes(s.op, v.buffer, at, lanes)
	}
	field := v.elem.field()
	for i, part := range parts {
		v.buffer.write(at+uint64(int(s.field)+i)*field.size, field, m.get(part))
	}
	return nil
}

// writeLanes copies all of v to b, from a valid offset on.
func (m *machine) writeLanes(op *ir.Op, b *buffer, at uint64, v *view) error {
	if err := m.payBytes(op, v.bytes()); err != nil {
		return err
	}
	for end := at + v.bytes(); at < end; at += v.buffer.size {
		b.copyFrom(at, v.buffer, 0, v.buffer.size, v.elem)
	}
	return nil
}

// shapedArgument returns nil unless arg gives a value of type t.
func (p *Program) shapedArgument(arg ir.Attr, t ir.ShapedType) *view {
	elements, ok := arg.(*ir.DenseElementsAttr)
	if !ok || elements.Shaped().Elem() != t.Elem() || !hasShape(t, elements.Shaped().Shape()) {
		return nil
	}
	return p.denseShaped(elements, t)
}

// shapedResult gives the elements of a value that leaves the evaluation. Their type is t, with the sizes filled in.
func (m *machine) shapedResult(op *ir.Op, v *view, t ir.Type) (ir.Attr, error) {
	c, stored := m.program.c, v
	if v.splat {
		stored = v.reshaped(nil)
	}
	packed, err := m.pack(op, stored, ir.ElementType(t))
	if err != nil {
		return nil, err
	}
	if tensor, ok := t.(*ir.TensorType); ok {
		t = c.TensorType(v.sizes, tensor.Elem(), tensor.Encoding())
	}
	return c.DenseElementsAttr(t.(ir.ShapedType), packed), nil
}

// pack returns the elements of a live view as an attribute holds them, and faults at one that is undefined.
func (m *machine) pack(op *ir.Op, v *view, elem ir.Type) (packed []byte, err error) {
	b := v.buffer
	if b.undefined == 0 && v.origin == 0 && v.bytes() == b.size && v.denseFrom() == 0 && ir.PackedSize(elem) == int(v.elem.size) {
		if b.storage == inValue { // the evaluation is over, so it will not change
			return b.data, nil
		}
		return bytes.Clone(b.data), nil
	}
	number := scalarsOf(elem)[0]
	err = m.eachElement(op, v, asResult, func(element value) { packed = ir.AppendPacked(packed, number, element.number()) })
	return packed, err
}

// indices appends operands that must be defined, because they are used as role says.
func (m *machine) indices(s *step, numbers []int64, operands []*variable, role string) ([]int64, error) {
	numbers = slices.Grow(numbers, len(operands))
	for _, operand := range operands {
		got, err := m.decisive(s, operand, role)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, m.signed(got))
	}
	return numbers, nil
}

// place returns where in row-major order the lane at indices is, or else the dimension that they leave.
func (v *view) place(indices []int64) (place uint64, outside int) {
	for i, index := range indices {
		if index < 0 || index >= v.sizes[i] {
			return 0, i
		}
		place = place*uint64(v.sizes[i]) + uint64(index)
	}
	return place, inside
}

const inside = -1
