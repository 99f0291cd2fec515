package data

import (
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

func parseMatch(p *syntax.Parser, op *syntax.Draft) {
	subject := p.Operand()
	p.AttrDict(op)
	t := parseType(p, op, anySubject)
	op.AddOperands(0, p.Resolve(t, subject)...)
	op.AddOperandTypes(0, t)
	op.AddResultTypes(0, p.ArrowTypes()...)
	if !p.At("case") && !p.At("default") {
		p.Want("'case' or 'default'")
	}
	var cases []ir.Attr
	for p.Accept("case") {
		if !isOnEnum(t) {
			cases = append(cases, parseRanges(p, t))
			p.Region(op)
			continue
		}
		enum := own.OwnerOf(t)
		arm := parseMember(p).in(p, enum)
		cases = append(cases, p.Context().StringAttr(Arms(enum)[arm].Name))
		parseArm(p, op, bound(p.Context(), t, arm))
	}
	op.SetProperty(0, p.Context().ArrayAttr(cases))
	switch {
	case !p.Accept("default"):
	case isOnEnum(t):
		parseArm(p, op, []ir.Type{t})
	default:
		p.Region(op)
	}
}

// parseArm reads a region, and ahead of it the names of all its arguments or of none.
func parseArm(p *syntax.Parser, op *syntax.Draft, types []ir.Type) {
	if !p.At("(") {
		if entry := p.Region(op).Entry(); entry != nil && len(entry.Args()) == 0 {
			for _, t := range types {
				entry.AddArg(t)
			}
		}
		return
	}
	pos, args := p.Pos(), p.Arguments()
	if len(args) != len(types) {
		p.Fail(pos, "this names %d values, but the case gives %d", len(args), len(types))
	}
	for i := range args {
		args[i].Type = types[i]
	}
	p.Region(op, args...)
}

func parseRanges(p *syntax.Parser, t ir.Type) ir.Attr {
	var ends []ir.Attr
	for more := true; more; more = p.Accept(",") {
		first := p.AttrOfType(t)
		if ends = append(ends, first, first); p.Accept("to") {
			ends[len(ends)-1] = p.AttrOfType(t)
		}
	}
	return p.Context().ArrayAttr(ends)
}

func printMatch(w *syntax.Printer, op *ir.Op) {
	subject, cases := op.Operand(0), casesOf(op)
	w.Text(" ").Value(subject).AttrDict(op, "cases").Text(" : ").Type(subject.Type()).ArrowTypes(ir.TypesOf(op.Results()))
	for i, region := range op.Regions() {
		switch w.Newline(); {
		case i == len(cases):
			w.Text("default")
		case isOnEnum(subject.Type()):
			w.Text("case ").Text(string(ir.AppendName(nil, text(cases[i]))))
		default:
			printRanges(w.Text("case "), elems(cases[i]))
		}
		if args := region.Entry().Args(); len(args) > 0 {
			w.Text("(").Values(args).Text(")")
		}
		w.Text(" ").Body(region)
	}
}

func printRanges(w *syntax.Printer, ends []ir.Attr) {
	for i := 0; i < len(ends); i += 2 {
		if i > 0 {
			w.Text(", ")
		}
		if w.UntypedAttr(ends[i]); ends[i+1] != ends[i] {
			w.Text(" to ").UntypedAttr(ends[i+1])
		}
	}
}

// DescribeCase names the case that region i of a match is for, for a message.
func DescribeCase(match *ir.Op, i int) string {
	switch cases := casesOf(match); {
	case i == len(cases):
		return "the default"
	case isOnEnum(match.Operand(0).Type()):
		return "the case " + text(cases[i])
	default:
		return "the case that has " + string((*ir.Aliases)(nil).AppendUntyped(nil, elems(cases[i])[0]))
	}
}
