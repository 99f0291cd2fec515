package partial

import (
	"fmt"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/fold/remark"
	"github.com/assay/assay/ir"
)

// Why tells what keeps an op that was last looked at while remarks were on.
func (e *Evaluator) Why(op *ir.Op) remark.Reason {
	if reason, ok := e.Ledger.reasons[op]; ok {
		return reason
	}
	return e.whyUntried(piece{op: op})
}

// WhyLoop is Why for a loop of jumps.
func (e *Evaluator) WhyLoop(l *Loop) remark.Reason {
	reason, tried := e.Ledger.reasons[l.blocks[0].Last()]
	switch p := (piece{op: l.Entry, loop: l}); {
	case !l.ends():
		return remark.Reason{Kind: remark.Effect, Message: "it never ends"}
	case tried:
		return reason
	case e.walk(p, e.known) != nil:
		return e.whyUntried(p)
	}
	return remark.Reason{Kind: remark.Unsupported, Message: "it is too long, has several ways in, or passes memory from trip to trip"}
}

func (e *Evaluator) whyUntried(p piece) remark.Reason {
	// Memory is often known too, and stays only because of some other value.
	var unknown *ir.Value
	stop := e.walk(p, func(v *ir.Value) bool {
		if !e.known(v) && (unknown == nil || !isReference(v)) {
			unknown = v
		}
		return unknown == nil || isReference(unknown)
	})
	switch {
	case unknown != nil:
		what := remark.Name(e.Context(), unknown)
		if isReference(unknown) {
			what = "the memory of " + what
		}
		return remark.Reason{Kind: remark.UnknownValue, Message: what + " is not known", Cause: remark.Where(unknown)}
	case stop == nil:
		return remark.Reason{Kind: remark.Unsupported, Message: "it shares memory with code that must run"}
	case stop.Def() == function.Call || stop.Def() == function.Constant:
		return remark.Reason{Kind: remark.Unsupported, Message: fmt.Sprintf("%v leads back to this function", function.Callee(stop)), Cause: stop.Pos()}
	case e.runnable(stop):
		return remark.Reason{Kind: remark.Quota, Message: fmt.Sprintf("it nests more than %d deep", deepestNest), Cause: stop.Pos()}
	}
	return remark.Reason{Kind: remark.Effect, Message: "the effects of " + stop.Name() + " are not known", Cause: stop.Pos()}
}

func (e *Evaluator) blame(pieces []piece, reason remark.Reason) {
	if e.Remarks == nil {
		return
	}
	if e.Ledger.reasons == nil {
		e.Ledger.reasons = map[*ir.Op]remark.Reason{}
	}
	for op := range everyOp(pieces) {
		if op != pieces[0].op || pieces[0].blocks() == nil { // the jump into one loop may close another
			e.Ledger.reasons[op] = reason
		}
	}
}

func (e *Evaluator) reasonFor(pieces []piece, d *diag.Diagnostic, limits eval.Fuel) remark.Reason {
	if e.Remarks == nil {
		return remark.Reason{}
	}
	quota := func(limit uint64, unit string) remark.Reason {
		return remark.Reason{Kind: remark.Quota, Message: fmt.Sprintf("it needs more than %d %s (%s)", limit, unit, d.Code)}
	}
	switch d.Code {
	case diag.StepQuota:
		return quota(limits.Steps, "steps")
	case diag.BranchQuota:
		return quota(limits.Branches, "branches")
	case diag.IterationQuota:
		return quota(limits.Iterations, "iterations")
	case diag.DepthQuota:
		return quota(limits.Depth, "nested calls")
	case diag.MemoryQuota:
		return quota(limits.Memory, "bytes")
	case diag.InputLimit:
		return remark.Reason{Kind: remark.Quota, Message: d.Message}
	case diag.EffectViolation, diag.UnknownEffect, diag.NeedsRuntimeValue, diag.DeviceLocation, diag.UnifiedLocation:
		// What the pieces of a slice do to its memory is not what keeps them.
		if len(pieces) == 1 {
			if reason, ok := e.effectsOf(pieces[0], d.Pos); ok {
				return reason
			}
		}
		return remark.Reason{Kind: remark.Effect, Message: "it needs the running program: " + d.Message, Cause: d.Pos}
	case diag.UnsupportedOp:
		return remark.Reason{Kind: remark.Unsupported, Message: "the interpreter refuses it: " + d.Message, Cause: d.Pos}
	default:
		return remark.Reason{Kind: remark.Fault, Message: fmt.Sprintf("it faults: %s (%s)", d.Message, d.Code), Cause: d.Pos}
	}
}

// effectsOf names the effects of a piece, and reports whether it has any.
func (e *Evaluator) effectsOf(p piece, cause diag.Pos) (remark.Reason, bool) {
	var all effects.Set
	for op := range p.ops {
		all |= e.Effects.Of(op)
	}
	if all &^= effects.MayNotReturn | effects.Trap; all == 0 {
		return remark.Reason{Kind: remark.Effect, Message: "it needs the running program", Cause: cause}, false
	}
	return remark.Reason{Kind: remark.Effect, Message: fmt.Sprint("it has effects: ", all), Cause: cause}, true
}
