package data

import (
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// Any holder may change a cell, so these ops do not say which memory their effects fall on.

var (
	anyCell  = Only("a !data.cell", CellForm)
	cellSlot = ir.Slot{Name: "cell", Type: own.ValueOrBorrow(anyCell)}
)

// Cell is data.cell.
var Cell = onHeap("data.cell", "Moves a value into a new cell.", anyCell)

// CellGet is data.cell_get.
var CellGet = ir.Define(&ir.OpDef{
	Name:       "data.cell_get",
	Doc:        "Gives a copy of what a cell holds.",
	Operands:   []ir.Slot{cellSlot},
	Results:    derivedSlot,
	TypeRules:  []ir.TypeRule{isHeld("cell", "result")},
	Effects:    ir.Reads | ir.Allocates,
	Interfaces: own.Reading("cell"),
	Format:     "$cell attr-dict `:` type($cell)",
	Verify:     own.VerifyCopied,
})

// CellSet is data.cell_set.
var CellSet = ir.Define(&ir.OpDef{
	Name:       "data.cell_set",
	Doc:        "Moves a value into a cell, and gives the one that it held. Aborts if the cell is published.",
	Operands:   []ir.Slot{cellSlot, valueSlot},
	Results:    derivedSlot,
	TypeRules:  []ir.TypeRule{isHeld("cell", "value"), isHeld("cell", "result")},
	Effects:    ir.Reads | ir.Writes | ir.Traps,
	Interfaces: own.Reading("cell"),
	Format:     "$cell `,` $value attr-dict `:` type($cell)",
})
