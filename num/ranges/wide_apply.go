package ranges

import (
	"math"
	"math/big"

	"github.com/assay/assay/num"
)

// applyWide finds the low word by the rules for 64 bits, and the lengths from the
// operands' extents.
func applyWide(o *num.Operation, a, b *Range) Range {
	if kept := unchanged(o.Kind, a, b); kept != nil {
		return *kept
	}
	width, x, y := a.size(), a.low(), b.low()
	switch o.Kind {
	case num.Add:
		return wrapWide(o, (*big.Int).Add, a, b, compute(o.Kind, 0, &x, &y))
	case num.Sub:
		return wrapWide(o, (*big.Int).Sub, a, b, compute(o.Kind, 0, &x, &y))
	case num.Mul:
		return wrapWide(o, (*big.Int).Mul, a, b, compute(o.Kind, 0, &x, &y))
	case num.And, num.Or, num.Xor:
		unsignedLength := max(a.unsignedLength, b.unsignedLength)
		if o.Kind == num.And {
			unsignedLength = min(a.unsignedLength, b.unsignedLength)
		}
		return reduceWide(width, compute(o.Kind, 0, &x, &y), int(unsignedLength), int(max(a.signedLength, b.signedLength)))
	case num.MinS, num.MinU, num.MaxS, num.MaxU:
		return satisfying(keeps(o.Kind), a, b).Join(satisfying(keeps(o.Kind), b, a))
	case num.ExtS, num.ExtU, num.Trunc, num.Bitcast:
		kept := convertible(o, a)
		return kept.resized(o.Out.Width, o.Kind == num.ExtS)
	case num.LeadingZeros, num.TrailingZeros, num.PopCount:
		count := countBits(o.Kind, a)
		return Unsigned(width, count.lo, count.hi)
	case num.Shl, num.ShrS, num.ShrU:
		return shiftWide(o, a, b)
	case num.DivS, num.DivU, num.RemS, num.RemU:
		return divideWide(o, a, b)
	case num.AddCarry:
		sum := corners((*big.Int).Add, a.extent(false), b.extent(false))
		return Unsigned(1, uint64(sum.lo.Bit(width)), uint64(sum.hi.Bit(width)))
	case num.MulHighS, num.MulHighU:
		high := func(z, x, y *big.Int) *big.Int { return z.Rsh(z.Mul(x, y), uint(width)) }
		isSigned := o.Kind == num.MulHighS
		return corners(high, a.extent(isSigned), b.extent(isSigned)).in(width, Full(wordWidth))
	default:
		return Full(o.Out.Width)
	}
}

// wrapWide computes an operation that takes the overflow flags.
func wrapWide(o *num.Operation, f func(z, x, y *big.Int) *big.Int, a, b *Range, low Range) Range {
	// A result that does not leave the word needs no more.
	if x, y := a.low(), b.low(); o.Kind != num.Shl || y.u.hi < wordWidth {
		_, _, holds := unwrapped(o, &x, &y)
		switch {
		case holds&num.NSW != 0 && max(a.signedLength, b.signedLength) == wordWidth:
			return signExtended(a.size(), low)
		case holds&num.NUW != 0 && max(a.unsignedLength, b.unsignedLength) == wordWidth:
			return zeroExtended(a.size(), low)
		}
	}
	all := Full(a.size())
	reading := func(isSigned bool, promise num.Flags) Range {
		e := corners(f, a.extent(isSigned), b.extent(isSigned))
		if o.Flags&promise != 0 {
			e = e.meet(all.extent(isSigned))
		}
		return e.in(a.size(), low)
	}
	return reading(true, num.NSW).Meet(reading(false, num.NUW))
}

