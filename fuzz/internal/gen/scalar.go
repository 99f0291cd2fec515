package gen

import "github.com/assay/assay/ir"

func scalarFamilies() []family {
	return []family{
		{weight: 100, write: (*program).writeOrdinary},
		{ops: "arith.select", weight: 12, write: (*program).writeSelect},
		{ops: "vector.print", weight: 5, write: (*program).writePrint},
		{ops: "cf.assert", needs: "arith.cmpi", weight: 3, write: (*program).writeAssert},
		{ops: "builtin.unrealized_conversion_cast", weight: 1, write: (*program).writeRoundTrip},
		{ops: "ub.poison", weight: 2, write: (*program).writePoison},
	}
}

var isTrue, isFalse ir.Attr = ir.BoolAttr(true), ir.BoolAttr(false)

// writeSelect often passes over a shaky value.
func (p *program) writeSelect() bool {
	condition, t := p.condition(), p.someType(anyType)
	arms := values{p.sound(t), p.sound(t)}
	if shaky := p.pick(func(v *value) bool { return v.shaky }); shaky != nil && len(condition.among) == 1 {
		t = shaky.typ
		if arms = (values{p.sound(t), shaky}); condition.mayBe(isFalse) {
			arms[0], arms[1] = arms[1], arms[0]
		}
	}
	result := p.def(t, "arith.select %v, %v : %v", condition, arms, t)
	values{result}.learn(taken(condition, arms[:1], arms[1:])...)
	p.keep(result)
	return true
}

// taken returns those of two sides that a condition may choose.
func taken(condition *value, ifTrue, ifFalse values) (sides []values) {
	if condition.mayBe(isTrue) {
		sides = append(sides, ifTrue)
	}
	if condition.mayBe(isFalse) {
		sides = append(sides, ifFalse)
	}
	return sides
}

// writePrint prints no float, whose sign shows if it is a NaN.
func (p *program) writePrint() bool {
	if p.scope.mode != anyEffect {
		return false
	}
	if p.oneIn(6) {
		p.emit(`vector.print str "%s\n"`, oneOf(p, "here", "100%d", `\22quoted\22`))
		return true
	}
	v := p.sound(p.someType(func(t ir.Type) bool { return isInteger(t) && scalarOf(t).Width <= 64 }))
	p.emit("vector.print %v : %v", v, v.typ)
	return true
}

// truth writes a comparison that holds, of an integer that fits and has one value.
func (p *program) truth(fits func(*value) bool) *value {
	v := p.pick(func(v *value) bool { return len(v.among) == 1 && isInteger(v.typ) && fits(v) })
	if v == nil {
		return p.constant(ir.I1, isTrue)
	}
	return p.def(ir.I1, "arith.cmpi %s, %v, %v : %v", oneOf(p, "eq", "sle", "uge"), v, p.constant(v.typ, v.among[0]), v.typ)
}

func (p *program) writeAssert() bool {
	p.emit(`cf.assert %v, "a value is not what it must be"`, p.truth(isSound))
	return true
}

func (p *program) writeRoundTrip() bool {
	v, other := p.sound(p.someType(isNumber)), p.someType(isNumber)
	there := p.def(other, "builtin.unrealized_conversion_cast %v : %v to %v", v, v.typ, other)
	back := p.def(v.typ, "builtin.unrealized_conversion_cast %v : %v to %v", there, other, v.typ)
	back.facts = v.facts
	p.keep(back)
	return true
}

func (p *program) writePoison() bool {
	p.keep(p.force(poisonOf(p.someType(isNumber))))
	return true
}
