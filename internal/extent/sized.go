package extent

import "github.com/assay/assay/ir"

// sized is the interface of an op that may be told all the sizes of the tensor or the memref that it makes.
var sized = &ir.Interface[func(*ir.Op) []Extent]{Name: "sized"}

// SizedBy gives an op a way to tell the sizes of its result, or nil if it cannot.
func SizedBy(sizes func(*ir.Op) []Extent) []ir.Implementation {
	return []ir.Implementation{sized.With(sizes)}
}

// GivenSizes returns the sizes of what op makes, if op is told them all, and otherwise nil.
func GivenSizes(op *ir.Op) []Extent {
	if sizes, ok := sized.Of(op.Def()); ok {
		return sizes(op)
	}
	return nil
}

// TrailingSizes gives the sizes for an op whose last operands are the dynamic sizes of its result.
func TrailingSizes(op *ir.Op) []Extent {
	shape := shapedType(op.Result(0)).Shape()
	return Merge(shape, op, op.NumOperands()-CountDynamic(shape...))
}

// OutputShape gives the sizes for an op that expands a shape.
func OutputShape(op *ir.Op) []Extent { return Merge(Entries(op, 1), op, 1) }

func shapedType(v *ir.Value) ir.ShapedType { return v.Type().(ir.ShapedType) }

// SizeOf finds the size of a dimension in the type of a tensor or a memref, or in the op that made it.
func SizeOf(v *ir.Value, dim int64) (Extent, bool) {
	switch shape := shapedType(v).Shape(); {
	case dim < 0 || dim >= int64(len(shape)):
	case shape[dim] != ir.Dynamic:
		return Fixed(shape[dim]), true
	case v.Op() != nil:
		if sizes := GivenSizes(v.Op()); sizes != nil {
			return sizes[dim], true
		}
	}
	return Extent{}, false
}

// FoldDim makes the fold of an op that gives a size. It also asks what uncast finds behind the operand.
func FoldDim(uncast func(*ir.Value) *ir.Value) func(*ir.Context, *ir.Op, []ir.Attr, []ir.Folded) bool {
	return func(c *ir.Context, op *ir.Op, constants []ir.Attr, results []ir.Folded) bool {
		dim, ok := constants[1].(*ir.IntegerAttr)
		if !ok {
			return false
		}
		size, ok := SizeOf(op.Operand(0), dim.Int64())
		if !ok {
			size, ok = SizeOf(uncast(op.Operand(0)), dim.Int64())
		}
		if results[0].Value = size.Value; ok && size.Known() {
			results[0].Constant = c.IntAttr(c.Index(), size.Static)
		}
		return ok
	}
}

// FoldRank is like [FoldDim], for an op that gives a rank.
func FoldRank(uncast func(*ir.Value) *ir.Value) func(*ir.Context, *ir.Op, []ir.Attr, []ir.Folded) bool {
	return func(c *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
		t := shapedType(op.Operand(0))
		if !t.Ranked() {
			t = shapedType(uncast(op.Operand(0)))
		}
		results[0].Constant = c.IntAttr(c.Index(), int64(t.Rank()))
		return t.Ranked()
	}
}
