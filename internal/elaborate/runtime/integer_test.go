package runtime_test

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/internal/irtest"
)

const integer = "!data.integer"

// drawBig favours what carries, borrows and guesses go wrong on: runs of equal bits, and the edges of a word.
func drawBig(t *rapid.T) *big.Int {
	n := new(big.Int)
	if rapid.IntRange(0, 3).Draw(t, "edge") == 0 {
		n.SetBit(n, rapid.SampledFrom([]int{0, 15, 30, 31, 32, 53, 62, 63, 64, 127, 128, 1024}).Draw(t, "power"), 1)
		n.Add(n, big.NewInt(rapid.Int64Range(-2, 2).Draw(t, "off")))
	} else {
		digit := rapid.OneOf(rapid.Uint32(), rapid.SampledFrom([]uint32{0, 1, 1<<31 - 1, 1 << 31, 1<<32 - 2, 1<<32 - 1}))
		for _, d := range rapid.SliceOfN(digit, 0, 9).Draw(t, "digits") {
			n.Lsh(n, 32).Or(n, big.NewInt(int64(d)))
		}
	}
	if rapid.Bool().Draw(t, "negative") {
		n.Neg(n)
	}
	return n
}

func digitsOf(n *big.Int) string { return strconv.Quote(n.String()) }

func (s *script) prints(v, typ string, want int64) {
	fmt.Fprintf(&s.body, "  vector.print %s : %s\n", v, typ)
	fmt.Fprintln(&s.want, want)
}

// gives holds a result to its digits, and to the one form of its value, which a constant map then finds.
func (s *script) gives(want *big.Int, format string, args ...any) {
	v := s.op(format, args...)
	s.is(s.op("data.integer_to_string %s : !I", v), "!data.string", digitsOf(want))
	table := s.constant("!M", list(list(digitsOf(want), "true")))
	s.is(s.op("data.map_lookup %s[%s] : !own.ref<!M>, !I", table, v), "!own.ref<!data.optional<i1>>", some("true"))
}

func (s *script) arithmetic(x, y *big.Int) {
	a, b := s.op("data.integer %s", digitsOf(x)), s.constant("!I", digitsOf(y))
	z := func() *big.Int { return new(big.Int) }
	apply := func(name string, want *big.Int) {
		s.gives(want, "data.integer_%s %s, %s : !I, !own.ref<!I>", name, a, b)
	}
	apply("add", z().Add(x, y))
	apply("sub", z().Sub(x, y))
	apply("mul", z().Mul(x, y))
	apply("and", z().And(x, y))
	apply("or", z().Or(x, y))
	apply("xor", z().Xor(x, y))
	if y.Sign() != 0 {
		ratio := new(big.Rat).SetFrac(x, y)
		floor := z().Div(ratio.Num(), ratio.Denom())
		apply("div", z().Quo(x, y))
		apply("rem", z().Rem(x, y))
		apply("floordiv", floor)
		apply("mod", z().Sub(x, z().Mul(floor, y)))
	}
	s.prints(s.op("data.integer_compare %s, %s : !I, !own.ref<!I>", a, b), "i32", int64(x.Cmp(y)))
}

func (s *script) conversions(x *big.Int, places uint) {
	a, by := s.op("data.integer %s", digitsOf(x)), s.op("arith.constant %d : index", places)
	s.gives(new(big.Int).Lsh(x, places), "data.integer_shl %s, %s : !I", a, by)
	s.gives(new(big.Int).Rsh(x, places), "data.integer_shr %s, %s : !I", a, by)

	low, bits := new(big.Int).And(x, new(big.Int).SetUint64(math.MaxUint64)), s.op("data.integer_wrap %s : !I", a)
	s.gives(low, "data.integer_from_int unsigned %s : i64", bits)
	nearest := int64(low.Uint64())
	s.gives(big.NewInt(nearest), "data.integer_from_int %s : i64", bits)
	if !x.IsInt64() {
		nearest = map[int]int64{-1: math.MinInt64, 1: math.MaxInt64}[x.Sign()]
	}
	s.prints(s.op("data.integer_clamp %s : !I", a), "i64", nearest)

	rounded, _ := strconv.ParseFloat(x.String(), 64)
	s.prints(s.op("arith.bitcast %s : f64 to i64", s.op("data.integer_to_float %s : !I", a)), "i64", int64(math.Float64bits(rounded)))
	if scaled := math.Ldexp(rounded, -int(places%8)); !math.IsInf(scaled, 0) {
		whole, _ := new(big.Int).SetString(strconv.FormatFloat(math.Trunc(scaled), 'f', 0, 64), 10)
		s.gives(whole, "data.integer_from_float %s", s.op("arith.constant 0x%016X : f64", math.Float64bits(scaled)))
	}
}

func TestIntegersFollowMathBig(t *testing.T) {
	irtest.Seed(t)
	rapid.Check(t, func(rt *rapid.T) {
		var s script
		x, y := drawBig(rt), drawBig(rt)
		if rapid.Bool().Draw(rt, "near a multiple") {
			x.Mul(x, y).Add(x, big.NewInt(rapid.Int64Range(-1, 1).Draw(rt, "off")))
		}
		s.arithmetic(x, y)
		s.conversions(x, rapid.UintRange(0, 200).Draw(rt, "places"))
		const aliases = "!I = " + integer + "\n!M = !data.map<!I, i1>"
		if rapid.IntRange(0, 15).Draw(rt, "routes") == 7 { // the other routes are slow, and run the same limbs
			s.check(t, rt, aliases)
			return
		}
		text := aliases + "\nfunc.func @main() {\n" + s.body.String() + "  return\n}"
		if got, _ := load(t, rt, drawTarget(rt), text).run(); got != s.want.String() {
			rt.Fatalf("this gives\n%s\nwant\n%s\nin:\n%s", got, &s.want, text)
		}
	})
}
