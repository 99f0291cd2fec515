package gen

import "github.com/assay/assay/ir"

func comptimeFamilies() []family {
	return []family{
		{ops: "comptime.eval comptime.yield", weight: 6, nests: true, write: (*program).writeComptime},
		{needs: "comptime.eval comptime.yield memref.alloc memref.store memref.load", weight: 2, nests: true, write: (*program).writeTable},
		{ops: "comptime.assert", needs: "arith.cmpi", weight: 2, write: func(p *program) bool {
			p.emit(`comptime.assert %v, "a constant is not what it must be"`, p.truth(func(v *value) bool { return v.static }))
			return true
		}},
		{ops: "comptime.warning", weight: 1, write: func(p *program) bool {
			if p.scope.mode == compileTime {
				return false
			}
			v := p.sound(p.someType(isNumber))
			p.emit(`comptime.warning "only compile-time code would show {}", %v : %v`, v, v.typ)
			return true
		}},
	}
}

func (p *program) enterComptime() {
	s := p.enter(1)
	s.raiseFence(compileTime)
	s.branches = true
}

func (p *program) writeComptime() bool {
	types := typeList{ir.I64}
	for range p.below(3) {
		types = append(types, p.someType(isNumber))
	}
	results := p.define(types, "comptime.eval -> (%v) {", types)
	p.enterComptime()
	p.statements()
	results.learn(p.yield("comptime.yield", types))
	p.line("}")
	for _, result := range results {
		result.static = true
	}
	p.keep(results...)
	return true
}

// table writes a region that gives a table, after what more writes into it.
func (p *program) table(more func()) *view {
	shape := p.shape()
	t := p.c.MemRefType(shape, p.someType(isNumber), nil, nil)
	results := p.define(typeList{ir.I64, t}, "comptime.eval -> (i64, %v) {", t)
	p.enterComptime()
	inside := wholeView(p.def(t, "memref.alloc() : %v", t), shape)
	p.fill(inside)
	p.offerView(inside)
	more()
	p.emit("comptime.yield %v, %v : i64, %v", p.close(), inside, t)
	p.leave()
	p.line("}")
	p.keep(results[0])
	table := wholeView(results[1], shape)
	table.readOnly = true
	return table
}

func (p *program) writeTable() bool {
	table := p.table(p.statements)
	p.adopt(table)
	p.access(table)
	return true
}
