package eval

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/govalue"
	"github.com/assay/assay/ir"
)

// This file lets a hook use memrefs and handles, under the rules that the ops of own keep.

// as returns an op of def at the place of the running one, for a later fault to name as its cause.
func (e *Evaluation) as(def *ir.OpDef) *ir.Op {
	key := deed{e.op, def}
	if e.m.deeds[key] == nil {
		if e.m.deeds == nil {
			e.m.deeds = map[deed]*ir.Op{}
		}
		b := ir.NewBuilder(e.IR())
		b.Pos, b.Loc = e.op.Pos(), e.op.Loc()
		e.m.deeds[key] = b.Op(def)
	}
	return e.m.deeds[key]
}

// deed is one thing that a hook does to handles.
type deed struct {
	op  *ir.Op
	def *ir.OpDef
}

// hold takes on the owners among some values.
func (e *Evaluation) hold(values []Value) {
	for _, v := range values {
		if array, ok := v.parts[0].object.(*view); ok && own.KindOf(v.typ) == own.Owner {
			if len(e.owners) == cap(e.owners) {
				live := slices.DeleteFunc(e.owners, func(h *handle) bool { return h.ended != nil })
				e.owners = slices.Grow(live, len(live))
			}
			e.owners = append(e.owners, array.handle)
		}
	}
}

// handle returns one of the given kinds that has not ended.
func (e *Evaluation) handle(v Value, want string, kinds ...own.Kind) (*handle, error) {
	if !slices.Contains(kinds, own.KindOf(v.typ)) {
		return nil, e.op.Errorf(diag.InvalidHandle, "in evaluating %s, a value of type %v is used as %s", e.op.Name(), v.typ, want)
	}
	array, err := objectOf[*view](e, v, want)
	if err == nil && array.handle.ended != nil {
		err = array.handle.fault(e.op, v.typ)
	}
	if err != nil {
		return nil, err
	}
	return array.handle, nil
}

// pass returns the parts of values that the hook gives away, with each owner moved and each !own.mut reborrowed.
func (e *Evaluation) pass(what string, types []ir.Type, values []Value) ([]value, error) {
	if !slices.EqualFunc(values, types, func(v Value, t ir.Type) bool { return v.typ == t }) {
		found := make([]ir.Type, len(values))
		for i, v := range values {
			found[i] = v.typ
		}
		return nil, e.misuse("the hook gives %v as %s that must be %v", found, what, types)
	}
	parts := make([]value, 0, len(values))
	for _, v := range values {
		err := e.owns(v)
		if err != nil {
			return nil, err
		}
		switch own.KindOf(v.typ) {
		case own.Owner:
			v, err = e.move(v)
		case own.Mut:
			v, err = e.borrowMut(v)
		case own.Ref, own.None:
		}
		if err != nil {
			return nil, err
		}
		parts = append(parts, v.parts...)
	}
	if err := e.m.takeBack(e.op, parts); err != nil {
		return nil, err
	}
	return parts, e.checkLive(types, parts)
}

// checkLive finds a handle that has ended since it was passed.
func (e *Evaluation) checkLive(types []ir.Type, parts []value) error {
	for _, t := range types {
		if array, ok := parts[0].object.(*view); ok && array.handle != nil && array.handle.ended != nil {
			return array.handle.fault(e.op, t)
		}
		parts = parts[widthInValues(t):]
	}
	return nil
}

// Alloc returns an owner of length zeros. The hook holds it, like each owner that it is given:
// one that it does not pass on, return or drop is dropped when the hook returns.
func (e *Evaluation) Alloc(elem ir.Type, length int64) (Value, error) {
	return do(e, func() (Value, error) {
		t, sizes := own.Array(e.IR(), elem), []int64{length}
		if !ir.IsNumber(elem) {
			return Value{}, e.misuse("an array of %v is allocated, but its elements must be numbers", elem)
		}
		if err := checkSizes(e.op, sizes); err != nil {
			return Value{}, err
		}
		h, err := e.m.newArray(e.op, own.Storage(e.IR(), t), sizes)
		if err != nil {
			return Value{}, err
		}
		owner := e.m.valueOf(t, value{object: &h.view})
		e.hold([]Value{owner})
		return owner, nil
	})
}

