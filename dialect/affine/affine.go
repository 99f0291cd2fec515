// Package affine defines MLIR's affine dialect: loops, choices and accesses
// whose bounds, conditions and indices are affine maps of values.
//
// In a map, sums and products wrap, floordiv and ceildiv round down and up, and
// mod is never negative. A divisor that is not positive is undefined behaviour.
package affine

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// Dialect is the affine dialect.
var Dialect = &ir.Dialect{
	Name: "affine",
	Ops: []*ir.OpDef{
		For, Parallel, If, Yield, Apply, Min, Max, LinearizeIndex, DelinearizeIndex,
		Load, Store, VectorLoad, VectorStore, Prefetch, DMAStart, DMAWait,
	},
	Constant: arith.Dialect.Constant,
}

// Hooks know these ops by name, since a definition cannot refer to itself.
const (
	forName         = "affine.for"
	parallelName    = "affine.parallel"
	ifName          = "affine.if"
	yieldName       = "affine.yield"
	applyName       = "affine.apply"
	linearizeName   = "affine.linearize_index"
	delinearizeName = "affine.delinearize_index"
	prefetchName    = "affine.prefetch"
	dmaStartName    = "affine.dma_start"
	dmaWaitName     = "affine.dma_wait"
)

var (
	anyMap     = ir.AttrOf[*ir.AffineMapAttr]("an affine map", nil)
	anyResults = []ir.Slot{{Name: "results", Count: ir.Variadic}}
	oneIndex   = []ir.Slot{{Name: "result", Type: ir.OnlyIndex}}
	theMap     = ir.Property{Name: "map", Kind: anyMap}
)

func yielding(name string, body ir.Body, noArguments bool) ir.RegionSlot {
	return ir.RegionSlot{Name: name, Body: body, NoArguments: noArguments, Terminator: yieldName, ImplicitTerminator: true}
}

// The places of affine.for's properties. Its first two operand slots are those of the maps.
const (
	forLower = iota
	forUpper
	forStep
)

// forInits is the slot of what an affine.for first carries.
const forInits = 2

// For is affine.for.
var For = ir.Define(&ir.OpDef{
	Name:     forName,
	Doc:      "Runs a region for each step from the greatest of its lower bounds up to the least of its upper ones, carrying values along.",
	Operands: []ir.Slot{extent.Indices("lowerBoundOperands"), extent.Indices("upperBoundOperands"), {Name: "inits", Count: ir.Variadic}},
	Results:  anyResults,
	Properties: []ir.Property{
		forLower: {Name: "lowerBoundMap", Kind: anyMap},
		forUpper: {Name: "upperBoundMap", Kind: anyMap},
		forStep:  {Name: "step", Kind: ir.AnyIndexAttr},
	},
	Regions:       []ir.RegionSlot{yielding("region", ir.OneBlock, false)},
	Traits:        []*ir.Trait{ir.AllocationScope, ir.OperandSegments},
	Effects:       ir.Nested,
	Trace:         scf.TraceLoop,
	VerifyRegions: verifyFor,
	Sources:       dimsAndSymbols,
	Expand:        expandFor,
	Simplify:      scf.UnlessCyclic(simplifyFor),
	Interfaces:    []ir.Implementation{syntax.Custom(parseFor, printFor)},
})

// The places of affine.parallel's properties. The groups of each map follow it.
const (
	parallelReductions = iota
	parallelLower
	_
	parallelUpper
	_
	parallelSteps
)

var groupSizes = ir.AttrOf("dense i32 elements", func(a *ir.DenseElementsAttr) bool { return a.Shaped().Elem() == ir.I32 })

