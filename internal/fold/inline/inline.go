package inline

import (
	"path/filepath"

	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/ir"
)

// longestChain is how many calls a location records. Past it, the latest takes the place of the one before.
const longestChain = 16

// Inline replaces a call that has no Obstacle by a copy of the callee, whose drops must be
// explicit. It may split the call's block, at a cost in proportion to what follows the call.
func (c *Callee) Inline(r *ir.Rewriter, call *ir.Op) {
	fn := ir.NewBuilder(r.Context()).Clone(c.Function)
	locate(r.Context(), fn, call)
	body := fn.Region(0)
	r.Before(call)
	for i, arg := range body.Entry().Args() {
		arg.ReplaceUses(own.Pass(&r.Builder, call.Operand(i)))
	}
	body.Entry().EraseArgs(func(*ir.Value) bool { return true })
	switch last := body.Entry().Last(); {
	case body.SingleBlock() && last.Def() == function.Return:
		results := last.Operands()
		last.Erase()
		r.InlineBlock(body.Entry())
		r.Replace(call, results...)
	case call.Parent().Def() == function.Func:
		rest := r.SplitAfter(call, ir.TypesOf(call.Results())...)
		replaceReturns(r, body, func(results []*ir.Value) { cf.Jump(&r.Builder, cf.To(rest, results...)) })
		r.Before(call)
		r.InlineBlock(body.Entry())
		r.InlineRegion(body, rest)
		replace(r, call, rest.Args())
	default:
		replaceReturns(r, body, func(results []*ir.Value) { r.Op(scf.Yield, results...) })
		r.Before(call)
		region := r.NewRegion(scf.ExecuteRegion)
		for block := range body.Blocks() {
			block.MoveTo(region, nil)
		}
		replace(r, call, r.Build(scf.ExecuteRegion, &ir.Spec{Results: ir.TypesOf(call.Results()), Regions: []*ir.Region{region}}).Results())
	}
}

// replace gives some new values the uses and the names of a call's results.
func replace(r *ir.Rewriter, call *ir.Op, values []*ir.Value) {
	for i, v := range values {
		v.SetPos(call.Result(i).Pos())
	}
	r.Replace(call, values...)
}

func replaceReturns(r *ir.Rewriter, body *ir.Region, leave func(results []*ir.Value)) {
	for block := range body.Blocks() {
		if last := block.Last(); last.Def() == function.Return {
			r.Before(last)
			leave(last.Operands())
			last.Erase()
		}
	}
}

// locate adds the call to the location of each op of a copy.
func locate(c *ir.Context, fn, call *ir.Op) {
	caller := locationOf(c, call)
	for op := range fn.Walk() {
		// Constants are shared with the caller's, and a bare terminator is not even printed.
		if op == fn || op.Has(ir.ConstantLike) || op.Has(ir.Terminator) && op.NumOperands() == 0 {
			continue
		}
		callee := locationOf(c, op)
		for chain, ok := callee.(*ir.CallSiteLoc); ok && calls(callee)+calls(caller) >= longestChain; chain, ok = callee.(*ir.CallSiteLoc) {
			callee = chain.Callee()
		}
		if callee != ir.Nowhere || caller != ir.Nowhere {
			op.SetLoc(c.CallSiteLoc(callee, outermost(caller)))
		}
	}
}

// outermost drops the start of a chain that is as long as any may be.
func outermost(loc ir.Location) ir.Location {
	if chain, ok := loc.(*ir.CallSiteLoc); ok && calls(loc) >= longestChain {
		return chain.Caller()
	}
	return loc
}

// calls counts those that a location records, up to about longestChain.
func calls(loc ir.Location) (n int) {
	for pending := []ir.Location{loc}; len(pending) > 0 && n < longestChain; pending = pending[1:] {
		if chain, ok := pending[0].(*ir.CallSiteLoc); ok {
			n, pending = n+1, append(pending, chain.Callee(), chain.Caller())
		}
	}
	return n
}

// locationOf returns the op's own location, or else where it was read. The
// folder of the file is left out, so that the output does not depend on where it lies.
func locationOf(c *ir.Context, op *ir.Op) ir.Location {
	if loc := op.Loc(); loc != nil {
		return loc
	}
	if at := c.Sources().Position(op.Pos()); at.Line != 0 {
		return c.FileLoc(filepath.Base(at.File), uint32(at.Line), uint32(at.Column))
	}
	return ir.Nowhere
}
