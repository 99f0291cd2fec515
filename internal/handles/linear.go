package handles

import (
	"fmt"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/ir"
)

// paths is what a trace needs besides its steps, to find and to show a path that leaves a linear value behind.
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

// linears numbers the linear owners and variables from the last defined to the first. Those that
// are held at one point are all in scope there, so the lowest has the scope that ends first.
type linears struct {
	*checker
	definitions []int32 // by number: the step
	numbers     []int32 // by variable
	// strict has those that a failure may not leave behind, and ordinary those that other paths may not.
	strict, ordinary set
	// heldAt has, by node, those that may be held as it starts.
	heldAt   []set
	reported map[int32]bool
}

// checkLinear reports each linear value that some path does not consume, once.
func (k *checker) checkLinear() {
	l := linears{checker: k, numbers: filled(nil, len(k.variables), int32(none)), strict: empty, ordinary: empty, reported: map[int32]bool{}}
	for at, s := range slices.Backward(k.steps) {
		if v := k.variables[s.variable].value; s.action == define && v != nil && own.CapabilitiesOf(v.Type()).IsLinear() {
			l.number(int32(at), own.CapabilitiesOf(v.Type()))
		}
	}
	l.heldAt = make([]set, k.numNodes())
	reached := k.reached()
	k.solve(&k.successors, func(node int32, held set) set {
		if l.heldAt[node] = held; !reached[node] {
			return empty
		}
		return l.through(node, held, nil)
	})
	for node := range k.numNodes() {
		if reached[node] && len(k.found) <= maxErrors {
			l.through(node, l.heldAt[node], l.report)
		}
	}
}

func (l *linears) number(definition int32, can own.Capabilities) {
	n := int32(len(l.definitions))
	l.numbers[l.steps[definition].variable], l.definitions = n, append(l.definitions, definition)
	if can.FailingEnd == own.Linear {
		l.strict = l.sets.with(l.strict, n)
	}
	if can.End == own.Linear {
		l.ordinary = l.sets.with(l.ordinary, n)
	}
}

// reached tells for each node whether control can get there, which it cannot past an op that always fails.
func (k *checker) reached() []bool {
	reached := make([]bool, k.numNodes())
	for pending := []int32{0}; len(pending) > 0; {
		node := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !reached[node] {
			reached[node], pending = true, append(pending, k.successors.at(node)...)
		}
	}
	return reached
}

// A loss is a linear value that is left behind at an op, in a node.
type loss struct {
	number, node int32
	op           *ir.Op
	how          string
}

// through returns what may be held after a node. It tells lost, if that is set, of each loss there.
func (l *linears) through(node int32, held set, lost func(loss)) set {
	lose := func(n int32, failing bool, op *ir.Op, how string) {
		forbidden := l.ordinary
		if failing {
			forbidden = l.strict
		}
		if lost != nil && l.sets.first(held, only(n)) != none && l.sets.first(forbidden, only(n)) != none {
			lost(loss{n, node, op, how})
		}
	}
	steps := l.stepsOf(node)
	for _, s := range l.steps[steps.start:steps.end] {
		n := l.numbers[s.variable]
		switch {
		case n == none:
		case s.action == refill:
			lose(n, false, s.op, "this replaces it")
			fallthrough
		case s.action == define:
			held = l.sets.with(held, n)
		case s.action >= consume:
			if own.IsDrop(s.op) {
				lose(n, own.IsFailing(s.op), s.op, "this drops it")
			}
			held = l.sets.without(held, only(n))
		}
	}
	way, leaves := l.paths.leavings[node]
	if !leaves {
		return held
	}
	if way.failing {
		// Most failures leave much behind that has a failing destructor, so this takes no time for each of those.
		kept, _ := slices.BinarySearchFunc(l.definitions, way.firstStep, func(step, first int32) int { return int(2*(first-step)) - 1 })
		if n := l.sets.common(held, l.strict); n != none && n < int32(kept) {
			lose(n, true, way.op, receiverOf(way.op)+" may fail here")
		}
		return l.sets.without(held, span{0, int32(kept)})
	}
	for all := (span{0, int32(len(l.definitions))}); ; {
		n := l.sets.first(held, all)
		if n == none || !way.endsScopeOf(l.variables[l.variableOf(n)].value) {
			return held
		}
		if way.op.Def() == function.Return {
			lose(n, false, way.op, "the function returns here")
		} else {
			lose(n, false, way.op, "its scope ends here")
		}
		held = l.sets.without(held, only(n))
	}
}

