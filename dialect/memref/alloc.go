package memref

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
)

// The allocations.
var (
	Alloc  = allocation("alloc", "Allocates unwritten memory on the heap.", verifyAllocation)
	Alloca = allocation("alloca", "Allocates unwritten memory that lasts until its scope ends.", verifyAlloca)
)

func allocation(name, doc string, verify ir.Check) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:       "memref." + name,
		Doc:        doc,
		Operands:   []ir.Slot{extent.Indices("dynamicSizes"), extent.Indices("symbolOperands")},
		Results:    []ir.Slot{{Name: "memref", Type: ranked}},
		Properties: []ir.Property{alignment},
		Traits:     []*ir.Trait{ir.OperandSegments},
		Effects:    ir.Allocates,
		Trace:      ir.Gives(ir.FreshMemory),
		Format:     "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)",
		Verify:     verify,
		Simplify:   eraseUnread,
		Interfaces: extent.SizedBy(allocatedSizes),
	})
}

// Dealloc is memref.dealloc.
var Dealloc = ir.Define(&ir.OpDef{
	Name:     "memref.dealloc",
	Doc:      "Frees memory that was allocated on the heap.",
	Operands: []ir.Slot{{Name: "memref", Type: anyMemRef, Effects: ir.Frees}},
	Effects:  ir.Frees,
	Format:   "$memref attr-dict `:` type($memref)",
	Simplify: bypassCasts(0),
})

// Realloc is memref.realloc.
var Realloc = ir.Define(&ir.OpDef{
	Name:       "memref.realloc",
	Doc:        "Moves heap memory to an allocation of another size.",
	Operands:   []ir.Slot{{Name: "source", Type: row, Effects: ir.Reads | ir.Frees}, {Name: "dynamicResultSize", Type: ir.OnlyIndex, Count: ir.Optional}},
	Results:    []ir.Slot{{Name: "result", Type: row}},
	Properties: []ir.Property{alignment},
	Effects:    ir.Reads | ir.Writes | ir.Allocates | ir.Frees,
	Trace:      ir.Gives(ir.FreshMemory),
	Format:     "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type($result)",
	Verify:     all(identityLayouts, sameSpace, sameElements, extent.SizesAfter(1)),
	Expand:     expandRealloc,
	Interfaces: extent.SizedBy(extent.TrailingSizes),
})

const (
	allocaScopeName       = "memref.alloca_scope"
	allocaScopeReturnName = "memref.alloca_scope.return"
)

// AllocaScope is memref.alloca_scope.
var AllocaScope = ir.Define(&ir.OpDef{
	Name:    allocaScopeName,
	Doc:     "Runs its region, then frees what that put on the stack.",
	Results: []ir.Slot{{Name: "results", Count: ir.Variadic}},
	Regions: []ir.RegionSlot{{
		Name: "bodyRegion", Body: ir.OneBlock, NoArguments: true, Terminator: allocaScopeReturnName, ImplicitTerminator: true,
	}},
	Traits:        []*ir.Trait{ir.AllocationScope},
	Interfaces:    allocaScopeSyntax,
	Effects:       ir.Nested,
	Trace:         ir.Yielded,
	VerifyRegions: verifyAllocaScope,
	Expand:        expandAllocaScope,
	Simplify:      inlineScope,
})

// AllocaScopeReturn is memref.alloca_scope.return.
var AllocaScopeReturn = ir.Define(&ir.OpDef{
	Name:     allocaScopeReturnName,
	Doc:      "Gives the results of a memref.alloca_scope.",
	Operands: []ir.Slot{{Name: "results", Count: ir.Variadic}},
	Traits:   []*ir.Trait{ir.Terminator, ir.HasParent(allocaScopeName)},
	Effects:  ir.Pure,
	Format:   "attr-dict ($results^ `:` type($results))?",
})

func verifyAllocation(_ *ir.Context, op *ir.Op) error {
	if err := extent.VerifySizeCount(op, op.OperandSpan(0).Len()); err != nil {
		return err
	}
	t := typeOf(op.Result(0))
	if got, want := op.OperandSpan(1).Len(), layoutSymbols(t); got != want {
		return op.Errorf(diag.InvalidOp, "%s is given %d layout symbols, but %v needs %d", op.Name(), got, t, want)
	}
	return nil
}

func layoutSymbols(t *ir.MemRefType) int {
	switch layout := t.Layout().(type) {
	case *ir.AffineMapAttr:
		return layout.NumSymbols()
	case *ir.StridedLayoutAttr:
		return extent.CountDynamic(layout.Strides()...) + extent.CountDynamic(layout.Offset())
	}
	return 0
}

func verifyAlloca(c *ir.Context, op *ir.Op) error {
	for scope := op.Parent(); scope != nil; scope = scope.Parent() {
		if scope.Has(ir.AllocationScope) {
			return verifyAllocation(c, op)
		}
	}
	return op.Errorf(diag.InvalidOp, "memref.alloca has no scope to end with: it must be inside an op such as func.func")
}

func verifyAllocaScope(_ *ir.Context, op *ir.Op) error {
	got, want := typelist.Operands(op.Region(0).Entry().Last()), typelist.Results(op)
	if !got.Equal(want) {
		return op.Errorf(diag.TypeMismatch, "the region of memref.alloca_scope returns %v, but its results are %v%s", got, want, got.Where(want))
	}
	return nil
}

// expandRealloc always moves the memory, so that a use of the old memref is a use after free.
func expandRealloc(x *ir.Expansion, op *ir.Op) bool {
	k, old := calculate(x), op.Operand(0)
	moved := x.Build(Alloc, &ir.Spec{
		Operands:        op.OperandGroup(1),
		Results:         []ir.Type{op.Result(0).Type()},
		Properties:      []ir.Attr{op.Property(0)},
		OperandSegments: []int32{int32(op.NumOperands() - 1), 0},
	}).Result(0)
	oldSize, newSize := k.layoutOf(old).sizes[0], k.layoutOf(moved).sizes[0]
	kept := layout{sizes: []Extent{k.Least(oldSize, newSize)}, strides: []Extent{extent.Fixed(1)}}
	t := typeOf(old)
	prefix := x.Context().MemRefType([]int64{kept.sizes[0].Static}, t.Elem(), nil, t.MemorySpace())
	x.Op(Copy, k.reinterpret(old, prefix, kept), k.reinterpret(moved, prefix, kept))
	x.Op(Dealloc, old)
	x.Replace(op, moved)
	return true
}

func expandAllocaScope(x *ir.Expansion, op *ir.Op) bool {
	body, mark := op.Region(0).Entry(), prim.Mark(&x.Builder)
	results := prim.Retire(x, body.Last())
	x.Op(prim.StackRelease, mark)
	x.Before(op)
	x.InlineBlock(body)
	x.Replace(op, results...)
	return true
}
