// Package scf defines MLIR's scf dialect: structured loops and choices.
package scf

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// Dialect is the scf dialect.
var Dialect = &ir.Dialect{Name: "scf", Ops: []*ir.OpDef{
	Yield, If, IndexSwitch, ExecuteRegion, For, While, Condition, Parallel, Reduce, ReduceReturn, Forall, InParallel,
}}

var anyResults = []ir.Slot{{Name: "results", Count: ir.Variadic}}

// Yield is scf.yield.
var Yield = ir.Define(&ir.OpDef{
	Name:     "scf.yield",
	Doc:      "Ends a region, passing values to its op's results or to the next iteration.",
	Operands: []ir.Slot{{Name: "results", Count: ir.Variadic}},
	Traits:   []*ir.Trait{ir.Terminator, ir.HasParent("scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while")},
	Effects:  ir.Pure,
	Format:   "attr-dict ($results^ `:` type($results))?",
})

// If is scf.if.
var If = ir.Define(&ir.OpDef{
	Name:     "scf.if",
	Doc:      "Runs one of two regions.",
	Operands: []ir.Slot{{Name: "condition", Type: ir.OnlyI1}},
	Results:  anyResults,
	Regions: []ir.RegionSlot{
		{Name: "thenRegion", Body: ir.OneBlock, NoArguments: true, Terminator: "scf.yield", ImplicitTerminator: true},
		{Name: "elseRegion", Body: ir.AtMostOneBlock, NoArguments: true, Terminator: "scf.yield", ImplicitTerminator: true},
	},
	Effects:    ir.Nested,
	Trace:      ir.Yielded,
	Verify:     verifyIf,
	Expand:     expandIf,
	Simplify:   unlessCyclic(simplifyIf),
	Interfaces: []ir.Implementation{syntax.Custom(parseIf, printIf)},
})

// IndexSwitch is scf.index_switch. Its first region is the default.
var IndexSwitch = ir.Define(&ir.OpDef{
	Name:       "scf.index_switch",
	Doc:        "Runs the region of the case that equals an index, or else a default.",
	Operands:   []ir.Slot{{Name: "arg", Type: ir.OnlyIndex}},
	Results:    anyResults,
	Properties: []ir.Property{{Name: "cases", Kind: ir.DenseArrayOf(ir.I64)}},
	Regions: []ir.RegionSlot{
		{Name: "defaultRegion", Body: ir.OneBlock, NoArguments: true, Terminator: "scf.yield", ImplicitTerminator: true, BlameOwner: true},
		{Name: "caseRegions", Count: ir.Variadic, Body: ir.OneBlock, NoArguments: true, Terminator: "scf.yield", BlameOwner: true},
	},
	Effects:    ir.Nested,
	Trace:      ir.Yielded,
	Verify:     verifyIndexSwitch,
	Expand:     expandIndexSwitch,
	Simplify:   unlessCyclic(simplifyIndexSwitch),
	Interfaces: []ir.Implementation{syntax.Custom(parseIndexSwitch, printIndexSwitch)},
})

func caseValues(indexSwitch *ir.Op) []int64 {
	return indexSwitch.Property(0).(*ir.DenseArrayAttr).Int64s()
}

// ExecuteRegion is scf.execute_region.
var ExecuteRegion = ir.Define(&ir.OpDef{
	Name:       "scf.execute_region",
	Doc:        "Runs a region, which may have many blocks, once.",
	Results:    anyResults,
	Properties: []ir.Property{{Name: "no_inline", Kind: ir.AnyUnit, Optional: true}},
	Regions:    []ir.RegionSlot{{Name: "region", NoArguments: true}},
	Effects:    ir.Nested,
	Trace:      ir.Yielded,
	Verify:     verifyExecuteRegion,
	Expand:     expandExecuteRegion,
	Simplify:   unlessCyclic(simplifyExecuteRegion),
	Interfaces: []ir.Implementation{syntax.Custom(parseExecuteRegion, printExecuteRegion)},
})

// For is scf.for.
var For = ir.Define(&ir.OpDef{
	Name: "scf.for",
	Doc:  "Runs a region for each step from a lower bound up to an upper one, carrying values along.",
	Operands: []ir.Slot{
		{Name: "lowerBound", Type: ir.AnySignlessOrIndex},
		{Name: "upperBound", Type: ir.AnySignlessOrIndex},
		{Name: "step", Type: ir.AnySignlessOrIndex},
		{Name: "initArgs", Count: ir.Variadic},
	},
	Results:    anyResults,
	Properties: []ir.Property{{Name: "unsignedCmp", Kind: ir.AnyUnit, Optional: true}},
	Regions:    []ir.RegionSlot{{Name: "region", Body: ir.OneBlock, Terminator: "scf.yield", ImplicitTerminator: true}},
	TypeRules:  []ir.TypeRule{ir.SameType("lowerBound", "upperBound", "step")},
	Traits:     []*ir.Trait{ir.AllocationScope},
	Effects:    ir.Nested,
	Trace:      traceFor,
	Verify:     verifyFor,
	Expand:     expandFor,
	Simplify:   unlessCyclic(simplifyFor),
	Interfaces: []ir.Implementation{syntax.Custom(parseFor, printFor)},
})

// While is scf.while.
var While = ir.Define(&ir.OpDef{
	Name:     "scf.while",
	Doc:      "Runs two regions in turn until the first one's condition is false.",
	Operands: []ir.Slot{{Name: "inits", Count: ir.Variadic}},
	Results:  anyResults,
	Regions: []ir.RegionSlot{
		{Name: "before", Body: ir.OneBlock, Terminator: "scf.condition", BlameOwner: true},
		{Name: "after", Body: ir.OneBlock, Terminator: "scf.yield", BlameOwner: true},
	},
	Effects:    ir.Nested | ir.Diverges,
	Trace:      traceWhile,
	Verify:     verifyWhile,
	Expand:     expandWhile,
	Simplify:   unlessCyclic(simplifyWhile),
	Interfaces: []ir.Implementation{syntax.Custom(parseWhile, printWhile)},
})

