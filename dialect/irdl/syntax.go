package irdl

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

func readDefinition(p *syntax.Parser, op *syntax.Draft) {
	op.SetProperty(0, p.Context().StringAttr(p.SymbolName()))
	if p.AttrDictWithKeyword(op); p.At("{") {
		p.Region(op)
	} else {
		op.AddEmptyBlock()
	}
}

func writeDefinition(w *syntax.Printer, op *ir.Op) {
	name, _ := op.SymbolName()
	if w.Text(" ").SymbolName(name).AttrDictWithKeyword(op, ir.SymbolNameAttr); op.Region(0).Entry().First() != nil || len(op.Region(0).Entry().Args()) > 0 {
		w.Text(" ").Region(op.Region(0))
	}
}

func addOperands(p *syntax.Parser, op *syntax.Draft, of *ir.TypeDef, operands ...syntax.Operand) {
	op.AddOperands(0, operands...)
	for range operands {
		op.AddOperandTypes(0, p.Context().DialectType(of))
	}
}

func allOperands(op *ir.Op) ir.Span { return ir.Span{End: op.NumOperands()} }

func readNamedList(of *ir.TypeDef) func(*syntax.Parser, *syntax.Draft) {
	return func(p *syntax.Parser, op *syntax.Draft) {
		c, counted := p.Context(), len(op.Def().Properties) > 1
		var labels, counts []ir.Attr
		p.List("()", func() {
			labels = append(labels, c.StringAttr(p.Keyword()))
			p.Expect(":")
			var count uint64
			if counted && p.PeekKeyword() != "" {
				count = p.Enum(variadicityAttr.Enum)
			}
			counts = append(counts, c.EnumAttr(variadicityAttr, count))
			addOperands(p, op, of, p.Operand())
		})
		if op.SetProperty(0, c.ArrayAttr(labels)); counted {
			op.SetProperty(1, c.DialectAttr(variadicitiesAttr, counts...))
		}
		p.AttrDict(op)
	}
}

func writeNamedList(w *syntax.Printer, op *ir.Op) {
	w.Text("(")
	for i, name := range Names(op) {
		if string(ir.AppendName(nil, name)) != name {
			w.Decline() // such as a name that starts with a digit
		}
		if i > 0 {
			w.Text(", ")
		}
		if w.Text(name).Text(": "); variadicitiesOf(op) != nil && Count(op, i) != ir.One {
			w.StrippedAttr(variadicitiesOf(op)[i].(*ir.DialectAttr)).Text(" ")
		}
		w.Value(op.Operand(i))
	}
	writeOtherAttrs(w.Text(")"), op)
}

func writeOtherAttrs(w *syntax.Printer, op *ir.Op) {
	var properties []string
	for _, property := range op.Def().Properties {
		properties = append(properties, property.Name)
	}
	w.AttrDict(op, properties...)
}

func readAttributes(p *syntax.Parser, op *syntax.Draft) {
	var labels []ir.Attr
	if p.Accept("{") {
		for more := true; more; more = p.Accept(",") {
			labels = append(labels, p.Attr())
			p.Expect("=")
			addOperands(p, op, attributeType, p.Operand())
		}
		p.Expect("}")
	}
	op.SetProperty(0, p.Context().ArrayAttr(labels))
	p.AttrDict(op)
}

func writeAttributes(w *syntax.Printer, op *ir.Op) {
	separator := " {"
	for i, name := range op.Property(0).(*ir.ArrayAttr).Elems() {
		w.Text(separator).Attr(name).Text(" = ").Value(op.Operand(i))
		separator = ", "
	}
	if op.NumOperands() > 0 {
		w.Text("}")
	} else if op.Attrs().Len() > 0 {
		w.Decline() // they would be taken for the list
	}
	writeOtherAttrs(w, op)
}

func readRegion(p *syntax.Parser, op *syntax.Draft) {
	if p.At("(") {
		addOperands(p, op, attributeType, p.OperandsIn("()")...)
		op.SetProperty(1, ir.Present)
	}
	if p.Accept("with") {
		p.Expect("size")
		op.SetProperty(0, p.AttrOfType(ir.I32))
	}
	p.AttrDict(op)
	op.AddResultTypes(0, p.Context().DialectType(regionType))
}

func writeRegion(w *syntax.Printer, op *ir.Op) {
	if op.Property(1) != nil {
		w.Text("(").Operands(op, allOperands(op)).Text(")")
	} else if op.NumOperands() > 0 {
		w.Decline()
	}
	if size := op.Property(0); size != nil {
		w.Text(" with size ").UntypedAttr(size)
	}
	writeOtherAttrs(w, op)
}

// constraintForm adds the attributes and the result, with which the form of every constraint ends.
func constraintForm(read func(*syntax.Parser, *syntax.Draft), write func(*syntax.Printer, *ir.Op)) ir.Implementation {
	return syntax.Custom(func(p *syntax.Parser, op *syntax.Draft) {
		read(p, op)
		p.AttrDict(op)
		op.AddResultTypes(0, p.Context().DialectType(attributeType))
	}, func(w *syntax.Printer, op *ir.Op) {
		write(w, op)
		writeOtherAttrs(w, op)
	})
}

func readProperty(p *syntax.Parser, op *syntax.Draft)  { op.SetProperty(0, p.Attr()) }
func readPredicate(p *syntax.Parser, op *syntax.Draft) { op.SetProperty(0, p.AttrOfType(ir.None)) }

func writeProperties(w *syntax.Printer, op *ir.Op) {
	for i := range op.Def().Properties {
		if value := op.Property(i); value != nil {
			w.Text(" ").Attr(value)
		}
	}
}

func readBase(p *syntax.Parser, op *syntax.Draft) {
	if p.At("@") {
		op.SetProperty(0, p.Attr())
	}
	if p.At(`"`) {
		op.SetProperty(1, p.Context().StringAttr(p.Quoted()))
	}
}

func readParametric(p *syntax.Parser, op *syntax.Draft) {
	readProperty(p, op)
	addOperands(p, op, attributeType, p.OperandsIn("<>")...)
}

func writeParametric(w *syntax.Printer, op *ir.Op) {
	writeProperties(w, op)
	w.Text("<").Operands(op, allOperands(op)).Text(">")
}

func readChoices(p *syntax.Parser, op *syntax.Draft) {
	addOperands(p, op, attributeType, p.OperandsIn("()")...)
}

func writeChoices(w *syntax.Printer, op *ir.Op) { w.Text("(").Operands(op, allOperands(op)).Text(")") }