func shiftWide(o *num.Operation, a, b *Range) Range {
	width := a.size()
	count := b.Meet(Unsigned(width, 0, uint64(width-1)))
	if count.isEmpty() {
		return count
	}
	x, n, low := a.low(), count.low(), Full(wordWidth)
	short := n.u.hi < wordWidth
	if o.Kind == num.Shl {
		if short {
			low = compute(num.Shl, 0, &x, &n)
		} else {
			low = low.withBits(lowZeros(x.known.trailingZeros() + int(n.u.lo)))
		}
		return wrapWide(o, func(z, x, n *big.Int) *big.Int { return z.Lsh(x, uint(n.Uint64())) }, a, &count, low)
	}
	switch {
	case short && a.unsignedLength == wordWidth:
		low = compute(num.ShrU, o.Flags, &x, &n)
	case short && a.signedLength == wordWidth && o.Kind == num.ShrS:
		low = compute(num.ShrS, o.Flags, &x, &n)
	case count.is(n.u.lo):
		low = low.withBits(known{x.known.zeros >> n.u.lo, x.known.ones >> n.u.lo})
	}
	shr := func(z, x, n *big.Int) *big.Int { return z.Rsh(x, uint(n.Uint64())) }
	return corners(shr, a.extent(o.Kind == num.ShrS), count.extent(false)).in(width, low)
}

func divideWide(o *num.Operation, a, b *Range) Range {
	width, x, y := a.size(), a.low(), b.low()
	isSigned, isRemainder := o.Kind == num.DivS || o.Kind == num.RemS, o.Kind == num.RemS || o.Kind == num.RemU
	switch {
	case b.is(0):
		return Empty(width)
	case max(a.unsignedLength, b.unsignedLength) == wordWidth && isRemainder:
		return zeroExtended(width, compute(num.RemU, o.Flags, &x, &y))
	case max(a.unsignedLength, b.unsignedLength) == wordWidth:
		return zeroExtended(width, compute(num.DivU, o.Flags, &x, &y))
	case max(a.signedLength, b.signedLength) == wordWidth && isSigned && (isRemainder || x.s.lo > math.MinInt64):
		return signExtended(width, compute(o.Kind, o.Flags, &x, &y))
	}
	dividend, divisor, low := a.extent(isSigned), b.extent(isSigned), Full(wordWidth)
	switch {
	case isRemainder:
		most := offset(greater(divisor.hi, new(big.Int).Neg(divisor.lo)), -1)
		zero := new(big.Int)
		towardZero := extent{lesser(dividend.lo, zero), greater(dividend.hi, zero)}
		low = low.withBits(x.known.masked(num.Mask(y.known.trailingZeros())))
		return towardZero.meet(extent{new(big.Int).Neg(most), most}).in(width, low)
	case divisor.lo.Sign() >= 0:
		divisor.lo = greater(divisor.lo, big.NewInt(1))
	case divisor.hi.Sign() >= 0: // No divisor gives more than these do.
		divisor = extent{big.NewInt(-1), big.NewInt(1)}
	}
	return corners((*big.Int).Quo, dividend, divisor).in(width, low)
}

// satisfyingWide is given a predicate other than EQ, which may hold.
func satisfyingWide(p num.IntPredicate, a, b *Range) Range {
	if p == num.NE {
		// Only where the low word tells members apart can one be dropped from it.
		if b.isConstant() && min(a.unsignedLength, a.signedLength) == wordWidth && possible(num.EQ, a, b) {
			low := a.low()
			return a.withLow(low.without(b.u.lo))
		}
		return *a
	}
	e, limit, gap := a.extent(p.IsSigned()), b.extent(p.IsSigned()), int64(num.Bool(isStrict(p)).Bits())
	if isLess(p) {
		e.hi = lesser(e.hi, offset(limit.hi, -gap))
	} else {
		e.lo = greater(e.lo, offset(limit.lo, gap))
	}
	return a.Meet(e.in(a.size(), a.low()))
}

// narrowWide narrows the low words, where they alone decide the result's.
func narrowWide(o *num.Operation, r, a, b *Range) (Range, Range) {
	if o.Kind != num.And && o.Kind != num.Or && o.Kind != num.Mul {
		return *a, *b
	}
	word := num.Type{Width: wordWidth}
	x, y := Narrow(&num.Operation{Kind: o.Kind, In: word, Out: word}, r.low(), a.low(), b.low())
	return a.withLow(x), b.withLow(y)
}
