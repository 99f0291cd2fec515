package arith

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// mergeConstants turns (x + c1) + c2 into x + (c1 + c2), and likewise for the other associative kinds and for subtraction.
func mergeConstants(r *ir.Rewriter, op *ir.Op) bool {
	second, ok := numberOf(op.Operand(1))
	if !ok {
		return false
	}
	inner, ok := termOf(op.Operand(0))
	if !ok || inner.y == nil || inner.x == op.Operand(0) {
		return false
	}
	first, ok := numberOf(inner.y)
	outer, _ := termOf(op.Result(0))
	merge := num.Operation{In: outer.In, Out: outer.Out}
	if ok {
		merge.Kind, ok = mergingKind(inner.Kind, outer.Kind)
	}
	if !ok {
		return false
	}
	// A promise not to wrap survives if both ops made it and the constants themselves keep it.
	var kept num.Flags
	for _, flag := range [...]num.Flags{num.NSW, num.NUW} {
		merge.Flags = flag & inner.Flags & outer.Flags
		if _, outcome := merge.Apply(second, first); outcome == num.Defined {
			kept |= merge.Flags
		}
	}
	merge.Flags = 0
	merged, _ := merge.Apply(second, first)
	r.Before(op)
	op.Use(0).Set(inner.x)
	op.Use(1).Set(Const(&r.Builder, uniform(r.Context(), inner.x.Type(), merged)))
	if kept != outer.Flags {
		setOverflow(r.Context(), op, kept)
	}
	return true
}

// mergingKind returns the kind m for which (x inner c1) outer c2 is x outer (c2 m c1).
func mergingKind(inner, outer num.Kind) (num.Kind, bool) {
	switch outer {
	case num.Add, num.Sub:
		if inner == outer {
			return num.Add, true
		}
		return num.Sub, inner == num.Add || inner == num.Sub
	case num.Mul, num.And, num.Or, num.Xor, num.MinS, num.MinU, num.MaxS, num.MaxU:
		return outer, inner == outer
	default:
		return outer, false
	}
}

func setOverflow(c *ir.Context, op *ir.Op, flags num.Flags) {
	if flags == 0 {
		op.SetProperty(0, nil)
	} else {
		op.SetProperty(0, c.EnumAttr(OverflowAttr, uint64(flags/num.NSW)))
	}
}

// mergeResizes makes one conversion between fixed widths of two, where one can do the same.
func mergeResizes(r *ir.Rewriter, op *ir.Op) bool {
	inner, ok := termOf(op.Operand(0))
	if !ok || !inner.resizes() || inner.x == op.Operand(0) {
		return false
	}
	outer, ok := termOf(op.Result(0))
	if !ok || !outer.resizes() || !fixedWidthLike.Allows(inner.x.Type()) || !fixedWidthLike.Allows(outer.x.Type()) || !fixedWidthLike.Allows(op.Result(0).Type()) {
		return false
	}
	switch {
	case outer.Kind == num.Trunc && inner.In.Width > outer.Out.Width:
		setOverflow(r.Context(), op, outer.Flags&inner.Flags)
		op.Use(0).Set(inner.x)
	case inner.Kind == num.Trunc, inner.In.Width >= outer.Out.Width, inner.Kind == num.ExtS && outer.Kind == num.ExtU:
		return false
	default: // the first op has decided what fills the new bits
		r.Before(op)
		r.Replace(op, r.Value(outer.x.Op().Def(), op.Result(0).Type(), inner.x))
	}
	return true
}

// narrowTo replaces an op whose second result is unused by one that gives only the first.
func narrowTo(plain *ir.OpDef) func(*ir.Rewriter, *ir.Op) bool {
	return func(r *ir.Rewriter, op *ir.Op) bool {
		if op.Result(1).Used() {
			return false
		}
		r.Before(op)
		r.ReplaceUses(op.Result(0), Binary(&r.Builder, plain, op.Operand(0), op.Operand(1)))
		r.Erase(op)
		return true
	}
}
