package data

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

var (
	anyBox = Only("a !data.box", BoxForm)
	anyRc  = Only("a !data.rc", RcForm)
)

// isPointee is the rule that to has the type that from holds.
func isPointee(from, to string) []ir.TypeRule {
	return []ir.TypeRule{{From: from, To: to, Doc: "the type that is held", Derive: func(_ *ir.Context, t ir.Type) ir.Type { return Pointee(t) }}}
}

// The ops that move a value to the heap.
var (
	Box   = onHeap("data.box", "Moves a value into a new box.", anyBox)
	Share = onHeap("data.share", "Moves a value into a new counted reference.", anyRc)
)

func onHeap(name, doc string, result ir.TypeConstraint) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:       name,
		Doc:        doc,
		Operands:   []ir.Slot{{Name: "value", Effects: ir.Pure}},
		Results:    []ir.Slot{{Name: "result", Type: result}},
		TypeRules:  isPointee("result", "value"),
		Effects:    ir.Allocates,
		Trace:      housesOperands,
		Interfaces: own.Reading(),
		Format:     "$value attr-dict `:` type($result)",
	})
}

// housesOperands is the Trace of an op that moves its operands to the heap.
func housesOperands(v *ir.Value, symbols *ir.Symbols, from func(*ir.Value)) ir.Origin {
	holdsOperands(v, symbols, from)
	return ir.FreshMemory
}

// Unbox is data.unbox.
var Unbox = ir.Define(&ir.OpDef{
	Name:       "data.unbox",
	Doc:        "Moves the value out of a box, and frees the box.",
	Operands:   []ir.Slot{{Name: "box", Type: anyBox, Effects: ir.Reads | ir.Frees}},
	Results:    []ir.Slot{{Name: "value"}},
	TypeRules:  isPointee("box", "value"),
	Effects:    ir.Reads | ir.Frees,
	Trace:      holdsOperands,
	Interfaces: own.Reading(),
	Format:     "$box attr-dict `:` type($box)",
	Simplify:   simplifyParts,
})

// Deref is data.deref.
var Deref = ir.Define(&ir.OpDef{
	Name:       "data.deref",
	Doc:        "Borrows what a box or a counted reference holds: mutably through an !own.mut of a box, and otherwise shared.",
	Operands:   []ir.Slot{{Name: "pointer", Type: own.ValueOrBorrow(Only("a !data.box or a !data.rc", BoxForm, RcForm)), Effects: ir.Reads}},
	Results:    []ir.Slot{{Name: "borrow"}},
	TypeRules:  []ir.TypeRule{{From: "pointer", To: "borrow", Derive: Dereferenced, Doc: "a borrow of what is held"}},
	Effects:    ir.Reads,
	Trace:      holdsOperands,
	Interfaces: own.Reading("pointer"),
	Format:     "$pointer attr-dict `:` type($pointer)",
	Simplify:   simplifyParts,
})

// Dereferenced returns the type that data.deref gives.
func Dereferenced(c *ir.Context, t ir.Type) ir.Type {
	pointer := own.OwnerOf(t)
	if own.KindOf(t) == own.Mut && FormOf(pointer) == BoxForm {
		return own.MutOf(c, Pointee(pointer))
	}
	return own.RefOf(c, Pointee(pointer))
}

// Unshare is data.unshare.
var Unshare = ir.Define(&ir.OpDef{
	Name:     "data.unshare",
	Doc:      "Borrows what a counted reference holds mutably. If others share that, the reference first gets a copy of its own.",
	Operands: []ir.Slot{{Name: "pointer", Type: own.MutableBorrow(anyRc), Effects: ir.Reads | ir.Writes}},
	Results:  []ir.Slot{{Name: "borrow"}},
	TypeRules: []ir.TypeRule{{From: "pointer", To: "borrow", Doc: "an !own.mut of what is held",
		Derive: func(c *ir.Context, t ir.Type) ir.Type { return own.MutOf(c, Pointee(own.OwnerOf(t))) }}},
	Effects:    ir.Reads | ir.Writes | ir.Allocates,
	Trace:      holdsOperands,
	Interfaces: own.Reading(),
	Format:     "$pointer attr-dict `:` type($pointer)",
	Verify: func(_ *ir.Context, op *ir.Op) error {
		return own.VerifyCopyable(op, own.OwnerOf(op.Result(0).Type()))
	},
})

