package arith

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// What each predicate becomes when its answer is negated, and when its operands are taken as unsigned.
var (
	negatedPredicate = [...]num.IntPredicate{
		num.EQ: num.NE, num.NE: num.EQ, num.SLT: num.SGE, num.SGE: num.SLT, num.SLE: num.SGT, num.SGT: num.SLE,
		num.ULT: num.UGE, num.UGE: num.ULT, num.ULE: num.UGT, num.UGT: num.ULE,
	}
	unsignedPredicate = [...]num.IntPredicate{num.SLT: num.ULT, num.SLE: num.ULE, num.SGT: num.UGT, num.SGE: num.UGE}
)

// relations tells which of less, equal, greater and unordered a float predicate holds for.
func relations(p num.FloatPredicate) (holds [4]bool) {
	format := num.Type{Width: num.F32.Width, Format: num.F32}
	compare := num.Operation{Kind: num.CmpF, FloatPredicate: p, In: format, Out: num.Type{Width: 1}}
	const one, nan = 0x3f800000, 0x7fc00000
	for i, operands := range [...][2]uint64{{0, one}, {0, 0}, {one, 0}, {nan, 0}} {
		result, _ := compare.Apply(num.Word(operands[0]), num.Word(operands[1]))
		holds[i] = !result.IsZero()
	}
	return holds
}

// decidedFloatComparison knows the predicates that always give one answer, and those that do on x against itself.
func (t *term) decidedFloatComparison() equal {
	if p := t.FloatPredicate; t.x == t.y || p == num.FFalse || p == num.FTrue {
		if holds := relations(p); holds[1] == holds[3] {
			return always(num.Bool(holds[1]))
		}
	}
	return equal{}
}

// Negated returns c if v is "c xor true", and otherwise nil.
func Negated(v *ir.Value) *ir.Value {
	if op := v.Op(); op == nil || op.NumOperands() != 2 || op.Operand(0).Type() != v.Type() || op.Operand(1).Constant() == nil {
		return nil
	}
	if t, ok := termOf(v); ok && t.Kind == num.Xor && t.In.Width == 1 && isNumber(t.y, 1) && t.x != v {
		return t.x
	}
	return nil
}

// negateComparison turns "not (a < b)" into "a >= b", if nothing else uses the comparison.
func negateComparison(r *ir.Rewriter, op *ir.Op) bool {
	condition := Negated(op.Result(0))
	if condition == nil || condition.OnlyUse() == nil || condition.Op() == nil || condition.Op().Def().Dialect() != "arith" {
		return false
	}
	switch t, _ := termOf(condition); {
	case t.y == nil:
		return false
	case t.Kind == num.CmpI:
		setPredicate(r, condition.Op(), int64(negatedPredicate[t.IntPredicate]))
	case t.Kind == num.CmpF:
		opposite, want := num.FloatPredicate(0), relations(t.FloatPredicate)
		for relations(opposite) != [...]bool{!want[0], !want[1], !want[2], !want[3]} {
			opposite++
		}
		setPredicate(r, condition.Op(), int64(opposite))
	default:
		return false
	}
	r.Replace(op, condition)
	return true
}

func setPredicate(r *ir.Rewriter, comparison *ir.Op, predicate int64) {
	comparison.SetProperty(0, r.Context().IntAttr(ir.I64, predicate))
}

// widening returns the term of a value that has more bits than what it is converted from.
func widening(v *ir.Value) (term, bool) {
	if v.Op() == nil || v.Op().NumOperands() != 1 {
		return term{}, false
	}
	t, ok := termOf(v)
	return t, ok && (t.Kind == num.ExtS || t.Kind == num.ExtU) && 0 < t.In.Width && t.In.Width < t.Out.Width
}

// narrowed returns the constant that widens to v as t does, if there is one.
func (t *term) narrowed(v *ir.Value) (num.Value, bool) {
	wide, ok := numberOf(v)
	if !ok {
		return wide, false
	}
	truncate := num.Operation{Kind: num.Trunc, In: t.Out, Out: t.In}
	narrow, _ := truncate.Apply(wide, wide)
	again, _ := t.Apply(narrow, narrow)
	return narrow, again.Equal(wide)
}

