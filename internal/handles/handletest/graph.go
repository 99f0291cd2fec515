package handletest

import (
	"fmt"
	"slices"
)

// A block jumps on to a later one or returns, unless it may jump elsewhere and does.
type block struct {
	args       []*value
	kinds      []kind
	successors []int
	dominators uint // a bit for each block
	defined    []*value
}

// blocks returns a graph in which each block is reached from an earlier one.
func (g *generator) blocks() []block {
	blocks := make([]block, 2+g.IntN(5))
	for i := range blocks {
		b := &blocks[i]
		if b.dominators = 1; i > 0 {
			b.kinds, b.dominators = g.kinds(), ^uint(0)
			b.args = g.values(b.kinds...)
			from := &blocks[i-1]
			if other := &blocks[g.IntN(i)]; len(other.successors) < 2 && g.oneIn(2) {
				from = other
			}
			from.successors = append(from.successors, i)
		}
	}
	for i := range blocks {
		if b := &blocks[i]; len(b.successors) == 0 && i+1 < len(blocks) && !g.oneIn(4) {
			b.successors = []int{i + 1 + g.IntN(len(blocks)-i-1)}
		}
		if b := &blocks[i]; len(b.successors) == 1 && !g.oneIn(3) {
			b.successors = []int{1 + g.IntN(len(blocks)-1), b.successors[0]}
		}
	}
	for range blocks {
		for _, b := range blocks {
			for _, to := range b.successors {
				blocks[to].dominators &= b.dominators | 1<<to
			}
		}
	}
	return blocks
}

// graph writes blocks as if each were a region within its immediate dominator.
func (g *generator) graph() {
	blocks, params := g.blocks(), slices.Clone(g.visible)
	scopeOf := func(b *block) (visible []*value, depth int) {
		visible = slices.Clone(params)
		for i := range blocks {
			if b.dominators&(1<<i) != 0 {
				visible, depth = append(visible, blocks[i].defined...), depth+1
			}
		}
		return visible, depth
	}
	for i := range blocks {
		b := &blocks[i]
		g.visible, g.depth = scopeOf(b)
		outside := len(g.visible)
		if i > 0 {
			g.line(fmt.Sprintf("^b%d(%s):", i, list(b.args, (*value).typed)), "")
		}
		for from := i; from < len(blocks); from++ {
			if slices.Contains(blocks[from].successors, i) {
				g.loop = g.depth
			}
		}
		g.define(b.args...)
		g.statements(3)
		var targets []string
		for _, to := range b.successors {
			_, depth := scopeOf(&blocks[to])
			passed := g.take(depth, blocks[to].kinds...)
			receiveAll(blocks[to].args, passed)
			targets = append(targets, fmt.Sprint("^b", to, unlessEmpty(passed, "("+operands(passed)+")")))
		}
		switch {
		case len(targets) == 0:
			g.leave()
		case len(targets) == 1:
			g.line("cf.br "+targets[0], "")
		case b.successors[0] <= i:
			again := g.fresh("%again")
			g.line(again+" = func.call @again(%log) : (LOG) -> i1", "")
			g.line(fmt.Sprintf("cf.cond_br %s, %s, %s", again, targets[0], targets[1]), "")
		case g.oneIn(4):
			g.line(fmt.Sprintf("cf.switch %%%s : i1, [default: %s, 0: %s]", g.condition(), targets[0], targets[1]), "")
		default:
			g.line(fmt.Sprintf("cf.cond_br %%%s, %s, %s", g.condition(), targets[0], targets[1]), "")
		}
		b.defined = g.visible[outside:]
	}
	g.depth = 1
}
