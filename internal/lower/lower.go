// Package lower takes a module to the form that package emit reads, in named stages.
package lower

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// Stage is one step from IR to IR. It leaves each function valid, with the same meaning.
type Stage struct {
	Name string
	// Doc says in one line what the stage does.
	Doc string
	// After lists the stages that must come earlier.
	After []Reason

	// forHandles spares a module that has none the stage.
	forHandles bool
	// start returns the stage's work on a function's body, for one goroutine.
	start func(c *ir.Context) func(body *ir.Region)
}

// Reason says why a stage must follow another.
type Reason struct{ Stage, Why string }

// Stages lists the stages in the order that they run.
var Stages = []Stage{
	{
		Name:       "drops",
		Doc:        "Drops each owner where its scope ends, on the paths that have not consumed it.",
		forHandles: true,
		start: func(c *ir.Context) func(*ir.Region) {
			return func(body *ir.Region) { elaborate.InsertDrops(c, body, false) }
		},
	},
	{
		Name:       "handles",
		Doc:        "Turns owners and borrows into memrefs, with checks of sizes and indices.",
		After:      []Reason{{"drops", "a memref is freed only where an op says so"}},
		forHandles: true,
		start:      lowerHandles,
	},
	{
		Name:  "expand",
		Doc:   "Replaces structured control flow, views and other compound ops by primitive ones.",
		After: []Reason{{"drops", "it removes the regions that are scopes"}, {"handles", "that builds loops and choices"}},
		start: func(c *ir.Context) func(*ir.Region) { return elaborate.NewExpander(c, false).Expand },
	},
	{
		Name:  "atomics",
		Doc:   "Does the same in the region of each memref.generic_atomic_rmw.",
		After: []Reason{{"expand", "only then is every atomic directly in its function's body"}},
		start: expandAtomics,
	},
}

// Through runs the stages on a valid module, in place, up to and including
// the one named, or all of them if the name is empty. After an error or a
// cancellation the module is still valid and means the same.
func Through(ctx context.Context, c *ir.Context, module *ir.Op, stage string) error {
	stages := Stages
	if stage != "" {
		last := slices.IndexFunc(Stages, func(s Stage) bool { return s.Name == stage })
		if last < 0 {
			return fmt.Errorf("there is no stage %q", stage)
		}
		stages = Stages[:last+1]
	}
	if !hasHandles(c, module) {
		stages = slices.DeleteFunc(slices.Clone(stages), func(s Stage) bool { return s.forHandles })
	} else if ctx.Err() == nil {
		// Handles change signatures, so the module is invalid while only some functions are lowered.
		ctx = context.WithoutCancel(ctx)
	}
	// A function goes through every stage while it is in the cache.
	return parallel.Each(ctx, appendFunctions(nil, module), func() func(int, *ir.Op) error {
		steps := make([]func(*ir.Region), len(stages))
		for i, s := range stages {
			steps[i] = s.start(c)
		}
		return func(_ int, fn *ir.Op) error {
			for _, step := range steps {
				step(fn.Region(0))
			}
			return nil
		}
	})
}

func appendFunctions(functions []*ir.Op, table *ir.Op) []*ir.Op {
	for op := range table.Region(0).Entry().Ops() {
		if op.Def() == function.Func {
			functions = append(functions, op)
		} else if op.Has(ir.SymbolTable) {
			functions = appendFunctions(functions, op)
		}
	}
	return functions
}

func expandAtomics(c *ir.Context) func(*ir.Region) {
	expander := elaborate.NewExpander(c, false)
	return func(body *ir.Region) {
		for block := range body.Blocks() {
			for op := range block.Ops() {
				// The region must stay one block, which control flow in it would not.
				if op.Def() == memref.GenericAtomicRMW && isStraight(op.Region(0).Entry()) {
					expander.Expand(op.Region(0))
				}
			}
		}
	}
}

func isStraight(block *ir.Block) bool {
	for op := range block.Ops() {
		if len(op.Regions()) > 0 {
			return false
		}
	}
	return true
}
