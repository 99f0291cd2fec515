package partial

import (
	"cmp"
	"iter"
	"slices"

	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/internal/fold/remark"
	"github.com/assay/assay/internal/scratch"
	"github.com/assay/assay/ir"
)

// Loop is a loop of jumps. Unlike a detour, it may be entered by a branch that is not known,
// and be left in several ways, with any values.
type Loop struct {
	// Entry is the first terminator that jumps into it.
	Entry  *ir.Op
	blocks []*ir.Block // in reverse postorder
	// simple is set if blocks has all of it, one jump enters it, and only jumps of cf hold it together.
	simple bool
}

// loops visits those of a region, each ahead of those in it.
func loops(flow *ir.Flow) iter.Seq[*Loop] {
	return func(yield func(*Loop) bool) {
		var inside []int // by rank: that of the latest head whose loop took the block in
		for rank, head := range flow.Order {
			if !slices.ContainsFunc(flow.Predecessors(head), func(pred *ir.Block) bool { return flow.Rank(pred) >= rank }) {
				continue
			}
			inside = scratch.Extended(inside, len(flow.Order))
			inside[rank] = rank
			blocks, first, entries, plain := []*ir.Block{head}, rank, 0, true
			for i := 0; i < len(blocks) && i < 2*longestDetour; i++ {
				for _, pred := range flow.Predecessors(blocks[i]) {
					plain = plain && cf.IsJump(pred.Last())
					if at := flow.Rank(pred); at < rank {
						first, entries = min(first, at), entries+1
					} else if inside[at] != rank {
						inside[at], blocks = rank, append(blocks, pred)
					}
				}
			}
			slices.SortFunc(blocks, func(a, b *ir.Block) int { return cmp.Compare(flow.Rank(a), flow.Rank(b)) })
			if !yield(&Loop{flow.Order[first].Last(), blocks, plain && entries == 1 && len(blocks) <= 2*longestDetour}) {
				return
			}
		}
	}
}

// Loops visits the loops of jumps of a region that has several blocks.
func Loops(region *ir.Region) iter.Seq[*Loop] { return loops(ir.NewFlow(region)) }

// skipToLastTrip runs a loop whose inputs are known, and gives its head the values that it has
// on the last trip. The branches in it are then decided, and the sweep does the rest.
func (e *Evaluator) skipToLastTrip(l *Loop) bool {
	args, whole := l.blocks[0].Args(), piece{op: l.Entry, loop: l}
	if !l.simple || slices.ContainsFunc(args, isReference) || e.walk(whole, e.known) != nil || !l.ends() {
		return false
	}
	wanted := slices.DeleteFunc(slices.Clone(args), func(v *ir.Value) bool { return !v.Used() })
	if len(wanted) == 0 {
		return false
	}
	values, ok := e.attempt([]piece{whole}, wanted)
	if !ok {
		return false
	}
	if e.Remarks != nil {
		e.Remarks.Add(remark.Remark{Kind: remark.Evaluated, Pos: l.Entry.Pos(), Message: "the loop that this jump enters is evaluated"})
	}
	for i, v := range wanted {
		e.ReplaceUses(v, values[i])
	}
	return true
}

// ends reports whether any jump leaves the loop.
func (l *Loop) ends() bool {
	return slices.ContainsFunc(l.blocks, func(block *ir.Block) bool {
		return slices.ContainsFunc(block.Successors(), func(to *ir.Block) bool { return !slices.Contains(l.blocks, to) })
	})
}

// walkJump is walkOp for a loop's entry or one of its terminators, whose blocks are stamped.
// What decides the entry, and what is passed to other blocks, does not matter.
func (e *Evaluator) walkJump(l *Loop, jump *ir.Op, accept func(*ir.Value) bool) *ir.Op {
	refused := func(v *ir.Value) bool { return e.blocks[v.Block().ID()] != e.stamp && !accept(v) }
	if jump != l.Entry && jump.Def() != cf.Br && refused(jump.Operand(0)) {
		return jump
	}
	for _, edge := range jump.Edges() {
		if e.blocks[edge.To.ID()] == e.stamp && slices.ContainsFunc(jump.OperandsIn(edge.Operands), refused) {
			return jump
		}
	}
	return nil
}

// copyOut builds a simple loop with all its ways out joined, and leaves the builder there.
func (l *Loop) copyOut(b *ir.Builder, region *ir.Region, options ir.CloneOptions) {
	copies, end := copyBlocks(b, region, l.blocks, options), b.NewBlock(region)
	targetsOf := func(jump *ir.Op) []cf.Target {
		targets := cf.Targets(jump)
		for i, to := range targets {
			if targets[i] = cf.To(end); copies[to.Block] != nil {
				targets[i] = cf.To(copies[to.Block], copiesOf(to.Args, options)...)
			}
		}
		return targets
	}
	cf.Jump(b, targetsOf(l.Entry)[slices.Index(l.Entry.Successors(), l.blocks[0])])
	for _, block := range l.blocks {
		b.AtEnd(copies[block])
		jump := block.Last()
		for op := block.First(); op != jump; op = op.Next() {
			b.CloneWith(op, options)
		}
		if b.Pos = jump.Pos(); jump.Def() == cf.Br {
			cf.Jump(b, targetsOf(jump)[0])
		} else {
			cf.Like(b, jump, options.Values[jump.Operand(0)], targetsOf(jump))
		}
	}
	b.AtEnd(end)
}
