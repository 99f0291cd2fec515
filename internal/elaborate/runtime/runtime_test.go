package runtime_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/assay/assay/dialect"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/fold"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/internal/lower"
	"github.com/assay/assay/ir"
)

// failer is a *testing.T or a *rapid.T.
type failer interface {
	Fatalf(format string, args ...any)
}

type program struct {
	tb     testing.TB
	t      failer
	c      *ir.Context
	module *ir.Op
}

func load(tb testing.TB, t failer, target ir.Target, text string) program {
	tb.Helper()
	c := ir.NewContextFor(target, dialect.Standard())
	module, err := irtest.Load(tb, c, text)
	if err != nil {
		t.Fatalf("%s\nin:\n%s", irtest.Describe(c, err), text)
	}
	return program{tb, t, c, module}
}

func (p program) text() string { return irtest.Print(p.tb, p.c, p.module) }

func (p program) must(err error) {
	if err != nil {
		p.t.Fatalf("%s\nin:\n%s", irtest.Describe(p.c, err), p.text())
	}
}

// run returns what @main prints and gives. It may leak nothing.
func (p program) run() (string, eval.Heap) {
	var printed strings.Builder
	result, err := eval.NewProgram(p.c, p.module).Call(p.tb.Context(), "main", nil, eval.Options{Output: &printed})
	p.must(err)
	if result.Heap.Leaked > 0 {
		p.t.Fatalf("%d objects leak in:\n%s", result.Heap.Leaked, p.text())
	}
	for _, v := range result.Values {
		fmt.Fprintln(&printed, v)
	}
	return printed.String(), result.Heap
}

// lowered returns the output of the stage, read back and verified.
func (p program) lowered() program {
	p.must(lower.Through(p.tb.Context(), p.c, p.module, "runtime", nil))
	return load(p.tb, p.t, p.c.Target(), p.text())
}

// expect holds a program to its output: as written, lowered and folded.
func expect(tb testing.TB, t failer, target ir.Target, text, want string) {
	tb.Helper()
	written, folded := load(tb, t, target, text), load(tb, t, target, text)
	folded.must(fold.Module(tb.Context(), folded.c, folded.module, fold.Options{}))
	for route, p := range map[string]program{"written": written, "lowered": load(tb, t, target, text).lowered(), "folded": folded} {
		if got, _ := p.run(); got != want {
			t.Fatalf("%s, this gives\n%s\nwant\n%s\nin:\n%s", route, got, want, text)
		}
	}
}

func TestErrors(t *testing.T) { irtest.CheckErrors(t, "testdata/errors.mlir") }

func TestFaults(t *testing.T) {
	irtest.Each(t, "testdata/faults.mlir", func(t *testing.T, text string) {
		c, module := irtest.Parse(t, text)
		_, err := eval.NewProgram(c, module).Call(t.Context(), "main", nil, eval.Options{})
		irtest.Expect(t, c, text, "fault", err)
	})
}

func TestCasesLeakNothingAndSettle(t *testing.T) {
	irtest.Each(t, "../../../testdata/cases/collections/*.mlir", func(t *testing.T, text string) {
		if len(irtest.Marks(text, "expect")) == 0 || strings.Contains(text, "comptime.eval") { // which is an earlier phase's to run
			return
		}
		p := load(t, t, ir.Host(), text)
		p.run()
		once := p.lowered()
		if before, after := once.text(), once.lowered().text(); before != after {
			t.Errorf("a second lowering changes\n%s\nto\n%s", before, after)
		}
	})
}

