package abstract

import (
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

// walk is one run through a graph of blocks.
type walk struct {
	*machine
	nodes []node
	// edges and blocks have what the latest visit to each found.
	edges  []edge
	blocks []visited
	// chain has the blocks whose lessons are in force, each dominating the next.
	chain []link
}

type edge struct {
	state
	lessons []lesson
}

type visited struct {
	witness witness
	lessons []lesson
	// left is the state in which the block leaves the region.
	left state
}

// link is a block, and the number of lessons that came before its own.
type link struct{ place, learned int }

// flow runs a region of many blocks.
func (m *machine) flow(region *ir.Region, entry state) state {
	g, ordered := m.graphs[region]
	if !ordered {
		g = newGraph(region)
		m.graphs[region] = g
	}
	if g == nil {
		m.dry = true
		return state{}
	}
	w := walk{machine: m, nodes: g.nodes, edges: m.edges.take(g.edges), blocks: m.visits.take(len(g.nodes))}
	w.visit(0, edge{state: entry})
	w.run(1, len(w.nodes))
	var left state
	for _, block := range w.blocks {
		left = m.join(left, block.left)
	}
	return left
}

func (w *walk) run(start, end int) {
	for place := start; place < end && !w.dry; {
		if loopEnd := w.nodes[place].loopEnd; loopEnd > 0 {
			w.runLoop(place, loopEnd)
			place = loopEnd
		} else {
			w.visit(place, w.arriving(place, 0, place))
			place++
		}
	}
}

func (w *walk) runLoop(head, end int) {
	entry := w.arriving(head, 0, head).state
	w.loop(entry, w.nodes[head].block.Args(), func(s state) state {
		w.visit(head, edge{state: s})
		w.run(head+1, end)
		return w.arriving(head, head, end).state
	}, func() bool { return w.escapes(head, end, -1) })
	if !w.faults || !entry.witnessed {
		return
	}
	// A witness that enters a loop comes out by its only way out.
	for place := head; place < end; place++ {
		for i, to := range w.nodes[place].out {
			if e := &w.edges[w.nodes[place].firstEdge+i]; e.live && (to < head || to >= end) {
				if !w.escapes(head, end, to) {
					e.witness = entry.witness
				}
				return
			}
		}
	}
}

// arriving joins the jumps to a block from those in a run of places.
func (w *walk) arriving(place, start, end int) (joined edge) {
	node, jumps := &w.nodes[place], 0
	for _, in := range node.in {
		if e := &w.edges[in.edge]; e.live && start <= in.from && in.from < end {
			joined.state, joined.lessons = w.join(joined.state, e.state), e.lessons
			if jumps++; jumps > 1 || in.from != node.dominator {
				joined.lessons = nil
			}
		}
	}
	// If all that passes the dominator comes here, so does its witness, whichever way it takes.
	above := w.blocks[node.dominator].witness
	if w.faults && start == 0 && above.witnessed && place-node.dominator <= longestDetour && !w.escapes(node.dominator, place, place) {
		if !joined.witnessed || jumps > 1 {
			joined.witness = above
		}
	}
	return joined
}

// longestDetour is the most blocks that are searched for another way on.
const longestDetour = 64

// escapes reports whether control may leave a run of places for anywhere but one more.
func (w *walk) escapes(start, end, allowed int) bool {
	for place := start; place < end; place++ {
		node := &w.nodes[place]
		for i, to := range node.out {
			if w.edges[node.firstEdge+i].live && to != allowed && (to < start || to >= end) {
				return true
			}
		}
		if w.blocks[place].left.live {
			return true
		}
	}
	return false
}

func (w *walk) visit(place int, in edge) {
	node, block := &w.nodes[place], &w.blocks[place]
	out := w.edges[node.firstEdge:][:len(node.out)]
	clear(out)
	*block = visited{}
	if len(w.chain) > node.depth {
		w.unlearn(w.chain[node.depth].learned)
		w.chain = w.chain[:node.depth]
	}
	if !in.live {
		w.step()
		return
	}
	if place > 0 {
		w.restore(node.dominator)
	}
	mark := len(w.learned)
	w.chain = append(w.chain, link{place, mark})
	w.relearn(in.lessons)
	if !w.block(node.block, in.state) {
		return
	}
	block.witness, block.lessons = w.witness, w.lessons.copyOf(w.learned[mark:])
	if len(out) == 0 {
		block.left = w.leaving(node.block)
	} else {
		w.jump(node.block.Last(), out)
	}
}

// restore puts in force the lessons of a block and of its dominators, and no others.
func (w *walk) restore(place int) {
	node := &w.nodes[place]
	if node.depth < len(w.chain) && w.chain[node.depth].place == place {
		if len(w.chain) > node.depth+1 {
			w.unlearn(w.chain[node.depth+1].learned)
			w.chain = w.chain[:node.depth+1]
		}
		return
	}
	w.restore(node.dominator)
	w.spend(&w.spent.Steps, w.quotas.Steps)
	w.chain = append(w.chain, link{place, len(w.learned)})
	w.relearn(w.blocks[place].lessons)
}

// jump finds the state on each edge of a terminator.
func (w *walk) jump(op *ir.Op, out []edge) {
	var take func(successor int)
	switch op.Def() {
	case cf.Br:
		out[0].state = w.passing(op, operandsFrom(op, 0))
		return
	case cf.CondBr:
		take = func(successor int) { w.branchOn(op, truth(successor == 0)) }
	case cf.Switch:
		take = w.switchCases(op)
	default:
		w.witnessed = false
		for i, to := range op.Successors() {
			out[i].state = w.unknowns(to.Args())
		}
		return
	}
	w.equate(op.Operand(0), op)
	w.spend(&w.spent.Branches, w.quotas.Branches)
	before, mark := w.path, len(w.learned)
	for i, e := range op.Edges() {
		w.path = before
		take(i)
		out[i] = edge{w.passing(op, e.Operands), w.lessons.copyOf(w.learned[mark:])}
		w.unlearn(mark)
	}
}

func (w *walk) switchCases(op *ir.Op) func(successor int) {
	var cases []ranges.Range
	for _, n := range cf.CaseValues(op) {
		cases = append(cases, ranges.Constant(w.operand(op, 0).Width(), n))
	}
	seen := map[ranges.Range]bool{}
	return func(successor int) {
		if w.takeCase(op, cases, successor); successor > 0 && !cases[successor-1].IsFull() {
			w.live = w.live && !seen[cases[successor-1]] // the first of equal cases wins
			seen[cases[successor-1]] = true
		}
	}
}
