package ranges

import (
	"math"

	"github.com/assay/assay/num"
)

// negated returns the predicate that holds when p does not.
func negated(p num.IntPredicate) num.IntPredicate {
	return [...]num.IntPredicate{
		num.EQ: num.NE, num.NE: num.EQ,
		num.SLT: num.SGE, num.SLE: num.SGT, num.SGT: num.SLE, num.SGE: num.SLT,
		num.ULT: num.UGE, num.ULE: num.UGT, num.UGT: num.ULE, num.UGE: num.ULT,
	}[p]
}

// swapped returns the predicate that says the same of the operands exchanged.
func swapped(p num.IntPredicate) num.IntPredicate {
	return [...]num.IntPredicate{
		num.EQ: num.EQ, num.NE: num.NE,
		num.SLT: num.SGT, num.SLE: num.SGE, num.SGT: num.SLT, num.SGE: num.SLE,
		num.ULT: num.UGT, num.ULE: num.UGE, num.UGT: num.ULT, num.UGE: num.ULE,
	}[p]
}

func isLess(p num.IntPredicate) bool {
	return p == num.SLT || p == num.SLE || p == num.ULT || p == num.ULE
}

func isStrict(p num.IntPredicate) bool {
	return p == num.SLT || p == num.SGT || p == num.ULT || p == num.UGT
}

// compare returns the truth values that a comparison may have, at any width.
func compare(p num.IntPredicate, a, b *Range) unsigned {
	switch {
	case !possible(p, a, b):
		return unsigned{0, 0}
	case !possible(negated(p), a, b):
		return unsigned{1, 1}
	}
	return unsigned{0, 1}
}

// keeps returns the comparison under which a minimum or maximum is its first operand.
func keeps(kind num.Kind) num.IntPredicate {
	return [...]num.IntPredicate{num.MinS: num.SLE, num.MinU: num.ULE, num.MaxS: num.SGE, num.MaxU: num.UGE}[kind]
}

// extreme computes a minimum or maximum.
func extreme(kind num.Kind, a, b *Range) (unsigned, signed, known) {
	if kept := unchanged(kind, a, b); kept != nil {
		return kept.constraints()
	}
	u, s := a.u.join(b.u), a.s.join(b.s)
	switch kind {
	case num.MinS:
		s.hi = min(a.s.hi, b.s.hi)
	case num.MinU:
		u.hi = min(a.u.hi, b.u.hi)
	case num.MaxS:
		s.lo = max(a.s.lo, b.s.lo)
	default:
		u.lo = max(a.u.lo, b.u.lo)
	}
	return u, s, a.known.join(b.known)
}

// possible reports whether p may hold of some members, of which both have one.
func possible(p num.IntPredicate, a, b *Range) bool {
	switch {
	case p == num.EQ && b.u.lo == b.u.hi && !b.isWide():
		return a.has(b.u.lo)
	case p == num.EQ:
		return !a.Meet(*b).IsEmpty()
	case p == num.NE:
		return !a.isConstant() || *a != *b
	case !isLess(p):
		a, b = b, a
	}
	if !lowWordsOrder(p.IsSigned(), a, b) {
		order := a.extent(p.IsSigned()).lo.Cmp(b.extent(p.IsSigned()).hi)
		return order < 0 || order == 0 && !isStrict(p)
	}
	least, most := a.keys(p.IsSigned()).lo, b.keys(p.IsSigned()).hi
	return least < most || least == most && !isStrict(p)
}

// lowWordsOrder reports whether the members compare as their low words do.
func lowWordsOrder(isSigned bool, a, b *Range) bool {
	return max(a.signedLength, b.signedLength) <= wordWidth || !isSigned && max(a.unsignedLength, b.unsignedLength) <= wordWidth
}

// satisfying returns the members x of a for which b has a y such that x p y.
func satisfying(p num.IntPredicate, a, b *Range) Range {
	switch {
	case p == num.EQ:
		return a.Meet(*b)
	case a.isEmpty() || b.isEmpty() || !possible(p, a, b):
		return Empty(a.size())
	case a.isWide():
		return satisfyingWide(p, a, b)
	case p == num.NE && b.u.length() == 0:
		return a.without(b.u.lo)
	case p == num.NE:
		return *a
	}
	gap, keys := num.Bool(isStrict(p)).Bits(), b.keys(p.IsSigned())
	if isLess(p) {
		return a.withinKeys(p.IsSigned(), unsigned{0, keys.hi - gap})
	}
	return a.withinKeys(p.IsSigned(), unsigned{keys.lo + gap, math.MaxUint64})
}

// assume returns the members of a and of b of which p can hold.
func assume(p num.IntPredicate, a, b *Range) (Range, Range) {
	return satisfying(p, a, b), satisfying(swapped(p), b, a)
}
