package num

import "math/big"

// applyWide computes a binary integer operation of any width.
func (o *Operation) applyWide(a, b Value) (Value, Outcome) {
	if result, ok := o.applyDouble(a, b); ok {
		return result, Defined
	}
	width := o.In.Width
	switch o.Kind {
	case Add:
		return o.wrapping(a, b, (*big.Int).Add)
	case Sub:
		return o.wrapping(a, b, (*big.Int).Sub)
	case Mul:
		return o.wrapping(a, b, (*big.Int).Mul)
	case DivS, DivU, RemS, RemU:
		return o.divideWide(a, b)
	case Shl, ShrS, ShrU:
		return o.shiftWide(a, b)
	default:
	}
	x, y := o.integer(a), o.integer(b)
	switch o.Kind {
	case And:
		x.And(x, y)
	case Or:
		x.Or(x, y)
	case Xor:
		x.Xor(x, y)
	case MinS, MinU, MaxS, MaxU:
		if (x.Cmp(y) < 0) == (o.Kind == MinS || o.Kind == MinU) {
			return a, Defined
		}
		return b, Defined
	case AddCarry:
		return Bool(x.Add(x, y).BitLen() > width), Defined
	case MulHighS, MulHighU:
		x.Rsh(x.Mul(x, y), uint(width))
	default: // CmpI
		return Bool(o.IntPredicate.holds(x.Cmp(y))), Defined
	}
	return wrap(x, width), Defined
}

// integer returns an operand as a new number, signed if the operation reads it so.
func (o *Operation) integer(v Value) *big.Int {
	switch o.Kind {
	case DivS, RemS, ShrS, MinS, MaxS, MulHighS, SIToF:
		return v.Signed(o.In.Width)
	case CmpI:
		if o.IntPredicate.IsSigned() {
			return v.Signed(o.In.Width)
		}
	default:
	}
	return v.Unsigned()
}

// wrapping computes an operation that takes the overflow flags.
func (o *Operation) wrapping(a, b Value, compute func(z, x, y *big.Int) *big.Int) (Value, Outcome) {
	width := o.In.Width
	signedWrap := o.Flags&NSW != 0 && !fitsSigned(compute(new(big.Int), a.Signed(width), b.Signed(width)), width)
	x := compute(new(big.Int), a.read(), b.read())
	outcome := o.wrapped(signedWrap, !fitsUnsigned(x, width))
	return wrap(x, width), outcome
}

func (o *Operation) divideWide(a, b Value) (Value, Outcome) {
	if b.IsZero() {
		return Value{}, DivisionByZero
	}
	width := o.In.Width
	quotient, remainder := new(big.Int).QuoRem(o.integer(a), o.integer(b), new(big.Int))
	switch {
	case o.Kind == RemS || o.Kind == RemU:
		return wrap(remainder, width), Defined
	case o.Kind == DivS && !fitsSigned(quotient, width):
		return Value{}, DivisionOverflow
	default:
		return wrap(quotient, width), o.truncated(remainder.Sign() != 0)
	}
}

func (o *Operation) shiftWide(a, b Value) (Value, Outcome) {
	if b.wide != nil || b.low >= uint64(o.In.Width) {
		return Value{}, OversizedShift
	}
	count := uint(b.low)
	if o.Kind == Shl {
		return o.wrapping(a, b, func(z, x, _ *big.Int) *big.Int { return z.Lsh(x, count) })
	}
	x := o.integer(a)
	outcome := o.truncated(x.Sign() != 0 && x.TrailingZeroBits() < count)
	return wrap(x.Rsh(x, count), o.In.Width), outcome
}

func fitsUnsigned(x *big.Int, width int) bool { return x.Sign() >= 0 && x.BitLen() <= width }

func fitsSigned(x *big.Int, width int) bool {
	length := x.BitLen()
	if length == 0 || length < width {
		return true
	}
	// Only the least value needs every bit for its magnitude.
	return x.Sign() < 0 && length == width && x.TrailingZeroBits() == uint(width-1)
}
