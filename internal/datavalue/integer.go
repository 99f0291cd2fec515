package datavalue

import (
	"fmt"
	"math/big"
	"reflect"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/ir"
)

var bigInteger = reflect.TypeFor[*big.Int]()

func encodeInteger(c *ir.Context, t ir.Type, x reflect.Value) (ir.Attr, error) {
	n := new(big.Int)
	switch {
	case x.CanInt():
		n.SetInt64(x.Int())
	case x.CanUint():
		n.SetUint64(x.Uint())
	case x.Type() != bigInteger || !x.CanInterface():
		return nil, mismatch(t, x.Type())
	case x.IsNil():
		return nil, fmt.Errorf("nil cannot be %v", t)
	default:
		n = x.Interface().(*big.Int)
	}
	if digits, fits := data.IntegerConstant(c, n); fits {
		return digits, nil
	}
	return nil, fmt.Errorf("a constant %v has at most %d digits", t, data.MaxDigits)
}

func decodeInteger(t ir.Type, n *big.Int, dst reflect.Value) error {
	switch {
	case dst.Type() == bigInteger:
		dst.Set(reflect.ValueOf(n))
	case dst.CanInt() && n.IsInt64() && !dst.OverflowInt(n.Int64()):
		dst.SetInt(n.Int64())
	case dst.CanUint() && n.IsUint64() && !dst.OverflowUint(n.Uint64()):
		dst.SetUint(n.Uint64())
	case dst.CanInt() || dst.CanUint():
		return fmt.Errorf("%.200s does not fit a Go %v", n.String(), dst.Type())
	default:
		return mismatch(t, dst.Type())
	}
	return nil
}
