package ranges

import (
	"github.com/assay/assay/num"
)

// Apply holds every defined result of o on members of a and b; a unary operation
// ignores b. Poison and faults add nothing, so the result may be empty. It is the
// zero Range for a float, and full where there is no rule.
func Apply(o *num.Operation, a, b Range) (result Range) {
	switch {
	case o.Out.Format != nil:
	case prepare(o, &a, &b):
		result.apply(o, &a, &b)
	default:
		result = Full(o.Out.Width)
	}
	return result
}

// prepare reports whether o takes integers that have facts and gives one. If so,
// it makes both operands ranges of o's width, and a unary operation's equal.
func prepare(o *num.Operation, a, b *Range) bool {
	width := o.In.Width
	if o.In.Format != nil || o.Out.Format != nil || min(width, o.Out.Width) == 0 || max(width, o.Out.Width) > MaxWidth {
		return false
	}
	if a.size() != width {
		*a = Full(width)
	}
	if o.Kind.Arity() == 1 {
		*b = *a
	} else if b.size() != width {
		*b = Full(width)
	}
	return true
}

// compute applies a binary kind whose result is as wide as its operands.
func compute(kind num.Kind, flags num.Flags, a, b *Range) (result Range) {
	t := num.Type{Width: a.size()}
	result.apply(&num.Operation{Kind: kind, Flags: flags, In: t, Out: t}, a, b)
	return result
}

// apply makes r, the zero Range, the result. Returning it through each level
// instead costs as much as the rules do.
func (r *Range) apply(o *num.Operation, a, b *Range) {
	switch {
	case a.isEmpty() || b.isEmpty():
		*r = Empty(o.Out.Width)
	case a.isConstant() && b.isConstant():
		r.evaluate(o, a, b)
	case o.Kind == num.CmpI:
		truth := compare(o.IntPredicate, a, b)
		r.width, r.u, r.s = 1, truth, signed{-int64(truth.hi), -int64(truth.lo)}
		r.known = known{truth.hi ^ 1, truth.lo}
	case max(o.In.Width, o.Out.Width) > wordWidth:
		*r = applyWide(o, a, b)
	case a.isFull() && b.isFull() && isOnto(o):
		r.width, r.u, r.s = int32(o.Out.Width), allUnsigned(o.Out.Width), allSigned(o.Out.Width)
	default:
		r.width = int32(o.Out.Width)
		r.set(applyWord(o, a, b))
	}
}

func (r *Range) evaluate(o *num.Operation, a, b *Range) {
	x, _ := a.Constant()
	y, _ := b.Constant()
	if result, outcome := o.Apply(x, y); outcome == num.Defined {
		*r = Constant(o.Out.Width, result)
	} else {
		*r = Empty(o.Out.Width)
	}
}

// isOnto reports whether an operation is one of the many that can give any result.
func isOnto(o *num.Operation) bool {
	return o.Kind <= num.MaxU && o.Kind != num.RemS && o.Kind != num.RemU || o.Kind == num.Trunc
}

// applyWord returns constraints on a result of up to 64 bits, given operands of up
// to 64 bits that are not empty. So do the rules that it calls.
func applyWord(o *num.Operation, a, b *Range) (unsigned, signed, known) {
	switch o.Kind {
	case num.Add, num.Sub:
		return sum(o, a, b)
	case num.Mul:
		return product(o, a, b)
	case num.DivS, num.DivU, num.RemS, num.RemU:
		return divide(o, a, b)
	case num.Shl, num.ShrS, num.ShrU:
		return shift(o, a, b)
	case num.And, num.Or, num.Xor:
		return bitwise(o.Kind, a, b)
	case num.MinS, num.MinU, num.MaxS, num.MaxU:
		return extreme(o.Kind, a, b)
	case num.ExtS, num.ExtU, num.Trunc, num.Bitcast:
		if promises(o) != 0 {
			kept := convertible(o, a)
			return kept.resizedWord(o.Out.Width, false)
		}
		return a.resizedWord(o.Out.Width, o.Kind == num.ExtS)
	case num.PowS:
		return power(a, b)
	case num.LeadingZeros, num.TrailingZeros, num.PopCount:
		return countBits(o.Kind, a), anySigned(), known{}
	case num.AddCarry, num.MulHighU: // Both rise with each operand.
		return unsigned{at(o, a.u.lo, b.u.lo), at(o, a.u.hi, b.u.hi)}, anySigned(), known{}
	case num.MulHighS:
		width := a.size()
		corner := func(x, y int64) int64 {
			return num.SignExtend(at(o, uint64(x)&num.Mask(width), uint64(y)&num.Mask(width)), width)
		}
		p, q, r, s := corner(a.s.lo, b.s.lo), corner(a.s.lo, b.s.hi), corner(a.s.hi, b.s.lo), corner(a.s.hi, b.s.hi)
		return anyUnsigned(), signed{min(p, q, r, s), max(p, q, r, s)}, known{}
	default:
		return anyUnsigned(), anySigned(), known{}
	}
}

// at computes an operation that is always defined.
func at(o *num.Operation, x, y uint64) uint64 {
	result, _ := o.Apply(num.Word(x), num.Word(y))
	return result.Bits()
}