// Claim is data.claim.
var Claim = ir.Define(&ir.OpDef{
	Name:       "data.claim",
	Doc:        "Consumes a counted reference, and gives what it holds: the value itself if no other shares it, and otherwise a copy.",
	Operands:   []ir.Slot{{Name: "pointer", Type: anyRc, Effects: ir.Reads | ir.Frees}},
	Results:    []ir.Slot{{Name: "value"}},
	TypeRules:  isPointee("pointer", "value"),
	Effects:    ir.Reads | ir.Frees | ir.Allocates,
	Trace:      housesOperands,
	Interfaces: own.Reading(),
	Format:     "$pointer attr-dict `:` type($pointer)",
	Verify:     own.VerifyCopied,
	Simplify:   simplifyClaim,
})

// simplifyClaim takes back what was shared only to be claimed.
func simplifyClaim(r *ir.Rewriter, op *ir.Op) bool { return cancel(r, op) }

var anyShared = own.ValueOrBorrow(Only("a !data.rc or a !data.cell", RcForm, CellForm))

// Same is data.same.
var Same = ir.Define(&ir.OpDef{
	Name:       "data.same",
	Doc:        "Tells whether two counted references are to one object.",
	Operands:   []ir.Slot{{Name: "lhs", Type: anyShared, Effects: ir.Reads}, {Name: "rhs", Type: anyShared, Effects: ir.Reads}},
	Results:    []ir.Slot{{Name: "result", Type: ir.OnlyI1}},
	Effects:    ir.Reads,
	Interfaces: own.Reading("lhs", "rhs"),
	Format:     "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)",
	Verify: func(_ *ir.Context, op *ir.Op) error {
		if lhs, rhs := own.OwnerOf(op.Operand(0).Type()), own.OwnerOf(op.Operand(1).Type()); lhs != rhs {
			return op.Errorf(diag.TypeMismatch, "data.same compares references of one type, but is given %v and %v", lhs, rhs)
		}
		return nil
	},
})

// Cast is data.cast.
var Cast = ir.Define(&ir.OpDef{
	Name:       "data.cast",
	Doc:        "Gives the same bits another type, unchecked: an owner is forgotten, and a borrow has no lender.",
	Operands:   []ir.Slot{{Name: "source"}},
	Results:    []ir.Slot{{Name: "result"}},
	Effects:    ir.Reads | ir.Writes,
	Interfaces: []ir.Implementation{own.Uses.With(own.Usage{Briefly: []string{"source"}})},
	Format:     "$source attr-dict `:` type($source) `to` type($result)",
	Verify: func(_ *ir.Context, op *ir.Op) error {
		if from, to := op.Operand(0).Type(), op.Result(0).Type(); !isBitsOf(from, to) && !isBitsOf(to, from) {
			return op.Errorf(diag.TypeMismatch, "data.cast cannot make %v of %v; it goes between a value and its !own.ref, "+
				"between !mem.ptr and what is one pointer, or between index and !data.integer", to, from)
		}
		return nil
	},
})

func isBitsOf(bits, t ir.Type) bool {
	if own.KindOf(t) == own.Mut {
		return own.IsPointer(bits) && !own.IsArray(t)
	}
	form := FormOf(own.OwnerOf(t))
	return own.IsPointer(bits) && form.OnHeap() || ir.IsIndex(bits) && form == IntegerForm || own.KindOf(t) == own.Ref && own.OwnerOf(t) == bits
}
