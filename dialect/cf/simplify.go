package cf

import (
	"slices"

	"github.com/assay/assay/dialect/arith"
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
	if plain := arith.Negated(op.Operand(0)); plain != nil && op.Property(0) == nil {
		targets := Targets(op)
		branch(&r.Builder, op.Def(), plain, targets[1], targets[0]).SetAttrs(op.Attrs())
		r.Erase(op)
		return true
	}
	return op.Successors()[0] == op.Successors()[1] && selectArguments(r, op)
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

// mostSelects is how many choices between values may take the place of one between jumps.
const mostSelects = 2

// selectArguments makes one jump of two to the same block that differ in just a few numbers.
func selectArguments(r *ir.Rewriter, op *ir.Op) bool {
	targets := Targets(op)
	yes, no := targets[0], targets[1]
	var differing []int
	for i, v := range yes.Args {
		if v == no.Args[i] {
			continue
		}
		if _, isNumber := ir.NumType(v.Type()); !isNumber || len(differing) == mostSelects {
			return false
		}
		differing = append(differing, i)
	}
	for _, i := range differing {
		yes.Args[i] = r.Value(arith.Select, yes.Args[i].Type(), op.Operand(0), yes.Args[i], no.Args[i])
	}
	Jump(&r.Builder, yes)
	r.Erase(op)
	return true
}

// IsJump reports whether op is a cf.br, a cf.cond_br or a cf.switch.
func IsJump(op *ir.Op) bool { return op.Def() == Br || op.Def() == CondBr || op.Def() == Switch }

// Like builds a cf.cond_br or a cf.switch that chooses as model does, by another value and among other targets.
func Like(b *ir.Builder, model *ir.Op, by *ir.Value, targets []Target) *ir.Op {
	if model.Def() == Switch {
		return Select(b, by, targets[0], CaseValues(model), targets[1:])
	}
	branch := Branch(b, by, targets[0], targets[1])
	branch.SetProperty(0, model.Property(0))
	return branch
}

// Targets returns where each jump of a terminator goes.
func Targets(op *ir.Op) []Target {
	targets := make([]Target, len(op.Successors()))
	for i, edge := range op.Edges() {
		targets[i] = To(edge.To, op.OperandsIn(edge.Operands)...)
	}
	return targets
}
