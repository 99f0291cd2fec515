package reduce

import (
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// matching picks a value for each of wanted, counting from the end, since that is where
// loops keep what they carry. Failing that it takes the first of the type, or a filler.
func (e *editor) matching(wanted, offered []*ir.Value) []*ir.Value {
	picked := make([]*ir.Value, len(wanted))
	for i, v := range wanted {
		fits := func(other *ir.Value) bool { return other.Type() == v.Type() }
		if at := len(offered) - len(wanted) + i; at >= 0 && fits(offered[at]) {
			picked[i] = offered[at]
		} else if at := slices.IndexFunc(offered, fits); at >= 0 {
			picked[i] = offered[at]
		} else if v.Used() {
			picked[i] = e.filler(v.Type(), 0)
		}
	}
	return picked
}

// inline replaces op by one run of a region.
// Its arguments are the given numbers, or else op's operands.
func (e *editor) inline(op *ir.Op, region *ir.Region, numbers map[*ir.Value]num.Value) {
	entry := region.Entry()
	offered := op.Operands()
	if op.Def() == data.Match && len(entry.Args()) > 0 {
		if arm, ok := data.ArmOf(op, slices.Index(op.Regions(), region)); ok {
			offered = data.BuildPayload(&e.Builder, op.Operand(0), arm)
		}
	}
	args := e.matching(entry.Args(), offered)
	for i, arg := range entry.Args() {
		if bits, ok := numbers[arg]; ok {
			args[i] = arith.Const(&e.Builder, e.Context().NumberAttr(arg.Type(), bits))
		}
	}
	if region.SingleBlock() {
		exit := entry.Last()
		e.InlineBlock(entry, args...)
		var yielded []*ir.Value
		if exit != nil && isLast(exit) {
			yielded = exit.Operands()
			e.Erase(exit)
		}
		e.Replace(op, e.matching(op.Results(), yielded)...)
		return
	}
	head, rest := op.Block(), e.SplitAfter(op, ir.TypesOf(op.Results())...)
	for block := range region.Blocks() {
		if exit := block.Last(); exit != nil && len(exit.Successors()) == 0 {
			e.Before(exit)
			cf.Jump(&e.Builder, cf.To(rest, e.complete(rest.Args(), exit.Operands())...))
			e.Erase(exit)
		}
	}
	e.InlineRegion(region, rest)
	e.Replace(op, rest.Args()...)
	e.AtEnd(head)
	e.InlineBlock(entry, args...)
}

// complete is matching with a value even for what is unused.
func (e *editor) complete(wanted, offered []*ir.Value) []*ir.Value {
	picked := e.matching(wanted, offered)
	for i, v := range picked {
		if v == nil {
			picked[i] = e.filler(wanted[i].Type(), 0)
		}
	}
	return picked
}

func inlineRegions(e *editor) (edits []edit) {
	numbers := [2]map[*ir.Value]num.Value{{}, {}}
	for place, v := range e.values() {
		if moments, ok := e.seen[place]; ok {
			numbers[first][v], numbers[last][v] = moments[first], moments[last]
		}
	}
	for op := range e.root.Walk() {
		for _, region := range op.Regions() {
			if region.Empty() || op.Def() == function.Func || op == e.root {
				continue
			}
			for _, args := range []map[*ir.Value]num.Value{numbers[last], numbers[first], nil} {
				edits = e.at(edits, op, func() { e.inline(op, region, args) })
			}
		}
	}
	return edits
}

// jump makes a terminator take one of its edges, or leave as another block of its region does.
func jump(e *editor) (edits []edit) {
	for op := range e.root.Walk() {
		if len(op.Successors()) == 0 || !op.Def().Registered() {
			continue
		}
		leave := func(build func()) {
			edits = e.at(edits, op, func() {
				build()
				owner := op.Parent()
				e.Erase(op)
				eraseUnreachable(owner)
			})
		}
		for _, edge := range op.Edges() {
			if op.Def() != cf.Br {
				leave(func() { cf.Jump(&e.Builder, cf.To(edge.To, op.OperandsIn(edge.Operands)...)) })
			}
		}
		if exit := exitOf(op.Block().Region()); exit != nil {
			leave(func() { e.Op(exit.Def(), e.complete(exit.Operands(), op.Operands())...) })
		}
	}
	return edits
}

func exitOf(region *ir.Region) *ir.Op {
	for block := region.Last(); block != nil; block = block.Prev() {
		if exit := block.Last(); exit != nil && len(exit.Successors()) == 0 {
			return exit
		}
	}
	return nil
}

// jumpsTo returns the terminators that have block as a successor.
func jumpsTo(block *ir.Block) (jumps []*ir.Op) {
	for from := range block.Region().Blocks() {
		if slices.Contains(from.Successors(), block) {
			jumps = append(jumps, from.Last())
		}
	}
	return jumps
}

// joinBlocks puts a block in the place of the only jump to it, and erases blocks that none reaches.
func joinBlocks(e *editor) []edit {
	return e.eachOp(func(op *ir.Op) edit {
		if slices.ContainsFunc(op.Regions(), func(r *ir.Region) bool { return r.Entry() != r.Last() }) {
			return func() { eraseUnreachable(op) }
		}
		if op.Def() != cf.Br || op.Successors()[0] == op.Block() {
			return nil
		}
		return func() {
			if to := op.Successors()[0]; len(jumpsTo(to)) == 1 {
				e.InlineBlock(to, op.Operands()...)
				e.Erase(op)
			}
		}
	})
}

func dropBlockArgs(e *editor) (edits []edit) {
	for _, arg := range e.values() {
		block := arg.Block()
		if arg.Op() != nil || block.Prev() == nil {
			continue
		}
		edits = append(edits, func() {
			for _, op := range jumpsTo(block) {
				var passed []int
				for _, edge := range op.Edges() {
					if edge.To == block && edge.Operands.Len() > 0 {
						passed = append(passed, edge.Operands.Start+arg.Index())
					}
				}
				e.rebuild(op, func(i int) bool { return slices.Contains(passed, i) }, -1)
			}
			e.dropArg(arg)
		})
	}
	return edits
}

// dropResults removes an unused result of an op with regions, and what is yielded for it. If the
// op is a loop, the operand and the arguments that are as far from the end go too.
func dropResults(e *editor) (edits []edit) {
	for _, result := range e.values() {
		op := result.Op()
		if op == nil || result.Used() || len(op.Regions()) == 0 {
			continue
		}
		edits = append(edits, func() {
			fromEnd, operand := op.NumResults()-result.Index(), -1
			for block := range blocksOf(op) {
				if at := len(block.Args()) - fromEnd; at >= 0 && block.Prev() == nil && op.Def() != data.Match && op.Def() != fail.Try {
					e.dropArg(block.Args()[at])
					operand = op.NumOperands() - fromEnd
				}
				if exit := block.Last(); exit != nil && isLast(exit) && len(exit.Successors()) == 0 {
					e.dropOperand(exit, exit.NumOperands()-fromEnd)
				}
			}
			e.rebuild(op, func(i int) bool { return i == operand }, result.Index())
		})
	}
	return edits
}
