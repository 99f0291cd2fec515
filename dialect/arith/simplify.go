package arith

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// A rewrite is a Simplify hook. The builder stands ahead of the op.
type rewrite = func(*ir.Rewriter, *ir.Op) bool

// integerRewrites also serves the ops of other dialects, which have no flags.
func integerRewrites(kind num.Kind) rewrite {
	switch kind {
	case num.Add, num.Sub:
		return func(r *ir.Rewriter, op *ir.Op) bool { return mergeConstants(r, op) || mergeNegations(r, op) }
	case num.And, num.Or:
		return func(r *ir.Rewriter, op *ir.Op) bool { return mergeConstants(r, op) || widenLast(r, op) }
	case num.Xor:
		return func(r *ir.Rewriter, op *ir.Op) bool {
			return mergeConstants(r, op) || negateComparison(r, op) || widenLast(r, op)
		}
	case num.Mul, num.MinS, num.MinU, num.MaxS, num.MaxU:
		return mergeConstants
	case num.Shl, num.ShrS, num.ShrU:
		return mergeShifts
	default:
		return nil
	}
}

// offset is a value seen as x + k, or as k - x.
type offset struct {
	x       *ir.Value
	k       num.Value
	negates bool
}

func offsetOf(v *ir.Value) (offset, bool) {
	op := v.Op()
	if op == nil || op.NumOperands() != 2 || op.Operand(0).Constant() == nil && op.Operand(1).Constant() == nil {
		return offset{}, false
	}
	t, ok := termOf(v)
	if !ok || t.Kind != num.Add && t.Kind != num.Sub {
		return offset{}, false
	}
	if k, known := numberOf(t.y); known {
		t.Flags = 0
		k, _ = t.Apply(num.Value{}, k)
		return offset{t.x, k, false}, true
	}
	k, known := numberOf(t.x)
	return offset{t.y, k, t.Kind == num.Sub}, known
}

// mergeNegations does what mergeConstants does, where one of the ops is c - x.
func mergeNegations(r *ir.Rewriter, op *ir.Op) bool {
	outer, ok := offsetOf(op.Result(0))
	if !ok {
		return false
	}
	inner, ok := offsetOf(outer.x)
	if !ok || !outer.negates && !inner.negates || inner.x == outer.x || inner.x == op.Result(0) {
		return false
	}
	scalar, _ := scalarOf(inner.x.Type())
	merge, subtract := num.Operation{Kind: num.Sub, In: scalar, Out: scalar}, op.Def()
	if !outer.negates {
		merge.Kind, subtract = num.Add, outer.x.Op().Def()
	}
	constant := func(a, b num.Value) *ir.Value {
		k, _ := merge.Apply(a, b)
		return Const(&r.Builder, uniform(r.Context(), inner.x.Type(), k))
	}
	if outer.negates && inner.negates {
		r.Replace(op, Binary(&r.Builder, subtract, inner.x, constant(inner.k, outer.k)))
	} else {
		r.Replace(op, Binary(&r.Builder, subtract, constant(outer.k, inner.k), inner.x))
	}
	return true
}

// mergeShifts makes one shift of two the same way, if that is by less than the width.
func mergeShifts(r *ir.Rewriter, op *ir.Op) bool {
	source := op.Operand(0).Op()
	if source == nil || source == op || source.Def() != op.Def() {
		return false
	}
	first, firstKnown := numberOf(source.Operand(1))
	second, secondKnown := numberOf(op.Operand(1))
	t, _ := termOf(op.Result(0))
	if width := uint64(t.In.Width); !firstKnown || !secondKnown || width > 64 || first.Bits() >= width || second.Bits() >= width-first.Bits() {
		return false
	}
	amount := Const(&r.Builder, uniform(r.Context(), t.x.Type(), num.Word(first.Bits()+second.Bits())))
	r.Replace(op, Binary(&r.Builder, op.Def(), source.Operand(0), amount))
	return true
}

// widenLast turns ext(a) & ext(b) into ext(a & b), and likewise for or and xor.
func widenLast(r *ir.Rewriter, op *ir.Op) bool {
	x, y := op.Operand(0), op.Operand(1)
	if x.OnlyUse() == nil || y.OnlyUse() == nil || x.Op() == nil || y.Op() == nil || x.Op().Def() != y.Op().Def() {
		return false
	}
	left, ok := widening(x)
	if !ok || left.x.Type() != y.Op().Operand(0).Type() || !fixedWidthLike.Allows(x.Type()) || !fixedWidthLike.Allows(left.x.Type()) {
		return false
	}
	r.Replace(op, r.Value(x.Op().Def(), x.Type(), Binary(&r.Builder, op.Def(), left.x, y.Op().Operand(0))))
	return true
}

// cancelSigns turns -a * -b into a * b, and likewise for a quotient.
func cancelSigns(_ *ir.Rewriter, op *ir.Op) bool {
	var plain [2]*ir.Value
	for i := range plain {
		source := op.Operand(i).Op()
		if source == nil || source.NumOperands() != 1 {
			return false
		}
		t, ok := termOf(op.Operand(i))
		if plain[i] = t.x; !ok || t.Kind != num.NegF || t.In.Width < 16 { // a smaller format may have no sign, or one zero
			return false
		}
	}
	op.Use(0).Set(plain[0])
	op.Use(1).Set(plain[1])
	return true
}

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
	if source := op.Operand(0).Op(); source == nil || source.NumOperands() != 1 {
		return false
	}
	inner, ok := termOf(op.Operand(0))
	if !ok || !inner.resizes() || inner.x == op.Operand(0) {
		return false
	}
	outer, ok := termOf(op.Result(0))
	// A cast to index can widen by itself.
	if _, widens := widening(op.Operand(0)); ok && widens && outer.Kind == inner.Kind && fixedWidthLike.Allows(inner.x.Type()) &&
		ir.IsIndex(ir.ElementType(op.Result(0).Type())) {
		op.Use(0).Set(inner.x)
		return true
	}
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
