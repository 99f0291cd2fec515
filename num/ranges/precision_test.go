package ranges

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/num"
)

func integer(width int, x int64) Range { return Signed(width, x, x) }

func binary(kind num.Kind, flags num.Flags, width int) *num.Operation {
	return &num.Operation{Kind: kind, Flags: flags, In: num.Type{Width: width}, Out: num.Type{Width: width}}
}

func conversion(kind num.Kind, from, to int) *num.Operation {
	return &num.Operation{Kind: kind, In: num.Type{Width: from}, Out: num.Type{Width: to}}
}

func comparison(p num.IntPredicate, width int) *num.Operation {
	return &num.Operation{Kind: num.CmpI, IntPredicate: p, In: num.Type{Width: width}, Out: num.Type{Width: 1}}
}

func do(kind num.Kind, a, b Range) Range { return Apply(binary(kind, 0, a.Width()), a, b) }

func convert(kind num.Kind, a Range, to int) Range {
	return Apply(conversion(kind, a.Width(), to), a, Range{})
}

func first(a, _ Range) Range { return a }

type fact struct {
	name string
	got  Range
	want string
}

func checkFacts(t *testing.T, facts []fact) {
	t.Helper()
	for _, f := range facts {
		if got := f.got.String(); got != f.want {
			t.Errorf("%s: got %s, want %s", f.name, got, f.want)
		}
	}
}

func TestForwardFacts(t *testing.T) {
	x, digit := Full(32), Signed(32, 0, 9)
	c := func(x int64) Range { return integer(32, x) }
	parity := func(r Range) Range { return do(num.And, r, c(1)) }
	checkFacts(t, []fact{
		{"remui", do(num.RemU, x, c(10)), "0 to 9"},
		{"remui within a period", do(num.RemU, Signed(32, 23, 26), c(10)), "3 to 6"},
		{"remui of a multiple", do(num.RemU, do(num.Mul, x, c(24)), c(8)), "0"},
		{"remsi", do(num.RemS, x, c(-10)), "-9 to 9"},
		{"remsi of a natural number", do(num.RemS, Signed(32, 0, 1000), c(10)), "0 to 9"},
		{"remsi of a multiple", do(num.RemS, do(num.Shl, x, c(2)), c(4)), "0"},
		{"divui", do(num.DivU, Signed(32, 10, 99), digit), "1 to 99"},
		{"divsi by either sign", do(num.DivS, Signed(32, 10, 99), Signed(32, -2, 5)), "-99 to 99"},
		{"division by zero", do(num.DivS, x, c(0)), "no value"},
		{"shrui", do(num.ShrU, x, c(28)), "0 to 15"},
		{"shrsi", do(num.ShrS, x, c(31)), "-1 to 0"},
		{"shli", do(num.Shl, c(1), digit), "1 to 512"},
		{"oversized shift", do(num.Shl, x, Signed(32, 32, 40)), "no value"},
		{"mask", do(num.Or, do(num.And, x, c(7)), c(8)), "8 to 15"},
		{"complement", do(num.Xor, digit, c(-1)), "-10 to -1"},
		{"xor of small numbers", do(num.Xor, Signed(32, -8, 7), Signed(32, -3, 3)), "-8 to 7"},
		{"even sum", parity(do(num.Add, do(num.Mul, x, c(6)), do(num.Shl, x, Signed(32, 1, 9)))), "0"},
		{"odd difference", parity(do(num.Sub, do(num.Mul, x, c(2)), c(1))), "1"},
		{"sum that wraps throughout", do(num.Add, digit, c(-20)), "-20 to -11"},
		{"sum under nsw", Apply(binary(num.Add, num.NSW, 8), Signed(8, 0, 127), integer(8, 1)), "1 to 127"},
		{"product under nsw", Apply(binary(num.Mul, num.NSW, 8), Signed(8, 1, 127), Signed(8, 3, 127)), "3 to 127"},
		{"product", do(num.Mul, Signed(32, -3, 4), Signed(32, -5, 2)), "-20 to 15"},
		{"clamp", do(num.MinS, do(num.MaxS, x, c(-5)), c(100)), "-5 to 100"},
		{"minui", do(num.MinU, x, digit), "0 to 9"},
		{"extui", convert(num.ExtU, Full(8), 32), "0 to 255"},
		{"extsi", convert(num.ExtS, Full(8), 32), "-128 to 127"},
		{"trunci", convert(num.Trunc, Signed(32, 250, 260), 8), "-6 to 4"},
		{"high half", do(num.MulHighU, x, c(10)), "0 to 9"},
		{"ctpop", do(num.PopCount, do(num.And, x, c(0x111)), Range{}), "0 to 3"},
		{"ctlz", do(num.LeadingZeros, Signed(32, 1, 255), Range{}), "24 to 31"},
		{"cttz", do(num.TrailingZeros, do(num.Shl, x, c(3)), Range{}), "3 to 32"},
		{"square", do(num.PowS, Signed(32, -9, 5), c(2)), "0 to 81"},
		{"odd is not even", Apply(comparison(num.EQ, 32), do(num.Or, x, c(1)), do(num.Shl, x, c(1))), "0"},
	})
}

