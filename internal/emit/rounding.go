package emit

import (
	"fmt"

	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/num"
)

// isTruncatedSingle reports whether a format is the leading bits of an f32. What
// is neither that nor native has at most 8 bits, and is converted by tables.
func isTruncatedSingle(format *num.Format) bool { return format == num.BF16 || format == num.TF32 }

// widen gives the same number in the working format.
func (f *body) widen(x llvm.Value, format *num.Format) llvm.Value {
	switch {
	case isNative(format):
		return x
	case isTruncatedSingle(format):
		single := f.With(num.Shl, f.Resize(num.ExtU, x, types.I32), int64(num.F32.Width-format.Width))
		return f.convert(f.Bitcast(single, types.Float), num.F32, working(format), 0)
	default:
		return f.lookUp(num.Operation{Kind: num.ExtF, In: format.Type(), Out: working(format).Type()}, x, 0)
	}
}

// convert goes from one native format to another, to nearest even.
func (f *body) convert(x llvm.Value, from, to *num.Format, flags num.Flags) llvm.Value {
	switch {
	case from == to:
		return x
	case from.Width < to.Width:
		return f.Cast(num.ExtF, flags, x, llvm.Like(x.Type(), llvm.NumberType(to.Type())))
	default:
		return f.Cast(num.TruncF, flags, x, llvm.Like(x.Type(), llvm.NumberType(to.Type())))
	}
}

// round goes from a native format to any format, rounding once.
func (f *body) round(x llvm.Value, from, to *num.Format, mode num.Rounding, flags num.Flags) llvm.Value {
	switch {
	case isTruncatedSingle(to):
		return f.truncateSingle(f.oddSingle(x, from), to, mode)
	case !isNative(to):
		// Two bits past the precision decide any rounding. The least f8E8M0FNU is a subnormal f32, and needs a third.
		dropped := num.F32.Precision() - 1 - max(to.Precision()+1, 3)
		index := f.shiftToOdd(f.oddSingle(x, from), llvm.Int(types.I32, int64(dropped)), llvm.IntType(num.F32.Width-dropped))
		return f.lookUp(num.Operation{Kind: num.TruncF, Rounding: mode, In: num.F32.Type(), Out: to.Type()}, index, dropped)
	case mode == num.NearestEven || from.Width <= to.Width:
		return f.convert(x, from, to, flags)
	default:
		return f.roundDirected(x, from, to, mode)
	}
}

// nearest is a number rounded to nearest even, with how that moved it.
type nearest struct {
	bits     llvm.Value
	widened  llvm.Value // in the format that it came from
	negative llvm.Value
	// grew and shrank compare the magnitudes. Both are false if nothing was lost, and for NaN.
	grew, shrank llvm.Value
}

func (f *body) roundNearest(x llvm.Value, from, to *num.Format) nearest {
	rounded := f.convert(x, from, to, 0)
	n := nearest{bits: f.bitsOf(rounded, to), widened: f.convert(rounded, to, from, 0)}
	n.negative = f.Is(n.bits, num.SLT, 0)
	rose, fell := f.FCmp(num.FOGT, 0, n.widened, x), f.FCmp(num.FOLT, 0, n.widened, x)
	n.grew, n.shrank = f.Select(n.negative, fell, rose), f.Select(n.negative, rose, fell)
	return n
}

// roundDirected corrects the nearest number by a step, and so never touches the processor's rounding mode.
func (f *body) roundDirected(x llvm.Value, from, to *num.Format, mode num.Rounding) llvm.Value {
	n, t := f.roundNearest(x, from, to), llvm.NumberType(to.Type())
	inner := f.Select(n.grew, f.neighbour(n.bits, to, -1), n.bits)
	outer := f.Select(n.shrank, f.neighbour(n.bits, to, 1), n.bits)
	switch mode {
	case num.Downward:
		return f.Bitcast(f.Select(n.negative, outer, inner), t)
	case num.Upward:
		return f.Bitcast(f.Select(n.negative, inner, outer), t)
	case num.NearestAway:
		beyond := f.convert(f.Bitcast(outer, t), to, from, 0)
		tie := f.FCmp(num.FOEQ, 0, f.Binary(num.SubF, x, n.widened), f.Binary(num.SubF, beyond, x))
		return f.Bitcast(f.Select(tie, outer, n.bits), t)
	default:
		return f.Bitcast(inner, t)
	}
}

