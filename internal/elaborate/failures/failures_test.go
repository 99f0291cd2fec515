package failures_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// must ends a test on an error. It serves rapid's tests too.
func must(t rapid.TB, err error) {
	if t.Helper(); err != nil {
		t.Fatalf("%v", err)
	}
}

func load(t *testing.T, tb rapid.TB, text string) *assay.Module {
	m, err := assay.New(assay.Options{}).Parse(t.Context(), "test.mlir", text)
	must(tb, err)
	if err := m.Verify(t.Context()); err != nil {
		tb.Fatalf("%v\n%s", err, text)
	}
	return m
}

func format(t *testing.T, tb rapid.TB, m *assay.Module) string {
	var text strings.Builder
	must(tb, m.Format(t.Context(), &text, assay.FormatOptions{}))
	return text.String()
}

func lowered(t *testing.T, tb rapid.TB, text, stage string) string {
	m := load(t, tb, text)
	must(tb, m.Lower(t.Context(), stage))
	return format(t, tb, m)
}

func TestProgramsDoWhatTheModelDoes(t *testing.T) {
	irtest.Seed(t)
	rapid.Check(t, func(rt *rapid.T) {
		text, want := program(rapid.Uint64().Draw(rt, "seed"), 1)
		route := rapid.SampledFrom([]string{"eval", "fold", "errors", "variables"}).Draw(rt, "route")
		m := load(t, rt, text)
		switch route {
		case "eval":
		case "fold":
			must(rt, m.Fold(t.Context()))
			m = load(t, rt, format(t, rt, m))
		default:
			m = load(t, rt, lowered(t, rt, text, route))
		}
		var got strings.Builder
		result, err := m.Eval(t.Context(), "main", assay.EvalOptions{Output: &got})
		if err != nil || got.String() != want || result.Heap.Leaked > 0 {
			rt.Fatalf("%s\nends with %v, leaks %d and prints\n%v, want\n%v", text, err, result.Heap.Leaked, strings.Fields(got.String()), strings.Fields(want))
		}
	})
}

func TestCompiledProgramsDoWhatTheModelDoes(t *testing.T) {
	t.Parallel()
	clang, valgrind := irtest.Tool(t, "clang-22"), irtest.Tool(t, "valgrind")
	text, want := program(1, 25)
	var llvm strings.Builder
	must(t, load(t, t, text).Emit(t.Context(), &llvm, assay.EmitOptions{Entry: "main"}))
	executable := filepath.Join(t.TempDir(), "program")
	compile := exec.CommandContext(t.Context(), clang, "-w", "-xir", "-", "-lm", "-o", executable)
	compile.Stdin = strings.NewReader(llvm.String())
	if out, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("clang: %v\n%s", err, out)
	}
	got, err := exec.CommandContext(t.Context(), valgrind, "-q", "--error-exitcode=9", "--leak-check=full", "--errors-for-leak-kinds=all", executable).CombinedOutput()
	if err != nil || string(got) != want {
		t.Errorf("valgrind: %v\n%s\nwant:\n%s", err, got, want)
	}
}

// ladder returns a function that makes n guards, with a check after each, and then passes them on from the oldest.
func ladder(n int) string {
	var text strings.Builder
	text.WriteString(prelude + "func.func @f(%id: i32) attributes {assay.fails = #fail.always} {\n")
	for i := range n {
		fmt.Fprintf(&text, "%%g%d = call @guard(%%id) : (i32) -> !Guard\n%%c%[1]d = call @check() : () -> i1\n", i)
	}
	for i := range n {
		fmt.Fprintf(&text, "%%h%d = call @pass(%%g%[1]d) : (!Guard) -> !Guard\n", i)
	}
	return text.String() + "return\n}"
}

func TestCleanUpCodeGrowsLinearly(t *testing.T) {
	small, large := strings.Count(lowered(t, t, ladder(40), "errors"), "\n"), strings.Count(lowered(t, t, ladder(400), "errors"), "\n")
	if large > 11*small {
		t.Errorf("ten times the owners take %d lines, and not about ten times %d", large, small)
	}
}

func TestFailingEdgesAreRare(t *testing.T) {
	_, f, _ := strings.Cut(lowered(t, t, ladder(2), "errors"), "func.func @f(")
	if branches, rare := strings.Count(f, "cf.cond_br"), strings.Count(f, "weights([1, 2000])"); branches != 4 || rare != 4 {
		t.Errorf("%d of %d branches are rare, want all 4:\n%s", rare, branches, f)
	}
}

