package memref

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// The places of memref.global's properties.
const (
	globalType = 2 + iota
	globalInitial
	globalConstant
)

// Global is memref.global.
var Global = ir.Define(&ir.OpDef{
	Name: "memref.global",
	Doc:  "Declares or defines named memory that lasts as long as the program.",
	Properties: []ir.Property{
		{Name: ir.SymbolNameAttr, Kind: ir.AnySymbolName},
		{Name: ir.SymbolVisibilityAttr, Kind: ir.AnyString, Optional: true},
		globalType:     {Name: "type", Kind: ir.TypeAttrOf(static)},
		globalInitial:  {Name: "initial_value", Optional: true},
		globalConstant: {Name: "constant", Kind: ir.AnyUnit, Optional: true},
		alignment,
	},
	Traits:     []*ir.Trait{ir.Symbol},
	Interfaces: globalSyntax,
	Format:     "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` custom<Contents>($type, $initial_value) attr-dict",
	Verify:     verifyGlobal,
})

// GetGlobal is memref.get_global.
var GetGlobal = ir.Define(&ir.OpDef{
	Name:          "memref.get_global",
	Doc:           "Gives the memory of a memref.global.",
	Results:       []ir.Slot{{Name: "result", Type: static}},
	Properties:    []ir.Property{{Name: "name", Kind: ir.AnyFlatSymbol}},
	Effects:       ir.Pure,
	Trace:         traceGlobal,
	Format:        "$name `:` type($result) attr-dict",
	VerifySymbols: verifyGetGlobal,
})

// GlobalName returns the symbol that a memref.get_global names.
func GlobalName(op *ir.Op) *ir.SymbolRefAttr { return op.Property(0).(*ir.SymbolRefAttr) }

// GlobalInfo is what a memref.global states.
type GlobalInfo struct {
	Type *ir.MemRefType
	// Initial is an ir.ElementsAttr, ir.Present if the memory starts unwritten, or nil if it is defined elsewhere.
	Initial   ir.Attr
	Constant  bool
	Alignment int64
}

// GlobalOf reads a valid memref.global.
func GlobalOf(op *ir.Op) GlobalInfo {
	return GlobalInfo{
		Type:      op.Property(globalType).(*ir.TypeAttr).Value().(*ir.MemRefType),
		Initial:   op.Property(globalInitial),
		Constant:  op.Property(globalConstant) != nil,
		Alignment: Alignment(op),
	}
}

func traceGlobal(v *ir.Value, symbols *ir.Symbols, _ func(*ir.Value)) ir.Origin {
	if global := symbols.Resolve(v.Op(), GlobalName(v.Op())); global != nil && global.Def() == Global && GlobalOf(global).Constant {
		return ir.ConstantMemory
	}
	return ir.AnyMemory
}

func verifyGlobal(_ *ir.Context, op *ir.Op) error {
	global := GlobalOf(op)
	switch initial := global.Initial.(type) {
	case nil, *ir.UnitAttr:
	case ir.ElementsAttr:
		if t := initial.Shaped(); t.Elem() != global.Type.Elem() || !slices.Equal(t.Shape(), global.Type.Shape()) {
			return op.Errorf(diag.TypeMismatch, "the initial value of %s is a %v, but must have the shape and element type of %v", op.Describe(), t, global.Type)
		}
	default:
		return op.Errorf(diag.InvalidAttribute, "the initial value of %s is %v, but must be elements, such as dense<0>, or uninitialized", op.Describe(), initial)
	}
	return nil
}

func verifyGetGlobal(_ *ir.Context, op *ir.Op, symbols *ir.Symbols) error {
	name := GlobalName(op)
	global := symbols.Resolve(op, name)
	if global == nil {
		return op.Errorf(diag.UndefinedName, "memref.get_global names %v, but no memref.global has that name here", name)
	}
	if global.Def() != Global {
		return op.Errorf(diag.InvalidSymbol, "memref.get_global names %v, which is a %s and not a memref.global", name, global.Name())
	}
	if declared, ok := global.Property(globalType).(*ir.TypeAttr); ok && declared.Value() != op.Result(0).Type() {
		return op.Errorf(diag.TypeMismatch, "memref.get_global gives %v, but %v is a %v", op.Result(0).Type(), name, declared.Value()).
			Notef(global.Pos(), "%v is declared here", name)
	}
	return nil
}
