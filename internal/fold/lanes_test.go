package fold_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// Constants that are too large for one op's fuel fold as a chain, however long that is.
func TestLargeConstantsFold(t *testing.T) {
	for _, size := range []struct{ lanes, ops int }{{1025, 1}, {300_000, 100}} {
		var text strings.Builder
		typ, numbers := fmt.Sprintf("tensor<%dxi32>", size.lanes), make([]string, size.lanes)
		for i := range numbers {
			numbers[i] = fmt.Sprint(i)
		}
		fmt.Fprintf(&text, "func.func @f() -> %s {\n%%v0 = arith.constant dense<[%s]> : %[1]s\n", typ, strings.Join(numbers, ","))
		for i := range size.ops {
			fmt.Fprintf(&text, "%%v%d = arith.addi %%v%d, %%v0 : %s\n", i+1, i, typ)
		}
		fmt.Fprintf(&text, "return %%v%d : %s\n}", size.ops, typ)

		c, module := irtest.Parse(t, text.String())
		folded(t, c, module)
		body := module.Region(0).Entry().First().Region(0).Entry()
		elements, ok := body.Last().Operand(0).Constant().(*ir.DenseElementsAttr)
		if !ok || body.First().Next() != body.Last() {
			t.Fatalf("%+v did not fold to one constant", size)
		}
		for i := range size.lanes {
			if got, want := elements.At(i).Bits(), uint64(i*(size.ops+1)); got != want {
				t.Fatalf("%+v: element %d is %d, want %d", size, i, got, want)
			}
		}
	}
}
