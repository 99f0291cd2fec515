package tensors

import (
	"iter"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/ir"
)

// kind says where the elements of a value are.
type kind uint8

const (
	other    kind = iota // not a tensor
	held                 // in a buffer that the value holds
	constant             // in a global
	uniform              // nowhere: each is the same scalar
	fused                // nowhere: the one loop that needs them computes each
	local                // in a buffer on the stack, which is only read
)

// state is what is known of one value of the function as it was written.
type state struct {
	kind kind
	// counted is set if the buffer may have another holder, or may not be the program's.
	counted bool
	// heirs are the values that take this one's count over.
	heirs []*ir.Value
	// loop is the op that a value is fused into.
	loop *ir.Op
	// lastUser is the last op of the block at hand to use the value, unless outlives is that visit to it.
	lastUser *ir.Op
	outlives int
	// wanted is the jump at hand, if the value is live after it.
	wanted *jump
	holding
}

// jump is one way out of a block.
type jump struct {
	terminator *ir.Op
	ir.Edge
}

var notATensor state

func (f *body) state(v *ir.Value) *state {
	if v.ID() >= len(f.states) {
		return &notATensor
	}
	return &f.states[v.ID()]
}

// classify finds each tensor's kind, and where it is live.
func (f *body) classify() {
	note := func(v *ir.Value) {
		if !isTensor(v.Type()) {
			f.retype(v)
			return
		}
		switch s, op := f.state(v), v.Op(); {
		case op != nil && op.Def() == arith.Constant && !isFilled(op):
			s.kind = constant
		case op != nil && (op.Def() == arith.Constant || op.Def() == tensor.Splat) && isOnlyRead(v):
			s.kind = uniform
		default:
			s.kind = held
			f.markLive(v)
		}
	}
	for _, block := range f.flow.Order {
		for _, arg := range block.Args() {
			note(arg)
		}
		for op := range block.Ops() {
			for i := range op.NumResults() {
				note(op.Result(i))
			}
		}
	}
}

// largestGlobalSplat is the number of elements up to which a splat may take room in the program's file.
const largestGlobalSplat = 1024

// isFilled reports whether a constant is made from its one element at run time, if it is made at all.
func isFilled(op *ir.Op) bool {
	dense, ok := op.Property(0).(*ir.DenseElementsAttr)
	if !ok || !dense.Splat() || dense.Len() == 0 {
		return false
	}
	_, isNumber := ir.NumType(dense.Shaped().Elem())
	return isNumber && (dense.Len() > largestGlobalSplat || isOnlyRead(op.Result(0)))
}

// isOnlyRead reports whether the users of a tensor need nothing but its elements, one at a time.
func isOnlyRead(v *ir.Value) bool {
	for use := range v.Uses() {
		if user := use.User(); user.Def() != tensor.Extract && (!tensor.IsElementwise(user) || !user.Result(0).Type().(ir.ShapedType).Static()) {
			return false
		}
	}
	return true
}

// link stands for the jumps from one block to another.
type link struct{ from, to *ir.Block }

// markLive adds v to f.live.
func (f *body) markLive(v *ir.Value) {
	for _, from := range f.liveness.Find(v) {
		for _, to := range from.Successors() {
			if live := f.live[link{from, to}]; f.liveness.LiveIn(to) && (len(live) == 0 || live[len(live)-1] != v) {
				f.live[link{from, to}] = append(live, v)
			}
		}
	}
}

// enter readies [body.endsAt] for the ops of a block, and returns the held tensors whose lives may end on a way out of it.
func (f *body) enter(block *ir.Block) (leaving []*ir.Value) {
	f.visit++
	leave := func(v *ir.Value) {
		if s := f.state(v); s.kind == held && s.outlives != f.visit {
			s.outlives, leaving = f.visit, append(leaving, v)
		}
	}
	for op := range block.Ops() {
		for v := range f.reads(op) {
			if s := f.state(v); s.kind == held {
				s.lastUser = op
			}
		}
	}
	for _, to := range block.Successors() {
		for _, v := range f.live[link{block, to}] {
			leave(v)
		}
	}
	for _, v := range block.Last().Operands() {
		leave(v)
	}
	return leaving
}

