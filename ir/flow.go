package ir

import (
	"slices"
	"sync/atomic"
)

// Flow is the control-flow graph of one region, as it was when NewFlow ran. It is shared, and never changed.
type Flow struct {
	// Order has the blocks that the entry reaches, in reverse postorder.
	Order []*Block

	firstID int32
	ranks   []int32 // by block ID from firstID: the place in Order, or unreached
	preds   [][]*Block

	preorder []int32 // the ranks in the order that the search met them
	parents  []int32 // by place in preorder: the place of the block that led there

	// shape lists each block of the region, followed by its successors and nil.
	shape     []*Block
	ids       []int32 // of those blocks, which change if they move to another unit
	dominance atomic.Pointer[Dominance]
}

const unreached = -1

// NewFlow analyses a region whose successors all lie in that region.
// Many passes in a row ask about the same graph, and to check the last answer costs far less.
func NewFlow(region *Region) *Flow {
	f := region.flow.Load()
	if f == nil || !f.describes(region) {
		if f = newFlow(region); !region.SingleBlock() {
			region.flow.Store(f)
		}
	}
	return f
}

func (f *Flow) describes(region *Region) bool {
	rest, ids := f.shape, f.ids
	for block := range region.Blocks() {
		to := block.Successors()
		if len(rest) < len(to)+2 || rest[0] != block || ids[0] != block.id || rest[len(to)+1] != nil || !slices.Equal(rest[1:len(to)+1], to) {
			return false
		}
		rest, ids = rest[len(to)+2:], ids[1:]
	}
	return len(rest) == 0
}

func newFlow(region *Region) *Flow {
	f := new(Flow)
	if region.Empty() {
		return f
	}
	f.firstID = region.first.id
	lastID, count, edges := f.firstID, 0, 0
	for block := range region.Blocks() {
		f.firstID, lastID, count = min(f.firstID, block.id), max(lastID, block.id), count+1
		edges += len(block.Successors())
	}
	f.shape, f.ids = make([]*Block, 0, 2*count+edges), make([]int32, 0, count)
	for block := range region.Blocks() {
		f.shape, f.ids = append(append(append(f.shape, block), block.Successors()...), nil), append(f.ids, block.id)
	}
	f.ranks = slices.Repeat([]int32{unreached}, int(lastID-f.firstID)+1)
	met := f.search(region.first, count)
	slices.Reverse(f.Order)
	for i, block := range f.Order {
		f.ranks[block.id-f.firstID] = int32(i)
	}
	f.preorder = make([]int32, len(met))
	for i, block := range met {
		f.preorder[i] = int32(f.Rank(block))
	}
	f.findPredecessors()
	return f
}

// search fills Order in postorder and returns the blocks in preorder. It
// keeps its own stack, because a chain of blocks may be very long.
func (f *Flow) search(entry *Block, count int) []*Block {
	type visit struct {
		place, rest int32 // how many successors are still to be searched
	}
	met, stack := make([]*Block, 0, count), make([]visit, 0, count)
	f.Order, f.parents = make([]*Block, 0, count), make([]int32, 0, count)
	enter := func(block *Block, parent int32) {
		f.ranks[block.id-f.firstID] = 0
		stack = append(stack, visit{int32(len(met)), int32(len(block.Successors()))})
		met, f.parents = append(met, block), append(f.parents, parent)
	}
	for enter(entry, 0); len(stack) > 0; {
		top := &stack[len(stack)-1]
		if top.rest == 0 {
			f.Order, stack = append(f.Order, met[top.place]), stack[:len(stack)-1]
			continue
		}
		// The last successor is searched first, which puts the first one earliest in Order.
		top.rest--
		if next := met[top.place].Successors()[top.rest]; !f.Reaches(next) {
			enter(next, top.place)
		}
	}
	return met
}

func (f *Flow) findPredecessors() {
	counts, total := make([]int32, len(f.Order)), 0
	for _, block := range f.Order {
		for _, to := range block.Successors() {
			counts[f.Rank(to)]++
			total++
		}
	}
	all := make([]*Block, total)
	f.preds = make([][]*Block, len(f.Order))
	for i, n := range counts {
		f.preds[i], all = all[:0:n], all[n:]
	}
	for _, block := range f.Order {
		for _, to := range block.Successors() {
			f.preds[f.Rank(to)] = append(f.preds[f.Rank(to)], block)
		}
	}
}

// Rank returns the block's place in Order, or -1 if the entry does not reach it.
func (f *Flow) Rank(block *Block) int { return int(f.ranks[block.id-f.firstID]) }

// Reaches reports whether a path leads from the entry to block.
func (f *Flow) Reaches(block *Block) bool { return f.Rank(block) != unreached }

// Predecessors returns the reachable blocks that jump to a reachable block, once for each jump.
func (f *Flow) Predecessors(block *Block) []*Block { return f.preds[f.Rank(block)] }
