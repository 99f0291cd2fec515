package elaborate_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/assay/assay/internal/emit"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// compiled returns the path of a program that runs @main of a module.
func compiled(t *testing.T, c *ir.Context, module *ir.Op, level string) string {
	t.Helper()
	clang := irtest.Tool(t, "clang-22")
	if err := through("")(t, c, module); err != nil {
		t.Fatal(err)
	}
	var llvm strings.Builder
	if err := emit.Module(t.Context(), c, &llvm, module, emit.Options{Entry: "main"}); err != nil {
		t.Fatal(irtest.Describe(c, err))
	}
	program := filepath.Join(t.TempDir(), "program")
	command := exec.CommandContext(t.Context(), clang, "-w", level, "-xir", "-", "-lm", "-o", program)
	command.Stdin = strings.NewReader(llvm.String())
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("clang: %v\n%s", err, out)
	}
	return program
}

var globalName = regexp.MustCompile(`(@\w+|!\w+\b[^.])`)

// Valgrind is slow to start, so all the programs are linked into one.
func TestCompiledCodeFreesEverythingOnce(t *testing.T) {
	t.Parallel()
	valgrind := irtest.Tool(t, "valgrind")
	var programs []string
	for _, c := range irtest.Cases(t, "testdata/drops.mlir") {
		programs = append(programs, withDriver(t, c.Text, everyPair...))
	}
	for seed := range uint64(30) {
		if text, accepted := generated(t, seed, seed%2 == 0); accepted {
			programs = append(programs, withDriver(t, text, ""))
		}
	}
	var all, calls, want strings.Builder
	for i, text := range programs {
		c, module := irtest.Parse(t, text)
		printed, _ := outcome(t, t, c, module)
		want.WriteString(printed)
		all.WriteString(globalName.ReplaceAllStringFunc(text, func(name string) string { return fmt.Sprintf("%sp%d_%s", name[:1], i, name[1:]) }) + "\n")
		fmt.Fprintf(&calls, "call @p%d_once() : () -> ()\n", i)
	}
	c, module := irtest.Parse(t, all.String()+"func.func @main() {\n"+calls.String()+"return\n}")
	program := compiled(t, c, module, "-O0") // the optimiser would remove many of the allocations
	out, err := exec.CommandContext(t.Context(), valgrind, "-q", "--error-exitcode=9", "--leak-check=full", "--errors-for-leak-kinds=all", program).CombinedOutput()
	if err != nil || string(out) != want.String() {
		t.Errorf("valgrind: %v\n%s\nwant:\n%s", err, out, want.String())
	}
}

func TestCompiledCodeTraps(t *testing.T) {
	t.Parallel()
	irtest.Each(t, "testdata/traps.mlir", func(t *testing.T, text string) {
		t.Parallel()
		c, module := irtest.Parse(t, text)
		command := exec.CommandContext(t.Context(), compiled(t, c, module, "-O0"))
		command.Dir = t.TempDir()
		out, err := command.CombinedOutput()
		if want := irtest.Marks(text, "trap")[0].Value; err == nil || strings.TrimSpace(string(out)) != want {
			t.Errorf("ends with %v and %q, want an abort with %q", err, out, want)
		}
	})
}

func TestThreadsSharePublishedDataWithoutRaces(t *testing.T) {
	t.Parallel()
	valgrind := irtest.Tool(t, "valgrind")
	irtest.Each(t, "testdata/threads.mlir", func(t *testing.T, text string) {
		check := func(text string) ([]byte, error) {
			c, module := irtest.Parse(t, text)
			return exec.CommandContext(t.Context(), valgrind, "-q", "--tool=helgrind", "--error-exitcode=9", compiled(t, c, module, "-O0")).CombinedOutput()
		}
		if out, err := check(text); err != nil || string(out) != "0\n0\n" {
			t.Errorf("helgrind: %v\n%s", err, out)
		}
		if out, _ := check(strings.Replace(text, "data.publish %cell", "own.borrow %cell", 1)); !strings.Contains(string(out), "data race") {
			t.Errorf("helgrind finds no race in the same data unpublished:\n%s", out)
		}
	})
}
