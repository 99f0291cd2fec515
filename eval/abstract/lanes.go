package abstract

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/dialect/vector"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/num/ranges"
)

// The lanes of tensors and vectors are followed only in the search for faults. The folder has the interpreter for them.

// mostLanes bounds the constants that the analysis makes.
const mostLanes = 1024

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
	if !ok || operation.In.Width == 0 || operation.Out.Width == 0 {
		return
	}
	if operation.Kind.IsDivision() && m.hasZeroLane(op.Operand(1), longestLaneChain) {
		m.report(op, diag.DivisionByZero, "an element of the divisor is always zero")
	} else if operation.Kind.IsDivision() && m.lanesOf(op.Operand(1)) == nil {
		m.doubts++
	}
	t, operands, stored := result.Type().(ir.ShapedType), make([]num.Lanes, operation.Kind.Arity()), 1
	for i := range operands {
		elements := m.lanesOf(op.Operand(i))
		if elements == nil || elements.Len() == 0 || !t.Static() {
			return
		}
		if operands[i] = (num.Lanes{Data: elements.Bytes(), Size: ir.PackedSize(elements.Shaped().Elem())}); !elements.Splat() {
			stored = elements.Len()
		}
	}
	if uint64(stored)*(1+operation.Steps()) > mostLanes {
		return
	}
	results := num.Lanes{Data: make([]byte, stored*ir.PackedSize(t.Elem())), Size: ir.PackedSize(t.Elem())}
	switch done := new(num.Kernel).Apply(&operation, results, operands, 0, stored); {
	case done == stored:
		m.value(result).view = &view{elements: m.c.DenseElementsAttr(t, results.Data)}
	case operation.Kind == num.DivS:
		if _, outcome := operation.Apply(operands[0].At(done, operation.In.Width), operands[1].At(done, operation.In.Width)); outcome == num.DivisionOverflow {
			m.report(op, diag.Overflow, "in one element, the least value is always divided by -1")
		}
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
		lanes, _ := v.Type().(ir.ShapedType).NumElements()
		return lanes > 0 && isZero(op.Operand(0))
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
