package tensor

import (
	"slices"

	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

// No fold here makes an op read the tensor that an insertion went into: that would then need a copy.

// A hook cannot name its own op, nor one whose hooks lead back to it, so it asks for these instead.
var (
	casts    = &ir.Trait{Name: "changes only the type"}
	slicing  = &ir.Trait{Name: "gives a slice"}
	reshapes = &ir.Trait{Name: "keeps the elements in order"}
)

// madeBy returns the op that gives v if that has the trait, and otherwise nil.
func madeBy(v *ir.Value, trait *ir.Trait) *ir.Op {
	if op := v.Op(); op != nil && op.Has(trait) {
		return op
	}
	return nil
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

func slicedSizes(op *ir.Op) []extent.Extent {
	return extent.Pick(extent.WindowList(op, extent.SizeList), KeptDims(op, typeOf(op.Result(0))))
}

func reshapedSizes(op *ir.Op) []extent.Extent { return listed(op.Operand(1)) }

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
	if slice := madeBy(op.Operand(0), slicing); slice != nil && slice.Operand(0) == dest && sameWindow(op, slice) {
		return dest
	}
	return firstIf(op, isWhole(op, dest))
}

// reshaped looks back through one change of shape, for the same elements in the same sizes.
func reshaped(op *ir.Op) *ir.Value {
	source, result := op.Operand(0), typeOf(op.Result(0))
	if inner := madeBy(source, reshapes); inner != nil && source.Type() != ir.Type(result) {
		return firstIf(inner, result.Static())
	}
	return firstIf(op, result.Static())
}

// regrouped is reshaped for an op that is given groups, and so changes nothing if it keeps the type.
func regrouped(op *ir.Op) *ir.Value {
	if op.Operand(0).Type() == op.Result(0).Type() {
		return op.Operand(0)
	}
	return reshaped(op)
}

func collapsed(op *ir.Op) *ir.Value {
	if inner := op.Operand(0).Producer(ExpandShape); inner != nil && inner.Property(0) == op.Property(0) {
		return inner.Operand(0)
	}
	return regrouped(op)
}

func unpadded(op *ir.Op) *ir.Value {
	low, high := Padding(op)
	pads := slices.ContainsFunc(append(low, high...), func(e extent.Extent) bool { return !e.Is(0) })
	return firstIf(op, !pads && op.Property(padNoFold) == nil)
}

func onlyInput(op *ir.Op) *ir.Value { return firstIf(op, op.NumOperands() == 1) }
