package representation

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
)

// A rule builds what takes an op's place, and defines each of its results.
type rule func(b *body, op *ir.Op)

// ruleFor returns nil for an op that must be expanded.
func ruleFor(def *ir.OpDef) rule {
	switch def {
	case data.Pack, data.Cast:
		return func(b *body, op *ir.Op) { b.give(op.Result(0), b.parts(op.Operands()...)...) }
	case data.Unpack:
		return (*body).unpack
	case data.Field:
		return (*body).field
	case data.FieldAddress:
		return func(b *body, op *ir.Op) {
			offset := layout.Of(b.c, data.Addressed(op)).Fields[data.Position(op)].Offset
			b.give(op.Result(0), mem.NewOffset(&b.Builder, op.Operand(0), offset))
		}
	case data.With:
		return (*body).with
	case data.Variant:
		return (*body).variant
	case data.Tag:
		return func(b *body, op *ir.Op) { b.give(op.Result(0), b.tag(op.Operand(0))) }
	case data.Payload:
		return (*body).payload
	case data.Constant:
		return func(b *body, op *ir.Op) {
			b.give(op.Result(0), b.constant(own.OwnerOf(op.Result(0).Type()), op.Property(0))...)
		}
	case own.Move, own.Copy, own.Borrow:
		return func(b *body, op *ir.Op) { b.give(op.Result(0), b.contents(op.Operand(0))...) }
	case own.BorrowMut:
		return func(b *body, op *ir.Op) { b.give(op.Result(0), b.place(op.Operand(0))) }
	case own.Replace, own.Assign:
		return (*body).replace
	case own.Drop, own.DropIfOwned, own.KeepAlive:
		return func(*body, *ir.Op) {}
	case mem.Load:
		return (*body).memLoad
	case mem.Store:
		return (*body).memStore
	case mem.Slot:
		return func(b *body, op *ir.Op) { b.give(op.Result(0), b.slot(layout.Of(b.c, mem.TypeOf(op)))) }
	case mem.SizeOf:
		return func(b *body, op *ir.Op) {
			b.give(op.Result(0), b.integer(b.c.Index(), layout.Of(b.c, mem.TypeOf(op)).Size))
		}
	case arith.Select:
		return (*body).choose
	case ub.Poison:
		return (*body).poison
	case function.Call, function.CallIndirect:
		return (*body).call
	}
	if forwards(def) {
		return (*body).forward
	}
	return nil
}

func (b *body) unpack(op *ir.Op) {
	whole := op.Operand(0)
	for i, field := range b.layoutOf(whole).Fields {
		b.member(op.Result(i), whole, field)
	}
}

func (b *body) field(op *ir.Op) {
	b.member(op.Result(0), op.Operand(0), b.layoutOf(op.Operand(0)).Fields[data.Position(op)])
}

// member defines result as one field of whole, or as a borrow of that.
func (b *body) member(result, whole *ir.Value, field layout.Field) {
	switch place := b.place(whole); {
	case place == nil:
		b.give(result, b.values(whole)[field.First:][:len(field.Parts)]...)
	case own.KindOf(result.Type()) == own.Mut && !own.IsArray(field.Type):
		b.give(result, mem.NewOffset(&b.Builder, place, field.Offset))
	default:
		b.give(result, b.load(field.Layout, place, field.Offset)...)
	}
}

func (b *body) with(op *ir.Op) {
	parts, field := b.parts(op.Operand(0)), b.layoutOf(op.Operand(0)).Fields[data.Position(op)]
	copy(parts[field.First:], b.parts(op.Operand(1)))
	b.give(op.Result(0), parts...)
}

func (b *body) replace(op *ir.Op) {
	value, place := op.Operand(0), op.Operand(1)
	if op.NumResults() > 0 {
		b.give(op.Result(0), b.contents(place)...)
	}
	b.store(b.layoutOf(place), b.parts(value), b.place(place), 0)
}

func (b *body) memLoad(op *ir.Op) {
	pointer, offset := mem.Accessed(op)
	b.give(op.Result(0), b.load(layout.Of(b.c, op.Result(0).Type()), pointer, offset)...)
}

func (b *body) memStore(op *ir.Op) {
	pointer, offset := mem.Accessed(op)
	b.store(layout.Of(b.c, op.Operand(0).Type()), b.parts(op.Operand(0)), pointer, offset)
}

func (b *body) choose(op *ir.Op) {
	yes, no := b.values(op.Operand(1)), b.values(op.Operand(2))
	chosen := make([]*ir.Value, len(yes))
	for i := range chosen {
		chosen[i] = b.Value(arith.Select, yes[i].Type(), op.Operand(0), yes[i], no[i])
	}
	b.define(op.Result(0), chosen)
}

func (b *body) poison(op *ir.Op) {
	var values []*ir.Value
	for _, t := range b.convert(op.Result(0).Type()) {
		values = append(values, b.Value(ub.Poison, t))
	}
	b.define(op.Result(0), values)
}
