package failures

import (
	"slices"

	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/ir"
)

// rung is the block that cleans up the first of a list on the way to a landing, and jumps to the rung of the rest.
type rung struct {
	list *held
	to   *landing
}

// cleanUp leads each failure through a ladder of rungs, and reports whether any owner now needs a flag.
func (l *lowering) cleanUp() (flagged bool) {
	h, rungs := findHoldings(l.body, l.failures), map[rung]*ir.Block{}
	for _, block := range h.flow.Order {
		jump := block.Last()
		to := l.failures[jump]
		if to == nil {
			continue
		}
		next, missing := to.block, []*held(nil)
		for list, stop := h.atFailure[jump], h.outside(h.atFailure[jump], to); list != stop; list = list.rest {
			if built := rungs[rung{list, to}]; built != nil {
				next = built
				break
			}
			missing = append(missing, list)
		}
		l.Before(jump)
		for _, list := range slices.Backward(missing) {
			next = l.buildRung(list.value, h.doubtful[list.value], next)
			rungs[rung{list, to}], flagged = next, flagged || h.doubtful[list.value]
		}
		jump.SetSuccessor(0, next)
	}
	return flagged
}

func (l *lowering) buildRung(v *ir.Value, doubtful bool, next *ir.Block) *ir.Block {
	block := l.NewBlock(l.body, ir.TypesOf(next.Args())...)
	block.MoveTo(l.body, next)
	l.AtEnd(block)
	switch {
	case prim.IsMark(v.Type()):
		l.Op(prim.StackRelease, v)
	case doubtful:
		own.BuildDrop(&l.Builder, own.DropIfOwned, v, true)
	default:
		own.BuildDrop(&l.Builder, own.Drop, v, true)
	}
	cf.Jump(&l.Builder, cf.To(next, block.Args()...))
	return block
}
