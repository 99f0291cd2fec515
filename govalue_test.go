package assay_test

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

func TestGoValuesBecomeConstantsOrErrors(t *testing.T) {
	c := assay.New(assay.Options{})
	matrix, pair := c.IR().MemRefType([]int64{ir.Dynamic, 2}, ir.I8, nil, nil), c.IR().ComplexType(ir.F32)
	const refused = "<nil>"
	for _, row := range []struct {
		t    ir.Type
		x    any
		want string
	}{
		{ir.I8, -128, "-128 : i8"}, {ir.I8, 128, refused}, {ir.I8, uint(255), "-1 : i8"}, {ir.I8, uint(256), refused},
		{ir.I1, true, "true"}, {ir.I1, 1, "true"}, {ir.I1, -1, refused}, {ir.I8, true, refused},
		{ir.I32, 1.0, refused}, {ir.I32, nil, refused}, {ir.I32, (*big.Int)(nil), refused}, {ir.I32, "1", refused},
		{ir.F32, 0.5, "5.000000e-01 : f32"}, {ir.F32, 0.1, refused}, {ir.F16, 1e6, refused}, {ir.F64, 1, refused},
		{ir.F16, math.NaN(), "0x7E00 : f16"}, {ir.F16, num.Word(0x3c00), "1.000000e+00 : f16"}, {ir.F16, num.Word(1 << 16), refused},
		{pair, 1 - 2i, "[1.000000e+00 : f32, -2.000000e+00 : f32]"}, {pair, 0.1i, refused},
		{matrix, [][]int{{1, 2}, {3, 4}}, "dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>"}, {matrix, [][2]int8{}, "dense<> : tensor<0x2xi8>"},
		{own.Array(c.IR(), ir.I8), []int{1, 2}, "dense<[1, 2]> : tensor<2xi8>"},
		{matrix, [][]int{{1, 2}, {3}}, refused}, {matrix, []int{1, 2}, refused}, {matrix, [][]int{{1, 300}}, refused},
	} {
		if attr, err := c.Attr(row.t, row.x); fmt.Sprint(attr) != row.want || (err != nil) != (row.want == refused) {
			t.Errorf("%v as %v gives %v, %v; want %s", row.x, row.t, attr, err, row.want)
		}
	}
}

func convertsAs[T any](t *testing.T, attr ir.Attr, want string) {
	t.Helper()
	x, err := assay.As[T](attr)
	if got := fmt.Sprint(x); err == nil && got != want || err != nil && want != "" {
		t.Errorf("%v as %T gives %v, %v; want %q", attr, x, x, err, want)
	}
}

func TestConstantsBecomeGoValuesOrErrors(t *testing.T) {
	c := assay.New(assay.Options{})
	tenth, pairs := must(c.Attr(ir.F64, 0.1)), c.IR().TensorType([]int64{2}, c.IR().ComplexType(ir.F32), nil)
	convertsAs[float64](t, tenth, "0.1")
	convertsAs[float32](t, tenth, "")
	convertsAs[int](t, tenth, "")
	convertsAs[bool](t, ir.BoolAttr(true), "true")
	convertsAs[int](t, ir.BoolAttr(true), "1")
	convertsAs[int](t, nil, "")
	convertsAs[complex64](t, must(c.Attr(pairs.Elem(), 2i)), "(0+2i)")
	convertsAs[[]complex128](t, must(c.Attr(pairs, []complex64{2i, 2i})), "[(0+2i) (0+2i)]")
	convertsAs[[3]complex128](t, must(c.Attr(pairs, []complex64{1, 2i})), "")
}

