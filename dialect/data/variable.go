package data

import (
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// A variable is an owner that stays where it is defined. Only these ops, the
// borrows and the drops take one. Dropping it drops its value, if it is set.

var anyVariable = Only("a !data.var", VarForm)

// Var is data.var.
var Var = ir.Define(&ir.OpDef{
	Name:       "data.var",
	Doc:        "Makes a local variable, which is unset.",
	Results:    []ir.Slot{{Name: "variable", Type: anyVariable}},
	Effects:    ir.Allocates,
	Trace:      holdsWhatIsSet,
	Interfaces: own.Reading(),
	Format:     "attr-dict `:` type($variable)",
})

func holdsWhatIsSet(variable *ir.Value, _ *ir.Symbols, from func(*ir.Value)) ir.Origin {
	for use := range variable.Uses() {
		if use.User().Def() == Set {
			from(use.User().Operand(0))
		}
	}
	return ir.PassedMemory
}

// Set is data.set.
var Set = ir.Define(&ir.OpDef{
	Name:       "data.set",
	Doc:        "Moves a value into a variable, and then drops the one that it had, if any.",
	Operands:   []ir.Slot{{Name: "value", Effects: ir.Pure}, {Name: "variable", Type: anyVariable, Effects: ir.Writes}},
	TypeRules:  isPointee("variable", "value"),
	Effects:    ir.Writes | ir.Frees,
	Interfaces: own.Reading("variable"),
	Format:     "$value `,` $variable attr-dict `:` type($variable)",
})

// The ops that read a variable, which every path to them must have set.
var (
	Get  = reader("data.get", "Gives a copy of a variable's value.", ir.Reads, own.VerifyCopied)
	Take = reader("data.take", "Moves the value out of a variable, and leaves that unset.", ir.Reads|ir.Writes, nil)
)

func reader(name, doc string, effects ir.Effects, verify ir.Check) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:       name,
		Doc:        doc,
		Operands:   []ir.Slot{{Name: "variable", Type: anyVariable, Effects: effects}},
		Results:    []ir.Slot{{Name: "value"}},
		TypeRules:  isPointee("variable", "value"),
		Effects:    effects,
		Trace:      ir.ViewOf(0),
		Interfaces: own.Reading("variable"),
		Format:     "$variable attr-dict `:` type($variable)",
		Verify:     verify,
	})
}
