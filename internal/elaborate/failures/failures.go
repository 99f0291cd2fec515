// Package failures makes failures explicit. It splits the block at each op that may fail, and leads the rare
// side through clean-up to a handler, to a return or to an abort. Drops must have been inserted.
//
// A failure travels as values: its error, and a traceback wherever something may come to read one.
// No state is shared, so a destructor may fail and catch while another failure is under way.
package failures

import (
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/ir"
)

// Lower leaves no op that fails or catches in a valid module, and no declaration of how one fails.
// With checked set, the output keeps the fuel costs of the ops as written, and suits only the interpreter.
func Lower(c *ir.Context, module *ir.Op, checked bool) {
	if !fail.InUse(c) {
		return
	}
	p := newPlan(c, module)
	if len(p.involved) == 0 {
		return
	}
	p.wrapExposed(module)
	for _, fn := range p.involved {
		p.lower(fn, checked)
	}
	for _, fn := range function.All(module) {
		if p.conventions[fn].Kind != fail.Undeclared {
			fn.RemoveAttr(c, fail.Attribute)
		}
		effects.Undeclare(c, fn) // errors and tracebacks are now memory like any other
	}
}

// lowering is the work on one function.
type lowering struct {
	ir.Expansion
	*plan
	fn   *ir.Op
	body *ir.Region
	// landings has one for each handler's region and each fail.outcome's, and for the function's body once it needs one.
	landings map[*ir.Region]*landing
	failures map[*ir.Op]*landing
	// rare has the blocks that end in a failure.
	rare map[*ir.Block]bool
}

// landing is a block at which failures arrive, with the error and the traceback if it takes them.
type landing struct {
	block *ir.Block
	// scope is the first block of what a failure leaves, or nil if that is the function.
	scope                      *ir.Block
	takesError, takesTraceback bool
}

func (p *plan) lower(fn *ir.Op, checked bool) {
	l := &lowering{
		Expansion: ir.Expansion{Rewriter: ir.NewRewriter(p.c, nil), Checked: checked}, plan: p, fn: fn, body: fn.Region(0),
		landings: map[*ir.Region]*landing{}, failures: map[*ir.Op]*landing{}, rare: map[*ir.Block]bool{},
	}
	l.Synthetic = true
	if !l.body.Empty() {
		l.flatten()
		l.returnSuccesses()
		l.checkAll()
		elaborate.RemoveUnreachable(l.body)
		l.weigh()
		if l.cleanUp() {
			elaborate.InsertDrops(p.c, l.body, checked) // for the moves that flags need
		}
	}
	l.retype()
}
