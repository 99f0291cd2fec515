package assay_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/internal/irtest"
)

const i686 = "i686-linux-gnu"

var (
	triples         = []string{"x86_64-linux-gnu", "aarch64-linux-gnu", i686, "wasm32-unknown-unknown"}
	expectPattern   = regexp.MustCompile(`(?m)^// expect:(.*)$`)
	debugPattern    = regexp.MustCompile(`(?m),? !dbg !\d+|^!.*\n`)
	targetedPattern = regexp.MustCompile(`(?m)^target .*$`)
)

// TestExamplesOnEveryTarget compiles each with line tables, and runs it where that is possible.
func TestExamplesOnEveryTarget(t *testing.T) {
	files, err := filepath.Glob("examples/*/*.mlir")
	if err != nil || len(files) == 0 {
		t.Fatal("there are no examples", err)
	}
	for _, file := range files {
		want := expectPattern.FindStringSubmatch(readFile(t, file))
		if want == nil {
			continue
		}
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			for _, triple := range triples {
				c := testCase{file: file, flags: []string{"--target", triple}}
				if got := c.output(t, "eval"); !slices.Equal(printedWords(got), printedWords(want[1])) {
					t.Errorf("for %s, eval gives %q, want %q", triple, got, want[1])
				}
				for _, folding := range []string{"--no-fold=false", "--no-fold=true"} {
					code := c.output(t, "emit", "-g", "--entry", "main", folding)
					if plain := c.output(t, "emit", "--entry", "main", folding); debugPattern.ReplaceAllString(code, "") != plain {
						t.Errorf("for %s, -g changes the code", triple)
					}
					// llc only warns of line tables that it finds invalid.
					if _, warnings := run(t, 0, code, irtest.Tool(t, "llc-22"), "-O0", "-filetype=obj", "-o", os.DevNull); warnings != "" {
						t.Errorf("for %s, llc says\n%s", triple, warnings)
					}
				}
			}
			program := filepath.Join(t.TempDir(), "program")
			run(t, 0, "", binary, "build", "--no-fold", "--target", i686, "--clang", irtest.ClangForI686(t), "-o", program, file)
			if got, _ := run(t, 0, "", program); !slices.Equal(printedWords(got), printedWords(want[1])) {
				t.Errorf("on i686 it gives %q, want %q", got, want[1])
			}
		})
	}
}

func TestTargetsAreClangs(t *testing.T) {
	for _, triple := range append(triples, "x86_64-pc-linux-gnu", "x86_64-unknown-linux-musl", "i386-pc-linux-gnu", "wasm32-unknown-wasip1") {
		ours, _ := run(t, 0, "", binary, "emit", "--target", triple, "-")
		theirs, _ := run(t, 0, "", irtest.Tool(t, "clang-22"), "--target="+triple, "-S", "-emit-llvm", "-xc", "-", "-o", "-")
		if got, want := targetedPattern.FindAllString(ours, -1), targetedPattern.FindAllString(theirs, -1); len(want) != 2 || !slices.Equal(got, want) {
			t.Errorf("%s is\n%q, but to clang\n%q", triple, got, want)
		}
	}
}

func TestDebuggerStopsOnALine(t *testing.T) {
	const source = "testdata/debug/inlined.mlir"
	for _, folding := range []string{"--no-fold=false", "--no-fold=true"} {
		program := filepath.Join(t.TempDir(), "program")
		run(t, 0, "", binary, "build", "-g", folding, "--clang", irtest.Tool(t, "clang-22"), "-o", program, source, "--", "-O0")
		debugger := exec.CommandContext(t.Context(), irtest.Tool(t, "gdb"), "-batch", "-nx", "-ex", "break inlined.mlir:5", "-ex", "run", "-ex", "backtrace", program)
		output, err := debugger.CombinedOutput()
		if err != nil {
			t.Fatalf("gdb: %v\n%s", err, output)
		}
		for _, want := range []string{"5\t  %q = arith.divsi", "ratio () at ./" + source + ":5", "scaled () at ./" + source + ":10", "main () at ./" + source + ":17"} {
			if !strings.Contains(string(output), want) {
				t.Errorf("with %s, gdb does not show %q:\n%s", folding, want, output)
			}
		}
	}
	if folded, _ := run(t, 0, "", binary, "emit", "-g", source); strings.Contains(folded, "@ratio") {
		t.Errorf("@ratio is not inlined, so no chain was tested:\n%s", folded)
	}
}

func TestLineTablesKeepTheFrontEndsPlaces(t *testing.T) {
	const text = `func.func @"a\22\0Ab"(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32 loc(callsite("twice"("lib\22.py":7:70000) at fused[unknown, "app.py":30:2]))
  return %y : i32 loc(unknown)
}`
	code, _ := run(t, 0, text, binary, "emit", "-g", "-")
	for _, want := range []string{`name: "a\22\0Ab"`, `name: "twice"`, `filename: "lib\22.py"`, `filename: "app.py"`, "line: 7, column: 0", "line: 30, column: 2", "line: 3, column: 3"} {
		if !strings.Contains(code, want) {
			t.Errorf("there is no %s in\n%s", want, code)
		}
	}
	if _, warnings := run(t, 0, code, irtest.Tool(t, "llc-22"), "-o", os.DevNull); warnings != "" {
		t.Error(warnings)
	}
}
