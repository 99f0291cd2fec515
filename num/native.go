package num

import (
	"cmp"
	"math"
	"math/bits"
)

// The quick path for floats: compute in float64, then round to the format.
//
// That rounds twice, but for + - * / and the square root the result is the same as rounding once,
// because float64 has more than twice the precision of any narrower format, and
// none of them reaches its subnormals. Integers do not have that guarantee, so
// they are rounded directly.

const (
	f64FractionBits = 52
	f64Bias         = 1023
)

func (o *Operation) applyNative(a, b, c uint64) (uint64, Outcome) {
	switch o.Kind {
	case SIToF:
		x := SignExtend(a, o.In.Width)
		if x < 0 {
			return o.Out.Format.signBit() | o.Out.Format.roundWord(-uint64(x), 0), Defined
		}
		return o.Out.Format.roundWord(a, 0), Defined
	case UIToF:
		return o.Out.Format.roundWord(a, 0), Defined
	case FToSI, FToUI:
		return o.nativeToInteger(math.Trunc(o.In.Format.widen(a)))
	case ExtF, TruncF:
		return o.Out.Format.narrow(o.In.Format.widen(a)), Defined
	default:
	}
	f := o.In.Format
	x, y := f.widen(a), f.widen(b)
	if o.Kind == FMA {
		return f.narrow(f.nativeFMA(x, y, f.widen(c))), Defined
	}
	if o.Kind != CmpF {
		return f.narrow(nativeArithmetic(o.Kind, x, y)), Defined
	}
	if math.IsNaN(x) || math.IsNaN(y) {
		return Bool(o.FloatPredicate.holdsForNaN()).low, Defined
	}
	return Bool(o.FloatPredicate.holds(cmp.Compare(x, y))).low, Defined
}

// basicArithmetic computes a kind from AddF to DivF, or MaximumF or MinimumF.
func basicArithmetic[F float32 | float64](kind Kind, x, y F) F {
	switch kind {
	case AddF:
		return x + y
	case SubF:
		return x - y
	case MulF:
		return x * y
	case MaximumF:
		return max(x, y)
	case MinimumF:
		return min(x, y)
	default:
		return x / y
	}
}

func nativeArithmetic(kind Kind, x, y float64) float64 {
	switch kind {
	case AddF, SubF, MulF, DivF:
		return basicArithmetic(kind, x, y)
	case RemF:
		return nativeRemainder(x, y)
	case MaximumF, MinimumF, MaxNumF, MinNumF:
		return nativeExtremum(kind, x, y)
	case Sqrt:
		return math.Sqrt(x)
	case RoundEven:
		return math.RoundToEven(x)
	case Floor:
		return math.Floor(x)
	case Ceil:
		return math.Ceil(x)
	case RoundToZero:
		return math.Trunc(x)
	case RoundAway:
		return math.Round(x)
	default:
		return transcendental(kind, x, y)
	}
}

func nativeExtremum(kind Kind, x, y float64) float64 {
	switch skipsNaN := kind == MaxNumF || kind == MinNumF; {
	case skipsNaN && math.IsNaN(x):
		return y
	case skipsNaN && math.IsNaN(y):
		return x
	case kind == MaximumF || kind == MaxNumF:
		return max(x, y)
	default:
		return min(x, y)
	}
}

