package memref

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
)

var (
	// AtomicKinds names the ways to combine two numbers.
	AtomicKinds = ir.NewEnum(
		"addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
		"minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori")
	// combiners follows AtomicKinds.
	combiners = []*ir.OpDef{
		arith.AddF, arith.AddI, arith.AndI, nil, arith.MaximumF, arith.MaxNumF, arith.MaxSI, arith.MaxUI,
		arith.MinimumF, arith.MinNumF, arith.MinSI, arith.MinUI, arith.MulF, arith.MulI, arith.OrI, arith.XOrI,
	}

	number  = ir.Either(ir.AnySignless, ir.AnyFloat)
	numbers = ir.TypeOf("a ranked memref of signless integers or floats", func(t *ir.MemRefType) bool {
		return t.Ranked() && number.Allows(t.Elem())
	})
)

// AtomicRMW is memref.atomic_rmw.
var AtomicRMW = ir.Define(&ir.OpDef{
	Name:       "memref.atomic_rmw",
	Doc:        "Combines an element with a value in one indivisible step, and gives what the element was.",
	Operands:   []ir.Slot{{Name: "value", Type: number}, {Name: "memref", Type: numbers, Effects: ir.Reads | ir.Writes}, extent.Indices("indices")},
	Results:    []ir.Slot{{Name: "result", Type: number}},
	Properties: []ir.Property{{Name: "kind", Kind: ir.EnumOf(ir.I64, "a kind of atomic update", AtomicKinds)}},
	TypeRules:  []ir.TypeRule{ir.SameType("value", "result"), isElement("value")},
	Effects:    ir.Reads | ir.Writes,
	Format:     "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` type($result)",
	Verify:     all(extent.Indexes(1), verifyAtomicKind),
	Expand:     expandAtomicRMW,
})

const (
	genericAtomicName = "memref.generic_atomic_rmw"
	atomicYieldName   = "memref.atomic_yield"
)

// GenericAtomicRMW is memref.generic_atomic_rmw.
var GenericAtomicRMW = ir.Define(&ir.OpDef{
	Name:       genericAtomicName,
	Doc:        "Passes an element through its region in one indivisible step, and gives what the element was.",
	Operands:   []ir.Slot{{Name: "memref", Type: numbers, Effects: ir.Reads | ir.Writes}, extent.Indices("indices")},
	Results:    []ir.Slot{{Name: "result", Type: number}},
	Regions:    []ir.RegionSlot{{Name: "atomic_body", Body: ir.OneBlock, Terminator: atomicYieldName}},
	TypeRules:  []ir.TypeRule{isElement("result")},
	Interfaces: genericAtomicSyntax,
	Effects:    ir.Reads | ir.Writes | ir.Nested,
	Verify:     verifyGenericAtomic,
	Expand:     expandGenericAtomic,
})

// AtomicYield is memref.atomic_yield.
var AtomicYield = ir.Define(&ir.OpDef{
	Name:     atomicYieldName,
	Doc:      "Gives the value that a memref.generic_atomic_rmw stores.",
	Operands: []ir.Slot{{Name: "result"}},
	Traits:   []*ir.Trait{ir.Terminator, ir.HasParent(genericAtomicName)},
	Effects:  ir.Pure,
	Format:   "$result attr-dict `:` type($result)",
	Verify:   verifyAtomicYield,
})

// AtomicCombiner returns the arith op that a memref.atomic_rmw applies to the
// element and its value, or nil if it just assigns the value.
func AtomicCombiner(op *ir.Op) *ir.OpDef { return combiners[atomicKind(op)] }

func atomicKind(op *ir.Op) uint64 { return op.Property(0).(*ir.IntegerAttr).Value().Bits() }

func verifyAtomicKind(_ *ir.Context, op *ir.Op) error {
	if combiner, t := AtomicCombiner(op), op.Operand(0).Type(); combiner != nil && !combiner.Operands[0].Type.Allows(t) {
		kind, _ := AtomicKinds.Name(atomicKind(op))
		return op.Errorf(diag.TypeMismatch, "memref.atomic_rmw %s is given %v, but needs a type that %s takes", kind, t, combiner.Name)
	}
	return nil
}

func verifyGenericAtomic(_ *ir.Context, op *ir.Op) error {
	body, want := op.Region(0).Entry(), op.Result(0).Type()
	if args := body.Args(); len(args) != 1 || args[0].Type() != want {
		return op.Errorf(diag.TypeMismatch, "the region of %s takes %v, but must take one %v", op.Name(), typelist.Args(body), want)
	}
	const harmless = ir.Pure | ir.Nested | ir.Diverges
	for nested := range op.Walk() {
		if effects := nested.Def().Effects; nested != op && (effects == 0 || effects&^harmless != 0) {
			return nested.Errorf(diag.InvalidOp, "%s may have effects, but the region of %s may run many times and must have none", nested.Name(), op.Name())
		}
	}
	return nil
}

func verifyAtomicYield(_ *ir.Context, op *ir.Op) error {
	if got, want := op.Operand(0).Type(), op.Parent().Result(0).Type(); got != want {
		return op.Errorf(diag.TypeMismatch, "memref.atomic_yield gives %v, but the element that it replaces is %v", got, want)
	}
	return nil
}

// The atomics expand only for the interpreter, which has one thread. Emitted code may be linked with others.

func expandAtomicRMW(x *ir.Expansion, op *ir.Op) bool {
	if !x.Checked {
		return false
	}
	operands := op.Operands()
	old := x.Value(Load, op.Result(0).Type(), operands[1:]...)
	if combiner := AtomicCombiner(op); combiner != nil {
		operands[0] = arith.Binary(&x.Builder, combiner, old, operands[0])
	}
	x.Op(Store, operands...)
	x.Replace(op, old)
	return true
}

func expandGenericAtomic(x *ir.Expansion, op *ir.Op) bool {
	// MLIR's verifier lets any number of indices pass.
	if !x.Checked || op.NumOperands()-1 != typeOf(op.Operand(0)).Rank() {
		return false
	}
	body, element := op.Region(0).Entry(), op.Operands()
	old := x.Value(Load, op.Result(0).Type(), element...)
	x.Op(Store, append(prim.Retire(x, body.Last()), element...)...)
	x.Before(op)
	x.InlineBlock(body, old)
	x.Replace(op, old)
	return true
}
