package handles

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

func operandsFrom(op *ir.Op, start int) ir.Span { return ir.Span{Start: start, End: op.NumOperands()} }

// region records the blocks that a region's entry reaches. leave records each terminator that ends the region.
func (t *trace) region(region *ir.Region, entry label, leave func(terminator *ir.Op)) {
	blocks := []*ir.Block{region.Entry()}
	var dominance *ir.Dominance
	if !region.SingleBlock() {
		graph := ir.NewFlow(region)
		blocks, dominance = graph.Order, graph.Dominance()
	}
	t.byBlock[blocks[0].ID()] = entry
	for _, block := range blocks[1:] {
		t.byBlock[block.ID()] = t.newLabel()
	}
	for _, block := range blocks {
		t.begin(target{t.byBlock[block.ID()], block.Args()})
		for op := range block.Ops() {
			t.op(op)
		}
		last, from := block.Last(), t.here
		if len(last.Successors()) == 0 {
			leave(last)
		}
		for _, edge := range last.Edges() {
			t.jump(from, last, edge.Operands, exit{last, edge.To, dominance}, target{t.byBlock[edge.To.ID()], edge.To.Args()})
		}
	}
}

// yieldTo returns what ends a region by passing the terminator's operands, from the given one on, to any of the targets.
func (t *trace) yieldTo(firstOperand int, targets ...target) func(*ir.Op) {
	return func(terminator *ir.Op) {
		t.jump(t.here, terminator, operandsFrom(terminator, firstOperand), exit{op: terminator}, targets...)
	}
}

func (t *trace) leaveFunction(terminator *ir.Op) {
	for _, borrow := range t.pass(terminator, operandsFrom(terminator, 0)) {
		if borrow != none {
			t.flows = append(t.flows, flow{arc{borrow, caller}, &exit{op: terminator}})
		}
	}
}

func (t *trace) op(op *ir.Op) {
	operand := func(i int) int32 { return t.variableOf(op.Operand(i)) }
	if op.NumOperands() > 0 && op.Def().Dialect() == "own" && !own.IsHandle(op.Operand(0)) && op.Def() != own.Store {
		t.call(op)
		return
	}
	switch op.Def() {
	case own.Alloc:
		t.define(t.variableOf(op.Result(0)), op)
	case own.Move:
		t.add(consume, operand(0), op)
		t.define(t.variableOf(op.Result(0)), op)
	case own.Drop:
		t.add(consume, operand(0), op)
	case own.DropIfOwned:
		t.add(release, operand(0), op)
	case own.Borrow:
		t.lend(read, operand(0), t.variableOf(op.Result(0)), op)
	case own.BorrowMut:
		t.lend(write, operand(0), t.variableOf(op.Result(0)), op)
	case own.Load, own.Length:
		if kindOf(op.Operand(0)) == own.Mut {
			t.add(read, operand(0), op)
		} else {
			t.add(use, operand(0), op)
		}
	case own.Store:
		t.add(write, operand(1), op)
	case function.Call, function.CallIndirect:
		t.call(op)
	case arith.Select:
		if own.IsHandle(op.Result(0)) {
			from, after := t.here, t.newTarget(op.Results())
			t.jump(from, op, ir.Span{Start: 1, End: 2}, exit{}, after)
			t.jump(from, op, ir.Span{Start: 2, End: 3}, exit{}, after)
			t.begin(after)
		}
	default:
		if own.Declares(op.Def()) {
			t.call(op)
		} else if len(op.Regions()) > 0 && !op.Has(ir.IsolatedFromAbove) {
			t.regions(op)
		}
	}
}

// call lets every borrow that is passed flow to every one that is returned, by way of one variable.
func (t *trace) call(op *ir.Op) {
	passed, all := t.pass(op, operandsFrom(op, 0)), int32(none)
	for i := range op.NumResults() {
		v := op.Result(i)
		if kindOf(v).IsBorrow() {
			if all == none {
				all = t.newVariable(nil, own.Ref)
			}
			t.flows = append(t.flows, flow{arc{all, t.variableOf(v)}, nil})
		}
		if own.IsHandle(v) {
			t.define(t.variableOf(v), op)
		}
	}
	for _, borrow := range passed {
		if borrow != none && all != none {
			t.flows = append(t.flows, flow{arc{borrow, all}, nil})
		}
	}
}

func (t *trace) regions(op *ir.Op) {
	how := controlOf(op.Def())
	if how == unknownControl {
		return
	}
	from, after := t.here, t.newTarget(op.Results())
	entryOf := func(i int) target { return t.newTarget(op.Region(i).Entry().Args()) }
	switch how {
	case forLoop, gridLoop:
		// The body may run no times. What a scf.for carries is its last operands.
		body, carried := entryOf(0), operandsFrom(op, op.NumOperands()-op.NumResults())
		t.jump(from, op, carried, exit{}, body, after)
		t.region(op.Region(0), body.label, t.yieldTo(0, body, after))
	case whileLoop:
		test, body := entryOf(0), entryOf(1)
		t.jump(from, op, operandsFrom(op, 0), exit{}, test)
		t.region(op.Region(0), test.label, t.yieldTo(1, body, after))
		t.region(op.Region(1), body.label, t.yieldTo(0, test))
	default:
		for i, region := range op.Regions() {
			if region.Empty() {
				t.link(from, after.label)
				continue
			}
			entry := entryOf(i)
			t.link(from, entry.label)
			t.region(region, entry.label, t.yieldTo(0, after))
		}
		if how == sealed {
			t.link(from, after.label)
		}
	}
	t.begin(after)
}
