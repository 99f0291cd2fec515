package gen

import (
	"iter"
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// A datum is data, a variable, or a borrow of any value. A borrow may be used
// until a statement does to one of its lenders what it does not allow.
type datum struct {
	*value
	// of is the type that is owned, held or borrowed.
	of      ir.Type
	home    *scope
	lenders []*datum
	gone    bool
	// pinned is set once a loop has used the borrow, and may again, until its scope's next statement.
	pinned bool
	// busy is set while the statement in the writing has yet to use it.
	busy bool
}

// An intent is what a statement does to a datum. Each allows less else than the one before.
type intent uint8

const (
	reads intent = iota
	changes
	consumes
)

func (d *datum) kind() own.Kind { return own.KindOf(d.typ) }

// suffers reports whether d is a borrow that ends when that is done to the lender.
func (d *datum) suffers(lender *datum, does intent) bool {
	if d.kind() == own.Mut {
		does = changes
	}
	return slices.ContainsFunc(d.lenders, func(l *datum) bool { return l == lender && does > reads || l.suffers(lender, does) })
}

// data yields what may be used here, latest first, and whether this code runs at most once for each time that it was made.
func (p *program) data() iter.Seq2[*datum, bool] {
	return func(yield func(*datum, bool) bool) {
		once, onlyStatic := true, false
		for s := p.scope; s != nil; s = s.parent {
			for _, d := range slices.Backward(s.data) {
				if !d.gone && (d.static || !onlyStatic) && !yield(d, once) {
					return
				}
			}
			once, onlyStatic = once && s.once, onlyStatic || s.fence != anyEffect
		}
	}
}

// may reports whether the checker would let a statement here do that to d.
func (p *program) may(does intent, d *datum, once bool) bool {
	switch kind := d.kind(); {
	case d.busy && (does > reads || kind == own.Mut),
		does == changes && kind != own.Owner && kind != own.Mut,
		does == consumes && (kind != own.Owner || !once || !isDroppable(d.of) && d.home != p.scope):
		return false
	}
	for other := range p.data() {
		if (other.pinned || other.busy) && other.suffers(d, does) {
			return false
		}
	}
	return true
}

// touch notes what a statement does to d.
func (p *program) touch(does intent, d *datum) {
	for other, once := range p.data() {
		other.pinned = other.pinned || other == d && !once
		other.gone = other.suffers(d, does) || other == d && does == consumes
	}
}

// pickDatum returns one that fits and that allows the intent, or nil.
func (p *program) pickDatum(does intent, fits func(*datum) bool) *datum {
	c, left := contest[*datum]{key: p.roll()}, oneOf(p, 2, window)
	for d, once := range p.data() {
		if left > 0 && fits(d) && p.may(does, d, once) {
			c.enter(d, d.tag)
			left--
		}
	}
	return c.winner
}

// receive offers values of any type to later statements. Those that are borrows come from the lenders.
func (p *program) receive(vs values, lenders ...*datum) (last *datum) {
	for _, v := range vs {
		if p.sortOf(v.typ) != nil {
			p.keep(v)
			continue
		}
		last, v.tag = &datum{value: v, of: own.OwnerOf(own.RefOf(p.c, v.typ)), home: p.scope}, p.roll()
		if last.kind().IsBorrow() {
			last.lenders = lenders
		}
		p.scope.data = append(p.scope.data, last)
	}
	return last
}

// from writes an op that reads d, or changes it if it gives an !own.mut, and keeps the results.
func (p *program) from(d *datum, types typeList, format string, args ...any) *datum {
	if slices.ContainsFunc(types, func(t ir.Type) bool { return own.KindOf(t) == own.Mut }) {
		p.touch(changes, d)
	} else {
		p.touch(reads, d)
	}
	return p.receive(p.define(types, format, args...), d)
}

func (p *program) shared(d *datum) *datum {
	if d.kind() == own.Ref {
		p.touch(reads, d)
		return d
	}
	return p.from(d, typeList{own.RefOf(p.c, d.of)}, "own.borrow %v : %v", d, d.typ)
}

func (p *program) mutable(d *datum) *datum {
	if p.touch(changes, d); d.kind() == own.Mut && !p.oneIn(4) {
		return d
	}
	return p.from(d, typeList{own.MutOf(p.c, d.of)}, "own.borrow_mut %v : %v", d, d.typ)
}

// readable returns d or a borrow of it, for an op that only looks.
func (p *program) readable(d *datum) *datum {
	if own.IsVariable(d.typ) || p.oneIn(3) {
		return p.shared(d)
	}
	p.touch(reads, d)
	return d
}

// consume returns the value of d, which may no longer be used.
func (p *program) consume(d *datum) *value {
	if p.touch(consumes, d); own.IsVariable(d.typ) {
		return p.def(d.of, "data.take %v : %v", d, d.typ)
	}
	return d.value
}

// copyOf returns a value that equals d's and may be passed on, and leaves d usable.
func (p *program) copyOf(d *datum) *value {
	switch p.touch(reads, d); {
	case own.IsVariable(d.typ):
		return p.def(d.of, "data.get %v : %v", d, d.typ)
	case d.typ == d.of && own.CapabilitiesOf(d.of).Copy <= own.Counted && !p.oneIn(4):
		return d.value
	}
	return p.def(d.of, "own.copy %v : %v", d, d.typ)
}

// mayDouble reports whether a value may be put in itself here. In a long loop that would take exponential room.
func (p *program) mayDouble() bool {
	const mostTimes = 3
	p.work += maxWork / mostTimes // which keeps this function from being called in such a loop
	return p.scope.times <= mostTimes
}

// produce returns a value of type t for an op to take: one that is at hand, a copy of one, or a new one.
func (p *program) produce(t ir.Type, depth int) *value {
	if p.sortOf(t) != nil {
		return p.force(p.sound(t))
	}
	fits := func(d *datum) bool { return d.of == t }
	if d := p.pickDatum(consumes, fits); d != nil && p.oneIn(2) {
		return p.consume(d)
	}
	if d := p.pickDatum(reads, fits); d != nil && isCopyable(t) && !p.oneIn(3) && (!reaches(t, isRecursive) || p.mayDouble()) {
		return p.copyOf(d)
	}
	return p.construct(t, depth)
}

const (
	usualDepth = 3
	// arrayLength is that of every array in data.
	arrayLength = 2
)

func (p *program) produceAll(types ...ir.Type) values {
	return mapped(types, func(t ir.Type) *value { return p.produce(t, usualDepth-1) })
}

var pointerMakers = map[data.Form]string{data.BoxForm: "data.box", data.RcForm: "data.share", data.CellForm: "data.cell"}

func (p *program) construct(t ir.Type, depth int) *value {
	if dyn.IsAny(t) {
		return p.newBox(depth)
	}
	arm, types := p.shapeUp(t, depth)
	parts := values(mapped(types, func(t ir.Type) *value { return p.produce(t, depth-1) }))
	switch form := data.FormOf(t); form {
	case data.NotData:
		if isFunction(t) {
			return p.def(t, "func.constant %s : %v", p.functionOf(t.(*ir.FunctionType)), t)
		}
		array := p.allocateOwner(t, arrayLength)
		p.storeTo(p.borrow(array, t, true), p.index(1))
		return array
	case data.StringForm:
		return p.def(t, "data.string %s", p.text())
	case data.IntegerForm:
		return p.def(t, "data.integer %s", p.digits())
	case data.StructForm, data.TupleForm:
		return p.def(t, "data.pack(%v) : %v", parts, t)
	case data.EnumForm:
		return p.def(t, "data.variant %s%s : %v", arm, bracketed(parts.String()), t)
	case data.ListForm:
		return p.def(t, "data.list(%v) : %v", parts, t)
	case data.MapForm:
		table := p.def(t, "data.map : %v", t)
		for ; len(parts) > 0; parts = parts[2:] {
			m := p.borrow(table, t, true)
			p.def(t, "data.map_insert %v[%v], %v : %v", m, parts[0], parts[1], m.typ)
		}
		return table
	default:
		return p.def(t, "%s %v : %v", pointerMakers[form], parts, t)
	}
}

func bracketed(list string) string {
	if list == "" {
		return ""
	}
	return "(" + list + ")"
}

// unpin lets go of the borrows that loops have used, which are over.
func (s *scope) unpin() {
	s.data = slices.DeleteFunc(s.data, func(d *datum) bool { d.pinned = false; return d.gone })
}

// settleData has the checksum depend on most of the scope's data, and takes apart what cannot be dropped.
func (p *program) settleData() {
	s := p.scope
	s.unpin()
	for _, d := range slices.Backward(s.data) {
		if !d.gone && !p.oneIn(oneOf(p, 2, 8)) && (!d.kind().IsBorrow() || p.oneIn(2)) {
			p.digest(p.shared(d).value)
		}
	}
	for i := 0; i < len(s.data); i++ { //nolint:intrange // the list grows
		if d := s.data[i]; !d.gone && !d.kind().IsBorrow() && !isDroppable(d.of) {
			p.destructure(p.consume(d), typeList{ir.I64}, func() {})
		}
	}
}

// digest has the checksum depend on all that some values hold, and leaves them as they are.
func (p *program) digest(vs ...*value) {
	for _, v := range vs {
		t := own.OwnerOf(v.typ)
		if p.sortOf(v.typ) != nil {
			p.observe(v)
			continue
		}
		if own.KindOf(v.typ) != own.Ref {
			v = p.borrow(v, t, false)
		}
		switch form := data.FormOf(t); {
		case dyn.FormOf(t) != dyn.Concrete:
			p.digestBox(v)
		case form == data.StructForm || form == data.TupleForm:
			p.digest(p.define(p.like(v.typ, data.Fields(t)), "data.unpack %v : %v", v, v.typ)...)
		case form == data.BoxForm || form == data.RcForm:
			p.digest(p.def(data.Dereferenced(p.c, v.typ), "data.deref %v : %v", v, v.typ))
		case form == data.CellForm:
			p.digest(p.def(data.Pointee(t), "data.cell_get %v : %v", v, v.typ))
		case form == data.IntegerForm:
			p.digestInteger(v)
		case form != data.NotData:
			p.mix(p.def(ir.I64, "func.call %s(%v) : (%v) -> i64", p.digester(t), v, v.typ))
		case own.IsArray(t):
			p.observe(p.loadFrom(v, p.constInt(p.c.Index(), 1)))
		case !isFunction(t):
			p.observe(p.def(t, "own.copy %v : %v", v, v.typ))
		case len(t.(*ir.FunctionType).Inputs()) == 1: // and so is no method, which would digest this again
			p.mix(p.def(ir.I64, "func.call_indirect %v(%v) : %v", p.def(t, "own.copy %v : %v", v, v.typ), p.checksum(), t))
		}
	}
}

// like returns the types as borrows of the kind that whole is, if it is one.
func (p *program) like(whole ir.Type, parts []ir.Type) typeList {
	return mapped(parts, func(t ir.Type) ir.Type { return own.Like(p.c, whole, t) })
}

// digester names a function that gives the checksum of an enum, a string, a list or a map.
func (p *program) digester(t ir.Type) string {
	if p.helpers[t] == "" {
		p.helpers[t] = p.name("@digest")
		p.defineHelper(p.helpers[t], typeList{own.RefOf(p.c, t)}, typeList{ir.I64}, func(params values) {
			if v := params[0]; data.FormOf(t) == data.EnumForm {
				p.digestArms(v)
			} else {
				p.digestElements(v)
			}
			p.emit("func.return %v : i64", p.checksum())
		})
	}
	return p.helpers[t]
}

func (p *program) digestArms(v *value) {
	sum := p.def(ir.I64, "data.match %v : %v -> i64", v, v.typ)
	for i, arm := range data.Arms(own.OwnerOf(v.typ)) {
		payload := p.arguments(p.like(v.typ, arm.Payload)...)
		p.line("case %s%s {", arm.Name, bracketed(payload.String()))
		p.enter(1)
		p.mix(p.force(p.constInt(ir.I64, int64(i+1))))
		p.digest(payload...)
		p.emit("data.yield %v : i64\n}", p.checksum())
		p.leave()
	}
	p.mix(sum)
}

func (p *program) digestElements(v *value) {
	p.mix(p.force(p.constInt(ir.I64, 1)))
	p.countBelow(p.length(v), p.argument(p.c.Index()), 1, true, func(i *value) {
		types, op := p.element(v.typ)
		p.digest(p.define(types, "%s %v[%v] : %v", op, v, i, v.typ)...)
	})
}

var collections = map[data.Form]string{data.StringForm: "data.string", data.ListForm: "data.list", data.MapForm: "data.map"}

func (p *program) length(v *value) *value {
	return p.def(p.c.Index(), "%s_length %v : %v", collections[data.FormOf(own.OwnerOf(v.typ))], v, v.typ)
}

// element returns the op that looks into a collection at a position, with the types that it gives.
func (p *program) element(whole ir.Type) (typeList, string) {
	switch t := own.OwnerOf(whole); {
	case data.FormOf(t) == data.StringForm:
		return typeList{ir.I8}, "data.string_byte"
	case data.FormOf(t) == data.MapForm:
		return p.like(own.RefOf(p.c, t), data.Parts(t)), "data.map_at"
	case own.KindOf(whole) == own.Mut:
		return p.like(whole, data.Parts(t)), "data.list_at"
	default:
		return p.like(own.RefOf(p.c, t), data.Parts(t)), "data.list_at"
	}
}
