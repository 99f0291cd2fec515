package scf

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// parseIndices reads the induction variables of a grid.
func parseIndices(p *syntax.Parser) []syntax.Argument {
	args := p.Arguments()
	for i := range args {
		args[i].Type = p.Context().Index()
	}
	return args
}

func checkRank(p *syntax.Parser, pos diag.Pos, found, rank int) {
	if found != rank {
		p.Fail(pos, "this list has length %d, but needs %d: one value for each induction variable", found, rank)
	}
}

func parseParallel(p *syntax.Parser, op *syntax.Draft) {
	args := parseIndices(p)
	for slot, token := range boundTokens {
		p.Expect(token)
		pos := p.Pos()
		op.AddOperands(slot, p.OperandsIn("()")...)
		checkRank(p, pos, op.NumOperands(slot), len(args))
	}
	var inits []syntax.Operand
	if p.Accept("init") {
		inits = p.OperandsIn("()")
	}
	types := p.ArrowTypes()
	carry(p, op, numBounds, nil, inits, types)
	op.AddResultTypes(0, types...)
	p.Region(op, args...)
	p.AttrDict(op)
}

func printParallel(w *syntax.Printer, op *ir.Op) {
	if ragged(op) {
		w.Decline()
		return
	}
	w.Text(" (").Values(op.Region(0).Entry().Args()).Text(")")
	for slot, token := range boundTokens {
		w.Text(" ").Text(token).Text(" (").Operands(op, op.OperandSpan(slot)).Text(")")
	}
	if op.NumResults() > 0 {
		w.Text(" init (").Operands(op, op.OperandSpan(numBounds)).Text(")").ArrowTypes(ir.TypesOf(op.Results()))
	}
	w.Text(" ").Body(op.Region(0)).AttrDict(op)
}

func parseForall(p *syntax.Parser, op *syntax.Draft) {
	args := parseIndices(p)
	list := func(slot int) {
		pos := p.Pos()
		dynamic, static := p.IndexList("()")
		checkRank(p, pos, static.Len(), len(args))
		op.AddOperands(slot, dynamic...)
		op.SetProperty(slot, static)
	}
	if p.Accept("in") {
		op.SetProperty(0, p.Context().DenseI64Array(make([]int64, len(args))...))
		list(1)
		op.SetProperty(2, p.Context().DenseI64Array(slices.Repeat([]int64{1}, len(args))...))
	} else {
		for slot, token := range boundTokens {
			p.Expect(token)
			list(slot)
		}
	}
	if p.Accept("shared_outs") {
		args = append(args, parseCarried(p, op)...)
	}
	p.Region(op, args...)
	p.AttrDict(op)
}

func printForall(w *syntax.Printer, op *ir.Op) {
	args, rank := op.Region(0).Entry().Args(), len(staticBounds(op, 0))
	all := func(slot int, want int64) bool {
		return !slices.ContainsFunc(staticBounds(op, slot), func(n int64) bool { return n != want })
	}
	list := func(token string, slot int) {
		w.Text(" ").Text(token).Text(" ").IndexList("()", op, op.OperandSpan(slot), staticBounds(op, slot))
	}
	if w.Text(" (").Values(args[:rank]).Text(")"); all(0, 0) && all(2, 1) {
		list("in", 1)
	} else {
		for slot, token := range boundTokens {
			list(token, slot)
		}
	}
	printCarried(w, op, " shared_outs", args[rank:])
	w.Text(" ").Body(op.Region(0)).AttrDict(op, "staticLowerBound", "staticUpperBound", "staticStep")
}
