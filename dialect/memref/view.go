package memref

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// The places of the lists of memref.reinterpret_cast and memref.subview among
// their properties. Their slots come one later, after the source.
const (
	offsetList = iota
	sizeList
	strideList
)

// windowed defines an op that takes a source and lists of offsets, sizes and strides.
func windowed(def *ir.OpDef, source ir.TypeConstraint) *ir.OpDef {
	list := ir.DenseArrayOf(ir.I64)
	def.Operands = []ir.Slot{{Name: "source", Type: source}, indices("offsets"), indices("sizes"), indices("strides")}
	def.Results = []ir.Slot{{Name: "result", Type: strided}}
	def.Properties = []ir.Property{{Name: "static_offsets", Kind: list}, {Name: "static_sizes", Kind: list}, {Name: "static_strides", Kind: list}}
	def.Traits, def.Effects, def.Trace = []*ir.Trait{ir.OperandSegments}, ir.Pure, ir.ViewOf(0)
	return ir.Define(def)
}

// ViewArgs returns the lists of a memref.reinterpret_cast or memref.subview.
func ViewArgs(op *ir.Op) (offsets, sizes, strides []Extent) {
	return viewList(op, offsetList), viewList(op, sizeList), viewList(op, strideList)
}

func viewList(op *ir.Op, list int) []Extent {
	return extents(integers(op, list), op, op.OperandSpan(list+1).Start)
}

func verifyWindow(op *ir.Op, offsets, rank int) error {
	for list, want := range [...]int{offsetList: offsets, sizeList: rank, strideList: rank} {
		if err := verifyList(op, list+1, list, want); err != nil {
			return err
		}
		for _, entry := range integers(op, list) {
			if entry < 0 && entry != ir.Dynamic && list != strideList {
				return op.Errorf(diag.InvalidOp, "%s has %d among its %s, which must not be negative", op.Name(), entry, op.Def().Operands[list+1].Name)
			}
		}
	}
	return nil
}

// ReinterpretCast is memref.reinterpret_cast.
var ReinterpretCast = windowed(&ir.OpDef{
	Name: "memref.reinterpret_cast",
	Doc:  "Views the buffer under a memref with a new offset, sizes and strides.",
	Format: "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets)" +
		" `` `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes)" +
		" `` `,` `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides)" +
		" attr-dict `:` type($source) `to` type($result)",
	Verify: all(sameSpace, sameElements, verifyReinterpretCast),
	Fold:   unchangedIf(func(op *ir.Op) bool { return countDynamic(staticLayout(typeOf(op.Result(0)))...) == 0 }),
}, anyMemRef)

func verifyReinterpretCast(c *ir.Context, op *ir.Op) error {
	result := typeOf(op.Result(0))
	if err := verifyWindow(op, 1, result.Rank()); err != nil {
		return err
	}
	offsets, sizes, strides := integers(op, offsetList), integers(op, sizeList), integers(op, strideList)
	if !slices.EqualFunc(staticLayout(result), slices.Concat(offsets, sizes, strides), followsFrom) {
		return mismatch(op, "its offset, sizes and strides give %v", withLayout(c, result, sizes, strides, offsets[0]))
	}
	return nil
}

// followsFrom reports whether an entry of a type claims no more than what is known.
func followsFrom(claimed, known int64) bool { return claimed == ir.Dynamic || claimed == known }

// View is memref.view.
var View = ir.Define(&ir.OpDef{
	Name: "memref.view",
	Doc:  "Views bytes, from some point on, as contiguous elements of any type.",
	Operands: []ir.Slot{
		{Name: "source", Type: ir.TypeOf("a memref of i8 of rank 1", func(t *ir.MemRefType) bool { return t.Rank() == 1 && t.Elem() == ir.I8 })},
		{Name: "byte_shift", Type: ir.OnlyIndex},
		indices("sizes"),
	},
	Results: []ir.Slot{{Name: "result", Type: ranked}},
	Effects: ir.Pure,
	Trace:   ir.ViewOf(0),
	Format:  "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)",
	Verify:  all(identityLayouts, sameSpace, sizesAfter(2)),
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

// pick returns the entries at the given places.
func pick[T any](entries []T, places []int) []T {
	picked := make([]T, len(places))
	for i, place := range places {
		picked[i] = entries[place]
	}
	return picked
}

func verifyTranspose(c *ir.Context, op *ir.Op) error {
	source, result := sourceAndResult(op)
	order, ok := permutation(op).Permutation()
	if !ok || len(order) != source.Rank() {
		return op.Errorf(diag.InvalidAttribute, "the map of memref.transpose is %v, but must reorder the %d dimensions of %v", permutation(op), source.Rank(), source)
	}
	strides, offset, _ := source.Strides()
	want := withLayout(c, source, pick(source.Shape(), order), pick(strides, order), offset)
	if !slices.Equal(staticLayout(result), staticLayout(want)) {
		return mismatch(op, "its map gives %v", want)
	}
	return nil
}

func expandTranspose(x *ir.Expansion, op *ir.Op) bool {
	k := calculator{x}
	source := k.layoutOf(op.Operand(0))
	order, _ := permutation(op).Permutation()
	return k.replace(op, layout{source.offset, pick(source.sizes, order), pick(source.strides, order)})
}
