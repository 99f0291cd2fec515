package ranges

import (
	"math"
	"math/bits"

	"github.com/assay/assay/num"
)

const topBit = 1 << (wordWidth - 1)

// An interval includes both ends, and is empty if they are out of order.
type interval[T int64 | uint64] struct{ lo, hi T }

type (
	unsigned = interval[uint64]
	signed   = interval[int64]
)

func anyUnsigned() unsigned { return unsigned{0, math.MaxUint64} }
func anySigned() signed     { return signed{math.MinInt64, math.MaxInt64} }

func allUnsigned(width int) unsigned { return unsigned{0, num.Mask(width)} }

func allSigned(width int) signed {
	most := int64(num.Mask(width) >> 1)
	return signed{^most, most}
}

func (i interval[T]) isEmpty() bool     { return i.lo > i.hi }
func (i interval[T]) contains(x T) bool { return i.lo <= x && x <= i.hi }

// length is one less than the number of members.
func (i interval[T]) length() uint64 { return uint64(i.hi - i.lo) }

func (i interval[T]) meet(j interval[T]) interval[T] {
	return interval[T]{max(i.lo, j.lo), min(i.hi, j.hi)}
}

func (i interval[T]) join(j interval[T]) interval[T] {
	switch {
	case i.lo > i.hi:
		return j
	case j.lo > j.hi:
		return i
	}
	return interval[T]{min(i.lo, j.lo), max(i.hi, j.hi)}
}

func (i interval[T]) without(x T) interval[T] {
	switch {
	case i.lo == x && i.hi == x:
		return interval[T]{1, 0}
	case i.lo == x:
		i.lo++
	case i.hi == x:
		i.hi--
	}
	return i
}

// An arc is the patterns from start to start+length, counting round through zero.
// Arithmetic that wraps keeps an arc an arc.
type arc struct{ start, length uint64 }

func (i interval[T]) arc() arc { return arc{uint64(i.lo), i.length()} }

func (a arc) negated() arc { return arc{-(a.start + a.length), a.length} }

func (a arc) plus(b arc) arc { return arc{a.start + b.start, saturatingAdd(a.length, b.length)} }

// bounds returns what is known of the low bits of an arc, in each order in which
// they do not wrap.
func (a arc) bounds(width int) (unsigned, signed) {
	mask, end := num.Mask(width), a.start+a.length
	u, s := unsigned{a.start & mask, end & mask}, signed{num.SignExtend(a.start, width), num.SignExtend(end, width)}
	if a.length > mask || u.isEmpty() {
		u = anyUnsigned()
	}
	if a.length > mask || s.isEmpty() {
		s = anySigned()
	}
	return u, s
}

func saturatingAdd(x, y uint64) uint64 {
	sum, carry := bits.Add64(x, y, 0)
	return sum | -carry
}

func saturatingMul(x, y uint64) uint64 {
	high, low := bits.Mul64(x, y)
	if high != 0 {
		return math.MaxUint64
	}
	return low
}

// saturatingPow is given a base above zero.
func saturatingPow(base, exponent uint64) uint64 {
	result := uint64(1)
	for range min(exponent, wordWidth) {
		result = saturatingMul(result, base)
	}
	return result
}

// saturated returns the end of int64 that has the sign of x.
func saturated(x int64) int64 { return x>>(wordWidth-1) ^ math.MaxInt64 }

// The signed functions below saturate, and report whether the result is exact.

func addSigned(x, y int64) (int64, bool) {
	if sum := x + y; (x^sum)&(y^sum) >= 0 {
		return sum, true
	}
	return saturated(x), false
}

func subSigned(x, y int64) (int64, bool) {
	if difference := x - y; (x^y)&(x^difference) >= 0 {
		return difference, true
	}
	return saturated(x), false
}

func mulSigned(x, y int64) (int64, bool) {
	high, low := bits.Mul64(uint64(x), uint64(y))
	if int64(high)-x>>(wordWidth-1)&y-y>>(wordWidth-1)&x == int64(low)>>(wordWidth-1) {
		return int64(low), true
	}
	return saturated(x ^ y), false
}

func shlSigned(x int64, count uint64) (int64, bool) {
	if shifted := x << count; shifted>>count == x {
		return shifted, true
	}
	return saturated(x), false
}

// signedLength returns the fewest bits that hold every member in two's complement.
func signedLength(s signed) int {
	return bits.Len64(uint64(max(s.hi, ^s.lo))) + 1
}
