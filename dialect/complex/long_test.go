package complex_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay"
)

// products multiplies by i so many times. Its infinite factor takes the rare path.
func products(count int) string {
	var text strings.Builder
	text.WriteString(`func.func @main() -> (complex<f32>, complex<f32>) {
		%i = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
		%huge = complex.constant [0x7F800000 : f32, 0x7FC00000 : f32] : complex<f32>
		%z0 = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
		%infinite = complex.mul %huge, %z0 : complex<f32>
	`)
	for n := range count {
		fmt.Fprintf(&text, "%%z%d = complex.mul %%z%d, %%i : complex<f32>\n", n+1, n)
	}
	fmt.Fprintf(&text, "return %%z%d, %%infinite : complex<f32>, complex<f32>\n}", count)
	return text.String()
}

func TestProductsInALongFunctionAreCalls(t *testing.T) {
	const count = 4001
	_, m := parse(t, products(count))
	result, err := m.Eval(t.Context(), "main", assay.EvalOptions{})
	if err != nil {
		t.Fatal(err)
	}
	const want = "[[-4.000000e+00 : f32, 3.000000e+00 : f32] [0x7F800000 : f32, 0x7F800000 : f32]]"
	if got := fmt.Sprint(result.Values); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := result.Spent.Steps, uint64(count+5); got != want {
		t.Errorf("spent %d steps, want %d: one for each op", got, want)
	}
	var emitted strings.Builder
	if err := m.Emit(t.Context(), &emitted, assay.EmitOptions{NoFold: true}); err != nil {
		t.Fatal(err)
	}
	if products := strings.Count(emitted.String(), "fmul"); products > count {
		t.Errorf("%d complex products became %d real ones", count, products)
	}
}
