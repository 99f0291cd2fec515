package elaborate

import (
	"slices"

	"github.com/assay/assay/ir"
)

// settled reports, in linear time, that no owner of the region needs a drop, as when it has its drops already.
//
// It counts the owners that are held. Suppose that all paths to a block agree on the count, and none leaves the
// region with any. An owner could outlast its scope only at a block where paths meet, and would then be counted for
// ever. So none does, if each such block leads out of the region.
func (s *scope) settled() bool {
	byBlock, byExit := make([]int, len(s.flow.Order)), make([]int, len(s.exits))
	counted := map[consumption]bool{} // an op with regions has one for each
	for _, owner := range s.owners {
		byBlock[s.flow.Rank(owner.Block())]++
		for _, c := range s.consumed[owner] {
			if !c.certain || s.flagged[owner] {
				return false
			}
			switch rank := s.flow.Rank(c.block); {
			case rank < 0 || counted[c]:
			case c.edge == everyEdge:
				byBlock[rank]--
			default:
				byExit[s.firstExit[rank]+c.edge]--
			}
			counted[c] = true
		}
	}
	held := map[*ir.Block]int{nil: 0, s.region.Entry(): 0} // on entry
	var last []*ir.Block
	for rank, block := range s.flow.Order {
		for exit := s.firstExit[rank]; exit < s.firstExit[rank+1]; exit++ {
			to, count := s.exits[exit], held[block]+byBlock[rank]+byExit[exit]
			if earlier, met := held[to]; met && earlier != count {
				return false
			}
			if held[to] = count; to == nil {
				last = append(last, block)
			}
		}
	}
	leadsOut := s.leadingTo(last)
	return !slices.ContainsFunc(s.flow.Order, func(block *ir.Block) bool {
		return len(s.flow.Predecessors(block)) > 1 && !leadsOut[s.flow.Rank(block)]
	})
}

// leadingTo tells, by rank, whether a block is or leads to one of the given ones.
func (s *scope) leadingTo(pending []*ir.Block) []bool {
	leads := make([]bool, len(s.flow.Order))
	for len(pending) > 0 {
		block := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !leads[s.flow.Rank(block)] {
			leads[s.flow.Rank(block)], pending = true, append(pending, s.flow.Predecessors(block)...)
		}
	}
	return leads
}
