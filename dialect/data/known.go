package data

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// This file finds what a value is made of, for the folder. It knows some ops by name, since their definitions refer to it.

// The most ops that a search goes back through, and the most uses of a value that it looks at.
const mostSteps, mostUses = 32, 64

// A known is a value as far as the IR shows it: either in a register, or spelt as for data.constant.
type known struct {
	t       ir.Type // never a borrow
	value   *ir.Value
	literal ir.Attr
}

// A lookback searches from one op.
type lookback struct{ steps int }

// of returns the earliest that is known of what v is or borrows. That has neither value nor literal if v may have changed.
func (s *lookback) of(v *ir.Value) known {
	k := known{t: own.OwnerOf(v.Type())}
	if s.steps++; s.steps > mostSteps || mayChange(v) {
		return k
	}
	var earlier known
	if op := v.Op(); op != nil {
		switch op.Name() {
		case "data.constant", "data.integer":
			earlier.literal = op.Property(0)
		case "own.move", "own.borrow", "own.copy":
			earlier = s.of(op.Operand(0))
		case "data.field":
			earlier = s.member(s.of(op.Operand(0)), Position(op))
		case "data.unpack", "data.deref", "data.unbox":
			earlier = s.member(s.of(op.Operand(0)), v.Index())
		case "data.payload":
			if whole := s.of(op.Operand(0)); whole.hasArm(Position(op)) {
				earlier = s.member(whole, v.Index())
			}
		}
	}
	if k.value, k.literal = earlier.value, earlier.literal; k.value == nil && k.literal == nil {
		k.value = v
	}
	return k
}

func mayChange(v *ir.Value) bool {
	if kind := own.KindOf(v.Type()); kind != own.Owner || own.IsVariable(v.Type()) {
		return kind == own.Mut || kind == own.Owner
	}
	count := 0
	for use := range v.Uses() {
		if count++; count > mostUses || use.User().Def() == own.BorrowMut {
			return true
		}
	}
	return false
}

func (k known) maker() string {
	if k.value == nil || k.value.Op() == nil {
		return ""
	}
	return k.value.Op().Name()
}

// arm returns that of an enum, if it shows.
func (k known) arm() (int, bool) {
	if k.literal != nil {
		arm, _ := ConstantArm(k.t, k.literal)
		return arm, true
	}
	if k.maker() == "data.variant" {
		return Position(k.value.Op()), true
	}
	return 0, false
}

func (k known) hasArm(arm int) bool {
	found, ok := k.arm()
	return ok && found == arm
}

// member returns a field of a record, a part of an enum's payload, or what a box or an rc holds.
func (s *lookback) member(whole known, i int) known {
	if array, spelt := whole.literal.(*ir.ArrayAttr); spelt {
		if FormOf(whole.t) == EnumForm {
			arm, payload := ConstantArm(whole.t, array)
			return known{t: Arms(whole.t)[arm].Payload[i], literal: payload[i]}
		}
		return known{t: Parts(whole.t)[i], literal: array.Elems()[i]}
	}
	switch maker := whole.maker(); {
	case maker == "data.pack" || maker == "data.variant" || maker == "data.box" || maker == "data.share":
		return s.of(whole.value.Op().Operand(i))
	case maker != "data.with":
		return known{}
	case Position(whole.value.Op()) == i:
		return s.of(whole.value.Op().Operand(1))
	default:
		return s.member(s.of(whole.value.Op().Operand(0)), i)
	}
}

// isAtHand reports whether a value of type t that equals k can be had for nothing, wherever k's value dominates.
// That of an owner cannot, for it may be gone.
func (k known) isAtHand(t ir.Type) bool {
	if k.literal != nil {
		_, isNumber := ir.NumberOf(k.literal)
		return isNumber && ir.AnySignlessOrIndex.Allows(t) || ir.AnyFloat.Allows(t) || ir.AnyFunction.Allows(t)
	}
	return k.value != nil && k.value.Type() == t && !own.IsHandle(k.value)
}

func (k known) build(b *ir.Builder) *ir.Value {
	switch literal := k.literal.(type) {
	case nil:
		return k.value
	case *ir.SymbolRefAttr:
		return b.Build(function.Constant, &ir.Spec{Results: []ir.Type{k.t}, Properties: []ir.Attr{literal}}).Result(0)
	default:
		return arith.Const(b, literal.(ir.TypedAttr))
	}
}
