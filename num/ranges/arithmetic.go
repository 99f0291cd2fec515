package ranges

import (
	"math"
	"math/bits"

	"github.com/assay/assay/num"
)

// An ideal bounds what Add, Sub, Mul or Shl would give if integers had no width,
// for each reading of the operands. Bounds saturate at 64 bits.
type ideal struct {
	u     unsigned
	s     signed
	holds num.Flags // NUW and NSW, if no result wraps in that sense
}

// unwrapped is given operands of up to 64 bits, and only defined shift counts.
func unwrapped(o *num.Operation, a, b *Range) ideal {
	var (
		r            ideal
		excess       uint64 // non-zero if an unsigned result leaves the word
		loFit, hiFit bool
	)
	switch o.Kind {
	case num.Add:
		_, excess = bits.Add64(a.u.hi, b.u.hi, 0)
		r.u = unsigned{saturatingAdd(a.u.lo, b.u.lo), saturatingAdd(a.u.hi, b.u.hi)}
		r.s.lo, loFit = addSigned(a.s.lo, b.s.lo)
		r.s.hi, hiFit = addSigned(a.s.hi, b.s.hi)
	case num.Sub:
		_, excess = bits.Sub64(a.u.lo, b.u.hi, 0)
		r.u = unsigned{a.u.lo - min(a.u.lo, b.u.hi), a.u.hi - min(a.u.hi, b.u.lo)}
		r.s.lo, loFit = subSigned(a.s.lo, b.s.hi)
		r.s.hi, hiFit = subSigned(a.s.hi, b.s.lo)
	case num.Mul:
		excess, _ = bits.Mul64(a.u.hi, b.u.hi)
		r.u = unsigned{saturatingMul(a.u.lo, b.u.lo), saturatingMul(a.u.hi, b.u.hi)}
		w, wFits := mulSigned(a.s.lo, b.s.lo)
		x, xFits := mulSigned(a.s.lo, b.s.hi)
		y, yFits := mulSigned(a.s.hi, b.s.lo)
		z, zFits := mulSigned(a.s.hi, b.s.hi)
		r.s, loFit, hiFit = signed{min(w, x, y, z), max(w, x, y, z)}, wFits && xFits, yFits && zFits
	default: // Shl
		excess, _ = bits.Mul64(a.u.hi, 1<<b.u.hi)
		r.u = unsigned{saturatingMul(a.u.lo, 1<<b.u.lo), saturatingMul(a.u.hi, 1<<b.u.hi)}
		w, _ := shlSigned(a.s.lo, b.u.lo)
		x, xFits := shlSigned(a.s.lo, b.u.hi)
		y, _ := shlSigned(a.s.hi, b.u.lo)
		z, zFits := shlSigned(a.s.hi, b.u.hi)
		r.s, loFit, hiFit = signed{min(w, x), max(y, z)}, xFits, zFits
	}
	if excess == 0 && r.u.hi <= num.Mask(a.Width()) {
		r.holds |= num.NUW
	}
	if loFit && hiFit && r.s.meet(allSigned(a.Width())) == r.s {
		r.holds |= num.NSW
	}
	return r
}

// bounds returns those that survive wrapping, given what the flags promise.
func (r ideal) bounds(flags num.Flags) (unsigned, signed) {
	flags |= r.holds
	if flags&num.NUW == 0 {
		r.u = anyUnsigned()
	}
	if flags&num.NSW == 0 {
		r.s = anySigned()
	}
	return r.u, r.s
}

func (r ideal) wrap(width int, flags num.Flags, k known) Range {
	u, s := r.bounds(flags)
	return reduce(width, u, s, k)
}

// sum computes Add or Sub.
func sum(o *num.Operation, a, b *Range) Range {
	width, byU, byS := a.Width(), b.u.arc(), b.s.arc()
	var k known
	if o.Kind == num.Add {
		k = a.known.plus(b.known, 0)
	} else {
		k, byU, byS = a.known.plus(b.known.not(), 1), byU.negated(), byS.negated()
	}
	u, s := a.u.arc().plus(byU).bounds(width)
	if a.u.length() != a.s.length() || byU.length != byS.length {
		v, t := a.s.arc().plus(byS).bounds(width)
		u, s = u.meet(v), s.meet(t)
	}
	if o.Flags&(num.NSW|num.NUW) != 0 {
		v, t := unwrapped(o, a, b).bounds(o.Flags)
		u, s = u.meet(v), s.meet(t)
	}
	return reduce(width, u, s, k)
}

