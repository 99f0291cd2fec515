package emit_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/internal/emit"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/internal/lower"
	"github.com/assay/assay/ir"
)

func lowered(tb testing.TB, text string) (*ir.Context, *ir.Op) {
	tb.Helper()
	c, module := irtest.Parse(tb, text)
	if err := lower.Through(tb.Context(), c, module, "", nil); err != nil {
		tb.Fatal(err)
	}
	return c, module
}

// emitted returns the LLVM IR for text, which is not folded.
func emitted(t *testing.T, text, entry string) string {
	t.Helper()
	c, module := lowered(t, text)
	var out strings.Builder
	if err := emit.Module(t.Context(), c, &out, module, emit.Options{Entry: entry}); err != nil {
		t.Fatal(irtest.Describe(c, err))
	}
	return out.String()
}

// tool runs a program of LLVM's or MLIR's, and returns what it prints.
func tool(t *testing.T, input, name string, args ...string) string {
	t.Helper()
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), irtest.Tool(t, name), args...)
	command.Stdin, command.Stderr = strings.NewReader(input), &complaints
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.2000s", name, err, complaints.String())
	}
	return string(out)
}

// saved returns the path of a new file that holds text.
func saved(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// run compiles LLVM IR with more arguments for clang, runs it, and returns all that it writes and how it ended.
func run(t *testing.T, llvm string, args ...string) (string, error) {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program")
	// clang verifies what it reads only when asked.
	tool(t, "", "clang-22", append([]string{"-w", "-fverify-intermediate-code", saved(t, "program.ll", llvm), "-o", program}, append(args, "-lm")...)...)
	command := exec.CommandContext(t.Context(), program)
	command.Dir = filepath.Dir(program)
	out, err := command.CombinedOutput()
	return string(out), err
}

// atEachLevel runs test without and with LLVM's optimiser.
func atEachLevel(t *testing.T, test func(t *testing.T, level string)) {
	t.Helper()
	for _, level := range []string{"-O0", "-O2"} {
		t.Run(level, func(t *testing.T) {
			t.Parallel()
			test(t, level)
		})
	}
}
