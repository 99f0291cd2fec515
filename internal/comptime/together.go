package comptime

import (
	"context"
	"errors"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

const (
	// fewAssertions are not worth trying together.
	fewAssertions = 16
	// stepsPerInput keeps a trial that comes to nothing about as cheap as compiling it was.
	stepsPerInput = 1024
)

// batch is a run of assertions in one function or module.
type batch []*job

func (b batch) Describe() string { return "the assertions in " + b[0].op.Isolation().Describe() }

// runAssertions runs those that stand outside regions, once the regions have run.
//
// Each pays for all the known values that it uses, so along a chain of values their work
// would be quadratic. But any that pass in one evaluation would each pass alone, on no more fuel.
func (r *runner) runAssertions(ctx context.Context, jobs []*job) error {
	var groups []batch
	var owner *ir.Op
	for _, j := range jobs {
		if next := j.op.Isolation(); next != owner {
			owner, groups = next, append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], j)
	}
	err := parallel.Each(ctx, groups, func() func(int, batch) error {
		return func(_ int, group batch) error { return r.tryTogether(ctx, group) }
	})
	if err != nil {
		return err
	}
	return r.runRounds(ctx, slices.DeleteFunc(jobs, func(j *job) bool { return j.done }))
}

// tryTogether marks as done the runs of assertions that pass together without a word.
func (r *runner) tryTogether(ctx context.Context, group batch) error {
	if len(group) <= fewAssertions {
		return nil
	}
	ops := make([]*ir.Op, len(group))
	for i, j := range group {
		ops[i] = j.op
	}
	inputs := append(r.known.inputs(ops...), ops[1:]...)
	limits := r.Limits.Over(eval.DefaultLimits())
	limits.Steps = min(limits.Steps, stepsPerInput*uint64(len(inputs)))
	result, err := r.Evaluate(group.Describe(), limits, func(options eval.Options) (eval.Result, error) {
		return r.program.CallAtCompileTime(ctx, ops[0], inputs, options)
	})
	if err == nil && len(result.Warnings)+len(result.Rewrites) == 0 {
		for _, j := range group {
			j.done = true
		}
		return nil
	}
	_, pending := errors.AsType[*eval.PendingError](err)
	if _, fault := errors.AsType[*diag.Diagnostic](err); err != nil && !fault && !pending {
		return err
	}
	if err := r.tryTogether(ctx, group[:len(group)/2]); err != nil {
		return err
	}
	return r.tryTogether(ctx, group[len(group)/2:])
}