func (l *linears) variableOf(number int32) int32 { return l.steps[l.definitions[number]].variable }

// mostTurns is how many of a path's choices are shown: the last ones.
const mostTurns = 8

func (l *linears) report(lost loss) {
	if l.reported[lost.number] || len(l.found) > maxErrors {
		return
	}
	l.reported[lost.number] = true
	variable := l.variableOf(lost.number)
	what, wayOut := l.name(variable), "unpack it or pass it on first"
	if own.IsVariable(l.variables[variable].value.Type()) {
		what, wayOut = "the value in "+what, "take it out first"
	}
	d := lost.op.Errorf(diag.NotConsumed, "%s cannot be dropped, but may still be held when %s; %s", what, lost.how, wayOut)
	l.noteOwner(d, variable)
	turns := l.pathTo(lost)
	for _, choice := range turns[max(0, len(turns)-mostTurns):] {
		d.Notef(choice.op.Pos(), "the path %s", choice.describe(l.c))
	}
	l.found = append(l.found, d)
}

// pathTo returns the choices on a shortest path that keeps a value from where it is gained to where it is lost.
func (l *linears) pathTo(lost loss) (turns []turn) {
	variable := l.variableOf(lost.number)
	l.scratch.fill(int(l.numNodes()), len(l.jumps), func(i int32) arc { return arc{l.jumps[i].to, l.jumps[i].from} })
	gains := func(node int32) bool {
		steps := l.stepsOf(node)
		return slices.ContainsFunc(l.steps[steps.start:steps.end], func(s step) bool {
			return s.variable == variable && (s.action == define || s.action == refill) && (s.op != lost.op || node != lost.node)
		})
	}
	holds := func(held set) bool { return l.sets.first(held, only(lost.number)) != none }
	next, start := map[int32]int32{lost.node: none}, lost.node
	for queue := []int32{lost.node}; len(queue) > 0; queue = queue[1:] {
		if start = queue[0]; gains(start) {
			break
		}
		for _, from := range l.scratch.at(start) {
			if _, seen := next[from]; !seen && holds(l.through(from, l.heldAt[from], nil)) {
				next[from], queue = start, append(queue, from)
			}
		}
	}
	labelOf := make([]int32, l.numNodes())
	for label, node := range l.labels {
		if node != none {
			labelOf[node] = int32(label)
		}
	}
	for node := start; next[node] != none; node = next[node] {
		if choice := l.paths.turns[arc{labelOf[node], labelOf[next[node]]}]; choice.isChoice() {
			turns = append(turns, choice)
		}
	}
	return turns
}

func (t turn) isChoice() bool {
	return t.skips || t.failing || t.to != nil && len(t.op.Successors()) > 1 || t.region != nil && len(t.op.Regions()) > 1
}

func (t turn) describe(c *ir.Context) string {
	switch {
	case t.skips:
		return "skips this loop, which may run no times"
	case t.failing:
		return "takes the failure of " + receiverOf(t.op)
	case t.to != nil && t.to.Pos() != diag.NoPos:
		return fmt.Sprintf("jumps to the block on line %d", c.Sources().Position(t.to.Pos()).Line)
	case t.to != nil:
		return fmt.Sprintf("takes successor %d", slices.Index(t.op.Successors(), t.to))
	}
	i := slices.Index(t.op.Regions(), t.region)
	switch t.op.Def() {
	case scf.If:
		return fmt.Sprintf("finds this condition %t", i == 0)
	case data.Match:
		return "takes " + data.DescribeCase(t.op, i)
	}
	return fmt.Sprintf("runs region %d of %s", i, t.op.Name())
}
