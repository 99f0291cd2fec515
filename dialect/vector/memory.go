package vector

import (
	"cmp"
	"slices"

	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

var (
	rankedMemRef = ir.TypeOf("a ranked memref", (*ir.MemRefType).Ranked)
	container    = ir.Either(rankedMemRef, rankedTensor)
	rankedTensor = ir.TypeOf("a ranked tensor", (*ir.TensorType).Ranked)
	fixedMask    = ir.TypeOf("a vector of i1 whose rank is not 0, and that is not scalable", func(t *ir.VectorType) bool {
		return rankedMask.Allows(t) && t.Scalable() == nil
	})
	offsetVector = ir.TypeOf("a vector of integers or index whose rank is not 0", func(t *ir.VectorType) bool {
		return t.Rank() > 0 && (ir.AnyInteger.Allows(t.Elem()) || ir.IsIndex(t.Elem()))
	})

	// accessHints are nontemporal and alignment.
	accessHints = memref.Load.Properties
	aligned     = accessHints[1:]

	passThru      = ir.Slot{Name: "pass_thru", Type: withRank}
	valueToStore  = ir.Slot{Name: "valueToStore", Type: withRank}
	updatedTensor = []ir.Slot{{Name: "result", Type: rankedTensor, Count: ir.Optional}}
)

func readFrom(types ir.TypeConstraint) ir.Slot {
	return ir.Slot{Name: "base", Type: types, Effects: ir.Reads}
}

func writtenTo(types ir.TypeConstraint) ir.Slot {
	return ir.Slot{Name: "base", Type: types, Effects: ir.Writes}
}

// Load is vector.load.
var Load = ir.Define(&ir.OpDef{
	Name:       "vector.load",
	Doc:        "Reads a block of a memref whose rows are contiguous.",
	Operands:   []ir.Slot{readFrom(rankedMemRef), extent.Indices("indices")},
	Results:    slot("result", anyVector),
	Properties: accessHints,
	Effects:    ir.Reads,
	Format:     "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)",
	Verify:     func(_ *ir.Context, op *ir.Op) error { return verifyContiguous(op, 0, typeOf(op.Result(0))) },
})

// Store is vector.store.
var Store = ir.Define(&ir.OpDef{
	Name:       "vector.store",
	Doc:        "Writes a block of a memref whose rows are contiguous.",
	Operands:   []ir.Slot{{Name: "valueToStore", Type: anyVector}, writtenTo(rankedMemRef), extent.Indices("indices")},
	Properties: accessHints,
	Effects:    ir.Writes,
	Format:     "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)",
	Verify:     func(_ *ir.Context, op *ir.Op) error { return verifyContiguous(op, 1, typeOf(op.Operand(0))) },
})

// The ops that read or write only the lanes which a mask sets.
var (
	MaskedLoad    = maskedLoad("maskedload", "Reads the lanes that a mask sets, and takes the others from a vector.", rankedMask, verifyMasked)
	ExpandLoad    = maskedLoad("expandload", "Reads consecutive elements into the lanes that a mask sets.", fixedMask, verifyPacked)
	MaskedStore   = maskedStore("maskedstore", "Writes the lanes that a mask sets.", rankedMask, verifyMasked)
	CompressStore = maskedStore("compressstore", "Writes the lanes that a mask sets to consecutive elements.", fixedMask, verifyPacked)
)

func maskedLoad(name, doc string, masks ir.TypeConstraint, verify ir.Check) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:       "vector." + name,
		Doc:        doc,
		Operands:   []ir.Slot{readFrom(rankedMemRef), extent.Indices("indices"), {Name: "mask", Type: masks}, passThru},
		Results:    slot("result", withRank),
		Properties: aligned,
		TypeRules:  []ir.TypeRule{ir.SameType("result", "pass_thru")},
		Effects:    ir.Reads,
		Format:     "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)",
		Verify:     verify,
	})
}

func maskedStore(name, doc string, masks ir.TypeConstraint, verify ir.Check) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:       "vector." + name,
		Doc:        doc,
		Operands:   []ir.Slot{writtenTo(rankedMemRef), extent.Indices("indices"), {Name: "mask", Type: masks}, valueToStore},
		Properties: aligned,
		Effects:    ir.Writes,
		Format:     "$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` type($base) `,` type($mask) `,` type($valueToStore)",
		Verify:     verify,
	})
}

// Gather is vector.gather.
var Gather = ir.Define(&ir.OpDef{
	Name:       "vector.gather",
	Doc:        "Reads each lane that a mask sets from its own offset along the last dimension.",
	Operands:   []ir.Slot{readFrom(container), extent.Indices("offsets"), {Name: "indices", Type: offsetVector}, {Name: "mask", Type: rankedMask}, passThru},
	Results:    slot("result", withRank),
	Properties: aligned,
	TypeRules:  []ir.TypeRule{ir.SameType("result", "pass_thru")},
	Interfaces: []ir.Implementation{maskable.With(masksOffsets)},
	Effects:    ir.Reads,
	Format: "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` " +
		"type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)",
	Verify: verifyMasked,
})

