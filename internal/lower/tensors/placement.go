package tensors

import (
	"iter"
	"slices"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// This file finds the tensors that need no buffer on the heap.

// fuse finds the slices and the elementwise results that only one later loop reads. Nothing
// that makes or changes a buffer may lie between, or waiting for the loop could cost a copy.
func (f *body) fuse() {
	f.fusions = map[*ir.Op][]*ir.Op{}
	for _, block := range f.flow.Order {
		var loop *ir.Op
		for op := block.Last(); op != nil; op = op.Prev() {
			switch {
			case loop != nil && f.canFuse(op, loop):
				s := f.state(op.Result(0))
				s.kind, s.loop, f.fusions[loop] = fused, loop, append(f.fusions[loop], op)
			case hasOneShape(op):
				loop = op
			case op.Def() != tensor.Extract && (slices.ContainsFunc(op.Results(), f.isHeld) || slices.ContainsFunc(op.Operands(), f.isHeld)):
				loop = nil
			}
		}
	}
	for _, members := range f.fusions {
		slices.Reverse(members)
	}
}

func (f *body) isHeld(v *ir.Value) bool { return f.state(v).kind == held }

func (f *body) canFuse(op, loop *ir.Op) bool {
	if op.NumResults() != 1 || !op.Result(0).Used() || op.Def() != tensor.ExtractSlice && !hasOneShape(op) {
		return false
	}
	for use := range op.Result(0).Uses() {
		user := use.User()
		if user != loop && (!f.isFused(user) || f.state(user.Result(0)).loop != loop || user.Def() == tensor.ExtractSlice) {
			return false
		}
	}
	return true
}

// hasOneShape reports whether op is elementwise, and all of its tensors state the same shape.
func hasOneShape(op *ir.Op) bool {
	if op.NumResults() == 0 || !isTensor(op.Result(0).Type()) || !tensor.IsElementwise(op) {
		return false
	}
	shape := op.Result(0).Type().(*ir.TensorType).Shape()
	return !slices.ContainsFunc(append(op.Operands(), op.Result(0)), func(v *ir.Value) bool {
		t, ok := v.Type().(*ir.TensorType)
		return ok && (!t.Ranked() || !slices.Equal(t.Shape(), shape))
	})
}

func (f *body) isFused(op *ir.Op) bool {
	return op.NumResults() == 1 && f.state(op.Result(0)).kind == fused
}

// reads visits the operands that are read where op stands.
func (f *body) reads(op *ir.Op) iter.Seq[*ir.Value] {
	return func(yield func(*ir.Value) bool) {
		if f.isFused(op) {
			return
		}
		for _, member := range append(slices.Clip(f.fusions[op]), op) {
			for i := range member.NumOperands() {
				if !yield(member.Operand(i)) {
					return
				}
			}
		}
	}
}

// stackBytes is the most that the tensors of one function take from the stack.
const stackBytes = 4096

// findLocals puts small tensors on the stack if they are never passed on. It does so
// only in a function that calls none, so that no recursion needs a deeper stack for it.
func (f *body) findLocals() {
	var candidates []*ir.Value
	for _, block := range f.flow.Order {
		for op := range block.Ops() {
			if op.Def() == function.Call || op.Def() == function.CallIndirect {
				return
			}
			if op.NumResults() == 1 && f.isHeld(op.Result(0)) && (op.Def() == tensor.ExtractSlice || tensor.IsElementwise(op)) && isNeverPassed(op.Result(0)) {
				candidates = append(candidates, op.Result(0))
			}
		}
	}
	room := int64(stackBytes)
	for _, v := range candidates {
		t := v.Type().(*ir.TensorType)
		if number, ok := ir.NumType(t.Elem()); ok && t.Static() {
			if size := f.bytesOf(t.Shape(), number); size <= room {
				f.state(v).kind, room = local, room-size
			}
		}
	}
}

// bytesOf is exact up to stackBytes.
func (f *body) bytesOf(shape []int64, elem num.Type) int64 {
	size, _ := f.X.Context().Target().Layout(elem)
	for _, n := range shape {
		size = min(size, stackBytes+1) * min(n, stackBytes+1)
	}
	return size
}

func isNeverPassed(v *ir.Value) bool {
	for use := range v.Uses() {
		switch user := use.User(); {
		case user.Def() == tensor.Extract, user.Def() == tensor.ExtractSlice, tensor.IsElementwise(user):
		case user.Def() == tensor.InsertSlice && user.Operand(1) != v:
		default:
			return false
		}
	}
	return true
}
