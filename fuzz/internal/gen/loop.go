package gen

import (
	"slices"

	"github.com/assay/assay/ir"
)

func loopFamilies() []family {
	return []family{
		{ops: "scf.for", needs: "scf.yield", weight: 16, nests: true, write: (*program).writeFor},
		{needs: "scf.for scf.yield arith.addi arith.subi arith.select", weight: 5, nests: true, write: (*program).writeTally},
		{ops: "scf.while scf.condition", needs: "scf.yield arith.addi arith.cmpi", weight: 6, nests: true, write: (*program).writeWhile},
		{ops: "scf.parallel scf.reduce scf.reduce.return", weight: 3, nests: true, write: (*program).writeParallel},
		{ops: "scf.forall scf.forall.in_parallel", needs: scratch, weight: 2, nests: true, write: (*program).writeForall},
	}
}

// A span is the values that a counter takes. No step from one of them wraps.
type span struct {
	typ                       ir.Type
	lower, upper, step, trips int64
}

// trips chooses how often a loop runs: mostly a few times, and now and then too often to unroll.
func (p *program) trips() int64 {
	return min(oneOf(p, 0, 1, 1, 2, 2, 3, 3, 4, 5, p.between(6, 40)), int64(max(maxTimes/p.scope.times, 1)))
}

// span chooses one for a type of 8 to 64 bits, which may lie against either end of its signed range.
func (p *program) span(t ir.Type, trips int64) span {
	s := span{typ: t, step: oneOf[int64](p, 1, 1, 1, 2, 3), trips: trips}
	most := int64(1)<<(scalarOf(t).Width-1) - 1
	s.lower = oneOf(p, 0, 0, 0, 1, p.between(-5, 5), most-trips*s.step, -most+1)
	s.upper = s.lower + trips*s.step - p.between(0, s.step-1)
	return s
}

func (p *program) counterType() ir.Type {
	return oneOf(p, p.c.Index(), p.c.Index(), p.c.Index(), ir.I8, ir.I32, ir.I64, p.c.IntegerType(8+p.below(56)))
}

func (p *program) counter(s span) *value {
	v := p.argument(s.typ)
	v.facts = p.progression(s.typ, s.lower, s.step, s.trips)
	return v
}

// bounds writes the lower bound, the upper one and the step. Half the time all are constants.
func (p *program) bounds(s span) values {
	number := oneOf(p, p.constInt, p.freshInt)
	return p.forceAll(values{number(s.typ, s.lower), number(s.typ, s.upper), number(s.typ, s.step)})
}

// initial writes what a loop starts with: a checksum, and a value of each further type.
func (p *program) initial(types typeList) values {
	if len(types) == 0 {
		return nil
	}
	return append(values{p.force(p.constInt(ir.I64, 0))}, p.sounds(types[1:])...)
}

// carry opens the body of a loop, which goes on with the checksum that is first in carried.
func (p *program) carry(trips int64, carried values, counters ...*value) *scope {
	s := p.enter(int(trips), counters...)
	if len(carried) > 0 {
		s.sum = carried[0]
		p.keep(carried[1:]...)
	}
	return s
}

// carrying gives the clause of a loop that carries values, if it does.
func carrying(carried, initial values) string {
	if len(carried) == 0 {
		return ""
	}
	return " iter_args(" + carried.startingAt(initial) + ") -> (" + carried.types().String() + ")"
}

func (p *program) writeFor() bool {
	s, types := p.span(p.counterType(), p.trips()), p.resultTypes()
	unsigned := ""
	if end := s.lower + s.trips*s.step; min(s.lower, s.upper) >= 0 || end < 0 { // both orders agree
		unsigned = p.maybe(4, "unsigned ")
	}
	if s.trips > 0 && p.oneIn(8) { // only the unsigned order gets past the greatest signed number
		shift := int64(1)<<(scalarOf(s.typ).Width-1) - 1 - s.lower
		s.lower, s.upper, unsigned = s.lower+shift, s.upper+shift, "unsigned "
	}
	bounds, initial := p.bounds(s), p.initial(types)
	counter, carried := p.counter(s), p.arguments(types...)
	results := p.define(types, "scf.for %s%v = %v to %v step %v%s : %v {",
		unsigned, counter, bounds[0], bounds[1], bounds[2], carrying(carried, initial), s.typ)
	p.carry(s.trips, carried, counter)
	p.statements()
	if yielded := p.yield("scf.yield", types); s.trips > 0 {
		results.learn(yielded)
	}
	p.line("}")
	p.keep(results...)
	return true
}