func TestBackwardFacts(t *testing.T) {
	x, digit, yes, no := Full(32), Signed(32, 0, 9), integer(1, -1), integer(1, 0)
	c := func(x int64) Range { return integer(32, x) }
	checkFacts(t, []fact{
		{"below", first(Narrow(comparison(num.ULT, 32), yes, x, c(10))), "0 to 9"},
		{"not below", first(Narrow(comparison(num.SLT, 32), no, digit, c(4))), "4 to 9"},
		{"not the bound", first(Narrow(comparison(num.NE, 32), yes, digit, c(9))), "0 to 8"},
		{"not zero", first(Narrow(comparison(num.EQ, 8), no, Full(8), integer(8, 0))), "1 to 255"},
		{"impossible", first(Narrow(comparison(num.SGT, 32), yes, digit, c(9))), "no value"},
		{"and", first(Narrow(binary(num.And, 0, 1), yes, Full(1), Full(1))), "1"},
		{"and with true", first(Narrow(binary(num.And, 0, 1), no, Full(1), yes)), "0"},
		{"or", first(Narrow(binary(num.Or, 0, 1), no, Full(1), Full(1))), "0"},
		{"not", first(Narrow(binary(num.Xor, 0, 1), yes, Full(1), yes)), "0"},
		{"add", first(Narrow(binary(num.Add, 0, 32), digit, x, c(5))), "-5 to 4"},
		{"sub", first(Narrow(binary(num.Sub, 0, 32), digit, x, c(48))), "48 to 57"},
		{"mul", first(Narrow(binary(num.Mul, 0, 32), Signed(32, 1, 99), Signed(32, 0, 1000), c(10))), "1 to 9"},
		{"divsi", first(Narrow(binary(num.DivS, 0, 32), Signed(32, 0, 2), x, c(10))), "-9 to 29"},
		{"shrui", first(Narrow(binary(num.ShrU, 0, 32), c(0), x, c(8))), "0 to 255"},
		{"even", first(Narrow(binary(num.RemS, 0, 32), c(0), digit, c(2))), "0 to 8"},
		{"mask", first(Narrow(binary(num.And, 0, 32), c(0), x, c(-16))), "0 to 15"},
		{"max", first(Narrow(binary(num.MaxU, 0, 32), digit, x, x)), "0 to 9"},
		{"extsi", first(Narrow(conversion(num.ExtS, 8, 32), Signed(32, -3, 1000), Full(8), Range{})), "-3 to 127"},
		{"extui", first(Narrow(conversion(num.ExtU, 8, 32), Signed(32, 100, 200), Full(8), Range{})), "100 to 200"},
		{"trunci", first(Narrow(conversion(num.Trunc, 32, 8), Signed(8, 3, 5), digit, Range{})), "3 to 5"},
	})
}

