// Package function defines MLIR's func dialect: functions, calls and returns.
package function

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// Dialect is the func dialect.
var Dialect = &ir.Dialect{
	Name: "func",
	Ops:  []*ir.OpDef{Func, Call, CallIndirect, Return, Constant},
	Constant: func(b *ir.Builder, value ir.Attr, typ ir.Type) *ir.Op {
		if !ir.AnyFlatSymbol.Allows(value) || !ir.AnyFunction.Allows(typ) {
			return nil
		}
		return b.Build(Constant, &ir.Spec{Results: []ir.Type{typ}, Properties: []ir.Attr{value}})
	},
}

var (
	dictionaries = ir.ArrayOf(ir.AttrOf[*ir.DictionaryAttr]("a dictionary", nil))
	argAttrs     = ir.Property{Name: "arg_attrs", Kind: dictionaries, Optional: true}
	resultAttrs  = ir.Property{Name: "res_attrs", Kind: dictionaries, Optional: true}
	noInline     = ir.Property{Name: "no_inline", Kind: ir.AnyUnit, Optional: true}
)

// The places of Func's properties.
const (
	funcName = iota
	funcType
	funcVisibility
	funcArgAttrs
	funcResultAttrs
)

// Func is func.func.
var Func = ir.Define(&ir.OpDef{
	Name: "func.func",
	Doc:  "Defines a function, or declares one that is defined elsewhere.",
	Properties: []ir.Property{
		{Name: ir.SymbolNameAttr, Kind: ir.AnySymbolName},
		{Name: "function_type", Kind: ir.TypeAttrOf(ir.AnyFunction)},
		{Name: ir.SymbolVisibilityAttr, Kind: ir.AnyString, Optional: true},
		argAttrs, resultAttrs, noInline,
	},
	Regions:        []ir.RegionSlot{{Name: "body"}},
	Traits:         []*ir.Trait{ir.IsolatedFromAbove, ir.Symbol, ir.AllocationScope},
	DefaultDialect: "func",
	Verify:         verifyFunc,
	Interfaces:     []ir.Implementation{syntax.Custom(parseFunc, printFunc)},
})

// Type returns the signature of a func.func.
func Type(fn *ir.Op) *ir.FunctionType {
	return fn.Property(funcType).(*ir.TypeAttr).Value().(*ir.FunctionType)
}

// Return is func.return.
var Return = ir.Define(&ir.OpDef{
	Name:     "func.return",
	Doc:      "Leaves the function with its results.",
	Operands: []ir.Slot{{Name: "operands", Count: ir.Variadic}},
	Traits:   []*ir.Trait{ir.Terminator, ir.HasParent("func.func")},
	Effects:  ir.Pure,
	Format:   "attr-dict ($operands^ `:` type($operands))?",
	Verify:   verifyReturn,
})

// Call is func.call.
var Call = ir.Define(&ir.OpDef{
	Name:          "func.call",
	Doc:           "Calls a function by name.",
	Operands:      []ir.Slot{{Name: "operands", Count: ir.Variadic}},
	Results:       []ir.Slot{{Name: "results", Count: ir.Variadic}},
	Properties:    []ir.Property{{Name: "callee", Kind: ir.AnyFlatSymbol}, argAttrs, resultAttrs, noInline},
	Effects:       ir.Calls,
	Format:        "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)",
	VerifySymbols: verifyCall,
})

// CallIndirect is func.call_indirect.
var CallIndirect = ir.Define(&ir.OpDef{
	Name:       "func.call_indirect",
	Doc:        "Calls the function that its first operand holds.",
	Operands:   []ir.Slot{{Name: "callee", Type: ir.AnyFunction}, {Name: "callee_operands", Count: ir.Variadic}},
	Results:    []ir.Slot{{Name: "results", Count: ir.Variadic}},
	Properties: []ir.Property{argAttrs, resultAttrs},
	TypeRules: []ir.TypeRule{
		fromCallee("callee_operands", "the callee's argument types", (*ir.FunctionType).Inputs),
		fromCallee("results", "the callee's result types", (*ir.FunctionType).Results),
	},
	Effects:  ir.Calls,
	Format:   "$callee `(` $callee_operands `)` attr-dict `:` type($callee)",
	Simplify: callDirectly,
})

func fromCallee(to, doc string, part func(*ir.FunctionType) []ir.Type) ir.TypeRule {
	return ir.TypeRule{From: "callee", To: to, Doc: doc, DeriveAll: func(_ *ir.Context, from ir.Type) ([]ir.Type, bool) {
		if signature, ok := from.(*ir.FunctionType); ok {
			return part(signature), true
		}
		return nil, false
	}}
}

// Constant is func.constant.
var Constant = ir.Define(&ir.OpDef{
	Name:          "func.constant",
	Doc:           "Gives a function as a value.",
	Results:       []ir.Slot{{Name: "result"}},
	Properties:    []ir.Property{{Name: "value", Kind: ir.AnyFlatSymbol}},
	Traits:        []*ir.Trait{ir.ConstantLike},
	Effects:       ir.Pure,
	Format:        "attr-dict $value `:` type(results)",
	VerifySymbols: verifyConstant,
})

// Callee returns the function that a func.call or a func.constant names.
func Callee(op *ir.Op) *ir.SymbolRefAttr { return op.Property(0).(*ir.SymbolRefAttr) }

// ValueType returns the type that fn has as a value. That is its signature, unless an attribute changes it, as for one that panics.
func ValueType(c *ir.Context, fn *ir.Op) *ir.FunctionType {
	t := Type(fn)
	for _, entry := range fn.Attrs().Entries() {
		if attr, ok := entry.Value.(*ir.DialectAttr); ok && attr.Def().Retype != nil {
			t = attr.Def().Retype(c, attr.Params(), t)
		}
	}
	return t
}

// callDirectly turns a call through a func.constant into a func.call.
func callDirectly(r *ir.Rewriter, op *ir.Op) bool {
	source := op.Operand(0).Op()
	if source == nil || source.Def() != Constant || ir.NearestSymbolTable(source) != ir.NearestSymbolTable(op) {
		return false
	}
	r.Before(op)
	call := r.Build(Call, &ir.Spec{
		Operands:   op.OperandGroup(1),
		Results:    ir.TypesOf(op.Results()),
		Properties: []ir.Attr{Callee(source), op.Property(0), op.Property(1)},
		Attrs:      op.Attrs(),
	})
	r.Replace(op, call.Results()...)
	return true
}
