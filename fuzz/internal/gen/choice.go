package gen

import (
	"math"
	"slices"
)

func choiceFamilies() []family {
	return []family{
		{ops: "scf.if", needs: "scf.yield", weight: 16, nests: true, write: (*program).writeIf},
		{ops: "scf.index_switch", needs: "scf.yield", weight: 4, nests: true, write: (*program).writeIndexSwitch},
		{ops: "scf.execute_region", needs: "scf.yield", weight: 3, nests: true, write: func(p *program) bool {
			p.executeRegion(p.statements)
			return true
		}},
	}
}

// resultTypes is outputTypes, but now and then none.
func (p *program) resultTypes() typeList {
	if p.canSpill() && p.oneIn(5) {
		return nil
	}
	return p.outputTypes()
}

// arm writes a region that has no arguments, and returns what it yields.
func (p *program) arm(terminator string, types typeList) values {
	p.enter(1).once = true
	p.statements()
	return p.yield(terminator, types)
}

func (p *program) writeIf() bool {
	p.writeIfOn(p.condition())
	return true
}

func (p *program) writeIfOn(condition *value) {
	types := p.resultTypes()
	results := p.define(types, "scf.if %v -> (%v) {", condition, types)
	ifTrue, ifFalse := p.arm("scf.yield", types), values(nil)
	if len(types) > 0 || p.oneIn(2) {
		p.line("} else {")
		ifFalse = p.arm("scf.yield", types)
	}
	p.line("}")
	results.learn(taken(condition, ifTrue, ifFalse)...)
	p.keep(results...)
}

// caseLabels returns up to count distinct integers, which tend to be values of v.
func (p *program) caseLabels(v *value, count int) (labels []int64) {
	for range count {
		label := intOf(p.literal(v.typ))
		if v.among != nil && p.oneIn(2) {
			label = intOf(oneOf(p, v.among...))
		}
		if p.Upstream && scalarOf(v.typ).Width == 64 {
			label &= math.MaxInt32
		}
		if !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	return labels
}

func (p *program) writeIndexSwitch() bool {
	selector, types := p.sound(p.c.Index()), p.outputTypes()
	if p.oneIn(2) || p.Upstream && !selector.within(math.MinInt32, math.MaxInt32) {
		selector = p.indexBelow(3)
	}
	results := p.define(types, "scf.index_switch %v -> %v", selector, types)
	var arms []values
	for _, label := range p.caseLabels(selector, p.below(4)) {
		p.line("case %d {", label)
		arms = append(arms, p.arm("scf.yield", types))
		p.line("}")
	}
	p.line("default {")
	results.learn(append(arms, p.arm("scf.yield", types))...)
	p.line("}")
	p.keep(results...)
	return true
}

func (p *program) executeRegion(body func()) {
	types := p.outputTypes()
	results := p.define(types, "scf.execute_region -> (%v)%s {", types, p.maybe(4, " no_inline"))
	s := p.enter(1)
	s.branches, s.once = true, true
	body()
	results.learn(p.yield("scf.yield", types))
	p.line("}")
	p.keep(results...)
}
