package abstract

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/num/ranges"
)

// counter is the variable of a loop, which takes each lower + k*step that is below upper.
type counter struct {
	lower, upper value
	step         ranges.Range
	unsigned     bool
	// from and to are the bounds, where those are values of the program.
	from, to *ir.Value
}

func (c *counter) below() *num.Operation {
	if c.unsigned {
		return comparison(num.ULT, c.lower.Width())
	}
	return comparison(num.SLT, c.lower.Width())
}

// runs is whether there is a first trip.
func (c *counter) runs() value {
	below := c.below()
	return value{Range: ranges.Apply(below, c.lower.Range, c.upper.Range), chosenBy: chosenThrough(below, &c.lower, &c.upper)}
}

// values has all that the variable takes. A step that cannot be positive is a fault, and proves nothing.
func (c *counter) values() ranges.Range {
	if all := ranges.Induction(c.lower.Range, c.upper.Range, c.step, c.unsigned); !all.IsEmpty() {
		return all
	}
	return ranges.Full(c.lower.Width())
}

// isExact reports whether the variable takes the same values in every run.
func (c *counter) isExact() bool {
	_, hasStep := c.step.Constant()
	return hasStep && c.advances() == always && c.lower.isConstant() && c.upper.isConstant()
}

// advances is whether the step is positive.
func (c *counter) advances() ranges.Range {
	return ranges.Apply(c.below(), word(c.step.Width(), 0), c.step)
}

// last is the final value of an exact counter that runs.
func (c *counter) last() ranges.Range {
	most := binary(num.Sub, c.upper.Range, word(c.upper.Width(), 1))
	return binary(num.Sub, most, binary(num.RemU, binary(num.Sub, most, c.lower.Range), c.step))
}

func (m *machine) forLoop(op *ir.Op) {
	c := counter{*m.operand(op, 0), *m.operand(op, 1), m.operand(op, 2).Range, op.Property(0) != nil, op.Operand(0), op.Operand(1)}
	m.counted(op, c, m.passing(op, operandsFrom(op, 3)))
}

func (m *machine) checkStep(op *ir.Op, c *counter) {
	switch {
	case !m.faults || c.advances() == always:
	case c.advances() == never && c.runs().Range == always:
		m.report(op, diag.InvalidStep, "the step is %v, but must be positive", c.step)
	default:
		m.doubts++
	}
}

// assumeTrip learns what holds within a loop: its variable lies between its bounds, so those are in order.
func (m *machine) assumeTrip(c *counter, variable *ir.Value) {
	below := c.below()
	lower, upper := ranges.Narrow(below, always, c.lower.Range, c.upper.Range)
	if c.from != nil {
		m.assume(c.from, lower)
		m.relate(variable, c.from, anyOrder^ordersOf[below.IntPredicate])
	}
	if c.to != nil {
		m.assume(c.to, upper)
		m.relate(variable, c.to, ordersOf[below.IntPredicate])
	}
}

// counted runs a loop whose body takes its counter, and then the values that it carries.
func (m *machine) counted(op *ir.Op, c counter, entry state) {
	m.checkStep(op, &c)
	body, mark := op.Region(0).Entry(), len(m.learned)
	defer m.unlearn(mark)
	if !m.glances {
		m.assumeTrip(&c, body.Args()[0])
	}
	var variable ranges.Range
	run := func(head state) state {
		if !head.live {
			return head
		}
		arguments := m.states.take(1 + len(head.values))
		arguments[0] = value{Range: variable}
		copy(arguments[1:], head.values)
		return m.scoped(op.Region(0), state{head.path, arguments})
	}
	runs := c.runs()
	var last ranges.Range
	exact := m.follows && runs.Range == always && c.isExact()
	if exact {
		last = c.last()
	}
	for f := m.follower(); exact && entry.live && m.goesOn(&f); {
		variable = c.lower.Range
		if entry = m.again(run, entry); variable == last {
			m.resume(op, entry)
			return
		}
		c.lower.Range = binary(num.Add, variable, c.step)
	}
	if !entry.live || runs.Range == never {
		m.resume(op, entry)
		return
	}

	inside := entry
	inside.decide(&runs)
	probes := m.faults && m.follows
	if probes && c.lower.isConstant() && m.spare > 0 {
		variable = c.lower.Range
		m.again(run, inside)
	}
	var head, left state
	variable = c.values()
	doubts := m.doubts
	m.settle(inside, body.Args()[1:], func(s state) state {
		head, left = s, run(s)
		return left
	}, func(narrowed []value) {
		if !m.faults {
			m.boundSums(body, &c, entry.values, narrowed)
		}
	})
	if probes && m.doubts > doubts && exact && (m.spare > 0 || m.loops == 0) && left.live {
		variable = last
		m.again(run, head)
	}
	if runs.Range != always {
		left = m.join(entry, left)
	}
	left.witness = entry.witness
	m.resume(op, left)
}

// grid runs a loop whose body takes a point of a grid, and then values of which nothing is known.
func (m *machine) grid(op *ir.Op, counters []counter) {
	before := m.path
	entry, exact := m.unknowns(op.Region(0).Entry().Args()), true
	for i := range counters {
		runs := counters[i].runs()
		entry.decide(&runs)
		entry.live, exact = entry.live && runs.Range != never, exact && counters[i].isExact()
	}
	visit := func(s state) state { return m.scoped(op.Region(0), s) }
	at := func(point func(*counter) ranges.Range) state {
		s := state{entry.path, m.states.copyOf(entry.values)}
		for i := range counters {
			s.values[i].Range = point(&counters[i])
		}
		return s
	}
	doubts := m.doubts
	if entry.live {
		mark := len(m.learned)
		for i := 0; i < len(counters) && !m.glances; i++ {
			m.assumeTrip(&counters[i], op.Region(0).Entry().Args()[i])
		}
		m.once(visit, at((*counter).values))
		m.unlearn(mark)
	}
	if m.faults && m.follows && m.doubts > doubts && exact && m.spare > 0 {
		m.again(visit, at(func(c *counter) ranges.Range { return c.lower.Range }))
		m.again(visit, at((*counter).last))
	}
	m.path = before
	m.forgetResults(op)
}

// scfGrid reads the bounds of a scf.parallel or a scf.forall.
func (m *machine) scfGrid(op *ir.Op) []counter {
	var lists [3][]value
	for slot := range lists {
		span := op.OperandSpan(slot)
		lists[slot] = m.passing(op, span).values
		if op.Def() == scf.Forall {
			lists[slot] = m.fillGaps(op.Property(slot).(*ir.DenseArrayAttr).Int64s(), lists[slot])
		}
	}
	counters := make([]counter, len(lists[0]))
	for i := range counters {
		counters[i] = counter{lower: lists[0][i], upper: lists[1][i], step: lists[2][i].Range}
		if span := op.OperandSpan(1); span.Len() == len(counters) {
			counters[i].to = op.Operand(span.Start + i)
		}
	}
	return counters
}

// fillGaps merges the static entries of a list with the values that stand for its dynamic ones.
func (m *machine) fillGaps(static []int64, dynamic []value) []value {
	all := make([]value, len(static))
	for i, n := range static {
		if all[i].Range = m.index(n); n == ir.Dynamic {
			all[i], dynamic = dynamic[0], dynamic[1:]
		}
	}
	return all
}
