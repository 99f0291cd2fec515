package num

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

// floatOperations lists the operations on one format, and its conversions to and
// from another and an integer type.
func floatOperations(f, other *Format, integer Type) []Operation {
	t := f.Type()
	all := []Operation{
		{Kind: TruncF, In: t, Out: other.Type()},
		{Kind: SIToF, In: integer, Out: t},
		{Kind: UIToF, In: integer, Out: t},
		{Kind: FToSI, In: t, Out: integer},
		{Kind: FToUI, In: t, Out: integer},
	}
	for _, kind := range []Kind{AddF, SubF, MulF, DivF, RemF, MaximumF, MinimumF, MaxNumF, MinNumF, Sqrt, RoundEven, Floor, Ceil, RoundToZero, RoundAway, Exp, PowF} {
		all = append(all, Operation{Kind: kind, In: t, Out: t})
	}
	for p := FFalse; p <= FTrue; p++ {
		all = append(all, Operation{Kind: CmpF, FloatPredicate: p, In: t, Out: Type{Width: 1}})
	}
	return all
}

func scalars(t Type) *rapid.Generator[Value] {
	if t.Format == nil {
		return patterns(t.Width)
	}
	special := rapid.SampledFrom([]float64{0, math.Copysign(0, -1), 1, -1, math.Inf(1), math.Inf(-1), math.NaN()})
	return rapid.OneOf(patterns(t.Width), rapid.Map(rapid.OneOf(rapid.Float64(), special), t.Format.FromFloat64))
}

func checkQuickPath(t fataler, o *Operation, a, b Value) {
	got, outcome := o.Apply(a, b)
	want, wantOutcome := o.applyExact(a, b, Value{})
	if outcome != wantOutcome || outcome == Defined && !got.Equal(want) {
		t.Fatalf("%+v on %#x, %#x gave %#x (%v), want %#x (%v)", *o, a.low, b.low, got.low, outcome, want.low, wantOutcome)
	}
}

func TestQuickPathEqualsExactPath(t *testing.T) {
	native := rapid.SampledFrom([]*Format{F16, BF16, TF32, F32, F64, F8E5M2, F8E4M3, F8E3M4})
	rapid.Check(t, func(t *rapid.T) {
		integer := Type{Width: rapid.OneOf(rapid.IntRange(0, 64), rapid.Just(64)).Draw(t, "width")}
		for _, o := range floatOperations(native.Draw(t, "format"), native.Draw(t, "other"), integer) {
			for range 10 {
				checkQuickPath(t, &o, scalars(o.In).Draw(t, "a"), scalars(o.In).Draw(t, "b"))
			}
		}
	})
}

func TestQuickPathOnEveryPairOfBytes(t *testing.T) {
	for _, kind := range []Kind{AddF, MulF, DivF, RemF, MinNumF} {
		o := Operation{Kind: kind, In: F8E4M3.Type(), Out: F8E4M3.Type()}
		for pair := range uint64(1 << 16) {
			checkQuickPath(t, &o, Word(pair>>8), Word(pair&0xFF))
		}
	}
}

func bigFloat(x unrounded) *big.Float {
	z := new(big.Float).SetInt(x.scaled(x.exponent))
	return z.SetMantExp(z, x.exponent)
}

// big.Float has no subnormals and no greatest number, so results near either are
// left to the other tests.
func TestEveryRoundingAgreesWithBigFloat(t *testing.T) {
	modes := []big.RoundingMode{big.ToNearestEven, big.ToNegativeInf, big.ToPositiveInf, big.ToZero, big.ToNearestAway}
	arithmetic := []func(z, x, y *big.Float) *big.Float{(*big.Float).Add, (*big.Float).Sub, (*big.Float).Mul, (*big.Float).Quo}
	rapid.Check(t, func(t *rapid.T) {
		f := rapid.SampledFrom(Formats).Filter(func(f *Format) bool { return f != F8E8M0FNU }).Draw(t, "format")
		greatest := bigFloat(f.decode(f.pack(false, f.greatestFinite())))
		ordinary := scalars(f.Type()).Filter(func(v Value) bool { return f.decode(v).class == finite && !f.decode(v).isZero() })
		for range 10 {
			a, b := ordinary.Draw(t, "a"), ordinary.Draw(t, "b")
			for i, compute := range arithmetic {
				for rounding, mode := range modes {
					want := new(big.Float).SetPrec(uint(f.Precision())).SetMode(mode)
					compute(want, bigFloat(f.decode(a)), bigFloat(f.decode(b)))
					if want.MantExp(nil) <= f.minExponent()+1 || new(big.Float).Abs(want).Cmp(greatest) > 0 {
						continue
					}
					o := Operation{Kind: AddF + Kind(i), Rounding: Rounding(rounding), In: f.Type(), Out: f.Type()}
					if got, _ := o.Apply(a, b); bigFloat(f.decode(got)).Cmp(want) != 0 {
						t.Fatalf("%+v gave %v, want %v", o, bigFloat(f.decode(got)), want)
					}
				}
			}
		}
	})
}

