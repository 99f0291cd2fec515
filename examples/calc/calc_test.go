package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/internal/irtest"
)

const printed = "25\n17984\n-9\n"

func TestEvaluates(t *testing.T) {
	var output strings.Builder
	if err := run(t.Context(), "primes.calc", "", "", &output); err != nil || output.String() != printed {
		t.Errorf("printed %q, %v; want %q", &output, err, printed)
	}
}

func TestCompilesToANativeProgram(t *testing.T) {
	program := filepath.Join(t.TempDir(), "primes")
	if err := run(t.Context(), "primes.calc", program, irtest.Tool(t, "clang-22"), nil); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.CommandContext(t.Context(), program).Output(); err != nil || string(output) != printed {
		t.Errorf("printed %q, %v; want %q", output, err, printed)
	}
}

func TestErrorsPointAtTheProgram(t *testing.T) {
	t.Chdir(t.TempDir())
	for text, want := range map[string]string{
		"print 1 +;":                                "x.calc:1:10: error: expected an expression",
		"print (1":                                  `x.calc:1:9: error: expected ")"`,
		"print y;":                                  "x.calc:1:7: error: y is not defined",
		"\ufeffprint 1;\r\nprint 1 / 0;":            "x.calc:2:9: error: division by zero",
		"fn f(x) = x;\nprint f(1, 2);":              "x.calc:2:7: error:",
		"fn f(x) = comptime x + 1;":                 "x.calc:1:22: error: arith.addi runs at compile time",
		"fn f(x) = 1 + f(x);\nprint comptime f(1);": "x.calc:1:15: error: evaluation needs more than the limit",
	} {
		if err := os.WriteFile("x.calc", []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		if report(&got, run(t.Context(), "x.calc", "", "", nil)); !strings.HasPrefix(got.String(), want) {
			t.Errorf("%q gave\n%swant %s", text, &got, want)
		}
	}
}
