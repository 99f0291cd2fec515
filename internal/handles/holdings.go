package handles

import (
	"slices"
	"sort"

	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// paths is what a trace needs besides its steps, to find and to show a path that leaves a value behind.
type paths struct {
	leavings map[int32]leaving // by the node that ends in it
	turns    map[arc]turn      // by the labels of a jump
}

// A leaving is a way on which scopes end.
type leaving struct {
	exit
	// A failure ends the scopes of all that is defined from firstStep on.
	failing   bool
	firstStep int32
}

// A turn is a choice that a path makes at an op: a block, a region, to skip a loop, or to fail.
type turn struct {
	op             *ir.Op
	to             *ir.Block
	region         *ir.Region
	skips, failing bool
}

func (t *trace) leave(way leaving) {
	if t.paths != nil && way.op != nil {
		t.paths.leavings[t.labels[t.here]] = way
	}
}

func (t *trace) turn(from, to label, choice turn) {
	if t.paths != nil {
		t.paths.turns[arc{int32(from), int32(to)}] = choice
	}
}

// holdings follows some owners and variables, to find where they end without being consumed.
//
// It numbers them from the last defined to the first. Those that are held at one
// point are all in scope there, so the lowest has the scope that ends first.
type holdings struct {
	*checker
	definitions []int32 // by number: the step
	numbers     []int32 // by variable
	// sought has those whose loss is still of interest: on ordinary paths, and on failing ones.
	sought [2]set
	// heldAt has, by node, those that may be held as it starts.
	heldAt  []set
	reached []bool
}

// A loss is a value that is left behind at an op, in a node.
type loss struct {
	number, node int32
	op           *ir.Op
	failing      bool
}

func (k *checker) findHoldings(wanted func(ir.Type, own.Ending) bool) *holdings {
	h := &holdings{
		checker: k, numbers: filled(nil, len(k.variables), int32(none)), sought: [2]set{empty, empty},
		heldAt: make([]set, k.numNodes()), reached: k.findReached(),
	}
	for at, s := range slices.Backward(k.steps) {
		if v := k.variables[s.variable]; s.action == define && v.kind == own.Owner {
			h.number(int32(at), v.value.Type(), wanted)
		}
	}
	k.solve(&k.successors, func(node int32, held set) set {
		if h.heldAt[node] = held; !h.reached[node] {
			return empty
		}
		return h.through(node, held, nil)
	})
	return h
}

func (h *holdings) number(definition int32, t ir.Type, wanted func(ir.Type, own.Ending) bool) {
	n, variable := int32(len(h.definitions)), h.steps[definition].variable
	for _, failing := range []bool{false, true} {
		if wanted(t, own.CapabilitiesOf(t).Ending(failing)) {
			h.numbers[variable], *h.soughtOn(failing) = n, h.sets.with(*h.soughtOn(failing), n)
		}
	}
	if h.numbers[variable] == n {
		h.definitions = append(h.definitions, definition)
	}
}

func (h *holdings) soughtOn(failing bool) *set {
	if failing {
		return &h.sought[1]
	}
	return &h.sought[0]
}

func (h *holdings) variableOf(number int32) int32 { return h.steps[h.definitions[number]].variable }

// findReached tells for each node whether control can get there, which it cannot past an op that always fails.
func (k *checker) findReached() []bool {
	reached := make([]bool, k.numNodes())
	for pending := []int32{0}; len(pending) > 0; {
		node := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !reached[node] {
			reached[node], pending = true, append(pending, k.successors.at(node)...)
		}
	}
	return reached
}

// eachLoss tells of the first loss of each value on an ordinary path, and of the first on a failing one.
func (h *holdings) eachLoss(lost func(loss)) {
	for node := range h.numNodes() {
		if h.reached[node] {
			h.through(node, h.heldAt[node], lost)
		}
	}
}

// through returns what may be held after a node. It tells lost, if that is set, of each loss there that is sought.
func (h *holdings) through(node int32, held set, lost func(loss)) set {
	// lose takes time only for what is sought, so many exits that leave much behind are not quadratic.
	lose := func(ending span, op *ir.Op, failing bool) {
		for sought := h.soughtOn(failing); lost != nil; {
			n := h.sets.common(h.sets.without(held, span{0, ending.start}), *sought)
			if n == none || n >= ending.end {
				break
			}
			*sought = h.sets.without(*sought, only(n))
			lost(loss{n, node, op, failing})
		}
		held = h.sets.without(held, ending)
	}
	steps := h.stepsOf(node)
	for at := steps.start; at < steps.end; at++ {
		s := &h.steps[at]
		switch n := h.numbers[s.variable]; {
		case n == none:
		case s.action == refill:
			lose(only(n), s.op, false)
			fallthrough
		case s.action == define:
			held = h.sets.with(held, n)
		case s.action >= consume && own.IsDrop(s.op):
			lose(only(n), s.op, own.IsFailing(s.op))
		case s.action >= consume || s.shared != 0 && !h.retains(at):
			held = h.sets.without(held, only(n))
		}
	}
	if way, leaves := h.paths.leavings[node]; leaves {
		lose(span{0, h.firstKept(held, way)}, way.op, way.failing)
	}
	return held
}

// firstKept returns the number below which the scopes of all that are held end.
func (h *holdings) firstKept(held set, way leaving) int32 {
	count := len(h.definitions)
	return int32(sort.Search(count, func(from int) bool {
		switch n := h.sets.first(held, span{int32(from), int32(count)}); {
		case n == none:
			return true
		case way.failing:
			return h.definitions[n] < way.firstStep
		default:
			return !way.endsScopeOf(h.variables[h.variableOf(n)].value)
		}
	}))
}
