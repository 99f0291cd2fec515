package comptime

import (
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/elaborate/substitute"
	"github.com/assay/assay/ir"
)

// find lists the ops of one kind in the order of a walk.
func find(module *ir.Op, def *ir.OpDef) (ops []*ir.Op) {
	for op := range module.Walk() {
		if op.Def() == def {
			ops = append(ops, op)
		}
	}
	return ops
}

// Provide gives the results to a program of the module that was run, or of a clone of it.
func (o *Outcome) Provide(module *ir.Op, program *eval.Program) {
	for i, op := range find(module, comptime.Eval) {
		program.Provide(op, o.results[i])
	}
}

// Results looks up those of the regions of the module that was run, or of a clone of it.
// It has the form of abstract.Options.Evaluate.
func (o *Outcome) Results(module *ir.Op) func(*ir.Op, []ir.Attr) []ir.Attr {
	results := map[*ir.Op][]ir.Attr{}
	for i, op := range find(module, comptime.Eval) {
		results[op] = o.results[i]
	}
	return func(op *ir.Op, _ []ir.Attr) []ir.Attr { return results[op] }
}

// Substitute replaces each region of the module that was run, or of a clone of
// it, by its results, and erases the assertions. The outcome must have no errors.
func (o *Outcome) Substitute(c *ir.Context, module *ir.Op) {
	s := substitute.New(c)
	regions := find(module, comptime.Eval)
	for i, op := range regions {
		s.DefineNodes(op, o.results[i]) // even a region that goes with the one around it may have lent that a node
	}
	// An outer region comes first, and takes those within it along.
	for i, op := range regions {
		if op.Block() != nil {
			s.Replace(op, o.results[i])
		}
	}
	for _, op := range find(module, comptime.Assert) {
		op.Erase()
	}
}
