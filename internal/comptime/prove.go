package comptime

import (
	"context"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/eval/abstract"
	"github.com/assay/assay/ir"
)

// prove settles the assertions whose conditions are not known, and so have their errors already.
func (r *runner) prove(ctx context.Context, c *ir.Context, module *ir.Op, jobs []*job) error {
	ops := make([]*ir.Op, len(jobs))
	for i, j := range jobs {
		ops[i] = j.op
	}
	verdicts, err := abstract.Prove(ctx, c, module, ops, abstract.Options{Limits: r.Limits, Evaluate: r.resultsOf})
	if err != nil {
		return err
	}
	for i, j := range jobs {
		switch verdicts[i] {
		case abstract.Proved:
			j.errors = nil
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

// resultsOf answers for the regions that have been evaluated.
func (r *runner) resultsOf(op *ir.Op, _ []ir.Attr) []ir.Attr {
	if j := r.jobOf[op]; j != nil && j.done {
		return j.result.Values
	}
	return nil
}
