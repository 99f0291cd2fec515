package runtime

import (
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/ir"
)

// splitTakingEdges lets a choice clear an owner's flag only on the edges that take it. The drops
// stage leaves no such choice, but a loop that is flattened later ends in one.
func (b *body) splitTakingEdges(uncertain []*ir.Op) {
	var uses []*ir.Use
	seen := map[*ir.Value]bool{}
	for _, drop := range uncertain {
		if owner := drop.Operand(0); !seen[owner] {
			seen[owner], uses = true, slices.AppendSeq(uses, owner.Uses())
		}
	}
	elaborate.SplitEdges(&b.Expansion, uses)
}

// flag replaces each own.drop_if_owned of an owner. The owner moves to a slot, where no scope
// drops it, beside a flag that says whether it is still there. LLVM keeps both in registers.
// It follows the other rules.
func (b *body) flag(owner *ir.Value) {
	for _, use := range slices.Collect(owner.Uses()) {
		if use.User().Def() == data.Field { // which would give a borrow if it were given one
			b.lower(use.User())
		}
	}
	uses := slices.Collect(owner.Uses())
	if source := owner.Op(); source != nil {
		b.Before(source.Next())
	} else {
		b.Before(owner.Block().First())
	}
	slot, held := b.spill(owner), b.spill(b.truth(true))
	take := func() *ir.Value {
		mem.NewStore(&b.Builder, b.truth(false), held, 0)
		return mem.NewLoad(&b.Builder, owner.Type(), slot, 0)
	}
	for _, use := range uses {
		op := use.User()
		b.Before(op)
		switch {
		case op.Def() == own.DropIfOwned:
			b.takeOver(op)
			b.when(mem.NewLoad(&b.Builder, ir.I1, held, 0), func() { b.drop(take(), own.IsFailing(op)) })
			op.Erase()
		case own.Consumes(op, slices.Index(op.Operands(), owner)):
			use.Set(take())
		default:
			use.Set(b.lend(slot, owner.Type()))
		}
	}
}

func (b *body) when(condition *ir.Value, write func()) {
	then, point := b.NewRegion(scf.If), b.Point()
	b.Build(scf.If, &ir.Spec{Operands: one(condition), Regions: []*ir.Region{then, b.NewRegion(scf.If)}})
	b.AtEnd(b.NewBlock(then))
	write()
	b.Op(scf.Yield)
	b.At(point)
}
