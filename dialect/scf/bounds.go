package scf

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// bounds is the range of one loop, which visits each lower + k*step that is
// below upper in exact arithmetic. Its tests are true only if they are known to be.
type bounds struct {
	lower, upper, step *ir.Value
	unsigned           bool
}

// numBounds counts the operands of a scf.for ahead of those that it carries.
const numBounds = 3

func boundsOf(loop *ir.Op) bounds {
	return bounds{loop.Operand(0), loop.Operand(1), loop.Operand(2), loop.Property(0) != nil}
}

// known returns the value of an integer constant.
func known(v *ir.Value) (num.Value, bool) {
	if constant, ok := v.Constant().(*ir.IntegerAttr); ok {
		return constant.Value(), true
	}
	return num.Value{}, false
}

func (b bounds) below() num.IntPredicate {
	if b.unsigned {
		return num.ULT
	}
	return num.SLT
}

func (b bounds) noWrap() num.Flags {
	if b.unsigned {
		return num.NUW
	}
	return num.NSW
}

func (b bounds) less(x, y num.Value) bool {
	typ, _ := ir.NumType(b.lower.Type())
	compare := num.Operation{Kind: num.CmpI, IntPredicate: b.below(), In: typ, Out: num.Type{Width: 1}}
	holds, _ := compare.Apply(x, y)
	return !holds.IsZero()
}

// exactly adds or subtracts, and reports whether the result fits.
func (b bounds) exactly(kind num.Kind, x, y num.Value) (num.Value, bool) {
	typ, _ := ir.NumType(b.lower.Type())
	operation := num.Operation{Kind: kind, Flags: b.noWrap(), In: typ, Out: typ}
	result, outcome := operation.Apply(x, y)
	return result, outcome == num.Defined
}

func (b bounds) ends() (lower, upper num.Value, ok bool) {
	lower, hasLower := known(b.lower)
	upper, hasUpper := known(b.upper)
	return lower, upper, hasLower && hasUpper
}

func (b bounds) positiveStep() (num.Value, bool) {
	step, ok := known(b.step)
	return step, ok && b.less(num.Value{}, step)
}

func (b bounds) neverRuns() bool {
	lower, upper, ok := b.ends()
	return b.lower == b.upper || ok && !b.less(lower, upper)
}

func (b bounds) alwaysRuns() bool {
	lower, upper, ok := b.ends()
	return ok && b.less(lower, upper)
}

func (b bounds) runsOnce() bool {
	step, ok := b.positiveStep()
	if !ok || !b.alwaysRuns() {
		return false
	}
	lower, upper, _ := b.ends()
	second, fits := b.exactly(num.Add, lower, step)
	return !fits || !b.less(second, upper)
}

// neverWraps reports whether the step can be added to anything below upper.
func (b bounds) neverWraps() bool {
	step, positive := b.positiveStep()
	if !positive {
		return false
	}
	overshoot, _ := b.exactly(num.Sub, step, num.Word(1))
	if overshoot.IsZero() {
		return true
	}
	upper, hasUpper := known(b.upper)
	_, fits := b.exactly(num.Add, upper, overshoot)
	return hasUpper && fits
}