// Parallel is affine.parallel.
var Parallel = ir.Define(&ir.OpDef{
	Name:     parallelName,
	Doc:      "Runs a region for each point of a grid, in any order, and reduces what they yield.",
	Operands: []ir.Slot{extent.Indices("mapOperands")},
	Results:  anyResults,
	Properties: []ir.Property{
		parallelReductions: {Name: "reductions", Kind: ir.ArrayOf(ir.EnumOf(ir.I64, "a kind of reduction", memref.AtomicKinds))},
		parallelLower:      {Name: "lowerBoundsMap", Kind: anyMap},
		parallelLower + 1:  {Name: "lowerBoundsGroups", Kind: groupSizes},
		parallelUpper:      {Name: "upperBoundsMap", Kind: anyMap},
		parallelUpper + 1:  {Name: "upperBoundsGroups", Kind: groupSizes},
		parallelSteps:      {Name: "steps", Kind: ir.ArrayOf(ir.IntOf(ir.I64, "an i64", nil))},
	},
	Regions:    []ir.RegionSlot{yielding("region", ir.OneBlock, false)},
	Traits:     []*ir.Trait{ir.AllocationScope},
	Effects:    ir.Nested,
	Trace:      ir.Yielded,
	Verify:     verifyParallel,
	Sources:    dimsAndSymbols,
	Expand:     expandParallel,
	Simplify:   scf.UnlessCyclic(simplifyParallel),
	Interfaces: []ir.Implementation{syntax.Custom(parseParallel, printParallel)},
})

// If is affine.if.
var If = ir.Define(&ir.OpDef{
	Name:       ifName,
	Doc:        "Runs its first region if its operands are a point of a set, and otherwise its second.",
	Operands:   []ir.Slot{extent.Indices("operands")},
	Results:    anyResults,
	Properties: []ir.Property{{Name: "condition", Kind: ir.AttrOf[*ir.IntegerSetAttr]("an affine set", nil)}},
	Regions:    []ir.RegionSlot{yielding("thenRegion", ir.OneBlock, true), yielding("elseRegion", ir.AtMostOneBlock, true)},
	Effects:    ir.Nested,
	Trace:      ir.Yielded,
	Verify:     verifyIf,
	Sources:    dimsAndSymbols,
	Expand:     expandIf,
	Simplify:   scf.UnlessCyclic(simplifyIf),
	Interfaces: []ir.Implementation{syntax.Custom(parseIf, printIf)},
})

// Yield is affine.yield.
var Yield = ir.Define(&ir.OpDef{
	Name:     yieldName,
	Doc:      "Ends a region, passing values to its op's results or to the next iteration.",
	Operands: []ir.Slot{{Name: "operands", Count: ir.Variadic}},
	Traits:   []*ir.Trait{ir.Terminator, ir.HasParent(forName, parallelName, ifName)},
	Effects:  ir.Pure,
	Format:   "attr-dict ($operands^ `:` type($operands))?",
	Verify:   verifyYield,
})

// Apply is affine.apply.
var Apply = ir.Define(&ir.OpDef{
	Name:       applyName,
	Doc:        "Gives the one result of a map.",
	Operands:   []ir.Slot{extent.Indices("mapOperands")},
	Results:    oneIndex,
	Properties: []ir.Property{theMap},
	Effects:    ir.Pure,
	Verify:     verifyApply,
	Sources:    dimsAndSymbols,
	Expand:     expandExtreme(least),
	Fold:       foldTrivialMap,
	Simplify:   simplifyExtreme(least),
	Interfaces: []ir.Implementation{syntax.Custom(parseApply, printApply)},
})

// The least and the greatest result of a map.
var (
	Min = extremeOp("min", "Gives the least result of a map.", least)
	Max = extremeOp("max", "Gives the greatest result of a map.", greatest)
)

func extremeOp(name, doc string, which extreme) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:       "affine." + name,
		Doc:        doc,
		Operands:   []ir.Slot{extent.Indices("operands")},
		Results:    oneIndex,
		Properties: []ir.Property{theMap},
		Effects:    ir.Pure,
		Verify:     verifyExtreme,
		Expand:     expandExtreme(which),
		Fold:       foldTrivialMap,
		Simplify:   simplifyExtreme(which),
		Interfaces: []ir.Implementation{syntax.Custom(parseExtreme, printApply)},
	})
}
