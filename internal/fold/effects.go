package fold

import "github.com/assay/assay/ir"

// This file holds every question that the folder asks about effects.

// discardable reports whether op may be erased once its results are unused.
func discardable(op *ir.Op) bool { return !op.Has(ir.Terminator) && unobservable(op) }

// unobservable reports whether op always ends, and changes nothing but its results and fresh memory.
func unobservable(op *ir.Op) bool {
	const harmless = ir.Pure | ir.Reads | ir.Allocates | ir.Nested
	effects := op.Def().Effects
	if effects == 0 || effects&^harmless != 0 || op.Has(ir.Symbol) {
		return false
	}
	if effects&ir.Nested == 0 {
		return true
	}
	for nested := range children(op) {
		if len(nested.Successors()) > 0 || !unobservable(nested) { // jumps may form an endless loop
			return false
		}
	}
	return true
}

// repeatable reports whether op's results depend on nothing but its operands and attributes.
func repeatable(op *ir.Op) bool {
	return op.Def().Effects == ir.Pure && op.NumResults() > 0 && len(op.Regions()) == 0 && !op.Has(ir.Terminator)
}

// onlyJumps reports whether a terminator does nothing but pass its operands to its one successor.
func onlyJumps(op *ir.Op) bool {
	successors := op.Successors()
	return op.Def().Effects == ir.Pure && len(successors) == 1 && op.NumResults() == 0 && op.NumOperands() == len(successors[0].Args())
}
