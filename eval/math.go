package eval

import (
	"cmp"
	"math"

	"github.com/assay/assay/num"
)

// apply does the work of the instructions that need a call, as opFMAF64 does on some processors. It reports whether it could.
func (m *machine) apply(in *instr, w frame[uint64]) bool {
	if in.op >= opAlloc {
		return m.manage(in, w)
	}
	if in.op == opApplyPair {
		return applyPair(in, w)
	}
	b, c, d := w.at(in.b), w.at(in.c), w.at(in.d)
	if in.op == opFMAF64 && setF64(w.at(in.a), math.FMA(f64(b), f64(c), f64(d))) {
		return true
	}
	result, outcome := in.step.operation.ApplyTo(num.Word(*b), num.Word(*c), num.Word(*d))
	if outcome == num.Defined {
		*w.at(in.a) = result.Bits()
	}
	return outcome == num.Defined
}

// specialize gives an opApply an opcode of its own, if the operation has one.
func (in *instr) specialize(o *num.Operation) {
	format := cmp.Or(o.In.Format, o.Out.Format)
	if format != num.F64 && format != num.F32 || o.Rounding != num.NearestEven {
		return
	}
	sized := func(forF64 opcode) opcode {
		if format == num.F32 {
			return forF64 + 1
		}
		return forF64
	}
	rounds := func(positive, negative float64) {
		in.op, in.k, in.limit = sized(opWholeF64), math.Float64bits(positive), math.Float64bits(negative)
	}
	setsSign := func(kept, copied, flipped uint64) {
		if o.Flags&(num.NoNaN|num.NoInf) == 0 { // it looks at no number
			in.op, in.mask, in.k, in.limit = opSetSign, kept, copied, flipped
		}
	}
	const always, never, fromHalf = 0, 1, 0.5 - 0x1p-54
	switch sign := signBit(o.In.Width); o.Kind {
	case num.Sqrt:
		in.op = sized(opSqrtF64)
	case num.FMA:
		in.op = sized(opFMAF64)
	case num.Floor:
		rounds(never, always)
	case num.Ceil:
		rounds(always, never)
	case num.RoundToZero:
		rounds(never, never)
	case num.RoundAway:
		rounds(fromHalf, fromHalf)
	case num.ExtF:
		if o.In.Format == num.F32 && o.Out.Format == num.F64 {
			in.op = opWiden
		}
	case num.TruncF:
		if o.In.Format == num.F64 && o.Out.Format == num.F32 {
			in.op = opNarrow
		}
	case num.SIToF:
		in.op, in.k = sized(opFromIntegerF64), sign
	case num.UIToF:
		if o.In.Width < 64 {
			in.op = sized(opFromIntegerF64)
		}
	case num.FToSI:
		bound := math.Ldexp(1, o.Out.Width-1)
		in.op, in.k, in.limit, in.mask = sized(opToIntegerF64), math.Float64bits(-bound), math.Float64bits(bound), num.Mask(o.Out.Width)
	case num.FToUI:
		bound := math.Ldexp(1, min(o.Out.Width, 63))
		in.op, in.k, in.limit, in.mask = sized(opToIntegerF64), math.Float64bits(-1), math.Float64bits(bound), allBits
	case num.AbsF:
		setsSign(^sign, 0, 0)
	case num.CopySign:
		setsSign(^sign, sign, 0)
	case num.NegF:
		setsSign(allBits, 0, sign)
	default:
	}
}

func isExactF64(x int64) bool { return uint64(x+1<<53) <= 1<<54 }

// setInteger does the work of opToIntegerF64, and reports whether it could.
func (in *instr) setInteger(w frame[uint64], x float64) bool {
	inside := x > math.Float64frombits(in.k) && x < math.Float64frombits(in.limit)
	if inside {
		*w.at(in.a) = uint64(int64(x)) & in.mask
	}
	return inside
}

// mayHaveFraction is false for NaN too.
func mayHaveFraction(x float64) bool { return math.Abs(x) < 1<<52 }

// wholeMagnitude does the work of opWholeF64. Go's own functions are calls on some processors, which dispatchLoop must avoid.
func (in *instr) wholeMagnitude(x float64) float64 {
	threshold := in.k
	if x < 0 {
		threshold = in.limit
	}
	whole := float64(int64(math.Abs(x)))
	if math.Abs(x)-whole > math.Float64frombits(threshold) {
		whole++
	}
	return whole
}

// roundsPlainly reports whether x is in the range of normal f32 and is no tie, so that an earlier rounding cannot matter.
func roundsPlainly(x float64) bool {
	const dropped, tie = 1<<29 - 1, 1 << 28
	return math.Float64bits(x)&dropped != tie && math.Abs(x) >= 0x1p-126 && math.Abs(x) <= math.MaxFloat32
}