func TestAPanicThatNobodyTracesIsJustAResult(t *testing.T) {
	got := lowered(t, t, ladder(1), "errors")
	if _, pass, _ := strings.Cut(got, "func.func private @pass("); !strings.Contains(strings.SplitN(pass, "\n", 2)[0], "-> !data.result<") || strings.Contains(got, "Frame") {
		t.Errorf("want a result and no traceback:\n%s", got)
	}
}

func TestRepeatingAStageChangesNothing(t *testing.T) {
	text, _ := program(2, 5)
	for _, stage := range []string{"errors", "variables"} {
		if once := lowered(t, t, text, stage); lowered(t, t, once, stage) != once {
			t.Errorf("the stage %s changes its own output", stage)
		}
	}
}

func TestInvalid(t *testing.T) {
	irtest.Each(t, "testdata/invalid.mlir", func(t *testing.T, text string) {
		c := assay.New(assay.Options{})
		m, err := c.Parse(t.Context(), "invalid.mlir", text)
		must(t, err)
		irtest.Expect(t, c.IR(), text, "error", m.Verify(t.Context()))
	})
}

// The checks and the clean-up are free, like drops: each op that runs is one step.
func TestFuelIsChargedToTheOpsAsWritten(t *testing.T) {
	const text = `data.static @s : i1
func.func @check(%ok: i1) -> i1 attributes {assay.fails = #fail.false} { return %ok : i1 }
func.func @raise(%ok: i1) attributes {assay.fails = #fail.panic<i1>} {
  fail.panic %ok : i1
  return
}
func.func @main(%ok: i1) {
  data.static_set %ok, @s : i1
  %v = data.var : !data.var<i1>
  fail.try {
    %same = func.call @check(%ok) : (i1) -> i1
    data.set %same, %v : !data.var<i1>
    func.call @raise(%ok) : (i1) -> ()
  } catch {
    fail.yield
  }
  return
}`
	for ok, steps := range map[bool]uint64{false: 7, true: 10} {
		result, err := load(t, t, text).Eval(t.Context(), "main", assay.EvalOptions{Args: []ir.Attr{ir.BoolAttr(ok)}})
		if must(t, err); result.Spent.Steps != steps || result.Spent.Branches != 0 || result.Spent.Iterations != 0 {
			t.Errorf("@main(%v) spends %+v, want only %d steps", ok, result.Spent, steps)
		}
	}
}

// counters returns a function whose n variables each count the checks that pass, and reach a handler from n places.
func counters(n int) string {
	var head, body, tail strings.Builder
	for i := range n {
		fmt.Fprintf(&head, "%%v%d = data.var : !data.var<i32>\ndata.set %%n0, %%v%[1]d : !data.var<i32>\n", i)
		fmt.Fprintf(&body, "%%c%d = arith.cmpi ne, %%n%[1]d, %%stop {assay.fails = #fail.false} : i32\n%%n%d = arith.addi %%n%[1]d, %%one : i32\ndata.set %%n%[2]d, %%v%[1]d : !data.var<i32>\n", i, i+1)
		fmt.Fprintf(&tail, "%%g%d = data.get %%v%[1]d : !data.var<i32>\n%%s%d = arith.addi %%s%[1]d, %%g%[1]d : i32\n", i, i+1)
	}
	return fmt.Sprintf(`func.func @main() -> i32 {
%%stop = arith.constant 400 : i32
%%n0 = arith.constant 0 : i32
%%s0 = arith.constant 0 : i32
%%one = arith.constant 1 : i32
%sfail.try {
%s} catch {
}
%sreturn %%s%d : i32
}`, &head, &body, &tail, n)
}

func TestVariablesBecomeArgumentsWhileTheCodeStaysLinear(t *testing.T) {
	if few := lowered(t, t, counters(50), "variables"); strings.Contains(few, "mem.slot") {
		t.Errorf("one of 50 variables has a slot:\n%s", few)
	}
	some, many := lowered(t, t, counters(500), "variables"), lowered(t, t, counters(2000), "variables")
	if len(many) > 5*len(some) {
		t.Errorf("four times the variables take %d bytes, and not about four times %d", len(many), len(some))
	}
	result, err := load(t, t, some).Eval(t.Context(), "main", assay.EvalOptions{})
	if must(t, err); fmt.Sprint(result.Values) != "[80200 : i32]" {
		t.Errorf("the first 400 numbers add up to %v", result.Values)
	}
}
