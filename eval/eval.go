// Package eval runs MLIR under fuel, and reports the undefined behaviour that it meets.
//
// A function is compiled on first use into two forms over the same registers.
// Its steps are the definition: one for each primitive op, each paying its own
// fuel and aware of poison. Its instructions are fused, prepaid, and know only
// the usual case. An instruction that meets anything else does nothing, and the
// machine carries on from the matching step until it can change back.
package eval

import (
	"context"
	"io"
	"sync"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// Program is a valid module, ready to run. It only reads the module, which must
// not change while the Program is in use. It is safe for many goroutines.
type Program struct {
	c       *ir.Context
	module  *ir.Op
	symbols ir.Symbols

	mu       sync.Mutex
	routines map[*ir.Op]*routine
	globals  map[*ir.Op]*global
	// stepsOnly keeps the machine off its instructions, for tests that compare the two forms.
	stepsOnly bool
}

// NewProgram returns a program for a valid module. It compiles nothing yet.
func NewProgram(c *ir.Context, module *ir.Op) *Program {
	return &Program{c: c, module: module, routines: map[*ir.Op]*routine{}, globals: map[*ir.Op]*global{}}
}

// Options configures one evaluation.
type Options struct {
	// Limits are the quotas; nil means DefaultLimits.
	Limits *Fuel
	// Output takes what the program prints; nil discards it.
	Output io.Writer
}

// Result is what an evaluation gave.
type Result struct {
	// Values has the function's results. A memref is given as the dense tensor of its elements.
	Values []ir.Attr
	// Spent is the fuel used, up to the fault if there was one.
	Spent Fuel
}

// Call evaluates the function named entry, with fresh globals. A memref
// argument is given as a dense tensor. A fault is a *diag.Diagnostic.
func (p *Program) Call(ctx context.Context, entry string, args []ir.Attr, opts Options) (Result, error) {
	fn := p.symbols.In(p.module, entry)
	if fn == nil || fn.Def() != function.Func || fn.Region(0).Empty() {
		var err error
		if fn, err = function.Entry(p.module, entry); err != nil {
			return Result{}, err
		}
	}
	m := newMachine(ctx, p, opts)
	var values []ir.Attr
	err := parallel.Each(ctx, []*machine{m}, func() func(int, *machine) error {
		return func(int, *machine) (err error) {
			values, err = m.evaluate(p.routine(fn), args)
			return err
		}
	})
	if flushErr := m.flush(); err == nil {
		err = flushErr
	}
	return Result{Values: values, Spent: m.spent}, err
}

func (p *Program) routine(fn *ir.Op) *routine {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.routines[fn] == nil {
		p.routines[fn] = &routine{op: fn}
	}
	return p.routines[fn]
}

func (p *Program) global(op *ir.Op) *global {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.globals[op] == nil {
		p.globals[op] = &global{op: op, index: len(p.globals)}
	}
	return p.globals[op]
}
