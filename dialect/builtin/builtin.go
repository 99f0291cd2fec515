// Package builtin defines the ops of MLIR's builtin dialect.
package builtin

import "github.com/assay/assay/ir"

// Dialect is the builtin dialect.
var Dialect = &ir.Dialect{Name: "builtin", Ops: []*ir.OpDef{Module, UnrealizedCast}}

// Module is builtin.module.
var Module = ir.Define(&ir.OpDef{
	Name: "builtin.module",
	Doc:  "Holds functions, globals and other symbols.",
	Properties: []ir.Property{
		{Name: ir.SymbolNameAttr, Kind: ir.AnySymbolName, Optional: true},
		{Name: ir.SymbolVisibilityAttr, Kind: ir.AnyString, Optional: true},
	},
	Regions:        []ir.RegionSlot{{Name: "bodyRegion", Body: ir.OneBlock, NoArguments: true}},
	Traits:         []*ir.Trait{ir.IsolatedFromAbove, ir.SymbolTable, ir.Symbol, ir.GraphRegions, ir.NoTerminator},
	Format:         "($sym_name^)? attr-dict-with-keyword $bodyRegion",
	DefaultDialect: "builtin",
})

// UnrealizedCast is builtin.unrealized_conversion_cast.
var UnrealizedCast = ir.Define(&ir.OpDef{
	Name:     "builtin.unrealized_conversion_cast",
	Doc:      "Stands for a conversion between types that a later step must supply or cancel.",
	Operands: []ir.Slot{{Name: "inputs", Count: ir.Variadic}},
	Results:  []ir.Slot{{Name: "outputs", Count: ir.AtLeast(1)}},
	Effects:  ir.Pure,
	Format:   "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
})
