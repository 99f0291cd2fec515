package eval

import (
	"cmp"
	"math/bits"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// Fuel is an amount of each of the five things that an evaluation uses. It is
// counted on the ops as written, so it is the same on every run and host.
type Fuel struct {
	// Steps counts ops executed, plus one for each 64 bytes allocated, copied or
	// printed, and more for arithmetic wider than 64 bits.
	Steps uint64
	// Branches counts choices made.
	Branches uint64
	// Iterations counts loop bodies entered and backward jumps.
	Iterations uint64
	// Depth is the most call frames live at once.
	Depth uint64
	// Memory is the most bytes live at once. A frame counts 8 for each value of its function.
	Memory uint64
}

// Limits overrides some quotas, and is nil for each of the others.
type Limits struct{ Steps, Branches, Iterations, Depth, Memory *uint64 }

// Over returns base with the quotas that l sets.
func (l Limits) Over(base Fuel) Fuel {
	return Fuel{
		*cmp.Or(l.Steps, &base.Steps), *cmp.Or(l.Branches, &base.Branches), *cmp.Or(l.Iterations, &base.Iterations),
		*cmp.Or(l.Depth, &base.Depth), *cmp.Or(l.Memory, &base.Memory),
	}
}

// Or returns l, with the quotas of other where l sets none.
func (l Limits) Or(other Limits) Limits {
	return Limits{
		cmp.Or(l.Steps, other.Steps), cmp.Or(l.Branches, other.Branches), cmp.Or(l.Iterations, other.Iterations),
		cmp.Or(l.Depth, other.Depth), cmp.Or(l.Memory, other.Memory),
	}
}

// DefaultLimits returns the quotas that apply unless others are given.
func DefaultLimits() Fuel {
	return Fuel{Steps: 1_000_000_000, Branches: 100_000_000, Iterations: 100_000_000, Depth: 100_000, Memory: 1 << 30}
}

const (
	bytesPerStep  = 64
	bytesPerValue = 8
	// stepsPerPoll is the most work between two looks at the context: some milliseconds.
	stepsPerPoll = 1 << 18
)

// cost is the part of Fuel that is used up.
type cost struct{ steps, branches, iterations uint64 }

func (c cost) plus(d cost) cost {
	return cost{c.steps + d.steps, c.branches + d.branches, c.iterations + d.iterations}
}

// tank packs a cost into one word, so that an instruction pays all three parts
// with one subtraction. A part that goes below zero sets its top bit.
type tank uint64

const (
	tankSteps        = 1<<22 - 1
	tankChoices      = 1<<15 - 1
	dry         tank = 1<<63 | 1<<31 | 1<<15
)

// pack gives a tank that none can pay if the cost does not fit.
func (c cost) pack() tank {
	if c.steps > tankSteps || c.branches > tankChoices || c.iterations > tankChoices {
		return 1 << 63
	}
	return tank(c.steps<<32 | c.branches<<16 | c.iterations)
}

func (m *machine) used() cost { return cost{m.spent.Steps, m.spent.Branches, m.spent.Iterations} }

// paced shortens the wait for a look at the context where one step may move thousands of values.
func (m *machine) paced(steps uint64) uint64 { return steps >> m.program.heft.Load() }

// noteWidth records that some op handles n values.
func (p *Program) noteWidth(n int) {
	const usual = 16
	for heft := uint32(bits.Len(uint(n / usual))); ; {
		if old := p.heft.Load(); old >= heft || p.heft.CompareAndSwap(old, heft) {
			return
		}
	}
}

// fillTank returns as much fuel as a tank holds, short of a quota or a sample.
func (m *machine) fillTank() tank {
	due := &m.samples.next
	return cost{
		min(min(m.limits.Steps, due[steps]-1)-m.spent.Steps, m.paced(tankSteps)),
		min(min(m.limits.Branches, due[branches]-1)-m.spent.Branches, tankChoices),
		min(min(m.limits.Iterations, due[iterations]-1)-m.spent.Iterations, tankChoices),
	}.pack()
}

// settle records what was drawn from a tank.
func (m *machine) settle(drawn tank) {
	m.spent.Steps += uint64(drawn >> 32)
	m.spent.Branches += uint64(uint16(drawn >> 16))
	m.spent.Iterations += uint64(uint16(drawn))
}

// pay charges op before it does its work.
func (m *machine) pay(op *ir.Op, c cost) error {
	switch {
	case c.steps > m.limits.Steps-m.spent.Steps:
		return quotaError(op, diag.StepQuota, m.limits.Steps, "steps", "steps")
	case c.branches > m.limits.Branches-m.spent.Branches:
		return quotaError(op, diag.BranchQuota, m.limits.Branches, "branches", "branches")
	case c.iterations > m.limits.Iterations-m.spent.Iterations:
		return quotaError(op, diag.IterationQuota, m.limits.Iterations, "iterations", "iterations")
	}
	m.spent.Steps += c.steps
	m.spent.Branches += c.branches
	m.spent.Iterations += c.iterations
	if due := &m.samples.next; m.spent.Steps >= due[steps] || m.spent.Branches >= due[branches] || m.spent.Iterations >= due[iterations] {
		m.sample(false)
	}
	if m.spent.Steps >= m.nextPoll {
		if m.nextPoll = m.spent.Steps + m.paced(stepsPerPoll); m.progress != nil {
			m.progress(m.spent)
		}
		return m.ctx.Err()
	}
	return nil
}

// payBytes charges op for moving bytes.
func (m *machine) payBytes(op *ir.Op, bytes uint64) error {
	return m.pay(op, cost{steps: bytes / bytesPerStep})
}

// reserve charges op for memory that stays live until it is added back to m.headroom.
func (m *machine) reserve(op *ir.Op, bytes uint64) error {
	if bytes <= m.headroom {
		m.headroom -= bytes
		return nil
	}
	live := m.spent.Memory - m.headroom
	if bytes > m.limits.Memory-live {
		return quotaError(op, diag.MemoryQuota, m.limits.Memory, "bytes of memory", "memory").
			Notef(diag.NoPos, "%d bytes are live, and this needs %s more", live, amount(bytes))
	}
	m.spent.Memory, m.headroom = live+bytes, 0
	return nil
}

// An object takes some hundreds of bytes that the program never asked for. So that the
// memory quota bounds the real memory too, it also bounds how many may be kept in each place.
const (
	bytesPerObject = 256
	fewObjects     = 1 << 18
)

func (m *machine) mostObjects() uint64 { return max(fewObjects, m.limits.Memory/bytesPerObject) }

// hold checks that op may keep n objects of one kind alive.
func (m *machine) hold(op *ir.Op, n uint64, kind string) error {
	if n > m.mostObjects() {
		return quotaError(op, diag.MemoryQuota, m.limits.Memory, "bytes of memory", "memory").
			Notef(diag.NoPos, "that allows %d %s, and this needs %d", m.mostObjects(), kind, n)
	}
	return nil
}

func quotaError(op *ir.Op, code diag.Code, limit uint64, unit, flag string) *diag.Diagnostic {
	return op.Errorf(code, "evaluation needs more than the limit of %d %s; raise it with --max-%s", limit, unit, flag)
}
