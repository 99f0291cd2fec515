package elementary

import (
	"encoding/binary"
	"flag"
	"hash/fnv"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

var samples = flag.Int("samples", 200, "how many random operands to try each function on")

const greatest = math.MaxFloat64

// A unary is a function with its reference. Operands are drawn from low to high, and close to the landmarks.
type unary struct {
	name      string
	quick     func(float64) float64
	reference func(exact) exact
	low, high float64
	landmarks []float64
}

// closestToHalfPi is the float64 that is closest to a multiple of π/2.
const closestToHalfPi = 6381956970095103 * 0x1p797

var turns = []float64{math.Pi / 4, math.Pi / 2, math.Pi, 3 * math.Pi / 2, 1e6 * math.Pi, closestToHalfPi, greatest}

var unaries = []unary{
	{"exp", Exp, exactExp, -750, 709.782712893384, []float64{math.Ln2 / 2, -708.4, -745.13}},
	{"exp2", Exp2, func(x exact) exact { return exactExp(mul(x, exactLogOf(2, x))) }, -1080, 1023.9999999999999, []float64{0.5, -1022, -1074}},
	{"expm1", Expm1, func(x exact) exact { return sub(exactExp(x), integer(1)) }, -800, 709.782712893384, []float64{math.Ln2 / 2, -math.Ln2 / 2, dominant, -37}},
	{"log", Log, exactLog, math.SmallestNonzeroFloat64, greatest, []float64{1, math.Sqrt2, math.Sqrt2 / 2}},
	{"log2", Log2, func(x exact) exact { return quo(exactLog(x), exactLogOf(2, x)) }, math.SmallestNonzeroFloat64, greatest, []float64{1, 2}},
	{"log10", Log10, func(x exact) exact { return quo(exactLog(x), exactLogOf(10, x)) }, math.SmallestNonzeroFloat64, greatest, []float64{1, 1000}},
	{"log1p", Log1p, func(x exact) exact { return exactLog(add(x, integer(1))) }, -1 + 0x1p-53, greatest, []float64{0x1p-53, -0x1p-53, math.Sqrt2 - 1}},
	{"sin", Sin, exactSin, -greatest, greatest, turns},
	{"cos", Cos, exactCos, -greatest, greatest, turns},
	{"tan", Tan, func(x exact) exact { return quo(exactSin(x), exactCos(x)) }, -greatest, greatest, turns},
	{"asin", Asin, func(x exact) exact { return exactAtan2(x, exactLeg(x)) }, -1, 1, []float64{math.Sqrt2 / 2}},
	{"acos", Acos, func(x exact) exact { return exactAtan2(exactLeg(x), x) }, -1, 1, []float64{math.Sqrt2 / 2}},
	{"atan", Atan, func(x exact) exact { return exactAtan2(x, integer(1)) }, -greatest, greatest, []float64{0.125, 1, 8}},
	{"sinh", Sinh, exactSinh, -710.4758600739439, 710.4758600739439, []float64{dominant, tiny}},
	{"cosh", Cosh, exactCosh, -710.4758600739439, 710.4758600739439, []float64{dominant, tiny}},
	{"tanh", Tanh, func(x exact) exact { return quo(exactSinh(x), exactCosh(x)) }, -800, 800, []float64{19, tiny}},
	{"asinh", Asinh, odd(func(x exact) exact { return exactLog(add(x, root(add(mul(x, x), integer(1))))) }), -greatest, greatest, []float64{huge, tiny}},
	{"acosh", Acosh, func(x exact) exact { return exactLog(add(x, root(sub(mul(x, x), integer(1))))) }, 1, greatest, []float64{huge}},
	{"atanh", Atanh, func(x exact) exact { return shifted(exactLog(quo(add(integer(1), x), sub(integer(1), x))), -1) }, -1 + 0x1p-53, 1 - 0x1p-53, []float64{tiny}},
	{"cbrt", Cbrt, odd(func(x exact) exact { return exactExp(quo(exactLog(x), integer(3))) }), -greatest, greatest, []float64{1, 27}},
	{"erf", Erf, exactErf, -7, 7, []float64{1, seriesLimit, 0x1p-1022}},
	{"erfc", Erfc, func(x exact) exact { return sub(integer(1), exactErf(x)) }, -7, 27.5, []float64{1, seriesLimit, -seriesLimit}},
}

// spread gives a number of either sign, whose exponent is within ±reach.
func spread(random *rand.Rand, reach int) float64 {
	significand := math.Float64frombits(random.Uint64()&^(0x7FF<<52) | 1023<<52)
	return math.Ldexp(significand, min(random.IntN(2*reach+1)-reach, 1023))
}

// near changes some of the last bits of x.
func near(random *rand.Rand, x float64) float64 {
	return math.Float64frombits(math.Float64bits(x) + uint64(int64(random.Uint64())>>(12+random.IntN(52))))
}

func (u *unary) operands(count int) []float64 {
	random := rand.New(rand.NewPCG(1, 2))
	landmarks := append([]float64{u.low, u.high}, u.landmarks...)
	all := landmarks
	for len(all) < count {
		for _, x := range []float64{spread(random, 1074), spread(random, 60), spread(random, 10), spread(random, 2), near(random, landmarks[random.IntN(len(landmarks))])} {
			if u.low <= x && x <= u.high && x != 0 {
				all = append(all, x)
			}
		}
	}
	return all
}

// powers gives bases with exponents that keep the result in range, or just beyond it.
func powers(count int) (all [][2]float64) {
	random := rand.New(rand.NewPCG(3, 4))
	for len(all) < count {
		for _, x := range []float64{math.Abs(spread(random, 1074)), math.Abs(spread(random, 2)), near(random, 1), near(random, math.Sqrt2)} {
			if x != 1 {
				all = append(all, [2]float64{x, float64(random.IntN(1455000)-746000) / 1000 / Log(x)})
			}
		}
	}
	return all
}

func points(count int) (all [][2]float64) {
	random := rand.New(rand.NewPCG(5, 6))
	for len(all) < count {
		x := spread(random, 1074)
		for _, y := range []float64{spread(random, 1074), float64(x * spread(random, 3)), float64(x * spread(random, 90))} {
			if y != 0 && !math.IsInf(y, 0) {
				all = append(all, [2]float64{y, x})
			}
		}
	}
	return all
}

// widened gives x the precision that any cancellation in a reference needs.
func widened(x float64) exact {
	_, exponent := math.Frexp(x)
	return withPrecision(x, uint(200+max(exponent, -exponent)))
}

// A record holds the worst error of a function.
type record struct{ normal, subnormal float64 }

func (r *record) check(t *testing.T, got float64, want exact, operands ...float64) {
	t.Helper()
	exponent := want.MantExp(nil)
	// A subnormal result is rounded twice.
	worst, limit := &r.normal, 0.502
	if exponent < -1021 || want.Sign() == 0 {
		worst, limit, exponent = &r.subnormal, 0.751, -1021
	}
	ulps := approx(shifted(abs(sub(big.NewFloat(got), want)), 53-exponent))
	if *worst = max(*worst, ulps); ulps > limit {
		t.Errorf("%x gives %x, which is %.3f ulps from %.20g", operands, got, ulps, want)
	}
}

func TestAccuracy(t *testing.T) {
	measure := func(name string, run func(t *testing.T, r *record)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var r record
			run(t, &r)
			t.Logf("at worst %.4f ulps, and %.4f where subnormal", r.normal, r.subnormal)
		})
	}
	for _, u := range unaries {
		measure(u.name, func(t *testing.T, r *record) {
			for _, x := range u.operands(*samples) {
				r.check(t, u.quick(x), u.reference(widened(x)), x)
			}
		})
	}
	measure("pow", func(t *testing.T, r *record) {
		for _, p := range powers(*samples) {
			r.check(t, Pow(p[0], p[1]), exactExp(mul(exactLog(withPrecision(p[0], 256)), big.NewFloat(p[1]))), p[:]...)
		}
	})
	measure("atan2", func(t *testing.T, r *record) {
		for _, p := range points(*samples) {
			r.check(t, Atan2(p[0], p[1]), exactAtan2(withPrecision(p[0], 256), withPrecision(p[1], 256)), p[:]...)
		}
	})
}

