package cabi

import (
	"slices"
	"strconv"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// Signature returns t in shapes, with an input for each of its own and at most one result, or nil if C
// has no form for one of the types. An argument that is a memref stays one, and is passed as in MLIR.
func Signature(c *ir.Context, t *ir.FunctionType) *ir.FunctionType {
	shapes := func(types []ir.Type) (to []ir.Type) {
		for _, t := range types {
			if t = Whole(c, t); ir.IsMemRef(t) && layout.Of(c, t) != nil {
				to = append(to, t)
			} else {
				to = append(to, Shape(c, t))
			}
		}
		return to
	}
	inputs, results := shapes(t.Inputs()), shapes(t.Results())
	if slices.Contains(inputs, nil) || slices.Contains(results, nil) {
		return nil
	}
	if len(results) > 1 || len(results) == 1 && ir.IsMemRef(results[0]) {
		results = []ir.Type{record(c, results)}
	}
	return c.FunctionType(inputs, results)
}

// Whole returns what an argument or a result is outside any data: an array is its memref.
func Whole(c *ir.Context, t ir.Type) ir.Type {
	if own.IsArray(t) {
		return own.Storage(c, t)
	}
	return t
}

var shapes ir.TypeMemo[ir.Type]

// Shape returns the type that has the layout of t and only what a C ABI looks at, or nil if t has no layout.
// It is a number, a !mem.ptr, a complex number, a tuple of shapes for a struct, or an enum of shapes for a tag and a union.
func Shape(c *ir.Context, t ir.Type) ir.Type {
	l := layout.Of(c, t)
	if l == nil {
		return nil
	}
	switch t := t.(type) {
	case *ir.DialectType:
		return shapes.Of(t, shapeOfData)
	case *ir.FunctionType:
		return mem.Ptr(c)
	case *ir.MemRefType:
		return data.TupleOf(c, l.Types()...)
	case *ir.ComplexType:
		if !IsComplex(c.Target(), t) {
			return data.TupleOf(c, l.Types()...)
		}
	}
	return t
}

func shapeOfData(c *ir.Context, t *ir.DialectType) ir.Type {
	switch l := layout.Of(c, t); {
	case own.KindOf(t) == own.Ref && !own.IsArray(t):
		return Shape(c, own.OwnerOf(t))
	case l.Size == 0:
		return data.TupleOf(c)
	case l.Enum == nil && l.Fields != nil:
		return record(c, fieldTypes(l))
	case l.Enum == nil || l.Enum.Encoding == layout.Nullable:
		return l.Parts[0].Type
	case l.Enum.Encoding == layout.Sole:
		return record(c, fieldTypes(l.Enum.Arms[0]))
	case len(l.Parts) == 1: // only a tag
		return c.IntegerTypeOf(int(8*l.Size), ir.Unsigned)
	default:
		arms := make([]data.Arm, len(l.Enum.Arms))
		for i, arm := range l.Enum.Arms {
			arms[i] = data.Arm{Name: "_" + strconv.Itoa(i), Payload: data.Fields(record(c, fieldTypes(arm)))}
		}
		return data.EnumOf(c, "union", arms...)
	}
}

func fieldTypes(l *layout.Layout) (types []ir.Type) {
	for _, field := range l.Fields {
		types = append(types, field.Type)
	}
	return types
}

// record leaves out the fields that take no room, as C must.
func record(c *ir.Context, fields []ir.Type) ir.Type {
	var kept []ir.Type
	for _, field := range fields {
		if layout.Of(c, field).Size > 0 {
			kept = append(kept, Shape(c, field))
		}
	}
	return data.TupleOf(c, kept...)
}

// IsFloat reports whether t is a float that the target's C has. Any other is the unsigned integer that holds its bits.
func IsFloat(target ir.Target, t ir.Type) bool {
	switch number, _ := ir.NumType(t); number.Format {
	case num.F32, num.F64, num.F128:
		return true
	case num.F16, num.BF16:
		return target.Arch != ir.Wasm32
	case num.F80:
		return target.Arch == ir.AMD64 || target.Arch == ir.I386
	default:
		return false
	}
}

// IsComplex reports whether t is a complex number that the target's C has. Any other is a struct of two.
func IsComplex(target ir.Target, t ir.Type) bool {
	pair, ok := t.(*ir.ComplexType)
	if !ok {
		return false
	}
	part, _ := ir.NumType(pair.Elem())
	return IsFloat(target, pair.Elem()) && part.Format != num.BF16
}

// IsWide reports whether t is an integer too wide for the target's C, which sees a struct of its bytes.
func IsWide(target ir.Target, t ir.Type) bool {
	integer, ok := t.(*ir.IntegerType)
	return ok && (integer.Width() > 128 || integer.Width() > 64 && target.Arch == ir.I386)
}

// IsSigned reports whether C sees t as a signed integer. One of a width that C lacks is kept with zeros above it.
func IsSigned(t ir.Type) bool {
	integer, ok := t.(*ir.IntegerType)
	return ir.IsIndex(t) || ok && integer.Signedness() != ir.Unsigned && slices.Contains([]int{8, 16, 32, 64, 128}, integer.Width())
}

// IsPlain reports whether MLIR's convention is C's for a signature in shapes, on every target.
func IsPlain(signature *ir.FunctionType) bool {
	needsCare := func(t ir.Type) bool {
		if number, ok := ir.NumType(t); ok {
			return number.Width != 32 && number.Width != 64
		}
		return !mem.IsPtr(t) && !ir.IsMemRef(t) && (data.FormOf(t) != data.TupleForm || len(data.Fields(t)) > 0)
	}
	return !slices.ContainsFunc(signature.Inputs(), needsCare) && !slices.ContainsFunc(signature.Results(), needsCare)
}

// Types tells which function types follow the C ABI. The zero value is ready, and serves one goroutine.
type Types struct{ known map[*ir.FunctionType]bool }

// FollowsC reports whether t holds data or a pointer. A function value has the convention of its type.
func (ts *Types) FollowsC(t *ir.FunctionType) bool {
	follows, known := ts.known[t]
	if !known {
		if follows = slices.ContainsFunc(t.Inputs(), ts.isOurs) || slices.ContainsFunc(t.Results(), ts.isOurs); ts.known == nil {
			ts.known = map[*ir.FunctionType]bool{}
		}
		ts.known[t] = follows
	}
	return follows
}

func (ts *Types) isOurs(t ir.Type) bool {
	if signature, ok := t.(*ir.FunctionType); ok {
		return ts.FollowsC(signature)
	}
	_, defined := t.(*ir.DialectType)
	return defined && !own.IsArray(t)
}
