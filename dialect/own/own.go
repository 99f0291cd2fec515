// Package own defines handles: owners of heap memory, and borrows of them.
package own

import "github.com/assay/assay/ir"

// Dialect is the own dialect.
var Dialect = &ir.Dialect{
	Name:   "own",
	Ops:    []*ir.OpDef{Alloc, Move, Drop, DropIfOwned, Borrow, BorrowMut, Load, Store, Length},
	Types:  []*ir.TypeDef{ArrayType, RefType, MutType},
	Traits: []*ir.Trait{LikeCall},
}

// LikeCall ops take and give handles as func.call does: they consume each owner, reborrow each
// !own.mut, and give borrows that keep every borrowed operand alive. Their regions can have no handles.
var LikeCall = &ir.Trait{Name: "like-call", Excludes: []*ir.Trait{ir.Terminator}}

var (
	lender    = ofKind("an owner or an !own.mut", Owner, Mut)
	anyBorrow = ofKind("an !own.ref or an !own.mut", Ref, Mut)
	anyMut    = ofKind("an !own.mut", Mut, Mut)
	index     = ir.Slot{Name: "index", Type: ir.OnlyIndex}
)

// No op here is Pure: each depends on the state of its handle, so two that look alike are not one.

// Alloc is own.alloc.
var Alloc = ir.Define(&ir.OpDef{
	Name:     "own.alloc",
	Doc:      "Allocates an array of zeros. Aborts if the size is negative.",
	Operands: []ir.Slot{{Name: "size", Type: ir.OnlyIndex}},
	Results:  []ir.Slot{{Name: "result", Type: anyOwner}},
	Effects:  ir.Allocates | ir.Traps,
	Trace:    ir.Gives(ir.FreshMemory),
	Format:   "$size attr-dict `:` type($result)",
	Simplify: simplifyAlloc,
})

// Move is own.move.
var Move = ir.Define(&ir.OpDef{
	Name:      "own.move",
	Doc:       "Consumes an owner, and gives a new owner of the same memory.",
	Operands:  []ir.Slot{{Name: "owner", Type: anyOwner, Effects: ir.Pure}},
	Results:   []ir.Slot{{Name: "result"}},
	TypeRules: []ir.TypeRule{ir.SameType("owner", "result")},
	Effects:   ir.Reads,
	Trace:     ir.ViewOf(0),
	Format:    "$owner attr-dict `:` type($owner)",
})

// Drop is own.drop.
var Drop = ir.Define(&ir.OpDef{
	Name:     "own.drop",
	Doc:      "Consumes an owner, and frees its memory.",
	Operands: []ir.Slot{{Name: "owner", Type: anyOwner, Effects: ir.Frees}},
	Effects:  ir.Frees,
	Format:   "$owner attr-dict `:` type($owner)",
})

// DropIfOwned is own.drop_if_owned.
var DropIfOwned = ir.Define(&ir.OpDef{
	Name:     "own.drop_if_owned",
	Doc:      "Drops an owner, unless it has already been consumed.",
	Operands: []ir.Slot{{Name: "owner", Type: anyOwner, Effects: ir.Frees}},
	Effects:  ir.Frees,
	Format:   "$owner attr-dict `:` type($owner)",
	Simplify: simplifyDropIfOwned,
})

// The borrows.
var (
	Borrow    = borrow("own.borrow", "Gives a shared borrow of an owner, or of what a mutable borrow lends.", "an !own.ref", RefOf)
	BorrowMut = borrow("own.borrow_mut", "Gives a mutable borrow of an owner, or of what a mutable borrow lends.", "an !own.mut", MutOf)
)

func borrow(name, doc, result string, typeOf func(*ir.Context, ir.Type) ir.Type) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:      name,
		Doc:       doc,
		Operands:  []ir.Slot{{Name: "source", Type: lender, Effects: ir.Pure}},
		Results:   []ir.Slot{{Name: "result"}},
		TypeRules: []ir.TypeRule{{From: "source", To: "result", Derive: typeOf, Doc: result + " of the owner's type"}},
		Effects:   ir.Reads,
		Trace:     ir.ViewOf(0),
		Format:    "$source attr-dict `:` type($source)",
	})
}

// Load is own.load.
var Load = ir.Define(&ir.OpDef{
	Name:      "own.load",
	Doc:       "Reads one element through a borrow. Aborts if the index is out of bounds.",
	Operands:  []ir.Slot{{Name: "borrow", Type: anyBorrow, Effects: ir.Reads}, index},
	Results:   []ir.Slot{{Name: "result"}},
	TypeRules: isElement("result"),
	Effects:   ir.Reads | ir.Traps,
	Format:    "$borrow `[` $index `]` attr-dict `:` type($borrow)",
})

// Store is own.store.
var Store = ir.Define(&ir.OpDef{
	Name:      "own.store",
	Doc:       "Writes one element through a mutable borrow. Aborts if the index is out of bounds.",
	Operands:  []ir.Slot{{Name: "value"}, {Name: "borrow", Type: anyMut, Effects: ir.Writes}, index},
	TypeRules: isElement("value"),
	Effects:   ir.Writes | ir.Traps,
	Format:    "$value `,` $borrow `[` $index `]` attr-dict `:` type($borrow)",
})

// Length is own.length.
var Length = ir.Define(&ir.OpDef{
	Name:     "own.length",
	Doc:      "Gives the number of elements, through a borrow.",
	Operands: []ir.Slot{{Name: "borrow", Type: anyBorrow, Effects: ir.Pure}},
	Results:  []ir.Slot{{Name: "result", Type: ir.OnlyIndex}},
	Effects:  ir.Reads,
	Format:   "$borrow attr-dict `:` type($borrow)",
})

func isElement(part string) []ir.TypeRule {
	element := func(_ *ir.Context, t ir.Type) ir.Type { return Element(t) }
	return []ir.TypeRule{{From: "borrow", To: part, Derive: element, Doc: "the array's element type"}}
}
