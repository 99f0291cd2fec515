package scf

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

func parseIf(p *syntax.Parser, op *syntax.Draft) {
	op.AddOperands(0, p.Operand())
	op.AddResultTypes(0, p.ArrowTypes()...)
	if p.Region(op); p.Accept("else") {
		p.Region(op)
	}
	p.AttrDict(op)
}

func printIf(w *syntax.Printer, op *ir.Op) {
	w.Text(" ").Value(op.Operand(0)).ArrowResults(op).Text(" ").Region(op.Region(0))
	if otherwise := op.Region(1); !otherwise.Empty() {
		w.Text(" else ").Region(otherwise)
	}
	w.AttrDict(op)
}

func parseIndexSwitch(p *syntax.Parser, op *syntax.Draft) {
	op.AddOperands(0, p.Operand())
	p.AttrDict(op)
	if p.Accept("->") {
		op.AddResultTypes(0, p.Types()...)
	}
	op.AddEmptyRegion() // the default comes first in the op, and last in the text
	var cases []int64
	for p.Accept("case") {
		cases = append(cases, p.Int())
		p.Region(op)
	}
	op.SetProperty(0, p.Context().DenseI64Array(cases...))
	p.Expect("default")
	p.RegionAt(op, 0)
}

func printIndexSwitch(w *syntax.Printer, op *ir.Op) {
	if w.Text(" ").Value(op.Operand(0)).AttrDict(op, "cases"); op.NumResults() > 0 {
		w.Text(" -> ").ResultTypes(op)
	}
	for i, value := range caseValues(op) {
		w.Newline().Text("case ").Int(value).Text(" ").Region(op.Region(1 + i))
	}
	w.Newline().Text("default ").Region(op.Region(0))
}

func parseExecuteRegion(p *syntax.Parser, op *syntax.Draft) {
	op.AddResultTypes(0, p.ArrowTypes()...)
	if p.Accept("no_inline") {
		op.SetProperty(0, ir.Present)
	}
	p.Region(op)
	p.AttrDict(op)
}

func printExecuteRegion(w *syntax.Printer, op *ir.Op) {
	if w.ArrowTypes(ir.TypesOf(op.Results())); op.Property(0) != nil {
		w.Text(" no_inline")
	}
	w.Text(" ").Region(op.Region(0)).AttrDict(op, "no_inline")
}

func parseFor(p *syntax.Parser, op *syntax.Draft) {
	if p.Accept("unsigned") {
		op.SetProperty(0, ir.Present)
	}
	args := append(make([]syntax.Argument, 0, 4), p.Argument())
	for slot, token := range boundTokens {
		p.Expect(token)
		op.AddOperands(slot, p.Operand())
	}
	if p.Accept("iter_args") {
		args = append(args, parseCarried(p, op)...)
	}
	if args[0].Type = p.Context().Index(); p.Accept(":") {
		args[0].Type = p.Type()
	}
	op.AddOperandTypes(0, args[0].Type)
	p.Region(op, args...)
	p.AttrDict(op)
}

// boundTokens is what goes ahead of a loop's lower bounds, upper bounds and steps.
var boundTokens = [numBounds]string{"=", "to", "step"}

// parseCarried reads (%arg = %init, ...) -> (types), and returns the arguments.
func parseCarried(p *syntax.Parser, op *syntax.Draft) []syntax.Argument {
	args, inits := p.Assignments()
	if len(args) > 0 && !p.At("->") {
		p.Want("'->' and the types of the carried values")
	}
	types := p.ArrowTypes()
	carry(p, op, numBounds, args, inits, types)
	op.AddResultTypes(0, types...)
	return args
}

// carry gives a loop its initial values, and their types to the arguments that they start.
func carry(p *syntax.Parser, op *syntax.Draft, slot int, args []syntax.Argument, inits []syntax.Operand, types []ir.Type) {
	if len(types) != len(inits) {
		p.Fail(op.Pos(), "%s needs a type for each initial value, but has values: %d, types: %d", op.Def().Name, len(inits), len(types))
	}
	op.AddOperands(slot, inits...)
	op.AddOperandTypes(slot, types...)
	for i := range args {
		args[i].Type = types[i]
	}
}

func printFor(w *syntax.Printer, op *ir.Op) {
	loop, args := boundsOf(op), op.Region(0).Entry().Args()
	if loop.unsigned {
		w.Text(" unsigned")
	}
	w.Text(" ").Value(args[0]).Text(" = ").Value(loop.lower).Text(" to ").Value(loop.upper).Text(" step ").Value(loop.step)
	printCarried(w, op, " iter_args", args[1:])
	if typ := loop.lower.Type(); !ir.IsIndex(typ) {
		w.Text(" : ").Type(typ)
	}
	w.Text(" ").Body(op.Region(0)).AttrDict(op, "unsignedCmp")
}

func printCarried(w *syntax.Printer, op *ir.Op, keyword string, args []*ir.Value) {
	if len(args) > 0 {
		w.Text(keyword).Assignments(args, op, op.OperandSpan(numBounds)).ArrowResults(op)
	}
}

func parseWhile(p *syntax.Parser, op *syntax.Draft) {
	var args []syntax.Argument
	var inits []syntax.Operand
	if p.At("(") {
		args, inits = p.Assignments()
	}
	p.Expect(":")
	inputs, results := p.FunctionType()
	carry(p, op, 0, args, inits, inputs)
	for i, init := range inits {
		p.Resolve(inputs[i], init)
	}
	op.AddResultTypes(0, results...)
	p.Region(op, args...)
	p.Expect("do")
	p.Region(op)
	p.AttrDictWithKeyword(op)
}

func printWhile(w *syntax.Printer, op *ir.Op) {
	args := op.Region(0).Entry().Args()
	if len(args) > 0 {
		w.Text(" ").Assignments(args, op, op.OperandSpan(0))
	}
	w.Text(" : ").FunctionType(ir.TypesOf(args), ir.TypesOf(op.Results()))
	w.Text(" ").Body(op.Region(0)).Text(" do ").Region(op.Region(1)).AttrDictWithKeyword(op)
}
