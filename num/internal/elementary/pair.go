// Package elementary computes the transcendental functions of a float64, with the same bits on every host.
//
// Go's own are several ulps off in places, and differ between hosts. These work
// with about 65 good bits and round at the end, so a result is nearly always the
// nearest float64, and otherwise its neighbour. Special cases are those of C. A
// function of one operand must not be given NaN.
//
// Only operations that IEEE 754 defines exactly are used. The compiler may fuse a
// product with a sum, so each product is either in math.FMA or converted to
// float64, which forbids that.
package elementary

import "math"

// pair is the number hi + lo, where hi is that sum rounded.
type pair struct{ hi, lo float64 }

var (
	one    = pair{hi: 1}
	ln2    = pair{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56}
	halfPi = pair{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54}
)

// tiny is the magnitude below which x³ is lost in x.
const tiny = 0x1p-27

func exactly(x float64) pair { return pair{hi: x} }

// sum is exact.
func sum(a, b float64) pair {
	hi := a + b
	ofB := hi - a
	return pair{hi, (a - (hi - ofB)) + (b - ofB)}
}

// orderedSum is exact if a is zero or no smaller than b.
func orderedSum(a, b float64) pair {
	hi := a + b
	return pair{hi, b - (hi - a)}
}

// product is exact unless it leaves the normal range.
func product(a, b float64) pair {
	hi := float64(a * b)
	return pair{hi, math.FMA(a, b, -hi)}
}

func (x pair) negated() pair { return pair{-x.hi, -x.lo} }

// plus is off by about 2^-105 of the larger operand.
func (x pair) plus(y pair) pair {
	s := sum(x.hi, y.hi)
	return orderedSum(s.hi, s.lo+(x.lo+y.lo))
}

func (x pair) minus(y pair) pair { return x.plus(y.negated()) }

func (x pair) times(y pair) pair {
	p := product(x.hi, y.hi)
	return orderedSum(p.hi, math.FMA(x.lo, y.hi, math.FMA(x.hi, y.lo, p.lo)))
}

func (x pair) over(y pair) pair {
	q := x.hi / y.hi
	rest := math.FMA(-q, y.lo, math.FMA(-q, y.hi, x.hi)+x.lo)
	return orderedSum(q, rest/y.hi)
}

func (x pair) sqrt() pair {
	if x.hi == 0 {
		return x
	}
	root := math.Sqrt(x.hi)
	return orderedSum(root, (math.FMA(-root, root, x.hi)+x.lo)/(root+root))
}

// scaled returns x * 2^n, for n up to ±2044.
func (x pair) scaled(n int) pair {
	first, second := twoTo(n/2), twoTo(n-n/2)
	return pair{float64(x.hi * first * second), float64(x.lo * first * second)}
}

// twoTo returns 2^n, which must be a normal number.
func twoTo(n int) float64 { return math.Float64frombits(uint64(n+1023) << 52) }

// polynomial returns the sum of coefficients[n] * x^n. The terms after the precise ones
// must be small, since they are added up in plain float64.
func polynomial(x pair, coefficients []pair, precise int) pair {
	var tail float64
	for n := len(coefficients) - 1; n >= precise; n-- {
		tail = math.FMA(tail, x.hi, coefficients[n].hi)
	}
	// Horner's rule runs on hi alone, and gathers what each step loses in lo.
	hi, lo := tail, 0.0
	for n := precise - 1; n >= 0; n-- {
		p := product(hi, x.hi)
		s := sum(p.hi, coefficients[n].hi)
		hi, lo = s.hi, math.FMA(lo, x.hi, math.FMA(hi, x.lo, p.lo+s.lo+coefficients[n].lo))
	}
	return orderedSum(hi, lo)
}

// series returns the coefficients that start with one and go on by the given ratios, each to the one before.
func series(length int, ratio func(n int) (numerator, denominator int)) []pair {
	coefficients := make([]pair, length)
	coefficients[0] = one
	for n := 1; n < length; n++ {
		numerator, denominator := ratio(n)
		coefficients[n] = coefficients[n-1].times(exactly(float64(numerator))).over(exactly(float64(denominator)))
	}
	return coefficients
}
