package eval

import "github.com/assay/assay/num"

// An integer of 65 to 128 bits is a pair: two words side by side, the low one first.
// Only a step ever sees it as an object, so instructions on it allocate nothing.

func pairAt(w frame[uint64], r reg) num.Double { return num.Double{Low: *w.at(r), High: *w.at(r + 1)} }

func setPair(w frame[uint64], r reg, d num.Double, highMask uint64) {
	*w.at(r), *w.at(r + 1) = d.Low, d.High&highMask
}

var pairOpcodes = map[num.Kind]opcode{
	num.Add: opAddPair, num.Sub: opSubPair, num.Mul: opMulPair, num.Shl: opShlPair, num.ShrU: opShrPair,
	num.And: opAnd, num.Or: opOr, num.Xor: opXor,
}

// computePair emits arithmetic that takes or gives a pair.
func (t *translator) computePair(s *step) *step {
	o, from, to := &s.operation, s.in[0], s.out[0]
	if from.bank == inObject || to.bank == inObject || o.In.Format != nil || o.Out.Format != nil {
		t.emit(instr{op: opStep, step: s})
		return s
	}
	in := instr{op: opApplyPair, a: to.reg, b: t.reg(from), c: t.reg(s.operand(1)), size: uint8(o.In.Width), mask: num.Mask(o.Out.Width), step: s}
	if to.bank == inPair {
		in.mask = num.Mask(o.Out.Width - 64)
	}
	switch op, direct := pairOpcodes[o.Kind]; {
	case o.Flags&promises != 0:
	case op == opAnd, op == opOr, op == opXor:
		t.emit(instr{op: op, a: in.a + 1, b: in.b + 1, c: in.c + 1, mask: allBits, step: s})
		in.op, in.mask = op, allBits
	case direct:
		in.op = op
	case o.Kind != num.ExtS && o.Kind != num.ExtU && o.Kind != num.Trunc:
	case to.bank == inWord:
		in.op = opMove
		return t.emitMasked(in, s)
	case from.bank == inWord && o.Kind == num.ExtS:
		in.op, in.k = opExtendPair, signBit(o.In.Width)
	case from.bank == inWord:
		in.op, in.mask = opExtendPair, 0
	}
	t.emit(in)
	return s
}

// applyPair does the work of opApplyPair, and reports whether it could.
func applyPair(in *instr, w frame[uint64]) bool {
	o, x, y := &in.step.operation, num.Double{Low: *w.at(in.b)}, num.Double{}
	if o.In.Width > 64 {
		x, y = pairAt(w, in.b), pairAt(w, in.c)
	}
	result, ok := o.ApplyDouble(x, y)
	switch {
	case ok && o.Out.Width > 64:
		setPair(w, in.a, result, allBits)
	case ok:
		*w.at(in.a) = result.Low
	}
	return ok
}
