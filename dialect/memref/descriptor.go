package memref

import (
	"slices"

	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

// Disassemble builds a memref.extract_strided_metadata. The extents are the offset, the sizes and the strides.
func Disassemble(b *ir.Builder, memref *ir.Value) (base *ir.Value, extents []*ir.Value) {
	c, t := b.Context(), typeOf(memref)
	types := append([]ir.Type{baseBuffer(c, t)}, slices.Repeat([]ir.Type{c.Index()}, 1+2*t.Rank())...)
	results := b.Build(ExtractStridedMetadata, &ir.Spec{Operands: []*ir.Value{memref}, Results: types}).Results()
	return results[0], results[1:]
}

// Assemble undoes [Disassemble]. It does not look at the extents that t states.
func Assemble(r *ir.Rewriter, t *ir.MemRefType, base *ir.Value, extents []*ir.Value) *ir.Value {
	list := make([]Extent, len(extents))
	for i, v := range extents {
		list[i] = extent.Computed(v)
	}
	return calculate(&ir.Expansion{Rewriter: r}).reinterpret(base, t, layout{list[0], list[1 : 1+t.Rank()], list[1+t.Rank():]})
}

// BaseType returns the type of the base that [Disassemble] gives.
func BaseType(c *ir.Context, t *ir.MemRefType) ir.Type { return baseBuffer(c, t) }
