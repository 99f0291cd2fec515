package syntax

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// parseElements reads text as a compiled format describes it.
func (p *Parser) parseElements(op *Draft, elements []element) {
	for i := range elements {
		switch e := &elements[i]; e.kind {
		case spaceElement:
		case literalElement:
			if len(e.text) == 1 && p.ch == e.text[0] && !is(p.ch, classSuffix) {
				p.moveTo(p.pos + 1)
			} else {
				p.Expect(e.text)
			}
		case variableElement:
			p.parseVariable(op, e)
		case typeElement:
			p.parseTypes(op, e.part)
		case functionalTypeElement:
			inputs, results := p.FunctionType()
			p.addTypes(op, e.children[0].part, inputs)
			p.addTypes(op, e.children[1].part, results)
		case attrDictElement:
			p.AttrDict(op)
		case keywordAttrDictElement:
			p.AttrDictWithKeyword(op)
		case groupElement:
			p.parseGroup(op, e)
		case oilistElement:
			p.parseClauses(op, e.clauses)
		case directiveElement:
			e.directive.Parse(p, op, e.args)
		}
	}
}

func (p *Parser) parseGroup(op *Draft, group *element) {
	elements := group.children
	for elements[0].kind == spaceElement {
		elements = elements[1:]
	}
	var present bool
	if first := &elements[0]; first.kind == directiveElement {
		start := p.pos
		first.directive.Parse(p, op, first.args)
		present, elements = p.pos > start, elements[1:]
	} else {
		present = p.atElement(op.def, first)
	}
	if !present {
		elements = group.otherwise
	}
	p.parseElements(op, elements)
}

func (p *Parser) parseClauses(op *Draft, clauses [][]element) {
	seen := make([]bool, len(clauses))
	for {
		i := slices.IndexFunc(clauses, func(clause []element) bool { return p.At(clause[0].text) })
		if i < 0 {
			return
		}
		if seen[i] {
			p.fail(diag.Syntax, p.pos, "%s can have only one '%s' clause", op.def.Name, clauses[i][0].text)
		}
		seen[i] = true
		p.parseElements(op, clauses[i])
	}
}

// atElement reports whether the text that is next starts as e does.
func (p *Parser) atElement(def *ir.OpDef, e *element) bool {
	switch {
	case e.kind == literalElement:
		return p.At(e.text)
	case e.kind != variableElement:
		return p.AtType()
	case e.part.Kind == ir.OperandPart:
		return p.ch == '%'
	case e.part.Kind == ir.RegionPart:
		return p.atBrace()
	case e.part.Kind == ir.SuccessorPart:
		return p.ch == '^'
	}
	switch kind := &def.Properties[e.part.Index].Kind; kind.Form {
	case ir.EnumForm:
		_, named := kind.Enum.Value(p.word())
		return named || p.ch == '"'
	case ir.DialectForm:
		return p.ch == '<' || p.ch == '#'
	case ir.StringForm:
		return p.ch == '"'
	case ir.SymbolNameForm, ir.SymbolRefForm:
		return p.ch == '@'
	case ir.TypeForm:
		return p.AtType()
	case ir.DenseArrayForm:
		return p.ch == '['
	default:
		return p.AtAttr()
	}
}

func (p *Parser) parseVariable(op *Draft, e *element) {
	part := e.part
	if part.Kind == ir.PropertyPart {
		op.properties[part.Index] = p.parseProperty(e, &op.def.Properties[part.Index].Kind)
		return
	}
	count := countOf(op.def, part)
	switch {
	case part.Kind != ir.OperandPart:
		p.parseControl(op, e, count)
	case part.Index == every:
		share(p, op, "operand", op.def.Operands, p.Operands(), op.AddOperands)
	case count.Max() > 1:
		op.AddOperands(part.Index, p.Operands()...)
	case count == ir.One || p.ch == '%':
		slot := &op.operands[part.Index]
		slot.operands = append(slot.operands, p.Operand())
	}
}

// parseControl reads the regions or successors of a variable.
func (p *Parser) parseControl(op *Draft, e *element, count ir.Count) {
	for more := count == ir.One || p.atElement(op.def, e); more; more = count.Max() > 1 && p.eat(',') {
		if e.part.Kind == ir.SuccessorPart {
			op.AddSuccessor(p.Successor())
			continue
		}
		for len(op.regions) < e.part.Index {
			op.AddEmptyRegion() // its group was left out
		}
		p.Region(op)
	}
}

func (p *Parser) parseProperty(e *element, kind *ir.AttrConstraint) ir.Attr {
	if e.implied {
		return ir.Present
	}
	switch kind.Form {
	case ir.NumberForm:
		return p.AttrOfType(p.ctx.Native(kind.Type))
	case ir.EnumForm:
		return p.numberOf(kind.Type, num.Word(p.Enum(kind.Enum)))
	case ir.DialectForm:
		return p.StrippedAttr(kind.Def)
	case ir.StringForm, ir.SymbolRefForm:
		return p.AttrOfType(ir.None)
	case ir.SymbolNameForm:
		return p.ctx.StringAttr(p.SymbolName())
	case ir.TypeForm:
		return p.ctx.TypeAttr(p.Type())
	case ir.DenseArrayForm:
		if p.ch == '[' {
			return p.DenseArray(kind.Type)
		}
	default:
	}
	return p.Attr()
}

func (p *Parser) parseTypes(op *Draft, part ir.Part) {
	switch count := countOf(op.def, part); {
	case count.Max() > 1:
		p.addTypes(op, part, p.Types())
	case count == ir.One || p.AtType():
		t, slot := p.Type(), op.slot(part)
		slot.types = append(slot.types, t)
	}
}

func (p *Parser) addTypes(op *Draft, part ir.Part, types []ir.Type) {
	switch {
	case part.Index != every:
		slot := op.slot(part)
		slot.types = append(slot.types, types...)
	case part.Kind == ir.OperandPart:
		op.allOperandTypes, op.anyOperandTypes = types, true
	default:
		share(p, op, "result", op.def.Results, types, op.AddResultTypes)
	}
}
