package elementary

import (
	"math"
	"math/big"
	"sync"
)

// The reference takes each function from its definition, and pays for cancellation with precision.
// A result has the precision of its most precise operand.

type exact = *big.Float

func integer(n int) exact    { return big.NewFloat(float64(n)) }
func add(x, y exact) exact   { return new(big.Float).Add(x, y) }
func sub(x, y exact) exact   { return new(big.Float).Sub(x, y) }
func mul(x, y exact) exact   { return new(big.Float).Mul(x, y) }
func quo(x, y exact) exact   { return new(big.Float).Quo(x, y) }
func neg(x exact) exact      { return new(big.Float).Neg(x) }
func abs(x exact) exact      { return new(big.Float).Abs(x) }
func root(x exact) exact     { return new(big.Float).Sqrt(x) }
func approx(x exact) float64 { f, _ := x.Float64(); return f }

func shifted(x exact, n int) exact { return new(big.Float).SetMantExp(x, n) }

func withPrecision(x float64, precision uint) exact { return big.NewFloat(x).SetPrec(precision) }

// taylor adds up first, and each term after it: the one before times x, times a ratio.
func taylor(first, x exact, ratio func(n int) (numerator, denominator int)) exact {
	total := first
	for n, term := 1, first; term.Sign() != 0 && term.MantExp(nil) > total.MantExp(nil)-int(x.Prec()); n++ {
		numerator, denominator := ratio(n)
		term = quo(mul(mul(term, x), integer(numerator)), integer(denominator))
		total = add(total, term)
	}
	return total
}

func exactExp(x exact) exact {
	halvings := max(0, x.MantExp(nil)+8)
	result := taylor(withPrecision(1, x.Prec()), shifted(x, -halvings), func(n int) (int, int) { return 1, n })
	for range halvings {
		result = mul(result, result)
	}
	return result
}

// refine improves a guess with 50 good bits by a step that triples them.
func refine(guess float64, precision uint, step func(y exact) exact) exact {
	y := withPrecision(guess, precision)
	for good := uint(50); good < precision; good *= 3 {
		y = add(y, step(y))
	}
	return y
}

func exactLog(x exact) exact {
	fraction := new(big.Float)
	exponent := x.MantExp(fraction)
	return refine(math.Log(approx(fraction))+float64(exponent)*math.Ln2, x.Prec(), func(y exact) exact {
		e := exactExp(y)
		return shifted(quo(sub(x, e), add(x, e)), 1)
	})
}

func smallSin(x exact) exact {
	return taylor(x, mul(x, x), func(n int) (int, int) { return -1, 2 * n * (2*n + 1) })
}

var exactPi = sync.OnceValue(func() exact { return refine(math.Pi, 3000, smallSin) })

func piLike(x exact) exact { return new(big.Float).SetPrec(x.Prec()).Set(exactPi()) }

func exactSin(x exact) exact {
	turn := shifted(piLike(x), 1)
	turns, _ := quo(x, turn).Int(nil)
	return smallSin(sub(x, mul(turn, new(big.Float).SetPrec(x.Prec()).SetInt(turns))))
}

func exactCos(x exact) exact { return exactSin(add(x, shifted(piLike(x), -1))) }

func exactAtan2(y, x exact) exact {
	return refine(math.Copysign(math.Atan2(approx(y), approx(x)), approx(y)), max(x.Prec(), y.Prec()), func(angle exact) exact {
		sin, cos := exactSin(angle), exactCos(angle)
		return quo(sub(mul(y, cos), mul(x, sin)), add(mul(x, cos), mul(y, sin)))
	})
}

func exactErf(x exact) exact {
	x = withPrecision(approx(x), x.Prec()+uint(3*approx(x)*approx(x)))
	return quo(taylor(shifted(x, 1), mul(x, x), func(n int) (int, int) { return 1 - 2*n, n * (2*n + 1) }), root(piLike(x)))
}

func exactLogOf(n int, like exact) exact { return exactLog(withPrecision(float64(n), like.Prec())) }

func exactLeg(x exact) exact { return root(sub(integer(1), mul(x, x))) }

func exactSinh(x exact) exact { return shifted(sub(exactExp(x), exactExp(neg(x))), -1) }
func exactCosh(x exact) exact { return shifted(add(exactExp(x), exactExp(neg(x))), -1) }

// odd extends a function of positive numbers to negative ones.
func odd(f func(exact) exact) func(exact) exact {
	return func(x exact) exact { return mul(integer(x.Sign()), f(abs(x))) }
}
