// Package memref defines MLIR's memref dialect: allocating memory, accessing
// it, and viewing it through strided layouts.
package memref

import (
	"math/bits"
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/ir"
)

// Dialect is the memref dialect.
var Dialect = &ir.Dialect{
	Name: "memref",
	Ops: []*ir.OpDef{
		Alloc, Alloca, Realloc, Dealloc, AllocaScope, AllocaScopeReturn, Global, GetGlobal,
		Load, Store, Copy, Prefetch, DMAStart, DMAWait, AtomicRMW, GenericAtomicRMW, AtomicYield,
		Dim, Rank, ExtractStridedMetadata, ExtractAlignedPointerAsIndex,
		Cast, MemorySpaceCast, AssumeAlignment, DistinctObjects,
		ReinterpretCast, SubView, View, Transpose, Reshape, ExpandShape, CollapseShape,
	},
	Constant: arith.Dialect.Constant,
}

var (
	anyMemRef = ir.TypeOf[*ir.MemRefType]("a memref", nil)
	ranked    = ir.TypeOf("a ranked memref", (*ir.MemRefType).Ranked)
	static    = ir.TypeOf("a memref of static shape", (*ir.MemRefType).Static)
	strided   = ir.TypeOf("a ranked memref with a strided layout", isStrided)
	row       = ir.TypeOf("a memref of rank 1", func(t *ir.MemRefType) bool { return t.Rank() == 1 })

	alignment = ir.Property{Name: "alignment", Kind: ir.IntOf(ir.I64, "an i64 that is a power of two", isPowerOfTwo), Optional: true}
)

func isStrided(t *ir.MemRefType) bool {
	_, _, ok := t.Strides()
	return ok
}

// hasIdentityLayout is true also of strided<[1]>, which amounts to the identity map though it makes another type.
func hasIdentityLayout(t *ir.MemRefType) bool {
	if layout, ok := t.Layout().(*ir.StridedLayoutAttr); ok {
		return layout.Offset() == 0 && slices.Equal(layout.Strides(), []int64{1})
	}
	return t.Layout() == nil
}

func isPowerOfTwo(n int64) bool { return n > 0 && bits.OnesCount64(uint64(n)) == 1 }

// isElement is the rule that a part has the element type of the operand named memref.
func isElement(part string) ir.TypeRule {
	return ir.TypeRule{From: "memref", To: part, Doc: "the memref's element type", Derive: func(_ *ir.Context, from ir.Type) ir.Type {
		if t, ok := from.(*ir.MemRefType); ok {
			return t.Elem()
		}
		return nil
	}}
}

func typeOf(v *ir.Value) *ir.MemRefType { return v.Type().(*ir.MemRefType) }

// sourceAndResult returns the types of an op that makes one memref from another.
func sourceAndResult(op *ir.Op) (source, result *ir.MemRefType) {
	return typeOf(op.Operand(0)), typeOf(op.Result(0))
}

// Alignment returns the alignment in bytes that an op states, or 0.
func Alignment(op *ir.Op) int64 {
	if stated, ok := op.Attr(alignment.Name).(*ir.IntegerAttr); ok {
		return stated.Int64()
	}
	return 0
}
