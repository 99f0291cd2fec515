package eval

import (
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/ir"
)

// branchOnNull spares a match on an enum that is a pointer the tag that lowering works out for it,
// so that the test and the choice fuse into one instruction. The fuel stays the same.
func branchOnNull(c *ir.Context, body *ir.Region) {
	r := ir.NewRewriter(c, nil)
	for block := range body.Blocks() {
		choice := block.Last()
		if choice.Def() != cf.Switch {
			continue
		}
		tag := choice.Operand(0).Op()
		if tag == nil || tag.Def() != arith.Select || !tag.Synthetic() {
			continue
		}
		yes, knownYes := ir.NumberOf(tag.Operand(1).Constant())
		no, knownNo := ir.NumberOf(tag.Operand(2).Constant())
		if !knownYes || !knownNo {
			continue
		}
		cases, targets := cf.CaseValues(choice), cf.Targets(choice) // the default comes first
		r.Before(choice)
		r.Synthetic = choice.Synthetic()
		cf.Branch(&r.Builder, tag.Operand(0), targets[1+slices.IndexFunc(cases, yes.Equal)], targets[1+slices.IndexFunc(cases, no.Equal)])
		if r.Erase(choice); !tag.Used() {
			r.Erase(tag)
		}
	}
}
