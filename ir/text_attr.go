package ir

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"strconv"

	"github.com/assay/assay/num"
)

func (a *UnitAttr) String() string           { return attrString(a) }
func (a *IntegerAttr) String() string        { return attrString(a) }
func (a *FloatAttr) String() string          { return attrString(a) }
func (a *StringAttr) String() string         { return attrString(a) }
func (a *SymbolRefAttr) String() string      { return attrString(a) }
func (a *TypeAttr) String() string           { return attrString(a) }
func (a *ArrayAttr) String() string          { return attrString(a) }
func (a *DictionaryAttr) String() string     { return attrString(a) }
func (a *DistinctAttr) String() string       { return attrString(a) }
func (a *OpaqueAttr) String() string         { return attrString(a) }
func (a *DialectAttr) String() string        { return attrString(a) }
func (a *DenseArrayAttr) String() string     { return attrString(a) }
func (a *DenseElementsAttr) String() string  { return attrString(a) }
func (a *DenseStringsAttr) String() string   { return attrString(a) }
func (a *SparseElementsAttr) String() string { return attrString(a) }
func (a *DenseResourceAttr) String() string  { return attrString(a) }
func (a *StridedLayoutAttr) String() string  { return attrString(a) }
func (l *UnknownLoc) String() string         { return attrString(l) }
func (l *FileLoc) String() string            { return attrString(l) }
func (l *NameLoc) String() string            { return attrString(l) }
func (l *CallSiteLoc) String() string        { return attrString(l) }
func (l *FusedLoc) String() string           { return attrString(l) }

// A literalAttr is written "literal : type".
type literalAttr interface {
	TypedAttr
	writeLiteral(w *textWriter)
}

func (w *textWriter) typed(a literalAttr) {
	a.writeLiteral(w)
	if t := a.Type(); t != None && a != True && a != False {
		w.text(" : ").typ(t)
	}
}

// briefAttr leaves out the type of a number where reading it back implies that type.
func (w *textWriter) briefAttr(a Attr) {
	if n, ok := a.(literalAttr); ok {
		start := len(w.buf)
		_, isInteger := a.(*IntegerAttr)
		_, isFloat := a.(*FloatAttr)
		if isInteger && n.Type() == I64 || isFloat && n.Type() == F64 {
			if n.writeLiteral(w); bytes.HasPrefix(w.buf[start:], []byte("0x")) {
				w.text(" : ").typ(n.Type())
			}
			return
		}
	}
	w.attr(a)
}

func (a *IntegerAttr) writeAttr(w *textWriter)        { w.typed(a) }
func (a *FloatAttr) writeAttr(w *textWriter)          { w.typed(a) }
func (a *StringAttr) writeAttr(w *textWriter)         { w.typed(a) }
func (a *OpaqueAttr) writeAttr(w *textWriter)         { w.typed(a) }
func (a *DenseElementsAttr) writeAttr(w *textWriter)  { w.typed(a) }
func (a *DenseStringsAttr) writeAttr(w *textWriter)   { w.typed(a) }
func (a *SparseElementsAttr) writeAttr(w *textWriter) { w.typed(a) }
func (a *DenseResourceAttr) writeAttr(w *textWriter)  { w.typed(a) }
func (a *UnitAttr) writeAttr(w *textWriter)           { w.text("unit") }
func (a *TypeAttr) writeAttr(w *textWriter)           { w.typ(a.value) }
func (a *DictionaryAttr) writeAttr(w *textWriter)     { w.entries(a.Entries()) }

func (a *IntegerAttr) writeLiteral(w *textWriter) { w.number(a.typ, a.value) }
func (a *FloatAttr) writeLiteral(w *textWriter)   { w.number(a.typ, a.value) }
func (a *StringAttr) writeLiteral(w *textWriter)  { w.quoted(a.text) }
func (a *OpaqueAttr) writeLiteral(w *textWriter)  { w.text("#").opaque(a.dialect, a.data) }

