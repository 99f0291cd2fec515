package memref

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// SubView is memref.subview.
var SubView = windowed(&ir.OpDef{
	Name: "memref.subview",
	Doc:  "Views a slice of a memref, and may leave out dimensions of size 1.",
	Format: "$source `` custom<DynamicIndexList>($offsets, $static_offsets)" +
		" custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides)" +
		" attr-dict `:` type($source) `to` type($result)",
	Verify: all(sameSpace, sameElements, verifySubView),
	Expand: expandSubView,
	Fold:   unchangedIf(takesAll),
}, strided)

// sliceLayout returns what a memref.subview gives, as far as it is static, before any dimension is left out.
func sliceLayout(op *ir.Op) (sizes, strides []int64, offset int64) {
	outer, offset, _ := typeOf(op.Operand(0)).Strides()
	starts, steps := integers(op, offsetList), integers(op, strideList)
	strides = make([]int64, len(outer))
	for dim, stride := range outer {
		offset = staticSum(offset, staticProduct(starts[dim], stride))
		strides[dim] = staticProduct(steps[dim], stride)
	}
	return integers(op, sizeList), strides, offset
}

// keep matches the dimensions of a result, in order, with those of a slice of
// the given sizes. It fails unless all that it passes over have size 1.
func keep(sizes []int64, rank int, matches func(dim, resultDim int) bool) (kept []int, ok bool) {
	for dim, size := range sizes {
		if len(kept) < rank && matches(dim, len(kept)) {
			kept = append(kept, dim)
		} else if size != 1 {
			return nil, false
		}
	}
	return kept, len(kept) == rank
}

// keptDims returns the dimension of the source that each one of a memref.subview's result comes from.
func keptDims(op *ir.Op) ([]int, bool) {
	result := typeOf(op.Result(0))
	sizes, strides, _ := sliceLayout(op)
	resultStrides, _, _ := result.Strides()
	return keep(sizes, result.Rank(), func(dim, resultDim int) bool {
		return sizes[dim] == result.Shape()[resultDim] && strides[dim] == resultStrides[resultDim]
	})
}

// matchesLoosely is MLIR's test, which lets the sizes leave out other dimensions than the strides do.
func matchesLoosely(sizes, strides []int64, result *ir.MemRefType) bool {
	resultStrides, _, _ := result.Strides()
	_, sizesMatch := keep(sizes, result.Rank(), func(dim, resultDim int) bool { return sizes[dim] == result.Shape()[resultDim] })
	_, stridesMatch := keep(sizes, result.Rank(), func(dim, resultDim int) bool { return strides[dim] == resultStrides[resultDim] })
	return sizesMatch && stridesMatch
}

func verifySubView(c *ir.Context, op *ir.Op) error {
	source, result := sourceAndResult(op)
	if err := verifyWindow(op, source.Rank(), source.Rank()); err != nil {
		return err
	}
	sizes, strides, offset := sliceLayout(op)
	_, resultOffset, _ := result.Strides()
	if _, exact := keptDims(op); offset != resultOffset || !exact && !matchesLoosely(sizes, strides, result) {
		return mismatch(op, "the slice is a %v, of which only dimensions of size 1 may be left out", withLayout(c, source, sizes, strides, offset))
	}
	starts, steps := integers(op, offsetList), integers(op, strideList)
	for dim, limit := range source.Shape() {
		if limit == ir.Dynamic || starts[dim] == ir.Dynamic {
			continue
		}
		reach := starts[dim]
		if sizes[dim] != ir.Dynamic && steps[dim] != ir.Dynamic {
			reach = max(reach, starts[dim]+(sizes[dim]-1)*steps[dim])
		}
		if reach >= limit {
			return op.Errorf(diag.InvalidOp, "memref.subview reaches index %d in dimension %d of %v, but must stay below %d", reach, dim, source, limit)
		}
	}
	return nil
}

func takesAll(op *ir.Op) bool {
	differsFrom := func(n int64) func(int64) bool { return func(entry int64) bool { return entry != n } }
	return typeOf(op.Result(0)).Static() &&
		!slices.ContainsFunc(integers(op, offsetList), differsFrom(0)) && !slices.ContainsFunc(integers(op, strideList), differsFrom(1))
}

func expandSubView(x *ir.Expansion, op *ir.Op) bool {
	kept, exact := keptDims(op)
	if !exact {
		return false // the result's type contradicts the slice
	}
	k := calculator{x}
	source := k.layoutOf(op.Operand(0))
	starts, sizes, steps := ViewArgs(op)
	if x.Checked {
		k.requireSizes(sizes)
		for dim, limit := range source.sizes {
			k.require(k.within(starts[dim], sizes[dim], steps[dim], limit), diag.OutOfBounds,
				"a slice with offset {}, size {} and stride {} leaves dimension {}, whose size is {}",
				starts[dim], sizes[dim], steps[dim], fixed(int64(dim)), limit)
		}
	}
	view := layout{offset: source.offset, sizes: pick(sizes, kept)}
	for dim, start := range starts {
		view.offset = k.add(view.offset, k.mul(start, source.strides[dim]))
	}
	for _, dim := range kept {
		view.strides = append(view.strides, k.mul(steps[dim], source.strides[dim]))
	}
	return k.replace(op, view)
}

// within tells whether a slice stays inside a dimension. An empty one may
// start at the very end. Unsigned comparisons catch what is negative.
func (k calculator) within(start, size, step, limit Extent) Extent {
	startsInside := k.compare(num.ULE, start, limit)
	if step.is(1) {
		return k.both(startsInside, k.compare(num.ULE, size, k.sub(limit, start)))
	}
	halves := k.x.Build(arith.MulSIExtended, &ir.Spec{
		Operands: []*ir.Value{k.index(k.sub(size, fixed(1))), k.index(step)},
		Results:  []ir.Type{k.x.Context().Index(), k.x.Context().Index()},
	})
	span := computed(halves.Result(0))
	exact := k.compare(num.EQ, computed(halves.Result(1)), k.build(arith.ShRSI, span, fixed(int64(k.x.Context().Target().IndexWidth()-1))))
	endsInside := k.both(k.compare(num.ULT, start, limit), k.compare(num.ULT, k.add(start, span), limit))
	return k.choose(ir.I1, k.compare(num.EQ, size, fixed(0)), startsInside, k.both(exact, endsInside))
}
