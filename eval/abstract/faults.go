package abstract

import (
	"context"
	"errors"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

const (
	// sharedLook is the visits that a module's doubted functions share, besides one for each of their ops.
	sharedLook = 1 << 15
	// smallModule is the most ops of a module in which a hint is enough for a closer look,
	// and whose functions without arguments are simply run, on sharedSteps in all.
	smallModule = 1 << 12
	sharedSteps = 1 << 18
)

// Faults returns a warning for each op of a valid module that surely has undefined behaviour
// in some run. program gives one for the module, with the results of its compile-time regions.
func Faults(ctx context.Context, c *ir.Context, module *ir.Op, program func() *eval.Program, options Options) (diag.List, error) {
	s := search{c: c, options: options, functions: appendDefinitions(nil, module)}
	size := 0
	for _, fn := range s.functions {
		size += fn.Region(0).Unit().NumOps()
	}
	s.small = size <= smallModule
	doubted, err := s.doubted(ctx)
	if err != nil {
		return nil, err
	}
	s.share = sharedLook / max(len(doubted), 1)
	found := make([]diag.List, len(doubted))
	err = parallel.Each(ctx, doubted, func() func(int, *ir.Op) error {
		m := newMachine(c, &s.symbols, options)
		return func(i int, fn *ir.Op) error {
			found[i] = s.inspect(ctx, &m, fn, true)
			return nil
		}
	})
	if err != nil {
		return nil, err
	}
	for i, fn := range doubted {
		if len(found[i]) > 0 {
			found[i] = s.confirm(ctx, module, fn, found[i])
		}
	}
	entries := s.entries(module, doubted)
	for _, fn := range entries {
		found = append(found, s.run(ctx, program(), fn, sharedSteps/uint64(len(entries))))
	}
	return distinct(slices.Concat(found...)), ctx.Err()
}

type search struct {
	c         *ir.Context
	symbols   ir.Symbols
	options   Options
	functions []*ir.Op
	small     bool
	// share is the part of sharedLook that each doubted function gets.
	share int

	// These are made once there is a fault to confirm.
	callers *Callers
	machine machine
	reached map[*ir.Op]bool
	callees map[*ir.Op]map[*ir.Op]bool
}

func appendDefinitions(functions []*ir.Op, op *ir.Op) []*ir.Op {
	for nested := range op.Children() {
		if nested.Def() != function.Func {
			functions = appendDefinitions(functions, nested)
		} else if hasBody(nested) {
			functions = append(functions, nested)
		}
	}
	return functions
}

// glance is what one quick pass over a function shows.
type glance struct {
	doubted, sensitive bool
	callees            []*ir.Op
}

// doubted lists the functions that a glance does not show to be safe, with what they call.
func (s *search) doubted(ctx context.Context) (doubted []*ir.Op, err error) {
	glances := make([]glance, len(s.functions))
	err = parallel.Each(ctx, s.functions, func() func(int, *ir.Op) error {
		m := newMachine(s.c, &s.symbols, s.options)
		return func(i int, fn *ir.Op) error {
			m.analyse(ctx, fn, nil, policy{faults: true, calls: true, glances: true})
			glances[i] = glance{doubted: m.doubts > 0, sensitive: m.sensitive}
			for _, call := range m.found.calls {
				glances[i].callees = append(glances[i].callees, call.callee)
			}
			return nil
		}
	})
	var risky []*ir.Op
	callers := map[*ir.Op][]int{}
	for i, g := range glances {
		if g.doubted || g.sensitive {
			risky = append(risky, s.functions[i])
		}
		for _, callee := range g.callees {
			callers[callee] = append(callers[callee], i)
		}
	}
	for next := 0; next < len(risky); next++ {
		for _, i := range callers[risky[next]] {
			if !glances[i].doubted {
				glances[i].doubted, risky = true, append(risky, s.functions[i])
			}
		}
	}
	for i, g := range glances {
		if g.doubted || g.sensitive && s.small {
			doubted = append(doubted, s.functions[i])
		}
	}
	return doubted, err
}

func (s *search) inspect(ctx context.Context, m *machine, fn *ir.Op, open bool) (found diag.List) {
	m.analyse(ctx, fn, nil, policy{faults: true, follows: true, open: open, spare: fn.Region(0).Unit().NumOps() + s.share})
	for _, f := range m.found.faults {
		found = append(found, f.warning())
	}
	return found
}

// confirm keeps to what the module's own uses of a function allow. They may
// never pass the arguments that lead to a fault, or never call it at all.
func (s *search) confirm(ctx context.Context, module, fn *ir.Op, found diag.List) diag.List {
	if s.callers == nil {
		s.callers, s.machine = NewCallers(module, &s.symbols), newMachine(s.c, &s.symbols, s.options)
		s.reached, s.callees = map[*ir.Op]bool{}, map[*ir.Op]map[*ir.Op]bool{}
	}
	switch {
	case s.callers.isRoot(fn):
		return found
	case s.isReached(ctx, fn):
		return s.inspect(ctx, &s.machine, fn, false)
	}
	return nil
}

// isReached reports whether fn may be called from outside, or is surely called from a function that may.
func (s *search) isReached(ctx context.Context, fn *ir.Op) bool {
	if fn.Visibility() != ir.Private || s.callers.isRoot(fn) {
		return true
	}
	if _, asked := s.reached[fn]; !asked {
		s.reached[fn] = false // for a recursion
		s.reached[fn] = slices.ContainsFunc(s.callers.Of(fn), func(caller *ir.Op) bool {
			return s.sureCallees(ctx, caller)[fn] && s.isReached(ctx, caller)
		})
	}
	return s.reached[fn]
}

func (s *search) sureCallees(ctx context.Context, fn *ir.Op) map[*ir.Op]bool {
	if s.callees[fn] == nil {
		s.callees[fn] = map[*ir.Op]bool{}
		s.machine.analyse(ctx, fn, nil, policy{faults: true, calls: true, open: s.callers.isRoot(fn)})
		for _, call := range s.machine.found.calls {
			s.callees[fn][call.callee] = s.callees[fn][call.callee] || call.witnessed
		}
	}
	return s.callees[fn]
}

// entries picks, in a small module, the doubted functions whose whole run is known.
func (s *search) entries(module *ir.Op, doubted []*ir.Op) (entries []*ir.Op) {
	for _, fn := range doubted {
		if fn.Parent() == module && fn.Visibility() == ir.Public && len(function.Type(fn).Inputs()) == 0 {
			entries = append(entries, fn)
		}
	}
	if !s.small {
		return nil
	}
	for op := range module.Children() {
		if op.Def() == memref.Global && !memref.GlobalOf(op).Constant {
			// Only @main finds the globals as they start out.
			return slices.DeleteFunc(entries, func(fn *ir.Op) bool { return fn != s.symbols.In(module, "main") })
		}
	}
	return entries
}

// certain has the codes of the faults that do not depend on what a caller does with the results.
var certain = []diag.Code{
	diag.DivisionByZero, diag.Overflow, diag.OutOfBounds, diag.UseAfterFree, diag.DoubleFree,
	diag.InvalidFree, diag.NegativeSize, diag.InvalidStep, diag.ShapeMismatch, diag.ConstantWrite, diag.NegativeDivisor,
	diag.Precondition,
}

// run hands a function to the bytecode interpreter.
func (s *search) run(ctx context.Context, program *eval.Program, fn *ir.Op, steps uint64) diag.List {
	limits := s.options.Limits.Over(eval.DefaultLimits())
	limits.Steps = min(limits.Steps, steps)
	name, _ := fn.SymbolName()
	_, err := program.Call(ctx, name, nil, eval.Options{Limits: &limits, Tentative: true})
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok && slices.Contains(certain, d.Code) {
		d.Severity = diag.Warning
		return diag.List{d}
	}
	return nil
}

// distinct keeps the first warning at each place.
func distinct(found diag.List) diag.List {
	seen := map[diag.Pos]bool{}
	return slices.DeleteFunc(found, func(d *diag.Diagnostic) bool {
		repeated := seen[d.Pos] && d.Pos != diag.NoPos
		seen[d.Pos] = true
		return repeated
	})
}
