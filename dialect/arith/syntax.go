package arith

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

var selectSyntax = []ir.Implementation{syntax.Custom(parseSelect, printSelect)}

func parseSelect(p *syntax.Parser, op *syntax.Draft) {
	for slot := range 3 {
		if slot > 0 {
			p.Expect(",")
		}
		op.AddOperands(slot, p.Operand())
	}
	p.AttrDict(op)
	p.Expect(":")
	condition, result := ir.I1, p.Type()
	if p.Accept(",") {
		condition, result = result, p.Type()
	}
	op.AddOperandTypes(0, condition)
	op.AddResultTypes(0, result)
}

func printSelect(w *syntax.Printer, op *ir.Op) {
	w.Text(" ").Operands(op, ir.Span{End: 3}).AttrDict(op).Text(" : ")
	if condition := op.Operand(0).Type(); condition != ir.I1 {
		w.Type(condition).Text(", ")
	}
	w.Type(op.Result(0).Type())
}
