package complex

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/math"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// largestGrowth is a whole number whose exponential is finite with room to spare.
func (f *formula) largestGrowth() float64 { return float64(f.reach() * 2 / 3) }

// phase gives the cosine and the sine of z.im. Where z.re is infinite and z.im has
// neither, it gives 1 for the cosine, so that the result is infinite or zero; and for
// the sine 0 if the result vanishes.
func (f *formula) phase(z pair, vanishes *ir.Value) pair {
	cos, sin := f.apply(math.Cos, z.im), f.apply(math.Sin, z.im)
	lost := f.and(f.isInf(z.re), f.isNaN(cos))
	if vanishes != nil {
		sin = f.choose(f.and(lost, vanishes), f.signed(f.number(0), z.im), sin)
	}
	return pair{f.choose(lost, f.number(1), cos), sin}
}

// absorbing multiplies, but gives zero for zero times an infinity or a NaN.
func (f *formula) absorbing(x, y *ir.Value) *ir.Value {
	zero := f.mul(f.signed(f.number(0), x), f.signed(f.number(0), y))
	return f.choose(f.either(pair{x, y}, f.isZero), zero, f.mul(x, y))
}

// grown gives z * k * e^x, where e^x alone may overflow. The three terms that x is cut into are exact.
func (f *formula) grown(z pair, k float64, x *ir.Value) pair {
	limit := f.number(f.largestGrowth())
	rest := f.sub(x, limit)
	second := f.apply(arith.MinimumF, rest, limit)
	third := f.apply(arith.MaximumF, f.sub(rest, limit), f.number(0))
	for _, factor := range []*ir.Value{f.times(f.apply(math.Exp, limit), k), f.apply(math.Exp, second), f.apply(math.Exp, third)} {
		z = pair{f.absorbing(z.re, factor), f.absorbing(z.im, factor)}
	}
	return z
}

// polar gives the number that has a modulus and a phase. A sine of zero stays zero.
func (f *formula) polar(modulus *ir.Value, phase pair) pair {
	return pair{f.mul(modulus, phase.re), f.choose(f.isZero(phase.im), phase.im, f.mul(modulus, phase.im))}
}

func (f *formula) exp(z pair) pair { return f.expWith(z, f.phase(z, f.is(z.re, num.FOLT, 0))) }

func (f *formula) expWith(z, phase pair) pair {
	usual := f.polar(f.apply(math.Exp, z.re), phase)
	if f.roomy {
		return usual
	}
	return f.unless(f.is(z.re, num.FOGT, f.largestGrowth()), usual, func() pair { return f.grown(phase, 1, z.re) })
}

func (f *formula) expm1(z pair) pair {
	phase := f.phase(z, f.is(z.re, num.FOLT, 0))
	w, halfSine := f.expWith(z, phase), f.apply(math.Sin, f.times(z.im, 0.5))
	// e^x cos y - 1 = expm1(x) cos y - 2 sin^2(y/2)
	nearZero := f.dot(f.apply(math.ExpM1, z.re), phase.re, f.times(halfSine, -2), halfSine).hi
	return pair{f.choose(f.is(f.abs(z.re), num.FOLT, 1), nearZero, f.sub(w.re, f.number(1))), w.im}
}

// logModulus gives log|z|. Near the unit circle it goes by excess, which is |z|^2 - 1.
func (f *formula) logModulus(z pair, excess *ir.Value) *ir.Value {
	x, y := f.abs(z.re), f.abs(z.im)
	major, minor := f.apply(arith.MaximumF, x, y), f.apply(arith.MinimumF, x, y)
	slope := f.choose(f.compare(minor, num.FOEQ, major), f.number(1), f.div(minor, major))
	distant := f.outside(major, 0.5, 2)
	base, rest := f.choose(distant, major, f.number(1)), f.choose(distant, f.mul(slope, slope), excess)
	return f.choose(f.either(z, f.isInf), f.number(infinity), f.add(f.apply(math.Log, base), f.times(f.apply(math.Log1p, rest), 0.5)))
}

func (f *formula) log(z pair) pair {
	return pair{f.logModulus(z, f.normPlus(z, f.number(-1))), f.angle(z)}
}

func (f *formula) log1p(z pair) pair {
	w := pair{f.add(z.re, f.number(1)), z.im}
	return pair{f.logModulus(w, f.normPlus(z, f.add(z.re, z.re))), f.angle(w)}
}

// hyperbolic gives sinh z if odd is set, and otherwise cosh z.
func (f *formula) hyperbolic(z pair, odd bool) pair {
	phase := f.phase(z, nil)
	growth := pair{f.apply(math.Cosh, z.re), f.apply(math.Sinh, z.re)}
	if odd {
		growth = growth.swapped()
	}
	usual := pair{f.absorbing(growth.re, phase.re), f.absorbing(growth.im, phase.im)}
	if f.roomy {
		return usual
	}
	x := f.abs(z.re)
	return f.unless(f.is(x, num.FOGT, f.largestGrowth()), usual, func() pair {
		signs := growth.each(func(g *ir.Value) *ir.Value { return f.signed(f.number(1), g) })
		return f.grown(pair{f.mul(phase.re, signs.re), f.mul(phase.im, signs.im)}, 0.5, x)
	})
}

