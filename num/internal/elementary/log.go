package elementary

import "math"

var (
	log2E  = pair{0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56}
	log10E = pair{0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57}

	// atanhSeries is atanh(s) / s in powers of s², for s up to 0.172. Pow needs ten more bits of it than others do.
	atanhSeries = series(15, func(n int) (int, int) { return 2*n - 1, 2*n + 1 })
)

// huge is the magnitude from which 1 is lost in x².
const huge = 0x1p40

// log returns the natural logarithm of a positive, finite number.
func log(x pair) pair {
	fraction, k := math.Frexp(x.hi)
	if fraction < math.Sqrt2/2 {
		k--
	}
	m := x.scaled(-k)
	s := m.minus(one).over(m.plus(one))
	half := s.times(polynomial(s.times(s), atanhSeries, 4))
	return ln2.times(exactly(float64(k))).plus(pair{half.hi + half.hi, half.lo + half.lo})
}

func logTimes(x, factor pair) float64 {
	switch {
	case x.hi < 0:
		return math.NaN()
	case x.hi == 0:
		return math.Inf(-1)
	case math.IsInf(x.hi, 1):
		return x.hi
	default:
		return log(x).times(factor).hi
	}
}

// Log returns the natural logarithm.
func Log(x float64) float64 { return logTimes(exactly(x), one) }

// Log2 returns the logarithm to base 2.
func Log2(x float64) float64 { return logTimes(exactly(x), log2E) }

// Log10 returns the logarithm to base 10.
func Log10(x float64) float64 { return logTimes(exactly(x), log10E) }

// Log1p returns log(1 + x).
func Log1p(x float64) float64 {
	if math.Abs(x) < tiny*tiny {
		return x
	}
	return logTimes(sum(1, x), one)
}

// logOfHypotenuse returns log(x + sqrt(x² + offset)), for a positive x and an offset of ±1.
func logOfHypotenuse(x, offset float64) float64 {
	switch {
	case math.IsInf(x, 1):
		return x
	case x > huge:
		return log(exactly(x)).plus(ln2).hi
	default:
		return log(product(x, x).plus(exactly(offset)).sqrt().plus(exactly(x))).hi
	}
}

// Asinh returns the inverse hyperbolic sine.
func Asinh(x float64) float64 {
	if math.Abs(x) < tiny {
		return x
	}
	return math.Copysign(logOfHypotenuse(math.Abs(x), 1), x)
}

// Acosh returns the inverse hyperbolic cosine.
func Acosh(x float64) float64 {
	if x < 1 {
		return math.NaN()
	}
	return logOfHypotenuse(x, -1)
}

// Atanh returns the inverse hyperbolic tangent.
func Atanh(x float64) float64 {
	switch a := math.Abs(x); {
	case a < tiny:
		return x
	case a > 1:
		return math.NaN()
	case a == 1:
		return math.Copysign(math.Inf(1), x)
	default:
		return math.Copysign(log(sum(1, a).over(sum(1, -a))).scaled(-1).hi, x)
	}
}
