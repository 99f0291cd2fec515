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

// linears finds the linear values that are left behind.
type linears struct {
	*holdings
	reported map[int32]bool
}

// checkLinear reports each linear value that some path does not consume, once.
func (k *checker) checkLinear() {
	l := linears{k.findHoldings(func(_ ir.Type, end own.Ending) bool { return end == own.Linear }), map[int32]bool{}}
	l.eachLoss(l.report)
}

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
	d := lost.op.Errorf(diag.NotConsumed, "%s cannot be dropped, but may still be held when %s; %s", what, lost.describe(), wayOut)
	d = l.noteOwner(d, variable)
	turns := l.pathTo(lost)
	for _, choice := range turns[max(0, len(turns)-mostTurns):] {
		d.Notef(choice.op.Pos(), "the path %s", choice.describe(l.c))
	}
	l.found = append(l.found, d)
}

func (l loss) describe() string {
	switch {
	case l.op.Def() == data.Set:
		return "this replaces it"
	case own.IsDrop(l.op):
		return "this drops it"
	case l.failing:
		return receiverOf(l.op) + " may fail here"
	case l.op.Def() == function.Return:
		return "the function returns here"
	}
	return "its scope ends here"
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
