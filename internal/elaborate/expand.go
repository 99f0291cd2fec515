// Package elaborate gives a function the form that both the interpreter and the emitter run.
package elaborate

import (
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/ir"
)

// Expander replaces ops by their expansions. It serves one goroutine.
type Expander struct {
	// Only, if it is not nil, chooses the ops to expand.
	Only func(*ir.Op) bool

	x       ir.Expansion
	pending []*ir.Op
}

// NewExpander returns an expander. With checked set, its output keeps the fuel
// costs and the faults of the ops as written, and suits only the interpreter.
func NewExpander(c *ir.Context, checked bool) *Expander {
	e := new(Expander)
	e.x = ir.Expansion{Rewriter: ir.NewRewriter(c, nil), Checked: checked}
	e.x.OnBuild(e.consider)
	return e
}

// Expand turns body, a valid region that may have many blocks, into a flat
// graph of primitive ops. An op that has no expansion, declines it or is
// outlined stays, with all that it holds.
func (e *Expander) Expand(body *ir.Region) {
	e.considerAll(body)
	// The last op goes first, so that splitting a block at each op takes linear time in all.
	for len(e.pending) > 0 {
		op := e.pending[len(e.pending)-1]
		e.pending = e.pending[:len(e.pending)-1]
		// A nested op waits for its parent, which may allow only one block.
		if op.Block() != nil && op.Block().Region() == body {
			e.expand(op)
		}
	}
}

func (e *Expander) expand(op *ir.Op) {
	for _, region := range op.Regions() {
		e.considerAll(region)
	}
	x := &e.x
	x.Before(op)
	x.Synthetic = true
	prim.PayFor(x, op)
	if !op.Def().Expand(x, op) && !laneByLane(x, op) && x.Metered {
		op.Prev().Erase() // the op stays, and pays its own step
	}
}

func (e *Expander) considerAll(region *ir.Region) {
	for block := range region.Blocks() {
		for op := range block.Ops() {
			e.consider(op)
		}
	}
}

func (e *Expander) consider(op *ir.Op) {
	if op.Def().Expand != nil && !IsOutlined(op) && (e.Only == nil || e.Only(op)) {
		e.pending = append(e.pending, op)
	}
}
