package gen

import (
	"fmt"
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

const failing = "fail.try fail.yield fail.panic fail.unwrap"

func failureFamilies() []family {
	return []family{
		{ops: failing, weight: 12, nests: true, write: (*program).writeTry},
		{ops: "fail.outcome", needs: failing, weight: 4, nests: true, write: (*program).writeOutcome},
		{needs: failing, weight: 30, write: (*program).raise},
		{ops: "fail.abort", weight: 1, nests: true, write: func(p *program) bool {
			p.when(p.inputInt(ir.I1, 0), func() { p.emit("fail.abort %v : !data.string", p.produceAll(data.String(p.c))) })
			return true
		}},
	}
}

// caught returns a type of failure that is sure to be caught from here, or nil. None may leave
// behind what cannot be dropped, or a buffer that is yet to be freed.
func (p *program) caught() ir.Type {
	isOwed := func(d *datum) bool { return !d.gone && own.CapabilitiesOf(d.typ).FailingEnd == own.Linear }
	var types typeList
	for s := p.scope; s != nil && s.closing == nil && !slices.ContainsFunc(s.data, isOwed); s = s.parent {
		if types = append(types, s.catches...); s.fence != anyEffect {
			break
		}
	}
	if types == nil {
		return nil
	}
	return oneOf(p, types...)
}

func (p *program) errorType() ir.Type {
	return oneOf(p, data.String(p.c), data.String(p.c), p.someType(isNumber), p.dataType(isDroppable))
}

// statementsThatRaise fills a scope from which the given failures are caught. A nil type is none.
func (p *program) statementsThatRaise(types ...ir.Type) {
	p.scope.catches = slices.DeleteFunc(types, func(t ir.Type) bool { return t == nil })
	p.statements()
	if p.raise() && p.oneIn(2) {
		p.statements()
	}
}

func (p *program) writeTry() bool {
	types, errors := p.resultTypes(), slices.Compact(typeList{p.errorType(), p.errorType()}[:1+p.below(2)])
	results := p.define(types, "fail.try%s {", arrow(types))
	p.region("fail.yield", types, func() { p.statementsThatRaise(errors...) })
	for _, t := range errors {
		args, frames, head, takesAll := p.arguments(t), p.argument(fail.Traceback(p.c)), "catch ", p.oneIn(5)
		if takesAll {
			args = nil
		}
		traces := p.oneIn(3)
		if head += bracketed(args.declared()); traces {
			head += " traceback(" + frames.name + ")"
		}
		p.line("%s {", head)
		p.region("fail.yield", types, func() {
			if p.receive(args); traces {
				p.keep(p.length(frames)) // the lines in it change when the program is printed
			}
			if t := p.caught(); traces && t != nil && p.oneIn(2) {
				p.emit("fail.panic %v traceback(%v) : %v", p.produceAll(t), frames, t)
			}
			p.statements()
		})
		if takesAll {
			break
		}
	}
	p.keep(results...)
	return true
}

func (p *program) writeOutcome() bool {
	types, carried := p.outputTypes(), p.errorType()
	if slices.ContainsFunc(types, func(t ir.Type) bool { return !own.IsValue(t) }) {
		types = types[:1]
	}
	t := data.ResultOf(p.c, data.TupleOf(p.c, types...), carried)
	if len(types) == 1 {
		t = data.ResultOf(p.c, types[0], carried)
	}
	result := p.def(t, "fail.outcome -> %v {", t)
	p.region("fail.yield", types, func() { p.statementsThatRaise(carried) })
	p.keep(result)
	return true
}

// raise writes something that may fail, if that would be caught.
func (p *program) raise() bool {
	t := p.caught()
	if t == nil {
		return false
	}
	isMessage, room := t == data.String(p.c), p.scope.depth < maxDepth
	switch choice := p.below(8); {
	case choice < 3 && isMessage && room:
		p.callFallible()
	case choice == 3 && isMessage:
		x := p.sound(p.someType(isInteger))
		p.keep(p.def(x.typ, "%s %v, %v {assay.fails = #fail.value<%v>} : %v", p.firstAllowed(mixers), x, p.freshInt(x.typ, 0), p.possible(x), x.typ))
	case choice < 6 && room:
		p.when(p.condition(), func() { p.receive(p.failWith(t)) })
	case choice == 6 && p.oneIn(3):
		p.receive(p.failWith(t))
	default:
		held := oneOf(p, p.someType(isNumber), p.dataType(isDroppable))
		source := data.ResultOf(p.c, held, t)
		if isMessage && p.oneIn(2) {
			source = data.OptionalOf(p.c, held)
		}
		p.receive(p.define(typeList{held}, "fail.unwrap %v : %v", p.produce(source, usualDepth), source))
	}
	return true
}

// failWith panics, and returns the values that the dead code after that is given.
func (p *program) failWith(t ir.Type) values {
	types := p.outputTypes()[1:]
	return p.define(types, "fail.panic %v : %v%s", p.produce(t, usualDepth), t, arrow(types))
}

// callFallible calls a new function that fails by a value, or not at all.
func (p *program) callFallible() {
	last := p.sound(oneOf(p, ir.I1, p.someType(isInteger)))
	f := &function{name: p.name("@f"), params: p.arguments(last.typ), types: typeList{ir.I64, last.typ}}
	leaves := p.errorType()
	switch choice := p.below(8); {
	case choice == 0:
		f.fails = "#fail.always"
	case choice == 1:
		f.fails, leaves = "#fail.never", nil
	case choice < 4:
		check := p.name("@occurred")
		p.defineHelper(check, nil, typeList{ir.I1}, func(values) { p.emit("func.return %v : i1", p.constInt(ir.I1, int64(p.below(2)))) })
		f.fails, leaves = fmt.Sprintf("#fail.ambiguous<%v, %s>", p.possible(last), check), nil
	case last.typ == ir.I1:
		f.fails = "#fail.false"
	default:
		f.fails = fmt.Sprintf("#fail.value<%v>", oneOf(p, p.possible(last), p.literal(last.typ)))
	}
	p.defineFunction(f, 1, func() {
		p.statementsThatRaise(leaves)
		p.yield("func.return", f.types)
	})
	p.keep(p.call(f, values{last})...)
}
