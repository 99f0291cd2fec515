package tensor

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// At builds a tensor.extract.
func At(b *ir.Builder, tensor *ir.Value, indices ...*ir.Value) *ir.Value {
	return b.Value(Extract, typeOf(tensor).Elem(), append([]*ir.Value{tensor}, indices...)...)
}

// Put builds a tensor.insert.
func Put(b *ir.Builder, element, tensor *ir.Value, indices ...*ir.Value) *ir.Value {
	return b.Value(Insert, tensor.Type(), append([]*ir.Value{element, tensor}, indices...)...)
}

// calculator builds the sizes and the tensors of an expansion.
type calculator struct{ extent.Calculator }

func calculate(x *ir.Expansion) calculator { return calculator{extent.Calculator{X: x}} }

// sizesOf takes what it can from a ranked tensor's type, and asks the tensor for the rest.
func (k calculator) sizesOf(tensor *ir.Value) []extent.Extent {
	sizes := make([]extent.Extent, typeOf(tensor).Rank())
	for dim, size := range typeOf(tensor).Shape() {
		if sizes[dim] = extent.Fixed(size); size == ir.Dynamic {
			sizes[dim] = extent.Computed(k.X.Value(Dim, k.X.Context().Index(), tensor, k.Index(extent.Fixed(int64(dim)))))
		}
	}
	return sizes
}

// requireSize requires a dimension to have a size. Each {} of message is, in turn, the dimension, got and want.
func (k calculator) requireSize(message string, dim int, got, want extent.Extent) {
	if k.X.Checked {
		k.Require(k.Compare(num.EQ, got, want), diag.ShapeMismatch, message, extent.Fixed(int64(dim)), got, want)
	}
}

// fit requires sizes to be those that t states, and returns the others.
func (k calculator) fit(t *ir.TensorType, sizes []extent.Extent) (dynamic []*ir.Value) {
	for dim, stated := range t.Shape() {
		if stated == ir.Dynamic {
			dynamic = append(dynamic, k.Index(sizes[dim]))
		} else {
			k.requireSize("dimension {} of the result has the size {}, but its type says {}", dim, sizes[dim], extent.Fixed(stated))
		}
	}
	return dynamic
}

// tabulate builds a tensor from the element at each point.
func (k calculator) tabulate(t *ir.TensorType, sizes []extent.Extent, element func(point []*ir.Value) *ir.Value) *ir.Value {
	return scf.Grid(k.X, sizes, []*ir.Value{k.X.Value(Empty, t, k.fit(t, sizes)...)}, func(point, carried []*ir.Value) []*ir.Value {
		return []*ir.Value{Put(&k.X.Builder, element(point), carried[0], point...)}
	})[0]
}

// paste inserts all of a tensor, whose sizes are given, into another of the same rank.
func (k calculator) paste(source, dest *ir.Value, offsets, sizes []extent.Extent) *ir.Value {
	w := extent.Window{Sizes: sizes}
	for dim, offset := range offsets {
		// The verifier refuses some static slices that are empty, or that would be reached only after a fault.
		if _, refused := extent.Overrun(offset.Static, sizes[dim].Static, 1, typeOf(dest).Shape()[dim]); refused || offset.Static < 0 {
			offset = extent.Computed(k.Index(offset))
		}
		w.Offsets, w.Strides = append(w.Offsets, offset), append(w.Strides, extent.Fixed(1))
	}
	return insertSlice(&k.X.Builder, source, dest, w)
}

func insertSlice(b *ir.Builder, source, dest *ir.Value, w extent.Window) *ir.Value {
	spec := w.Spec(b.Context(), source, dest)
	spec.Results = []ir.Type{dest.Type()}
	return b.Build(InsertSlice, spec).Result(0)
}
