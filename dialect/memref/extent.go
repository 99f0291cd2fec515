package memref

import (
	"slices"

	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

// Extent is an offset, size or stride: Static, unless Value is set.
type Extent = extent.Extent

// layout says where a memref's elements are in its underlying buffer.
type layout struct {
	offset         Extent
	sizes, strides []Extent
}

// calculator builds the index arithmetic of views.
type calculator struct{ extent.Calculator }

func calculate(x *ir.Expansion) calculator { return calculator{extent.Calculator{X: x}} }

// staticLayout lists the offset, sizes and strides of a strided type, as memref.extract_strided_metadata orders them.
func staticLayout(t *ir.MemRefType) []int64 {
	strides, offset, _ := t.Strides()
	return slices.Concat([]int64{offset}, t.Shape(), strides)
}

// layoutOf takes what it can from a strided memref's type, and asks the memref for the rest.
func (k calculator) layoutOf(memref *ir.Value) layout {
	t := typeOf(memref)
	entries := staticLayout(t)
	list := make([]Extent, len(entries))
	var metadata *ir.Op
	for i, entry := range entries {
		if list[i] = extent.Fixed(entry); entry != ir.Dynamic {
			continue
		}
		if metadata == nil {
			results := append([]ir.Type{baseBuffer(k.X.Context(), t)}, slices.Repeat([]ir.Type{k.X.Context().Index()}, len(entries))...)
			metadata = k.X.Build(ExtractStridedMetadata, &ir.Spec{Operands: []*ir.Value{memref}, Results: results})
		}
		list[i] = extent.Computed(metadata.Result(1 + i))
	}
	return layout{list[0], list[1 : 1+t.Rank()], list[1+t.Rank():]}
}

// reinterpret views the buffer under source as a t. What t states takes the place of what view says.
func (k calculator) reinterpret(source *ir.Value, t *ir.MemRefType, view layout) *ir.Value {
	spec := &ir.Spec{Operands: []*ir.Value{source}, Results: []ir.Type{t}, OperandSegments: []int32{1}}
	stated := staticLayout(t)
	for _, list := range [][]Extent{{view.offset}, view.sizes, view.strides} {
		var entries []int64
		entries, stated = stated[:len(list)], stated[len(list):]
		before := len(spec.Operands)
		for i, e := range list {
			switch {
			case entries[i] != ir.Dynamic:
			case e.Known() && e.Static >= 0:
				entries[i] = e.Static
			default:
				spec.Operands = append(spec.Operands, k.Index(e))
			}
		}
		spec.OperandSegments = append(spec.OperandSegments, int32(len(spec.Operands)-before))
		spec.Properties = append(spec.Properties, k.X.Context().DenseI64Array(entries...))
	}
	return k.X.Build(ReinterpretCast, spec).Result(0)
}

// replace ends the expansion of an op whose result is a view of its first operand.
func (k calculator) replace(op *ir.Op, view layout) bool {
	k.X.Replace(op, k.reinterpret(op.Operand(0), typeOf(op.Result(0)), view))
	return true
}
