package ir

// Dominance is the dominator tree of a Flow.
type Dominance struct {
	flow *Flow
	// All by rank. A block's subtree is numbered from enter up to enter+size.
	parent, enter, size []int32
}

// Dominance returns the dominator tree.
func (f *Flow) Dominance() *Dominance {
	if f.dominance.Load() == nil {
		f.dominance.Store(f.semiNCA())
	}
	return f.dominance.Load()
}

func (f *Flow) semiNCA() *Dominance {
	n := len(f.Order)
	d := &Dominance{flow: f, parent: make([]int32, n), enter: make([]int32, n), size: make([]int32, n)}
	semi := f.semidominators()
	idom := make([]int32, n)
	for place := 1; place < n; place++ {
		up := f.parents[place]
		for up > semi[place] {
			up = idom[up]
		}
		idom[place] = up
		d.parent[f.preorder[place]] = f.preorder[up]
	}
	// A dominator precedes what it dominates in reverse postorder.
	for rank := n - 1; rank >= 0; rank-- {
		if d.size[rank]++; rank > 0 {
			d.size[d.parent[rank]] += d.size[rank]
		}
	}
	used := make([]int32, n)
	for rank := 1; rank < n; rank++ {
		parent := d.parent[rank]
		d.enter[rank] = d.enter[parent] + 1 + used[parent]
		used[parent] += d.size[rank]
	}
	return d
}

// semidominators works in places of the preorder.
func (f *Flow) semidominators() []int32 {
	n := len(f.Order)
	placeOf, semi, least := make([]int32, n), make([]int32, n), make([]int32, n)
	ancestor := append([]int32(nil), f.parents...)
	for place, rank := range f.preorder {
		placeOf[rank], least[place] = int32(place), int32(place)
	}
	var path []int32
	for place := int32(n - 1); place > 0; place-- {
		semi[place] = f.parents[place]
		for _, pred := range f.preds[f.preorder[place]] {
			from := placeOf[f.Rank(pred)]
			// Compress the path through the blocks that are done, keeping the least semidominator on it.
			for at := from; at > place && ancestor[at] > place; at = ancestor[at] {
				path = append(path, at)
			}
			for ; len(path) > 0; path = path[:len(path)-1] {
				at := path[len(path)-1]
				least[at], ancestor[at] = min(least[at], least[ancestor[at]]), ancestor[ancestor[at]]
			}
			semi[place] = min(semi[place], least[from])
		}
		least[place] = semi[place]
	}
	return semi
}

// Dominates reports whether every path from the entry to b passes through a.
// Every block dominates itself, and every block that the entry does not reach.
func (d *Dominance) Dominates(a, b *Block) bool {
	above, below := d.flow.Rank(a), d.flow.Rank(b)
	if above == unreached || below == unreached {
		return below == unreached
	}
	return uint32(d.enter[below]-d.enter[above]) < uint32(d.size[above])
}

// Immediate returns the nearest block that strictly dominates block, or nil if there is none.
func (d *Dominance) Immediate(block *Block) *Block {
	if rank := d.flow.Rank(block); rank > 0 {
		return d.flow.Order[d.parent[rank]]
	}
	return nil
}

// Preorder returns the reachable blocks so that each is followed by all that it dominates.
func (d *Dominance) Preorder() []*Block {
	blocks := make([]*Block, len(d.enter))
	for rank, place := range d.enter {
		blocks[place] = d.flow.Order[rank]
	}
	return blocks
}
