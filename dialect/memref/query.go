package memref

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

// Dim is memref.dim.
var Dim = ir.Define(&ir.OpDef{
	Name: "memref.dim",
	Doc:  "Gives the size of one dimension.",
	Operands: []ir.Slot{
		{Name: "source", Type: ir.TypeOf("a memref whose rank is not 0", func(t *ir.MemRefType) bool { return !t.Ranked() || t.Rank() > 0 }), Effects: ir.Pure},
		{Name: "index", Type: ir.OnlyIndex},
	},
	Results: []ir.Slot{{Name: "result", Type: ir.OnlyIndex}},
	Effects: ir.Pure,
	Format:  "attr-dict $source `,` $index `:` type($source)",
	Fold:    extent.FoldDim(uncast),
})

// Rank is memref.rank.
var Rank = ir.Define(&ir.OpDef{
	Name:     "memref.rank",
	Doc:      "Gives the number of dimensions.",
	Operands: []ir.Slot{{Name: "memref", Type: anyMemRef, Effects: ir.Pure}},
	Results:  []ir.Slot{{Name: "result", Type: ir.OnlyIndex}},
	Effects:  ir.Pure,
	Format:   "$memref attr-dict `:` type($memref)",
	Fold:     extent.FoldRank(uncast),
})

// ExtractStridedMetadata is memref.extract_strided_metadata.
var ExtractStridedMetadata = ir.Define(&ir.OpDef{
	Name:     "memref.extract_strided_metadata",
	Doc:      "Gives the underlying buffer of a memref, and its offset, sizes and strides.",
	Operands: []ir.Slot{{Name: "source", Type: strided}},
	Results:  []ir.Slot{{Name: "base_buffer", Type: ranked}, {Name: "offset", Type: ir.OnlyIndex}, extent.Indices("sizes"), extent.Indices("strides")},
	Traits:   []*ir.Trait{ir.EqualRuns},
	Effects:  ir.Pure,
	Trace:    ir.ViewOf(0),
	Format:   "$source `:` type($source) `->` type(results) attr-dict",
	Verify:   verifyMetadata,
	Simplify: simplifyMetadata,
})

// ExtractAlignedPointerAsIndex is memref.extract_aligned_pointer_as_index.
var ExtractAlignedPointerAsIndex = ir.Define(&ir.OpDef{
	Name:     "memref.extract_aligned_pointer_as_index",
	Doc:      "Gives the address of a memref's underlying buffer.",
	Operands: []ir.Slot{{Name: "source", Type: anyMemRef}},
	Results:  []ir.Slot{{Name: "aligned_pointer", Type: ir.OnlyIndex}},
	Effects:  ir.Pure,
	Format:   "$source `:` type($source) `->` type(results) attr-dict",
})

func baseBuffer(c *ir.Context, t *ir.MemRefType) ir.Type {
	return c.MemRefType(nil, t.Elem(), nil, t.MemorySpace())
}

func verifyMetadata(c *ir.Context, op *ir.Op) error {
	source, base := sourceAndResult(op)
	if want := baseBuffer(c, source); base != want {
		return op.Errorf(diag.TypeMismatch, "%s gives the buffer as %v, but that of %v is %v", op.Name(), base, source, want)
	}
	if got, want := op.NumResults(), 2+2*source.Rank(); got != want {
		return op.Errorf(diag.InvalidOp, "%s has %d results, but %v calls for %d", op.Name(), got, source, want)
	}
	return nil
}