func TestWideFacts(t *testing.T) {
	x, yes := Full(128), integer(1, -1)
	c := func(x int64) Range { return integer(128, x) }
	word, half, small := convert(num.ExtU, Full(64), 128), convert(num.ExtU, Full(32), 128), convert(num.ExtS, Full(8), 128)
	huge := Constant(128, num.FromBig(new(big.Int).Lsh(big.NewInt(1), 100), 128))
	checkFacts(t, []fact{
		{"constant", do(num.Add, huge, c(1)), "1267650600228229401496703205377"},
		{"negative constant", do(num.Sub, c(0), huge), "-1267650600228229401496703205376"},
		{"carry", convert(num.Trunc, do(num.ShrU, do(num.Add, word, word), c(64)), 8), "0 to 1"},
		{"product", do(num.Mul, half, half), "0 to 18446744065119617025"},
		{"high half", do(num.ShrU, do(num.Mul, word, half), c(64)), "0 to 4294967295"},
		{"signed product", do(num.Mul, small, small), "-16256 to 16384"},
		{"difference", do(num.Sub, half, c(1)), "-1 to 4294967294"},
		{"mask", do(num.And, x, c(255)), "0 to 255"},
		{"remui", do(num.RemU, x, c(1000)), "0 to 999"},
		{"remsi", do(num.RemS, x, c(1000)), "-999 to 999"},
		{"evenness", convert(num.Trunc, do(num.Mul, x, c(6)), 1), "0"},
		{"ctpop", do(num.PopCount, x, Range{}), "0 to 128"},
		{"comparison", Apply(comparison(num.SLT, 128), do(num.Mul, word, half), huge), "1"},
		{"below", first(Narrow(comparison(num.ULT, 128), yes, x, c(10))), "0 to 9"},
		{"not the bound", first(Narrow(comparison(num.NE, 128), yes, small, c(-128))), "-127 to 127"},
		{"extsi", first(Narrow(conversion(num.ExtS, 8, 128), Signed(128, -3, 1000), Full(8), Range{})), "-3 to 127"},
		{"loop", Induction(c(-4), c(10), c(2), false), "-4 to 8"},
		{"too wide", Constant(MaxWidth+1, num.Word(1)), "any value"},
	})
}

func TestLoopFacts(t *testing.T) {
	c := func(x int64) Range { return integer(8, x) }
	checkFacts(t, []fact{
		{"last trip", Induction(c(1), c(100), c(7), false), "1 to 99"},
		{"aligned", Induction(c(0), Full(8), c(4), false), "0 to 124"},
		{"unsigned", Induction(c(100), c(-56), Full(8), true), "100 to 199"},
		{"one trip", Induction(c(3), c(5), Signed(8, 2, 9), false), "3"},
		{"no trip", Induction(c(5), Signed(8, -9, 5), c(1), false), "no value"},
		{"rising", c(3).Widen(c(4)), "3 to 127"},
		{"rising by eight", c(0).Widen(c(8)), "0 to 120"},
		{"falling", c(100).Widen(c(99)), "0 to 100"},
		{"falling through zero", Signed(8, 0, 100).Widen(c(-1)), "-128 to 100"},
	})
}

func TestQueries(t *testing.T) {
	for _, width := range widths {
		none, all, mixed := Empty(width), Full(width), Signed(width, -3, 9)
		if none.IsFull() || !none.IsEmpty() || !all.IsFull() || all.IsEmpty() || mixed.IsFull() || none.Contains(num.Word(0)) {
			t.Errorf("i%d: full and empty are confused", width)
		}
		if _, _, ok := none.Signed(); ok {
			t.Errorf("i%d: the empty set has bounds", width)
		}
		if least, most, ok := mixed.Signed(); least != -3 || most != 9 || !ok {
			t.Errorf("i%d: signed bounds are %d, %d, %t", width, least, most, ok)
		}
		if least, most, ok := mixed.Unsigned(); ok != (width <= 64) || ok && (least != 0 || most != num.Mask(width)) {
			t.Errorf("i%d: unsigned bounds are %d, %d, %t", width, least, most, ok)
		}
		if zeros, ones := Unsigned(width, 8, 11).Bits(); zeros != num.Mask(min(width, 64))&^11 || ones != 8 {
			t.Errorf("i%d: known bits are %#x and %#x", width, zeros, ones)
		}
	}
}

