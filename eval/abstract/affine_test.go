package abstract_test

import (
	"fmt"
	"testing"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/eval/abstract"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

func intervals(least, most int64) (all [][2]int64) {
	for low := least; low <= most; low++ {
		for high := low; high <= most; high++ {
			all = append(all, [2]int64{low, high})
		}
	}
	return all
}

func TestAffineDivisionOnEverySmallRange(t *testing.T) {
	for _, kind := range []string{"floordiv", "ceildiv", "mod"} {
		c, module := irtest.Parse(t, fmt.Sprintf(`func.func @f(%%x: index, %%y: index) -> index {
  %%r = affine.apply affine_map<()[x, y] -> (x %s y)>()[%%x, %%y]
  return %%r : index
}`, kind))
		program, analyzer := eval.NewProgram(c, module), abstract.NewAnalyzer(c, new(ir.Symbols), abstract.Options{})
		for _, xs := range intervals(-6, 6) {
			for _, ys := range intervals(0, 4) {
				arguments := []ranges.Range{ranges.Signed(64, xs[0], xs[1]), ranges.Signed(64, ys[0], ys[1])}
				got := analyzer.Function(t.Context(), opsOf(module, function.Func)[0], arguments).Results[0]
				if _, exact := got.Constant(); xs[0] == xs[1] && ys[0] == ys[1] && ys[0] > 0 && !exact {
					t.Fatalf("%d %s %d is %v", xs[0], kind, ys[0], got)
				}
				for x := xs[0]; x <= xs[1]; x++ {
					for y := max(ys[0], 1); y <= ys[1]; y++ {
						result, err := program.Call(t.Context(), "f", []ir.Attr{c.IntAttr(c.Index(), x), c.IntAttr(c.Index(), y)}, eval.Options{})
						if err != nil || !got.Contains(result.Values[0].(*ir.IntegerAttr).Value()) {
							t.Fatalf("%d %s %d is %v, which is not in %v: %v", x, kind, y, result.Values, got, err)
						}
					}
				}
			}
		}
	}
}
