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
		if !s.in[0].boxed && !s.out[0].boxed {
			return t.compute(s)
		}
	case stepMove:
		return t.move(s)
	case stepLiteral:
		in.op, in.a = opLiteral, s.out[0].reg
	case stepGlobal:
		in.op, in.a, in.k = opGlobal, s.out[0].reg, uint64(s.global.index)
	case stepSelect:
		in.op, in.a, in.b, in.c, in.d = opSelect, s.out[0].reg, t.reg(s.in[0]), t.reg(s.in[1]), t.reg(s.in[2])
		if s.out[0].boxed {
			in.op = opSelectObject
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
		if t.access(&in, opLoad1, s.out[0], s.in) {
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
		if t.access(&in, opStore1, s.in[0], s.in[1:]) {
			t.instrs = append(t.instrs, instr{op: opMovePrivate, a: s.out[0].reg, b: s.in[1].reg, step: s})
		}
	case stepRetain:
		in.op, in.b = opRetain, s.in[0].reg
	case stepRelease:
		in.op, in.b = opRelease, s.in[0].reg
	case stepCall:
		t.call(&in)
	case stepReturn:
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
	case to.boxed:
		in.op = opMoveObject
	case next.kind == stepReturn && len(next.in) == 1 && next.in[0] == to && !t.code.holdsWide:
		t.leave(&in, s.in)
		s = next
	case from.constant:
		in.op, in.k = opConst, from.bits
	case next.kind == stepMove && !next.out[0].boxed && !next.in[0].constant:
		in.op, in.c, in.d, s = opMoveTwo, next.out[0].reg, next.in[0].reg, next
	case next.kind == stepJump:
		in.op = opMoveJump
		t.emitJump(in, t.exit(next.index), link{})
		return next
	}
	t.emit(in)
	return s
}

// access makes a load or a store of one word, if that is what the step is.
func (t *translator) access(in *instr, rank1 opcode, element *variable, address []*variable) bool {
	elem, ok := elementOf(t.target, element.typ)
	if !ok || element.boxed {
		return false
	}
	in.a, in.b = t.reg(element), address[0].reg
	in.size, in.k, in.mask = uint8(elem.size), 1<<elem.size-1, num.Mask(elem.width)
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
	return true
}

func isBoxed(v *variable) bool { return v.boxed }

func (t *translator) call(in *instr) {
	s := in.step
	if callee := s.call.inlined; callee != nil {
		in.op, in.mask = opInlined, callee.frameBytes
		return
	}
	in.op, in.a = opCallMany, t.scratch // opReturn writes a even when there is no result
	if len(s.out) == 1 && !s.out[0].boxed {
		in.a = s.out[0].reg
	}
	if len(s.in) > spareRegisters || slices.ContainsFunc(s.in, isBoxed) {
		return
	}
	var args [spareRegisters]reg
	for i, arg := range s.in {
		args[i] = t.reg(arg)
	}
	in.op, in.b, in.c, in.d = opCall, args[0], args[1], args[2]
}

func (t *translator) leave(in *instr, results []*variable) {
	in.k = t.code.frameBytes
	switch {
	case t.code.holdsWide:
	case len(results) == 0:
		in.op = opReturn
	case len(results) == 1 && !results[0].boxed:
		in.op, in.b = opReturn, t.reg(results[0])
	default:
		in.op = opReturnMany
	}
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
	if !s.in[0].boxed {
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
