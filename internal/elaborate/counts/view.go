package counts

import (
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// isOnlyRead reports whether a shared borrow would do in place of an owner, given the parameters
// that are borrowed. passes hears of each of those that the answer rests on.
func (s *stage) isOnlyRead(owner *ir.Value, passes func(parameter)) bool {
	borrow := own.RefOf(s.c, owner.Type())
	for use := range owner.Uses() {
		op := use.User()
		parts, takesApart := partsGivenBy(op)
		switch slot := own.ReadSlot(use); {
		case takesApart:
			if slices.ContainsFunc(parts, func(part *ir.Value) bool { return own.IsHandle(part) && !s.isOnlyRead(part, passes) }) {
				return false
			}
		case op.Def() == function.Call:
			p := s.receivers[use]
			if !s.borrowed[p] {
				return false
			}
			passes(p)
		case op.Def() != own.Borrow && (slot == nil || op.Def() == own.BorrowMut || !slot.Type.Allows(borrow)):
			return false
		}
	}
	return true
}

// partsGivenBy returns what op gives if it takes its operand apart.
func partsGivenBy(op *ir.Op) (parts []*ir.Value, ok bool) {
	switch op.Def() {
	case data.Unpack, data.Payload:
		return op.Results(), true
	case data.Match:
		for _, region := range op.Regions() {
			parts = append(parts, region.Entry().Args()...)
		}
		return parts, true
	}
	return nil, false
}

// view turns a value into a shared borrow of it. If it is an owner, that must be only read.
func (e *editor) view(v *ir.Value) {
	if !own.IsHandle(v) {
		e.viewThroughCopy(v)
		return
	}
	v.SetType(own.RefOf(e.c, v.Type()))
	for _, use := range slices.Collect(v.Uses()) {
		switch op := use.User(); op.Def() {
		case own.Borrow:
			e.retire(op, v)
		case data.Field:
			e.viewThroughCopy(op.Result(0))
		default:
			parts, _ := partsGivenBy(op)
			for _, part := range parts {
				e.view(part)
			}
		}
	}
}

// viewThroughCopy turns a value into a shared borrow, and gives its users a copy.
func (e *editor) viewThroughCopy(v *ir.Value) {
	uses := slices.Collect(v.Uses())
	v.SetType(own.RefOf(e.c, v.Type()))
	if len(uses) == 0 {
		return
	}
	if op := v.Op(); op != nil {
		e.Before(op.Next())
	} else {
		e.Before(v.Block().First())
	}
	copied := e.copy(v)
	for _, use := range uses {
		use.Set(copied)
	}
}

// cancelCopies borrows in place of each copy that is only read, if what it copies outlasts it unchanged.
func (e *editor) cancelCopies(fn *ir.Op) {
	isCopy := func(op *ir.Op) bool {
		return (op.Def() == own.Copy || op.Def() == data.Field) && isUnobserved(op.Result(0).Type())
	}
	for again := true; again; { // a view of a copy may make copies of its fields
		again = false
		known := stability{}
		for _, op := range reachedOps(fn.Region(0), isCopy, nil) {
			source, result := op.Operand(0), op.Result(0)
			if !isCopy(op) || !known.isStable(source) || !e.isOnlyRead(result, func(parameter) {}) {
				continue
			}
			e.Before(op)
			borrow := own.BuildRef(&e.Builder, source)
			if e.view(result); op.Def() == data.Field {
				op.Use(0).Set(borrow)
			} else {
				e.retire(op, borrow)
			}
			again = true
		}
	}
}

// reachedOps appends the wanted ops in the order that they run. It leaves out
// the blocks that control never reaches, where a value may come from itself.
func reachedOps(region *ir.Region, wanted func(*ir.Op) bool, ops []*ir.Op) []*ir.Op {
	if region.Empty() {
		return ops
	}
	blocks := []*ir.Block{region.Entry()}
	if !region.SingleBlock() {
		blocks = ir.NewFlow(region).Order
	}
	for _, block := range blocks {
		for op := range block.Ops() {
			if wanted(op) {
				ops = append(ops, op)
			}
			for _, nested := range op.Regions() {
				ops = reachedOps(nested, wanted, ops)
			}
		}
	}
	return ops
}

// stability remembers which values are stable: they stay as they are wherever their definition dominates.
type stability map[*ir.Value]bool

func (s stability) isStable(v *ir.Value) bool {
	stable, known := s[v]
	if !known {
		stable = s.find(v)
		s[v] = stable
	}
	return stable
}

func (s stability) find(v *ir.Value) bool {
	switch own.KindOf(v.Type()) {
	case own.None:
		return true
	case own.Mut:
		return false
	case own.Owner:
		for use := range v.Uses() {
			if own.ReadSlot(use) == nil || use.User().Def() == own.BorrowMut {
				return false
			}
		}
		return !own.IsVariable(v.Type())
	case own.Ref:
	}
	if op := v.Op(); op != nil {
		return op.Def() == data.Constant || s.lendersAreStable(op)
	}
	region := v.Block().Region()
	owner := region.Owner()
	return v.Block() == region.Entry() && (owner.Def() == function.Func || owner.Def() == data.Match && s.isStable(owner.Operand(0)))
}

// lendersAreStable is false for an op that has no lender, whose borrow may end at any time.
func (s stability) lendersAreStable(op *ir.Op) (lent bool) {
	if _, declared := own.Uses.Of(op.Def()); !declared {
		return false
	}
	for i, v := range op.Operands() {
		if own.UsesBriefly(op, i) || !own.KindOf(v.Type()).IsBorrow() && !own.OnlyReads(op, i) {
			continue
		}
		if lent = true; !s.isStable(v) {
			return false
		}
	}
	return lent
}
