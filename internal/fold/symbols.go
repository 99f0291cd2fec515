package fold

import (
	"slices"
	"strings"
	"unicode"

	"github.com/assay/assay/ir"
)

// eraseUnusedSymbols erases the private symbols that no remaining op names.
// A name keeps every symbol that has it, in whichever table, so it does not
// matter how an unknown op scopes its references.
func eraseUnusedSymbols(root *ir.Op) {
	u := symbolUses{
		named: map[string]bool{}, unnamed: map[string][]*ir.Op{},
		seenAttrs: map[ir.Attr]bool{}, seenTypes: map[ir.Type]bool{},
	}
	u.scan(root)
	// Once every symbol is named, only a nested table can bring more.
	nests := slices.ContainsFunc(slices.Collect(root.Children()), func(op *ir.Op) bool { return op.Has(ir.SymbolTable) })
	for len(u.pending) > 0 && (len(u.unnamed) > 0 || nests) {
		op := u.pending[len(u.pending)-1]
		u.pending = u.pending[:len(u.pending)-1]
		u.scan(op)
	}
	if u.unreadable {
		return
	}
	for _, symbols := range u.unnamed {
		for _, symbol := range symbols {
			symbol.Erase()
		}
	}
}

type symbolUses struct {
	named   map[string]bool
	unnamed map[string][]*ir.Op // private symbols that no op scanned so far names
	pending []*ir.Op
	// unreadable is set by a reference that may be to any symbol.
	unreadable bool

	// Attributes and types share their parts, so each that has parts is scanned once.
	seenAttrs map[ir.Attr]bool
	seenTypes map[ir.Type]bool
}

func (u *symbolUses) scan(op *ir.Op) {
	for i := range op.Def().Properties {
		u.scanAttr(op.Property(i))
	}
	if attrs := op.Attrs(); attrs != nil {
		u.scanAttr(attrs)
	}
	for i := range op.NumResults() {
		u.scanType(op.Result(i).Type())
	}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for _, arg := range block.Args() {
				u.scanType(arg.Type())
			}
		}
	}
	for nested := range op.Children() {
		if !op.Has(ir.SymbolTable) {
			u.scan(nested)
		} else if !u.await(nested) {
			u.pending = append(u.pending, nested)
		}
	}
}

// await sets a private symbol aside until something names it.
func (u *symbolUses) await(op *ir.Op) bool {
	if !op.Has(ir.Symbol) || op.Visibility() != ir.Private || op.Used() {
		return false
	}
	name, ok := op.SymbolName()
	if !ok || u.named[name] {
		return false
	}
	u.unnamed[name] = append(u.unnamed[name], op)
	return true
}

func (u *symbolUses) name(name string) {
	u.named[name] = true
	u.pending = append(u.pending, u.unnamed[name]...)
	delete(u.unnamed, name)
}

func (u *symbolUses) scanAttr(attr ir.Attr) {
	switch attr := attr.(type) {
	case nil, *ir.IntegerAttr, *ir.FloatAttr:
	case *ir.SymbolRefAttr:
		u.name(attr.Root())
		for _, name := range attr.Nested() {
			u.name(name)
		}
	case *ir.ArrayAttr:
		scanOnce(u.seenAttrs, ir.Attr(attr), u.scanAttr, attr.Elems()...)
	case *ir.DialectAttr:
		scanOnce(u.seenAttrs, ir.Attr(attr), u.scanAttr, attr.Params()...)
	case *ir.DistinctAttr:
		u.scanAttr(attr.Value())
	case *ir.DictionaryAttr:
		if !u.seenAttrs[attr] {
			u.seenAttrs[attr] = true
			for _, entry := range attr.Entries() {
				u.scanAttr(entry.Value)
			}
		}
	case *ir.TypeAttr:
		u.scanType(attr.Value())
	case *ir.OpaqueAttr:
		scanOnce(u.seenAttrs, ir.Attr(attr), u.scanText, attr.Data())
		u.scanType(attr.Type())
	case ir.TypedAttr:
		u.scanType(attr.Type())
	}
}

func (u *symbolUses) scanType(t ir.Type) {
	switch t := t.(type) {
	case *ir.MemRefType:
		u.scanShaped(t, t.MemorySpace())
	case *ir.TensorType:
		u.scanShaped(t, t.Encoding())
	case *ir.VectorType:
		u.scanShaped(t, nil)
	case *ir.TupleType:
		scanOnce(u.seenTypes, ir.Type(t), u.scanType, t.Elems()...)
	case *ir.FunctionType:
		scanOnce(u.seenTypes, ir.Type(t), u.scanType, slices.Concat(t.Inputs(), t.Results())...)
	case *ir.DialectType:
		scanOnce(u.seenTypes, ir.Type(t), u.scanAttr, t.Params()...)
	case *ir.OpaqueType:
		scanOnce(u.seenTypes, ir.Type(t), u.scanText, t.Data())
	}
}

func (u *symbolUses) scanShaped(t ir.ShapedType, attr ir.Attr) {
	if attr != nil {
		if u.seenTypes[t] {
			return
		}
		u.seenTypes[t] = true
	}
	u.scanAttr(attr)
	u.scanType(t.Elem())
}

// scanText takes whatever follows an @ in an unknown dialect's attribute or type for a name.
func (u *symbolUses) scanText(text string) {
	for _, rest := range strings.Split(text, "@")[1:] {
		if quoted, ok := strings.CutPrefix(rest, `"`); ok {
			name, _, closed := strings.Cut(quoted, `"`)
			u.unreadable = u.unreadable || !closed || strings.Contains(name, `\`)
			u.name(name)
			continue
		}
		end := strings.IndexFunc(rest+" ", func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_$.", r)
		})
		u.name(rest[:end])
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
