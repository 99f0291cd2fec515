// Package ub defines MLIR's ub dialect, which states undefined behaviour outright.
package ub

import "github.com/assay/assay/ir"

// Dialect is the ub dialect.
var Dialect = &ir.Dialect{Name: "ub", Ops: []*ir.OpDef{Poison, Unreachable}, Attrs: []*ir.AttrDef{PoisonAttr}}

// PoisonAttr is #ub.poison.
var PoisonAttr = &ir.AttrDef{Name: "ub.poison", Doc: "Says that all of a value is poison."}

// Poison is ub.poison. It is not ir.ConstantLike, so that no rule about constants can take it for a number.
var Poison = ir.Define(&ir.OpDef{
	Name:    "ub.poison",
	Doc:     "Gives poison of any type.",
	Results: []ir.Slot{{Name: "result"}},
	Properties: []ir.Property{{
		Name:    "value",
		Kind:    ir.AttrOf("#ub.poison", func(a *ir.DialectAttr) bool { return a.Def() == PoisonAttr }),
		Default: func(c *ir.Context) ir.Attr { return c.DialectAttr(PoisonAttr) },
	}},
	Effects: ir.Pure,
	Format:  "attr-dict (`<` $value^ `>`)? `:` type($result)",
})

// Unreachable is ub.unreachable.
var Unreachable = ir.Define(&ir.OpDef{
	Name:    "ub.unreachable",
	Doc:     "Ends a block that control must never reach.",
	Traits:  []*ir.Trait{ir.Terminator},
	Effects: ir.Pure,
	Format:  "attr-dict",
})
