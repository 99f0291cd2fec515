package comptime

import (
	"context"
	"errors"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/ir"
)

const (
	// fewRegions may each compute all the known values that they use.
	fewRegions = 16
	// stretch is how many ops it takes to make their result worth a job of its own.
	stretch = 16
	// stepsPerInput keeps a trial that comes to nothing about as cheap as compiling it was.
	stepsPerInput = 1024
)

// milestones makes jobs of ops that lie at intervals along the known values that regions use.
// A region then starts from the nearest of them, so the work on a long chain of values is linear.
//
// A milestone reports nothing. If it does not succeed quickly and without a word, those
// that need it compute it themselves, and meet whatever it met.
func (r *runner) milestones(regions []*job) (jobs []*job) {
	if len(regions) <= fewRegions {
		return nil
	}
	ops := make([]*ir.Op, len(regions))
	for i, j := range regions {
		ops[i] = j.op
	}
	work := map[*ir.Op]int{} // since the last milestones
	for _, op := range r.known.inputs(nil, ops...) {
		if op.Def() == comptime.Eval {
			continue
		}
		total := 1
		for _, source := range r.known.facts[op].sources {
			total += work[source]
		}
		if total < stretch || slices.ContainsFunc(op.Results(), hasNoConstant) {
			work[op] = min(total, stretch)
			continue
		}
		j := &job{op: op, milestone: true}
		jobs, r.jobOf[op] = append(jobs, j), j
	}
	return jobs
}

// hasNoConstant reports whether no arith.constant can stand for v.
func hasNoConstant(v *ir.Value) bool {
	if t, shaped := v.Type().(ir.ShapedType); shaped && ir.IsShapedValue(t) {
		_, numbers := ir.NumType(t.Elem())
		return !numbers || !t.Static()
	}
	return isNoNumber(v)
}

// reached reports whether op is a milestone whose results the program has.
func (r *runner) reached(op *ir.Op) bool {
	j := r.jobOf[op]
	return j != nil && j.milestone && j.done && j.result.Values != nil
}

// reachedOrAhead also takes in the milestones that are still to be tried.
func (r *runner) reachedOrAhead(op *ir.Op) bool {
	j := r.jobOf[op]
	return j != nil && !j.done || r.reached(op)
}

// tryQuietly evaluates op on little fuel, and reports whether it passed without a word.
func (r *runner) tryQuietly(ctx context.Context, what string, op *ir.Op, inputs []*ir.Op) (values []ir.Attr, passed bool, err error) {
	limits := r.Limits.Over(eval.DefaultLimits())
	limits.Steps = min(limits.Steps, stepsPerInput*uint64(len(inputs)))
	result, err := r.Evaluate(what, limits, func(options eval.Options) (eval.Result, error) {
		return r.program.CallAtCompileTime(ctx, op, inputs, options)
	})
	if err == nil && len(result.Warnings)+len(result.Rewrites) == 0 {
		return result.Values, true, nil
	}
	_, pending := errors.AsType[*eval.PendingError](err)
	if _, fault := errors.AsType[*diag.Diagnostic](err); fault || pending {
		err = nil
	}
	return nil, false, err
}
