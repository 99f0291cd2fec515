package scf

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

func simplifyFor(r *ir.Rewriter, op *ir.Op) bool {
	switch loop := boundsOf(op); {
	case loop.neverRuns():
		r.Replace(op, op.OperandGroup(numBounds)...)
	case loop.runsOnce() && !usesStack(op):
		inline(r, op, op.Region(0).Entry(), prepend(loop.lower, op.OperandGroup(numBounds))...)
	default:
		return dropCarried(r, op)
	}
	return true
}

// dropCarried stops a scf.for carrying the values that never change, and those that nothing reads.
func dropCarried(r *ir.Rewriter, op *ir.Op) bool {
	body := op.Region(0).Entry()
	yield := body.Last()
	var dropped []bool
	for i, arg := range body.Args()[1:] {
		init, next, result := op.Operand(numBounds+i), yield.Operand(i), op.Result(i)
		if next == arg || next == init {
			r.ReplaceUses(arg, init)
			r.ReplaceUses(result, init)
		}
		if !arg.Used() && !result.Used() {
			dropped = mark(dropped, op.NumResults(), i)
		}
	}
	if dropped == nil {
		return false
	}
	shrink(r, yield, dropped, nil)
	shrinkArgs(body, dropped)
	shrink(r, op, dropped, dropped)
	return true
}

func simplifyWhile(r *ir.Rewriter, op *ir.Op) bool {
	before := op.Region(0).Entry()
	if first, ok := onEntry(op, before.Last().Operand(0), entryLookahead); ok && first.IsZero() {
		inline(r, op, before, op.Operands()...)
		return true
	}
	return dropCirculating(r, op)
}

// entryLookahead is how many ops deep a condition is worked out from a loop's initial values.
const entryLookahead = 3

// onEntry returns what an integer is when the first region of a scf.while first runs.
func onEntry(loop *ir.Op, v *ir.Value, depth int) (num.Value, bool) {
	source := v.Op()
	switch {
	case v.Constant() != nil || v.Block() != loop.Region(0).Entry():
		return known(v)
	case source == nil:
		return known(loop.Operand(v.Index()))
	case depth == 0 || source.Def().Compute == nil:
		return num.Value{}, false
	}
	operation, ok := source.Def().Compute(source, v.Index())
	if !ok || operation.Steps() > 0 {
		return num.Value{}, false
	}
	var operands [2]num.Value
	for i := range operation.Kind.Arity() {
		if operands[i], ok = onEntry(loop, source.Operand(i), depth-1); !ok {
			return num.Value{}, false
		}
	}
	result, outcome := operation.Apply(operands[0], operands[1])
	return result, outcome == num.Defined
}

// dropCirculating does for a scf.while what dropCarried does for a scf.for.
func dropCirculating(r *ir.Rewriter, op *ir.Op) bool {
	before, after := op.Region(0).Entry(), op.Region(1).Entry()
	condition, yield := before.Last(), after.Last()
	var inputs, outputs []bool
	for i, arg := range before.Args() {
		init, next := op.Operand(i), yield.Operand(i)
		if next.Op() == nil && next.Block() == after {
			next = condition.Operand(1 + next.Index())
		}
		if next == arg || next == init {
			r.ReplaceUses(arg, init)
		}
		if !arg.Used() {
			inputs = mark(inputs, op.NumOperands(), i)
		}
	}
	for i, arg := range after.Args() {
		if passed := condition.Operand(1 + i); passed.Block() != before {
			r.ReplaceUses(arg, passed)
			r.ReplaceUses(op.Result(i), passed)
		}
		if !arg.Used() && !op.Result(i).Used() {
			outputs = mark(outputs, op.NumResults(), i)
		}
	}
	if inputs == nil && outputs == nil {
		return false
	}
	shrink(r, condition, outputs, nil)
	shrink(r, yield, inputs, nil)
	shrinkArgs(before, inputs)
	shrinkArgs(after, outputs)
	shrink(r, op, inputs, outputs)
	return true
}