// A change of algorithm may change the digest. A change of host or compiler must not.
func TestEveryHostGivesTheSameBits(t *testing.T) {
	const count, want = 20000, uint64(0xd45a96096c89ddc3)
	digest := fnv.New64a()
	note := func(x float64) { digest.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(x))) }
	for _, u := range unaries {
		for _, x := range u.operands(count) {
			note(u.quick(x))
		}
	}
	for _, p := range append(powers(count), points(count)...) {
		note(Pow(math.Abs(p[0]), p[1]))
		note(Atan2(p[0], p[1]))
	}
	if got := digest.Sum64(); got != want {
		t.Errorf("the digest is %#x, want %#x", got, want)
	}
}

func isSpecial(x float64) bool { return x == 0 || math.IsNaN(x) || math.IsInf(x, 0) }

// Go's functions have the special cases of C, and are close enough elsewhere to show a wrong sign or branch.
func TestSpecialCases(t *testing.T) {
	var operands []float64
	for _, x := range []float64{0, 0x1p-1000, 0.5, 1, 2, 3, 1e4, 1<<53 - 1, 1 << 53, 1e300, math.Inf(1)} {
		operands = append(operands, x, -x)
	}
	check := func(name string, got, want float64, operands ...float64) {
		agrees := math.Abs(got/want-1) < 1e-9
		if isSpecial(want) {
			agrees = math.Float64bits(got) == math.Float64bits(want) || math.IsNaN(got) && math.IsNaN(want)
		}
		if !agrees {
			t.Errorf("%s%v is %v, want %v", name, operands, got, want)
		}
	}
	peers := []func(float64) float64{
		math.Exp, math.Exp2, math.Expm1, math.Log, math.Log2, math.Log10, math.Log1p, math.Sin, math.Cos, math.Tan, math.Asin,
		math.Acos, math.Atan, math.Sinh, math.Cosh, math.Tanh, math.Asinh, math.Acosh, math.Atanh, math.Cbrt, math.Erf, math.Erfc,
	}
	for i, u := range unaries {
		for _, x := range operands {
			check(u.name, u.quick(x), peers[i](x), x)
		}
	}
	operands = append(operands, math.NaN())
	for _, x := range operands {
		for _, y := range operands {
			check("pow", Pow(x, y), math.Pow(x, y), x, y)
			// Go loses the sign where the quotient underflows.
			check("atan2", Atan2(y, x), math.Copysign(math.Atan2(y, x), y), y, x)
		}
	}
}

func TestExactResultsAreExact(t *testing.T) {
	power := 1.0
	for n := range 23 {
		if Pow(10, float64(n)) != power || Log10(power) != float64(n) {
			t.Errorf("10^%d is %v, and its logarithm %v", n, Pow(10, float64(n)), Log10(power))
		}
		power *= 10
	}
	for n := -1074; n < 1024; n++ {
		x, power := float64(n), math.Ldexp(1, n)
		if Exp2(x) != power || Pow(2, x) != power || Log2(power) != x || Cbrt(x*x*x) != x || Pow(x, 3) != x*x*x {
			t.Errorf("a power, root or logarithm of %d is not exact", n)
		}
	}
}

func BenchmarkFunctions(b *testing.B) {
	run := func(name string, f func(float64) float64) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				f(float64(i%256) / 64)
			}
		})
	}
	for _, u := range unaries {
		run(u.name, u.quick)
	}
	run("pow", func(x float64) float64 { return Pow(x, 1.7) })
}
