// Package vector defines MLIR's vector dialect: building vectors, rearranging and
// reducing their lanes, and moving them to and from memory.
//
// The interpreter and the emitter know only a few forms, which decline to expand: Broadcast of a
// scalar, Extract and Insert of one lane, ShapeCast, BitCast, TypeCast, Print, Shuffle, FMA, and Load
// and Store of a row, which is a vector of rank 0 or 1. No op on scalable vectors expands.
package vector

import (
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/ir"
)

// Dialect is the vector dialect.
var Dialect = &ir.Dialect{
	Name: "vector",
	Ops: []*ir.OpDef{
		Broadcast, FromElements, ToElements, Extract, Insert, Step, VScale, ScalableExtract, ScalableInsert,
		ShapeCast, BitCast, Shuffle, Transpose, Interleave, Deinterleave, ExtractStridedSlice, InsertStridedSlice,
		FMA, Reduction, MultiReduction, Scan, OuterProduct, Contract,
		Load, Store, MaskedLoad, MaskedStore, Gather, Scatter, ExpandLoad, CompressStore, TypeCast, TransferRead, TransferWrite,
		ConstantMask, CreateMask, Mask, Yield, Print,
	},
	Attrs:    []*ir.AttrDef{punctuationAttr, kindAttr, iteratorAttr},
	Constant: arith.Dialect.Constant,
}

var (
	anyVector   = ir.TypeOf[*ir.VectorType]("a vector", nil)
	fixedVector = ir.TypeOf("a vector that is not scalable", func(t *ir.VectorType) bool { return t.Scalable() == nil })
	withRank    = ir.TypeOf("a vector whose rank is not 0", func(t *ir.VectorType) bool { return t.Rank() > 0 })
	anyMask     = ir.TypeOf("a vector of i1", func(t *ir.VectorType) bool { return t.Elem() == ir.I1 })
	rankedMask  = ir.TypeOf("a vector of i1 whose rank is not 0", func(t *ir.VectorType) bool { return t.Elem() == ir.I1 && t.Rank() > 0 })

	anyI64   = ir.IntOf(ir.I64, "an i64", nil)
	i64Array = ir.DenseArrayOf(ir.I64)
)

func slot(name string, types ir.TypeConstraint) []ir.Slot {
	return []ir.Slot{{Name: name, Type: types}}
}

// pure defines an op that has no effects.
func pure(def *ir.OpDef) *ir.OpDef {
	def.Effects = ir.Pure
	return ir.Define(def)
}

// derived is the rule that the type of one part follows from that of another, which is a vector.
func derived(from, to, doc string, derive func(*ir.Context, *ir.VectorType) ir.Type) ir.TypeRule {
	return ir.TypeRule{From: from, To: to, Doc: doc, Derive: func(c *ir.Context, t ir.Type) ir.Type {
		if vector, ok := t.(*ir.VectorType); ok {
			return derive(c, vector)
		}
		return nil
	}}
}

func typeOf(v *ir.Value) *ir.VectorType { return v.Type().(*ir.VectorType) }

// sourceAndResult returns the types of an op that makes one vector from another.
func sourceAndResult(op *ir.Op) (source, result *ir.VectorType) {
	return typeOf(op.Operand(0)), typeOf(op.Result(0))
}

// shapeOf returns no dimensions for a scalar.
func shapeOf(t ir.Type) []int64 {
	if vector, ok := t.(*ir.VectorType); ok {
		return vector.Shape()
	}
	return nil
}

func isVector(t ir.Type) bool { return anyVector.Allows(t) }

// integers returns a property that is a dense array or an array of integers.
func integers(op *ir.Op, property int) []int64 {
	if dense, ok := op.Property(property).(*ir.DenseArrayAttr); ok {
		return dense.Int64s()
	}
	elems := op.Property(property).(*ir.ArrayAttr).Elems()
	values := make([]int64, len(elems))
	for i, elem := range elems {
		values[i] = elem.(*ir.IntegerAttr).Int64()
	}
	return values
}

func integer(op *ir.Op, property int) int64 { return op.Property(property).(*ir.IntegerAttr).Int64() }

// A dimension is one of a vector's.
type dimension struct {
	size     int64
	scalable bool
}

func dimensionsOf(t *ir.VectorType) []dimension {
	dims := make([]dimension, t.Rank())
	for i, size := range t.Shape() {
		dims[i] = dimension{size, isScalable(t, i)}
	}
	return dims
}

func isScalable(t *ir.VectorType, dim int) bool { return t.Scalable() != nil && t.Scalable()[dim] }

func vectorOf(c *ir.Context, elem ir.Type, dims ...dimension) *ir.VectorType {
	shape, scalable := make([]int64, len(dims)), make([]bool, len(dims))
	for i, dim := range dims {
		shape[i], scalable[i] = dim.size, dim.scalable
	}
	return c.VectorType(shape, elem, scalable)
}

// vectorOrScalar is vectorOf, but gives elem itself for no dimensions.
func vectorOrScalar(c *ir.Context, elem ir.Type, dims []dimension) ir.Type {
	if len(dims) == 0 {
		return elem
	}
	return vectorOf(c, elem, dims...)
}

// without returns the items whose places are not listed.
func without[T any, P int | int64](items []T, places []P) (kept []T) {
	for i, item := range items {
		if !slices.Contains(places, P(i)) {
			kept = append(kept, item)
		}
	}
	return kept
}

// chosen returns the items at the given places.
func chosen[T any, P int | int64](items []T, places []P) []T {
	picked := make([]T, len(places))
	for i, place := range places {
		picked[i] = items[place]
	}
	return picked
}
