package emit_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/emit"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// expectedOutput joins the "prints" marks of a program.
func expectedOutput(text string) string {
	var lines strings.Builder
	for _, mark := range irtest.Marks(text, "prints") {
		lines.WriteString(mark.Value + "\n")
	}
	return lines.String()
}

func checkCompiled(t *testing.T, text string) {
	t.Helper()
	t.Parallel()
	llvm := emitted(t, text, "main")
	atEachLevel(t, func(t *testing.T, level string) {
		if got, err := run(t, llvm, level); err != nil || got != expectedOutput(text) {
			t.Errorf("ended with %v, having printed:\n%swant:\n%s", err, got, expectedOutput(text))
		}
	})
}

func TestCompiledPrograms(t *testing.T) {
	t.Parallel()
	irtest.Each(t, "testdata/run/*.mlir", checkCompiled)
	irtest.Each(t, "testdata/compiled.mlir", checkCompiled)
}

func TestProgramsEvaluateTheSame(t *testing.T) {
	irtest.Each(t, "testdata/run/*.mlir", func(t *testing.T, text string) {
		var got strings.Builder
		result, err := eval.NewProgram(irtest.Parse(t, text)).Call(t.Context(), "main", nil, eval.Options{Output: &got})
		if err != nil {
			t.Fatal(err)
		}
		for _, value := range result.Values {
			switch value := value.(type) {
			case *ir.IntegerAttr:
				scalar, _ := ir.NumType(value.Type())
				fmt.Fprintf(&got, "%s\n", value.Value().AppendDecimal(nil, scalar.Width, scalar.Width > 1))
			case *ir.FloatAttr:
				fmt.Fprintf(&got, "%s\n", value.Type().(*ir.FloatType).Format().AppendPrinted(nil, value.Value()))
			}
		}
		if got.String() != expectedOutput(text) {
			t.Errorf("printed:\n%swant:\n%s", got.String(), expectedOutput(text))
		}
	})
}

// Long tables and long lists of results have forms of their own.
func TestLongLists(t *testing.T) {
	list := func(n int, format string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = strings.ReplaceAll(format, "N", fmt.Sprint(i))
		}
		return strings.Join(items, ", ")
	}
	results := list(20, "i16")
	text := `memref.global @g : memref<5000xi16> = dense<[` + list(5000, "N") + `]>
	func.func @many(%x: i16) -> (` + results + `) {
	  %zero = arith.constant 0 : i16
	  return ` + list(19, "%zero") + `, %x : ` + results + `
	}
	func.func @main() -> i16 {
	  %g = memref.get_global @g : memref<5000xi16>
	  %i = arith.constant 4898 : index
	  %x = memref.load %g[%i] : memref<5000xi16>
	  %r:20 = call @many(%x) : (i16) -> (` + results + `)
	  return %r#19 : i16 // prints: 4898
	}`
	if llvm := emitted(t, text, "main"); strings.Count(llvm, results) != 1 || !strings.Contains(llvm, "[10000 x i8]") {
		t.Errorf("want the results' type once and the table as bytes, got:\n%s", llvm)
	}
	checkCompiled(t, text)
}

func TestFailedAssertion(t *testing.T) {
	t.Parallel()
	got, err := run(t, emitted(t, `func.func @main() {
	  %yes = arith.constant true
	  %no = arith.constant false
	  cf.assert %yes, "holds"
	  vector.print str "before\00 "
	  cf.assert %no, "100%s wrong"
	  vector.print str "after"
	  return
	}`, "main"))
	if want := "before\x00 100%s wrong\n"; got != want || err == nil || !strings.Contains(err.Error(), "abort") {
		t.Errorf("ended with %v after %q, want an abort after %q", err, got, want)
	}
}