func TestKnownFloatResults(t *testing.T) {
	i64, i1 := Type{Width: 64}, Type{Width: 1}
	f16, bf16, f32, f64 := F16.Type(), BF16.Type(), F32.Type(), F64.Type()
	double := math.Float64bits
	for _, c := range []struct {
		name       string
		o          Operation
		a, b, want uint64
		outcome    Outcome
	}{
		{"i64 to f32 rounds once", Operation{Kind: SIToF, In: i64, Out: f32}, 1<<60 + 1<<36 + 1, 0, 0x5D800001, Defined},
		{"i64 to bf16 rounds once", Operation{Kind: UIToF, In: i64, Out: bf16}, 1<<60 + 1<<52 + 1, 0, 0x5D81, Defined},
		{"f64 to f16 rounds once", Operation{Kind: TruncF, In: f64, Out: f16}, double(1 + 0x1p-11 + 0x1p-50), 0, 0x3C01, Defined},
		{"f64 to bf16 rounds once", Operation{Kind: TruncF, In: f64, Out: bf16}, double(1 + 0x1p-8 + 0x1p-50), 0, 0x3F81, Defined},
		{"just below overflow", Operation{Kind: TruncF, In: f64, Out: f16}, double(65519.99), 0, 0x7BFF, Defined},
		{"overflow", Operation{Kind: TruncF, In: f64, Out: f16}, double(65520), 0, 0x7C00, Defined},
		{"overflow toward zero", Operation{Kind: TruncF, Rounding: TowardZero, In: f64, Out: f16}, double(1e9), 0, 0x7BFF, Defined},
		{"negative overflow upward", Operation{Kind: TruncF, Rounding: Upward, In: f64, Out: f16}, double(-1e9), 0, 0xFBFF, Defined},
		{"underflow downward", Operation{Kind: TruncF, Rounding: Downward, In: f64, Out: f16}, double(-1e-99), 0, 0x8001, Defined},
		{"zero sum downward", Operation{Kind: SubF, Rounding: Downward, In: f16, Out: f16}, 0x3C00, 0x3C00, 0x8000, Defined},
		{"NaN is canonical", Operation{Kind: AddF, In: f32, Out: f32}, 0xFF800123, 0, 0x7FC00000, Defined},
		{"negation keeps a payload", Operation{Kind: NegF, In: f32, Out: f32}, 0xFF800123, 0, 0x7F800123, Defined},
		{"no negative zero", Operation{Kind: NegF, In: F8E5M2FNUZ.Type(), Out: F8E5M2FNUZ.Type()}, 0, 0, 0, Defined},
		{"no NaN to give", Operation{Kind: DivF, In: F4E2M1FN.Type(), Out: F4E2M1FN.Type()}, 0, 0, 0, OutOfRange},
		{"-0 is the minimum", Operation{Kind: MinimumF, In: f16, Out: f16}, 0, 0x8000, 0x8000, Defined},
		{"maxnum skips NaN", Operation{Kind: MaxNumF, In: f16, Out: f16}, 0x7E00, 0xBC00, 0xBC00, Defined},
		{"fraction to unsigned", Operation{Kind: FToUI, In: f64, Out: i64}, double(-0.9), 0, 0, Defined},
		{"least signed", Operation{Kind: FToSI, In: f64, Out: i64}, double(-0x1p63), 0, 1 << 63, Defined},
		{"past greatest signed", Operation{Kind: FToSI, In: f64, Out: i64}, double(0x1p63), 0, 0, OutOfRange},
		{"nnan operand", Operation{Kind: CmpF, Flags: NoNaN, In: f16, Out: i1}, 0, 0x7E00, 0, UnexpectedNaN},
		{"ninf result", Operation{Kind: DivF, Flags: NoInf, In: f16, Out: f16}, 0x3C00, 0, 0, UnexpectedInf},
		{"unary ignores b", Operation{Kind: NegF, Flags: NoNaN, In: f16, Out: f16}, 0, 0x7E00, 0x8000, Defined},
	} {
		got, outcome := c.o.Apply(Word(c.a), Word(c.b))
		if outcome != c.outcome || outcome == Defined && !got.Equal(Word(c.want)) {
			t.Errorf("%s: got %#x (%v), want %#x (%v)", c.name, got.low, outcome, c.want, c.outcome)
		}
	}
}

func TestFloatPredicates(t *testing.T) {
	// One column for each predicate, in MLIR's order.
	for operand, want := range map[float64]string{
		0: "0011001101100101", 1: "0101010110101001", 2: "0000111100011101",
		math.NaN(): "0000000011111111",
	} {
		for p := FFalse; p <= FTrue; p++ {
			o := Operation{Kind: CmpF, FloatPredicate: p, In: F32.Type(), Out: Type{Width: 1}}
			if got, _ := o.Apply(F32.FromFloat64(1), F32.FromFloat64(operand)); got.IsZero() != (want[p] == '0') {
				t.Errorf("predicate %d on 1 and %v gave %d", p, operand, got.low)
			}
		}
	}
}

func TestCommonTypesDoNotAllocate(t *testing.T) {
	operations := integerOperations(64, 17)
	for _, f := range []*Format{F16, BF16, F32, F64} {
		operations = append(operations, floatOperations(f, F16, Type{Width: 64})...)
	}
	for _, o := range operations {
		if o.In.Format != nil {
			o.Flags = NoNaN | NoInf
		}
		if n := testing.AllocsPerRun(1, func() { o.Apply(Word(0x4123), Word(7)) }); n != 0 {
			t.Errorf("%+v allocates %v times", o, n)
		}
	}
}

func BenchmarkApply(b *testing.B) {
	for _, c := range []struct {
		kind Kind
		t    Type
	}{
		{Add, Type{Width: 32}}, {Mul, Type{Width: 128}}, {MulF, F16.Type()}, {MulF, F64.Type()},
		{MulF, F8E4M3FN.Type()}, {DivF, F128.Type()}, {RemF, F64.Type()},
	} {
		o := Operation{Kind: c.kind, In: c.t, Out: c.t}
		x, y := FromInt64(0x7FE1234567893C45, c.t.Width), FromInt64(0x3C47, c.t.Width)
		b.Run(fmt.Sprint(c.kind, "/", c.t.Width), func(b *testing.B) {
			for b.Loop() {
				o.Apply(x, y)
			}
		})
	}
}
