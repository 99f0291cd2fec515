package eval

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/ir"
)

// This file runs the ops that go through pointers.

// pointee returns the block of a pointer that op uses, whose buffer may have been freed.
func (m *machine) pointee(op *ir.Op, pointer uint64, stale diag.Code, what string) (*block, error) {
	switch b := m.heap.find(pointer); {
	case b != nil:
		return b, nil
	case m.heap.isStale(pointer):
		return nil, op.Errorf(stale, "%s", what)
	case pointer == 0:
		return nil, op.Errorf(diag.OutOfBounds, "%s is given a null pointer", op.Name())
	case pointer < mem.Sentinels:
		return nil, op.Errorf(diag.OutOfBounds, "%s is given sentinel %d, which points to nothing", op.Name(), pointer)
	}
	return nil, op.Errorf(diag.OutOfBounds, "%s is given a pointer that is in no allocation", op.Name())
}

// reach returns where the n bytes at an offset from a pointer are, if op may read them, and write them too if asked.
func (m *machine) reach(op *ir.Op, pointer, offset, n uint64, writes bool) (*buffer, uint64, error) {
	start := pointer + offset
	if pointer < mem.Sentinels {
		start = pointer
	}
	// A pointer just short of its block has borrowed from the tag.
	at := int64(int32(start))
	found, err := m.pointee(op, start-uint64(min(at, 0)), diag.UseAfterFree, "memory is used after it was freed")
	if err != nil {
		return nil, 0, err
	}
	b := found.buffer
	if err := m.checkBuffer(op, b, writes); err != nil {
		return nil, 0, err
	}
	if size := uint64(len(b.data)); uint64(at) > size || n > size-uint64(at) {
		return nil, 0, b.fault(op, diag.OutOfBounds, "%d bytes at offset %d are outside an allocation of %d bytes", n, at, size)
	}
	return b, uint64(at), nil
}

// operandBytes is reach for the pointer in an operand. An empty run needs no memory, and has no buffer.
func (m *machine) operandBytes(s *step, pointer *variable, offset, n uint64, writes bool) (*buffer, uint64, error) {
	got, err := m.decisive(s, pointer, "is an address")
	if err != nil || n == 0 {
		return nil, 0, err
	}
	return m.reach(s.op, got.bits, offset, n, writes)
}

// byteCount reads a step's last operand.
func (m *machine) byteCount(s *step) (uint64, error) {
	size, err := m.decisive(s, s.in[len(s.in)-1], "is a size")
	if err == nil && m.signed(size) < 0 {
		err = s.op.Errorf(diag.NegativeSize, "%s is given the negative size %d", s.op.Name(), m.signed(size))
	}
	return size.bits, err
}

// byteRun is some bytes that a step works on.
type byteRun struct {
	*buffer
	at, n uint64
}

// byteRun returns the bytes that a pointer operand and the size mean. Those of the first operand are paid for.
func (m *machine) byteRun(s *step, operand int, writes bool) (run byteRun, err error) {
	if run.n, err = m.byteCount(s); err != nil {
		return run, err
	}
	if run.buffer, run.at, err = m.operandBytes(s, s.in[operand], 0, run.n, writes); err != nil || operand > 0 {
		return run, err
	}
	return run, m.payBytes(s.op, run.n)
}

// definedBytes returns a run that must be defined, because it is used as role says.
func (r byteRun) definedBytes(op *ir.Op, role string) ([]byte, error) {
	if r.n == 0 {
		return nil, nil
	}
	if i := r.definedRun(r.at, r.n); i < r.n {
		return nil, r.read(r.at+i, element{size: 1, width: 8}, op).taint().fault(op, role)
	}
	return r.data[r.at : r.at+r.n], nil
}

func (m *machine) allocBytes(s *step) error {
	size, err := m.byteCount(s)
	if err != nil {
		return err
	}
	b, err := m.newAllocation(s.op, size)
	if err == nil {
		m.set(s.out[0], value{bits: b.pointer()})
	}
	return err
}

func (m *machine) newAllocation(op *ir.Op, size uint64) (*block, error) {
	b, err := m.newBlock(op, size, onHeap)
	if err == nil {
		m.heap.allocations++
	}
	return b, err
}

// allocation returns the buffer that a step's first operand may free, or nil for null.
func (m *machine) allocation(s *step) (*buffer, error) {
	pointer, err := m.decisive(s, s.in[0], "is freed")
	if err != nil || pointer.bits == 0 {
		return nil, err
	}
	b, err := m.pointee(s.op, pointer.bits, diag.DoubleFree, "memory is freed twice")
	switch {
	case err != nil:
		return nil, err
	case offsetOf(pointer.bits) != 0:
		return nil, b.buffer.fault(s.op, diag.InvalidFree, "a pointer to byte %d of an allocation is freed", offsetOf(pointer.bits))
	}
	return b.buffer, m.checkFree(s.op, b.buffer)
}

func (m *machine) freeBytes(s *step) error {
	b, err := m.allocation(s)
	if err == nil && b != nil {
		m.free(b, s.op)
	}
	return err
}

// reallocBytes always moves, so that a pointer to the old place is always caught.
func (m *machine) reallocBytes(s *step) error {
	old, err := m.allocation(s)
	if err == nil {
		err = m.allocBytes(s)
	}
	if err != nil || old == nil {
		return err
	}
	moved := m.heap.find(m.get(s.out[0]).bits).buffer
	moved.copyFrom(0, old, 0, min(uint64(len(old.data)), moved.size), element{})
	m.free(old, s.op)
	return nil
}

