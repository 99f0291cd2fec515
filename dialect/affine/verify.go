package affine

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
)

func verifyInputs(op *ir.Op, of inputs, given int) error {
	if given != numInputs(of) {
		return op.Errorf(diag.InvalidOp, "%s has %d operands for %v, which takes %d", op.Name(), given, of, numInputs(of))
	}
	return nil
}

func verifyHasResults(op *ir.Op, property int) error {
	if len(mapAt(op, property).Results()) == 0 {
		return op.Errorf(diag.InvalidOp, "%q of %s has no result, but needs at least one", op.Def().Properties[property].Name, op.Name())
	}
	return nil
}

func verifyApply(_ *ir.Context, op *ir.Op) error {
	m := mapAt(op, 0)
	if len(m.Results()) != 1 {
		return op.Errorf(diag.InvalidOp, "the map of affine.apply has %d results, but must have one", len(m.Results()))
	}
	return verifyInputs(op, m, op.NumOperands())
}

func verifyExtreme(_ *ir.Context, op *ir.Op) error {
	if err := verifyHasResults(op, 0); err != nil {
		return err
	}
	return verifyInputs(op, mapAt(op, 0), op.NumOperands())
}

func verifyYield(_ *ir.Context, op *ir.Op) error {
	if passed, want := typelist.Operands(op), typelist.Results(op.Parent()); !passed.Equal(want) && !followsTerminator(op) {
		return op.Errorf(diag.TypeMismatch, "affine.yield passes on %v, but the results of its %s are %v%s", passed, op.Parent().Name(), want, passed.Where(want))
	}
	return nil
}

// followsTerminator finds the mistake that makes the parser add a second affine.yield to a block.
func followsTerminator(op *ir.Op) bool {
	for earlier := op.Prev(); earlier != nil; earlier = earlier.Prev() {
		if earlier.Has(ir.Terminator) {
			return true
		}
	}
	return false
}

func verifyIf(_ *ir.Context, op *ir.Op) error {
	if op.NumResults() > 0 && op.Region(1).Empty() {
		return op.Errorf(diag.InvalidOp, "affine.if has results, but no else region to give them when the condition is false")
	}
	return verifyInputs(op, ConditionOf(op), op.NumOperands())
}

func verifyFor(_ *ir.Context, op *ir.Op) error {
	for _, bound := range [...]int{forLower, forUpper} {
		if err := verifyHasResults(op, bound); err != nil {
			return err
		}
	}
	inits, results, body := op.OperandSpan(forInits), typelist.Results(op), op.Region(0).Entry()
	if first := typelist.Operands(op).In(inits); !first.Equal(results) {
		return op.Errorf(diag.TypeMismatch, "affine.for starts with %v, but its results are %v%s; each needs an initial value of its type", first, results, first.Where(results))
	}
	if args := body.Args(); len(args) == 0 || !ir.IsIndex(args[0].Type()) || !typelist.Args(body).From(1).Equal(results) {
		return op.Errorf(diag.TypeMismatch, "the body of affine.for takes %v, but must take an index to count with and %v to carry",
			typelist.Args(body), results)
	}
	// MLIR counts the operands of the bounds only in a loop that carries values.
	if want := numInputs(mapAt(op, forLower)) + numInputs(mapAt(op, forUpper)); results.Len() > 0 && inits.Start != want {
		return op.Errorf(diag.InvalidOp, "affine.for has %d operands for its bounds, whose maps take %d", inits.Start, want)
	}
	return nil
}

func verifyParallel(_ *ir.Context, op *ir.Op) error {
	rank, lower, upper := len(op.Region(0).Entry().Args()), groupSizesOf(op, parallelLower).Len(), groupSizesOf(op, parallelUpper).Len()
	if steps := len(integers(op, parallelSteps)); lower != rank || upper != rank || steps != rank {
		return op.Errorf(diag.InvalidOp, "affine.parallel needs as many of each, but has induction variables: %d, lower bounds: %d, upper bounds: %d, steps: %d",
			rank, lower, upper, steps)
	}
	for _, bound := range [...]int{parallelLower, parallelUpper} {
		if err := verifyGroups(op, bound); err != nil {
			return err
		}
	}
	kinds := integers(op, parallelReductions)
	if len(kinds) != op.NumResults() {
		return op.Errorf(diag.InvalidOp, "affine.parallel needs a reduction for each result, but has reductions: %d, results: %d", len(kinds), op.NumResults())
	}
	for i, kind := range kinds {
		name, _ := memref.AtomicKinds.Name(uint64(kind))
		if t, want := op.Result(i).Type(), reducible(name); !want.Allows(t) {
			return op.Errorf(diag.TypeMismatch, "result %d of affine.parallel is %v, but %q takes %s", i, t, name, want.Doc)
		}
	}
	return nil
}

func verifyGroups(op *ir.Op, bound int) error {
	sizes, name, total := groupSizesOf(op, bound), op.Def().Properties[bound].Name, uint64(0)
	for i := range sizes.Len() {
		if sizes.At(i).IsZero() {
			return op.Errorf(diag.InvalidOp, "%q of affine.parallel has no result for dimension %d, which needs at least one", name, i)
		}
		total += sizes.At(i).Bits()
	}
	if results := len(mapAt(op, bound).Results()); total != uint64(results) {
		return op.Errorf(diag.InvalidOp, "%q of affine.parallel has %d results, but its groups add up to %d", name, results, total)
	}
	return nil
}

// reducible returns the types that MLIR 22 lets a kind of reduction have.
func reducible(kind string) ir.TypeConstraint {
	integer := func(doc string, want ir.Signedness) ir.TypeConstraint {
		return ir.TypeOf(doc, func(t *ir.IntegerType) bool { return t.Signedness() == want })
	}
	switch kind {
	case "assign":
		return ir.AnyType
	case "addf", "mulf", "maximumf", "minimumf":
		return ir.AnyFloat
	case "addi", "muli", "ori", "andi":
		return ir.AnyInteger
	case "maxs", "mins":
		return integer("a signed integer, such as si32", ir.Signed)
	case "maxu", "minu":
		return integer("an unsigned integer, such as ui32", ir.Unsigned)
	}
	return ir.TypeConstraint{Doc: "no type here, as in MLIR 22", Test: func(ir.Type) bool { return false }}
}
