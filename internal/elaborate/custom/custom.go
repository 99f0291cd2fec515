// Package custom expands the ops of other dialects that work on data. That comes ahead of the stages which
// give data its meaning, so an expansion is written as a front end would write it: without copies, drops or checks.
package custom

import (
	"slices"

	"github.com/assay/assay/dialect"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/ir"
)

// Concerns reports whether [Lower] expands op. One that fails by what it gives must stay until that is checked.
func Concerns(op *ir.Op) bool {
	def := op.Def()
	if def.Expand == nil || def.Callee != "" || len(def.Regions) > 0 || def.Has(ir.Terminator) || !worksOnData(op) ||
		dialect.Standard().Dialect(def.Dialect()) != nil {
		return false
	}
	how := fail.Of(op, nil)
	return !how.CanFail() || how.Kind == fail.Panics
}

func worksOnData(op *ir.Op) bool {
	isData := func(v *ir.Value) bool { return own.IsHandle(v) || data.FormOf(v.Type()) != data.NotData }
	return op.Has(data.InExpansion) || slices.ContainsFunc(op.Operands(), isData) || slices.ContainsFunc(op.Results(), isData)
}

// Lower puts each expansion in a scf.execute_region, which is the scope of its owners and may have many blocks.
// With checked set, the output keeps the fuel costs of the ops as written, and suits only the interpreter.
func Lower(c *ir.Context, module *ir.Op, checked bool) {
	r, expander := ir.NewRewriter(c, nil), elaborate.NewExpander(c, checked)
	for pending := appendConcerned(nil, module, nil); len(pending) > 0; {
		op := pending[len(pending)-1]
		scope := enclose(r, op)
		expander.Only = func(candidate *ir.Op) bool { return candidate == op }
		expander.Expand(scope.Region(0))
		pending = appendConcerned(pending[:len(pending)-1], scope, op)
		fail.NoteUse(c) // nothing verifies what was built
	}
}

// appendConcerned leaves out done, which is still there if it declined.
func appendConcerned(ops []*ir.Op, parent, done *ir.Op) []*ir.Op {
	for op := range parent.Walk() {
		if op != done && Concerns(op) {
			ops = append(ops, op)
		}
	}
	return ops
}

func enclose(r *ir.Rewriter, op *ir.Op) *ir.Op {
	r.Before(op)
	r.Synthetic = true
	region := r.NewRegion(scf.ExecuteRegion)
	scope := r.Build(scf.ExecuteRegion, &ir.Spec{Results: ir.TypesOf(op.Results()), Regions: []*ir.Region{region}})
	for i, result := range op.Results() {
		r.ReplaceUses(result, scope.Result(i))
	}
	block := r.NewBlock(scope.Region(0))
	op.MoveTo(block, nil)
	r.AtEnd(block)
	r.Op(scf.Yield, op.Results()...)
	return scope
}
