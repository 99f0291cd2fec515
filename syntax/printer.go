package syntax

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/assay/assay/ir"
)

// A Printer writes ops as text. Hooks are handed one. Its methods return it, so that calls chain.
type Printer struct {
	buf     []byte
	ctx     *ir.Context
	cancel  context.Context
	aliases *ir.Aliases
	// printing names the op whose hooks are running, in case one panics.
	printing string
	// gaveUp is set by any worker that unwinds because a custom form declined.
	gaveUp  *atomic.Bool
	generic bool

	names          *namer
	spare          *namer // one that is no longer in use
	indent         int
	defaultDialect string
	declined       bool
	// sketcher is nil unless a Layout is being formatted.
	sketcher *sketcher

	// output is where finished text goes. It is nil in a worker.
	output *output

	// Scratch storage, popped after each op.
	types   []ir.Type
	entries []ir.NamedAttr

	// spelled has the text of the types that were last written, which tend to recur.
	spelled     [16]spelledType
	nextSpelled int
}

type spelledType struct {
	typ  ir.Type
	text string
}

// Context returns the context of the IR that is printed.
func (w *Printer) Context() *ir.Context { return w.ctx }

// Text writes s as it is.
func (w *Printer) Text(s string) *Printer {
	w.buf = append(w.buf, s...)
	return w
}

// Int writes n in decimal.
func (w *Printer) Int(n int64) *Printer {
	w.buf = strconv.AppendInt(w.buf, n, 10)
	return w
}

// Quoted writes s as a string literal.
func (w *Printer) Quoted(s string) *Printer {
	w.buf = ir.AppendQuoted(w.buf, s)
	return w
}

// SymbolName writes @name.
func (w *Printer) SymbolName(name string) *Printer {
	w.buf = ir.AppendName(append(w.buf, '@'), name)
	return w
}

// Indent changes by how many levels later lines are indented.
func (w *Printer) Indent(levels int) *Printer {
	w.indent += levels
	return w
}

// maxIndent keeps the text of a deep nest from growing with its square.
const maxIndent = 100

// Newline starts a line.
func (w *Printer) Newline() *Printer {
	w.buf = append(w.buf, '\n')
	for range min(w.indent, maxIndent) {
		w.buf = append(w.buf, ' ', ' ')
	}
	return w
}

// comma writes what goes before item i of a list.
func (w *Printer) comma(i int) *Printer {
	if i > 0 {
		w.buf = append(w.buf, ',', ' ')
	}
	return w
}

// Type writes t.
func (w *Printer) Type(t ir.Type) *Printer {
	for i := range w.spelled {
		if w.spelled[i].typ == t && t != nil {
			return w.Text(w.spelled[i].text)
		}
	}
	start := len(w.buf)
	w.buf = w.aliases.AppendType(w.buf, t)
	w.spelled[w.nextSpelled%len(w.spelled)] = spelledType{t, string(w.buf[start:])}
	w.nextSpelled++
	return w
}

// Types writes types with commas between them.
func (w *Printer) Types(types []ir.Type) *Printer {
	for i, t := range types {
		w.comma(i).Type(t)
	}
	return w
}

// ArrowTypes writes " -> type" or " -> (types)", or nothing if there are none.
func (w *Printer) ArrowTypes(types []ir.Type) *Printer {
	if len(types) == 0 {
		return w
	}
	if _, function := types[0].(*ir.FunctionType); len(types) > 1 || function {
		return w.Text(" -> (").Types(types).Text(")")
	}
	return w.Text(" -> ").Type(types[0])
}

// FunctionType writes (inputs) -> results.
func (w *Printer) FunctionType(inputs, results []ir.Type) *Printer {
	if w.Text("(").Types(inputs).Text(")"); len(results) == 0 {
		return w.Text(" -> ()")
	}
	return w.ArrowTypes(results)
}

// Attr writes a.
func (w *Printer) Attr(a ir.Attr) *Printer {
	w.buf = w.aliases.AppendAttr(w.buf, a)
	return w
}

// UntypedAttr writes a without its type, for [Parser.AttrOfType] or [Parser.DenseArray].
func (w *Printer) UntypedAttr(a ir.Attr) *Printer {
	w.buf = w.aliases.AppendUntyped(w.buf, a)
	return w
}

// StrippedAttr writes the <...> of a, for [Parser.StrippedAttr].
func (w *Printer) StrippedAttr(a *ir.DialectAttr) *Printer {
	w.buf = w.aliases.AppendStripped(w.buf, a)
	return w
}

func (w *Printer) location(l ir.Location) *Printer {
	if l != nil {
		w.buf = w.aliases.AppendLocation(append(w.buf, ' '), l)
	}
	return w
}

// Value writes the name of v.
func (w *Printer) Value(v *ir.Value) *Printer {
	name := w.names.of(v)
	if w.Text(name.text); name.packed {
		w.Text("#").Int(int64(name.number))
	}
	return w
}

// Values writes the names of values with commas between them.
func (w *Printer) Values(values []*ir.Value) *Printer {
	for i, v := range values {
		w.comma(i).Value(v)
	}
	return w
}

// Operands writes some of op's operands with commas between them.
func (w *Printer) Operands(op *ir.Op, span ir.Span) *Printer {
	for i := range span.Len() {
		w.comma(i).Value(op.Operand(span.Start + i))
	}
	return w
}

// OperandTypes writes the types of some of op's operands with commas between them.
func (w *Printer) OperandTypes(op *ir.Op, span ir.Span) *Printer {
	return w.Types(w.operandTypes(op, span))
}

// ResultTypes writes the types of op's results with commas between them.
func (w *Printer) ResultTypes(op *ir.Op) *Printer {
	return w.Types(w.resultTypes(op, ir.Span{End: op.NumResults()}))
}

