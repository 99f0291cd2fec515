package complex

import (
	"math/big"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/math"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// As in Annex G of the C standard, a number with an infinite part is infinite even if its other part is NaN.

// The variants of complex.mul that its expansion builds. Only these are outlined.
const (
	// carefulMul is the rare path.
	carefulMul = "careful"
	// wholeMul is all of a product in a long function.
	wholeMul = "whole"
)

// longFunction is the number of ops beyond which a function has no room for more products, of some 30 ops each.
const longFunction = 1 << 14

func outlineMul(op *ir.Op) (uint64, bool) {
	steps, _ := outlineAlgebraic(op)
	return steps, prim.VariantOf(op) != ""
}

func expandMul(x *ir.Expansion, op *ir.Op) bool {
	f, t := newFormula(x, op), op.Result(0).Type()
	variant := func(name string, flags ir.Attr, operands ...*ir.Value) *ir.Value {
		spec := ir.Spec{Operands: operands, Results: []ir.Type{t}, Properties: []ir.Attr{flags}, Attrs: prim.Variant(x.Context(), name)}
		return x.Build(op.Def(), &spec).Result(0)
	}
	careful := func(z, w pair) pair {
		if f.flags&promises == 0 {
			return f.parts(variant(carefulMul, nil, op.Operand(0), op.Operand(1)))
		}
		return f.parts(variant(carefulMul, nil, x.Value(Create, t, z.re, z.im), x.Value(Create, t, w.re, w.im)))
	}
	switch {
	case prim.VariantOf(op) == carefulMul:
		return f.give(f.narrow(f.carefulProduct(f.widen(f.operand(0)), f.widen(f.operand(1)))))
	case ir.WidthOf(f.part) < num.F16.Width: // these overflow early, and some do not show it
		return f.give(careful(f.operand(0), f.operand(1)))
	case f.flags&promises == promises:
		return f.replace(f.textbookProduct(f.parts(op.Operand(0)), f.parts(op.Operand(1)), f.flags))
	case f.work == ir.F64 && f.branches && op.Block().Region().Unit().NumOps() > longFunction: // wider ones would cost other fuel
		x.Replace(op, variant(wholeMul, op.Property(0), op.Operands()...))
		return true
	default:
		z, w := f.operand(0), f.operand(1)
		return f.give(f.rescued(f.textbookProduct(z, w, f.flags&^promises), func() pair { return careful(z, w) }))
	}
}

// textbookProduct rounds each step to the operands' type, and so has the bits that C and MLIR's own lowering give.
func (f *formula) textbookProduct(z, w pair, flags num.Flags) pair {
	mul := func(x, y *ir.Value) *ir.Value { return f.flagged(arith.MulF, flags, x, y) }
	return pair{
		f.flagged(arith.SubF, flags, mul(z.re, w.re), mul(z.im, w.im)),
		f.flagged(arith.AddF, flags, mul(z.re, w.im), mul(z.im, w.re)),
	}
}

// rescued replaces a result that may not be finite.
func (f *formula) rescued(z pair, careful func() pair) pair {
	return f.unless(f.notFinite(f.add(z.re, z.im)), z, careful)
}

func (f *formula) product(z, w pair) pair {
	return f.rescued(f.textbookProduct(z, w, 0), func() pair { return f.carefulProduct(z, w) })
}

// carefulProduct overflows only if the product does, and keeps an infinite factor from turning into NaNs.
func (f *formula) carefulProduct(z, w pair) pair {
	result := f.textbookProduct(z, w, 0)
	infiniteZ, infiniteW := f.either(z, f.isInf), f.either(w, f.isInf)
	infinite := f.or(infiniteZ, infiniteW)
	if !f.roomy {
		// What underflows here is negligible beside a term that overflowed, but not beside an infinite factor.
		down := f.choose(infinite, f.number(1), f.powerOfTwo(f.integer(ir.I32, -f.reach()/2-2)))
		again := f.textbookProduct(f.stretched(z, down), f.stretched(w, down), 0).each(func(x *ir.Value) *ir.Value {
			return f.div(f.div(x, down), down)
		})
		result = pair{f.choose(f.notFinite(result.re), again.re, result.re), f.choose(f.notFinite(result.im), again.im, result.im)}
	}
	// Of an infinite factor only the direction counts.
	tamed := func(z pair, infinite *ir.Value) pair {
		return z.each(func(x *ir.Value) *ir.Value {
			kept := f.choose(f.or(infinite, f.isNaN(x)), f.number(0), x)
			return f.choose(f.isInf(x), f.apply(math.CopySign, f.number(1), x), kept)
		})
	}
	towards := f.textbookProduct(tamed(z, infiniteZ), tamed(w, infiniteW), 0)
	return f.choosePair(f.and(f.both(result, f.isNaN), infinite), f.stretched(towards, f.number(infinity)), result)
}

// direction gives each infinite part the magnitude unit, and each other part zero.
func (f *formula) direction(z pair, unit float64) pair {
	return z.each(func(x *ir.Value) *ir.Value { return f.signed(f.choose(f.isInf(x), f.number(unit), f.number(0)), x) })
}

func (f *formula) stretched(z pair, by *ir.Value) pair { return pair{f.mul(z.re, by), f.mul(z.im, by)} }

func (f *formula) conj(z pair) pair { return pair{z.re, f.neg(z.im)} }

// quotient moves the sign of the divisor's greater part into the dividend and out again. That
// gives zeros the signs that they have by Smith's method, which MLIR and GCC use.
func (f *formula) quotient(z, w pair) pair {
	sign := f.signed(f.number(1), f.choose(f.compare(f.abs(w.re), num.FOLT, f.abs(w.im)), w.im, w.re))
	u := f.stretched(z, sign)
	re, im, norm := f.dot(u.re, w.re, u.im, w.im), f.dot(u.im, w.re, f.neg(u.re), w.im), f.norm(w)
	usual := f.stretched(pair{f.ratio(re, norm), f.ratio(im, norm)}, sign)
	orLimit := func(result pair) pair {
		return f.unless(f.both(result, f.isNaN), result, func() pair { return f.limitOfQuotient(z, w) })
	}
	if f.roomy {
		return orLimit(usual)
	}
	extreme := func(x twofold) *ir.Value { return f.outside(x.hi, 0x1p-400, 0x1p400) }
	return f.unless(f.or(f.or(extreme(re), extreme(im)), extreme(norm)), usual, func() pair {
		a, b, c, d := f.far(u.re), f.far(u.im), f.far(w.re), f.far(w.im)
		norm := f.farDot(c, c, d, d)
		return orLimit(f.stretched(pair{f.farRatio(f.farDot(a, c, b, d), norm), f.farRatio(f.farDot(b, c, f.farNeg(a), d), norm)}, sign))
	})
}

// limitOfQuotient divides by zero, divides an infinity, or divides by one. Anything else that comes here gives NaNs.
func (f *formula) limitOfQuotient(z, w pair) pair {
	ofInfinity := f.stretched(f.textbookProduct(f.direction(z, 1), f.conj(w), 0), f.number(infinity))
	// Halves keep the sums finite.
	byInfinity := f.stretched(f.textbookProduct(z, f.conj(f.direction(w, 0.5)), 0), f.number(0))
	byZero := f.stretched(z, f.signed(f.number(infinity), w.re))
	return f.choosePair(f.both(w, f.isZero), byZero, f.choosePair(f.either(w, f.isInf), byInfinity, ofInfinity))
}

// length gives the modulus of a number whose squares are in range.
func (f *formula) length(z pair) *ir.Value {
	norm := f.norm(z)
	root := f.apply(math.Sqrt, norm.hi)
	if !f.roomy {
		root = f.corrected(root, f.div(f.add(f.fma(f.neg(root), root, norm.hi), norm.lo), f.add(root, root)))
	}
	return f.choose(f.either(z, f.isInf), f.number(infinity), root)
}

func (f *formula) modulus(z pair) *ir.Value {
	s := f.scaleOf(z.re, z.im)
	return f.shifted(f.length(f.scaled(z, s)), s.up)
}

func (f *formula) angle(z pair) *ir.Value { return f.apply(math.Atan2, z.im, z.re) }

func (f *formula) sign(z pair) pair {
	small := f.scaled(z, f.scaleOf(z.re, z.im))
	length := f.length(small)
	return f.choosePair(f.isZero(length), z, pair{f.div(small.re, length), f.div(small.im, length)})
}

// majorRoot gives the greater magnitude among the parts of the square root, by a sum in which nothing cancels.
func (f *formula) majorRoot(z pair, length *ir.Value) *ir.Value {
	return f.apply(math.Sqrt, f.times(f.add(f.abs(z.re), length), 0.5))
}

// placed puts the magnitudes of a square root's parts in their places, on the side of the branch cut where z is.
func (f *formula) placed(z pair, major, minor *ir.Value) pair {
	root := f.choosePair(f.is(z.re, num.FOLT, 0), pair{minor, major}, pair{major, minor})
	return pair{root.re, f.signed(root.im, z.im)}
}

func (f *formula) sqrt(z pair) pair {
	s := f.scaleOf(z.re, z.im)
	small := f.scaled(z, s)
	major := f.shifted(f.majorRoot(small, f.length(small)), s.rootUp)
	minor := f.choose(f.isZero(major), major, f.div(f.abs(z.im), f.add(major, major)))
	return f.choosePair(f.isInf(z.im), pair{f.number(infinity), z.im}, f.placed(z, major, minor))
}

// rsqrt is the conjugate of the square root, over the modulus.
func (f *formula) rsqrt(z pair) pair {
	s := f.scaleOf(z.re, z.im)
	small := f.scaled(z, s)
	length := f.length(small)
	root := f.majorRoot(small, length)
	major := f.div(f.shifted(root, s.rootDown), length)
	minor := f.div(f.shifted(f.abs(small.im), s.rootDown), f.mul(f.add(root, root), length))
	sizes := f.choosePair(f.isInf(length), pair{f.number(0), f.number(0)}, pair{major, minor})
	return f.conj(f.placed(z, f.choose(f.isZero(length), f.number(infinity), sizes.re), sizes.im))
}

// longestUnrolled bounds the bits of a constant exponent, where no loop is possible.
const longestUnrolled = 64

// outlinePowI charges for each bit that the exponent may have, as math.ipowi does.
func outlinePowI(op *ir.Op) (uint64, bool) {
	exponent, _ := ir.NumType(op.Operand(1).Type())
	steps, _ := outlineAlgebraic(op)
	return steps + (1+steps/4)*(&num.Operation{Kind: num.PowS, In: exponent, Out: exponent}).Steps(), true
}

// expandPowI squares and multiplies, from the exponent's highest bit down.
func expandPowI(x *ir.Expansion, op *ir.Op) bool {
	f, n := newFormula(x, op), op.Operand(1)
	var known *big.Int
	if bits, ok := ir.NumberOf(n.Constant()); ok {
		known = bits.Signed(ir.WidthOf(n.Type()))
	}
	unrolled := known != nil && known.BitLen() <= longestUnrolled
	if !unrolled && !f.branches {
		return false
	}
	f.roomy = false // a power may have any size
	z, one := f.widen(f.operand(0)), pair{f.number(1), f.number(0)}
	if !unrolled {
		if ir.WidthOf(n.Type()) < ir.WidthOf(ir.I64) {
			n = f.Value(arith.ExtSI, ir.I64, n)
		}
		zero, power := f.integer(n.Type(), 0), f.loopedPower(z, f.apply(math.AbsI, f.apply(prim.Freeze, n)))
		power = f.unless(arith.Cmp(&f.Builder, num.SLT, n, zero), power, func() pair { return f.quotient(one, power) })
		return f.give(f.narrow(f.choosePair(arith.Cmp(&f.Builder, num.EQ, n, zero), one, power)))
	}
	power, magnitude := z, new(big.Int).Abs(known)
	for bit := magnitude.BitLen() - 2; bit >= 0; bit-- {
		if power = f.product(power, power); magnitude.Bit(bit) == 1 {
			power = f.product(power, z)
		}
	}
	switch known.Sign() {
	case 0:
		power = one
	case -1:
		power = f.quotient(one, power)
	}
	return f.give(f.narrow(power))
}

// loopedPower takes an unsigned exponent that is not poison. It gives z for 0.
func (f *formula) loopedPower(z pair, n *ir.Value) pair {
	t := n.Type()
	first := f.with(arith.AddI, f.apply(math.CtLZ, n), 1)
	loop := f.Build(scf.For, &ir.Spec{
		Operands: []*ir.Value{first, f.integer(t, int64(ir.WidthOf(t))), f.integer(t, 1), z.re, z.im},
		Results:  []ir.Type{f.work, f.work},
		Regions:  []*ir.Region{f.NewRegion(scf.For)},
	})
	body := f.NewBlock(loop.Region(0), t, f.work, f.work)
	f.fill(body, func() pair {
		place, power := body.Args()[0], pair{body.Args()[1], body.Args()[2]}
		square := f.product(power, power)
		isSet := arith.Cmp(&f.Builder, num.SLT, f.apply(arith.ShLI, n, place), f.integer(t, 0))
		return f.unless(isSet, square, func() pair { return f.product(square, z) })
	})
	return pair{loop.Result(0), loop.Result(1)}
}
