package own

import (
	"math"

	"github.com/assay/assay/ir"
)

// mostLinks is how many moves and borrows are followed from an access to its array.
const mostLinks = 64

// Succeeds reports whether op is an alloc, a load or a store whose constant operands show that it passes its check.
func Succeeds(op *ir.Op) bool {
	switch op.Def() {
	case Alloc:
		_, small := smallConstant(op.Operand(0))
		return small
	case Load, Store:
		last := op.NumOperands() - 1
		index, small := smallConstant(op.Operand(last))
		return small && index < leastLength(op.Operand(last-1))
	}
	return false
}

func smallConstant(v *ir.Value) (uint64, bool) {
	n, known := v.Constant().(*ir.IntegerAttr)
	if !known || n.Value().Bits() > math.MaxInt32 {
		return 0, false
	}
	return n.Value().Bits(), true
}

// leastLength returns how many elements the array of a handle is known to have.
func leastLength(handle *ir.Value) uint64 {
	for range mostLinks {
		switch op := handle.Op(); {
		case op == nil:
			return 0
		case op.Def() == Move || op.Def() == Borrow || op.Def() == BorrowMut:
			handle = op.Operand(0)
		case op.Def() == Alloc:
			size, _ := smallConstant(op.Operand(0))
			return size
		default:
			return 0
		}
	}
	return 0
}
