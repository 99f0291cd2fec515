package runtime

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/complex"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// The five things that can be done with a value of any type: drop, copy, equal, hash and freeze.

// groupOf names the templates for data or an array.
func groupOf(t ir.Type) string {
	switch data.FormOf(t) {
	case data.NotData:
		return "array"
	case data.BoxForm:
		return "box"
	case data.ListForm:
		return "list"
	case data.MapForm:
		return "map"
	case data.StringForm:
		return "string"
	case data.IntegerForm:
		return "integer"
	case data.RcForm, data.CellForm:
		return "rc"
	default:
		return aggregates
	}
}

// isKnown is false for the owners of other dialects, which the stage leaves alone.
func isKnown(t ir.Type) bool { return data.FormOf(t) != data.NotData || own.IsArray(t) }

func needsDrop(t ir.Type, failing bool) bool {
	return data.FormOf(t) != data.NotData && own.CapabilitiesOf(t).Ending(failing) != own.Trivial
}

func (b *body) drop(v *ir.Value, failing bool) {
	t := v.Type()
	if !needsDrop(t, failing) {
		if own.IsHandle(v) {
			own.BuildDrop(&b.Builder, own.Drop, v, failing)
		}
		return
	}
	r := routine{name: groupOf(t) + ".drop", self: t, failing: failing && b.types.meets(t, dropping, failingDestructor)}
	switch {
	case b.mustWaitItsTurn(r):
		r.name = dropInTurn
	case data.FormOf(t) == data.ListForm && own.CapabilitiesOf(data.Pointee(t)).Ending(failing) == own.Trivial:
		r.name = "list.drop_plain"
	case groupOf(t) == "rc" && b.walk == nil && b.types.meets(t, dropping, itself):
		r.name = "rc.release"
	}
	b.invoke(r, v)
}

// copy takes a value or a borrow.
func (b *body) copy(v *ir.Value) *ir.Value {
	t := subject(v)
	name := groupOf(t) + ".copy"
	switch form := data.FormOf(t); {
	case v.Type() == t && !own.IsHandle(v):
		return v
	case own.KindOf(t) == own.None || !isKnown(t):
		return b.Value(own.Copy, t, v)
	case form.IsCounted() && form != data.IntegerForm:
		name = "rc.copy"
	case form == data.ListForm && own.KindOf(data.Pointee(t)) == own.None:
		name = "list.copy_plain"
	}
	return b.call(name, t, b.borrow(v))[0]
}

// equal takes values or borrows.
func (b *body) equal(x, y *ir.Value) *ir.Value {
	t := subject(x)
	name := groupOf(t) + ".equal"
	switch form := data.FormOf(t); {
	case form == data.NotData && !own.IsArray(t):
		return b.equalScalars(b.copy(x), b.copy(y))
	case form == data.CellForm:
		name = "rc.same"
	case form == data.BoxForm || form == data.RcForm && b.types.meets(t, comparing, floats):
		name = "pointer.equal"
	}
	return b.call(name, t, b.borrow(x), b.borrow(y))[0]
}

func (b *body) equalScalars(x, y *ir.Value) *ir.Value {
	switch t := x.Type().(type) {
	case *ir.FloatType:
		predicate := b.c.IntAttr(ir.I64, int64(num.FOEQ))
		return b.Build(arith.CmpF, &ir.Spec{Operands: []*ir.Value{x, y}, Results: []ir.Type{ir.I1}, Properties: []ir.Attr{predicate}}).Result(0)
	case *ir.ComplexType:
		return b.Value(complex.Equal, ir.I1, x, y)
	case *ir.DialectType:
		return b.Value(mem.Equal, ir.I1, x, y)
	case *ir.IntegerType:
		if bits := b.c.IntegerType(t.Width()); bits != x.Type() { // arith takes no integer that has a sign
			x, y = mem.NewLoad(&b.Builder, bits, b.spill(x), 0), mem.NewLoad(&b.Builder, bits, b.spill(y), 0)
		}
	}
	return arith.Cmp(&b.Builder, num.EQ, x, y)
}

// hash feeds a borrowed key to a state, just as package object does a constant one.
func (b *body) hash(v, state, levels *ir.Value) *ir.Value {
	t := subject(v)
	name := groupOf(t) + ".hash"
	if form := data.FormOf(t); form == data.NotData {
		return b.hashInteger(b.copy(v), state)
	} else if form == data.BoxForm || form == data.RcForm {
		name = "pointer.hash"
	}
	return b.call(name, t, v, state, levels)[0]
}

func (b *body) hashInteger(v, state *ir.Value) *ir.Value {
	number, _ := ir.NumType(v.Type())
	if number.Width <= 64 {
		return b.call("bits.mix", nil, state, b.word(v, false))[0]
	}
	width := layout.RoundUp(int64(number.Width), 64)
	if width > int64(number.Width) {
		v = b.Value(arith.ExtUI, b.c.IntegerType(int(width)), v)
	}
	return b.call("bits.words", nil, state, b.spill(v), b.index(width/8))[0]
}

// freeze publishes each counted object that a borrow reaches.
func (b *body) freeze(v *ir.Value) {
	if t := subject(v); b.types.meets(t, freezing, counted) {
		b.call(groupOf(t)+".freeze", t, v)
	}
}
