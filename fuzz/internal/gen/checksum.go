package gen

import (
	"slices"

	"github.com/assay/assay/ir"
)

const (
	// mixers are the ops that can add a word to a checksum, best first.
	mixers = "arith.addi arith.xori"
	// multiplier is odd, so that multiplying by it loses nothing.
	multiplier = 1099511628211
	// observationCost is about how many ops add one value to a checksum.
	observationCost = 3
)

// checksum returns that of the present scope so far.
func (p *program) checksum() *value {
	if p.scope.sum == nil {
		return p.force(p.constInt(ir.I64, 0))
	}
	return p.scope.sum
}

// excuse frees the checksum from observing v.
func (p *program) excuse(v *value) {
	if v.owed {
		v.owed = false
		p.owed -= observationCost
	}
}

// settle observes what is owed of the scope's values, but for the latest few.
func (p *program) settle(spare int) {
	for s := p.scope; s.settled < len(s.values)-spare; s.settled++ {
		if v := s.values[s.settled]; v.owed {
			p.excuse(v)
			p.observe(v)
		}
	}
}

// observe has the checksum depend on v. A shaky number is only stored in a
// global, so that it must still be computed. If an op that this takes is
// excluded, v is left out.
func (p *program) observe(v *value) {
	switch {
	case !v.shaky || !isNumber(v.typ):
		p.sortOf(v.typ).observe(p, v)
	case p.canSpill():
		p.store(v, p.global(p.newGlobal("", "@sink", v.typ, nil, nil)))
	}
}

func (p *program) observeInteger(v *value) {
	width := scalarOf(v.typ).Width
	switch {
	case v.typ == ir.I64:
		p.mix(v)
	case ir.IsIndex(v.typ):
		p.mixConverted(p.firstAllowed("arith.index_cast arith.index_castui"), v)
	case width < 64:
		p.mixConverted(p.firstAllowed("arith.extui arith.extsi"), v)
	case p.allows("arith.trunci arith.shrui"):
		p.mixConverted("arith.trunci", v)
		for shift := 64; shift < width; shift += 64 {
			p.mixConverted("arith.trunci", p.def(v.typ, "arith.shrui %v, %v : %v", v, p.constInt(v.typ, int64(shift)), v.typ))
		}
	}
}

func (p *program) observeFloat(v *value) {
	if !p.allows("arith.bitcast arith.cmpf arith.select") {
		return
	}
	scalar := scalarOf(v.typ)
	word := p.c.IntegerType(scalar.Width)
	bits := p.def(word, "arith.bitcast %v : %v to %v", v, v.typ, word)
	if v.among == nil || slices.ContainsFunc(v.among, func(a ir.Attr) bool { return scalar.Format.IsNaN(numberOf(a)) }) {
		isNaN := p.def(ir.I1, "arith.cmpf uno, %v, %v : %v", v, v, v.typ)
		bits = p.def(word, "arith.select %v, %v, %v : %v", isNaN, p.constInt(word, -1), bits, word)
	}
	p.observeInteger(bits)
}

func (p *program) mixConverted(conversion string, v *value) {
	if conversion != "" {
		p.mix(p.def(ir.I64, "%s %v : %v to i64", conversion, v, v.typ))
	}
}

// mix adds an i64 to the checksum of the present scope.
func (p *program) mix(word *value) {
	if p.scope.sum != nil {
		word = p.mixed(p.scope.sum, word)
	}
	p.scope.sum = word
}

func (p *program) mixed(sum, word *value) *value {
	if p.allowed["arith.muli"] {
		factor := p.scope.multiplier()
		if factor == nil {
			factor = p.def(ir.I64, "arith.constant %d : i64", multiplier)
			p.scope.factor = factor
		}
		sum = p.def(ir.I64, "arith.muli %v, %v : i64", sum, factor)
	}
	return p.def(ir.I64, "%s %v, %v : i64", p.firstAllowed(mixers), sum, word)
}

// multiplier returns the constant of that name, if the scope or one around it has written it.
func (s *scope) multiplier() *value {
	for s.factor == nil && s.parent != nil {
		s = s.parent
	}
	return s.factor
}

// canSpill reports whether a region here may do without results.
func (p *program) canSpill() bool {
	return p.scope.mode == anyEffect && p.allows(hiding) && p.allowed["memref.store"]
}

// spill adds a checksum to a global, which @main observes last of all.
func (p *program) spill(sum *value) {
	if p.total == nil {
		p.total = p.newGlobal(`"private" `, "@total", ir.I64, nil, []ir.Attr{p.c.IntAttr(ir.I64, 1)})
	}
	total := p.global(p.total)
	p.store(p.mixed(p.load(total), sum), total)
}
