package arith_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

func TestRoundedDivisionsOnEveryPair(t *testing.T) {
	for _, division := range []struct {
		name   string
		signed bool
		round  func(float64) float64
	}{{"ceildivsi", true, math.Ceil}, {"floordivsi", true, math.Floor}, {"ceildivui", false, math.Ceil}} {
		for width := 1; width <= 5; width++ {
			c, module := irtest.Parse(t, fmt.Sprintf(
				"func.func @f(%%a: i%[1]d, %%b: i%[1]d) -> i%[1]d { %%q = arith.%s %%a, %%b : i%[1]d return %%q : i%[1]d }", width, division.name))
			program, typ := eval.NewProgram(c, module), c.IntegerType(width)
			for pair := range uint64(1) << (2 * width) {
				a, b := int64(pair>>width), int64(pair&num.Mask(width))
				if division.signed {
					a, b = num.SignExtend(uint64(a), width), num.SignExtend(uint64(b), width)
				}
				var want string
				switch {
				case b == 0:
					want = string(diag.DivisionByZero)
				case b == -1 && a == -1<<(width-1):
					want = string(diag.Overflow)
				default:
					want = fmt.Sprint([]ir.Attr{c.IntAttr(typ, int64(division.round(float64(a)/float64(b))))})
				}
				result, err := program.Call(t.Context(), "f", []ir.Attr{c.IntAttr(typ, a), c.IntAttr(typ, b)}, eval.Options{})
				got := fmt.Sprint(result.Values)
				if fault, ok := errors.AsType[*diag.Diagnostic](err); ok {
					got = string(fault.Code)
				}
				if got != want {
					t.Fatalf("%s %d, %d : %v gives %s, want %s", division.name, a, b, typ, got, want)
				}
			}
		}
	}
}
