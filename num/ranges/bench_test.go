package ranges

import (
	"testing"

	"github.com/assay/assay/num"
)

func TestWordsDoNotAllocate(t *testing.T) {
	a, b := Signed(64, -5, 1000), Signed(64, 1, 7)
	for _, o := range operations(64, 8) {
		allocations := testing.AllocsPerRun(1, func() {
			Narrow(&o, Apply(&o, a, b), a, b)
			Same(&o, a, b)
			Fault(&o, a, b)
			Induction(b, a.Widen(b), b, false)
		})
		if allocations > 0 {
			t.Errorf("%s allocates", describe(&o))
		}
	}
}

func benchmarkOperations(b *testing.B, run func(o *num.Operation, x, y Range)) {
	b.Helper()
	for _, operands := range []struct {
		name string
		x, y Range
	}{
		{"full", Full(32), Full(32)},
		{"full-constant", Full(32), integer(32, 12)},
		{"bounded", Signed(32, 0, 1000), Signed(32, 1, 7)},
		{"wide", Signed(128, 0, 1000), Signed(128, 1, 7)},
	} {
		width := operands.x.Width()
		all := []*num.Operation{comparison(num.SLT, width), conversion(num.ExtS, width, 2*width), conversion(num.Trunc, width, 8)}
		for _, kind := range []num.Kind{num.Add, num.Mul, num.DivS, num.RemU, num.Shl, num.And, num.MinS} {
			all = append(all, binary(kind, 0, width))
		}
		for _, o := range all {
			b.Run(operands.name+"/"+o.Kind.String(), func(b *testing.B) {
				for b.Loop() {
					run(o, operands.x, operands.y)
				}
			})
		}
	}
}

func BenchmarkApply(b *testing.B) {
	benchmarkOperations(b, func(o *num.Operation, x, y Range) { Apply(o, x, y) })
}

func BenchmarkSame(b *testing.B) {
	benchmarkOperations(b, func(o *num.Operation, x, y Range) { Same(o, x, y) })
}

func BenchmarkNarrow(b *testing.B) {
	results := map[int]Range{1: integer(1, 0), 8: Signed(8, 0, 9), 32: Signed(32, 0, 9)}
	benchmarkOperations(b, func(o *num.Operation, x, y Range) { Narrow(o, results[o.Out.Width], x, y) })
}
