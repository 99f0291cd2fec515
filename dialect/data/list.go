package data

import (
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

var anyList = Only("a !data.list", ListForm)

// List is data.list.
var List = ir.Define(&ir.OpDef{
	Name:       "data.list",
	Doc:        "Moves values into a new list.",
	Operands:   []ir.Slot{{Name: "elements", Count: ir.Variadic, Effects: ir.Pure}},
	Results:    []ir.Slot{{Name: "result", Type: anyList}},
	Effects:    ir.Allocates,
	Trace:      housesOperands,
	TypeRules:  isPointee("result", "elements"),
	Interfaces: own.Reading(),
	Format:     "`(` $elements `)` attr-dict `:` type($result)",
})

// ListLength is data.list_length.
var ListLength = lengthOf("data.list_length", "Counts the elements of a list.", "list", anyList)

// ListAt is data.list_at.
var ListAt = ir.Define(&ir.OpDef{
	Name:     "data.list_at",
	Doc:      "Borrows one element: mutably through an !own.mut, and otherwise shared. Aborts if the index is out of bounds.",
	Operands: []ir.Slot{read("list", anyList), indexSlot},
	Results:  derivedSlot,
	TypeRules: []ir.TypeRule{{From: "list", To: "result", Doc: "a borrow of an element", Derive: func(c *ir.Context, t ir.Type) ir.Type {
		if own.KindOf(t) == own.Mut {
			return own.MutOf(c, Pointee(own.OwnerOf(t)))
		}
		return own.RefOf(c, Pointee(own.OwnerOf(t)))
	}}},
	Effects:    ir.Reads | ir.Traps,
	Trace:      holdsElements,
	Interfaces: own.Reading("list"),
	Format:     "$list `[` $index `]` attr-dict `:` type($list)",
})

// ListGet is data.list_get.
var ListGet = ir.Define(&ir.OpDef{
	Name:       "data.list_get",
	Doc:        "Gives a copy of one element. Aborts if the index is out of bounds.",
	Operands:   []ir.Slot{read("list", anyList), indexSlot},
	Results:    derivedSlot,
	TypeRules:  []ir.TypeRule{isHeld("list", "result")},
	Effects:    ir.Reads | ir.Allocates | ir.Traps,
	Trace:      holdsElements,
	Interfaces: own.Reading("list"),
	Format:     "$list `[` $index `]` attr-dict `:` type($list)",
	Verify:     own.VerifyCopied,
})

// The ops that change a list.
var (
	ListSet = changesList(&ir.OpDef{
		Name:      "data.list_set",
		Doc:       "Moves a value into a list, and gives the element that it replaces. Aborts if the index is out of bounds.",
		Operands:  []ir.Slot{indexSlot, valueSlot},
		Results:   derivedSlot,
		TypeRules: []ir.TypeRule{isHeld("list", "value"), isHeld("list", "result")},
		Effects:   ir.Traps,
		Format:    "`[` $index `]` `,` $value",
	})
	ListPush = changesList(&ir.OpDef{
		Name:      "data.list_push",
		Doc:       "Moves a value to the end of a list.",
		Operands:  []ir.Slot{valueSlot},
		TypeRules: []ir.TypeRule{isHeld("list", "value")},
		Effects:   ir.Allocates,
		Format:    "`,` $value",
	})
	ListPop = changesList(&ir.OpDef{
		Name:    "data.list_pop",
		Doc:     "Moves the last element out of a list, if it has one.",
		Results: derivedSlot,
		TypeRules: []ir.TypeRule{follows("list", "result", "an optional element", func(c *ir.Context, t ir.Type) ir.Type {
			return OptionalOf(c, Pointee(t))
		})},
	})
	ListInsert = changesList(&ir.OpDef{
		Name:      "data.list_insert",
		Doc:       "Moves a value into a list ahead of an index. Aborts if that is past the end.",
		Operands:  []ir.Slot{indexSlot, valueSlot},
		TypeRules: []ir.TypeRule{isHeld("list", "value")},
		Effects:   ir.Allocates | ir.Traps,
		Format:    "`[` $index `]` `,` $value",
	})
	ListRemove = changesList(&ir.OpDef{
		Name:      "data.list_remove",
		Doc:       "Moves one element out of a list, and closes the gap. Aborts if the index is out of bounds.",
		Operands:  []ir.Slot{indexSlot},
		Results:   derivedSlot,
		TypeRules: []ir.TypeRule{isHeld("list", "result")},
		Effects:   ir.Traps,
		Format:    "`[` $index `]`",
	})
)

// changesList completes an op whose first operand is an !own.mut of a list.
func changesList(def *ir.OpDef) *ir.OpDef {
	def.Operands = append([]ir.Slot{changed("list", anyList)}, def.Operands...)
	def.Effects, def.Trace, def.Interfaces = def.Effects|ir.Reads|ir.Writes, holdsElements, own.Reading()
	def.Format = "$list " + def.Format + " attr-dict `:` type($list)"
	return ir.Define(def)
}
