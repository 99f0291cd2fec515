package num

import (
	"cmp"
	"math/big"
	"math/bits"
)

// A Double is a pattern of up to 128 bits. Hashes, random numbers and modular
// products use such types in their inner loops, where math/big would allocate several times an op.
type Double struct{ High, Low uint64 }

// DoubleWidth is the widest pattern that a [Double] holds.
const DoubleWidth = 2 * wordWidth

// bigWordsPerWord is 2 on a 32-bit host.
const bigWordsPerWord = wordWidth / bits.UintSize

// Double returns a pattern that has at most 128 bits.
func (v Value) Double() Double {
	d := Double{Low: v.low}
	if v.wide != nil {
		for i, word := range v.wide.Bits()[bigWordsPerWord:] {
			d.High |= uint64(word) << (i * bits.UintSize)
		}
	}
	return d
}

// Value returns the same pattern, with at most one allocation.
func (d Double) Value() Value {
	if d.High == 0 {
		return Word(d.Low)
	}
	both := new(struct {
		number big.Int
		words  [2 * bigWordsPerWord]big.Word
	})
	for i := range both.words {
		both.words[i] = big.Word(d.Shr(uint64(i * bits.UintSize)).Low)
	}
	return Value{low: d.Low, wide: both.number.SetBits(both.words[:])}
}

// Add returns the sum modulo 2^128.
func (d Double) Add(e Double) Double {
	low, carry := bits.Add64(d.Low, e.Low, 0)
	return Double{d.High + e.High + carry, low}
}

// Sub returns the difference modulo 2^128.
func (d Double) Sub(e Double) Double {
	low, borrow := bits.Sub64(d.Low, e.Low, 0)
	return Double{d.High - e.High - borrow, low}
}

// Mul returns the product modulo 2^128.
func (d Double) Mul(e Double) Double {
	high, low := bits.Mul64(d.Low, e.Low)
	return Double{high + d.High*e.Low + d.Low*e.High, low}
}

// Shl shifts left. In it and in Shr, a count that wraps below zero shifts everything out.
func (d Double) Shl(count uint64) Double {
	return Double{d.High<<count | d.Low>>(wordWidth-count) | d.Low<<(count-wordWidth), d.Low << count}
}

// Shr shifts right, and fills with zeros.
func (d Double) Shr(count uint64) Double {
	return Double{d.High >> count, d.Low>>count | d.High<<(wordWidth-count) | d.High>>(count-wordWidth)}
}

func (d Double) wrap(width int) Double {
	if width <= wordWidth {
		return Double{0, d.Low & Mask(width)}
	}
	return Double{d.High & Mask(width-wordWidth), d.Low}
}

// signExtended reads the low width bits as two's complement.
func (d Double) signExtended(width int) Double {
	if width > wordWidth {
		return Double{uint64(SignExtend(d.High, width-wordWidth)), d.Low}
	}
	x := SignExtend(d.Low, width)
	return Double{uint64(x >> (wordWidth - 1)), uint64(x)}
}

// signFill has every bit equal to the top one of d.
func (d Double) signFill() Double {
	fill := uint64(int64(d.High) >> (wordWidth - 1))
	return Double{fill, fill}
}

func (d Double) xor(e Double) Double { return Double{d.High ^ e.High, d.Low ^ e.Low} }

// negatedBy returns -d for a fill of ones, and d for one of zeros.
func (d Double) negatedBy(fill Double) Double { return d.xor(fill).Sub(fill) }

func (d Double) compare(e Double) int {
	return cmp.Or(cmp.Compare(d.High, e.High), cmp.Compare(d.Low, e.Low))
}

func (d Double) bitLen() int {
	if d.High != 0 {
		return wordWidth + bits.Len64(d.High)
	}
	return bits.Len64(d.Low)
}

