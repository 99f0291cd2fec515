package infer_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/fold"
	"github.com/assay/assay/internal/fold/infer"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/internal/lower"
	"github.com/assay/assay/ir"
)

func inferred(tb testing.TB, text string) string {
	tb.Helper()
	return through(tb, text, "infer")
}

func through(tb testing.TB, text, stage string) string {
	tb.Helper()
	c, module := irtest.Parse(tb, text)
	if err := lower.Through(tb.Context(), c, module, stage, nil); err != nil {
		tb.Fatal(irtest.Describe(c, err))
	}
	return irtest.Print(tb, c, module)
}

// gives returns the results of @main for 3.
func gives(t *testing.T, text string) string {
	t.Helper()
	c, module := irtest.Parse(t, text)
	result, err := eval.NewProgram(c, module).Call(t.Context(), "main", []ir.Attr{c.IntAttr(ir.I32, 3)}, eval.Options{})
	if err != nil {
		t.Fatalf("%s\nin:\n%s", irtest.Describe(c, err), text)
	}
	var values []string
	for _, value := range result.Values {
		values = append(values, strings.Fields(fmt.Sprint(value))[0])
	}
	return strings.Join(values, " ")
}

func TestMarks(t *testing.T) {
	irtest.Each(t, "testdata/*.mlir", func(t *testing.T, text string) {
		after := inferred(t, text)
		for kind, wanted := range map[string]bool{"has": true, "lacks": false} {
			for _, mark := range irtest.Marks(text, kind) {
				if strings.Contains(after, mark.Value) != wanted {
					t.Errorf("line %d: it is not so that this %s %s:\n%s", mark.Line, kind, mark.Value, after)
				}
			}
		}
		want := irtest.Marks(text, "gives")[0].Value
		if before, got := gives(t, through(t, text, "overloads")), gives(t, after); before != want || got != want {
			t.Errorf("gives %s, and then %s, want %s", before, got, want)
		}
	})
}

func TestUntypedLoopKeepsNoBoxOrDispatch(t *testing.T) {
	text, err := os.ReadFile("../../../examples/overloads/mandelbrot.mlir")
	if err != nil {
		t.Fatal(err)
	}
	_, module := irtest.Parse(t, inferred(t, string(text)))
	for op := range module.Walk() {
		if op.Def().Dialect() == "dyn" || op.Def().Dialect() == "fail" {
			t.Errorf("inference leaves %s", op.Name())
		}
	}
	c, module := irtest.Parse(t, string(text))
	if err := fold.Module(t.Context(), c, module, fold.Options{}); err != nil {
		t.Fatal(irtest.Describe(c, err))
	}
	for op := range module.Walk() {
		if dialect := op.Def().Dialect(); op != module && dialect != "arith" && dialect != "cf" && dialect != "scf" && dialect != "func" || op.Name() == "func.call" {
			t.Errorf("folding leaves %s", op.Name())
		}
	}
}

// chain is a module in which a box goes through so many links, each of which is given its number and the one before.
func chain(links int, functions, link string) string {
	var text, body strings.Builder
	for i := 1; i <= links; i++ {
		numbers := strings.NewReplacer("THIS", fmt.Sprint(i), "LAST", fmt.Sprint(i-1), "NEXT", fmt.Sprint(min(i+1, links)))
		text.WriteString(numbers.Replace(functions))
		if functions == "" || i == 1 {
			body.WriteString(numbers.Replace(link))
		}
	}
	if functions != "" {
		links = 1
	}
	return fmt.Sprintf(`%s
func.func private @same(%%x: !dyn.any) -> !dyn.any { return %%x : !dyn.any }
func.func @main(%%n: i32) -> i32 {
  %%one = arith.constant 1 : i32
  %%x0 = dyn.box %%n : i32
  %s
  %%r = dyn.unbox %%x%d : i32
  return %%r : i32
}`, &text, &body, links)
}

