package gen

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/assay/assay/ir"
)

// Facts are what holds of a value every time that it is computed.
type facts struct {
	// among has all that the value can be. Nil is anything of its type.
	among []ir.Attr
	// shaky is set if it may be poison, or differ between correct routes. Then
	// nothing that can be observed may depend on it, and among is nil.
	shaky bool
}

const maxAmong = 12

func exactly(a ir.Attr) facts { return facts{among: []ir.Attr{a}} }

// or returns what holds of a value that has one or the other facts.
func (f facts) or(other facts) facts {
	if f.among == nil || other.among == nil {
		return facts{shaky: f.shaky || other.shaky}
	}
	return amongst(slices.Concat(f.among, other.among))
}

// amongst returns the facts of a value that is one of all, which it overwrites.
func amongst(all []ir.Attr) facts {
	distinct := all[:0]
	for _, a := range all {
		if !slices.Contains(distinct, a) {
			if distinct = append(distinct, a); len(distinct) > maxAmong {
				return facts{}
			}
		}
	}
	return facts{among: distinct}
}

// within reports whether an integer is known to lie from least to most, read as signed.
func (f facts) within(least, most int64) bool {
	return f.among != nil && !slices.ContainsFunc(f.among, func(a ir.Attr) bool { return intOf(a) < least || intOf(a) > most })
}

// mayBe reports whether the value can be a.
func (f facts) mayBe(a ir.Attr) bool { return f.among == nil || slices.Contains(f.among, a) }

func intOf(a ir.Attr) int64 { return a.(*ir.IntegerAttr).Int64() }

// A value is an SSA value. A constant or an input has no name until it is first used.
type value struct {
	name string
	typ  ir.Type
	facts
	tag uint64
	// hidden is set for an input, whose one value no analysis can know.
	hidden bool
	// constant is set for the result of a constant op.
	constant bool
	// poison is set for that of ub.poison.
	poison bool
	// static is set if it is computed from constants alone, so that a compile-time region may use it.
	static bool
	role   role
	// owed is set while the checksum has yet to depend on it.
	owed bool
}

func (v *value) String() string { return v.name }

func isSound(v *value) bool { return !v.shaky }

// values print as a list of operands.
type values []*value

func (vs values) appendTo(text []byte) []byte {
	for i, v := range vs {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = append(text, v.name...)
	}
	return text
}

func (vs values) String() string { return string(vs.appendTo(nil)) }

func (vs values) types() typeList { return mapped(vs, func(v *value) ir.Type { return v.typ }) }

// declared gives the values as a block's or a function's arguments.
func (vs values) declared() string {
	return joined(vs, func(v *value) string { return v.name + ": " + inFull(v.typ) })
}

// startingAt gives the values as those that a loop carries.
func (vs values) startingAt(initial values) string {
	pairs := make([]string, len(vs))
	for i, v := range vs {
		pairs[i] = v.name + " = " + initial[i].name
	}
	return strings.Join(pairs, ", ")
}

// learn gives each value the facts of its counterpart in any of the sources, if there are some.
func (vs values) learn(sources ...values) {
	for n, source := range sources {
		for i, v := range vs {
			if n == 0 {
				v.facts = source[i].facts
			} else {
				v.facts = v.or(source[i].facts)
			}
		}
	}
}

// A typeList prints with commas.
type typeList []ir.Type

func (ts typeList) String() string { return joined(ts, inFull) }

// inFull spells a type. Its String would leave parts of data out.
func inFull(t ir.Type) string { return string((*ir.Aliases)(nil).AppendType(nil, t)) }

// appendLine is fmt.Appendf with a newline, and with types in full. It overwrites args.
func appendLine(text []byte, format string, args []any) []byte {
	for i, arg := range args {
		switch t := arg.(type) {
		case *ir.DialectType, *ir.FunctionType:
			args[i] = inFull(t.(ir.Type))
		}
	}
	return append(fmt.Appendf(text, format, args...), '\n')
}

func mapped[S ~[]T, T, U any](from S, f func(T) U) []U {
	to := make([]U, len(from))
	for i, x := range from {
		to[i] = f(x)
	}
	return to
}

func joined[S ~[]T, T any](from S, text func(T) string) string {
	return strings.Join(mapped(from, text), ", ")
}

// keep offers values to later statements, and has the checksum depend on them.
func (p *program) keep(vs ...*value) {
	for _, v := range vs {
		if isData(v.typ) {
			p.receive(values{v})
			continue
		}
		p.offer(v)
		v.owed = true
		p.owed += observationCost
	}
}

// offer only offers a value to later statements.
func (p *program) offer(v *value) {
	if v.tag = p.roll(); v.constant || p.scope.parent == nil {
		v.role = symbol
	}
	p.scope.values = append(p.scope.values, v)
}

// window is how many of the latest values a statement chooses from.
const window = 24

// visible yields the latest values that may be used here, at most limit of them.
func (p *program) visible(limit int) iter.Seq[*value] {
	return func(yield func(*value) bool) {
		onlyStatic := false
		for s := p.scope; s != nil; s = s.parent {
			for _, v := range slices.Backward(s.values) {
				if limit--; limit < 0 || (v.static || !onlyStatic) && !yield(v) {
					return
				}
			}
			onlyStatic = onlyStatic || s.fence == compileTime
		}
	}
}

