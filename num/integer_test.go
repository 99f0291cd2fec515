package num

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

// model computes an integer operation from its definition, on unbounded numbers.
func model(o *Operation, a, b *big.Int) (*big.Int, Outcome) {
	modulus := func(width int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(width)) }
	reduce := func(x *big.Int, width int) *big.Int { return new(big.Int).Mod(x, modulus(width)) }
	signed := func(x *big.Int, width int) *big.Int {
		if new(big.Int).Lsh(x, 1).Cmp(modulus(width)) >= 0 {
			return new(big.Int).Sub(x, modulus(width))
		}
		return x
	}
	width := o.In.Width
	sa, sb := signed(a, width), signed(b, width)
	z := func() *big.Int { return new(big.Int) }
	flagged := func(asSigned, asUnsigned *big.Int) (*big.Int, Outcome) {
		result := reduce(asUnsigned, o.Out.Width)
		switch {
		case o.Flags&NSW != 0 && signed(result, o.Out.Width).Cmp(asSigned) != 0:
			return nil, SignedWrap
		case o.Flags&NUW != 0 && result.Cmp(asUnsigned) != 0:
			return nil, UnsignedWrap
		}
		return result, Defined
	}
	quotient := func(q, x, y *big.Int) (*big.Int, Outcome) {
		if o.Flags&Exact != 0 && z().Mul(q, y).Cmp(x) != 0 {
			return nil, Inexact
		}
		return reduce(q, width), Defined
	}
	pick := func(first bool, x, y *big.Int) (*big.Int, Outcome) {
		if first {
			return x, Defined
		}
		return y, Defined
	}
	var scale *big.Int
	switch {
	case o.Kind.IsDivision() && b.Sign() == 0:
		return nil, DivisionByZero
	case o.Kind == Shl || o.Kind == ShrS || o.Kind == ShrU:
		if b.Cmp(big.NewInt(int64(width))) >= 0 {
			return nil, OversizedShift
		}
		scale = modulus(int(b.Int64()))
	}
	s, u := sa.Cmp(sb), a.Cmp(b)
	switch o.Kind {
	case Add:
		return flagged(z().Add(sa, sb), z().Add(a, b))
	case Sub:
		return flagged(z().Sub(sa, sb), z().Sub(a, b))
	case Mul:
		return flagged(z().Mul(sa, sb), z().Mul(a, b))
	case Shl:
		return flagged(z().Mul(sa, scale), z().Mul(a, scale))
	case Trunc:
		return flagged(sa, a)
	case DivS:
		q := z().Quo(sa, sb)
		if signed(reduce(q, width), width).Cmp(q) != 0 {
			return nil, DivisionOverflow
		}
		return quotient(q, sa, sb)
	case DivU:
		return quotient(z().Quo(a, b), a, b)
	case ShrS:
		return quotient(z().Div(sa, scale), sa, scale)
	case ShrU:
		return quotient(z().Div(a, scale), a, scale)
	case RemS:
		return reduce(z().Rem(sa, sb), width), Defined
	case RemU:
		return z().Rem(a, b), Defined
	case And:
		return z().And(a, b), Defined
	case Or:
		return z().Or(a, b), Defined
	case Xor:
		return z().Xor(a, b), Defined
	case MinS:
		return pick(s < 0, a, b)
	case MinU:
		return pick(u < 0, a, b)
	case MaxS:
		return pick(s > 0, a, b)
	case MaxU:
		return pick(u > 0, a, b)
	case AddCarry:
		return z().Div(z().Add(a, b), modulus(width)), Defined
	case MulHighS:
		return reduce(z().Div(z().Mul(sa, sb), modulus(width)), width), Defined
	case MulHighU:
		return z().Div(z().Mul(a, b), modulus(width)), Defined
	case ExtS:
		return reduce(sa, o.Out.Width), Defined
	case ExtU:
		return reduce(a, o.Out.Width), Defined
	default:
		truth := []bool{u == 0, u != 0, s < 0, s <= 0, s > 0, s >= 0, u < 0, u <= 0, u > 0, u >= 0}
		return pick(truth[o.IntPredicate], big.NewInt(1), z())
	}
}

// integerOperations lists every integer operation on a width, with each flag that
// it takes. Resizing ones give the other width.
func integerOperations(width, other int) []Operation {
	var all []Operation
	in := Type{Width: width}
	add := func(kind Kind, out int, flags ...Flags) {
		for _, f := range append(flags, 0) {
			all = append(all, Operation{Kind: kind, Flags: f, In: in, Out: Type{Width: out}})
		}
	}
	for _, kind := range []Kind{Add, Sub, Mul, Shl} {
		add(kind, width, NSW, NUW, NSW|NUW)
	}
	for _, kind := range []Kind{DivS, DivU, ShrS, ShrU} {
		add(kind, width, Exact)
	}
	for _, kind := range []Kind{RemS, RemU, And, Or, Xor, MinS, MinU, MaxS, MaxU, MulHighS, MulHighU} {
		add(kind, width)
	}
	add(AddCarry, 1)
	add(ExtS, other)
	add(ExtU, other)
	add(Trunc, min(width, other), NSW, NUW)
	for p := EQ; p <= UGE; p++ {
		all = append(all, Operation{Kind: CmpI, IntPredicate: p, In: in, Out: Type{Width: 1}})
	}
	return all
}

