package emit

import (
	"math"

	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

func (f *body) computed(op *ir.Op) {
	for i := range op.NumResults() {
		o, ok := op.Def().Compute(op, i)
		if !ok || !isEmittable(&o) {
			f.refuse(op, "it has no translation to LLVM IR for %v", op.Result(i).Type())
			return
		}
		var operands [num.MaxArity]llvm.Value
		for j := range operands {
			operands[j] = f.scalar(op, min(j, o.Kind.Arity()-1))
		}
		if out := f.layoutOf(op.Result(i).Type()); out.lane != nil {
			f.set(op.Result(i), f.computeLanes(op, &o, operands, out))
		} else {
			f.set(op.Result(i), f.compute(&o, operands, out.parts[0].typ))
		}
	}
}

func isEmittable(o *num.Operation) bool {
	if o.Kind == num.MulHighS || o.Kind == num.MulHighU {
		return 2*o.In.Width <= llvm.MaxIntWidth
	}
	return o.Rounding == num.NearestEven || o.Kind == num.TruncF || o.Kind == num.ExtF
}

// number returns a scalar operand that is about to be read.
func (f *body) number(op *ir.Op, i int) llvm.Value {
	if scalar, _ := ir.NumType(op.Operand(i).Type()); scalar.Width == 0 {
		return llvm.Int(types.I1, 0)
	}
	return f.scalar(op, i)
}

// compute builds what o.ApplyTo computes, wherever that is defined.
func (f *body) compute(o *num.Operation, operands [num.MaxArity]llvm.Value, out llvm.Type) llvm.Value {
	x, y := operands[0], operands[1]
	switch {
	case o.In.Width == 0 || o.Out.Width == 0:
		// There is only one value that the operands, or the result, can have.
		result, _ := o.Apply(num.Value{}, num.Value{})
		return &llvm.Number{Of: out, Bits: result}
	case o.Kind == num.Bitcast:
		return f.Bitcast(x, out)
	case o.In.Format != nil || o.Out.Format != nil:
		return f.computeFloat(o, operands[:o.Kind.Arity()], out)
	}
	switch o.Kind {
	case num.CmpI:
		return f.ICmp(o.IntPredicate, x, y)
	case num.ExtS, num.ExtU:
		return f.Resize(o.Kind, x, out)
	case num.Trunc:
		return f.Cast(num.Trunc, o.Flags, x, out)
	case num.MinS, num.MinU, num.MaxS, num.MaxU:
		return f.Select(f.ICmp(winsBy[o.Kind], x, y), x, y)
	case num.AddCarry:
		return f.ICmp(num.ULT, f.Binary(num.Add, x, y), x)
	case num.MulHighS:
		return f.highProduct(num.ExtS, x, y)
	case num.MulHighU:
		return f.highProduct(num.ExtU, x, y)
	case num.DivS:
		// If it is exact, LLVM 22 cannot compile a wide division by a power of two, and at -O0 it takes the least i64 for one.
		if divisor, _ := llvm.Known(y); o.In.Width > 2*f.c.Target().IndexWidth() || divisor == math.MinInt64 || llvm.Lanes(out) > 0 {
			return f.Binary(num.DivS, x, y)
		}
		return f.Flagged(num.DivS, o.Flags, x, y)
	case num.RemS:
		return f.remainder(x, y)
	case num.LeadingZeros, num.TrailingZeros, num.PopCount:
		return f.countBits(o.Kind, x)
	case num.PowS:
		// The helper branches on the exponent, which poison must not decide.
		return f.Call(f.power(out), x, f.Freeze(y))
	default:
		return f.Flagged(o.Kind, o.Flags, x, y)
	}
}

var winsBy = [...]num.IntPredicate{num.MinS: num.SLT, num.MinU: num.ULT, num.MaxS: num.SGT, num.MaxU: num.UGT}

func (f *body) highProduct(extension num.Kind, x, y llvm.Value) llvm.Value {
	width := llvm.Width(x.Type())
	double := llvm.IntType(2 * width)
	product := f.Binary(num.Mul, f.Resize(extension, x, double), f.Resize(extension, y, double))
	return f.Resize(num.ExtU, f.With(num.ShrU, product, int64(width)), x.Type())
}

// remainder keeps -1 from LLVM's srem, for which the least value by -1 is undefined. By 1 it is the same zero.
func (f *body) remainder(x, y llvm.Value) llvm.Value {
	if llvm.Width(x.Type()) == 1 {
		return llvm.Int(x.Type(), 0)
	}
	if divisor, ok := llvm.Known(y); !ok || divisor == -1 {
		y = f.Select(f.Is(y, num.EQ, -1), llvm.Int(y.Type(), 1), y)
	}
	return f.Binary(num.RemS, x, y)
}
