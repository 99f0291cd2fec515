// Package stages is the table of the stages that take owners, structured data and failures down to
// pointers. Both lowering and the interpreter run them, so that every route means the same.
package stages

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/cabi"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/internal/elaborate/boxes"
	"github.com/assay/assay/internal/elaborate/counts"
	"github.com/assay/assay/internal/elaborate/custom"
	"github.com/assay/assay/internal/elaborate/failures"
	"github.com/assay/assay/internal/elaborate/gas"
	"github.com/assay/assay/internal/elaborate/overloads"
	"github.com/assay/assay/internal/elaborate/representation"
	"github.com/assay/assay/internal/elaborate/runtime"
	"github.com/assay/assay/internal/elaborate/stack"
	"github.com/assay/assay/internal/elaborate/statics"
	"github.com/assay/assay/internal/elaborate/variables"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// Stage is one step from a valid module to a valid module with the same meaning.
// To repeat it changes nothing, except that "infer" may find more.
type Stage struct {
	Name string
	// Doc says in one line what the stage does.
	Doc string
	// After lists the stages that must come earlier.
	After []Reason
	run   func(j *job) error
}

// Reason says why a stage must follow another.
type Reason struct{ Stage, Why string }

// Options configure the stages.
type Options struct {
	// Checked keeps the fuel costs and the faults of the ops as written. The output then suits only the interpreter.
	Checked bool
	// Gas, if not nil, bounds the compiled code.
	Gas *gas.Options
	// Infer, if not nil, does the work of the stage "infer". That rests on the interpreter, which does without it.
	Infer func(ctx context.Context, c *ir.Context, module *ir.Op)
}

// job is one module on its way through the stages.
type job struct {
	Options
	ctx    context.Context
	c      *ir.Context
	module *ir.Op
}

// Meaning has the stages that give a program its meaning. After them no edge, copy or drop is implicit.
var Meaning = []Stage{
	{
		Name: "overloads",
		Doc:  "Instantiates generic functions, chooses overloads, inserts casts, and dispatches on what boxes hold.",
		run: func(j *job) error {
			_, err := overloads.Run(j.ctx, j.c, j.module)
			return err
		},
	},
	{
		Name: "custom",
		Doc:  "Expands the ops of other dialects that work on data or handles.",
		run:  wholeModule(custom.Lower),
	},
	{
		Name:  "infer",
		Doc:   "Finds the types that each !dyn.any can hold, and removes the boxes and tests that are not needed.",
		After: []Reason{{"overloads", "it knows only boxes and plain calls"}},
		run: func(j *job) error {
			if j.Infer != nil {
				j.Infer(j.ctx, j.c, j.module)
			}
			return nil
		},
	},
	{
		Name:  "boxes",
		Doc:   "Turns !dyn.any into an enum of the types that the module boxes.",
		After: []Reason{{"overloads", "only then are all those types known"}},
		run: func(j *job) error {
			if !j.Checked {
				if err := boxes.CheckWhole(j.c, j.module); err != nil {
					return err
				}
			}
			boxes.Lower(j.c, j.module, nil, j.Checked)
			return nil
		},
	},
	{
		Name: "counts",
		Doc:  "Copies each counted value that is passed on and used again, and borrows what is only read.",
		run: func(j *job) error {
			if err := counts.Run(j.ctx, j.c, j.module, j.Checked); err != nil || j.Checked {
				return err
			}
			return effects.UndeclareUnproved(j.ctx, j.c, j.module)
		},
	},
	{
		Name:  Drops,
		Doc:   "Drops each owner where its scope ends, on the paths that have not consumed it.",
		After: []Reason{{"counts", "that leaves each counted value consumed at most once"}},
		run:   eachBody(elaborate.InsertDrops),
	},
	{
		Name:  Errors,
		Doc:   "Checks each op that may fail, and leads the rare side through clean-up to a handler, a return or an abort.",
		After: []Reason{{Drops, "it removes the regions that are scopes"}},
		run:   wholeModule(failures.Lower),
	},
	{
		Name:  "variables",
		Doc:   "Turns variables into block arguments, and statics into globals.",
		After: []Reason{{Errors, "a handler finds a variable as each failure left it"}},
		run:   lowerVariables,
	},
}

