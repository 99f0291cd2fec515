package handles

import (
	"slices"

	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/scratch"
	"github.com/assay/assay/ir"
)

// A trace is what one function does with handles: steps, in a flat graph of nodes.
// A node comes after all that dominate it, and the nodes of a structured loop are adjacent.
type trace struct {
	// takesEveryWay has control go on after an op that always fails, and reach every handler.
	takesEveryWay bool

	variables []variable
	steps     []step
	nodes     []int32 // where the steps of each start, and then where the last one's end
	jumps     []arc   // between labels while recording, and then between nodes
	flows     []flow
	// paths is kept only to find holdings.
	paths *paths

	symbols *ir.Symbols
	mayFail bool
	// catchers has where each op that catches failures leads them.
	catchers map[*ir.Op]catcher

	byValue []int32 // by value ID: its variable
	labels  []int32 // by label: its node
	byBlock []label // by block ID
	here    label
	passed  []int32
}

// A variable is a handle of the function, or a borrow on its way through an op.
type variable struct {
	value   *ir.Value // nil for the latter
	kind    own.Kind
	counted bool
	node    int32
	// joins is set for what a jump defines: a block argument, or the result of a choice or a loop.
	joins bool
}

// caller is the variable that receives what the function returns.
const caller = 0

type action uint8

const (
	define action = iota
	use           // of a borrow that is passed on, or shared: that conflicts with nothing
	// The others are accesses to an owner, or through a mutable borrow.
	read
	write
	refill // gives a variable a value, whether or not it has one
	consume
	release // consumes the owner if nothing else has
)

type step struct {
	op       *ir.Op
	variable int32
	holder   int32 // the variable that gets the loan, if a read or a write makes one
	// shared is 1 + the operand by which a read passes a counted owner on, or 0.
	shared int32
	action action
}

// A flow says that one borrow keeps alive the loans of another.
type flow struct {
	arc
	exit *exit // nil unless a terminator passes it on
}

// An exit is one way out of a block, on which scopes may end.
type exit struct {
	op        *ir.Op
	to        *ir.Block // nil if it leaves the region
	dominance *ir.Dominance
}

func (e *exit) endsScopeOf(owner *ir.Value) bool {
	return e != nil && owner.Block().Region() == e.op.Block().Region() && endsScope(e.dominance, owner.Block(), e.to)
}

// A label stands for a node that may not have begun yet.
type label int32

// A target is a place to jump to, with the values that the jump defines.
type target struct {
	label  label
	values []*ir.Value
}

func (t *trace) record(body *ir.Region, withPaths bool) {
	if t.paths, t.catchers = nil, nil; withPaths {
		t.paths = &paths{leavings: map[int32]leaving{}, turns: map[arc]turn{}}
	}
	t.variables = append(t.variables[:0], variable{node: none, joins: true})
	t.steps, t.nodes, t.jumps, t.flows, t.labels = t.steps[:0], t.nodes[:0], t.jumps[:0], t.flows[:0], t.labels[:0]
	t.byValue, t.byBlock = filled(t.byValue, body.Unit().NumValues(), none), filled(t.byBlock, body.Unit().NumBlocks(), none)
	t.region(body, t.newLabel(), t.leaveFunction)
	t.nodes = append(t.nodes, int32(len(t.steps)))
	for i, jump := range t.jumps {
		t.jumps[i] = arc{t.labels[jump.from], t.labels[jump.to]}
	}
}

func (t *trace) numNodes() int32         { return int32(len(t.nodes) - 1) }
func (t *trace) stepsOf(node int32) span { return span{t.nodes[node], t.nodes[node+1]} }

func (t *trace) newLabel() label {
	t.labels = append(t.labels, none)
	return label(len(t.labels) - 1)
}

func (t *trace) newTarget(values []*ir.Value) target { return target{t.newLabel(), values} }

// begin starts the node of a target.
func (t *trace) begin(at target) {
	t.here, t.labels[at.label], t.nodes = at.label, int32(len(t.nodes)), append(t.nodes, int32(len(t.steps)))
	for _, v := range at.values {
		if own.IsHandle(v) {
			t.variables[t.define(t.variableOf(v), v.Op())].joins = true
		}
	}
}

