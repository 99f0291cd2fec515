package num

import (
	"cmp"
	"math/big"
	"math/bits"
)

// double is a pattern of up to 128 bits. Hashes, random numbers and modular
// products use such types in their inner loops, where math/big would allocate several times an op.
type double struct{ high, low uint64 }

// hasDoubles is false where a big.Word is not 64 bits.
const hasDoubles = bits.UintSize == wordWidth

func doubleOf(v Value) double {
	if v.wide == nil {
		return double{low: v.low}
	}
	return double{uint64(v.wide.Bits()[1]), v.low}
}

// value wraps d to a width, with at most one allocation.
func (d double) value(width int) Value {
	if width <= wordWidth {
		return Word(d.low & Mask(width))
	}
	if d.high &= Mask(width - wordWidth); d.high == 0 {
		return Word(d.low)
	}
	both := &struct {
		number big.Int
		words  [2]big.Word
	}{words: [2]big.Word{big.Word(d.low), big.Word(d.high)}}
	return Value{low: d.low, wide: both.number.SetBits(both.words[:])}
}

// signExtended reads the low width bits as two's complement.
func (d double) signExtended(width int) double {
	if width > wordWidth {
		return double{uint64(SignExtend(d.high, width-wordWidth)), d.low}
	}
	x := SignExtend(d.low, width)
	return double{uint64(x >> (wordWidth - 1)), uint64(x)}
}

// applyDouble computes the usual operations that promise nothing, and reports whether o is one.
func (o *Operation) applyDouble(a, b Value) (Value, bool) {
	width := o.In.Width
	if !hasDoubles || max(width, o.Out.Width) > 2*wordWidth || o.Flags&(NSW|NUW|Exact) != 0 {
		return Value{}, false
	}
	x := doubleOf(a)
	switch o.Kind {
	case ExtS:
		return x.signExtended(width).value(o.Out.Width), true
	case ExtU, Trunc:
		return x.value(o.Out.Width), true
	default:
	}
	y := doubleOf(b)
	shifts, count := y.high == 0 && y.low < uint64(width), y.low
	var r double
	var carry uint64
	switch {
	case o.Kind == Add:
		r.low, carry = bits.Add64(x.low, y.low, 0)
		r.high = x.high + y.high + carry
	case o.Kind == Sub:
		r.low, carry = bits.Sub64(x.low, y.low, 0)
		r.high = x.high - y.high - carry
	case o.Kind == Mul:
		r.high, r.low = bits.Mul64(x.low, y.low)
		r.high += x.high*y.low + x.low*y.high
	case o.Kind == And:
		r = double{x.high & y.high, x.low & y.low}
	case o.Kind == Or:
		r = double{x.high | y.high, x.low | y.low}
	case o.Kind == Xor:
		r = double{x.high ^ y.high, x.low ^ y.low}
	// A count that wraps below zero shifts everything out.
	case o.Kind == Shl && shifts:
		r = double{x.high<<count | x.low>>(wordWidth-count) | x.low<<(count-wordWidth), x.low << count}
	case o.Kind == ShrU && shifts:
		r = double{x.high >> count, x.low>>count | x.high<<(wordWidth-count) | x.high>>(count-wordWidth)}
	case o.Kind == DivU && y.high == 0 && y.low != 0:
		r.high = x.high / y.low
		r.low, _ = bits.Div64(x.high%y.low, x.low, y.low)
	case o.Kind == RemU && y.high == 0 && y.low != 0:
		r.low = bits.Rem64(x.high, x.low, y.low)
	case o.Kind == CmpI:
		if o.IntPredicate.IsSigned() {
			signBit := uint64(1) << (width - wordWidth - 1)
			x.high, y.high = x.high^signBit, y.high^signBit
		}
		return Bool(o.IntPredicate.holds(cmp.Or(cmp.Compare(x.high, y.high), cmp.Compare(x.low, y.low)))), true
	default:
		return Value{}, false
	}
	return r.value(width), true
}
