package eval_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// BenchmarkIteration times one trip of a loop, for bodies that lean on the steps or on num.
func BenchmarkIteration(b *testing.B) {
	for _, loop := range []struct{ name, body string }{
		{"empty", ""},
		{"call", "%y = func.call @rotate(%i, %c1) : (i64, i64) -> i64"},
		{"stack", "%m = memref.alloca() : memref<i64>\n memref.store %i, %m[] : memref<i64>"},
		{"heap", "%m = memref.alloc() : memref<4xi64>\n memref.dealloc %m : memref<4xi64>"},
		{"block", "%n16 = arith.constant 16 : index\n %p = mem.alloc %n16\n mem.store %i, %p : i64\n mem.store %i, %p[8] : i64\n %y = mem.load %p : i64\n mem.free %p"},
		{"slot", "%y = func.call @spill(%i) : (i64) -> i64"},
		{"subview", "%v = memref.subview %grid[1, 0] [1, 4] [1, 1] : memref<4x4xi64> to memref<4xi64, strided<[1], offset: 4>>"},
		{"poison", "%y = arith.shli %i, %minus : i64\n %z = arith.addi %y, %i : i64"},
		{"convert", "%y = arith.sitofp %i : i64 to f64\n %z = arith.truncf %y : f64 to f32"},
		{"i128", "%y = arith.extsi %minus : i64 to i128\n %z = arith.muli %y, %y : i128\n %w = arith.xori %y, %z : i128"},
	} {
		b.Run(loop.name, func(b *testing.B) {
			c, module := irtest.Parse(b, fmt.Sprintf(`
func.func @rotate(%%x: i64, %%by: i64) -> i64 {
  %%width = arith.constant 64 : i64
  %%rest = arith.subi %%width, %%by : i64
  %%high = arith.shli %%x, %%by : i64
  %%low = arith.shrui %%x, %%rest : i64
  %%r = arith.ori %%high, %%low : i64
  return %%r : i64
}
func.func @spill(%%x: i64) -> i64 {
  %%p = mem.slot i64
  mem.store %%x, %%p : i64
  %%y = mem.load %%p : i64
  return %%y : i64
}
func.func @main(%%n: i64) {
  %%c0 = arith.constant 0 : i64
  %%c1 = arith.constant 1 : i64
  %%minus = arith.constant -1 : i64
  %%grid = memref.alloc() : memref<4x4xi64>
  scf.for %%i = %%c0 to %%n step %%c1 : i64 {
    %s
  }
  return
}`, loop.body))
			b.ReportAllocs()
			b.ResetTimer()
			if _, err := eval.NewProgram(c, module).Call(b.Context(), "main", []ir.Attr{c.IntAttr(ir.I64, int64(b.N))}, eval.Options{Limits: &endless}); err != nil {
				b.Fatal(err)
			}
		})
	}
}

// BenchmarkTrees times making, walking and dropping boxes.
func BenchmarkTrees(b *testing.B) {
	text, err := os.ReadFile("../examples/data/binary_trees.mlir")
	if err != nil {
		b.Fatal(err)
	}
	c, module := irtest.Parse(b, string(text))
	program := eval.NewProgram(c, module)
	for b.Loop() {
		if _, err := program.Call(b.Context(), "run", []ir.Attr{c.IntAttr(ir.I32, 14)}, eval.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkCompile times the first call of one function of many short loops.
func BenchmarkCompile(b *testing.B) {
	for _, loops := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(loops), func(b *testing.B) {
			var text strings.Builder
			text.WriteString("func.func @main(%n: i64) -> i64 {\n%c1 = arith.constant 1 : i64\n%x0 = arith.addi %n, %n : i64\n")
			for i := range loops {
				fmt.Fprintf(&text, "%%x%d = scf.for %%i = %%c1 to %%n step %%c1 iter_args(%%sum = %%x%d) -> i64 : i64 {\n", i+1, i)
				text.WriteString("%next = arith.addi %sum, %i : i64\nscf.yield %next : i64\n}\n")
			}
			fmt.Fprintf(&text, "return %%x%d : i64\n}", loops)
			c, module := irtest.Parse(b, text.String())
			b.ReportAllocs()
			for b.Loop() {
				if _, err := eval.NewProgram(c, module).Call(b.Context(), "main", []ir.Attr{c.IntAttr(ir.I64, 3)}, eval.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
