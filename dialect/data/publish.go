package data

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// Publish is data.publish.
var Publish = ir.Define(&ir.OpDef{
	Name:       "data.publish",
	Doc:        "Freezes a value and all that it reaches, which then live for ever and may be shared between threads.",
	Operands:   []ir.Slot{{Name: "value", Type: own.AnyValue}},
	Results:    []ir.Slot{{Name: "result"}},
	TypeRules:  []ir.TypeRule{{From: "value", To: "result", Derive: own.RefOf, Doc: "an !own.ref of the value"}},
	Effects:    ir.Reads | ir.Writes | ir.Allocates,
	Interfaces: own.Reading(),
	Format:     "$value attr-dict `:` type($value)",
	Verify:     func(_ *ir.Context, op *ir.Op) error { return VerifyPublishable(op, op.Operand(0).Type()) },
})

var unpublishable = search{refusal: func(t ir.Type) string {
	switch options := OptionsOf(t); {
	case IsAlias(t):
		return "points to memory that may still be written or freed"
	case options.Destructor != "" || options.FailingDestructor != "":
		return "has a destructor, which would never run"
	case options.NoDrop:
		return "must be consumed"
	}
	return ""
}}

// VerifyPublishable refuses an op that would publish a type that cannot be shared, and names the path to the part at fault.
func VerifyPublishable(op *ir.Op, t ir.Type) error {
	if found, refused := unpublishable.in(t); refused {
		return op.Errorf(diag.NotPublishable, "%s cannot share %v: %v", op.Name(), t, found)
	}
	return nil
}

// IsAlias reports whether t refers to memory that it does not own.
func IsAlias(t ir.Type) bool {
	_, isMemRef := t.(*ir.MemRefType)
	return isMemRef || own.IsPointer(t)
}