// ApplyDouble is a quick form of Apply for integers, the wider of whose two types has 65 to 128 bits.
// It reports false if the outcome is not [Defined], and for some rare cases that it leaves to Apply.
func (o *Operation) ApplyDouble(x, y Double) (Double, bool) {
	width := o.In.Width
	if max(width, o.Out.Width) > DoubleWidth || o.Flags&(NSW|NUW|Exact) != 0 && !o.keepsPromises(x, y) {
		return Double{}, false
	}
	var r Double
	switch shifts := y.High == 0 && y.Low < uint64(width); o.Kind {
	case ExtS:
		r = x.signExtended(width)
	case ExtU, Trunc:
		r = x
	case Add:
		r = x.Add(y)
	case Sub:
		r = x.Sub(y)
	case Mul:
		r = x.Mul(y)
	case And:
		r = Double{x.High & y.High, x.Low & y.Low}
	case Or:
		r = Double{x.High | y.High, x.Low | y.Low}
	case Xor:
		r = x.xor(y)
	case Shl:
		return x.Shl(y.Low).wrap(width), shifts
	case ShrU:
		return x.Shr(y.Low), shifts
	case ShrS:
		x = x.signExtended(width)
		return x.xor(x.signFill()).Shr(y.Low).xor(x.signFill()).wrap(width), shifts
	case DivS, DivU, RemS, RemU:
		return o.divideDouble(x, y)
	case MinS, MinU, MaxS, MaxU:
		if r = y; (o.orderDoubles(x, y, o.Kind == MinS || o.Kind == MaxS) < 0) == (o.Kind == MinS || o.Kind == MinU) {
			r = x
		}
	case CmpI:
		r.Low = Bool(o.IntPredicate.holds(o.orderDoubles(x, y, o.IntPredicate.IsSigned()))).low
	default:
		return Double{}, false
	}
	return r.wrap(o.Out.Width), true
}

func (o *Operation) orderDoubles(x, y Double, signed bool) int {
	if signed {
		signBit := uint64(1) << (o.In.Width - wordWidth - 1)
		x.High, y.High = x.High^signBit, y.High^signBit
	}
	return x.compare(y)
}

// keepsPromises reports whether the operands are so far from the limits that no flag can be broken.
func (o *Operation) keepsPromises(x, y Double) bool {
	fits := func(xBits, yBits int) bool {
		switch o.Kind {
		case Add:
			return max(xBits, yBits) < o.In.Width
		case Sub:
			return max(xBits, yBits) < o.In.Width && (o.Flags&NUW == 0 || x.compare(y) >= 0)
		case Mul:
			return xBits+yBits <= o.In.Width
		default:
			return false
		}
	}
	signedBits := func(d Double) int {
		d = d.signExtended(o.In.Width)
		return d.xor(d.signFill()).bitLen() + 1
	}
	return o.Flags&Exact == 0 && (o.Flags&NUW == 0 || fits(x.bitLen(), y.bitLen())) && (o.Flags&NSW == 0 || fits(signedBits(x), signedBits(y)))
}

// divideDouble takes a divisor whose magnitude fits in a word.
func (o *Operation) divideDouble(x, y Double) (Double, bool) {
	width := o.In.Width
	var xFill, yFill Double
	if o.Kind == DivS || o.Kind == RemS {
		x, y = x.signExtended(width), y.signExtended(width)
		xFill, yFill = x.signFill(), y.signFill()
		x, y = x.negatedBy(xFill), y.negatedBy(yFill)
	}
	if y.High != 0 || y.Low == 0 || y.Low == 1 && yFill.Low != 0 {
		return Double{}, false
	}
	if o.Kind == RemS || o.Kind == RemU {
		return Double{0, bits.Rem64(x.High, x.Low, y.Low)}.negatedBy(xFill).wrap(width), true
	}
	low, _ := bits.Div64(x.High%y.Low, x.Low, y.Low)
	return Double{x.High / y.Low, low}.negatedBy(xFill.xor(yFill)).wrap(width), true
}

func (o *Operation) applyDouble(a, b Value) (Value, bool) {
	if o.In.Width > DoubleWidth {
		return Value{}, false
	}
	result, ok := o.ApplyDouble(a.Double(), b.Double())
	return result.Value(), ok
}
