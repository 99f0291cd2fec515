package vector

import "github.com/assay/assay/ir"

var (
	anyRow      = ir.TypeOf("a vector of rank 1", func(t *ir.VectorType) bool { return t.Rank() == 1 })
	scalableRow = ir.TypeOf("a scalable vector of rank 1", func(t *ir.VectorType) bool { return t.Rank() == 1 && isScalable(t, 0) })

	posProperty = []ir.Property{{Name: "pos", Kind: anyI64}}
)

// VScale is vector.vscale.
var VScale = pure(&ir.OpDef{
	Name:    "vector.vscale",
	Doc:     "Gives the number by which the hardware multiplies scalable dimensions.",
	Results: slot("res", ir.OnlyIndex),
	Format:  "attr-dict",
})

// ScalableExtract is vector.scalable.extract.
var ScalableExtract = pure(&ir.OpDef{
	Name:       "vector.scalable.extract",
	Doc:        "Gives a run of the lanes of a scalable vector.",
	Operands:   slot("source", scalableRow),
	Results:    slot("result", anyRow),
	Properties: posProperty,
	Format:     "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)",
	Verify:     keepsElements(func(_ *ir.Context, op *ir.Op) error { return verifyAligned(op, typeOf(op.Result(0))) }),
})

// ScalableInsert is vector.scalable.insert.
var ScalableInsert = pure(&ir.OpDef{
	Name:       "vector.scalable.insert",
	Doc:        "Gives a scalable vector with a run of its lanes replaced.",
	Operands:   []ir.Slot{{Name: "valueToStore", Type: anyRow}, {Name: "dest", Type: scalableRow}},
	Results:    slot("result", scalableRow),
	Properties: posProperty,
	TypeRules:  []ir.TypeRule{ir.SameType("dest", "result")},
	Format:     "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)",
	Verify:     keepsElements(func(_ *ir.Context, op *ir.Op) error { return verifyAligned(op, typeOf(op.Operand(0))) }),
})

func verifyAligned(op *ir.Op, run *ir.VectorType) error {
	if position := integer(op, 0); uint64(position)%uint64(run.Shape()[0]) != 0 {
		return invalid(op, "is at position %d, but needs a multiple of the length of %v", position, run)
	}
	return nil
}

// IsScalable reports whether op needs the hardware's vector length, which Assay does not know.
func IsScalable(op *ir.Op) bool {
	for i := range op.NumOperands() {
		if hasScalableType(op.Operand(i)) {
			return true
		}
	}
	for i := range op.NumResults() {
		if hasScalableType(op.Result(i)) {
			return true
		}
	}
	return op.Def() == VScale
}

func hasScalableType(v *ir.Value) bool { return isVector(v.Type()) && typeOf(v).Scalable() != nil }
