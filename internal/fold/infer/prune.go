package infer

import (
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/ir"
)

// pruner removes the tests whose outcome is known, and the code that they never lead to.
// Drops are not written out yet, so it must leave the scope of every owner as it is.
type pruner struct {
	*ir.Rewriter
	*body
	// scopes has the scf.execute_region that is left of each choice.
	scopes []*ir.Op
	tests  []*ir.Op
}

func prune(r *ir.Rewriter, b *body) (scopes []*ir.Op) {
	p := &pruner{Rewriter: r, body: b}
	p.region(b.op.Region(0))
	for _, test := range p.tests {
		if outcome, known := b.decided[test.Result(0)]; known && test.Used() {
			p.Before(test)
			p.Replace(test, arith.Const(&p.Builder, ir.BoolAttr(outcome)))
		} else if !test.Used() {
			p.Erase(test)
		}
	}
	return p.scopes
}

func (p *pruner) outcome(condition *ir.Value) (outcome, known bool) {
	if constant := condition.Constant(); constant != nil {
		return constant == ir.BoolAttr(true), constant == ir.BoolAttr(true) || constant == ir.BoolAttr(false)
	}
	outcome, known = p.decided[condition]
	return outcome, known
}

func (p *pruner) region(region *ir.Region) {
	if !region.Empty() && !region.SingleBlock() && !scopesCouldGrow(region) {
		p.graph(region)
	}
	for block := range region.Blocks() {
		for op := range block.Ops() {
			p.visit(op)
		}
	}
}

func (p *pruner) visit(op *ir.Op) {
	switch op.Def() {
	case dyn.Is:
		p.tests = append(p.tests, op)
	case scf.If:
		if outcome, known := p.outcome(op.Operand(0)); known {
			p.choose(op, outcome)
			return
		}
	}
	if !op.Has(ir.IsolatedFromAbove) && !op.Has(ir.SealedRegions) && op.Def().Registered() {
		for _, region := range op.Regions() {
			p.region(region)
		}
	}
}

func (p *pruner) choose(choice *ir.Op, outcome bool) {
	taken := choice.Region(1)
	if outcome {
		taken = choice.Region(0)
	}
	if taken.Empty() {
		p.Erase(choice)
		return
	}
	p.Before(choice)
	region := p.NewRegion(scf.ExecuteRegion)
	taken.Entry().MoveTo(region, nil)
	scope := p.Build(scf.ExecuteRegion, &ir.Spec{Results: ir.TypesOf(choice.Results()), Regions: []*ir.Region{region}})
	for i, result := range choice.Results() {
		if set, known := p.holds[result]; known {
			p.holds[scope.Result(i)] = set
		} else if outcome, known := p.decided[result]; known {
			p.decided[scope.Result(i)] = outcome
		}
		scope.Result(i).SetPos(result.Pos())
	}
	p.Replace(choice, scope.Results()...)
	p.region(region)
	p.scopes = append(p.scopes, scope)
}

// scopesCouldGrow reports whether, with fewer edges, a block that leaves an owner to be dropped could dominate more blocks.
func scopesCouldGrow(region *ir.Region) bool {
	for block := range region.Blocks() {
		if block != region.Entry() && len(block.Successors()) > 0 && defines(block, mayLinger) {
			return true
		}
	}
	return false
}

// mayLinger reports whether a later end of v could show, in a destructor or in a copy of what it shares.
func mayLinger(v *ir.Value) bool {
	if !own.IsHandle(v) || own.KindOf(v.Type()).IsBorrow() {
		return false
	}
	if can := own.CapabilitiesOf(v.Type()); own.IsVariable(v.Type()) || max(can.End, can.FailingEnd) > own.Dropped {
		return true
	}
	for use := range v.Uses() {
		if own.ReadSlot(use) == nil {
			return false
		}
	}
	return true
}

func defines(block *ir.Block, wanted func(*ir.Value) bool) bool {
	for op := range block.Ops() {
		if slices.ContainsFunc(op.Results(), wanted) {
			return true
		}
	}
	return slices.ContainsFunc(block.Args(), wanted)
}

func (p *pruner) graph(region *ir.Region) {
	for block := range region.Blocks() {
		branch := block.Last()
		if branch == nil || branch.Def() != cf.CondBr {
			continue
		}
		if outcome, known := p.outcome(branch.Operand(0)); known {
			taken := cf.Targets(branch)[1]
			if outcome {
				taken = cf.Targets(branch)[0]
			}
			p.Before(branch)
			cf.Jump(&p.Builder, taken)
			p.Erase(branch)
		}
	}
	flow := ir.NewFlow(region)
	for _, block := range slices.Collect(region.Blocks()) {
		if !flow.Reaches(block) {
			p.EraseBlock(block)
		}
	}
}

// inlineScopes removes those that have turned out to hold no owner. Each comes after those within it.
func inlineScopes(r *ir.Rewriter, scopes []*ir.Op) {
	for _, scope := range slices.Backward(scopes) { // from the outside in, so that no op moves twice
		if block := scope.Region(0).Entry(); !defines(block, own.IsHandle) {
			scf.Inline(r, scope, block)
		}
	}
}
