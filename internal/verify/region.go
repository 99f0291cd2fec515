package verify

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
)

func (w *walker) checkRegions(owner *ir.Op, state standing) {
	waiting, inTable := len(w.isolated), w.inTable
	w.inTable = inTable || owner.Has(ir.SymbolTable)
	for _, region := range owner.Regions() {
		if region.Empty() || region.Owner() != owner {
			continue
		}
		w.open(region)
		w.checkSuccessors(region)
		for block := region.Entry(); block != nil; block = block.Next() {
			w.enter(block)
			w.checkBlock(block, state)
		}
		w.close()
	}
	if len(w.isolated) > waiting {
		w.inParallel(w.isolated[waiting:], state)
	}
	w.isolated, w.inTable = w.isolated[:waiting], inTable
}

// checkSuccessors goes ahead of the region's ops, since dominance means nothing without it.
func (w *walker) checkSuccessors(region *ir.Region) {
	var toEntry *ir.Op
	for block := region.Entry(); block != nil; block = block.Next() {
		for i, to := range block.Successors() {
			if !w.isOpen(to) || to.Region() != region {
				w.report(block.Last().Errorf(diag.Terminator,
					"successor %d of %s is not a block of the same region; a jump cannot leave its region", i, block.Last().Name()))
				w.innermost().tangled = true
				break
			}
			if to == region.Entry() && toEntry == nil {
				toEntry = block.Last()
			}
		}
	}
	if owner := region.Owner(); toEntry != nil {
		w.report(owner.Errorf(diag.Terminator,
			"the entry block of %s is jumped to, which only later blocks may be; put a new block ahead of it", owner.Describe()).
			Notef(toEntry.Pos(), "the jump is here"))
	}
}

func (w *walker) checkBlock(block *ir.Block, parent standing) {
	owner := block.Region().Owner()
	for i, arg := range block.Args() {
		if arg.Type() == nil {
			w.report(owner.Errorf(diag.InvalidType, "argument %d of a block of %s has no type", i, owner.Name()))
		}
	}
	isTable, beforeLast := owner.Has(ir.SymbolTable), w.failures
	for op := block.First(); op != nil; op = op.Next() {
		beforeLast = w.failures
		if op.Next() != nil && (op.Has(ir.Terminator) || len(op.Successors()) > 0 && !op.Def().Registered()) {
			w.report(op.Errorf(diag.Terminator, "%s ends its block, but more ops follow; remove them or start a new block", op.Name()).
				Notef(op.Next().Pos(), "the next op is here"))
		}
		if isTable {
			w.checkUnique(owner, op)
		}
		switch {
		case !w.checkUses(op):
			// Nothing more can safely be asked of it.
		case op.Has(ir.IsolatedFromAbove):
			w.isolated = append(w.isolated, op)
		default:
			w.visit(op, parent)
		}
		w.pass(op)
	}
	// An invalid op may have been meant to end the block, and a malformed owner's error may be about just that.
	if parent != malformed && w.failures == beforeLast {
		w.checkEnding(block)
	}
}

func (w *walker) checkEnding(block *ir.Block) {
	last, region := block.Last(), block.Region()
	owner := region.Owner()
	switch {
	case last != nil && mayTerminate(last):
	case region.SingleBlock() && (owner.Has(ir.NoTerminator) || !owner.Def().Registered()):
	case last == nil:
		fault := owner.Errorf(diag.Terminator, "%s has an empty block, which needs at least a terminator", owner.Describe())
		w.report(pointing(fault, block.Pos(), "the block starts here"))
	case !hasTerminator(block): // one that is too early has been reported
		w.report(last.Errorf(diag.Terminator, "the block ends in %s, which is not a terminator; add a return, a yield or a jump", last.Name()))
	}
}

func mayTerminate(op *ir.Op) bool { return op.Has(ir.Terminator) || !op.Def().Registered() }

func hasTerminator(block *ir.Block) bool {
	for op := range block.Ops() {
		if op.Has(ir.Terminator) {
			return true
		}
	}
	return false
}

// checkEdges compares what an op passes with what its successors take.
func (w *walker) checkEdges(op *ir.Op) {
	slots := op.Def().Successors
	for i, edge := range op.Edges() {
		if edge.To == nil || slots[min(i, len(slots)-1)].Operands == "" {
			continue
		}
		if passed, taken := typelist.Operands(op).In(edge.Operands), typelist.Args(edge.To); !passed.Equal(taken) {
			fault := op.Errorf(diag.TypeMismatch, "%s passes %v to successor %d, which takes %v%s", op.Name(), passed, i, taken, passed.Where(taken))
			w.report(pointing(fault, edge.To.Pos(), "that block starts here"))
			return
		}
	}
}
