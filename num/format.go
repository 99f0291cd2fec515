package num

import (
	"math"
	"math/big"
)

// A Format is a binary floating-point encoding. Formats are compared by pointer,
// and must not be changed.
type Format struct {
	Name  string // as MLIR spells the type
	Width int

	fractionBits int // not counting the leading one
	bias         int
	layout       layout
}

// A layout says which patterns of a format are not ordinary numbers.
type layout uint8

const (
	ieee         layout = iota // the top exponent holds the infinities and NaNs
	x87                        // as ieee, but the leading one is stored
	allOnesNaN                 // no infinity; the top magnitude is NaN
	minusZeroNaN               // no infinity; the pattern of -0 is NaN
	finiteOnly                 // no infinity and no NaN
	powersOfTwo                // as allOnesNaN, with no sign, zero or subnormals
)

// The float types of MLIR 22.
var (
	F16  = &Format{"f16", 16, 10, 15, ieee}
	BF16 = &Format{"bf16", 16, 7, 127, ieee}
	TF32 = &Format{"tf32", 19, 10, 127, ieee}
	F32  = &Format{"f32", 32, 23, 127, ieee}
	F64  = &Format{"f64", 64, 52, 1023, ieee}
	F80  = &Format{"f80", 80, 63, 16383, x87}
	F128 = &Format{"f128", 128, 112, 16383, ieee}

	F4E2M1FN      = &Format{"f4E2M1FN", 4, 1, 1, finiteOnly}
	F6E2M3FN      = &Format{"f6E2M3FN", 6, 3, 1, finiteOnly}
	F6E3M2FN      = &Format{"f6E3M2FN", 6, 2, 3, finiteOnly}
	F8E3M4        = &Format{"f8E3M4", 8, 4, 3, ieee}
	F8E4M3        = &Format{"f8E4M3", 8, 3, 7, ieee}
	F8E4M3B11FNUZ = &Format{"f8E4M3B11FNUZ", 8, 3, 11, minusZeroNaN}
	F8E4M3FN      = &Format{"f8E4M3FN", 8, 3, 7, allOnesNaN}
	F8E4M3FNUZ    = &Format{"f8E4M3FNUZ", 8, 3, 8, minusZeroNaN}
	F8E5M2        = &Format{"f8E5M2", 8, 2, 15, ieee}
	F8E5M2FNUZ    = &Format{"f8E5M2FNUZ", 8, 2, 16, minusZeroNaN}
	F8E8M0FNU     = &Format{"f8E8M0FNU", 8, 0, 127, powersOfTwo}
)

// Formats lists every format.
var Formats = []*Format{
	F16, BF16, TF32, F32, F64, F80, F128,
	F4E2M1FN, F6E2M3FN, F6E3M2FN,
	F8E3M4, F8E4M3, F8E4M3B11FNUZ, F8E4M3FN, F8E4M3FNUZ, F8E5M2, F8E5M2FNUZ, F8E8M0FNU,
}

func (f *Format) String() string { return f.Name }

// Type returns the scalar type of this format.
func (f *Format) Type() Type { return Type{Width: f.Width, Format: f} }

// Precision returns the number of significant bits in a normal number.
func (f *Format) Precision() int { return f.fractionBits + 1 }

// minExponent returns the exponent of the least normal number.
func (f *Format) minExponent() int {
	if f.layout == powersOfTwo {
		return -f.bias
	}
	return 1 - f.bias
}

// isNative reports whether float64 holds every value of f, and f has the same
// special values, so that the host's arithmetic can stand in for the exact path.
func (f *Format) isNative() bool { return f.layout == ieee && f.Width <= wordWidth }

// FromFloat64 rounds x to nearest even. Any NaN gives the positive quiet NaN.
//
// A format without infinities gives NaN for what is too large, and one without
// NaNs too gives its greatest number for that, and zero for NaN. An unsigned
// format drops the sign.
func (f *Format) FromFloat64(x float64) Value {
	if f.isNative() {
		return Word(f.narrow(x))
	}
	return f.encode(F64.decode(Word(math.Float64bits(x))), NearestEven)
}

// Float64 returns the float64 nearest to v, which is exact up to 64 bits.
func (f *Format) Float64(v Value) float64 {
	if f.isNative() {
		return f.widen(v.low)
	}
	return math.Float64frombits(F64.encode(f.decode(v), NearestEven).low)
}

// NaN returns the positive quiet NaN, or zero if the format has no NaN.
func (f *Format) NaN() Value { return f.FromFloat64(math.NaN()) }

// Greatest returns the greatest finite number.
func (f *Format) Greatest() Value { return f.pack(false, f.greatestFinite()) }

// LeastNormal returns the least positive number that has the full precision.
func (f *Format) LeastNormal() Value {
	return f.encode(fromInteger(big.NewInt(1), f.minExponent()), NearestEven)
}

// IsNaN reports whether v is not a number.
func (f *Format) IsNaN(v Value) bool {
	if f.isNative() {
		return v.low&^f.signBit() > f.infinity()
	}
	return f.decode(v).class == notANumber
}

// IsInf reports whether v is an infinity of either sign.
func (f *Format) IsInf(v Value) bool {
	if f.isNative() {
		return v.low&^f.signBit() == f.infinity()
	}
	return f.decode(v).class == infinite
}

// negate flips the sign bit, where the format has one for that value.
func (f *Format) negate(v Value) Value {
	switch {
	case f.Width > wordWidth:
		x := v.Unsigned()
		return FromWide(x.SetBit(x, f.Width-1, x.Bit(f.Width-1)^1))
	case f.layout == powersOfTwo, f.layout == minusZeroNaN && v.low&^f.signBit() == 0:
		return v
	default:
		return Word(v.low ^ f.signBit())
	}
}

// signBit is for formats of at most 64 bits.
func (f *Format) signBit() uint64 { return 1 << uint(f.Width-1) }