type fataler interface {
	Fatalf(format string, args ...any)
}

func checkAgainstModel(t fataler, o *Operation, a, b Value) {
	want, wantOutcome := model(o, a.Unsigned(), b.Unsigned())
	got, outcome := o.Apply(a, b)
	if outcome != wantOutcome || outcome == Defined && !got.Equal(FromWide(want)) {
		t.Fatalf("%+v on %v, %v gave %v (%v), want %v (%v)",
			*o, a.Unsigned(), b.Unsigned(), got.Unsigned(), outcome, want, wantOutcome)
	}
}

func TestEveryInputAtSmallWidths(t *testing.T) {
	for width := range 6 {
		for _, o := range integerOperations(width, (width+3)%5) {
			for a := range uint64(1) << width {
				for b := range uint64(1) << width {
					checkAgainstModel(t, &o, Word(a), Word(b))
				}
			}
		}
	}
}

func widths() *rapid.Generator[int] {
	return rapid.OneOf(rapid.IntRange(0, 300), rapid.SampledFrom([]int{1, 8, 32, 63, 64, 65, 100, 128}))
}

// patterns draws random bits, and numbers next to a power of two or its negation.
func patterns(width int) *rapid.Generator[Value] {
	return rapid.Custom(func(t *rapid.T) Value {
		if rapid.Bool().Draw(t, "random") {
			return FromBytes(rapid.SliceOfN(rapid.Byte(), width/8+1, width/8+1).Draw(t, "bytes"), width)
		}
		bit := rapid.OneOf(rapid.IntRange(0, width), rapid.IntRange(max(width-2, 0), width)).Draw(t, "bit")
		x := powerOfTwo(bit)
		if rapid.Bool().Draw(t, "negate") {
			x.Neg(x)
		}
		return FromBig(x.Add(x, big.NewInt(rapid.Int64Range(-2, 2).Draw(t, "offset"))), width)
	})
}

func TestIntegersAgreeWithBig(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := widths().Draw(t, "width")
		operations := integerOperations(width, widths().Draw(t, "other"))
		for range 20 {
			a, b := patterns(width).Draw(t, "a"), patterns(width).Draw(t, "b")
			count := FromInt64(rapid.Int64Range(0, int64(width)).Draw(t, "count"), width)
			for _, o := range operations {
				checkAgainstModel(t, &o, a, b)
				checkAgainstModel(t, &o, a, count)
			}
		}
	})
}

func TestValueConversionsRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := widths().Draw(t, "width")
		v := patterns(width).Draw(t, "v")
		stored := make([]byte, (width+7)/8)
		v.PutBytes(stored)
		signed := v.Signed(width)
		for name, ok := range map[string]bool{
			"bytes":    FromBytes(stored, width).Equal(v),
			"signed":   FromBig(signed, width).Equal(v) && fitsSigned(signed, width),
			"int64":    !signed.IsInt64() || v.Int64(width) == signed.Int64() && FromInt64(signed.Int64(), width).Equal(v),
			"wide":     (v.Wide() == nil) == v.Unsigned().IsUint64(),
			"low word": v.Bits() == FromBig(v.Unsigned(), 64).Bits(),
			"zero":     v.IsZero() == (signed.Sign() == 0),
			"decimal": string(v.AppendDecimal(nil, width, true)) == signed.String() &&
				string(v.AppendDecimal(nil, width, false)) == v.Unsigned().String(),
		} {
			if !ok {
				t.Errorf("%s fails for %v : i%d", name, signed, width)
			}
		}
	})
}

func TestStepsFollowTheWork(t *testing.T) {
	for _, c := range []struct {
		kind    Kind
		in, out Type
		want    uint64
	}{
		{Mul, Type{Width: 64}, Type{Width: 64}, 0},
		{RemF, F64.Type(), F64.Type(), 0},
		{Add, Type{Width: 65}, Type{Width: 65}, 2},
		{ExtS, Type{Width: 8}, Type{Width: 6400}, 100},
		{DivU, Type{Width: 6400}, Type{Width: 6400}, 10000},
		{AddF, F128.Type(), F128.Type(), 34},
	} {
		o := Operation{Kind: c.kind, In: c.in, Out: c.out}
		if got := o.Steps(); got != c.want {
			t.Errorf("%+v costs %d, want %d", o, got, c.want)
		}
	}
}
