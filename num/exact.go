package num

import (
	"cmp"
	"math/big"
)

// The general path for floats: compute without error, then round once. It serves
// every format and rounding mode.

type class uint8

const (
	finite class = iota
	infinite
	notANumber
)

// An unrounded is an infinity, a NaN, or the number ±significand * 2^exponent.
type unrounded struct {
	class       class
	negative    bool
	significand *big.Int // never negative; nil unless finite
	exponent    int
}

func fromInteger(x *big.Int, exponent int) unrounded {
	negative := x.Sign() < 0
	return unrounded{negative: negative, significand: x.Abs(x), exponent: exponent}
}

func (x unrounded) isZero() bool { return x.class == finite && x.significand.Sign() == 0 }

// scaled returns a finite x in units of 2^exponent, rounded toward zero.
func (x unrounded) scaled(exponent int) *big.Int {
	z := new(big.Int)
	if shift := x.exponent - exponent; shift >= 0 {
		z.Lsh(x.significand, uint(shift))
	} else {
		z.Rsh(x.significand, uint(-shift))
	}
	if x.negative {
		z.Neg(z)
	}
	return z
}

func (o *Operation) applyExact(a, b, c Value) (Value, Outcome) {
	var result unrounded
	switch in := o.In.Format; o.Kind {
	case SIToF, UIToF:
		result = fromInteger(o.integer(a), 0)
	case FToSI, FToUI:
		return o.exactToInteger(in.decode(a))
	case ExtF, TruncF:
		result = in.decode(a)
	case CmpF:
		x, y := in.decode(a), in.decode(b)
		if x.class == notANumber || y.class == notANumber {
			return Bool(o.FloatPredicate.holdsForNaN()), Defined
		}
		return Bool(o.FloatPredicate.holds(x.compare(y))), Defined
	case Sqrt:
		result = in.decode(a).sqrt(in.Precision())
	case RoundEven, Floor, Ceil, RoundToZero, RoundAway:
		mode, _ := o.Kind.RoundsToWhole()
		result = in.decode(a).whole(mode)
	case FMA:
		result = in.decode(a).multiplyAdd(in.decode(b), in.decode(c), o.Rounding)
	default:
		if o.Kind.IsTranscendental() {
			result = F64.decode(F64.FromFloat64(transcendental(o.Kind, in.Float64(a), in.Float64(b))))
		} else {
			result = o.exactArithmetic(in.decode(a), in.decode(b))
		}
	}
	if result.class == notANumber && o.Out.Format.layout == finiteOnly {
		return Value{}, OutOfRange
	}
	return o.Out.Format.encode(result, o.Rounding), Defined
}

func (o *Operation) exactToInteger(x unrounded) (Value, Outcome) {
	if x.class != finite {
		return Value{}, OutOfRange
	}
	whole, width := x.scaled(0), o.Out.Width
	if o.Kind == FToSI && fitsSigned(whole, width) || o.Kind == FToUI && fitsUnsigned(whole, width) {
		return wrap(whole, width), Defined
	}
	return Value{}, OutOfRange
}

func (o *Operation) exactArithmetic(x, y unrounded) unrounded {
	if x.class == notANumber || y.class == notANumber {
		skipsNaN := o.Kind == MaxNumF || o.Kind == MinNumF
		if (x.class == notANumber) == skipsNaN {
			return y
		}
		return x
	}
	switch o.Kind {
	case AddF:
		return x.add(y, o.Rounding)
	case SubF:
		y.negative = !y.negative
		return x.add(y, o.Rounding)
	case MulF:
		return x.multiply(y)
	case DivF:
		return x.divide(y, o.In.Format.Precision())
	case RemF:
		return x.remainder(y)
	default:
		order := x.compare(y)
		less := order < 0 || order == 0 && x.negative
		if less == (o.Kind == MinimumF || o.Kind == MinNumF) {
			return x
		}
		return y
	}
}

// compare orders two values, neither of them NaN. The two zeros are equal.
func (x unrounded) compare(y unrounded) int {
	if x.class == infinite || y.class == infinite {
		return cmp.Compare(x.infinitySign(), y.infinitySign())
	}
	exponent := min(x.exponent, y.exponent)
	return x.scaled(exponent).Cmp(y.scaled(exponent))
}

func (x unrounded) infinitySign() int {
	switch {
	case x.class != infinite:
		return 0
	case x.negative:
		return -1
	default:
		return 1
	}
}

