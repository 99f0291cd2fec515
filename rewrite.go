package assay

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/ir"
)

// Rewrite makes the changes that hooks queued during a [Module.Eval] of this module. It makes all of them
// or, if one fails or the module would be invalid, none. Ops and results kept from before are no longer the module's.
func (m *Module) Rewrite(ctx context.Context, result Result) error {
	if len(result.Rewrites) == 0 {
		return nil
	}
	if slices.ContainsFunc(result.Rewrites, func(r eval.Rewrite) bool { return r.Module != m.running(&m.verdict) }) {
		return errors.New("the rewrites were queued in another module, or before this one was last rewritten")
	}
	trial, err := m.rewritten(ctx, m.running(&m.verdict), result.Rewrites, func(*ir.Op) {})
	if err != nil {
		return err
	}
	m.op, m.verdict = trial.op, trial.verdict
	m.verified.Store(true)
	return nil
}

// rewritten returns a verified copy of the module, on which prepare and then each rewrite has worked.
func (m *Module) rewritten(ctx context.Context, module *ir.Op, rewrites []eval.Rewrite, prepare func(module *ir.Op)) (*Module, error) {
	copies := map[*ir.Op]*ir.Op{}
	for _, rewrite := range rewrites {
		copies[rewrite.Op] = nil
	}
	r := ir.NewRewriter(m.context.ir, nil)
	trial := m.holding(r.CloneWith(module, ir.CloneOptions{Copied: func(original, clone *ir.Op) {
		if _, wanted := copies[original]; wanted {
			copies[original] = clone
		}
	}}))
	err := m.phase(ctx, "rewrite", func() (err error) {
		prepare(trial.op)
		for i := 0; i < len(rewrites) && err == nil; i++ {
			err = cmp.Or(ctx.Err(), applyRewrite(r, rewrites[i], trial.op, copies[rewrites[i].Op]))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	err = trial.Verify(ctx)
	if invalid, ok := errors.AsType[*Error](err); ok {
		first := rewrites[0].Op
		invalid.first().Notef(first.Pos(), "that is after the rewrites of one evaluation, which are refused; this %s queued the first", first.Name())
	}
	return trial, err
}

func applyRewrite(r *ir.Rewriter, rewrite eval.Rewrite, module, op *ir.Op) error {
	defer ir.Blame("applying the rewrite of", rewrite.Op.Name())
	if op != nil && op.Block() != nil {
		r.Before(op)
	} else {
		op, r.Pos, r.Loc = nil, rewrite.Op.Pos(), rewrite.Op.Loc()
		r.AtEnd(module.Region(0).Entry())
	}
	err := rewrite.Apply(r, module, op)
	if _, located := errors.AsType[*diag.Diagnostic](err); err == nil || located {
		return err
	}
	d := rewrite.Op.Errorf(diag.AssertionFailed, "the rewrite of %s failed: %v", rewrite.Op.Name(), err)
	d.Cause = err
	return d
}

// rewriteAtCompileTime prepares what the module becomes at its first change, if compile-time code queued rewrites.
func (m *Module) rewriteAtCompileTime(ctx context.Context, v *verdict) error {
	if v.constants == nil || len(v.constants.Rewrites) == 0 {
		return nil
	}
	if first := v.constants.Rewrites[0].Op; ctx.Value(rewriting{}) != nil {
		return m.publish("rewrite", first.Errorf(diag.ComptimeCycle, "%s queues a rewrite, in compile-time code that a rewrite made", first.Name()))
	}
	ctx = context.WithValue(ctx, rewriting{}, true)
	trial, err := m.rewritten(ctx, m.running(v), v.constants.Rewrites, func(module *ir.Op) { v.constants.Substitute(m.context.ir, module) })
	if err == nil {
		err = trial.change(ctx, "rewrite", func() error { return nil })
	}
	if err == nil {
		v.rewritten = trial.op
	}
	return err
}

// rewriting marks the context in which the outcome of compile-time rewrites is verified.
type rewriting struct{}

// settleRewrites resolves overloads and makes the rewrites of compile-time code, for a caller that is about to keep an op across a change.
func (m *Module) settleRewrites(ctx context.Context) error {
	if err := m.verifyOnce(ctx); err != nil || m.verdict.rewritten == nil && m.verdict.resolved == nil {
		return err
	}
	return m.change(ctx, "rewrite", func() error { return nil })
}
