package gen

import (
	"slices"

	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// handling lists what every statement about handles may write.
const handling = "own.alloc own.borrow own.borrow_mut own.load own.store"

func handleFamilies() []family {
	return []family{
		{ops: handling, weight: 8, extras: "own.length", write: onOwner(false, (*program).lend)},
		{needs: handling + " func.call", weight: 2, nests: true, write: onOwner(false, (*program).lendToFunction)},
		{needs: handling + " arith.select", weight: 1, write: onOwner(false, (*program).selectBorrow)},
		{ops: "own.move", needs: handling, weight: 2, write: onOwner(true, func(p *program, o *owner) {
			o.value = p.def(o.typ, "own.move %v : %v", o, o.typ)
		})},
		{ops: "own.drop own.drop_if_owned", needs: handling + " scf.if scf.yield", weight: 3, nests: true, write: onOwner(true, (*program).drop)},
		{needs: handling + " scf.for scf.yield", weight: 2, nests: true, write: onOwner(true, (*program).carryOwner)},
		{needs: handling + " scf.if scf.yield", weight: 2, nests: true, write: onOwner(true, (*program).chooseOwner)},
		{needs: handling + " func.call", weight: 2, nests: true, write: onOwner(true, (*program).moveThroughFunction)},
	}
}

// An owner is an array, under the name that holds it now. Only the scope that
// made it consumes it, and no borrow outlives the statement that makes it.
type owner struct {
	*value
	length int64
	tag    uint64
	gone   bool
}

func (p *program) handleType(def *ir.TypeDef, param ir.Type) ir.Type {
	return p.c.DialectType(p.Registry.Type(def.Name), p.c.TypeAttr(param))
}

// onOwner makes a statement of one that needs an owner, which it may consume if it says so.
func onOwner(consumes bool, write func(*program, *owner)) func(*program) bool {
	return func(p *program) bool {
		if p.scope.sealed {
			return false
		}
		c := contest[*owner]{key: p.roll()}
		for s := p.scope; s != nil; s = s.parent {
			for _, o := range s.owners[max(len(s.owners)-4, 0):] {
				c.enter(o, o.tag)
			}
			if consumes || s.fence != anyEffect {
				break
			}
		}
		if c.winner == nil || p.oneIn(5) {
			c.winner = p.newOwner()
		}
		write(p, c.winner)
		return true
	}
}

func (p *program) allocateOwner(t ir.Type, length int64) *value {
	return p.def(t, "own.alloc %v : %v", p.index(length), t)
}

// newOwner leaves it to Assay to drop the array, unless a statement does so first.
func (p *program) newOwner() *owner {
	o := &owner{length: p.between(1, 4), tag: p.roll()}
	o.value = p.allocateOwner(p.handleType(own.ArrayType, p.someType(isNumber)), o.length)
	p.scope.owners = append(p.scope.owners, o)
	p.atClose(8, func() {
		if !o.gone {
			p.observeArray(o)
		}
	})
	p.lend(o)
	return o
}

func (p *program) borrow(lender *value, array ir.Type, mutable bool) *value {
	if mutable {
		return p.def(p.handleType(own.MutType, array), "own.borrow_mut %v : %v", lender, lender.typ)
	}
	return p.def(p.handleType(own.RefType, array), "own.borrow %v : %v", lender, lender.typ)
}

func (p *program) loadFrom(borrow, at *value) *value {
	return p.def(own.Element(borrow.typ), "own.load %v[%v] : %v", borrow, at, borrow.typ)
}

func (p *program) storeTo(borrow, at *value) {
	p.emit("own.store %v, %v[%v] : %v", p.sound(own.Element(borrow.typ)), borrow, at, borrow.typ)
}

func (p *program) observeArray(o *owner) {
	borrow := p.borrow(o.value, o.typ, false)
	p.eachElement([]int64{o.length}, true, func(at values) { p.observe(p.loadFrom(borrow, at[0])) })
}

func (p *program) lend(o *owner) { p.useMutably(p.borrow(o.value, o.typ, true), o) }

// useMutably reads and writes through a mutable borrow of o, and through reborrows of that.
func (p *program) useMutably(borrow *value, o *owner) {
	p.storeTo(borrow, p.indexBelow(o.length))
	for p.oneIn(2) {
		switch choice := p.below(4); {
		case choice == 0:
			p.useMutably(p.borrow(borrow, o.typ, true), o)
		case choice == 1 && p.allowed["own.length"]:
			p.keepIndex(p.def(p.c.Index(), "own.length %v : %v", borrow, borrow.typ), o.length)
		default:
			p.keep(p.loadFrom(oneOf(p, borrow, p.borrow(borrow, o.typ, false)), p.indexBelow(o.length)))
		}
	}
}

// selectBorrow uses a borrow of either o or a new array.
func (p *program) selectBorrow(o *owner) {
	mutable := p.oneIn(2)
	other := p.borrow(p.allocateOwner(o.typ, o.length), o.typ, mutable)
	either := p.def(other.typ, "arith.select %v, %v, %v : %v", p.condition(), p.borrow(o.value, o.typ, mutable), other, other.typ)
	if mutable {
		p.useMutably(either, o)
	} else {
		p.keep(p.loadFrom(either, p.indexBelow(o.length)))
	}
}

// lendToFunction passes a borrow, and gets it back.
func (p *program) lendToFunction(o *owner) {
	borrow := p.borrow(o.value, o.typ, true)
	returned := p.passThroughFunction(borrow, func(param *value) { p.useMutably(param, o) })
	p.useMutably(returned, o)
}

func (p *program) moveThroughFunction(o *owner) {
	o.value = p.passThroughFunction(o.value, func(param *value) { p.within(o, param) })
}

// passThroughFunction calls a new function that uses a handle or a memref, and returns it.
func (p *program) passThroughFunction(handle *value, use func(param *value)) *value {
	param := p.argument(handle.typ)
	f := &function{name: p.name("@f"), params: values{param}, types: typeList{ir.I64, handle.typ}}
	p.defineFunction(f, 1, func() {
		use(param)
		p.emit("func.return %v, %v : %v", p.close(), param, f.types)
	})
	results := p.call(f, values{handle})
	p.keep(results[0])
	return results[1]
}

// within uses the array of o under the name that it has in a region.
func (p *program) within(o *owner, name *value) { p.lend(&owner{value: name, length: o.length}) }

// drop consumes the owner, on every path or only on one.
func (p *program) drop(o *owner) {
	p.observeArray(o)
	o.gone = true
	p.scope.owners = slices.DeleteFunc(p.scope.owners, func(other *owner) bool { return other == o })
	if p.oneIn(3) {
		p.emit("own.drop %v : %v", o, o.typ)
		return
	}
	p.emit("scf.if %v {", p.condition())
	p.emit("own.drop %v : %v", o, o.typ)
	p.line("}")
	if p.oneIn(2) {
		p.emit("own.drop_if_owned %v : %v", o, o.typ)
	}
}

// yieldOwner ends a region with its checksum, and the owner or a new one in its place.
func (p *program) yieldOwner(o *owner, held *value) {
	if p.oneIn(3) {
		held = p.allocateOwner(o.typ, o.length)
	}
	p.within(o, held)
	p.emit("scf.yield %v, %v : i64, %v", p.close(), held, o.typ)
	p.leave()
}

func (p *program) carryOwner(o *owner) {
	s, types := p.span(p.c.Index(), p.trips()), typeList{ir.I64, o.typ}
	bounds, initial := p.bounds(s), append(p.initial(types[:1]), o.value)
	counter, carried := p.counter(s), p.arguments(types...)
	results := p.define(types, "scf.for %v = %v to %v step %v%s {", counter, bounds[0], bounds[1], bounds[2], carrying(carried, initial))
	p.carry(s.trips, carried[:1], counter)
	p.yieldOwner(o, carried[1])
	p.line("}")
	p.keep(results[0])
	o.value = results[1]
}

func (p *program) chooseOwner(o *owner) {
	results := p.define(typeList{ir.I64, o.typ}, "scf.if %v -> (i64, %v) {", p.condition(), o.typ)
	for _, end := range [...]string{"} else {", "}"} {
		p.enter(1)
		p.yieldOwner(o, o.value)
		p.line("%s", end)
	}
	p.keep(results[0])
	o.value = results[1]
}
