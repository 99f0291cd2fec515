package abstract

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/dialect/vector"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/num/lanes"
	"github.com/assay/assay/num/ranges"
)

// The lanes of tensors and vectors are followed only in the search for faults. The folder has the interpreter for them.

// lanesOf returns the elements of a tensor or a vector, or nil unless they are all known.
func (m *machine) lanesOf(v *ir.Value) *ir.DenseElementsAttr {
	if known := m.value(v).view; known != nil {
		return known.elements
	}
	return nil
}

// computeLanes runs arithmetic on tensors or vectors for one result.
func (m *machine) computeLanes(op *ir.Op, result *ir.Value) {
	operation, ok := op.Def().Compute(op, result.Index())
	if !ok {
		return
	}
	if operation.Kind.IsDivision() && m.hasZeroLane(op.Operand(1), longestLaneChain) {
		m.report(op, diag.DivisionByZero, "an element of the divisor is always zero")
	} else if operation.Kind.IsDivision() && m.lanesOf(op.Operand(1)) == nil {
		m.doubts++
	}
	operands := make([]ir.Attr, op.NumOperands())
	for i := range operands {
		if elements := m.lanesOf(op.Operand(i)); elements != nil {
			operands[i] = elements
		}
	}
	if elements, outcome := lanes.Compute(m.c, &operation, operands, result.Type().(ir.ShapedType)); elements != nil {
		m.value(result).view = &view{elements: elements}
	} else if outcome == num.DivisionOverflow {
		m.report(op, diag.Overflow, "in one element, the least value is always divided by -1")
	}
}

// longestLaneChain is how many ops hasZeroLane looks through.
const longestLaneChain = 8

// hasZeroLane reports whether some lane of a tensor or a vector of integers is surely zero.
func (m *machine) hasZeroLane(v *ir.Value, steps int) bool {
	if elements := m.lanesOf(v); elements != nil {
		return m.holdsZero(elements)
	}
	op := v.Op()
	if op == nil || steps == 0 {
		return false
	}
	isZero := func(part *ir.Value) bool {
		if scalar, ok := ir.NumType(part.Type()); ok {
			return m.value(part).Range == ranges.Constant(scalar.Width, num.Value{})
		}
		return m.hasZeroLane(part, steps-1)
	}
	switch op.Def() {
	case tensor.Splat:
		count, _ := v.Type().(ir.ShapedType).NumElements()
		return count > 0 && isZero(op.Operand(0))
	case tensor.Insert, tensor.Cast, tensor.Reshape, tensor.ExpandShape, tensor.CollapseShape, vector.Insert, vector.Broadcast, vector.ShapeCast, vector.Transpose:
		return isZero(op.Operand(0))
	case tensor.FromElements, vector.FromElements:
		return slices.ContainsFunc(op.Operands(), isZero)
	}
	return false
}

// holdsZero searches each constant once, however many ops divide by it.
func (m *machine) holdsZero(elements *ir.DenseElementsAttr) bool {
	found, known := m.zeros[elements]
	if !known {
		for i := 0; i < elements.Len() && !found && (i == 0 || !elements.Splat()); i++ {
			found = elements.At(i).IsZero()
		}
		if m.zeros == nil {
			m.zeros = map[*ir.DenseElementsAttr]bool{}
		}
		m.zeros[elements] = found
	}
	return found
}
