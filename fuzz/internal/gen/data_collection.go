package gen

import (
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

func collectionFamilies() []family {
	text, list, table := hasForm(data.StringForm), hasForm(data.ListForm), hasForm(data.MapForm)
	return []family{
		{weight: 5, nests: true, write: onData(reads, hasForm(data.StringForm, data.ListForm, data.MapForm), func(p *program, d *datum) { p.lookUp(p.shared(d)) })},
		{weight: 3, nests: true, write: onData(changes, list, func(p *program, d *datum) { p.lookUp(p.mutable(d)) })},
		{ops: "data.string_from_int", weight: 1, write: func(p *program) bool {
			n := p.sound(p.someType(func(t ir.Type) bool { return isInteger(t) && scalarOf(t).Width <= 64 }))
			return p.receive(p.define(typeList{data.String(p.c)}, "data.string_from_int %s%v : %v", p.maybe(2, "unsigned "), n, n.typ)) != nil
		}},
		{ops: "data.string_compare", weight: 1, write: onData(reads, text, comparison("data.string_compare", ir.I32))},
		{ops: "data.string_concat", weight: 2, write: onData(reads, text, func(p *program, d *datum) {
			if p.mayDouble() {
				comparison("data.string_concat", d.of)(p, d)
			}
		})},
		{ops: "data.string_slice data.string_print", weight: 2, nests: true, write: onData(reads, text, (*program).writeSlice)},
		{ops: "data.string_append data.string_push", weight: 4, write: onPlace(text, func(p *program, m *datum) {
			if p.oneIn(2) || !p.mayDouble() {
				p.emit("data.string_push %v, %v : %v", m, p.sound(ir.I8), m.typ)
				return
			}
			suffix := p.another(m.of)
			p.emit("data.string_append %v, %v : %v, %v", m, suffix, m.typ, suffix.typ)
		})},
		{ops: "data.list_push data.list_pop", weight: 5, write: onPlace(list, func(p *program, m *datum) {
			if p.oneIn(3) {
				p.from(m, typeList{data.OptionalOf(p.c, data.Pointee(m.of))}, "data.list_pop %v : %v", m, m.typ)
			} else {
				p.emit("data.list_push %v, %v : %v", m, p.produce(data.Pointee(m.of), usualDepth), m.typ)
			}
		})},
		{ops: "data.list_set data.list_insert data.list_remove data.list_get", weight: 5, nests: true, write: onData(changes, list, (*program).editList)},
		{ops: "data.map_entry data.map_remove data.map_lookup", weight: 8, write: onPlace(table, func(p *program, m *datum) {
			key, _ := data.Entry(m.of)
			p.editMap(m, p.produce(key, usualDepth))
		})},
		{needs: "data.map_entry data.map_remove data.map_lookup", weight: 4, nests: true, write: onData(changes, table, (*program).editEntry)},
		{ops: "data.cell_set", weight: 3, write: onData(reads, hasForm(data.CellForm), func(p *program, d *datum) {
			if !p.freezes && (p.scope.mode == anyEffect || !d.static) {
				d = p.readable(d)
				defer d.occupy()()
				p.from(d, data.Parts(d.of), "data.cell_set %v, %v : %v", d, p.produceAll(data.Parts(d.of)...), d.typ)
			}
		})},
	}
}

// atIndex writes code that runs, with a position in it, if a collection is not empty.
func (p *program) atIndex(d *datum, body func(i, length *value)) {
	length := p.length(d.value)
	p.keep(length)
	p.when(p.def(ir.I1, "arith.cmpi ne, %v, %v : index", length, p.constInt(length.typ, 0)), func() {
		defer d.occupy()()
		body(p.def(length.typ, "arith.remui %v, %v : index", p.sound(length.typ), length), length)
	})
}

func (p *program) lookUp(d *datum) {
	p.atIndex(d, func(i, _ *value) {
		types, op := p.element(d.typ)
		p.from(d, types, "%s %v[%v] : %v", op, d, i, d.typ)
	})
}

func (p *program) writeSlice(d *datum) {
	if d = p.readable(d); p.scope.mode == anyEffect && p.oneIn(2) {
		p.emit("data.string_print %v : %v", d, d.typ)
		return
	}
	p.atIndex(d, func(i, length *value) {
		p.from(d, typeList{d.of}, "data.string_slice %v[%v to %v] : %v", d, oneOf(p, i, p.index(0)), oneOf(p, i, length), d.typ)
	})
}

func (p *program) editList(d *datum) {
	m := p.mutable(d)
	p.atIndex(m, func(i, length *value) {
		switch elem := data.Parts(m.of); p.below(4) {
		case 0:
			p.from(m, elem, "data.list_set %v[%v], %v : %v", m, i, p.produceAll(elem...), m.typ)
		case 1:
			p.emit("data.list_insert %v[%v], %v : %v", m, oneOf(p, i, length), p.produceAll(elem...), m.typ)
		default:
			op := "data.list_remove"
			if isCopyable(elem[0]) && p.oneIn(2) {
				op = "data.list_get"
			}
			p.from(m, elem, "%s %v[%v] : %v", op, m, i, m.typ)
		}
	})
}

// editEntry uses a key that the map has.
func (p *program) editEntry(d *datum) {
	m := p.mutable(d)
	p.atIndex(m, func(i, _ *value) {
		types, op := p.element(m.typ)
		if key := p.define(types, "%s %v[%v] : %v", op, m, i, m.typ)[0]; isCopyable(own.OwnerOf(key.typ)) {
			p.editMap(m, p.def(own.OwnerOf(key.typ), "own.copy %v : %v", key, key.typ))
		}
	})
}

func (p *program) editMap(m *datum, key *value) {
	_, held := data.Entry(m.of)
	switch optional, choice := data.OptionalOf(p.c, held), p.below(4); {
	case choice == 0:
		p.from(m, typeList{optional}, "data.map_remove %v[%v] : %v, %v", m, key, m.typ, key.typ)
	case choice == 1:
		p.from(m, typeList{own.RefOf(p.c, optional)}, "data.map_lookup %v[%v] : %v, %v", m, key, m.typ, key.typ)
	case choice == 2 && isQuiet(held):
		p.from(m, typeList{own.MutOf(p.c, held)}, "data.map_entry %v[%v] or %v : %v", m, key, p.produceAll(held), m.typ)
	default:
		p.from(m, typeList{optional}, "data.map_insert %v[%v], %v : %v", m, key, p.produceAll(held), m.typ)
	}
}
