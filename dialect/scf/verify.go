package scf

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
)

// yieldsResults checks that each scf.yield in a region of op fits op's results.
func yieldsResults(_ *ir.Context, op *ir.Op) error {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			if last := block.Last(); last != nil && last.Def() == Yield {
				if err := passes(op, last, typelist.Operands(last), "its results are", typelist.Results(op)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// passes checks what a terminator of op hands on.
func passes(op, terminator *ir.Op, passed typelist.List, receiver string, want typelist.List) error {
	if passed.Equal(want) {
		return nil
	}
	fault := op.Errorf(diag.TypeMismatch, "a region of %s passes on %v, but %s %v%s", op.Name(), passed, receiver, want, passed.Where(want))
	if terminator.Pos() == op.Pos() { // an implicit one is nowhere to be seen
		return fault
	}
	return fault.Notef(terminator.Pos(), "the %s is here", terminator.Name())
}

// startsWithResults checks that a loop's initial values could be its results, as they are if it never runs.
func startsWithResults(op *ir.Op) error {
	if inits, results := typelist.Operands(op).In(op.OperandSpan(numBounds)), typelist.Results(op); !inits.Equal(results) {
		return op.Errorf(diag.TypeMismatch, "%s starts with %v, but its results are %v%s; each needs an initial value of its type",
			op.Name(), inits, results, inits.Where(results))
	}
	return nil
}

// bodyTakes checks that the body of a loop takes rank values of type induction, and then carried.
func bodyTakes(op *ir.Op, rank int, induction ir.Type, carried typelist.List) error {
	body := op.Region(0).Entry()
	if args := body.Args(); len(args) >= rank && typelist.Args(body).From(rank).Equal(carried) &&
		!slices.ContainsFunc(args[:rank], func(arg *ir.Value) bool { return arg.Type() != induction }) {
		return nil
	}
	return op.Errorf(diag.TypeMismatch, "the body of %s takes %v, but must take %v to count with and %v to carry",
		op.Name(), typelist.Args(body), typelist.Of(slices.Repeat([]ir.Type{induction}, rank)...), carried)
}

func verifyIf(c *ir.Context, op *ir.Op) error {
	if op.NumResults() > 0 && op.Region(1).Empty() {
		return op.Errorf(diag.InvalidOp, "scf.if has results, but no else region to give them when the condition is false")
	}
	return yieldsResults(c, op)
}

func verifyIndexSwitch(c *ir.Context, op *ir.Op) error {
	cases := caseValues(op)
	if regions := len(op.Regions()) - 1; regions != len(cases) {
		return op.Errorf(diag.InvalidOp, "scf.index_switch needs a region for each case, but has cases: %d, regions besides the default: %d",
			len(cases), regions)
	}
	if !slices.IsSorted(cases) {
		cases = slices.Sorted(slices.Values(cases))
	}
	for i, value := range cases {
		if i > 0 && value == cases[i-1] {
			return op.Errorf(diag.InvalidOp, "scf.index_switch has two cases for %d; remove one", value)
		}
		if most := c.Target().MaxIndex(); value > most || value < -most-1 {
			return op.Errorf(diag.InvalidOp, "scf.index_switch has a case for %d, but on this target an index lies from %d to %d", value, -most-1, most)
		}
	}
	return yieldsResults(c, op)
}

func verifyExecuteRegion(c *ir.Context, op *ir.Op) error {
	if op.Region(0).Empty() {
		return op.Errorf(diag.InvalidOp, "the region of scf.execute_region is empty, but needs a block")
	}
	return yieldsResults(c, op)
}

func verifyFor(c *ir.Context, op *ir.Op) error {
	if err := startsWithResults(op); err != nil {
		return err
	}
	if err := bodyTakes(op, 1, op.Operand(0).Type(), typelist.Results(op)); err != nil {
		return err
	}
	return yieldsResults(c, op)
}

func verifyWhile(_ *ir.Context, op *ir.Op) error {
	before, after := op.Region(0).Entry(), op.Region(1).Entry()
	if inits := typelist.Operands(op); !inits.Equal(typelist.Args(before)) {
		return op.Errorf(diag.TypeMismatch, "scf.while starts with %v, but its first region takes %v%s", inits, typelist.Args(before), inits.Where(typelist.Args(before)))
	}
	condition, yield := before.Last(), after.Last()
	passed := typelist.Operands(condition).From(1)
	if err := passes(op, condition, passed, "its results are", typelist.Results(op)); err != nil {
		return err
	}
	if err := passes(op, condition, passed, "its second region takes", typelist.Args(after)); err != nil {
		return err
	}
	return passes(op, yield, typelist.Operands(yield), "its first region takes", typelist.Args(before))
}

func verifyParallel(c *ir.Context, op *ir.Op) error {
	steps := op.OperandSpan(2)
	if steps.Len() == 0 {
		return op.Errorf(diag.InvalidOp, "scf.parallel has no dimension, but needs at least one")
	}
	for i := steps.Start; i < steps.End; i++ {
		if step, ok := op.Operand(i).Constant().(*ir.IntegerAttr); ok && step.Int64() <= 0 {
			return op.Errorf(diag.InvalidOp, "step %d of scf.parallel is %d, but must be positive", i-steps.Start, step.Int64())
		}
	}
	if err := startsWithResults(op); err != nil {
		return err
	}
	if err := bodyTakes(op, steps.Len(), c.Index(), typelist.Of()); err != nil {
		return err
	}
	reduce := op.Region(0).Entry().Last()
	reduced, results := typelist.Operands(reduce), typelist.Results(op)
	if reduced.Len() == results.Len() && !reduced.Equal(results) {
		return reduce.Errorf(diag.TypeMismatch, "scf.reduce combines %v, but the results of its scf.parallel are %v%s", reduced, results, reduced.Where(results))
	}
	return passes(op, reduce, reduced, "its results are", results)
}

// ragged reports whether a scf.parallel lacks a bound for some step, or a step
// for some bound. MLIR accepts that in generic form, though it means nothing.
func ragged(op *ir.Op) bool {
	sizes := op.OperandSegments()
	return sizes[0] != sizes[2] || sizes[1] != sizes[2]
}

func verifyReduce(_ *ir.Context, op *ir.Op) error {
	if len(op.Regions()) != op.NumOperands() {
		return op.Errorf(diag.InvalidOp, "scf.reduce needs a region for each operand, but has operands: %d, regions: %d",
			op.NumOperands(), len(op.Regions()))
	}
	for i, region := range op.Regions() {
		typ := op.Operand(i).Type()
		if args := region.Entry().Args(); len(args) != 2 || args[0].Type() != typ || args[1].Type() != typ {
			return op.Errorf(diag.TypeMismatch, "region %d of scf.reduce takes %v, but must take two of %v", i, typelist.Args(region.Entry()), typ)
		}
	}
	return nil
}

func verifyReduceReturn(_ *ir.Context, op *ir.Op) error {
	if found, want := op.Operand(0).Type(), op.Block().Args()[0].Type(); found != want {
		return op.Errorf(diag.TypeMismatch, "scf.reduce.return gives %v, but its region combines values of %v", found, want)
	}
	return nil
}

func verifyForall(c *ir.Context, op *ir.Op) error {
	rank := len(staticBounds(op, 0))
	if upper, steps := len(staticBounds(op, 1)), len(staticBounds(op, 2)); upper != rank || steps != rank {
		return op.Errorf(diag.InvalidOp, "scf.forall needs as many of each, but has lower bounds: %d, upper bounds: %d, steps: %d", rank, upper, steps)
	}
	for slot := range numBounds {
		dynamic := extent.CountDynamic(staticBounds(op, slot)...)
		if given := op.OperandSpan(slot).Len(); given != dynamic {
			return op.Errorf(diag.InvalidOp, "%q of scf.forall leaves %d of its values to operands, but %q has %d",
				op.Def().Properties[slot].Name, dynamic, op.Def().Operands[slot].Name, given)
		}
	}
	if err := verifyMapping(op, rank); err != nil {
		return err
	}
	if err := startsWithResults(op); err != nil {
		return err
	}
	return bodyTakes(op, rank, c.Index(), typelist.Results(op))
}

func verifyInParallel(_ *ir.Context, op *ir.Op) error {
	for nested := range op.Region(0).Entry().Ops() {
		if _, ok := Combining.Of(nested.Def()); !ok {
			return op.Errorf(diag.InvalidOp, "scf.forall.in_parallel holds %s, but may hold only tensor.parallel_insert_slice; move it into the body", nested.Name()).
				Notef(nested.Pos(), "it is here")
		}
		// Whether the nested op has its operands is for its own check to say.
		if nested.NumOperands() > 1 && (nested.Operand(1).Op() != nil || nested.Operand(1).Block() != op.Block()) {
			return nested.Errorf(diag.InvalidOp, "%s may write only into one of the shared_outs of its scf.forall", nested.Name())
		}
	}
	return nil
}
