package data

import (
	"strconv"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// A member is a field or an arm as it is written, ahead of the type that has it.
type member struct {
	pos    diag.Pos
	name   string
	number int64
	named  bool
}

func parseMember(p *syntax.Parser) member {
	if p.AtInt() {
		return member{pos: p.Pos(), number: p.Int()}
	}
	return member{pos: p.Pos(), name: p.Name(), named: true}
}

// in returns the member's place in t.
func (m member) in(p *syntax.Parser, t ir.Type) int {
	if !m.named {
		if m.number < 0 || m.number >= int64(numMembers(t)) {
			p.Fail(m.pos, "%v has no member %d", t, m.number)
		}
		return int(m.number)
	}
	place, ok := Place(t, m.name)
	if !ok {
		p.Fail(m.pos, "%v has no member '%s'", t, m.name)
	}
	return place
}

func memberName(t ir.Type, position int) string {
	if names := Names(own.OwnerOf(t)); names != nil {
		return string(ir.AppendName(nil, names[position]))
	}
	return strconv.Itoa(position)
}

// parseType reads ": type", which must be allowed.
func parseType(p *syntax.Parser, op *syntax.Draft, allowed ir.TypeConstraint) ir.Type {
	p.Expect(":")
	pos, t := p.Pos(), p.Type()
	if !allowed.Allows(t) {
		p.Fail(pos, "the type of %s is %v, but must be %s", op.Def().Name, t, allowed.Doc)
	}
	return t
}

func setPosition(p *syntax.Parser, op *syntax.Draft, position int) {
	op.SetProperty(0, p.Context().IntAttr(ir.I64, int64(position)))
}

func addOperands(p *syntax.Parser, op *syntax.Draft, slot int, operands []syntax.Operand, types []ir.Type, m member) {
	if len(operands) != len(types) {
		p.Fail(m.pos, "%s is given %d values for this member, which takes %d", op.Def().Name, len(operands), len(types))
	}
	if len(operands) > 0 {
		op.AddOperands(slot, operands...)
		op.AddOperandTypes(slot, types...)
	}
}

// takesArguments reports whether a projection has its other operands in parentheses.
func takesArguments(def *ir.OpDef) bool {
	return len(def.Operands) > 1 && def.Operands[1].Count.Varies()
}

func (types signature) parse(p *syntax.Parser, op *syntax.Draft) {
	op.AddOperands(0, p.Operand())
	p.Expect("[")
	m := parseMember(p)
	p.Expect("]")
	var others []syntax.Operand
	if takesArguments(op.Def()) {
		others = p.OperandsIn("()")
	} else if len(op.Def().Operands) > 1 {
		p.Expect(",")
		others = append(others, p.Operand())
	}
	p.AttrDict(op)
	whole := parseType(p, op, op.Def().Operands[0].Type)
	position := m.in(p, own.OwnerOf(whole))
	if takesArguments(op.Def()) && method(whole, position) == nil {
		p.Fail(m.pos, "this field is %v, but must be a function whose first argument is %v", Fields(own.OwnerOf(whole))[position], whole)
	}
	setPosition(p, op, position)
	operands, results := types(p.Context(), whole, position)
	op.AddOperandTypes(0, whole)
	addOperands(p, op, 1, others, operands, m)
	op.AddResultTypes(0, results...)
}

func printProjection(w *syntax.Printer, op *ir.Op) {
	whole, others := op.Operand(0), ir.Span{Start: 1, End: op.NumOperands()}
	w.Text(" ").Value(whole).Text("[").Text(memberName(whole.Type(), Position(op))).Text("]")
	if takesArguments(op.Def()) {
		w.Text("(").Operands(op, others).Text(")")
	} else if others.Len() > 0 {
		w.Text(", ").Operands(op, others)
	}
	w.AttrDict(op, "position").Text(" : ").Type(whole.Type())
}

func parseVariant(p *syntax.Parser, op *syntax.Draft) {
	m := parseMember(p)
	var payload []syntax.Operand
	if p.At("(") {
		payload = p.OperandsIn("()")
	}
	p.AttrDict(op)
	t := parseType(p, op, anyEnum)
	arm := m.in(p, t)
	setPosition(p, op, arm)
	addOperands(p, op, 0, payload, Arms(t)[arm].Payload, m)
	op.AddResultTypes(0, t)
}

func printVariant(w *syntax.Printer, op *ir.Op) {
	t := op.Result(0).Type()
	if w.Text(" ").Text(memberName(t, Position(op))); op.NumOperands() > 0 {
		w.Text("(").Values(op.Operands()).Text(")")
	}
	w.AttrDict(op, "position").Text(" : ").Type(t)
}
