package ir

import (
	"slices"

	"github.com/assay/assay/num"
)

// A Type is the type of a value. Types are immutable and interned: two types of
// one Context are the same exactly when they are ==. Slices that their methods
// return must not be changed.
type Type interface {
	// String returns the type as MLIR text, abridged if that is thousands of
	// bytes long. [Aliases.AppendType] gives all of it.
	String() string
	writeType(w *textWriter)
}

// The most common types are shared by all contexts.
var (
	I1   Type = &IntegerType{width: 1}
	I8   Type = &IntegerType{width: 8}
	I16  Type = &IntegerType{width: 16}
	I32  Type = &IntegerType{width: 32}
	I64  Type = &IntegerType{width: 64}
	F16  Type = &FloatType{num.F16}
	BF16 Type = &FloatType{num.BF16}
	F32  Type = &FloatType{num.F32}
	F64  Type = &FloatType{num.F64}
	None Type = &NoneType{}
)

// MaxIntegerWidth is the widest integer type that MLIR has.
const MaxIntegerWidth = 1<<24 - 1

// Signedness tells i32, si32 and ui32 apart.
type Signedness uint8

// The kinds of integer type.
const (
	Signless Signedness = iota
	Signed
	Unsigned
)

// An IntegerType is i32, si32, ui32 or the like.
type IntegerType struct {
	width      int
	signedness Signedness
}

// IntegerType returns the signless integer type of the given width.
func (c *Context) IntegerType(width int) Type { return c.IntegerTypeOf(width, Signless) }

// IntegerTypeOf returns the integer type of the given width and signedness.
func (c *Context) IntegerTypeOf(width int, signedness Signedness) Type {
	if signedness == Signless {
		switch width {
		case 1:
			return I1
		case 8:
			return I8
		case 16:
			return I16
		case 32:
			return I32
		case 64:
			return I64
		}
	}
	key := internIntegerType.key().int(int64(width)).int(int64(signedness))
	return intern(c, key, func() *IntegerType { return &IntegerType{width, signedness} })
}

// Width returns the number of bits.
func (t *IntegerType) Width() int { return t.width }

// Signedness returns how the type says that its bits are to be read.
func (t *IntegerType) Signedness() Signedness { return t.signedness }

// NoneType is the Go type of [None].
type NoneType struct{ _ byte } // not empty, so that its address is its own

// A FloatType is a floating-point type.
type FloatType struct{ format *num.Format }

// FloatType returns the floating-point type of the given format.
func (c *Context) FloatType(format *num.Format) Type {
	switch format {
	case num.F16:
		return F16
	case num.BF16:
		return BF16
	case num.F32:
		return F32
	case num.F64:
		return F64
	}
	return intern(c, internFloatType.key().ref(format), func() *FloatType { return &FloatType{format} })
}

// Format returns the encoding of the type's values.
func (t *FloatType) Format() *num.Format { return t.format }

// Width returns the number of bits.
func (t *FloatType) Width() int { return t.format.Width }

// NumType describes an integer, index or float type for package num.
// It reports false for any other type.
func NumType(t Type) (num.Type, bool) {
	switch t := t.(type) {
	case *IntegerType:
		return num.Type{Width: t.width}, true
	case *IndexType:
		return num.Type{Width: t.width}, true
	case *FloatType:
		return num.Type{Width: t.format.Width, Format: t.format}, true
	}
	return num.Type{}, false
}

// IsNumber reports whether t is an integer, index or float type.
func IsNumber(t Type) bool {
	_, ok := NumType(t)
	return ok
}

// WidthOf returns the bits of an integer, index or float type, and 0 for any other.
func WidthOf(t Type) int {
	number, _ := NumType(t)
	return number.Width
}

// A ComplexType is complex<T>.
type ComplexType struct{ elem Type }

// ComplexType returns the type of complex numbers whose parts have type elem.
func (c *Context) ComplexType(elem Type) *ComplexType {
	return intern(c, internComplexType.key().ref(elem), func() *ComplexType { return &ComplexType{elem} })
}

// Elem returns the type of the real and imaginary parts.
func (t *ComplexType) Elem() Type { return t.elem }

// Fields returns the scalar types that an aggregate is made of, or nil for any other type.
// An aggregate's fields are poison one by one, and its constant is an [ArrayAttr] of theirs.
// The complex types are aggregates.
func Fields(t Type) []Type {
	if t, ok := t.(*ComplexType); ok {
		return []Type{t.elem, t.elem}
	}
	return nil
}

// A TupleType is tuple<T, ...>.
type TupleType struct{ elems []Type }

// TupleType returns the tuple of the given types.
func (c *Context) TupleType(elems ...Type) *TupleType {
	key := internRefs(internTupleType.key(), elems)
	return intern(c, key, func() *TupleType { return &TupleType{slices.Clone(elems)} })
}

// Elems returns the types in the tuple.
func (t *TupleType) Elems() []Type { return t.elems }

// A FunctionType is (T, ...) -> (U, ...).
type FunctionType struct{ inputs, results []Type }

// FunctionType returns the type of functions from inputs to results.
func (c *Context) FunctionType(inputs, results []Type) *FunctionType {
	key := internRefs(internRefs(internFunctionType.key(), inputs), results)
	return intern(c, key, func() *FunctionType {
		return &FunctionType{slices.Clip(slices.Clone(inputs)), slices.Clip(slices.Clone(results))}
	})
}

// Inputs returns the types of the arguments.
func (t *FunctionType) Inputs() []Type { return t.inputs }

// Results returns the types of the results.
func (t *FunctionType) Results() []Type { return t.results }

// An OpaqueType is a type of a dialect that is not registered, kept as text.
type OpaqueType struct{ dialect, data string }

// OpaqueType returns the type written !dialect<data> or !dialect.data.
func (c *Context) OpaqueType(dialect, data string) *OpaqueType {
	key := internOpaqueType.key().text(dialect).text(data)
	return intern(c, key, func() *OpaqueType { return &OpaqueType{dialect, data} })
}

// Dialect returns the name of the type's dialect.
func (t *OpaqueType) Dialect() string { return t.dialect }

// Data returns the text after the dialect's name.
func (t *OpaqueType) Data() string { return t.data }
