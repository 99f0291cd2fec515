package abstract

import (
	"context"

	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/num/ranges"
)

// policy is what one user wants of the machine.
type policy struct {
	// What to record.
	equalities, calls, faults bool
	// follows makes the machine go into callees, and take loops trip by trip while their course is
	// known. What it last knew of a value then holds for only some of that value's life.
	follows bool
	// glances makes it compute only indices, and count every fault as a doubt.
	glances bool
	// patient makes it widen in two steps.
	patient bool
	// open lets a caller pass any arguments at all.
	open bool
	// An op's first visit adds earnings to spare, and any other takes one. With nothing to spare,
	// a loop gets one pass and a call none. So the work is linear however the code nests.
	spare, earnings int
}

// machine is the abstract interpreter.
type machine struct {
	c       *ir.Context
	symbols *ir.Symbols
	options Options
	quotas  eval.Fuel
	*indexing
	// failures is set if any op may fail.
	failures bool
	// boxes is nil unless the machine is a Typer.
	boxes *boxes

	ctx context.Context
	policy
	spent eval.Fuel
	// dry is set once a quota has run out.
	dry bool
	// revisits counts the enclosing callees and later trips, and loops all enclosing loops.
	revisits, loops int
	// doubts counts the possible faults that a closer look might find certain.
	doubts int
	// sensitive is set by what may be a fault, or lead to one, given the right caller.
	sensitive bool

	path
	frame frame
	found findings
	// leak is a store of stack memory where the caller will find it, until something may read or replace that.
	leak *fault
	// learned has the values that conditions have narrowed, so that each can be put back.
	learned []lesson

	states     arena[value]
	lessons    arena[lesson]
	edges      arena[edge]
	visits     arena[visited]
	indices    []value   // those of the access at hand
	registers  [][]value // by the depth of their frame
	graphs     map[*ir.Region]*graph
	expansions map[signature]*ir.Region
	// refuted is set once a condition in the expansion in hand surely fails.
	refuted bool
	tables  map[*ir.DenseElementsAttr]ranges.Range
	zeros   map[*ir.DenseElementsAttr]bool
}

// frame is one function, or one expansion, that the machine is in.
type frame struct {
	values []value
	depth  int
	site   *site
	scope  *scope
}

// site is the op that a frame stands for.
type site struct {
	op       *ir.Op
	expanded bool
	outer    *site
}

// findings are what the machine records. It takes back those of a pass that it has to repeat.
type findings struct {
	equalities []equality
	calls      []call
	faults     []*fault
	assertions []assertion
	holdings   []holding
}

type holding struct {
	value *ir.Value
	holds *TypeSet
}

type equality struct {
	value, other *ir.Value
	user         *ir.Op
	constant     num.Value
}

type call struct {
	op, callee *ir.Op
	arguments  []value
	witnessed  bool
}

type assertion struct {
	op        *ir.Op
	condition ranges.Range
}

type bookmark struct{ equalities, calls, faults, assertions, holdings int }

func (f *findings) mark() bookmark {
	return bookmark{len(f.equalities), len(f.calls), len(f.faults), len(f.assertions), len(f.holdings)}
}

func (f *findings) rewind(to bookmark) {
	*f = findings{f.equalities[:to.equalities], f.calls[:to.calls], f.faults[:to.faults], f.assertions[:to.assertions], f.holdings[:to.holdings]}
}

func newMachine(c *ir.Context, symbols *ir.Symbols, options Options) machine {
	return machine{
		indexing: indexingOf(c), failures: fail.InUse(c),
		c: c, symbols: symbols, options: options, quotas: options.Limits.Over(eval.DefaultLimits()),
		graphs: map[*ir.Region]*graph{}, expansions: map[signature]*ir.Region{}, tables: map[*ir.DenseElementsAttr]ranges.Range{},
	}
}