func (f *formula) sin(z pair) pair { return f.hyperbolic(z.swapped(), true).swapped() }
func (f *formula) cos(z pair) pair { return f.hyperbolic(pair{f.neg(z.im), z.re}, false) }
func (f *formula) tan(z pair) pair { return f.tanh(z.swapped()).swapped() }

// tanh is (sinh x cosh x + i sin y cos y) / (sinh^2 x + cos^2 y), in which nothing cancels.
func (f *formula) tanh(z pair) pair {
	phase := f.phase(z, f.isInf(z.re))
	sinh, cosh := f.apply(math.Sinh, z.re), f.apply(math.Cosh, z.re)
	d, swing := f.norm(pair{sinh, phase.re}), f.exactProduct(phase.im, phase.re)
	usual := pair{f.choose(f.isZero(z.re), z.re, f.ratio(f.exactProduct(sinh, cosh), d)), f.choose(f.isZero(z.im), z.im, f.ratio(swing, d))}
	// From here on, e^-2x is lost beside 1.
	x, saturation := f.abs(z.re), float64(f.format().Precision()/2)
	return f.unless(f.is(x, num.FOGT, saturation), usual, func() pair {
		decay := f.apply(math.Exp, f.neg(x))
		re := f.choose(f.isNaN(swing.hi), swing.hi, f.signed(f.number(1), z.re))
		return pair{re, f.mul(f.mul(f.times(swing.hi, 4), decay), decay)}
	})
}

// pow is exp(w log z), where zero times anything is zero: so z^0 and 1^w are always 1.
func (f *formula) pow(z, w pair) pair {
	log := f.log(z)
	damping := f.neg(f.absorbing(w.im, log.im))
	exponent := pair{f.add(f.absorbing(w.re, log.re), damping), f.add(f.absorbing(w.re, log.im), f.absorbing(w.im, log.re))}
	phase := f.phase(exponent, f.is(exponent.re, num.FOLT, 0))
	if f.roomy {
		return f.expWith(exponent, phase)
	}
	// A real power of the modulus errs less than the exponential of a large logarithm, and not at all for 2^10.
	modulus := f.modulus(z)
	power, factor := f.apply(math.PowF, modulus, w.re), f.apply(math.Exp, damping)
	size := f.mul(power, factor)
	unfit := f.and(f.is(f.abs(log.re), num.FOLT, 1), f.is(f.mul(z.re, z.im), num.FUNE, 0))
	for _, x := range []*ir.Value{modulus, power, factor, size} {
		unfit = f.or(unfit, f.outside(x, 0x1p-1022, 0x1p1023))
	}
	return f.unless(unfit, f.polar(size, phase), func() pair { return f.expWith(exponent, phase) })
}

// atan2 is -i log(u / sqrt(uv)), for u = x + iy and v = x - iy. Real operands give the real function.
func (f *formula) atan2(y, x pair) pair {
	ofReals := pair{f.angle(pair{x.re, y.re}), f.number(0)}
	bothReal := f.and(f.both(pair{x.im, y.im}, f.isZero), f.compare(x.re, num.FORD, y.re))

	s := f.scaleOf(x.re, x.im, y.re, y.im)
	// The signs of these decide the side of a branch cut, even where they underflow.
	twice := func(a, b, c, d *ir.Value) *ir.Value {
		sum := f.farDot(f.far(a), f.far(b), f.far(c), f.far(d))
		if !f.roomy {
			sum.e = f.apply(arith.AddI, sum.e, f.with(arith.MulI, s.down, 2))
		}
		return f.times(f.near(sum), 2)
	}
	ofQuotient, ofProduct := twice(x.re, y.re, x.im, y.im), twice(x.re, x.im, y.re, y.im)
	x, y = f.scaled(x, s), f.scaled(y, s)
	u, v := pair{f.sub(x.re, y.im), f.add(x.im, y.re)}, pair{f.add(x.re, y.im), f.sub(x.im, y.re)}

	// Half the angle of u/v is accurate, but may be half a turn from that of u/sqrt(uv).
	half := f.times(f.angle(pair{f.dot(u.re, v.re, u.im, v.im).hi, ofQuotient}), 0.5)
	root := f.sqrt(pair{f.dot(u.re, v.re, f.neg(u.im), v.im).hi, ofProduct})
	rough := f.angle(f.textbookProduct(u, f.conj(root), 0))
	halfTurn := f.angle(pair{f.number(-1), f.neg(f.signed(f.number(0), half))})
	re := f.choose(f.is(f.abs(f.sub(rough, half)), num.FOGT, 1), f.add(half, halfTurn), half)

	// The imaginary part is log(|v| / |u|) / 2, and |v|^2 - |u|^2 is four times skew.
	skew, sizeU, sizeV := f.dot(x.re, y.im, f.neg(x.im), y.re).hi, f.modulus(u), f.modulus(v)
	lesser, greater := f.apply(arith.MinimumF, sizeU, sizeV), f.apply(arith.MaximumF, sizeU, sizeV)
	excess := f.div(f.div(f.times(f.abs(skew), 4), f.add(sizeU, sizeV)), lesser)
	far := f.sub(f.apply(math.Log, greater), f.apply(math.Log, lesser))
	im := f.signed(f.times(f.choose(f.isInf(excess), far, f.apply(math.Log1p, excess)), 0.5), skew)
	return f.choosePair(bothReal, ofReals, pair{re, im})
}
