package custom_test

import (
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

func unary(def ir.OpDef, build func(x *ir.Expansion, in *ir.Value) *ir.Value) *ir.OpDef {
	def.Operands, def.Results = []ir.Slot{{Name: "in"}}, []ir.Slot{{Name: "out"}}
	def.Expand = func(x *ir.Expansion, op *ir.Op) bool {
		x.Replace(op, build(x, op.Operand(0)))
		return true
	}
	return ir.Define(&def)
}

var (
	// digits has no data but a temporary.
	digits = unary(ir.OpDef{Name: "toy.digits", Traits: []*ir.Trait{data.InExpansion}, Effects: ir.Pure}, func(x *ir.Expansion, n *ir.Value) *ir.Value {
		return x.Value(data.StringLength, x.Context().Index(), x.Value(data.StringFromInt, data.String(x.Context()), n))
	})
	// pair passes its operand on twice.
	pair = unary(ir.OpDef{Name: "toy.pair", Traits: []*ir.Trait{own.LikeCall}, Effects: ir.Allocates}, func(x *ir.Expansion, s *ir.Value) *ir.Value {
		return x.Value(data.List, data.ListOf(x.Context(), s.Type()), s, s)
	})
	// single panics with its second element, while it holds a temporary, and uses another op of its kind.
	single = unary(ir.OpDef{
		Name: "toy.single", Traits: []*ir.Trait{fail.Fallible}, Effects: ir.Traps,
		Interfaces: append(own.Reading("in"), fail.Fails.With(func(*ir.Op) fail.Convention { return fail.Convention{Kind: fail.Panics} })),
	}, func(x *ir.Expansion, list *ir.Value) *ir.Value {
		b, index, text := &x.Builder, x.Context().Index(), data.String(x.Context())
		first, one := x.Value(data.ListGet, text, list, arith.Int(b, index, 0)), arith.Int(b, index, 1)
		scf.Choose(x, arith.Cmp(b, num.NE, x.Value(data.ListLength, index, list), one), func() []*ir.Value {
			again := x.Value(pair, list.Type(), first)
			return x.Op(fail.Panic, x.Value(data.ListGet, text, again, one)).Results()
		}, nil)
		return first
	})
)

var programs = map[string]string{
	"5": `func.func @main() {
  %n = arith.constant 12345 : i32
  %count = "toy.digits"(%n) : (i32) -> index
  vector.print %count : index
  return
}`,
	"77 77": `!texts = !data.list<!data.string>
func.func @main() {
  %n = arith.constant 77 : i32
  %text = data.string_from_int %n : i32
  %both = "toy.pair"(%text) : (!data.string) -> !texts
  fail.try {
    %only = "toy.single"(%both) : (!texts) -> !data.string
    vector.print str "single"
  } catch (%second: !data.string) {
    data.string_print %second : !data.string
  }
  vector.print str " "
  data.string_print %text : !data.string
  return
}`,
}

func TestAnExpansionMayBuildData(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	registry, err := dialect.Standard().With(&ir.Dialect{Name: "toy", Ops: []*ir.OpDef{digits, pair, single}})
	must(err)
	for want, text := range programs {
		for _, route := range []string{"as written", "fold", "custom", "errors", "expand"} {
			m, err := assay.New(assay.Options{Registry: registry}).Parse(t.Context(), "toy.mlir", text)
			must(err)
			switch route {
			case "as written":
			case "fold":
				must(m.Fold(t.Context()))
			default:
				must(m.Lower(t.Context(), route))
			}
			must(m.Verify(t.Context()))
			var out strings.Builder
			result, err := m.Eval(t.Context(), "main", assay.EvalOptions{Output: &out})
			must(err)
			if got := strings.TrimSpace(out.String()); got != want || result.Heap.Leaked != 0 {
				t.Errorf("%s: prints %q and leaks %d, want %q", route, got, result.Heap.Leaked, want)
			}
			must(m.Emit(t.Context(), new(strings.Builder), assay.EmitOptions{NoFold: true}))
		}
	}
}