func (w *textWriter) number(t Type, value num.Value) *textWriter {
	switch n, _ := NumType(t); {
	case n.Format != nil:
		w.buf = n.Format.AppendLiteral(w.buf, value)
	case t == I1:
		w.buf = strconv.AppendBool(w.buf, value.Bits() != 0)
	case n.Width > widestDecimal:
		x := value.Unsigned()
		if !isUnsigned(t) {
			x = value.Signed(n.Width)
		}
		if x.BitLen() > widestDecimal {
			w.buf = fmt.Appendf(w.buf, "%#x", x)
		} else {
			w.buf = x.Append(w.buf, 10)
		}
	default:
		w.buf = value.AppendDecimal(w.buf, n.Width, !isUnsigned(t))
	}
	return w
}

// widestDecimal is in bits. Longer numbers are slow to write in decimal, and soon too long for the parser.
const widestDecimal = 1 << 16

func (a *SymbolRefAttr) writeAttr(w *textWriter) {
	w.text("@").name(a.root)
	for _, name := range a.nested {
		w.text("::@").name(name)
	}
}

func (a *ArrayAttr) writeAttr(w *textWriter) {
	w.text("[")
	for i, elem := range a.Elems() {
		w.comma(i).briefAttr(elem)
	}
	w.text("]")
}

func (w *textWriter) entries(entries []NamedAttr) {
	w.text("{")
	for i, entry := range entries {
		if w.comma(i).name(entry.Name); entry.Value != Present {
			w.text(" = ").attr(entry.Value)
		}
	}
	w.text("}")
}

func (a *DistinctAttr) writeAttr(w *textWriter) {
	w.text("distinct[").text(strconv.FormatUint(a.id, 10)).text("]<")
	if a.value != Present {
		w.attr(a.value)
	}
	w.text(">")
}

func (a *DialectAttr) writeAttr(w *textWriter) {
	if !a.def.Bare && a.def.ListOf == nil {
		a.writeParams(w.text("#").text(a.def.Name))
		return
	}
	dialect := dialectOf(a.def.Name)
	if w.text("#").text(dialect).text("<").text(a.def.Name[len(dialect)+1:]); a.def.Bare {
		w.text(" ")
	}
	a.writeParams(w)
	w.text(">")
}

func (a *DialectAttr) writeParams(w *textWriter) {
	if a.def.ListOf != nil {
		w.text("[")
		for i, elem := range a.params {
			elem.(*DialectAttr).writeParams(w.comma(i))
		}
		w.text("]")
		return
	}
	if a.def.Enum == nil {
		w.params(a.def.Params, a.params)
		return
	}
	if a.def.Bare {
		w.buf = a.def.Enum.AppendName(w.buf, a.value)
		return
	}
	w.buf = append(a.def.Enum.AppendName(append(w.buf, '<'), a.value), '>')
}

func (a *StridedLayoutAttr) writeAttr(w *textWriter) {
	w.text("strided<[")
	for i, stride := range a.strides {
		w.comma(i).size(stride)
	}
	if w.text("]"); a.offset != 0 {
		w.text(", offset: ").size(a.offset)
	}
	w.text(">")
}

func (a *DenseArrayAttr) writeAttr(w *textWriter) {
	if w.text("array<").typ(a.number); a.count > 0 {
		w.text(": ")
	}
	w.numbers(a).text(">")
}

func (w *textWriter) numbers(a *DenseArrayAttr) *textWriter {
	for i := range a.count {
		if w.comma(i); bitWidth(a.number) == 1 {
			w.number(I1, a.at(i))
		} else {
			w.number(a.number, a.at(i))
		}
	}
	return w
}