// TestIntegersConvertExactlyOrNotAtAll tries each side of every bound, against arithmetic on big integers.
func TestIntegersConvertExactlyOrNotAtAll(t *testing.T) {
	c, widths := assay.New(assay.Options{}), []int{2, 7, 8, 9, 63, 64, 65, 128}
	power := func(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }
	var edges []*big.Int
	for _, n := range append(widths, 0, 1, 6, 62, 127) {
		for delta := range int64(3) {
			edge := new(big.Int).Add(power(n), big.NewInt(delta-1))
			edges = append(edges, edge, new(big.Int).Neg(edge))
		}
	}
	textIf := func(fits bool, x *big.Int) string { return map[bool]string{true: x.String()}[fits] }
	for _, width := range widths {
		for signedness, least := range map[ir.Signedness]*big.Int{ir.Signed: new(big.Int).Neg(power(width - 1)), ir.Unsigned: new(big.Int)} {
			typ, end := c.IR().IntegerTypeOf(width, signedness), new(big.Int).Add(least, power(width))
			for _, x := range edges {
				forms, fits := []any{x}, least.Cmp(x) <= 0 && x.Cmp(end) < 0
				if x.IsInt64() {
					forms = append(forms, x.Int64())
				}
				if x.IsUint64() {
					forms = append(forms, x.Uint64())
				}
				for _, form := range forms {
					attr, err := c.Attr(typ, form)
					if (err == nil) != fits {
						t.Fatalf("the %T %v as %v gives %v, %v", form, x, typ, attr, err)
					} else if fits {
						convertsAs[*big.Int](t, attr, x.String())
						convertsAs[int64](t, attr, textIf(x.IsInt64(), x))
						convertsAs[uint64](t, attr, textIf(x.IsUint64(), x))
						convertsAs[uint8](t, attr, textIf(x.Sign() >= 0 && x.BitLen() <= 8, x))
					}
				}
			}
		}
	}
}

func TestANaNKeepsItsBits(t *testing.T) {
	type single float32
	const wide, narrow = 0xfff4_0000_0000_1234, 0xffa0_1234
	c := assay.New(assay.Options{})
	x, y := must(c.Attr(ir.F64, math.Float64frombits(wide))), must(c.Attr(ir.F32, single(math.Float32frombits(narrow))))
	if x.String() != "0xFFF4000000001234 : f64" || y.String() != "0xFFA01234 : f32" ||
		math.Float64bits(must(assay.As[float64](x))) != wide || math.Float32bits(float32(must(assay.As[single](y)))) != narrow {
		t.Errorf("%v and %v, or what they convert to, lost bits", x, y)
	}
}

func TestAConstantOfAnotherContextIsNamedAsSuch(t *testing.T) {
	c, m := assay.New(assay.Options{}), parsed(t, assay.Options{}, "func.func @f(%x: i7) { return }")
	_, err := m.Eval(t.Context(), "f", assay.EvalOptions{Args: []ir.Attr{must(c.Attr(c.IR().IntegerType(7), 1))}})
	if !strings.Contains(fmt.Sprint(err), "argument 1 is i7 of another context") {
		t.Error(err)
	}
}

func TestACallCopiesBackJustWhatItChanged(t *testing.T) {
	ctx, m := t.Context(), parsed(t, assay.Options{}, `
func.func @set(%a: memref<1x2xi32>, %b: memref<1x2xi32>, %spoil: i1) {
  %seven = arith.constant 7 : i32
  %poison = ub.poison : i32
  %x = arith.select %spoil, %poison, %seven : i32
  affine.store %seven, %a[0, 0] : memref<1x2xi32>
  affine.store %x, %b[0, 1] : memref<1x2xi32>
  return
}
func.func @overlap(%a: memref<2xi32, strided<[0]>>) { return }`)
	set := must(assay.Compile[func(context.Context, [1][]int32, [][]int32, bool) error](ctx, m, "set", assay.EvalOptions{}))
	for spoil, want := range map[bool][]int32{false: {7, 7}, true: {0, 0}} {
		row := make([]int32, 2)
		if err := set(ctx, [1][]int32{row}, [][]int32{row}, spoil); (err != nil) != spoil || !slices.Equal(row, want) {
			t.Errorf("left %v, %v; want %v", row, err, want)
		}
	}
	byValue := must(assay.Compile[func(context.Context, [1][2]int32, [1][2]int32, bool) error](ctx, m, "set", assay.EvalOptions{}))
	overlap := must(assay.Compile[func(context.Context, []int32) error](ctx, m, "overlap", assay.EvalOptions{}))
	if byValue(ctx, [1][2]int32{}, [1][2]int32{}, false) != nil || overlap(ctx, []int32{1, 1}) != nil || overlap(ctx, []int32{1, 2}) == nil {
		t.Error("arrays must pass by value, and only equal elements may overlap")
	}
}

