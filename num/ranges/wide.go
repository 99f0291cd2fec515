package ranges

import (
	"math"
	"math/big"
	"unique"

	"github.com/assay/assay/num"
)

// A Range of more than 64 bits is a Range of its low word, and two lengths: how
// many bits hold every member as unsigned, and as signed. Neither is below 64, and
// at 64 the value is an extension of its low word, which then tells all. A constant
// that is no such extension keeps its pattern, interned so that == works.

func (r *Range) isWide() bool { return r.width > wordWidth }

// low returns the range of the low word.
func (r *Range) low() Range {
	return Range{u: r.u, s: r.s, known: r.known, width: min(r.width, wordWidth)}
}

// withLow returns the members whose low word is in low, a part of r.low().
func (r *Range) withLow(low Range) Range {
	switch {
	case !r.isWide():
		return low
	case low == r.low():
		return *r
	}
	return reduceWide(r.size(), low, int(r.unsignedLength), int(r.signedLength))
}

func zeroExtended(width int, low Range) Range { return reduceWide(width, low, wordWidth, width) }
func signExtended(width int, low Range) Range { return reduceWide(width, low, width, wordWidth) }

// reduceWide lets the low word and the lengths tighten each other.
func reduceWide(width int, low Range, unsignedLength, signedLength int) Range {
	unsignedLength, signedLength = max(unsignedLength, wordWidth), max(signedLength, wordWidth)
	if unsignedLength < width { // No member is negative.
		if signedLength == wordWidth {
			low = low.withinUnsigned(unsigned{0, math.MaxInt64})
		}
		unsignedLength = max(min(unsignedLength, signedLength-1), wordWidth)
		signedLength = unsignedLength + 1
	}
	switch {
	case low.isEmpty():
		return Empty(width)
	case width > MaxWidth:
		return Full(width)
	case low.s.lo >= 0 && min(unsignedLength, signedLength) == wordWidth:
		unsignedLength, signedLength = wordWidth, wordWidth
	}
	low.width, low.unsignedLength, low.signedLength = int32(width), uint16(min(unsignedLength, width)), uint16(min(signedLength, width))
	return low
}

func wideConstant(width int, v num.Value) Range {
	switch {
	case width > MaxWidth:
		return Full(width)
	case v.Wide() == nil:
		return zeroExtended(width, single(wordWidth, v.Bits()))
	}
	r := reduceWide(width, single(wordWidth, v.Bits()), v.Wide().BitLen(), num.SignedBitLen(v.Signed(width)))
	if r.signedLength > wordWidth {
		r.pattern = unique.Make(string(v.Wide().Bytes()))
	}
	return r
}

func (r *Range) hasPattern() bool { return r.pattern != unique.Handle[string]{} }

// wideValue returns the only member, which does not fit in a word.
func (r *Range) wideValue() num.Value {
	if r.hasPattern() {
		return num.FromWide(new(big.Int).SetBytes([]byte(r.pattern.Value())))
	}
	return num.FromInt64(r.s.lo, r.size())
}

func joinWide(a, b *Range) Range {
	if *a == *b {
		return *a
	}
	return reduceWide(a.size(), a.low().Join(b.low()), int(max(a.unsignedLength, b.unsignedLength)), int(max(a.signedLength, b.signedLength)))
}

func meetWide(a, b *Range) Range {
	if b.hasPattern() {
		a, b = b, a
	}
	low := a.low().Meet(b.low())
	switch {
	case !a.hasPattern():
		return reduceWide(a.size(), low, int(min(a.unsignedLength, b.unsignedLength)), int(min(a.signedLength, b.signedLength)))
	case low.isEmpty() || b.hasPattern() && a.pattern != b.pattern || a.unsignedLength > b.unsignedLength || a.signedLength > b.signedLength:
		return Empty(a.size())
	}
	return *a
}