// pick returns a visible value that fits, or nil. It favours the very latest.
func (p *program) pick(fits func(*value) bool) *value {
	c := contest[*value]{key: p.roll()}
	for _, limit := range [...]int{oneOf(p, 4, window), window} {
		for v := range p.visible(limit) {
			if fits(v) {
				c.enter(v, v.tag)
			}
		}
		if c.winner != nil {
			break
		}
	}
	return c.winner
}

// operand returns a value of type t that fits: mostly one that exists, and else a fresh one.
func (p *program) operand(t ir.Type, fits func(*value) bool) *value {
	if v := p.pick(func(v *value) bool { return v.typ == t && fits(v) }); v != nil && !p.oneIn(4) {
		return v
	}
	return p.fresh(t, p.literal(t))
}

// opaque returns a value of type t that fits, and that does not come from constants alone.
func (p *program) opaque(t ir.Type, fits func(*value) bool) *value {
	if v := p.pick(func(v *value) bool { return v.typ == t && !v.static && fits(v) }); v != nil && p.oneIn(2) {
		return v
	}
	return p.input(t, p.literal(t))
}

// sound returns a value of type t that may be observed.
func (p *program) sound(t ir.Type) *value {
	if isData(t) {
		return p.produce(t, usualDepth)
	}
	return p.operand(t, isSound)
}

// sounds returns a sound value of each type, already written.
func (p *program) sounds(types typeList) values { return p.forceAll(mapped(types, p.sound)) }

// hiding lists the ops that read an input.
const hiding = "memref.global memref.get_global memref.load"

func (p *program) canHide() bool { return p.scope.mode != compileTime && p.allows(hiding) }

// fresh returns a constant or an input.
func (p *program) fresh(t ir.Type, a ir.Attr) *value {
	if p.below(5) < 2 {
		return p.input(t, a)
	}
	return p.constant(t, a)
}

func (p *program) constant(t ir.Type, a ir.Attr) *value {
	return &value{typ: t, facts: exactly(a), constant: true, static: true}
}

// input returns a value that is loaded from a public, mutable global, and so
// might be anything for all that a compiler knows. It is a constant where it cannot be.
func (p *program) input(t ir.Type, a ir.Attr) *value {
	if !p.canHide() {
		return p.constant(t, a)
	}
	return &value{typ: t, facts: exactly(a), hidden: true}
}

func poisonOf(t ir.Type) *value { return &value{typ: t, facts: facts{shaky: true}, poison: true} }

func (p *program) constInt(t ir.Type, n int64) *value { return p.constant(t, p.c.IntAttr(t, n)) }
func (p *program) freshInt(t ir.Type, n int64) *value { return p.fresh(t, p.c.IntAttr(t, n)) }
func (p *program) inputInt(t ir.Type, n int64) *value { return p.input(t, p.c.IntAttr(t, n)) }
func (p *program) index(n int64) *value               { return p.freshInt(p.c.Index(), n) }

// force writes a constant or an input, unless that is done. A value that is
// used both within a region and after it must be forced ahead of the region.
func (p *program) force(v *value) *value {
	if v.name != "" {
		return v
	}
	if v.poison {
		v.name = p.def(v.typ, "ub.poison : %v", v.typ).name
		return v
	}
	if !v.hidden {
		for other := range p.visible(2 * window) {
			if other.constant && other.typ == v.typ && other.among[0] == v.among[0] {
				v.name = other.name
				return v
			}
		}
	}
	v.name = p.sortOf(v.typ).write(p, v).name
	p.offer(v)
	return v
}

func (p *program) forceAll(vs values) values {
	for _, v := range vs {
		p.force(v)
	}
	return vs
}

// condition returns a sound i1.
func (p *program) condition() *value {
	if name := oneOf(p, "arith.cmpi", "arith.cmpi", "arith.cmpf", ""); p.allowed[name] {
		if results := p.instantiate(p.Registry.Op(name), nil); results != nil && isSound(results[0]) && results[0].typ == ir.I1 {
			return results[0]
		}
	}
	return p.force(p.sound(ir.I1))
}

// indexBelow returns an index from 0 to n-1.
func (p *program) indexBelow(n int64) *value {
	if v := p.pick(func(v *value) bool { return ir.IsIndex(v.typ) && v.within(0, n-1) }); v != nil && !p.oneIn(3) {
		return v
	}
	v := p.pick(func(v *value) bool { return isSound(v) && isInteger(v.typ) && !v.static })
	if v == nil || n == 1 || !p.oneIn(3) || !p.allows("arith.index_castui arith.remui") {
		return p.index(p.between(0, n-1))
	}
	if !ir.IsIndex(v.typ) {
		v = p.def(p.c.Index(), "arith.index_castui %v : %v to index", v, v.typ)
	}
	v = p.def(p.c.Index(), "arith.remui %v, %v : index", v, p.constInt(p.c.Index(), n))
	v.facts = p.progression(p.c.Index(), 0, 1, n)
	return v
}

// progression returns the facts of a value that is one of count integers, from first on.
func (p *program) progression(t ir.Type, first, step, count int64) facts {
	if count > maxAmong {
		return facts{}
	}
	among := make([]ir.Attr, max(count, 1))
	for i := range among {
		among[i] = p.c.IntAttr(t, first+int64(i)*step)
	}
	return facts{among: among}
}
