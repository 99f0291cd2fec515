package handles

import (
	"context"

	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// A Retainer finds where counted owners must be copied. It serves one goroutine.
type Retainer struct{ k *checker }

// NewRetainer returns one for the functions of a module that passes [Check].
func NewRetainer(c *ir.Context, symbols *ir.Symbols) Retainer {
	return Retainer{newChecker(context.Background(), c, symbols)}
}

// Retained returns the uses in a function's body that pass on a counted owner
// while it, or a borrow of it, may be used later.
func (r Retainer) Retained(body *ir.Region) (uses []*ir.Use) {
	if body.Empty() || !passesCounted(body.Owner()) {
		return nil
	}
	k := r.k
	k.record(body, false)
	k.analyse()
	k.gatherAllLoans()
	for at, s := range k.steps {
		if s.shared != 0 && (k.needed[at] || k.sets.common(k.lent[claimList(s.variable, sharedLoan)], k.live[at]) != none) {
			uses = append(uses, s.op.Use(int(s.shared-1)))
		}
	}
	return uses
}

func passesCounted(fn *ir.Op) bool {
	for op := range fn.Walk() {
		for i := range op.NumOperands() {
			if own.IsCounted(op.Operand(i).Type()) && own.Consumes(op, i) {
				return true
			}
		}
	}
	return false
}
