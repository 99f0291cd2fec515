package comptime

import (
	"context"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/eval/abstract"
	"github.com/assay/assay/ir"
)

// prove settles the assertions whose conditions are not known, and so have their errors already.
// Only those that are about to fail get a second try, in which known calls and loops are run.
func (r *runner) prove(ctx context.Context, c *ir.Context, module *ir.Op, jobs []*job) error {
	t := trials{runner: r, ctx: ctx, c: c, left: r.Limits.Over(eval.DefaultLimits()), results: map[trial][]ir.Attr{}}
	verdicts, err := r.verdicts(ctx, c, module, jobs, r.resultsOf)
	if err != nil {
		return err
	}
	jobs = slices.DeleteFunc(jobs, func(j *job) bool { return verdicts[j] == abstract.Proved })
	if verdicts, err = r.verdicts(ctx, c, module, jobs, t.resultsOf); err != nil {
		return err
	}
	for _, j := range jobs {
		switch verdicts[j] {
		case abstract.Proved:
		case abstract.Refuted:
			j.errors = diag.List{j.op.Errorf(diag.AssertionFailed, "assertion fails in every run that reaches it: %s", comptime.Message(j.op))}
		case abstract.Undecided:
			j.errors[0].Notef(diag.NoPos, "ranges and known bits do not prove it; cf.assert would check it at run time")
		case abstract.OutOfFuel:
			j.errors[0].Notef(diag.NoPos, "a quota ran out before ranges and known bits could prove it")
		}
	}
	return nil
}

// verdicts takes the errors from the assertions that it proves.
func (r *runner) verdicts(ctx context.Context, c *ir.Context, module *ir.Op, jobs []*job, evaluate func(*ir.Op, []ir.Attr) []ir.Attr) (map[*job]abstract.Verdict, error) {
	ops := make([]*ir.Op, len(jobs))
	for i, j := range jobs {
		ops[i] = j.op
	}
	found, err := abstract.Prove(ctx, c, module, ops, abstract.Options{Limits: r.Limits, Evaluate: evaluate})
	verdicts := map[*job]abstract.Verdict{}
	for i, verdict := range found {
		if verdicts[jobs[i]] = verdict; verdict == abstract.Proved {
			jobs[i].errors = nil
		}
	}
	return verdicts, err
}

// resultsOf answers for the regions that have been evaluated.
func (r *runner) resultsOf(op *ir.Op, _ []ir.Attr) []ir.Attr {
	if j := r.jobOf[op]; j != nil && j.done {
		return j.result.Values
	}
	return nil
}
