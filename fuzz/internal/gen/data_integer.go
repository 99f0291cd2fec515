package gen

import (
	"math/big"
	"strconv"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/ir"
)

func integerFamilies() []family {
	on := func(write func(*program, *datum)) func(*program) bool {
		return onData(reads, hasForm(data.IntegerForm), write)
	}
	return []family{
		{ops: "data.integer_from_int", weight: 1, write: func(p *program) bool {
			n := p.sound(p.someType(func(t ir.Type) bool { return isInteger(t) && scalarOf(t).Width <= 64 }))
			return p.receive(p.define(typeList{data.Integer(p.c)}, "data.integer_from_int %s%v : %v", p.maybe(2, "unsigned "), n, n.typ)) != nil
		}},
		{ops: "data.integer_from_float", needs: "arith.sitofp", weight: 1, write: func(p *program) bool {
			n := p.sound(oneOf[ir.Type](p, ir.I64, p.c.IntegerType(128)))
			return p.receive(p.define(typeList{data.Integer(p.c)}, "data.integer_from_float %v", p.def(ir.F64, "arith.sitofp %v : %v to f64", n, n.typ))) != nil
		}},
		{ops: "data.integer_add data.integer_sub data.integer_and data.integer_or data.integer_xor", weight: 3, write: on(func(p *program, d *datum) {
			comparison("data.integer_"+oneOf(p, "add", "sub", "and", "or", "xor"), d.of)(p, d)
		})},
		{ops: "data.integer_mul", weight: 1, write: on(func(p *program, d *datum) {
			if p.mayDouble() {
				comparison("data.integer_mul", d.of)(p, d)
			}
		})},
		{ops: "data.integer_div data.integer_rem data.integer_floordiv", needs: "data.integer_or", weight: 2, write: on((*program).divideInteger)},
		{ops: "data.integer_shl data.integer_shr", weight: 1, write: on(func(p *program, d *datum) {
			op := "shr"
			if p.oneIn(2) && p.mayDouble() {
				op = "shl"
			}
			d = p.readable(d)
			p.from(d, typeList{d.of}, "data.integer_%s %v, %v : %v", op, d, p.indexBelow(130), d.typ)
		})},
		{ops: "data.integer_compare", weight: 1, write: on(comparison("data.integer_compare", ir.I32))},
		{ops: "data.integer_clamp data.integer_to_float data.integer_to_string", weight: 2, write: on(func(p *program, d *datum) {
			op := oneOf(p, "clamp", "to_float", "to_string")
			result := map[string]ir.Type{"clamp": ir.I64, "to_float": ir.F64, "to_string": data.String(p.c)}[op]
			d = p.readable(d)
			p.from(d, typeList{result}, "data.integer_%s %v : %v", op, d, d.typ)
		})},
	}
}

// divideInteger makes the divisor odd, so that it is not zero.
func (p *program) divideInteger(d *datum) {
	d = p.readable(d)
	defer d.occupy()()
	other := p.another(d.of)
	odd := p.def(d.of, "data.integer_or %v, %v : %v, %v", other, p.def(d.of, `data.integer "1"`), other.typ, d.of)
	p.from(d, typeList{d.of}, "data.integer_%s %v, %v : %v, %v", oneOf(p, "div", "rem", "floordiv", "mod"), d, odd, d.typ, d.of)
}

// digits spells an integer, mostly near where one stops being small or needs another limb.
func (p *program) digits() string {
	n := new(big.Int).Lsh(big.NewInt(oneOf[int64](p, 1, -1, 1, -1, 0, 12345)), oneOf[uint](p, 0, 3, 30, 31, 62, 63, 64, 127, 200))
	return strconv.Quote(n.Add(n, big.NewInt(int64(p.below(3)-1))).String())
}

// digestInteger goes by the remainder for a prime, which depends on every limb.
func (p *program) digestInteger(v *value) {
	t := data.Integer(p.c)
	rest := p.def(t, "data.integer_mod %v, %v : %v, %v", v, p.def(t, `data.integer "1000000007"`), v.typ, t)
	p.mix(p.def(ir.I64, "data.integer_wrap %v : %v", rest, t))
}
