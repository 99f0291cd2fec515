package ranges

import "github.com/assay/assay/num"

// resize computes a conversion between integers of any widths.
func resize(o *num.Operation, a *Range) Range {
	r := convertible(o, a)
	return r.resized(o.Out.Width, o.Kind == num.ExtS)
}

// convertible returns the members of a that keep a truncation's promises.
func convertible(o *num.Operation, a *Range) Range {
	r, flags, from, to := *a, o.Flags, o.In.Width, o.Out.Width
	if o.Kind == num.ExtS || to >= from {
		return r
	}
	if flags&num.NUW != 0 {
		r = r.Meet(fitting(from, to, false))
	}
	if flags&num.NSW != 0 {
		r = r.Meet(fitting(from, to, true))
	}
	return r
}

// fitting returns the integers of one width that a smaller one can hold.
func fitting(width, smaller int, isSigned bool) Range {
	all := Full(smaller)
	return all.resized(width, isSigned)
}

// resized truncates or extends every member.
func (r *Range) resized(to int, isSigned bool) Range {
	from := r.Width()
	switch {
	case to == from:
		return *r
	case r.IsEmpty():
		return Empty(to)
	case max(from, to) > wordWidth:
		return r.resizedWide(to, isSigned)
	case to < from:
		u, s := r.u.arc().bounds(to)
		v, t := r.s.arc().bounds(to)
		return reduce(to, u.meet(v), s.meet(t), r.known)
	}
	// Extension keeps unsigned order, so the bounds stay members.
	mask := num.Mask(to)
	if isSigned {
		u := unsigned{uint64(num.SignExtend(r.u.lo, from)) & mask, uint64(num.SignExtend(r.u.hi, from)) & mask}
		return Range{u: u, s: r.s, known: r.known.signExtended(from).masked(mask), width: int32(to)}
	}
	return reduce(to, r.u, anySigned(), r.known)
}
