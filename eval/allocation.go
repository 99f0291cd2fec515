package eval

import (
	"math"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/ir"
)

const (
	// largestBuffer is within what Go can allocate on any host, whatever the quota.
	largestBuffer = min(1<<40, math.MaxInt)
	pageSize      = 4096
)

// allocate charges op for a buffer of unwritten elements, and returns a view of it.
func (m *machine) allocate(op *ir.Op, t *ir.MemRefType, sizes []int64, where storage) (*view, error) {
	return m.allocateAs(op, t, sizes, statedLayout(t), where)
}

// statedLayout lists the offset and then the strides of a type whose layout is linear, but not the identity.
func statedLayout(t *ir.MemRefType) []int64 {
	if strides, offset, ok := t.Strides(); ok && t.Layout() != nil {
		return append([]int64{offset}, strides...)
	}
	return nil
}

func (m *machine) allocateAs(op *ir.Op, t *ir.MemRefType, sizes, layout []int64, where storage) (*view, error) {
	if err := m.checkLocation(op, t); err != nil {
		return nil, err
	}
	elem, ok := elementOf(m.program.c.Target(), t.Elem())
	p := m.newParcel()
	v, b, length := &p.handle.view, p.newBuffer(), count(sizes)
	v.elem, v.sizes, v.strides = elem, sizes, appendRowMajor(p.extents[:0], sizes)
	if ok && t.Layout() != nil {
		// ir.Dynamic is negative too.
		if ok = layout != nil && slices.Min(layout) >= 0; ok {
			v.offset, v.strides = layout[0], layout[1:]
		}
		if ok && length > 0 {
			length = v.span()
		}
	}
	if !ok {
		return nil, cannotAllocate(op, t)
	}
	size := product(length, elem.size)
	if err := m.payForBuffer(op, size); err != nil {
		return nil, err
	}
	if elem.objects {
		if err := m.hold(op, m.stored+length, "memrefs in memory"); err != nil {
			return nil, err
		}
		m.stored += length
	}
	b.size, b.storage, b.allocated, b.depth = size, where, op, m.depth
	b.allocate(elem)
	return v.prepare(), nil
}

func cannotAllocate(op *ir.Op, t ir.Type) error {
	return op.Errorf(diag.UnsupportedOp, "cannot evaluate an allocation of %v", t)
}

// payForBuffer charges op for the memory and the steps.
func (m *machine) payForBuffer(op *ir.Op, size uint64) error {
	if err := m.reserve(op, size); err != nil {
		return err
	}
	if err := m.payBytes(op, size); err != nil {
		return err
	}
	if most := m.program.c.Target().MaxIndex(); size > uint64(most) {
		return op.Errorf(diag.MemoryQuota, "a buffer of %d bytes is larger than the %d that the target can index", size, most)
	}
	if size > largestBuffer {
		return op.Errorf(diag.MemoryQuota, "a buffer of %d bytes is larger than the %d that can be evaluated", size, largestBuffer)
	}
	return nil
}

// span counts the elements from the aligned pointer to the last of a view that is not empty.
func (v *view) span() uint64 {
	length := uint64(v.offset) + 1
	for i, size := range v.sizes {
		if v.tooFar(size-1, v.strides[i]) {
			return math.MaxUint64
		}
		length += uint64((size - 1) * v.strides[i])
	}
	return length
}

// sizes fills the dynamic dimensions of a shape from operands.
func (m *machine) sizes(s *step, shape []int64, operands []*variable) ([]int64, error) {
	sizes, err := m.fillIn(s, shape, operands, "is a size")
	if err != nil {
		return nil, err
	}
	return sizes, checkSizes(s.op, sizes)
}

// fillIn returns static with an operand for each dynamic entry.
func (m *machine) fillIn(s *step, static []int64, operands []*variable, role string) ([]int64, error) {
	if len(operands) == 0 {
		return static, nil
	}
	filled := slices.Clone(static)
	for i := range filled {
		if filled[i] == ir.Dynamic {
			got, err := m.decisive(s, operands[0], role)
			if err != nil {
				return nil, err
			}
			filled[i], operands = m.signed(got), operands[1:]
		}
	}
	return filled, nil
}

func checkSizes(op *ir.Op, sizes []int64) error {
	for i, size := range sizes {
		if size < 0 {
			return op.Errorf(diag.NegativeSize, "dimension %d is given the negative size %d", i, size)
		}
	}
	return nil
}

func (m *machine) alloc(s *step) error {
	t, symbols := s.out[0].typ.(*ir.MemRefType), s.op.OperandSpan(1).Start
	sizes, err := m.sizes(s, t.Shape(), s.in[:symbols])
	if err != nil {
		return err
	}
	layout := statedLayout(t)
	if _, strided := t.Layout().(*ir.StridedLayoutAttr); strided {
		if layout, err = m.fillIn(s, layout, s.in[symbols:], "is an offset or a stride"); err != nil {
			return err
		}
	}
	where := onHeap
	if s.op.Def() == memref.Alloca {
		where = onStack
		if err := m.hold(s.op, uint64(len(m.stack))+1, "stack buffers"); err != nil {
			return err
		}
	}
	v, err := m.allocateAs(s.op, t, sizes, layout, where)
	if err != nil {
		return err
	}
	if where == onStack {
		m.stack = append(m.stack, v.buffer)
	}
	m.set(s.out[0], value{object: v})
	return nil
}

func (m *machine) dealloc(s *step) error {
	v, err := m.view(s, s.in[0])
	if err != nil {
		return err
	}
	if err = m.checkFree(s.op, v.buffer); err == nil {
		m.free(v.buffer, s.op)
	}
	return err
}

func (m *machine) checkFree(op *ir.Op, b *buffer) error {
	switch {
	case m.compileTime && (b.storage == inConstant || b.storage == atRunTime):
		return b.fault(op, diag.EffectViolation, "compile-time code cannot free a global")
	case b.storage != onHeap && b.storage != inArgument:
		return b.fault(op, diag.InvalidFree, "memory that is not on the heap is freed")
	case b.freed != nil:
		return b.fault(op, diag.DoubleFree, "memory is freed twice")
	}
	return nil
}

func (m *machine) free(b *buffer, by *ir.Op) {
	m.headroom += b.size
	m.stored -= uint64(len(b.objects))
	if b.free(by); b.block != 0 {
		m.heap.release(b)
	}
}

// address makes up a pointer that is the same on every run, and aligned as was asked.
func (m *machine) address(s *step) error {
	if m.compileTime {
		return runtimeOnly(s.op, diag.NeedsRuntimeValue, "cannot know the address that memory will have")
	}
	v := m.descriptor(s)
	if v != nil {
		m.set(s.out[0], m.index(int64(m.addressOf(v))))
	}
	return nil
}

func (m *machine) addressOf(v *view) uint64 {
	if b := v.buffer; b.address == 0 {
		alignment := max(pageSize, uint64(memref.Alignment(b.allocated)))
		b.address = (m.nextAddress/alignment + 1) * alignment
		m.nextAddress = b.address + b.size
		if len(m.addressed) == cap(m.addressed) {
			live := slices.DeleteFunc(m.addressed, func(b *buffer) bool { return b.freed != nil })
			m.addressed = slices.Grow(live, len(live))
		}
		m.addressed = append(m.addressed, b)
	}
	return v.buffer.address + v.shift
}
