package variables

import (
	"slices"

	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// graph is what the blocks of one region do with its variables. Finding it changes nothing.
type graph struct {
	flow      *ir.Flow
	dominance *ir.Dominance
	variables []*variable
	// accesses has those of each block in order, and merges those at its start, by rank.
	accesses [][]*access
	merges   [][]*source
	effort   int
}

type variable struct {
	op   *ir.Op
	held ir.Type
	// changed has the ranks of the blocks that change it.
	changed  []int
	borrowed bool
	inSlot   bool
	// current is its source at the place that a walk has come to.
	current *source
}

func (v *variable) holdsOwner() bool { return own.KindOf(v.held) == own.Owner }

// access is an op that defines or takes a variable, and where what it finds there comes from.
type access struct {
	op    *ir.Op
	of    *variable
	finds *source
	// leaves is set by a data.set.
	leaves *source
}

// state is whether a variable may be set, and may be unset.
type state uint8

const (
	set state = 1 << iota
	unset
)

// source is a data.set, the absence of one, or a merge of other sources at the start of a block.
type source struct {
	of    *variable
	state state
	// value is what stands for it, once that is built.
	value *ir.Value

	// inputs has, for a merge, what each block that jumps to it brings.
	inputs map[*ir.Block]*source
	users  []*source
	needed bool
}

var nothing = &source{state: unset}

func newGraph(home *ir.Region) *graph {
	flow := ir.NewFlow(home)
	g := &graph{flow: flow, dominance: flow.Dominance(), accesses: make([][]*access, len(flow.Order)), merges: make([][]*source, len(flow.Order))}
	byValue, passesBorrows := map[*ir.Value]*variable{}, false
	for rank, block := range flow.Order {
		passesBorrows = passesBorrows || rank > 0 && slices.ContainsFunc(block.Args(), isBorrow)
		for outer := range block.Ops() {
			if outer.Def() == data.Var {
				v := &variable{op: outer, held: data.Pointee(outer.Result(0).Type()), changed: []int{rank}}
				byValue[outer.Result(0)], g.variables = v, append(g.variables, v)
				g.accesses[rank] = append(g.accesses[rank], &access{op: outer, of: v})
			}
			for op := range outer.Walk() {
				if v := byValue[variableOf(op)]; v != nil {
					g.accesses[rank] = append(g.accesses[rank], &access{op: op, of: v})
					v.note(op, op != outer, rank)
				}
			}
		}
	}
	for _, v := range g.variables {
		// A jump may not pass an owner along with a borrow of it.
		v.inSlot = v.inSlot || v.borrowed && passesBorrows
	}
	return g
}

func isBorrow(v *ir.Value) bool { return own.KindOf(v.Type()).IsBorrow() }

func (v *variable) note(op *ir.Op, nested bool, rank int) {
	switch {
	case changes(op):
		v.changed, v.inSlot = append(v.changed, rank), v.inSlot || nested
	case op.Def() == own.BorrowMut && !own.IsArray(v.held): // the borrow of an array is no address of it
		v.inSlot = true
	case op.Def() != data.Get:
		v.borrowed = true
	}
}

// Many variables that meet at blocks with many predecessors need quadratic time and code,
// so those that go beyond the effort get slots. A unit is one edge looked at for one variable.
const (
	effortPerRegion = 1 << 16
	effortPerBlock  = 32
	effortPerChange = 32
)

// findSources puts merges at the iterated dominance frontier of each variable's changes, and links each access to its source.
func (g *graph) findSources() {
	g.effort = effortPerRegion + effortPerBlock*len(g.flow.Order)
	frontiers, merged := g.frontiers(), make([]*variable, len(g.flow.Order))
	for _, v := range g.variables {
		if v.inSlot = v.inSlot || frontiers == nil; v.inSlot {
			continue
		}
		g.effort = max(g.effort, 0) + effortPerChange*len(v.changed)
		ranks, home := slices.Clip(v.changed), v.op.Block()
		for i := 0; i < len(ranks) && g.effort >= 0; i++ {
			for _, rank := range frontiers[ranks[i]] {
				block := g.flow.Order[rank]
				if g.effort--; merged[rank] != v && block != home && g.dominance.Dominates(home, block) {
					merged[rank], ranks, g.effort = v, append(ranks, rank), g.effort-len(g.flow.Predecessors(block))
				}
			}
		}
		if v.inSlot = g.effort < 0; !v.inSlot {
			for _, rank := range ranks[len(v.changed):] {
				g.merges[rank] = append(g.merges[rank], &source{of: v, inputs: map[*ir.Block]*source{}})
			}
		}
	}
	g.link()
}

// frontiers returns that of each block, or nil if they take too much effort.
func (g *graph) frontiers() [][]int {
	frontiers := make([][]int, len(g.flow.Order))
	for rank, block := range g.flow.Order[1:] {
		rank++
		stop := g.dominance.Immediate(block)
		for _, at := range g.flow.Predecessors(block) {
			for ; at != stop; at = g.dominance.Immediate(at) {
				frontier := &frontiers[g.flow.Rank(at)]
				if n := len(*frontier); n > 0 && (*frontier)[n-1] == rank {
					break
				}
				if g.effort--; g.effort < 0 {
					return nil
				}
				*frontier = append(*frontier, rank)
			}
		}
	}
	return frontiers
}

// link walks down the dominator tree, and undoes the changes of each block that it leaves.
func (g *graph) link() {
	type change struct {
		block  *ir.Block
		of     *variable
		before *source
	}
	var log []change
	for _, block := range g.dominance.Preorder() {
		for ; len(log) > 0 && !g.dominance.Dominates(log[len(log)-1].block, block); log = log[:len(log)-1] {
			log[len(log)-1].of.current = log[len(log)-1].before
		}
		become := func(v *variable, s *source) { log, v.current = append(log, change{block, v, v.current}), s }
		rank := g.flow.Rank(block)
		for _, merge := range g.merges[rank] {
			become(merge.of, merge)
		}
		for _, a := range g.accesses[rank] {
			switch a.finds = a.of.current; {
			case a.op.Def() == data.Set:
				a.leaves = &source{of: a.of, state: set}
				become(a.of, a.leaves)
			case a.op.Def() == data.Var || changes(a.op):
				become(a.of, nothing)
			}
		}
		for _, to := range block.Successors() {
			for _, merge := range g.merges[g.flow.Rank(to)] {
				merge.inputs[block], merge.of.inSlot = merge.of.current, merge.of.inSlot || !cf.IsJump(block.Last())
			}
		}
	}
}

// settle finds the state of each merge, and which of them must become block arguments.
func (g *graph) settle() {
	var pending []*source
	for _, merges := range g.merges {
		for _, merge := range merges {
			for _, input := range merge.inputs {
				if merge.state |= input.state; input.inputs != nil {
					input.users = append(input.users, merge)
				}
			}
			pending = append(pending, merge)
		}
	}
	for len(pending) > 0 {
		s := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, user := range s.users {
			if s.state&^user.state != 0 {
				user.state, pending = user.state|s.state, append(pending, user)
			}
		}
	}
	for _, accesses := range g.accesses {
		for _, a := range accesses {
			if a.usesValue() {
				pending = append(pending, a.finds)
			}
		}
	}
	for len(pending) > 0 {
		s := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !s.needed && s.state&set != 0 {
			s.needed, s.of.inSlot = true, s.of.inSlot || s.state != set
			for _, input := range s.inputs {
				pending = append(pending, input)
			}
		}
	}
}

// usesValue reports whether the access reads or drops what it finds.
func (a *access) usesValue() bool {
	if a.op.Def() == data.Set || own.IsDrop(a.op) {
		return a.of.needsDrop(own.IsFailing(a.op))
	}
	return a.op.Def() != data.Var
}

// needsDrop is false for what is linear, since the checker has seen that the variable is unset by then.
func (v *variable) needsDrop(failing bool) bool {
	return v.holdsOwner() && own.CapabilitiesOf(v.held).Ending(failing) != own.Linear
}
