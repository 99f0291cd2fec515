package mention

import (
	"regexp"
	"slices"
	"sync"

	"github.com/assay/assay/ir"
)

// A Renamer rewrites the references to some symbols, in attributes and in types. It serves one goroutine.
type Renamer struct {
	// Replace, if set, then gives a stand-in for each attribute that is met, or the attribute itself.
	Replace func(ir.Attr) ir.Attr
	// ReplaceType does the same for each type but a number's. It is given the type as it was met, and as it has become.
	ReplaceType func(written, rebuilt ir.Type) ir.Type

	c     *ir.Context
	names map[string]string
	// spellings has the same in the forms that text uses.
	spellings map[string]string
	attrs     map[ir.Attr]ir.Attr
	types     map[ir.Type]ir.Type
}

// NewRenamer returns a renamer from the keys of names to their values. Of @a::@b it changes only a.
func NewRenamer(c *ir.Context, names map[string]string) *Renamer {
	return &Renamer{c: c, names: names, attrs: map[ir.Attr]ir.Attr{}, types: map[ir.Type]ir.Type{}}
}

// Op rewrites op and the arguments of its blocks, but not the ops within it.
func (r *Renamer) Op(op *ir.Op) {
	for i := range op.Def().Properties {
		if old := op.Property(i); old != nil {
			op.SetProperty(i, r.attr(old))
		}
	}
	if callee := op.Def().Callee; callee != "" && r.names[callee] != "" && op.Attrs().Get(ir.CalleeAttr) == nil {
		// All files share the definition, so the op must carry the reference itself.
		own := ir.NamedAttr{Name: ir.CalleeAttr, Value: r.c.SymbolRefAttr(callee)}
		op.SetAttrs(r.c.DictionaryAttr(append(slices.Clip(op.Attrs().Entries()), own)))
	}
	if attrs := op.Attrs(); attrs != nil {
		op.SetAttrs(r.attr(attrs).(*ir.DictionaryAttr))
	}
	for i := range op.NumResults() {
		op.Result(i).SetType(r.typ(op.Result(i).Type()))
	}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for _, arg := range block.Args() {
				arg.SetType(r.typ(arg.Type()))
			}
		}
	}
}

// Attr rewrites one attribute.
func (r *Renamer) Attr(attr ir.Attr) ir.Attr { return r.attr(attr) }

// Type rewrites one type.
func (r *Renamer) Type(t ir.Type) ir.Type { return r.typ(t) }

func (r *Renamer) attr(attr ir.Attr) ir.Attr {
	switch attr.(type) {
	case nil, *ir.IntegerAttr, *ir.FloatAttr:
		return attr
	}
	renamed, met := r.attrs[attr]
	if !met {
		if renamed = r.rebuildAttr(attr); r.Replace != nil {
			renamed = r.Replace(renamed)
		}
		r.attrs[attr] = renamed
	}
	return renamed
}

func (r *Renamer) rebuildAttr(attr ir.Attr) ir.Attr {
	switch attr := attr.(type) {
	case *ir.SymbolRefAttr:
		if name, renamed := r.names[attr.Root()]; renamed {
			return r.c.SymbolRefAttr(name, attr.Nested()...)
		}
	case *ir.ArrayAttr:
		return r.c.ArrayAttr(mapped(attr.Elems(), r.attr))
	case *ir.DialectAttr:
		if len(attr.Params()) > 0 {
			return r.c.DialectAttr(attr.Def(), mapped(attr.Params(), r.attr)...)
		}
	case *ir.DistinctAttr:
		return r.c.DistinctAttr(attr.ID(), r.attr(attr.Value()))
	case *ir.DictionaryAttr:
		return r.c.DictionaryAttr(mapped(attr.Entries(), func(entry ir.NamedAttr) ir.NamedAttr {
			return ir.NamedAttr{Name: entry.Name, Value: r.attr(entry.Value)}
		}))
	case *ir.TypeAttr:
		return r.c.TypeAttr(r.typ(attr.Value()))
	case *ir.OpaqueAttr:
		return r.c.OpaqueAttr(attr.Dialect(), r.text(attr.Data()), r.typ(attr.Type()))
	case *ir.StringAttr:
		return r.c.TypedStringAttr(attr.Text(), r.typ(attr.Type()))
	case ir.ElementsAttr:
		if t := r.typ(attr.Type()).(ir.ShapedType); t != attr.Shaped() {
			return r.retyped(attr, t)
		}
	}
	return attr
}

