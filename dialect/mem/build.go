package mem

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/ir"
)

func buildPointer(b *ir.Builder, def *ir.OpDef, property ir.Attr) *ir.Value {
	return b.Build(def, &ir.Spec{Results: []ir.Type{Ptr(b.Context())}, Properties: []ir.Attr{property}}).Result(0)
}

func offsetAttr(c *ir.Context, offset int64) ir.Attr {
	if offset == 0 {
		return nil
	}
	return c.IntAttr(ir.I64, offset)
}

// NewSentinel builds a mem.sentinel. Number 0 is null.
func NewSentinel(b *ir.Builder, number int64) *ir.Value {
	return buildPointer(b, Sentinel, b.Context().IntAttr(ir.I64, number))
}

// NewSlot builds a mem.slot.
func NewSlot(b *ir.Builder, t ir.Type) *ir.Value {
	return buildPointer(b, Slot, b.Context().TypeAttr(t))
}

// NewAddressOf builds a mem.address_of.
func NewAddressOf(b *ir.Builder, global string) *ir.Value {
	return buildPointer(b, AddressOf, b.Context().SymbolRefAttr(global))
}

// NewOffset builds a mem.offset by a constant, unless that is 0.
func NewOffset(b *ir.Builder, pointer *ir.Value, bytes int64) *ir.Value {
	if bytes == 0 {
		return pointer
	}
	return b.Value(Offset, pointer.Type(), pointer, arith.Int(b, b.Context().Index(), bytes))
}

// NewLoad builds a mem.load.
func NewLoad(b *ir.Builder, t ir.Type, pointer *ir.Value, offset int64) *ir.Value {
	return b.Build(Load, &ir.Spec{Operands: []*ir.Value{pointer}, Results: []ir.Type{t}, Properties: []ir.Attr{offsetAttr(b.Context(), offset)}}).Result(0)
}

// NewStore builds a mem.store.
func NewStore(b *ir.Builder, value, pointer *ir.Value, offset int64) *ir.Op {
	return b.Build(Store, &ir.Spec{Operands: []*ir.Value{value, pointer}, Properties: []ir.Attr{offsetAttr(b.Context(), offset)}})
}

// NewGlobal builds a private mem.global.
func NewGlobal(b *ir.Builder, name string, info GlobalInfo) *ir.Op {
	c := b.Context()
	properties := []ir.Attr{c.StringAttr(name), c.StringAttr(ir.Private), globalContents: c.ArrayAttr(info.Contents), globalThreadLocal: nil}
	if info.Constant {
		properties[globalConstant] = ir.Present
	}
	if info.ThreadLocal {
		properties[globalThreadLocal] = ir.Present
	}
	return b.Build(Global, &ir.Spec{Properties: properties})
}

// ZerosPiece returns #mem.zeros<size>.
func ZerosPiece(c *ir.Context, size int64) ir.Attr {
	return c.DialectAttr(ZerosAttr, c.IntAttr(ir.I64, size))
}

// SentinelPiece returns #mem.sentinel<number>.
func SentinelPiece(c *ir.Context, number int64) ir.Attr {
	return c.DialectAttr(SentinelAttr, c.IntAttr(ir.I64, number))
}

// AddressPiece returns the piece that points to a byte of a global.
func AddressPiece(c *ir.Context, global string, offset int64) ir.Attr {
	if offset == 0 {
		return c.SymbolRefAttr(global)
	}
	return c.DialectAttr(AddressAttr, c.SymbolRefAttr(global), c.IntAttr(ir.I64, offset))
}