// nativeFMA returns a number that rounds to f as x*y + z does.
func (f *Format) nativeFMA(x, y, z float64) float64 {
	if f == F64 {
		return math.FMA(x, y, z)
	}
	product := float64(x * y) // exact, as the factors are narrow
	sum := product + z
	ofZ := sum - product
	lost := (product - (sum - ofZ)) + (z - ofZ)
	// An inexact sum must not pass for a tie, so of its two neighbours the odd one stands for it.
	if math.Abs(lost) > 0 && math.Float64bits(sum)&1 == 0 {
		return math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return sum
}

// nativeRemainder is math.Mod, a word at a time instead of a bit at a time: an op
// that costs one step must not take tens of microseconds.
func nativeRemainder(x, y float64) float64 {
	switch {
	case math.IsNaN(x), math.IsNaN(y), math.IsInf(x, 0), y == 0:
		return math.NaN()
	case math.Abs(x) < math.Abs(y):
		return x
	}
	dividend, dividendExponent := F64.unpackWord(math.Float64bits(x))
	divisor, exponent := F64.unpackWord(math.Float64bits(y))
	remainder := dividend % divisor
	for gap := dividendExponent - exponent; gap > 0; gap -= wordWidth {
		shift := uint(min(gap, wordWidth))
		_, remainder = bits.Div64(remainder>>(wordWidth-shift), remainder<<shift, divisor)
	}
	return math.Copysign(math.Float64frombits(F64.roundWord(remainder, exponent)), x)
}

// nativeToInteger converts a whole number, an infinity or a NaN.
func (o *Operation) nativeToInteger(x float64) (uint64, Outcome) {
	width := o.Out.Width
	limit := exp2(width)
	switch {
	case x == 0:
		return 0, Defined
	case o.Kind == FToUI && 0 < x && x < limit:
		return uint64(x), Defined
	case o.Kind == FToSI && -limit/2 <= x && x < limit/2:
		return uint64(int64(x)) & Mask(width), Defined
	default:
		return 0, OutOfRange
	}
}

// exp2 returns 2^n, which must be a normal float64.
func exp2(n int) float64 { return math.Float64frombits(uint64(n+f64Bias) << f64FractionBits) }

// infinity returns the pattern of positive infinity in a native format.
func (f *Format) infinity() uint64 { return (f.signBit() - 1) &^ Mask(f.fractionBits) }

// unpackWord returns the magnitude of a finite pattern as significand * 2^exponent.
func (f *Format) unpackWord(pattern uint64) (significand uint64, exponent int) {
	significand = pattern & Mask(f.fractionBits)
	biased := int(pattern &^ f.signBit() >> uint(f.fractionBits))
	if biased != 0 {
		significand |= 1 << uint(f.fractionBits)
	}
	return significand, max(biased, 1) - f.bias - f.fractionBits
}

// widen returns the value of a pattern of a native format.
func (f *Format) widen(pattern uint64) float64 {
	switch f {
	case F64:
		return math.Float64frombits(pattern)
	case F32:
		return float64(math.Float32frombits(uint32(pattern)))
	}
	var x float64
	switch magnitude := pattern &^ f.signBit(); {
	case magnitude > f.infinity():
		return math.NaN()
	case magnitude == f.infinity():
		x = math.Inf(1)
	default:
		significand, exponent := f.unpackWord(pattern)
		x = float64(significand) * exp2(exponent)
	}
	if pattern&f.signBit() != 0 {
		return -x
	}
	return x
}

// narrow rounds x to a native format.
func (f *Format) narrow(x float64) uint64 {
	switch {
	case math.IsNaN(x):
		return f.infinity() | 1<<uint(f.fractionBits-1)
	case f == F64:
		return math.Float64bits(x)
	case f == F32 && math.Abs(x) <= math.MaxFloat32: // Go leaves overflow to the host.
		return uint64(math.Float32bits(float32(x)))
	}
	// An infinity unpacks as 2^1024, which rounds to the infinity of f.
	pattern := f.roundWord(F64.unpackWord(math.Float64bits(x)))
	if math.Signbit(x) {
		return pattern | f.signBit()
	}
	return pattern
}

// roundWord rounds significand * 2^exponent to nearest even in a native format.
func (f *Format) roundWord(significand uint64, exponent int) uint64 {
	if significand == 0 {
		return 0
	}
	top := max(exponent+bits.Len64(significand)-1, f.minExponent())
	switch excess := top - f.fractionBits - exponent; {
	case excess <= 0:
		significand <<= uint(-excess)
	case excess > wordWidth:
		return 0
	default:
		const half = 1 << (wordWidth - 1)
		lost := significand << uint(wordWidth-excess)
		significand >>= uint(excess)
		if lost > half || lost == half && significand&1 != 0 {
			significand++
		}
	}
	// The leading one adds 1 to the exponent field, and so does a carry out of it.
	return min(uint64(top-f.minExponent())<<uint(f.fractionBits)+significand, f.infinity())
}
