package num

import (
	"math"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func on(kind Kind, t Type) *Operation { return &Operation{Kind: kind, In: t, Out: t} }

func TestEveryKindHasAName(t *testing.T) {
	for kind := range NumKinds {
		if kind.String() == "" {
			t.Errorf("kind %d has no name", kind)
		}
	}
}

func TestQuickFMAEqualsExactFMA(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := rapid.SampledFrom([]*Format{F16, BF16, TF32, F32, F64, F8E5M2}).Draw(t, "format")
		// Factors with half the digits often have a product that is a tie, which only the addend breaks.
		short := rapid.Map(rapid.IntRange(1, 2<<(f.Precision()/2)), func(n int) Value { return f.FromFloat64(float64(n)) })
		factors, o := rapid.OneOf(scalars(f.Type()), short), on(FMA, f.Type())
		for range 100 {
			a, b, c := factors.Draw(t, "a"), factors.Draw(t, "b"), scalars(f.Type()).Draw(t, "c")
			got, _ := o.ApplyTo(a, b, c)
			if want, _ := o.applyExact(a, b, c); !got.Equal(want) {
				t.Fatalf("%#x * %#x + %#x is %#x, want %#x", a.low, b.low, c.low, got.low, want.low)
			}
		}
	})
}

func TestWideSquareRootIsTheNearest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := rapid.SampledFrom([]*Format{F80, F128}).Draw(t, "format")
		positive := scalars(f.Type()).Filter(func(v Value) bool { return f.decode(v).class == finite && !f.decode(v).negative })
		a := positive.Draw(t, "a")
		got, _ := on(Sqrt, f.Type()).Apply(a, Value{})
		want := new(big.Float).SetPrec(400).Sqrt(bigFloat(f.decode(a)))
		if bigFloat(f.decode(got)).Cmp(want.SetPrec(uint(f.Precision()))) != 0 {
			t.Fatalf("the root of %#x is %#x, want %v", a.Unsigned(), got.Unsigned(), want)
		}
	})
}

func TestBitCounts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(0, 200).Draw(t, "width")
		a := patterns(width).Draw(t, "a")
		digits := new(big.Int).SetBit(a.Unsigned(), width, 1).Text(2)[1:]
		for kind, want := range map[Kind]int{
			LeadingZeros:  width - len(strings.TrimLeft(digits, "0")),
			TrailingZeros: width - len(strings.TrimRight(digits, "0")),
			PopCount:      strings.Count(digits, "1"),
		} {
			if got, _ := on(kind, Type{Width: width}).Apply(a, Value{}); !got.Equal(Word(uint64(want))) {
				t.Fatalf("%v of %s is %d, want %d", kind, digits, got.low, want)
			}
		}
	})
}

func TestPowerIsTheTruncatedRationalPower(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(1, 200).Draw(t, "width")
		base := rapid.OneOf(patterns(width), rapid.Map(rapid.Int64Range(-2, 2), func(n int64) Value { return FromInt64(n, width) })).Draw(t, "base")
		exponent := FromInt64(rapid.Int64Range(-70, 70).Draw(t, "exponent"), width)
		n := exponent.Signed(width)
		want, wantOutcome := new(big.Int).Exp(base.Signed(width), new(big.Int).Abs(n), nil), Defined
		if n.Sign() < 0 && base.IsZero() {
			wantOutcome = NegativePowerOfZero
		} else if n.Sign() < 0 {
			want.Quo(big.NewInt(1), want)
		}
		if got, outcome := on(PowS, Type{Width: width}).Apply(base, exponent); outcome != wantOutcome || !got.Equal(FromBig(want, width)) {
			t.Fatalf("got %v (%v), want %v (%v)", got.Signed(width), outcome, want, wantOutcome)
		}
	})
}

func TestMathGivesThePositiveQuietNaN(t *testing.T) {
	for _, f := range []*Format{F16, BF16, F32, F64, F80, F128, F8E4M3FN} {
		negative := f.negate(f.NaN())
		for kind := RoundEven; kind < NumKinds; kind++ {
			if o := on(kind, f.Type()); o.Supported() {
				if got, _ := o.ApplyTo(negative, negative, negative); !got.Equal(f.NaN()) {
					t.Errorf("%v of a negative NaN in %v is %#x", kind, f, got.Unsigned())
				}
			}
		}
	}
}

func TestPromisesCoverEveryOperandOfFMA(t *testing.T) {
	o, one := on(FMA, F32.Type()), F32.FromFloat64(1)
	o.Flags = NoInf
	// The result is NaN, so only the operands break the promise.
	if _, outcome := o.ApplyTo(F32.NaN(), one, F32.FromFloat64(math.Inf(1))); outcome != UnexpectedInf {
		t.Errorf("an infinite addend gives %v", outcome)
	}
}
