// Package tensor defines MLIR's tensor dialect: arrays that are values, so that changing one gives another.
package tensor

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

// Dialect is the tensor dialect.
var Dialect = &ir.Dialect{
	Name: "tensor",
	Ops: []*ir.OpDef{
		Empty, Splat, FromElements, Generate, Yield, Extract, Insert, Dim, Rank,
		Cast, Bitcast, Reshape, ExpandShape, CollapseShape,
		ExtractSlice, InsertSlice, ParallelInsertSlice, Concat, Pad, Gather, Scatter,
	},
	Constant: arith.Dialect.Constant,
}

var (
	anyTensor = ir.TypeOf[*ir.TensorType]("a tensor", nil)
	ranked    = ir.TypeOf("a ranked tensor", (*ir.TensorType).Ranked)

	rankedResult = []ir.Slot{{Name: "result", Type: ranked}}
	indexResult  = []ir.Slot{{Name: "result", Type: ir.OnlyIndex}}
	integers     = ir.DenseArrayOf(ir.I64)
)

// isElement is the rule that a part has the element type of another.
func isElement(part, of string) ir.TypeRule {
	return ir.TypeRule{From: of, To: part, Doc: "the tensor's element type", Derive: func(_ *ir.Context, from ir.Type) ir.Type {
		if t, ok := from.(*ir.TensorType); ok {
			return t.Elem()
		}
		return nil
	}}
}

func typeOf(v *ir.Value) *ir.TensorType { return v.Type().(*ir.TensorType) }

// sourceAndResult returns the types of an op that makes one tensor from another.
func sourceAndResult(op *ir.Op) (source, result *ir.TensorType) {
	return typeOf(op.Operand(0)), typeOf(op.Result(0))
}

func withShape(c *ir.Context, t *ir.TensorType, shape []int64) *ir.TensorType {
	return c.TensorType(shape, t.Elem(), t.Encoding())
}

func keepsElements(op *ir.Op) error {
	if source, result := sourceAndResult(op); source.Elem() != result.Elem() {
		return extent.Mismatch(op, "the element type must not change")
	}
	return nil
}
