package gen

import (
	"fmt"
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// boxing lists what it takes to make any box, and to digest it.
const boxing = "dyn.type dyn.conversion dyn.overload dyn.call dyn.box data.string_from_int"

func overloadFamilies() []family {
	return []family{
		{ops: boxing, weight: 20, write: func(p *program) bool { return p.receive(values{p.newBox(usualDepth)}) != nil }},
		{ops: "dyn.is dyn.unbox", weight: 30, nests: true, write: (*program).writeTypeTest},
		{ops: "dyn.type_name", weight: 6, write: func(p *program) bool {
			return p.receive(p.define(typeList{data.String(p.c)}, "dyn.type_name %v", p.produce(dyn.Any(p.c), usualDepth))) != nil
		}},
		{ops: "dyn.cast", needs: failing, weight: 30, nests: true, write: (*program).writeCheckedCast},
		{needs: failing + " dyn.cast cf.assert", weight: 60, nests: true, write: (*program).writeOverloadedCall},
		{ops: "dyn.each dyn.yield dyn.count", needs: "arith.addi", weight: 15, write: (*program).writePackCall},
	}
}

// A lattice is a program's own account of its types, against which it checks the overloads that run.
type lattice struct {
	// kinds has the types that boxes hold, and places those, the abstract types and the top.
	kinds, places typeList
	parents       map[ir.Type]ir.Type
	sets          []overloadSet
}

type overloadSet struct {
	name      string
	overloads []typeList
}

func (l *lattice) ancestors(t ir.Type) (all typeList) {
	for ; t != nil; t = l.parents[t] {
		all = append(all, t)
	}
	return all
}

func (l *lattice) below(t, upper ir.Type) bool { return slices.Contains(l.ancestors(t), upper) }

// winner returns the position of the overload that runs for some types, or -1 if none is the most specific.
func (l *lattice) winner(set overloadSet, args typeList) int {
	fits := func(args, params typeList) bool { return slices.EqualFunc(args, params, l.below) }
	return slices.IndexFunc(set.overloads, func(best typeList) bool {
		return fits(args, best) && !slices.ContainsFunc(set.overloads, func(other typeList) bool { return fits(args, other) && !fits(best, other) })
	})
}

func (p *program) hasBoxes() bool { return p.topic != nil && p.topic.name == "overloads" }

// theLattice declares one at the first call.
func (p *program) theLattice() *lattice {
	if p.lattice != nil {
		return p.lattice
	}
	c, top := p.c, dyn.Any(p.c)
	abstract := func(name string) ir.Type { return c.DialectType(dyn.AbstractType, c.StringAttr(name)) }
	parents := typeList{top, abstract("a"), ir.I64, abstract("b"), data.String(c), data.ListOf(c, top)}
	l := &lattice{places: append(slices.Clone(parents), data.TupleOf(c, top, ir.I64), p.someType(isNumber), p.someType(isNumber)), parents: map[ir.Type]ir.Type{}}
	p.lattice = l
	for i, t := range l.places[1:] {
		if l.parents[t] != nil {
			continue
		}
		if l.parents[t] = oneOf(p, parents[:min(i+1, len(parents))]...); !dyn.IsBox(t) {
			l.kinds = append(l.kinds, t)
		}
		p.declare("dyn.type %v : %v", t, l.parents[t])
	}
	for _, t := range l.kinds {
		p.declare(`dyn.overload "digest" = %s`, p.digesting(typeList{t}, typeList{ir.I64}, func(values) values { return values{p.checksum()} }))
		for i, ancestor := range slices.DeleteFunc(l.ancestors(t)[1:], dyn.IsBox) {
			if i == 0 || p.oneIn(2) {
				p.declare("dyn.conversion %s", p.digesting(typeList{t}, typeList{ancestor}, func(values) values { return values{p.fromChecksum(ancestor)} }))
			}
		}
	}
	return l
}

// digesting defines a function that digests its arguments, and then returns what results gives.
func (p *program) digesting(params, types typeList, results func(params values) values) string {
	name := p.name("@overload")
	p.defineHelper(name, params, types, func(params values) {
		p.mix(p.force(p.constant(ir.I64, p.literal(ir.I64))))
		p.digest(params...)
		p.emit("func.return %v : %v", results(params), types)
	})
	return name
}

func (p *program) fromChecksum(t ir.Type) *value {
	switch sum := p.checksum(); data.FormOf(t) {
	case data.StringForm:
		return p.def(t, "data.string_from_int %v : i64", sum)
	case data.ListForm:
		return p.def(t, "data.list(%v) : %v", p.box(sum), t)
	default:
		return sum
	}
}

func (p *program) box(v *value) *value { return p.def(dyn.Any(p.c), "dyn.box %v : %v", v, v.typ) }

// kind returns a type for a box to hold, which holds no other once depth is spent.
func (p *program) kind(depth int) ir.Type {
	if t := oneOf(p, p.theLattice().kinds...); depth > 0 || !dyn.Holds(t, dyn.AnyForm) {
		return t
	}
	return ir.I64
}

func (p *program) newBox(depth int) *value { return p.box(p.produce(p.kind(depth), depth-1)) }

func (p *program) spellBox(depth int, shares bool) string {
	t := p.kind(depth)
	return fmt.Sprintf("[%v, %s]", t, p.spell(t, depth-1, shares))
}

// digestBox takes a borrow of a box, or of a type parameter.
func (p *program) digestBox(borrow *value) {
	p.theLattice()
	t := own.OwnerOf(borrow.typ)
	p.mix(p.def(ir.I64, `dyn.call "digest"(%v) : (%v) -> i64`, p.def(t, "own.copy %v : %v", borrow, borrow.typ), t))
}

func (p *program) writeTypeTest() bool {
	box, t := p.produce(dyn.Any(p.c), usualDepth), oneOf(p, p.theLattice().places...)
	holds, types := p.def(ir.I1, "dyn.is %v : %v", box, t), p.outputTypes()
	results := p.define(types, "scf.if %v -> (%v) {", holds, types)
	p.region("scf.yield", types, func() {
		p.take(p.def(t, "dyn.unbox %v : %v", box, t))
		p.statements()
	})
	p.line("else {")
	p.region("scf.yield", types, p.statements)
	p.keep(results...)
	return true
}

// take offers a value to later statements, which know no abstract type.
func (p *program) take(v *value) {
	if dyn.FormOf(v.typ) == dyn.AbstractForm {
		v = p.box(v)
	}
	p.receive(values{v})
}

func (p *program) writeCheckedCast() bool {
	box, t, types := p.produce(dyn.Any(p.c), usualDepth), oneOf(p, p.theLattice().places...), p.outputTypes()
	results := p.define(types, "fail.try -> (%v) {", types)
	p.region("fail.yield", types, func() {
		p.take(p.def(t, "dyn.cast %v : %v to %v", box, box.typ, t))
		p.statements()
	})
	message := p.arguments(data.String(p.c))
	p.line("catch (%s) {", message.declared())
	p.region("fail.yield", types, func() { p.receive(message) })
	p.keep(results...)
	return true
}

// newSet defines overloads, some of them generic, of which the first takes anything.
// Each gives its position, its checksum and its first argument.
func (p *program) newSet() overloadSet {
	l, top := p.theLattice(), dyn.Any(p.c)
	set := overloadSet{p.name("set"), []typeList{slices.Repeat(typeList{top}, oneOf(p, 1, 2, 2, 3))}}
	for range 1 + p.below(5) {
		params := typeList(mapped(set.overloads[0], func(ir.Type) ir.Type { return oneOf(p, l.ancestors(p.kind(1))...) }))
		if !slices.ContainsFunc(set.overloads, func(other typeList) bool { return slices.Equal(other, params) }) {
			set.overloads = append(set.overloads, params)
		}
	}
	for i, places := range set.overloads {
		params := slices.Clone(places)
		if at := p.below(3 * len(params)); at < len(params) {
			params[at] = p.c.DialectType(dyn.ParamType, p.c.StringAttr("T"), p.c.TypeAttr(places[at]))
		}
		p.declare("dyn.overload %q = %s", set.name, p.digesting(params, typeList{ir.I64, ir.I64, params[0]}, func(params values) values {
			return values{p.constInt(ir.I64, int64(i)), p.checksum(), params[0]}
		}))
	}
	l.sets = append(l.sets, set)
	return set
}

// writeOverloadedCall asserts which overload runs, unless an argument is a box of which it knows nothing.
func (p *program) writeOverloadedCall() bool {
	l, top := p.theLattice(), dyn.Any(p.c)
	if len(l.sets) == 0 || p.oneIn(4) {
		p.newSet()
	}
	set := oneOf(p, l.sets...)
	kinds := typeList(mapped(set.overloads[0], func(ir.Type) ir.Type { return oneOf(p, p.kind(1), p.kind(1), p.kind(1), top) }))
	args, winner := p.produceAll(kinds...), l.winner(set, kinds)
	for i, v := range args {
		if boxes := slices.DeleteFunc(l.ancestors(v.typ), func(t ir.Type) bool { return !dyn.IsBox(t) }); winner < 0 || p.oneIn(2) {
			t := oneOf(p, boxes...)
			args[i] = p.def(t, "dyn.cast %v : %v to %v", v, v.typ, t)
		}
	}
	types := typeList{ir.I64, ir.I64, top}
	results := p.define(types, "fail.try -> (%v) {", types)
	p.enter(1)
	p.emit("fail.yield %v : %v", p.define(types, `dyn.call "%s"(%v) : (%v) -> (%v)`, set.name, args, args.types(), types), types)
	p.leave()
	message := p.arguments(data.String(p.c))
	p.line("} catch (%s) {", message.declared())
	p.enter(1)
	p.emit("fail.yield %v : %v", values{p.constInt(ir.I64, -1), p.constInt(ir.I64, 0), p.box(message[0])}, types)
	p.leave()
	p.line("}")
	if !slices.Contains(kinds, top) {
		p.emit(`cf.assert %v, "another overload has run"`, p.def(ir.I1, "arith.cmpi eq, %v, %v : i64", results[0], p.constInt(ir.I64, int64(winner))))
	}
	p.receive(results)
	return true
}

func (p *program) writePackCall() bool {
	l := p.theLattice()
	element, most := oneOf(p, l.places...), 5
	args := slices.DeleteFunc(slices.Clone(l.kinds), func(t ir.Type) bool { return !l.below(t, element) })
	if dyn.IsAny(element) {
		args = append(args, element, element)
	}
	if p.oneIn(3) {
		element, most = p.c.DialectType(dyn.ParamType, p.c.StringAttr("T"), p.c.TypeAttr(element)), 2
	}
	pack, name := p.c.DialectType(dyn.PackType, p.c.TypeAttr(element)), p.name("@pack")
	p.defineHelper(name, typeList{pack}, typeList{ir.I64, p.c.Index()}, func(params values) {
		turn := p.arguments(p.c.Index(), element, ir.I64)
		sum := p.def(ir.I64, "dyn.each %s, %s in %v : %v iter_args(%s = %v) -> (i64) {", turn[0].name, turn[1].name, params[0], pack, turn[2].name, p.constInt(ir.I64, 0))
		p.enter(1)
		p.mix(turn[2])
		p.digest(turn[:2]...)
		p.emit("dyn.yield %v : i64\n}", p.checksum())
		p.leave()
		p.emit("func.return %v, %v : i64, index", sum, p.def(p.c.Index(), "dyn.count %v : %v", params[0], pack))
	})
	given := p.produceAll(mapped(make([]int, p.below(most+1)*min(len(args), 1)), func(int) ir.Type { return oneOf(p, args...) })...)
	p.keep(p.define(typeList{ir.I64, p.c.Index()}, "dyn.call %s(%v) : (%v) -> (i64, index)", name, given, given.types())...)
	return true
}