func TestCompiledCallsTakeTurnsAtTheOutput(t *testing.T) {
	var printed strings.Builder
	m := parsed(t, assay.Options{}, "func.func @show(%x: i32) {\nvector.print %x : i32\nreturn }")
	show := must(assay.Compile[func(context.Context, int32) error](t.Context(), m, "show", assay.EvalOptions{Output: &printed}))
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			for range 500 {
				_ = show(t.Context(), 7)
			}
		})
	}
	if all.Wait(); printed.String() != strings.Repeat("7\n", 2000) {
		t.Errorf("printed %d bytes", printed.Len())
	}
}

type ratioFunc = func(context.Context, uint32, uint32) (uint32, error)

func TestACompiledFunctionServesManyGoroutines(t *testing.T) {
	m := parsed(t, hosting(func(x int32) int32 { return x + 1 }), `func.func private @host(i32) -> i32
func.func @copy(%from: memref<?xi32>, %to: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %from, %c0 : memref<?xi32>
  affine.for %i = 0 to %n {
    %x = memref.load %from[%i] : memref<?xi32>
    %y = func.call @host(%x) : (i32) -> i32
    memref.store %y, %to[%i] : memref<?xi32>
  }
  return
}`)
	increment := must(assay.Compile[func(context.Context, []int32, []int32) error](t.Context(), m, "copy", assay.EvalOptions{}))
	shared := []int32{1, 2, 3}
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			for range 50 {
				whole, short := make([]int32, 3), make([]int32, 2)
				err, fault := increment(t.Context(), shared, whole), increment(t.Context(), shared, short)
				if err != nil || !slices.Equal(whole, []int32{2, 3, 4}) || outcomeOf(assay.Result{}, fault) != "out-of-bounds" || short[0] != 0 {
					t.Errorf("gave %v, %v, and %v, %v", whole, err, short, fault)
				}
			}
		})
	}
	if err := m.Lower(t.Context(), ""); err != nil { // which the calls must not notice
		t.Error(err)
	}
	all.Wait()
}

func TestCompileChecksTheGoType(t *testing.T) {
	ctx, m := t.Context(), parsed(t, assay.Options{}, ratio)
	_, narrow := assay.Compile[func(context.Context, uint8, uint32) (uint32, error)](ctx, m, "ratio", assay.EvalOptions{})
	_, bare := assay.Compile[func(uint32, uint32) uint32](ctx, m, "ratio", assay.EvalOptions{})
	_, number := assay.Compile[int](ctx, m, "ratio", assay.EvalOptions{})
	_, missing := assay.Compile[ratioFunc](ctx, m, "other", assay.EvalOptions{})
	if found := []error{narrow, bare, number, missing}; slices.Contains(found, nil) {
		t.Error(found)
	}
}

func BenchmarkCompiledCall(b *testing.B) {
	ctx := context.Background()
	call := must(assay.Compile[ratioFunc](ctx, parsed(b, assay.Options{}, ratio), "ratio", assay.EvalOptions{}))
	b.ReportAllocs()
	b.RunParallel(func(pb *testing.PB) {
		for x := uint32(0); pb.Next(); x++ {
			if q, err := call(ctx, x, 7); err != nil || q != x/7 {
				b.Errorf("%d / 7 gives %d, %v", x, q, err)
			}
		}
	})
}