// ArrowResults writes " -> (types)" for op's results, or nothing if it has none.
func (w *Printer) ArrowResults(op *ir.Op) *Printer {
	if op.NumResults() == 0 {
		return w
	}
	return w.Text(" -> (").ResultTypes(op).Text(")")
}

func (w *Printer) operandTypes(op *ir.Op, span ir.Span) []ir.Type { return w.typesOf(span, op.Operand) }
func (w *Printer) resultTypes(op *ir.Op, span ir.Span) []ir.Type  { return w.typesOf(span, op.Result) }

func (w *Printer) typesOf(span ir.Span, value func(int) *ir.Value) []ir.Type {
	mark := len(w.types)
	for i := span.Start; i < span.End; i++ {
		w.types = append(w.types, value(i).Type())
	}
	return from(w.types, mark)
}

// IndexList writes static between brackets, with one of op's operands in place of each ir.Dynamic.
func (w *Printer) IndexList(brackets string, op *ir.Op, operands ir.Span, static []int64) *Printer {
	w.Text(brackets[:1])
	next := operands.Start
	for i, n := range static {
		if w.comma(i); n == ir.Dynamic {
			w.Value(op.Operand(next))
			next++
		} else {
			w.Int(n)
		}
	}
	return w.Text(brackets[1:])
}

// Successor writes the name of block.
func (w *Printer) Successor(block *ir.Block) *Printer { return w.Text(w.names.ofBlock(block)) }

// SuccessorAndOperands writes ^name, or ^name(%a, %b : i32, i32) with some of op's operands.
func (w *Printer) SuccessorAndOperands(block *ir.Block, op *ir.Op, span ir.Span) *Printer {
	if w.Successor(block); span.Len() == 0 {
		return w
	}
	return w.Text("(").Operands(op, span).Text(" : ").OperandTypes(op, span).Text(")")
}

// Argument writes "%x: type" for a block's argument, and its location if it has one.
func (w *Printer) Argument(arg *ir.Value) *Printer {
	return w.Value(arg).Text(": ").Type(arg.Type()).argLocation(arg)
}

func (w *Printer) argLocation(arg *ir.Value) *Printer {
	return w.location(arg.Block().ArgLoc(arg.Index()))
}

// Assignments writes (%a = %x, %b = %y) for args and some of op's operands.
func (w *Printer) Assignments(args []*ir.Value, op *ir.Op, span ir.Span) *Printer {
	w.Text("(")
	for i, arg := range args {
		w.comma(i).Value(arg).argLocation(arg).Text(" = ").Value(op.Operand(span.Start + i))
	}
	return w.Text(")")
}

// Signature writes what [Parser.Signature] reads. The arguments have names unless body is empty.
func (w *Printer) Signature(t *ir.FunctionType, argAttrs, resultAttrs ir.Attr, body *ir.Region) *Printer {
	declared := body == nil || body.Empty()
	var names []string
	if w.Text("("); declared {
		names = w.sketcher.declaredNames(len(t.Inputs()))
	}
	for i, input := range t.Inputs() {
		if w.comma(i); names != nil {
			w.Text(names[i]).Text(": ")
		}
		if declared {
			w.Type(input).attrsAt(argAttrs, i)
		} else {
			arg := body.Entry().Args()[i]
			w.Value(arg).Text(": ").Type(input).attrsAt(argAttrs, i).argLocation(arg)
		}
	}
	if w.Text(")"); resultAttrs == nil || len(t.Results()) == 0 {
		return w.ArrowTypes(t.Results())
	}
	w.Text(" -> (")
	for i, result := range t.Results() {
		w.comma(i).Type(result).attrsAt(resultAttrs, i)
	}
	return w.Text(")")
}

// attrsAt writes dictionary i of an array, which may be nil, unless it is empty.
func (w *Printer) attrsAt(array ir.Attr, i int) *Printer {
	if array == nil {
		return w
	}
	return w.dictionary(" ", array.(*ir.ArrayAttr).Elems()[i].(*ir.DictionaryAttr).Entries())
}

// AttrDict writes " {...}" with op's discardable attributes and its
// properties other than elided, or nothing if there are none.
func (w *Printer) AttrDict(op *ir.Op, elided ...string) *Printer {
	return w.dictionary(" ", w.attributes(op, elided))
}

// AttrDictWithKeyword is like AttrDict, but writes " attributes {...}".
func (w *Printer) AttrDictWithKeyword(op *ir.Op, elided ...string) *Printer {
	return w.dictionary(" attributes ", w.attributes(op, elided))
}

func (w *Printer) dictionary(prefix string, entries []ir.NamedAttr) *Printer {
	if len(entries) > 0 {
		w.buf = w.aliases.AppendEntries(append(w.buf, prefix...), entries)
	}
	return w
}

func (w *Printer) attributes(op *ir.Op, elided []string) []ir.NamedAttr {
	w.collectProperties(op, elided)
	w.entries = append(w.entries, op.Attrs().Entries()...)
	return w.sortedEntries()
}

// collectProperties makes w.entries the properties that op has, other than elided.
func (w *Printer) collectProperties(op *ir.Op, elided []string) {
	w.entries = w.entries[:0]
	for i := range op.Def().Properties {
		if name, value := op.Def().Properties[i].Name, op.Property(i); value != nil && !slices.Contains(elided, name) {
			w.entries = append(w.entries, ir.NamedAttr{Name: name, Value: value})
		}
	}
}

func (w *Printer) sortedEntries() []ir.NamedAttr {
	if len(w.entries) > 1 {
		slices.SortFunc(w.entries, func(a, b ir.NamedAttr) int { return strings.Compare(a.Name, b.Name) })
	}
	return w.entries
}
