package header

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/cabi"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// longestHint keeps the names of deeply nested types short.
const longestHint = 64

// spell returns t in C. A type that has no name of its own takes the hint, the first time that it is met.
func (h *header) spell(t ir.Type, hint string) string {
	if t = held(t); h.spellings[t] == "" {
		h.spellings[t] = h.introduce(t, cmp.Or(data.Name(t), hint[:min(len(hint), longestHint)]))
	}
	return h.spellings[t]
}

// held returns the type whose bits t has.
func held(t ir.Type) ir.Type {
	if own.KindOf(t) == own.Ref {
		return own.OwnerOf(t)
	}
	return t
}

func (h *header) introduce(t ir.Type, hint string) string {
	l, shape := layout.Of(h.c, t), cabi.Shape(h.c, t)
	signature, isFunction := t.(*ir.FunctionType)
	switch form := data.FormOf(t); {
	case isFunction:
		return h.functionPointer(signature, hint)
	case own.KindOf(t) == own.Mut && !own.IsArray(t):
		return h.pointerTo(own.OwnerOf(t), hint)
	case form == data.BoxForm:
		return h.pointerTo(data.Pointee(t), hint)
	case mem.IsPtr(t) || form != data.EnumForm && mem.IsPtr(shape):
		return "void *"
	case cabi.IsComplex(h.c.Target(), t):
		return h.complex(t.(*ir.ComplexType))
	case form == data.EnumForm && data.FormOf(shape) == data.NotData:
		name := h.names.fresh(hint)
		h.typedefs.printf("typedef %s;\n", declarator(h.spell(shape, hint), name))
		h.constants(t, name, &h.typedefs)
		return name
	case cabi.IsWide(h.c.Target(), t):
		hint = fmt.Sprintf("assay_int%d", t.(*ir.IntegerType).Width())
	case l.Fields == nil && l.Enum == nil:
		return h.number(shape)
	}
	name := h.names.fresh(hint)
	h.typedefs.printf("typedef struct %s %[1]s;\n", name)
	h.undefined[t], h.pending = true, append(h.pending, t)
	return name
}

func (h *header) pointerTo(t ir.Type, hint string) string {
	if layout.Of(h.c, t).Size == 0 {
		return "void *"
	}
	return declarator(h.spell(t, hint), "*")
}

func (h *header) number(t ir.Type) string {
	bits := 8 * layout.Of(h.c, t).Size
	switch number, _ := ir.NumType(t); {
	case ir.IsIndex(t):
		return "intptr_t"
	case number.Width == 1:
		return "bool"
	case number.Format == num.F128 && (h.c.Target().Arch == ir.AMD64 || h.c.Target().Arch == ir.I386):
		return "__float128"
	case cabi.IsFloat(h.c.Target(), t):
		return map[*num.Format]string{num.F16: "_Float16", num.BF16: "__bf16", num.F32: "float", num.F64: "double", num.F80: "long double", num.F128: "long double"}[number.Format]
	case bits == 128 && cabi.IsSigned(t):
		return "__int128_t"
	case bits == 128:
		return "__uint128_t"
	case cabi.IsSigned(t):
		return fmt.Sprintf("int%d_t", bits)
	default:
		return fmt.Sprintf("uint%d_t", bits)
	}
}

func (h *header) complex(t *ir.ComplexType) string {
	if part := h.number(t.Elem()); part != "__float128" {
		return part + " _Complex"
	}
	// GCC does not take _Complex with that name.
	name := h.names.fresh("assay_complex128")
	h.typedefs.printf("typedef _Complex float __attribute__((mode(TC))) %s;\n", name)
	return name
}

// functionPointer hides the type of a function that C cannot call.
func (h *header) functionPointer(t *ir.FunctionType, hint string) string {
	result, parameters := "void", "void"
	if shapes := cabi.Signature(h.c, t); shapes != nil && (h.types.FollowsC(t) || cabi.IsPlain(shapes)) {
		result, parameters = h.signature(t, len(t.Inputs()), hint)
	}
	name := h.names.fresh(hint)
	h.typedefs.printf("typedef %s(%s);\n", declarator(result, "(*"+name+")"), parameters)
	return name
}

