package partial

import (
	"slices"

	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/ir"
)

// postpone has an allocation that found no known code where it stands offered again where its uses
// begin, as front ends put all allocations first. That may be in a loop: a run which never
// looks at unwritten memory is the same whatever an earlier trip left there.
func (e *Evaluator) postpone(allocation *ir.Op) {
	if allocation.NumResults() != 1 || isData(allocation.Result(0)) { // data starts with contents
		return
	}
	if home := e.homeOf(allocation.Result(0)); home != nil && home != allocation.Block() {
		if e.postponed == nil {
			e.postponed = map[*ir.Block][]*ir.Op{}
		}
		e.postponed[home] = append(e.postponed[home], allocation)
	}
}

// homeOf returns a block that runs ahead of every use of a buffer but for its frees, or nil.
func (e *Evaluator) homeOf(buffer *ir.Value) *ir.Block {
	// Each has a block of the buffer's region, and then one of each region further in.
	var shared, around []*ir.Block
	joined := false
	for use := range buffer.Uses() {
		if use.User().Def() == memref.Dealloc {
			continue
		}
		around = append(around[:0], use.User().Block())
		for block := around[0]; block.Region() != buffer.Block().Region(); around = append(around, block) {
			if block = block.Region().Owner().Block(); len(around) == deepestNest {
				return nil
			}
		}
		if slices.Reverse(around); shared == nil {
			shared = slices.Clone(around)
		}
		level := 0
		for level < len(shared) && level < len(around) && shared[level] == around[level] {
			level++
		}
		switch {
		case level == 0 && (shared[0] == buffer.Block() || around[0] == buffer.Block()):
			return nil
		case level == 0:
			if shared, joined = append(shared[:0], e.graph.aheadOfBoth(shared[0], around[0])), true; shared[0] == nil {
				return nil
			}
		case level < len(shared) && level < len(around) && shared[level].Region() == around[level].Region():
			shared = append(shared[:level], shared[level].Region().Entry())
		default:
			shared = shared[:level]
		}
		if len(shared) == 1 && shared[0] == buffer.Block() {
			return nil
		}
	}
	switch {
	case shared == nil:
		return nil
	case joined && entersLoop(e.graph.flow, shared[0], func(*ir.Block) bool { return true }):
		return e.graph.dominance.Immediate(shared[0]) // a loop is run from the jump into it
	}
	return shared[len(shared)-1]
}

// aheadOfBoth returns the nearest block that dominates two others, or nil if that is far from both.
func (g *graph) aheadOfBoth(a, b *ir.Block) *ir.Block {
	if g.dominance == nil {
		g.dominance = g.analyzed().Dominance()
	}
	if g.flow.Rank(a) > g.flow.Rank(b) {
		a, b = b, a
	}
	for range longestDetour {
		if g.dominance.Dominates(a, b) {
			return a
		}
		a = g.dominance.Immediate(a)
	}
	return nil
}
