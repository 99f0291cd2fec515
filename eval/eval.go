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
	"sync/atomic"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/internal/runner"
	"github.com/assay/assay/ir"
)

// Program is a valid module, ready to run. It only reads the module, which must
// not change while the Program is in use. It is safe for many goroutines.
type Program struct {
	c       *ir.Context
	module  *ir.Op
	symbols *ir.Symbols

	mu       sync.Mutex
	routines map[*ir.Op]*routine
	globals  map[*ir.Op]*global
	regions  map[*ir.Op]*region
	outlines map[elaborate.Outline]*routine
	// numGlobals counts the tables of regions too.
	numGlobals atomic.Int32
	// heft is the logarithm of how much longer than usual a step may take.
	heft atomic.Uint32
	// lowering is set if the module is a copy that has been through the stages of data.
	lowering *lowering
	// contents and entries have a *contents and an *entry for each symbol that needed one.
	contents, entries sync.Map
	// repacked has the bytes of each dense constant whose lanes lie otherwise in a buffer than in the attribute.
	repacked sync.Map
	// givenInputs has the []ir.Attr that was provided for each op other than a region.
	givenInputs sync.Map
	// foreseen has a *foreseen for each compile-time op that was prepared ahead of its call.
	foreseen sync.Map
	settled  func(fn, home *ir.Op) bool
	// numbers has that of each region, and nodeStem starts no symbol's name; see nodePrefix.
	numbering sync.Once
	numbers   map[*ir.Op]int
	nodeStem  string
	// stepsOnly keeps the machine off its instructions, for tests that compare the two forms.
	stepsOnly bool
}

// NewProgram returns a program for a valid module. It compiles nothing yet.
func NewProgram(c *ir.Context, module *ir.Op) *Program {
	return NewProgramWith(c, module, new(ir.Symbols), nil)
}

// NewProgramWith is NewProgram for a pass that adds symbols to the module, and changes
// functions in it. A function must not change once an evaluation has reached it.
// settled tells whether fn holds still while code of the function home is tried.
func NewProgramWith(c *ir.Context, module *ir.Op, symbols *ir.Symbols, settled func(fn, home *ir.Op) bool) *Program {
	return &Program{
		c: c, module: module, symbols: symbols, settled: settled,
		routines: map[*ir.Op]*routine{}, globals: map[*ir.Op]*global{}, regions: map[*ir.Op]*region{},
	}
}

// Options configures one evaluation.
type Options struct {
	// Limits are the quotas; nil means DefaultLimits.
	Limits *Fuel
	// Output takes what the program prints; nil discards it.
	Output io.Writer
	// ErrorOutput is like Output, for what it prints to standard error.
	ErrorOutput io.Writer
	// Profile asks for Result.Samples.
	Profile bool
	// Progress, if not nil, hears every few milliseconds of the fuel spent so far.
	Progress func(spent Fuel)
	// Tentative is for a run that nobody asked for. Hooks and host functions run only if they could at compile time.
	Tentative bool
}

// Result is what an evaluation gave.
type Result struct {
	// Values has the function's results. A memref is given as the dense tensor of its elements,
	// and data as the attribute of a data.constant.
	Values []ir.Attr
	// Spent is the fuel used, up to the fault if there was one.
	Spent Fuel
	// Heap is set if the evaluation ended well.
	Heap Heap
	// Samples say where the fuel went.
	Samples []Sample
	// Warnings are those that compile-time code and hooks raised.
	Warnings diag.List
	// Rewrites are those that hooks queued. An evaluation that failed has none.
	Rewrites []Rewrite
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
	if inputs := function.Type(fn).Inputs(); len(args) != len(inputs) {
		return Result{}, fn.Errorf(diag.InvalidEntry, "the number of arguments is %d, but %s takes %d", len(args), fn.Describe(), len(inputs))
	}
	e, err := p.prepare(ctx, fn, args)
	if err != nil {
		return Result{}, err
	}
	return e.program.start(ctx, opts, func(m *machine) ([]ir.Attr, error) { return m.evaluateEntry(e, fn, args) })
}

// CanRun reports whether fn has a body, in which every op that control can reach has a meaning for the interpreter.
func (p *Program) CanRun(fn *ir.Op) bool {
	if fn.Region(0).Empty() {
		return false
	}
	e, err := p.prepare(context.Background(), fn, nil)
	return err == nil && e.code().isSupported()
}

// start gives work a new machine.
func (p *Program) start(ctx context.Context, opts Options, work func(*machine) ([]ir.Attr, error)) (Result, error) {
	return newMachine(ctx, p, opts).conduct(opts, work)
}

// conduct has work use the machine, and gathers what came of that.
func (m *machine) conduct(opts Options, work func(*machine) ([]ir.Attr, error)) (Result, error) {
	var result Result
	err := parallel.One(m.ctx, m, func() (err error) {
		result.Values, err = work(m)
		return err
	})
	if flushErr := m.flush(); err == nil {
		err = flushErr
	}
	if err == nil {
		result.Rewrites, result.Heap = m.rewrites, m.reportHeap()
	}
	if result.Spent, result.Warnings = m.spent, m.warnings; opts.Profile {
		result.Samples = m.samples.export()
	}
	return result, err
}

// entryFor returns what table has for op, which it makes on first use.
func entryFor[T any](p *Program, table map[*ir.Op]*T, op *ir.Op, create func() *T) *T {
	p.mu.Lock()
	defer p.mu.Unlock()
	if table[op] == nil {
		table[op] = create()
	}
	return table[op]
}

func (p *Program) routine(fn *ir.Op) *routine {
	return entryFor(p, p.routines, fn, func() *routine { return &routine{op: fn, runner: runner.Find(fn), host: findHost(p.c, fn)} })
}

func (p *Program) global(op *ir.Op) *global {
	return entryFor(p, p.globals, op, func() *global { return p.newGlobal(op, nil) })
}

func (p *Program) region(op *ir.Op) *region {
	return entryFor(p, p.regions, op, func() *region { return &region{op: op} })
}
