package vector

import (
	"slices"

	"github.com/assay/assay/ir"
)

// The folder has the interpreter for ops on constants. These rules are about vectors that are not known.

func init() {
	for _, def := range []*ir.OpDef{Broadcast, ShapeCast, ExtractStridedSlice, Transpose, BitCast} {
		def.Fold = foldRearrangement
	}
	Extract.Fold, ToElements.Fold, FromElements.Fold = foldExtract, foldToElements, foldFromElements
	Mask.Simplify = simplifyMask
}

// foldSplat answers for an op that only moves the lanes of a constant splat, however many they are.
func foldSplat(c *ir.Context, op *ir.Op, source ir.Attr, results []ir.Folded) bool {
	splat, ok := source.(*ir.DenseElementsAttr)
	t, toVector := op.Result(0).Type().(*ir.VectorType)
	if !ok || !toVector || !splat.Splat() || t.Elem() != splat.Shaped().Elem() || IsScalable(op) || !hasIndexableLanes(c, op) {
		return false
	}
	results[0].Constant = c.DenseElementsOf(t, splat.At(0))
	return true
}

// foldRearrangement removes an op that moves no lane, or that moves them back.
func foldRearrangement(c *ir.Context, op *ir.Op, constants []ir.Attr, results []ir.Folded) bool {
	if foldSplat(c, op, constants[0], results) {
		return true
	}
	source, t, inner := op.Operand(0), op.Result(0).Type(), op.Operand(0).Producer(op.Def())
	if op.Def() == Transpose {
		order := integers(op, 0)
		if inner != nil && !slices.IsSorted(order) {
			source, order = inner.Operand(0), chosen(integers(inner, 0), order)
		}
		if !slices.IsSorted(order) {
			return false
		}
	} else if source.Type() != t && inner != nil {
		source = inner.Operand(0)
	}
	results[0].Value = source
	return source.Type() == t
}

// mostInserts is how many foldExtract looks through.
const mostInserts = 64

// foldExtract finds the value that was put at the position.
func foldExtract(c *ir.Context, op *ir.Op, constants []ir.Attr, results []ir.Folded) bool {
	if foldSplat(c, op, constants[0], results) {
		return true
	}
	source, position := op.Operand(0), knownPosition(op, 0)
	answer := func(v *ir.Value) bool {
		results[0].Value = v
		return v.Type() == op.Result(0).Type()
	}
	if len(Position(op)) == 0 {
		return answer(source)
	}
	for range mostInserts {
		insert := source.Producer(Insert)
		if insert == nil {
			break
		}
		written := knownPosition(insert, 1)
		if position == nil || written == nil {
			return false
		}
		if n := min(len(position), len(written)); slices.Equal(position[:n], written[:n]) {
			return len(position) == len(written) && answer(insert.Operand(0))
		}
		source = insert.Operand(1)
	}
	if broadcast := source.Producer(Broadcast); broadcast != nil {
		return (!isVector(op.Result(0).Type()) || len(Position(op))+len(shapeOf(op.Result(0).Type())) == typeOf(source).Rank()) && answer(broadcast.Operand(0))
	}
	if listed := source.Producer(FromElements); listed != nil && len(position) == typeOf(source).Rank() {
		place := int64(0)
		for dim, index := range position {
			place = place*typeOf(source).Shape()[dim] + index
		}
		return answer(listed.Operand(int(place)))
	}
	return false
}

// knownPosition returns that of an Extract or an Insert, or nil unless it is constant and within the vector that is an operand.
func knownPosition(op *ir.Op, vector int) []int64 {
	position, next := slices.Clone(Position(op)), vector+1
	for dim, size := range typeOf(op.Operand(vector)).Shape()[:len(position)] {
		if position[dim] == ir.Dynamic {
			if index, ok := op.Operand(next).Constant().(*ir.IntegerAttr); ok {
				position[dim] = index.Int64()
			}
			next++
		}
		if position[dim] < 0 || position[dim] >= size {
			return nil
		}
	}
	return position
}

func foldToElements(_ *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
	listed := op.Operand(0).Producer(FromElements)
	for i := 0; listed != nil && i < op.NumResults(); i++ {
		results[i].Value = listed.Operand(i)
	}
	return listed != nil
}

func foldFromElements(_ *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
	split := op.Operand(0).Producer(ToElements)
	if split == nil || split.Operand(0).Type() != op.Result(0).Type() {
		return false
	}
	results[0].Value = split.Operand(0)
	return slices.Equal(split.Results(), op.Operands())
}

// simplifyMask removes a mask that sets every lane.
func simplifyMask(r *ir.Rewriter, op *ir.Op) bool {
	mask, ok := op.Operand(0).Constant().(*ir.DenseElementsAttr)
	masked := maskedBy(op)
	if !ok || masked == nil || !mask.Splat() || mask.At(0).IsZero() {
		return false
	}
	r.Before(op)
	r.Replace(op, r.Clone(masked).Results()...)
	return true
}
