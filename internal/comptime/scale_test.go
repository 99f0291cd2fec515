package comptime_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/comptime"
	"github.com/assay/assay/internal/irtest"
)

// stepsFor checks text's marks, and returns the steps that all its evaluations took.
func stepsFor(t *testing.T, text string, limits eval.Limits) uint64 {
	t.Helper()
	c, module := irtest.Parse(t, text)
	var steps atomic.Uint64
	outcome, err := comptime.Run(t.Context(), c, module, eval.NewProgram(c, module), comptime.Options{
		Limits: limits,
		Evaluate: func(_ string, limits eval.Fuel, call func(eval.Options) (eval.Result, error)) (eval.Result, error) {
			result, err := call(eval.Options{Limits: &limits})
			steps.Add(result.Spent.Steps)
			return result, err
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	irtest.Expect(t, c, text, "error", outcome.Diagnostics.Err())
	return steps.Load()
}

// assertedChain counts to n, and asserts of each number that it is not wrong.
func assertedChain(n, wrong int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%%v0 = arith.constant 0 : i32\n%%one = arith.constant 1 : i32\n%%wrong = arith.constant %d : i32\n", wrong)
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&text, `%%v%d = arith.addi %%v%d, %%one : i32
%%ok%[1]d = arith.cmpi ne, %%v%[1]d, %%wrong : i32
comptime.assert %%ok%[1]d, "wrong"`, i, i-1)
		if i == wrong {
			text.WriteString(" // error: assertion-failed")
		}
		text.WriteString("\n")
	}
	return text.String()
}

func TestAssertionsAlongAChainShareItsWork(t *testing.T) {
	const n = 1000
	for wrong, most := range map[int]uint64{0: 6 * n, 700: 40 * n} {
		if steps := stepsFor(t, assertedChain(n, wrong), eval.Limits{}); steps > most {
			t.Errorf("%d assertions, of which number %d fails, took %d steps", n, wrong, steps)
		}
	}
}

func TestEachOfManyAssertionsHasTheQuotasToItself(t *testing.T) {
	stepsFor(t, assertedChain(100, 0), eval.Limits{Steps: new(uint64(105))})
}

// usedChain counts to n from a start, and has a region check each number.
func usedChain(n int, start string) string {
	var text strings.Builder
	text.WriteString("%zero = arith.constant 0 : i32\n%one = arith.constant 1 : i32\n" + start + "\n")
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&text, `%%v%d = arith.addi %%v%d, %%one : i32
comptime.eval {
  %%want = arith.constant %[1]d : i32
  %%ok = arith.cmpi eq, %%v%[1]d, %%want : i32
  comptime.assert %%ok, "miscounted"
  comptime.yield
}
`, i, i-1)
	}
	return text.String()
}

func TestRegionsAlongAChainShareItsWork(t *testing.T) {
	const n = 1000
	if steps := stepsFor(t, usedChain(n, "%v0 = arith.constant 0 : i32"), eval.Limits{}); steps > 20*n {
		t.Errorf("%d regions took %d steps", n, steps)
	}
}

func TestSharingAChainChangesNoVerdict(t *testing.T) {
	const n = 50
	failed := "%v0 = comptime.eval -> (i32) {\n%q = arith.divui %one, %zero : i32 // error: division-by-zero\ncomptime.yield %q : i32\n}"
	for _, text := range []string{
		usedChain(n, "%v0 = arith.divui %one, %zero : i32 // error: division-by-zero"),
		usedChain(n, failed) + "%last = arith.cmpi ne, %v50, %zero : i32\n" + strings.Repeat("comptime.assert %last, \"zero\"\n", n),
		"func.func @f() -> i32 {\n" + usedChain(n, "%v0 = comptime.eval -> (i32) { // error: comptime-cycle\n%r = func.call @f() : () -> i32\ncomptime.yield %r : i32\n}") + "return %v0 : i32\n}",
	} {
		stepsFor(t, text, eval.Limits{})
	}
}

func TestARegionDoesNotRestartForEachLinkOfAChain(t *testing.T) {
	const n = 300
	var calls strings.Builder
	for i := range n {
		fmt.Fprintf(&calls, "%%r%d = func.call @f%[1]d() : () -> i32\n", i)
	}
	if steps := stepsFor(t, chain(n)+"comptime.eval {\n"+calls.String()+"comptime.yield\n}", eval.Limits{}); steps > 20*n {
		t.Errorf("reaching %d regions took %d steps", n, steps)
	}
}

func TestJobsAlongAChainShareItsFault(t *testing.T) {
	const n = 1000
	for _, chain := range []string{usedChain(n, "%v0 = arith.constant 0 : i32"), assertedChain(n, 0)} {
		text := strings.Replace(chain, "arith.addi %v499, %one : i32", "arith.divui %v499, %v0 : i32 // error: division-by-zero", 1)
		if steps := stepsFor(t, text, eval.Limits{}); steps > 20*n {
			t.Errorf("%d jobs took %d steps", n, steps)
		}
	}
}

func TestPoisonAlongAChainIsNoFault(t *testing.T) {
	text := usedChain(50, "%most = arith.constant 2147483647 : i32\n%v0 = arith.addi %most, %one overflow<nsw> : i32")
	stepsFor(t, strings.ReplaceAll(text, `comptime.assert %ok, "miscounted"`, ""), eval.Limits{})
}

// usedLibrary has n regions, each of which gives the last one's result to its own link of a chain of functions with data.
// The first link has a region of its own, which gives data.
func usedLibrary(n int) string {
	var text strings.Builder
	text.WriteString(`func.func private @f0(%x: index) -> index {
  %s = comptime.eval -> (!data.string) {
    %ten = arith.constant 10 : i64
    %made = data.string_from_int %ten : i64
    comptime.yield %made : !data.string
  }
  %n = data.string_length %s : !data.string
  %r = arith.addi %x, %n : index
  return %r : index
}
%r0 = arith.constant 0 : index
`)
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&text, `func.func private @f%d(%%x: index) -> index {
  %%r = func.call @f%d(%%x) : (index) -> index
  return %%r : index
}
%%r%[1]d = comptime.eval -> (index) {
  %%y = func.call @f%[1]d(%%r%[2]d) : (index) -> index
  %%want = arith.constant %[3]d : index
  %%ok = arith.cmpi eq, %%y, %%want : index
  comptime.assert %%ok, "miscounted"
  comptime.yield %%y : index
}
`, i, i-1, 2*i)
	}
	return text.String()
}

func TestRegionsShareTheLoweringOfALibrary(t *testing.T) {
	allocations := func(n int) float64 {
		return testing.AllocsPerRun(1, func() { stepsFor(t, usedLibrary(n), eval.Limits{}) })
	}
	if few, many := allocations(20), allocations(80); many > 6*few {
		t.Errorf("four times the regions and functions take %.1f times the allocations", many/few)
	}
}
