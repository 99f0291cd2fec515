package govalue

import (
	"fmt"
	"math"
	"math/big"
	"reflect"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

var (
	bigType  = reflect.TypeFor[*big.Int]()
	bitsType = reflect.TypeFor[num.Value]()
)

func isSigned(t reflect.Type) bool   { return reflect.Int <= t.Kind() && t.Kind() <= reflect.Int64 }
func isUnsigned(t reflect.Type) bool { return reflect.Uint <= t.Kind() && t.Kind() <= reflect.Uintptr }

// An element is a number or a complex number, as far as converting it depends on its type.
type element struct {
	// Type and typ are those of each of its numbers, of which it has 0 if it is neither.
	num.Type
	typ        ir.Type
	numbers    int
	signedness ir.Signedness
}

func elementOf(t ir.Type) element {
	e := element{typ: t, numbers: 1}
	switch t := t.(type) {
	case *ir.ComplexType:
		e.typ, e.numbers = t.Elem(), 2
	case *ir.IntegerType:
		e.signedness = t.Signedness()
	}
	if t == ir.I1 {
		e.signedness = ir.Unsigned
	}
	var ok bool
	if e.Type, ok = ir.NumType(e.typ); !ok || e.numbers == 2 && e.Format == nil {
		e.numbers = 0
	}
	return e
}

// suits reports whether a Go type is of the same sort.
func (e *element) suits(goType reflect.Type) bool {
	switch kind := goType.Kind(); {
	case e.numbers != 1:
		return e.numbers == 2 && (kind == reflect.Complex64 || kind == reflect.Complex128)
	case goType == bitsType:
		return true
	case e.Format != nil:
		return kind == reflect.Float32 || kind == reflect.Float64
	default:
		return isSigned(goType) || isUnsigned(goType) || goType == bigType || kind == reflect.Bool && e.Width == 1
	}
}

// heldBy reports whether a Go type that suits has room for every value.
func (e *element) heldBy(goType reflect.Type) bool {
	if goType == bigType || goType == bitsType || goType.Kind() == reflect.Bool {
		return true
	}
	if signed := e.readsSigned(isSigned(goType)); e.Format == nil && signed != isSigned(goType) {
		return !signed && e.Width < goType.Bits()
	}
	return e.numbers*e.Width <= goType.Bits()
}

// readsSigned says how to read an integer's bits. A signless one follows the Go type, but i1 is 0 or 1.
func (e *element) readsSigned(goSigned bool) bool {
	return e.signedness == ir.Signed || e.signedness == ir.Signless && goSigned
}

// append takes an x that suits.
func (e *element) append(numbers []num.Value, x reflect.Value) ([]num.Value, error) {
	if e.numbers == 1 {
		n, fits := e.number(x)
		if !fits {
			return nil, fmt.Errorf("%v does not fit %v", x, e.typ)
		}
		return append(numbers, n), nil
	}
	re, realFits := fromFloat(e.Format, real(x.Complex()), x.Type().Bits()/2)
	im, imaginaryFits := fromFloat(e.Format, imag(x.Complex()), x.Type().Bits()/2)
	if !realFits || !imaginaryFits {
		return nil, fmt.Errorf("%v does not fit complex<%v>", x, e.typ)
	}
	return append(numbers, re, im), nil
}

func (e *element) number(x reflect.Value) (n num.Value, fits bool) {
	switch width := e.Width; {
	case x.CanInt():
		i := x.Int()
		n = num.FromInt64(i, width)
		if e.readsSigned(true) {
			return n, width >= 64 || n.Int64(width) == i
		}
		return n, i >= 0 && i>>width == 0
	case x.CanUint():
		if e.readsSigned(false) {
			width = max(width-1, 0)
		}
		return num.Word(x.Uint()), x.Uint()>>width == 0
	case x.Kind() == reflect.Float32 && e.Format == num.F32 && math.IsNaN(x.Float()):
		// The way through a float64 would make a signalling NaN quiet.
		nan, _ := reflect.TypeAssert[float32](x.Convert(reflect.TypeFor[float32]()))
		return num.Word(uint64(math.Float32bits(nan))), true
	case x.CanFloat():
		return fromFloat(e.Format, x.Float(), x.Type().Bits())
	case x.Kind() == reflect.Bool:
		return num.Bool(x.Bool()), true
	case x.Type() == bitsType:
		n, _ = reflect.TypeAssert[num.Value](x)
		return n, n.Unsigned().BitLen() <= width
	case x.IsNil():
		return n, false
	default:
		// A signless type takes both readings, as there is no other Go type for either.
		i, _ := reflect.TypeAssert[*big.Int](x)
		n = num.FromBig(i, width)
		return n, integer(n, width, e.readsSigned(i.Sign() < 0)).Cmp(i) == 0
	}
}

func integer(n num.Value, width int, signed bool) *big.Int {
	if signed {
		return n.Signed(width)
	}
	return n.Unsigned()
}

// fromFloat converts a Go float of so many bits. A NaN keeps its own only in the same format.
func fromFloat(format *num.Format, x float64, bits int) (n num.Value, exact bool) {
	switch {
	case format == num.F64 && bits == 64:
		return num.Word(math.Float64bits(x)), true
	case format == num.F32 && bits == 32:
		return num.Word(uint64(math.Float32bits(float32(x)))), true
	}
	if n = format.FromFloat64(x); math.IsNaN(x) {
		return n, format.IsNaN(n)
	}
	return n, format.Float64(n) == x
}

// toFloat is the reverse of fromFloat.
func toFloat(format *num.Format, n num.Value, bits int) (x float64, exact bool) {
	switch {
	case format == num.F64 && bits == 64:
		return math.Float64frombits(n.Bits()), true
	case format == num.F32 && bits == 32:
		return float64(math.Float32frombits(uint32(n.Bits()))), true
	}
	x = format.Float64(n)
	return x, math.IsNaN(x) || format.FromFloat64(x).Equal(n) && (bits == 64 || float64(float32(x)) == x)
}

// set takes a dst that suits.
func (e *element) set(dst reflect.Value, numbers []num.Value) error {
	if e.numbers == 2 {
		return e.setComplex(dst, numbers[0], numbers[1])
	}
	if n := numbers[0]; !e.setNumber(dst, n) {
		text := n.AppendDecimal(nil, e.Width, e.readsSigned(!dst.CanUint()))
		if e.Format != nil {
			text = e.Format.AppendLiteral(nil, n)
		}
		return fmt.Errorf("%s : %v does not fit a Go %v", diag.Shorten(string(text)), e.typ, dst.Type())
	}
	return nil
}

func (e *element) setComplex(dst reflect.Value, re, im num.Value) error {
	x, realFits := toFloat(e.Format, re, dst.Type().Bits()/2)
	y, imaginaryFits := toFloat(e.Format, im, dst.Type().Bits()/2)
	if !realFits || !imaginaryFits {
		return fmt.Errorf("%v : complex<%v> does not fit a Go %v", complex(x, y), e.typ, dst.Type())
	}
	dst.SetComplex(complex(x, y))
	return nil
}

func (e *element) setNumber(dst reflect.Value, n num.Value) (fits bool) {
	switch width := e.Width; {
	case dst.CanInt():
		i := int64(n.Bits())
		if fits = n.Wide() == nil && i >= 0; e.readsSigned(true) {
			i = num.SignExtend(n.Bits(), min(width, 64))
			fits = num.FromInt64(i, width).Equal(n)
		}
		if fits = fits && !dst.OverflowInt(i); fits {
			dst.SetInt(i)
		}
	case dst.CanUint():
		negative := e.readsSigned(false) && n.IsNegative(width)
		if fits = !negative && n.Wide() == nil && !dst.OverflowUint(n.Bits()); fits {
			dst.SetUint(n.Bits())
		}
	case dst.Kind() == reflect.Float32 && e.Format == num.F32 && e.Format.IsNaN(n):
		dst.Set(reflect.ValueOf(math.Float32frombits(uint32(n.Bits()))).Convert(dst.Type()))
		return true
	case dst.CanFloat():
		var x float64
		if x, fits = toFloat(e.Format, n, dst.Type().Bits()); fits {
			dst.SetFloat(x)
		}
	case dst.Kind() == reflect.Bool:
		dst.SetBool(!n.IsZero())
		return true
	case dst.Type() == bitsType:
		dst.Set(reflect.ValueOf(n))
		return true
	default:
		dst.Set(reflect.ValueOf(integer(n, width, e.readsSigned(true))))
		return true
	}
	return fits
}
