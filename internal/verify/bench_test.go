package verify_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/internal/irtest"
)

// repeat joins n copies of format, in which %[1]d counts from 0 and %[2]d from 1.
func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

// structured is a function of 10n ops.
func structured(name string, n int) string {
	return "func.func @" + name + "(%v0: i32, %n: index) {\n" + repeat(n, `
		%%k%[1]d = arith.constant %[2]d : i32
		%%r%[1]d = scf.for %%i = %%n to %%n step %%n iter_args(%%x = %%v%[1]d) -> i32 {
			%%c = arith.cmpi slt, %%x, %%k%[1]d : i32
			scf.if %%c { func.call @callee(%%x) : (i32) -> () }
			%%y = arith.muli %%x, %%k%[1]d : i32
			scf.yield %%y : i32
		}
		%%s%[1]d = arith.xori %%r%[1]d, %%v%[1]d : i32
		%%v%[2]d = arith.addi %%s%[1]d, %%k%[1]d : i32`) + "\nreturn }\n"
}

// shapes are modules of about the given number of ops.
func shapes(ops int) [][2]string {
	const callee = "func.func private @callee(i32)\n"
	var functions strings.Builder
	for i := range ops / 100 {
		functions.WriteString(structured(fmt.Sprint("f", i), 10))
	}
	return [][2]string{
		{"functions", callee + functions.String()},
		{"one-function", callee + structured("f", ops/10)},
		{"blocks", "func.func @f(%v0: i1) {\ncf.br ^b0\n^b0:" + repeat(ops/2, `
			%%v%[2]d = arith.xori %%v%[1]d, %%v0 : i1
			cf.cond_br %%v%[2]d, ^b%[2]d, ^b0
			^b%[2]d:`) + "\nreturn }"},
		{"switch", "func.func @f(%v: i32) {\ncf.switch %v : i32, [default: ^end" + repeat(ops, ",\n%[2]d: ^b%[1]d(%%v : i32)") + "]" +
			repeat(ops, "\n^b%[1]d(%%a%[2]d: i32): cf.br ^end") + "\n^end: return }"},
	}
}

func BenchmarkVerify(b *testing.B) {
	for _, shape := range shapes(200_000) {
		b.Run(shape[0], func(b *testing.B) {
			c, module := irtest.Parse(b, shape[1])
			b.ReportAllocs()
			for b.Loop() {
				irtest.Verify(b, c, module)
			}
		})
	}
}

func TestNoAllocationForEachOp(t *testing.T) {
	const ops = 10_000
	for _, shape := range shapes(ops) {
		c, module := irtest.Parse(t, shape[1])
		if allocations := testing.AllocsPerRun(1, func() { irtest.Verify(t, c, module) }); allocations > ops/50 {
			t.Errorf("%s: %v allocations for %d ops", shape[0], allocations, ops)
		}
	}
}
