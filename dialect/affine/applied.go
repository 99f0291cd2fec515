package affine

import (
	"slices"

	"github.com/assay/assay/ir"
)

// Applied is a map with a value for each of its dimensions, and then for each of its symbols.
type Applied struct {
	Map      *ir.AffineMapAttr
	Operands []*ir.Value
}

// Operand returns the value that a dimension or symbol stands for.
func (a Applied) Operand(input *ir.AffineExpr) *ir.Value {
	return a.Operands[input.Position(a.Map.NumDims())]
}

func (a Applied) complete() bool { return len(a.Operands) == numInputs(a.Map) }

// withResults returns other results of the same inputs.
func (a Applied) withResults(c *ir.Context, results []*ir.AffineExpr) Applied {
	return Applied{c.AffineMapAttr(a.Map.NumDims(), a.Map.NumSymbols(), results), a.Operands}
}

// constant returns the map's result, if it has just one and that is a number.
func (a Applied) constant() (int64, bool) {
	results := a.Map.Results()
	return results[0].Value(), len(results) == 1 && results[0].Kind() == ir.AffineConstant
}

// inputs is a map or a set.
type inputs interface {
	NumDims() int
	NumSymbols() int
}

func numInputs(of inputs) int { return of.NumDims() + of.NumSymbols() }

func mapAt(op *ir.Op, property int) *ir.AffineMapAttr {
	return op.Property(property).(*ir.AffineMapAttr)
}

// MapOf returns the map of an Apply, Min or Max.
func MapOf(op *ir.Op) Applied { return Applied{mapAt(op, 0), op.Operands()} }

// Access is an element of a memref.
type Access struct {
	MemRef *ir.Value
	// Indices has a result for each dimension.
	Indices Applied
}

// AccessOf returns the element of a Load, Store or Prefetch, or the first of a VectorLoad or VectorStore.
func AccessOf(op *ir.Op) Access {
	span := indexSpan(op)
	return Access{op.Operand(span.Start - 1), Applied{accessMap(op), op.OperandsIn(span)}}
}

// An access has its indices as its last slot, right after the memref, and its map as its last property.

func indexSpan(access *ir.Op) ir.Span {
	return ir.Span{Start: len(access.Def().Operands) - 1, End: access.NumOperands()}
}

func accessMap(access *ir.Op) *ir.AffineMapAttr { return mapAt(access, len(access.Def().Properties)-1) }

// ConditionOf returns the set of an If. The op's operands are its dimensions, and then its symbols.
func ConditionOf(op *ir.Op) *ir.IntegerSetAttr { return op.Property(0).(*ir.IntegerSetAttr) }

// sidesOf returns a map whose results are what the constraints of an If compare with 0.
func sidesOf(c *ir.Context, op *ir.Op) Applied {
	set := ConditionOf(op)
	sides := make([]*ir.AffineExpr, len(set.Constraints()))
	for i, constraint := range set.Constraints() {
		sides[i] = constraint.Expr
	}
	return Applied{c.AffineMapAttr(set.NumDims(), set.NumSymbols(), sides), op.Operands()}
}

// Loop counts by Step, from the greatest result of Lower up to the least of
// Upper, which it leaves out. To run with a step that is not positive is undefined behaviour.
type Loop struct {
	Lower, Upper Applied
	Step         int64
}

// LoopOf returns the range of a For. It reports false if the operands do not
// fit the maps, which MLIR accepts in generic form, though it means nothing.
func LoopOf(op *ir.Op) (Loop, bool) {
	loop := Loop{
		Lower: Applied{mapAt(op, forLower), op.OperandGroup(forLower)},
		Upper: Applied{mapAt(op, forUpper), op.OperandGroup(forUpper)},
		Step:  stepOf(op),
	}
	return loop, loop.Lower.complete() && loop.Upper.complete()
}

func stepOf(loop *ir.Op) int64 { return loop.Property(forStep).(*ir.IntegerAttr).Int64() }

// GridOf returns the range of each dimension of a Parallel. It reports false as LoopOf does.
func GridOf(c *ir.Context, op *ir.Op) ([]Loop, bool) {
	lower, upper, ok := parallelBounds(op)
	if !ok {
		return nil, false
	}
	lowers, uppers := groupsOf(op, parallelLower), groupsOf(op, parallelUpper)
	grid := make([]Loop, len(lowers))
	for i, step := range integers(op, parallelSteps) {
		grid[i] = Loop{lower.withResults(c, lowers[i]), upper.withResults(c, uppers[i]), step}
	}
	return grid, true
}

// parallelSpans locates the operands of the two maps of a Parallel.
func parallelSpans(op *ir.Op) (lower, upper ir.Span) {
	split := min(numInputs(mapAt(op, parallelLower)), op.NumOperands())
	return ir.Span{End: split}, ir.Span{Start: split, End: op.NumOperands()}
}

func parallelBounds(op *ir.Op) (lower, upper Applied, ok bool) {
	first, second := parallelSpans(op)
	lower, upper = Applied{mapAt(op, parallelLower), op.OperandsIn(first)}, Applied{mapAt(op, parallelUpper), op.OperandsIn(second)}
	mistyped := slices.ContainsFunc(op.Region(0).Entry().Args(), func(arg *ir.Value) bool { return !ir.IsIndex(arg.Type()) })
	return lower, upper, lower.complete() && upper.complete() && !mistyped
}

func groupSizesOf(parallel *ir.Op, bound int) *ir.DenseElementsAttr {
	return parallel.Property(bound + 1).(*ir.DenseElementsAttr)
}

// groupsOf shares the results of a Parallel's lower or upper map among its dimensions.
func groupsOf(op *ir.Op, bound int) [][]*ir.AffineExpr {
	results, sizes := mapAt(op, bound).Results(), groupSizesOf(op, bound)
	groups := make([][]*ir.AffineExpr, sizes.Len())
	for i := range groups {
		size := sizes.At(i).Bits()
		groups[i], results = results[:size], results[size:]
	}
	return groups
}

// integers returns the elements of a property that is an array of integer attributes.
func integers(op *ir.Op, property int) []int64 {
	elems := op.Property(property).(*ir.ArrayAttr).Elems()
	values := make([]int64, len(elems))
	for i, elem := range elems {
		values[i] = elem.(*ir.IntegerAttr).Int64()
	}
	return values
}

func integerArray(c *ir.Context, values []int64) *ir.ArrayAttr {
	elems := make([]ir.Attr, len(values))
	for i, value := range values {
		elems[i] = c.IntAttr(ir.I64, value)
	}
	return c.ArrayAttr(elems)
}

// known returns the value of an integer constant.
func known(v *ir.Value) (int64, bool) {
	if constant, ok := v.Constant().(*ir.IntegerAttr); ok {
		return constant.Int64(), true
	}
	return 0, false
}
