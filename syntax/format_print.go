package syntax

import (
	"slices"
	"strings"

	"github.com/assay/assay/ir"
)

// A formatWriter prints one op by its compiled format, spaced as MLIR spaces it.
type formatWriter struct {
	*Printer
	op *ir.Op
	// tight is set after an opening bracket, and punctuated after any punctuation.
	tight, punctuated bool
	// greedyAt is where the text last left out a value or block that the next line could be taken for.
	greedyAt int
	// regionAt is where it last left out a region that a dictionary could be taken for.
	regionAt int
}

// write prints the op, unless reading it back would run on into the next line.
func (w *formatWriter) write(elements []element) {
	if w.elements(elements); w.greedyAt == len(w.buf) {
		w.Decline()
	}
}

// omit notes that e, which the parser will look for, is not there.
func (w *formatWriter) omit(e *element) {
	if e.kind != variableElement {
		return
	}
	if e.part.Kind == ir.RegionPart {
		w.regionAt = len(w.buf)
	}
	next, block := w.op.Next(), w.op.Block()
	if e.part.Kind == ir.OperandPart && next != nil && next.NumResults() > 0 ||
		e.part.Kind == ir.SuccessorPart && next == nil && block != nil && block.Next() != nil {
		w.greedyAt = len(w.buf)
	}
}

func (w *formatWriter) elements(elements []element) {
	for i := range elements {
		switch e := &elements[i]; e.kind {
		case literalElement:
			w.literal(e.text)
		case spaceElement:
			w.space(e.text)
		case attrDictElement:
			before := len(w.buf)
			if w.AttrDict(w.op, e.elided...); w.regionAt == before && len(w.buf) > before {
				w.Decline()
			}
		case keywordAttrDictElement:
			w.AttrDictWithKeyword(w.op, e.elided...)
		case groupElement:
			if w.present(e.anchor) != e.inverted {
				w.elements(e.children)
			} else {
				w.omit(&e.children[0])
				w.elements(e.otherwise)
			}
		case oilistElement:
			for _, clause := range e.clauses {
				if w.anyPresent(clause) {
					w.elements(clause)
				}
			}
		default:
			w.spaced(e)
		}
	}
}

func (w *formatWriter) literal(text string) {
	hugging := "<>(){}[],"
	if w.punctuated {
		hugging = ">)}],"
	}
	if !w.tight && (len(text) > 1 || strings.IndexByte(hugging, text[0]) < 0) {
		w.Text(" ")
	}
	w.Text(text)
	w.tight = len(text) == 1 && strings.IndexByte("<({[", text[0]) >= 0
	w.punctuated = !is(text[0], classStart)
}

func (w *formatWriter) space(text string) {
	if text == `\n` {
		w.Newline()
	} else {
		w.Text(text)
	}
	w.tight, w.punctuated = true, true
}

// spaced prints e after a space, unless e comes to nothing.
func (w *formatWriter) spaced(e *element) {
	before := len(w.buf)
	if !w.tight {
		w.Text(" ")
	}
	start := len(w.buf)
	switch e.kind {
	case variableElement:
		w.variable(e)
	case typeElement:
		types := w.typesOf(e.part)
		if len(types) == 0 && countOf(w.op.Def(), e.part).Max() > 1 {
			w.Decline() // an empty list would not read back
		}
		w.Types(types)
	case functionalTypeElement:
		w.FunctionType(w.typesOf(e.children[0].part), w.typesOf(e.children[1].part))
	default:
		e.directive.Print(w.Printer, w.op, e.args)
	}
	if len(w.buf) == start {
		w.buf = w.buf[:before]
		w.omit(e)
		return
	}
	w.tight, w.punctuated = false, false
}

// span locates the operands, results, regions or successors that part stands for.
func (w *formatWriter) span(part ir.Part) ir.Span {
	op := w.op
	var total int
	switch part.Kind {
	case ir.OperandPart:
		if total = op.NumOperands(); part.Index != every {
			return op.OperandSpan(part.Index)
		}
	case ir.ResultPart:
		if total = op.NumResults(); part.Index != every {
			return op.ResultSpan(part.Index)
		}
	case ir.RegionPart:
		total = len(op.Regions())
	default:
		total = len(op.Successors())
	}
	if countOf(op.Def(), part) == ir.One {
		total = part.Index + 1
	}
	return ir.Span{Start: max(part.Index, 0), End: total}
}

func (w *formatWriter) typesOf(part ir.Part) []ir.Type {
	if part.Kind == ir.OperandPart {
		return w.operandTypes(w.op, w.span(part))
	}
	return w.resultTypes(w.op, w.span(part))
}

func (w *formatWriter) present(e *element) bool {
	switch {
	case e.kind != variableElement && e.kind != typeElement:
		return w.anyPresent(e.children) || w.anyPresent(e.otherwise)
	case e.part.Kind == ir.PropertyPart:
		return w.op.Property(e.part.Index) != nil
	case e.part.Kind == ir.RegionPart && countOf(w.op.Def(), e.part) == ir.One:
		return !w.op.Region(e.part.Index).Empty()
	}
	return w.span(e.part).Len() > 0
}

func (w *formatWriter) anyPresent(elements []element) bool {
	return slices.ContainsFunc(elements, func(e element) bool { return w.present(&e) })
}

func (w *formatWriter) variable(e *element) {
	if e.part.Kind == ir.PropertyPart {
		w.property(e)
		return
	}
	span := w.span(e.part)
	for i := span.Start; i < span.End; i++ {
		switch w.comma(i - span.Start); e.part.Kind {
		case ir.OperandPart:
			w.Value(w.op.Operand(i))
		case ir.RegionPart:
			w.Region(w.op.Region(i))
		default:
			w.Successor(w.op.Successors()[i])
		}
	}
}

func (w *formatWriter) property(e *element) {
	property, value := &w.op.Def().Properties[e.part.Index], w.op.Property(e.part.Index)
	if value == nil && property.Default != nil {
		value = property.Default(w.ctx)
	}
	kind := &property.Kind
	if value == nil || !kind.Allows(value) {
		w.Decline()
		return
	}
	switch qualified := e.text != ""; {
	case e.implied:
	case kind.Form == ir.EnumForm:
		w.buf = kind.Enum.AppendName(w.buf, value.(*ir.IntegerAttr).Value().Bits())
	case kind.Form == ir.SymbolNameForm:
		w.SymbolName(value.(*ir.StringAttr).Text())
	case kind.Form == ir.NumberForm || kind.Form == ir.StringForm:
		w.UntypedAttr(value)
	case kind.Form == ir.TypeForm:
		w.Type(value.(*ir.TypeAttr).Value())
	case kind.Form == ir.DialectForm && !qualified:
		w.StrippedAttr(value.(*ir.DialectAttr))
	case kind.Form == ir.DenseArrayForm && !qualified:
		w.UntypedAttr(value)
	default:
		w.Attr(value)
	}
}
