package ranges

import "github.com/assay/assay/num"

// promises returns the flags that bind a conversion.
func promises(o *num.Operation) num.Flags {
	if o.Kind == num.ExtS || o.Out.Width >= o.In.Width {
		return 0
	}
	return o.Flags & (num.NSW | num.NUW)
}

// convertible returns the members of a that keep a conversion's promises.
func convertible(o *num.Operation, a *Range) Range {
	r, flags, from, to := *a, promises(o), o.In.Width, o.Out.Width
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
	from := r.size()
	switch {
	case to == from:
		return *r
	case r.isEmpty():
		return Empty(to)
	case max(from, to) > wordWidth:
		return r.resizedWide(to, isSigned)
	}
	u, s, k := r.resizedWord(to, isSigned)
	return reduce(to, u, s, k)
}

func (r *Range) resizedWord(to int, isSigned bool) (unsigned, signed, known) {
	switch {
	case r.isEmpty():
		return nothing()
	case to < r.size():
		u, s := r.u.arc().bounds(to)
		v, t := r.s.arc().bounds(to)
		return u.meet(v), s.meet(t), r.known
	case isSigned: // This keeps unsigned order too.
		extend := func(x uint64) uint64 { return uint64(num.SignExtend(x, r.size())) & num.Mask(to) }
		return unsigned{extend(r.u.lo), extend(r.u.hi)}, r.s, r.known.signExtended(r.size())
	case to == r.size():
		return r.constraints()
	}
	return r.u, anySigned(), r.known
}
