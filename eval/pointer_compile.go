package eval

import (
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// pointers chooses what a step does if its op is of the mem dialect. Arithmetic on pointers is that on their words.
func (c *compiler) pointers(s *step) {
	word, isWide := num.Type{Width: 64}, c.program.c.Target().IndexWidth() == 64
	compute := func(kind num.Kind, width int) {
		s.is(stepCompute, (*machine).compute)
		s.operation = num.Operation{Kind: kind, IntPredicate: num.EQ, In: word, Out: num.Type{Width: width}}
	}
	switch op := s.op; op.Def() {
	case mem.Sentinel:
		s.is(stepPay, nil)
	case mem.SentinelOf:
		compute(num.MinU, word.Width)
		s.in = append(s.in, &variable{typ: ir.I64, reg: noRegister, constant: true, bits: mem.Sentinels})
	case mem.Equal:
		compute(num.CmpI, 1)
	case mem.Offset:
		if s.is(stepOther, (*machine).offsetNarrow); isWide {
			compute(num.Add, word.Width)
		}
	case mem.Cast:
		if s.is(stepOther, convert((*machine).castPointer)); isWide && !s.in[0].boxed() && !s.out[0].boxed() {
			s.is(stepMove, (*machine).move)
		}
	case mem.FromMemRef, mem.FromArray:
		s.is(stepOther, convert((*machine).fromView))
	case mem.ToMemRef:
		s.is(stepOther, (*machine).toMemRef)
	case mem.ToArray:
		s.is(stepOther, (*machine).toArray)
	case mem.AddressOf:
		s.is(stepManage, (*machine).takeAddress)
		s.place = &place{symbol: c.resolve(mem.GlobalName(op))}
	case mem.Slot:
		if size, _, ok := mem.ExtentOf(c.program.c, mem.TypeOf(op)); ok {
			s.is(stepManage, (*machine).takeSlot)
			s.place = &place{number: c.code.numSlots, size: uint64(size)}
			c.code.numSlots, c.code.unwinds = c.code.numSlots+1, true
		}
	case mem.Load:
		if _, _, ok := mem.ExtentOf(c.program.c, s.out[0].typ); ok {
			s.is(stepPeek, (*machine).loadBytes)
		}
	case mem.Store:
		if _, _, ok := mem.ExtentOf(c.program.c, s.in[0].typ); ok {
			s.is(stepPoke, (*machine).storeBytes)
		}
	case mem.Alloc:
		s.is(stepManage, (*machine).allocBytes)
	case mem.Realloc:
		s.is(stepOther, (*machine).reallocBytes)
	case mem.Free:
		s.is(stepManage, (*machine).freeBytes)
	case mem.Copy:
		s.is(stepOther, (*machine).copyBytes)
	case mem.Fill:
		s.is(stepOther, (*machine).fillBytes)
	case mem.Compare:
		s.is(stepOther, (*machine).compareBytes)
	case mem.Write:
		s.is(stepOther, (*machine).writeBytes)
	case mem.Abort:
		s.is(stepOther, (*machine).abort)
	}
}

func (t *translator) manage(in *instr) {
	switch s := in.step; s.op.Def() {
	case mem.Alloc:
		in.op, in.a, in.b = opAlloc, s.out[0].reg, t.reg(s.in[0])
	case mem.Free:
		in.op, in.b = opFree, t.reg(s.in[0])
	case mem.AddressOf:
		in.op, in.a = opAddress, s.out[0].reg
	case memref.Alloca:
		if size := s.literal.(*view).buffer.size; size < bytesPerStep {
			in.op, in.a, in.k = opAlloca, s.out[0].reg, size
		}
	case mem.Slot:
		if s.place.size < bytesPerStep {
			in.op, in.a = opSlot, s.out[0].reg
		}
	}
}

// manage does the work of the instructions that take and give back blocks. Where one fails, so does its step, which tells why.
func (m *machine) manage(in *instr, w frame[uint64]) bool {
	var b *block
	switch in.op {
	case opAlloca:
		return m.quickAlloca(in)
	case opUnwind:
		if m.depth != m.floor {
			m.unwind(in.step.op)
		}
		return m.depth != m.floor
	case opFree:
		pointer := *w.at(in.b)
		if b = m.heap.find(pointer); b == nil || offsetOf(pointer) != 0 || b.buffer.storage != onHeap || b.buffer.freed != nil {
			return false
		}
		m.free(b.buffer, in.step.op)
		return true
	case opAddress:
		pointer, placed := m.heap.named[in.step.place.symbol]
		if placed {
			*w.at(in.a) = pointer
		}
		return placed
	case opSlot:
		b, _ = m.newSlot(in.step)
	default:
		if size := *w.at(in.b); size < bytesPerStep {
			b, _ = m.newAllocation(in.step.op, size)
		}
	}
	if b != nil {
		*w.at(in.a) = b.pointer()
	}
	return b != nil
}

// throughPointer makes a load or a store of one word, unless that is a pointer which must be narrowed.
func (t *translator) throughPointer(in *instr, op opcode, element, pointer *variable) bool {
	elem := storedAs(t.target, element.typ)
	if element.boxed() || elem.width < 64 && mem.IsPtr(element.typ) {
		return false
	}
	_, offset := mem.Accessed(in.step.op)
	in.op, in.b, in.limit = op, t.reg(pointer), uint64(offset)
	in.a, in.size, in.k, in.mask = t.reg(element), uint8(elem.size), 1<<elem.size-1, num.Mask(elem.width)
	return true
}
