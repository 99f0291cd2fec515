package fold_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/fold"
	"github.com/assay/assay/internal/fold/remark"
	"github.com/assay/assay/internal/irtest"
)

// sums writes a function for each number of trips, whose loop takes about three steps for each.
func sums(trips ...int) string {
	var text strings.Builder
	for i, n := range trips {
		fmt.Fprintf(&text, `func.func @f%d() -> i32 {
			%%c1 = arith.constant 1 : i32
			%%n = arith.constant %d : i32
			%%r = scf.for %%i = %%c1 to %%n step %%c1 iter_args(%%a = %%n) -> i32 : i32 {
				%%b = arith.xori %%a, %%i : i32
				%%c = arith.muli %%b, %%i : i32
				scf.yield %%c : i32
			}
			return %%r : i32
		}
		`, i, n)
	}
	return text.String()
}

func remarksOn(t *testing.T, text string, limits eval.Limits) (string, []remark.Remark) {
	t.Helper()
	var remarks []remark.Remark
	c, module := irtest.Parse(t, text)
	if err := fold.Module(t.Context(), c, module, fold.Options{Limits: limits, Remarks: &remarks}); err != nil {
		t.Fatal(err)
	}
	return irtest.Print(t, c, module), remarks
}

func TestTheShareOfFuelGrowsAsAttemptsSucceed(t *testing.T) {
	// At first, the last has too little. It has enough once the many short ones are done.
	c, module := irtest.Parse(t, sums(append(slices.Repeat([]int{10_000}, 60), 2_000_000_000, 500_000)...))
	if text := folded(t, c, module); strings.Count(text, "scf.for") != 1 || !strings.Contains(text, "2000000000") {
		t.Errorf("only the loop of 2000000000 trips should be left:\n%s", text)
	}
}

func TestTheUsersQuotasHold(t *testing.T) {
	few := uint64(100)
	for code, limits := range map[string]eval.Limits{"step-quota": {Steps: &few}, "iteration-quota": {Iterations: &few}} {
		_, remarks := remarksOn(t, sums(10, 1000), limits)
		if len(remarks) != 2 || remarks[0].Kind != remark.Evaluated || remarks[1].Kind != remark.Quota || !strings.Contains(remarks[1].Message, code) {
			t.Errorf("under the %s, the remarks are %v", code, remarks)
		}
	}
}

func TestAttemptsDoNotPayForTheConstantsThatTheyRead(t *testing.T) {
	few := uint64(20)
	text, _ := remarksOn(t, `
		memref.global "private" constant @table : memref<4000xi8> = dense<[`+strings.Repeat("1, 2, ", 1999)+`3, 4]>
		func.func @f() -> i8 {
			%c1 = arith.constant 1 : index
			%table = memref.get_global @table : memref<4000xi8>
			%end = memref.subview %table[3998] [2] [1] : memref<4000xi8> to memref<2xi8, strided<[1], offset: 3998>>
			%r = memref.load %end[%c1] : memref<2xi8, strided<[1], offset: 3998>>
			return %r : i8
		}`, eval.Limits{Steps: &few})
	if strings.Contains(text, "memref") || !strings.Contains(text, "constant 4 : i8") {
		t.Errorf("the load should fold to 4:\n%s", text)
	}
}

func TestNeitherThreadsNorRemarksChangeTheOutcome(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed := range uint64(20) {
		text := generate(seed, 0)
		runtime.GOMAXPROCS(1)
		want, wantRemarks := remarksOn(t, text, eval.Limits{})
		runtime.GOMAXPROCS(8)
		got, remarks := remarksOn(t, text, eval.Limits{})
		c, module := irtest.Parse(t, text)
		if got != want || !slices.Equal(remarks, wantRemarks) || folded(t, c, module) != want {
			t.Fatalf("folds in several ways:\n%s", text)
		}
	}
}
