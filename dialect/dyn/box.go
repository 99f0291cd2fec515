package dyn

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

var (
	onlyAny    = ir.OnlyInstance(AnyType)
	anyBoxable = ir.TypeConstraint{Doc: "a value that can be boxed", Test: own.IsValue}
)

// VerifyBoxable refuses an op that would box a value of type t, or find one in a box.
func VerifyBoxable(op *ir.Op, t ir.Type) *diag.Diagnostic {
	if why := Unboxable(t); why != nil {
		return op.Errorf(diag.TypeMismatch, "%v cannot be boxed: %v", t, why)
	}
	return nil
}

func verifyHeld(op *ir.Op, t ir.Type) error {
	if d := VerifyBoxable(op, t); d != nil {
		return d
	}
	return nil
}

// Box is dyn.box.
var Box = ir.Define(&ir.OpDef{
	Name:       "dyn.box",
	Doc:        "Moves a value into a !dyn.any, which records its type. A box stays as it is.",
	Operands:   []ir.Slot{{Name: "value", Type: anyBoxable, Effects: ir.Pure}},
	Results:    []ir.Slot{{Name: "box", Type: onlyAny}},
	Effects:    ir.Allocates,
	Trace:      data.Share.Trace,
	Interfaces: own.Reading(),
	Format:     "$value attr-dict `:` type($value)",
	Verify:     func(_ *ir.Context, op *ir.Op) error { return verifyHeld(op, op.Operand(0).Type()) },
})

// Unbox is dyn.unbox.
var Unbox = ir.Define(&ir.OpDef{
	Name:       "dyn.unbox",
	Doc:        "Consumes a box, and gives what it holds. That is undefined if it holds another type.",
	Operands:   []ir.Slot{{Name: "box", Type: onlyAny, Effects: ir.Reads | ir.Frees}},
	Results:    []ir.Slot{{Name: "value", Type: anyBoxable}},
	Effects:    data.Claim.Effects,
	Trace:      data.Claim.Trace,
	Interfaces: own.Reading(),
	Format:     "$box attr-dict `:` type($value)",
	Verify:     func(_ *ir.Context, op *ir.Op) error { return verifyHeld(op, op.Result(0).Type()) },
})

// Is is dyn.is.
var Is = ir.Define(&ir.OpDef{
	Name:       "dyn.is",
	Doc:        "Tells whether a box holds just the given concrete type, or any type below the given abstract one.",
	Operands:   []ir.Slot{{Name: "box", Type: onlyAny, Effects: ir.Reads}},
	Results:    []ir.Slot{{Name: "result", Type: ir.OnlyI1}},
	Properties: []ir.Property{{Name: "type", Kind: ir.TypeAttrOf(anyBoxable)}},
	Effects:    ir.Reads,
	Interfaces: own.Reading("box"),
	Format:     "$box attr-dict `:` $type",
	Verify:     func(_ *ir.Context, op *ir.Op) error { return verifyHeld(op, Tested(op)) },
})

// Tested returns the type that a dyn.is asks about.
func Tested(is *ir.Op) ir.Type { return typeIn(is.Property(0)) }

// BuildIs builds a dyn.is.
func BuildIs(b *ir.Builder, box *ir.Value, t ir.Type) *ir.Value {
	return b.Build(Is, &ir.Spec{Operands: []*ir.Value{box}, Results: []ir.Type{ir.I1}, Properties: []ir.Attr{b.Context().TypeAttr(t)}}).Result(0)
}

// Cast is dyn.cast.
var Cast = ir.Define(&ir.OpDef{
	Name:       "dyn.cast",
	Doc:        "Converts a value, or what a box holds, to its own type or an ancestor. It fails with a message if a box holds no such type.",
	Operands:   []ir.Slot{{Name: "source", Type: own.AnyValue}},
	Results:    []ir.Slot{{Name: "result", Type: own.AnyValue}},
	Interfaces: own.Reading(),
	Format:     "$source attr-dict `:` type($source) `to` type($result)",
	Verify:     noteUse,
})

func noteUse(c *ir.Context, _ *ir.Op) error {
	NoteUse(c)
	return nil
}

// TypeName is dyn.type_name.
var TypeName = ir.Define(&ir.OpDef{
	Name:       "dyn.type_name",
	Doc:        "Gives the name of the type that a box holds, for messages.",
	Operands:   []ir.Slot{{Name: "box", Type: onlyAny, Effects: ir.Reads}},
	Results:    []ir.Slot{{Name: "name", Type: ir.OnlyInstance(data.StringType)}},
	Effects:    ir.Reads | ir.Allocates,
	Trace:      data.StringLiteral.Trace,
	Interfaces: own.Reading("box"),
	Format:     "$box attr-dict",
})
