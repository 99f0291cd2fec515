package memref

import (
	"slices"
	"strings"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

var (
	allocaScopeSyntax     = []ir.Implementation{syntax.Custom(parseAllocaScope, printAllocaScope)}
	distinctObjectsSyntax = []ir.Implementation{syntax.Custom(parseDistinctObjects, printDistinctObjects)}
	dmaStartSyntax        = []ir.Implementation{syntax.Custom(parseDMAStart, printDMAStart)}
	genericAtomicSyntax   = []ir.Implementation{syntax.Custom(parseGenericAtomic, printGenericAtomic)}
	prefetchSyntax        = []ir.Implementation{syntax.Custom(parsePrefetch, printPrefetch)}
	transposeSyntax       = []ir.Implementation{syntax.Custom(parseTranspose, printTranspose)}
	globalSyntax          = []ir.Implementation{syntax.Directives(&syntax.Directive{Name: "Contents", Parse: parseContents, Print: printContents})}
)

func parseAllocaScope(p *syntax.Parser, op *syntax.Draft) {
	op.AddResultTypes(0, p.ArrowTypes()...)
	p.Region(op)
	p.AttrDict(op)
}

func printAllocaScope(w *syntax.Printer, op *ir.Op) {
	w.ArrowResults(op).Text(" ").Body(op.Region(0)).AttrDict(op)
}

func parseDistinctObjects(p *syntax.Parser, op *syntax.Draft) {
	op.AddOperands(0, p.Operands()...)
	p.AttrDict(op)
	p.Expect(":")
	types := p.Types()
	op.AddOperandTypes(0, types...)
	op.AddResultTypes(0, types...)
}

func printDistinctObjects(w *syntax.Printer, op *ir.Op) {
	w.Text(" ").Operands(op, op.OperandSpan(0)).AttrDict(op).Text(" : ").ResultTypes(op)
}

// printElement prints a memref and its indices as %m[%i, %j].
func printElement(w *syntax.Printer, op *ir.Op, span ir.Span) *syntax.Printer {
	return w.Text(" ").Value(op.Operand(span.Start)).Text("[").Operands(op, ir.Span{Start: span.Start + 1, End: span.End}).Text("]")
}

func parseElement(p *syntax.Parser, op *syntax.Draft) {
	op.AddOperands(0, p.Operand())
	op.AddOperands(1, p.OperandsIn("[]")...)
}

func parseDMAStart(p *syntax.Parser, op *syntax.Draft) {
	var memrefs [3]int // where the source, the target and the tag are among the operands
	for i := range memrefs {
		if i > 0 {
			p.Expect(",")
		}
		if i == 2 {
			op.AddOperands(0, p.Operand()) // the number of elements
			p.Expect(",")
		}
		memrefs[i] = op.NumOperands(0)
		op.AddOperands(0, p.Operand())
		op.AddOperands(0, p.OperandsIn("[]")...)
	}
	if p.Accept(",") {
		stride := p.Operands()
		if len(stride) != 2 {
			p.Fail(op.Pos(), "memref.dma_start has %d operands after its tag, but takes two: a stride, and the elements in each", len(stride))
		}
		op.AddOperands(0, stride...)
	}
	p.AttrDict(op)
	p.Expect(":")
	written := p.Types()
	if len(written) != len(memrefs) {
		p.Fail(op.Pos(), "memref.dma_start has %d types, but needs three: of its source, its target and its tag", len(written))
	}
	types := slices.Repeat([]ir.Type{p.Context().Index()}, op.NumOperands(0))
	for i, place := range memrefs {
		types[place] = written[i]
	}
	op.AddOperandTypes(0, types...)
}

func printDMAStart(w *syntax.Printer, op *ir.Op) {
	if op.Attrs().Len() > 0 { // MLIR prints a dictionary here, but cannot read one
		w.Decline()
		return
	}
	t, _ := transferOf(op)
	printElement(w, op, t.source).Text(",")
	printElement(w, op, t.target).Text(", ").Value(op.Operand(t.target.End)).Text(",")
	printElement(w, op, t.tag)
	if t.tag.End < op.NumOperands() {
		w.Text(", ").Operands(op, ir.Span{Start: t.tag.End, End: op.NumOperands()})
	}
	memrefs := []*ir.Value{op.Operand(t.source.Start), op.Operand(t.target.Start), op.Operand(t.tag.Start)}
	w.AttrDict(op).Text(" : ").Types(ir.TypesOf(memrefs))
}

func parseGenericAtomic(p *syntax.Parser, op *syntax.Draft) {
	parseElement(p, op)
	p.Expect(":")
	op.AddOperandTypes(0, p.Type())
	p.Region(op)
	p.AttrDict(op)
}

func printGenericAtomic(w *syntax.Printer, op *ir.Op) {
	printElement(w, op, ir.Span{End: op.NumOperands()}).Text(" : ").Type(op.Operand(0).Type()).Text(" ").Region(op.Region(0)).AttrDict(op)
}

// A choice is a true-or-false property that is written as one of two words.
type choice struct {
	property int
	no, yes  string
}

var (
	readOrWrite = choice{prefetchWrites, "read", "write"}
	instrOrData = choice{prefetchData, "instr", "data"}
)

func (c choice) parse(p *syntax.Parser, op *syntax.Draft) {
	p.Expect(",")
	word := p.Keyword()
	if word != c.no && word != c.yes {
		p.Fail(op.Pos(), "%s has '%s' where it needs '%s' or '%s'", op.Def().Name, word, c.no, c.yes)
	}
	op.SetProperty(c.property, ir.BoolAttr(word == c.yes))
}

func (c choice) word(op *ir.Op) string {
	if op.Property(c.property) == ir.True {
		return c.yes
	}
	return c.no
}

func parsePrefetch(p *syntax.Parser, op *syntax.Draft) {
	parseElement(p, op)
	ParsePrefetchHints(p, op)
}

// ParsePrefetchHints reads all that follows the indices of an op whose first properties are those of Prefetch.
func ParsePrefetchHints(p *syntax.Parser, op *syntax.Draft) {
	readOrWrite.parse(p, op)
	p.Expect(",")
	p.Expect("locality")
	p.Expect("<")
	op.SetProperty(prefetchLocality, p.AttrOfType(ir.I32))
	p.Expect(">")
	instrOrData.parse(p, op)
	p.AttrDict(op)
	p.Expect(":")
	op.AddOperandTypes(0, p.Type())
}

func printPrefetch(w *syntax.Printer, op *ir.Op) {
	PrintPrefetchHints(printElement(w, op, ir.Span{End: op.NumOperands()}), op)
}

// PrintPrefetchHints writes what ParsePrefetchHints reads, less the elided attributes.
func PrintPrefetchHints(w *syntax.Printer, op *ir.Op, elided ...string) {
	w.Text(", ").Text(readOrWrite.word(op)).
		Text(", locality<").UntypedAttr(op.Property(prefetchLocality)).Text(">, ").Text(instrOrData.word(op)).
		AttrDict(op, append(elided, "isWrite", "localityHint", "isDataCache")...).Text(" : ").Type(op.Operand(0).Type())
}

func parseTranspose(p *syntax.Parser, op *syntax.Draft) {
	op.AddOperands(0, p.Operand())
	op.SetProperty(0, p.AffineMap())
	p.AttrDict(op)
	p.Expect(":")
	op.AddOperandTypes(0, p.Type())
	p.Expect("to")
	op.AddResultTypes(0, p.Type())
}

func printTranspose(w *syntax.Printer, op *ir.Op) {
	bare := strings.TrimSuffix(strings.TrimPrefix(permutation(op).String(), "affine_map<"), ">")
	w.Text(" ").Value(op.Operand(0)).Text(" ").Text(bare).AttrDict(op, "permutation").
		Text(" : ").Type(op.Operand(0).Type()).Text(" to ").Type(op.Result(0).Type())
}

// parseContents parses the type of a memref.global, and its initial value if it has one.
func parseContents(p *syntax.Parser, op *syntax.Draft, _ []ir.Part) {
	c, t := p.Context(), p.Type()
	if !static.Allows(t) {
		p.Fail(op.Pos(), "the type of memref.global is %v, but must be %s", t, static.Doc)
	}
	op.SetProperty(globalType, c.TypeAttr(t))
	switch memref := t.(*ir.MemRefType); {
	case !p.Accept("="):
	case p.Accept("uninitialized"):
		op.SetProperty(globalInitial, ir.Present)
	default:
		op.SetProperty(globalInitial, p.AttrOfType(c.TensorType(memref.Shape(), memref.Elem(), nil)))
	}
}

func printContents(w *syntax.Printer, op *ir.Op, _ []ir.Part) {
	w.Attr(op.Property(globalType))
	switch initial := op.Property(globalInitial); initial {
	case nil:
	case ir.Present:
		w.Text(" = uninitialized")
	default:
		w.Text(" = ").UntypedAttr(initial)
	}
}
