package assay_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/ir"
)

func TestRewritesApplyWholeOrNotAtAll(t *testing.T) {
	mark := func(r *ir.Rewriter, module, _ *ir.Op) error {
		r.AtEnd(module.Region(0).Entry())
		function.New(&r.Builder, "added", nil, nil)
		r.Op(function.Return)
		return nil
	}
	for name, c := range map[string]struct {
		second func(r *ir.Rewriter, module, op *ir.Op) error
		ending error
		want   string
	}{
		"all is well":          {func(*ir.Rewriter, *ir.Op, *ir.Op) error { return nil }, nil, "[]"},
		"the evaluation fails": {mark, io.EOF, "assertion-failed"},
		"a rewrite fails":      {func(*ir.Rewriter, *ir.Op, *ir.Op) error { return io.EOF }, nil, "assertion-failed"},
		"the module is broken": {mark, nil, "redefinition"},
		"a rewrite panics": {
			func(*ir.Rewriter, *ir.Op, *ir.Op) error { panic("boom") }, nil,
			"internal error during rewrite of toy.mlir: panic while applying the rewrite of toy.op: boom",
		},
	} {
		options := toy(ir.Traps, func(e *eval.Evaluation, in values) (values, error) {
			return in, errors.Join(e.Rewrite(mark), e.Rewrite(c.second), c.ending)
		})
		late, early := parsed(t, options, atRunTime), parsed(t, options, atCompileTime)
		wantFolded(t, late, "toy.op", "@added")
		result, err := late.Eval(t.Context(), "main", assay.EvalOptions{})
		for m, err := range map[*assay.Module]error{late: errors.Join(err, late.Rewrite(t.Context(), result)), early: early.Fold(t.Context())} {
			if got := outcomeOf(assay.Result{}, err); got != c.want || strings.Contains(m.String(), "@added") != (err == nil) {
				t.Errorf("when %s: %v\n%v", name, err, m)
			}
		}
		wantFolded(t, late, "toy.op", "")
	}
}

func TestRewritesApplyOnceAndToTheirOwnModule(t *testing.T) {
	applied := 0
	m := parsed(t, toy(ir.IO, func(e *eval.Evaluation, in values) (values, error) {
		return in, e.Rewrite(func(*ir.Rewriter, *ir.Op, *ir.Op) error { applied++; return nil })
	}), atRunTime)
	result := wantMain(t, m, "[21 : i32]")
	other, first, again := m.Clone().Rewrite(t.Context(), result), m.Rewrite(t.Context(), result), m.Rewrite(t.Context(), result)
	if other == nil || first != nil || again == nil || applied != 1 {
		t.Errorf("applied %d times: %v, %v, %v", applied, other, first, again)
	}
}
