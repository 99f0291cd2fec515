package representation

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/complex"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// split returns the parts of a value that stays whole outside aggregates. It consumes an array.
func (b *body) split(v *ir.Value) []*ir.Value {
	pointer := mem.Ptr(b.c)
	switch t := v.Type().(type) {
	case *ir.IntegerType:
		return []*ir.Value{b.withSign(v, b.c.IntegerType(t.Width()))}
	case *ir.FunctionType:
		return []*ir.Value{b.Value(mem.Cast, pointer, v)}
	case *ir.ComplexType:
		return []*ir.Value{b.Value(complex.Re, t.Elem(), v), b.Value(complex.Im, t.Elem(), v)}
	case *ir.MemRefType:
		base, extents := memref.Disassemble(&b.Builder, v)
		pointers := b.Build(mem.FromMemRef, &ir.Spec{Operands: []*ir.Value{base}, Results: []ir.Type{pointer, pointer}})
		return append(pointers.Results(), extents...)
	}
	if !own.IsArray(v.Type()) {
		return []*ir.Value{v}
	}
	borrow := v
	if own.KindOf(v.Type()) == own.Owner {
		borrow = own.BuildRef(&b.Builder, v)
	}
	length := b.Value(own.Length, b.c.Index(), borrow)
	return []*ir.Value{b.Value(mem.FromArray, pointer, v), length}
}

// join undoes split.
func (b *body) join(t ir.Type, parts []*ir.Value) *ir.Value {
	switch t := t.(type) {
	case *ir.IntegerType:
		return b.withSign(parts[0], t)
	case *ir.FunctionType:
		return b.Value(mem.Cast, b.signature(t), parts[0])
	case *ir.ComplexType:
		return b.Value(complex.Create, t, parts...)
	case *ir.MemRefType:
		return memref.Assemble(b.Rewriter, t, b.Value(mem.ToMemRef, memref.BaseType(b.c, t), parts[:2]...), parts[2:])
	}
	if own.IsArray(t) {
		return b.Value(mem.ToArray, t, parts...)
	}
	return parts[0]
}

// withSign goes through memory, since no op changes the signedness of an integer.
func (b *body) withSign(v *ir.Value, t ir.Type) *ir.Value {
	if v.Type() == t {
		return v
	}
	slot := b.slot(layout.Of(b.c, t))
	mem.NewStore(&b.Builder, v, slot, 0)
	return mem.NewLoad(&b.Builder, t, slot, 0)
}

func (b *body) integer(t ir.Type, n int64) *ir.Value { return arith.Int(&b.Builder, t, n) }

func (b *body) zero(t ir.Type) *ir.Value {
	if mem.IsPtr(t) {
		return mem.NewSentinel(&b.Builder, 0)
	}
	return arith.Const(&b.Builder, b.c.NumberAttr(t, num.Value{}))
}

func (b *body) width(t ir.Type) int {
	if number, ok := ir.NumType(t); ok {
		return number.Width
	}
	return b.c.Target().IndexWidth()
}

// toBits returns a part as an integer of its own width.
func (b *body) toBits(v *ir.Value) *ir.Value {
	switch bits := b.c.IntegerType(b.width(v.Type())); {
	case v.Type() == bits:
		return v
	case mem.IsPtr(v.Type()):
		return b.toBits(b.Value(mem.Cast, b.c.Index(), v))
	case ir.IsIndex(v.Type()):
		return b.Value(arith.IndexCastUI, bits, v)
	default:
		return b.Value(arith.Bitcast, bits, v)
	}
}

// fromBits returns the part of type t that has the low bits of an integer, and zeros above them.
func (b *body) fromBits(t ir.Type, bits *ir.Value) *ir.Value {
	switch bits = b.resize(bits, b.width(t)); {
	case bits.Type() == t:
		return bits
	case mem.IsPtr(t):
		return b.Value(mem.Cast, t, b.fromBits(b.c.Index(), bits))
	case ir.IsIndex(t):
		return b.Value(arith.IndexCastUI, t, bits)
	default:
		return b.Value(arith.Bitcast, t, bits)
	}
}

func (b *body) resize(bits *ir.Value, width int) *ir.Value {
	switch from, t := b.width(bits.Type()), b.c.IntegerType(width); {
	case from == width:
		return bits
	case from == 0 || width == 0:
		return b.zero(t)
	case from < width:
		return b.Value(arith.ExtUI, t, bits)
	default:
		return b.Value(arith.TruncI, t, bits)
	}
}

func (b *body) shift(def *ir.OpDef, bits *ir.Value, by int64) *ir.Value {
	if by == 0 {
		return bits
	}
	return arith.Binary(&b.Builder, def, bits, b.integer(bits.Type(), by))
}
