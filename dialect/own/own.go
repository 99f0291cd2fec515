// Package own defines handles: owners, borrows of them, and what each type is capable of.
package own

import "github.com/assay/assay/ir"

// Dialect is the own dialect.
var Dialect = &ir.Dialect{
	Name:       "own",
	Ops:        []*ir.OpDef{Alloc, Move, Copy, Drop, DropIfOwned, Borrow, BorrowMut, Replace, Assign, KeepAlive, Load, Store, Length},
	Types:      []*ir.TypeDef{ArrayType, RefType, MutType},
	Traits:     []*ir.Trait{LikeCall},
	Interfaces: []ir.NamedInterface{Owned, Uses},
}

var (
	anyArray  = arrayOfKind("an array, such as !own.array<i32>", Owner, Owner)
	anyBorrow = arrayOfKind("an !own.ref or an !own.mut of an array", Ref, Mut)
	anyMut    = arrayOfKind("an !own.mut of an array", Mut, Mut)

	droppable     = ir.TypeConstraint{Doc: "a value or a variable", Test: func(t ir.Type) bool { return IsValue(t) || IsVariable(t) }}
	sharedLender  = ir.TypeConstraint{Doc: "a value, a variable or an !own.mut", Test: func(t ir.Type) bool { return droppable.Allows(t) || KindOf(t) == Mut }}
	mutableLender = ir.TypeConstraint{Doc: "an owner, a variable or an !own.mut", Test: func(t ir.Type) bool { return KindOf(t) == Owner || KindOf(t) == Mut }}

	index = ir.Slot{Name: "index", Type: ir.OnlyIndex}
)

// No op here is Pure: each depends on the state of its handle, so two that look alike are not one.

// Alloc is own.alloc.
var Alloc = ir.Define(&ir.OpDef{
	Name:     "own.alloc",
	Doc:      "Allocates an array of zeros. Aborts if the size is negative.",
	Operands: []ir.Slot{{Name: "size", Type: ir.OnlyIndex}},
	Results:  []ir.Slot{{Name: "result", Type: anyArray}},
	Effects:  ir.Allocates | ir.Traps,
	Trace:    ir.Gives(ir.FreshMemory),
	Format:   "$size attr-dict `:` type($result)",
	Simplify: simplifyAlloc,
})

// Move is own.move.
var Move = ir.Define(&ir.OpDef{
	Name:      "own.move",
	Doc:       "Consumes an owner, and gives a new owner of the same value.",
	Operands:  []ir.Slot{{Name: "owner", Type: AnyValue, Effects: ir.Pure}},
	Results:   []ir.Slot{{Name: "result"}},
	TypeRules: []ir.TypeRule{ir.SameType("owner", "result")},
	Effects:   ir.Reads,
	Trace:     ir.ViewOf(0),
	Format:    "$owner attr-dict `:` type($owner)",
	Expand:    passPlain,
})

// The drops. With the property failing, they run the destructors that are meant for failing paths.
var (
	Drop        = drop("own.drop", "Consumes an owner: runs its destructors, releases its counts and frees its memory.", nil)
	DropIfOwned = drop("own.drop_if_owned", "Drops an owner, unless it has already been consumed.", simplifyDropIfOwned)
)

const failingProperty = "failing"

func drop(name, doc string, simplify func(*ir.Rewriter, *ir.Op) bool) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:       name,
		Doc:        doc,
		Operands:   []ir.Slot{{Name: "owner", Type: droppable, Effects: ir.Frees}},
		Properties: []ir.Property{{Name: failingProperty, Kind: ir.AnyUnit, Optional: true}},
		Effects:    ir.Frees,
		Format:     "(`failing` $failing^)? $owner attr-dict `:` type($owner)",
		Simplify:   simplify,
		Verify: func(_ *ir.Context, op *ir.Op) error {
			if t := op.Operand(0).Type(); !IsVariable(t) { // which may be unset
				return VerifyDroppable(op, t)
			}
			return nil
		},
		Expand: passPlain,
	})
}

// IsDrop reports whether op is own.drop or own.drop_if_owned.
func IsDrop(op *ir.Op) bool { return op.Def() == Drop || op.Def() == DropIfOwned }

// IsFailing reports whether op is a drop on a failing path.
func IsFailing(op *ir.Op) bool {
	return op.Def().PropertyIndex(failingProperty) == 0 && op.Property(0) != nil
}

// BuildDrop builds a drop of the kind def.
func BuildDrop(b *ir.Builder, def *ir.OpDef, owner *ir.Value, failing bool) *ir.Op {
	op := b.Op(def, owner)
	if failing {
		op.SetProperty(0, ir.Present)
	}
	return op
}

// The borrows.
var (
	Borrow    = borrow("own.borrow", "Gives a shared borrow of a value, or of what a variable holds or a mutable borrow lends.", "an !own.ref", sharedLender, RefOf)
	BorrowMut = borrow("own.borrow_mut", "Gives a mutable borrow of an owner, or of what a variable holds or a mutable borrow lends.", "an !own.mut", mutableLender, MutOf)
)

// BuildRef gives a shared borrow of v, which is v itself if that is one.
func BuildRef(b *ir.Builder, v *ir.Value) *ir.Value {
	if KindOf(v.Type()) == Ref {
		return v
	}
	return b.Value(Borrow, RefOf(b.Context(), v.Type()), v)
}

func borrow(name, doc, result string, lender ir.TypeConstraint, typeOf func(*ir.Context, ir.Type) ir.Type) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:       name,
		Doc:        doc,
		Operands:   []ir.Slot{{Name: "source", Type: lender, Effects: ir.Pure}},
		Results:    []ir.Slot{{Name: "result"}},
		TypeRules:  []ir.TypeRule{{From: "source", To: "result", Derive: typeOf, Doc: result + " of the owner's type"}},
		Effects:    ir.Reads,
		Trace:      ir.ViewOf(0),
		Interfaces: Reading("source"),
		Format:     "$source attr-dict `:` type($source)",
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

func arrayOfKind(doc string, a, b Kind) ir.TypeConstraint {
	return ir.TypeConstraint{Doc: doc, Test: func(t ir.Type) bool { return IsArray(t) && (KindOf(t) == a || KindOf(t) == b) }}
}
