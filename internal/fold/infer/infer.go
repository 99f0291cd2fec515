// Package infer finds the types that each !dyn.any can hold, and removes the boxes and the tests
// that this makes needless. A box of one type becomes that type, and one of a few an enum of them.
package infer

import (
	"context"
	"slices"

	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/eval/abstract"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/ir"
)

// Run takes a valid module through the stage. Its overloads must be resolved, and its copies and drops still implicit.
func Run(ctx context.Context, c *ir.Context, module *ir.Op) {
	if !c.HasInstance(dyn.AnyType) {
		return
	}
	functions := slices.DeleteFunc(function.All(module), func(fn *ir.Op) bool { return !hasBoxes(fn) })
	if len(functions) == 0 {
		return
	}
	s := newSolver(ctx, c, module, functions)
	p := newProgram(c, s)
	for _, fn := range functions {
		if s.isRoot(fn) {
			p.roots = append(p.roots, s.instance(fn, nil))
		}
	}
	s.solve()
	p.copyInstances()
	r := ir.NewRewriter(c, nil)
	var scopes []*ir.Op
	for _, b := range p.bodies {
		scopes = append(scopes, prune(r, b)...)
	}
	p.link(functions)
	unbox(r, findPlaces(p))
	for _, fn := range function.All(module) { // which may now make or drop the box that another did
		effects.Undeclare(c, fn)
	}
	inlineScopes(r, scopes)
	p.undeclareFailures()
}

// hasBoxes reports whether fn has a body with a box in it, or gives one.
func hasBoxes(fn *ir.Op) bool {
	if fn.Region(0).Empty() {
		return false
	}
	for op := range fn.Walk() {
		for i := range op.NumResults() {
			if abstract.IsBox(op.Result(i).Type()) {
				return true
			}
		}
	}
	return takesOrGivesBoxes(fn)
}

func takesOrGivesBoxes(fn *ir.Op) bool {
	return slices.ContainsFunc(dyn.Parts(function.Type(fn)), abstract.IsBox)
}
