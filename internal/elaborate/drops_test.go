package elaborate_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/internal/handles"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

var (
	everyPair = []string{"%no, %no", "%no, %yes", "%yes, %no", "%yes, %yes"}
	valueName = regexp.MustCompile(`\w+`)
)

func TestDropsGoWhereScopesEnd(t *testing.T) {
	irtest.Each(t, "testdata/drops.mlir", func(t *testing.T, text string) {
		c, module := irtest.Parse(t, text)
		if err := handles.Check(t.Context(), c, module); err != nil {
			t.Fatal(irtest.Describe(c, err))
		}
		before := slices.Collect(module.Walk())
		if err := through("drops")(t, c, module); err != nil {
			t.Fatal(err)
		}
		got, want := map[int]string{}, map[int]string{}
		for op := range module.Walk() {
			suffix, isDrop := map[*ir.OpDef]string{own.Drop: "", own.DropIfOwned: "?"}[op.Def()]
			if isDrop && !slices.Contains(before, op) {
				line, pos := c.Sources().Position(op.Pos()).Line, op.Operand(0).Pos()
				name := valueName.FindString(text[c.Sources().Find(pos).Offset(pos):])
				got[line] = strings.TrimSpace(got[line] + " " + name + suffix)
			}
		}
		for _, mark := range irtest.Marks(text, "drops") {
			want[mark.Line] = mark.Value
		}
		if !maps.Equal(got, want) {
			t.Errorf("the drops by line are %v, want %v", got, want)
		}
		checkRoutes(t, t, withDriver(t, text, everyPair...))
	})
}

// shapes are functions of n owners that tempt quadratic work: each has a line for each owner, then an end.
var shapes = []struct{ name, each, end string }{
	{"straight", "scf.if %%p { own.drop %%a%[1]d : !buf }", "return"},
	{"early returns", "cf.cond_br %%p, ^out%[1]d, ^on%[1]d\n^out%[1]d: return\n^on%[1]d:", "return"},
	{"one exit", "cf.cond_br %%p, ^exit, ^on%[1]d\n^on%[1]d:", "cf.br ^exit\n^exit: return"},
	{"diamonds", "cf.cond_br %%p, ^take%[1]d(%%a%[1]d : !buf), ^on%[1]d\n^take%[1]d(%%b%[1]d: !buf): cf.br ^on%[1]d\n^on%[1]d:", "return"},
}

func shaped(each, end string, n int) string {
	var text strings.Builder
	text.WriteString("!buf = !own.array<i32>\nfunc.func @main(%p: i1, %q: i1) {\n%c1 = arith.constant 1 : index\n")
	for i := range n {
		fmt.Fprintf(&text, "%%a%[1]d = own.alloc %%c1 : !buf\n"+each+"\n", i)
	}
	return text.String() + end + "\n}\n"
}

func mainBody(module *ir.Op) *ir.Region { return module.Region(0).Entry().First().Region(0) }

func TestManyExitsShareTheirDrops(t *testing.T) {
	const n = 800
	for _, shape := range shapes {
		t.Run(shape.name, func(t *testing.T) {
			text := withDriver(t, shaped(shape.each, shape.end, n), everyPair[1:3]...)
			c, module := irtest.Parse(t, text)
			elaborate.InsertDrops(c, mainBody(module), false)
			if ops := len(slices.Collect(module.Walk())); ops > 12*n {
				t.Errorf("%d owners take %d ops", n, ops)
			}
			irtest.Verify(t, c, module)
			if err := handles.Check(t.Context(), c, module); err != nil {
				t.Fatal(irtest.Describe(c, err))
			}
			if err := through("")(t, c, module); err != nil {
				t.Fatal(err)
			}
			outcome(t, t, c, module)
		})
	}
}

func TestALargeFunctionThatHasItsDropsGetsNoMore(t *testing.T) {
	const n = 1500
	var drops strings.Builder
	for i := range n {
		fmt.Fprintf(&drops, "own.drop %%a%d : !buf\n", i)
	}
	const each = "cf.cond_br %%p, ^via%[1]d, ^on%[1]d\n^via%[1]d: cf.br ^on%[1]d\n^on%[1]d:"
	for end, settled := range map[string]bool{
		drops.String() + "return":                                                    true,
		strings.SplitN(drops.String(), "\n", 2)[1] + "return":                        false,
		"cf.cond_br %q, ^out, ^all\n^out: return\n^all:" + drops.String() + "return": false,
	} {
		c, module := irtest.Parse(t, shaped(each, end, n))
		before := len(slices.Collect(module.Walk()))
		elaborate.InsertDrops(c, mainBody(module), false)
		if after := len(slices.Collect(module.Walk())); (after == before) != settled {
			t.Errorf("%d ops became %d in the function that has %.60q", before, after, end)
		}
	}
}

func BenchmarkInsertDrops(b *testing.B) {
	for _, shape := range shapes {
		for _, n := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				c, module := irtest.Parse(b, shaped(shape.each, shape.end, n))
				for b.Loop() {
					b.StopTimer()
					body := mainBody(ir.NewBuilder(c).Clone(module))
					b.StartTimer()
					elaborate.InsertDrops(c, body, true)
				}
			})
		}
	}
}
