package emit

import (
	"github.com/assay/assay/ir"
)

func (f *body) poison(op *ir.Op) {
	if result := op.Result(0); isUnranked(result.Type()) {
		// Poison may be returned and stored, which copies the descriptor.
		f.set(result, f.index(0), f.Slot(f.indexType, firstSizePart, f.wordSize))
	} else {
		f.standIn(result)
	}
}

func (f *body) freeze(op *ir.Op) { f.set(op.Result(0), f.Freeze(f.scalar(op, 0))) }

func (f *body) unreachable(*ir.Op) { f.Unreachable() }
