package vector

import (
	"cmp"
	"slices"

	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

// Broadcast is vector.broadcast.
var Broadcast = pure(&ir.OpDef{
	Name:     "vector.broadcast",
	Doc:      "Repeats a scalar or a vector along new leading dimensions, and along those of size 1.",
	Operands: slot("source", ir.AnyType),
	Results:  slot("vector", anyVector),
	Format:   "$source attr-dict `:` type($source) `to` type($vector)",
	Verify:   keepsElements(verifyBroadcast),
})

// FromElements is vector.from_elements.
var FromElements = pure(&ir.OpDef{
	Name:      "vector.from_elements",
	Doc:       "Builds a vector from its lanes, in row-major order.",
	Operands:  []ir.Slot{{Name: "elements", Count: ir.Variadic}},
	Results:   slot("dest", fixedVector),
	TypeRules: areLanesOf("dest"),
	Format:    "$elements attr-dict `:` type($dest)",
})

// ToElements is vector.to_elements.
var ToElements = pure(&ir.OpDef{
	Name:      "vector.to_elements",
	Doc:       "Gives each lane of a vector, in row-major order.",
	Operands:  slot("source", anyVector),
	Results:   []ir.Slot{{Name: "elements", Count: ir.Variadic}},
	TypeRules: areLanesOf("source"),
	Format:    "$source attr-dict `:` type($source)",
})

const positionFormat = " custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict `:` "

var positionProperty = []ir.Property{{Name: "static_position", Kind: i64Array}}

// Extract is vector.extract.
var Extract = pure(&ir.OpDef{
	Name:       "vector.extract",
	Doc:        "Gives the lane or the smaller vector at a position.",
	Operands:   []ir.Slot{{Name: "source", Type: anyVector}, extent.Indices("dynamic_position")},
	Results:    slot("result", ir.AnyType),
	Properties: positionProperty,
	Format:     "$source ``" + positionFormat + "type($result) `from` type($source)",
	Verify:     keepsElements(verifyExtract),
})

// Insert is vector.insert.
var Insert = pure(&ir.OpDef{
	Name:       "vector.insert",
	Doc:        "Gives a vector with the lane or the smaller vector at a position replaced.",
	Operands:   []ir.Slot{{Name: "valueToStore"}, {Name: "dest", Type: anyVector}, extent.Indices("dynamic_position")},
	Results:    slot("result", anyVector),
	Properties: positionProperty,
	TypeRules:  []ir.TypeRule{ir.SameType("dest", "result")},
	Format:     "$valueToStore `,` $dest" + positionFormat + "type($valueToStore) `into` type($dest)",
	Verify:     keepsElements(verifyInsert),
})

// Step is vector.step.
var Step = pure(&ir.OpDef{
	Name: "vector.step",
	Doc:  "Gives each lane its own number.",
	Results: slot("result", ir.TypeOf("a vector of index of rank 1", func(t *ir.VectorType) bool {
		return t.Rank() == 1 && ir.IsIndex(t.Elem())
	})),
	Format: "attr-dict `:` type($result)",
})

// Poisoned is the entry of a position or a shuffle mask that stands for poison.
const Poisoned = -1

// Position returns where an Extract or an Insert is. Each ir.Dynamic stands for one of its last operands.
func Position(op *ir.Op) []int64 { return integers(op, 0) }

// mostElements keeps a short type from asking the parser for any number of values.
const mostElements = 1 << 20

func areLanesOf(vector string) []ir.TypeRule {
	return []ir.TypeRule{{
		From: vector, To: "elements", Doc: "one value of the element type for each lane, up to 1048576",
		DeriveAll: func(_ *ir.Context, from ir.Type) ([]ir.Type, bool) {
			if t, ok := from.(*ir.VectorType); ok {
				if lanes, ok := t.NumElements(); ok && lanes <= mostElements {
					return slices.Repeat([]ir.Type{t.Elem()}, int(lanes)), true
				}
			}
			return nil, false
		},
	}}
}

func verifyBroadcast(_ *ir.Context, op *ir.Op) error {
	result := typeOf(op.Result(0))
	source, ok := op.Operand(0).Type().(*ir.VectorType)
	if !ok {
		return hasType(op, "scalar source", op.Operand(0).Type(), result.Elem())
	}
	added := result.Rank() - source.Rank()
	if added < 0 {
		return mismatch(op, "turns %v into %v, but cannot lower the rank", source, result)
	}
	wanted := dimensionsOf(result)
	for i, dim := range dimensionsOf(source) {
		if dim != (dimension{size: 1}) && dim != wanted[added+i] {
			return differ(op, source, i, result, added+i)
		}
	}
	return nil
}

// verifyPosition checks that the position is within whole, and that part, which is found or put there, is no vector of rank 0.
func verifyPosition(op *ir.Op, part ir.Type, whole *ir.VectorType) error {
	if isVector(part) && len(shapeOf(part)) == 0 {
		return mismatch(op, "moves %v, but a single lane must be the scalar %v", part, whole.Elem())
	}
	position, dynamic := Position(op), 0
	if len(position) > whole.Rank() {
		return invalid(op, "has a position of length %d, but %v has rank %d", len(position), whole, whole.Rank())
	}
	for dim, index := range position {
		if size := whole.Shape()[dim]; index == ir.Dynamic {
			dynamic++
		} else if index < Poisoned || index >= size {
			return invalid(op, "has index %d in dimension %d of %v, but needs one from 0 to %d, or -1 for poison", index, dim, whole, size-1)
		}
	}
	if given := op.OperandSpan(len(op.Def().Operands) - 1).Len(); given != dynamic {
		return invalid(op, "has %d dynamic entries in its position, but %d operands for them", dynamic, given)
	}
	return nil
}

func verifyExtract(c *ir.Context, op *ir.Op) error {
	source, got := typeOf(op.Operand(0)), op.Result(0).Type()
	if err := verifyPosition(op, got, source); err != nil {
		return err
	}
	want := vectorOrScalar(c, source.Elem(), dimensionsOf(source)[len(Position(op)):])
	// MLIR lets a scalar and a vector of one lane stand for each other here.
	if one := []int64{1}; got == source.Elem() && slices.Equal(shapeOf(want), one) || want == source.Elem() && slices.Equal(shapeOf(got), one) {
		return nil
	}
	return hasType(op, "result", got, want)
}

func verifyInsert(_ *ir.Context, op *ir.Op) error {
	part, dest := op.Operand(0).Type(), typeOf(op.Operand(1))
	return cmp.Or(verifyPosition(op, part, dest), hasCount(op, "indices and dimensions inserted", len(Position(op))+len(shapeOf(part)), dest.Rank(), dest))
}
