package dyn

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/ir"
)

// declaration completes an op that stands directly in a module.
func declaration(def *ir.OpDef) *ir.OpDef {
	def.Traits, def.Verify = []*ir.Trait{ir.HasParent("builtin.module")}, noteUse
	return ir.Define(def)
}

// Type is dyn.type.
var Type = declaration(&ir.OpDef{
	Name:       "dyn.type",
	Doc:        "Gives a type its parent in the lattice, which is otherwise !dyn.any.",
	Properties: []ir.Property{{Name: "type", Kind: ir.TypeAttrOf(anyPlace)}, {Name: "parent", Kind: ir.TypeAttrOf(anyPlace)}},
	Format:     "$type `:` $parent attr-dict",
})

// Declared returns the type that a dyn.type is about, and its parent.
func Declared(op *ir.Op) (t, parent ir.Type) { return typeIn(op.Property(0)), typeIn(op.Property(1)) }

var functionProperty = ir.Property{Name: "function", Kind: ir.AnyFlatSymbol}

// Conversion is dyn.conversion.
var Conversion = declaration(&ir.OpDef{
	Name:          "dyn.conversion",
	Doc:           "Enters a function, from a type to one of its concrete ancestors, in the table of casts.",
	Properties:    []ir.Property{functionProperty},
	Format:        "$function attr-dict",
	VerifySymbols: verifyFunction,
})

// Overload is dyn.overload.
var Overload = declaration(&ir.OpDef{
	Name:          "dyn.overload",
	Doc:           "Adds a function to the overload set of a name.",
	Properties:    []ir.Property{functionProperty, {Name: "set", Kind: ir.AnyString}},
	Format:        "$set `=` $function attr-dict",
	VerifySymbols: verifyFunction,
})

// Function returns the function that a dyn.conversion, a dyn.overload or a dyn.call names. It is nil for a call of a set.
func Function(op *ir.Op) *ir.SymbolRefAttr {
	ref, _ := op.Property(0).(*ir.SymbolRefAttr)
	return ref
}

// Set returns the name of the set that a dyn.overload adds to.
func Set(overload *ir.Op) *ir.StringAttr { return overload.Property(1).(*ir.StringAttr) }

func verifyFunction(_ *ir.Context, op *ir.Op, symbols *ir.Symbols) error {
	ref := Function(op)
	if ref == nil {
		return nil
	}
	switch fn := symbols.Resolve(op, ref); {
	case fn == nil:
		return op.Errorf(diag.UndefinedName, "there is no function %v in this module; define it, or declare it with func.func private", ref)
	case fn.Def() != function.Func:
		return op.Errorf(diag.InvalidSymbol, "%s names %v, which is a %s and no function", op.Name(), ref, fn.Name()).Notef(fn.Pos(), "it is defined here")
	}
	return nil
}

// IsGeneric reports whether op is a function whose signature has a type parameter or a pack.
func IsGeneric(op *ir.Op) bool {
	return op.Def() == function.Func && slices.ContainsFunc(Parts(function.Type(op)), func(t ir.Type) bool { return Holds(t, ParamForm, PackForm) })
}
