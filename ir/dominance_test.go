package ir_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// reachedWithout finds the blocks that the entry reaches if one block is taken out.
func reachedWithout(entry, without *ir.Block) map[*ir.Block]bool {
	reached := map[*ir.Block]bool{}
	var visit func(*ir.Block)
	visit = func(block *ir.Block) {
		if block != without && !reached[block] {
			reached[block] = true
			for _, to := range block.Successors() {
				visit(to)
			}
		}
	}
	visit(entry)
	return reached
}

func TestDominanceAgreesWithItsDefinition(t *testing.T) {
	irtest.Seed(t)
	c := ir.NewContext(nil)
	jump := c.UnregisteredOp("test.jump")
	rapid.Check(t, func(t *rapid.T) {
		b := ir.NewBuilder(c)
		region := b.NewRegion(jump)
		blocks := make([]*ir.Block, rapid.IntRange(2, 30).Draw(t, "blocks"))
		for i := range blocks {
			blocks[i] = b.NewBlock(region)
		}
		for i, block := range blocks {
			var targets []*ir.Block
			for _, ahead := range rapid.SliceOfN(rapid.IntRange(0, len(blocks)), 1, 3).Draw(t, "targets") {
				targets = append(targets, blocks[1+(i+ahead)%(len(blocks)-1)])
			}
			b.AtEnd(block)
			b.Build(jump, &ir.Spec{Successors: targets})
		}
		// What was remembered of the graph must not outlive a change to it.
		ir.NewFlow(region).Dominance()
		changed, other := rapid.SampledFrom(blocks).Draw(t, "changed"), rapid.SampledFrom(blocks[1:]).Draw(t, "other")
		switch rapid.IntRange(0, 2).Draw(t, "change") {
		case 1:
			changed.Last().SetSuccessor(0, other)
		case 2:
			blocks = append(blocks, b.NewBlock(region))
			b.AtEnd(blocks[len(blocks)-1])
			b.Build(jump, &ir.Spec{Successors: []*ir.Block{other}})
		}
		flow := ir.NewFlow(region)
		dominance, all := flow.Dominance(), reachedWithout(blocks[0], nil)
		for _, above := range blocks {
			if flow.Reaches(above) != all[above] {
				t.Fatalf("Reaches(%d) = %v", above.ID(), flow.Reaches(above))
			}
			reached := reachedWithout(blocks[0], above)
			for _, below := range blocks {
				if got := dominance.Dominates(above, below); got == reached[below] {
					t.Fatalf("Dominates(%d, %d) = %v", above.ID(), below.ID(), got)
				}
			}
		}
	})
}