// add needs the rounding mode only for the sign of a zero sum.
func (x unrounded) add(y unrounded, mode Rounding) unrounded {
	switch {
	case x.infinitySign()*y.infinitySign() < 0:
		return unrounded{class: notANumber}
	case x.class == infinite:
		return x
	case y.class == infinite:
		return y
	}
	exponent := min(x.exponent, y.exponent)
	total := x.scaled(exponent)
	sum := fromInteger(total.Add(total, y.scaled(exponent)), exponent)
	if sum.isZero() {
		sum.negative = x.negative && y.negative || x.negative != y.negative && mode == Downward
	}
	return sum
}

func (x unrounded) multiply(y unrounded) unrounded {
	product := unrounded{negative: x.negative != y.negative}
	switch {
	case x.class == finite && y.class == finite:
		product.significand = new(big.Int).Mul(x.significand, y.significand)
		product.exponent = x.exponent + y.exponent
	case x.isZero() || y.isZero():
		product.class = notANumber
	default:
		product.class = infinite
	}
	return product
}

// divide returns a number that rounds to the given precision as x/y does.
func (x unrounded) divide(y unrounded, precision int) unrounded {
	quotient := unrounded{negative: x.negative != y.negative}
	switch {
	case x.class == infinite && y.class == infinite, x.isZero() && y.isZero():
		quotient.class = notANumber
	case x.class == infinite, y.isZero():
		quotient.class = infinite
	case y.class == infinite:
		quotient.significand = new(big.Int)
	default:
		// Two bits past the precision: one for the half, one for all that follows.
		shift := y.significand.BitLen() + precision + 2
		digits, rest := new(big.Int).Lsh(x.significand, uint(shift)), new(big.Int)
		if digits.QuoRem(digits, y.significand, rest); rest.Sign() != 0 {
			digits.SetBit(digits, 0, 1)
		}
		quotient.significand, quotient.exponent = digits, x.exponent-y.exponent-shift
	}
	return quotient
}

func (x unrounded) remainder(y unrounded) unrounded {
	switch {
	case x.class == infinite, y.isZero():
		return unrounded{class: notANumber}
	case y.class == infinite:
		return x
	}
	exponent := min(x.exponent, y.exponent)
	rest := x.scaled(exponent)
	result := fromInteger(rest.Rem(rest, y.scaled(exponent)), exponent)
	result.negative = x.negative
	return result
}

func (x unrounded) multiplyAdd(y, z unrounded, mode Rounding) unrounded {
	if x.class == notANumber || y.class == notANumber || z.class == notANumber {
		return unrounded{class: notANumber}
	}
	product := x.multiply(y)
	if product.class == notANumber {
		return product
	}
	return product.add(z, mode)
}

// sqrt returns a number that rounds to the given precision as the square root of x does.
func (x unrounded) sqrt(precision int) unrounded {
	switch {
	case x.negative && !x.isZero():
		return unrounded{class: notANumber}
	case x.class != finite:
		return x
	}
	// As in divide, there are two bits past the precision. The exponent must be even.
	exponent := (x.exponent - 2*(precision+2)) &^ 1
	square := x.scaled(exponent)
	root := new(big.Int).Sqrt(square)
	if new(big.Int).Mul(root, root).Cmp(square) != 0 {
		root.SetBit(root, 0, 1)
	}
	return unrounded{negative: x.negative, significand: root, exponent: exponent / 2}
}

// whole rounds x to a whole number, which keeps its sign even if it is zero.
func (x unrounded) whole(mode Rounding) unrounded {
	if x.class != finite || x.exponent >= 0 || x.isZero() {
		return x
	}
	return unrounded{negative: x.negative, significand: x.units(0, mode)}
}

// units returns the magnitude of a finite x other than zero, rounded to a whole number of 2^exponent.
func (x unrounded) units(exponent int, mode Rounding) *big.Int {
	kept := x.scaled(exponent)
	kept.Abs(kept)
	if excess := exponent - x.exponent; excess > 0 {
		half := x.significand.Bit(excess-1) != 0
		rest := x.significand.TrailingZeroBits() < uint(excess-1)
		if mode.roundsAway(x.negative, kept.Bit(0) != 0, half, rest) {
			kept.Add(kept, big.NewInt(1))
		}
	}
	return kept
}
