package elaborate

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/math"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/dialect/vector"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// laneByLane expands an op of arith or math whose own expansion has declined its shaped
// types: it needs a constant of a dynamic shape, or some operands are scalars.
func laneByLane(x *ir.Expansion, op *ir.Op) bool {
	if dialect := op.Def().Dialect(); dialect != arith.Dialect.Name && dialect != math.Dialect.Name || op.NumResults() != 1 {
		return false
	}
	switch t := op.Result(0).Type().(type) {
	case *ir.VectorType:
		return t.Scalable() == nil && broadcastScalars(x, op, t)
	case *ir.TensorType:
		if t.Ranked() {
			generate(x, op, t)
		}
		return t.Ranked()
	}
	return false
}

// like builds an op of the same kind and properties, on other operands.
func like(b *ir.Builder, op *ir.Op, operands []*ir.Value, results ...ir.Type) *ir.Op {
	spec := ir.Spec{Operands: operands, Results: results, Attrs: op.Attrs()}
	for i := range op.Def().Properties {
		spec.Properties = append(spec.Properties, op.Property(i))
	}
	return b.Build(op.Def(), &spec)
}

func isScalar(v *ir.Value) bool { return !ir.IsShapedValue(v.Type()) }

func broadcastScalars(x *ir.Expansion, op *ir.Op, t *ir.VectorType) bool {
	operands := op.Operands()
	if !slices.ContainsFunc(operands, isScalar) {
		return false
	}
	for i, v := range operands {
		if isScalar(v) {
			operands[i] = x.Value(vector.Broadcast, x.Context().WithElement(t, v.Type()), v)
		}
	}
	x.Replace(op, like(&x.Builder, op, operands, t).Results()...)
	return true
}

func generate(x *ir.Expansion, op *ir.Op, t *ir.TensorType) {
	b, index := &x.Builder, x.Context().Index()
	operands := op.Operands()
	var sizes []*ir.Value
	for dim, stated := range t.Shape() {
		sizeOf := func(v *ir.Value) *ir.Value { return b.Value(tensor.Dim, index, v, arith.Int(b, index, int64(dim))) }
		size := sizeOf(operands[0])
		if stated == ir.Dynamic {
			sizes = append(sizes, size)
		}
		for _, v := range operands[1:] {
			if x.Checked && !isScalar(v) {
				other := sizeOf(v)
				prim.Require(x, arith.Cmp(b, num.EQ, size, other), diag.ShapeMismatch, "the operands must have one shape, but one dimension has the sizes {} and {}", size, other)
			}
		}
	}
	region := b.NewRegion(tensor.Generate)
	body := b.NewBlock(region, slices.Repeat([]ir.Type{index}, t.Rank())...)
	whole := b.Build(tensor.Generate, &ir.Spec{Operands: sizes, Results: []ir.Type{t}, Regions: []*ir.Region{region}})
	b.AtEnd(body)
	for i, v := range operands {
		if !isScalar(v) {
			operands[i] = tensor.At(b, v, body.Args()...)
		}
	}
	b.Op(tensor.Yield, like(b, op, operands, t.Elem()).Results()...)
	x.Replace(op, whole.Results()...)
}
