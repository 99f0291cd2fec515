package abstract

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

// trip runs a loop once from a state at its head, and returns the state that comes round again.
type trip func(head state) (back state)

// again runs a trip that is not the first.
func (m *machine) again(run trip, head state) state {
	m.revisits++
	back := m.once(run, head)
	m.revisits--
	return back
}

func (m *machine) once(run trip, head state) state {
	m.spend(&m.spent.Iterations, m.quotas.Iterations)
	m.loops++
	back := run(head)
	m.loops--
	return back
}

// settle repeats a trip until the state at its head holds every state that can get there.
// carried has the values that take that state. The findings of the last trip stand for all.
// bound narrows the values at the head by what else is known of the loop.
func (m *machine) settle(entry state, carried []*ir.Value, run trip, bound func(head []value)) {
	mark, head := m.found.mark(), m.guess(entry, carried)
	back := m.once(run, head)
	widened := false
	for !m.dry {
		merged := m.join(head, back)
		if merged.equals(head) {
			break
		}
		head, widened = m.guess(m.widen(head, merged), carried), true
		m.found.rewind(mark)
		back = m.again(run, head)
	}
	// One more trip wins back the bounds that widening gave up and the loop's own tests keep.
	if !widened || m.spare <= 0 || m.boxes != nil {
		return
	}
	narrowed := m.join(entry, back)
	narrowed.values = m.states.copyOf(narrowed.values)
	if bound(narrowed.values); tighter(narrowed, head, carried) {
		m.found.rewind(mark)
		m.again(run, narrowed)
	}
}

// deepestGuess is how many nested loops may each be owed a last trip when there is nothing more to spare.
const deepestGuess = 6

// guess gives up what another trip is unlikely to confirm: floats, or everything if there is nothing to spare.
func (m *machine) guess(s state, carried []*ir.Value) state {
	s.values = m.states.copyOf(s.values)
	if m.boxes != nil {
		return m.guessBoxes(s, carried)
	}
	for i := range s.values {
		if _, isFloat := carried[i].Type().(*ir.FloatType); isFloat || m.spare <= 0 || m.loops >= deepestGuess {
			s.values[i] = unknown(carried[i].Type())
		}
	}
	return s
}

// guessBoxes gives up the numbers, so that only types cost another trip, and those too if there is nothing to spare.
func (m *machine) guessBoxes(s state, carried []*ir.Value) state {
	for i := range s.values {
		if m.spare <= 0 || !IsBox(carried[i].Type()) {
			s.values[i] = unknown(carried[i].Type())
		}
	}
	if m.spare <= 0 {
		s.variables = anyVariables
	}
	return s
}

func (m *machine) widen(head, merged state) state {
	if !head.live {
		return merged
	}
	merged.values = m.states.copyOf(merged.values)
	for i := range merged.values {
		v := &merged.values[i]
		v.Range = m.widenRange(head.values[i].Range, v.Range)
		if was := head.values[i].view; v.view.memory() != was.memory() {
			v.view = nil
		} else if v.view != was {
			v.view = v.view.withoutSizes()
		}
	}
	return merged
}

// widenRange stops half way if the machine is patient, so that a count which the loop bounds does not wrap first.
func (m *machine) widenRange(head, merged ranges.Range) ranges.Range {
	wide, width := head.Widen(merged), merged.Width()
	if m.patient && width > 2 {
		limit := int64(1) << (min(width, 64) - 2)
		if half := ranges.Signed(width, -limit, limit); merged.Meet(half) == merged {
			return wide.Meet(half).Join(merged)
		}
	}
	return wide
}

func tighter(narrowed, head state, carried []*ir.Value) bool {
	for i := range narrowed.values {
		if isInteger(carried[i].Type()) && narrowed.values[i].Range != head.values[i].Range {
			return true
		}
	}
	return false
}

// mostTrips is how many of one loop are followed singly.
const mostTrips = 256

// follower tells for how long to take a loop trip by trip. It leaves half of what is spare for the rest.
type follower struct{ trips, reserve int }

func (m *machine) follower() follower { return follower{reserve: max(m.spare/2, 0)} }

func (m *machine) goesOn(f *follower) bool {
	f.trips++
	return m.follows && f.trips <= mostTrips && m.spare > f.reserve
}

// loop runs one whose trips decide whether there is another. leaves reports whether the latest trip may have left it.
func (m *machine) loop(entry state, carried []*ir.Value, run trip, leaves func() bool) {
	for f := m.follower(); m.goesOn(&f); {
		back := m.again(run, entry)
		if !back.live {
			return
		}
		if leaves() {
			break
		}
		entry = back
	}
	m.settle(entry, carried, run, func([]value) {})
}

func (m *machine) whileLoop(op *ir.Op) {
	entry, test := m.passing(op, operandsFrom(op, 0)), op.Region(0).Entry()
	condition := test.Last()
	var left state
	m.loop(entry, test.Args(), func(head state) (back state) {
		mark := len(m.learned)
		if left = (state{}); m.block(test, head) {
			m.equate(condition.Operand(0), condition)
			left = m.passingIf(condition, never, operandsFrom(condition, 1))
			m.branchOn(condition, always)
			back = m.region(op.Region(1), m.passing(condition, operandsFrom(condition, 1)))
		}
		m.unlearn(mark)
		return back
	}, func() bool { return left.live })
	left.witness = entry.witness
	m.resume(op, left)
}

// passingIf is the state in which op passes some operands on if its condition is as given.
func (m *machine) passingIf(op *ir.Op, condition ranges.Range, span ir.Span) state {
	before, mark := m.path, len(m.learned)
	m.branchOn(op, condition)
	s := m.passing(op, span)
	m.unlearn(mark)
	m.path = before
	return s
}
