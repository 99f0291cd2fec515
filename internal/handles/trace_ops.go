package handles

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/ub"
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
		if len(last.Successors()) == 0 && last.Def() != ub.Unreachable {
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
	t.leave(leaving{exit: exit{op: terminator}})
}

func (t *trace) op(op *ir.Op) {
	if op.NumOperands() > 0 && own.IsHandle(op.Operand(0)) && t.access(op, t.variableOf(op.Operand(0))) {
		return
	}
	switch def := op.Def(); def {
	case own.Store:
		t.add(write, t.variableOf(op.Operand(1)), op)
	case data.Var:
		t.add(consume, t.define(t.variableOf(op.Result(0)), op), op)
	case data.Set:
		t.pass(op, ir.Span{End: 1})
		t.add(refill, t.variableOf(op.Operand(1)), op)
	case own.Alloc, function.Call, function.CallIndirect:
		t.call(op)
	case arith.Select:
		if own.IsHandle(op.Result(0)) {
			from, after := t.here, t.newTarget(op.Results())
			t.jump(from, op, ir.Span{Start: 1, End: 2}, exit{}, after)
			t.jump(from, op, ir.Span{Start: 2, End: 3}, exit{}, after)
			t.begin(after)
		}
	default:
		switch {
		case own.Declares(def):
			t.call(op)
		case len(op.Regions()) > 0 && !op.Has(ir.IsolatedFromAbove):
			t.regions(op)
		case t.mayFail:
			t.failure(op)
		}
	}
}

// access records op if it is one that acts on its first operand alone, which is a handle.
func (t *trace) access(op *ir.Op, handle int32) bool {
	switch op.Def() {
	case own.Move, data.Take:
		t.add(consume, handle, op)
		t.defineResults(op)
	case own.Drop, own.DropIfOwned:
		if op.Def() == own.Drop && !own.IsVariable(op.Operand(0).Type()) {
			t.add(consume, handle, op)
		} else {
			t.add(release, handle, op)
		}
	case own.Borrow:
		t.lend(read, handle, t.variableOf(op.Result(0)), op)
	case own.BorrowMut:
		t.lend(write, handle, t.variableOf(op.Result(0)), op)
	case own.Load, own.Length:
		if t.variables[handle].kind == own.Mut {
			t.add(read, handle, op)
		} else {
			t.add(use, handle, op)
		}
	default:
		return false
	}
	return true
}

func (t *trace) defineResults(op *ir.Op) {
	for i := range op.NumResults() {
		if v := op.Result(i); own.IsHandle(v) {
			t.define(t.variableOf(v), op)
		}
	}
}

// call lets every borrow that is passed flow to every one that is returned, by way of one variable.
func (t *trace) call(op *ir.Op) {
	passed, all := t.pass(op, operandsFrom(op, 0)), int32(none)
	for i := range op.NumResults() {
		if v := op.Result(i); kindOf(v).IsBorrow() {
			if all == none {
				all = t.newVariable(nil, own.Ref)
			}
			t.flows = append(t.flows, flow{arc{all, t.variableOf(v)}, nil})
		}
	}
	for i, borrow := range passed {
		if borrow != none && all != none && !own.UsesBriefly(op, i) {
			t.flows = append(t.flows, flow{arc{borrow, all}, nil})
		}
	}
	if t.mayFail {
		t.failure(op)
	}
	t.defineResults(op)
}

// A catcher is a fail.try or a fail.outcome whose body is being recorded.
type catcher struct {
	firstStep int32
	handlers  map[*ir.Region]label // nil stands for the end of an outcome
}

// failure records the edge that op takes if it fails, once it has been passed its operands.
func (t *trace) failure(op *ir.Op) {
	edge, fails := fail.EdgeOf(op, t.symbols)
	if !fails {
		return
	}
	from, ends := t.here, edge.Always && !t.takesEveryWay
	if caught, ok := t.catchers[edge.Catcher]; ok || !edge.Aborts && t.paths != nil {
		t.follow(from)
		t.leave(leaving{exit: exit{op: op}, failing: true, firstStep: caught.firstStep})
		if ok {
			t.link(t.here, caught.handlers[edge.Handler])
			t.turn(from, t.here, turn{op: op, failing: true})
		}
	} else if !ends {
		return
	}
	if t.begin(t.newTarget(nil)); !ends {
		t.link(from, t.here)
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
		if how == gridLoop { // an affine.parallel has results, but no operand for them
			carried = ir.Span{}
		}
		t.jump(from, op, carried, exit{}, body, after)
		t.turn(t.here, after.label, turn{op: op, skips: true})
		t.region(op.Region(0), body.label, t.yieldTo(0, body, after))
	case whileLoop:
		test, body := entryOf(0), entryOf(1)
		t.jump(from, op, operandsFrom(op, 0), exit{}, test)
		t.region(op.Region(0), test.label, t.yieldTo(1, body, after))
		t.region(op.Region(1), body.label, t.yieldTo(0, test))
	case attempt:
		t.attempt(op, after)
	default:
		if op.Def() == data.Match {
			t.bind(op)
		}
		for i, region := range op.Regions() {
			entry := after
			if !region.Empty() {
				entry = entryOf(i)
				t.region(region, entry.label, t.yieldTo(0, after))
			}
			t.link(from, entry.label)
			t.turn(from, entry.label, turn{op: op, region: region})
		}
		if how == sealed {
			t.link(from, after.label)
		}
	}
	t.begin(after)
}

// bind hands the subject of a match to the arguments of its regions.
func (t *trace) bind(match *ir.Op) {
	if borrow := t.pass(match, operandsFrom(match, 0))[0]; borrow != none {
		for _, region := range match.Regions() {
			for _, arg := range region.Entry().Args() {
				t.flows = append(t.flows, flow{arc{borrow, t.variableOf(arg)}, nil})
			}
		}
	}
}

// attempt records an op that always enters its first region. Only failures lead to the others.
func (t *trace) attempt(op *ir.Op, after target) {
	caught, body := catcher{int32(len(t.steps)), map[*ir.Region]label{nil: after.label}}, t.newLabel()
	for _, handler := range op.Regions()[1:] {
		caught.handlers[handler] = t.newLabel()
	}
	if t.catchers == nil {
		t.catchers = map[*ir.Op]catcher{}
	}
	t.catchers[op] = caught
	t.link(t.here, body)
	for i := 1; i < len(op.Regions()) && t.takesEveryWay; i++ {
		t.link(t.here, caught.handlers[op.Region(i)])
	}
	t.region(op.Region(0), body, t.yieldTo(0, after))
	for _, handler := range op.Regions()[1:] {
		t.region(handler, caught.handlers[handler], t.yieldTo(0, after))
	}
}