func (t *trace) link(from, to label) { t.jumps = scratch.Push(t.jumps, arc{int32(from), int32(to)}) }

// follow starts a node that comes only after from.
func (t *trace) follow(from label) {
	t.begin(t.newTarget(nil))
	t.link(from, t.here)
}

func (t *trace) newVariable(v *ir.Value, kind own.Kind) int32 {
	t.variables = scratch.Push(t.variables, variable{value: v, kind: kind, counted: kind == own.Owner && own.IsCounted(v.Type())})
	return int32(len(t.variables) - 1)
}

func (t *trace) variableOf(v *ir.Value) int32 {
	if t.byValue[v.ID()] == none {
		t.byValue[v.ID()] = t.newVariable(v, kindOf(v))
	}
	return t.byValue[v.ID()]
}

func (t *trace) add(what action, variable int32, op *ir.Op) {
	t.steps = scratch.Push(t.steps, step{op, variable, none, 0, what})
}

func (t *trace) define(variable int32, op *ir.Op) int32 {
	t.variables[variable].node = int32(len(t.nodes) - 1)
	t.add(define, variable, op)
	return variable
}

// lend borrows an owner, or reborrows a mutable borrow.
func (t *trace) lend(how action, lender, holder int32, op *ir.Op) int32 {
	t.steps = scratch.Push(t.steps, step{op, lender, holder, 0, how})
	if t.variables[lender].kind == own.Mut {
		t.flows = append(t.flows, flow{arc{lender, holder}, nil})
	}
	return t.define(holder, op)
}

// pass hands over some operands all at once. For each it returns the borrow that is
// handed over, or none; the slice lasts until the next call.
func (t *trace) pass(op *ir.Op, operands ir.Span) []int32 {
	t.passed = filled(t.passed, operands.Len(), none)
	for i := range t.passed {
		if own.IsHandle(op.Operand(operands.Start + i)) {
			t.passed[i] = t.passOne(op, operands.Start+i)
		}
	}
	for _, borrow := range t.passed {
		if borrow != none {
			t.add(use, borrow, op)
		}
	}
	return t.passed
}

func (t *trace) passOne(op *ir.Op, operand int) (borrow int32) {
	v := t.variableOf(op.Operand(operand))
	kind, onlyRead := t.variables[v].kind, own.OnlyReads(op, operand)
	switch {
	case kind == own.Ref:
		return v
	case onlyRead && !slices.ContainsFunc(op.Results(), isMut):
		return t.lend(read, v, t.newVariable(nil, own.Ref), op)
	case onlyRead || kind == own.Mut:
		return t.lend(write, v, t.newVariable(nil, own.Mut), op)
	case t.variables[v].counted:
		t.steps = scratch.Push(t.steps, step{op, v, none, int32(operand) + 1, read})
	default:
		t.add(consume, v, op)
	}
	return none
}

func isMut(v *ir.Value) bool { return kindOf(v) == own.Mut }

// jump records that op passes some operands from a node to one of the targets.
//
// They are handed over once, whichever it is. So a loop's carried borrow is one loan
// to its body and to its result, as it is when Rust keeps it in a variable.
func (t *trace) jump(from label, op *ir.Op, operands ir.Span, way exit, targets ...target) {
	if t.paths != nil || slices.ContainsFunc(targets[0].values, own.IsHandle) {
		t.follow(from)
		t.turn(from, t.here, turn{op: op, to: way.to})
		from = t.here
		var leaves *exit
		if way.op != nil {
			leaves = new(way)
		}
		for i, borrow := range t.pass(op, operands) {
			for _, to := range targets {
				if borrow != none {
					// A loop's counter comes ahead of the values that are passed.
					receiver := to.values[len(to.values)-operands.Len()+i]
					t.flows = append(t.flows, flow{arc{borrow, t.variableOf(receiver)}, leaves})
				}
			}
		}
		t.leave(leaving{exit: way})
	}
	for _, to := range targets {
		t.link(from, to.label)
	}
}
