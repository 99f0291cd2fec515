package eval

import (
	"math"
	"math/bits"

	"github.com/assay/assay/num"
)

// promises are the flags that can make an integer result poison.
const promises = num.NSW | num.NUW | num.Exact

func signBit(width int) uint64 { return num.Mask(width) - num.Mask(width)>>1 }

// compute emits arithmetic on words.
func (t *translator) compute(s *step) *step {
	switch o := &s.operation; {
	case o.Kind == num.CmpI && o.In.Width > 0:
		return t.compare(s)
	case o.In.Format != nil && o.Kind != num.Bitcast:
		if last := t.float(s); last != nil {
			return last
		}
	case (o.Out.Format == nil || o.Kind == num.Bitcast) && o.In.Width > 0:
		if last := t.integer(s); last != nil {
			return last
		}
	}
	in := instr{op: opApply, a: s.out[0].reg, b: t.reg(s.in[0]), c: t.reg(s.operand(1)), d: t.reg(s.operand(2)), step: s}
	in.specialize(&s.operation)
	t.emit(in)
	return s
}

// computes reports whether s is an operation of that kind on words, which cannot make poison by its flags.
func (s *step) computes(kind num.Kind) bool {
	return s != nil && s.kind == stepCompute && s.operation.Kind == kind && s.operation.Flags&promises == 0 &&
		!s.in[0].boxed() && !s.out[0].boxed()
}

// other returns the operand of a binary step that is not v.
func (s *step) other(v *variable) *variable {
	if s.in[0] == v {
		return s.in[1]
	}
	return s.in[0]
}

// masking tells whether all that s does is keep some bits of one operand.
func (s *step) masking() (operand *variable, mask uint64, ok bool) {
	switch {
	case s.computes(num.And) && s.in[1].constant:
		return s.in[0], s.in[1].bits, true
	case s.computes(num.And) && s.in[0].constant:
		return s.in[1], s.in[0].bits, true
	case s.computes(num.ExtU), s.computes(num.Trunc), s.computes(num.Bitcast),
		s.computes(num.ExtS) && s.operation.Out.Width <= s.operation.In.Width:
		return s.in[0], num.Mask(s.operation.Out.Width), true
	}
	return nil, 0, false
}

// destination returns the move that alone takes what s gives, so that the result can go straight there, or else s.
func (t *translator) destination(s *step) *step {
	if next := t.after(s); feeds(s, next) && next.kind == stepMove {
		return next
	}
	return s
}

// emitMasked emits an instruction that ends with the step last and applies its mask at
// the end, and lets that mask do the work of the steps after it.
func (t *translator) emitMasked(in instr, last *step) *step {
	for next := t.after(last); feeds(last, next); next = t.after(last) {
		operand, mask, ok := next.masking()
		if !ok || operand != last.out[0] {
			break
		}
		in.mask, last = in.mask&mask, next
	}
	last = t.destination(last)
	in.a = last.out[0].reg
	t.emit(in)
	return last
}

var integerOpcodes = map[num.Kind]opcode{
	num.Add: opAdd, num.Sub: opSub, num.Mul: opMul, num.And: opAnd, num.Or: opOr, num.Xor: opXor,
	num.Shl: opShl, num.ShrU: opShrU, num.ShrS: opShrS, num.DivU: opDivU, num.RemU: opRemU, num.DivS: opDivS, num.RemS: opRemS,
	num.MinS: opLeast, num.MinU: opLeast, num.MaxS: opLeast, num.MaxU: opLeast, num.ExtS: opExtendS, num.MulHighU: opMulHigh,
}

// fusions has the instructions that also do the operation which takes their result.
var fusions = map[opcode]map[num.Kind]opcode{
	opMul:    {num.Add: opMulAdd},
	opAdd:    {num.Add: opAddAdd},
	opXor:    {num.Xor: opXorXor},
	opAnd:    {num.Xor: opAndXor},
	opShlK:   {num.Xor: opShlXor, num.Or: opShlOr},
	opShrK:   {num.Xor: opShrXor, num.Or: opShrOr},
	opMulF64: {num.AddF: opMulAddF64},
	opMulF32: {num.AddF: opMulAddF32},
}

// fuse extends in over the step after s if it can, and returns the last step covered.
func (t *translator) fuse(in *instr, s *step) *step {
	next := t.after(s)
	if !feeds(s, next) {
		return s
	}
	fused, ok := fusions[in.op][next.operation.Kind]
	if !ok || !next.computes(next.operation.Kind) || next.operation.Rounding != num.NearestEven {
		return s
	}
	in.op, in.d = fused, t.reg(next.other(s.out[0]))
	return next
}

// integer returns nil if there is no instruction for the operation.
func (t *translator) integer(s *step) *step {
	o, width := &s.operation, s.operation.In.Width
	in := instr{size: uint8(width), k: signBit(width), mask: num.Mask(o.Out.Width), step: s}
	if operand, mask, ok := s.masking(); ok {
		if next := t.after(s); feeds(s, next) && testsRange(next) {
			return t.testRange(s, next, operand, mask)
		}
		in.op, in.b, in.mask = opMove, t.reg(operand), mask
		return t.emitMasked(in, s)
	}
	if last := t.loopAfter(s); last != nil {
		return last
	}
	var ok bool
	if in.op, ok = integerOpcodes[o.Kind]; !ok {
		return nil
	}
	right := s.in[len(s.in)-1]
	switch {
	case o.Flags&promises != 0:
		if right = exactly(&in, o, right); right == nil {
			return nil
		}
	case o.Kind == num.Mul && right.constant:
		return t.scale(in, s)
	case right.constant && immediate(&in, o.Kind, right.bits):
		right = nil
	case o.Kind == num.MinU:
		in.k = 0
	case o.Kind == num.MaxU:
		in.k = in.mask
	case o.Kind == num.MaxS:
		in.k ^= in.mask
	}
	if in.b = t.reg(s.in[0]); right != nil {
		in.c = t.reg(right)
	}
	last := t.fuse(&in, s)
	return t.emitMasked(in, last)
}

