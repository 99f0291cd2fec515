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

func compare(p num.IntPredicate, a, b *Range) Range {
	switch {
	case !possible(p, a, b):
		return single(1, 0)
	case !possible(negated(p), a, b):
		return single(1, 1)
	}
	return Full(1)
}

// possible reports whether p may hold of some members, of which both have one.
func possible(p num.IntPredicate, a, b *Range) bool {
	switch {
	case p == num.EQ:
		return !a.Meet(*b).IsEmpty()
	case p == num.NE:
		_, isConstant := a.Constant()
		return !isConstant || *a != *b
	case !isLess(p):
		a, b = b, a
	}
	if a.isWide() {
		order := a.extent(p.IsSigned()).lo.Cmp(b.extent(p.IsSigned()).hi)
		return order < 0 || order == 0 && !isStrict(p)
	}
	least, most := a.keys(p.IsSigned()).lo, b.keys(p.IsSigned()).hi
	return least < most || least == most && !isStrict(p)
}

// satisfying returns the members x of a for which b has a y such that x p y.
func satisfying(p num.IntPredicate, a, b *Range) Range {
	switch {
	case p == num.EQ:
		return a.Meet(*b)
	case a.IsEmpty() || b.IsEmpty() || !possible(p, a, b):
		return Empty(a.Width())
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
