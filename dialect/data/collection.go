package data

import (
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// What the definitions of the ops on strings, lists, maps and cells share.

const changes = ir.Reads | ir.Writes | ir.Allocates

var (
	indexSlot   = ir.Slot{Name: "index", Type: ir.OnlyIndex}
	valueSlot   = ir.Slot{Name: "value"}
	derivedSlot = []ir.Slot{{Name: "result"}}
)

// read is an operand that is only looked at.
func read(name string, value ir.TypeConstraint) ir.Slot {
	return ir.Slot{Name: name, Type: own.ValueOrBorrow(value), Effects: ir.Reads}
}

// changed is an operand that the op writes through.
func changed(name string, value ir.TypeConstraint) ir.Slot {
	return ir.Slot{Name: name, Type: own.MutableBorrow(value), Effects: ir.Reads | ir.Writes}
}

// follows is the rule that the type of to follows from that of from, or from what that borrows.
func follows(from, to, doc string, derive func(c *ir.Context, whole ir.Type) ir.Type) ir.TypeRule {
	return ir.TypeRule{From: from, To: to, Doc: doc, Derive: func(c *ir.Context, t ir.Type) ir.Type { return derive(c, own.OwnerOf(t)) }}
}

func isHeld(from, to string) ir.TypeRule {
	return follows(from, to, "the type that is held", func(_ *ir.Context, t ir.Type) ir.Type { return Pointee(t) })
}

func lengthOf(name, doc, operand string, collection ir.TypeConstraint) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:       name,
		Doc:        doc,
		Operands:   []ir.Slot{read(operand, collection)},
		Results:    []ir.Slot{{Name: "length", Type: ir.OnlyIndex}},
		Effects:    ir.Reads,
		Interfaces: own.Reading(operand),
		Format:     "$" + operand + " attr-dict `:` type($" + operand + ")",
	})
}

var aliasing = search{refusal: func(t ir.Type) string {
	if IsAlias(t) {
		return "is an alias"
	}
	return ""
}}

// The Traces of ops that give what was put in a collection. A key that is only sought is no part of that.
var (
	holdsElements = unlessAliased(holdsOperands)
	holdsFound    = unlessAliased(ir.ViewOf(0))
)

// unlessAliased allows for an alias among the elements, which may be of any memory.
func unlessAliased(trace ir.Tracer) ir.Tracer {
	return func(v *ir.Value, symbols *ir.Symbols, from func(*ir.Value)) ir.Origin {
		if _, aliases := aliasing.in(own.OwnerOf(v.Type())); aliases {
			return ir.AnyMemory
		}
		return trace(v, symbols, from)
	}
}
