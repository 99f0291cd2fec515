// Package comptime evaluates a module's compile-time regions and assertions, and
// puts constants in their place.
package comptime

import (
	"context"
	"errors"
	"math/bits"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// Options configure Run.
type Options struct {
	// Limits hold where a region asks for no quota. Overrides win over those that it does ask for.
	Limits, Overrides eval.Limits
	// Evaluate runs one region or assertion, which call does, under those quotas.
	// It is called from several goroutines.
	Evaluate func(what string, limits eval.Fuel, call func(eval.Options) (eval.Result, error)) (eval.Result, error)
}

// Outcome is what compile time gave.
type Outcome struct {
	// results has those of each comptime.eval in the order of a walk, which a clone shares.
	results [][]ir.Attr
	// Diagnostics has the errors and the warnings.
	Diagnostics diag.List
	// Rewrites has those that hooks queued, in source order.
	Rewrites []eval.Rewrite
}

// job is a region, an assertion outside any, or a milestone.
type job struct {
	op        *ir.Op
	milestone bool
	// needs has the regions whose results it is known to use, and is not known to have.
	needs []*job
	// waiting has the jobs whose first need is this one.
	waiting []*job
	// restarts counts the times that it was given up part way.
	restarts int
	done     bool
	// faults has what a milestone met, and so would all that need it.
	faults diag.List

	result eval.Result
	errors diag.List
}

func (j *job) Describe() string { return "a " + j.op.Name() + " in " + j.op.Isolation().Describe() }

type runner struct {
	Options
	program *eval.Program
	known   *knowledge
	jobs    []*job
	jobOf   map[*ir.Op]*job
}

// Run evaluates every region and assertion of a valid module, and provides the results to program.
//
// It works in rounds. A job that reaches a region without results is given up, and starts again
// once that region has them. So no outcome depends on the scheduling.
func Run(ctx context.Context, c *ir.Context, module *ir.Op, program *eval.Program, options Options) (*Outcome, error) {
	analysis, err := effects.Analyze(ctx, c, module)
	if err != nil {
		return nil, err
	}
	r := runner{Options: options, program: program, known: newKnowledge(analysis), jobOf: map[*ir.Op]*job{}}
	r.collect(module, false)
	var regions, assertions, unknown []*job
	for _, j := range r.jobs {
		switch j.errors = r.known.check(j.op); {
		case j.errors != nil && j.op.Def() == comptime.Assert:
			unknown = append(unknown, j)
		case j.errors != nil:
		case j.op.Def() == comptime.Eval:
			regions = append(regions, j)
		default:
			assertions = append(assertions, j)
		}
	}
	if err := r.runRounds(ctx, append(r.milestones(slices.Concat(regions, assertions)), regions...)); err != nil {
		return nil, err
	}
	if err := r.runAssertions(ctx, assertions); err != nil {
		return nil, err
	}
	if err := r.prove(ctx, c, module, unknown); err != nil {
		return nil, err
	}
	r.reportCycles()
	return r.outcome(), nil
}

// runRounds lets the jobs that were given up least often go first, so that one which
// reaches a long chain of regions does not start again for each link.
func (r *runner) runRounds(ctx context.Context, jobs []*job) error {
	ready := [][]*job{jobs} // by their restarts
	for repeats := 0; ; {
		least := slices.IndexFunc(ready, func(round []*job) bool { return len(round) > 0 })
		if least < 0 {
			return nil
		}
		round := ready[least]
		ready[least] = nil
		ahead := round
		// What made a job start again may have outdated the code of all that wait. Each look at them all waits twice as long.
		if least > 0 {
			if repeats++; bits.OnesCount(uint(repeats)) == 1 {
				ahead = slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return j.done || j.errors != nil })
			}
		}
		r.foresee(ctx, ahead)
		err := parallel.Each(ctx, round, func() func(int, *job) error {
			return func(_ int, j *job) error { return r.attempt(ctx, j) }
		})
		if err != nil {
			return err
		}
		for _, j := range r.endRound(round) {
			if j.restarts == len(ready) {
				ready = append(ready, nil)
			}
			ready[j.restarts] = append(ready[j.restarts], j)
		}
	}
}

func (r *runner) collect(op *ir.Op, inRegion bool) {
	if op.Def() == comptime.Eval || op.Def() == comptime.Assert && !inRegion {
		j := &job{op: op}
		r.jobs, r.jobOf[op] = append(r.jobs, j), j
	}
	inRegion = op.Def() == comptime.Eval || inRegion && !op.Has(ir.IsolatedFromAbove)
	for nested := range op.Children() {
		r.collect(nested, inRegion)
	}
}

