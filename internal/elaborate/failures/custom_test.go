package failures_test

import (
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

// withToy parses text in which toy.op takes an i1, fails as how says, and is what expand builds, or else gives it back.
func withToy(t *testing.T, how fail.Convention, expand func(x *ir.Expansion, operand *ir.Value), text string) *assay.Module {
	def := ir.Define(&ir.OpDef{
		Name: "toy.op", Operands: []ir.Slot{{Name: "in"}}, Results: []ir.Slot{{Name: "out"}}, Effects: ir.Traps,
		Traits:     []*ir.Trait{fail.Fallible},
		Interfaces: []ir.Implementation{fail.Fails.With(func(*ir.Op) fail.Convention { return how })},
		Expand: func(x *ir.Expansion, op *ir.Op) bool {
			expand(x, op.Operand(0))
			x.Replace(op, op.Operand(0))
			return true
		},
	})
	registry, err := dialect.Standard().With(&ir.Dialect{Name: "toy", Ops: []*ir.OpDef{def}})
	must(t, err)
	m, err := assay.New(assay.Options{Registry: registry}).Parse(t.Context(), "toy.mlir", text)
	must(t, err)
	return m
}

const usesToy = `func.func @main(%in: i1) {
  fail.try {
    %out = "toy.op"(%in) : (i1) -> i1
    vector.print str "fine"
  } catch (%error: i1) {
    vector.print str "panic"
  } catch {
    vector.print str "failure"
  }
  return
}`

func printedFor(t *testing.T, m *assay.Module, in bool) (string, error) {
	var out strings.Builder
	_, err := m.Eval(t.Context(), "main", assay.EvalOptions{Args: []ir.Attr{ir.BoolAttr(in)}, Output: &out})
	return out.String(), err
}

func TestAKindOfOpDeclaresHowItFails(t *testing.T) {
	for want, m := range map[string]*assay.Module{
		"fine failure": withToy(t, fail.Convention{Kind: fail.False, Value: ir.False}, func(*ir.Expansion, *ir.Value) {}, usesToy),
		"panic fine": withToy(t, fail.Convention{Kind: fail.Panics, Error: ir.I1}, func(x *ir.Expansion, in *ir.Value) {
			scf.Choose(x, in, func() []*ir.Value { return x.Op(fail.Panic, in).Results() }, nil)
		}, usesToy),
	} {
		for _, stage := range []string{"as written", "errors"} {
			if stage == "errors" {
				must(t, m.Lower(t.Context(), stage))
			}
			ifTrue, err := printedFor(t, m, true)
			must(t, err)
			ifFalse, err := printedFor(t, m, false)
			must(t, err)
			if got := ifTrue + " " + ifFalse; got != want {
				t.Errorf("%s prints %q, want %q", stage, got, want)
			}
		}
	}
}

func TestTheLoopInAnExpansionIsChargedGas(t *testing.T) {
	for gas, suffices := range map[uint64]bool{4: false, 5: true} {
		m := withToy(t, fail.Convention{}, func(x *ir.Expansion, _ *ir.Value) {
			scf.Grid(x, []extent.Extent{extent.Fixed(5)}, nil, func(_, _ []*ir.Value) []*ir.Value { return nil })
		}, usesToy)
		must(t, m.LowerWithGas(t.Context(), "gas", &assay.Gas{Initial: gas}))
		if _, err := printedFor(t, m, true); suffices && err != nil || !suffices && (err == nil || !strings.Contains(err.Error(), "out of gas")) {
			t.Errorf("five trips with %d gas end with %v", gas, err)
		}
	}
}
