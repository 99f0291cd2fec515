// Package fold simplifies valid IR in place. Every rewrite is a refinement: a
// program without undefined behaviour keeps its results and its effects.
package fold

import (
	"context"
	"iter"

	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// Module folds every function in a valid module, then erases the private
// symbols that nothing names. If ctx ends first, the module is still valid.
func Module(ctx context.Context, c *ir.Context, module *ir.Op) error {
	err := parallel.Each(ctx, appendFunctions(nil, module), func() func(int, *ir.Op) error {
		f := newFolder(ctx, c)
		return func(_ int, function *ir.Op) error { return f.function(function) }
	})
	if err == nil {
		eraseUnusedSymbols(module)
	}
	return err
}

// Op applies one rewrite to a valid op, which may erase it, and reports
// whether there was one. It leaves alone the ops that this makes unused.
func Op(c *ir.Context, op *ir.Op) bool {
	return op.Block() != nil && (&rules{Rewriter: ir.NewRewriter(c, nil)}).apply(op)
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
	for nested := range children(op) {
		functions = appendFunctions(functions, nested)
	}
	return functions
}

// children visits the ops that are directly in op's regions.
func children(op *ir.Op) iter.Seq[*ir.Op] {
	return func(yield func(*ir.Op) bool) {
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				for nested := range block.Ops() {
					if !yield(nested) {
						return
					}
				}
			}
		}
	}
}
