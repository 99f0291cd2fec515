// Package readout turns data in the interpreter's memory into the attributes of data.constant, with its sharing and cycles.
package readout

import (
	"fmt"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/elaborate/boxes"
	"github.com/assay/assay/internal/elaborate/object"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// Memory is that of an evaluation which has ended. Adding to a pointer moves it by bytes.
type Memory interface {
	// Bytes fails unless they are live and defined.
	Bytes(pointer, n uint64) ([]byte, error)
	// Pointer reads one.
	Pointer(at uint64) (uint64, error)
	// Function names the one that a pointer was cast from.
	Function(pointer uint64) (name string, ok bool)
	// Static reports whether a pointer is to data that a constant already describes, and names its node if it has one.
	Static(pointer uint64, t ir.Type) (node string, ok bool)
	// Reserve fails if there is no room for so many attributes.
	Reserve(attrs uint64) error
	// Refuse returns the error for what no constant can hold.
	Refuse(what string) error
}

// Root is where a value lies.
type Root struct {
	Type    ir.Type
	Pointer uint64
}

// deepestInline keeps a long chain of objects from making an attribute that nests as deeply.
const deepestInline = 16

// shortString is the length up to which a shared string is simply written again.
const shortString = 64

// Options say which objects become nodes, and how they are named.
type Options struct {
	// Prefix starts the name of each.
	Prefix string
	// AmongOthers makes one of each rc and cell, which would otherwise be one object with an equal one in another constant.
	AmongOthers bool
	// Boxes, if not nil, is an enum that is spelt as the !dyn.any that it was.
	Boxes *boxes.Enum
}

// Read gives an attribute for each root. An object that is reached twice becomes
// a node, which comes with the first result that needs it; see [Split].
func Read(c *ir.Context, memory Memory, roots []Root, options Options) ([]ir.Attr, error) {
	r := reader{Options: options, c: c, memory: memory, objects: map[Root]*found{}, inlined: map[unnamed]bool{}, counting: true}
	if options.Boxes != nil {
		r.raising = options.Boxes.Raising()
	}
	results := make([]ir.Attr, len(roots))
	for range 2 {
		for i, root := range roots {
			value := r.value(root.Type, root.Pointer)
			for len(r.pending) > 0 && r.err == nil {
				next := r.pending[0]
				r.pending = r.pending[1:]
				if contents := r.contents(next.Root); !r.counting {
					r.nodes = append(r.nodes, Node{next.attr.(*ir.SymbolRefAttr).Root(), r.written(next.Type), contents})
				}
			}
			if r.err != nil {
				return nil, r.err
			}
			results[i], r.nodes = Join(c, value, r.nodes), nil
		}
		r.counting = false
	}
	return results, nil
}

// reader goes over the data twice: first counting the ways to each object, and then making attributes.
// After an error, which it keeps, it reads only zeros and makes nothing.
type reader struct {
	Options
	c        *ir.Context
	memory   Memory
	counting bool
	err      error
	raising  *mention.Renamer

	objects map[Root]*found
	// pending has the objects whose contents are read apart from what points to them.
	pending []*found
	inlined map[unnamed]bool
	nodes   []Node
	named   int
	depth   int
}

// found is an object on the heap.
type found struct {
	Root
	references int
	attr       ir.Attr
}

// unnamed is all that tells one object of a constant from another, unless it is a node.
type unnamed struct {
	t        ir.Type
	contents ir.Attr
}

// written returns a type as it was before the stage "boxes".
func (r *reader) written(t ir.Type) ir.Type {
	if r.raising == nil {
		return t
	}
	return r.raising.Type(t)
}

func (r *reader) builds() bool { return !r.counting && r.err == nil }

func (r *reader) refuse(format string, args ...any) {
	if r.err == nil {
		r.err = r.memory.Refuse(fmt.Sprintf(format, args...))
	}
}

func (r *reader) bytes(at, n uint64) (bytes []byte) {
	if r.err == nil && n > 0 {
		bytes, r.err = r.memory.Bytes(at, n)
	}
	return bytes
}

func (r *reader) pointer(at uint64) (pointer uint64) {
	if r.err == nil {
		pointer, r.err = r.memory.Pointer(at)
	}
	return pointer
}

func (r *reader) number(t ir.Type, at uint64) num.Value {
	scalar, _ := ir.NumType(t)
	if bytes := r.bytes(at, uint64(ir.PackedSize(t))); bytes != nil {
		return num.FromBytes(bytes, scalar.Width)
	}
	return num.Value{}
}

// length reads a number of elements, and makes room for them.
func (r *reader) length(at uint64) uint64 {
	n := r.number(r.c.Index(), at).Bits()
	if r.builds() {
		r.err = r.memory.Reserve(n)
	}
	return n
}

func (r *reader) array(parts []ir.Attr) ir.Attr {
	if !r.builds() {
		return nil
	}
	return r.c.ArrayAttr(parts)
}

func (r *reader) value(t ir.Type, at uint64) ir.Attr {
	_, isFunction := t.(*ir.FunctionType)
	_, isNumber := ir.NumType(t)
	switch form := data.FormOf(t); {
	case isNumber:
		if n := r.number(t, at); r.builds() {
			return r.c.NumberAttr(t, n)
		}
	case isFunction:
		if name, ok := r.memory.Function(r.pointer(at)); ok {
			return r.c.SymbolRefAttr(name)
		}
		r.refuse("a value of the type %v that is no function", t)
	case form.OnHeap():
		return r.object(Root{t, r.pointer(at)})
	case form == data.IntegerForm:
		return r.integer(t, at)
	case form == data.EnumForm:
		return r.enum(t, at)
	case own.IsArray(t):
		return r.elements(own.Element(t), at)
	case mem.IsPtr(t):
		if r.pointer(at) == 0 {
			return ir.Present
		}
		r.refuse("a !mem.ptr that is not null")
	case ir.IsMemRef(t):
		r.refuse("a %v, whose memory it does not own; use an !own.array or a !data.list", t)
	default:
		return r.array(r.fields(nil, layout.Of(r.c, t), at))
	}
	return nil
}

func (r *reader) fields(attrs []ir.Attr, record *layout.Layout, at uint64) []ir.Attr {
	if record.Size == 0 && r.counting {
		return nil
	}
	for _, field := range record.Fields {
		attrs = append(attrs, r.value(field.Type, at+uint64(field.Offset)))
	}
	return attrs
}

func (r *reader) enum(t ir.Type, at uint64) ir.Attr {
	l := layout.Of(r.c, t)
	arm := l.Enum.Full
	switch l.Enum.Encoding {
	case layout.Tagged:
		arm = int(r.number(l.Parts[0].Type, at).Bits())
	case layout.Nullable:
		pointer := r.pointer(at)
		for other := range l.Enum.Arms {
			if other != l.Enum.Full && pointer == uint64(l.Enum.Sentinel(other)) {
				arm = other
			}
		}
	case layout.Sole:
	}
	if arm >= len(l.Enum.Arms) {
		r.refuse("a %v that is none of its arms", t)
		return nil
	}
	parts := r.fields([]ir.Attr{r.c.StringAttr(data.Names(t)[arm])}, l.Enum.Arms[arm], at+uint64(l.Enum.Union))
	if r.Boxes != nil && t == r.Boxes.Type && r.builds() {
		return r.Boxes.Spell(arm, parts[1])
	}
	return r.array(parts)
}

// integer spells a large one only once, however often it is shared.
func (r *reader) integer(t ir.Type, at uint64) ir.Attr {
	if r.counting {
		return nil
	}
	if n, small := object.Untagged(r.c.Target(), r.number(r.c.Index(), at).Bits()); small {
		return r.c.StringAttr(n.String())
	}
	o := Root{t, r.pointer(at)}
	if r.objects[o] == nil {
		limbs := r.bytes(o.Pointer+uint64(object.Start(r.c, t)), r.number(r.c.Index(), r.word(o, object.IntegerLength)).Bits())
		if limbs == nil {
			r.refuse("a %v that is no integer", t)
			return nil
		}
		digits, fits := data.IntegerConstant(r.c, object.FromLimbs(limbs))
		if !fits {
			r.refuse("an integer of more than %d digits", data.MaxDigits)
		}
		r.objects[o] = &found{attr: digits}
	}
	return r.objects[o].attr
}

// elements reads an !own.array.
func (r *reader) elements(t ir.Type, at uint64) ir.Attr {
	if r.counting {
		return nil
	}
	first, n := r.pointer(at), r.length(at+uint64(r.c.Target().PointerSize()))
	var packed []byte
	for i, size := uint64(0), uint64(layout.Of(r.c, t).Size); i < n && r.err == nil; i++ {
		packed = ir.AppendPacked(packed, t, r.number(t, first+i*size))
	}
	if r.err != nil {
		return nil
	}
	return r.c.DenseElementsAttr(r.c.TensorType([]int64{int64(n)}, t, nil), packed)
}

func (r *reader) object(root Root) ir.Attr {
	node, static := r.memory.Static(root.Pointer, r.written(root.Type))
	if r.err != nil || static && r.counting {
		return nil
	}
	if node != "" {
		return r.c.SymbolRefAttr(node)
	}
	o := r.objects[root]
	if o == nil {
		o = &found{Root: root}
		r.objects[root] = o
	}
	form := data.FormOf(root.Type)
	switch {
	case r.counting:
		if o.references++; o.references == 1 {
			r.pending = append(r.pending, o)
		}
	case o.attr != nil:
	case static: // written as before, it is the same object as before
		o.attr = r.contents(root)
	case form == data.StringForm:
		o.attr = r.contents(root)
		if text, ok := o.attr.(*ir.StringAttr); ok && o.references > 1 && len(text.Text()) > shortString {
			r.define(o)
		}
	case o.references > 1 || r.depth == deepestInline || r.AmongOthers && form.IsCounted():
		o.attr, r.pending = r.newName(), append(r.pending, o)
	default:
		r.depth++
		o.attr = r.contents(root)
		r.depth--
		if key := (unnamed{root.Type, o.attr}); form.IsCounted() && r.inlined[key] {
			r.define(o) // data.same can tell it from its twin
		} else if form.IsCounted() {
			r.inlined[key] = true
		}
	}
	return o.attr
}

func (r *reader) newName() *ir.SymbolRefAttr {
	r.named++
	return r.c.SymbolRefAttr(fmt.Sprint(r.Prefix, r.named-1))
}

// define makes a node of an object whose contents have been read.
func (r *reader) define(o *found) {
	name := r.newName()
	r.nodes, o.attr = append(r.nodes, Node{name.Root(), r.written(o.Type), o.attr}), name
}

func (r *reader) contents(o Root) ir.Attr {
	start := o.Pointer + uint64(object.Start(r.c, o.Type))
	switch data.FormOf(o.Type) {
	case data.StringForm:
		if r.counting {
			return nil
		}
		return r.c.StringAttr(string(r.bytes(start, r.number(r.c.Index(), r.word(o, object.StringLength)).Bits())))
	case data.ListForm:
		return r.list(data.Pointee(o.Type), start, r.word(o, object.ListLength))
	case data.MapForm:
		return r.contents(Root{object.Entries(r.c, o.Type), r.pointer(r.word(o, object.MapEntries))})
	default:
		return r.array([]ir.Attr{r.value(data.Pointee(o.Type), start)})
	}
}

// word returns where one of an object's header is.
func (r *reader) word(o Root, place int64) uint64 {
	return o.Pointer + uint64(place*r.c.Target().PointerSize())
}

func (r *reader) list(element ir.Type, first, lengthAt uint64) ir.Attr {
	size := uint64(layout.Of(r.c, element).Size)
	if size == 0 && r.counting {
		return nil
	}
	var attrs []ir.Attr
	for i, n := uint64(0), r.length(lengthAt); i < n && r.err == nil; i++ {
		if attr := r.value(element, first+i*size); !r.counting {
			attrs = append(attrs, attr)
		}
	}
	return r.array(attrs)
}
