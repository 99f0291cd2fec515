package abstract_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/eval/abstract"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

func faults(ctx context.Context, c *ir.Context, module *ir.Op, options abstract.Options) (diag.List, error) {
	return abstract.Faults(ctx, c, module, func() *eval.Program { return eval.NewProgram(c, module) }, options)
}

func TestFaults(t *testing.T) {
	for _, file := range []string{"testdata/warnings.mlir", "testdata/correct.mlir", "testdata/lanes.mlir"} {
		irtest.Each(t, file, func(t *testing.T, text string) {
			t.Helper()
			c, module := irtest.Parse(t, text)
			found, err := faults(t.Context(), c, module, abstract.Options{})
			if err == nil && len(found) > 0 {
				err = found
			}
			irtest.Expect(t, c, text, "warning", err)
		})
	}
}

func opsOf(module *ir.Op, def *ir.OpDef) []*ir.Op {
	return slices.DeleteFunc(slices.Collect(module.Walk()), func(op *ir.Op) bool { return op.Def() != def })
}

var verdictNames = map[abstract.Verdict]string{abstract.Undecided: "undecided", abstract.Refuted: "refuted", abstract.OutOfFuel: "out of fuel"}

func TestProofs(t *testing.T) {
	irtest.Each(t, "testdata/proofs.mlir", func(t *testing.T, text string) {
		t.Helper()
		c, module := irtest.Parse(t, text)
		assertions, want := opsOf(module, comptime.Assert), map[int]string{}
		for _, mark := range irtest.Marks(text, "verdict") {
			want[mark.Line] = mark.Value
		}
		verdicts, err := abstract.Prove(t.Context(), c, module, assertions, abstract.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for i, op := range assertions {
			if line := c.Sources().Position(op.Pos()).Line; verdictNames[verdicts[i]] != want[line] {
				t.Errorf("line %d: the verdict is %q, want %q", line, verdictNames[verdicts[i]], want[line])
			}
		}
	})
}

const halving = `func.func @f(%x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %zero = arith.constant 0 : i32
  %start = arith.andi %x, %one : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%v = %start) -> i32 {
    %odd = arith.trunci %v : i32 to i1
    %next = scf.if %odd -> i32 { scf.yield %zero : i32 } else { scf.yield %v : i32 }
    scf.yield %next : i32
  }
  %ok = arith.cmpi ule, %r, %one : i32
  comptime.assert %ok, "a bit"
  %half = arith.shrui %r, %one : i32
  %q = arith.divui %x, %half : i32
  return %half : i32
}`

func TestSpentQuotasGiveUnknown(t *testing.T) {
	c, module := irtest.Parse(t, halving)
	none := new(uint64(0))
	for name, limits := range map[string]eval.Limits{
		"enough": {}, "steps": {Steps: new(uint64(12))}, "branches": {Branches: none}, "iterations": {Iterations: none},
	} {
		enough, options := name == "enough", abstract.Options{Limits: limits}
		facts := abstract.NewAnalyzer(c, new(ir.Symbols), options).Function(t.Context(), opsOf(module, function.Func)[0], nil)
		if facts.Complete != enough || len(facts.Equalities) > 0 != enough || facts.Results[0].IsFull() == enough {
			t.Errorf("%s: the facts are %+v", name, facts)
		}
		verdicts, _ := abstract.Prove(t.Context(), c, module, opsOf(module, comptime.Assert), options)
		if enough && verdicts[0] != abstract.Proved || !enough && verdicts[0] != abstract.OutOfFuel {
			t.Errorf("%s: the verdict is %q", name, verdictNames[verdicts[0]])
		}
	}
}

func TestCancellation(t *testing.T) {
	c, module := irtest.Parse(t, halving)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := faults(ctx, c, module, abstract.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

// nest has loops that each carry a counter, so that settling every one in full would take exponential time.
func nest(depth int) string {
	var b strings.Builder
	b.WriteString("func.func @f(%n: index) -> index {\n%c1 = arith.constant 1 : index\n%v0 = arith.constant 0 : index\n")
	for i := range depth {
		fmt.Fprintf(&b, "%%r%d = scf.for %%i%[1]d = %%c1 to %%n step %%c1 iter_args(%%v%d = %%v0) -> index {\n", i, i+1)
	}
	fmt.Fprintf(&b, "%%r%d = arith.constant 2 : index\n", depth)
	for i := depth; i > 0; i-- {
		fmt.Fprintf(&b, "%%s%d = arith.addi %%v%[1]d, %%r%[1]d : index\nscf.yield %%s%[1]d : index\n}\n", i)
	}
	return b.String() + "return %r0 : index\n}"
}

// chain has loops of jumps, each of which starts where the one before stopped.
func chain(loops int) string {
	var b strings.Builder
	b.WriteString("func.func @f(%n: index) -> index {\n%c1 = arith.constant 1 : index\ncf.br ^h0(%c1 : index)\n")
	for i := range loops {
		fmt.Fprintf(&b, "^h%d(%%v%[1]d: index):\n%%p%[1]d = arith.cmpi slt, %%v%[1]d, %%n : index\ncf.cond_br %%p%[1]d, ^b%[1]d, ^h%d(%%v%[1]d : index)\n", i, i+1)
		fmt.Fprintf(&b, "^b%d:\n%%s%[1]d = arith.addi %%v%[1]d, %%c1 : index\ncf.br ^h%[1]d(%%s%[1]d : index)\n", i)
	}
	return b.String() + fmt.Sprintf("^h%d(%%end: index):\nreturn %%end : index\n}", loops)
}

func TestWorkIsLinear(t *testing.T) {
	for name, text := range map[string]string{"nest": nest(100), "chain": chain(2000)} {
		c, module := irtest.Parse(t, text)
		fn := opsOf(module, function.Func)[0]
		limits := eval.Limits{Steps: new(uint64(16 * fn.Region(0).Unit().NumOps()))}
		if !abstract.NewAnalyzer(c, new(ir.Symbols), abstract.Options{Limits: limits}).Function(t.Context(), fn, nil).Complete {
			t.Errorf("%s: 16 visits for each op are too few", name)
		}
	}
}
