package num

import (
	"math/big"
	"math/bits"
)

// countBits computes LeadingZeros, TrailingZeros or PopCount. A count always fits in its operand's width.
func (o *Operation) countBits(a Value) Value {
	length, trailing, ones := bits.Len64(a.low), bits.TrailingZeros64(a.low), bits.OnesCount64(a.low)
	if a.wide != nil {
		length, trailing, ones = a.wide.BitLen(), int(a.wide.TrailingZeroBits()), 0
		for _, word := range a.wide.Bits() {
			ones += bits.OnesCount(uint(word))
		}
	}
	switch {
	case o.Kind == PopCount:
		return Word(uint64(ones))
	case o.Kind == LeadingZeros, length == 0:
		return Word(uint64(o.In.Width - length))
	default:
		return Word(uint64(trailing))
	}
}

// power computes PowS.
func (o *Operation) power(base, exponent Value) (Value, Outcome) {
	width := o.In.Width
	switch {
	case !exponent.IsNegative(width):
	case base.IsZero():
		return Value{}, NegativePowerOfZero
	case !base.Equal(Word(1)) && !base.Equal(FromInt64(-1, width)):
		return Value{}, Defined
	default: // only whether it is odd matters
		exponent = Word(exponent.low & 1)
	}
	if width > wordWidth {
		return FromWide(new(big.Int).Exp(base.Unsigned(), exponent.Unsigned(), powerOfTwo(width))), Defined
	}
	result := uint64(1)
	for square, rest := base.low, exponent.low; rest != 0; square, rest = square*square, rest>>1 {
		if rest&1 != 0 {
			result *= square
		}
	}
	return Word(result & Mask(width)), Defined
}
