// Package fold simplifies valid IR in place. Every rewrite is a refinement: a
// program without undefined behaviour keeps its results and its effects.
package fold

import (
	"cmp"
	"context"
	"slices"

	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/elaborate/stages"
	"github.com/assay/assay/internal/fold/infer"
	"github.com/assay/assay/internal/fold/remark"
	"github.com/assay/assay/ir"
)

// Options configure folding. The zero value is ready to use.
type Options struct {
	// Limits are the user's quotas, which no evaluation exceeds.
	Limits eval.Limits
	// Remarks, if not nil, is set to what was folded and what was not.
	Remarks *[]remark.Remark
}

// Module folds a valid module, and erases the private symbols that nothing
// names. If ctx ends first, the module is still valid.
func Module(ctx context.Context, c *ir.Context, module *ir.Op, o Options) error {
	if !stages.Needed(c, module) {
		return rewrite(ctx, c, module, o)
	}
	// Rewrites keep no scopes, and know nothing of an implicit edge or copy.
	if err := stages.Run(ctx, c, module, stages.Meaning, stages.Options{Infer: infer.Run}); err != nil {
		return err
	}
	err := rewrite(ctx, c, module, o)
	return cmp.Or(err, effects.UndeclareUnproved(context.WithoutCancel(ctx), c, module))
}

func rewrite(ctx context.Context, c *ir.Context, module *ir.Op, o Options) error {
	m := &moduleFolder{Options: o, ctx: ctx, c: c, module: module, units: map[*ir.Op]*unit{}}
	m.survey = survey{symbols: new(ir.Symbols), byMember: map[*ir.Op]*references{}}
	if err := m.run(); err != nil || o.Remarks == nil {
		return cmp.Or(err, ctx.Err())
	}
	m.explain()
	*o.Remarks = remark.Join(m.logs)
	return nil
}

// Op applies one rewrite to a valid op, which may erase it, and reports
// whether there was one. It leaves alone the ops that this makes unused, and an
// op whose regions hold handles, since their scopes say where they are dropped.
func Op(c *ir.Context, op *ir.Op) bool {
	return op.Block() != nil && !scopesHandles(op) && !fail.Declared(op).CanFail() && (&rules{Rewriter: ir.NewRewriter(c, nil)}).apply(op)
}

func scopesHandles(op *ir.Op) bool {
	if len(op.Regions()) == 0 {
		return false
	}
	for nested := range op.Walk() {
		if slices.ContainsFunc(nested.Operands(), own.IsHandle) || slices.ContainsFunc(nested.Results(), own.IsHandle) {
			return true
		}
	}
	return false
}

// ordered reports whether op's regions are known to run in order, with each
// value defined ahead of its uses and each symbol meaning what it does outside.
func ordered(op *ir.Op) bool {
	return op.Def().Registered() && !op.Has(ir.GraphRegions) && !op.Has(ir.SymbolTable)
}

// appendFunctions appends the outermost ops, from op down, that can be folded on their own.
func appendFunctions(functions []*ir.Op, op *ir.Op) []*ir.Op {
	if op.Has(ir.IsolatedFromAbove) && ordered(op) {
		return append(functions, op)
	}
	for nested := range op.Children() {
		functions = appendFunctions(functions, nested)
	}
	return functions
}