func widenWide(r, joined *Range) Range {
	width, unsignedLength, signedLength := r.size(), int(joined.unsignedLength), int(joined.signedLength)
	if joined.unsignedLength > r.unsignedLength {
		unsignedLength = max(unsignedLength, width-1)
	}
	if joined.signedLength > r.signedLength {
		signedLength = width
	}
	return reduceWide(width, r.low().Widen(joined.low()), unsignedLength, signedLength)
}

func (r *Range) resizedWide(to int, isSigned bool) Range {
	low := r.low()
	switch {
	case to <= wordWidth:
		return low.resized(to, false)
	case !r.isWide() && isSigned:
		return signExtended(to, low.resized(wordWidth, true))
	case !r.isWide():
		return zeroExtended(to, low.resized(wordWidth, false))
	case to > r.size():
		return r.extent(isSigned).in(to, low)
	}
	return r.extent(true).in(to, low).Meet(r.extent(false).in(to, low))
}

// An extent is an interval of integers of any size. Its ends are never changed.
type extent struct{ lo, hi *big.Int }

// extent returns the bounds in one of the two orders, of a range that has a member.
func (r *Range) extent(isSigned bool) extent {
	width := r.size()
	switch {
	case isSigned && r.signedLength <= wordWidth:
		return extent{big.NewInt(r.s.lo), big.NewInt(r.s.hi)}
	case r.unsignedLength <= wordWidth:
		return extent{new(big.Int).SetUint64(r.u.lo), new(big.Int).SetUint64(r.u.hi)}
	case r.signedLength == wordWidth:
		return extent{num.FromInt64(int64(r.u.lo), width).Unsigned(), num.FromInt64(int64(r.u.hi), width).Unsigned()}
	case r.hasPattern():
		v := r.wideValue()
		if isSigned {
			return extent{v.Signed(width), v.Signed(width)}
		}
		return extent{v.Wide(), v.Wide()}
	case !isSigned || int(r.unsignedLength) < width:
		return extent{new(big.Int).SetUint64(r.u.lo), allOnes(int(r.unsignedLength))}
	}
	most := allOnes(int(r.signedLength) - 1)
	return extent{new(big.Int).Not(most), most}
}

// in returns the members that have the given low word, wrapped to a width above 64.
func (e extent) in(width int, low Range) Range {
	switch e.lo.Cmp(e.hi) {
	case 1:
		return Empty(width)
	case 0:
		return Constant(width, num.FromBig(e.lo, width))
	}
	if length := new(big.Int).Sub(e.hi, e.lo); length.IsUint64() {
		u, s := arc{num.FromBig(e.lo, wordWidth).Bits(), length.Uint64()}.bounds(wordWidth)
		low = reduce(wordWidth, low.u.meet(u), low.s.meet(s), low.known)
	}
	unsignedLength := width
	if e.lo.Sign() >= 0 {
		unsignedLength = e.hi.BitLen()
	}
	return reduceWide(width, low, unsignedLength, max(num.SignedBitLen(e.lo), num.SignedBitLen(e.hi)))
}

// corners bounds a function that is monotonic in each operand.
func corners(f func(z, x, y *big.Int) *big.Int, a, b extent) extent {
	first := f(new(big.Int), a.lo, b.lo)
	e := extent{first, first}
	for _, x := range [...]*big.Int{f(new(big.Int), a.lo, b.hi), f(new(big.Int), a.hi, b.lo), f(new(big.Int), a.hi, b.hi)} {
		e = extent{lesser(e.lo, x), greater(e.hi, x)}
	}
	return e
}

func (e extent) meet(f extent) extent { return extent{greater(e.lo, f.lo), lesser(e.hi, f.hi)} }

func lesser(x, y *big.Int) *big.Int {
	if x.Cmp(y) < 0 {
		return x
	}
	return y
}

func greater(x, y *big.Int) *big.Int {
	if x.Cmp(y) > 0 {
		return x
	}
	return y
}

func offset(x *big.Int, by int64) *big.Int { return new(big.Int).Add(x, big.NewInt(by)) }

func allOnes(length int) *big.Int { return offset(new(big.Int).SetBit(new(big.Int), length, 1), -1) }