// Move consumes an owner, and returns a new one of the same memory.
func (e *Evaluation) Move(owner Value) (Value, error) {
	return do(e, func() (Value, error) {
		moved, err := e.move(owner)
		if err == nil {
			e.hold([]Value{moved})
		}
		return moved, err
	})
}

func (e *Evaluation) move(owner Value) (Value, error) {
	h, err := e.handle(owner, "an owner", own.Owner)
	if err != nil {
		return Value{}, err
	}
	h.end(e.as(own.Move))
	return e.m.valueOf(owner.typ, value{object: &e.m.newHandle(&h.view, e.op, 0).view}), nil
}

// Drop consumes an owner, and frees its memory.
func (e *Evaluation) Drop(owner Value) error {
	return e.act(func() error {
		if array, _ := objectOf[*view](e, owner, "an owner"); own.KindOf(owner.typ) == own.Owner && array != nil && array.handle.ended != nil {
			return array.handle.fault(e.as(own.Drop), owner.typ)
		}
		h, err := e.handle(owner, "an owner", own.Owner)
		if err == nil {
			e.drop(h)
		}
		return err
	})
}

func (e *Evaluation) drop(h *handle) {
	h.end(e.as(own.Drop))
	e.m.free(h.view.buffer, e.op)
}

const aLender = "an owner or an !own.mut"

// Borrow returns a shared borrow of an owner, or of what an !own.mut lends.
func (e *Evaluation) Borrow(source Value) (Value, error) {
	return do(e, func() (Value, error) {
		h, err := e.handle(source, aLender, own.Owner, own.Mut)
		if err != nil {
			return Value{}, err
		}
		h.reclaim(e.as(own.Borrow), false)
		return source.derive(own.RefOf(e.IR(), source.typ), value{object: &e.m.shareHandle(e.op, h).view}), nil
	})
}

// BorrowMut is Borrow for a mutable borrow.
func (e *Evaluation) BorrowMut(source Value) (Value, error) {
	return do(e, func() (Value, error) { return e.borrowMut(source) })
}

func (e *Evaluation) borrowMut(source Value) (Value, error) {
	h, err := e.handle(source, aLender, own.Owner, own.Mut)
	if err == nil {
		h.reclaim(e.as(own.BorrowMut), true)
		h, err = e.m.reborrow(e.op, h)
	}
	if err != nil {
		return Value{}, err
	}
	return source.derive(own.MutOf(e.IR(), source.typ), value{object: &h.view}), nil
}

// memory returns a memref or a handle that is ready to be read, or written too if asked.
func (e *Evaluation) memory(v Value, writes bool) (*view, error) {
	if own.KindOf(v.typ) == own.None {
		memory, err := objectOf[*view](e, v, "a memref or a handle")
		if err != nil {
			return nil, err
		}
		if writes && !ir.IsMemRef(v.typ) {
			return nil, e.misuse("a %v is written, but it is a value, and never changes", v.typ)
		}
		return memory, e.m.checkAccess(e.op, memory, writes)
	}
	want, kinds, by := "a handle", []own.Kind{own.Owner, own.Mut, own.Ref}, own.Load
	if writes {
		want, kinds, by = aLender, kinds[:2], own.Store
	}
	h, err := e.handle(v, want, kinds...)
	if err != nil {
		return nil, err
	}
	h.reclaim(e.as(by), writes)
	return &h.view, nil
}