// neighbour gives the bits of the number whose magnitude is one step greater or less.
func (f *body) neighbour(bits llvm.Value, format *num.Format, step int64) llvm.Value {
	if format != num.F80 {
		return f.With(num.Add, bits, step)
	}
	// An f80 stores its leading one. Carries must pass through that bit, which is then set unless the exponent is zero.
	const leadingPlace, exponentMask = 63, 0x7FFF
	leading := &llvm.Number{Of: bits.Type(), Bits: num.Word(1 << leadingPlace)}
	without := func(x llvm.Value) llvm.Value { return f.Binary(num.Xor, f.Binary(num.Or, x, leading), leading) }
	if bits = without(bits); step > 0 {
		bits = f.Binary(num.Or, bits, leading)
	}
	bits = f.With(num.Add, bits, step)
	subnormal := f.Is(f.With(num.And, f.With(num.ShrU, bits, leadingPlace+1), exponentMask), num.EQ, 0)
	return f.Select(subnormal, without(bits), f.Binary(num.Or, bits, leading))
}

// oddSingle gives the bits of x as an f32, or else of the odd one of the two
// around it. Rounding that to a narrower format gives what rounding x would.
func (f *body) oddSingle(x llvm.Value, from *num.Format) llvm.Value {
	if from.Width <= num.F32.Width {
		return f.bitsOf(f.convert(x, from, num.F32, 0), num.F32)
	}
	n := f.roundNearest(x, from, num.F32)
	inner := f.Binary(num.Sub, n.bits, f.Resize(num.ExtU, n.grew, types.I32))
	return f.Binary(num.Or, inner, f.Resize(num.ExtU, f.Binary(num.Or, n.grew, n.shrank), types.I32))
}

// truncateSingle rounds the bits of an f32 to its leading ones.
func (f *body) truncateSingle(bits llvm.Value, to *num.Format, mode num.Rounding) llvm.Value {
	dropped := int64(num.F32.Width - to.Width)
	half := int64(1) << (dropped - 1)
	nothing, almostOne := llvm.Int(types.I32, 0), llvm.Int(types.I32, 2*half-1)
	var bias llvm.Value
	switch mode {
	case num.NearestEven:
		bias = f.With(num.Add, f.With(num.And, f.With(num.ShrU, bits, dropped), 1), half-1)
	case num.NearestAway:
		bias = llvm.Int(types.I32, half)
	case num.Downward:
		bias = f.Select(f.Is(bits, num.SLT, 0), almostOne, nothing)
	case num.Upward:
		bias = f.Select(f.Is(bits, num.SLT, 0), nothing, almostOne)
	case num.TowardZero:
		bias = nothing
	}
	t, single := llvm.NumberType(to.Type()), f.Bitcast(bits, types.Float)
	rounded := f.Resize(num.ExtU, f.With(num.ShrU, f.Binary(num.Add, bits, bias), dropped), t)
	return f.Select(f.FCmp(num.FUNO, 0, single, single), &llvm.Number{Of: t, Bits: to.NaN()}, rounded)
}

// lookUp computes a unary operation from a table of its results. Its operand is index shifted left by shift.
func (f *body) lookUp(o num.Operation, index llvm.Value, shift int) llvm.Value {
	l := f.numberLayout(o.Out)
	t := l.parts[0].typ
	table := f.data(fmt.Sprintf("%s%v.%v.%v.%d", ownPrefix, o.Kind, o.In.Format, o.Out.Format, o.Rounding), func() *llvm.Literal {
		return llvm.Array(t, 1<<llvm.Width(index.Type()), func(i int) num.Value {
			result, _ := o.Apply(num.Word(uint64(i)<<shift), num.Value{})
			return result
		})
	})
	// Freezing makes poison pick some entry, where it would otherwise be a wild address.
	return f.Load(t, f.Element(t, table, f.Resize(num.ExtU, f.Freeze(index), types.I64)), l.accessAlignment())
}