// Form has the stages that choose how data lies in registers and memory.
var Form = []Stage{
	{
		Name: "gas",
		Doc:  "If asked to, charges gas and polls for an interrupt at each loop and each cycle of calls.",
		run: func(j *job) error {
			if j.Gas == nil {
				return nil
			}
			return gas.Insert(j.c, j.module, *j.Gas)
		},
	},
	{
		Name:  "stack",
		Doc:   "Keeps the boxes that never leave their function off the heap.",
		After: []Reason{{Drops, "a box that becomes a struct must end where it did"}},
		run:   func(j *job) error { return stack.Run(j.ctx, j.c, j.module) },
	},
	{
		Name:  "runtime",
		Doc:   "Replaces the ops on heap objects, and their copies and drops, by code on pointers.",
		After: []Reason{{"variables", "only then is every copy and every drop written out"}},
		run:   func(j *job) error { return runtime.Lower(j.ctx, j.c, j.module, j.Checked) },
	},
	{
		Name:  "conventions",
		Doc:   "Records the signature in C of each function and indirect call that follows the C ABI.",
		After: []Reason{{Errors, "a function that panics returns a result"}},
		run: func(j *job) error {
			if j.Checked {
				return nil
			}
			cabi.Record(j.c, j.module)
			return cabi.CheckSize(j.module)
		},
	},
	{
		Name:  "representation",
		Doc:   "Breaks data down to numbers and pointers, and lays constants out as globals.",
		After: []Reason{{Drops, "it forgets which values own memory"}, {"conventions", "it forgets which parts belong together"}},
		run:   func(j *job) error { return representation.Lower(j.ctx, j.c, j.module, j.Checked) },
	},
}

// All lists the stages in the order that they run.
var All = slices.Concat(Meaning, Form)

// Drops names the one stage that a module needs even if it has no data: see [Needed].
const Drops = "drops"

// Errors names the stage that writes places in the source into the code, for tracebacks.
const Errors = "errors"

// Run takes a valid module through some of the stages, in place. Stages change signatures,
// so the module is invalid part way through one, and only the gaps between them heed ctx.
func Run(ctx context.Context, c *ir.Context, module *ir.Op, stages []Stage, options Options) error {
	j := &job{options, context.WithoutCancel(ctx), c, module}
	for _, stage := range stages {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := stage.run(j); err != nil {
			return err
		}
	}
	return nil
}

func lowerVariables(j *job) error {
	statics.Lower(j.c, j.module, j.Checked)
	var hasSlots atomic.Bool
	err := eachBody(func(c *ir.Context, body *ir.Region, checked bool) {
		if variables.Lower(c, body, checked) {
			hasSlots.Store(true)
		}
	})(j)
	if hasSlots.Load() { // which are memory like any other, to their functions' callers too
		for _, fn := range function.All(j.module) {
			effects.Undeclare(j.c, fn)
		}
	}
	return err
}

// wholeModule adapts a stage that cannot fail.
func wholeModule(stage func(c *ir.Context, module *ir.Op, checked bool)) func(*job) error {
	return func(j *job) error {
		stage(j.c, j.module, j.Checked)
		return nil
	}
}

func eachBody(stage func(c *ir.Context, body *ir.Region, checked bool)) func(*job) error {
	return func(j *job) error {
		return parallel.Each(j.ctx, function.All(j.module), func() func(int, *ir.Op) error {
			return func(_ int, fn *ir.Op) error {
				stage(j.c, fn.Region(0), j.Checked)
				return nil
			}
		})
	}
}