// place is what a mem.address_of names, or else the number and the size of a mem.slot in its function.
type place struct {
	symbol *ir.Op
	number int
	size   uint64
}

func (m *machine) takeSlot(s *step) error {
	b, err := m.newSlot(s)
	if err == nil {
		m.set(s.out[0], value{bits: b.pointer()})
	}
	return err
}

func (m *machine) newSlot(s *step) (*block, error) {
	h := &m.heap
	if last := len(h.slotFrames) - 1; last < 0 || h.slotFrames[last].depth != m.depth {
		h.slotFrames = append(h.slotFrames, slotFrame{m.depth, len(h.slots)})
		h.slots = append(h.slots, make([]*buffer, s.code.numSlots)...)
	}
	held := &h.slots[h.slotFrames[len(h.slotFrames)-1].start+s.place.number]
	if *held != nil {
		m.free(*held, s.op)
		*held = nil
	}
	b, err := m.newBlock(s.op, s.place.size, onStack)
	if err == nil {
		*held = b.buffer
	}
	return b, err
}

// storedAs describes a number or a pointer in memory.
func storedAs(target ir.Target, t ir.Type) element {
	if mem.IsPtr(t) {
		return element{size: uint64(target.PointerSize()), width: target.IndexWidth()}
	}
	elem, _ := elementOf(target, t)
	return elem
}

func (m *machine) loadBytes(s *step) error {
	_, offset := mem.Accessed(s.op)
	elem := storedAs(m.program.c.Target(), s.out[0].typ)
	b, at, err := m.operandBytes(s, s.in[0], uint64(offset), elem.size, false)
	if err != nil {
		return err
	}
	got := b.read(at, elem, s.op)
	if mem.IsPtr(s.out[0].typ) {
		got.bits = m.fromBits(got.bits)
	}
	m.set(s.out[0], got)
	return nil
}

func (m *machine) storeBytes(s *step) error {
	_, offset := mem.Accessed(s.op)
	elem, stored := storedAs(m.program.c.Target(), s.in[0].typ), m.get(s.in[0])
	b, at, err := m.operandBytes(s, s.in[1], uint64(offset), elem.size, true)
	if err == nil && mem.IsPtr(s.in[0].typ) {
		stored.bits, err = m.toBits(s.op, stored.bits)
	}
	if err == nil {
		b.write(at, elem, stored)
	}
	return err
}

func (m *machine) copyBytes(s *step) error {
	from, err := m.byteRun(s, 0, false)
	if err != nil {
		return err
	}
	to, err := m.byteRun(s, 1, true)
	if err == nil && to.n > 0 {
		to.copyFrom(to.at, from.buffer, from.at, to.n, element{})
	}
	return err
}

func (m *machine) fillBytes(s *step) error {
	to, err := m.byteRun(s, 0, true)
	if err != nil || to.n == 0 {
		return err
	}
	with := m.get(s.in[1])
	if t := with.taint(); t != nil {
		to.write(to.at, element{size: to.n}, with)
		return nil
	}
	filled := to.data[to.at : to.at+to.n]
	for i := range filled {
		filled[i] = byte(with.bits)
	}
	to.define(to.at, to.n)
	return nil
}

func (m *machine) compareBytes(s *step) error {
	var sides [2][]byte
	for i := range sides {
		run, err := m.byteRun(s, i, false)
		if err == nil {
			sides[i], err = run.definedBytes(s.op, "is compared")
		}
		if err != nil {
			return err
		}
	}
	m.set(s.out[0], value{bits: uint64(uint32(bytes.Compare(sides[0], sides[1])))})
	return nil
}

func (m *machine) text(s *step) ([]byte, error) {
	run, err := m.byteRun(s, 0, false)
	if err != nil {
		return nil, err
	}
	return run.definedBytes(s.op, isPrinted)
}

func (m *machine) writeBytes(s *step) error {
	if m.compileTime {
		return cannotPrint(s.op)
	}
	text, err := m.text(s)
	switch {
	case err != nil:
		return err
	case mem.StreamOf(s.op) == mem.Stderr:
		return m.complain(text)
	}
	m.printed = append(m.printed, text...)
	return m.flushIfFull()
}

// abort makes a note of each line after the first, such as those of a traceback.
func (m *machine) abort(s *step) error {
	text, err := m.text(s)
	if err != nil {
		return err
	}
	lines := strings.Split(strings.TrimRight(string(text), "\n"), "\n")
	d := s.op.Errorf(mem.CodeOf(s.op), "%s", lines[0])
	for _, line := range lines[1:] {
		d.Notef(diag.NoPos, "%s", strings.TrimSpace(line))
	}
	return d
}

// offsetNarrow is mem.offset where an index has fewer bits than the pointer's word.
func (m *machine) offsetNarrow(s *step) error {
	pointer, by := m.get(s.in[0]), m.get(s.in[1])
	if pointer.object == nil {
		pointer = value{pointer.bits + uint64(m.signed(by)), by.object}
	}
	m.set(s.out[0], pointer)
	return nil
}

func showPointer(pointer uint64) string {
	switch {
	case pointer == 0:
		return "null"
	case pointer < mem.Sentinels:
		return "sentinel " + strconv.FormatUint(pointer, 10)
	}
	return "pointer"
}
