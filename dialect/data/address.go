package data

import (
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// FieldAddress is data.field_address.
var FieldAddress = ir.Define(&ir.OpDef{
	Name:       "data.field_address",
	Doc:        "Gives a pointer to one field of the struct or tuple that a pointer points to.",
	Operands:   []ir.Slot{{Name: "whole", Type: mem.AnyPtr, Effects: ir.Pure}},
	Results:    []ir.Slot{{Name: "field", Type: mem.AnyPtr}},
	Properties: []ir.Property{memberProperty[0], {Name: "type", Kind: ir.TypeAttrOf(anyRecord)}},
	Effects:    ir.Pure,
	Trace:      ir.ViewOf(0),
	Verify:     func(_ *ir.Context, op *ir.Op) error { return verifyPosition(op, Addressed(op)) },
	Interfaces: []ir.Implementation{syntax.Custom(parseFieldAddress, printFieldAddress)},
})

// Addressed returns the struct or tuple that the operand of a data.field_address points to.
func Addressed(op *ir.Op) ir.Type { return typeIn(op.Property(1)) }

func parseFieldAddress(p *syntax.Parser, op *syntax.Draft) {
	op.AddOperands(0, p.Operand())
	p.Expect("[")
	m := parseMember(p)
	p.Expect("]")
	p.AttrDict(op)
	whole, pointer := parseType(p, op, anyRecord), mem.Ptr(p.Context())
	setPosition(p, op, m.in(p, whole))
	op.SetProperty(1, p.Context().TypeAttr(whole))
	op.AddOperandTypes(0, pointer)
	op.AddResultTypes(0, pointer)
}

func printFieldAddress(w *syntax.Printer, op *ir.Op) {
	w.Text(" ").Value(op.Operand(0)).Text("[").Text(memberName(Addressed(op), Position(op))).Text("]")
	w.AttrDict(op, "position", "type").Text(" : ").Type(Addressed(op))
}
