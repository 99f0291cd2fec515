package failures

import (
	"slices"

	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/ir"
)

// held is a list of what may need cleaning up, latest first: owners, and marks of the stack.
// Equal lists are one, so the failures that have the same left to do share their code.
type held struct {
	value *ir.Value
	rest  *held
}

// holdings finds what is held at each failure of a flat body, in which all other paths have their drops.
type holdings struct {
	flow      *ir.Flow
	dominance *ir.Dominance
	// failures has where each jump that is a failure lands.
	failures map[*ir.Op]*landing
	// atFailure has what may be held at each of those that control reaches.
	atFailure map[*ir.Op]*held
	// doubtful has the owners that some list has although they may be gone.
	doubtful map[*ir.Value]bool

	lists      map[held]*held
	remainders map[rung]*held
	// ages has, by value ID, a number that is higher for what is defined later, and firstAges the first one of each block.
	ages, firstAges []int
	entries         []*held // by rank, like the next two
	reached, stale  []bool
}

func findHoldings(body *ir.Region, failures map[*ir.Op]*landing) *holdings {
	flow := ir.NewFlow(body)
	h := &holdings{
		flow: flow, dominance: flow.Dominance(), failures: failures,
		atFailure: map[*ir.Op]*held{}, doubtful: map[*ir.Value]bool{}, lists: map[held]*held{}, remainders: map[rung]*held{},
		entries: make([]*held, len(flow.Order)), reached: make([]bool, len(flow.Order)), stale: make([]bool, len(flow.Order)),
	}
	h.number(body)
	// A loop adds nothing to what is held at its head, so only one with two heads takes another sweep.
	for h.reached[0], h.stale[0] = true, true; slices.Contains(h.stale, true); {
		for rank, block := range flow.Order {
			if h.stale[rank] {
				h.stale[rank] = false
				h.block(block, h.entries[rank])
			}
		}
	}
	return h
}

func (h *holdings) number(body *ir.Region) {
	h.ages = make([]int, body.Unit().NumValues())
	age := 1
	for _, block := range h.flow.Order {
		h.firstAges = append(h.firstAges, age)
		for _, arg := range block.Args() {
			h.ages[arg.ID()], age = age, age+1
		}
		for op := range block.Ops() {
			for i := range op.NumResults() {
				h.ages[op.Result(i).ID()], age = age, age+1
			}
		}
	}
}

func (h *holdings) age(list *held) int {
	if list == nil {
		return 0
	}
	return h.ages[list.value.ID()]
}

// needsCleaning leaves out linear values, which the checker has seen to.
func needsCleaning(v *ir.Value) bool { return prim.IsMark(v.Type()) || isDroppable(v) }

func (h *holdings) block(block *ir.Block, list *held) {
	for _, arg := range block.Args() {
		list = h.define(list, arg)
	}
	for op := block.First(); op != block.Last(); op = op.Next() {
		list = h.consume(list, op, ir.Span{End: op.NumOperands()})
		h.doubtWithin(op)
		for i := range op.NumResults() {
			list = h.define(list, op.Result(i))
		}
	}
	last := block.Last()
	for _, edge := range last.Edges() {
		left := h.consume(list, last, edge.Operands)
		if to := h.failures[last]; to != nil {
			h.atFailure[last], left = left, h.outside(left, to)
		}
		h.enter(edge.To, left)
	}
}

func (h *holdings) define(list *held, v *ir.Value) *held {
	if !needsCleaning(v) {
		return list
	}
	return h.push(list, v)
}

func (h *holdings) push(list *held, v *ir.Value) *held {
	key := held{v, list}
	if h.lists[key] == nil {
		h.lists[key] = new(key)
	}
	return h.lists[key]
}

func (h *holdings) consume(list *held, op *ir.Op, operands ir.Span) *held {
	for i := operands.Start; i < operands.End; i++ {
		if v := op.Operand(i); needsCleaning(v) && (op.Def() == prim.StackRelease || own.Consumes(op, i)) {
			list = h.remove(list, v)
		}
	}
	return list
}

// doubtWithin looks into the regions that were left as they are, of which any part may not run.
func (h *holdings) doubtWithin(op *ir.Op) {
	if op.Has(ir.IsolatedFromAbove) {
		return
	}
	for nested := range op.Children() {
		for i := range nested.NumOperands() {
			if v := nested.Operand(i); isDroppable(v) && own.Consumes(nested, i) {
				h.doubtful[v] = true
			}
		}
		h.doubtWithin(nested)
	}
}

// deepestRemoval bounds the part of a list that is copied, and so the clean-up code, for each owner that is consumed.
// One that lies deeper stays, and costs a flag at run time.
const deepestRemoval = 8

func (h *holdings) remove(list *held, v *ir.Value) *held {
	var above []*ir.Value
	at := list
	for ; h.age(at) > h.ages[v.ID()]; at = at.rest {
		if above = append(above, at.value); len(above) > deepestRemoval && !prim.IsMark(v.Type()) {
			h.doubtful[v] = true
			return list
		}
	}
	if at == nil || at.value != v {
		return list
	}
	return h.pushAll(at.rest, above)
}

func (h *holdings) pushAll(list *held, latestFirst []*ir.Value) *held {
	for _, v := range slices.Backward(latestFirst) {
		list = h.push(list, v)
	}
	return list
}

// outside returns the part of a list that outlives a failure which lands at to.
func (h *holdings) outside(list *held, to *landing) *held {
	if to.scope == nil {
		return nil
	}
	floor := h.firstAges[h.flow.Rank(to.scope)]
	// Each list is walked once for each landing.
	var walked []*held
	for h.age(list) >= floor {
		if known, ok := h.remainders[rung{list, to}]; ok {
			list = known
			break
		}
		walked, list = append(walked, list), list.rest
	}
	for _, longer := range walked {
		h.remainders[rung{longer, to}] = list
	}
	return list
}

func (h *holdings) enter(block *ir.Block, list *held) {
	for list != nil && (list.value.Block() == block || !h.dominance.Dominates(list.value.Block(), block)) {
		list = list.rest
	}
	rank := h.flow.Rank(block)
	if h.reached[rank] {
		list = h.join(h.entries[rank], list)
	}
	if !h.reached[rank] || list != h.entries[rank] {
		h.entries[rank], h.reached[rank], h.stale[rank] = list, true, true
	}
}

func (h *holdings) join(a, b *held) *held {
	var differing []*ir.Value
	for a != b {
		if h.age(a) < h.age(b) {
			a, b = b, a
		}
		if h.age(a) == h.age(b) {
			b = b.rest
		} else {
			h.doubtful[a.value] = true
		}
		differing, a = append(differing, a.value), a.rest
	}
	return h.pushAll(a, differing)
}
