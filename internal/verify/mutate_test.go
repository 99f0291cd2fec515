package verify_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/dialect"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/internal/verify"
	"github.com/assay/assay/ir"
)

// mutate makes one change at random, with no regard for validity.
func mutate(t *rapid.T, b *ir.Builder, module *ir.Op) {
	ops := slices.Collect(module.Walk())[1:]
	if len(ops) == 0 {
		return
	}
	op, other := rapid.SampledFrom(ops).Draw(t, "op"), rapid.SampledFrom(ops).Draw(t, "other")
	pick := func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "index") }
	values := slices.Concat(other.Results(), other.Block().Args())
	switch kind := pick(8); {
	case kind == 0:
		op.Erase()
	case kind == 1 && op.NumOperands() > 0 && len(values) > 0:
		op.Use(pick(op.NumOperands())).Set(values[pick(len(values))])
	case kind == 2 && len(op.Successors()) > 0:
		op.SetSuccessor(pick(len(op.Successors())), other.Block())
	case kind == 3 && len(op.Def().Properties) > 0:
		op.SetProperty(pick(len(op.Def().Properties)), other.Property(pick(2)))
	case kind == 4 && len(values) > 0:
		values[pick(len(values))].SetType([]ir.Type{ir.I1, b.Context().Index(), ir.F32, nil}[pick(4)])
	case kind == 5 && !slices.Contains(slices.Collect(op.Walk()), other):
		op.MoveTo(other.Block(), other)
	case kind == 6:
		op.Block().Erase()
	default:
		b.Before(op)
		defs := dialect.Standard().Ops()
		def := defs[pick(len(defs))]
		spec := ir.Spec{
			Operands: op.Operands(), Results: ir.TypesOf(op.Results()), Properties: []ir.Attr{op.Property(0), op.Property(1)},
			Successors: op.Successors(), OperandSegments: op.OperandSegments(),
		}
		for _, old := range op.Regions() {
			region := b.NewRegion(def)
			for block := range old.Blocks() {
				block.MoveTo(region, nil)
			}
			spec.Regions = append(spec.Regions, region)
		}
		b.Build(def, &spec)
		op.Erase()
	}
}

func TestBrokenIRGetsDiagnostics(t *testing.T) {
	irtest.Seed(t)
	cases := irtest.Cases(t, "../../dialect/testdata/valid/*.mlir")
	rapid.Check(t, func(r *rapid.T) {
		c, original := irtest.Parse(t, cases[rapid.IntRange(0, len(cases)-1).Draw(r, "file")].Text)
		b := ir.NewBuilder(c)
		for range 10 {
			b.At(ir.Point{})
			module := b.Clone(original)
			for range rapid.IntRange(1, 3).Draw(r, "changes") {
				mutate(r, b, module)
			}
			if err := verify.Op(t.Context(), c, module); err != nil && irtest.Diagnostics(err) == nil {
				r.Fatalf("%#v", err)
			}
		}
	})
}