func TestSame(t *testing.T) {
	for _, width := range []int{32, 128} {
		c := func(x int64) Range { return integer(width, x) }
		digit := Signed(width, 0, 9)
		for _, test := range []struct {
			kind    num.Kind
			a, b    Range
			operand int
		}{
			{num.And, c(15), digit, 1},
			{num.And, Full(width), c(-1), 0},
			{num.Or, Signed(width, 8, 15), c(8), 0},
			{num.RemU, digit, c(10), 0},
			{num.RemS, Signed(width, -9, 9), c(-10), 0},
			{num.MinS, c(9), digit, 1},
			{num.MaxU, digit, c(0), 0},
			{num.Add, c(0), Full(width), 1},
		} {
			if operand, ok := Same(binary(test.kind, 0, width), test.a, test.b); !ok || operand != test.operand {
				t.Errorf("%v of %v and %v: got operand %d (%t), want %d", test.kind, test.a, test.b, operand, ok, test.operand)
			}
		}
	}
}

func TestValuesWithoutFacts(t *testing.T) {
	var none Range
	for _, o := range operations(0, 0, 8) {
		got := Apply(&o, none, none)
		a, b := Narrow(&o, got, none, none)
		if _, same := Same(&o, none, none); got != Full(o.Out.Width) || a != none || b != none || same || Fault(&o, none, none) != num.Defined {
			t.Errorf("%s found a fact", describe(&o))
		}
	}
	for i, r := range []Range{
		Empty(0), Constant(0, num.Value{}), Signed(0, 0, 0), Unsigned(0, 0, 0),
		none.Join(none), none.Meet(none), none.Widen(none), Induction(none, none, none, false),
		Apply(&num.Operation{Kind: num.SIToF, In: num.Type{Width: 8}, Out: num.F32.Type()}, integer(8, 1), none),
	} {
		if _, isConstant := r.Constant(); r != none || !r.IsFull() || r.IsEmpty() || isConstant {
			t.Errorf("case %d: got %v", i, r)
		}
	}
	if got := Apply(&num.Operation{Kind: num.FToSI, In: num.F32.Type(), Out: num.Type{Width: 8}}, none, none); got != Full(8) {
		t.Errorf("a conversion from a float gives %v", got)
	}
	if got := Apply(binary(num.And, 0, 8), none, integer(8, 3)); got != Unsigned(8, 0, 3) {
		t.Errorf("an operand without facts gives %v", got)
	}
}

// A chain is longest when it gives way on one bound, length or run of bits at a time.
func TestWideningSettles(t *testing.T) {
	irtest.Seed(t)
	const longest = 8
	for _, width := range widths {
		rapid.Check(t, func(t *rapid.T) {
			r, steps := Constant(width, drawValue(t, width)), 0
			for range 60 {
				if next := r.Widen(Constant(width, drawValue(t, width))); next != r {
					r, steps = next, steps+1
				}
			}
			if steps > longest {
				t.Fatalf("took %d steps", steps)
			}
		})
	}
}

func TestUsualLoopsSettleInThreeSteps(t *testing.T) {
	for _, o := range operations(64) {
		for _, start := range []int64{0, 1, -1, 1024, math.MaxInt64} {
			for _, operand := range []int64{1, 2, 3, 8, -1} {
				if o.Out.Width != 64 {
					continue
				}
				r := integer(64, start)
				next := func() Range { return r.Widen(Apply(&o, r, integer(64, operand))) }
				for range 3 {
					r = next()
				}
				if next() != r {
					t.Errorf("%s by %d from %d has not settled at %v", describe(&o), operand, start, r)
				}
			}
		}
	}
}