// analyse runs a function, and returns the state in which it returns.
func (m *machine) analyse(ctx context.Context, fn *ir.Op, arguments []ranges.Range, p policy) state {
	body := fn.Region(0)
	m.ctx, m.policy = ctx, p
	m.states.reset()
	m.lessons.reset()
	m.edges.reset()
	m.visits.reset()
	m.spent, m.dry, m.doubts, m.sensitive, m.leak = eval.Fuel{}, false, 0, false, nil
	m.found.rewind(bookmark{})
	clear(m.graphs)
	m.path = path{live: true, witness: witness{witnessed: true}}
	m.frame = frame{values: m.registersFor(body, 0)}
	if p.equalities {
		clear(m.frame.values) // Facts.Range reads them all
	}

	entry := m.unknowns(body.Entry().Args())
	for i, arg := range body.Entry().Args() {
		if arguments != nil {
			entry.values[i] = within(arguments[i], arg.Type())
		}
		if m.boxes != nil {
			entry.values[i].holds = m.boxes.arguments[i]
		}
		if p.open {
			entry.values[i].chosenBy = input(i)
		}
		if p.faults && isMemRef(arg) {
			entry.values[i].view = &view{buffer: &buffer{given: true}}
		}
	}
	returned := m.region(body, entry)
	if m.dry {
		m.found.rewind(bookmark{})
		m.skip(fn)
		return state{}
	}
	if m.leak != nil && returned.live {
		m.found.faults = append(m.found.faults, m.leak)
	}
	return returned
}

// registersFor need not clear them, since a value is defined before it is used.
func (m *machine) registersFor(body *ir.Region, depth int) []value {
	if depth == len(m.registers) {
		m.registers = append(m.registers, nil)
	}
	n := body.Unit().NumValues()
	if n > len(m.registers[depth]) {
		m.registers[depth] = make([]value, n+n/16)
	}
	return m.registers[depth][:n]
}

// stepsPerPoll is the most work between two looks at the context.
const stepsPerPoll = 1 << 14

// step pays for a visit to one op, and ends the path if it cannot.
func (m *machine) step() {
	if m.revisits == 0 {
		m.spare += m.earnings
	} else {
		m.spare--
	}
	if m.spend(&m.spent.Steps, m.quotas.Steps); m.spent.Steps%stepsPerPoll == 0 && m.ctx.Err() != nil {
		m.dry = true
	}
}

func (m *machine) spend(spent *uint64, quota uint64) {
	if *spent++; *spent > quota || m.dry {
		m.dry, m.live, m.spare = true, false, 0
	}
}

func (m *machine) value(v *ir.Value) *value { return &m.frame.values[v.ID()] }

func (m *machine) operand(op *ir.Op, i int) *value { return m.value(op.Operand(i)) }

// define gives v its value for all its uses.
func (m *machine) define(v *ir.Value, known value) {
	*m.value(v) = known
	if m.equate(v, nil); known.Width() == 0 {
		if m.identify(v); m.boxes != nil {
			m.noteBox(v)
		}
	}
}

// equate records that v is a constant, if it is: at one user, or else everywhere.
func (m *machine) equate(v *ir.Value, user *ir.Op) {
	if !m.equalities || m.frame.site != nil {
		return
	}
	if n, ok := m.value(v).Constant(); ok && v.Used() && v.Constant() == nil {
		m.found.equalities = append(m.found.equalities, equality{value: v, user: user, constant: n})
	}
}

// resume goes on after op, with the results that s has for it.
func (m *machine) resume(op *ir.Op, s state) {
	if m.path = s.path; m.live {
		for i := range op.NumResults() {
			m.define(op.Result(i), s.values[i])
		}
	}
}

// enter goes on at the start of block, with the arguments that s has for it.
func (m *machine) enter(block *ir.Block, s state) {
	m.path = s.path
	for i, arg := range block.Args() {
		m.define(arg, s.values[i])
	}
}