var chains = []struct{ name, functions, link string }{
	{"calls", "", "%xTHIS = call @same(%xLAST) : (!dyn.any) -> !dyn.any\n"},
	{"loops", "", "%xTHIS = scf.for %i = %one to %n step %one iter_args(%y = %xLAST) -> !dyn.any : i32 { scf.yield %x0 : !dyn.any }\n"},
	{"variables", "", `%vTHIS = data.var : !data.var<!dyn.any>
data.set %xLAST, %vTHIS : !data.var<!dyn.any>
scf.for %i = %one to %n step %one : i32 { data.set %x0, %vTHIS : !data.var<!dyn.any> }
%xTHIS = data.get %vTHIS : !data.var<!dyn.any>
`},
	{"jumps", "", `%isTHIS = dyn.is %xLAST : i32
cf.cond_br %isTHIS, ^bbTHIS(%xLAST : !dyn.any), ^bbTHIS(%x0 : !dyn.any)
^bbTHIS(%xTHIS: !dyn.any):
`},
	{"depth", `func.func private @fTHIS(%x: !dyn.any, %n: i32) -> !dyn.any {
  %one = arith.constant 1 : i32
  %less = arith.subi %n, %one : i32
  %more = arith.cmpi sgt, %n, %one : i32
  %r = scf.if %more -> !dyn.any {
    %y = func.call @fNEXT(%x, %less) : (!dyn.any, i32) -> !dyn.any
    scf.yield %y : !dyn.any
  } else { scf.yield %x : !dyn.any }
  return %r : !dyn.any
}
`, "%x1 = call @f1(%x0, %n) : (!dyn.any, i32) -> !dyn.any\n"},
}

func TestLongChainsLoseTheirBoxes(t *testing.T) {
	for _, c := range chains {
		if after := inferred(t, chain(300, c.functions, c.link)); strings.Contains(after, " dyn.") || gives(t, after) != "3" {
			t.Errorf("%s leaves:\n%.500s", c.name, after)
		}
	}
}

func TestCopiesAreLimited(t *testing.T) {
	const link = `%wideTHIS = arith.extsi %n : i32 to i1THIS0
%boxTHIS = dyn.box %wideTHIS : i1THIS0
%sameTHIS = call @same(%boxTHIS) : (!dyn.any) -> !dyn.any
%backTHIS = dyn.unbox %sameTHIS : i1THIS0
%nTHIS = arith.trunci %backTHIS : i1THIS0 to i32
%xTHIS = dyn.box %nTHIS : i32
`
	after := inferred(t, chain(70, "", link))
	if copies := strings.Count(after, "func.func private @same"); copies != 64+1 || gives(t, after) != "3" {
		t.Errorf("there are %d copies in:\n%s", copies, after)
	}
}

// TestRoundsAreLimited has recursions that each give a box only after their caller has been analysed.
func TestRoundsAreLimited(t *testing.T) {
	const functions = `func.func private @fTHIS(%x: !dyn.any, %again: i1) -> !dyn.any {
  cf.cond_br %again, ^again, ^done
^again:
  %y = call @gTHIS(%x) : (!dyn.any) -> !dyn.any
  %true = arith.constant true
  %other = dyn.box %true : i1
  return %other : !dyn.any
^done:
  return %x : !dyn.any
}
func.func private @gTHIS(%x: !dyn.any) -> !dyn.any {
  %false = arith.constant false
  %y = call @fTHIS(%x, %false) : (!dyn.any, i1) -> !dyn.any
  return %y : !dyn.any
}
`
	const link = `%againTHIS = arith.cmpi sgt, %n, %one : i32
%yTHIS = call @fTHIS(%xLAST, %againTHIS) : (!dyn.any, i1) -> !dyn.any
%isTHIS = dyn.is %yTHIS : i1
cf.assert %isTHIS, "it is what the recursion gives"
%xTHIS = dyn.box %n : i32
`
	var text strings.Builder
	for i := 1; i <= 40; i++ {
		text.WriteString(strings.ReplaceAll(functions, "THIS", fmt.Sprint(i)))
	}
	if after := inferred(t, text.String()+chain(40, "", link)); gives(t, after) != "3" {
		t.Errorf("the result is wrong in:\n%s", after)
	}
}

func BenchmarkChains(b *testing.B) {
	for _, shape := range chains {
		for _, links := range []int{5000, 50000} {
			b.Run(fmt.Sprint(shape.name, "/", links), func(b *testing.B) {
				text := chain(links, shape.functions, shape.link)
				for b.Loop() {
					b.StopTimer()
					c, module := irtest.Parse(b, text)
					b.StartTimer()
					infer.Run(b.Context(), c, module)
				}
			})
		}
	}
}
