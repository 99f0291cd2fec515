package affine

import (
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

func expandExtreme(which extreme) func(*ir.Expansion, *ir.Op) bool {
	return func(x *ir.Expansion, op *ir.Op) bool {
		x.Replace(op, calculator{x}.extreme(which, MapOf(op)))
		return true
	}
}

// become replaces op by one of scf that has the same results and the same blocks.
// end builds what takes the place of each affine.yield.
func become(x *ir.Expansion, op *ir.Op, def *ir.OpDef, spec *ir.Spec, end func(yielded []*ir.Value)) {
	for _, old := range op.Regions() {
		region := x.NewRegion(def)
		spec.Regions = append(spec.Regions, region)
		if block := old.Entry(); block != nil {
			block.MoveTo(region, nil)
			end(prim.Retire(x, block.Last()))
			x.Before(op)
		}
	}
	spec.Results = ir.TypesOf(op.Results())
	x.Replace(op, x.Build(def, spec).Results()...)
}

// chargeIterations makes each run of a loop's body pay, as the loop that it expands to will not.
func chargeIterations(x *ir.Expansion, loop *ir.Op) {
	x.AtStart(loop.Region(0).Entry())
	prim.Spend(x, prim.Iteration)
	x.Before(loop)
}

func expandFor(x *ir.Expansion, op *ir.Op) bool {
	loop, ok := LoopOf(op)
	if !ok {
		return false
	}
	k := calculator{x}
	bounds := []*ir.Value{k.extreme(greatest, loop.Lower), k.extreme(least, loop.Upper), k.int(loop.Step)}
	chargeIterations(x, op)
	become(x, op, scf.For, &ir.Spec{Operands: append(bounds, op.OperandGroup(forInits)...)}, yieldWith(x))
	return true
}

func yieldWith(x *ir.Expansion) func([]*ir.Value) {
	return func(yielded []*ir.Value) { x.Op(scf.Yield, yielded...) }
}

func expandIf(x *ir.Expansion, op *ir.Op) bool {
	prim.Spend(x, prim.Branch)
	k := calculator{x}
	var all *ir.Value
	for i, side := range k.results(sidesOf(x.Context(), op)) {
		predicate := num.SGE
		if ConditionOf(op).Constraints()[i].Equality {
			predicate = num.EQ
		}
		if holds := k.compareToZero(predicate, side); all == nil {
			all = holds
		} else {
			all = k.build(arith.AndI, all, holds)
		}
	}
	become(x, op, scf.If, &ir.Spec{Operands: []*ir.Value{all}}, yieldWith(x))
	return true
}

func expandParallel(x *ir.Expansion, op *ir.Op) bool {
	grid, complete := GridOf(x.Context(), op)
	reductions, ok := reductionsOf(x.Context(), op)
	if !complete || !ok {
		return false
	}
	k := calculator{x}
	var lowers, uppers, steps []*ir.Value
	for _, loop := range grid {
		lowers, uppers = append(lowers, k.extreme(greatest, loop.Lower)), append(uppers, k.extreme(least, loop.Upper))
		steps = append(steps, k.int(loop.Step))
	}
	if len(grid) == 0 { // such a grid has one point
		lowers, uppers = []*ir.Value{k.int(0)}, []*ir.Value{k.int(1)}
		steps = uppers
		x.AddArgs(op.Region(0).Entry(), x.Context().Index())
	}
	rank := int32(len(steps))
	spec := &ir.Spec{
		Operands:        slices.Concat(lowers, uppers, steps, identities(&x.Builder, reductions)),
		OperandSegments: []int32{rank, rank, rank, int32(len(reductions))},
	}
	chargeIterations(x, op)
	become(x, op, scf.Parallel, spec, func(yielded []*ir.Value) {
		regions := make([]*ir.Region, len(reductions))
		for i, r := range reductions {
			regions[i] = r.region(&x.Builder)
		}
		x.Build(scf.Reduce, &ir.Spec{Operands: yielded, Regions: regions})
	})
	return true
}
