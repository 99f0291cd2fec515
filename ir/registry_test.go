package ir_test

import (
	"strings"
	"testing"

	"github.com/assay/assay/ir"
)

func TestRegistryRefusesDuplicatesAndConflicts(t *testing.T) {
	own, iface := &ir.Trait{Name: "own"}, &ir.Interface[int]{Name: "rank"}
	base, err := ir.NewRegistry(&ir.Dialect{Name: "base", Traits: []*ir.Trait{own}, Interfaces: []ir.NamedInterface{iface}})
	if err != nil {
		t.Fatal(err)
	}
	op := func(def *ir.OpDef) *ir.Dialect {
		def.Name = "d.op"
		return &ir.Dialect{Name: "d", Ops: []*ir.OpDef{ir.Define(def)}}
	}
	plain := ir.Define(&ir.OpDef{Name: "d.op"})
	runs := []ir.Slot{{Name: "a", Count: ir.Variadic}, {Name: "b", Count: ir.Optional}}
	for want, dialect := range map[string]*ir.Dialect{
		`dialect "base" is already`:     {Name: "base"},
		`op "d.op" is already`:          {Name: "d", Ops: []*ir.OpDef{plain, plain}},
		`type "d.t" is already`:         {Name: "d", Types: []*ir.TypeDef{{Name: "d.t"}, {Name: "d.t"}}},
		`attribute "d.a" is already`:    {Name: "d", Attrs: []*ir.AttrDef{{Name: "d.a"}, {Name: "d.a"}}},
		`trait "terminator" is already`: {Name: "d", Traits: []*ir.Trait{{Name: "terminator"}}},
		`interface "rank" is already`:   {Name: "d", Interfaces: []ir.NamedInterface{&ir.Interface[string]{Name: "rank"}}},
		`must be named e.NAME`:          {Name: "e", Ops: []*ir.OpDef{plain}},
		`did not pass through Define`:   {Name: "d", Ops: []*ir.OpDef{{Name: "d.op"}}},
		`two parts are named "a"`:       op(&ir.OpDef{Operands: runs[:1], Results: runs[:1]}),
		`allows no count`:               op(&ir.OpDef{Operands: []ir.Slot{{Name: "a", Count: ir.Between(3, 2)}}}),
		`trait operand-segments`:        op(&ir.OpDef{Operands: runs}),
		`trait result-segments`:         op(&ir.OpDef{Results: runs}),
		`which is no property`:          op(&ir.OpDef{Operands: []ir.Slot{{Name: "a", Groups: "sizes"}}}),
		`need the trait terminator`:     op(&ir.OpDef{Successors: []ir.SuccessorSlot{{Name: "to"}}}),
		`is not the last`:               op(&ir.OpDef{Regions: []ir.RegionSlot{{Name: "a", Count: ir.Variadic}, {Name: "b"}}}),
		`a type rule names "b"`:         op(&ir.OpDef{Operands: runs[:1], TypeRules: []ir.TypeRule{ir.SameType("a", "b")}}),
		`listed twice`:                  op(&ir.OpDef{Traits: []*ir.Trait{own, own}}),
		`trait own differs`:             op(&ir.OpDef{Traits: []*ir.Trait{{Name: "own"}}}),
		`involution and idempotent`:     op(&ir.OpDef{Traits: []*ir.Trait{ir.Idempotent, ir.Involution}}),
		`needs one region`:              op(&ir.OpDef{Traits: []*ir.Trait{ir.SymbolTable}}),
		`pure and have effects`:         op(&ir.OpDef{Effects: ir.Pure | ir.Writes}),
		`implemented twice`:             op(&ir.OpDef{Interfaces: []ir.Implementation{iface.With(1), iface.With(2)}}),
	} {
		if _, err := base.With(dialect); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if base.Dialect("d") != nil || base.Op("d.op") != nil {
		t.Error("a refused dialect was left in the registry")
	}
}

func TestExtendingARegistryLeavesItUnchanged(t *testing.T) {
	iface, other := &ir.Interface[int]{Name: "rank"}, &ir.Interface[int]{Name: "other"}
	def := ir.Define(&ir.OpDef{Name: "d.op", Interfaces: []ir.Implementation{iface.With(7)}})
	base, _ := ir.NewRegistry()
	extended, err := base.With(&ir.Dialect{Name: "d", Ops: []*ir.OpDef{def}})
	if err != nil || extended.Op("d.op") != def || base.Op("d.op") != nil {
		t.Fatalf("With gave %v; the op is in the new registry: %v, and in the old: %v", err, extended.Op("d.op") != nil, base.Op("d.op") != nil)
	}
	if got, ok := iface.Of(def); !ok || got != 7 {
		t.Errorf("the implemented interface gave %d, %v", got, ok)
	}
	if _, ok := other.Of(def); ok {
		t.Error("the op has an interface that it does not implement")
	}
}