// Each round may be cheap, so the count of allocations must grow as the logarithm of the rounds, or not at all.
func TestAllocations(t *testing.T) {
	for name, test := range map[string]struct {
		typ, start, round string
		most              uint64
	}{
		"a literal":          {"!data.string", `data.string "a"`, `%new = data.string "b"  own.assign %new, %m : !own.mut<!T>`, 0},
		"a lookup":           {"!data.map<index, i8>", "data.map : !T", "%found = data.map_lookup %m[%i] : !own.mut<!T>, index", 2},
		"a copy of a string": {"!data.string", "data.string_from_int %n : index", "%copy = own.copy %m : !own.mut<!T>", 1},
		"a unique rc":        {"!data.rc<index>", "data.share %n : !T", "%inside = data.unshare %m : !own.mut<!T>", 1},
		"appends":            {"!data.string", `data.string ""`, `%more = data.string "ab"  data.string_append %m, %more : !own.mut<!T>, !T`, 10},
		"pushes":             {"!data.list<index>", "data.list() : !T", "data.list_push %m, %i : !own.mut<!T>", 12},
		"inserts":            {"!data.map<index, index>", "data.map : !T", "%old = data.map_insert %m[%i], %i : !own.mut<!T>", 20},
	} {
		t.Run(name, func(t *testing.T) {
			_, heap := load(t, t, ir.Host(), fmt.Sprintf(`!T = %s
func.func @main() {
  %%zero = arith.constant 0 : index
  %%one = arith.constant 1 : index
  %%n = arith.constant 1000 : index
  %%value = %s
  %%m = own.borrow_mut %%value : !T
  scf.for %%i = %%zero to %%n step %%one {
    %s
  }
  return
}`, test.typ, test.start, test.round)).run()
			if heap.Allocations > test.most {
				t.Errorf("%d allocations, want at most %d", heap.Allocations, test.most)
			}
		})
	}
}

func TestNamesOfTheUserAreKept(t *testing.T) {
	expect(t, t, ir.Host(), `
func.func private @assay.string.concat() -> index {
  %text = data.string "ab"
  %twice = data.string_concat %text, %text : !data.string, !data.string
  %length = data.string_length %twice : !data.string
  return %length : index
}
func.func @main() -> index {
  %length = func.call @assay.string.concat() : () -> index
  return %length : index
}
module @inner {
  func.func @f(%text: !data.string) {
    return
  }
}`, "4 : index\n")
}

func TestDepthOfAValueTakesNoStack(t *testing.T) {
	text, err := os.ReadFile("../../../testdata/cases/collections/deep.mlir")
	if err != nil {
		t.Fatal(err)
	}
	depth := func(links string) uint64 {
		c, module := irtest.Parse(t, strings.Replace(string(text), "1000 : index", links+" : index", 1))
		result, err := eval.NewProgram(c, module).Call(t.Context(), "main", nil, eval.Options{})
		if err != nil {
			t.Fatal(irtest.Describe(c, err))
		}
		return result.Spent.Depth
	}
	if short, long := depth("200"), depth("2000"); short != long {
		t.Errorf("calls nest %d deep for a short chain, but %d for a long one", short, long)
	}
}

func TestFuel(t *testing.T) {
	steps := func(body string) uint64 {
		c, module := irtest.Parse(t, "func.func @main() {\n"+body+"\nreturn\n}")
		result, err := eval.NewProgram(c, module).Call(t.Context(), "main", nil, eval.Options{})
		if err != nil {
			t.Fatal(irtest.Describe(c, err))
		}
		return result.Spent.Steps
	}
	text := func(length int) string { return `%s = data.string "` + strings.Repeat("a", length) + "\"\n" }
	if extra := steps(text(1)+"%n = data.string_length %s : !data.string") - steps(text(1)); extra != 1 {
		t.Errorf("an op that goes in line costs %d steps, want 1", extra)
	}
	for _, op := range []string{"string_concat", "string_compare", "equal"} {
		work := "%r = data." + op + " %s, %s : !data.string, !data.string"
		if short, long := steps(text(1)+work), steps(text(1<<16)+work); long < short+100 {
			t.Errorf("data.%s costs %d steps for one byte, and only %d for 64 KiB", op, short, long)
		}
	}
}
