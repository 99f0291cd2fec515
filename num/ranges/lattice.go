package ranges

import "github.com/assay/assay/num"

// Join returns a range that holds the members of both.
func (r Range) Join(o Range) Range {
	switch {
	case r.isEmpty():
		return o
	case o.isEmpty():
		return r
	case r.width != o.width:
		return Range{}
	case r.isWide():
		return joinWide(&r, &o)
	}
	// Each bound is a member of one side, so the result is as reduced as they are.
	return Range{u: r.u.join(o.u), s: r.s.join(o.s), known: r.known.join(o.known), width: r.width}
}

// Meet returns the members that both have.
func (r Range) Meet(o Range) Range {
	switch {
	case r.width == 0:
		return o
	case r.width != o.width:
		return r
	case r.isWide():
		return meetWide(&r, &o)
	}
	u, s, k := r.u.meet(o.u), r.s.meet(o.s), r.known.meet(o.known)
	if u == r.u && s == r.s && k == r.known {
		return r
	}
	return reduce(r.size(), u, s, k)
}

// Widen returns a range that holds both r and next, and so much more that
// repeated widening soon settles. It keeps a sign, a bound and low bits that next
// leaves as they are.
func (r Range) Widen(next Range) Range {
	joined := r.Join(next)
	switch {
	case joined == r || r.isEmpty() || joined.width == 0:
		return joined
	case r.isWide():
		return widenWide(&r, &joined)
	}
	width := r.size()
	// Low bits that erode are cut down to the parity at once.
	low := joined.known.trailing()
	var slack uint64
	if r.u.lo != r.u.hi && low < r.known.trailing() {
		low, slack = min(low, 1), num.Mask(r.known.trailing())
	}
	// A bound that has moved goes as far as its sign allows, and so does one that
	// only the lost bits held back from there.
	rest := num.Mask(width) >> 1
	down := func(was, now uint64) uint64 {
		if was != now || now&rest&^slack == 0 {
			return now &^ rest
		}
		return now
	}
	up := func(was, now uint64) uint64 { return ^down(^was, ^now) }
	u := unsigned{down(r.u.lo, joined.u.lo), up(r.u.hi, joined.u.hi)}
	s := signed{int64(down(uint64(r.s.lo), uint64(joined.s.lo))), int64(up(uint64(r.s.hi), uint64(joined.s.hi)))}
	return reduce(width, u, s, joined.known.masked(num.Mask(low)))
}

// Induction holds every value that the variable of a counted loop takes: it
// starts at lower, rises by a positive step, never wraps and stays below upper.
// It is empty if the loop never runs.
func Induction(lower, upper, step Range, isUnsigned bool) Range {
	width, isSigned := lower.size(), !isUnsigned
	if width == 0 || upper.width != lower.width || step.width != lower.width {
		return Full(width)
	}
	less := num.SLT
	if isUnsigned {
		less = num.ULT
	}
	if lower, upper = assume(less, &lower, &upper); lower.isEmpty() {
		return lower
	}
	zero := Constant(width, num.Value{})
	if _, step = assume(less, &zero, &step); step.isEmpty() {
		return Full(width)
	}
	bits := lower.known.masked(num.Mask(step.known.trailingZeros()))
	if lower.isWide() {
		low := reduce(wordWidth, anyUnsigned(), anySigned(), bits)
		return extent{lower.extent(isSigned).lo, offset(upper.extent(isSigned).hi, -1)}.in(width, low)
	}
	keys := unsigned{lower.keys(isSigned).lo, upper.keys(isSigned).hi - 1}
	switch {
	case keys.length() < step.u.lo:
		return lower
	case lower.u.length() == 0 && step.u.length() == 0:
		keys.hi -= keys.length() % step.u.lo
	}
	aligned := reduce(width, anyUnsigned(), anySigned(), bits)
	return aligned.withinKeys(isSigned, keys)
}
