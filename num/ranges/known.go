package ranges

import (
	"math/bits"

	"github.com/assay/assay/num"
)

// known holds the bits that are certainly clear, and those certainly set.
type known struct{ zeros, ones uint64 }

// prefix returns the high bits that all members of an interval share.
func prefix(u unsigned) known {
	return known{^u.lo, u.lo}.masked(^num.Mask(bits.Len64(u.lo ^ u.hi)))
}

func (k known) meet(l known) known       { return known{k.zeros | l.zeros, k.ones | l.ones} }
func (k known) join(l known) known       { return known{k.zeros & l.zeros, k.ones & l.ones} }
func (k known) masked(mask uint64) known { return known{k.zeros & mask, k.ones & mask} }
func (k known) not() known               { return known{k.ones, k.zeros} }

// wrong returns the bits of x that contradict k.
func (k known) wrong(x uint64) uint64 { return x&k.zeros | ^x&k.ones }

// trailing counts the low bits that are all known.
func (k known) trailing() int { return bits.TrailingZeros64(^(k.zeros | k.ones)) }

// trailingZeros counts the low bits that are all known to be clear.
func (k known) trailingZeros() int { return bits.TrailingZeros64(^k.zeros) }

// lowZeros says that a number is a multiple of 2^n.
func lowZeros(n int) known { return known{zeros: num.Mask(min(max(n, 0), wordWidth))} }

// tighten moves both ends inwards, to numbers that have the known bits.
func (k known) tighten(u unsigned) unsigned {
	if (u.lo|u.hi)&k.zeros|k.ones&^(u.lo&u.hi) == 0 {
		return u
	}
	return k.moveEnds(u)
}

func (k known) moveEnds(u unsigned) unsigned {
	lo, hi := k.next(u.lo), ^k.not().next(^u.hi)
	if lo < u.lo || hi > u.hi {
		return unsigned{1, 0}
	}
	return unsigned{lo, hi}
}

// next returns the first number from x upwards that has the known bits, or one
// below x if there is none.
func (k known) next(x uint64) uint64 {
	wrong := k.wrong(x)
	rest := num.Mask(bits.Len64(wrong))
	if wrong&x <= wrong&^x {
		return x&^rest | k.ones
	}
	// The highest wrong bit must be cleared, so count up in the free bits above it.
	fixed := k.zeros | k.ones
	return ((x|rest|fixed)+1)&^fixed | k.ones
}

// plus adds l and a carry of 0 or 1. A bit of the sum is known where both bits
// are, and the least and the greatest sums carry the same into it.
func (k known) plus(l known, carry uint64) known {
	least, most := k.ones+l.ones+carry, ^k.zeros+^l.zeros+carry
	return known{^least, least}.masked((k.zeros | k.ones) & (l.zeros | l.ones) &^ (least ^ most))
}

// times multiplies by l. Each factor's unknown bits reach no lower than the
// other's trailing zeros let them.
func (k known) times(l known) known {
	product := k.ones * l.ones
	settled := min(k.trailing()+l.trailingZeros(), l.trailing()+k.trailingZeros(), wordWidth)
	return known{^product, product}.masked(num.Mask(settled))
}

func (k known) shl(n uint64) known  { return known{^(^k.zeros << n), k.ones << n} }
func (k known) shrU(n uint64) known { return known{^(^k.zeros >> n), k.ones >> n} }

func (k known) shrS(n uint64) known {
	return known{uint64(int64(k.zeros) >> n), uint64(int64(k.ones) >> n)}
}

// signExtended copies what is known of the top bit of a width into those above.
func (k known) signExtended(width int) known {
	return known{uint64(num.SignExtend(k.zeros, width)), uint64(num.SignExtend(k.ones, width))}
}

// shiftedBy applies shift for every count, one unknown bit of the count at a
// time, as a barrel shifter does.
func (k known) shiftedBy(count *Range, shift func(known, uint64) known) known {
	k = shift(k, count.known.ones)
	for free := num.Mask(count.size()) &^ (count.known.zeros | count.known.ones); free != 0; free &= free - 1 {
		k = k.join(shift(k, free&-free))
	}
	return k
}
