package effects_test

import (
	"fmt"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/fold"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// In each shape, @main declares no effects, and writes to its argument by a way of n steps.
var shapes = []struct {
	name  string
	write func(n int) string
}{{"chain", chain}, {"ring", ring}, {"hub", hub}, {"views", views}, {"blocks", blocks}}

const (
	header = "!m = memref<i32>\nfunc.func @main(%m0: !m, %x: i32, %c: i1) attributes {assay.effects = []} {\n"
	calls  = "  call @f%d(%%m0, %%x, %%c) : (!m, i32, i1) -> ()\n"
	opens  = "  return\n}\nfunc.func @f%d(%%m0: !m, %%x: i32, %%c: i1) {\n"
	stores = "  memref.store %%x, %%m%d[] : !m\n"
	closes = "  return\n}\n"
)

func steps(n int, step func(i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(step(i))
	}
	return text.String()
}

func chainTo(n int, last string) string {
	return header + steps(n, func(i int) string { return fmt.Sprintf(calls+opens, i, i) }) + fmt.Sprintf(stores, 0) + last + closes
}

func chain(n int) string { return chainTo(n, "") }

func ring(n int) string { return chainTo(n, fmt.Sprintf(calls, 0)) }

// hub is a recursion in which one function calls all the others.
func hub(n int) string {
	return chainTo(n, fmt.Sprintf(calls+opens, n, n)+steps(n, func(i int) string { return fmt.Sprintf(calls, i) }))
}

func views(n int) string {
	return header + steps(n, func(i int) string {
		return fmt.Sprintf("  %%own%[1]d = memref.alloca() : !m\n  %%m%[2]d = arith.select %%c, %%m%[1]d, %%own%[1]d : !m\n"+
			"  %%v%[1]d = memref.load %%own%[1]d[] : !m\n", i, i+1)
	}) + steps(n, func(i int) string { return fmt.Sprintf(stores, n-i) }) + closes
}

func blocks(n int) string {
	return header + steps(n, func(i int) string {
		return fmt.Sprintf("  cf.cond_br %%c, ^b%[2]d(%%m%[1]d : !m), ^b1(%%m%[1]d : !m)\n^b%[2]d(%%m%[2]d: !m):\n", i, i+1) + fmt.Sprintf(stores, i+1)
	}) + closes
}

func TestLongWaysNeedLittleStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(128 << 10))
	for _, shape := range shapes {
		t.Run(shape.name, func(t *testing.T) {
			c, module := irtest.Parse(t, shape.write(5000))
			if got := analyze(t, c, module).Function(module.Region(0).Entry().First()); got&^effects.MayNotReturn != effects.Write.On(effects.Host) {
				t.Errorf("@main has the effects %v", got)
			}
			if got := irtest.Diagnostics(effects.Check(t.Context(), c, module)); len(got) != 1 {
				t.Errorf("got %v, want one error", got)
			}
		})
	}
}

// BenchmarkGrowth shows the time for each step, which should be much the same at ten times the size.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range shapes {
		for _, n := range []int{5000, 50000} {
			c, module := irtest.Parse(b, shape.write(n))
			run := func(name string, work func() error) {
				b.Run(fmt.Sprintf("%s/%s/%d", name, shape.name, n), func(b *testing.B) {
					for b.Loop() {
						if err := work(); (err != nil) != (name == "check") {
							b.Fatalf("the error is %v", err)
						}
					}
					b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/step")
				})
			}
			run("analyze", func() error {
				_, err := effects.Analyze(b.Context(), c, module)
				return err
			})
			run("check", func() error { return effects.Check(b.Context(), c, module) })
			run("clone-and-fold", func() error { return fold.Module(b.Context(), c, ir.NewBuilder(c).Clone(module), fold.Options{}) })
		}
	}
}
