package data

import (
	"slices"

	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// simplifyParts is the hook of the ops that take a value apart, or give one part.
func simplifyParts(r *ir.Rewriter, op *ir.Op) bool {
	changed := false
	for _, result := range op.Results() {
		changed = forward(r, result) || changed
	}
	return changed || !own.OnlyReads(op, 0) && cancel(r, op)
}

func simplifyConstant(r *ir.Rewriter, op *ir.Op) bool { return forward(r, op.Result(0)) }

// forward gives the users of a plain part the value that was put in. Of a borrowed part, it does so for each copy.
func forward(r *ir.Rewriter, part *ir.Value) (changed bool) {
	t := own.OwnerOf(part.Type())
	if !part.Used() || own.KindOf(t) != own.None {
		return false
	}
	k := new(lookback).of(part)
	if k.value == part || !k.isAtHand(t) {
		return false
	}
	if !own.IsHandle(part) {
		r.ReplaceUses(part, k.build(&r.Builder))
		return true
	}
	for _, use := range slices.Collect(part.Uses()) {
		if user := use.User(); user.Def() == own.Copy {
			r.Replace(user, k.build(&r.Builder))
			changed = true
		}
	}
	return changed
}

// cancel erases an op that takes an owner apart, with the one that put it together for nothing else.
func cancel(r *ir.Rewriter, op *ir.Op) bool {
	var chain []*ir.Op
	for link := op; link == op || link.Def() == own.Move; chain = append(chain, link) {
		whole := link.Operand(0)
		if link = whole.Op(); link == nil || link.Block() != op.Block() || whole.OnlyUse() == nil || len(chain) > mostSteps {
			return false
		}
	}
	maker := chain[len(chain)-1]
	undone := maker.Def() == Pack || maker.Def() == Box || maker.Def() == Share || maker.Def() == Variant && Position(maker) == Position(op)
	// Each owner is now taken later than it was, which must matter to no other op.
	isShared := func(part *ir.Value) bool { return own.IsHandle(part) && part.OnlyUse() == nil }
	parts := maker.Operands()
	if !undone || own.KindOf(op.Operand(0).Type()) != own.Owner || slices.ContainsFunc(parts, isShared) {
		return false
	}
	r.Replace(op, handedOn(r, parts)...)
	for _, link := range chain {
		r.Erase(link)
	}
	return true
}

// handedOn moves each owner among some values, and borrows each mutable borrow anew, as passing them would.
func handedOn(r *ir.Rewriter, values []*ir.Value) []*ir.Value {
	return mapped(values, func(v *ir.Value) *ir.Value { return own.Pass(&r.Builder, v) })
}

// simplifyWith erases an unused update of plain data, which has nothing to drop.
func simplifyWith(r *ir.Rewriter, op *ir.Op) bool {
	idle := !op.Used() && !own.IsHandle(op.Result(0))
	if idle {
		r.Erase(op)
	}
	return idle
}

func foldTag(c *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
	arm, ok := new(lookback).of(op.Operand(0)).arm()
	if ok {
		results[0].Constant = c.IntAttr(ir.I32, int64(arm))
	}
	return ok
}

// simplifyMatch puts the region that is sure to run in the place of a match.
func simplifyMatch(r *ir.Rewriter, op *ir.Op) bool {
	subject := op.Operand(0)
	var region *ir.Region
	var args []*ir.Value
	if subject.Op() == op { // only in a block that control never reaches
		return false
	} else if value, ok := subject.Constant().(*ir.IntegerAttr); ok {
		region = regionForValue(op, value.Value())
	} else if !isOnEnum(subject.Type()) {
		return false
	} else if arm, ok := new(lookback).of(subject).arm(); ok {
		region, args = enter(r, op, arm)
	} else {
		return false
	}
	yield := region.Entry().Last()
	r.InlineBlock(region.Entry(), args...)
	r.Replace(op, handedOn(r, yield.Operands())...)
	r.Erase(yield)
	return true
}

// enter returns the region of a match for an arm, and builds its arguments.
func enter(r *ir.Rewriter, match *ir.Op, arm int) (*ir.Region, []*ir.Value) {
	region, isDefault := regionForArm(match, arm)
	if isDefault {
		return region, handedOn(r, match.Operands())
	}
	return region, BuildPayload(&r.Builder, match.Operand(0), arm)
}
