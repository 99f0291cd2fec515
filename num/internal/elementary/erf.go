package elementary

import "math"

var (
	twoOverSqrtPi = pair{0x1.20dd750429b6dp+0, 0x1.1ae3a914fed80p-56}

	// erfSeries is erf(x) / (2x/√π) in powers of x².
	erfSeries = series(38, func(n int) (int, int) { return 1 - 2*n, n * (2*n + 1) })
)

const (
	// seriesLimit is where the series gives way to the continued fraction.
	seriesLimit = 2
	// erfcVanishes is a point, with a margin, beyond which erfc is zero.
	erfcVanishes = 28
)

// smallErf returns erf(x) within seriesLimit.
func smallErf(x float64) pair {
	length, precise := len(erfSeries), 22
	if math.Abs(x) < 1 {
		length, precise = 22, 8
	}
	// Scaling keeps the low part from underflowing.
	const margin = 128
	return polynomial(product(x, x), erfSeries[:length], precise).times(twoOverSqrtPi).times(exactly(x).scaled(margin)).scaled(-margin)
}

// largeErfc returns erfc(x) from seriesLimit on, by the continued fraction
//
//	2x/√π e^-x² / (2x² + 1 - 1·2/(2x² + 5 - 3·4/(2x² + 9 - ...))).
func largeErfc(x float64) pair {
	x = min(x, erfcVanishes)
	square := product(x, x)
	twice := square.plus(square)
	// Each level damps the error of those below it, so only the top few need a pair.
	const precise = 3
	n := 8 + int(160/square.hi)
	rough := twice.hi + float64(4*n+1)
	for ; n > precise; n-- {
		rough = twice.hi + float64(4*n-3) - float64(2*n*(2*n-1))/rough
	}
	denominator := exactly(rough)
	for ; n > 0; n-- {
		denominator = twice.plus(exactly(float64(4*n - 3))).minus(exactly(float64(2 * n * (2*n - 1))).over(denominator))
	}
	m, k := exp(square.negated())
	return m.times(twoOverSqrtPi).times(exactly(x)).over(denominator).scaled(k)
}

// Erf returns the error function.
func Erf(x float64) float64 {
	if math.Abs(x) < seriesLimit {
		return math.Copysign(smallErf(x).hi, x)
	}
	return math.Copysign(one.minus(largeErfc(math.Abs(x))).hi, x)
}

// Erfc returns 1 - erf(x).
func Erfc(x float64) float64 {
	switch {
	case x >= seriesLimit:
		return largeErfc(x).hi
	case x <= -seriesLimit:
		return exactly(2).minus(largeErfc(-x)).hi
	default:
		return one.minus(smallErf(x)).hi
	}
}
