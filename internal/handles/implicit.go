package handles

import (
	"context"

	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// A Reader finds the copies and drops of data that a function leaves implicit. It serves one goroutine.
type Reader struct{ k *checker }

// NewReader returns one for the functions of a valid module.
func NewReader(c *ir.Context, symbols *ir.Symbols) Reader {
	return Reader{newChecker(context.Background(), c, symbols)}
}

// Retained returns the uses in a function that pass on a counted owner while it,
// or a borrow of it, may be used later. The function must pass [Check].
func (r Reader) Retained(fn *ir.Op) []*ir.Use {
	if !passesCounted(fn) {
		return nil
	}
	r.follow(fn, false)
	return r.retained()
}

// A Drop is a place where an owner, or the value in a variable, may end without being consumed.
type Drop struct {
	Owner   *ir.Value
	At      *ir.Op
	Failing bool
}

// Implicit returns what is [Reader.Retained], and a drop of each owner that some path leaves behind: one
// for ordinary paths, and one for failing ones. It leaves out what needs nothing done.
func (r Reader) Implicit(fn *ir.Op) (retained []*ir.Use, drops []Drop) {
	if s := screen(r.k.c, fn); !s.hasHandles || len(s.refusals) > 0 {
		return nil, nil
	}
	r.k.takesEveryWay = true // drops are written in code that no failure lets run, too
	r.follow(fn, true)
	r.k.takesEveryWay = false
	h := r.k.findHoldings(func(_ ir.Type, end own.Ending) bool { return end == own.Dropped || end == own.Destructed })
	h.eachLoss(func(l loss) { drops = append(drops, Drop{h.variables[h.variableOf(l.number)].value, l.op, l.failing}) })
	return r.retained(), drops
}

func (r Reader) follow(fn *ir.Op, withPaths bool) {
	r.k.record(fn.Region(0), withPaths)
	r.k.analyse()
	r.k.gatherAllLoans()
}

func (r Reader) retained() (uses []*ir.Use) {
	for at, s := range r.k.steps {
		if s.shared != 0 && r.k.retains(int32(at)) {
			uses = append(uses, s.op.Use(int(s.shared-1)))
		}
	}
	return uses
}

// retains reports whether a step that passes on a counted owner must pass a copy.
func (k *checker) retains(at int32) bool {
	return k.needed[at] || k.sets.common(k.lent[claimList(k.steps[at].variable, sharedLoan)], k.live[at]) != none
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
