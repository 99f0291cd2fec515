package eval

import (
	"context"
	"slices"

	"github.com/assay/assay/internal/elaborate/stages"
	"github.com/assay/assay/ir"
)

// This file lowers many compile-time ops as one program, so that what they all call is lowered once.

// Task is a call of [Program.CallAtCompileTime] that is still to come.
type Task struct {
	Op     *ir.Op
	Inputs []*ir.Op
	// Awaited has those of the inputs whose results are to be provided first.
	Awaited []*ir.Op
}

// foreseen is a task that is ready to run. It has no entry if it can reach no data.
type foreseen struct {
	Task
	entry *entry
}

// Foresee prepares together those of n tasks that are not ready yet. It passes over
// any that it cannot prepare, and so leaves it to the call to meet what is wrong.
// No evaluation may be under way.
func (p *Program) Foresee(ctx context.Context, n int, task func(i int) Task) {
	if !stages.Possible(p.c) {
		return
	}
	byTable, outdated := map[*ir.Op][]Task{}, map[*Program]bool{}
	isReady := func(t Task) bool {
		ready := p.foreseenAs(t.Op, t.Inputs)
		if ready == nil || ready.entry == nil {
			return ready != nil
		}
		lowered := ready.entry.program
		if _, known := outdated[lowered]; !known {
			outdated[lowered] = lowered.lowering.isOutdated()
		}
		return !outdated[lowered]
	}
	for i := range n {
		t := task(i)
		table := ir.NearestSymbolTable(t.Op)
		if table != nil && !isReady(t) && !slices.ContainsFunc(t.Awaited, givesMoreThanNumbers) {
			byTable[table] = append(byTable[table], t)
		}
	}
	for table, tasks := range byTable {
		p.lowerTogether(ctx, table, tasks)
	}
}

// isOutdated reports whether a region has given results that the lowered code cannot take.
func (l *lowering) isOutdated() bool {
	for _, awaited := range l.pending {
		if givesMoreThanNumbers(awaited) && !l.source.lacksResults(awaited) {
			return true
		}
	}
	return false
}

// givesMoreThanNumbers reports whether code must be lowered again to take the results of op.
func givesMoreThanNumbers(op *ir.Op) bool {
	return slices.ContainsFunc(op.Results(), func(v *ir.Value) bool { return !ir.IsNumber(v.Type()) })
}

func (p *Program) lowerTogether(ctx context.Context, table *ir.Op, tasks []Task) {
	starts := make([]*contents, len(tasks))
	for i, t := range tasks {
		starts[i] = contentsAlone(t.Op, t.Inputs)
	}
	all := p.closureOf(table, nil, starts...)
	leadsToData := all.leadingToData()
	var chosen []Task
	var theirs []*contents
	for i, t := range tasks {
		if leadsToData[starts[i]] {
			chosen, theirs = append(chosen, t), append(theirs, starts[i])
		} else if !all.open {
			p.foreseen.Store(t.Op, &foreseen{Task: t})
		}
	}
	if len(chosen) < 2 {
		return
	}
	l, roots := p.newLowerer(p.closureOf(table, nil, theirs...)), make([]root, len(chosen))
	for i, t := range chosen {
		roots[i] = l.adopt(l.alone(t), t.Op.Isolation())
	}
	entries, _ := l.finish(ctx, roots...)
	for i, e := range entries {
		e.nodePrefix = p.nodePrefix(chosen[i].Op)
		p.foreseen.Store(chosen[i].Op, &foreseen{chosen[i], e})
	}
}

// foreseenAs returns what was prepared for op, if that had the same inputs.
func (p *Program) foreseenAs(op *ir.Op, inputs []*ir.Op) *foreseen {
	if found, ok := p.foreseen.Load(op); ok && slices.Equal(found.(*foreseen).Inputs, inputs) {
		return found.(*foreseen)
	}
	return nil
}

func (p *Program) lacksResults(op *ir.Op) bool { return p.region(op).attrs.Load() == nil }