// constants names the tag of each arm, or the pointer that stands for it.
func (h *header) constants(t ir.Type, name string, to *text) {
	var list []string
	e := layout.Of(h.c, t).Enum
	for i, arm := range data.Arms(t) {
		if value := int64(i); e.Encoding == layout.Tagged || i != e.Full {
			if e.Encoding == layout.Nullable {
				value = e.Sentinel(i)
			}
			list = append(list, fmt.Sprintf("%s = %d", h.names.fresh(name+"_"+arm.Name), value))
		}
	}
	if len(list) > 0 {
		to.printf("enum { %s };\n", strings.Join(list, ", "))
	}
}

// define writes a struct, after those that it holds.
func (h *header) define(t ir.Type) {
	if !h.undefined[t] {
		return
	}
	delete(h.undefined, t)
	name, l := h.spellings[t], layout.Of(h.c, t)
	members := h.members(t, name)
	h.structs.printf("\nstruct %s {\n  %s\n};\nASSAY_CHECK(sizeof(%[1]s) == %[3]d);\n", name, strings.Join(members, "\n  "), l.Size)
	if l.Enum != nil {
		h.constants(t, name, &h.structs)
	}
}

func (h *header) members(t ir.Type, name string) []string {
	l := layout.Of(h.c, t)
	switch t := t.(type) {
	case *ir.IntegerType:
		return []string{fmt.Sprintf("uint8_t bytes[%d] __attribute__((aligned(%d)));", l.Size, l.Alignment)}
	case *ir.ComplexType:
		return h.fields(l, []string{"re", "im"}, name)
	case *ir.MemRefType:
		members := []string{declarator(h.elements(t, name), "allocated;"), declarator(h.elements(t, name), "aligned;"), "intptr_t offset;"}
		if t.Rank() > 0 {
			members = append(members, fmt.Sprintf("intptr_t sizes[%d], strides[%[1]d];", t.Rank()))
		}
		return members
	}
	switch {
	case own.IsArray(t):
		return []string{declarator(h.pointerTo(own.Element(t), name), "elements;"), "intptr_t length;"}
	case l.Enum == nil:
		return h.fields(l, data.Names(t), name)
	case l.Enum.Encoding == layout.Sole:
		return h.fields(l.Enum.Arms[0], nil, name)
	}
	members, arms := []string{h.number(h.c.IntegerTypeOf(int(8*l.Parts[0].Size), ir.Unsigned)) + " tag;", "union {"}, scope{"tag": 1}
	for i, arm := range data.Arms(t) {
		if payload := h.fields(l.Enum.Arms[i], nil, name+"_"+arm.Name); len(payload) > 0 {
			members = append(members, fmt.Sprintf("  struct { %s } %s;", strings.Join(payload, " "), arms.fresh(arm.Name)))
		}
	}
	return append(members, "};")
}

// fields declares those that take room. Without names, they are numbered.
func (h *header) fields(record *layout.Layout, names []string, hint string) (members []string) {
	taken := scope{}
	for i, field := range record.Fields {
		name := "_" + strconv.Itoa(i)
		if names != nil {
			name = names[i]
		}
		if field.Size > 0 {
			spelt := h.spell(field.Type, hint+"_"+strings.TrimPrefix(name, "_"))
			h.define(held(field.Type))
			members = append(members, declarator(spelt, taken.fresh(name))+";")
		}
	}
	return members
}

// elements returns the type of the pointers in a memref's descriptor.
func (h *header) elements(t *ir.MemRefType, hint string) string {
	if layout.Of(h.c, t.Elem()) == nil {
		return "void *"
	}
	return h.pointerTo(t.Elem(), hint+"_element")
}
