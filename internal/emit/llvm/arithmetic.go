package llvm

import (
	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/num"
)

// Binary is Flagged with no flags.
func (b *Builder) Binary(kind num.Kind, x, y Value) Value { return b.Flagged(kind, 0, x, y) }

// Flagged builds the instruction for a kind from Add to ShrU or from AddF to RemF.
func (b *Builder) Flagged(kind num.Kind, flags num.Flags, x, y Value) Value {
	t, exact := x.Type(), flags&num.Exact != 0
	switch kind {
	case num.Add:
		return add(b, &ir.InstAdd{X: x, Y: y, Typ: t, OverflowFlags: overflowFlags(flags)})
	case num.Sub:
		return add(b, &ir.InstSub{X: x, Y: y, Typ: t, OverflowFlags: overflowFlags(flags)})
	case num.Mul:
		return add(b, &ir.InstMul{X: x, Y: y, Typ: t, OverflowFlags: overflowFlags(flags)})
	case num.Shl:
		return add(b, &ir.InstShl{X: x, Y: y, Typ: t, OverflowFlags: overflowFlags(flags)})
	case num.DivS:
		return add(b, &ir.InstSDiv{X: x, Y: y, Typ: t, Exact: exact})
	case num.DivU:
		return add(b, &ir.InstUDiv{X: x, Y: y, Typ: t, Exact: exact})
	case num.ShrS:
		return add(b, &ir.InstAShr{X: x, Y: y, Typ: t, Exact: exact})
	case num.ShrU:
		return add(b, &ir.InstLShr{X: x, Y: y, Typ: t, Exact: exact})
	case num.RemS:
		return add(b, &ir.InstSRem{X: x, Y: y, Typ: t})
	case num.RemU:
		return add(b, &ir.InstURem{X: x, Y: y, Typ: t})
	case num.And:
		return add(b, &ir.InstAnd{X: x, Y: y, Typ: t})
	case num.Or:
		return add(b, &ir.InstOr{X: x, Y: y, Typ: t})
	case num.Xor:
		return add(b, &ir.InstXor{X: x, Y: y, Typ: t})
	case num.AddF:
		return add(b, &ir.InstFAdd{X: x, Y: y, Typ: t, FastMathFlags: fastMathFlags(flags)})
	case num.SubF:
		return add(b, &ir.InstFSub{X: x, Y: y, Typ: t, FastMathFlags: fastMathFlags(flags)})
	case num.MulF:
		return add(b, &ir.InstFMul{X: x, Y: y, Typ: t, FastMathFlags: fastMathFlags(flags)})
	case num.DivF:
		return add(b, &ir.InstFDiv{X: x, Y: y, Typ: t, FastMathFlags: fastMathFlags(flags)})
	case num.RemF:
		return add(b, &ir.InstFRem{X: x, Y: y, Typ: t, FastMathFlags: fastMathFlags(flags)})
	default:
		panic("llvm: no binary instruction for " + kind.String())
	}
}

// With is Binary with a constant on the right.
func (b *Builder) With(kind num.Kind, x Value, y int64) Value {
	return b.Binary(kind, x, Int(x.Type(), y))
}

// Sum adds two indices that do not overflow. It builds nothing where constants decide the result.
func (b *Builder) Sum(x, y Value) Value {
	m, xKnown := Known(x)
	n, yKnown := Known(y)
	switch {
	case xKnown && yKnown:
		return Int(x.Type(), m+n)
	case xKnown && m == 0:
		return y
	case yKnown && n == 0:
		return x
	}
	return b.Flagged(num.Add, num.NSW, x, y)
}

// Product multiplies as Sum adds.
func (b *Builder) Product(x, y Value) Value {
	m, xKnown := Known(x)
	n, yKnown := Known(y)
	switch {
	case xKnown && yKnown:
		return Int(x.Type(), m*n)
	case xKnown && m == 1, yKnown && n == 0:
		return y
	case yKnown && n == 1, xKnown && m == 0:
		return x
	}
	return b.Flagged(num.Mul, num.NSW, x, y)
}

// Negate flips the sign of a float.
func (b *Builder) Negate(flags num.Flags, x Value) Value {
	return add(b, &ir.InstFNeg{X: x, Typ: x.Type(), FastMathFlags: fastMathFlags(flags)})
}

var intPredicates = [...]enum.IPred{
	num.EQ: enum.IPredEQ, num.NE: enum.IPredNE,
	num.SLT: enum.IPredSLT, num.SLE: enum.IPredSLE, num.SGT: enum.IPredSGT, num.SGE: enum.IPredSGE,
	num.ULT: enum.IPredULT, num.ULE: enum.IPredULE, num.UGT: enum.IPredUGT, num.UGE: enum.IPredUGE,
}

// ICmp compares two integers.
func (b *Builder) ICmp(p num.IntPredicate, x, y Value) Value {
	return add(b, &ir.InstICmp{Pred: intPredicates[p], X: x, Y: y, Typ: Like(x.Type(), types.I1)})
}

