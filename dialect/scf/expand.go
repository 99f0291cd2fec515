package scf

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// exit is the block in which control goes on after an op that is being
// expanded. It has an argument for each result that is used.
type exit struct {
	op    *ir.Op
	block *ir.Block
}

func exitOf(x *ir.Expansion, op *ir.Op) exit {
	block := x.SplitAfter(op)
	for i := range op.NumResults() {
		if result := op.Result(i); result.Used() {
			x.AddArgs(block, result.Type())
		}
	}
	return exit{op, block}
}

// with is the way out that gives the op these results.
func (e exit) with(results []*ir.Value) cf.Target {
	return cf.To(e.block, keep(results, func(i int) bool { return e.op.Result(i).Used() })...)
}

// absorb moves a region ahead of the exit, with jumps there in place of its
// yields. It returns the way in, and leaves the builder ahead of the op.
func (e exit) absorb(x *ir.Expansion, region *ir.Region) cf.Target {
	entry := region.Entry()
	if entry == nil {
		return cf.To(e.block)
	}
	for block := range region.Blocks() {
		if block.Last().Def() == Yield {
			cf.Jump(&x.Builder, e.with(prim.Retire(x, block.Last())))
		}
	}
	x.InlineRegion(region, e.block)
	x.Before(e.op)
	return cf.To(entry)
}

// finish erases the op, for which the exit's arguments now stand.
func (e exit) finish(x *ir.Expansion) {
	args := e.block.Args()
	for i := range e.op.NumResults() {
		if result := e.op.Result(i); result.Used() {
			x.ReplaceUses(result, args[0])
			args = args[1:]
		}
	}
	x.Erase(e.op)
}

func expandIf(x *ir.Expansion, op *ir.Op) bool {
	prim.Spend(x, prim.Branch)
	out := exitOf(x, op)
	then, otherwise := out.absorb(x, op.Region(0)), out.absorb(x, op.Region(1))
	cf.Branch(&x.Builder, op.Operand(0), then, otherwise)
	out.finish(x)
	return true
}

func expandIndexSwitch(x *ir.Expansion, op *ir.Op) bool {
	prim.Spend(x, prim.Branch)
	out, cases := exitOf(x, op), caseValues(op)
	values, targets := make([]num.Value, len(cases)), make([]cf.Target, len(cases))
	for i, value := range cases {
		values[i], targets[i] = num.Word(uint64(value)), out.absorb(x, op.Region(1+i))
	}
	otherwise := out.absorb(x, op.Region(0))
	cf.Select(&x.Builder, x.Value(arith.IndexCast, ir.I64, op.Operand(0)), otherwise, values, targets)
	out.finish(x)
	return true
}

func expandExecuteRegion(x *ir.Expansion, op *ir.Op) bool {
	if region := op.Region(0); yieldsAtOnce(region) {
		x.Replace(op, splice(x, region.Entry())...)
		return true
	}
	out := exitOf(x, op)
	cf.Jump(&x.Builder, out.absorb(x, op.Region(0)))
	out.finish(x)
	return true
}

// yieldsAtOnce reports whether a region is one block that ends in scf.yield.
func yieldsAtOnce(region *ir.Region) bool {
	return region.SingleBlock() && region.Entry().Last().Def() == Yield
}

// splice moves a block's ops to the builder's point, and returns what its terminator passed on.
func splice(x *ir.Expansion, block *ir.Block, args ...*ir.Value) []*ir.Value {
	terminator := block.Last()
	x.InlineBlock(block, args...)
	return prim.Retire(x, terminator)
}

// expandWhile gives arguments only to the first block. The second block and
// the exit have one way in, and so use what scf.condition passes as it is.
func expandWhile(x *ir.Expansion, op *ir.Op) bool {
	before, after := op.Region(0).Entry(), op.Region(1).Entry()
	out := x.SplitAfter(op)
	x.InlineRegion(op.Region(0), out)
	x.InlineRegion(op.Region(1), out)
	cf.Jump(&x.Builder, cf.To(before, op.Operands()...))

	x.AtStart(after)
	prim.Spend(x, prim.Iteration)
	cf.Jump(&x.Builder, cf.To(before, prim.Retire(x, after.Last())...))

	x.Before(before.Last()) // the choice is scf.condition's, and so is any fault in it
	operands := prim.Retire(x, before.Last())
	condition, passed := operands[0], operands[1:]
	prim.Spend(x, prim.Branch)
	cf.Branch(&x.Builder, condition, cf.To(after), cf.To(out))
	for i, arg := range after.Args() {
		x.ReplaceUses(arg, passed[i])
	}
	after.EraseArgs(func(*ir.Value) bool { return true })
	x.Replace(op, passed...)
	return true
}

// keep returns, in a new slice, the values at the places that wanted picks.
func keep(values []*ir.Value, wanted func(int) bool) []*ir.Value {
	var kept []*ir.Value
	for i, v := range values {
		if wanted(i) {
			kept = append(kept, v)
		}
	}
	return kept
}
