package num

import (
	"math"

	"github.com/assay/assay/num/internal/elementary"
)

// The transcendental functions are computed in float64. A narrower format rounds that again,
// which adds next to nothing to its own half ulp.

var unaryFunctions = [...]func(float64) float64{
	Exp: elementary.Exp, Exp2: elementary.Exp2, Expm1: elementary.Expm1,
	Log: elementary.Log, Log2: elementary.Log2, Log10: elementary.Log10, Log1p: elementary.Log1p,
	Sin: elementary.Sin, Cos: elementary.Cos, Tan: elementary.Tan,
	Asin: elementary.Asin, Acos: elementary.Acos, Atan: elementary.Atan,
	Sinh: elementary.Sinh, Cosh: elementary.Cosh, Tanh: elementary.Tanh,
	Asinh: elementary.Asinh, Acosh: elementary.Acosh, Atanh: elementary.Atanh,
	Cbrt: elementary.Cbrt, Erf: elementary.Erf, Erfc: elementary.Erfc,
}

func transcendental(kind Kind, x, y float64) float64 {
	switch {
	case kind == PowF:
		return elementary.Pow(x, y)
	case kind == Atan2:
		return elementary.Atan2(x, y)
	case math.IsNaN(x):
		return x
	default:
		return unaryFunctions[kind](x)
	}
}
