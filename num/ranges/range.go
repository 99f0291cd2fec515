// Package ranges describes sets of integers, and what a [num.Operation] does to
// them, forwards ([Apply]) and backwards ([Narrow]).
//
// Every answer may hold too much, and never too little. Poison is in no set: a
// range says what a value is whenever it is not poison.
package ranges

import (
	"math/big"
	"unique"

	"github.com/assay/assay/num"
)

const (
	wordWidth = 64
	// MaxWidth is the widest integer about which facts are kept, which bounds the
	// cost of every function here. A wider Range is either full or empty.
	MaxWidth = 4096
)

// A Range is a set of integers of one width: those that lie within both signed
// and unsigned bounds and have some known bits. Up to 64 bits, all three are as
// tight as the others allow, so equal sets are ==.
//
// The zero Range, of width 0, stands for a value about which there is no integer
// fact. It is full, and is not a constant.
type Range struct {
	// The low word, which up to 64 bits is the whole value.
	u     unsigned
	s     signed
	known known

	width int32

	// Only for wider integers; see wide.go.
	unsignedLength, signedLength uint16
	pattern                      unique.Handle[string]
}

// Full returns every integer of a width.
func Full(width int) Range {
	switch {
	case width == 0:
		return Range{}
	case width <= wordWidth:
		return Range{u: allUnsigned(width), s: allSigned(width), width: int32(width)}
	}
	length := uint16(min(width, MaxWidth+1))
	return Range{u: allUnsigned(wordWidth), s: allSigned(wordWidth), width: int32(width), unsignedLength: length, signedLength: length}
}

// Empty returns the set with no member.
func Empty(width int) Range {
	if width == 0 {
		return Range{}
	}
	u, s, _ := nothing()
	return Range{u: u, s: s, width: int32(width)}
}

// Constant returns the set whose only member is v.
func Constant(width int, v num.Value) Range {
	switch {
	case width == 0:
		return Range{}
	case width > wordWidth:
		return wideConstant(width, v)
	}
	return single(width, v.Bits())
}

// single is [Constant] for widths 1 to 64. It ignores the bits of x beyond them.
func single(width int, x uint64) Range {
	mask, s := num.Mask(width), num.SignExtend(x, width)
	x &= mask
	return Range{u: unsigned{x, x}, s: signed{s, s}, known: known{^x & mask, x}, width: int32(width)}
}

// Signed returns the integers that, read as signed, lie from least to most.
func Signed(width int, least, most int64) Range {
	switch {
	case width == 0:
		return Range{}
	case width > wordWidth:
		return signExtended(width, Signed(wordWidth, least, most))
	}
	return reduce(width, anyUnsigned(), signed{least, most}, known{})
}

// Unsigned returns the integers that, read as unsigned, lie from least to most.
func Unsigned(width int, least, most uint64) Range {
	switch {
	case width == 0:
		return Range{}
	case width > wordWidth:
		return zeroExtended(width, Unsigned(wordWidth, least, most))
	}
	return reduce(width, unsigned{least, most}, anySigned(), known{})
}

// reduce returns the integers of 1 to 64 bits that meet all three constraints,
// which may reach beyond the width.
func reduce(width int, u unsigned, s signed, k known) (r Range) {
	r.width = int32(width)
	r.set(u, s, k)
	return r
}

// set is [reduce] in place. Signed and unsigned order agree among integers of one
// sign, so the set is at most two intervals, and tightening each needs no iteration.
func (r *Range) set(u unsigned, s signed, k known) {
	width := r.size()
	mask := num.Mask(width)
	k, s = k.masked(mask), s.meet(allSigned(width))
	plus, minus := unsigned{1, 0}, unsigned{1, 0}
	if k.zeros&k.ones == 0 && !s.isEmpty() {
		if s.hi >= 0 {
			plus = k.tighten(u.meet(unsigned{uint64(max(s.lo, 0)), uint64(s.hi)}))
		}
		if s.lo < 0 && u.hi > mask>>1 {
			minus = k.tighten(u.meet(unsigned{uint64(s.lo) & mask, uint64(min(s.hi, -1)) & mask}))
		}
	}
	switch {
	case plus.isEmpty() && minus.isEmpty():
		r.u, r.s, r.known = nothing()
		return
	case plus.isEmpty():
		plus = minus
	case minus.isEmpty():
		minus = plus
	}
	r.u = unsigned{plus.lo, minus.hi}
	r.s = signed{num.SignExtend(minus.lo, width), num.SignExtend(plus.hi, width)}
	r.known = k.meet(prefix(plus).join(prefix(minus))).masked(mask)
}

// nothing returns constraints that no integer meets.
func nothing() (unsigned, signed, known) { return unsigned{1, 0}, signed{1, 0}, known{} }

func (r *Range) constraints() (unsigned, signed, known) { return r.u, r.s, r.known }

// The exported methods copy their receiver even when inlined, so the rules use these.

func (r *Range) size() int     { return int(r.width) }
func (r *Range) isEmpty() bool { return r.u.lo > r.u.hi }

