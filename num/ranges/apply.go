package ranges

import (
	"math/bits"

	"github.com/assay/assay/num"
)

// Apply holds every defined result of o on members of a and b; a unary operation
// ignores b. Poison and faults add nothing, so the result may be empty. It is the
// zero Range for a float, and full where there is no rule.
func Apply(o *num.Operation, a, b Range) Range {
	switch {
	case o.Out.Format != nil:
		return Range{}
	case !prepare(o, &a, &b):
		return Full(o.Out.Width)
	}
	return apply(o, &a, &b)
}

// prepare reports whether o takes integers that have facts and gives one. If so,
// it makes both operands ranges of o's width, and a unary operation's equal.
func prepare(o *num.Operation, a, b *Range) bool {
	width := o.In.Width
	if o.In.Format != nil || o.Out.Format != nil || min(width, o.Out.Width) == 0 || max(width, o.Out.Width) > MaxWidth {
		return false
	}
	if a.Width() != width {
		*a = Full(width)
	}
	if o.Kind.Arity() == 1 {
		*b = *a
	} else if b.Width() != width {
		*b = Full(width)
	}
	return true
}

// compute applies a binary kind whose result is as wide as its operands.
func compute(kind num.Kind, flags num.Flags, a, b *Range) Range {
	t := num.Type{Width: a.Width()}
	return apply(&num.Operation{Kind: kind, Flags: flags, In: t, Out: t}, a, b)
}

func apply(o *num.Operation, a, b *Range) Range {
	if a.IsEmpty() || b.IsEmpty() {
		return Empty(o.Out.Width)
	}
	if a.u.lo == a.u.hi && b.u.lo == b.u.hi {
		x, xKnown := a.Constant()
		y, yKnown := b.Constant()
		if xKnown && yKnown {
			if result, outcome := o.Apply(x, y); outcome == num.Defined {
				return Constant(o.Out.Width, result)
			}
			return Empty(o.Out.Width)
		}
	}
	switch o.Kind {
	case num.ExtS, num.ExtU, num.Trunc, num.Bitcast:
		return resize(o, a)
	case num.CmpI:
		return compare(o.IntPredicate, a, b)
	case num.LeadingZeros, num.TrailingZeros, num.PopCount:
		return countBits(o.Kind, a)
	default:
	}
	if a.isWide() {
		return applyWide(o, a, b)
	}
	if o.Kind <= num.CmpI && o.Flags&num.Exact == 0 && o.In.Width > 2 && a.IsFull() && b.IsFull() && onto(o.Kind) {
		return *a
	}
	return applyWord(o, a, b)
}

// onto reports whether a kind can give any result, as most can.
func onto(kind num.Kind) bool {
	return kind != num.RemS && kind != num.RemU && kind < num.AddCarry
}

// applyWord is given operands of up to 64 bits that are not empty.
func applyWord(o *num.Operation, a, b *Range) Range {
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
	case num.PowS:
		return power(a, b)
	case num.AddCarry, num.MulHighU: // Both rise with each operand.
		return Unsigned(o.Out.Width, at(o, a.u.lo, b.u.lo), at(o, a.u.hi, b.u.hi))
	case num.MulHighS:
		width := a.Width()
		corner := func(x, y int64) int64 {
			return num.SignExtend(at(o, uint64(x)&num.Mask(width), uint64(y)&num.Mask(width)), width)
		}
		p, q, r, s := corner(a.s.lo, b.s.lo), corner(a.s.lo, b.s.hi), corner(a.s.hi, b.s.lo), corner(a.s.hi, b.s.hi)
		return Signed(width, min(p, q, r, s), max(p, q, r, s))
	default:
		return Full(o.Out.Width)
	}
}

// at computes an operation that is always defined.
func at(o *num.Operation, x, y uint64) uint64 {
	result, _ := o.Apply(num.Word(x), num.Word(y))
	return result.Bits()
}

func bitwise(kind num.Kind, a, b *Range) Range {
	if kept := unchanged(kind, a, b); kept != nil {
		return *kept
	}
	width, j, k := a.Width(), a.known, b.known
	// Copies of the sign bit stay copies.
	s := allSigned(max(signedLength(a.s), signedLength(b.s)))
	switch {
	case kind == num.And:
		return reduce(width, unsigned{0, min(a.u.hi, b.u.hi)}, s, known{j.zeros | k.zeros, j.ones & k.ones})
	case kind == num.Or:
		u := unsigned{max(a.u.lo, b.u.lo), saturatingAdd(a.u.hi, b.u.hi)}
		return reduce(width, u, s, known{j.zeros & k.zeros, j.ones | k.ones})
	case a.is(num.Mask(width)):
		return b.not()
	case b.is(num.Mask(width)):
		return a.not()
	}
	u := unsigned{0, saturatingAdd(a.u.hi, b.u.hi)}
	return reduce(width, u, s, known{j.zeros&k.zeros | j.ones&k.ones, j.zeros&k.ones | j.ones&k.zeros})
}

// not complements every member.
func (r *Range) not() Range {
	mask := num.Mask(r.Width())
	return Range{u: unsigned{r.u.hi ^ mask, r.u.lo ^ mask}, s: signed{^r.s.hi, ^r.s.lo}, known: r.known.not(), width: r.width}
}

// keeps returns the comparison under which a minimum or maximum is its first operand.
func keeps(kind num.Kind) num.IntPredicate {
	switch kind {
	case num.MinS:
		return num.SLE
	case num.MinU:
		return num.ULE
	case num.MaxS:
		return num.SGE
	default:
		return num.UGE
	}
}

// extreme computes a minimum or maximum, at any width.
func extreme(kind num.Kind, a, b *Range) Range {
	return satisfying(keeps(kind), a, b).Join(satisfying(keeps(kind), b, a))
}

// counts returns the members of b by which a shift is defined.
func counts(b *Range) Range { return b.withinUnsigned(unsigned{0, uint64(b.width - 1)}) }

func shift(o *num.Operation, a, b *Range) Range {
	width, count := a.Width(), counts(b)
	if o.Kind != num.Shl && o.Flags&num.Exact != 0 {
		count = count.withinUnsigned(unsigned{0, uint64(bits.TrailingZeros64(a.known.ones))})
	}
	if count.IsEmpty() {
		return count
	}
	least, most := count.u.lo, count.u.hi
	switch o.Kind {
	case num.Shl:
		k := a.known.shiftedBy(&count, known.shl).meet(lowZeros(a.known.trailingZeros() + int(least)))
		return unwrapped(o, a, &count).wrap(width, o.Flags, k)
	case num.ShrU:
		k := a.known.shiftedBy(&count, func(k known, n uint64) known { return known{^(^k.zeros & num.Mask(width) >> n), k.ones >> n} })
		return reduce(width, unsigned{a.u.lo >> most, a.u.hi >> least}, anySigned(), k)
	default:
		s := signed{min(a.s.lo>>least, a.s.lo>>most), max(a.s.hi>>least, a.s.hi>>most)}
		return reduce(width, anyUnsigned(), s, a.known.signExtended(width).shiftedBy(&count, known.shr))
	}
}
