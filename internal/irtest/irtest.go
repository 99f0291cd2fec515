// Package irtest helps tests to read, print and check IR.
package irtest

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/internal/verify"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// Load parses and verifies text in c, allowing unregistered dialects. It returns the first phase's error.
func Load(tb testing.TB, c *ir.Context, text string) (*ir.Op, error) {
	tb.Helper()
	source, err := c.Sources().Add("input.mlir", text)
	if err != nil {
		tb.Fatal(err)
	}
	module, err := syntax.Parse(tb.Context(), c, source, syntax.ParseOptions{AllowUnregistered: true})
	if err != nil {
		return nil, err
	}
	return module, verify.Op(tb.Context(), c, module)
}

// Parse returns the module that text holds, in a new context of the standard dialects. It must be valid.
func Parse(tb testing.TB, text string) (*ir.Context, *ir.Op) {
	tb.Helper()
	c := ir.NewContext(dialect.Standard())
	module, err := Load(tb, c, text)
	if err != nil {
		tb.Fatalf("%s\nin:\n%s", Describe(c, err), text)
	}
	return c, module
}

// Verify ends the test unless op is valid.
func Verify(tb testing.TB, c *ir.Context, op *ir.Op) {
	tb.Helper()
	if err := verify.Op(tb.Context(), c, op); err != nil {
		tb.Fatalf("%s\nin:\n%s", Describe(c, err), PrintGeneric(tb, c, op))
	}
}

// Print returns op in its custom form.
func Print(tb testing.TB, c *ir.Context, op *ir.Op) string {
	tb.Helper()
	return printed(tb, c, op, syntax.PrintOptions{})
}

// PrintGeneric returns op in the generic form.
func PrintGeneric(tb testing.TB, c *ir.Context, op *ir.Op) string {
	tb.Helper()
	return printed(tb, c, op, syntax.PrintOptions{Generic: true})
}

func printed(tb testing.TB, c *ir.Context, op *ir.Op, options syntax.PrintOptions) string {
	tb.Helper()
	var text strings.Builder
	if err := syntax.Print(tb.Context(), c, &text, op, options); err != nil {
		tb.Fatal(err)
	}
	return text.String()
}

// Diagnostics returns those that err holds, if any.
func Diagnostics(err error) diag.List {
	if list, ok := errors.AsType[diag.List](err); ok {
		return list
	}
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return diag.List{d}
	}
	return nil
}

// Describe spells out an error, with the position of each diagnostic in it.
func Describe(c *ir.Context, err error) string {
	var lines []string
	for _, d := range Diagnostics(err) {
		lines = append(lines, c.Sources().Position(d.Pos).String()+": "+d.Error())
	}
	if lines == nil {
		return err.Error()
	}
	return strings.Join(lines, "\n")
}

// Tool returns the path of a program such as mlir-opt-22. Where that is not
// installed it skips the test, or fails it if CI is set.
func Tool(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	need(tb, name, err)
	return path
}

func need(tb testing.TB, what string, absent error) {
	tb.Helper()
	if absent != nil && os.Getenv("CI") != "" {
		tb.Fatalf("CI must have %s: %v", what, absent)
	}
	if absent != nil {
		tb.Skipf("this test needs %s, which is not installed", what)
	}
}

// ClangForI686 is like Tool, for a clang that can link programs for i686.
func ClangForI686(tb testing.TB) string {
	tb.Helper()
	clang := Tool(tb, "clang-22")
	// It prints the bare name of a file that it does not find.
	found, err := exec.CommandContext(tb.Context(), clang, "--target=i686-linux-gnu", "-print-file-name=crtbeginS.o").Output()
	if err == nil {
		_, err = os.Stat(strings.TrimSpace(string(found)))
	}
	need(tb, "gcc-multilib", err)
	return clang
}

// Seed makes a rapid property draw the same cases on every run, unless -rapid.seed
// chooses others, and keeps it from writing files when it fails.
func Seed(tb testing.TB) {
	tb.Helper()
	for name, value := range map[string]string{"rapid.seed": "20240229", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f != nil && f.Value.String() == f.DefValue {
			if err := f.Value.Set(value); err != nil {
				tb.Fatal(err)
			}
		}
	}
}
