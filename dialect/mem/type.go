package mem

import (
	"fmt"

	"github.com/assay/assay/ir"
)

const (
	// Sentinels is how many values of a pointer point to nothing. They are numbered from 0, which is null.
	Sentinels = 256
	// MaxSize is the most bytes that a type, a global or an offset stated in the IR may span.
	MaxSize = 1<<31 - 1
)

// PtrType is !mem.ptr.
var PtrType = &ir.TypeDef{Name: "mem.ptr", Doc: "The address of a byte, or a sentinel such as null."}

// BytesType is !mem.bytes<size, alignment>.
var BytesType = &ir.TypeDef{
	Name:   "mem.bytes",
	Doc:    "Room of a size and an alignment, for mem.slot. No value has this type.",
	Params: []ir.Param{{Name: "size", Kind: ir.ParamInt}, {Name: "alignment", Kind: ir.ParamInt}},
	Check: func(params []ir.Attr) error {
		if size, alignment := integer(params[0]), integer(params[1]); !isSize(size) || !isAlignment(alignment) {
			return fmt.Errorf("!mem.bytes<%d, %d> needs a size from 0 to %d, and an alignment that is a power of two up to %d", size, alignment, MaxSize, ir.MaxAlignment)
		}
		return nil
	},
}

// AnyPtr allows only !mem.ptr.
var AnyPtr = ir.OnlyInstance(PtrType)

// Ptr returns !mem.ptr.
func Ptr(c *ir.Context) ir.Type { return c.DialectType(PtrType) }

// IsPtr reports whether t is !mem.ptr.
func IsPtr(t ir.Type) bool { return AnyPtr.Test(t) }

// Bytes returns !mem.bytes<size, alignment>.
func Bytes(c *ir.Context, size, alignment int64) ir.Type {
	return c.DialectType(BytesType, c.IntAttr(ir.I64, size), c.IntAttr(ir.I64, alignment))
}

// InUse is false if no IR of the context can hold a pointer.
func InUse(c *ir.Context) bool { return c.HasInstance(PtrType) }

// ExtentOf returns the size and alignment of a number, a pointer or !mem.bytes. These are all that
// the interpreter and the emitter keep in memory; representation breaks other types down to them.
func ExtentOf(c *ir.Context, t ir.Type) (size, alignment int64, ok bool) {
	if number, ok := ir.NumType(t); ok {
		size, alignment = c.Target().Layout(number)
		return size, alignment, true
	}
	if t, ok := t.(*ir.DialectType); ok {
		switch t.Def() {
		case PtrType:
			return c.Target().PointerSize(), c.Target().PointerSize(), true
		case BytesType:
			return integer(t.Params()[0]), integer(t.Params()[1]), true
		}
	}
	return 0, 0, false
}

func integer(a ir.Attr) int64 { return a.(*ir.IntegerAttr).Int64() }

func isSize(n int64) bool { return 0 <= n && n <= MaxSize }

func isAlignment(n int64) bool { return 0 < n && n <= ir.MaxAlignment && n&(n-1) == 0 }

func isSentinel(n int64) bool { return 0 <= n && n < Sentinels }
