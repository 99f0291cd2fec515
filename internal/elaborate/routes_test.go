package elaborate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/internal/fold"
	"github.com/assay/assay/internal/handles"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/internal/lower"
	"github.com/assay/assay/ir"
)

// failer is a *testing.T or a *rapid.T.
type failer interface {
	Fatalf(format string, args ...any)
}

// A pass changes a module in place.
type pass func(tb testing.TB, c *ir.Context, module *ir.Op) error

func folding(tb testing.TB, c *ir.Context, module *ir.Op) error {
	tb.Helper()
	return fold.Module(tb.Context(), c, module, fold.Options{})
}

func foldingEachOp(_ testing.TB, c *ir.Context, module *ir.Op) error {
	for _, op := range slices.Backward(slices.Collect(module.Walk())) {
		fold.Op(c, op)
	}
	return nil
}

func through(stage string) pass {
	return func(tb testing.TB, c *ir.Context, module *ir.Op) error {
		tb.Helper()
		return lower.Through(tb.Context(), c, module, stage, nil)
	}
}

func sharing(checked bool) pass {
	return func(_ testing.TB, c *ir.Context, module *ir.Op) error {
		for fn := range module.Region(0).Entry().Ops() {
			elaborate.InsertSharedDrops(c, fn.Region(0), checked)
		}
		return nil
	}
}

// routes are sequences of passes, after each of which a program must be valid and mean the same.
var routes = [][]pass{
	{through("drops"), through("handles"), through("")},
	{folding, through("")},
	{foldingEachOp, through("")},
	{sharing(false), folding, through("")},
}

// withDriver adds @repeat, which calls @main with args some number of times and prints its results.
func withDriver(tb testing.TB, text string, args ...string) string {
	tb.Helper()
	_, module := irtest.Parse(tb, text)
	signature := function.Type(new(ir.Symbols).In(module, "main"))
	var calls strings.Builder
	for call, list := range args {
		if n := len(signature.Results()); n > 0 {
			fmt.Fprintf(&calls, "%%r%d:%d = ", call, n)
		}
		fmt.Fprintf(&calls, "func.call @main(%s) : %v\n", list, signature)
		for i, t := range signature.Results() {
			fmt.Fprintf(&calls, "vector.print %%r%d#%d : %v\n", call, i, t)
		}
	}
	return text + `
func.func @repeat(%times: index) {
  %yes = arith.constant true
  %no = arith.constant false
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %times step %c1 {
` + calls.String() + `  }
  return
}
func.func @once() {
  %c1 = arith.constant 1 : index
  func.call @repeat(%c1) : (index) -> ()
  return
}`
}

// outcome returns what one round of @repeat prints and spends. A second round must reuse the memory of the first.
func outcome(tb testing.TB, t failer, c *ir.Context, module *ir.Op) (string, eval.Fuel) {
	tb.Helper()
	program := eval.NewProgram(c, module)
	repeat := func(times int64) (string, eval.Fuel) {
		var printed strings.Builder
		result, err := program.Call(tb.Context(), "repeat", []ir.Attr{c.IntAttr(c.Index(), times)}, eval.Options{Output: &printed})
		if err != nil {
			t.Fatalf("%s\nin:\n%s", irtest.Describe(c, err), irtest.Print(tb, c, module))
		}
		return printed.String(), result.Spent
	}
	printed, once := repeat(1)
	if _, twice := repeat(2); twice.Memory != once.Memory {
		t.Fatalf("one round needs %d bytes, but two need %d, in:\n%s", once.Memory, twice.Memory, irtest.Print(tb, c, module))
	}
	return printed, once
}

// checkRoutes takes a program with a driver along every route, and returns what it prints.
func checkRoutes(tb testing.TB, t failer, text string) string {
	tb.Helper()
	c, original := irtest.Parse(tb, text)
	want, fuel := outcome(tb, t, c, original)
	apply := func(change pass, module *ir.Op) {
		if err := change(tb, c, module); err != nil {
			t.Fatalf("%v", err)
		}
	}
	for i, route := range routes {
		module := ir.NewBuilder(c).Clone(original)
		for j, change := range route {
			apply(change, module)
			irtest.Verify(tb, c, module)
			if err := handles.Check(tb.Context(), c, module); err != nil {
				t.Fatalf("route %d, pass %d: %s\nin:\n%s\nfrom:\n%s", i, j, irtest.Describe(c, err), irtest.Print(tb, c, module), text)
			}
			if got, _ := outcome(tb, t, c, module); got != want {
				t.Fatalf("route %d, pass %d: prints %q, want %q, in:\n%s", i, j, got, want, irtest.Print(tb, c, module))
			}
		}
		for op := range module.Walk() {
			if slices.Contains(own.Dialect.Ops, op.Def()) {
				t.Fatalf("route %d leaves %s", i, op.Name())
			}
		}
	}
	// Inserted ops enlarge a frame only here, where the interpreter takes them for written ones.
	apply(sharing(true), original)
	got, shared := outcome(tb, t, c, original)
	if shared.Memory = fuel.Memory; got != want || shared != fuel {
		t.Fatalf("shared drops print %q for %+v, want %q for %+v, in:\n%s", got, shared, want, fuel, text)
	}
	return want
}
