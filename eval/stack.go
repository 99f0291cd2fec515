package eval

import (
	"slices"

	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/ir"
)

// A stack buffer is confined if its memref is only read and written through, within its scope. Nothing can
// refer to it once its scope has ended, so its room serves the next one at that height of the stack.

// room is the memory of one confined buffer after another.
type room struct {
	view   view
	buffer buffer
	// model is what view was last copied from.
	model *view
	bytes []byte
}

const (
	largestConfined = 1024
	mostRooms       = 4096
)

func (r *registers) isConfined(v *ir.Value) bool {
	live := r.variable(v).live
	if i, _ := slices.BinarySearch(r.releases, live.start); i < len(r.releases) && r.releases[i] < live.end {
		return false
	}
	for use := range v.Uses() {
		user := use.User()
		if def := user.Def(); def != memref.Load && def != memref.Copy && (def != memref.Store || user.Operand(0) == v) {
			return false
		}
	}
	return true
}

// alloca compiles a memref.alloca. The literal of a confined one is the model of its view.
func (c *compiler) alloca(s *step) {
	s.is(stepOther, (*machine).alloc)
	c.code.unwinds = true
	t := s.out[0].typ.(*ir.MemRefType)
	elem, ok := elementOf(c.program.c.Target(), t.Elem())
	if !ok || elem.objects || !t.Static() || t.Layout() != nil || t.MemorySpace() != nil || !c.isConfined(s.op.Result(0)) {
		return
	}
	if size := product(count(t.Shape()), elem.size); size <= largestConfined {
		s.is(stepManage, (*machine).allocConfined)
		s.literal = (&view{buffer: &buffer{size: size}, elem: elem, sizes: t.Shape(), strides: rowMajor(t.Shape())}).prepare()
		c.promote(s.op.Result(0))
	}
}

func (m *machine) allocConfined(s *step) error {
	if len(m.stack) >= mostRooms {
		return m.alloc(s)
	}
	model := s.literal.(*view)
	if err := m.payForBuffer(s.op, model.buffer.size); err != nil {
		return err
	}
	m.set(s.out[0], value{object: m.occupy(s.op, model)})
	return nil
}

// quickAlloca does the work of opAlloca, if the buffer sets no record of memory.
func (m *machine) quickAlloca(in *instr) bool {
	if in.k > m.headroom || len(m.stack) >= mostRooms {
		return false
	}
	m.headroom -= in.k
	*m.object(in.a) = m.occupy(in.step.op, in.step.literal.(*view))
	return true
}

// occupy pushes a confined buffer that has been paid for.
func (m *machine) occupy(op *ir.Op, model *view) *view {
	m.rooms = extend(m.rooms, len(m.stack)+1)
	r, size := m.rooms[len(m.stack)], model.buffer.size
	if r == nil {
		r = new(room)
		m.rooms[len(m.stack)] = r
	}
	if r.model != model {
		r.model, r.view = model, *model
		r.view.buffer, r.buffer.size, r.buffer.storage, r.buffer.allocated = &r.buffer, size, onStack, op
		r.bytes = extend(r.bytes, int(size+(size+7)/8))[:size+(size+7)/8]
	}
	clear(r.bytes)
	b := &r.buffer
	b.data, b.defined, b.undefined, b.depth, b.freed, b.firstTaints = r.bytes[:size:size], r.bytes[size:], int64(size), m.depth, nil, nil
	m.stack = append(m.stack, b)
	return &r.view
}

func (m *machine) markStack(s *step) error {
	m.set(s.out[0], value{bits: uint64(len(m.stack))})
	return nil
}

func (m *machine) releaseStack(s *step) error {
	mark, err := m.decisive(s, s.in[0], "is a stack mark")
	if err == nil {
		m.popStack(int(mark.bits), s.op)
	}
	return err
}

// popStack frees the newest frame's stack buffers above a height.
func (m *machine) popStack(height int, by *ir.Op) {
	for top := len(m.stack) - 1; top >= height && m.stack[top].depth == m.depth; top-- {
		m.free(m.stack[top], by)
		m.stack[top], m.stack = nil, m.stack[:top]
	}
}

// unwind frees all that the newest frame has on the stack.
func (m *machine) unwind(by *ir.Op) {
	m.popStack(0, by)
	m.freeSlots(by)
}
