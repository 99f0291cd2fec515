package num

import (
	"cmp"
	"math/bits"
)

// applyWord computes a binary integer operation of at most 64 bits.
func (o *Operation) applyWord(a, b uint64) (uint64, Outcome) {
	width := o.In.Width
	mask := Mask(width)
	signBit := mask ^ mask>>1
	switch o.Kind {
	case Add:
		sum := (a + b) & mask
		return sum, o.wrapped((a^sum)&(b^sum)&signBit != 0, sum < a)
	case Sub:
		difference := (a - b) & mask
		return difference, o.wrapped((a^b)&(a^difference)&signBit != 0, a < b)
	case Mul:
		product := a * b & mask
		if o.Flags&(NSW|NUW) == 0 {
			return product, Defined
		}
		signFill := uint64(SignExtend(product, width)>>63) & mask
		return product, o.wrapped(mulHighSigned(a, b, width) != signFill, mulHighUnsigned(a, b, width) != 0)
	case DivS, DivU, RemS, RemU:
		return o.divideWord(a, b)
	case Shl, ShrS, ShrU:
		return o.shiftWord(a, b)
	case And:
		return a & b, Defined
	case Or:
		return a | b, Defined
	case Xor:
		return a ^ b, Defined
	case MinS: // Flipping the sign bit turns signed order into unsigned order.
		return min(a^signBit, b^signBit) ^ signBit, Defined
	case MaxS:
		return max(a^signBit, b^signBit) ^ signBit, Defined
	case MinU:
		return min(a, b), Defined
	case MaxU:
		return max(a, b), Defined
	case AddCarry:
		return Bool((a+b)&mask < a).low, Defined
	case MulHighS:
		return mulHighSigned(a, b, width), Defined
	case MulHighU:
		return mulHighUnsigned(a, b, width), Defined
	default: // CmpI
		if o.IntPredicate.IsSigned() {
			a, b = a^signBit, b^signBit
		}
		return Bool(o.IntPredicate.holds(cmp.Compare(a, b))).low, Defined
	}
}

// wrapped says what comes of a result that overflowed in the given senses.
func (o *Operation) wrapped(signed, unsigned bool) Outcome {
	switch {
	case signed && o.Flags&NSW != 0:
		return SignedWrap
	case unsigned && o.Flags&NUW != 0:
		return UnsignedWrap
	default:
		return Defined
	}
}

// truncated says what comes of a quotient that may have left a remainder.
func (o *Operation) truncated(remainder bool) Outcome {
	if remainder && o.Flags&Exact != 0 {
		return Inexact
	}
	return Defined
}

func (o *Operation) divideWord(a, b uint64) (uint64, Outcome) {
	width := o.In.Width
	mask := Mask(width)
	x, y := SignExtend(a, width), SignExtend(b, width)
	switch {
	case b == 0:
		return 0, DivisionByZero
	case o.Kind == DivU:
		return a / b, o.truncated(a%b != 0)
	case o.Kind == RemU:
		return a % b, Defined
	case o.Kind == RemS:
		return uint64(x%y) & mask, Defined
	case y == -1 && a == mask^mask>>1:
		return 0, DivisionOverflow
	default:
		return uint64(x/y) & mask, o.truncated(x%y != 0)
	}
}

func (o *Operation) shiftWord(a, count uint64) (uint64, Outcome) {
	width := o.In.Width
	if count >= uint64(width) {
		return 0, OversizedShift
	}
	x := SignExtend(a, width)
	if o.Kind == Shl {
		shifted := a << count & Mask(width)
		return shifted, o.wrapped(SignExtend(shifted, width)>>count != x, shifted>>count != a)
	}
	outcome := o.truncated(a&Mask(int(count)) != 0)
	if o.Kind == ShrS {
		return uint64(x>>count) & Mask(width), outcome
	}
	return a >> count, outcome
}

func mulHighUnsigned(a, b uint64, width int) uint64 {
	// Scaling one factor to a full word puts the wanted bits in the high word.
	high, _ := bits.Mul64(a<<uint(wordWidth-width), b)
	return high
}

func mulHighSigned(a, b uint64, width int) uint64 {
	high := mulHighUnsigned(a, b, width)
	if SignExtend(a, width) < 0 {
		high -= b
	}
	if SignExtend(b, width) < 0 {
		high -= a
	}
	return high & Mask(width)
}

// resize computes ExtS, ExtU and Trunc at any width.
func (o *Operation) resize(a Value) (Value, Outcome) {
	from, to := o.In.Width, o.Out.Width
	if from <= wordWidth && to <= wordWidth {
		x := SignExtend(a.low, from)
		if o.Kind == ExtS {
			return Word(uint64(x) & Mask(to)), Defined
		}
		result := a.low & Mask(to)
		return Word(result), o.wrapped(SignExtend(result, to) != x, result != a.low)
	}
	if result, ok := o.applyDouble(a, Value{}); ok {
		return result, Defined
	}
	if o.Kind == ExtS {
		return wrap(a.Signed(from), to), Defined
	}
	result := wrap(a.Unsigned(), to)
	return result, o.wrapped(o.Flags&NSW != 0 && !fitsSigned(a.Signed(from), to), !result.Equal(a))
}
