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

// suits reports whether a Go type is of the same sort as a number or a complex number.
func suits(t ir.Type, goType reflect.Type) bool {
	kind := goType.Kind()
	if pair, ok := t.(*ir.ComplexType); ok {
		_, ofFloats := pair.Elem().(*ir.FloatType)
		return ofFloats && (kind == reflect.Complex64 || kind == reflect.Complex128)
	}
	switch scalar, ok := ir.NumType(t); {
	case !ok || goType == bitsType:
		return ok
	case scalar.Format != nil:
		return kind == reflect.Float32 || kind == reflect.Float64
	default:
		return isSigned(goType) || isUnsigned(goType) || goType == bigType || kind == reflect.Bool && scalar.Width == 1
	}
}

// holdsAll takes a Go type that suits t.
func holdsAll(t ir.Type, goType reflect.Type) bool {
	if pair, ok := t.(*ir.ComplexType); ok {
		scalar, _ := ir.NumType(pair.Elem())
		return 2*scalar.Width <= goType.Bits()
	}
	if goType == bigType || goType == bitsType || goType.Kind() == reflect.Bool {
		return true
	}
	scalar, _ := ir.NumType(t)
	if signed := readsSigned(t, isSigned(goType)); scalar.Format == nil && signed != isSigned(goType) {
		return !signed && scalar.Width < goType.Bits()
	}
	return scalar.Width <= goType.Bits()
}

// readsSigned says how to read an integer type's bits. A signless one follows the Go type, but i1 is 0 or 1.
func readsSigned(t ir.Type, goSigned bool) bool {
	if integer, ok := t.(*ir.IntegerType); ok && integer.Signedness() != ir.Signless {
		return integer.Signedness() == ir.Signed
	}
	return goSigned && t != ir.I1
}

func appendElement(numbers []num.Value, t ir.Type, x reflect.Value) ([]num.Value, error) {
	if !suits(t, x.Type()) {
		return nil, mismatch(t, x.Type())
	}
	pair, ok := t.(*ir.ComplexType)
	if !ok {
		n, fits := number(t, x)
		if !fits {
			return nil, fmt.Errorf("%v does not fit %v", x, t)
		}
		return append(numbers, n), nil
	}
	scalar, _ := ir.NumType(pair.Elem())
	re, realFits := fromFloat(scalar.Format, real(x.Complex()))
	im, imaginaryFits := fromFloat(scalar.Format, imag(x.Complex()))
	if !realFits || !imaginaryFits {
		return nil, fmt.Errorf("%v does not fit %v", x, t)
	}
	return append(numbers, re, im), nil
}

func number(t ir.Type, x reflect.Value) (n num.Value, fits bool) {
	scalar, _ := ir.NumType(t)
	switch width := scalar.Width; {
	case x.CanInt():
		i := x.Int()
		n = num.FromInt64(i, width)
		if readsSigned(t, true) {
			return n, width >= 64 || n.Int64(width) == i
		}
		return n, i >= 0 && i>>width == 0
	case x.CanUint():
		if readsSigned(t, false) {
			width = max(width-1, 0)
		}
		return num.Word(x.Uint()), x.Uint()>>width == 0
	case x.CanFloat():
		return fromFloat(scalar.Format, x.Float())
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
		return n, integer(n, width, readsSigned(t, i.Sign() < 0)).Cmp(i) == 0
	}
}

func integer(n num.Value, width int, signed bool) *big.Int {
	if signed {
		return n.Signed(width)
	}
	return n.Unsigned()
}

func fromFloat(format *num.Format, x float64) (n num.Value, exact bool) {
	if n = format.FromFloat64(x); math.IsNaN(x) {
		return n, format.IsNaN(n)
	}
	return n, format.Float64(n) == x
}

// toFloat reports whether a Go float of so many bits holds n.
func toFloat(format *num.Format, n num.Value, bits int) (x float64, exact bool) {
	x = format.Float64(n)
	return x, math.IsNaN(x) || format.FromFloat64(x).Equal(n) && (bits == 64 || float64(float32(x)) == x)
}

// takeElement sets dst, which suits t, and returns the numbers that are left.
func takeElement(numbers []num.Value, t ir.Type, dst reflect.Value) ([]num.Value, error) {
	if pair, ok := t.(*ir.ComplexType); ok {
		return numbers[2:], setComplex(dst, pair.Elem(), numbers[0], numbers[1])
	}
	if n := numbers[0]; !setNumber(dst, t, n) {
		scalar, _ := ir.NumType(t)
		text := n.AppendDecimal(nil, scalar.Width, readsSigned(t, !dst.CanUint()))
		if scalar.Format != nil {
			text = scalar.Format.AppendLiteral(nil, n)
		}
		return nil, fmt.Errorf("%s : %v does not fit a Go %v", diag.Shorten(string(text)), t, dst.Type())
	}
	return numbers[1:], nil
}

func setComplex(dst reflect.Value, part ir.Type, re, im num.Value) error {
	scalar, _ := ir.NumType(part)
	x, realFits := toFloat(scalar.Format, re, dst.Type().Bits()/2)
	y, imaginaryFits := toFloat(scalar.Format, im, dst.Type().Bits()/2)
	if !realFits || !imaginaryFits {
		return fmt.Errorf("%v : complex<%v> does not fit a Go %v", complex(x, y), part, dst.Type())
	}
	dst.SetComplex(complex(x, y))
	return nil
}

func setNumber(dst reflect.Value, t ir.Type, n num.Value) (fits bool) {
	scalar, _ := ir.NumType(t)
	switch width := scalar.Width; {
	case dst.CanInt():
		i := int64(n.Bits())
		if fits = n.Wide() == nil && i >= 0; readsSigned(t, true) {
			i = num.SignExtend(n.Bits(), min(width, 64))
			fits = num.FromInt64(i, width).Equal(n)
		}
		if fits = fits && !dst.OverflowInt(i); fits {
			dst.SetInt(i)
		}
	case dst.CanUint():
		negative := readsSigned(t, false) && n.IsNegative(width)
		if fits = !negative && n.Wide() == nil && !dst.OverflowUint(n.Bits()); fits {
			dst.SetUint(n.Bits())
		}
	case dst.CanFloat():
		var x float64
		if x, fits = toFloat(scalar.Format, n, dst.Type().Bits()); fits {
			dst.SetFloat(x)
		}
	case dst.Kind() == reflect.Bool:
		dst.SetBool(!n.IsZero())
		return true
	case dst.Type() == bitsType:
		dst.Set(reflect.ValueOf(n))
		return true
	default:
		dst.Set(reflect.ValueOf(integer(n, width, readsSigned(t, true))))
		return true
	}
	return fits
}