// isAwaited reports whether op is that of a job which has not come to an end, or not to a good one.
func (r *runner) isAwaited(op *ir.Op) bool { return r.jobOf[op] != nil && !r.jobOf[op].done }

func (r *runner) taskOf(j *job) eval.Task {
	task := eval.Task{Op: j.op, Inputs: r.known.inputs(r.standsAlone, j.op)}
	for _, input := range task.Inputs {
		if r.isAwaited(input) {
			task.Awaited = append(task.Awaited, input)
		}
	}
	return task
}

// attempt runs a job, or else finds what it needs. It changes nothing that another job reads.
func (r *runner) attempt(ctx context.Context, j *job) error {
	task := r.taskOf(j)
	for _, op := range task.Awaited {
		j.needs = append(j.needs, r.jobOf[op])
	}
	if len(j.needs) > 0 {
		return nil
	}
	inputs := task.Inputs
	if j.milestone {
		return r.tryMilestone(ctx, j, inputs)
	}
	if j.errors = r.faultsAmong(inputs); len(j.errors) > 0 {
		return nil
	}
	var asked eval.Limits
	if j.op.Def() == comptime.Eval {
		asked.Steps, asked.Branches, asked.Iterations, asked.Depth, asked.Memory = comptime.Quotas(j.op)
	}
	result, err := r.Evaluate(j.Describe(), r.Overrides.Or(asked).Or(r.Limits).Over(eval.DefaultLimits()), func(options eval.Options) (eval.Result, error) {
		return r.program.CallAtCompileTime(ctx, j.op, inputs, options)
	})
	if pending, ok := errors.AsType[*eval.PendingError](err); ok {
		j.needs = append(j.needs, r.jobOf[pending.Region])
		j.restarts++
		return nil
	}
	j.result = result
	if fault, ok := errors.AsType[*diag.Diagnostic](err); ok {
		j.errors, err = diag.List{fault}, nil
	}
	return err
}

// endRound publishes a round's results, and returns the jobs that can run next.
// One that needs a failed region never runs, and reports nothing of its own.
func (r *runner) endRound(round []*job) (ready []*job) {
	var blocked []*job
	for _, j := range round {
		if len(j.needs) > 0 {
			blocked = append(blocked, j)
		} else if j.done = j.errors == nil; j.done {
			if j.op.Def() == comptime.Eval || r.reached(j.op) {
				r.program.Provide(j.op, j.result.Values)
			}
			blocked, j.waiting = append(blocked, j.waiting...), nil
		}
	}
	for _, j := range blocked {
		for len(j.needs) > 0 && j.needs[0].done {
			j.needs = j.needs[1:]
		}
		if len(j.needs) == 0 {
			ready = append(ready, j)
		} else {
			j.needs[0].waiting = append(j.needs[0].waiting, j)
		}
	}
	return ready
}

// awaited returns the region that an unfinished job waits for.
func (j *job) awaited() *job {
	next := j.needs[0]
	for next.milestone {
		next = next.needs[0]
	}
	return next
}

// longestCycleShown bounds the notes of one error.
const longestCycleShown = 8

// reportCycles follows what each unfinished job waits for, which ends at an error or goes round.
func (r *runner) reportCycles() {
	seenFrom := map[*job]*job{}
	for _, start := range r.jobs {
		j := start
		for len(j.needs) > 0 && seenFrom[j] == nil {
			seenFrom[j], j = start, j.awaited()
		}
		if seenFrom[j] != start {
			continue
		}
		d := j.op.Errorf(diag.ComptimeCycle, "this region cannot be evaluated, because it needs its own results")
		other := j.awaited()
		for n := 0; other != j && n < longestCycleShown; n++ {
			d.Notef(other.op.Pos(), "through this region in %s", other.op.Isolation().Describe())
			other = other.awaited()
		}
		j.errors = diag.List{d}
	}
}

func (r *runner) outcome() *Outcome {
	o := new(Outcome)
	// Jobs that share an input or a callee meet the same mistake in it.
	type mistake struct {
		pos     diag.Pos
		message string
	}
	reported := map[mistake]bool{}
	for _, j := range r.jobs {
		if j.op.Def() == comptime.Eval {
			o.results = append(o.results, j.result.Values)
		}
		o.Rewrites = append(o.Rewrites, j.result.Rewrites...)
		for _, d := range slices.Concat(j.result.Warnings, j.errors) {
			if key := (mistake{d.Pos, d.Message}); !reported[key] || d.Pos == diag.NoPos {
				if reported[key] = true; d.Pos != j.op.Pos() {
					d.Notef(j.op.Pos(), "in the evaluation of this %s", j.op.Name())
				}
				o.Diagnostics = append(o.Diagnostics, d)
			}
		}
	}
	return o
}