func (r *Renamer) retyped(attr ir.ElementsAttr, t ir.ShapedType) ir.Attr {
	switch attr := attr.(type) {
	case *ir.DenseElementsAttr:
		return r.c.DenseElementsAttr(t, attr.Bytes())
	case *ir.DenseStringsAttr:
		return r.c.DenseStringsAttr(t, attr.Texts())
	case *ir.SparseElementsAttr:
		return r.c.SparseElementsAttr(t, attr.Indices(), r.attr(attr.Values()).(ir.ElementsAttr))
	case *ir.DenseResourceAttr:
		return r.c.DenseResourceAttr(t, attr.Name())
	}
	return attr
}

func (r *Renamer) typ(t ir.Type) ir.Type {
	switch t.(type) {
	case *ir.IntegerType, *ir.FloatType, *ir.IndexType:
		return t
	}
	renamed, met := r.types[t]
	if !met {
		if renamed = r.rebuildType(t); r.ReplaceType != nil {
			renamed = r.ReplaceType(t, renamed)
		}
		r.types[t] = renamed
	}
	return renamed
}

func (r *Renamer) rebuildType(t ir.Type) ir.Type {
	switch t := t.(type) {
	case *ir.MemRefType:
		if !t.Ranked() {
			return r.c.UnrankedMemRefType(r.typ(t.Elem()), r.attr(t.MemorySpace()))
		}
		return r.c.MemRefType(t.Shape(), r.typ(t.Elem()), t.Layout(), r.attr(t.MemorySpace()))
	case *ir.TensorType:
		if !t.Ranked() {
			return r.c.UnrankedTensorType(r.typ(t.Elem()))
		}
		return r.c.TensorType(t.Shape(), r.typ(t.Elem()), r.attr(t.Encoding()))
	case *ir.VectorType:
		return r.c.WithElement(t, r.typ(t.Elem()))
	case *ir.TupleType:
		return r.c.TupleType(mapped(t.Elems(), r.typ)...)
	case *ir.FunctionType:
		return r.c.FunctionType(mapped(t.Inputs(), r.typ), mapped(t.Results(), r.typ))
	case *ir.DialectType:
		return r.c.DialectType(t.Def(), mapped(t.Params(), r.attr)...)
	case *ir.OpaqueType:
		return r.c.OpaqueType(t.Dialect(), r.text(t.Data()))
	}
	return t
}

// referenceOrString also matches strings and nested names, so that they are passed over whole.
var referenceOrString = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`((::\s*)?@)?"(\\.|[^"\\])*"|(::\s*)?@[\w$.]+`)
})

// text rewrites the body of an unknown dialect's attribute or type.
func (r *Renamer) text(text string) string {
	if r.spellings == nil {
		r.spellings = map[string]string{}
		for old, name := range r.names {
			spelt := r.c.SymbolRefAttr(name).String()
			r.spellings[r.c.SymbolRefAttr(old).String()], r.spellings["@"+string(ir.AppendQuoted(nil, old))] = spelt, spelt
		}
	}
	return referenceOrString().ReplaceAllStringFunc(text, func(match string) string {
		if spelt, renamed := r.spellings[match]; renamed {
			return spelt
		}
		return match
	})
}

func mapped[T any](parts []T, change func(T) T) []T {
	changed := make([]T, len(parts))
	for i, part := range parts {
		changed[i] = change(part)
	}
	return changed
}
