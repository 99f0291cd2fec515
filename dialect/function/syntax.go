package function

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// spelledOut names the properties that the custom form of func.func has a place for.
var spelledOut = []string{ir.SymbolNameAttr, "function_type", ir.SymbolVisibilityAttr}

func parseFunc(p *syntax.Parser, op *syntax.Draft) {
	c := p.Context()
	if word := p.PeekKeyword(); word == ir.Public || word == ir.Private || word == ir.Enclosed {
		op.SetProperty(funcVisibility, c.StringAttr(p.Keyword()))
	}
	op.SetProperty(funcName, c.StringAttr(p.SymbolName()))
	signature := p.Signature()
	op.SetProperty(funcType, c.TypeAttr(signature.Type))
	op.SetProperty(funcArgAttrs, signature.ArgAttrs)
	op.SetProperty(funcResultAttrs, signature.ResultAttrs)

	pos := p.Pos()
	for _, attr := range p.AttrDictWithKeyword(op) {
		if slices.Contains(spelledOut, attr.Name) {
			p.Fail(pos, "%q follows from the function's heading; remove it from the attributes", attr.Name)
		}
	}
	if pos = p.Pos(); p.At("{") && p.Region(op, signature.Args...).Empty() {
		p.Fail(pos, "this body is empty; end it with a return, or remove the braces to declare the function")
	}
}

func printFunc(w *syntax.Printer, fn *ir.Op) {
	if fn.Property(funcVisibility) != nil {
		w.Text(" ").Text(fn.Visibility())
	}
	name, _ := fn.SymbolName()
	body := fn.Region(0)
	w.Text(" ").SymbolName(name).Signature(Type(fn), fn.Property(funcArgAttrs), fn.Property(funcResultAttrs), body)

	elided := append(make([]string, 0, 5), spelledOut...)
	for _, property := range [...]int{funcArgAttrs, funcResultAttrs} {
		// A signature has no way to show an array in which every dictionary is empty.
		all, _ := fn.Property(property).(*ir.ArrayAttr)
		if slices.ContainsFunc(all.Elems(), func(a ir.Attr) bool { return a.(*ir.DictionaryAttr).Len() > 0 }) {
			elided = append(elided, fn.Def().Properties[property].Name)
		}
	}
	if w.AttrDictWithKeyword(fn, elided...); !body.Empty() {
		w.Text(" ").Body(body)
	}
}
