package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/ir"
)

func affineFamilies() []family {
	return []family{
		{ops: "affine.apply", weight: 3, write: func(p *program) bool { return p.writeAffineValue("apply", 1, slices.Min) }},
		{ops: "affine.min", weight: 1, write: func(p *program) bool { return p.writeAffineValue("min", 1+p.below(3), slices.Min) }},
		{ops: "affine.max", weight: 1, write: func(p *program) bool { return p.writeAffineValue("max", 1+p.below(3), slices.Max) }},
		{ops: "affine.linearize_index", weight: 2, write: (*program).writeLinearize},
		{ops: "affine.delinearize_index", weight: 2, write: (*program).writeDelinearize},
		{ops: "affine.load affine.store", extras: "affine.prefetch", weight: 4, write: onView(anyView, (*program).accessAffinely)},
		{ops: "affine.for", needs: "affine.yield", weight: 5, nests: true, write: (*program).writeAffineFor},
		{ops: "affine.if", needs: "affine.yield", weight: 3, nests: true, write: (*program).writeAffineIf},
		{ops: "affine.parallel", needs: "affine.yield", weight: 1, nests: true, write: (*program).writeAffineParallel},
	}
}

// A role is the most that a value may be to an affine op.
type role uint8

const (
	notAffine role = iota
	dimension
	symbol
)

// affineLimit keeps affine expressions, whose overflow has no defined meaning, far from it.
const affineLimit = 1 << 20

// affineOperand returns an index that may have the role.
func (p *program) affineOperand(r role) *value {
	v := p.pick(func(v *value) bool { return ir.IsIndex(v.typ) && v.role >= r && v.within(-affineLimit, affineLimit) })
	switch {
	case v != nil && !p.oneIn(4):
		return v
	case p.scope.parent == nil:
		return p.force(p.index(p.between(-9, 17)))
	default:
		return p.force(p.constInt(p.c.Index(), p.between(-9, 17)))
	}
}

// An expression is affine in one dimension and one symbol.
type expression struct {
	text string // in terms of d0 and s0
	at   func(d, s int64) int64
}

func floorDivide(a, b int64) int64 { return (a - (a%b+b)%b) / b }

func (p *program) expression(depth int) expression {
	if depth == 0 || p.oneIn(4) {
		n := p.between(-6, 9)
		return oneOf(p,
			expression{"d0", func(d, _ int64) int64 { return d }},
			expression{"d0", func(d, _ int64) int64 { return d }},
			expression{"s0", func(_, s int64) int64 { return s }},
			expression{fmt.Sprint(n), func(_, _ int64) int64 { return n }})
	}
	left, n := p.expression(depth-1), p.between(1, 8)
	right := expression{fmt.Sprint(n), func(_, _ int64) int64 { return n }}
	operator := oneOf(p, "+", "+", "-", "*", "floordiv", "ceildiv", "mod")
	if operator == "+" || operator == "-" {
		right = p.expression(depth - 1)
	}
	return expression{"(" + left.text + " " + operator + " " + right.text + ")", func(d, s int64) int64 {
		switch a, b := left.at(d, s), right.at(d, s); operator {
		case "+":
			return a + b
		case "-":
			return a - b
		case "*":
			return a * b
		case "floordiv":
			return floorDivide(a, b)
		case "ceildiv":
			return -floorDivide(-a, b)
		default:
			return a - b*floorDivide(a, b)
		}
	}}
}

// applied gives a map or a set with its operands. body is what follows the names.
func applied(kind, body string, d, s *value) string {
	return fmt.Sprintf("affine_%s<(d0)[s0] %s>(%v)[%v]", kind, body, d, s)
}

func (p *program) writeAffineValue(name string, count int, choose func([]int64) int64) bool {
	d, s := p.affineOperand(dimension), p.affineOperand(symbol)
	results := mapped(make([]int, count), func(int) expression { return p.expression(3) })
	v := p.def(p.c.Index(), "affine.%s %s", name, applied("map", "-> ("+joined(results, func(e expression) string { return e.text })+")", d, s))
	var among []ir.Attr
	for pair := range combinations([][]ir.Attr{d.among, s.among}) {
		n := choose(mapped(results, func(e expression) int64 { return e.at(intOf(pair[0]), intOf(pair[1])) }))
		among = append(among, p.c.IntAttr(p.c.Index(), n))
	}
	if v.facts = amongst(among); name == "apply" {
		v.role = dimension
	}
	p.keep(v)
	return true
}

