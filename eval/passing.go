package eval

import "slices"

// passing lists the registers of a call's arguments or results, in the order that each bank has them.
type passing struct {
	words   []passedWord
	objects []reg
}

// passedWord is a register, or else a constant.
type passedWord struct {
	reg  reg
	bits uint64
}

func (p passedWord) read(w frame[uint64]) uint64 {
	if p.reg == noRegister {
		return p.bits
	}
	return *w.at(p.reg)
}

func passingOf(vars []*variable) (p passing) {
	for _, v := range vars {
		switch v.bank {
		case inObject:
			p.objects = append(p.objects, v.reg)
		case inPair:
			p.words = append(p.words, passedWord{reg: v.reg}, passedWord{reg: v.reg + 1})
		case inWord:
			p.words = append(p.words, passedWord{v.reg, v.bits})
		}
	}
	return p
}

func (t *translator) call(in *instr) {
	s, args := in.step, in.step.in
	if callee := s.call.inlined; callee != nil {
		in.op, in.mask = opInlined, callee.frameBytes
		return
	}
	in.op, in.a = opCallMany, t.scratch // opReturn writes a even when there is no result
	if len(s.out) == 1 && !s.out[0].boxed() {
		in.a = s.out[0].reg
	} else {
		s.call.results = passingOf(s.out)
	}
	if s.call.callee == nil {
		in.b, args = args[0].reg, args[1:]
	}
	if s.call.callee == nil || len(args) > spareRegisters || slices.ContainsFunc(args, (*variable).boxed) {
		s.passed = new(passingOf(args))
		return
	}
	var regs [spareRegisters]reg
	for i, arg := range args {
		regs[i] = t.reg(arg)
	}
	in.op, in.b, in.c, in.d = opCall, regs[0], regs[1], regs[2]
}

func (t *translator) leave(in *instr, results []*variable) {
	in.k = t.code.frameBytes
	switch {
	case t.code.holdsWide:
	case len(results) == 0:
		in.op = opReturn
	case len(results) == 1 && !results[0].boxed():
		in.op, in.b = opReturn, t.reg(results[0])
	default:
		in.op, in.step.passed = opReturnMany, new(passingOf(results))
	}
}
