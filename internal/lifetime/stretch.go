package lifetime

import (
	"slices"

	"github.com/assay/assay/ir"
)

// A stretch is a run of blocks, in reverse postorder, that control enters only at the first and leaves only for
// the block after the last: a whole choice or loop. A value that no op in it touches lives through all of it or
// none. Skipping them keeps many values that live through many choices from taking quadratic time.

// longestStretch bounds the search. A longer choice or loop is walked, and the stretches within it are skipped.
const longestStretch = 64

// stretchesTo lists, for each rank, the ranks at which the unbroken run of stretches that leads to it begin, in order.
func stretchesTo(flow *ir.Flow) [][]int {
	starts := make([][]int, len(flow.Order))
	for start := range flow.Order {
		if end, ok := stretchFrom(flow, start); ok {
			starts[end] = starts[start] // only one stretch begins here, so no other appends to that array
			starts[end] = append(starts[end], start)
		}
	}
	return starts
}

// stretchFrom returns the rank after the shortest stretch that begins at start.
func stretchFrom(flow *ir.Flow, start int) (end int, ok bool) {
	end = start + 1
	for rank := start; rank < end; rank++ {
		successors := flow.Order[rank].Successors()
		if len(successors) == 0 || len(successors) > longestStretch {
			return 0, false
		}
		for _, to := range successors {
			if flow.Rank(to) <= start {
				return 0, false
			}
			end = max(end, flow.Rank(to))
		}
		if end > start+longestStretch || rank+1 == len(flow.Order) || len(flow.Predecessors(flow.Order[rank+1])) > longestStretch {
			return 0, false
		}
		for _, from := range flow.Predecessors(flow.Order[rank+1]) {
			if flow.Rank(from) < start {
				return 0, false
			}
			end = max(end, flow.Rank(from)+1)
		}
	}
	return end, true
}

// skipBack returns the earliest block from which stretches lead to this one without
// taking in any of the touched ranks, which are in order and begin ahead of the block. It may be nil.
func (f *Finder) skipBack(block *ir.Block, touched []int) *ir.Block {
	rank := f.flow.Rank(block)
	after, _ := slices.BinarySearch(touched, rank)
	starts := f.stretches[rank]
	if i, _ := slices.BinarySearch(starts, touched[after-1]+1); i < len(starts) {
		return f.flow.Order[starts[i]]
	}
	return nil
}
