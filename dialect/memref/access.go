package memref

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

var accessHints = []ir.Property{{Name: "nontemporal", Kind: ir.AnyBool, Optional: true}, alignment}

// Load is memref.load.
var Load = ir.Define(&ir.OpDef{
	Name:       "memref.load",
	Doc:        "Reads one element.",
	Operands:   []ir.Slot{{Name: "memref", Type: ranked, Effects: ir.Reads}, extent.Indices("indices")},
	Trace:      ir.Gives(ir.StoredMemory),
	Results:    []ir.Slot{{Name: "result"}},
	Properties: accessHints,
	TypeRules:  []ir.TypeRule{isElement("result")},
	Effects:    ir.Reads,
	Format:     "$memref `[` $indices `]` attr-dict `:` type($memref)",
	Verify:     extent.Indexes(0),
	Simplify:   bypassCasts(0),
})

// Store is memref.store.
var Store = ir.Define(&ir.OpDef{
	Name:       "memref.store",
	Doc:        "Writes one element.",
	Operands:   []ir.Slot{{Name: "value"}, {Name: "memref", Type: ranked, Effects: ir.Writes}, extent.Indices("indices")},
	Properties: accessHints,
	TypeRules:  []ir.TypeRule{isElement("value")},
	Effects:    ir.Writes,
	Format:     "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
	Verify:     extent.Indexes(1),
	Simplify:   bypassCasts(1),
})

// Copy is memref.copy.
var Copy = ir.Define(&ir.OpDef{
	Name:     "memref.copy",
	Doc:      "Copies every element to a memref of the same shape.",
	Operands: []ir.Slot{{Name: "source", Type: anyMemRef, Effects: ir.Reads}, {Name: "target", Type: anyMemRef, Effects: ir.Writes}},
	Effects:  ir.Reads | ir.Writes,
	Format:   "$source `,` $target attr-dict `:` type($source) `to` type($target)",
	Verify:   verifyCopy,
	Simplify: simplifyCopy,
})

// The places of memref.prefetch's properties.
const (
	prefetchWrites = iota
	prefetchLocality
	prefetchData
)

// Prefetch is memref.prefetch.
var Prefetch = ir.Define(&ir.OpDef{
	Name:     "memref.prefetch",
	Doc:      "Hints that an element will soon be read or written.",
	Operands: []ir.Slot{{Name: "memref", Type: ranked, Effects: ir.Reads}, extent.Indices("indices")},
	Properties: []ir.Property{
		prefetchWrites:   {Name: "isWrite", Kind: ir.AnyBool},
		prefetchLocality: {Name: "localityHint", Kind: ir.IntOf(ir.I32, "an i32 from 0 to 3", func(n int64) bool { return 0 <= n && n <= 3 })},
		prefetchData:     {Name: "isDataCache", Kind: ir.AnyBool},
	},
	Interfaces: prefetchSyntax,
	Effects:    ir.Reads | ir.Writes, // as a mere read, it would be erased
	Verify:     extent.Indexes(0),
	Expand:     dropHint,
})

// DMAStart is memref.dma_start.
var DMAStart = ir.Define(&ir.OpDef{
	Name:       "memref.dma_start",
	Doc:        "Starts a copy that goes on in the background.",
	Operands:   []ir.Slot{{Name: "operands", Count: ir.Variadic}},
	Interfaces: dmaStartSyntax,
	Effects:    ir.Reads | ir.Writes,
	Verify: func(_ *ir.Context, op *ir.Op) error {
		_, err := transferOf(op)
		return err
	},
})

// DMAWait is memref.dma_wait.
var DMAWait = ir.Define(&ir.OpDef{
	Name:     "memref.dma_wait",
	Doc:      "Waits for the end of a memref.dma_start.",
	Operands: []ir.Slot{{Name: "tagMemRef", Type: ranked}, extent.Indices("tagIndices"), {Name: "numElements", Type: ir.OnlyIndex}},
	Effects:  ir.Reads | ir.Writes,
	Format:   "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)",
	Verify: func(_ *ir.Context, op *ir.Op) error {
		return extent.VerifyIndexCount(op, op.Operand(0), op.OperandSpan(1).Len())
	},
})

func verifyCopy(_ *ir.Context, op *ir.Op) error {
	source, target := typeOf(op.Operand(0)), typeOf(op.Operand(1))
	if source.Elem() != target.Elem() || !arith.CompatibleShapes(source, target) {
		return op.Errorf(diag.TypeMismatch, "memref.copy copies %v to %v, but they must have the same shape and element type", source, target)
	}
	return nil
}

// transfer locates the operands of a memref.dma_start. Each span is a memref and its indices.
type transfer struct {
	source, target, tag ir.Span
}

func transferOf(op *ir.Op) (transfer, error) {
	var t transfer
	next := 0
	for _, part := range []struct {
		name    string
		span    *ir.Span
		further int // operands of type index after the memref's own indices
	}{{"source", &t.source, 0}, {"target", &t.target, 1}, {"tag", &t.tag, 0}} {
		if next >= op.NumOperands() || !ranked.Allows(op.Operand(next).Type()) {
			return t, op.Errorf(diag.InvalidOp, "memref.dma_start needs its %s, a ranked memref, as operand %d", part.name, next)
		}
		*part.span = ir.Span{Start: next, End: next + 1 + typeOf(op.Operand(next)).Rank()}
		next = part.span.End + part.further
	}
	if count := op.NumOperands(); count != next && count != next+2 {
		return t, op.Errorf(diag.InvalidOp, "memref.dma_start has %d operands, but its memrefs call for %d, or %d with a stride", count, next, next+2)
	}
	for i := range op.NumOperands() {
		if got := op.Operand(i).Type(); !ir.IsIndex(got) && i != t.source.Start && i != t.target.Start && i != t.tag.Start {
			return t, op.Errorf(diag.TypeMismatch, "operand %d of memref.dma_start is %v, but must be index", i, got)
		}
	}
	return t, nil
}

// dropHint expands an op that changes no defined program: each result is the operand in its place.
func dropHint(x *ir.Expansion, op *ir.Op) bool {
	x.Replace(op, op.Operands()...)
	return true
}
