package gen

import "github.com/assay/assay/ir"

// A hazard is code that would fault, in a place that never runs. Both facts
// rest on inputs, so a compiler can know neither, and must not hoist it.
func hazardFamilies() []family {
	return []family{
		{needs: "scf.if scf.yield " + hiding, extras: "cf.assert", weight: 4, nests: true, write: skipping((*program).skipByIf)},
		{needs: "scf.for scf.yield " + hiding, extras: "cf.assert", weight: 4, nests: true, write: skipping((*program).skipByFor)},
		{needs: "cf.br cf.cond_br " + hiding, weight: 3, nests: true, write: func(p *program) bool {
			return p.scope.branches && skipping((*program).skipByBranch)(p)
		}},
		{ops: "ub.unreachable", needs: "cf.cond_br " + hiding, weight: 1, nests: true, write: (*program).writeUnreachable},
		{ops: "comptime.error", needs: "scf.if scf.yield " + hiding, weight: 1, nests: true, write: func(p *program) bool {
			if p.canHide() {
				p.emit("scf.if %v {", p.input(ir.I1, isFalse))
				p.emit(`comptime.error "this never runs"`)
				p.line("}")
			}
			return p.canHide()
		}},
	}
}

// skipping makes a statement of one that guards a hazard.
func skipping(guard func(p *program, hazard func() *value)) func(*program) bool {
	return func(p *program) bool {
		if !p.canHide() {
			return false
		}
		hazard := p.hazard()
		if hazard != nil {
			guard(p, hazard)
		}
		return hazard != nil
	}
}

// hazard writes the operands of an op that would fault, and returns what
// writes that op and gives an i64. It returns nil if the op is excluded.
func (p *program) hazard() func() *value {
	switch p.below(4) {
	case 0:
		if !p.allows("cf.assert") {
			return nil
		}
		no := p.force(p.input(ir.I1, isFalse))
		return func() *value {
			p.emit(`cf.assert %v, "this never runs"`, no)
			return p.force(p.constInt(ir.I64, 1))
		}
	case 1:
		table := p.global(p.newGlobal(`"private" constant `, "@table", ir.I64, []int64{2}, []ir.Attr{p.literal(ir.I64), p.literal(ir.I64)}))
		outside := p.force(p.inputInt(p.c.Index(), oneOf[int64](p, -1, 2, p.farIndex())))
		return func() *value { return p.load(table, outside) }
	}
	division := oneOf(p, "arith.divsi", "arith.divui", "arith.remsi", "arith.remui", "arith.ceildivsi", "arith.floordivsi")
	if !p.allowed[division] {
		return nil
	}
	operands := values{p.sound(ir.I64), p.inputInt(ir.I64, 0)}
	if division == "arith.divsi" && p.oneIn(2) {
		operands = values{p.inputInt(ir.I64, -1<<63), p.freshInt(ir.I64, -1)}
	}
	p.forceAll(operands)
	return func() *value { return p.def(ir.I64, "%s %v : i64", division, operands) }
}

// yieldHazard writes a region that holds only the hazard.
func (p *program) yieldHazard(hazard func() *value) {
	p.enter(1)
	p.emit("scf.yield %v : i64", hazard())
	p.leave()
}

func (p *program) skipByIf(hazard func() *value) {
	safe := p.force(p.sound(ir.I64))
	result := p.def(ir.I64, "scf.if %v -> (i64) {", p.input(ir.I1, isFalse))
	p.yieldHazard(hazard)
	p.line("} else {")
	p.emit("scf.yield %v : i64", safe)
	p.line("}")
	p.keep(result)
}

func (p *program) skipByFor(hazard func() *value) {
	result := p.def(ir.I64, "scf.for %v = %v to %v step %v iter_args(%v = %v) -> (i64) {", p.argument(p.c.Index()),
		p.constInt(p.c.Index(), 0), p.inputInt(p.c.Index(), p.between(-1, 0)), p.constInt(p.c.Index(), 1), p.argument(ir.I64), p.sound(ir.I64))
	p.yieldHazard(hazard)
	p.line("}")
	p.keep(result)
}

func (p *program) skipByBranch(hazard func() *value) {
	never, after, result := p.name("^bb"), p.name("^bb"), p.argument(ir.I64)
	p.emit("cf.cond_br %v, %s, %s(%v : i64)\n%[2]s:", p.input(ir.I1, isFalse), never, after, p.sound(ir.I64))
	p.enter(1)
	p.emit("cf.br %s(%v : i64)\n%[1]s(%[3]v: i64):", after, hazard(), result)
	p.leave()
	p.keep(result)
}

func (p *program) writeUnreachable() bool {
	if !p.canHide() || !p.scope.branches {
		return false
	}
	never, after := p.name("^bb"), p.name("^bb")
	p.emit("cf.cond_br %v, %s, %s\n%[2]s:", p.input(ir.I1, isFalse), never, after)
	p.emit("ub.unreachable\n%s:", after)
	return true
}

// farIndex lies beyond any buffer, and has no bit in the low half of an index.
func (p *program) farIndex() int64 { return 1 << (p.c.Target().IndexWidth() * 5 / 8) }
