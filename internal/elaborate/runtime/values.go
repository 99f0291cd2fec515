package runtime

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

func (b *body) index(n int64) *ir.Value { return arith.Int(&b.Builder, b.c.Index(), n) }

func (b *body) truth(is bool) *ir.Value { return arith.Const(&b.Builder, ir.BoolAttr(is)) }

func (b *body) cast(v *ir.Value, to ir.Type) *ir.Value { return b.Value(data.Cast, to, v) }

// forget consumes a value without dropping it, and gives a borrow that has no lender.
func (b *body) forget(v *ir.Value) *ir.Value { return b.cast(v, own.RefOf(b.c, v.Type())) }

// borrow gives an !own.ref of a value or of a borrow.
func (b *body) borrow(v *ir.Value) *ir.Value { return own.BuildRef(&b.Builder, v) }

// lend gives an !own.mut of the value of type t at a place.
func (b *body) lend(place *ir.Value, t ir.Type) *ir.Value {
	if own.IsArray(t) { // whose borrow is of the elements
		return mem.NewLoad(&b.Builder, own.MutOf(b.c, t), place, 0)
	}
	return b.cast(place, own.MutOf(b.c, t))
}

// word extends an index, or a signless integer of up to 64 bits, to an i64.
func (b *body) word(v *ir.Value, signed bool) *ir.Value {
	extend, extendIndex := arith.ExtUI, arith.IndexCastUI
	if signed {
		extend, extendIndex = arith.ExtSI, arith.IndexCast
	}
	switch {
	case v.Type() == ir.I64:
		return v
	case ir.IsIndex(v.Type()):
		return b.Value(extendIndex, ir.I64, v)
	}
	return b.Value(extend, ir.I64, v)
}

// spill gives a place that holds v.
func (b *body) spill(v *ir.Value) *ir.Value {
	slot := mem.NewSlot(&b.Builder, v.Type())
	mem.NewStore(&b.Builder, v, slot, 0)
	return slot
}

func (b *body) callSymbol(name string, results []ir.Type, arguments ...*ir.Value) []*ir.Value {
	return b.Build(function.Call, &ir.Spec{Operands: arguments, Results: results, Properties: []ir.Attr{b.c.SymbolRefAttr(name)}}).Results()
}

func (b *body) leave(results ...*ir.Value) { b.Op(function.Return, results...) }

// newBlock adds a block to the region that is being written.
func (b *body) newBlock() *ir.Block { return b.NewBlock(b.Point().Block.Region()) }
