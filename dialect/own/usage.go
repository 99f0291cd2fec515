package own

import (
	"slices"

	"github.com/assay/assay/ir"
)

// LikeCall ops take and give handles as func.call does: they consume each owner, reborrow each
// !own.mut, and give borrows that keep every borrowed operand alive. Their regions can have no handles.
var LikeCall = &ir.Trait{Name: "like-call", Excludes: []*ir.Trait{ir.Terminator}}

// Usage says where an op differs from a call in what it does with handles. It names operand slots.
type Usage struct {
	// Reads has the operands that are only looked at. Each may be a value or a borrow of
	// one. An owner among them is not consumed, but lent to the op and its borrowed results.
	// An !own.mut is lent mutably if a result is one too, and otherwise shared.
	Reads []string
	// Briefly has the operands that no borrowed result keeps alive, such as the key of a lookup.
	Briefly []string
}

// Uses is the interface of the ops that take and give handles as a call does, but for their Usage.
var Uses = &ir.Interface[Usage]{Name: "own.uses"}

// Reading returns the Interfaces of an op that only looks at the named operands, and consumes any other owner.
func Reading(slots ...string) []ir.Implementation {
	return []ir.Implementation{Uses.With(Usage{Reads: slots})}
}

// Declares reports whether def says what it does with handles, by [LikeCall] or by [Uses].
func Declares(def *ir.OpDef) bool {
	_, ok := Uses.Of(def)
	return ok || def.Has(LikeCall)
}

// OnlyReads reports whether operand i of op is one that its Usage only Reads.
func OnlyReads(op *ir.Op, i int) bool {
	usage, _ := Uses.Of(op.Def())
	return inSlots(op, i, usage.Reads)
}

// UsesBriefly reports whether operand i of op is one that its Usage has among Briefly.
func UsesBriefly(op *ir.Op, i int) bool {
	usage, _ := Uses.Of(op.Def())
	return inSlots(op, i, usage.Briefly)
}

// Consumes reports whether operand i of op is an owner that op takes. A branch takes it only on its own edge.
func Consumes(op *ir.Op, i int) bool {
	return KindOf(op.Operand(i).Type()) == Owner && !OnlyReads(op, i)
}

// ReadSlot returns the slot that a use is in, if that is one that its op only Reads, and otherwise nil.
func ReadSlot(use *ir.Use) *ir.Slot {
	op := use.User()
	usage, _ := Uses.Of(op.Def())
	for slot := range op.Def().Operands {
		if !slices.Contains(usage.Reads, op.Def().Operands[slot].Name) {
			continue
		}
		for span := op.OperandSpan(slot); span.Start < span.End; span.Start++ {
			if op.Use(span.Start) == use {
				return &op.Def().Operands[slot]
			}
		}
	}
	return nil
}

// IsMutated reports whether an owner is ever borrowed mutably, so that it may not stay what its definition made it.
func IsMutated(owner *ir.Value) bool {
	for use := range owner.Uses() {
		if use.User().Def() == BorrowMut {
			return true
		}
	}
	return false
}

func inSlots(op *ir.Op, i int, names []string) bool {
	for slot := range op.Def().Operands {
		if slices.Contains(names, op.Def().Operands[slot].Name) {
			if span := op.OperandSpan(slot); span.Start <= i && i < span.End {
				return true
			}
		}
	}
	return false
}

// Pass does to a value what a call would: it moves an owner, and borrows an !own.mut anew.
func Pass(b *ir.Builder, v *ir.Value) *ir.Value {
	switch KindOf(v.Type()) {
	case Owner:
		return b.Value(Move, v.Type(), v)
	case Mut:
		return b.Value(BorrowMut, v.Type(), v)
	default:
		return v
	}
}
