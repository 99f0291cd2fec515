// Package layout says how the values of each type lie in memory and in registers.
// The answer depends only on the type and the target.
//
// In memory a struct is as in C, and an enum is a tag and then a union, unless it fits in a
// pointer. In registers a value is its parts: scalars that cover its bytes, and do not overlap.
package layout

import (
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// Layout is how the values of one type are held. It is shared, and never changed.
type Layout struct {
	// Size is the bytes from one value to the next, and so a multiple of Alignment.
	Size, Alignment int64
	// Parts are in the order of their offsets. A value that has none takes no room.
	Parts []Part
	// Fields has those of a struct, a tuple or the payload of an arm.
	Fields []Field
	// Enum is nil for other types.
	Enum *Enum

	// spare is how many sentinels, the last ones, a value that is one pointer can never be.
	spare int64
}

// Part is a signless integer, an index, a float or a !mem.ptr.
type Part struct {
	Type         ir.Type
	Offset, Size int64
}

// Field is one member of a record.
type Field struct {
	*Layout
	Type   ir.Type
	Offset int64
	// First is the place of the field's first part among those of the record.
	First int
}

var memo ir.TypeMemo[*Layout]

// Of returns the layout of a type, or nil if it has none. Each [own.IsValue] type has one, and each borrow.
func Of(c *ir.Context, t ir.Type) *Layout {
	switch t := t.(type) {
	case *ir.DialectType:
		return memo.Of(t, ofDialectType)
	case *ir.IntegerType:
		return scalar(c, c.IntegerType(t.Width()))
	case *ir.IndexType, *ir.FloatType:
		return scalar(c, t)
	case *ir.FunctionType:
		return reference(c)
	case *ir.ComplexType:
		if _, ok := t.Elem().(*ir.FloatType); ok {
			return Record(c, ir.Fields(t))
		}
	case *ir.MemRefType:
		if _, _, strided := t.Strides(); strided {
			// MLIR's descriptor: the allocated and the aligned pointer, the offset, the sizes and the strides.
			return Record(c, append([]ir.Type{mem.Ptr(c), mem.Ptr(c)}, slices.Repeat([]ir.Type{c.Index()}, 1+2*t.Rank())...))
		}
	}
	return nil
}

func ofDialectType(c *ir.Context, t *ir.DialectType) *Layout {
	switch form := data.FormOf(t); {
	case form == data.StructForm || form == data.TupleForm:
		return Record(c, data.Fields(t))
	case form == data.EnumForm:
		return enum(c, data.Arms(t))
	case own.IsArray(t):
		return Record(c, []ir.Type{mem.Ptr(c), c.Index()})
	case form.OnHeap() || own.KindOf(t) == own.Mut:
		return reference(c)
	case form == data.IntegerForm:
		return scalar(c, c.Index())
	case own.KindOf(t) == own.Ref:
		return Of(c, own.OwnerOf(t))
	case mem.IsPtr(t):
		return scalar(c, t)
	}
	return nil
}

func scalar(c *ir.Context, t ir.Type) *Layout {
	size, alignment, _ := mem.ExtentOf(c, t)
	return &Layout{Size: size, Alignment: alignment, Parts: []Part{{Type: t, Size: size}}}
}

// reference is a pointer that always points to something.
func reference(c *ir.Context) *Layout {
	l := scalar(c, mem.Ptr(c))
	l.spare = mem.Sentinels
	return l
}

// Record returns the layout of a C struct that has the given fields, or nil if one of them has none.
func Record(c *ir.Context, types []ir.Type) *Layout {
	l := &Layout{Alignment: 1, Fields: make([]Field, len(types))}
	for i, t := range types {
		field := Of(c, t)
		if field == nil {
			return nil
		}
		offset := RoundUp(l.Size, field.Alignment)
		l.Fields[i] = Field{field, t, offset, len(l.Parts)}
		l.Parts = appendAt(l.Parts, field.Parts, offset)
		l.Size, l.Alignment, l.spare = offset+field.Size, max(l.Alignment, field.Alignment), max(l.spare, field.spare)
	}
	if l.Size = RoundUp(l.Size, l.Alignment); len(l.Parts) != 1 {
		l.spare = 0
	}
	return l
}

func appendAt(parts, more []Part, offset int64) []Part {
	for _, part := range more {
		part.Offset += offset
		parts = append(parts, part)
	}
	return parts
}

// RoundUp returns the first multiple of alignment that is not below offset.
func RoundUp(offset, alignment int64) int64 { return (offset + alignment - 1) / alignment * alignment }

// Types returns the type of each part.
func (l *Layout) Types() []ir.Type {
	types := make([]ir.Type, len(l.Parts))
	for i, part := range l.Parts {
		types[i] = part.Type
	}
	return types
}
