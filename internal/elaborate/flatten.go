package elaborate

import (
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/ir"
)

// Flattener brings chosen ops directly into a body, by expanding the ops around them and no others.
// The drops of the body must have been inserted, since its scopes go.
type Flattener struct {
	// Wanted picks the ops to bring out.
	Wanted func(*ir.Op) bool
	// Built, if set, hears of each op that an expansion builds.
	Built func(*ir.Op)
	// Expansion, if set, gives a hook to use in place of that of an op's definition, or nil.
	// An op that has one is expanded, whatever it holds.
	Expansion func(*ir.Op) func(*ir.Expansion, *ir.Op) bool

	x       ir.Expansion
	pending []*ir.Op
	holds   map[*ir.Op]bool
}

// Flatten changes body, a valid region that may have many blocks. With checked set,
// the output keeps the fuel costs of the ops as written, and suits only the interpreter.
func (f *Flattener) Flatten(c *ir.Context, body *ir.Region, checked bool) {
	f.x, f.holds = ir.Expansion{Rewriter: ir.NewRewriter(c, nil), Checked: checked}, map[*ir.Op]bool{}
	f.x.OnBuild(func(op *ir.Op) {
		if f.Built != nil {
			f.Built(op)
		}
		f.consider(op)
	})
	f.considerAll(body)
	// The order is that of Expander.Expand, for the same reasons.
	for len(f.pending) > 0 {
		op := f.pending[len(f.pending)-1]
		f.pending = f.pending[:len(f.pending)-1]
		if op.Block() == nil || op.Block().Region() != body {
			continue
		}
		if hook := f.special(op); hook != nil {
			f.expand(op, hook)
		} else if op.Def().Expand != nil && f.holdsWanted(op) {
			f.expand(op, op.Def().Expand)
		}
	}
}

func (f *Flattener) special(op *ir.Op) func(*ir.Expansion, *ir.Op) bool {
	if f.Expansion == nil {
		return nil
	}
	return f.Expansion(op)
}

func (f *Flattener) consider(op *ir.Op) {
	if len(op.Regions()) > 0 || f.special(op) != nil {
		f.pending = append(f.pending, op)
	}
}

func (f *Flattener) considerAll(region *ir.Region) {
	for block := range region.Blocks() {
		for op := range block.Ops() {
			f.consider(op)
		}
	}
}

func (f *Flattener) holdsWanted(op *ir.Op) bool {
	if len(op.Regions()) == 0 || op.Has(ir.IsolatedFromAbove) {
		return false
	}
	holds, known := f.holds[op]
	if !known {
		for nested := range op.Children() {
			if holds = f.Wanted(nested) || f.holdsWanted(nested); holds {
				break
			}
		}
		f.holds[op] = holds
	}
	return holds
}

func (f *Flattener) expand(op *ir.Op, hook func(*ir.Expansion, *ir.Op) bool) {
	x := &f.x
	for _, region := range op.Regions() {
		f.stateYields(region)
		f.considerAll(region)
	}
	x.Before(op)
	x.Synthetic = true
	prim.PayFor(x, op)
	if !hook(x, op) && x.Metered {
		op.Prev().Erase() // the op stays, and pays its own step
	}
}

// stateYields gives each owner that leaves a region a new name, as the interpreter's drops have. An expansion
// may let what is yielded stand for the result, which must still end in the result's scope and order.
func (f *Flattener) stateYields(region *ir.Region) {
	if f.x.Checked {
		return
	}
	f.x.Synthetic = true
	for block := range region.Blocks() {
		last := block.Last()
		for i := 0; last != nil && len(last.Successors()) == 0 && i < last.NumOperands(); i++ {
			if v := last.Operand(i); isOwner(v) {
				f.x.Before(last)
				last.Use(i).Set(f.x.Value(own.Move, v.Type(), v))
			}
		}
	}
}

// RemoveUnreachable erases the blocks of a region that its entry does not lead to.
func RemoveUnreachable(region *ir.Region) {
	flow := ir.NewFlow(region)
	for block := range region.Blocks() {
		if !flow.Reaches(block) {
			block.Erase()
		}
	}
}
