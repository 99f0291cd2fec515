package num

// applyFloat computes an operation that takes or gives a float.
func (o *Operation) applyFloat(a, b, c Value) (result Value, outcome Outcome) {
	switch {
	case o.Kind == NegF:
		result = o.In.Format.negate(a)
	case o.Kind == AbsF, o.Kind == CopySign:
		if result = a; a.IsNegative(o.In.Width) != (o.Kind == CopySign && b.IsNegative(o.In.Width)) {
			result = o.In.Format.negate(a)
		}
	case o.Rounding == NearestEven && o.In.isNative() && o.Out.isNative():
		result.low, outcome = o.applyNative(a.low, b.low, c.low)
	default:
		result, outcome = o.applyExact(a, b, c)
	}
	if o.Flags&(NoNaN|NoInf) == 0 {
		return result, outcome
	}
	for _, operand := range []Value{a, b, c}[:o.Kind.Arity()] {
		if outcome == Defined {
			outcome = o.checkFastMath(o.In.Format, operand)
		}
	}
	if outcome == Defined {
		outcome = o.checkFastMath(o.Out.Format, result)
	}
	return result, outcome
}

// checkFastMath says whether an operand or result breaks a fastmath promise.
func (o *Operation) checkFastMath(f *Format, v Value) Outcome {
	switch {
	case f == nil:
		return Defined
	case o.Flags&NoNaN != 0 && f.IsNaN(v):
		return UnexpectedNaN
	case o.Flags&NoInf != 0 && f.IsInf(v):
		return UnexpectedInf
	default:
		return Defined
	}
}

func (t Type) isNative() bool {
	return t.Width <= wordWidth && (t.Format == nil || t.Format.isNative())
}
