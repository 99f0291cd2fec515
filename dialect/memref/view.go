package memref

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

// windowed defines an op that takes a source and lists of offsets, sizes and strides.
func windowed(def *ir.OpDef, source ir.TypeConstraint) *ir.OpDef {
	def.Operands, def.Results = []ir.Slot{{Name: "source", Type: source}}, []ir.Slot{{Name: "result", Type: strided}}
	def.Effects, def.Trace = ir.Pure, ir.ViewOf(0)
	return extent.Windowed(def)
}

// ViewArgs returns the lists of a memref.reinterpret_cast or memref.subview.
func ViewArgs(op *ir.Op) (offsets, sizes, strides []Extent) {
	w := extent.WindowOf(op)
	return w.Offsets, w.Sizes, w.Strides
}

// ReinterpretCast is memref.reinterpret_cast.
var ReinterpretCast = windowed(&ir.OpDef{
	Name: "memref.reinterpret_cast",
	Doc:  "Views the buffer under a memref with a new offset, sizes and strides.",
	Format: "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets)" +
		" `` `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes)" +
		" `` `,` `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides)" +
		" attr-dict `:` type($source) `to` type($result)",
	Verify:     all(sameSpace, sameElements, verifyReinterpretCast),
	Fold:       unchangedIf(func(op *ir.Op) bool { return extent.CountDynamic(staticLayout(typeOf(op.Result(0)))...) == 0 }),
	Interfaces: extent.SizedBy(windowSizes),
}, anyMemRef)

func verifyReinterpretCast(c *ir.Context, op *ir.Op) error {
	result := typeOf(op.Result(0))
	if err := extent.VerifyWindow(op, 1, result.Rank()); err != nil {
		return err
	}
	offsets, sizes, strides := extent.Entries(op, extent.OffsetList), extent.Entries(op, extent.SizeList), extent.Entries(op, extent.StrideList)
	if !slices.EqualFunc(staticLayout(result), slices.Concat(offsets, sizes, strides), extent.FollowsFrom) {
		return extent.Mismatch(op, "its offset, sizes and strides give %v", withLayout(c, result, sizes, strides, offsets[0]))
	}
	return nil
}

// View is memref.view.
var View = ir.Define(&ir.OpDef{
	Name: "memref.view",
	Doc:  "Views bytes, from some point on, as contiguous elements of any type.",
	Operands: []ir.Slot{
		{Name: "source", Type: ir.TypeOf("a memref of i8 of rank 1", func(t *ir.MemRefType) bool { return t.Rank() == 1 && t.Elem() == ir.I8 })},
		{Name: "byte_shift", Type: ir.OnlyIndex},
		extent.Indices("sizes"),
	},
	Results:    []ir.Slot{{Name: "result", Type: ranked}},
	Effects:    ir.Pure,
	Trace:      ir.ViewOf(0),
	Format:     "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)",
	Verify:     all(identityLayouts, sameSpace, extent.SizesAfter(2)),
	Interfaces: extent.SizedBy(extent.TrailingSizes),
})

// Transpose is memref.transpose.
var Transpose = ir.Define(&ir.OpDef{
	Name:       "memref.transpose",
	Doc:        "Views a memref with its dimensions in another order.",
	Operands:   []ir.Slot{{Name: "in", Type: strided}},
	Results:    []ir.Slot{{Name: "result", Type: strided}},
	Properties: []ir.Property{{Name: "permutation", Kind: ir.AttrOf[*ir.AffineMapAttr]("an affine map", nil)}},
	Interfaces: transposeSyntax,
	Effects:    ir.Pure,
	Trace:      ir.ViewOf(0),
	Verify:     all(sameElements, sameSpace, verifyTranspose),
	Expand:     expandTranspose,
	Fold:       unchangedIf(func(op *ir.Op) bool { return permutation(op).IsIdentity() }),
})

func permutation(op *ir.Op) *ir.AffineMapAttr { return op.Property(0).(*ir.AffineMapAttr) }

func verifyTranspose(c *ir.Context, op *ir.Op) error {
	source, result := sourceAndResult(op)
	order, ok := permutation(op).Permutation()
	if !ok || len(order) != source.Rank() {
		return op.Errorf(diag.InvalidAttribute, "the map of memref.transpose is %v, but must reorder the %d dimensions of %v", permutation(op), source.Rank(), source)
	}
	strides, offset, _ := source.Strides()
	want := withLayout(c, source, extent.Pick(source.Shape(), order), extent.Pick(strides, order), offset)
	if !slices.Equal(staticLayout(result), staticLayout(want)) {
		return extent.Mismatch(op, "its map gives %v", want)
	}
	return nil
}

func expandTranspose(x *ir.Expansion, op *ir.Op) bool {
	k := calculate(x)
	source := k.layoutOf(op.Operand(0))
	order, _ := permutation(op).Permutation()
	return k.replace(op, layout{source.offset, extent.Pick(source.sizes, order), extent.Pick(source.strides, order)})
}
