package syntax_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestALargeFunctionIsPrintedAsWritten(t *testing.T) {
	for _, opsPerBlock := range []int{1, 700, 20_000} {
		var text strings.Builder
		text.WriteString("module {\n  func.func @f(%v0: i32) -> i32 {\n")
		const ops = 12_000
		for i := 1; i <= ops; i++ {
			if i%opsPerBlock == 0 {
				fmt.Fprintf(&text, "    cf.br ^b%d(%%v%d : i32)\n  ^b%[1]d(%%v%[1]d: i32):\n", i, i-1)
			} else {
				fmt.Fprintf(&text, "    %%v%d = arith.addi %%v%d, %%v0 : i32\n", i, i-1)
			}
		}
		fmt.Fprintf(&text, "    return %%v%d : i32\n  }\n}\n", ops)
		c := newContext(t)
		module := parse(t, c, text.String())
		if printed(t, c, module, false) != text.String() {
			t.Errorf("with %d ops in a block, the text changes", opsPerBlock)
		}
		if printed(t, c, parse(t, c, printed(t, c, module, true)), false) != text.String() {
			t.Errorf("with %d ops in a block, the generic form reads back as other text", opsPerBlock)
		}
	}
}
