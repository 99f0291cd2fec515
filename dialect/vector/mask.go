package vector

import (
	"slices"

	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// ConstantMask is vector.constant_mask.
var ConstantMask = pure(&ir.OpDef{
	Name:       "vector.constant_mask",
	Doc:        "Sets the lanes below a fixed bound in every dimension.",
	Results:    slot("result", anyMask),
	Properties: []ir.Property{{Name: "mask_dim_sizes", Kind: i64Array}},
	Format:     "$mask_dim_sizes attr-dict `:` type($result)",
	Verify:     verifyConstantMask,
})

// CreateMask is vector.create_mask.
var CreateMask = pure(&ir.OpDef{
	Name:     "vector.create_mask",
	Doc:      "Sets the lanes below a signed bound in every dimension.",
	Operands: []ir.Slot{extent.Indices("bounds")},
	Results:  slot("result", anyMask),
	Format:   "$bounds attr-dict `:` type($result)",
	Verify: func(_ *ir.Context, op *ir.Op) error {
		t := typeOf(op.Result(0))
		return hasCount(op, "bounds", op.NumOperands(), max(t.Rank(), 1), t)
	},
})

// Mask is vector.mask.
var Mask = ir.Define(&ir.OpDef{
	Name:          "vector.mask",
	Doc:           "Runs the one op in its region on the lanes that a mask sets.",
	Operands:      []ir.Slot{{Name: "mask", Type: rankedMask}, {Name: "passthru", Count: ir.Optional}},
	Results:       []ir.Slot{{Name: "results", Count: ir.Variadic}},
	Regions:       []ir.RegionSlot{{Name: "maskRegion", Body: ir.OneBlock, NoArguments: true}},
	Traits:        []*ir.Trait{ir.SealedRegions},
	Interfaces:    []ir.Implementation{syntax.Custom(parseMask, printMask)},
	Effects:       ir.Nested,
	Verify:        verifyMaskRegion,
	VerifyRegions: verifyMaskType,
})

// Yield is vector.yield.
var Yield = pure(&ir.OpDef{
	Name:     "vector.yield",
	Doc:      "Gives the results of a vector.mask.",
	Operands: []ir.Slot{{Name: "values", Count: ir.Variadic}},
	Traits:   []*ir.Trait{ir.Terminator},
	Format:   "attr-dict ($values^ `:` type($values))?",
})

// maskable is the interface of the ops that a Mask may hold. It gives the type of the mask that a valid one takes.
var maskable = &ir.Interface[func(*ir.Context, *ir.Op) ir.Type]{Name: "vector.maskable"}

func masksSource(c *ir.Context, op *ir.Op) ir.Type { return c.WithElement(op.Operand(0).Type(), ir.I1) }
func masksResult(c *ir.Context, op *ir.Op) ir.Type { return c.WithElement(op.Result(0).Type(), ir.I1) }

func masksOffsets(c *ir.Context, op *ir.Op) ir.Type {
	return c.WithElement(fromEnd(op, 3).Type(), ir.I1)
}

func masksIterations(c *ir.Context, op *ir.Op) ir.Type {
	k, _ := contractionOf(op)
	return vectorOf(c, ir.I1, k.space...)
}

func masksTransfer(c *ir.Context, op *ir.Op) ir.Type {
	t := transferOf(op)
	along, _ := projection(t.permutation)
	return transferMask(c, typeOf(t.vector), along)
}

// maskedBy returns the op that a Mask holds, or nil if it has only its terminator.
func maskedBy(mask *ir.Op) *ir.Op { return mask.Region(0).Entry().Last().Prev() }

func verifyConstantMask(_ *ir.Context, op *ir.Op) error {
	t, bounds := typeOf(op.Result(0)), integers(op, 0)
	dims := dimensionsOf(t)
	if len(dims) == 0 {
		dims = []dimension{{size: 1}}
	}
	if err := hasCount(op, "bounds", len(bounds), len(dims), t); err != nil {
		return err
	}
	for i, bound := range bounds {
		switch dim := dims[i]; {
		case bound < 0 || bound > dim.size:
			return invalid(op, "has the bound %d in dimension %d of %v, but needs one from 0 to %d", bound, i, t, dim.size)
		case dim.scalable && bound != 0 && bound != dim.size:
			return invalid(op, "has the bound %d in dimension %d of %v, but must set all or none of a scalable one", bound, i, t)
		case (bound == 0) != (bounds[0] == 0):
			return invalid(op, "has the bounds %v, which set no lane, and so must all be 0", bounds)
		}
	}
	return nil
}

func verifyMaskRegion(_ *ir.Context, op *ir.Op) error {
	yield := op.Region(0).Entry().Last()
	if yield == nil || yield.Def() != Yield {
		return invalid(op, "must end in vector.yield")
	}
	if yield.NumOperands() != op.NumResults() {
		return invalid(op, "has %d results, but its region yields %d", op.NumResults(), yield.NumOperands())
	}
	masked := maskedBy(op)
	if masked == nil {
		return nil
	}
	switch _, ok := maskable.Of(masked.Def()); {
	case masked.Prev() != nil:
		return invalid(op, "holds several ops, but can mask only one")
	case !ok:
		return invalid(op, "cannot mask %s, but only a transfer, a gather, a reduction, a contraction or an outer product", masked.Name())
	case !slices.Equal(masked.Results(), yield.Operands()):
		return invalid(op, "must yield just the results of its %s", masked.Name())
	case op.NumOperands() > 1 && masked.Def() != TransferRead:
		return invalid(op, "has a passthru, which only a vector.transfer_read can take")
	}
	for i, result := range op.Results() {
		if err := hasType(op, "result", result.Type(), masked.Result(i).Type()); err != nil {
			return err
		}
	}
	return nil
}

func verifyMaskType(c *ir.Context, op *ir.Op) error {
	masked := maskedBy(op)
	if masked == nil {
		return nil
	}
	if op.NumOperands() > 1 {
		if err := hasType(op, "passthru", op.Operand(1).Type(), op.Result(0).Type()); err != nil {
			return err
		}
	}
	maskFor, _ := maskable.Of(masked.Def())
	return hasType(op, "mask", op.Operand(0).Type(), maskFor(c, masked))
}
