package vector

import (
	"cmp"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/ir"
)

// Reduction is vector.reduction.
var Reduction = pure(&ir.OpDef{
	Name:       "vector.reduction",
	Doc:        "Combines the lanes of a vector of rank 1, from the first to the last.",
	Operands:   []ir.Slot{{Name: "vector", Type: anyVector}, {Name: "acc", Count: ir.Optional}},
	Results:    slot("dest", ir.AnyType),
	Properties: []ir.Property{kindProperty, arith.FastMath()[0]},
	TypeRules:  []ir.TypeRule{ir.SameType("dest", "acc")},
	Interfaces: []ir.Implementation{maskable.With(masksSource)},
	Format:     "$kind `,` $vector (`,` $acc^)?" + arith.FastMathFormat + " attr-dict `:` type($vector) `into` type($dest)",
	Verify:     keepsElements(verifyReduction),
})

// MultiReduction is vector.multi_reduction.
var MultiReduction = pure(&ir.OpDef{
	Name:       "vector.multi_reduction",
	Doc:        "Combines the lanes along some dimensions with an accumulator.",
	Operands:   []ir.Slot{{Name: "source", Type: withRank}, {Name: "acc"}},
	Results:    slot("dest", ir.AnyType),
	Properties: []ir.Property{kindProperty, {Name: "reduction_dims", Kind: i64Array}},
	TypeRules:  []ir.TypeRule{ir.SameType("dest", "acc")},
	Interfaces: []ir.Implementation{maskable.With(masksSource)},
	Format:     "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)",
	Verify: func(c *ir.Context, op *ir.Op) error {
		source := typeOf(op.Operand(0))
		return hasType(op, "result", op.Result(0).Type(), vectorOrScalar(c, source.Elem(), without(dimensionsOf(source), integers(op, 1))))
	},
})

// The places of Scan's further properties.
const (
	scanDimension = iota + 1
	scanInclusive
)

// Scan is vector.scan.
var Scan = pure(&ir.OpDef{
	Name:       "vector.scan",
	Doc:        "Gives the running results of combining lanes along one dimension, and the last of them.",
	Operands:   []ir.Slot{{Name: "source", Type: withRank}, {Name: "initial_value", Type: anyVector}},
	Results:    []ir.Slot{{Name: "dest", Type: withRank}, {Name: "accumulated_value", Type: anyVector}},
	Properties: []ir.Property{kindProperty, {Name: "reduction_dim", Kind: anyI64}, {Name: "inclusive", Kind: ir.AnyBool}},
	TypeRules:  []ir.TypeRule{ir.SameType("source", "dest"), ir.SameType("initial_value", "accumulated_value")},
	Format:     "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)",
	Verify:     verifyScan,
})

func verifyReduction(_ *ir.Context, op *ir.Op) error {
	if source := typeOf(op.Operand(0)); source.Rank() > 1 {
		return mismatch(op, "takes a vector of rank 0 or 1, unlike %v; use vector.multi_reduction", source)
	}
	return verifyKind(op, op.Result(0).Type())
}

func verifyScan(c *ir.Context, op *ir.Op) error {
	source, initial, dim := typeOf(op.Operand(0)), typeOf(op.Operand(1)), integer(op, scanDimension)
	if dim < 0 || dim >= int64(source.Rank()) {
		return invalid(op, "runs along dimension %d, but %v has rank %d", dim, source, source.Rank())
	}
	across := vectorOf(c, source.Elem(), without(dimensionsOf(source), []int64{dim})...)
	return cmp.Or(sameSizes(op, initial, across, 0, across.Rank()), verifyKind(op, source.Elem()))
}
