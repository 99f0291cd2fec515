package comptime_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/comptime"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

func run(tb testing.TB, c *ir.Context, module *ir.Op) (*comptime.Outcome, *eval.Program) {
	tb.Helper()
	program := eval.NewProgram(c, module)
	outcome, err := comptime.Run(tb.Context(), c, module, program, comptime.Options{
		Evaluate: func(_ string, limits eval.Fuel, call func(eval.Options) (eval.Result, error)) (eval.Result, error) {
			return call(eval.Options{Limits: &limits})
		},
	})
	if err != nil {
		tb.Fatal(err)
	}
	return outcome, program
}

func only(severity diag.Severity, list diag.List) error {
	list = slices.DeleteFunc(slices.Clone(list), func(d *diag.Diagnostic) bool { return d.Severity != severity })
	if list.Sort(); len(list) == 0 {
		return nil
	}
	return list
}

// TestFiles holds each case to its "error" and "warning" marks. With a mark "gives",
// @main must give that as written, in a clone, and once the regions are replaced.
func TestFiles(t *testing.T) {
	irtest.Each(t, "testdata/*.mlir", func(t *testing.T, text string) {
		c, module := irtest.Parse(t, text)
		before := irtest.Print(t, c, module)
		outcome, program := run(t, c, module)
		irtest.Expect(t, c, text, "error", only(diag.Error, outcome.Diagnostics))
		irtest.Expect(t, c, text, "warning", only(diag.Warning, outcome.Diagnostics))
		if after := irtest.Print(t, c, module); after != before {
			t.Errorf("running changed the module to\n%s", after)
		}
		for _, want := range irtest.Marks(text, "gives") {
			if t.Failed() {
				return
			}
			check := func(route string, program *eval.Program) {
				result, err := program.Call(t.Context(), "main", nil, eval.Options{})
				if got := fmt.Sprint(result.Values); err != nil || got != "["+want.Value+"]" {
					t.Errorf("%s, @main gives %s, %v; want %s", route, got, err, want.Value)
				}
			}
			check("as written", program)
			clone := ir.NewBuilder(c).Clone(module)
			program = eval.NewProgram(c, clone)
			outcome.Provide(clone, program)
			check("in a clone", program)
			outcome.Substitute(c, clone)
			irtest.Verify(t, c, clone)
			if text := irtest.Print(t, c, clone); strings.Contains(text, "comptime.eval") || strings.Contains(text, "comptime.assert") {
				t.Errorf("compile-time code is left in\n%s", text)
			}
			check("with constants", eval.NewProgram(c, clone))
		}
	})
}

// chain has n regions. Each adds one to the result of the one before, which it reaches by a call.
func chain(n int) string {
	var text strings.Builder
	text.WriteString("func.func private @f0() -> i32 {\n%r = arith.constant 0 : i32\nreturn %r : i32\n}\n")
	for i := n; i > 0; i-- {
		fmt.Fprintf(&text, `func.func @f%d() -> i32 {
  %%r = comptime.eval -> (i32) {
    %%one = arith.constant 1 : i32
    %%before = func.call @f%d() : () -> i32
    %%sum = arith.addi %%before, %%one : i32
    comptime.yield %%sum : i32
  }
  return %%r : i32
}
`, i, i-1)
	}
	return text.String()
}

func TestALongChainOfRegions(t *testing.T) {
	c, module := irtest.Parse(t, chain(500))
	_, program := run(t, c, module)
	if result, err := program.Call(t.Context(), "f500", nil, eval.Options{}); err != nil || result.Values[0] != c.IntAttr(ir.I32, 500) {
		t.Errorf("gave %v, %v", result.Values, err)
	}
}

func BenchmarkChain(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			c, module := irtest.Parse(b, chain(n))
			for b.Loop() {
				run(b, c, module)
			}
		})
	}
}