// exactly makes in check the operation's promises, and returns its right operand, or nil if it cannot.
func exactly(in *instr, o *num.Operation, right *variable) *variable {
	kind, signs := o.Kind, o.Flags&num.NSW != 0
	if kind == num.Shl && right.constant && right.bits < uint64(o.In.Width-1) {
		kind, right = num.Mul, &variable{typ: right.typ, reg: noRegister, constant: true, bits: 1 << right.bits}
	}
	switch {
	case kind == num.Mul && o.Flags&num.NUW == 0:
		in.op = opMulExactS
	case kind == num.Mul:
		in.op, in.limit = opMulExactU, in.mask>>bit(signs)
	case kind == num.Add || kind == num.Sub:
		if in.op = opAddExact; kind == num.Sub {
			in.op = opSubExact
		}
		if o.Flags&num.NUW != 0 {
			in.limit = in.k
		}
		if !signs {
			in.k = 0
		}
	default:
		return nil
	}
	return right
}

// scale emits a product with a constant, and as much as follows of an address: a constant
// that is added, a base that is added, and a load or a store through that.
func (t *translator) scale(in instr, last *step) *step {
	index := last.in[0]
	in.op, in.k = opMulK, last.in[1].bits
	for next := t.after(last); in.op == opMulK && feeds(last, next) && next.computes(num.Add); next = t.after(last) {
		if term := next.other(last.out[0]); term.constant {
			in.limit += term.bits
		} else {
			in.op, in.b = opIndex, term.reg
		}
		last = next
	}
	if in.op == opMulK {
		in.b = t.reg(index)
		return t.emitMasked(in, last)
	}
	in.c = t.reg(index)
	if next := t.after(last); in.mask == allBits && in.k <= math.MaxInt32 && feeds(last, next) {
		access := instr{step: next}
		indexed := func() instr {
			access.b, access.c, access.d, access.limit, access.step = in.b, in.c, reg(in.k), access.limit+in.limit, in.step
			return access
		}
		switch {
		case next.kind == stepPeek && t.throughPointer(&access, opPeekIndexed, next.out[0], next.in[0]):
			return t.emitMasked(indexed(), next)
		case next.kind == stepPoke && next.in[1] == last.out[0] && t.throughPointer(&access, opPokeIndexed, next.in[0], next.in[1]):
			t.emit(indexed())
			return next
		}
	}
	return t.emitMasked(in, last)
}

// immediate puts a constant right operand into the instruction, if it has such a form.
func immediate(in *instr, kind num.Kind, constant uint64) bool {
	powerOfTwo := constant != 0 && constant&(constant-1) == 0
	switch shifts := constant < uint64(in.size); {
	case kind == num.Add:
		in.op, in.k = opAddK, constant
	case kind == num.Sub:
		in.op, in.k = opAddK, -constant
	case kind == num.Shl && shifts:
		in.op, in.size = opShlK, uint8(constant)
	case kind == num.ShrU && shifts:
		in.op, in.size = opShrK, uint8(constant)
	case kind == num.ShrS && shifts:
		in.op, in.size = opShrSK, uint8(constant)
	case kind == num.DivU && powerOfTwo:
		in.op, in.size = opShrK, uint8(bits.TrailingZeros64(constant))
	case kind == num.RemU && powerOfTwo:
		in.op, in.mask = opMove, constant-1
	default:
		return false
	}
	return true
}

var floatOpcodes = map[*num.Format]map[num.Kind]opcode{
	num.F64: {num.AddF: opAddF64, num.SubF: opSubF64, num.MulF: opMulF64, num.DivF: opDivF64, num.CmpF: opCmpF64},
	num.F32: {num.AddF: opAddF32, num.SubF: opSubF32, num.MulF: opMulF32, num.DivF: opDivF32, num.CmpF: opCmpF32},
}

// float returns nil if there is no instruction for the operation.
func (t *translator) float(s *step) *step {
	o := &s.operation
	op, ok := floatOpcodes[o.In.Format][o.Kind]
	// A sum or product is finite only if its operands are. These two may hide what nnan or ninf forbids.
	hides := (o.Kind == num.DivF || o.Kind == num.CmpF) && o.Flags&(num.NoNaN|num.NoInf) != 0
	if !ok || hides || o.Rounding != num.NearestEven {
		return nil
	}
	in := instr{op: op, b: t.reg(s.in[0]), c: t.reg(s.in[1]), step: s}
	if o.Kind == num.CmpF {
		// num answers once for each relation.
		for _, x := range []float64{math.NaN(), -1, 0, 1} {
			holds, _ := o.Apply(o.In.Format.FromFloat64(x), num.Value{})
			in.k |= holds.Bits() << relation(x, 0)
		}
	}
	last := t.destination(t.fuse(&in, s))
	in.a = last.out[0].reg
	t.emit(in)
	return last
}
