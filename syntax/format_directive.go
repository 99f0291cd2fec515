package syntax

import (
	"slices"

	"github.com/assay/assay/ir"
)

// directive reads <Name>(args).
func (c *formatCompiler) directive() element {
	e := element{kind: directiveElement, text: "[]"}
	c.expect('<')
	name := c.name()
	c.expect('>')
	c.expect('(')
	for more := true; more; more = c.eat(',') {
		c.directiveArg(&e)
	}
	c.expect(')')

	own, _ := directivesInterface.Of(c.def)
	if i := slices.IndexFunc(own, func(d *Directive) bool { return d.Name == name }); i >= 0 {
		e.directive = own[i]
	} else if name == "DynamicIndexList" {
		if len(e.args) != 2 || e.args[0].Kind != ir.OperandPart || e.args[1].Kind != ir.PropertyPart || e.text != "[]" && e.text != "()" {
			c.failf(`DynamicIndexList takes an operand, a property, and perhaps "()"`)
		}
		e.directive = indexListDirective(e.text)
	}
	if e.directive == nil || e.directive.Parse == nil || e.directive.Print == nil {
		c.failf("the op has no directive %s with both of its hooks", name)
	}
	return e
}

func (c *formatCompiler) directiveArg(e *element) {
	if c.ch == '"' {
		e.text = c.delimited()
		return
	}
	var arg element
	if c.word() == "ref" {
		// A reference binds nothing, so it is compiled with sets of its own.
		c.name()
		c.expect('(')
		bound, typed := c.bound, c.typed
		c.bound, c.typed = map[ir.Part]bool{}, map[ir.Part]bool{}
		arg = c.element()
		c.bound, c.typed = bound, typed
		c.expect(')')
		if arg.kind == typeElement && !typed[arg.part] || arg.kind == variableElement && !bound[arg.part] {
			c.failf("ref(...) must name something that comes earlier in the format")
		}
	} else {
		arg = c.element()
		e.children = append(e.children, arg)
	}
	if arg.kind != variableElement && arg.kind != typeElement || arg.part.Index == every {
		c.failf("the arguments of a directive are variables, their types, and references to those")
	}
	e.args = append(e.args, arg.part)
}

func indexListDirective(brackets string) *Directive {
	return &Directive{
		Parse: func(p *Parser, op *Draft, args []ir.Part) {
			operands, static := p.IndexList(brackets)
			op.AddOperands(args[0].Index, operands...)
			op.SetProperty(args[1].Index, static)
		},
		Print: func(w *Printer, op *ir.Op, args []ir.Part) {
			w.IndexList(brackets, op, op.OperandSpan(args[0].Index), op.Property(args[1].Index).(*ir.DenseArrayAttr).Int64s())
		},
	}
}
