package eval

import "github.com/assay/assay/num"

// ordering is an integer comparison as "left < right" or "left == right", or the opposite.
type ordering struct {
	left, right *variable
	equality    bool
	inverted    bool
	// bias is the sign bit for a signed comparison, and otherwise zero.
	bias uint64
}

func orderingOf(s *step) ordering {
	p := s.operation.IntPredicate
	o := ordering{left: s.in[0], right: s.in[1]}
	if p.IsSigned() {
		o.bias = signBit(s.operation.In.Width)
	}
	switch p {
	case num.EQ, num.NE:
		o.equality, o.inverted = true, p == num.NE
	case num.SLT, num.ULT:
	case num.SGE, num.UGE:
		o.inverted = true
	case num.SGT, num.UGT:
		o.left, o.right = o.right, o.left
	case num.SLE, num.ULE:
		o.left, o.right, o.inverted = o.right, o.left, true
	}
	return o
}

// valueRange is the words from first up to first+limit, which may wrap around at 2^64.
type valueRange struct{ first, limit uint64 }

func (r valueRange) complement() valueRange { return valueRange{r.first + r.limit + 1, ^r.limit - 1} }

// accepted returns the values of the first operand for which a comparison with a constant holds.
func accepted(s *step) valueRange {
	o, constant := orderingOf(s), s.in[1].bits
	var r valueRange
	switch {
	case o.equality:
		r = valueRange{constant, 0}
	case o.left == s.in[0]:
		// From the least value up to the constant. The unused words above a narrow type fall within.
		r = valueRange{o.bias, constant - o.bias - 1}
	default:
		r, o.inverted = valueRange{o.bias, constant - o.bias}, !o.inverted
	}
	if o.inverted {
		return r.complement()
	}
	return r
}

// testsRange reports whether s compares with a constant, and can go either way.
func testsRange(s *step) bool {
	if !s.computes(num.CmpI) || !s.in[1].constant || s.in[0].constant || s.operation.In.Width == 0 {
		return false
	}
	o := orderingOf(s)
	biased := s.in[1].bits ^ o.bias
	if o.left == s.in[0] {
		return o.equality || biased != 0
	}
	return biased != num.Mask(s.operation.In.Width)
}

// decides returns the branch that s alone decides, if that comes right after the step last.
func (t *translator) decides(s, last *step) *step {
	if next := t.after(last); feeds(s, next) && next.kind == stepBranch && next.in[0] == s.out[0] {
		return next
	}
	return nil
}

// testRange emits the steps from first to cmp, which compares the masked operand with a constant.
func (t *translator) testRange(first, cmp *step, operand *variable, mask uint64) *step {
	r := accepted(cmp)
	in := instr{op: opInRange, a: cmp.out[0].reg, b: t.reg(operand), mask: mask, k: r.first, limit: r.limit, step: first}
	if branch := t.decides(cmp, cmp); branch != nil {
		in.op = opBranchInRange
		t.branch(in, branch, false)
		return branch
	}
	t.emit(in)
	return cmp
}

func (t *translator) compare(s *step) *step {
	if last := t.loopBefore(s); last != nil {
		return last
	}
	o, required := orderingOf(s), t.after(s)
	// The other operands of a requirement are for its message, which a step writes.
	if o.equality || !feeds(s, required) || required.kind != stepRequire || required.in[0] != s.out[0] {
		required = nil
	}
	if required == nil && testsRange(s) {
		return t.testRange(s, s, s.in[0], allBits)
	}
	in := instr{op: opLess, a: s.out[0].reg, b: t.reg(o.left), c: t.reg(o.right), k: o.bias, limit: bit(o.inverted), step: s}
	if required != nil {
		in.op = opRequireLess
		t.emit(in)
		return required
	}
	branch := t.decides(s, s)
	switch {
	case branch != nil && o.equality:
		in.op = opBranchEqual
	case branch != nil:
		in.op = opBranchLess
	case o.equality:
		in.op, in.k = opEqual, bit(o.inverted)
	}
	if branch == nil {
		t.emit(in)
		return s
	}
	t.branch(in, branch, o.inverted)
	return branch
}

// loopAfter fuses an addition, a test that the sum is below a bound, and the branch on that.
func (t *translator) loopAfter(add *step) *step {
	cmp := t.after(add)
	if !add.computes(num.Add) || !cmp.computes(num.CmpI) {
		return nil
	}
	o, branch := orderingOf(cmp), t.decides(cmp, cmp)
	if branch == nil || o.equality || o.left.register() != add.out[0].register() || o.right.register() == o.left.register() {
		return nil
	}
	t.loop(instr{op: opLoopAfter, b: t.reg(add.in[0]), d: t.reg(add.in[1]), step: add}, add, o, branch)
	return branch
}

// loopBefore fuses a test that a counter is below a bound, an addition to it, and the branch on the test.
func (t *translator) loopBefore(cmp *step) *step {
	add, o := t.after(cmp), orderingOf(cmp)
	if !add.computes(num.Add) || o.equality || add.in[0] != o.left {
		return nil
	}
	branch := t.decides(cmp, add)
	if branch != nil {
		t.loop(instr{op: opLoopBefore, b: t.reg(o.left), d: t.reg(add.in[1]), step: cmp}, add, o, branch)
	}
	return branch
}

func (t *translator) loop(in instr, add *step, o ordering, branch *step) {
	in.a, in.c, in.k, in.mask = add.out[0].reg, t.reg(o.right), o.bias, num.Mask(add.operation.Out.Width)
	t.branch(in, branch, o.inverted)
}