func (a *DenseElementsAttr) writeLiteral(w *textWriter) {
	const mostListed = 1 << 14
	if w.decimal || a.Len() <= mostListed || a.Splat() || bitWidth(a.number) <= 1 || WrittenSize(a.number) != PackedSize(a.number) {
		w.text("dense<").elements(a, true).text(">")
		return
	}
	w.buf = append(hex.AppendEncode(append(w.buf, `dense<"0x`...), a.data), `">`...)
}

func (a *DenseStringsAttr) writeLiteral(w *textWriter) { w.text("dense<").elements(a, true).text(">") }
func (a *DenseResourceAttr) writeLiteral(w *textWriter) {
	w.text("dense_resource<").name(a.name).text(">")
}

func (a *SparseElementsAttr) writeLiteral(w *textWriter) {
	// Both lists are written in full, because their lengths are all that gives their shapes.
	if w.text("sparse<"); a.indices.Len() > 0 {
		w.elements(a.indices, false).text(", ").elements(a.values, false)
	}
	w.text(">")
}

// elements writes nested lists, or one element for a splat if brief is set.
func (w *textWriter) elements(a ElementsAttr, brief bool) *textWriter {
	var element func(i int)
	switch a := a.(type) {
	case *DenseStringsAttr:
		element = func(i int) { w.quoted(a.At(i)) }
		brief = brief && len(a.texts) == 1
	case *DenseElementsAttr:
		element = func(i int) { w.denseElement(a, i) }
		brief = brief && a.Splat()
	default:
		return w.attr(a)
	}
	if brief {
		element(0)
	} else if a.Len() > 0 {
		w.nest(a.Shaped().Shape(), 0, element)
	}
	return w
}

func (w *textWriter) denseElement(a *DenseElementsAttr, i int) {
	if a.number == a.typ.Elem() {
		w.number(a.number, a.At(i))
		return
	}
	re, im := a.ComplexAt(i)
	w.text("(").number(a.number, re).text(",").number(a.number, im).text(")")
}

// nest writes the elements from next on as lists of the given shape, and returns the next one.
func (w *textWriter) nest(shape []int64, next int, element func(i int)) int {
	if len(shape) == 0 {
		element(next)
		return next + 1
	}
	w.text("[")
	for i := range int(shape[0]) {
		next = w.comma(i).nest(shape[1:], next, element)
	}
	w.text("]")
	return next
}

func (w *textWriter) loc(l Location) {
	l.writeLocation(w.text("loc("))
	w.text(")")
}

func (l *UnknownLoc) writeAttr(w *textWriter)  { w.loc(l) }
func (l *FileLoc) writeAttr(w *textWriter)     { w.loc(l) }
func (l *NameLoc) writeAttr(w *textWriter)     { w.loc(l) }
func (l *CallSiteLoc) writeAttr(w *textWriter) { w.loc(l) }
func (l *FusedLoc) writeAttr(w *textWriter)    { w.loc(l) }

func (l *UnknownLoc) writeLocation(w *textWriter) { w.text("unknown") }

func (l *FileLoc) writeLocation(w *textWriter) {
	r := l.where
	w.quoted(r.File).text(":").int(int64(r.Line)).text(":").int(int64(r.Column))
	if r.EndLine != r.Line {
		w.text(" to ").int(int64(r.EndLine)).text(":").int(int64(r.EndColumn))
	} else if r.EndColumn != r.Column {
		w.text(" to :").int(int64(r.EndColumn))
	}
}

func (l *NameLoc) writeLocation(w *textWriter) {
	if w.quoted(l.name); l.child != Nowhere {
		w.text("(").location(l.child).text(")")
	}
}

func (l *CallSiteLoc) writeLocation(w *textWriter) {
	w.text("callsite(").location(l.callee).text(" at ").location(l.caller).text(")")
}

func (l *FusedLoc) writeLocation(w *textWriter) {
	if w.text("fused"); l.metadata != nil {
		w.text("<").attr(l.metadata).text(">")
	}
	w.text("[")
	for i, part := range l.parts {
		w.comma(i).location(part)
	}
	w.text("]")
}
