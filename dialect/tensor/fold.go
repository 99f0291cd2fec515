package tensor

import (
	"slices"

	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

// No fold here makes an op read the tensor that an insertion went into: that would then need a copy.

// The hooks are set here, since they name the ops that they belong to.
func init() {
	for _, hooks := range []struct {
		def      *ir.OpDef
		fold     foldHook
		simplify func(*ir.Rewriter, *ir.Op) bool
	}{
		{Empty, nil, refineSizes},
		{Splat, nil, refineSizes},
		{Generate, nil, refineSizes},
		{Extract, sameAs(element), refineRead},
		{Insert, nil, refineInsert},
		{Dim, foldDim, refineRead},
		{Rank, foldRank, nil},
		{Cast, sameAs(first), refineCast},
		{Bitcast, sameAs(first), nil},
		{Reshape, sameAs(reshaped), refineReshape},
		{ExpandShape, sameAs(reshaped), refineExpandShape},
		{CollapseShape, sameAs(reshaped), refineCollapseShape},
		{ExtractSlice, sameAs(extracted), refineSlice},
		{InsertSlice, sameAs(inserted), refineSlice},
		{ParallelInsertSlice, nil, refineSlice},
		{Concat, sameAs(onlyInput), refineConcat},
		{Pad, sameAs(unpadded), refinePad},
		{Gather, nil, refineGather},
		{Scatter, nil, refineScatter},
	} {
		hooks.def.Fold, hooks.def.Simplify = hooks.fold, hooks.simplify
	}
}

type foldHook = func(c *ir.Context, op *ir.Op, constants []ir.Attr, results []ir.Folded) bool

// sameAs makes a fold from a search for a value that the result equals, which counts if it has the result's type.
func sameAs(find func(op *ir.Op) *ir.Value) foldHook {
	return func(_ *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
		results[0].Value = find(op)
		return results[0].Value != nil && results[0].Value.Type() == op.Result(0).Type()
	}
}

func first(op *ir.Op) *ir.Value { return op.Operand(0) }

func firstIf(op *ir.Op, holds bool) *ir.Value {
	if holds {
		return op.Operand(0)
	}
	return nil
}

func foldRank(c *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
	t := typeOf(uncast(op.Operand(0)))
	results[0].Constant = c.IntAttr(c.Index(), int64(t.Rank()))
	return t.Ranked()
}

func foldDim(c *ir.Context, op *ir.Op, constants []ir.Attr, results []ir.Folded) bool {
	dim, ok := constants[1].(*ir.IntegerAttr)
	if !ok {
		return false
	}
	size, ok := SizeOf(op.Operand(0), dim.Int64())
	if results[0].Value = size.Value; ok && size.Known() {
		results[0].Constant = c.IntAttr(c.Index(), size.Static)
	}
	return ok
}

// SizeOf finds the size of a dimension in a tensor's type, or in the op that made the tensor.
func SizeOf(tensor *ir.Value, dim int64) (extent.Extent, bool) {
	tensor = uncast(tensor)
	shape, op := typeOf(tensor).Shape(), tensor.Op()
	switch {
	case dim < 0 || dim >= int64(len(shape)):
		return extent.Extent{}, false
	case shape[dim] != ir.Dynamic:
		return extent.Fixed(shape[dim]), true
	case op == nil:
		return extent.Extent{}, false
	}
	sizes := GivenSizes(op)
	if sizes == nil {
		return extent.Extent{}, false
	}
	return sizes[dim], true
}

// GivenSizes returns the sizes of the tensor that op makes, if op is told them all, and otherwise nil.
func GivenSizes(op *ir.Op) []extent.Extent {
	switch op.Def() {
	case Empty, Generate:
		return extent.Merge(typeOf(op.Result(0)).Shape(), op, 0)
	case Splat:
		return extent.Merge(typeOf(op.Result(0)).Shape(), op, 1)
	case ExtractSlice:
		return extent.Pick(extent.WindowList(op, extent.SizeList), KeptDims(op, typeOf(op.Result(0))))
	case ExpandShape:
		return extent.List(op, 1, 1)
	case Reshape:
		return listed(op.Operand(1))
	}
	return nil
}

// longestList keeps the shape operand of a tensor.reshape from being spelt out, if it is absurd.
const longestList = 64

// listed returns the entries of a shape that is a constant, or is built from indices.
func listed(shape *ir.Value) (sizes []extent.Extent) {
	if !ir.IsIndex(typeOf(shape).Elem()) && shape.Constant() == nil || !typeOf(shape).Static() || typeOf(shape).Shape()[0] > longestList {
		return nil
	}
	if op := shape.Producer(FromElements); op != nil {
		for _, size := range op.Operands() {
			sizes = append(sizes, extent.Computed(size))
		}
	} else if dense, ok := shape.Constant().(*ir.DenseElementsAttr); ok {
		number, _ := ir.NumType(dense.Shaped().Elem())
		for i := 0; i < dense.Len() && number.Width <= 64; i++ {
			if sizes = append(sizes, extent.Fixed(dense.At(i).Int64(number.Width))); sizes[i].Static < 0 {
				return nil
			}
		}
	}
	return sizes
}

// element finds what a tensor.extract reads in the op that made the tensor.
func element(extract *ir.Op) *ir.Value {
	source, indices := extract.Operand(0).Op(), extract.OperandGroup(1)
	if source == nil {
		return nil
	}
	switch source.Def() {
	case Splat:
		return source.Operand(0)
	case Insert:
		return firstIf(source, slices.Equal(source.OperandGroup(2), indices))
	case FromElements:
		var place int64
		for dim, size := range typeOf(extract.Operand(0)).Shape() {
			index, ok := indices[dim].Constant().(*ir.IntegerAttr)
			if !ok || index.Int64() < 0 || index.Int64() >= size {
				return nil
			}
			place = place*size + index.Int64()
		}
		return source.Operand(int(place))
	}
	return nil
}

func sameWindow(a, b *ir.Op) bool {
	v, w := extent.WindowOf(a), extent.WindowOf(b)
	return slices.Equal(v.Offsets, w.Offsets) && slices.Equal(v.Sizes, w.Sizes) && slices.Equal(v.Strides, w.Strides)
}

// isWhole reports whether a slice is all of a tensor, in order.
func isWhole(op *ir.Op, whole *ir.Value) bool {
	w := extent.WindowOf(op)
	for dim, size := range typeOf(whole).Shape() {
		if !w.Offsets[dim].Is(0) || !w.Sizes[dim].Is(size) || !w.Strides[dim].Is(1) {
			return false
		}
	}
	return true
}

func extracted(op *ir.Op) *ir.Value {
	if insertion := op.Operand(0).Producer(InsertSlice); insertion != nil && sameWindow(op, insertion) {
		// With a stride of 0, the elements were written over one another.
		return firstIf(insertion, !slices.ContainsFunc(extent.Entries(op, extent.StrideList), func(n int64) bool { return n == 0 || n == ir.Dynamic }))
	}
	return firstIf(op, isWhole(op, op.Operand(0)))
}

func inserted(op *ir.Op) *ir.Value {
	dest := op.Operand(1)
	if slice := op.Operand(0).Producer(ExtractSlice); slice != nil && slice.Operand(0) == dest && sameWindow(op, slice) {
		return dest
	}
	return firstIf(op, isWhole(op, dest))
}

// reshaped looks back through one change of shape, for the same elements in the same sizes.
func reshaped(op *ir.Op) *ir.Value {
	source, result := op.Operand(0), typeOf(op.Result(0))
	if inner := source.Op(); inner != nil && source.Type() != ir.Type(result) {
		switch def := inner.Def(); {
		case def == ExpandShape && op.Def() == CollapseShape && inner.Property(0) == op.Property(0):
			return inner.Operand(0)
		case def == ExpandShape, def == CollapseShape, def == Reshape:
			return firstIf(inner, result.Static())
		}
	}
	return firstIf(op, result.Static() || op.Def() != Reshape)
}

func unpadded(op *ir.Op) *ir.Value {
	low, high := Padding(op)
	pads := slices.ContainsFunc(append(low, high...), func(e extent.Extent) bool { return !e.Is(0) })
	return firstIf(op, !pads && op.Property(padNoFold) == nil)
}

func onlyInput(op *ir.Op) *ir.Value { return firstIf(op, op.NumOperands() == 1) }
