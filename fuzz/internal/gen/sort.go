package gen

import (
	"math"
	"math/big"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// A sort is a kind of type whose values ordinary ops take and give.
type sort struct {
	// needs are the ops without which it is left out.
	needs  string
	weight int
	has    func(ir.Type) bool
	// draw returns a type of the sort, and literal one of that type's values.
	draw    func(p *program) ir.Type
	literal func(p *program, t ir.Type) ir.Attr
	// write writes a constant or an input.
	write func(p *program, v *value) *value
	// observe has the checksum depend on v.
	observe func(p *program, v *value)
}

func sorts() []*sort {
	return []*sort{
		{"", 14, isInteger, (*program).integerType, (*program).integerLiteral, (*program).writeNumber, (*program).observeInteger},
		{"", 5, isFloat, (*program).floatType, (*program).floatLiteral, (*program).writeNumber, (*program).observeFloat},
		complexSort(), tensors.sort(), vectors.sort(),
	}
}

// sortOf returns nil for a type that has none.
func (g *Generator) sortOf(t ir.Type) *sort {
	for _, s := range g.sorts.entries {
		if s.has(t) {
			return s
		}
	}
	return nil
}

func (p *program) literal(t ir.Type) ir.Attr { return p.sortOf(t).literal(p, t) }

func anyType(ir.Type) bool     { return true }
func isInteger(t ir.Type) bool { return ir.IsIndex(t) || ir.AnySignless.Allows(t) }
func isFloat(t ir.Type) bool   { return ir.AnyFloat.Allows(t) }
func isNumber(t ir.Type) bool  { return isInteger(t) || isFloat(t) }

func scalarOf(t ir.Type) num.Type {
	scalar, _ := ir.NumType(t)
	return scalar
}

func numberOf(a ir.Attr) num.Value {
	n, _ := ir.NumberOf(a)
	return n
}

// someType returns a type that fits, mostly that of a value at hand, or nil if it finds none.
func (p *program) someType(fits func(ir.Type) bool) ir.Type {
	if v := p.pick(func(v *value) bool { return fits(v.typ) }); v != nil && !p.oneIn(3) {
		return v.typ
	}
	for range 200 {
		if t := p.sorts.draw(&p.dice).draw(p); fits(t) {
			return t
		}
	}
	return nil
}

func (p *program) integerType() ir.Type {
	switch p.below(8) {
	case 0:
		return p.c.IntegerType(1 + p.below(64))
	case 1:
		return p.c.IntegerType(oneOf(p, 2, 3, 7, 31, 33, 63, 65, 127, 128, 129, 65+p.below(200)))
	default:
		return oneOf(p, ir.I1, ir.I8, ir.I8, ir.I16, ir.I32, ir.I32, ir.I64, ir.I64, p.c.Index(), p.c.Index())
	}
}

func (p *program) floatType() ir.Type {
	if p.oneIn(3) && !p.Upstream {
		return oneOf(p, ir.BF16, p.c.FloatType(oneOf(p, num.Formats...)))
	}
	return oneOf(p, ir.F16, ir.F32, ir.F32, ir.F64, ir.F64)
}

// powerOfTwo returns 2^exponent + offset, wrapped to width.
func powerOfTwo(exponent int, offset int64, width int) num.Value {
	if width <= 64 {
		return num.FromInt64(1<<exponent+offset, width)
	}
	n := new(big.Int).Lsh(big.NewInt(1), uint(exponent))
	return num.FromBig(n.Add(n, big.NewInt(offset)), width)
}

// least returns the least signed value of an integer type.
func (p *program) least(t ir.Type) ir.Attr {
	width := scalarOf(t).Width
	return p.c.IntegerAttr(t, powerOfTwo(width-1, 0, width))
}

func (d *dice) randomBits(width int) num.Value {
	bytes := make([]byte, (width+7)/8)
	for i := range bytes {
		bytes[i] = byte(d.roll())
	}
	return num.FromBytes(bytes, width)
}

// integerBits favours the values at which arithmetic changes its behaviour.
func (d *dice) integerBits(width int) num.Value {
	switch d.below(10) {
	case 0, 1:
		return num.FromInt64(d.between(-1, 2), width)
	case 2, 3, 4:
		return num.FromInt64(d.between(-17, 17), width)
	case 5:
		return powerOfTwo(width-1, d.between(-1, 1), width)
	case 6:
		return powerOfTwo(d.below(width), d.between(-1, 1), width)
	case 7:
		return num.FromInt64(int64(d.below(width+2)), width)
	default:
		return d.randomBits(width)
	}
}

// landmark returns a constant of the kind that rewrites look for.
func (p *program) landmark(t ir.Type) ir.Attr {
	switch scalar := scalarOf(t); {
	case isFloat(t):
		return p.c.FloatAttr(t, scalar.Format.FromFloat64(oneOf(p, 0, math.Copysign(0, -1), 1, -1, 2, 0.5, 3, math.Inf(1), math.Inf(-1), math.NaN())))
	case !isInteger(t):
		return p.literal(t)
	case p.oneIn(2):
		return p.c.IntAttr(t, p.between(-1, 2))
	default:
		exponent := oneOf(p, 1+p.below(3), 1+p.below(3), p.below(scalar.Width), scalar.Width-1)
		return p.c.IntegerAttr(t, powerOfTwo(exponent, oneOf[int64](p, 0, 0, 0, -1), scalar.Width))
	}
}

func (p *program) integerLiteral(t ir.Type) ir.Attr {
	return p.c.IntegerAttr(t, p.integerBits(scalarOf(t).Width))
}

// floatBits gives no NaN but the quiet one: routes differ on the signalling ones.
func (d *dice) floatBits(f *num.Format) num.Value {
	sign := float64(1 - 2*d.below(2))
	switch d.below(10) {
	case 0, 1:
		return f.FromFloat64(math.Copysign(float64(d.below(3)), sign))
	case 2, 3:
		return f.FromFloat64([...]float64{math.NaN(), math.NaN(), math.Copysign(math.Inf(1), sign), math.Copysign(0, sign)}[d.below(4)])
	case 4, 5:
		return f.FromFloat64(float64(d.between(-40, 40)) / 4)
	case 6:
		return f.FromFloat64(sign * (math.Ldexp(1, d.below(66)) + float64(d.between(-2, 2))/2))
	case 7:
		return f.FromFloat64(float64(d.between(-1e6, 1e6)) / 1e4)
	}
	bits := d.randomBits(f.Width)
	if d.oneIn(2) { // the least number, and the greatest of the formats that have infinities
		bits = num.Word(1)
		if d.oneIn(2) && f.Width <= 64 {
			bits = num.Word((f.FromFloat64(math.Inf(1)).Bits() - 1) & num.Mask(f.Width))
		}
	}
	if f == num.F80 || f.IsNaN(bits) { // not every pattern of f80 is a number
		return f.FromFloat64(f.Float64(bits))
	}
	return bits
}

func (p *program) floatLiteral(t ir.Type) ir.Attr {
	return p.c.FloatAttr(t, p.floatBits(scalarOf(t).Format))
}

func (p *program) writeNumber(v *value) *value {
	if !v.hidden {
		return p.def(v.typ, "arith.constant %v", v.among[0])
	}
	return p.load(p.global(p.newGlobal("", "@in", v.typ, nil, v.among)))
}
