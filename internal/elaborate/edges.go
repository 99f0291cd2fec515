package elaborate

import (
	"slices"

	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/ir"
)

// SplitEdges gives a block of its own to each edge of a choice that has one of the uses, so that
// code can go on that edge alone. It reports whether there were any, whose uses are then stale.
func SplitEdges(x *ir.Expansion, uses []*ir.Use) bool {
	var branches []*ir.Op
	wanted, listed, flows := map[*ir.Use]bool{}, map[*ir.Op]bool{}, map[*ir.Region]*ir.Flow{}
	for _, use := range uses {
		op := use.User()
		if len(op.Successors()) < 2 {
			continue
		}
		if wanted[use] = true; !listed[op] {
			listed[op], branches = true, append(branches, op)
		}
		if region := op.Block().Region(); flows[region] == nil {
			flows[region] = ir.NewFlow(region)
		}
	}
	for _, branch := range branches {
		detourEdges(x, flows[branch.Block().Region()], branch, func(_ int, operands ir.Span) bool {
			for i := operands.Start; i < operands.End; i++ {
				if wanted[branch.Use(i)] {
					return true
				}
			}
			return false
		})
	}
	return len(branches) > 0
}

// detourEdges leads the wanted edges of a jump of cf each through a new block, and keeps their
// cost. It returns, by edge, the jump that ends that block, or nil. flow is that of the region as it was.
func detourEdges(x *ir.Expansion, flow *ir.Flow, old *ir.Op, wanted func(edge int, operands ir.Span) bool) []*ir.Op {
	block, following := old.Block(), old.Block().Next()
	jumps, targets := make([]*ir.Op, len(old.Successors())), make([]cf.Target, len(old.Successors()))
	x.Before(old)
	for i, edge := range old.Edges() {
		if targets[i] = cf.To(edge.To, old.OperandsIn(edge.Operands)...); !wanted(i, edge.Operands) {
			continue
		}
		landing := x.NewBlock(block.Region())
		landing.MoveTo(block.Region(), following)
		x.AtEnd(landing)
		// The edge as written now leads forward, and so no longer pays for going back.
		x.Metered = x.Checked && !old.Synthetic()
		if flow.Rank(edge.To) <= flow.Rank(block) {
			prim.Spend(x, prim.Iteration)
		}
		jumps[i], targets[i] = cf.Jump(&x.Builder, targets[i]), cf.To(landing)
	}
	if slices.ContainsFunc(jumps, func(jump *ir.Op) bool { return jump != nil }) {
		cf.Retarget(x.Rewriter, old, targets)
	}
	return jumps
}
