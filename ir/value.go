package ir

import (
	"iter"

	"github.com/assay/assay/diag"
)

// Value is an op's result or a block's argument.
type Value struct {
	typ      Type
	firstUse *Use
	op       *Op
	block    *Block
	index    int32
	id       int32
	pos      diag.Pos
}

// NewPlaceholder returns a value that nothing defines, to stand in for a
// forward reference until ReplaceUses resolves it.
func NewPlaceholder(typ Type, pos diag.Pos) *Value { return &Value{typ: typ, pos: pos, id: -1} }

// Type returns the value's type.
func (v *Value) Type() Type { return v.typ }

// SetType changes the value's type.
func (v *Value) SetType(typ Type) { v.typ = typ }

// ID numbers the value within its Unit.
func (v *Value) ID() int { return int(v.id) }

// Index returns the value's place among its op's results or its block's arguments.
func (v *Value) Index() int { return int(v.index) }

// Pos returns where the value's name was written, or diag.NoPos.
func (v *Value) Pos() diag.Pos { return v.pos }

// SetPos records where the value's name was written.
func (v *Value) SetPos(pos diag.Pos) { v.pos = pos }

// Op returns the op whose result v is, or nil for a block argument.
func (v *Value) Op() *Op { return v.op }

// Producer returns the op whose result v is if that has the given definition, and otherwise nil.
func (v *Value) Producer(def *OpDef) *Op {
	if v.op != nil && v.op.def == def {
		return v.op
	}
	return nil
}

// Block returns the block in which v is defined.
func (v *Value) Block() *Block {
	if v.op != nil {
		return v.op.block
	}
	return v.block
}

// Constant returns the attribute that v always equals, or nil.
func (v *Value) Constant() Attr {
	if v.op != nil && v.op.def.Has(ConstantLike) {
		return v.op.Property(0)
	}
	return nil
}

// Used reports whether any op uses v.
func (v *Value) Used() bool { return v.firstUse != nil }

// OnlyUse returns v's use if it has exactly one, and otherwise nil.
func (v *Value) OnlyUse() *Use {
	if v.firstUse != nil && v.firstUse.next == nil {
		return v.firstUse
	}
	return nil
}

// Uses visits every use of v. The loop may change the use that it is given.
func (v *Value) Uses() iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		for use := v.firstUse; use != nil; {
			next := use.next
			if !yield(use) {
				return
			}
			use = next
		}
	}
}

// ReplaceUses makes every user of v use other instead.
func (v *Value) ReplaceUses(other *Value) {
	for v != other && v.firstUse != nil {
		v.firstUse.Set(other)
	}
}

// Use is one operand of an op: a link in its value's list of uses.
type Use struct {
	value *Value
	user  *Op
	next  *Use
	prev  **Use
}

// Value returns the value that is used.
func (u *Use) Value() *Value { return u.value }

// User returns the op that has this operand.
func (u *Use) User() *Op { return u.user }

// Set points the operand at v.
func (u *Use) Set(v *Value) {
	u.unlink()
	u.link(v)
}

func (u *Use) link(v *Value) {
	u.value, u.next, u.prev = v, v.firstUse, &v.firstUse
	if u.next != nil {
		u.next.prev = &u.next
	}
	v.firstUse = u
}

func (u *Use) unlink() {
	if u.prev == nil {
		return
	}
	*u.prev = u.next
	if u.next != nil {
		u.next.prev = u.prev
	}
	u.next, u.prev = nil, nil
}

// TypesOf returns the type of each value.
func TypesOf(values []*Value) []Type {
	types := make([]Type, len(values))
	for i, v := range values {
		types[i] = v.typ
	}
	return types
}
