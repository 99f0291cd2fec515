package emit

import (
	"slices"

	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// spill puts a vector in the frame, and returns what reads its lanes. For each extractelement in a loop, LLVM would copy them all.
func (f *body) spill(l *layout, x llvm.Value) (lane func(i llvm.Value) llvm.Value) {
	slot := f.Slot(l.packed, 1, l.alignment)
	f.write(x, slot, l.alignment)
	return func(i llvm.Value) llvm.Value {
		return f.fromLane(l, f.Load(llvm.Lane(x.Type()), f.Element(l.lane.packed, slot, i), l.alignment))
	}
}

// computeLanes is compute for the vectors that are op's operands.
func (f *body) computeLanes(op *ir.Op, o *num.Operation, operands [num.MaxArity]llvm.Value, out *layout) llvm.Value {
	t := out.parts[0].typ
	if hasVectorForm(o) {
		return f.compute(o, operands, t)
	}
	lanes := make([]func(llvm.Value) llvm.Value, o.Kind.Arity())
	for i := range lanes {
		lanes[i] = func(llvm.Value) llvm.Value { return f.scalar(op, i) }
		if l := f.layoutOf(op.Operand(i).Type()); l.lane != nil {
			lanes[i] = f.spill(l, operands[i])
		}
	}
	slot := f.Slot(out.packed, 1, out.alignment)
	f.Times(f.index(int64(llvm.Lanes(t))), func(at llvm.Value) {
		for i := range operands {
			if operands[i] = operands[max(i-1, 0)]; i < len(lanes) {
				operands[i] = lanes[i](at)
			}
		}
		f.Store(f.toLane(out, f.compute(o, operands, out.lane.parts[0].typ)), f.Element(out.lane.packed, slot, at), out.alignment)
	})
	return f.read(t, slot, out.alignment)
}

// hasVectorForm reports whether compute builds o from instructions that take vectors too.
func hasVectorForm(o *num.Operation) bool {
	isUsual := func(t num.Type) bool {
		return t.Format == num.F32 || t.Format == num.F64 || t.Format == nil && slices.Contains([]int{8, 16, 32, 64}, t.Width)
	}
	switch o.Kind {
	case num.And, num.Or, num.Xor, num.CmpI, num.CmpF, num.ExtS, num.ExtU, num.Trunc:
		return (isUsual(o.In) || o.In.Width == 1) && (isUsual(o.Out) || o.Out.Width == 1)
	case num.PowS, num.MulHighS, num.MulHighU:
		return false
	default:
		return isUsual(o.In) && isUsual(o.Out) && o.Rounding == num.NearestEven && !o.Kind.IsTranscendental()
	}
}