// Is compares an integer with a constant.
func (b *Builder) Is(x Value, p num.IntPredicate, y int64) Value {
	return b.ICmp(p, x, Int(x.Type(), y))
}

var floatPredicates = [...]enum.FPred{
	num.FFalse: enum.FPredFalse, num.FTrue: enum.FPredTrue, num.FORD: enum.FPredORD, num.FUNO: enum.FPredUNO,
	num.FOEQ: enum.FPredOEQ, num.FONE: enum.FPredONE, num.FUEQ: enum.FPredUEQ, num.FUNE: enum.FPredUNE,
	num.FOGT: enum.FPredOGT, num.FOGE: enum.FPredOGE, num.FOLT: enum.FPredOLT, num.FOLE: enum.FPredOLE,
	num.FUGT: enum.FPredUGT, num.FUGE: enum.FPredUGE, num.FULT: enum.FPredULT, num.FULE: enum.FPredULE,
}

// FCmp compares two floats.
func (b *Builder) FCmp(p num.FloatPredicate, flags num.Flags, x, y Value) Value {
	return add(b, &ir.InstFCmp{Pred: floatPredicates[p], X: x, Y: y, Typ: Like(x.Type(), types.I1), FastMathFlags: fastMathFlags(flags)})
}

// Resize extends an integer, as ExtS or ExtU, or truncates it, whichever gives the width.
func (b *Builder) Resize(extension num.Kind, x Value, to Type) Value {
	switch from := Width(x.Type()); {
	case from == Width(to):
		return x
	case from > Width(to):
		extension = num.Trunc
	}
	if n, ok := x.(*Number); ok {
		resize := num.Operation{Kind: extension, In: num.Type{Width: Width(n.Of)}, Out: num.Type{Width: Width(to)}}
		bits, _ := resize.Apply(n.Bits, num.Value{})
		return &Number{to, bits}
	}
	return b.Cast(extension, 0, x, to)
}

// Bitcast gives the bits of x another type of the same width.
func (b *Builder) Bitcast(x Value, to Type) Value {
	if from := x.Type(); from == to || from.Equal(to) {
		return x
	}
	return b.Cast(num.Bitcast, 0, x, to)
}

// flaggedCast is a cast with flags that are newer than llir.
type flaggedCast struct {
	local
	flags num.Flags
}

// Cast builds the instruction for a kind from ExtS to Bitcast.
func (b *Builder) Cast(kind num.Kind, flags num.Flags, x Value, to Type) Value {
	cast := newCast(kind, x, to)
	if flags != 0 && (kind == num.Trunc || kind == num.ExtF || kind == num.TruncF) {
		cast = &flaggedCast{cast, flags}
	}
	return add(b, cast)
}

func newCast(kind num.Kind, x Value, to Type) local {
	switch kind {
	case num.ExtS:
		return &ir.InstSExt{From: x, To: to}
	case num.ExtU:
		return &ir.InstZExt{From: x, To: to}
	case num.Trunc:
		return &ir.InstTrunc{From: x, To: to}
	case num.ExtF:
		return &ir.InstFPExt{From: x, To: to}
	case num.TruncF:
		return &ir.InstFPTrunc{From: x, To: to}
	case num.SIToF:
		return &ir.InstSIToFP{From: x, To: to}
	case num.UIToF:
		return &ir.InstUIToFP{From: x, To: to}
	case num.FToSI:
		return &ir.InstFPToSI{From: x, To: to}
	case num.FToUI:
		return &ir.InstFPToUI{From: x, To: to}
	case num.Bitcast:
		return &ir.InstBitCast{From: x, To: to}
	default:
		panic("llvm: no cast instruction for " + kind.String())
	}
}

type flagName[F any] struct {
	flag num.Flags
	name F
}

var (
	overflowNames = []flagName[enum.OverflowFlag]{{num.NUW, enum.OverflowFlagNUW}, {num.NSW, enum.OverflowFlagNSW}}
	fastMathNames = []flagName[enum.FastMathFlag]{
		{num.Reassoc, enum.FastMathFlagReassoc}, {num.NoNaN, enum.FastMathFlagNNaN}, {num.NoInf, enum.FastMathFlagNInf},
		{num.NoSignedZeros, enum.FastMathFlagNSZ}, {num.AllowReciprocal, enum.FastMathFlagARcp},
		{num.Contract, enum.FastMathFlagContract}, {num.ApproxFunc, enum.FastMathFlagAFn},
	}
)

func overflowFlags(flags num.Flags) []enum.OverflowFlag { return named(overflowNames, flags) }
func fastMathFlags(flags num.Flags) []enum.FastMathFlag { return named(fastMathNames, flags) }

func named[F any](table []flagName[F], flags num.Flags) (names []F) {
	for _, entry := range table {
		if flags&entry.flag != 0 {
			names = append(names, entry.name)
		}
	}
	return names
}
