package gen

import (
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// These statements keep data in variables, in statics and in the program's image.
func placeFamilies() []family {
	const variables = "data.var data.set data.get data.take"
	return []family{
		{ops: variables, weight: 8, nests: true, write: (*program).writeVar},
		{needs: variables, weight: 6, write: func(p *program) bool {
			d := p.pickDatum(changes, func(d *datum) bool { return own.IsVariable(d.typ) })
			if d != nil {
				p.update(d)
			}
			return d != nil
		}},
		{ops: "data.static data.static_set data.static_get", weight: 3, write: (*program).writeStatic},
		{ops: "data.constant data.node", weight: 5, write: func(p *program) bool {
			t := p.dataType(p.canFreeze)
			p.receiveStatic(p.def(own.RefOf(p.c, t), "data.constant(%s) : %v", p.spell(t, usualDepth, true), own.RefOf(p.c, t)))
			return true
		}},
		{ops: "data.publish", weight: 2, write: func(p *program) bool {
			t := p.dataType(both(isQuiet, p.canFreeze))
			p.receive(p.define(typeList{own.RefOf(p.c, t)}, "data.publish %v : %v", p.produce(t, usualDepth), t))
			return true
		}},
		{needs: "comptime.eval comptime.yield", weight: 5, nests: true, write: (*program).writeComptimeData},
	}
}

func (p *program) receiveStatic(borrow *value) {
	borrow.static = true
	p.receive(values{borrow})
}

// writeVar sets a variable, and mostly keeps coming back to it in every part of a loop or a choice.
func (p *program) writeVar() bool {
	t := oneOf(p, p.someType(isNumber), p.dataType(isDroppable))
	v := p.def(data.VarOf(p.c, t), "data.var : %v", data.VarOf(p.c, t))
	set := func() { p.emit("data.set %v, %v : %v", p.produce(t, usualDepth), v, v.typ) }
	if p.oneIn(4) {
		if p.when(p.condition(), set); p.oneIn(2) {
			return true
		}
	}
	set()
	d := p.receive(values{v})
	update := func() {
		if !p.scope.sealed && p.oneIn(2) && p.pickDatum(changes, func(other *datum) bool { return other == d }) != nil {
			p.update(d)
		}
	}
	if !p.oneIn(3) {
		p.repeating(update, func() { p.controls.draw(&p.dice).write(p) })
	}
	return true
}

// update reads a variable, or gives it another value.
func (p *program) update(d *datum) {
	if isCopyable(d.of) && p.oneIn(2) {
		p.receive(values{p.copyOf(d)})
		return
	}
	release := d.occupy()
	next := p.produce(d.of, usualDepth)
	release()
	if p.touch(changes, d); p.oneIn(3) {
		p.receive(p.define(typeList{d.of}, "data.take %v : %v", d, d.typ))
	}
	p.emit("data.set %v, %v : %v", next, d, d.typ)
}

// writeStatic sets a static only at the top of @main, which runs once and ahead of all that is written later.
func (p *program) writeStatic() bool {
	if p.scope.depth == 0 && (p.statics == nil || p.oneIn(3)) {
		static := &value{name: p.name("@static"), typ: oneOf(p, p.someType(isNumber), p.dataType(isDroppable))}
		p.declare("data.static %s%v : %v", p.maybe(2, `"private" `), static, static.typ)
		p.emit("data.static_set %v, %v : %v", p.produce(static.typ, usualDepth), static, static.typ)
		p.statics = append(p.statics, static)
	}
	if p.statics == nil || p.scope.mode != anyEffect {
		return false
	}
	static := oneOf(p, p.statics...)
	t := static.typ
	if !isCopyable(t) || p.oneIn(2) {
		t = own.RefOf(p.c, t)
	}
	p.receive(p.define(typeList{t}, "data.static_get %v : %v", static, t))
	return true
}

func (p *program) writeComptimeData() bool {
	t := p.dataType(both(isQuiet, p.canFreeze))
	given := t
	if !isCopyable(t) || p.oneIn(2) {
		given = own.RefOf(p.c, t)
	}
	results := p.define(typeList{ir.I64, given}, "comptime.eval -> (i64, %v) {", given)
	p.enterComptime()
	p.receive(values{p.construct(t, usualDepth)})
	p.statements()
	p.yield("comptime.yield", typeList{ir.I64, t})
	p.line("}")
	if p.keep(results[0]); given == t {
		p.keep(results[1])
	} else {
		p.receiveStatic(results[1])
	}
	return true
}