func product(o *num.Operation, a, b *Range) Range {
	k := a.known.times(b.known)
	if n, ok := b.log2(); ok {
		k = a.known.shl(n)
	} else if n, ok := a.log2(); ok {
		k = b.known.shl(n)
	}
	return unwrapped(o, a, b).wrap(a.Width(), o.Flags, k)
}

// power computes PowS.
func power(base, exponent *Range) Range {
	width, natural := base.Width(), exponent.magnitudes(false)
	r := Empty(width)
	if exponent.s.lo < 0 {
		r = Signed(width, min(max(base.s.lo, -1), 0), 1)
	}
	if natural.isEmpty() {
		return r
	}
	most := saturatingPow(max(base.magnitude().hi, 1), natural.hi)
	s, k := anySigned(), known{ones: base.known.ones & 1}
	switch {
	case most > num.Mask(width)>>1:
	case base.s.lo > 0:
		s = signed{int64(saturatingPow(base.u.lo, natural.lo)), int64(most)}
	case base.s.lo == 0 || exponent.known.trailingZeros() > 0:
		s = signed{0, int64(most)}
	default:
		s = signed{-int64(most), int64(most)}
	}
	return r.Join(reduce(width, anyUnsigned(), s, k.meet(lowZeros(base.known.trailingZeros()*int(min(natural.lo, wordWidth))))))
}

// log2 returns n if the only member is 2^n.
func (r *Range) log2() (uint64, bool) {
	return uint64(bits.TrailingZeros64(r.u.lo)), r.u.lo == r.u.hi && bits.OnesCount64(r.u.lo) == 1
}

// divide computes a quotient or a remainder.
func divide(o *num.Operation, a, b *Range) Range {
	width, divisor := a.Width(), b.without(0)
	if divisor.IsEmpty() {
		return divisor
	}
	if kept := unchanged(o.Kind, a, &divisor); kept == a {
		return *a
	}
	var k known
	switch n, isPower := divisor.log2(); {
	case o.Kind == num.RemS || o.Kind == num.RemU:
		k = a.known.masked(num.Mask(divisor.known.trailingZeros()))
	case o.Kind == num.DivU && isPower:
		k = a.known.shr(n).masked(num.Mask(width) >> n)
	case o.Flags&num.Exact != 0:
		k = lowZeros(a.known.trailingZeros() - bits.TrailingZeros64(divisor.known.ones))
	}
	if o.Kind == num.DivU || o.Kind == num.RemU {
		return reduce(width, divideMagnitudes(o, a.u, divisor.u), anySigned(), k)
	}
	// The magnitudes of the results that take no minus sign, and of those that do.
	var plus, minus unsigned
	aPlus, aMinus := a.magnitudes(false), a.magnitudes(true)
	if o.Kind == num.RemS {
		plus, minus = divideMagnitudes(o, aPlus, divisor.magnitude()), divideMagnitudes(o, aMinus, divisor.magnitude())
	} else {
		bPlus, bMinus := divisor.magnitudes(false), divisor.magnitudes(true)
		plus = divideMagnitudes(o, aPlus, bPlus).join(divideMagnitudes(o, aMinus, bMinus))
		minus = divideMagnitudes(o, aPlus, bMinus).join(divideMagnitudes(o, aMinus, bPlus))
	}
	s := signed{1, 0}
	if plus = plus.meet(unsigned{0, math.MaxInt64}); !plus.isEmpty() {
		s = signed{int64(plus.lo), int64(plus.hi)}
	}
	if !minus.isEmpty() {
		s = s.join(signed{-int64(minus.hi), -int64(minus.lo)})
	}
	return reduce(width, anyUnsigned(), s, k)
}

// divideMagnitudes is given a divisor that excludes zero.
func divideMagnitudes(o *num.Operation, a, b unsigned) unsigned {
	if a.isEmpty() || b.isEmpty() {
		return unsigned{1, 0}
	}
	quotient := unsigned{a.lo / b.hi, a.hi / b.lo}
	if o.Kind == num.DivS || o.Kind == num.DivU {
		if o.Flags&num.Exact != 0 && quotient.lo*b.hi != a.lo {
			quotient.lo++
		}
		return quotient
	}
	if quotient.length() == 0 {
		return unsigned{a.lo - quotient.lo*b.hi, a.hi - quotient.lo*b.lo}
	}
	return unsigned{0, min(a.hi, b.hi-1)}
}
