package gen

import (
	"fmt"
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// holding lists what it takes to make any data, to digest it, and to take it apart.
const holding = handling + " own.copy data.pack data.unpack data.variant data.match data.yield data.box data.unbox data.share data.deref " +
	"data.cell data.cell_get data.string data.string_length data.string_byte data.list data.list_length data.list_at " +
	"data.map data.map_insert data.map_length data.map_at func.call func.call_indirect func.constant vector.print " +
	"data.integer data.integer_mod data.integer_wrap scf.for scf.if scf.yield arith.cmpi arith.remui"

func dataFamilies() []family {
	record, pointer := hasForm(data.StructForm, data.TupleForm), hasForm(data.BoxForm, data.RcForm)
	whole, enum := hasForm(data.StructForm, data.TupleForm, data.EnumForm, data.BoxForm), hasForm(data.EnumForm)
	hasField := func(t ir.Type) bool { return record(t) && len(data.Fields(t)) > 0 }
	return []family{
		{needs: holding, weight: 6, write: func(p *program) bool { return p.newDatum(anyType) != nil }},
		{weight: 4, write: onData(reads, anyType, func(p *program, d *datum) { p.digest(p.shared(d).value) })},
		{weight: 3, write: onData(reads, anyType, func(p *program, d *datum) { p.shared(d) })},
		{weight: 4, write: onData(reads, isCopyable, func(p *program, d *datum) {
			d = p.readable(d)
			p.from(d, typeList{d.of}, "own.copy %v : %v", d, d.typ)
		})},
		{weight: 5, nests: true, write: onData(consumes, whole, func(p *program, d *datum) { p.destructure(p.consume(d), p.resultTypes(), p.statements) })},
		{weight: 3, nests: true, write: onData(reads, both(whole, isCopyable), func(p *program, d *datum) { p.destructure(p.copyOf(d), p.resultTypes(), p.statements) })},
		{weight: 5, nests: true, write: onData(reads, whole, func(p *program, d *datum) { p.lookInto(p.shared(d)) })},
		{weight: 6, nests: true, write: onData(changes, whole, func(p *program, d *datum) { p.lookInto(p.mutable(d)) })},
		{weight: 2, write: onData(reads, pointer, func(p *program, d *datum) { p.lookInto(p.shared(d)) })},
		{weight: 2, nests: true, write: (*program).writeIntegerMatch},
		{ops: "data.field", weight: 3, write: onData(reads, hasField, (*program).writeField)},
		{ops: "data.with", weight: 3, write: onData(consumes, both(hasField, isDroppable), (*program).writeWith)},
		{ops: "data.invoke", weight: 2, write: onData(reads, hasMethod, func(p *program, d *datum) {
			d = p.shared(d)
			p.from(d, typeList{ir.I64}, "data.invoke %v[%s](%v) : %v", d, member(d.of, len(data.Fields(d.of))-1), p.sound(ir.I64), d.typ)
		})},
		{ops: "data.tag data.payload", weight: 3, nests: true, write: onData(reads, enum, (*program).writePayload)},
		{ops: "data.unshare", weight: 4, write: onPlace(func(t ir.Type) bool { return data.FormOf(t) == data.RcForm && isCopyable(data.Pointee(t)) }, func(p *program, m *datum) {
			p.from(m, p.like(m.typ, data.Parts(m.of)), "data.unshare %v : %v", m, m.typ)
		})},
		{ops: "data.claim", weight: 2, write: onData(reads, func(t ir.Type) bool { return data.FormOf(t) == data.RcForm && isCopyable(data.Pointee(t)) }, func(p *program, d *datum) {
			p.receive(p.define(data.Parts(d.of), "data.claim %v : %v", p.produce(d.of, usualDepth), d.of))
		})},
		{ops: "data.same", weight: 2, write: onData(reads, hasForm(data.RcForm, data.CellForm), comparison("data.same", ir.I1))},
		{ops: "data.equal", weight: 3, write: onData(reads, func(t ir.Type) bool { return !reaches(t, isFunction) && !reaches(t, dyn.IsAny) }, comparison("data.equal", ir.I1))},
		{ops: "own.replace own.assign", weight: 8, write: onPlace(func(t ir.Type) bool { return !own.IsArray(t) }, func(p *program, m *datum) {
			if v := p.produce(m.of, usualDepth); isDroppable(m.of) && p.oneIn(2) {
				p.emit("own.assign %v, %v : %v", v, m, m.typ)
			} else {
				p.from(m, typeList{m.of}, "own.replace %v, %v : %v", v, m, m.typ)
			}
		})},
		{ops: "own.move", weight: 1, write: onData(consumes, isOwned, func(p *program, d *datum) {
			p.receive(p.define(typeList{d.of}, "own.move %v : %v", p.consume(d), d.of))
		})},
		{ops: "own.drop", weight: 3, write: onData(consumes, both(isOwned, isDroppable), func(p *program, d *datum) { p.emit("own.drop %v : %v", p.consume(d), d.of) })},
		{ops: "own.keep_alive data.cast", weight: 2, write: onData(reads, anyType, (*program).writeKeepAlive)},
		{needs: "arith.select", weight: 2, write: onData(changes, anyType, (*program).chooseBorrow)},
		{weight: 10, nests: true, write: onData(reads, anyType, (*program).passData)},
	}
}

func both(first, second func(ir.Type) bool) func(ir.Type) bool {
	return func(t ir.Type) bool { return first(t) && second(t) }
}

func isOwned(t ir.Type) bool { return own.KindOf(t) == own.Owner }

func hasMethod(t ir.Type) bool {
	return slices.ContainsFunc(data.Fields(t), func(t ir.Type) bool { return isFunction(t) && len(t.(*ir.FunctionType).Inputs()) > 1 })
}

// newDatum returns nil if it finds no type that fits.
func (p *program) newDatum(fits func(ir.Type) bool) *datum {
	t := p.dataType(fits)
	if t == nil {
		return nil
	}
	return p.receive(values{p.construct(t, usualDepth)})
}

// onData makes a statement of one that needs a datum of a type that fits.
func onData(does intent, fits func(ir.Type) bool, write func(*program, *datum)) func(*program) bool {
	return func(p *program) bool {
		d := p.pickDatum(does, func(d *datum) bool { return fits(d.of) })
		if d == nil && (len(p.types) == 0 || p.oneIn(2)) {
			d = p.newDatum(func(t ir.Type) bool { return fits(t) && (does == reads || isOwned(t)) })
		}
		if d != nil {
			write(p, d)
		}
		return d != nil
	}
}

// onPlace makes a statement of one that needs an !own.mut, which nothing that it produces may disturb.
func onPlace(fits func(ir.Type) bool, write func(*program, *datum)) func(*program) bool {
	return onData(changes, fits, func(p *program, d *datum) {
		m := p.mutable(d)
		defer m.occupy()()
		write(p, m)
	})
}

// occupy keeps d usable until the function that it returns is called.
func (d *datum) occupy() (release func()) {
	was := d.busy
	d.busy = true
	return func() { d.busy = was }
}

// another returns a value or a borrow of type t, for an op that only looks.
func (p *program) another(t ir.Type) *value {
	if d := p.pickDatum(reads, func(d *datum) bool { return d.of == t }); d != nil && !p.oneIn(3) {
		return p.readable(d).value
	}
	return p.receive(values{p.construct(t, usualDepth)}).value
}

// comparison writes an op that looks at a datum and at another of its type.
func comparison(op string, result ir.Type) func(*program, *datum) {
	return func(p *program, d *datum) {
		d = p.readable(d)
		defer d.occupy()()
		other := p.another(d.of)
		p.from(d, typeList{result}, "%s %v, %v : %v, %v", op, d, other, d.typ, other.typ)
	}
}

func (p *program) lookInto(borrow *datum) {
	p.destructure(borrow.value, p.resultTypes(), p.statements, borrow)
}

// destructure receives the parts of a value or a borrow. For an enum it does so in each arm of a match, ahead of the body.
func (p *program) destructure(v *value, results typeList, body func(), lenders ...*datum) {
	switch t := own.OwnerOf(v.typ); {
	case data.FormOf(t) == data.EnumForm:
		p.match(v, results, body, lenders)
	case !data.FormOf(t).OnHeap():
		p.receive(p.define(p.like(v.typ, data.Fields(t)), "data.unpack %v : %v", v, v.typ), lenders...)
	case lenders == nil:
		p.receive(p.define(data.Parts(t), "data.unbox %v : %v", v, t))
	default:
		p.receive(p.define(typeList{data.Dereferenced(p.c, v.typ)}, "data.deref %v : %v", v, v.typ), lenders...)
	}
}

func (p *program) match(v *value, types typeList, body func(), lenders []*datum) {
	results := p.define(types, "data.match %v : %v%s", v, v.typ, arrow(types))
	for i, arm := range data.Arms(own.OwnerOf(v.typ)) {
		head, bound, isLast := "case "+arm.Name, p.like(v.typ, arm.Payload), i > 0 && isDroppable(v.typ) && p.oneIn(5)
		if isLast {
			head, bound = "default", typeList{v.typ}
		}
		args := p.arguments(bound...)
		p.line("%s%s {", head, bracketed(args.String()))
		if p.region("data.yield", types, func() { p.receive(args, lenders...); body() }); isLast {
			break
		}
	}
	p.keep(results...)
}

func arrow(types typeList) string {
	if len(types) == 0 {
		return ""
	}
	return " -> (" + types.String() + ")"
}

// region writes the rest of one that runs once at most.
func (p *program) region(terminator string, types typeList, body func()) {
	p.enter(1).once = true
	body()
	p.yield(terminator, types)
	p.line("}")
}

// when writes code that runs only if a condition holds, and more statements after it.
func (p *program) when(condition *value, body func()) {
	types := p.resultTypes()
	results := p.define(types, "scf.if %v -> (%v) {", condition, types)
	p.region("scf.yield", types, func() { body(); p.statements() })
	p.line("else {")
	p.region("scf.yield", types, func() {})
	p.keep(results...)
}

func (p *program) writeIntegerMatch() bool {
	subject, types := p.sound(oneOf(p, ir.I8, ir.I32, ir.I64, p.c.Index())), p.resultTypes()
	results := p.define(types, "data.match %v : %v%s", subject, subject.typ, arrow(types))
	for labels := slices.Sorted(slices.Values(p.caseLabels(subject, 5))); len(labels) > 1 && !p.oneIn(4); labels = labels[2:] {
		p.line("case %d%s %d {", labels[0], oneOf(p, ",", " to"), labels[1])
		p.region("data.yield", types, p.statements)
	}
	p.line("default {")
	p.region("data.yield", types, p.statements)
	p.keep(results...)
	return true
}

func member(record ir.Type, i int) string {
	if data.FormOf(record) == data.TupleForm {
		return fmt.Sprint(i)
	}
	return data.Names(record)[i]
}

func (p *program) writeField(d *datum) {
	i := p.below(len(data.Fields(d.of)))
	field := data.Fields(d.of)[i]
	if d.kind() == own.Mut || own.IsVariable(d.typ) || !isCopyable(field) {
		d = p.shared(d)
	}
	p.from(d, typeList{own.Like(p.c, d.typ, field)}, "data.field %v[%s] : %v", d, member(d.of, i), d.typ)
}

func (p *program) writeWith(d *datum) {
	whole, i := p.consume(d), p.below(len(data.Fields(d.of)))
	if field := data.Fields(d.of)[i]; isDroppable(field) {
		whole = p.def(d.of, "data.with %v[%s], %v : %v", whole, member(d.of, i), p.produce(field, usualDepth), d.of)
	}
	p.receive(values{whole})
}

func (p *program) writePayload(d *datum) {
	d = p.shared(d)
	i := p.below(len(data.Arms(d.of)))
	tag, arm := p.def(ir.I32, "data.tag %v : %v", d, d.typ), data.Arms(d.of)[i]
	p.keep(tag)
	p.when(p.def(ir.I1, "arith.cmpi eq, %v, %v : i32", tag, p.constInt(ir.I32, int64(i))), func() {
		v := d.value
		if p.touch(reads, d); isCopyable(d.of) && p.oneIn(2) {
			v = p.copyOf(d)
		}
		p.receive(p.define(p.like(v.typ, arm.Payload), "data.payload %v[%s] : %v", v, arm.Name, v.typ), d)
	})
}

// writeKeepAlive may first look at the datum through a bare pointer.
func (p *program) writeKeepAlive(d *datum) {
	if data.FormOf(d.of).OnHeap() && p.scope.mode == anyEffect && p.oneIn(2) {
		borrow := p.shared(d)
		bare := p.def(ir.I64, "data.cast %v : %v to !mem.ptr", borrow, borrow.typ)
		p.digest(p.def(borrow.typ, "data.cast %v : !mem.ptr to %v", bare, borrow.typ))
	}
	d = p.readable(d)
	p.emit("own.keep_alive %v : %v", d, d.typ)
}

// chooseBorrow gives a borrow of either d or a new owner.
func (p *program) chooseBorrow(d *datum) {
	if !isOwned(d.of) {
		return
	}
	lend := oneOf(p, p.shared, p.mutable)
	first := lend(d)
	defer first.occupy()()
	second := lend(p.receive(values{p.construct(d.of, usualDepth)}))
	format := oneOf(p, "arith.select %v, %v, %v : %v", "scf.if %v -> %[4]v {\nscf.yield %[2]v : %[4]v\n} else {\nscf.yield %[3]v : %[4]v\n}")
	p.receive(p.define(typeList{first.typ}, format, p.condition(), first, second, first.typ), first, second)
}

// passData calls a new function with owners and borrows, of which it may return one. It may panic with what is caught here.
func (p *program) passData(d *datum) {
	var args values
	var lenders []*datum
	for ; d != nil && len(args) < 3; d = p.pickDatum(reads, func(*datum) bool { return p.oneIn(3) }) {
		itself := func(other *datum) bool { return other == d }
		switch choice := p.below(5); {
		case choice == 0 && p.pickDatum(consumes, itself) != nil:
			args = append(args, p.consume(d))
			continue
		case choice < 3 && isCopyable(d.of):
			args = append(args, p.copyOf(d))
			defer d.occupy()()
			continue
		case choice < 4 && p.pickDatum(changes, itself) != nil:
			d = p.mutable(d)
		default:
			d = p.shared(d)
		}
		// Whatever is returned holds the argument as the call did, and so mutably if it is an !own.mut.
		args, lenders = append(args, d.value), append(lenders, &datum{value: d.value, lenders: []*datum{d}})
		defer d.occupy()()
	}
	f := &function{name: p.name("@f"), params: p.arguments(args.types()...), types: p.outputTypes(), bare: true}
	returned := slices.IndexFunc(args, func(v *value) bool { return own.KindOf(v.typ).IsBorrow() && p.oneIn(2) })
	panics := p.caught()
	if returned >= 0 {
		panics, f.types = nil, append(f.types, args[returned].typ)
	} else if panics != nil {
		f.types = slices.DeleteFunc(f.types, func(t ir.Type) bool { return !own.IsValue(t) }) // they go in a !data.result
		f.fails = "#fail.panic<" + inFull(panics) + ">"
	}
	p.defineFunction(f, 1, func() {
		p.receive(f.params)
		p.statementsThatRaise(panics)
		if returned < 0 {
			p.yield("func.return", f.types)
			return
		}
		p.emit("func.return %v : %v", append(p.outputs(f.types[:len(f.types)-1]), f.params[returned]), f.types)
	})
	p.receive(p.call(f, args), lenders...)
}
