package elaborate

import (
	"slices"

	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/ir"
)

// ladders lets the exits that lead to one place share their drops. Each block
// that defines owners has a rung for that place, which drops them and jumps to
// the rung of the next such block up the dominator tree.
type ladders struct {
	*scope
	// drops has, by rank, those of the owners that the block defines.
	drops [][]drop
	// nearest has, by rank, the closest dominator that has drops, which may be the block itself.
	nearest []*ir.Block
	rungs   map[rung]*ir.Block
	// waysOut has the block that stands for each kind of terminator that leaves the region.
	waysOut map[*ir.OpDef]*ir.Block
}

type rung struct{ definer, foot *ir.Block }

func (s *scope) insertShared(drops [][]drop) {
	l := ladders{s, drops, make([]*ir.Block, len(drops)), map[rung]*ir.Block{}, map[*ir.OpDef]*ir.Block{}}
	for rank, block := range s.flow.Order {
		s.flag(drops[rank])
		if l.nearest[rank] = block; len(drops[rank]) == 0 {
			l.nearest[rank] = l.above(block)
		}
	}
	for rank, block := range s.flow.Order {
		top, last, targets := l.nearest[rank], block.Last(), s.exits[s.firstExit[rank]:s.firstExit[rank+1]]
		switch {
		case len(targets) == 0:
		case targets[0] != nil:
			for edge, jump := range s.detour(block, func(edge int) bool { return top != l.above(targets[edge]) }) {
				if jump != nil {
					s.Before(jump)
					jump.SetSuccessor(0, l.descend(top, l.above(targets[edge]), targets[edge]))
				}
			}
		case top == nil || last == nil || !last.Has(ir.Terminator):
		case last.Def() == function.Return || last.Def() == scf.Yield:
			s.Before(last)
			s.jumpInstead(last, l.descend(top, nil, l.wayOut(last)))
		default: // two of another kind may differ in anything, so one cannot stand for both
			s.Before(last)
			for definer := top; definer != nil; definer = l.above(definer) {
				s.build(drops[s.flow.Rank(definer)])
			}
		}
	}
}

// jumpInstead replaces a return or a yield by a jump that has its cost and its operands.
func (d *dropper) jumpInstead(old *ir.Op, to *ir.Block) {
	d.Before(old)
	d.Synthetic = old.Synthetic()
	cf.Jump(&d.Builder, cf.To(to, old.Operands()...)).SetAttrs(old.Attrs())
	d.Synthetic = d.Checked
	d.Erase(old)
}

// above returns the closest strict dominator that has drops, or nil.
func (l *ladders) above(block *ir.Block) *ir.Block {
	if l.flow.Rank(block) == 0 {
		return nil
	}
	return l.nearest[l.flow.Rank(l.dominance.Immediate(block))]
}

func (l *ladders) wayOut(terminator *ir.Op) *ir.Block {
	def := terminator.Def()
	if l.waysOut[def] == nil {
		block := l.NewBlock(l.region, ir.TypesOf(terminator.Operands())...)
		l.AtEnd(block)
		l.Op(def, block.Args()...).SetAttrs(terminator.Attrs())
		l.waysOut[def] = block
	}
	return l.waysOut[def]
}

// descend returns a block that drops the owners from top up to stop, and passes its arguments on to foot.
func (l *ladders) descend(top, stop, foot *ir.Block) *ir.Block {
	var missing []*ir.Block
	next := foot
	for definer := top; definer != stop; definer = l.above(definer) {
		if built := l.rungs[rung{definer, foot}]; built != nil {
			next = built
			break
		}
		missing = append(missing, definer)
	}
	for _, definer := range slices.Backward(missing) {
		block := l.NewBlock(l.region, ir.TypesOf(foot.Args())...)
		block.MoveTo(l.region, next)
		l.AtEnd(block)
		l.build(l.drops[l.flow.Rank(definer)])
		cf.Jump(&l.Builder, cf.To(next, block.Args()...))
		l.rungs[rung{definer, foot}], next = block, block
	}
	return next
}
