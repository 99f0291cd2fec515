package scf

import (
	"cmp"
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// Deciding on poison is undefined behaviour, so any of these rewrites may drop a decision.

// unlessCyclic keeps a rewrite from an op whose own results flow back into it,
// as they may in a graph region or an unreachable block.
func unlessCyclic(simplify func(*ir.Rewriter, *ir.Op) bool) func(*ir.Rewriter, *ir.Op) bool {
	return func(r *ir.Rewriter, op *ir.Op) bool {
		for _, region := range op.Regions() {
			if !region.Empty() && uses(region.Entry().Last(), op) {
				return false
			}
		}
		return !uses(op, op) && simplify(r, op)
	}
}

func uses(user, source *ir.Op) bool {
	for i := range user.NumOperands() {
		if user.Operand(i).Op() == source {
			return true
		}
	}
	return false
}

func simplifyIf(r *ir.Rewriter, op *ir.Op) bool {
	otherwise := op.Region(1).Entry()
	switch condition := op.Operand(0).Constant(); {
	case condition == ir.Attr(ir.True):
		inline(r, op, op.Region(0).Entry())
	case condition == ir.Attr(ir.False) && otherwise == nil:
		r.Erase(op)
	case condition == ir.Attr(ir.False):
		inline(r, op, otherwise)
	case op.NumResults() == 0 && otherwise != nil && otherwise.First() == otherwise.Last():
		r.EraseBlock(otherwise)
	default:
		return simplifyChoice(r, op) || selectResults(r, op) || swapArms(op) || joinPrevious(r, op)
	}
	return true
}

// swapArms drops the negation of a condition.
func swapArms(op *ir.Op) bool {
	plain, then, otherwise := arith.Negated(op.Operand(0)), op.Region(0).Entry(), op.Region(1).Entry()
	if plain == nil || otherwise == nil {
		return false
	}
	then.MoveTo(op.Region(1), nil)
	otherwise.MoveTo(op.Region(0), nil)
	op.Use(0).Set(plain)
	return true
}

// mostJoined bounds the ops and the results of a scf.if that is made of others, and so the work along a run of them.
const mostJoined = 256

func isSmall(choices ...*ir.Op) bool {
	size := 0
	for _, choice := range choices {
		for op := range choice.Walk() {
			if size += 1 + op.NumResults(); size > mostJoined {
				return false
			}
		}
	}
	return true
}

// joinPrevious makes one scf.if of two in a row on the same condition.
func joinPrevious(r *ir.Rewriter, op *ir.Op) bool {
	first := op.Prev()
	if first == nil || first.Def() != op.Def() || first.Operand(0) != op.Operand(0) || first.Attrs() != op.Attrs() {
		return false
	}
	results := append(first.Results(), op.Results()...)
	// Yielding a handle moves it, or borrows it anew.
	if !isSmall(first, op) || uses(first, op) || slices.ContainsFunc(results, func(v *ir.Value) bool { return own.KindOf(v.Type()) != own.None }) {
		return false
	}
	regions := []*ir.Region{r.NewRegion(op.Def()), r.NewRegion(op.Def())}
	for i, region := range regions {
		before, after := first.Region(i).Entry(), op.Region(i).Entry()
		if before != nil && after != nil {
			joinArms(r, first, before, after)
		}
		if block := cmp.Or(before, after); block != nil {
			block.MoveTo(region, nil)
		}
	}
	r.Before(op)
	joined := r.Build(op.Def(), &ir.Spec{Operands: op.Operands(), Results: ir.TypesOf(results), Attrs: op.Attrs(), Regions: regions})
	for i, result := range results {
		joined.Result(i).SetPos(result.Pos())
		r.ReplaceUses(result, joined.Result(i))
	}
	r.Erase(first)
	r.Erase(op)
	return true
}

// joinArms moves a block to the end of one of first's, which then yields what both did.
func joinArms(r *ir.Rewriter, first *ir.Op, before, after *ir.Block) {
	yield := before.Last()
	for op := range after.Ops() {
		for nested := range op.Walk() {
			for i := range nested.NumOperands() {
				if v := nested.Operand(i); v.Op() == first {
					nested.Use(i).Set(yield.Operand(v.Index()))
				}
			}
		}
	}
	last := after.Last()
	r.Before(yield)
	r.InlineBlock(after)
	r.Op(yield.Def(), append(yield.Operands(), last.Operands()...)...)
	r.Erase(last)
	r.Erase(yield)
}

func simplifyIndexSwitch(r *ir.Rewriter, op *ir.Op) bool {
	taken := 0
	if index, ok := known(op.Operand(0)); ok {
		taken = 1 + slices.Index(caseValues(op), index.Int64(r.Context().Target().IndexWidth()))
	} else if len(op.Regions()) > 1 {
		return simplifyChoice(r, op)
	}
	inline(r, op, op.Region(taken).Entry())
	return true
}

func simplifyExecuteRegion(r *ir.Rewriter, op *ir.Op) bool {
	if op.Property(0) != nil || !yieldsAtOnce(op.Region(0)) {
		return false
	}
	inline(r, op, op.Region(0).Entry())
	return true
}

// inline replaces op by one run of a block.
func inline(r *ir.Rewriter, op *ir.Op, block *ir.Block, args ...*ir.Value) {
	terminator := block.Last()
	r.Before(op)
	r.InlineBlock(block, args...)
	passed := terminator.Operands()
	r.Replace(op, passed[len(passed)-op.NumResults():]...) // scf.condition has one more, ahead of them
	r.Erase(terminator)
}

// simplifyChoice removes the results of an op that runs one of its regions,
// where they are unused or the same whichever that is.
func simplifyChoice(r *ir.Rewriter, op *ir.Op) bool {
	var dropped []bool
	for i := range op.NumResults() {
		if result := op.Result(i); result.Used() {
			same := sameEitherWay(r, op, i)
			if same == nil {
				continue
			}
			r.ReplaceUses(result, same)
		}
		dropped = mark(dropped, op.NumResults(), i)
	}
	if dropped == nil {
		return false
	}
	DropResults(r, op, dropped)
	return true
}

// sameEitherWay returns a value from outside op that equals its i-th result, or nil.
func sameEitherWay(r *ir.Rewriter, op *ir.Op, i int) *ir.Value {
	first := op.Region(0).Entry().Last().Operand(i)
	if op.NumOperands() == 1 && op.Operand(0).Type() == ir.I1 && first.Constant() == ir.Attr(ir.True) &&
		op.Region(1).Entry().Last().Operand(i).Constant() == ir.Attr(ir.False) {
		return op.Operand(0)
	}
	for _, region := range op.Regions()[1:] {
		if v := region.Entry().Last().Operand(i); v != first && (v.Constant() == nil || v.Constant() != first.Constant()) {
			return nil
		}
	}
	if first.Block().Region().Owner() == op { // equal constants, each in its region
		r.Before(op)
		return r.Clone(first.Op()).Result(0)
	}
	return first
}

// selectResults turns a scf.if that only chooses between numbers into arith.select.
func selectResults(r *ir.Rewriter, op *ir.Op) bool {
	if op.NumResults() == 0 {
		return false
	}
	then, otherwise := op.Region(0).Entry().First(), op.Region(1).Entry().First()
	if then.Def() != Yield || otherwise.Def() != Yield {
		return false
	}
	for i := range op.NumResults() {
		if _, isNumber := ir.NumType(op.Result(i).Type()); !isNumber {
			return false
		}
	}
	r.Before(op)
	results := make([]*ir.Value, op.NumResults())
	for i := range results {
		results[i] = r.Value(arith.Select, op.Result(i).Type(), op.Operand(0), then.Operand(i), otherwise.Operand(i))
	}
	r.Replace(op, results...)
	return true
}

// mark sets a flag in a list of n, which is made on first use.
func mark(flags []bool, n, i int) []bool {
	if flags == nil {
		flags = make([]bool, n)
	}
	flags[i] = true
	return flags
}

// shrink rebuilds op without the flagged operands and results, which must be
// unused. Each list of flags covers the last ones, and may be nil.
func shrink(r *ir.Rewriter, op *ir.Op, operands, results []bool) {
	r.Before(op)
	kept := unflagged(op.Results(), results)
	spec := ir.Spec{Operands: unflagged(op.Operands(), operands), Results: ir.TypesOf(kept), Attrs: op.Attrs()}
	if spec.OperandSegments = slices.Clone(op.OperandSegments()); len(spec.OperandSegments) > 0 {
		spec.OperandSegments[len(spec.OperandSegments)-1] -= int32(op.NumOperands() - len(spec.Operands))
	}
	for i := range op.Def().Properties {
		spec.Properties = append(spec.Properties, op.Property(i))
	}
	for _, old := range op.Regions() {
		region := r.NewRegion(op.Def())
		for block := range old.Blocks() {
			block.MoveTo(region, nil)
		}
		spec.Regions = append(spec.Regions, region)
	}
	rebuilt := r.Build(op.Def(), &spec)
	for i, result := range kept {
		r.ReplaceUses(result, rebuilt.Result(i))
	}
	r.Erase(op)
}

// shrinkArgs erases the flagged arguments, counted as in shrink.
func shrinkArgs(block *ir.Block, flags []bool) {
	count := len(block.Args())
	block.EraseArgs(func(arg *ir.Value) bool { return flagged(flags, count, arg.Index()) })
}

func unflagged(values []*ir.Value, flags []bool) []*ir.Value {
	return keep(values, func(i int) bool { return !flagged(flags, len(values), i) })
}

func flagged(flags []bool, count, i int) bool {
	i -= count - len(flags)
	return i >= 0 && flags[i]
}
