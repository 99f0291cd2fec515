package numeric_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/dialect/numeric"
)

// run returns the lines that @main prints, and the number of its allocations. It may leak nothing.
func run(t *testing.T, text string, folds bool) ([]string, uint64) {
	t.Helper()
	module, err := assay.New(assay.Options{}).Parse(t.Context(), "formulas.mlir", text)
	if err == nil && folds {
		err = module.Fold(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	var printed strings.Builder
	result, err := module.Eval(t.Context(), "main", assay.EvalOptions{Output: &printed})
	if err != nil || result.Heap.Leaked > 0 {
		t.Fatalf("%v, with %d objects leaked, after:\n%s", err, result.Heap.Leaked, &printed)
	}
	return strings.Split(strings.TrimSuffix(printed.String(), "\n"), "\n"), result.Heap.Allocations
}

// check holds each line, FORMULA => VALUE, to its value.
func check(t *testing.T, lines []string, boxed bool) {
	t.Helper()
	p := program{boxed: boxed}
	for _, line := range lines {
		formula, _, _ := strings.Cut(line, " => ")
		p.add(formula)
	}
	got, _ := run(t, p.text(), false)
	if len(got) != len(lines) {
		t.Fatalf("%d formulas print:\n%s", len(lines), strings.Join(got, "\n"))
	}
	for i, line := range lines {
		if !strings.HasSuffix(line, " => "+got[i]) {
			t.Errorf("%s, but it gives %s (boxed: %v)", line, got[i], boxed)
		}
	}
}

func TestFormulas(t *testing.T) {
	for _, name := range []string{"numbers", "ranges", "matrices"} {
		t.Run(name, func(t *testing.T) {
			text, err := os.ReadFile(filepath.Join("testdata", name+".txt"))
			if err != nil {
				t.Fatal(err)
			}
			lines := strings.Split(strings.TrimSpace(string(text)), "\n")
			check(t, lines, false)
			check(t, lines, true)
		})
	}
}

// A cube models a matrix of three dimensions by the elements that were assigned.
type cube struct {
	sizes    [3]int
	elements map[[3]int]int
}

func (c cube) show(picks [3][]int) string {
	var pages []string
	for _, k := range picks[2] {
		var rows []string
		for _, i := range picks[0] {
			var row []string
			for _, j := range picks[1] {
				row = append(row, fmt.Sprint(c.elements[[3]int{i, j, k}]))
			}
			rows = append(rows, strings.Join(row, " "))
		}
		pages = append(pages, strings.Join(rows, "; "))
	}
	return "[" + strings.Join(pages, " | ") + "]"
}

// drawPicks returns subscripts up to some limits, and a way to write them: single ones as numbers, or all as rows.
func drawPicks(random *rand.Rand, limits [3]int, scalars bool) (picks [3][]int, written string) {
	for axis, limit := range limits {
		picks[axis] = random.Perm(limit)[:1+random.IntN(limit)]
		if scalars {
			picks[axis] = picks[axis][:1]
		}
		for i := range picks[axis] {
			picks[axis][i]++
		}
		if numbers := strings.Trim(fmt.Sprint(picks[axis]), "[]"); scalars {
			written += " " + numbers
		} else {
			written += " (row " + numbers + ")"
		}
	}
	return picks, written
}

func TestSubscriptsFollowAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var lines []string
	for range 30 {
		model, formula := cube{elements: map[[3]int]int{}}, "(zeros 0 0)"
		for value := range 3 {
			picks, written := drawPicks(random, [3]int{3, 4, 2}, random.IntN(2) == 0)
			formula = fmt.Sprintf("(assign %s %d%s)", formula, value+1, written)
			for _, i := range picks[0] {
				for _, j := range picks[1] {
					for _, k := range picks[2] {
						model.elements[[3]int{i, j, k}] = value + 1
					}
				}
			}
			for axis, pick := range picks {
				model.sizes[axis] = max(model.sizes[axis], slices.Max(pick))
			}
		}
		picks, written := drawPicks(random, model.sizes, false)
		lines = append(lines, fmt.Sprintf("(index %s%s) => %s", formula, written, model.show(picks)))
	}
	check(t, lines, false)
}

func TestOnlyASharedMatrixIsCopied(t *testing.T) {
	for _, typ := range []string{"!dyn.any", `!data.rc<!data.struct<"Matrix", sizes: !data.list<index>, elements: !data.list<f64>>>`} {
		got, allocations := run(t, "!M = "+typ+`
numeric.prelude
func.func @main() {
  %one = arith.constant 1 : index
  %n = arith.constant 1000 : index
  %zeros = dyn.call "zeros"(%one, %n) : (index, index) -> !M
  %filled = scf.for %i = %one to %n step %one iter_args(%m = %zeros) -> !M {
    %changed = dyn.call "assign"(%m, %i, %one, %i) : (!M, index, index, index) -> !M
    scf.yield %changed : !M
  }
  %before = dyn.call "sum"(%zeros) : (!M) -> f64
  %after = dyn.call "sum"(%filled) : (!M) -> f64
  dyn.call "print"(%before, %after) : (f64, f64) -> ()
  return
}`, false)
		// A box may be made anew each time. A copy of the matrix takes three allocations.
		most := map[bool]uint64{true: 1050, false: 50}[typ == "!dyn.any"]
		if got[0] != "0 499500" || allocations > most {
			t.Errorf("as %s, the sums are %s after %d allocations", typ, got[0], allocations)
		}
	}
}

// A module verifies only what it reaches, so this makes the whole prelude its own code.
func TestEveryFunctionIsValid(t *testing.T) {
	c := assay.New(assay.Options{})
	if err := c.Adopt("prelude", numeric.Load(c.IR())).Verify(t.Context()); err != nil {
		t.Fatal(err)
	}
}
