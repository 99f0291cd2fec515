// Package lifetime finds where a value is live in a graph of blocks, one value at a time.
package lifetime

import (
	"slices"

	"github.com/assay/assay/ir"
)

// A Finder walks back from the uses of a value to its definition. Its answers are for the latest value.
type Finder struct {
	flow *ir.Flow
	// By rank: the starts of the stretches that lead there, and what the walks found.
	stretches [][]int
	marks     []mark
	value     *ir.Value
}

// A mark has the latest value to be used in a block, to be live on entry to it, and to be skipped from there on.
type mark struct{ used, live, skipped *ir.Value }

// NewFinder returns a Finder for the values that the blocks of flow define.
func NewFinder(flow *ir.Flow) *Finder {
	return &Finder{flow: flow, stretches: stretchesTo(flow), marks: make([]mark, len(flow.Order))}
}

func (f *Finder) at(block *ir.Block) *mark { return &f.marks[f.flow.Rank(block)] }

// Find returns the blocks that define or use v, and those in which it is live but that have a successor
// in which it is not. Any other block that it is live in only lets it through. Ask once for each value.
func (f *Finder) Find(v *ir.Value) []*ir.Block {
	f.value = v
	home := v.Block()
	blocks := []*ir.Block{home}
	reach := func(block *ir.Block) {
		if m := f.at(block); block != home && m.live != v {
			m.live, blocks = v, append(blocks, block)
		}
	}
	for use := range v.Uses() {
		if block := use.User().Block(); f.flow.Reaches(block) {
			f.at(block).used = v
			reach(block)
		}
	}
	if len(blocks) == 1 {
		return blocks
	}
	touched := make([]int, len(blocks))
	for i, block := range blocks {
		touched[i] = f.flow.Rank(block)
	}
	slices.Sort(touched)
	for i := 1; i < len(blocks); i++ {
		if start := f.skipBack(blocks[i], touched); start != nil {
			f.at(start).skipped = v
			reach(start)
			continue
		}
		for _, from := range f.flow.Predecessors(blocks[i]) {
			reach(from)
		}
	}
	return slices.DeleteFunc(blocks, func(block *ir.Block) bool {
		m := f.at(block)
		return m.skipped == v || block != home && m.used != v && !slices.ContainsFunc(block.Successors(), f.isDeadIn)
	})
}

// LiveIn reports whether the value is live on entry to a successor of a block that Find returned.
func (f *Finder) LiveIn(block *ir.Block) bool { return f.at(block).live == f.value }

func (f *Finder) isDeadIn(block *ir.Block) bool { return !f.LiveIn(block) }
