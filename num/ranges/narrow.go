package ranges

import (
	"math"

	"github.com/assay/assay/num"
)

// Narrow returns the members of a and b that can take part in a defined result
// that lies within result. If there are none, both may be empty. A unary operation
// returns b as it is, and an operation on floats both.
func Narrow(o *num.Operation, result, a, b Range) (Range, Range) {
	x, y := a, b
	if !prepare(o, &x, &y) {
		return a, b
	}
	var reached Range
	reached.apply(o, &x, &y)
	if result = reached.Meet(result); !result.isEmpty() {
		x, y = narrow(o, &result, &x, &y)
	}
	if result.isEmpty() || x.isEmpty() || y.isEmpty() {
		x, y = Empty(o.In.Width), Empty(o.In.Width)
	}
	if o.Kind.Arity() == 1 {
		return x, b
	}
	return x, y
}

// narrow is given a result that is not empty, and within what apply gives.
func narrow(o *num.Operation, r, a, b *Range) (Range, Range) {
	// An operation that does not wrap is undone by one that does not.
	switch o.Kind {
	case num.CmpI:
		switch {
		case r.is(1):
			return assume(o.IntPredicate, a, b)
		case r.is(0):
			return assume(negated(o.IntPredicate), a, b)
		}
		return *a, *b
	case num.Add:
		return a.Meet(compute(num.Sub, o.Flags, r, b)), b.Meet(compute(num.Sub, o.Flags, r, a))
	case num.Sub:
		return a.Meet(compute(num.Add, o.Flags, r, b)), b.Meet(compute(num.Sub, o.Flags, a, r))
	case num.Xor:
		return a.Meet(compute(num.Xor, 0, r, b)), b.Meet(compute(num.Xor, 0, r, a))
	case num.MinS, num.MinU, num.MaxS, num.MaxU:
		return contender(o.Kind, r, a, b), contender(o.Kind, r, b, a)
	case num.ExtS, num.ExtU, num.Trunc, num.Bitcast:
		return source(o, r, a), *b
	default:
	}
	if a.isWide() {
		return narrowWide(o, r, a, b)
	}
	switch o.Kind {
	case num.And:
		return conjunct(r, a, b), conjunct(r, b, a)
	case num.Or:
		return disjunct(r, a, b), disjunct(r, b, a)
	case num.Mul:
		flags := neverWraps(o, a, b)
		return factor(flags, r, a, b), factor(flags, r, b, a)
	case num.DivS, num.DivU, num.RemS, num.RemU:
		divisor := b.without(0)
		x := dividend(o.Kind, r, a, &divisor)
		if o.Kind == num.RemU {
			divisor = satisfying(num.UGT, &divisor, r)
		}
		return x, divisor
	case num.Shl, num.ShrS, num.ShrU:
		count := b.withinUnsigned(shiftCounts(o, a))
		if count.isEmpty() {
			return count, count
		}
		return shifted(o, r, a, &count), count
	case num.LeadingZeros, num.TrailingZeros, num.PopCount:
		return counted(o.Kind, r, a), *b
	default:
		return *a, *b
	}
}

// contender narrows one operand of a minimum or maximum.
func contender(kind num.Kind, r, a, other *Range) Range {
	if !possible(num.EQ, r, other) {
		return a.Meet(*r)
	}
	return satisfying(swapped(keeps(kind)), a, r)
}

// source narrows the operand of a conversion.
func source(o *num.Operation, r, a *Range) Range {
	x, from, to := convertible(o, a), o.In.Width, o.Out.Width
	if to >= from {
		return x.Meet(r.resized(from, false))
	}
	// Where truncation loses nothing, extension undoes it.
	for _, isSigned := range [...]bool{false, true} {
		if x.Meet(fitting(from, to, isSigned)) == x {
			x = x.Meet(r.resized(from, isSigned))
		}
	}
	low := x.low()
	return x.withLow(low.withBits(r.known))
}

func conjunct(r, a, other *Range) Range {
	k := known{r.known.zeros & other.known.ones, r.known.ones}
	return reduce(a.size(), a.u.meet(unsigned{r.u.lo, math.MaxUint64}), a.s, a.known.meet(k))
}

func disjunct(r, a, other *Range) Range {
	k := known{r.known.zeros, r.known.ones & other.known.zeros}
	return reduce(a.size(), a.u.meet(unsigned{0, r.u.hi}), a.s, a.known.meet(k))
}

func factor(flags num.Flags, r, a, other *Range) Range {
	x := a.withBits(known{ones: r.known.ones & 1})
	switch {
	case !r.has(0):
		x = x.without(0)
	case other.has(0):
		return x
	}
	if flags&num.NUW != 0 {
		x = x.Meet(compute(num.DivU, num.Exact, r, other))
	}
	if flags&num.NSW != 0 {
		x = x.Meet(compute(num.DivS, num.Exact, r, other))
	}
	return x
}

// dividend is given a divisor without zero.
func dividend(kind num.Kind, r, a, divisor *Range) Range {
	u, s, k := anyUnsigned(), anySigned(), known{}
	switch {
	case kind == num.DivU:
		u = unsigned{saturatingMul(r.u.lo, divisor.u.lo), saturatingAdd(saturatingMul(r.u.hi, divisor.u.hi), divisor.u.hi-1)}
	case kind == num.DivS && divisor.s.lo > 0:
		// The remainder lies on the side of the product that is away from zero.
		end := func(quotient, outwards int64) int64 {
			if quotient != 0 && quotient^outwards < 0 {
				x, _ := mulSigned(quotient, divisor.s.lo)
				return x
			}
			x, _ := mulSigned(quotient, divisor.s.hi)
			x, _ = addSigned(x, outwards*(divisor.s.hi-1))
			return x
		}
		s = signed{end(r.s.lo, -1), end(r.s.hi, 1)}
	case kind == num.RemU:
		u.lo = r.u.lo
	case kind == num.RemS && r.s.lo > 0:
		s.lo = r.s.lo
	case kind == num.RemS && r.s.hi < 0:
		s.hi = r.s.hi
	}
	if kind == num.RemS || kind == num.RemU {
		k = r.known.masked(num.Mask(divisor.known.trailingZeros()))
	}
	return reduce(a.size(), a.u.meet(u), a.s.meet(s), a.known.meet(k))
}

// shifted narrows the first operand of a shift, given only defined counts.
func shifted(o *num.Operation, r, a, count *Range) Range {
	x, n := *a, count.u.lo
	if !r.has(0) {
		x = x.without(0)
	}
	if o.Kind == num.Shl {
		flags := neverWraps(o, a, count)
		if flags&num.NUW != 0 {
			x = x.Meet(compute(num.ShrU, 0, r, count))
		}
		if flags&num.NSW != 0 {
			x = x.Meet(compute(num.ShrS, 0, r, count))
		}
		if count.is(n) {
			x = x.withBits(known{r.known.zeros >> n, r.known.ones >> n})
		}
		return x
	}
	// Shifting back loses nothing, and leaves only the low bits to be filled in.
	flag := num.NUW
	if o.Kind == num.ShrS {
		flag = num.NSW
	}
	whole := compute(num.Shl, flag, r, count)
	if o.Flags&num.Exact == 0 {
		dropped := Unsigned(a.size(), 0, num.Mask(int(count.u.hi)))
		whole = compute(num.Add, flag, &whole, &dropped)
	}
	return x.Meet(whole)
}
