package emit

import (
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/num"
)

// mathName returns what C and LLVM call a kind from AbsF on.
func mathName(kind num.Kind) string {
	if kind == num.RoundToZero {
		return "trunc"
	}
	return kind.String()
}

// transcendental works in f64 for every format, as num does. The libm routines for f32 are less accurate.
func (f *body) transcendental(o *num.Operation, operands []llvm.Value) llvm.Value {
	in, name := o.In.Format, mathName(o.Kind)
	for i, x := range operands {
		operands[i] = f.convert(f.widen(x, in), working(in), num.F64, 0)
	}
	switch o.Kind {
	case num.Expm1, num.Log1p, num.Asinh, num.Acosh, num.Atanh, num.Cbrt, num.Erf, num.Erfc:
		// LLVM has no intrinsic for these. To keep errno right it may branch on the argument, which so must not be poison.
		operands[0] = f.Freeze(operands[0])
	default:
		name = floatIntrinsic(name, num.F64)
	}
	return f.round(f.invokeFast(name, types.Double, o.Flags, operands...), num.F64, in, num.NearestEven, 0)
}

// multiplyAdd rounds once. For a format narrower than f32 it gives the odd neighbour of an inexact f64 sum to the last rounding.
func (f *body) multiplyAdd(o *num.Operation, operands []llvm.Value) llvm.Value {
	in := o.In.Format
	if in.Width >= num.F32.Width {
		return f.invokeFast(floatIntrinsic("fma", in), operands[0].Type(), o.Flags, operands...)
	}
	double := func(x llvm.Value) llvm.Value { return f.convert(f.widen(x, in), working(in), num.F64, 0) }
	minus := func(x, y llvm.Value) llvm.Value { return f.Binary(num.SubF, x, y) }
	product, addend := f.Binary(num.MulF, double(operands[0]), double(operands[1])), double(operands[2])
	sum := f.Binary(num.AddF, product, addend)
	ofAddend := minus(sum, product)
	lost := f.Binary(num.AddF, minus(product, minus(sum, ofAddend)), minus(addend, ofAddend))

	bits := f.bitsOf(sum, num.F64)
	grew := f.With(num.ShrU, f.Binary(num.Xor, bits, f.bitsOf(lost, num.F64)), int64(num.F64.Width-1))
	odd := f.Bitcast(f.With(num.Or, f.Binary(num.Sub, bits, grew), 1), types.Double)
	inexact := f.FCmp(num.FONE, 0, lost, &llvm.Number{Of: types.Double})
	return f.round(f.Select(inexact, odd, sum), num.F64, in, num.NearestEven, 0)
}

// replaceSign builds AbsF or CopySign.
func (f *body) replaceSign(o *num.Operation, operands []llvm.Value) llvm.Value {
	x := operands[0]
	if isNative(o.In.Format) {
		return f.invokeFast(floatIntrinsic(mathName(o.Kind), o.In.Format), x.Type(), o.Flags, operands...)
	}
	wrong := x
	if o.Kind == num.CopySign {
		wrong = f.Binary(num.Xor, x, operands[1])
	}
	return f.Select(f.Is(wrong, num.SLT, 0), f.negate(o, x), x)
}

// countBits builds LeadingZeros, TrailingZeros or PopCount.
func (f *body) countBits(kind num.Kind, x llvm.Value) llvm.Value {
	name := "llvm." + kind.String() + "." + llvm.Lane(x.Type()).String()
	if kind == num.PopCount {
		return f.invoke(name, x.Type(), x)
	}
	return f.invoke(name, x.Type(), x, llvm.Int(types.I1, 0)) // zero is not poison
}

// power returns the helper that computes PowS on t, by squaring.
func (w *worker) power(t llvm.Type) *llvm.Callee {
	return w.helper("power."+t.String(), types.NewFunc(t, t, t), func(f *body, _ *llvm.Callee, args []llvm.Value) {
		base, exponent, one := args[0], args[1], llvm.Int(t, 1)
		isUnit := f.Binary(num.Or, f.Is(base, num.EQ, 1), f.Is(base, num.EQ, -1))
		f.If(f.Is(exponent, num.SLT, 0), func() {
			f.Ret(f.Select(isUnit, f.Select(f.Resize(num.ExtU, exponent, types.I1), base, one), llvm.Int(t, 0)))
		})
		length := f.Binary(num.Sub, llvm.I64(int64(llvm.Width(t))), f.Resize(num.ExtU, f.countBits(num.LeadingZeros, exponent), types.I64))
		f.Ret(f.Loop(length, []llvm.Value{one, base, exponent}, func(_ llvm.Value, carried []llvm.Value) []llvm.Value {
			result, square, rest := carried[0], carried[1], carried[2]
			factor := f.Select(f.Resize(num.ExtU, rest, types.I1), square, one)
			return []llvm.Value{f.Binary(num.Mul, result, factor), f.Binary(num.Mul, square, square), f.With(num.ShrU, rest, 1)}
		})[0])
	})
}
