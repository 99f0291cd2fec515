package representation

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

func (b *body) variant(op *ir.Op) {
	b.give(op.Result(0), b.encode(b.layoutOf(op.Result(0)), data.Position(op), b.parts(op.Operands()...))...)
}

// encode returns the parts of an enum, given those of one arm's payload.
// What that leaves over is zeros, since the interpreter slows down while any poison is live.
func (b *body) encode(l *layout.Layout, arm int, payload []*ir.Value) []*ir.Value {
	if e := l.Enum; e.Encoding != layout.Tagged {
		if arm == e.Full {
			return payload
		}
		return []*ir.Value{mem.NewSentinel(&b.Builder, e.Sentinel(arm))}
	}
	parts := make([]*ir.Value, len(l.Parts))
	parts[0] = b.integer(l.Parts[0].Type, int64(arm))
	for i, scalar := range l.Enum.Arms[arm].Parts {
		first, pieces := l.Covering(scalar)
		copy(parts[first:], b.scatter(payload[i], pieces))
	}
	for i, part := range l.Parts {
		if parts[i] == nil {
			parts[i] = b.zero(part.Type)
		}
	}
	return parts
}

// tag returns the position of the arm that whole has, as an i32.
func (b *body) tag(whole *ir.Value) *ir.Value {
	e := b.layoutOf(whole).Enum
	if e.Encoding == layout.Tagged {
		return b.resize(b.first(whole), 32)
	}
	tag := b.integer(ir.I32, int64(e.Full))
	if e.Encoding == layout.Nullable {
		pointer := b.first(whole)
		for arm := range e.Arms {
			if arm != e.Full {
				is := b.Value(mem.Equal, ir.I1, pointer, mem.NewSentinel(&b.Builder, e.Sentinel(arm)))
				tag = b.Value(arith.Select, ir.I32, is, b.integer(ir.I32, int64(arm)), tag)
			}
		}
	}
	return tag
}

// first returns the first part of what whole is or borrows.
func (b *body) first(whole *ir.Value) *ir.Value {
	if place := b.place(whole); place != nil {
		return mem.NewLoad(&b.Builder, b.layoutOf(whole).Parts[0].Type, place, 0)
	}
	return b.values(whole)[0]
}

func (b *body) payload(op *ir.Op) {
	whole, arm := op.Operand(0), data.Position(op)
	if b.Metered {
		tag, wanted := b.tag(whole), b.integer(ir.I32, int64(arm))
		prim.Require(&b.Expansion, arith.Cmp(&b.Builder, num.EQ, tag, wanted), diag.Precondition,
			"data.payload takes arm {} apart, but the enum has arm {}", wanted, tag)
	}
	l := b.layoutOf(whole)
	for i, field := range l.Enum.Arms[arm].Fields {
		if l.Enum.Encoding != layout.Tagged || b.place(whole) != nil {
			field.Offset += l.Enum.Union
			b.member(op.Result(i), whole, field)
			continue
		}
		parts := make([]*ir.Value, len(field.Parts))
		for j, scalar := range l.Enum.Arms[arm].Parts[field.First:][:len(parts)] {
			first, pieces := l.Covering(scalar)
			parts[j] = b.gather(scalar.Type, b.values(whole)[first:], pieces)
		}
		b.give(op.Result(i), parts...)
	}
}

// scatter spreads the bits of a scalar over the parts of a union that cover it.
func (b *body) scatter(scalar *ir.Value, pieces []layout.Part) []*ir.Value {
	if scalar.Type() == pieces[0].Type {
		return []*ir.Value{scalar}
	}
	bits, values := b.toBits(scalar), make([]*ir.Value, len(pieces))
	for i, piece := range pieces {
		if shift := 8 * (piece.Offset - pieces[0].Offset); i == 0 || shift < int64(b.width(bits.Type())) {
			values[i] = b.fromBits(piece.Type, b.shift(arith.ShRUI, bits, shift))
		}
	}
	return values
}

// gather undoes scatter.
func (b *body) gather(t ir.Type, values []*ir.Value, pieces []layout.Part) *ir.Value {
	if t == pieces[0].Type {
		return values[0]
	}
	width := b.width(t)
	bits := b.resize(b.toBits(values[0]), width)
	for i := 1; i < len(pieces); i++ {
		if shift := 8 * (pieces[i].Offset - pieces[0].Offset); shift < int64(width) {
			bits = arith.Binary(&b.Builder, arith.OrI, bits, b.shift(arith.ShLI, b.resize(b.toBits(values[i]), width), shift))
		}
	}
	return b.fromBits(t, bits)
}
