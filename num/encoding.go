package num

import "math/big"

// A magnitude is a pattern without its sign, and without the leading one that x87
// stores: the exponent field above the fraction. Magnitudes order as their
// numbers do, and consecutive ones are neighbours.

// greatestFinite returns the magnitude of the greatest number. The next one up
// is the infinity or the NaN, in formats that have it there.
func (f *Format) greatestFinite() *big.Int {
	var end *big.Int
	switch f.layout {
	case ieee, x87:
		end = big.NewInt(int64(2*f.bias + 1))
		end.Lsh(end, uint(f.fractionBits))
	case allOnesNaN:
		end = new(big.Int).SetUint64(Mask(f.Width - 1))
	case powersOfTwo:
		end = new(big.Int).SetUint64(Mask(f.Width))
	case minusZeroNaN, finiteOnly:
		end = powerOfTwo(f.Width - 1)
	}
	return end.Sub(end, big.NewInt(1))
}

func (f *Format) decode(v Value) unrounded {
	if f.layout == powersOfTwo {
		if v.low == Mask(f.Width) {
			return unrounded{class: notANumber}
		}
		return unrounded{significand: big.NewInt(1), exponent: int(v.low) - f.bias}
	}
	pattern := v.Unsigned()
	pattern.SetBit(pattern, f.Width-1, 0)
	storedBits := f.fractionBits
	if f.layout == x87 {
		storedBits++
	}
	biased := int(new(big.Int).Rsh(pattern, uint(storedBits)).Int64())
	significand := wrap(pattern, storedBits).Unsigned()
	if biased != 0 && f.layout != x87 {
		significand.SetBit(significand, f.fractionBits, 1)
	}
	x := unrounded{class: f.classify(v, biased, significand), negative: v.IsNegative(f.Width)}
	if x.class == finite {
		x.significand, x.exponent = significand, max(biased, 1)-f.bias-f.fractionBits
	}
	return x
}

func (f *Format) classify(v Value, biased int, significand *big.Int) class {
	switch f.layout {
	case ieee, x87:
		switch topExponent := biased == 2*f.bias+1; {
		case biased != 0 && significand.Bit(f.fractionBits) == 0: // x87 refuses these
			return notANumber
		case topExponent && significand.TrailingZeroBits() == uint(f.fractionBits):
			return infinite
		case topExponent:
			return notANumber
		}
	case allOnesNaN:
		if v.low|f.signBit() == Mask(f.Width) {
			return notANumber
		}
	case minusZeroNaN:
		if v.low == f.signBit() {
			return notANumber
		}
	case finiteOnly, powersOfTwo:
	}
	return finite
}

// encode rounds x to the format.
func (f *Format) encode(x unrounded, mode Rounding) Value {
	switch x.class {
	case notANumber:
		return f.quietNaN()
	case infinite:
		return f.overflow(x.negative)
	default:
	}
	magnitude, limit := f.roundMagnitude(x, mode), f.greatestFinite()
	switch {
	case magnitude.Cmp(limit) <= 0:
		return f.pack(x.negative, magnitude)
	case mode.roundsAway(x.negative, true, true, true):
		return f.overflow(x.negative)
	default:
		return f.pack(x.negative, limit)
	}
}

// roundMagnitude rounds a finite x as if the exponent had no upper limit.
func (f *Format) roundMagnitude(x unrounded, mode Rounding) *big.Int {
	if x.isZero() {
		return new(big.Int)
	}
	top := max(x.exponent+x.significand.BitLen()-1, f.minExponent())
	kept := x.units(top-f.fractionBits, mode)
	if f.layout == powersOfTwo && kept.Sign() != 0 {
		top-- // no exponent is set aside for subnormals
	}
	// The leading one adds 1 to the exponent field, and so does a carry out of it.
	field := big.NewInt(int64(top - f.minExponent()))
	return kept.Add(kept, field.Lsh(field, uint(f.fractionBits)))
}

// roundsAway reports whether to round away from zero, given the last bit kept,
// the first bit lost and whether any later bit was set.
func (mode Rounding) roundsAway(negative, odd, half, rest bool) bool {
	switch mode {
	case NearestEven:
		return half && (rest || odd)
	case NearestAway:
		return half
	case Downward:
		return negative && (half || rest)
	case Upward:
		return !negative && (half || rest)
	default:
		return false
	}
}

// overflow returns what stands for an infinity.
func (f *Format) overflow(negative bool) Value {
	limit := f.greatestFinite()
	switch f.layout {
	case ieee, x87:
		return f.pack(negative, limit.Add(limit, big.NewInt(1)))
	case finiteOnly:
		return f.pack(negative, limit)
	default:
		return f.quietNaN()
	}
}

func (f *Format) quietNaN() Value {
	if f.layout == finiteOnly {
		return Value{}
	}
	pattern := f.greatestFinite()
	pattern.Add(pattern, big.NewInt(1))
	if f.layout == ieee || f.layout == x87 {
		pattern.SetBit(pattern, f.fractionBits-1, 1)
	}
	return f.pack(false, pattern)
}

// pack turns a sign and a magnitude, which it adopts, into a pattern.
func (f *Format) pack(negative bool, magnitude *big.Int) Value {
	if f.layout == x87 && magnitude.BitLen() > f.fractionBits {
		fraction := FromBig(magnitude, f.fractionBits).low
		magnitude.Rsh(magnitude, uint(f.fractionBits)).Lsh(magnitude, wordWidth)
		magnitude.Or(magnitude, new(big.Int).SetUint64(1<<uint(f.fractionBits)|fraction))
	}
	if negative {
		return f.negate(FromWide(magnitude))
	}
	return FromWide(magnitude)
}
