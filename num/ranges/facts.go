package ranges

import "github.com/assay/assay/num"

// Fault returns the fault that o has on every pair of members, or [num.Defined] if
// that is not certain. Poison is not a fault.
func Fault(o *num.Operation, a, b Range) num.Outcome {
	if !o.Kind.IsDivision() || !prepare(o, &a, &b) || a.isEmpty() {
		return num.Defined
	}
	divisor, ok := b.Constant()
	if !ok {
		return num.Defined
	}
	// A fault that zero suffers does not depend on the dividend.
	dividend, _ := a.Constant()
	if _, outcome := o.Apply(dividend, divisor); outcome.IsFault() {
		return outcome
	}
	return num.Defined
}

// Same returns the operand, 0 or 1, that every defined result equals: x&255 for a
// byte, x%10 for a digit, a minimum that is decided. A conversion has none, since
// its types may differ where its widths do not.
func Same(o *num.Operation, a, b Range) (operand int, ok bool) {
	if !prepare(o, &a, &b) || a.isEmpty() || b.isEmpty() {
		return 0, false
	}
	switch unchanged(o.Kind, &a, &b) {
	case &a:
		return 0, true
	case &b:
		return 1, true
	}
	return 0, false
}

// unchanged returns whichever of a and b is the result, or nil.
func unchanged(kind num.Kind, a, b *Range) *Range {
	var first, second bool
	switch kind {
	case num.Add, num.Xor:
		first, second = b.is(0), a.is(0)
	case num.Sub, num.Shl, num.ShrS, num.ShrU:
		first = b.is(0)
	case num.Mul:
		first, second = b.is(1), a.is(1)
	case num.DivS, num.DivU:
		first = b.is(1)
	case num.RemU:
		first = !possible(num.UGE, a, b)
	case num.RemS:
		first = a.signedLength <= wordWidth && b.signedLength <= wordWidth && lesserMagnitude(a, b)
	case num.And:
		first, second = covers(b, a), covers(a, b)
	case num.Or:
		first, second = covers(a, b), covers(b, a)
	case num.MinS, num.MinU, num.MaxS, num.MaxU:
		loses := negated(keeps(kind))
		first, second = !possible(loses, a, b), !possible(loses, b, a)
	default:
	}
	switch {
	case first:
		return a
	case second:
		return b
	}
	return nil
}

func lesserMagnitude(a, b *Range) bool { return a.magnitude().hi < b.magnitude().lo }

// covers reports whether every bit that may be set in b is set in a.
func covers(a, b *Range) bool {
	if a.isWide() && b.unsignedLength > wordWidth && (a.signedLength > wordWidth || a.s.hi >= 0) {
		return false
	}
	return a.known.ones|b.known.zeros == num.Mask(min(a.size(), wordWidth))
}
