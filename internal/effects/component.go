package effects

import (
	"slices"

	"github.com/assay/assay/internal/scratch"
)

// component is a strongly connected part of the call graph. It calls only those of lower levels.
type component struct {
	members   []*node
	recursive bool
	level     int
	// skipped is set if nobody will ask for its summaries.
	skipped bool
	// change is what a pass in an Order did to it.
	change Change
}

func (c *component) Describe() string {
	if fn := c.members[0].fn; fn != nil {
		return fn.Describe()
	}
	return "an indirect call"
}

// known returns callee if it is summarised ahead of c or with it. A call that folding has made direct may be to any other.
func (c *component) known(callee *node) *node {
	if callee != nil && !callee.component.skipped && (callee.component.level < c.level || callee.component == c && c.recursive) {
		return callee
	}
	return nil
}

// skipUncalled leaves to be summarised only what something calls.
func (g *graph) skipUncalled() {
	for _, level := range g.levels {
		for _, c := range level {
			c.skipped = !c.recursive
			for _, n := range c.members {
				for _, callee := range n.callees {
					callee.component.skipped = false
				}
			}
		}
	}
}

// findComponents is Tarjan's search. It keeps its own stack, because a chain of calls may be very long.
func (g *graph) findComponents(nodes []*node) {
	type visit struct {
		*node
		rest   []*node
		height int // of open when it was met
	}
	var path []visit
	var open []*node
	var met int32
	enter := func(n *node) {
		met++
		n.order, n.low = met, met
		path, open = append(path, visit{n, n.callees, len(open)}), append(open, n)
	}
	for _, root := range nodes {
		if root.order == 0 {
			enter(root)
		}
		for len(path) > 0 {
			switch top := &path[len(path)-1]; {
			case len(top.rest) == 0:
				if top.low == top.order {
					g.addComponent(slices.Clone(open[top.height:]))
					open = open[:top.height]
				}
				path = path[:len(path)-1]
			case top.rest[0].order == 0:
				enter(top.rest[0])
			default:
				if callee := top.rest[0]; callee.component == nil {
					top.low = min(top.low, callee.low)
				}
				top.rest = top.rest[1:]
			}
		}
	}
}

func (g *graph) addComponent(members []*node) {
	slices.Reverse(members) // callees tend to come first
	c := &component{members: members}
	for _, n := range members {
		n.component = c
	}
	for _, n := range members {
		for _, callee := range n.callees {
			if callee.component == c {
				c.recursive, callee.callers = true, append(callee.callers, n)
			} else {
				c.level = max(c.level, callee.component.level+1)
			}
		}
	}
	g.levels = scratch.Extended(g.levels, c.level+1)
	g.levels[c.level] = append(g.levels[c.level], c)
}
