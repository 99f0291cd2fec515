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
	// fewRegions may each compute all the known values that they use, and lower all the code that they call.
	fewRegions = 16
	// stretch is how many ops it takes to make their result worth a job of its own.
	stretch = 16
	// stepsPerInput keeps a trial that comes to nothing about as cheap as compiling it was.
	stepsPerInput = 1024
)

// milestones makes jobs of ops that lie at intervals along the known values that some jobs use.
// Each then starts from the nearest of them, so the work on a long chain of values is linear.
//
// A milestone reports nothing. If it does not succeed quickly and without a word, those
// that need it compute it themselves, unless they are sure to meet the fault that it met.
func (r *runner) milestones(users []*job) (jobs []*job) {
	if len(users) <= fewRegions {
		return nil
	}
	ops := make([]*ir.Op, len(users))
	for i, j := range users {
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

// standsAlone reports whether a job that uses op can do without its sources: it has results or a fault, or is still to be tried.
func (r *runner) standsAlone(op *ir.Op) bool {
	j := r.jobOf[op]
	return j != nil && (!j.done || j.faults != nil) || r.reached(op)
}

// foresee lets some jobs share the lowering of what they call.
func (r *runner) foresee(ctx context.Context, jobs []*job) {
	if len(jobs) > fewRegions {
		r.program.Foresee(ctx, len(jobs), func(i int) eval.Task { return r.taskOf(jobs[i]) })
	}
}

// faultsAmong returns those of the first milestone among some inputs to have any.
func (r *runner) faultsAmong(inputs []*ir.Op) diag.List {
	for _, input := range inputs {
		if j := r.jobOf[input]; j != nil && j.faults != nil {
			return j.faults
		}
	}
	return nil
}

// ofTheTrial has the codes of faults that another evaluation of the same ops need not meet.
var ofTheTrial = []diag.Code{
	diag.StepQuota, diag.BranchQuota, diag.IterationQuota, diag.DepthQuota, diag.MemoryQuota, diag.InputLimit, diag.UnsupportedOp,
}

func (r *runner) tryMilestone(ctx context.Context, j *job, inputs []*ir.Op) error {
	if j.faults = r.faultsAmong(inputs); len(j.faults) > 0 {
		return nil
	}
	tried, err := r.tryQuietly(ctx, j.Describe(), j.op, inputs)
	j.result.Values = tried.values
	// One at the op itself may come of reading its results, such as poison, which a region need not look at.
	if d := tried.fault; d != nil && d.Pos != j.op.Pos() && d.Pos != diag.NoPos && !slices.Contains(ofTheTrial, d.Code) {
		j.faults = diag.List{d}
	}
	return err
}

// quiet is the end of an evaluation that had no warning and no rewrite. That of any other is the zero value.
type quiet struct {
	passed bool
	values []ir.Attr
	fault  *diag.Diagnostic
}

// tryQuietly evaluates op on little fuel.
func (r *runner) tryQuietly(ctx context.Context, what string, op *ir.Op, inputs []*ir.Op) (quiet, error) {
	limits := r.Limits.Over(eval.DefaultLimits())
	limits.Steps = min(limits.Steps, stepsPerInput*uint64(len(inputs)))
	result, err := r.Evaluate(what, limits, func(options eval.Options) (eval.Result, error) {
		return r.program.CallAtCompileTime(ctx, op, inputs, options)
	})
	_, pending := errors.AsType[*eval.PendingError](err)
	fault, faulted := errors.AsType[*diag.Diagnostic](err)
	switch {
	case err != nil && !faulted && !pending:
		return quiet{}, err
	case pending || len(result.Warnings)+len(result.Rewrites) > 0:
		return quiet{}, nil
	}
	return quiet{!faulted, result.Values, fault}, nil
}
