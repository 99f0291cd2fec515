// Package lower takes a module to the form that package emit reads, in named stages.
package lower

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/internal/elaborate/failures"
	"github.com/assay/assay/internal/elaborate/gas"
	"github.com/assay/assay/internal/elaborate/stages"
	"github.com/assay/assay/internal/fold/infer"
	"github.com/assay/assay/internal/lower/tensors"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// Stage is one step from IR to IR. It leaves each function valid, with the same meaning.
type Stage = stages.Stage

// bodyStage is a stage that works on one function at a time.
type bodyStage struct {
	Stage
	// forHandles spares a module that has none the stage.
	forHandles bool
	// start returns the stage's work on a function's body, for one goroutine.
	start func(c *ir.Context) func(body *ir.Region)
}

// Stages lists the stages in the order that they run.
var Stages = func() []Stage {
	all := slices.Clone(stages.All)
	for _, s := range lastStages {
		all = append(all, s.Stage)
	}
	return append(all, tensorStage)
}()

// tensorStage comes last, and works on the whole module.
var tensorStage = Stage{
	Name:  "tensors",
	Doc:   "Turns tensors into memrefs that are written in place where nothing else holds them, and freed after their last use.",
	After: []stages.Reason{{Stage: "expand", Why: "it knows only primitive ops, and finds last uses in a flat graph"}},
}

// drops is all of package stages that a module without data needs.
var drops = bodyStage{forHandles: true, start: func(c *ir.Context) func(*ir.Region) {
	return func(body *ir.Region) { elaborate.InsertDrops(c, body, false) }
}}

// lastStages are those that only emitted code goes through.
var lastStages = []bodyStage{
	{
		Stage: Stage{
			Name:  "handles",
			Doc:   "Turns owners and borrows into memrefs, with checks of sizes and indices.",
			After: []stages.Reason{{Stage: "drops", Why: "a memref is freed only where an op says so"}},
		},
		forHandles: true,
		start:      lowerHandles,
	},
	{
		Stage: Stage{
			Name:  "expand",
			Doc:   "Replaces structured control flow, views and other compound ops by primitive ones.",
			After: []stages.Reason{{Stage: "drops", Why: "it removes the regions that are scopes"}, {Stage: "handles", Why: "that builds loops and choices"}},
		},
		start: func(c *ir.Context) func(*ir.Region) { return elaborate.NewExpander(c, false).Expand },
	},
	{
		Stage: Stage{
			Name:  "atomics",
			Doc:   "Does the same in the region of each memref.generic_atomic_rmw.",
			After: []stages.Reason{{Stage: "expand", Why: "only then is every atomic directly in its function's body"}},
		},
		start: expandAtomics,
	},
}

// Through runs the stages on a valid module, in place, up to and including
// the one named, or all of them if the name is empty. After an error or a
// cancellation the module is still valid and means the same.
// The gas stage does its work only if bound is not nil.
func Through(ctx context.Context, c *ir.Context, module *ir.Op, stage string, bound *gas.Options) error {
	place := func(name string) int { return slices.IndexFunc(Stages, func(s Stage) bool { return s.Name == name }) }
	count := len(Stages)
	if stage != "" {
		if count = place(stage) + 1; count == 0 {
			return fmt.Errorf("there is no stage %q", stage)
		}
	}
	if count <= place(stages.Errors) {
		failures.Locate(c, module)
	}
	early := min(count, len(stages.All))
	rest := lastStages[:min(count-early, len(lastStages))]
	if bound != nil || stages.Needed(c, module) {
		if err := stages.Run(ctx, c, module, stages.All[:early], stages.Options{Gas: bound, Infer: infer.Run}); err != nil {
			return err
		}
	} else if place(stages.Drops) < count {
		rest = append([]bodyStage{drops}, rest...)
	}
	if err := runOnBodies(ctx, c, module, rest); err != nil || count < len(Stages) {
		return err
	}
	return tensors.Lower(ctx, c, module)
}

func runOnBodies(ctx context.Context, c *ir.Context, module *ir.Op, stages []bodyStage) error {
	if !hasHandles(c, module) {
		stages = slices.DeleteFunc(slices.Clone(stages), func(s bodyStage) bool { return s.forHandles })
	} else if ctx.Err() == nil {
		// Handles change signatures, so the module is invalid while only some functions are lowered.
		ctx = context.WithoutCancel(ctx)
	}
	// A function goes through every stage while it is in the cache.
	return parallel.Each(ctx, function.All(module), func() func(int, *ir.Op) error {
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
