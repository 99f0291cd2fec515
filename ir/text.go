package ir

import (
	"strconv"
	"strings"
)

// Aliases gives the names, such as "!buffer" and "#map", by which types and attributes
// are written. With nil Aliases everything is spelled out.
type Aliases struct {
	Types map[Type]string
	Attrs map[Attr]string
}

// AppendType appends t as MLIR text.
func (names *Aliases) AppendType(dst []byte, t Type) []byte {
	w := textWriter{buf: dst, names: names}
	w.typ(t)
	return w.buf
}

// AppendAttr appends a as MLIR text. Unlike String, it writes many thousands of elements in hexadecimal.
func (names *Aliases) AppendAttr(dst []byte, a Attr) []byte {
	w := textWriter{buf: dst, names: names}
	w.attr(a)
	return w.buf
}

// AppendUntyped appends a without its ": type", for a place that implies the type.
// A dense array becomes [1, 2].
func (names *Aliases) AppendUntyped(dst []byte, a Attr) []byte {
	w := textWriter{buf: dst, names: names}
	switch a := a.(type) {
	case literalAttr:
		if !w.alias(a) {
			a.writeLiteral(&w)
		}
	case *DenseArrayAttr:
		w.text("[").numbers(a).text("]")
	default:
		w.attr(a)
	}
	return w.buf
}

// AppendStripped appends the <...> of a, for a place that implies its definition.
func (names *Aliases) AppendStripped(dst []byte, a *DialectAttr) []byte {
	w := textWriter{buf: dst, names: names}
	a.writeParams(&w)
	return w.buf
}

// AppendLocation appends l as loc(...).
func (names *Aliases) AppendLocation(dst []byte, l Location) []byte {
	w := textWriter{buf: dst, names: names}
	w.text("loc(").location(l).text(")")
	return w.buf
}

// AppendEntries appends entries as a dictionary, in the order given.
func (names *Aliases) AppendEntries(dst []byte, entries []NamedAttr) []byte {
	w := textWriter{buf: dst, names: names}
	w.entries(entries)
	return w.buf
}

// AppendQuoted appends s as an MLIR string literal.
func AppendQuoted(dst []byte, s string) []byte {
	dst = append(dst, '"')
	for _, b := range []byte(s) {
		switch {
		case b == '\\':
			dst = append(dst, `\\`...)
		case b < ' ' || b > '~' || b == '"':
			dst = appendHexByte(append(dst, '\\'), b)
		default:
			dst = append(dst, b)
		}
	}
	return append(dst, '"')
}

// AppendName appends the name of a symbol or dictionary entry, in quotes if it needs them.
func AppendName(dst []byte, name string) []byte {
	if name == "" || !isLetter(name[0]) && name[0] != '_' || wordLength(name, "_.$") < len(name) {
		return AppendQuoted(dst, name)
	}
	return append(dst, name...)
}

func appendHexByte(dst []byte, b byte) []byte {
	const digits = "0123456789ABCDEF"
	return append(dst, digits[b>>4], digits[b&15])
}

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

// wordLength returns how many letters, digits and bytes of extra s starts with.
func wordLength(s, extra string) int {
	for i, b := range []byte(s) {
		if !isLetter(b) && (b < '0' || b > '9') && strings.IndexByte(extra, b) < 0 {
			return i
		}
	}
	return len(s)
}

// A textWriter spells types and attributes. Its methods return it, so that calls chain.
type textWriter struct {
	buf   []byte
	names *Aliases
	// brief writes "..." for the types and attributes that start past briefLength.
	brief bool
	// inNamed is set within a named type, where a brief writer gives only the names of others.
	inNamed bool
	// decimal lists the elements of a dense attribute however many there are.
	decimal bool
}

// briefLength keeps a type that aliases have made huge from swamping a message.
const briefLength = 4096

func (w *textWriter) full() bool { return w.brief && len(w.buf) > briefLength }

func typeString(t Type) string { return string((&textWriter{brief: true}).typ(t).buf) }
func attrString(a Attr) string { return string((&textWriter{decimal: true}).attr(a).buf) }

func (w *textWriter) text(s string) *textWriter {
	w.buf = append(w.buf, s...)
	return w
}

func (w *textWriter) quoted(s string) *textWriter {
	w.buf = AppendQuoted(w.buf, s)
	return w
}

func (w *textWriter) name(s string) *textWriter {
	w.buf = AppendName(w.buf, s)
	return w
}

func (w *textWriter) int(x int64) *textWriter {
	w.buf = strconv.AppendInt(w.buf, x, 10)
	return w
}

// size writes a number that may be Dynamic.
func (w *textWriter) size(x int64) *textWriter {
	if x == Dynamic {
		return w.text("?")
	}
	return w.int(x)
}

// comma writes what goes before item i of a list.
func (w *textWriter) comma(i int) *textWriter {
	if i > 0 {
		w.text(", ")
	}
	return w
}

func (w *textWriter) typ(t Type) *textWriter {
	switch {
	case t == nil:
		w.text("<<no type>>")
	case w.full():
		w.text("...")
	case w.names != nil && w.names.Types[t] != "":
		w.text(w.names.Types[t])
	default:
		t.writeType(w)
	}
	return w
}

// alias writes the name of a, and reports whether it has one.
func (w *textWriter) alias(a Attr) bool {
	if w.names == nil {
		return false
	}
	name, ok := w.names.Attrs[a]
	w.text(name)
	return ok
}

func (w *textWriter) attr(a Attr) *textWriter {
	if a == nil {
		return w.text("<<no attribute>>")
	}
	if w.full() {
		return w.text("...")
	}
	if !w.alias(a) {
		a.writeAttr(w)
	}
	return w
}

func (w *textWriter) location(l Location) *textWriter {
	if !w.alias(l) {
		l.writeLocation(w)
	}
	return w
}

// opaque writes dialect.data if that reads back the same, and otherwise dialect<data>.
func (w *textWriter) opaque(dialect, data string) {
	rest := data[wordLength(data, "_."):]
	plain := data != "" && isLetter(data[0]) && (rest == "" || rest[0] == '<' && closesAtEnd(rest))
	// In brackets, a last '-' would make an arrow of the '>'.
	if plain || strings.HasSuffix(data, "-") {
		w.text(dialect).text(".").text(data)
	} else {
		w.text(dialect).text("<").text(data).text(">")
	}
}

// closesAtEnd reports whether the '<' that starts s is matched by the last byte of s.
func closesAtEnd(s string) bool {
	depth, inString := 0, false
	for i := 0; i < len(s); i++ {
		switch b := s[i]; {
		case inString && b == '\\', !inString && strings.HasPrefix(s[i:], "->"):
			i++
		case b == '"':
			inString = !inString
		case !inString && b == '<':
			depth++
		case !inString && b == '>':
			if depth--; depth == 0 {
				return i == len(s)-1
			}
		}
	}
	return false
}

// params writes the <...> of a dialect's type or attribute.
func (w *textWriter) params(declared []Param, values []Attr) {
	if len(values) == 0 {
		return
	}
	w.text("<")
	separator := ""
	for i, value := range values {
		w.text(separator)
		separator = ", "
		param := ParamAt(declared, i)
		if param != nil && param.Keyed {
			w.text(param.Name).text(" = ")
		}
		switch n, isLiteral := value.(literalAttr); {
		case param != nil && param.Kind == ParamLeadingType:
			w.text(":").attr(value)
			separator = " "
		case param != nil && isLiteral && (param.Kind == ParamInt || param.Kind == ParamFloat):
			n.writeLiteral(w)
		default:
			w.attr(value)
		}
	}
	w.text(">")
}
