package comptime

import (
	"context"
	"slices"

	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// fewAssertions are not worth trying together.
const fewAssertions = 16

// batch is a run of assertions in one function or module.
type batch []*job

func (b batch) Describe() string { return "the assertions in " + b[0].op.Isolation().Describe() }

// runAssertions runs those that stand outside regions, once the regions have run.
//
// Each pays for the known values that it uses, so they would repeat much
// of each other's work. But any that pass in one evaluation would each pass alone, on no more fuel.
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
	if inputs := r.known.inputs(r.standsAlone, ops...); r.faultsAmong(inputs) == nil && !slices.ContainsFunc(inputs, r.isAwaited) {
		switch tried, err := r.tryQuietly(ctx, group.Describe(), ops[0], append(inputs, ops[1:]...)); {
		case err != nil:
			return err
		case tried.passed:
			for _, j := range group {
				j.done = true
			}
			return nil
		}
	}
	if err := r.tryTogether(ctx, group[:len(group)/2]); err != nil {
		return err
	}
	return r.tryTogether(ctx, group[len(group)/2:])
}
