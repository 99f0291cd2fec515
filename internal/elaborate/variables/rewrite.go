package variables

import (
	"slices"

	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

func (r *rewriter) rewrite(g *graph) {
	for rank, block := range g.flow.Order {
		g.merges[rank] = slices.DeleteFunc(g.merges[rank], func(merge *source) bool { return !merge.needed || merge.of.inSlot })
		for _, merge := range g.merges[rank] {
			merge.value = block.AddArg(merge.of.held)
		}
	}
	slots := map[*variable]*slot{}
	// A source comes before all that find it, in this order.
	for _, accesses := range g.accesses {
		for _, a := range accesses {
			switch r.before(a.op); {
			case a.op.Def() != data.Var && a.of.inSlot:
				r.accessSlot(slots[a.of], a.op)
			case a.op.Def() != data.Var:
				r.accessValue(a)
			case a.of.inSlot:
				slots[a.of], r.hasSlots = r.newSlot(a.of), true
			}
		}
	}
	for _, block := range g.flow.Order {
		r.passOn(g, block)
	}
	for _, v := range g.variables {
		r.Erase(v.op)
	}
}

func (r *rewriter) accessValue(a *access) {
	op, found := a.op, a.finds.value
	switch op.Def() {
	case data.Set:
		a.leaves.value = r.move(op.Operand(0))
	case data.Take:
		r.ReplaceUses(op.Result(0), r.move(found))
	case data.Get:
		if a.of.holdsOwner() {
			found = r.Value(own.Copy, a.of.held, found)
		}
		r.ReplaceUses(op.Result(0), found)
	case own.Borrow, own.BorrowMut:
		r.ReplaceUses(op.Result(0), r.Value(op.Def(), op.Result(0).Type(), found))
	}
	if op.NumResults() == 0 && a.usesValue() && a.finds.state == set {
		own.BuildDrop(&r.Builder, own.Drop, found, own.IsFailing(op))
	}
	r.Erase(op)
}

// move keeps an owner apart from the one that it came from, which a flag may still be tracking.
func (r *rewriter) move(v *ir.Value) *ir.Value {
	if own.KindOf(v.Type()) != own.Owner {
		return v
	}
	return r.Value(own.Move, v.Type(), v)
}

// passOn gives the jumps of a block the arguments that their targets have gained.
func (r *rewriter) passOn(g *graph, block *ir.Block) {
	old := block.Last()
	if !slices.ContainsFunc(old.Successors(), func(to *ir.Block) bool { return len(g.merges[g.flow.Rank(to)]) > 0 }) {
		return
	}
	targets := cf.Targets(old)
	for i, to := range targets {
		for _, merge := range g.merges[g.flow.Rank(to.Block)] {
			targets[i].Args = append(targets[i].Args, merge.inputs[block].value)
		}
	}
	cf.Retarget(r.Rewriter, old, targets)
}
