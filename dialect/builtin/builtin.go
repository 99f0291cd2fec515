// Package builtin defines the ops of MLIR's builtin dialect.
package builtin

import (
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// Dialect is the builtin dialect.
var Dialect = &ir.Dialect{Name: "builtin", Ops: []*ir.OpDef{Module, UnrealizedCast}, Interfaces: syntax.Interfaces()}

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
	Verify:         verifyModule,
})

func verifyModule(_ *ir.Context, op *ir.Op) error {
	for _, attr := range op.Attrs().Entries() {
		if !strings.Contains(attr.Name, ".") {
			return op.Errorf(diag.InvalidAttribute, "a module's attribute %q needs a dialect's prefix, as in %q", attr.Name, "my."+attr.Name)
		}
	}
	return nil
}

// UnrealizedCast is builtin.unrealized_conversion_cast.
var UnrealizedCast = ir.Define(&ir.OpDef{
	Name:     "builtin.unrealized_conversion_cast",
	Doc:      "Stands for a conversion between types that a later step must supply or cancel.",
	Operands: []ir.Slot{{Name: "inputs", Count: ir.Variadic}},
	Results:  []ir.Slot{{Name: "outputs", Count: ir.AtLeast(1)}},
	Effects:  ir.Pure,
	Format:   "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
	Fold:     foldCast,
	Expand:   expandCast,
})

// uncast returns the values that a cast gives back unchanged: its own operands,
// or those of a cast that it undoes. It returns nil if there are none.
func uncast(op *ir.Op) []*ir.Value {
	source := op
	if !typelist.Operands(op).Equal(typelist.Results(op)) {
		if source = soleSource(op); source == nil || source.Def() != op.Def() || !typelist.Operands(source).Equal(typelist.Results(op)) {
			return nil
		}
	}
	for i := range source.NumOperands() {
		if source.Operand(i).Op() == op { // a cycle, in a graph region
			return nil
		}
	}
	return source.Operands()
}

// soleSource returns the op whose results, all and in order, are op's operands.
func soleSource(op *ir.Op) *ir.Op {
	if op.NumOperands() == 0 {
		return nil
	}
	source := op.Operand(0).Op()
	if source == nil || source.NumResults() != op.NumOperands() {
		return nil
	}
	for i := range op.NumOperands() {
		if op.Operand(i) != source.Result(i) {
			return nil
		}
	}
	return source
}

func foldCast(_ *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
	values := uncast(op)
	for i, v := range values {
		results[i] = ir.Folded{Value: v}
	}
	return values != nil
}

// expandCast lets casts that cancel run unfolded. The later one goes first, and leaves the other unused.
func expandCast(x *ir.Expansion, op *ir.Op) bool {
	if !op.Used() {
		x.Erase(op)
		return true
	}
	values := uncast(op)
	if values != nil {
		x.Replace(op, values...)
	}
	return values != nil
}
