package elementary

import (
	"math"
	"math/bits"
)

// These are sin(r) / r and cos(r) in powers of r², for r up to π/4.
var (
	sinSeries = series(11, func(n int) (int, int) { return -1, 2 * n * (2*n + 1) })
	cosSeries = series(11, func(n int) (int, int) { return -1, 2 * n * (2*n - 1) })
)

// twoOverPi has the binary digits of 2/π. The first word is those before the point.
var twoOverPi = [...]uint64{
	0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
	0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
	0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
	0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
}

// leading returns the top word of high:low shifted left by n, which is less than 64.
func leading(high, low uint64, n int) uint64 { return high<<n | low>>(64-n) }

// reduceByHalfPi returns r within ±π/4 such that a finite, positive x is r + quarters * π/2, but for whole turns.
func reduceByHalfPi(x float64) (r pair, quarters uint64) {
	if x <= math.Pi/4 {
		return exactly(x), 0
	}
	pattern := math.Float64bits(x)
	significand, exponent := pattern&(1<<52-1)|1<<52, int(pattern>>52)-1075
	// Earlier digits of 2/π add only whole turns. Three words of them give two bits of quarters, and
	// leave 75 good bits of the rest even for the float64 that is closest to a multiple of π/2.
	first := exponent - 2 + 64
	digits := func(i int) uint64 { return leading(twoOverPi[first/64+i], twoOverPi[first/64+i+1], first%64) }
	carried, low := bits.Mul64(significand, digits(2))
	high, middle := bits.Mul64(significand, digits(1))
	middle, carry := bits.Add64(middle, carried, 0)
	high += significand*digits(0) + carry

	quarters = high >> 62
	high, middle, low = leading(high, middle, 2), leading(middle, low, 2), low<<2
	unit := halfPi
	if high>>63 != 0 { // the next multiple is nearer
		quarters, high, middle, low, unit = quarters+1, ^high, ^middle, ^low, unit.negated()
	}
	zeros := bits.LeadingZeros64(high)
	high, middle = leading(high, middle, zeros), leading(middle, low, zeros)
	fraction := orderedSum(float64(int64(high>>11)), float64(float64(int64(leading(high, middle, 53)>>11))*0x1p-53))
	return fraction.scaled(-53 - zeros).times(unit), quarters
}

// sine returns sin(r + quarters * π/2).
func sine(r pair, quarters uint64) pair {
	var result pair
	if square := r.times(r); quarters&1 == 0 {
		result = r.times(polynomial(square, sinSeries, 4))
	} else {
		result = polynomial(square, cosSeries, 4)
	}
	if quarters&2 != 0 {
		return result.negated()
	}
	return result
}

// oddPeriodic extends f, which is given a reduced angle, to every x.
func oddPeriodic(x float64, f func(r pair, quarters uint64) pair) float64 {
	switch {
	case math.Abs(x) < tiny:
		return x
	case math.IsInf(x, 0):
		return math.NaN()
	case x < 0:
		return -f(reduceByHalfPi(-x)).hi
	default:
		return f(reduceByHalfPi(x)).hi
	}
}

// Sin returns the sine.
func Sin(x float64) float64 { return oddPeriodic(x, sine) }

// Cos returns the cosine.
func Cos(x float64) float64 {
	if math.IsInf(x, 0) {
		return math.NaN()
	}
	r, quarters := reduceByHalfPi(math.Abs(x))
	return sine(r, quarters+1).hi
}

// Tan returns the tangent.
func Tan(x float64) float64 {
	return oddPeriodic(x, func(r pair, quarters uint64) pair { return sine(r, quarters).over(sine(r, quarters+1)) })
}

// atanOfQuarters has atan(n/4).
var atanOfQuarters = [...]pair{
	{},
	{0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
	{0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
	{0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
	{0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
}

// angle returns the angle of the point (x, y) or, if it is leftward, of (-x, y).
// Neither x nor y is negative, and the greater is of moderate size.
func angle(y, x pair, leftward bool) float64 {
	steep := y.hi > x.hi
	if steep {
		x, y = y, x
	}
	// Turn the point back by the nearest angle of the table.
	n := int(math.FMA(y.hi/x.hi, 4, 0.5))
	slope := exactly(float64(float64(n) / 4))
	s := y.minus(x.times(slope)).over(x.plus(y.times(slope)))
	result := atanOfQuarters[n].plus(s.times(polynomial(s.times(s).negated(), atanhSeries[:12], 3)))
	if steep {
		result = halfPi.minus(result)
	}
	if leftward {
		result = halfPi.plus(halfPi).minus(result)
	}
	return result.hi
}

// otherLeg returns sqrt(1 - x²).
func otherLeg(x float64) pair { return sum(1, x).times(sum(1, -x)).sqrt() }

// Asin returns the inverse sine.
func Asin(x float64) float64 {
	if math.Abs(x) > 1 {
		return math.NaN()
	}
	return math.Copysign(angle(exactly(math.Abs(x)), otherLeg(x), false), x)
}

// Acos returns the inverse cosine.
func Acos(x float64) float64 {
	if math.Abs(x) > 1 {
		return math.NaN()
	}
	return angle(otherLeg(x), exactly(math.Abs(x)), x < 0)
}

// Atan returns the inverse tangent.
func Atan(x float64) float64 { return Atan2(x, 1) }

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	rise, run := math.Abs(y), math.Abs(x)
	switch slope := rise / run; {
	case math.IsNaN(x), math.IsNaN(y):
		return math.NaN()
	case rise == 0:
		run = 1
	case rise == run: // both may be infinite
		rise, run = 1, 1
	case slope > huge*huge:
		rise, run = 1, 0
	case slope < 1/(huge*huge):
		rise, run = slope, 1
	}
	_, exponent := math.Frexp(max(rise, run))
	return math.Copysign(angle(exactly(rise).scaled(1-exponent), exactly(run).scaled(1-exponent), math.Signbit(x)), y)
}
