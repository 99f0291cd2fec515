package gen

import "github.com/assay/assay/ir"

// These statements write control flow in whose every part the same few values come up again.
// Independent choices seldom give a compiler a load or a comparison that it could save.
func refrainFamilies() []family {
	return []family{
		{needs: scratch, weight: 12, nests: true, write: (*program).writeVariable},
		{needs: "scf.if scf.yield arith.cmpi", weight: 8, nests: true, write: (*program).writeRelation},
	}
}

// repeating has each region and block that write makes begin with the refrain.
func (p *program) repeating(refrain, write func()) {
	s, outer := p.scope, p.scope.refrain
	s.refrain = refrain
	write()
	s.refrain = outer
}

// writeVariable keeps coming back to one element, as code does that holds a variable in memory.
func (p *program) writeVariable() bool {
	v := p.pickView(isWritable)
	if v == nil || p.oneIn(2) {
		v = p.newBuffer("memref.alloca", oneOf(p, ir.I64, ir.I64, p.elementType()), oneOf(p, nil, nil, []int64{2}))
	}
	var here, near values // which often name the same element
	for _, size := range v.sizes {
		at := p.between(0, size-1)
		here, near = append(here, p.force(p.index(at))), append(near, p.force(p.index(oneOf(p, at, at, size-1-at))))
	}
	touch := func() {
		if p.oneIn(2) {
			p.keep(p.load(v, oneOf(p, here, here, near)...))
		}
		if p.below(5) < 2 {
			p.store(p.sound(v.elem()), v, oneOf(p, here, near)...)
		}
	}
	p.store(p.sound(v.elem()), v, here...)
	if touch(); len(p.controls.entries) > 0 && !p.oneIn(6) {
		p.repeating(touch, func() { p.controls.draw(&p.dice).write(p) })
	}
	p.keep(p.load(v, here...))
	return true
}

// compare writes a comparison of two sound integers.
func (p *program) compare(x, y *value) *value {
	predicate := oneOf(p, "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
	return p.def(ir.I1, "arith.cmpi %s, %v, %v : %v", predicate, x, y, x.typ)
}

// writeRelation branches on how two integers compare, and asks again in each arm and afterwards.
func (p *program) writeRelation() bool {
	t := p.someType(isInteger)
	pair := p.forceAll(values{p.opaque(t, isSound), p.sound(t)})
	if pair[0].among != nil && p.oneIn(3) { // equal, though no compiler can tell
		pair[1] = p.force(p.input(t, pair[0].among[0]))
	}
	if p.oneIn(3) && p.allowed["arith.shrui"] && scalarOf(t).Width > 1 { // known not to be negative
		pair[0] = p.def(t, "arith.shrui %v, %v : %v", pair[0], p.constInt(t, 1), t)
	}
	ask := func() {
		first := p.below(2)
		x, y := pair[first], pair[1-first]
		op := oneOf(p, "arith.subi", "arith.minsi", "arith.maxsi", "arith.minui", "arith.maxui", "arith.andi", "arith.ori")
		if p.oneIn(2) && p.allowed[op] {
			x = p.def(t, "%s %v : %v", op, pair, t)
		}
		p.keep(p.compare(x, y))
	}
	p.repeating(ask, func() { p.writeIfOn(p.compare(pair[0], pair[1])) })
	ask()
	return true
}
