package eval

import (
	"math"
	"slices"

	"github.com/assay/assay/num"
)

const allBits = math.MaxUint64

// choose emits the instruction for s, fused with as many of the following steps as
// it can take, and returns the last of those.
func (t *translator) choose(s *step) *step {
	in := instr{op: opStep, step: s}
	switch s.kind {
	case stepCompute:
		if !s.in[0].boxed() && !s.out[0].boxed() {
			return t.compute(s)
		}
		return t.computePair(s)
	case stepMove:
		return t.move(s)
	case stepLiteral:
		if in.op, in.a = opLiteral, s.out[0].reg; s.out[0].bank == inPair {
			d := s.literal.(wide).Double()
			in.op, in.k, in.limit = opConstPair, d.Low, d.High
		}
	case stepGlobal:
		in.op, in.a, in.k = opGlobal, s.out[0].reg, uint64(s.global.index)
	case stepSelect:
		in.op, in.a, in.b, in.c, in.d = opSelect, s.out[0].reg, t.reg(s.in[0]), t.reg(s.in[1]), t.reg(s.in[2])
		switch s.out[0].bank {
		case inObject:
			in.op = opSelectObject
		case inPair:
			t.emit(instr{op: opSelect, a: in.a + 1, b: in.b, c: in.c + 1, d: in.d + 1, step: s})
		case inWord:
		}
	case stepRequire:
		in.op, in.b = opRequire, t.reg(s.in[0])
	case stepDim:
		in.op, in.a, in.b, in.c = opDim, s.out[0].reg, s.in[0].reg, t.reg(s.in[1])
	case stepLend:
		in.op, in.a, in.b, in.size = opLend, s.out[0].reg, s.in[0].reg, uint8(s.loan)
	case stepLength:
		in.op, in.a, in.b = opLength, s.out[0].reg, s.in[0].reg
	case stepLoad:
		if t.access(&in, opLoad1, s.out[0], s.in) && !s.out[0].boxed() {
			return t.emitMasked(in, s)
		}
	case stepStore:
		t.access(&in, opStore1, s.in[0], s.in[1:])
	case stepPeek:
		if t.throughPointer(&in, opPeek, s.out[0], s.in[0]) {
			return t.emitMasked(in, s)
		}
	case stepPoke:
		t.throughPointer(&in, opPoke, s.in[0], s.in[1])
	case stepManage:
		t.manage(&in)
	case stepInsert:
		if !s.in[0].boxed() && t.access(&in, opStore1, s.in[0], s.in[1:]) {
			t.instrs = append(t.instrs, instr{op: opMovePrivate, a: s.out[0].reg, b: s.in[1].reg, step: s})
		}
	case stepRetain:
		in.op, in.b = opRetain, s.in[0].reg
	case stepRelease:
		in.op, in.b = opRelease, s.in[0].reg
	case stepCall:
		t.call(&in)
	case stepReturn:
		if t.code.unwinds {
			t.emit(instr{op: opUnwind, step: s})
		}
		t.leave(&in, s.in)
	case stepJump:
		in.op = opJump
		t.emitJump(in, t.exit(s.index), link{})
		return s
	case stepBranch:
		t.branch(instr{op: opBranchInRange, b: t.reg(s.in[0]), mask: allBits, k: 1, step: s}, s, false)
		return s
	case stepSwitch:
		t.dispatch(in)
		return s
	case stepOther, stepPay, stepFault, stepUnsupported:
	}
	t.emit(in)
	return s
}

// feeds reports whether next is the only user of what s gives, so that no register need hold it.
func feeds(s, next *step) bool {
	return next != nil && s.out[0].fleeting && slices.Contains(next.in, s.out[0]) && next.at != onEdge
}

func (t *translator) move(s *step) *step {
	to, from, next := s.out[0], s.in[0], t.after(s)
	in := instr{op: opMove, a: to.reg, b: from.reg, mask: allBits, step: s}
	switch {
	case to.bank == inObject:
		in.op = opMoveObject
	case to.bank == inPair:
		in.op, in.c, in.d = opMoveTwo, to.reg+1, from.reg+1
	case next.kind == stepReturn && len(next.in) == 1 && next.in[0] == to && !t.code.holdsWide && !t.code.unwinds:
		t.leave(&in, s.in)
		s = next
	case from.constant:
		in.op, in.k = opConst, from.bits
	case next.kind == stepMove && !next.out[0].boxed() && !next.in[0].constant:
		in.op, in.c, in.d, s = opMoveTwo, next.out[0].reg, next.in[0].reg, next
	case next.kind == stepJump:
		in.op = opMoveJump
		t.emitJump(in, t.exit(next.index), link{})
		return next
	}
	t.emit(in)
	return s
}

// access makes a load or a store of one word or of a pair, if that is what the step is.
func (t *translator) access(in *instr, rank1 opcode, element *variable, address []*variable) bool {
	elem, ok := elementOf(t.target, element.typ)
	if !ok || element.bank == inObject || element.bank == inPair && elem.size != 16 {
		return false
	}
	in.a, in.b = t.reg(element), address[0].reg
	size := min(elem.size, 8)
	in.size, in.k, in.mask = uint8(size), 1<<size-1, num.Mask(min(elem.width, 64))
	in.limit = uint64(in.step.field) * elem.size
	switch indices := address[1:]; len(indices) {
	case 0:
		in.op, in.c = rank1, t.constant(0)
	case 1:
		in.op, in.c = rank1, t.reg(indices[0])
	case 2:
		in.op, in.c, in.d = rank1+1, t.reg(indices[0]), t.reg(indices[1])
	default:
		in.op = rank1 + 2
	}
	if element.bank == inPair { // if the second half fails, the step does both again
		t.emit(*in)
		in.a, in.limit, in.mask = in.a+1, in.limit+size, num.Mask(elem.width-64)
	}
	return true
}

// branch emits a choice that ends with the step s, whose condition is the opposite if inverted.
func (t *translator) branch(in instr, s *step, inverted bool) {
	yes, no := t.exit(s.targets[0]), t.exit(s.targets[1])
	if inverted {
		yes, no = no, yes
	}
	t.emitJump(in, yes, no)
}

func (t *translator) dispatch(in instr) {
	s := in.step
	if !s.in[0].boxed() {
		if first, ok := t.denseCases(s); ok {
			in.op, in.b, in.k = opSwitch, t.reg(s.in[0]), first
			t.emitJump(in, link{}, t.exit(s.targets[0]))
			return
		}
	}
	t.emit(in)
	for _, target := range s.targets {
		t.want(t.exit(target))
	}
}
