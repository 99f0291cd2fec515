package partial

import (
	"cmp"
	"slices"

	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/ir"
)

// These bound the search for a detour, which starts anew at each block.
const (
	longestDetour = 256
	mostInARow    = 8
)

// A detour is some blocks that are entered only from one other, and left only for one: a loop of jumps, or a diamond.
type detour struct {
	blocks []*ir.Block // in reverse postorder
	to     *ir.Block
	// exclusive is set if nothing else jumps to where it leads.
	exclusive bool
}

// detours returns the shortest that starts at a block's end. Where that leads straight
// into a loop, longer ones follow it.
func detours(flow *ir.Flow, from *ir.Block) (found []*detour) {
	frontier := slices.Clone(from.Successors())
	if len(frontier) == 1 && !entersLoop(flow, frontier[0], func(pred *ir.Block) bool { return pred == from }) {
		return nil
	}
	var blocks []*ir.Block
	inside := map[*ir.Block]bool{}
	leadsIn := func(pred *ir.Block) bool { return pred == from || inside[pred] }
	byRank := func(a, b *ir.Block) int { return cmp.Compare(flow.Rank(a), flow.Rank(b)) }
	slices.SortFunc(frontier, byRank)
	for len(found) < mostInARow {
		next := slices.IndexFunc(frontier, func(block *ir.Block) bool { return byRank(block, from) > 0 })
		if next < 0 {
			break
		}
		// A block comes in with all that leads to it. One that was erased has no successors.
		for pending := []*ir.Block{frontier[next]}; len(pending) > 0; pending = pending[1:] {
			switch block := pending[0]; {
			case leadsIn(block):
			case byRank(block, from) < 0 || len(block.Successors()) == 0 || len(blocks)+len(frontier) > 2*longestDetour:
				return found
			default:
				inside[block], blocks = true, append(blocks, block)
				pending, frontier = append(pending, flow.Predecessors(block)...), append(frontier, block.Successors()...)
			}
		}
		frontier = slices.DeleteFunc(frontier, func(block *ir.Block) bool { return inside[block] })
		slices.SortFunc(frontier, byRank)
		if frontier = slices.Compact(frontier); len(frontier) != 1 {
			continue
		}
		to := frontier[0]
		exclusive := !slices.ContainsFunc(flow.Predecessors(to), func(pred *ir.Block) bool { return !leadsIn(pred) })
		found = append(found, &detour{slices.SortedFunc(slices.Values(blocks), byRank), to, exclusive})
		if !entersLoop(flow, to, leadsIn) {
			break
		}
	}
	return found
}

// entersLoop reports whether a block is the head of a loop whose every way in passes a test.
func entersLoop(flow *ir.Flow, head *ir.Block, test func(pred *ir.Block) bool) (loops bool) {
	for _, pred := range flow.Predecessors(head) {
		back := flow.Rank(pred) >= flow.Rank(head)
		if loops = loops || back; !back && !test(pred) {
			return false
		}
	}
	return loops
}

// copyOut builds the blocks that a copy of the first terminator leads to, and leaves the builder where they end.
func (d *detour) copyOut(b *ir.Builder, first *ir.Op, options ir.CloneOptions) {
	copies := copyBlocks(b, first.Block().Region(), append(slices.Clip(d.blocks), d.to), options)
	redirect := func(jump *ir.Op) {
		for i, to := range jump.Successors() {
			jump.SetSuccessor(i, copies[to])
		}
	}
	redirect(first)
	for _, block := range d.blocks {
		b.AtEnd(copies[block])
		for op := range block.Ops() {
			redirect(b.CloneWith(op, options))
		}
	}
	b.AtEnd(copies[d.to])
}

// bypass replaces the first terminator by a jump to where the detour leads.
func (d *detour) bypass(r *ir.Rewriter, first *ir.Op, args []*ir.Value) {
	if d.exclusive {
		d.to.EraseArgs(func(*ir.Value) bool { return true })
		args = nil
	}
	r.Before(first)
	cf.Jump(&r.Builder, cf.To(d.to, args...))
	r.Erase(first)
	for _, block := range d.blocks {
		r.EraseBlock(block)
	}
}
