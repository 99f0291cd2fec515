package eval

import (
	"github.com/assay/assay/dialect/mem"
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
		if s.is(stepOther, convert((*machine).castPointer)); isWide && !s.in[0].boxed && !s.out[0].boxed {
			s.is(stepMove, (*machine).move)
		}
	case mem.FromMemRef, mem.FromArray:
		s.is(stepOther, convert((*machine).fromView))
	case mem.ToMemRef:
		s.is(stepOther, (*machine).toMemRef)
	case mem.ToArray:
		s.is(stepOther, (*machine).toArray)
	case mem.AddressOf:
		global := c.resolve(mem.GlobalName(op))
		s.is(stepOther, func(m *machine, s *step) error { return m.takeAddress(s, global) })
	case mem.Slot:
		if size, _, ok := mem.ExtentOf(c.program.c, mem.TypeOf(op)); ok {
			n := c.code.numSlots
			c.code.numSlots++
			s.is(stepOther, func(m *machine, s *step) error { return m.takeSlot(s, n, uint64(size)) })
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
		s.is(stepOther, (*machine).allocBytes)
	case mem.Realloc:
		s.is(stepOther, (*machine).reallocBytes)
	case mem.Free:
		s.is(stepOther, (*machine).freeBytes)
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

// throughPointer makes a load or a store of one word, unless that is a pointer which must be narrowed.
func (t *translator) throughPointer(in *instr, op opcode, element, pointer *variable) bool {
	elem := storedAs(t.target, element.typ)
	if element.boxed || elem.width < 64 && mem.IsPtr(element.typ) {
		return false
	}
	_, offset := mem.Accessed(in.step.op)
	in.op, in.b, in.limit = op, t.reg(pointer), uint64(offset)
	in.a, in.size, in.k, in.mask = t.reg(element), uint8(elem.size), 1<<elem.size-1, num.Mask(elem.width)
	return true
}
