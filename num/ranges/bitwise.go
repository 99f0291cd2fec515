package ranges

import (
	"math/bits"

	"github.com/assay/assay/num"
)

func bitwise(kind num.Kind, a, b *Range) (unsigned, signed, known) {
	if kept := unchanged(kind, a, b); kept != nil {
		return kept.constraints()
	}
	mask, j, k := num.Mask(a.size()), a.known, b.known
	// Copies of the sign bit stay copies.
	s := allSigned(max(signedLength(a.s), signedLength(b.s)))
	switch {
	case kind == num.And:
		return unsigned{0, min(a.u.hi, b.u.hi)}, s, known{j.zeros | k.zeros, j.ones & k.ones}
	case kind == num.Or:
		return unsigned{max(a.u.lo, b.u.lo), saturatingAdd(a.u.hi, b.u.hi)}, s, known{j.zeros & k.zeros, j.ones | k.ones}
	case a.is(mask):
		return b.not()
	case b.is(mask):
		return a.not()
	}
	return unsigned{0, saturatingAdd(a.u.hi, b.u.hi)}, s, known{j.zeros&k.zeros | j.ones&k.ones, j.zeros&k.ones | j.ones&k.zeros}
}

// not complements every member.
func (r *Range) not() (unsigned, signed, known) {
	mask := num.Mask(r.size())
	return unsigned{r.u.hi ^ mask, r.u.lo ^ mask}, signed{^r.s.hi, ^r.s.lo}, r.known.not()
}

// shiftCounts returns the counts by which a shift of a is defined.
func shiftCounts(o *num.Operation, a *Range) unsigned {
	most := a.size() - 1
	if o.Kind != num.Shl && o.Flags&num.Exact != 0 {
		most = min(most, bits.TrailingZeros64(a.known.ones))
	}
	return unsigned{0, uint64(most)}
}

func shift(o *num.Operation, a, count *Range) (unsigned, signed, known) {
	if defined := shiftCounts(o, a); count.u.hi > defined.hi {
		fewer := count.withinUnsigned(defined)
		if count = &fewer; count.isEmpty() {
			return nothing()
		}
	}
	least, most := count.u.lo, count.u.hi
	switch o.Kind {
	case num.Shl:
		u, s := wrapped(o, a, count)
		return u, s, a.known.shiftedBy(count, known.shl).meet(lowZeros(a.known.trailingZeros() + int(least)))
	case num.ShrU:
		k := a.known.meet(known{zeros: ^num.Mask(a.size())})
		return unsigned{a.u.lo >> most, a.u.hi >> least}, anySigned(), k.shiftedBy(count, known.shrU)
	default:
		s := signed{min(a.s.lo>>least, a.s.lo>>most), max(a.s.hi>>least, a.s.hi>>most)}
		return anyUnsigned(), s, a.known.signExtended(a.size()).shiftedBy(count, known.shrS)
	}
}