func TestLinksWithMLIR(t *testing.T) {
	t.Parallel()
	caller, callee := irtest.Cases(t, "testdata/caller.mlir")[0].Text, irtest.Cases(t, "testdata/callee.mlir")[0].Text
	byMLIR := func(text string) string {
		const pipeline = "builtin.module(expand-strided-metadata,lower-affine,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)"
		return tool(t, tool(t, text, "mlir-opt-22", "--pass-pipeline="+pipeline), "mlir-translate-22", "--mlir-to-llvmir")
	}
	folder := strings.TrimSpace(tool(t, "", "llvm-config-22", "--libdir"))
	libraries, _ := filepath.Glob(filepath.Join(folder, "libmlir_[cfr]*_utils.so.22*"))
	for name, halves := range map[string][2]string{
		"calling MLIR":   {emitted(t, caller, ""), byMLIR(callee)},
		"called by MLIR": {byMLIR(caller), emitted(t, callee, "")},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := run(t, halves[0], append([]string{"-O2", saved(t, "callee.ll", halves[1]), "-Wl,-rpath," + folder}, libraries...)...)
			got = regexp.MustCompile(`0x\w+`).ReplaceAllString(strings.ReplaceAll(got, " \n", "\n"), "ADDRESS")
			if err != nil || got != expectedOutput(caller) {
				t.Errorf("ended with %v, having printed:\n%swant:\n%s", err, got, expectedOutput(caller))
			}
		})
	}
}

func TestText(t *testing.T) {
	irtest.Each(t, "testdata/text.mlir", func(t *testing.T, text string) {
		llvm := emitted(t, text, "")
		for kind, want := range map[string]bool{"has": true, "lacks": false} {
			for _, mark := range irtest.Marks(text, kind) {
				if strings.Contains(llvm, mark.Value) != want {
					t.Errorf("line %d: want text that %s %q, got:\n%s", mark.Line, kind, mark.Value, llvm)
				}
			}
		}
	})
}

func TestErrors(t *testing.T) {
	irtest.Each(t, "testdata/errors.mlir", func(t *testing.T, text string) {
		var options emit.Options
		for _, mark := range irtest.Marks(text, "entry") {
			options.Entry = mark.Value
		}
		var out strings.Builder
		c, module := lowered(t, text)
		irtest.Expect(t, c, text, "error", emit.Module(t.Context(), c, &out, module, options))
		if out.Len() > 0 {
			t.Errorf("wrote %q", out.String())
		}
	})
}

func TestOutputDoesNotDependOnThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	irtest.Each(t, "testdata/run/*.mlir", func(t *testing.T, text string) {
		runtime.GOMAXPROCS(1)
		alone := emitted(t, text, "main")
		runtime.GOMAXPROCS(8)
		if together := emitted(t, text, "main"); alone != together {
			t.Errorf("one thread gave:\n%s\neight gave:\n%s", alone, together)
		}
	})
}

func TestCancellation(t *testing.T) {
	c, module := lowered(t, "func.func @f() { return }")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var out strings.Builder
	if err := emit.Module(ctx, c, &out, module, emit.Options{}); !errors.Is(err, context.Canceled) || out.Len() > 0 {
		t.Errorf("got %v and %q, want a cancellation and nothing written", err, out.String())
	}
}

func BenchmarkModule(b *testing.B) {
	const statements = `
	  %xN = memref.load %m[%i, %i] : memref<?x8xi64>
	  %yN = arith.muli %xN, %a : i64
	  %cN = arith.cmpi slt, %yN, %a : i64
	  %rN = scf.if %cN -> i64 {
	    %s = func.call @f0(%m, %i, %yN) : (memref<?x8xi64>, index, i64) -> i64
	    scf.yield %s : i64
	  } else {
	    scf.yield %xN : i64
	  }
	  memref.store %rN, %m[%i, %i] : memref<?x8xi64>`
	for _, functions := range []int{1, 500} {
		var text strings.Builder
		for f := range functions {
			fmt.Fprintf(&text, "func.func @f%d(%%m: memref<?x8xi64>, %%i: index, %%a: i64) -> i64 {", f)
			for n := range 5000 / functions {
				text.WriteString(strings.ReplaceAll(statements, "N", fmt.Sprint(n)))
			}
			text.WriteString("\nreturn %a : i64\n}\n")
		}
		c, module := lowered(b, text.String())
		b.Run(fmt.Sprint(functions, " functions"), func(b *testing.B) {
			for b.Loop() {
				if err := emit.Module(b.Context(), c, io.Discard, module, emit.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
