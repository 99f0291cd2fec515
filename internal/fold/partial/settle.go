package partial

import (
	"cmp"
	"slices"

	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/fold/remark"
	"github.com/assay/assay/internal/scratch"
	"github.com/assay/assay/ir"
)

// settle runs a closed slice. The slice goes if other code at most reads its memory, which
// becomes constant globals, or takes data that a constant can stand for. Otherwise it stays, but other code gets constants for its numbers.
func (e *Evaluator) settle(pieces []piece) bool {
	if len(pieces) == 1 && pieces[0].op.Def().Effects == ir.Allocates {
		if !pieces[0].postponed {
			e.postpone(pieces[0].op)
		}
		return false
	}
	slices.SortFunc(pieces, func(a, b piece) int { return cmp.Compare(a.order, b.order) })
	pieces, isMember := e.trim(pieces)
	if len(pieces) == 0 {
		return false
	}
	n := e.needsOf(pieces, isMember)
	if n.pinned == nil {
		wanted := slices.Concat(n.numbers, n.tables, n.statics)
		var passed []*ir.Value
		if d := pieces[len(pieces)-1].detour; d != nil && !d.exclusive {
			passed = d.to.Args()
		}
		dry := len(e.Ledger.dry)
		if values, ok := e.attempt(pieces, slices.Concat(wanted, passed)); ok {
			e.handOver(wanted, values, isMember)
			e.remove(pieces, n.frees, values[len(wanted):], isMember)
			return true
		}
		// A tensor may be too large or partly undefined, and the numbers from it still be known.
		n.numbers = slices.DeleteFunc(n.numbers, isShaped)
		if len(n.numbers) == len(wanted) || len(e.Ledger.dry) > dry {
			return false
		}
	} else if e.Remarks != nil {
		e.blame(pieces, remark.Reason{
			Kind: remark.Effect, Cause: remark.Where(n.pinned),
			Message: "code that must run goes on to change or keep the memory of " + remark.Name(e.Context(), n.pinned),
		})
	}
	// Other code may reach a postponed buffer by a reference that it kept from an earlier trip.
	if len(n.numbers) == 0 || n.pinned != nil && slices.ContainsFunc(pieces, func(p piece) bool { return p.postponed }) {
		return false
	}
	values, ok := e.attempt(pieces, n.numbers)
	if ok {
		e.handOver(n.numbers, values, isMember)
	}
	return ok
}

// trim leaves out the pieces that only follow from the rest, so that they fold, or fail, on their
// own. The members are the ops that would go with the slice. A view that other code uses is none.
func (e *Evaluator) trim(pieces []piece) (needed []piece, isMember func(*ir.Op) bool) {
	e.stamp += 2
	member, view := e.stamp, e.stamp-1
	e.members = scratch.Extended(e.members, pieces[0].op.Block().Region().Unit().NumOps())
	stampOf := func(op *ir.Op) uint32 {
		if op.ID() < len(e.members) {
			return e.members[op.ID()]
		}
		return 0
	}
	isMember = func(op *ir.Op) bool { return stampOf(op) == member }
	isRun := func(op *ir.Op) bool { return stampOf(op) == member || stampOf(op) == view }
	for i, p := range slices.Backward(pieces) {
		results, stamp := p.op.Results(), member
		feeds := slices.ContainsFunc(results, func(v *ir.Value) bool { return hasUser(v, isRun, true) })
		switch {
		case isView(p.op) && slices.ContainsFunc(results, func(v *ir.Value) bool { return hasUser(v, isMember, false) }):
			if stamp = view; !feeds {
				continue
			}
		case !feeds && p.op.Def() == own.BorrowMut && isData(results[0]) && results[0].Used(): // other code may as well change a copy of a constant
			continue
		case !feeds && p.detour == nil && !slices.ContainsFunc(results, isReference) &&
			e.walk(p, func(v *ir.Value) bool { return !isReference(v) }) == nil && !e.joinsShaped(p):
			continue
		}
		for op := range everyOp(pieces[i : i+1]) {
			e.members[op.ID()] = stamp
		}
		needed = append(needed, p)
	}
	slices.Reverse(needed)
	return needed, isMember
}

func hasUser(v *ir.Value, test func(*ir.Op) bool, outcome bool) bool {
	for use := range v.Uses() {
		if test(use.User()) == outcome {
			return true
		}
	}
	return false
}

// needs is what other code takes from a slice.
type needs struct {
	numbers, tables, statics []*ir.Value
	frees                    []*ir.Op
	// pinned is memory that no constant can stand for, or nil.
	pinned *ir.Value
}

func (e *Evaluator) needsOf(pieces []piece, isMember func(*ir.Op) bool) (n needs) {
	worthwhile := savesWork(pieces)
	for _, p := range pieces {
		for _, v := range p.values() {
			t, isMemRef := v.Type().(*ir.MemRefType)
			switch r := (readers{}); {
			case !isMember(p.op) || !hasUser(v, isMember, false):
			case !isReference(v):
				n.numbers = append(n.numbers, v)
			case mayBeStatic(v) && worthwhile && !isConsumed(v, isMember):
				n.statics = append(n.statics, v)
			case !isMemRef || !r.follow(e.Effects, v, isMember) || r.read && !e.fitsGlobal(t):
				n.pinned = v
			default:
				if n.frees = append(n.frees, r.frees...); r.read {
					n.tables = append(n.tables, v)
				}
			}
		}
	}
	return n
}

// handOver leaves the slice's own uses as they are: in a loop, they see other values than the last.
func (e *Evaluator) handOver(wanted, values []*ir.Value, isMember func(*ir.Op) bool) {
	for i, v := range wanted {
		if v.Op() != nil && !isReference(v) {
			e.remarkOn(v.Op(), values[i:i+1])
		}
		for use := range v.Uses() {
			if !isMember(use.User()) {
				use.Set(values[i])
			}
		}
	}
}

func (e *Evaluator) remove(pieces []piece, frees []*ir.Op, passed []*ir.Value, isMember func(*ir.Op) bool) {
	for _, op := range frees {
		e.Erase(op)
	}
	for _, p := range slices.Backward(pieces) {
		switch {
		case p.detour != nil:
			if e.Remarks != nil {
				e.Remarks.Addf(remark.Evaluated, p.op, "is evaluated, with the blocks that it leads to")
			}
			p.detour.bypass(e.Rewriter, p.op, passed)
		case isMember(p.op):
			if e.Remarks != nil && p.op.Def().Effects&(ir.Nested|ir.Calls|ir.Allocates) != 0 {
				e.Remarks.Addf(remark.Evaluated, p.op, "is evaluated, with the code that shares its memory")
			}
			e.Erase(p.op)
		}
	}
}
