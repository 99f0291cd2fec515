package infer

import (
	"context"
	"slices"

	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/eval/abstract"
	"github.com/assay/assay/internal/cabi"
	"github.com/assay/assay/internal/runner"
	"github.com/assay/assay/ir"
)

const (
	// mostInstances is how many sets of argument types one function is analysed for, besides any types.
	mostInstances = 64
	// The instances together have at most poolOps ops, and growth for each op of the functions with boxes.
	poolOps, growth = 1 << 17, 4
	// mostRounds is how often an instance is analysed before it stops relying on what its callees give.
	mostRounds = 32
	// deepestCall is how many analyses may wait for a callee's. A deeper callee waits in the queue instead.
	deepestCall = 64
)

// An instance is a function, for some types of its arguments.
type instance struct {
	fn        *ir.Op
	arguments []*abstract.TypeSet
	typing    *abstract.Typing
	// callees has the instance that each call goes to.
	callees map[*ir.Op]*instance
	// results and returns start from a function that never returns, and only grow.
	results []*abstract.TypeSet
	returns bool
	// readers are the instances whose typing rests on those.
	readers []*instance
	rounds  int
	queued  bool
}

// solver analyses instances until each agrees with those that it calls.
type solver struct {
	ctx       context.Context
	c         *ir.Context
	symbols   *ir.Symbols
	callers   *abstract.Callers
	sets      abstract.TypeSets
	instances map[*ir.Op][]*instance
	pool      int
	queue     []*instance
	// active has the instances that are being analysed, and typers one for each of them.
	active []*instance
	typers []*abstract.Typer
}

func newSolver(ctx context.Context, c *ir.Context, module *ir.Op, functions []*ir.Op) *solver {
	s := &solver{ctx: ctx, c: c, symbols: new(ir.Symbols), instances: map[*ir.Op][]*instance{}, pool: poolOps}
	s.callers = abstract.NewCallers(module, s.symbols)
	for _, fn := range functions {
		s.pool += growth * sizeOf(fn)
	}
	return s
}

func sizeOf(fn *ir.Op) int { return fn.Region(0).Unit().NumOps() }

// isRoot reports whether fn must stay, with the signature that it has.
func (s *solver) isRoot(fn *ir.Op) bool {
	return !mayCopy(fn) || !s.callers.Closed(fn) || len(s.callers.Of(fn)) == 0
}

// mayCopy reports whether a copy of fn with other types could stand in for it. The message of a failure that
// goes by a value names its function, and what is declared for C or of an argument is about the types as written.
func mayCopy(fn *ir.Op) bool {
	how := fail.Declared(fn)
	return !fn.Region(0).Empty() && takesOrGivesBoxes(fn) && (!how.CanFail() || how.Kind == fail.Panics) &&
		fn.Attr(cabi.Attribute) == nil && fn.Attr(runner.CInterface) == nil &&
		fn.Property(function.Func.PropertyIndex("arg_attrs")) == nil && fn.Property(function.Func.PropertyIndex("res_attrs")) == nil
}

// instance returns that of fn for some arguments, which are any if nil. Past the limits, that is the one for any.
func (s *solver) instance(fn *ir.Op, arguments []*abstract.TypeSet) *instance {
	if arguments == nil {
		arguments = make([]*abstract.TypeSet, len(function.Type(fn).Inputs()))
	}
	known := s.instances[fn]
	if i := slices.IndexFunc(known, func(in *instance) bool { return slices.Equal(in.arguments, arguments) }); i >= 0 {
		return known[i]
	}
	if narrows(arguments) {
		if len(known) >= mostInstances || sizeOf(fn) > s.pool {
			return s.instance(fn, nil)
		}
		s.pool -= sizeOf(fn)
	}
	in := &instance{fn: fn, arguments: arguments}
	s.instances[fn] = append(known, in)
	s.enqueue(in)
	return in
}

func narrows(sets []*abstract.TypeSet) bool {
	return slices.ContainsFunc(sets, func(set *abstract.TypeSet) bool { return set != nil })
}

func (s *solver) enqueue(in *instance) {
	if !in.queued {
		in.queued, s.queue = true, append(s.queue, in)
	}
}

func (s *solver) solve() {
	for len(s.queue) > 0 {
		in := s.queue[0] // so a caller hears from all of its callees before it takes another round
		if s.queue = s.queue[1:]; in.queued {
			s.analyse(in)
		}
	}
}

func (s *solver) analyse(in *instance) {
	depth := len(s.active)
	if depth == len(s.typers) {
		s.typers = append(s.typers, abstract.NewTyper(s.c, s.symbols, &s.sets, s.summary))
	}
	in.queued, in.rounds, s.active = false, in.rounds+1, append(s.active, in)
	in.typing = s.typers[depth].Function(s.ctx, in.fn, in.arguments)
	s.active = s.active[:depth]

	in.callees = map[*ir.Op]*instance{}
	for op := range in.fn.Walk() { // in the order of the text, since the limits favour the first
		if passed, runs := in.typing.Passes[op]; runs {
			if callee := s.symbols.Resolve(op, function.Callee(op)); mayCopy(callee) {
				in.callees[op] = s.instance(callee, passed)
			}
		}
	}
	if in.grow() {
		for _, reader := range in.readers {
			s.enqueue(reader)
		}
		in.readers = nil
	}
}

// grow adds what the latest analysis found the instance to give, and reports whether that is news.
func (in *instance) grow() bool {
	if !in.typing.Returns {
		return false
	}
	results := slices.Clone(in.typing.Results)
	for i, before := range in.results {
		results[i] = results[i].Join(before)
	}
	grew := !in.returns || !slices.Equal(results, in.results)
	in.results, in.returns = results, true
	return grew
}

func (s *solver) summary(callee *ir.Op, arguments []*abstract.TypeSet) (results []*abstract.TypeSet, returns bool) {
	reader := s.active[len(s.active)-1]
	if reader.rounds > mostRounds || !mayCopy(callee) {
		return nil, true
	}
	in := s.instance(callee, arguments)
	for in.queued && len(s.active) < deepestCall && !slices.Contains(s.active, in) {
		s.analyse(in)
	}
	if n := len(in.readers); n == 0 || in.readers[n-1] != reader {
		in.readers = append(in.readers, reader)
	}
	return in.results, in.returns
}
