// Package fold simplifies valid IR in place. Every rewrite is a refinement: a
// program without undefined behaviour keeps its results and its effects.
package fold

import (
	"context"
	"slices"

	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// Module folds every function in a valid module, then erases the private
// symbols that nothing names. If ctx ends first, the module is still valid.
func Module(ctx context.Context, c *ir.Context, module *ir.Op) error {
	var symbols ir.Symbols
	var doubts effects.Doubts
	err := parallel.Each(ctx, appendFunctions(nil, module), func() func(int, *ir.Op) error {
		f := newFolder(ctx, c, effects.NewOracle(&symbols), &doubts)
		return func(_ int, function *ir.Op) error { return f.function(function) }
	})
	if err != nil {
		return err
	}
	// A function that is gone can no longer be what an indirect call runs.
	eraseUnusedSymbols(module)
	for range mostRounds {
		changed, again, err := doubts.Settle(ctx, module, func(function *ir.Op, oracle *effects.Oracle) error {
			return newFolder(ctx, c, oracle, &doubts).function(function)
		})
		if err != nil || !changed {
			return err
		}
		if eraseUnusedSymbols(module); !again {
			break
		}
	}
	return nil
}

// Op applies one rewrite to a valid op, which may erase it, and reports
// whether there was one. It leaves alone the ops that this makes unused, and an
// op whose regions hold handles, since their scopes say where they are dropped.
func Op(c *ir.Context, op *ir.Op) bool {
	return op.Block() != nil && !scopesHandles(op) && (&rules{Rewriter: ir.NewRewriter(c, nil)}).apply(op)
}

func isHandle(v *ir.Value) bool { return own.KindOf(v.Type()) != own.None }

func scopesHandles(op *ir.Op) bool {
	if len(op.Regions()) == 0 {
		return false
	}
	for nested := range op.Walk() {
		if slices.ContainsFunc(nested.Operands(), isHandle) || slices.ContainsFunc(nested.Results(), isHandle) {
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
