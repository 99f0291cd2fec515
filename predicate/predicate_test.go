package predicate_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/assay/assay/dialect"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
	"github.com/assay/assay/predicate"
	"github.com/assay/assay/syntax"
)

const sample = `
func.func @f(%m: memref<4x?xf32, 3>, %x: i32) attributes {no_heap, tags = ["a", {b = 2.5}], t = ui8,
    big = 18446744073709551615 : ui64, table = dense<[1, -2]> : tensor<2xi8>, huge = dense<0> : tensor<4000000000xi8>} {
  %c = arith.constant -7 : i32
  %p = arith.cmpi ult, %x, %c : i32
  return
}`

type facts struct{}

func (facts) Effects(*ir.Op) []string      { return []string{"write:host", "read"} }
func (facts) Constant(*ir.Value) ir.Attr   { return nil }
func (facts) Range(*ir.Value) ranges.Range { return ranges.Signed(32, 1, 9) }

func comparison(tb testing.TB) *ir.Op {
	tb.Helper()
	c := ir.NewContext(dialect.Standard())
	source, err := c.Sources().AddPiece("sample", sample, 0)
	if err != nil {
		tb.Fatal(err)
	}
	module, err := syntax.Parse(tb.Context(), c, source, syntax.ParseOptions{})
	if err != nil {
		tb.Fatal(err)
	}
	return module.Region(0).Entry().First().Region(0).Entry().First().Next()
}

func compile(tb testing.TB, op *ir.Op, text string) *predicate.Predicate {
	tb.Helper()
	p, err := predicate.CompileFor(op.Def(), text)
	if err != nil {
		tb.Fatalf("%s: %v", text, err)
	}
	return p
}

func TestWhatAnExpressionSees(t *testing.T) {
	op, e := comparison(t), predicate.Evaluator{Facts: facts{}}
	for _, text := range []string{
		`op.name == "arith.cmpi" && op.dialect == "arith" && op.regions == 0`,
		`op.name.matches("^arith") && op.name in ["a", "arith.cmpi"]`,
		`op.operands.all(v, v.type.text == "i32" && v.type.width == 32 && v.type.static && v.type.shape == [])`,
		`lhs == op.operands[0] && lhs != rhs && lhs.type == rhs.type && !result.used`,
		`predicate == "ult" && op.attrs.predicate == "ult" && !has(op.attrs.other)`,
		`rhs.constant == -7 && rhs.min == -7 && rhs.umax == 4294967289u && rhs.op.name == "arith.constant"`,
		`!has(lhs.constant) && !has(lhs.op) && lhs.min == 1 && lhs.max == 9`,
		`op.parents.map(p, p.name) == ["func.func", "builtin.module"] && !has(op.parent.parent.parent)`,
		`op.parents.exists(p, "no_heap" in p.attrs) && op.parent.attrs.no_heap`,
		`op.parent.attrs.tags == ["a", {"b": 2.5}] && op.parent.attrs.table == [1, -2]`,
		`op.parent.attrs.t.signedness == "unsigned" && type(op.parent.attrs.t) == Type && type(1) == int`,
		`op.parent.attrs.big == 18446744073709551615u`,
		`op.parent.attrs.filter(k, k.startsWith("t")) == ["t", "table", "tags"]`,
		`[op.parent.arguments[0].type].all(t, t.kind == "memref" && t.shape == [4, -1] && t.rank == 2 && !t.static &&
			t.element.kind == "float" && t.memory_space == "3")`,
		`"write" in op.effects && "read:device" in op.effects && !("write:device" in op.effects)`,
		`(op.regions > 0 ? op.name : op.dialect) == "arith" && op.attrs[op.dialect == "" ? "" : "predicate"] == "ult"`,
	} {
		for text, want := range map[string]bool{text: true, "!(" + text + ")": false} {
			if got, err := e.Holds(t.Context(), compile(t, op, text), op); got != want || err != nil {
				t.Errorf("%s gives %v, %v", text, got, err)
			}
		}
	}
}

func TestMistakesAreLocated(t *testing.T) {
	op := comparison(t)
	for text, want := range map[string]string{
		`op.name == "é" && op‸.nam == ""`:  "nam",
		"true &&\n ‸x":                     "undeclared",
		`op.name ‸+ 1 == 2`:                "overload",
		`op.name == ‸)`:                    "Syntax",
		`‸op.name`:                         "must give bool",
		`op.name.matches(‸"(")`:            "missing closing",
		`"".matches(op‸.name)`:             "literal",
		`size({op‸.name: 1}) == 1`:         "literal",
		`op.operands‸[2].used`:             "out of",
		`op.operands[0]‸.constant == true`: "has()",
	} {
		p, err := predicate.Compile(strings.Replace(text, "‸", "", 1))
		if err == nil {
			_, err = new(predicate.Evaluator).Holds(t.Context(), p, op)
		}
		mistake, ok := errors.AsType[*predicate.Error](err)
		if !ok || !strings.Contains(mistake.Message, want) {
			t.Errorf("%s gives %v", text, err)
		} else if _, late := map[string]int{"out of": 0}[want]; !late && mistake.Offset != strings.Index(text, "‸") {
			t.Errorf("%s has its mistake at %d", text, mistake.Offset)
		}
	}
}

func TestNeeds(t *testing.T) {
	for text, want := range map[string]bool{
		`op.attrs.effects == op.attrs.min`:   false,
		`size(op.parent.effects) == 0`:       true,
		`op.results.all(r, has(r.constant))`: false,
		`dyn(op)["eff" + "ects"] == []`:      true,
	} {
		if p := compile(t, comparison(t), text); p.NeedsEffects() != want {
			t.Errorf("%s needs effects: %v", text, p.NeedsEffects())
		}
	}
}

func TestCostIsBounded(t *testing.T) {
	op, e := comparison(t), predicate.Evaluator{Steps: 10_000}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	loops := strings.Repeat("[0,1,2,3,4,5,6,7].all(i, ", 12) + "true" + strings.Repeat(")", 12)
	for _, text := range []string{
		loops + " || true",
		`[op.name]` + strings.Repeat(".map(s, s + s)", 40) + ` == []`,
		`[[op.name]]` + strings.Repeat(".map(s, s + s)", 40) + `.all(s, "" in s)`,
		`[op.name]` + strings.Repeat(".map(s, dyn([s, s]))", 40) + `.all(s, s == s)`,
		`op.parent.attrs.huge == []`,
	} {
		if _, err := e.Holds(t.Context(), compile(t, op, text), op); !errors.Is(err, predicate.ErrTooCostly) {
			t.Errorf("%s gives %v", text, err)
		}
	}
	if _, err := e.Holds(cancelled, compile(t, op, loops), op); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled evaluation gives %v", err)
	}
}

func TestSimplePredicatesDoNotAllocate(t *testing.T) {
	op, e := comparison(t), new(predicate.Evaluator)
	for _, text := range []string{`op.name != "arith.muli"`, `lhs.type == rhs.type && lhs.type.width <= 64`} {
		p := compile(t, op, text)
		if n := testing.AllocsPerRun(100, func() { _, _ = e.Holds(t.Context(), p, op) }); n != 0 {
			t.Errorf("%s allocates %v times", text, n)
		}
	}
}

func BenchmarkHolds(b *testing.B) {
	op, e := comparison(b), new(predicate.Evaluator)
	p := compile(b, op, `op.name != "arith.muli"`)
	for b.Loop() {
		if holds, err := e.Holds(b.Context(), p, op); !holds {
			b.Fatal(err)
		}
	}
}
