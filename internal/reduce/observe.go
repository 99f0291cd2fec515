package reduce

import (
	"context"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/probe"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// A wrong result often needs one particular number, which no 0 or 1 can stand in for. So where
// the module has a @main that runs, the reducer learns the numbers that it computes.

// A moment is one of the times at which a value is computed.
type moment int

const (
	first moment = iota
	last
)

// observations has the bits at each moment, by place in editor.values.
type observations map[int][2]num.Value

// observe returns what it can: a run that faults has still computed the numbers that lead to the fault.
func (r *reducer) observe(ctx context.Context) observations {
	seen := observations{}
	e, err := r.open(ctx)
	if err != nil {
		return seen
	}
	values := e.values()
	// The first stage puts the results of compile-time code in its place.
	if e.module.Lower(ctx, "drops") != nil {
		return seen
	}
	remains := map[*ir.Value]bool{}
	for _, v := range e.values() {
		remains[v] = true
	}
	for i, v := range values {
		if !remains[v] {
			values[i] = ir.NewPlaceholder(ir.None, diag.NoPos)
		}
	}
	limits := assay.DefaultLimits()
	limits.Steps = 1 << 20
	sightings, _ := probe.Run(ctx, e.Context(), e.root, values, limits)
	for _, s := range sightings {
		moments, ok := seen[s.Index]
		if moments[last] = s.Bits; !ok {
			moments[first] = s.Bits
		}
		seen[s.Index] = moments
	}
	return seen
}

// useObserved replaces a value by a number that it had: a constant, or one that is hidden from folders.
func useObserved(when moment, hidden bool) func(*editor) []edit {
	return func(e *editor) (edits []edit) {
		for place, v := range e.values() {
			moments, ok := e.seen[place]
			if !ok || when == last && moments[first].Equal(moments[last]) || hidden && isHidden(v) {
				continue
			}
			edits = append(edits, func() {
				if !v.Used() {
					return
				}
				bits := moments[when]
				value := e.Context().NumberAttr(v.Type(), bits)
				if e.after(v); hidden {
					v.ReplaceUses(e.hide(value, bits))
				} else {
					v.ReplaceUses(arith.Const(&e.Builder, value))
				}
				if op := v.Op(); op != nil && !op.Used() {
					e.Erase(op)
				}
			})
		}
		return edits
	}
}

// isHidden is true of a load from a global that nothing else is done with.
func isHidden(v *ir.Value) bool {
	if v.Op() == nil || v.Op().Def() != memref.Load || v.Op().NumOperands() > 1 {
		return false
	}
	cell := v.Op().Operand(0)
	return cell.OnlyUse() != nil && cell.Op() != nil && cell.Op().Def() == memref.GetGlobal
}