func (p *program) accessAffinely(v *view) {
	at := joined(v.sizes, func(size int64) string {
		d, s := p.affineOperand(dimension), p.affineOperand(symbol)
		if d.within(0, size-1) && p.oneIn(2) {
			return d.name
		}
		return strings.NewReplacer("d0", d.name, "s0", "symbol("+s.name+")").Replace(fmt.Sprintf("%s mod %d", p.expression(2).text, size))
	})
	if p.oneIn(8) && p.allowed["affine.prefetch"] {
		p.emit("affine.prefetch %v[%s], read, locality<3>, data : %v", v, at, v.typ)
	}
	if !v.readOnly && p.oneIn(2) {
		p.emit("affine.store %v, %v[%s] : %v", p.sound(v.elem()), v, at, v.typ)
	} else {
		loaded := p.def(v.elem(), "affine.load %v[%s] : %v", v, at, v.typ)
		loaded.facts = v.contents
		p.keep(loaded)
	}
}

// affineBound gives a constant, or the least or greatest of that and an expression.
func (p *program) affineBound(keyword string, n int64) string {
	if p.oneIn(2) {
		return fmt.Sprint(n)
	}
	return keyword + " " + applied("map", fmt.Sprintf("-> (%s, %d)", p.expression(2).text, n), p.affineOperand(dimension), p.affineOperand(symbol))
}

func (p *program) affineSpan() (s span, counter *value) {
	s = span{typ: p.c.Index(), lower: oneOf(p, 0, 0, p.between(-5, 5)), step: oneOf[int64](p, 1, 1, 2, 3), trips: p.trips()}
	s.upper = s.lower + s.trips*s.step - p.between(0, s.step-1)
	counter = p.counter(s)
	counter.role = dimension
	return s, counter
}

// writeAffineFor has bounds that may cut its span short at either end.
func (p *program) writeAffineFor() bool {
	s, counter := p.affineSpan()
	types, lower := p.resultTypes(), fmt.Sprint(s.lower)
	if s.step == 1 {
		lower = p.affineBound("max", s.lower)
	}
	initial, carried := p.initial(types), p.arguments(types...)
	results := p.define(types, "affine.for %v = %s to %s step %d%s {", counter, lower, p.affineBound("min", s.upper), s.step, carrying(carried, initial))
	p.carry(s.trips, carried, counter)
	p.statements()
	results.learn(initial, p.yield("affine.yield", types))
	p.line("}")
	p.keep(results...)
	return true
}

func (p *program) writeAffineIf() bool {
	constraints := joined(make([]int, 1+p.below(2)), func(int) string { return p.expression(2).text + oneOf(p, " >= 0", " >= 0", " == 0") })
	types := p.outputTypes()
	results := p.define(types, "affine.if %s -> (%v) {", applied("set", ": ("+constraints+")", p.affineOperand(dimension), p.affineOperand(symbol)), types)
	inside := p.arm("affine.yield", types)
	p.line("} else {")
	results.learn(inside, p.arm("affine.yield", types))
	p.line("}")
	p.keep(results...)
	return true
}

func (p *program) writeAffineParallel() bool {
	s, counter := p.affineSpan()
	result := p.def(ir.I64, `affine.parallel (%v) = (%d) to (%d) step (%d) reduce ("%s") -> (i64) {`,
		counter, s.lower, s.upper, s.step, oneOf(p, "addi", "addi", "addi", "muli", "andi", "ori"))
	p.enter(int(s.trips), counter).raiseFence(inAnyOrder)
	p.statements()
	p.yield("affine.yield", typeList{ir.I64})
	p.line("}")
	p.keep(result)
	return true
}

// basis gives the sizes of a grid, with or without the first.
func (p *program) basis(sizes []int64) string {
	text, _ := p.mixedList(sizes[p.below(2):])
	return text
}

func (p *program) writeLinearize() bool {
	sizes := append(p.shape(), p.between(1, 9))
	point := p.forceAll(mapped(sizes, p.indexBelow))
	place := p.def(p.c.Index(), "affine.linearize_index %s[%v] by (%s) : index", p.maybe(2, "disjoint "), point, p.basis(sizes))
	place.facts = p.progression(p.c.Index(), 0, 1, product(sizes))
	p.keep(place)
	return true
}

func (p *program) writeDelinearize() bool {
	sizes := append(p.shape(), p.between(1, 9))
	types := slices.Repeat(typeList{p.c.Index()}, len(sizes))
	point := p.define(types, "affine.delinearize_index %v into (%s) : %v", p.indexBelow(product(sizes)), p.basis(sizes), types)
	for i, size := range sizes {
		point[i].facts = p.progression(p.c.Index(), 0, 1, size)
	}
	p.keep(point...)
	return true
}
