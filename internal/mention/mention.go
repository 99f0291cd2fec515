// Package mention finds the symbol names in an op's attributes and types.
package mention

import (
	"slices"
	"strings"
	"unicode"

	"github.com/assay/assay/ir"
)

// Scanner reports every name that the ops it is given mention, each at least once.
type Scanner struct {
	// Unreadable is set by a reference that may be to any symbol.
	Unreadable bool

	found func(name string)
	// shallow reports "" for all the names within a dialect's type.
	shallow bool
	// Attributes and types share their parts, so each that has parts is scanned once.
	seenAttrs map[ir.Attr]bool
	seenTypes map[ir.Type]bool
}

// NewScanner returns a scanner that reports to found.
func NewScanner(found func(name string)) *Scanner {
	return &Scanner{found: found, seenAttrs: map[ir.Attr]bool{}, seenTypes: map[ir.Type]bool{}}
}

// Op scans op and the arguments of its blocks, but not the ops within it.
func (s *Scanner) Op(op *ir.Op) {
	for i := range op.Def().Properties {
		s.scanAttr(op.Property(i))
	}
	if callee := op.Callee(); callee != "" {
		s.found(callee)
	}
	if attrs := op.Attrs(); attrs != nil {
		s.scanAttr(attrs)
	}
	for i := range op.NumResults() {
		s.scanType(op.Result(i).Type())
	}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for _, arg := range block.Args() {
				s.scanType(arg.Type())
			}
		}
	}
}

// Attr scans one attribute.
func (s *Scanner) Attr(attr ir.Attr) { s.scanAttr(attr) }

func (s *Scanner) scanAttr(attr ir.Attr) {
	switch attr := attr.(type) {
	case nil, *ir.IntegerAttr, *ir.FloatAttr:
	case *ir.SymbolRefAttr:
		s.found(attr.Root())
		for _, name := range attr.Nested() {
			s.found(name)
		}
	case *ir.ArrayAttr:
		scanOnce(s.seenAttrs, ir.Attr(attr), s.scanAttr, attr.Elems()...)
	case *ir.DialectAttr:
		scanOnce(s.seenAttrs, ir.Attr(attr), s.scanAttr, attr.Params()...)
	case *ir.DistinctAttr:
		s.scanAttr(attr.Value())
	case *ir.DictionaryAttr:
		if !s.seenAttrs[attr] {
			s.seenAttrs[attr] = true
			for _, entry := range attr.Entries() {
				s.scanAttr(entry.Value)
			}
		}
	case *ir.TypeAttr:
		s.scanType(attr.Value())
	case *ir.OpaqueAttr:
		scanOnce(s.seenAttrs, ir.Attr(attr), s.scanText, attr.Data())
		s.scanType(attr.Type())
	case ir.TypedAttr:
		s.scanType(attr.Type())
	}
}

func (s *Scanner) scanType(t ir.Type) {
	switch t := t.(type) {
	case *ir.MemRefType:
		s.scanShaped(t, t.MemorySpace())
	case *ir.TensorType:
		s.scanShaped(t, t.Encoding())
	case *ir.VectorType:
		s.scanShaped(t, nil)
	case *ir.TupleType:
		scanOnce(s.seenTypes, ir.Type(t), s.scanType, t.Elems()...)
	case *ir.FunctionType:
		scanOnce(s.seenTypes, ir.Type(t), s.scanType, slices.Concat(t.Inputs(), t.Results())...)
	case *ir.DialectType:
		switch {
		case !mentioning.Of(t, mentions):
		case s.shallow:
			s.found("")
		default:
			scanOnce(s.seenTypes, ir.Type(t), s.scanAttr, t.Params()...)
		}
	case *ir.OpaqueType:
		scanOnce(s.seenTypes, ir.Type(t), s.scanText, t.Data())
	}
}

// mentioning spares each scanner the walk of a type that has no name in it, such as an enum that every function takes.
var mentioning ir.TypeMemo[bool]

func mentions(_ *ir.Context, t *ir.DialectType) (found bool) {
	s := NewScanner(func(string) { found = true })
	s.shallow = true
	for _, param := range t.Params() {
		s.scanAttr(param)
	}
	return found
}

func (s *Scanner) scanShaped(t ir.ShapedType, attr ir.Attr) {
	if attr != nil {
		if s.seenTypes[t] {
			return
		}
		s.seenTypes[t] = true
	}
	s.scanAttr(attr)
	s.scanType(t.Elem())
}

// scanText takes whatever follows an @ in an unknown dialect's attribute or type for a name.
func (s *Scanner) scanText(text string) {
	for _, rest := range strings.Split(text, "@")[1:] {
		if quoted, ok := strings.CutPrefix(rest, `"`); ok {
			name, _, closed := strings.Cut(quoted, `"`)
			s.Unreadable = s.Unreadable || !closed || strings.Contains(name, `\`)
			s.found(name)
			continue
		}
		end := strings.IndexFunc(rest+" ", func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_$.", r)
		})
		s.found(rest[:end])
	}
}

func scanOnce[Whole comparable, Part any](seen map[Whole]bool, whole Whole, scan func(Part), parts ...Part) {
	if len(parts) > 0 && !seen[whole] {
		seen[whole] = true
		for _, part := range parts {
			scan(part)
		}
	}
}
