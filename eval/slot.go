package eval

import (
	"math"

	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/ir"
)

// Simple front ends keep each variable in a memref.alloca. If that is confined and is sure to be written
// before it is read, a register holds its value. The ops cost the same fuel, and the buffer the same memory.

// promote gives the word in a confined buffer a register, if it can.
func (c *compiler) promote(buffer *ir.Value) {
	t := buffer.Type().(*ir.MemRefType)
	if t.Rank() > 0 || !ir.IsNumber(t.Elem()) || boxed(t.Elem()) {
		return
	}
	var first *ir.Op
	for use := range buffer.Uses() {
		if user := use.User(); user.Def() == memref.Copy || c.position[user.ID()] == 0 {
			return
		} else if first == nil || c.position[user.ID()] < c.position[first.ID()] {
			first = user
		}
	}
	if c.promoted == nil {
		c.promoted = map[*ir.Value]*variable{}
	}
	for use := range buffer.Uses() {
		if first.Def() != memref.Store || !c.flow.Dominance().Dominates(first.Block(), use.User().Block()) {
			return
		}
	}
	c.promoted[buffer] = &variable{typ: t.Elem(), reg: c.fresh(inWord), live: span{0, math.MaxInt32}}
}

func (c *compiler) load(s *step) {
	switch slot := c.promoted[s.op.Operand(0)]; {
	case slot == nil:
		s.is(stepLoad, (*machine).load)
		s.field = uint8(c.fields[s.op])
	case s.out[0].fleeting && isUsedBeforeStore(s.op):
		s.is(stepPay, nil)
		s.out[0].reg = slot.reg
	default:
		s.is(stepMove, (*machine).move)
		s.in = []*variable{slot}
	}
}

func (c *compiler) store(s *step) {
	if slot := c.promoted[s.op.Operand(1)]; slot != nil {
		s.is(stepMove, (*machine).move)
		s.in, s.out = s.in[:1], []*variable{slot}
		return
	}
	s.is(stepStore, (*machine).store)
	s.field = uint8(c.fields[s.op])
}

// isUsedBeforeStore reports whether the one user of a load comes soon, and can read the slot itself.
func isUsedBeforeStore(load *ir.Op) bool {
	user, op := load.Result(0).OnlyUse().User(), load.Next()
	for range longestBrief {
		if op == user || op.Def() == memref.Store && op.Operand(1) == load.Operand(0) {
			break
		}
		op = op.Next()
	}
	return op == user && op.Next() != nil // what a jump passes may share a block argument's register
}
