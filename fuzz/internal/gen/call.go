package gen

import (
	"slices"
	"strings"

	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/ir"
)

func callFamilies() []family {
	return []family{
		{ops: "func.call", weight: 12, nests: true, write: (*program).writeFunction},
		{ops: "func.call", needs: "memref.store", weight: 5, nests: true, write: onView(isWritable, (*program).writeSetter)},
		{ops: "func.call", weight: 8, write: (*program).callAgain},
		{ops: "func.call_indirect func.constant", weight: 7, nests: true, write: (*program).writeIndirectCall},
		{ops: "func.call", needs: "scf.if scf.yield arith.cmpi arith.subi", weight: 10, nests: true, write: (*program).writeRecursion},
	}
}

// A function is safe to call with any arguments that have the facts of its parameters.
type function struct {
	name    string
	params  values
	types   typeList // of its results
	returns values
	// fails is its assay.fails, if it has one.
	fails string
	// bare is set if the body sees to the parameters itself.
	bare bool
	mode mode
	work int
	tag  uint64
}

func (f *function) signature(c *ir.Context) ir.Type { return c.FunctionType(f.params.types(), f.types) }

// maxWork keeps calls of calls from taking exponential time.
const maxWork = 2000

// newFunction chooses a signature, and returns arguments for it.
func (p *program) newFunction() (*function, values) {
	args := p.sounds(p.outputTypes()[1:])
	args = append(args, p.force(p.sound(p.someType(isInteger))))
	f := &function{name: p.name("@f"), params: p.arguments(args.types()...), types: p.resultTypes()}
	for i, param := range f.params {
		if !p.oneIn(3) && !isData(param.typ) {
			param.facts = args[i].or(exactly(p.literal(param.typ)))
		}
	}
	return f, args
}

// defineFunction writes f, which runs up to times for each call. body ends with its return.
func (p *program) defineFunction(f *function, times int, body func()) {
	caller, text, work := p.scope, p.body, p.work
	p.body = nil
	visibility := oneOf(p, "private ", "private ", "private ", "")
	if t := f.signature(p.c); p.hasBoxes() && (dyn.Holds(t, dyn.AnyForm, dyn.AbstractForm) || dyn.IsOpen(t)) {
		visibility = "private " // folding changes its type, or erases it
	}
	p.emit("func.func %s%s(%s) -> (%v) %s{", visibility, f.name, f.params.declared(), f.types, p.attributes(f))
	s := p.enter(times)
	s.parent, s.branches, s.refrain = nil, true, nil
	for _, param := range f.params {
		if !f.bare && (p.sortOf(param.typ) != nil || isData(param.typ)) {
			p.keep(param)
		}
	}
	body()
	p.line("}")
	p.symbols = append(p.symbols, p.body...)
	p.scope, p.body = caller, text
	f.mode, f.work, f.tag = caller.mode, (p.work-work)/caller.times, p.roll()
}

// plainBody writes random statements as the body of f. They may follow an early return that an argument decides.
func (p *program) plainBody(f *function) {
	var early values
	if p.oneIn(2) && p.allows("cf.cond_br arith.cmpi") {
		key := f.params[slices.IndexFunc(f.params, func(v *value) bool { return isInteger(v.typ) })]
		leave, stay := p.name("^bb"), p.name("^bb")
		p.emit("cf.cond_br %v, %s, %s\n%[2]s:", p.compare(key, p.constant(key.typ, p.possible(key))), leave, stay)
		p.enter(1).once = true
		early = p.yield("func.return", f.types)
		p.line("%s:", stay)
	}
	p.statements()
	if f.returns = p.yield("func.return", f.types); early != nil {
		returns := p.arguments(f.types...)
		returns.learn(early, f.returns)
		f.returns = returns
	}
}

// possible returns a constant that a parameter may be given.
func (p *program) possible(param *value) ir.Attr {
	if param.among == nil {
		return p.literal(param.typ)
	}
	return oneOf(p, param.among...)
}

func (p *program) call(f *function, args values) values {
	results := p.define(f.types, "func.call %s(%v) : %v", f.name, args, f.signature(p.c))
	if f.returns != nil {
		results.learn(f.returns)
	}
	return results
}

func (p *program) writeFunction() bool {
	f, args := p.newFunction()
	// Memory is passed as it is, so two arguments may well be views of one buffer.
	var views []*view
	for range p.below(3) {
		if v := p.pickView(anyView); v != nil {
			inside := v.as(p.argument(v.typ))
			views, args, f.params = append(views, inside), append(args, v.value), append(f.params, inside.value)
		}
	}
	p.defineFunction(f, 1, func() {
		for _, v := range views {
			p.offerView(v)
			p.access(v)
		}
		p.plainBody(f)
	})
	p.keep(p.call(f, args)...)
	if views == nil {
		p.publish(f)
	}
	return true
}

