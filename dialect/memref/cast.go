package memref

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
)

// The casts, which change only what a memref's type says.
var (
	Cast = cast("cast", "Adds or forgets static facts about a memref's rank, sizes and layout.",
		all(sameElements, sameSpace, compatibleShapes, compatibleLayouts))
	MemorySpaceCast = cast("memory_space_cast", "Gives the same memory as seen from another memory space.",
		agree("they may differ only in memory space", func(source, result *ir.MemRefType) bool {
			return source.Elem() == result.Elem() && source.Ranked() == result.Ranked() &&
				source.Layout() == result.Layout() && slices.Equal(source.Shape(), result.Shape())
		}))
)

func cast(name, doc string, verify ir.Check) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:     "memref." + name,
		Doc:      doc,
		Operands: []ir.Slot{{Name: "source", Type: anyMemRef}},
		Results:  []ir.Slot{{Name: "dest", Type: anyMemRef}},
		Effects:  ir.Pure,
		Trace:    ir.ViewOf(0),
		Format:   "$source attr-dict `:` type($source) `to` type($dest)",
		Verify:   verify,
		Fold:     foldCast,
	})
}

var (
	compatibleShapes = agree("one must be ranked, and their static ranks and sizes must agree", func(source, result *ir.MemRefType) bool {
		return (source.Ranked() || result.Ranked()) && arith.CompatibleShapes(source, result)
	})
	compatibleLayouts = agree("their static strides and offsets must agree", func(source, result *ir.MemRefType) bool {
		if !source.Ranked() || !result.Ranked() || source.Layout() == result.Layout() {
			return true
		}
		strides, offset, ok := source.Strides()
		newStrides, newOffset, newOK := result.Strides()
		return ok && newOK && arith.MayEqual(offset, newOffset) && slices.EqualFunc(strides, newStrides, arith.MayEqual)
	})
)

// AssumeAlignment is memref.assume_alignment.
var AssumeAlignment = ir.Define(&ir.OpDef{
	Name:       "memref.assume_alignment",
	Doc:        "Gives a memref back, promising that its buffer is aligned.",
	Operands:   []ir.Slot{{Name: "memref", Type: ranked}},
	Results:    []ir.Slot{{Name: "result", Type: ranked}},
	Properties: []ir.Property{{Name: alignment.Name, Kind: ir.IntOf(ir.I32, "an i32 that is a power of two", isPowerOfTwo)}},
	TypeRules:  []ir.TypeRule{ir.SameType("memref", "result")},
	Effects:    ir.Pure,
	Trace:      ir.ViewOf(0),
	Format:     "$memref `,` $alignment attr-dict `:` type($memref)",
	Expand:     dropHint,
})

// DistinctObjects is memref.distinct_objects.
var DistinctObjects = ir.Define(&ir.OpDef{
	Name:       "memref.distinct_objects",
	Doc:        "Gives memrefs back, promising that no two overlap.",
	Operands:   []ir.Slot{{Name: "operands", Type: ranked, Count: ir.AtLeast(1)}},
	Results:    []ir.Slot{{Name: "results", Type: ranked, Count: ir.Variadic}},
	Interfaces: distinctObjectsSyntax,
	Effects:    ir.Pure,
	Trace: func(v *ir.Value, _ *ir.Symbols, from func(*ir.Value)) ir.Origin {
		from(v.Op().Operand(v.Index()))
		return ir.PassedMemory
	},
	Verify: verifyDistinctObjects,
	Expand: dropHint,
})

func verifyDistinctObjects(_ *ir.Context, op *ir.Op) error {
	if got, want := typelist.Results(op), typelist.Operands(op); !got.Equal(want) {
		return op.Errorf(diag.TypeMismatch, "the results of %s are %v, but must have its operands' types %v", op.Name(), got, want)
	}
	return nil
}
