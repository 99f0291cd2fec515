package affine_test

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/fold"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/internal/verify"
	"github.com/assay/assay/ir"
)

var numbers = rapid.OneOf(rapid.Int64Range(-9, 9), rapid.Int64(), rapid.SampledFrom([]int64{math.MinInt64, math.MaxInt64, 1 << 62}))

// expression draws a result of a map (d0, d1)[s0], whose symbol is positive.
func expression(t *rapid.T, c *ir.Context, depth int) *ir.AffineExpr {
	kind := ir.AffineKind(rapid.IntRange(int(ir.AffineDim), int(ir.AffineCeilDiv)).Draw(t, "kind"))
	if depth == 0 || kind < ir.AffineAdd {
		leaves := []*ir.AffineExpr{c.AffineDim(0), c.AffineDim(1), c.AffineSymbol(0), c.AffineConstant(rapid.Int64Range(-9, 9).Draw(t, "number"))}
		return rapid.SampledFrom(leaves).Draw(t, "leaf")
	}
	left, right := expression(t, c, depth-1), c.AffineSymbol(0)
	if kind == ir.AffineAdd {
		right = expression(t, c, depth-1)
	} else if n := rapid.Int64Range(0, 8).Draw(t, "factor"); n > 0 {
		right = c.AffineConstant(n)
	}
	return c.AffineBinary(kind, left, right)
}

func reference(e *ir.AffineExpr, inputs []int64) int64 {
	switch e.Kind() {
	case ir.AffineConstant:
		return e.Value()
	case ir.AffineDim, ir.AffineSymbol:
		return inputs[e.Position(2)]
	default:
	}
	left, right := e.Operands()
	x, y := reference(left, inputs), reference(right, inputs)
	switch e.Kind() {
	case ir.AffineAdd:
		return x + y
	case ir.AffineMul:
		return x * y
	default:
	}
	floor, rest := new(big.Int).DivMod(big.NewInt(x), big.NewInt(y), new(big.Int))
	switch {
	case e.Kind() == ir.AffineMod:
		return rest.Int64()
	case e.Kind() == ir.AffineCeilDiv && rest.Sign() > 0:
		return floor.Int64() + 1
	}
	return floor.Int64()
}

// chain draws a function of maps that feed each other, with its arguments and its result.
func chain(t *rapid.T, c *ir.Context) (text string, args []int64, want int64) {
	positive := rapid.OneOf(rapid.Int64Range(1, 9), rapid.Int64Min(1))
	values := []int64{positive.Draw(t, "s"), numbers.Draw(t, "x"), numbers.Draw(t, "y"), positive.Draw(t, "t"), numbers.Draw(t, "z")}
	var body strings.Builder
	fmt.Fprintf(&body, "%%3 = arith.constant %d : index\n%%4 = arith.constant %d : index\n", values[3], values[4])
	for range rapid.IntRange(1, 5).Draw(t, "ops") {
		name := rapid.SampledFrom([]string{"apply", "apply", "min", "max"}).Draw(t, "op")
		last, other, symbol := len(values)-1, rapid.IntRange(0, len(values)-1).Draw(t, "other"), 3*rapid.IntRange(0, 1).Draw(t, "symbol")
		inputs := []int64{values[last], values[other], values[symbol]}
		results := []*ir.AffineExpr{expression(t, c, 3)}
		value := reference(results[0], inputs)
		for name != "apply" && rapid.Bool().Draw(t, "more") {
			e := expression(t, c, 2)
			if next := reference(e, inputs); (next < value) == (name == "min") {
				value = next
			}
			results = append(results, e)
		}
		fmt.Fprintf(&body, "%%%d = affine.%s %v(%%%d, %%%d)[%%%d]\n", len(values), name, c.AffineMapAttr(2, 1, results), last, other, symbol)
		values = append(values, value)
	}
	text = fmt.Sprintf("func.func @main(%%0: index, %%1: index, %%2: index) -> index {\n%sreturn %%%d : index\n}", &body, len(values)-1)
	return text, values[:3], values[len(values)-1]
}

func TestMapsKeepTheirValueWhenFolded(t *testing.T) {
	irtest.Seed(t)
	rapid.Check(t, func(rt *rapid.T) {
		text, values, want := chain(rt, ir.NewContext(nil))
		for _, stage := range []string{"as written", "folded", "folded twice"} {
			c, module := irtest.Parse(t, text)
			args := []ir.Attr{c.IntAttr(c.Index(), values[0]), c.IntAttr(c.Index(), values[1]), c.IntAttr(c.Index(), values[2])}
			result, err := eval.NewProgram(c, module).Call(t.Context(), "main", args, eval.Options{})
			if err != nil || result.Values[0] != ir.Attr(c.IntAttr(c.Index(), want)) {
				rt.Fatalf("%s, with %v: got %v (%v), want %d\n%s", stage, values, result.Values, err, want, text)
			}
			if err := fold.Module(t.Context(), c, module, fold.Options{}); err != nil {
				rt.Fatal(err)
			}
			text = irtest.Print(t, c, module)
		}
	})
}

// longChain has a loop in which each of n symbols depends twice on the one before, and indexes a load.
func longChain(n int) string {
	var text strings.Builder
	text.WriteString("func.func @f(%m: memref<?xindex>, %s0: index) {\naffine.for %i = 0 to 8 {\n")
	for i := range n {
		fmt.Fprintf(&text, "%%s%d = affine.apply affine_map<()[s0, s1] -> (s0 mod 7 + s1 floordiv 3)>()[%%s%d, %%s%[2]d]\n", i+1, i)
	}
	for i := range n {
		fmt.Fprintf(&text, "affine.store %%i, %%m[%%i + symbol(%%s%d)] : memref<?xindex>\n", n-i)
	}
	return text.String() + "}\nreturn\n}"
}

// To judge each use afresh would take exponential time, and to compose all would take exponential space.
func TestLongChainsOfSymbols(t *testing.T) {
	text := longChain(1000)
	c, module := irtest.Parse(t, text)
	if err := fold.Module(t.Context(), c, module, fold.Options{}); err != nil {
		t.Fatal(err)
	}
	irtest.Verify(t, c, module)
	if folded := irtest.Print(t, c, module); len(folded) > 4*len(text) {
		t.Errorf("%d bytes fold to %d", len(text), len(folded))
	}
}

func BenchmarkVerifyChain(b *testing.B) {
	for _, n := range []int{5_000, 50_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			c, module := irtest.Parse(b, longChain(n))
			for b.Loop() {
				if err := verify.Op(b.Context(), c, module); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