// isFull is for widths 1 to 64.
func (r *Range) isFull() bool {
	return r.u.lo == 0 && r.u.hi&r.s.length()&^(r.known.zeros|r.known.ones) == num.Mask(r.size())
}

// Width returns the number of bits in each member.
func (r Range) Width() int { return int(r.width) }

// IsFull reports whether nothing is known.
func (r Range) IsFull() bool {
	if r.isWide() {
		return r == Full(r.size())
	}
	return r.width == 0 || r.isFull()
}

// IsEmpty reports whether the set has no member.
func (r Range) IsEmpty() bool { return r.u.isEmpty() }

// Constant returns the only member, if there is exactly one.
func (r Range) Constant() (num.Value, bool) {
	switch {
	case !r.isConstant():
		return num.Value{}, false
	case r.unsignedLength > wordWidth:
		return r.wideValue(), true
	}
	return num.Word(r.u.lo), true
}

func (r *Range) isConstant() bool {
	return r.u.lo == r.u.hi && r.width > 0 && (min(r.unsignedLength, r.signedLength) <= wordWidth || r.hasPattern())
}

// Contains reports whether v is a member.
func (r Range) Contains(v num.Value) bool {
	switch {
	case r.width == 0:
		return true
	case r.isWide():
		return !r.Meet(Constant(r.size(), v)).IsEmpty()
	}
	return r.has(v.Bits())
}

func (r *Range) has(x uint64) bool {
	return r.u.contains(x) && r.known.wrong(x) == 0 && r.s.contains(num.SignExtend(x, r.size()))
}

// Signed returns bounds on the members read as signed. It fails if the set is
// empty or the zero Range, or if the bounds do not fit.
func (r Range) Signed() (least, most int64, ok bool) {
	return r.s.lo, r.s.hi, r.width > 0 && !r.isEmpty() && r.signedLength <= wordWidth
}

// Unsigned is like [Range.Signed], for the members read as unsigned.
func (r Range) Unsigned() (least, most uint64, ok bool) {
	return r.u.lo, r.u.hi, r.width > 0 && !r.isEmpty() && r.unsignedLength <= wordWidth
}

// Bits returns which of the low 64 bits are clear in every member, and which set.
func (r Range) Bits() (zeros, ones uint64) { return r.known.zeros, r.known.ones }

// String gives the bounds, such as "5" or "8 to 15". They are signed, unless the
// unsigned ones are closer together or the width is 1.
func (r Range) String() string {
	switch {
	case r.isEmpty():
		return "no value"
	case r.IsFull():
		return "any value"
	}
	s, u := r.extent(true), r.extent(false)
	if r.width == 1 || new(big.Int).Sub(u.hi, u.lo).Cmp(new(big.Int).Sub(s.hi, s.lo)) < 0 {
		s = u
	}
	if s.lo.Cmp(s.hi) == 0 {
		return s.lo.String()
	}
	return s.lo.String() + " to " + s.hi.String()
}

// keys returns the bounds in one of the two orders, as numbers that compare
// as unsigned, so that a rule about order is written once.
func (r *Range) keys(isSigned bool) unsigned {
	if isSigned {
		return unsigned{uint64(r.s.lo) ^ topBit, uint64(r.s.hi) ^ topBit}
	}
	return r.u
}

// withinKeys returns the members whose keys lie in an interval.
func (r *Range) withinKeys(isSigned bool, keys unsigned) Range {
	if isSigned {
		return r.withinSigned(signed{int64(keys.lo ^ topBit), int64(keys.hi ^ topBit)})
	}
	return r.withinUnsigned(keys)
}

func (r *Range) withinUnsigned(u unsigned) Range {
	if u = r.u.meet(u); u != r.u {
		return reduce(r.size(), u, r.s, r.known)
	}
	return *r
}

func (r *Range) withinSigned(s signed) Range {
	if s = r.s.meet(s); s != r.s {
		return reduce(r.size(), r.u, s, r.known)
	}
	return *r
}

func (r *Range) withBits(k known) Range { return reduce(r.size(), r.u, r.s, r.known.meet(k)) }

// is reports whether x is the only member, of a range of any width.
func (r *Range) is(x uint64) bool { return r.u == unsigned{x, x} && r.unsignedLength <= wordWidth }

// without drops x if it is at an end; the domain has no other holes.
func (r *Range) without(x uint64) Range {
	u, s := r.u.without(x), r.s.without(num.SignExtend(x, r.size()))
	if u == r.u && s == r.s {
		return *r
	}
	return reduce(r.size(), u, s, r.known)
}

// magnitudes returns the absolute values of the low words of one sign.
func (r *Range) magnitudes(negative bool) unsigned {
	switch {
	case negative && r.s.lo < 0:
		return unsigned{-r.u.hi & num.Mask(min(r.size(), wordWidth)), -uint64(r.s.lo)}
	case !negative && r.s.hi >= 0:
		return unsigned{r.u.lo, uint64(r.s.hi)}
	}
	return unsigned{1, 0}
}

// magnitude returns the absolute values of all members.
func (r *Range) magnitude() unsigned { return r.magnitudes(false).join(r.magnitudes(true)) }
