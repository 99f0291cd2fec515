// Package variables replaces local variables by the values that they hold, passed between blocks
// as arguments. One that needs an address, or a flag to say whether it is set, gets a slot instead.
package variables

import (
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/ir"
)

// Lower leaves no variable in a valid body, which has its drops and has no op that may fail.
// With checked set, the output keeps the fuel costs of the ops as written, and suits only the interpreter.
// It reports whether any variable got a slot.
func Lower(c *ir.Context, body *ir.Region, checked bool) (hasSlots bool) {
	if !c.HasInstance(data.VarType) || len(homes(body)) == 0 {
		return false
	}
	flattener := elaborate.Flattener{Wanted: func(op *ir.Op) bool {
		return changes(op) && variableOf(op).Block().Region() != op.Block().Region()
	}}
	flattener.Flatten(c, body, checked)
	r := &rewriter{Expansion: ir.Expansion{Rewriter: ir.NewRewriter(c, nil), Checked: checked}}
	r.Synthetic = true
	for _, home := range homes(body) {
		elaborate.RemoveUnreachable(home)
		if home.Empty() { // it lay in a block that nothing reached
			continue
		}
		g := newGraph(home)
		g.findSources()
		g.settle()
		r.rewrite(g)
	}
	return r.hasSlots
}

// homes returns the regions that define variables, outermost first.
func homes(body *ir.Region) (found []*ir.Region) {
	var inner []*ir.Region
	defines := false
	for block := range body.Blocks() {
		for op := range block.Ops() {
			defines = defines || op.Def() == data.Var
			for _, region := range op.Regions() {
				if !op.Has(ir.IsolatedFromAbove) {
					inner = append(inner, homes(region)...)
				}
			}
		}
	}
	if defines {
		found = append(found, body)
	}
	return append(found, inner...)
}

// variableOf returns the variable that op takes, or nil.
func variableOf(op *ir.Op) *ir.Value {
	if n := op.NumOperands(); n > 0 && own.IsVariable(op.Operand(n-1).Type()) {
		return op.Operand(n - 1)
	}
	return nil
}

// changes reports whether op sets a variable, or leaves one unset.
func changes(op *ir.Op) bool {
	return (op.Def() == data.Set || op.Def() == data.Take || own.IsDrop(op)) && variableOf(op) != nil
}

type rewriter struct {
	ir.Expansion
	hasSlots bool
}

// before moves ahead of an op that is about to go, and keeps its step.
func (r *rewriter) before(op *ir.Op) {
	r.Before(op)
	prim.PayFor(&r.Expansion, op)
}