// writeSetter calls a function for nothing but its write. If it has a result, that goes unused.
func (p *program) writeSetter(v *view) {
	x := p.sound(v.elem())
	f := &function{name: p.name("@f"), params: p.arguments(v.typ, x.typ), types: oneOf(p, nil, typeList{x.typ})}
	p.defineFunction(f, 1, func() {
		p.excuse(f.params[1])
		p.store(f.params[1], v.as(f.params[0]), p.position(v)...)
		if f.types == nil {
			p.emit("func.return")
		} else {
			p.emit("func.return %v : %v", f.params[1], x.typ)
		}
	})
	p.call(f, values{v.value, x})
}

func (p *program) callAgain() bool {
	c := contest[*function]{key: p.roll()}
	for _, f := range p.functions[max(len(p.functions)-window, 0):] {
		if f.mode >= p.scope.mode && f.work*p.scope.times <= maxWork {
			c.enter(f, f.tag)
		}
	}
	if c.winner != nil {
		p.callAnew(c.winner)
	}
	return c.winner != nil
}

// publish offers a function to later statements, and often calls it again at once: what
// a compiler learns from one call must not be taken to hold for the others.
func (p *program) publish(f *function) {
	p.functions = append(p.functions, f)
	for p.oneIn(2) && f.work*p.scope.times <= maxWork {
		p.callAnew(f)
	}
}

func (p *program) callAnew(f *function) {
	p.work += f.work * p.scope.times
	p.keep(p.call(f, mapped(f.params, func(param *value) *value {
		if isData(param.typ) || param.among == nil && p.oneIn(2) {
			return p.sound(param.typ)
		}
		return p.fresh(param.typ, p.possible(param))
	}))...)
}

// writeIndirectCall calls one function, or one of two.
func (p *program) writeIndirectCall() bool {
	first, args := p.newFunction()
	t, targets := first.signature(p.c), []*function{first}
	if !p.oneIn(3) && p.allowed["arith.select"] {
		second := &function{name: p.name("@f"), params: p.arguments(args.types()...), types: first.types}
		second.params.learn(first.params)
		targets = append(targets, second)
	}
	callees := values(mapped(targets, func(f *function) *value {
		p.defineFunction(f, 1, func() { p.plainBody(f) })
		return p.def(t, "func.constant %s : %v", f.name, t)
	}))
	callee := callees[0]
	if len(callees) > 1 {
		callee = p.def(t, "arith.select %v, %v : %v", p.opaque(ir.I1, isSound), callees, t)
	}
	results := p.define(first.types, "func.call_indirect %v(%v) : %v", callee, args, t)
	results.learn(mapped(targets, func(f *function) values { return f.returns })...)
	p.keep(results...)
	if p.allowed["func.call"] {
		for _, f := range targets {
			p.publish(f)
		}
	}
	return true
}

// writeRecursion writes a function that counts down to zero, by itself or in turns with another.
func (p *program) writeRecursion() bool {
	depth, counter := min(p.trips(), 6), p.counterType()
	others, types := p.outputTypes()[1:], p.outputTypes()
	ring := make([]*function, oneOf(p, 1, 1, 2))
	for i := range ring {
		ring[i] = &function{name: p.name("@f"), params: append(p.arguments(others...), p.argument(counter)), types: types}
	}
	arguments := func(left *value) values { return append(p.sounds(others), left) }
	for i, f := range ring {
		left := f.params[len(others)]
		left.facts = p.progression(counter, 0, 1, depth+1)
		p.defineFunction(f, int(depth+1), func() {
			more := p.def(ir.I1, "arith.cmpi sgt, %v, %v : %v", left, p.constInt(counter, 0), counter)
			results := p.define(types, "scf.if %v -> (%v) {", more, types)
			p.enter(1)
			less := p.def(counter, "arith.subi %v, %v : %v", left, p.constInt(counter, 1), counter)
			p.keep(p.call(ring[(i+1)%len(ring)], arguments(less))...)
			p.statements()
			p.yield("scf.yield", types)
			p.line("} else {")
			p.enter(1)
			p.yield("scf.yield", types)
			p.line("}")
			p.keep(results...)
			p.yield("func.return", types)
		})
	}
	p.keep(p.call(ring[0], arguments(p.freshInt(counter, depth)))...)
	return true
}

// attributes gives those of a function, with the keyword.
func (p *program) attributes(f *function) string {
	var all []string
	if p.oneIn(4) {
		all = append(all, "no_inline")
	}
	if f.fails != "" {
		all = append(all, "assay.fails = "+f.fails)
	}
	if all == nil {
		return ""
	}
	return "attributes {" + strings.Join(all, ", ") + "} "
}
