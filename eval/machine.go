package eval

import (
	"context"
	"errors"
	"io"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// machine is the state of one evaluation.
type machine struct {
	// The two banks of the stack, and where the running function's frame starts in each.
	words      []uint64
	objects    []object
	wordBase   int
	objectBase int
	// callers has the call that each frame but the newest is making, up to depth.
	// It is as long as the deepest stack so far needed.
	callers []*instr
	depth   int
	// floor is the depth from which only a step may return; see pin.
	floor  int
	floors []int

	limits, spent Fuel
	// headroom is how far the live memory is below spent.Memory, its peak.
	headroom uint64
	nextPoll uint64
	// traversed counts the indices that traverse has followed since it looked at the context.
	traversed int

	// current is the step being run, and next the one that follows, or nil at the end.
	current, next *step
	parked        parked
	results       []value
	poison        poisonMarks

	kernel  *num.Kernel
	spares  spares
	nursery nursery
	// aside runs outlined ops.
	aside *machine

	samples  sampler
	progress func(Fuel)

	// compileTime keeps the code from the running program's state.
	compileTime bool
	tentative   bool
	warnings    diag.List

	// outer counts the frames of the evaluations around this one, and the hooks that wait for code to end.
	outer    nesting
	rewrites []Rewrite
	deeds    map[deed]*ir.Op
	// traced is the fault that has its callers noted.
	traced *diag.Diagnostic

	stack []*buffer
	rooms []*room // by height of the stack
	heap  heap
	// stored counts the elements of live buffers that hold objects.
	stored      uint64
	globals     []*[globalsPerPage]*view
	nextAddress uint64
	// addressed has the buffers that were given an address, in order.
	addressed []*buffer

	ctx                 context.Context
	program             *Program
	output, errorOutput io.Writer
	printed             []byte
}

func newMachine(ctx context.Context, p *Program, opts Options) *machine {
	return new(machine).reset(ctx, p, opts)
}

// reset starts an evaluation afresh, in the words that the last one left.
func (m *machine) reset(ctx context.Context, p *Program, opts Options) *machine {
	*m = machine{words: m.words, ctx: ctx, program: p, output: opts.Output, errorOutput: opts.ErrorOutput, progress: opts.Progress, limits: DefaultLimits()}
	if opts.Limits != nil {
		m.limits = *opts.Limits
	}
	if outer, ok := ctx.Value(nesting{}).(nesting); ok {
		m.outer, m.limits.Depth = outer, min(m.limits.Depth, outer.limit)
	}
	m.tentative = opts.Tentative
	m.samples = newSampler(m.limits, opts.Profile)
	return m
}

// Describe names the running function for a crash report.
func (m *machine) Describe() string {
	if m.current == nil {
		return "the entry function"
	}
	return m.current.code.op.Describe()
}

// run goes on until the entry function returns, or the code that a hook started.
func (m *machine) run() error {
	for s := m.next; s != nil; s = m.next {
		if s.entry != nil && !m.poisoned(s) && !m.program.stepsOnly {
			s = m.runInstructions(s)
		}
		if err := m.runStep(s); err != nil {
			m.sample(true)
			if fault, ok := errors.AsType[*diag.Diagnostic](err); ok && fault != m.traced {
				m.traced = fault
				m.noteCallers(fault)
				m.noteHotspots(fault)
			}
			return err
		}
	}
	if m.samples.stacks != nil {
		m.sample(true)
	}
	return nil
}

// runInstructions starts at s if the fuel allows, and returns the first step that they left undone.
func (m *machine) runInstructions(s *step) *step {
	full := m.fillTank()
	left := full - s.ahead.pack()
	if left&dry != 0 {
		return s
	}
	stopped, left := m.dispatchLoop(s.entry, left)
	if stopped.shadows != nil {
		stopped = stopped.shadows.instr.step
	}
	m.settle(full - left - stopped.ahead.pack())
	return stopped
}

func (m *machine) runStep(s *step) error {
	m.current = s
	if err := m.pay(s.op, s.cost); err != nil {
		return err
	}
	if !s.ends() {
		m.next = &s.code.steps[s.index+1]
	}
	if s.kind == stepPay {
		return nil
	}
	return s.run(m, s)
}

func (m *machine) get(v *variable) value {
	switch {
	case v.constant:
		return value{bits: v.bits}
	case v.bank == inObject:
		return value{object: m.objects[m.objectBase+int(v.reg)]}
	}
	slot := m.wordBase + int(v.reg)
	if t := m.poison.at(slot); t != nil {
		return value{object: t}
	}
	if v.bank == inPair {
		return value{object: wide{num.Double{Low: m.words[slot], High: m.words[slot+1]}.Value()}}
	}
	return value{bits: m.words[slot]}
}

func (m *machine) set(v *variable, to value) {
	if v.bank == inObject {
		m.objects[m.objectBase+int(v.reg)] = to.object
		return
	}
	slot := m.wordBase + int(v.reg)
	if m.words[slot] = to.bits; v.bank == inPair {
		d := to.number().Double()
		m.words[slot], m.words[slot+1] = d.Low, d.High
	}
	m.poison.mark(slot, to.taint(), v.live)
}

// decisive returns a value that must be defined, because it is used as role says.
func (m *machine) decisive(s *step, v *variable, role string) (value, error) {
	got := m.get(v)
	if t := got.taint(); t != nil {
		return got, t.fault(s.op, role)
	}
	return got, nil
}
