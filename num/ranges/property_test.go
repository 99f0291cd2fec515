package ranges

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/num"
)

var widths = []int{5, 8, 32, 63, 64, 65, 66, 127, 128, 200}

// holds is Contains, from what the fields mean.
func holds(r Range, v num.Value) bool {
	if low := r.low(); !low.has(v.Bits()) {
		return false
	}
	if r.hasPattern() {
		return r.pattern.Value() == string(v.Unsigned().Bytes())
	}
	return !r.isWide() || v.Unsigned().BitLen() <= int(r.unsignedLength) && num.SignedBitLen(v.Signed(r.Width())) <= int(r.signedLength)
}

// drawValue favours small numbers, and the neighbours of powers of two.
func drawValue(t *rapid.T, width int) num.Value {
	x := new(big.Int)
	switch rapid.IntRange(0, 5).Draw(t, "shape") {
	case 0:
		x.SetUint64(rapid.Uint64().Draw(t, "word"))
		x.Lsh(x, uint(rapid.IntRange(0, width).Draw(t, "shift")))
	case 1:
		x.SetInt64(int64(rapid.IntRange(0, width).Draw(t, "count")))
	case 2, 3:
		x.SetBit(x, rapid.SampledFrom([]int{width - 1, 63, 64, width / 2, width - 2, 62, 32}).Draw(t, "power"), 1)
	}
	if rapid.Bool().Draw(t, "negative") {
		x.Neg(x)
	}
	return num.FromBig(offset(x, rapid.Int64Range(-3, 3).Draw(t, "offset")), width)
}

// drawRange returns a range, and members that include its bounds.
func drawRange(t *rapid.T, width int) (Range, []num.Value) {
	r := Empty(width)
	var members []num.Value
	for range rapid.IntRange(1, 3).Draw(t, "members") {
		v := drawValue(t, width)
		if members = append(members, v); rapid.IntRange(0, 5).Draw(t, "widen") == 5 {
			r = r.Widen(Constant(width, v))
		} else {
			r = r.Join(Constant(width, v))
		}
	}
	for _, v := range members {
		if !holds(r, v) {
			t.Fatalf("%v lacks %v", r, v.Unsigned())
		}
	}
	if _, isConstant := r.Constant(); isConstant {
		return r, members[:1]
	}
	s, u := r.extent(true), r.extent(false)
	for _, x := range []*big.Int{s.lo, s.hi, u.lo, u.hi, big.NewInt(-1), big.NewInt(0), big.NewInt(1), drawValue(t, width).Unsigned()} {
		v := num.FromBig(x, width)
		if r.Contains(v) != holds(r, v) {
			t.Fatalf("%v contains %v: got %t", r, x, r.Contains(v))
		}
		if holds(r, v) {
			members = append(members, v)
		}
	}
	return r, members
}

func TestOperationsAtLargeWidths(t *testing.T) {
	irtest.Seed(t)
	for _, width := range widths {
		all := operations(width, 1, 32, 64, 65, 128)
		rapid.Check(t, func(t *rapid.T) {
			a, xs := drawRange(t, width)
			b, ys := drawRange(t, width)
			x, y := rapid.SampledFrom(xs).Draw(t, "x"), rapid.SampledFrom(ys).Draw(t, "y")
			slack := drawValue(t, 256).Unsigned()
			for i := range all {
				checkMembers(t, &all[i], a, b, xs, ys)
				checkNarrowing(t, &all[i], a, b, x, y, slack)
			}
		})
	}
}

func checkMembers(t *rapid.T, o *num.Operation, a, b Range, xs, ys []num.Value) {
	got, fault := Apply(o, a, b), Fault(o, a, b)
	operand, same := Same(o, a, b)
	if o.Kind.Arity() == 1 {
		ys = ys[:1]
	}
	for _, x := range xs {
		for _, y := range ys {
			want, outcome := o.Apply(x, y)
			switch {
			case fault != num.Defined && fault != outcome:
				t.Fatalf("%s of %v and %v does not always have %q", describe(o), a, b, fault)
			case outcome != num.Defined:
			case !holds(got, want) || got.Width() != o.Out.Width || len(xs)+len(ys) == 2 && got != Constant(o.Out.Width, want):
				t.Fatalf("%s of %v and %v = %v, but %v and %v give %v", describe(o), a, b, got, x.Unsigned(), y.Unsigned(), want.Unsigned())
			case same && !want.Equal([...]num.Value{x, y}[operand]):
				t.Fatalf("%s of %v and %v is not always operand %d", describe(o), a, b, operand)
			}
		}
	}
}

func checkNarrowing(t *rapid.T, o *num.Operation, a, b Range, x, y num.Value, slack *big.Int) {
	value, outcome := o.Apply(x, y)
	if outcome != num.Defined {
		return
	}
	exact := Constant(o.Out.Width, value)
	for _, result := range []Range{exact, exact.Join(Constant(o.Out.Width, num.FromBig(slack, o.Out.Width)))} {
		if p, q := Narrow(o, result, a, b); !holds(p, x) || !holds(q, y) {
			t.Fatalf("%s of %v and %v within %v narrows to %v and %v, without %v or %v", describe(o), a, b, result, p, q, x.Unsigned(), y.Unsigned())
		}
	}
}

func TestLatticeAtLargeWidths(t *testing.T) {
	irtest.Seed(t)
	for _, width := range widths {
		rapid.Check(t, func(t *rapid.T) {
			a, xs := drawRange(t, width)
			b, ys := drawRange(t, width)
			joined, met, widened := a.Join(b), a.Meet(b), a.Widen(b)
			for _, v := range append(xs, ys...) {
				if !holds(joined, v) || !holds(widened, v) || holds(met, v) != (holds(a, v) && holds(b, v)) {
					t.Fatalf("%v and %v: join %v, meet %v or widening %v is wrong about %v", a, b, joined, met, widened, v.Unsigned())
				}
			}
			// A fixed point is recognised by ==.
			if joined != b.Join(a) || met != b.Meet(a) || joined.Join(a) != joined || a.Meet(joined) != a || widened.Widen(a) != widened || widened.Widen(b) != widened {
				t.Fatalf("%v and %v: join %v, meet %v or widening %v is not stable", a, b, joined, met, widened)
			}
		})
	}
}

func TestInductionAtLargeWidths(t *testing.T) {
	irtest.Seed(t)
	for _, width := range widths {
		rapid.Check(t, func(t *rapid.T) {
			isUnsigned := rapid.Bool().Draw(t, "unsigned")
			draw := func() (Range, *big.Int) {
				r, members := drawRange(t, width)
				v := rapid.SampledFrom(members).Draw(t, "member")
				if isUnsigned {
					return r, v.Unsigned()
				}
				return r, v.Signed(width)
			}
			lower, from := draw()
			upper, to := draw()
			step, by := draw()
			if by.Sign() <= 0 || from.Cmp(to) >= 0 {
				return
			}
			got, last := Induction(lower, upper, step, isUnsigned), offset(to, -1)
			last.Sub(last, new(big.Int).Mod(new(big.Int).Sub(last, from), by))
			for _, i := range []*big.Int{from, lesser(new(big.Int).Add(from, by), last), last} {
				if !holds(got, num.FromBig(i, width)) {
					t.Fatalf("from %v to %v by %v = %v, without %v", lower, upper, step, got, i)
				}
			}
		})
	}
}
