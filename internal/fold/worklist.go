package fold

import (
	"github.com/assay/assay/internal/scratch"
	"github.com/assay/assay/ir"
)

// A tier is a priority on the worklist. What is costly to look at waits, so
// that it is looked at once for many changes nearby and not once for each.
type tier int

const (
	light     tier = iota
	heavy          // ops whose rules read all of their regions, users or jumps
	enclosing      // ops around something that changed
	numTiers
)

type opState uint8

const (
	ahead opState = iota // of the sweep, or in a region that is not folded
	behind
	queued
)

// worklist holds what changed after the sweep had passed it.
type worklist struct {
	states []opState // by op ID
	ops    [numTiers]queue[*ir.Op]
	joins  queue[*ir.Block]
}

func (w *worklist) reset(numOps int) {
	w.states = scratch.Zeroed(w.states, numOps)
	for i := range w.ops {
		w.ops[i].reset()
	}
	w.joins.reset()
}

// state finds an op's entry. An op that is new counts as behind the sweep, which may never come to it.
func (w *worklist) state(op *ir.Op) *opState {
	for len(w.states) <= op.ID() {
		w.states = append(w.states, behind)
	}
	return &w.states[op.ID()]
}

// pass records that the sweep is done with op.
func (w *worklist) pass(op *ir.Op) {
	state := w.state(op)
	*state = max(*state, behind)
}

func (w *worklist) touch(op *ir.Op) {
	if len(op.Regions()) > 0 || op.Has(ir.Terminator) || op.Def().Effects&ir.Allocates != 0 {
		w.add(op, heavy)
	} else {
		w.add(op, light)
	}
}

func (w *worklist) add(op *ir.Op, tier tier) {
	if state := w.state(op); *state == behind {
		*state = queued
		w.ops[tier].push(op)
	}
}

// next returns an op, or a block whose incoming jumps changed, or neither when the work is done.
func (w *worklist) next() (*ir.Op, *ir.Block) {
	for tier := range numTiers {
		if tier == enclosing && !w.joins.empty() {
			return nil, w.joins.pop()
		}
		if !w.ops[tier].empty() {
			op := w.ops[tier].pop()
			*w.state(op) = behind
			return op, nil
		}
	}
	return nil, nil
}

// queue is first in, first out.
type queue[T any] struct {
	items []T
	head  int
}

func (q *queue[T]) reset()      { q.items, q.head = q.items[:0], 0 }
func (q *queue[T]) empty() bool { return q.head == len(q.items) }
func (q *queue[T]) push(item T) { q.items = append(q.items, item) }

func (q *queue[T]) pop() T {
	item := q.items[q.head]
	if q.head++; q.empty() {
		q.reset()
	}
	return item
}
