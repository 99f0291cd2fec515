package complex

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// This file makes up for the precision and the range that a working type lacks when it is not roomy.

// A twofold is a number as the sum of its rounding and what that lost. lo is nil in a roomy type.
type twofold struct{ hi, lo *ir.Value }

func (f *formula) exactSum(x, y *ir.Value) twofold {
	sum := f.add(x, y)
	fromY := f.sub(sum, x)
	return twofold{sum, f.add(f.sub(x, f.sub(sum, fromY)), f.sub(y, fromY))}
}

func (f *formula) exactProduct(x, y *ir.Value) twofold {
	product := f.mul(x, y)
	if f.roomy {
		return twofold{hi: product}
	}
	return twofold{product, f.fma(x, y, f.neg(product))}
}

// corrected adds a small correction to x. One that is zero or NaN is left out, which keeps x's signed zero or infinity.
func (f *formula) corrected(x, correction *ir.Value) *ir.Value {
	return f.choose(f.is(correction, num.FONE, 0), f.add(x, correction), x)
}

// dot gives a*b + c*d, however much of it cancels.
func (f *formula) dot(a, b, c, d *ir.Value) twofold {
	p, q := f.exactProduct(a, b), f.exactProduct(c, d)
	if f.roomy {
		return twofold{hi: f.add(p.hi, q.hi)}
	}
	sum, lost := f.exactSum(p.hi, q.hi), f.exactSum(p.lo, q.lo)
	small := f.add(sum.lo, lost.hi)
	hi := f.corrected(sum.hi, small)
	return twofold{hi, f.add(f.sub(small, f.sub(hi, sum.hi)), lost.lo)}
}

// norm gives the square of the modulus.
func (f *formula) norm(z pair) twofold { return f.dot(z.re, z.re, z.im, z.im) }

// normPlus gives the square of the modulus plus x, however much of it cancels.
func (f *formula) normPlus(z pair, x *ir.Value) *ir.Value {
	p, q := f.exactProduct(z.re, z.re), f.exactProduct(z.im, z.im)
	terms, passes := []*ir.Value{p.lo, q.lo, x, p.hi, q.hi}, 2
	if f.roomy {
		terms, passes = terms[2:], 1
	}
	// A pass keeps the total, and gathers more of it in the last term.
	for range passes {
		for i := 1; i < len(terms); i++ {
			sum := f.exactSum(terms[i], terms[i-1])
			terms[i], terms[i-1] = sum.hi, sum.lo
		}
	}
	total := terms[0]
	for _, term := range terms[1:] {
		total = f.add(total, term)
	}
	return total
}

func (f *formula) ratio(n, d twofold) *ir.Value {
	q := f.div(n.hi, d.hi)
	if f.roomy {
		return q
	}
	remainder := f.add(f.fma(f.neg(q), d.hi, n.hi), f.sub(n.lo, f.mul(q, d.lo)))
	return f.corrected(q, f.div(remainder, d.hi))
}

// exponentBits counts those of the working type: f64, f80 or f128.
func (f *formula) exponentBits() int {
	if f.work == ir.F64 {
		return 11
	}
	return 15
}

// reach is the greatest k for which 2^k and 2^-k are both normal. It is even.
func (f *formula) reach() int64 { return 1<<(f.exponentBits()-1) - 2 }

// with applies an integer op to x and a constant.
func (f *formula) with(def *ir.OpDef, x *ir.Value, k int64) *ir.Value {
	return f.apply(def, x, f.integer(x.Type(), k))
}

func (f *formula) clamp(e *ir.Value, limit int64) *ir.Value {
	return f.with(arith.MaxSI, f.with(arith.MinSI, e, limit), -limit)
}

func (f *formula) exponentPlace() (bits ir.Type, shift int64) {
	width := f.format().Width
	return f.Context().IntegerType(width), int64(width - 1 - f.exponentBits())
}

