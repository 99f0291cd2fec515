package fold

import (
	"slices"

	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// threadJumps makes jumps go past the blocks that only jump on. It keeps one that
// is the way into a loop, since a loop can be evaluated only from there.
func (f *folder) threadJumps(region *ir.Region) (changed bool) {
	found := false
	for block := range region.Blocks() {
		found = found || relays(block)
	}
	if !found {
		return false
	}
	flow := ir.NewFlow(region)
	heads := make([]bool, len(flow.Order))
	for rank, block := range flow.Order {
		heads[rank] = slices.ContainsFunc(flow.Predecessors(block), func(pred *ir.Block) bool { return flow.Rank(pred) >= rank })
	}
	// Going backwards shortens a chain of such blocks from its end.
	for _, block := range slices.Backward(flow.Order) {
		op := block.Last()
		if op == nil || !cf.IsJump(op) || !slices.ContainsFunc(op.Successors(), relays) {
			continue
		}
		targets, threaded := cf.Targets(op), false
		for i, to := range targets {
			if !relays(to.Block) || heads[flow.Rank(to.Block)] {
				continue
			}
			next := cf.Targets(to.Block.Last())[0]
			if heads[flow.Rank(next.Block)] && flow.Rank(next.Block) > flow.Rank(to.Block) {
				continue
			}
			for j, v := range next.Args {
				if v.Block() == to.Block {
					next.Args[j] = to.Args[v.Index()]
				}
			}
			targets[i], threaded = next, true
		}
		if threaded {
			f.retarget(op, targets)
			changed = true
		}
	}
	if changed {
		flow = ir.NewFlow(region)
		for block := range region.Blocks() {
			if !flow.Reaches(block) {
				block.Erase()
			}
		}
	}
	return changed
}

// relays reports whether a block does nothing but pass values on. Passing a handle is more than nothing.
func relays(block *ir.Block) bool {
	jump := block.First()
	if jump == nil || jump.Def() != cf.Br || block.Prev() == nil || jump.Attrs() != nil || slices.ContainsFunc(jump.Operands(), own.IsHandle) {
		return false
	}
	for _, arg := range block.Args() {
		for use := range arg.Uses() {
			if use.User() != jump {
				return false
			}
		}
	}
	return !slices.ContainsFunc(block.Args(), own.IsHandle)
}

func (f *folder) retarget(op *ir.Op, targets []cf.Target) {
	b := &f.quiet.Builder
	b.Before(op)
	var rebuilt *ir.Op
	if op.Def() == cf.Br {
		rebuilt = cf.Jump(b, targets[0])
	} else {
		rebuilt = cf.Like(b, op, op.Operand(0), targets)
	}
	rebuilt.SetAttrs(op.Attrs())
	op.Erase()
}
