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
