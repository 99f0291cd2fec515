package abstract

import (
	"slices"

	"github.com/assay/assay/ir"
)

// graph is the reachable blocks of a region in weak topological order: each
// loop is a run that starts at its head, and only jumps to a head go backwards.
// A dominator comes before what it dominates.
type graph struct {
	nodes []node
	// edges counts the jumps, each of which has a number.
	edges int
}

type node struct {
	block *ir.Block
	// loopEnd is the place after the loop that this node heads, or 0.
	loopEnd int
	// dominator is the place of the immediate one, and depth the number of strict ones.
	dominator, depth int
	in               []arrival
	// out has the place of each successor. The jumps are numbered from firstEdge.
	out       []int
	firstEdge int
}

type arrival struct{ from, edge int }

// deepestLoop bounds the work of ordering, which is linear for each level of loops.
const deepestLoop = 64

// newGraph returns nil if loops nest too deeply.
func newGraph(region *ir.Region) *graph {
	flow := ir.NewFlow(region)
	n := len(flow.Order)
	o := orderer{flow: flow, group: make([]int, n), nodes: make([]node, 0, n)}
	ranks := make([]int, n)
	for rank := range ranks {
		ranks[rank] = rank
	}
	if !o.place(ranks, 0) {
		return nil
	}
	g, dominance, placeOf := &graph{nodes: o.nodes}, flow.Dominance(), ranks
	for place, node := range g.nodes {
		placeOf[flow.Rank(node.block)] = place
	}
	for place := range g.nodes {
		node := &g.nodes[place]
		if place > 0 {
			node.dominator = placeOf[flow.Rank(dominance.Immediate(node.block))]
			node.depth = g.nodes[node.dominator].depth + 1
		}
		node.firstEdge = g.edges
		for _, successor := range node.block.Successors() {
			to := placeOf[flow.Rank(successor)]
			node.out, g.nodes[to].in = append(node.out, to), append(g.nodes[to].in, arrival{place, g.edges})
			g.edges++
		}
	}
	return g
}

type orderer struct {
	flow  *ir.Flow
	nodes []node
	// group numbers, by rank, the strongly connected component that a block was last put in.
	group  []int
	groups int
}

// place appends blocks, which are in one group and in reverse postorder, component by component.
// Searching backwards in that order finds the components in topological order, as Kosaraju showed.
func (o *orderer) place(ranks []int, depth int) bool {
	if len(ranks) == 0 || depth > deepestLoop {
		return len(ranks) == 0
	}
	group := o.group[ranks[0]]
	var members []int
	for _, head := range ranks {
		if o.group[head] != group {
			continue
		}
		o.groups++
		o.group[head], members = o.groups, append(members[:0], head)
		loops := false
		for i := 0; i < len(members); i++ {
			for _, from := range o.flow.Predecessors(o.flow.Order[members[i]]) {
				rank := o.flow.Rank(from)
				if loops = loops || rank == head; o.group[rank] == group {
					o.group[rank], members = o.groups, append(members, rank)
				}
			}
		}
		at := len(o.nodes)
		o.nodes = append(o.nodes, node{block: o.flow.Order[head]})
		if !loops {
			continue
		}
		o.group[head] = -1
		slices.Sort(members)
		if !o.place(members[1:], depth+1) {
			return false
		}
		o.nodes[at].loopEnd = len(o.nodes)
	}
	return true
}