// Scatter is vector.scatter.
var Scatter = ir.Define(&ir.OpDef{
	Name:       "vector.scatter",
	Doc:        "Writes each lane that a mask sets to its own offset along the last dimension.",
	Operands:   []ir.Slot{writtenTo(container), extent.Indices("offsets"), {Name: "indices", Type: offsetVector}, {Name: "mask", Type: rankedMask}, valueToStore},
	Results:    updatedTensor,
	Properties: aligned,
	Effects:    ir.Writes,
	Format: "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` " +
		"type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore) (`->` type($result)^)?",
	Verify: verifyMasked,
})

// TypeCast is vector.type_cast.
var TypeCast = pure(&ir.OpDef{
	Name:     "vector.type_cast",
	Doc:      "Views the last dimensions of a memref as those of vectors in it, or the reverse.",
	Operands: slot("memref", ir.TypeOf("a memref of static shape", (*ir.MemRefType).Static)),
	Results:  slot("result", rankedMemRef),
	Trace:    ir.ViewOf(0),
	Format:   "$memref attr-dict `:` type($memref) `to` type($result)",
	Verify:   verifyTypeCast,
})

func containerOf(v *ir.Value) ir.ShapedType { return v.Type().(ir.ShapedType) }

// fromEnd returns the last operand for 1, the one before it for 2, and so on.
func fromEnd(op *ir.Op, n int) *ir.Value { return op.Operand(op.NumOperands() - n) }

// verifyBase checks the elements of the container in a slot, and the number of indices in the next.
func verifyBase(op *ir.Op, base int, elem ir.Type) error {
	t := containerOf(op.Operand(base))
	if t.Elem() != elem {
		return mismatch(op, "moves elements of type %v, but those of %v are %v", elem, t, t.Elem())
	}
	return hasCount(op, "indices", op.OperandSpan(base+1).Len(), t.Rank(), t)
}

func hasContiguousRows(t *ir.MemRefType) bool {
	strides, _, ok := t.Strides()
	return ok && (len(strides) == 0 || strides[len(strides)-1] == 1)
}

// CheckContiguous reports, at op, why no Load or Store can move a vector in a memref of that rank and layout.
func CheckContiguous(op *ir.Op, t *ir.MemRefType, moved *ir.VectorType) error {
	if (moved.Scalable() != nil || product(moved.Shape()) != 1) && !hasContiguousRows(t) {
		return mismatch(op, "moves %v, so the last dimension of %v must have stride 1", moved, t)
	}
	if t.Rank() < moved.Rank() {
		return mismatch(op, "moves %v, whose rank is higher than that of %v", moved, t)
	}
	return nil
}

func verifyContiguous(op *ir.Op, base int, moved *ir.VectorType) error {
	t := op.Operand(base).Type().(*ir.MemRefType)
	if err := CheckContiguous(op, t, moved); err != nil {
		return err
	}
	if isVector(t.Elem()) {
		return verifyBase(op, base, moved)
	}
	return verifyBase(op, base, moved.Elem())
}

// verifyMasked checks an op whose last operand has the type that it moves. The vectors before that have an entry for each lane.
func verifyMasked(_ *ir.Context, op *ir.Op) error {
	moved := typeOf(fromEnd(op, 1))
	for i := op.OperandSpan(1).End; i < op.NumOperands()-1; i++ {
		if err := sameSizes(op, typeOf(op.Operand(i)), moved, 0, moved.Rank()); err != nil {
			return err
		}
	}
	return verifyBase(op, 0, moved.Elem())
}

// verifyPacked looks at no dimension but the first, like MLIR.
func verifyPacked(_ *ir.Context, op *ir.Op) error {
	mask, moved := typeOf(fromEnd(op, 2)), typeOf(fromEnd(op, 1))
	if mask.Shape()[0] != moved.Shape()[0] {
		return differ(op, mask, 0, moved, 0)
	}
	return verifyBase(op, 0, moved.Elem())
}

// hasAdjacentRows reports whether the type states the strides of the identity layout.
func hasAdjacentRows(t *ir.MemRefType) bool {
	strides, _, ok := t.Strides()
	return ok && t.Static() && slices.Equal(strides, ir.RowMajorStrides(t.Shape()))
}

// isRowMajor reports whether a layout amounts to the identity.
func isRowMajor(t *ir.MemRefType) bool {
	_, offset, _ := t.Strides()
	return t.Layout() == nil || offset == 0 && hasAdjacentRows(t)
}

func verifyTypeCast(_ *ir.Context, op *ir.Op) error {
	source, result := op.Operand(0).Type().(*ir.MemRefType), op.Result(0).Type().(*ir.MemRefType)
	from, to := slices.Concat(source.Shape(), shapeOf(source.Elem())), slices.Concat(result.Shape(), shapeOf(result.Elem()))
	var problem error
	switch {
	case !isRowMajor(source) || !isRowMajor(result):
		problem = mismatch(op, "views %v as %v, but both must have the identity layout", source, result)
	case source.MemorySpace() != result.MemorySpace():
		problem = mismatch(op, "views %v as %v, but cannot change the memory space", source, result)
	case !slices.Equal(from, to):
		problem = mismatch(op, "views %v as %v, but with their vectors they have the shapes %v and %v", source, result, from, to)
	}
	return cmp.Or(problem, sameElements(op, source.Elem(), result.Elem()))
}
