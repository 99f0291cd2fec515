package eval

import (
	"fmt"
	"math"
	"math/bits"
	"strconv"

	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// value is what an SSA value holds while the program runs: a scalar of up to 64
// bits, zero-extended, or else an object.
type value struct {
	bits   uint64
	object object
}

// object is a value that does not fit a word. Each new kind of value is one more of these.
type object interface {
	// show writes the value briefly, for a call trace.
	show(t ir.Type) string
}

// wide is a scalar of a type that has more than 64 bits.
type wide struct{ num.Value }

const widestShown = 1024

func (w wide) show(t ir.Type) string {
	if scalar, _ := ir.NumType(t); scalar.Width > widestShown {
		return t.String()
	}
	return string(appendScalar(nil, t, w.Value))
}

// boxed reports whether steps see values of type t as objects.
func boxed(t ir.Type) bool {
	if scalar, ok := ir.NumType(t); ok {
		return scalar.Width > 64
	}
	return !prim.IsMark(t) && !mem.IsPtr(t)
}

func scalarValue(n num.Value, width int) value {
	if width > 64 {
		return value{object: wide{n}}
	}
	return value{bits: n.Bits()}
}

// number returns a scalar. Poison reads as zero.
func (v value) number() num.Value {
	if w, ok := v.object.(wide); ok {
		return w.Value
	}
	return num.Word(v.bits)
}

// taint returns why the value is undefined, or nil if it is defined.
func (v value) taint() *taint {
	t, _ := v.object.(*taint)
	return t
}

func (v value) show(t ir.Type) string {
	if v.object != nil {
		return v.object.show(t)
	}
	if mem.IsPtr(t) {
		return showPointer(v.bits)
	}
	return string(appendScalar(nil, t, num.Word(v.bits)))
}

// appendScalar writes a scalar for a message.
func appendScalar(dst []byte, t ir.Type, n num.Value) []byte {
	scalar, _ := ir.NumType(t)
	switch integer, _ := t.(*ir.IntegerType); {
	case scalar.Format != nil:
		return scalar.Format.AppendPrinted(dst, n)
	case t == ir.I1:
		return strconv.AppendBool(dst, !n.IsZero())
	default:
		return n.AppendDecimal(dst, scalar.Width, integer == nil || integer.Signedness() != ir.Unsigned)
	}
}

// product multiplies sizes, and sticks at the greatest uint64.
func product(a, b uint64) uint64 {
	if high, low := bits.Mul64(a, b); high == 0 {
		return low
	}
	return math.MaxUint64
}

// amount writes a result of product.
func amount(n uint64) string {
	if n == math.MaxUint64 {
		return "2^64 or"
	}
	return fmt.Sprint(n)
}

// signed reads an index as a signed number.
func (m *machine) signed(index value) int64 {
	return num.Word(index.bits).Int64(m.program.c.Target().IndexWidth())
}

// index returns n, wrapped to the width of an index.
func (m *machine) index(n int64) value {
	return value{bits: num.FromInt64(n, m.program.c.Target().IndexWidth()).Bits()}
}
