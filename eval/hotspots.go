package eval

import (
	"cmp"
	"slices"

	"github.com/assay/assay/diag"
)

const (
	hotspotsShown = 2 // of loops, and of calls
	leastPercent  = 5
)

// noteHotspots adds, to a quota error, the loops and the calls that spent the most of that kind of fuel.
func (m *machine) noteHotspots(d *diag.Diagnostic) {
	kind := slices.Index([]diag.Code{steps: diag.StepQuota, branches: diag.BranchQuota, iterations: diag.IterationQuota}, d.Code)
	if kind < 0 {
		return
	}
	var loops, calls tally
	var total uint64
	around := loopFinder{}
	for i := range m.samples.stacks {
		at := &m.samples.stacks[i]
		spent := at.spent[kind]
		if spent == 0 {
			continue
		}
		total += spent
		var innermost *step
		for frame := range m.samples.frames(at) {
			if innermost == nil {
				innermost = around.find(frame)
			}
			if frame.kind == stepCall {
				calls.add(frame, at, spent)
			}
		}
		if innermost != nil {
			loops.add(innermost, at, spent)
		}
	}
	unit := [...]string{steps: "steps", branches: "branches", iterations: "iterations"}[kind]
	for _, loop := range loops.greatest(total) {
		d.Notef(loop.site.op.Pos(), "this loop in %s spent about %d%% of the %s", loop.site.code.op.Describe(), loop.percent, unit)
	}
	for _, call := range calls.greatest(total) {
		d.Notef(call.site.op.Pos(), "this call in %s spent about %d%% of the %s", call.site.code.op.Describe(), call.percent, unit)
	}
}

// tally sums fuel by site, in the order in which the sites are met.
type tally struct {
	shares []share
	index  map[*step]int
}

type share struct {
	site    *step
	spent   uint64
	percent int
	// from is the stack that was added last, so that a recursive call counts once in it.
	from *stack
}

func (t *tally) add(site *step, from *stack, spent uint64) {
	i, ok := t.index[site]
	if !ok {
		if t.index == nil {
			t.index = map[*step]int{}
		}
		i = len(t.shares)
		t.index[site], t.shares = i, append(t.shares, share{site: site})
	}
	if s := &t.shares[i]; s.from != from {
		s.spent, s.from = s.spent+spent, from
	}
}

func (t *tally) greatest(total uint64) []share {
	for i := range t.shares {
		t.shares[i].percent = int(100*float64(t.shares[i].spent)/float64(total) + 0.5)
	}
	shares := slices.DeleteFunc(t.shares, func(s share) bool { return s.percent < leastPercent })
	slices.SortStableFunc(shares, func(a, b share) int { return cmp.Compare(b.percent, a.percent) })
	return shares[:min(len(shares), hotspotsShown)]
}

// loopFinder has the backward jumps of each function, in order.
type loopFinder map[*code][]*step

// find returns the jump that closes the innermost loop around s, or nil.
func (f loopFinder) find(s *step) *step {
	jumps, ok := f[s.code]
	if !ok {
		for i := range s.code.steps {
			if jump := &s.code.steps[i]; jump.kind == stepJump && !jump.jumpsForward() {
				jumps = append(jumps, jump)
			}
		}
		f[s.code] = jumps
	}
	first, _ := slices.BinarySearchFunc(jumps, s.index, func(jump *step, index int32) int { return cmp.Compare(jump.index, index) })
	for _, jump := range jumps[first:] {
		if jump.targets[0] <= s.index {
			return jump
		}
	}
	return nil
}
