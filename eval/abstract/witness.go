package abstract

import "github.com/assay/assay/num"

// witness says whether some run surely gets here, unless it aborts or never ends on the way.
// An edge that merely cannot be ruled out has none, so a fault beyond it may be in a correct program.
type witness struct {
	witnessed bool
	// tested has the arguments that were chosen to get here, and cannot be chosen again.
	tested inputs
}

// inputs is a set of arguments of the outermost function. It leaves out any beyond the 64th.
type inputs uint64

func input(i int) inputs { return 1 << i }

// decide passes a choice that depends on a value. The witness goes along if the value is
// known, or if the caller is free to pick it.
func (w *witness) decide(on *value) {
	if !on.isConstant() {
		w.witnessed = w.witnessed && on.chosenBy != 0 && on.chosenBy&w.tested == 0
		w.tested |= on.chosenBy
	}
}

// chosenThrough returns the arguments that can give an operation any result within its range, if some can.
func chosenThrough(operation *num.Operation, a, b *value) inputs {
	if a.chosenBy|b.chosenBy == 0 || operation.Kind.Arity() == 2 && a.chosenBy&b.chosenBy != 0 || operation.Flags != 0 {
		return 0
	}
	if (operation.Kind == num.Add || operation.Kind == num.Sub) && isAnySize(a.Range) && b.isConstant() {
		return a.chosenBy // half of all indices is a range wherever it is moved to
	}
	for _, operand := range [...]*value{a, b} {
		if !operand.isConstant() && (operand.chosenBy == 0 || !operand.IsFull() && operation.Kind != num.CmpI) {
			return 0
		}
	}
	switch operation.Kind {
	case num.CmpI, num.Add, num.Sub, num.Xor, num.ExtS, num.ExtU, num.Trunc:
	case num.And, num.Or:
		if operation.In.Width > 1 && !a.isConstant() && !b.isConstant() {
			return 0
		}
	case num.RemU:
		if !b.isConstant() {
			return 0
		}
	default:
		return 0
	}
	return a.chosenBy | b.chosenBy
}
