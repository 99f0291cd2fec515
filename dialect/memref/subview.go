package memref

import (
	"slices"

	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

// SubView is memref.subview.
var SubView = windowed(&ir.OpDef{
	Name:       "memref.subview",
	Doc:        "Views a slice of a memref, and may leave out dimensions of size 1.",
	Format:     "$source " + extent.WindowFormat + " attr-dict `:` type($source) `to` type($result)",
	Verify:     all(sameSpace, sameElements, verifySubView),
	Expand:     expandSubView,
	Fold:       unchangedIf(takesAll),
	Interfaces: extent.SizedBy(subViewSizes),
}, strided)

// sliceLayout returns what a memref.subview gives, as far as it is static, before any dimension is left out.
func sliceLayout(op *ir.Op) (sizes, strides []int64, offset int64) {
	outer, offset, _ := typeOf(op.Operand(0)).Strides()
	starts, steps := extent.Entries(op, extent.OffsetList), extent.Entries(op, extent.StrideList)
	strides = make([]int64, len(outer))
	for dim, stride := range outer {
		offset = extent.StaticSum(offset, extent.StaticProduct(starts[dim], stride))
		strides[dim] = extent.StaticProduct(steps[dim], stride)
	}
	return extent.Entries(op, extent.SizeList), strides, offset
}

// keptDims returns the dimension of the source that each one of a memref.subview's result comes from.
func keptDims(op *ir.Op) ([]int, bool) {
	result := typeOf(op.Result(0))
	sizes, strides, _ := sliceLayout(op)
	resultStrides, _, _ := result.Strides()
	return extent.Keep(sizes, result.Rank(), func(dim, resultDim int) bool {
		return sizes[dim] == result.Shape()[resultDim] && strides[dim] == resultStrides[resultDim]
	})
}

// matchesLoosely is MLIR's test, which lets the sizes leave out other dimensions than the strides do.
func matchesLoosely(sizes, strides []int64, result *ir.MemRefType) bool {
	resultStrides, _, _ := result.Strides()
	_, sizesMatch := extent.KeepSizes(sizes, result.Shape())
	_, stridesMatch := extent.Keep(sizes, result.Rank(), func(dim, resultDim int) bool { return strides[dim] == resultStrides[resultDim] })
	return sizesMatch && stridesMatch
}

func verifySubView(c *ir.Context, op *ir.Op) error {
	source, result := sourceAndResult(op)
	if err := extent.VerifyWindow(op, source.Rank(), source.Rank()); err != nil {
		return err
	}
	sizes, strides, offset := sliceLayout(op)
	_, resultOffset, _ := result.Strides()
	if _, exact := keptDims(op); offset != resultOffset || !exact && !matchesLoosely(sizes, strides, result) {
		return extent.Mismatch(op, "the slice is a %v, of which only dimensions of size 1 may be left out", withLayout(c, source, sizes, strides, offset))
	}
	return extent.VerifyInside(op, source)
}

func takesAll(op *ir.Op) bool {
	differsFrom := func(n int64) func(int64) bool { return func(entry int64) bool { return entry != n } }
	return typeOf(op.Result(0)).Static() &&
		!slices.ContainsFunc(extent.Entries(op, extent.OffsetList), differsFrom(0)) && !slices.ContainsFunc(extent.Entries(op, extent.StrideList), differsFrom(1))
}

func expandSubView(x *ir.Expansion, op *ir.Op) bool {
	kept, exact := keptDims(op)
	if !exact {
		return false // the result's type contradicts the slice
	}
	k := calculate(x)
	source := k.layoutOf(op.Operand(0))
	w := extent.WindowOf(op)
	if x.Checked {
		k.RequireInside(w, source.sizes)
	}
	view := layout{offset: source.offset, sizes: extent.Pick(w.Sizes, kept)}
	for dim, start := range w.Offsets {
		view.offset = k.Add(view.offset, k.Mul(start, source.strides[dim]))
	}
	for _, dim := range kept {
		view.strides = append(view.strides, k.Mul(w.Strides[dim], source.strides[dim]))
	}
	return k.replace(op, view)
}