// bar marks the operands with what the op's effects leave out. An owner is the hook's alone.
func (e *Evaluation) bar(operands []Value) {
	def := e.op.Def()
	for i, slot := range def.Operands {
		span := e.op.OperandSpan(i)
		for j := span.Start; j < span.End; j++ {
			if own.KindOf(operands[j].typ) != own.Owner {
				operands[j].barred = barredBy(def, slot.Effects)
			}
		}
	}
}

// barredBy returns what ops of def cannot do to some memory, whose slot has the given effects.
func barredBy(def *ir.OpDef, slot ir.Effects) ir.Effects {
	switch {
	case def.Effects == 0 || def.Effects&ir.Calls != 0:
		return 0
	case def.LocatesEffects():
		return (ir.Reads | ir.Writes) &^ slot
	}
	return (ir.Reads | ir.Writes) &^ def.Effects
}

// derive returns a value that was reached through v, and so is under the same bar.
func (v Value) derive(t ir.Type, parts ...value) Value {
	v.typ, v.parts = t, parts
	return v
}

// access is memory for a read or a write of elements. The folder goes by the op's effects, so the hook is held to them.
func (e *Evaluation) access(v Value, effect ir.Effects) (*view, error) {
	memory, err := e.memory(v, effect == ir.Writes)
	if err != nil || v.barred&effect == 0 || memory.buffer.storage == inConstant || memory.buffer.storage == inValue {
		return memory, err
	}
	does, name := "reads", "ir.Reads"
	if effect == ir.Writes {
		does, name = "writes", "ir.Writes"
	}
	return nil, e.op.Errorf(diag.EffectViolation, "the hook of %s %s a %v, but its definition does not state %s for that memory", e.op.Name(), does, v.typ, name)
}

// Shape returns the size of each dimension of a memref, a tensor or a vector, or the length of a handle's array.
func (e *Evaluation) Shape(memory Value) ([]int64, error) {
	return do(e, func() ([]int64, error) {
		v, err := e.memory(memory, false)
		if err != nil {
			return nil, err
		}
		return slices.Clone(v.sizes), nil
	})
}

func (e *Evaluation) element(memory Value, indices []int64, effect ir.Effects) (v *view, at uint64, elem ir.Type, err error) {
	if v, err = e.access(memory, effect); err != nil {
		return nil, 0, nil, err
	}
	if v.elem.vector {
		return nil, 0, nil, e.op.Errorf(diag.UnsupportedOp, "a hook cannot load or store an element of %v, which is a vector", memory.typ)
	}
	if len(indices) != len(v.sizes) {
		return nil, 0, nil, e.misuse("a %v is given %d indices", memory.typ, len(indices))
	}
	at, err = v.locate(e.op, indices, v.elem.size)
	return v, at, ir.ElementType(govalue.DataType(e.IR(), memory.typ)), err
}

// Load returns one element of a memref, a tensor, a vector or a handle.
func (e *Evaluation) Load(memory Value, indices ...int64) (Value, error) {
	return do(e, func() (Value, error) {
		v, at, elem, err := e.element(memory, indices, ir.Reads)
		if err != nil {
			return Value{}, err
		}
		parts, field := make([]value, widthInValues(elem)), v.elem.field()
		for i := range parts {
			parts[i] = v.buffer.read(at+uint64(i)*field.size, field, e.op)
		}
		return memory.derive(elem, parts...), nil
	})
}

// Store sets one element of a memref, an owner or an !own.mut.
func (e *Evaluation) Store(x, memory Value, indices ...int64) error {
	return e.act(func() error {
		v, at, elem, err := e.element(memory, indices, ir.Writes)
		if err == nil {
			err = e.owns(x)
		}
		if err != nil {
			return err
		}
		if x.typ != elem {
			return e.misuse("a value of type %v is stored in a %v", x.typ, memory.typ)
		}
		field := v.elem.field()
		for i, part := range x.parts {
			v.buffer.write(at+uint64(i)*field.size, field, part)
		}
		return nil
	})
}
