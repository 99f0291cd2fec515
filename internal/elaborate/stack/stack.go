// Package stack keeps the boxes that never leave their function off the heap. Each becomes a struct
// around its value that cannot be copied, and so is still an owner that is moved, lent and dropped as before.
package stack

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// Run takes a valid module, whose drops are written out, through the stage.
func Run(ctx context.Context, c *ir.Context, module *ir.Op) error {
	if !c.HasInstance(data.BoxType) {
		return nil
	}
	functions := function.All(module)
	var hasSlots atomic.Bool
	err := parallel.Each(ctx, functions, func() func(int, *ir.Op) error {
		w, r := newWebs(c), ir.NewRewriter(c, nil)
		return func(_ int, fn *ir.Op) error {
			if w.find(fn); unbox(r, w) {
				hasSlots.Store(true)
			}
			return nil
		}
	})
	if hasSlots.Load() { // which are memory like any other
		for _, fn := range functions {
			effects.Undeclare(c, fn)
		}
	}
	return err
}

// unbox rewrites the webs that do not escape, and reports whether it lent any box through a slot.
func unbox(r *ir.Rewriter, w *webs) (lent bool) {
	local := slices.DeleteFunc(w.members, w.escapes)
	for _, v := range local {
		if isSlot(v) {
			v.Op().SetProperty(0, w.c.TypeAttr(w.unboxed(mem.TypeOf(v.Op()))))
		} else {
			v.SetType(w.unboxed(v.Type()))
		}
	}
	for _, v := range local {
		for _, use := range slices.Collect(v.Uses()) {
			switch op := use.User(); {
			case op.Def() == data.Unbox:
				standIn(r, op)
				r.Replace(op, data.BuildUnpack(&r.Builder, v)...)
			case op.Def() == data.Deref:
				whole := borrowed(r, op, v)
				standIn(r, op)
				r.Replace(op, data.BuildField(&r.Builder, whole, 0))
			case isReader(op):
				use.Set(lend(r, op, v))
				lent = true
			}
		}
		if op := v.Op(); op != nil && op.Def() == data.Box {
			standIn(r, op)
			r.Replace(op, r.Value(data.Pack, v.Type(), op.Operand(0)))
		}
	}
	return lent
}

// standIn has the next op cost what op does.
func standIn(r *ir.Rewriter, op *ir.Op) {
	r.Before(op)
	r.Synthetic = op.Synthetic()
}

// borrowed returns v, or a borrow of it if it is an owner. It leaves the builder ahead of user, and costing nothing.
func borrowed(r *ir.Rewriter, user *ir.Op, v *ir.Value) *ir.Value {
	r.Before(user)
	if r.Synthetic = true; own.KindOf(v.Type()).IsBorrow() {
		return v
	}
	return own.BuildRef(&r.Builder, v)
}

// lend gives a reader the box that it expects: a pointer to the value's bits, which cannot change while it runs.
func lend(r *ir.Rewriter, reader *ir.Op, v *ir.Value) *ir.Value {
	c, b := r.Context(), &r.Builder
	value := data.BuildField(b, borrowed(r, reader, v), 0)
	slot := mem.NewSlot(b, value.Type())
	mem.NewStore(b, value, slot, 0)
	return r.Value(data.Cast, own.RefOf(c, data.BoxOf(c, own.OwnerOf(value.Type()))), slot)
}
