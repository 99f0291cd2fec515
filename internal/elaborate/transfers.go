package elaborate

import (
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// RequireBorrow gives back a borrow, and faults if that has ended. It exists
// only in the interpreter's own copy of a function, so it is not registered.
var RequireBorrow = ir.Define(&ir.OpDef{
	Name:     "own.require_borrow",
	Operands: []ir.Slot{{Name: "borrow"}},
	Results:  []ir.Slot{{Name: "result"}},
	Effects:  ir.Traps,
})

// isStated reports whether passing v on must be an op of its own. The interpreter
// tracks arrays only in such ops. Elsewhere, a flagged owner needs one because a
// rewrite that made it stand in for its receiver would have it dropped too soon.
func (d *dropper) isStated(v *ir.Value) bool {
	kind := own.KindOf(v.Type())
	if d.Checked && own.IsArray(v.Type()) {
		return kind == own.Owner || kind == own.Mut
	}
	return kind == own.Owner && d.flagged[v]
}

// stateTransfers puts a move or a reborrow ahead of each call, return, yield, jump or
// loop that is passed a handle that isStated. A choice passes none: see detour.
func (d *dropper) stateTransfers(region *ir.Region) {
	for block := range region.Blocks() {
		for op := range block.Ops() {
			if passesHandles(op) {
				d.stateOperands(op)
			}
			for _, nested := range op.Regions() {
				d.stateTransfers(nested)
			}
		}
	}
}

func passesHandles(op *ir.Op) bool {
	for i := range op.NumOperands() {
		if own.KindOf(op.Operand(i).Type()) != own.None {
			def := op.Def()
			return def.Registered() && def != arith.Select && len(op.Successors()) < 2 && !statesItself(def)
		}
	}
	return false
}

func statesItself(def *ir.OpDef) bool {
	return def != own.Replace && def != own.Assign && slices.Contains(own.Dialect.Ops, def)
}

func (d *dropper) stateOperands(op *ir.Op) {
	d.Before(op)
	through := func(def *ir.OpDef, i int) { op.Use(i).Set(d.Value(def, op.Operand(i).Type(), op.Operand(i))) }
	handles := 0
	for i, v := range op.Operands() {
		switch {
		case own.KindOf(v.Type()) == own.None:
			continue
		case !d.isStated(v) || own.OnlyReads(op, i):
		case isOwner(v):
			through(own.Move, i)
		default:
			through(own.BorrowMut, i)
		}
		handles++
	}
	if def := op.Def(); !d.Checked || def != function.Call && def != function.CallIndirect && def != function.Return && !def.Has(own.LikeCall) {
		return
	}
	// Passing one handle may have ended another.
	for i, v := range op.Operands() {
		if kind := own.KindOf(v.Type()); own.IsArray(v.Type()) && (kind == own.Ref || kind == own.Mut && handles > 1) {
			through(RequireBorrow, i)
		}
	}
}
