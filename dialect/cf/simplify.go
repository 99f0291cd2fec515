package cf

import (
	"slices"

	"github.com/assay/assay/ir"
)

func simplifyAssert(r *ir.Rewriter, op *ir.Op) bool {
	holds := op.Operand(0).Constant() == ir.Attr(ir.True)
	if holds {
		r.Erase(op)
	}
	return holds
}

func simplifyCondBr(r *ir.Rewriter, op *ir.Op) bool {
	switch op.Operand(0).Constant() {
	case ir.True:
		return take(r, op, 0)
	case ir.False:
		return take(r, op, 1)
	}
	return allAlike(op) && take(r, op, 0)
}

func simplifySwitch(r *ir.Rewriter, op *ir.Op) bool {
	if flag, ok := op.Operand(0).Constant().(*ir.IntegerAttr); ok {
		return take(r, op, 1+slices.IndexFunc(CaseValues(op), flag.Value().Equal))
	}
	return allAlike(op) && take(r, op, 0)
}

// allAlike reports whether every jump of op goes to one block with the same values.
func allAlike(op *ir.Op) bool {
	var first ir.Edge
	for i, edge := range op.Edges() {
		if i == 0 {
			first = edge
		}
		if edge.To != first.To {
			return false
		}
		for j := range edge.Operands.Len() {
			if op.Operand(edge.Operands.Start+j) != op.Operand(first.Operands.Start+j) {
				return false
			}
		}
	}
	return true
}

// take replaces op by a plain jump to one of its successors.
func take(r *ir.Rewriter, op *ir.Op, successor int) bool {
	for i, edge := range op.Edges() {
		if i == successor {
			r.Before(op)
			Jump(&r.Builder, To(edge.To, op.OperandsIn(edge.Operands)...))
			r.Erase(op)
			return true
		}
	}
	return false
}