// Condition is scf.condition.
var Condition = ir.Define(&ir.OpDef{
	Name:     "scf.condition",
	Doc:      "Passes values to the second region of a scf.while if its operand is true, and else to the results.",
	Operands: []ir.Slot{{Name: "condition", Type: ir.OnlyI1}, {Name: "args", Count: ir.Variadic}},
	Traits:   []*ir.Trait{ir.Terminator, ir.HasParent("scf.while")},
	Effects:  ir.Pure,
	Format:   "`(` $condition `)` attr-dict ($args^ `:` type($args))?",
})

// Parallel is scf.parallel.
var Parallel = ir.Define(&ir.OpDef{
	Name: "scf.parallel",
	Doc:  "Runs a region for each point of a grid, in any order, and reduces what they give.",
	Operands: []ir.Slot{
		{Name: "lowerBound", Type: ir.OnlyIndex, Count: ir.Variadic},
		{Name: "upperBound", Type: ir.OnlyIndex, Count: ir.Variadic},
		{Name: "step", Type: ir.OnlyIndex, Count: ir.Variadic},
		{Name: "initVals", Count: ir.Variadic},
	},
	Results:    anyResults,
	Regions:    []ir.RegionSlot{{Name: "region", Body: ir.OneBlock, Terminator: "scf.reduce", ImplicitTerminator: true, BlameOwner: true}},
	Traits:     []*ir.Trait{ir.AllocationScope, ir.OperandSegments},
	Effects:    ir.Nested,
	Verify:     verifyParallel,
	Expand:     expandParallel,
	Interfaces: []ir.Implementation{syntax.Custom(parseParallel, printParallel)},
})

// Reduce is scf.reduce.
var Reduce = ir.Define(&ir.OpDef{
	Name:     "scf.reduce",
	Doc:      "Ends the body of a scf.parallel, with a region that combines each operand into a result.",
	Operands: []ir.Slot{{Name: "operands", Count: ir.Variadic}},
	Regions:  []ir.RegionSlot{{Name: "reductions", Count: ir.Variadic, Body: ir.OneBlock, Terminator: "scf.reduce.return"}},
	Traits:   []*ir.Trait{ir.Terminator, ir.HasParent("scf.parallel")},
	Effects:  ir.Nested,
	Format:   "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict",
	Verify:   verifyReduce,
})

// ReduceReturn is scf.reduce.return.
var ReduceReturn = ir.Define(&ir.OpDef{
	Name:     "scf.reduce.return",
	Doc:      "Ends a region of a scf.reduce with the combined value.",
	Operands: []ir.Slot{{Name: "result"}},
	Traits:   []*ir.Trait{ir.Terminator, ir.HasParent("scf.reduce")},
	Effects:  ir.Pure,
	Format:   "$result attr-dict `:` type($result)",
	Verify:   verifyReduceReturn,
})

// Forall is scf.forall.
var Forall = ir.Define(&ir.OpDef{
	Name: "scf.forall",
	Doc:  "Runs a region for each point of a grid, in any order, building tensors from what they give.",
	Operands: []ir.Slot{
		{Name: "dynamicLowerBound", Type: ir.OnlyIndex, Count: ir.Variadic},
		{Name: "dynamicUpperBound", Type: ir.OnlyIndex, Count: ir.Variadic},
		{Name: "dynamicStep", Type: ir.OnlyIndex, Count: ir.Variadic},
		{Name: "outputs", Type: ir.TypeOf("a ranked tensor", (*ir.TensorType).Ranked), Count: ir.Variadic},
	},
	Results: anyResults,
	Properties: []ir.Property{
		{Name: "staticLowerBound", Kind: ir.DenseArrayOf(ir.I64)},
		{Name: "staticUpperBound", Kind: ir.DenseArrayOf(ir.I64)},
		{Name: "staticStep", Kind: ir.DenseArrayOf(ir.I64)},
		{Name: "mapping", Kind: ir.ArrayOf(deviceMapping), Optional: true},
	},
	Regions:    []ir.RegionSlot{{Name: "region", Body: ir.OneBlock, Terminator: "scf.forall.in_parallel", ImplicitTerminator: true}},
	Traits:     []*ir.Trait{ir.AllocationScope, ir.OperandSegments},
	Effects:    ir.Nested,
	Verify:     verifyForall,
	Expand:     expandForall,
	Interfaces: []ir.Implementation{syntax.Custom(parseForall, printForall)},
})

// forallMapping is the place of Forall's mapping, which follows a property for each slot of bounds.
const forallMapping = numBounds

// staticBounds returns the list that a slot of a scf.forall fills the gaps of.
func staticBounds(forall *ir.Op, slot int) []int64 {
	return forall.Property(slot).(*ir.DenseArrayAttr).Int64s()
}

// InParallel is scf.forall.in_parallel.
var InParallel = ir.Define(&ir.OpDef{
	Name:    "scf.forall.in_parallel",
	Doc:     "Ends the body of a scf.forall, with the ops that write into its shared tensors.",
	Regions: []ir.RegionSlot{{Name: "region", Body: ir.OneBlock}},
	Traits:  []*ir.Trait{ir.Terminator, ir.HasParent("scf.forall"), ir.GraphRegions, ir.NoTerminator},
	Effects: ir.Nested,
	Verify:  verifyInParallel,
	Format:  "$region attr-dict",
})