// writeTally adds small amounts in a loop, which is what lets an analysis bound a carried value.
func (p *program) writeTally() bool {
	s, t := p.span(p.counterType(), p.trips()), p.counterType()
	bounds, total := p.bounds(s), p.argument(t)
	start, counter := p.forceAll(values{p.constInt(t, p.between(-3, 3))}), p.counter(s)
	result := p.def(t, "scf.for %v = %v to %v step %v%s : %v {", counter, bounds[0], bounds[1], bounds[2], carrying(values{total}, start), s.typ)
	p.enter(int(s.trips), counter)
	add := func() *value {
		return p.def(t, "%s %v, %v : %v", oneOf(p, "arith.addi", "arith.subi"), total, p.constInt(t, oneOf[int64](p, 1, 1, 2, 50)), t)
	}
	next := add()
	if p.oneIn(2) {
		next = p.def(t, "arith.select %v, %v, %v : %v", p.opaque(ir.I1, isSound), next, add(), t)
	}
	p.emit("scf.yield %v : %v\n}", next, t)
	p.leave()
	p.keep(result)
	return true
}

// writeWhile counts up to a bound, and may stop sooner.
func (p *program) writeWhile() bool {
	s, before, after := p.span(p.counterType(), p.trips()), p.outputTypes(), p.outputTypes()
	bounds := p.bounds(s)
	tested, carried := p.counter(span{s.typ, s.lower, s.upper, s.step, s.trips + 1}), p.arguments(before...)
	initial := append(p.initial(before), bounds[0])
	results := p.define(append(after, s.typ), "scf.while (%s) : (%v) -> (%v, %v) {",
		append(carried, tested).startingAt(initial), initial.types(), after, s.typ)

	p.carry(s.trips+1, carried, tested)
	if p.oneIn(2) {
		p.statements()
	}
	more := p.def(ir.I1, "arith.cmpi slt, %v, %v : %v", tested, bounds[1], s.typ)
	if p.oneIn(4) && p.allowed["arith.andi"] {
		more = p.def(ir.I1, "arith.andi %v, %v : i1", more, p.condition())
	}
	passed := append(p.outputs(after), tested)
	p.emit("scf.condition(%v) %v : %v", more, passed, passed.types())
	p.leave()

	counter, received := p.counter(s), p.arguments(after...)
	received.learn(passed)
	p.line("} do {\n^body(%s):", append(received, counter).declared())
	p.carry(s.trips, received, counter)
	p.statements()
	next := append(p.outputs(before), p.def(s.typ, "arith.addi %v, %v : %v", counter, bounds[2], s.typ))
	p.emit("scf.yield %v : %v", next, next.types())
	p.leave()
	p.line("}")

	results.learn(passed)
	p.keep(results...)
	return true
}

// grid chooses the spans of a parallel loop, and counts its points.
func (p *program) grid() (spans []span, points int64) {
	spans = []span{p.span(p.c.Index(), p.trips())}
	if points = spans[0].trips; p.oneIn(3) && int(points)*p.scope.times*2 <= maxTimes {
		spans, points = append(spans, p.span(p.c.Index(), 2)), 2*points
	}
	return spans, points
}

// writeParallel reduces with ops whose order does not matter.
func (p *program) writeParallel() bool {
	spans, points := p.grid()
	bounds, counters := mapped(spans, p.bounds), values(mapped(spans, p.counter))
	column := func(i int) values { return mapped(bounds, func(b values) *value { return b[i] }) }
	types := slices.DeleteFunc(p.outputTypes(), func(t ir.Type) bool { return !isInteger(t) })
	results := p.define(types, "scf.parallel (%v) = (%v) to (%v) step (%v) init (%v) -> (%v) {",
		counters, column(0), column(1), column(2), p.initial(types), types)
	p.enter(int(points), counters...).raiseFence(inAnyOrder)
	p.statements()
	p.emit("scf.reduce(%v : %v)", p.outputs(types), types)
	for i, t := range types {
		combiner := oneOf(p, "arith.muli", "arith.andi", "arith.ori", "arith.maxsi", "arith.minui", "arith.xori")
		if i == 0 || !p.allowed[combiner] {
			combiner = p.firstAllowed(mixers)
		}
		pair := p.arguments(t, t)
		if i > 0 {
			p.line(",")
		}
		p.line("{\n^pair(%s):", pair.declared())
		p.emit("scf.reduce.return %v : %v", p.def(t, "%s %v : %v", combiner, pair, t), t)
		p.line("}")
	}
	p.leave()
	p.line("}")
	p.keep(results...)
	return true
}

// writeForall has each iteration store its checksum in an element of its own.
func (p *program) writeForall() bool {
	shape := []int64{max(min(p.trips(), 4), 1)}
	if p.oneIn(3) {
		shape = append(shape, 2)
	}
	sums := p.allocate("memref.alloca", ir.I64, shape)
	sizes, _ := p.mixedList(shape)
	counters := values(mapped(shape, func(size int64) *value { return p.counter(span{p.c.Index(), 0, size, 1, size}) }))
	p.emit("scf.forall (%v) in (%s) {", counters, sizes)
	p.enter(int(product(shape)), counters...).raiseFence(inAnyOrder)
	p.statements()
	p.store(p.close(), sums, counters...)
	p.leave()
	p.line("}")
	p.adopt(sums)
	return true
}
