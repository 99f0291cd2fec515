package elementary

import "math"

// expm1Series is (e^r - 1) / r, for r up to ln(2)/2.
var expm1Series = series(17, func(n int) (int, int) { return 1, n + 1 })

const (
	// outOfRange is a power of e, with a margin, beyond which results are infinite or zero.
	outOfRange = 800
	// dominant is a power of e beyond which 1 is lost in the result.
	dominant = 50
)

func clamp(x, limit float64) float64 { return max(-limit, min(x, limit)) }

func smallExpm1(r pair) pair { return r.times(polynomial(r, expm1Series, 5)) }

// reduceByLn2 returns r and k such that e^x is e^r * 2^k.
func reduceByLn2(x pair) (r pair, k int) {
	whole := math.RoundToEven(float64(x.hi * math.Log2E))
	return x.minus(ln2.times(exactly(whole))), int(whole)
}

// exp returns e^x as m * 2^k, for x within outOfRange.
func exp(x pair) (m pair, k int) {
	r, k := reduceByLn2(x)
	return one.plus(smallExpm1(r)), k
}

func roundedExp(x pair) float64 {
	m, k := exp(x)
	return m.scaled(k).hi
}

func expm1(x float64) pair {
	r, k := reduceByLn2(exactly(x))
	if k == 0 {
		return smallExpm1(r)
	}
	return one.plus(smallExpm1(r)).scaled(k).minus(one)
}

// Exp returns e^x.
func Exp(x float64) float64 { return roundedExp(exactly(clamp(x, outOfRange))) }

// Exp2 returns 2^x.
func Exp2(x float64) float64 {
	x = clamp(x, 2*outOfRange)
	whole := math.RoundToEven(x)
	return one.plus(smallExpm1(ln2.times(exactly(x - whole)))).scaled(int(whole)).hi
}

// Expm1 returns e^x - 1.
func Expm1(x float64) float64 {
	switch {
	case math.Abs(x) < tiny*tiny:
		return x
	case x > dominant:
		return Exp(x)
	default:
		return expm1(max(x, -dominant)).hi
	}
}

// halfExp returns e^x / 2, which may be finite where e^x is not.
func halfExp(x float64) float64 {
	m, k := exp(exactly(min(x, outOfRange)))
	return m.scaled(k - 1).hi
}

// Sinh returns the hyperbolic sine.
func Sinh(x float64) float64 {
	switch a := math.Abs(x); {
	case a < tiny:
		return x
	case a > dominant:
		return math.Copysign(halfExp(a), x)
	default:
		t := expm1(a)
		return math.Copysign(t.plus(t.over(t.plus(one))).scaled(-1).hi, x)
	}
}

// Cosh returns the hyperbolic cosine.
func Cosh(x float64) float64 {
	a := math.Abs(x)
	if a > dominant {
		return halfExp(a)
	}
	e := expm1(a).plus(one)
	return e.plus(one.over(e)).scaled(-1).hi
}

// Tanh returns the hyperbolic tangent.
func Tanh(x float64) float64 {
	a := math.Abs(x)
	if a < tiny {
		return x
	}
	t := expm1(min(a+a, dominant))
	return math.Copysign(t.over(t.plus(exactly(2))).hi, x)
}

// Pow returns x^y.
func Pow(x, y float64) float64 {
	whole := y == math.Trunc(y)
	switch {
	case y == 0, x == 1:
		return 1
	case math.IsNaN(x), math.IsNaN(y), x < 0 && !whole && !math.IsInf(x, -1):
		return math.NaN()
	}
	magnitude := positivePow(math.Abs(x), y)
	if whole && math.Abs(y) < 1<<53 && int64(y)&1 != 0 {
		return math.Copysign(magnitude, x)
	}
	return magnitude
}

func positivePow(x, y float64) float64 {
	switch {
	case x == 1:
		return 1
	case x == 0, math.IsInf(x, 1):
		return Exp(float64(y * Log(x)))
	}
	logarithm := log(exactly(x))
	if estimate := float64(y * logarithm.hi); math.Abs(estimate) > outOfRange {
		return Exp(estimate)
	}
	return roundedExp(logarithm.times(exactly(y)))
}

// Cbrt returns the cube root.
func Cbrt(x float64) float64 {
	if x == 0 || math.IsInf(x, 0) {
		return x
	}
	return math.Copysign(roundedExp(log(exactly(math.Abs(x))).over(exactly(3))), x)
}
