// Package mem defines pointers to bytes: what structured data is lowered to, and what its runtime is written in.
package mem

import (
	"fmt"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// Dialect is the mem dialect.
var Dialect = &ir.Dialect{
	Name: "mem",
	Ops: []*ir.OpDef{
		Sentinel, SentinelOf, Equal, Offset, Cast, FromMemRef, ToMemRef, FromArray, ToArray, SizeOf, Alloc, Realloc, Free, Slot,
		Load, Store, Copy, Fill, Compare, Write, Abort, Global, AddressOf,
	},
	Types: []*ir.TypeDef{PtrType, BytesType},
	Attrs: []*ir.AttrDef{ZerosAttr, SentinelAttr, AddressAttr},
}

var (
	size     = ir.Slot{Name: "size", Type: ir.OnlyIndex}
	address  = []ir.Slot{{Name: "result", Type: AnyPtr}}
	anyType  = ir.Property{Name: "type", Kind: ir.TypeAttrOf(ir.AnyType)}
	distance = ir.Property{Name: "offset", Kind: ir.IntOf(ir.I64, fmt.Sprint("an i64 from 0 to ", MaxSize), isSize), Optional: true}
	movable  = ir.TypeConstraint{Doc: "a type that has a place in memory", Test: func(t ir.Type) bool {
		switch t := t.(type) {
		case *ir.TensorType, *ir.VectorType, *ir.NoneType, *ir.TupleType:
			return false
		case *ir.MemRefType:
			return t.Ranked()
		case *ir.DialectType:
			return t.Def() != BytesType
		}
		return true
	}}
)

func pointer(name string, effects ir.Effects) ir.Slot {
	return ir.Slot{Name: name, Type: AnyPtr, Effects: effects}
}

// Sentinel is mem.sentinel.
var Sentinel = ir.Define(&ir.OpDef{
	Name:       "mem.sentinel",
	Doc:        "Gives one of the 256 pointers that point to nothing. Number 0 is null.",
	Results:    address,
	Properties: []ir.Property{{Name: "number", Kind: ir.IntOf(ir.I64, fmt.Sprint("an i64 from 0 to ", Sentinels-1), isSentinel)}},
	Effects:    ir.Pure,
	Trace:      ir.Gives(ir.ConstantMemory),
	Format:     "$number attr-dict",
})

// SentinelOf is mem.sentinel_of.
var SentinelOf = ir.Define(&ir.OpDef{
	Name:     "mem.sentinel_of",
	Doc:      "Gives the number of a sentinel, or 256 for any other pointer.",
	Operands: []ir.Slot{pointer("pointer", ir.Pure)},
	Results:  []ir.Slot{{Name: "result", Type: ir.Only(ir.I32)}},
	Effects:  ir.Pure,
	Format:   "$pointer attr-dict",
	Fold:     foldSentinelOf,
})

// Equal is mem.equal.
var Equal = ir.Define(&ir.OpDef{
	Name:     "mem.equal",
	Doc:      "Tells whether two pointers are the same sentinel, or point to the same byte.",
	Operands: []ir.Slot{pointer("lhs", ir.Pure), pointer("rhs", ir.Pure)},
	Results:  []ir.Slot{{Name: "result", Type: ir.OnlyI1}},
	Effects:  ir.Pure,
	Format:   "$lhs `,` $rhs attr-dict",
	Fold:     foldEqual,
})

// Offset is mem.offset.
var Offset = ir.Define(&ir.OpDef{
	Name:     "mem.offset",
	Doc:      "Moves a pointer by a signed number of bytes. Only an access through the result must be in bounds.",
	Operands: []ir.Slot{pointer("pointer", ir.Pure), {Name: "bytes", Type: ir.OnlyIndex}},
	Results:  address,
	Effects:  ir.Pure,
	Trace:    ir.ViewOf(0),
	Format:   "$pointer `,` $bytes attr-dict",
	Fold:     foldOffset,
})

// Cast is mem.cast.
var Cast = ir.Define(&ir.OpDef{
	Name:     "mem.cast",
	Doc:      "Keeps the bits of a pointer as an index or a function, or takes them back.",
	Operands: []ir.Slot{{Name: "source"}},
	Results:  []ir.Slot{{Name: "result"}},
	Effects:  ir.Pure,
	Format:   "$source attr-dict `:` type($source) `to` type($result)",
	Verify:   verifyCast,
	Fold:     foldCast,
})

func verifyCast(_ *ir.Context, op *ir.Op) error {
	pointer, other := op.Operand(0).Type(), op.Result(0).Type()
	if IsPtr(other) {
		pointer, other = other, pointer
	}
	if IsPtr(pointer) && (ir.IsIndex(other) || ir.AnyFunction.Allows(other)) {
		return nil
	}
	return op.Errorf(diag.TypeMismatch, "mem.cast goes from %v to %v, but one must be !mem.ptr, and the other index or a function type",
		op.Operand(0).Type(), op.Result(0).Type())
}

var anyBase = ir.TypeOf("a memref of rank 0 with no layout", func(t *ir.MemRefType) bool { return t.Ranked() && t.Rank() == 0 && t.Layout() == nil })

// FromMemRef is mem.from_memref.
var FromMemRef = ir.Define(&ir.OpDef{
	Name:     "mem.from_memref",
	Doc:      "Gives the two pointers of a memref's descriptor.",
	Operands: []ir.Slot{{Name: "base", Type: anyBase}},
	Results:  []ir.Slot{{Name: "allocated", Type: AnyPtr}, {Name: "aligned", Type: AnyPtr}},
	Effects:  ir.Pure,
	Trace:    ir.ViewOf(0),
	Format:   "$base attr-dict `:` type($base)",
})

// ToMemRef is mem.to_memref.
var ToMemRef = ir.Define(&ir.OpDef{
	Name:     "mem.to_memref",
	Doc:      "Gives the memref that has two pointers in its descriptor.",
	Operands: []ir.Slot{pointer("allocated", ir.Pure), pointer("aligned", ir.Pure)},
	Results:  []ir.Slot{{Name: "base", Type: anyBase}},
	Effects:  ir.Pure,
	Trace:    ir.ViewOf(1),
	Format:   "$allocated `,` $aligned attr-dict `:` type($base)",
})

var anyArray = ir.TypeConstraint{Doc: "an !own.array or a borrow of one", Test: func(t ir.Type) bool { return own.Element(t) != nil }}

// FromArray is mem.from_array.
var FromArray = ir.Define(&ir.OpDef{
	Name:     "mem.from_array",
	Doc:      "Gives a pointer to the elements of an array. An owner is consumed, but its memory stays.",
	Operands: []ir.Slot{{Name: "array", Type: anyArray}},
	Results:  address,
	Traits:   []*ir.Trait{own.LikeCall},
	Effects:  ir.Reads,
	Trace:    ir.ViewOf(0),
	Format:   "$array attr-dict `:` qualified(type($array))",
})

// ToArray is mem.to_array.
var ToArray = ir.Define(&ir.OpDef{
	Name:     "mem.to_array",
	Doc:      "Gives an owner or a borrow of the elements at a pointer.",
	Operands: []ir.Slot{pointer("pointer", ir.Pure), {Name: "length", Type: ir.OnlyIndex}},
	Results:  []ir.Slot{{Name: "result", Type: anyArray}},
	Traits:   []*ir.Trait{own.LikeCall},
	Effects:  ir.Reads,
	Format:   "$pointer `,` $length attr-dict `:` qualified(type($result))",
})

// SizeOf is mem.size_of.
var SizeOf = ir.Define(&ir.OpDef{
	Name:       "mem.size_of",
	Doc:        "Gives the bytes from one value of a type to the next.",
	Results:    []ir.Slot{{Name: "result", Type: ir.OnlyIndex}},
	Properties: []ir.Property{anyType},
	Effects:    ir.Pure,
	Format:     "$type attr-dict",
	Fold:       foldSizeOf,
	Expand:     expandSizeOf,
})

// Alloc is mem.alloc.
var Alloc = ir.Define(&ir.OpDef{
	Name:     "mem.alloc",
	Doc:      "Allocates unwritten bytes on the heap. Aborts if there is no room.",
	Operands: []ir.Slot{size},
	Results:  address,
	Effects:  ir.Allocates,
	Trace:    ir.Gives(ir.FreshMemory),
	Format:   "$size attr-dict",
})

// Realloc is mem.realloc.
var Realloc = ir.Define(&ir.OpDef{
	Name:     "mem.realloc",
	Doc:      "Moves an allocation, or null, to a new one of another size. Aborts if there is no room.",
	Operands: []ir.Slot{pointer("pointer", ir.Reads|ir.Frees), size},
	Results:  address,
	Effects:  ir.Reads | ir.Allocates | ir.Frees,
	Format:   "$pointer `,` $size attr-dict",
})

// Free is mem.free.
var Free = ir.Define(&ir.OpDef{
	Name:     "mem.free",
	Doc:      "Frees an allocation. Does nothing to null.",
	Operands: []ir.Slot{pointer("pointer", ir.Frees)},
	Effects:  ir.Frees,
	Format:   "$pointer attr-dict",
})

// Slot is mem.slot.
var Slot = ir.Define(&ir.OpDef{
	Name:       "mem.slot",
	Doc:        "Gives unwritten room for a type on the stack, which lasts until the function returns or this op runs again.",
	Results:    address,
	Properties: []ir.Property{anyType},
	Effects:    ir.Allocates,
	Trace:      ir.Gives(ir.FreshMemory),
	Format:     "$type attr-dict",
})

// Load is mem.load.
var Load = ir.Define(&ir.OpDef{
	Name:       "mem.load",
	Doc:        "Reads a value, at any alignment. An owner moves out of the memory.",
	Operands:   []ir.Slot{pointer("pointer", ir.Reads)},
	Results:    []ir.Slot{{Name: "result", Type: movable}},
	Properties: []ir.Property{distance},
	Traits:     []*ir.Trait{own.LikeCall},
	Effects:    ir.Reads,
	Format:     "$pointer (`[` $offset^ `]`)? attr-dict `:` type($result)",
	Simplify:   absorbOffset,
})

// Store is mem.store.
var Store = ir.Define(&ir.OpDef{
	Name:       "mem.store",
	Doc:        "Writes a value, at any alignment. An owner moves into the memory, and what was there is not dropped.",
	Operands:   []ir.Slot{{Name: "value", Type: movable}, pointer("pointer", ir.Writes)},
	Properties: []ir.Property{distance},
	Traits:     []*ir.Trait{own.LikeCall},
	Effects:    ir.Writes,
	Format:     "$value `,` $pointer (`[` $offset^ `]`)? attr-dict `:` type($value)",
	Simplify:   absorbOffset,
})

// Copy is mem.copy.
var Copy = ir.Define(&ir.OpDef{
	Name:     "mem.copy",
	Doc:      "Copies bytes, whatever they hold. The two ranges may overlap.",
	Operands: []ir.Slot{{Name: "source", Type: AnyPtr}, {Name: "target", Type: AnyPtr}, size},
	Effects:  ir.Reads | ir.Writes,
	Format:   "$source `to` $target `,` $size attr-dict",
})

// Fill is mem.fill.
var Fill = ir.Define(&ir.OpDef{
	Name:     "mem.fill",
	Doc:      "Sets bytes to one value. Zeros read as null too.",
	Operands: []ir.Slot{pointer("target", ir.Writes), {Name: "byte", Type: ir.Only(ir.I8)}, size},
	Effects:  ir.Writes,
	Format:   "$target `,` $byte `,` $size attr-dict",
})

// Compare is mem.compare.
var Compare = ir.Define(&ir.OpDef{
	Name:     "mem.compare",
	Doc:      "Gives -1, 0 or 1 as one run of unsigned bytes sorts before, with or after another.",
	Operands: []ir.Slot{pointer("lhs", ir.Reads), pointer("rhs", ir.Reads), size},
	Results:  []ir.Slot{{Name: "result", Type: ir.Only(ir.I32)}},
	Effects:  ir.Reads,
	Format:   "$lhs `,` $rhs `,` $size attr-dict",
})

// Stream is where mem.write writes.
type Stream int64

// The streams.
const (
	Stdout Stream = iota
	Stderr
)

// Write is mem.write.
var Write = ir.Define(&ir.OpDef{
	Name:       "mem.write",
	Doc:        "Writes bytes to standard output or standard error.",
	Operands:   []ir.Slot{pointer("text", ir.Reads), size},
	Properties: []ir.Property{{Name: "stream", Kind: ir.EnumOf(ir.I64, "stdout or stderr", ir.NewEnum("stdout", "stderr"))}},
	Effects:    ir.Reads | ir.IO,
	Format:     "$stream $text `,` $size attr-dict",
})

// Abort is mem.abort.
var Abort = ir.Define(&ir.OpDef{
	Name:       "mem.abort",
	Doc:        "Ends the program with a message. The interpreter reports it under the code, which is assertion-failed unless stated.",
	Operands:   []ir.Slot{pointer("text", ir.Reads), size},
	Properties: []ir.Property{{Name: "code", Kind: ir.AnyString, Optional: true}},
	Effects:    ir.Reads | ir.Traps,
	Format:     "$text `,` $size attr-dict",
})

// Number returns the number of a mem.sentinel.
func Number(op *ir.Op) int64 { return integer(op.Property(0)) }

// TypeOf returns the type that a mem.slot or a mem.size_of names.
func TypeOf(op *ir.Op) ir.Type { return op.Property(0).(*ir.TypeAttr).Value() }

// Accessed returns the pointer of a mem.load or a mem.store, and the offset that the op adds to it.
func Accessed(op *ir.Op) (pointer *ir.Value, offset int64) {
	if stated := op.Property(0); stated != nil {
		offset = integer(stated)
	}
	return op.Operand(op.NumOperands() - 1), offset
}

// StreamOf returns where a mem.write writes.
func StreamOf(op *ir.Op) Stream { return Stream(integer(op.Property(0))) }

// CodeOf returns the code of a mem.abort.
func CodeOf(op *ir.Op) diag.Code {
	if code, stated := op.Property(0).(*ir.StringAttr); stated {
		return diag.Code(code.Text())
	}
	return diag.AssertionFailed
}
