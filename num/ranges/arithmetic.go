package ranges

import (
	"math"
	"math/bits"

	"github.com/assay/assay/num"
)

// unwrapped bounds what Add, Sub, Mul or Shl would give if integers had no width,
// for each reading of the operands, saturating at 64 bits. It also returns NUW and
// NSW if no result wraps in that sense. Shift counts must be defined.
func unwrapped(o *num.Operation, a, b *Range) (u unsigned, s signed, holds num.Flags) {
	var (
		excess       uint64 // non-zero if an unsigned result leaves the word
		loFit, hiFit bool
	)
	switch o.Kind {
	case num.Add:
		_, excess = bits.Add64(a.u.hi, b.u.hi, 0)
		u = unsigned{saturatingAdd(a.u.lo, b.u.lo), saturatingAdd(a.u.hi, b.u.hi)}
		s.lo, loFit = addSigned(a.s.lo, b.s.lo)
		s.hi, hiFit = addSigned(a.s.hi, b.s.hi)
	case num.Sub:
		_, excess = bits.Sub64(a.u.lo, b.u.hi, 0)
		u = unsigned{a.u.lo - min(a.u.lo, b.u.hi), a.u.hi - min(a.u.hi, b.u.lo)}
		s.lo, loFit = subSigned(a.s.lo, b.s.hi)
		s.hi, hiFit = subSigned(a.s.hi, b.s.lo)
	case num.Mul:
		excess, _ = bits.Mul64(a.u.hi, b.u.hi)
		u = unsigned{saturatingMul(a.u.lo, b.u.lo), saturatingMul(a.u.hi, b.u.hi)}
		w, wFits := mulSigned(a.s.lo, b.s.lo)
		x, xFits := mulSigned(a.s.lo, b.s.hi)
		y, yFits := mulSigned(a.s.hi, b.s.lo)
		z, zFits := mulSigned(a.s.hi, b.s.hi)
		s, loFit, hiFit = signed{min(w, x, y, z), max(w, x, y, z)}, wFits && xFits, yFits && zFits
	default: // Shl
		excess, _ = bits.Mul64(a.u.hi, 1<<b.u.hi)
		u = unsigned{saturatingMul(a.u.lo, 1<<b.u.lo), saturatingMul(a.u.hi, 1<<b.u.hi)}
		w, _ := shlSigned(a.s.lo, b.u.lo)
		x, xFits := shlSigned(a.s.lo, b.u.hi)
		y, _ := shlSigned(a.s.hi, b.u.lo)
		z, zFits := shlSigned(a.s.hi, b.u.hi)
		s, loFit, hiFit = signed{min(w, x), max(y, z)}, xFits, zFits
	}
	if excess == 0 && u.hi <= num.Mask(a.size()) {
		holds |= num.NUW
	}
	if loFit && hiFit && s.meet(allSigned(a.size())) == s {
		holds |= num.NSW
	}
	return u, s, holds
}

// wrapped returns the bounds of [unwrapped] that are proved or promised to survive.
func wrapped(o *num.Operation, a, b *Range) (unsigned, signed) {
	if o.Flags == 0 && a.isFull() {
		return anyUnsigned(), anySigned()
	}
	u, s, holds := unwrapped(o, a, b)
	if (holds|o.Flags)&num.NUW == 0 {
		u = anyUnsigned()
	}
	if (holds|o.Flags)&num.NSW == 0 {
		s = anySigned()
	}
	return u, s
}

// neverWraps returns the overflow flags that o has, or could have.
func neverWraps(o *num.Operation, a, b *Range) num.Flags {
	_, _, holds := unwrapped(o, a, b)
	return o.Flags | holds
}

// sum computes Add or Sub.
func sum(o *num.Operation, a, b *Range) (unsigned, signed, known) {
	width, byU, byS := a.size(), b.u.arc(), b.s.arc()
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
		v, t := wrapped(o, a, b)
		u, s = u.meet(v), s.meet(t)
	}
	return u, s, k
}

func product(o *num.Operation, a, b *Range) (unsigned, signed, known) {
	k := a.known.times(b.known)
	if n, ok := b.log2(); ok {
		k = a.known.shl(n)
	} else if n, ok := a.log2(); ok {
		k = b.known.shl(n)
	}
	u, s := wrapped(o, a, b)
	return u, s, k
}

// power computes PowS.
func power(base, exponent *Range) (unsigned, signed, known) {
	width, natural := base.size(), exponent.magnitudes(false)
	reciprocal := signed{min(max(base.s.lo, -1), 0), 1}
	if natural.isEmpty() {
		return anyUnsigned(), reciprocal, known{}
	}
	most := saturatingPow(max(base.magnitude().hi, 1), natural.hi)
	s := anySigned()
	switch {
	case most > num.Mask(width)>>1:
	case base.s.lo > 0:
		s = signed{int64(saturatingPow(base.u.lo, natural.lo)), int64(most)}
	case base.s.lo == 0 || exponent.known.trailingZeros() > 0:
		s = signed{0, int64(most)}
	default:
		s = signed{-int64(most), int64(most)}
	}
	if exponent.s.lo < 0 {
		return anyUnsigned(), s.join(reciprocal), known{}
	}
	k := lowZeros(base.known.trailingZeros() * int(min(natural.lo, wordWidth)))
	return anyUnsigned(), s, k.meet(known{ones: base.known.ones & 1})
}

// log2 returns n if the only member is 2^n.
func (r *Range) log2() (uint64, bool) {
	return uint64(bits.TrailingZeros64(r.u.lo)), r.u.lo == r.u.hi && bits.OnesCount64(r.u.lo) == 1
}

// divide computes a quotient or a remainder.
func divide(o *num.Operation, a, divisor *Range) (unsigned, signed, known) {
	if divisor.u.lo == 0 {
		nonZero := divisor.without(0)
		if divisor = &nonZero; divisor.isEmpty() {
			return nothing()
		}
	}
	if unchanged(o.Kind, a, divisor) != nil {
		return a.constraints()
	}
	var k known
	switch n, isPower := divisor.log2(); {
	case o.Kind == num.RemS || o.Kind == num.RemU:
		k = a.known.masked(num.Mask(divisor.known.trailingZeros()))
	case o.Kind == num.DivU && isPower:
		k = a.known.shrU(n)
	case o.Flags&num.Exact != 0:
		k = lowZeros(a.known.trailingZeros() - bits.TrailingZeros64(divisor.known.ones))
	}
	if o.Kind == num.DivU || o.Kind == num.RemU {
		return divideMagnitudes(o, a.u, divisor.u), anySigned(), k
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
	return anyUnsigned(), s, k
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