// exponent gives the i32 e, within reach, for which |x| / 2^e is nearest to lying from 1 up to 2.
func (f *formula) exponent(x *ir.Value) *ir.Value {
	bits, shift := f.exponentPlace()
	biased := f.Value(arith.TruncI, ir.I32, f.with(arith.ShRUI, f.Value(arith.Bitcast, bits, f.abs(x)), shift))
	return f.clamp(f.with(arith.SubI, biased, f.reach()+1), f.reach())
}

// shifted gives x * 2^e for an e within reach, or x for nil.
func (f *formula) shifted(x, e *ir.Value) *ir.Value {
	if e == nil {
		return x
	}
	return f.mul(x, f.powerOfTwo(e))
}

func (f *formula) powerOfTwo(e *ir.Value) *ir.Value {
	bits, shift := f.exponentPlace()
	one := arith.Const(&f.Builder, f.Context().IntegerAttr(bits, f.format().FromFloat64(1)))
	return f.Value(arith.Bitcast, f.work, f.apply(arith.AddI, one, f.with(arith.ShLI, f.Value(arith.ExtSI, bits, e), shift)))
}

// A scale is an even power of two that brings numbers near 1, so that their squares are in range.
// Its exponents are nil in a roomy type.
type scale struct{ down, up, rootDown, rootUp *ir.Value }

func (f *formula) scaleOf(first *ir.Value, rest ...*ir.Value) scale {
	if f.roomy {
		return scale{}
	}
	e := f.exponent(first)
	for _, x := range rest {
		e = f.apply(arith.MaxSI, e, f.exponent(x))
	}
	root := f.with(arith.ShRSI, e, 1)
	up := f.apply(arith.AddI, root, root)
	return scale{f.with(arith.MulI, up, -1), up, f.with(arith.MulI, root, -1), root}
}

func (f *formula) scaled(z pair, s scale) pair {
	return pair{f.shifted(z.re, s.down), f.shifted(z.im, s.down)}
}

// A far is m * 2^e, with an exponent that has no bounds. e is nil in a roomy type.
type far struct {
	m twofold
	e *ir.Value
}

func (f *formula) far(x *ir.Value) far {
	if f.roomy {
		return far{m: twofold{hi: x}}
	}
	e := f.exponent(x)
	m := f.shifted(x, f.with(arith.MulI, e, -1))
	// A product with zero must count as less than any other.
	return far{twofold{hi: m}, f.choose(f.isZero(x), f.integer(ir.I32, -4*f.reach()), e)}
}

func (f *formula) farNeg(x far) far { return far{twofold{hi: f.neg(x.m.hi)}, x.e} }

// farDot is dot, without overflow or underflow.
func (f *formula) farDot(a, b, c, d far) far {
	if f.roomy {
		return far{m: f.dot(a.m.hi, b.m.hi, c.m.hi, d.m.hi)}
	}
	left, right := f.apply(arith.AddI, a.e, b.e), f.apply(arith.AddI, c.e, d.e)
	e := f.apply(arith.MaxSI, left, right)
	// Half the reach makes a term negligible, yet never zero.
	aligned := func(x far, own *ir.Value) *ir.Value {
		return f.shifted(x.m.hi, f.clamp(f.apply(arith.SubI, own, e), f.reach()/2))
	}
	return far{f.dot(aligned(a, left), b.m.hi, aligned(c, right), d.m.hi), e}
}

func (f *formula) farRatio(n, d far) *ir.Value {
	if f.roomy {
		return f.ratio(n.m, d.m)
	}
	return f.near(far{twofold{hi: f.ratio(n.m, d.m)}, f.apply(arith.SubI, n.e, d.e)})
}

// near rounds to the working type.
func (f *formula) near(x far) *ir.Value {
	if f.roomy {
		return x.m.hi
	}
	e := f.clamp(x.e, 2*f.reach())
	half := f.with(arith.ShRSI, e, 1)
	return f.shifted(f.shifted(x.m.hi, half), f.apply(arith.SubI, e, half))
}
