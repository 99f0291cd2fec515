package tensor

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
)

// ExtractSlice is tensor.extract_slice.
var ExtractSlice = extent.Windowed(&ir.OpDef{
	Name:     "tensor.extract_slice",
	Doc:      "Gives a strided slice of a tensor, and may leave out dimensions of size 1.",
	Operands: []ir.Slot{{Name: "source", Type: ranked}},
	Results:  rankedResult,
	Effects:  ir.Pure,
	Format:   "$source " + extent.WindowFormat + " attr-dict `:` type($source) `to` type($result)",
	Verify: func(c *ir.Context, op *ir.Op) error {
		return verifySlice(c, op, typeOf(op.Result(0)), typeOf(op.Operand(0)))
	},
	Traits:     []*ir.Trait{slicing},
	Interfaces: extent.SizedBy(slicedSizes),
	Fold:       sameAs(extracted),
	Simplify:   refining(refineSlice),
})

const insertSliceFormat = "$source `into` $dest " + extent.WindowFormat + " attr-dict `:` type($source) `into` type($dest)"

var sourceAndDest = []ir.Slot{{Name: "source", Type: ranked}, {Name: "dest", Type: ranked}}

// InsertSlice is tensor.insert_slice.
var InsertSlice = extent.Windowed(&ir.OpDef{
	Name:      "tensor.insert_slice",
	Doc:       "Gives a tensor with a strided slice replaced.",
	Operands:  sourceAndDest,
	Results:   rankedResult,
	TypeRules: []ir.TypeRule{ir.SameType("dest", "result")},
	Effects:   ir.Pure,
	Format:    insertSliceFormat,
	Verify:    verifyInsertSlice,
	Fold:      sameAs(inserted),
	Simplify:  refining(refineSlice),
})

// ParallelInsertSlice is tensor.parallel_insert_slice.
var ParallelInsertSlice = extent.Windowed(&ir.OpDef{
	Name:     "tensor.parallel_insert_slice",
	Doc:      "Replaces a slice of one of the shared tensors of a scf.forall.",
	Operands: []ir.Slot{{Name: "source", Type: ranked}, {Name: "dest", Type: ranked, Effects: ir.Pure}},
	Traits:   []*ir.Trait{ir.HasParent("scf.forall.in_parallel")},
	Effects:  ir.Writes, // to no memory, but as a pure op without results it would be erased
	Format:   insertSliceFormat,
	Verify:   verifyInsertSlice,
	Interfaces: []ir.Implementation{scf.Combining.With(func(b *ir.Builder, op *ir.Op, into *ir.Value) *ir.Value {
		return insertSlice(b, op.Operand(0), into, extent.WindowOf(op))
	})},
	Simplify: refining(refineSlice),
})

func verifyInsertSlice(c *ir.Context, op *ir.Op) error {
	return verifySlice(c, op, typeOf(op.Operand(0)), typeOf(op.Operand(1)))
}

func verifySlice(c *ir.Context, op *ir.Op, part, whole *ir.TensorType) error {
	if err := extent.VerifyWindow(op, whole.Rank(), whole.Rank()); err != nil {
		return err
	}
	sizes := extent.Entries(op, extent.SizeList)
	problem := "their element types differ"
	switch _, fits := extent.KeepSizes(sizes, part.Shape()); {
	case fits && part.Elem() == whole.Elem():
		return extent.VerifyInside(op, whole)
	case fits:
	case part.Rank() < whole.Rank():
		problem = "only dimensions of size 1 may be left out"
		if wide := slices.DeleteFunc(slices.Clone(sizes), func(size int64) bool { return size == 1 }); len(wide) == part.Rank() {
			problem = typelist.Difference(part.Shape(), wide, extent.Equal)
		}
	default:
		problem = typelist.Difference(part.Shape(), sizes, extent.Equal)
	}
	return op.Errorf(diag.TypeMismatch, "%s has %v for a slice that is a %v: %s", op.Name(), part, withShape(c, whole, sizes), problem)
}

// KeptDims returns, for an op that extracts or inserts a slice of type part, the dimension of the whole that each of part's is.
func KeptDims(op *ir.Op, part ir.ShapedType) []int {
	kept, _ := extent.KeepSizes(extent.Entries(op, extent.SizeList), part.Shape())
	return kept
}
