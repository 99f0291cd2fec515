package scf_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/internal/fold"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// loop is a scf.for over i3, which has few enough values to try them all, and many that wrap.
type loop struct {
	unsigned           bool
	lower, upper, step int
}

func everyLoop() (loops []loop) {
	for _, least := range []int{0, -4} {
		for lower := least; lower < least+8; lower++ {
			for upper := least; upper < least+8; upper++ {
				for step := 1; step < least+8; step++ {
					loops = append(loops, loop{least == 0, lower, upper, step})
				}
			}
		}
	}
	return loops
}

// visits gives the induction values as octal digits after a 1, and their number.
func (l loop) visits() (digits int64, trips uint64) {
	digits = 1
	for i := l.lower; i < l.upper; i += l.step {
		digits, trips = digits*8+int64(i&7), trips+1
	}
	return digits, trips
}

// text is a function that computes visits. Bit i of hidden keeps bound i from being a constant.
func (l loop) text(name string, hidden int) string {
	var bounds, keyword string
	for i, value := range []int{l.lower, l.upper, l.step} {
		if bounds += fmt.Sprintf("%%k%d = arith.constant %d : i3\n", i, value); hidden>>i&1 != 0 {
			bounds += fmt.Sprintf("%%b%d = arith.xori %%k%[1]d, %%zero : i3\n", i)
		} else {
			bounds += fmt.Sprintf("%%b%d = arith.constant %d : i3\n", i, value)
		}
	}
	if l.unsigned {
		keyword = "unsigned"
	}
	return fmt.Sprintf(`func.func @%s(%%zero: i3) -> i64 { %s
		%%one = arith.constant 1 : i64
		%%eight = arith.constant 8 : i64
		%%all = scf.for %s %%i = %%b0 to %%b1 step %%b2 iter_args(%%digits = %%one) -> i64 : i3 {
			%%digit = arith.extui %%i : i3 to i64
			%%shifted = arith.muli %%digits, %%eight : i64
			%%next = arith.addi %%shifted, %%digit : i64
			scf.yield %%next : i64
		}
		return %%all : i64 }
		`, name, bounds, keyword)
}

func TestEveryLoopVisitsExactlyItsRange(t *testing.T) {
	loops := everyLoop()
	for _, hidden := range []int{0b000, 0b001, 0b010, 0b100, 0b111} {
		var text strings.Builder
		for i, l := range loops {
			text.WriteString(l.text(fmt.Sprint("f", i), hidden))
		}
		for _, route := range []string{"as written", "folded", "unchecked"} {
			c, module := irtest.Parse(t, text.String())
			switch route {
			case "folded":
				if err := fold.Module(t.Context(), c, module, fold.Options{}); err != nil {
					t.Fatal(err)
				}
			case "unchecked": // the interpreter then tests the promises that emitted code makes
				expander := elaborate.NewExpander(c, false)
				for fn := range module.Region(0).Entry().Ops() {
					expander.Expand(fn.Region(0))
				}
			}
			irtest.Verify(t, c, module)
			program, zero := eval.NewProgram(c, module), []ir.Attr{c.IntAttr(c.IntegerType(3), 0)}
			for i, l := range loops {
				result, err := program.Call(t.Context(), fmt.Sprint("f", i), zero, eval.Options{})
				digits, trips := l.visits()
				if err != nil || result.Values[0] != ir.Attr(c.IntAttr(ir.I64, digits)) {
					t.Fatalf("%+v, hiding %03b, %s: got %v, %v; want %d", l, hidden, route, result.Values, err, digits)
				}
				if spent := result.Spent; route == "as written" && (spent.Iterations != trips || spent.Branches != 0) {
					t.Fatalf("%+v, hiding %03b: spent %+v on %d trips", l, hidden, spent, trips)
				}
			}
		}
	}
}

// In this loop each value is seen never to change only once the next one is.
func TestAWideLoopIsNotRebuiltForEachValue(t *testing.T) {
	const width = 500
	var args, nexts []string
	for i := range width {
		args, nexts = append(args, fmt.Sprintf("%%a%d = %%n", i)), append(nexts, fmt.Sprintf("%%a%d", min(i+1, width-1)))
	}
	c, module := irtest.Parse(t, fmt.Sprintf(`func.func @f(%%n: index, %%m: index) -> index {
		%%r:%d = scf.for %%i = %%n to %%m step %%n iter_args(%s) -> (%[4]s) { scf.yield %[3]s : %[4]s }
		return %%r#0 : index }`, width, strings.Join(args, ", "), strings.Join(nexts, ", "), strings.Repeat("index, ", width-1)+"index"))
	op := module.Region(0).Entry().First().Region(0).Entry().First()
	if op.Def().Simplify(ir.NewRewriter(c, nil), op) {
		t.Errorf("the loop was rebuilt to drop 1 value of %d", width)
	}
}
