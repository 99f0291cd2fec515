package scf

import (
	"slices"

	"github.com/assay/assay/dialect/own"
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
		return loop.alwaysRuns() && giveOuterValues(r, op) || dropCarried(r, op)
	}
	return true
}

// giveOuterValues replaces each result of a loop that surely runs, if its body yields a value from outside for it.
func giveOuterValues(r *ir.Rewriter, op *ir.Op) (changed bool) {
	body := op.Region(0).Entry()
	for i := range op.NumResults() {
		if v := body.Last().Operand(i); op.Result(i).Used() && v.Block() != body && own.KindOf(v.Type()) == own.None {
			r.ReplaceUses(op.Result(i), v)
			changed = true
		}
	}
	return changed
}

// shedding lists the values that a loop can stop carrying.
type shedding struct {
	count int
	// equal pairs each value that never changes with what it always is.
	equal [][2]*ir.Value
}

// drop flags place i of n. Its values are unused, or else they always equal same.
// An owner stays: the loop would otherwise consume one from outside on each round.
func (s *shedding) drop(flags []bool, n, i int, same *ir.Value, values ...*ir.Value) []bool {
	if same == nil && slices.ContainsFunc(values, (*ir.Value).Used) || own.KindOf(values[0].Type()) == own.Owner {
		return flags
	}
	for _, v := range values {
		if v.Used() {
			s.equal = append(s.equal, [2]*ir.Value{v, same})
		}
	}
	s.count++
	return mark(flags, n, i)
}

// commit leaves the flagged values unused, unless they are too small a share of
// total. Dropping one may free just one more, and rebuilding a very wide loop
// for each would take quadratic time.
func (s *shedding) commit(r *ir.Rewriter, total int) bool {
	const leastShare = 64
	if s.count == 0 || s.count*leastShare < total {
		return false
	}
	for _, pair := range s.equal {
		r.ReplaceUses(pair[0], pair[1])
	}
	return true
}

// unchanged returns init if an argument that starts as that and then becomes next never changes.
func unchanged(arg, init, next *ir.Value) *ir.Value {
	if next == arg || next == init {
		return init
	}
	return nil
}

// dropCarried stops a scf.for carrying the values that never change, and those that nothing reads.
func dropCarried(r *ir.Rewriter, op *ir.Op) bool {
	body := op.Region(0).Entry()
	yield := body.Last()
	var shed shedding
	var dropped []bool
	for i, arg := range body.Args()[1:] {
		dropped = shed.drop(dropped, op.NumResults(), i, unchanged(arg, op.Operand(op.NumOperands()-op.NumResults()+i), yield.Operand(i)), arg, op.Result(i))
	}
	if !shed.commit(r, op.NumResults()) {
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
	var operands [num.MaxArity]num.Value
	for i := range operation.Kind.Arity() {
		if operands[i], ok = onEntry(loop, source.Operand(i), depth-1); !ok {
			return num.Value{}, false
		}
	}
	result, outcome := operation.ApplyTo(operands[:]...)
	return result, outcome == num.Defined
}

// dropCirculating does for a scf.while what dropCarried does for a scf.for.
func dropCirculating(r *ir.Rewriter, op *ir.Op) bool {
	before, after := op.Region(0).Entry(), op.Region(1).Entry()
	condition, yield := before.Last(), after.Last()
	var shed shedding
	var inputs, outputs []bool
	for i, arg := range before.Args() {
		next := yield.Operand(i)
		if next.Op() == nil && next.Block() == after {
			next = condition.Operand(1 + next.Index())
		}
		inputs = shed.drop(inputs, op.NumOperands(), i, unchanged(arg, op.Operand(i), next), arg)
	}
	for i, arg := range after.Args() {
		outer := condition.Operand(1 + i)
		if outer.Block() == before {
			outer = nil
		}
		outputs = shed.drop(outputs, op.NumResults(), i, outer, arg, op.Result(i))
	}
	if !shed.commit(r, op.NumOperands()+op.NumResults()) {
		return false
	}
	shrink(r, condition, outputs, nil)
	shrink(r, yield, inputs, nil)
	shrinkArgs(before, inputs)
	shrinkArgs(after, outputs)
	shrink(r, op, inputs, outputs)
	return true
}
