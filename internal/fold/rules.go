package fold

import (
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/fold/partial"
	"github.com/assay/assay/internal/fold/remark"
	"github.com/assay/assay/ir"
)

// rules applies what an op's definition says about it.
type rules struct {
	*ir.Rewriter
	// touched, if set, is the rewriter's listener.
	touched func(*ir.Op)
	log     *remark.Log

	constants  []ir.Attr
	answers    []ir.Folded
	scratch    *rules // for ops outside the module
	expansions int    // that have been evaluated there
}

// apply makes one rewrite of op, and reports whether there was any.
func (r *rules) apply(op *ir.Op) bool {
	def := op.Def()
	if def.Compute != nil || def.Fold != nil || effects.Pure(op) && (def.Expand != nil || partial.OnShaped(op)) {
		switch r.answer(op) {
		case answered:
			if r.replace(op) {
				return true
			}
		case undefined:
			return false // it stays as written, for evaluation to report
		case unanswered:
		}
	}
	return r.applyTraits(op) || def.Simplify != nil && r.simplify(op)
}

type verdict uint8

const (
	unanswered verdict = iota
	answered
	undefined // the op's constants give poison or a fault
)

// answer tries to fill r.answers with what op's results equal.
func (r *rules) answer(op *ir.Op) verdict {
	def, allKnown := op.Def(), true
	r.constants, r.answers = r.constants[:0], r.answers[:0]
	for range op.NumResults() {
		r.answers = append(r.answers, ir.Folded{})
	}
	for i := range op.NumOperands() {
		constant := op.Operand(i).Constant()
		r.constants, allKnown = append(r.constants, constant), allKnown && constant != nil
	}
	if allKnown && effects.Pure(op) {
		if verdict := r.evaluate(op); verdict != unanswered {
			return verdict
		}
		clear(r.answers)
	}
	if def.Fold != nil && def.Fold(r.Context(), op, r.constants, r.answers) {
		return answered
	}
	return unanswered
}

// replace puts r.answers in op's place, unless one is a constant that no op can give.
func (r *rules) replace(op *ir.Op) bool {
	r.Before(op)
	before := op.Prev()
	for i := range r.answers {
		answer := &r.answers[i]
		if answer.Constant != nil {
			answer.Value = partial.Constant(&r.Builder, answer.Constant, op.Result(i).Type(), op.Def().Dialect())
		}
		if answer.Value == nil || answer.Value.Op() == op {
			for op.Prev() != before {
				r.Erase(op.Prev())
			}
			return false
		}
	}
	for i, answer := range r.answers {
		r.remarkOn(op, answer.Value)
		r.ReplaceUses(op.Result(i), answer.Value)
	}
	r.Erase(op)
	return true
}

func (r *rules) remarkOn(op *ir.Op, same *ir.Value) {
	if r.log != nil {
		r.log.Addf(remark.Folded, op, "is folded to %s", r.show(same))
	}
}

func (r *rules) show(v *ir.Value) string {
	if constant := v.Constant(); constant != nil {
		return remark.Constant(constant)
	}
	return remark.Name(r.Context(), v)
}

func (r *rules) applyTraits(op *ir.Op) bool {
	if swappable(op) && op.Operand(0).Constant() != nil && op.Operand(1).Constant() == nil {
		constant := op.Operand(0)
		op.Use(0).Set(op.Operand(1))
		op.Use(1).Set(constant)
		return true
	}
	same := sameByTraits(op)
	if same == nil || same.Op() == op || !effects.Pure(op) {
		return false
	}
	r.remarkOn(op, same)
	r.Replace(op, same)
	return true
}

// sameByTraits returns the value that an idempotent op or an involution gives back, or nil.
func sameByTraits(op *ir.Op) *ir.Value {
	if !op.Has(ir.Idempotent) && !op.Has(ir.Involution) {
		return nil
	}
	switch x := op.Operand(0); {
	case op.NumOperands() == 2 && x == op.Operand(1):
		return x
	case op.NumOperands() == 2 || x.Op() == nil || !sameKind(op, x.Op()):
		return nil
	case op.Has(ir.Idempotent):
		return x
	default:
		return x.Op().Operand(0)
	}
}

func (r *rules) simplify(op *ir.Op) bool {
	// A hook that sets an operand itself tells nobody that the old one lost a user.
	var sources [2]*ir.Op
	for i := range min(op.NumOperands(), len(sources)) {
		sources[i] = op.Operand(i).Op()
	}
	r.Before(op)
	if !op.Def().Simplify(r.Rewriter, op) {
		return false
	}
	switch {
	case r.log == nil:
	case op.Block() == nil && sources[0] != nil && sources[0].Has(ir.ConstantLike) && (op.NumOperands() == 1 || op.Has(ir.Terminator)):
		r.log.Addf(remark.Folded, op, "is decided by %s", r.show(sources[0].Result(0)))
	default:
		r.log.Addf(remark.Folded, op, "is simplified")
	}
	for _, source := range sources {
		if source != nil && r.touched != nil {
			r.touched(source)
		}
	}
	return true
}