// compareNarrow compares integers as they were before they were widened.
func compareNarrow(r *ir.Rewriter, op *ir.Op) bool {
	left, ok := widening(op.Operand(0))
	if !ok {
		return false
	}
	right, both := widening(op.Operand(1))
	if k, fits := left.narrowed(op.Operand(1)); fits && op.Operand(0).OnlyUse() != nil {
		right.x = Const(&r.Builder, uniform(r.Context(), left.x.Type(), k))
	} else if !both || right.Kind != left.Kind || right.x.Type() != left.x.Type() {
		return false
	}
	if t, _ := termOf(op.Result(0)); left.Kind == num.ExtU && t.IntPredicate.IsSigned() {
		setPredicate(r, op, int64(unsignedPredicate[t.IntPredicate]))
	}
	op.Use(0).Set(left.x)
	op.Use(1).Set(right.x)
	return true
}

// compareAsInteger compares an integer itself, in place of the float that it rounds to. Rounding
// keeps the order, so a search finds the integers at which the answer changes.
func compareAsInteger(r *ir.Rewriter, op *ir.Op) bool {
	limit, known := numberOf(op.Operand(1))
	if !known {
		return false
	}
	convert, ok := termOf(op.Operand(0))
	width, signed := convert.In.Width, convert.Kind == num.SIToF
	if !ok || !signed && convert.Kind != num.UIToF || width == 0 || width > 64 || convert.Out.Width < 16 || convert.Out.Width > 64 {
		return false
	}
	// The integers are numbered from the least up.
	least, _ := bounds(width, signed)
	last, format := num.Mask(width), convert.Out.Format
	integer := func(n uint64) num.Value { return num.Word(n ^ least.Bits()) }
	rounded := func(n uint64) float64 {
		f, _ := convert.Apply(integer(n), num.Value{})
		return format.Float64(f)
	}
	t, _ := termOf(op.Result(0))
	k, holds := format.Float64(limit), relations(t.FloatPredicate)
	if !(rounded(0) < k && k < rounded(last)) { // the ends, and a NaN, would need cases of their own
		return false
	}
	firstEqual := search(last, func(n uint64) bool { return rounded(n) >= k })
	firstGreater := search(last, func(n uint64) bool { return rounded(n) > k })
	predicate, at := num.SLT, firstEqual
	switch {
	case holds[0] != holds[2]:
		if holds[1] == holds[0] {
			at = firstGreater
		}
		if !signed {
			predicate = num.ULT
		}
	case holds[1] != holds[0] && firstGreater == firstEqual+1:
		predicate = num.NE
	default:
		return false
	}
	if !holds[0] {
		predicate = negatedPredicate[predicate]
	}
	r.Replace(op, Cmp(&r.Builder, predicate, convert.x, Const(&r.Builder, uniform(r.Context(), convert.x.Type(), integer(at)))))
	return true
}

// search returns the least number that passes a test, which the given one and all between do.
func search(passing uint64, test func(uint64) bool) uint64 {
	var failing uint64 // or else the answer
	for failing < passing {
		if middle := failing + (passing-failing)/2; test(middle) {
			passing = middle
		} else {
			failing = middle + 1
		}
	}
	return passing
}

// simplifySelect sees through a negated condition, and through a choice on the same one.
func simplifySelect(r *ir.Rewriter, op *ir.Op) bool {
	condition, yes, no := op.Operand(0), op.Operand(1), op.Operand(2)
	if plain := Negated(condition); plain != nil {
		op.Use(0).Set(plain)
		op.Use(1).Set(no)
		op.Use(2).Set(yes)
		return true
	}
	for i := 1; i <= 2; i++ {
		if inner := op.Operand(i).Op(); inner != nil && inner != op && inner.Def() == op.Def() && inner.Operand(0) == condition {
			r.Replace(op, r.Value(op.Def(), yes.Type(), condition, chosen(op, inner, i, 1), chosen(op, inner, i, 2)))
			return true
		}
	}
	if t, ok := yes.Type().(*ir.IntegerType); ok && fixedWidthLike.Allows(t) && t.Width() > 1 && isNumber(yes, 1) && isNumber(no, 0) {
		r.Replace(op, r.Value(ExtUI, t, condition))
		return true
	}
	return false
}

// chosen returns an operand of outer, but for the one at a place, which comes from inner.
func chosen(outer, inner *ir.Op, place, operand int) *ir.Value {
	if operand == place {
		return inner.Operand(operand)
	}
	return outer.Operand(operand)
}