// follow readies [body.endsAt] for one jump of the block's terminator, which may be to nowhere.
func (f *body) follow(terminator *ir.Op, edge ir.Edge) {
	f.jump = &jump{terminator, edge}
	for _, v := range f.live[link{terminator.Block(), edge.To}] {
		f.state(v).wanted = f.jump
	}
}

// endsAt reports whether v holds a buffer, and is not used after op.
func (f *body) endsAt(v *ir.Value, op *ir.Op) bool {
	s := f.state(v)
	if f.jump != nil && op == f.jump.terminator {
		return s.kind == held && s.wanted != f.jump
	}
	return s.kind == held && s.lastUser == op && s.outlives != f.visit
}

// moves reports whether op may take over the buffer of its i-th operand: nothing else needs that, in op or after it.
func (f *body) moves(op *ir.Op, i int) bool {
	v, span := op.Operand(i), ir.Span{End: op.NumOperands()}
	if !f.endsAt(v, op) {
		return false
	}
	if f.jump != nil && op == f.jump.terminator {
		span = f.jump.Operands
	}
	for j := span.Start; j < span.End; j++ {
		if j != i && op.Operand(j) == v {
			return false
		}
	}
	return true
}

// findCounted decides which buffers need a count: those that come from elsewhere, those that
// are passed on while they are still needed, and all that these are passed on to.
func (f *body) findCounted() {
	var pending []*ir.Value
	count := func(v *ir.Value) {
		if v != nil && f.state(v).kind == held && !f.state(v).counted {
			f.state(v).counted, pending = true, append(pending, v)
		}
	}
	pass := func(op *ir.Op, i int, to *ir.Value) {
		if from := op.Operand(i); !f.moves(op, i) {
			count(from)
			count(to)
		} else if to != nil {
			f.state(from).heirs = append(f.state(from).heirs, to)
		}
	}
	for _, arg := range f.flow.Order[0].Args() {
		count(arg)
	}
	for _, block := range f.flow.Order {
		f.enter(block)
		for op := range block.Ops() {
			switch def := op.Def(); {
			case def == tensor.Cast, def == tensor.Reshape:
				pass(op, 0, op.Result(0))
			case (def == tensor.Insert || def == tensor.InsertSlice) && f.moves(op, 1):
				pass(op, 1, op.Result(0))
			case def == arith.Select && !tensor.IsElementwise(op):
				count(op.Operand(1))
				count(op.Operand(2))
				count(op.Result(0))
			case def == function.Call && f.twinOf(op) != nil:
				for i := range op.NumOperands() {
					pass(op, i, nil)
				}
				for i := range op.NumResults() {
					count(op.Result(i))
				}
			}
		}
		for edge := range exits(block.Last()) {
			f.follow(block.Last(), edge)
			for i := edge.Operands.Start; i < edge.Operands.End; i++ {
				pass(block.Last(), i, receiver(edge, i))
			}
		}
	}
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, heir := range f.state(v).heirs {
			count(heir)
		}
	}
}

// exits visits the edges of a terminator, or else one to nowhere with all its operands.
func exits(terminator *ir.Op) iter.Seq[ir.Edge] {
	return func(yield func(ir.Edge) bool) {
		if len(terminator.Successors()) == 0 {
			yield(ir.Edge{Operands: ir.Span{End: terminator.NumOperands()}})
		}
		for _, edge := range terminator.Edges() {
			if !yield(edge) {
				return
			}
		}
	}
}

// receiver returns the argument that an edge passes its terminator's i-th operand to, if any.
func receiver(edge ir.Edge, i int) *ir.Value {
	if edge.To == nil {
		return nil
	}
	return edge.To.Args()[i-edge.Operands.Start]
}
