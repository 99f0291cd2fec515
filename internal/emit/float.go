package emit

import (
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// isNative reports whether LLVM computes in a format. Values of the others are
// held as integers, widened for each operation, and rounded back.
func isNative(format *num.Format) bool {
	return format == num.F32 || format == num.F64 || format == num.F16 || format == num.F80 || format == num.F128
}

// working returns the native format that stands in for another. It has so much
// more precision and range that rounding a result again is as good as rounding it once.
func working(format *num.Format) *num.Format {
	switch {
	case isNative(format):
		return format
	case format == num.BF16:
		return num.F32
	default:
		return num.F64
	}
}

func (f *body) computeFloat(o *num.Operation, operands []llvm.Value, out llvm.Type) llvm.Value {
	in, x, y := o.In.Format, operands[0], operands[len(operands)-1]
	switch o.Kind {
	case num.SIToF, num.UIToF:
		return f.fromInteger(o, x, out)
	case num.NegF:
		return f.negate(o, x)
	case num.AbsF, num.CopySign:
		return f.replaceSign(o, operands)
	case num.FMA:
		return f.multiplyAdd(o, operands)
	default:
		if o.Kind.IsTranscendental() {
			return f.transcendental(o, operands)
		}
	}
	work := working(in)
	if x = f.widen(x, in); o.Kind.Arity() == 2 {
		y = f.widen(y, in)
	}
	switch o.Kind {
	case num.CmpF:
		return f.FCmp(o.FloatPredicate, o.Flags, x, y)
	case num.FToSI, num.FToUI:
		return f.toInteger(o.Kind, x, out)
	case num.ExtF, num.TruncF:
		return f.round(x, work, o.Out.Format, o.Rounding, o.Flags)
	case num.MaximumF, num.MinimumF, num.MaxNumF, num.MinNumF:
		x = f.extremum(o, work, x, y)
	case num.Sqrt, num.RoundEven, num.Floor, num.Ceil, num.RoundToZero, num.RoundAway:
		x = f.invokeFast(floatIntrinsic(mathName(o.Kind), work), x.Type(), o.Flags, x)
	default:
		x = f.Flagged(o.Kind, o.Flags, x, y)
	}
	return f.round(x, work, in, num.NearestEven, 0)
}

func (f *body) negate(o *num.Operation, x llvm.Value) llvm.Value {
	switch format := o.In.Format; {
	case isNative(format):
		return f.Negate(o.Flags, x)
	case isTruncatedSingle(format):
		return f.With(num.Xor, x, 1<<(format.Width-1))
	default:
		return f.lookUp(num.Operation{Kind: num.NegF, In: o.In, Out: o.Out}, x, 0)
	}
}

// extremumNames leaves out llvm.maxnum, which may give either zero, and NaN for a signalling one.
var extremumNames = [...]string{num.MaximumF: "maximum", num.MinimumF: "minimum", num.MaxNumF: "maximumnum", num.MinNumF: "minimumnum"}

func (f *body) extremum(o *num.Operation, format *num.Format, x, y llvm.Value) llvm.Value {
	if format == num.F32 || format == num.F64 {
		return f.invokeFast(floatIntrinsic(extremumNames[o.Kind], format), x.Type(), o.Flags, x, y)
	}
	// For other formats the intrinsics call routines that only a recent libm has.
	better, preferredSign := num.FOGT, num.SGE
	if o.Kind == num.MinimumF || o.Kind == num.MinNumF {
		better, preferredSign = num.FOLT, num.SLT
	}
	decidingNaN := x
	if o.Kind == num.MaxNumF || o.Kind == num.MinNumF {
		decidingNaN = y
	}
	winsTie := f.Binary(num.And, f.FCmp(num.FOEQ, 0, x, y), f.Is(f.bitsOf(x, format), preferredSign, 0))
	wins := f.Binary(num.Or, f.FCmp(better, 0, x, y), winsTie)
	return f.Select(f.Binary(num.Or, wins, f.FCmp(num.FUNO, 0, decidingNaN, decidingNaN)), x, y)
}

func (f *body) bitsOf(x llvm.Value, format *num.Format) llvm.Value {
	return f.Bitcast(x, llvm.IntType(format.Width))
}

// widestCalled is the widest integer for which LLVM calls a routine to convert. Beyond it LLVM 22
// has code of its own, which from an integer overflows and rounds wrongly.
const widestCalled = 128

// widestConverted is the widest integer that libgcc has such routines for.
func (f *body) widestConverted() int {
	if f.machine.Arch == ir.I386 {
		return 64
	}
	return widestCalled
}

func (f *body) toInteger(kind num.Kind, x llvm.Value, out llvm.Type) llvm.Value {
	if width := llvm.Width(out); f.widestConverted() < width && width <= widestCalled {
		return f.Resize(num.ExtU, f.Cast(kind, 0, x, llvm.IntType(2*widestCalled)), out)
	}
	return f.Cast(kind, 0, x, out)
}

func (f *body) fromInteger(o *num.Operation, x llvm.Value, out llvm.Type) llvm.Value {
	format := o.Out.Format
	if isNative(format) && o.In.Width <= f.widestConverted() {
		if format == num.F16 && o.In.Width > 16 {
			x = f.clampForHalf(o.Kind, x)
		}
		return f.Cast(o.Kind, 0, x, out)
	}
	// A narrow format is reached through an f64 that is exact, or else odd.
	work, kept := format, f.widestConverted()
	if format.Width < num.F64.Width {
		work, kept = num.F64, num.F64.Precision()
	} else if format.Width > num.F64.Width {
		kept = widestCalled
	}
	var converted llvm.Value
	switch {
	case o.In.Width <= min(kept, f.widestConverted()):
		converted = f.Cast(o.Kind, 0, x, llvm.NumberType(work.Type()))
	case o.Kind == num.UIToF:
		converted = f.fromMagnitude(x, work, kept)
	default:
		negative := f.Is(x, num.SLT, 0)
		magnitude := f.fromMagnitude(f.Select(negative, f.Binary(num.Sub, llvm.Int(x.Type(), 0), x), x), work, kept)
		converted = f.Select(negative, f.Negate(0, magnitude), magnitude)
	}
	return f.round(converted, work, format, num.NearestEven, 0)
}

// clampForHalf brings an integer within ±65535, which is infinite as an f16 too. Otherwise LLVM 22 takes
// the conversion of a large number with few significant bits for exact, and loses the infinity when it is widened.
func (f *body) clampForHalf(kind num.Kind, x llvm.Value) llvm.Value {
	const most = 1<<16 - 1
	if kind == num.UIToF {
		return f.Select(f.Is(x, num.UGT, most), llvm.Int(x.Type(), most), x)
	}
	x = f.Select(f.Is(x, num.SGT, most), llvm.Int(x.Type(), most), x)
	return f.Select(f.Is(x, num.SLT, -most), llvm.Int(x.Type(), -most), x)
}

// fromMagnitude converts the leading bits of an unsigned integer, setting the last if any after it is set.
func (f *body) fromMagnitude(x llvm.Value, format *num.Format, kept int) llvm.Value {
	t := llvm.IntType(max(llvm.Width(x.Type()), kept))
	x = f.Resize(num.ExtU, x, t)
	zeros := f.countBits(num.LeadingZeros, x)
	excess := f.Binary(num.Sub, llvm.Int(t, int64(llvm.Width(t)-kept)), zeros)
	excess = f.Select(f.Is(excess, num.SGT, 0), excess, llvm.Int(t, 0))
	leading := f.shiftToOdd(x, excess, llvm.IntType(kept))
	scaled := func(n, exponent llvm.Value) llvm.Value {
		converted := f.Cast(num.UIToF, 0, n, llvm.NumberType(format.Type()))
		return f.invoke(floatIntrinsic("ldexp", format)+".i32", converted.Type(), converted, f.Resize(num.ExtU, exponent, types.I32))
	}
	if kept <= f.widestConverted() {
		return scaled(leading, excess)
	}
	// The format holds each half exactly, so only their sum is rounded.
	high, low := f.Resize(num.ExtU, f.With(num.ShrU, leading, 64), types.I64), f.Resize(num.ExtU, leading, types.I64)
	return f.Binary(num.AddF, scaled(high, f.With(num.Add, excess, 64)), scaled(low, excess))
}

// shiftToOdd shifts x right into a narrower type, and sets the low bit if a set bit was lost.
func (f *body) shiftToOdd(x, count llvm.Value, to llvm.Type) llvm.Value {
	shifted := f.Binary(num.ShrU, x, count)
	lost := f.ICmp(num.NE, f.Binary(num.Shl, shifted, count), x)
	return f.Binary(num.Or, f.Resize(num.ExtU, shifted, to), f.Resize(num.ExtU, lost, to))
}
