package data

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

const staticName = "data.static"

var namedStatic = []ir.Property{{Name: "name", Kind: ir.AnyFlatSymbol}}

// Static is data.static.
var Static = ir.Define(&ir.OpDef{
	Name: staticName,
	Doc:  "Names a value that the running program sets once. It is never dropped.",
	Properties: []ir.Property{
		{Name: ir.SymbolNameAttr, Kind: ir.AnySymbolName},
		{Name: ir.SymbolVisibilityAttr, Kind: ir.AnyString, Optional: true},
		{Name: "type", Kind: ir.TypeAttrOf(own.AnyValue)},
	},
	Traits:  []*ir.Trait{ir.Symbol, ir.HasParent("builtin.module")},
	Effects: ir.Pure,
	Format:  "($sym_visibility^)? $sym_name attr-dict `:` $type",
	Verify: func(c *ir.Context, op *ir.Op) error {
		c.DialectType(VarType, c.TypeAttr(HeldType(op))) // so that InUse holds, whatever the type
		return nil
	},
})

// StaticSet is data.static_set.
var StaticSet = ir.Define(&ir.OpDef{
	Name:       "data.static_set",
	Doc:        "Moves a value into a static. Aborts if that is set already.",
	Operands:   []ir.Slot{{Name: "value"}},
	Properties: namedStatic,
	Effects:    ir.Reads | ir.Writes | ir.Traps,
	Interfaces: own.Reading(),
	Format:     "$value `,` $name attr-dict `:` type($value)",
	VerifySymbols: func(_ *ir.Context, op *ir.Op, symbols *ir.Symbols) error {
		return verifyStatic(op, symbols, op.Operand(0).Type())
	},
})

// StaticGet is data.static_get.
var StaticGet = ir.Define(&ir.OpDef{
	Name:       "data.static_get",
	Doc:        "Gives a copy of a static's value, or an !own.ref of it that lives for ever. Aborts if the static is not set.",
	Results:    []ir.Slot{{Name: "value", Type: ir.TypeConstraint{Doc: "a value or an !own.ref", Test: func(t ir.Type) bool { return own.KindOf(t) != own.Mut }}}},
	Properties: namedStatic,
	Effects:    ir.Reads | ir.Traps,
	Interfaces: own.Reading(),
	Format:     "$name attr-dict `:` type($value)",
	Verify:     own.VerifyCopied,
	VerifySymbols: func(_ *ir.Context, op *ir.Op, symbols *ir.Symbols) error {
		return verifyStatic(op, symbols, own.OwnerOf(op.Result(0).Type()))
	},
})

// HeldType returns the type of a data.static. It is nil if that is not valid.
func HeldType(static *ir.Op) ir.Type { return typeProperty(static, "type") }

// StaticName returns the symbol that a data.static_set or a data.static_get names.
func StaticName(op *ir.Op) *ir.SymbolRefAttr { return op.Property(0).(*ir.SymbolRefAttr) }

func verifyStatic(op *ir.Op, symbols *ir.Symbols, t ir.Type) error {
	switch static := symbols.Resolve(op, StaticName(op)); {
	case static == nil:
		return op.Errorf(diag.UndefinedName, "%s names %v, but no %s has that name here", op.Name(), StaticName(op), staticName)
	case static.Name() != staticName:
		return op.Errorf(diag.InvalidSymbol, "%s names %v, which is a %s and not a %s", op.Name(), StaticName(op), static.Name(), staticName)
	case HeldType(static) != nil && HeldType(static) != t:
		return op.Errorf(diag.TypeMismatch, "%s has the type %v, but %v holds %v", op.Name(), t, StaticName(op), HeldType(static)).
			Notef(static.Pos(), "it is defined here")
	}
	return nil
}
