package eval

import (
	"cmp"
	"fmt"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// handle is the state of an owner or a borrow. The live handles of an array form a
// chain: the owner, its mutable borrow, that one's, and so on; the last may have
// a shared borrow. Using a handle ends those after it that the use conflicts with.
//
// A register holds the handle's view, whose limits are zero unless an access would
// change no state. So the instructions for memrefs serve for handles as they are.
type handle struct {
	view view
	// ready has what each kind of loan gives, or nil where making it takes a step.
	ready [numLoans]*view

	// At most one of these is set. All the shared borrows that are live together are one handle.
	mutable, shared *handle
	// depth counts the handles before this one in the chain.
	depth       uint64
	made, ended *ir.Op
}

// loan is a way to get one handle from another.
type loan uint8

const (
	// The first two give the handle itself, where nothing could tell it from a new one.
	lendToRead loan = iota
	lendToWrite
	lendShared
	numLoans
)

// handleOverhead is about what the interpreter holds for a handle. Beyond
// fewReborrows, a chain of them must fit the memory quota too.
const (
	handleOverhead = 256
	fewReborrows   = 1 << 16
)

func (m *machine) newHandle(array *view, made *ir.Op, depth uint64) *handle {
	p := m.newParcel()
	h := &p.handle
	h.view, h.made, h.depth = *array, made, depth
	h.view.handle, h.view.parcel = h, p
	h.refresh()
	return h
}

// refresh tells the instructions what they may do.
func (h *handle) refresh() {
	v := &h.view
	h.ready, v.loadLimit, v.storeLimit = [numLoans]*view{}, 0, 0
	if h.ended != nil || h.mutable != nil {
		return
	}
	h.ready[lendToRead], v.loadLimit = v, v.buffer.size
	if h.shared != nil {
		h.ready[lendShared] = &h.shared.view
	} else {
		h.ready[lendToWrite], v.storeLimit = v, v.buffer.size
	}
}

// end ends h, which may be nil, and all that is borrowed from it.
func (h *handle) end(by *ir.Op) {
	for h != nil {
		next := cmp.Or(h.mutable, h.shared)
		h.mutable, h.shared, h.ended = nil, nil, by
		h.refresh()
		h = next
	}
}

// reclaim ends the borrows of h that conflict with op, which reads through h or writes.
func (h *handle) reclaim(op *ir.Op, writes bool) {
	h.mutable.end(op)
	if h.mutable = nil; writes {
		h.shared.end(op)
		h.shared = nil
	}
	h.refresh()
}

func (h *handle) show(t ir.Type) string {
	return fmt.Sprintf("%s<%s%v>", t.(*ir.DialectType).Def().Name, dimensions(h.view.sizes), own.Element(t))
}

// fault reports that op uses a handle of type t after it has ended.
func (h *handle) fault(op *ir.Op, t ir.Type) *diag.Diagnostic {
	by := h.ended
	moved := by.Def() == own.Move
	if !own.KindOf(t).IsBorrow() {
		switch {
		case moved:
			return op.Errorf(diag.UseAfterMove, "an owner is used after it was moved").Notef(by.Pos(), "it was moved here")
		case op.Def() == own.Drop:
			return op.Errorf(diag.DoubleDrop, "an owner is dropped twice").Notef(by.Pos(), "it was first dropped here")
		}
		return op.Errorf(diag.UseAfterDrop, "an owner is used after it was dropped").Notef(by.Pos(), "it was dropped here")
	}
	code, cause := diag.BorrowConflict, "what it borrows was "
	switch def := by.Def(); {
	case moved:
		cause += "moved"
	case def == own.Borrow:
		cause += "borrowed again"
	case def == own.BorrowMut:
		cause += "borrowed mutably"
	case def == own.Load:
		cause += "read"
	case def == own.Store:
		cause += "written"
	case by.Synthetic():
		code, cause = diag.DanglingBorrow, "the scope of its owner ended"
	default:
		cause += "dropped"
	}
	return op.Errorf(code, "a borrow is used after %s", cause).
		Notef(h.made.Pos(), "the borrow began here").
		Notef(by.Pos(), "%s here", cause)
}

// handle returns an operand that has not ended.
func (m *machine) handle(s *step, operand *variable) (*handle, error) {
	h, err := m.anyHandle(s, operand)
	if err == nil && h.ended != nil {
		return nil, h.fault(s.op, operand.typ)
	}
	return h, err
}

func (m *machine) anyHandle(s *step, operand *variable) (*handle, error) {
	got, err := m.decisive(s, operand, "is used as a handle")
	if err != nil {
		return nil, err
	}
	return got.object.(*view).handle, nil
}

// reclaimed returns an operand that is ready to be read through, or written too if asked.
func (m *machine) reclaimed(s *step, operand *variable, writes bool) (*handle, error) {
	h, err := m.handle(s, operand)
	if err == nil {
		h.reclaim(s.op, writes)
	}
	return h, err
}

func (m *machine) giveHandle(s *step, h *handle) { m.set(s.out[0], value{object: &h.view}) }

func (m *machine) allocArray(s *step, t *ir.MemRefType) error {
	length, err := m.decisive(s, s.in[0], "is a size")
	if err != nil {
		return err
	}
	sizes := []int64{m.signed(length)}
	if err := checkSizes(s.op, sizes); err != nil {
		return err
	}
	h, err := m.newArray(s.op, t, sizes)
	if err == nil {
		m.giveHandle(s, h)
	}
	return err
}

func (m *machine) newArray(op *ir.Op, t *ir.MemRefType, sizes []int64) (*handle, error) {
	elem, ok := elementOf(m.program.c.Target(), t.Elem())
	if !ok {
		return nil, cannotAllocate(op, t)
	}
	size := product(count(sizes), elem.size)
	if err := m.payForBuffer(op, size); err != nil {
		return nil, err
	}
	p := m.newParcel()
	h, v, b := &p.handle, &p.handle.view, p.newBuffer()
	b.data, b.size, b.storage, b.allocated = p.zeros(size), size, onHeap, op
	p.extents[0], p.extents[1] = sizes[0], 1
	v.elem, v.sizes, v.strides, v.handle, h.made = elem, p.extents[:1], p.extents[1:2], h, op
	v.prepare()
	h.refresh()
	return h, nil
}

func (m *machine) moveOwner(s *step) error {
	h, err := m.handle(s, s.in[0])
	if err == nil {
		h.end(s.op)
		m.giveHandle(s, m.newHandle(&h.view, s.op, 0))
	}
	return err
}

func (m *machine) drop(s *step) error {
	h, err := m.anyHandle(s, s.in[0])
	switch {
	case err != nil:
		return err
	case h.ended == nil:
		if err := m.checkFree(s.op, h.view.buffer); err != nil { // mem.to_array makes an owner of any memory
			return err
		}
		h.end(s.op)
		m.free(h.view.buffer, s.op)
	case s.op.Def() == own.Drop:
		return h.fault(s.op, s.in[0].typ)
	}
	return nil
}

func (m *machine) lend(s *step) error {
	h, err := m.reclaimed(s, s.in[0], s.loan == lendToWrite)
	if err != nil {
		return err
	}
	if s.loan == lendShared {
		m.shareHandle(s.op, h)
	}
	m.giveHandle(s, h.ready[s.loan].handle)
	return nil
}

// shareHandle returns the shared borrow of a handle that has no mutable one.
func (m *machine) shareHandle(op *ir.Op, h *handle) *handle {
	if h.shared == nil {
		h.shared = m.newHandle(&h.view, op, h.depth+1)
		h.refresh()
	}
	return h.shared
}

func (m *machine) borrowMutably(s *step) error {
	h, err := m.reclaimed(s, s.in[0], true)
	if err == nil {
		h, err = m.reborrow(s.op, h)
	}
	if err == nil {
		m.giveHandle(s, h)
	}
	return err
}

// reborrow returns a mutable borrow of a handle that has no borrow.
func (m *machine) reborrow(op *ir.Op, h *handle) (*handle, error) {
	if h.depth > max(fewReborrows, m.limits.Memory/handleOverhead) {
		return nil, quotaError(op, diag.MemoryQuota, m.limits.Memory, "bytes of memory", "memory").
			Notef(diag.NoPos, "%d reborrows of one array are live", h.depth)
	}
	h.mutable = m.newHandle(&h.view, op, h.depth+1)
	h.refresh()
	return h.mutable, nil
}

func (m *machine) loadBorrowed(s *step) error {
	if _, err := m.reclaimed(s, s.in[0], false); err != nil {
		return err
	}
	return m.load(s)
}

func (m *machine) storeBorrowed(s *step) error {
	if _, err := m.reclaimed(s, s.in[1], true); err != nil {
		return err
	}
	return m.store(s)
}

func (m *machine) length(s *step) error {
	h, err := m.handle(s, s.in[0])
	if err == nil {
		m.set(s.out[0], value{bits: h.view.size0})
	}
	return err
}

func (m *machine) refuseHandle(s *step) error {
	return s.op.Errorf(diag.InvalidHandle, "%s cannot take or give this handle: nothing would say who owns its memory", s.op.Name())
}

// handleArgument makes an array for the entry function to own or to borrow.
func (m *machine) handleArgument(fn *ir.Op, index int, arg ir.Attr, t ir.Type) (value, error) {
	elements, ok := arg.(*ir.DenseElementsAttr)
	if !ok || elements.Shaped().Elem() != own.Element(t) || len(elements.Shaped().Shape()) != 1 {
		return value{}, wrongArgument(fn, index, arg, t)
	}
	array, err := m.argument(fn, index, arg, own.Storage(m.program.c, t))
	if err != nil {
		return value{}, err
	}
	return value{object: &m.newHandle(array.object.(*view), fn, 0).view}, nil
}
