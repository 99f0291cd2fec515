package assay_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/ir"
)

// This file helps the tests of dialects in Go. Like them, it imports nothing internal.

func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

// toy returns options with a dialect whose toy.op takes and gives anything, and runs hook.
func toy(effects ir.Effects, hook eval.HookFunc, edits ...func(*ir.OpDef)) assay.Options {
	operands := []ir.Slot{{Name: "operands", Count: ir.Variadic}}
	def := &ir.OpDef{
		Name:       "toy.op",
		Operands:   operands,
		Results:    []ir.Slot{{Name: "results", Count: ir.Variadic}},
		Properties: []ir.Property{{Name: "symbol", Optional: true}},
		Regions:    []ir.RegionSlot{{Name: "regions", Count: ir.Variadic}},
		Traits:     []*ir.Trait{own.LikeCall},
		Effects:    effects,
	}
	if hook != nil {
		def.Interfaces = []ir.Implementation{eval.Hook.With(hook)}
	}
	for _, edit := range edits {
		edit(def)
	}
	yield := &ir.OpDef{Name: "toy.yield", Operands: operands, Traits: []*ir.Trait{ir.Terminator}, Effects: ir.Pure}
	constant := &ir.OpDef{
		Name: "toy.constant", Results: []ir.Slot{{Name: "result"}}, Properties: []ir.Property{{Name: "value"}},
		Traits: []*ir.Trait{ir.ConstantLike}, Effects: ir.Pure,
	}
	return assay.Options{Registry: must(dialect.Standard().With(&ir.Dialect{
		Name:  "toy",
		Ops:   []*ir.OpDef{ir.Define(def), ir.Define(yield), ir.Define(constant)},
		Types: []*ir.TypeDef{{Name: "toy.thing"}},
	}))}
}

func parsed(tb testing.TB, options assay.Options, text string) *assay.Module {
	tb.Helper()
	m, err := assay.New(options).Parse(tb.Context(), "toy.mlir", text)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// outcomeOf gives the results, or else the code of the first error.
func outcomeOf(result assay.Result, err error) string {
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return string(d.Code)
	}
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(result.Values)
}

func wantMain(t *testing.T, m *assay.Module, want string) assay.Result {
	t.Helper()
	result, err := m.Eval(t.Context(), "main", assay.EvalOptions{})
	if got := outcomeOf(result, err); got != want {
		t.Errorf("@main gives %s (%v), want %s", got, err, want)
	}
	return result
}

func wantFolded(t *testing.T, m *assay.Module, has, lacks string) {
	t.Helper()
	if err := m.Fold(t.Context()); err != nil {
		t.Fatal(err)
	}
	if text := m.String(); !strings.Contains(text, has) || lacks != "" && strings.Contains(text, lacks) {
		t.Errorf("want %q and no %q in\n%s", has, lacks, text)
	}
	if err := m.Verify(t.Context()); err != nil {
		t.Error(err)
	}
}
