package affine

import (
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/ir"
)

// foldTrivialMap answers for a map whose one result is a number or an input.
func foldTrivialMap(c *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
	m := mapAt(op, 0)
	switch e := m.Results()[0]; {
	case len(m.Results()) > 1 || e.Size() > 0:
		return false
	case e.Kind() == ir.AffineConstant:
		results[0].Constant = c.IntAttr(c.Index(), e.Value())
	default:
		results[0].Value = op.Operand(e.Position(m.NumDims()))
	}
	return true
}

func simplifyExtreme(which extreme) func(*ir.Rewriter, *ir.Op) bool {
	return func(r *ir.Rewriter, op *ir.Op) bool {
		a, changed := narrowed(r.Context(), op, MapOf(op), which)
		if changed {
			op.SetProperty(0, a.Map)
			r.SetOperands(op, a.Operands)
		}
		return changed
	}
}

// trips is how often a loop is known to run.
type trips uint8

const (
	never trips = iota
	once
	unknown
)

func (l Loop) trips() trips {
	lower, hasLower := l.Lower.constant()
	upper, hasUpper := l.Upper.constant()
	switch known := hasLower && hasUpper; {
	case known && lower >= upper, l.spansNothing():
		return never
	case known && l.Step > 0 && uint64(upper-lower) <= uint64(l.Step):
		return once
	}
	return unknown
}

// spansNothing reports whether both bounds are the same results of the same operands.
func (l Loop) spansNothing() bool {
	return l.Lower.Map == l.Upper.Map && slices.Equal(l.Lower.Operands, l.Upper.Operands)
}

// needsNoLoop reports whether each dimension of a loop has one trip, and its body can stand alone.
func needsNoLoop(op *ir.Op, grid ...Loop) bool {
	return !slices.ContainsFunc(grid, func(loop Loop) bool { return loop.trips() != once }) && scf.MayInline(op)
}

// runOnce replaces a loop by its body at the first point.
func runOnce(r *ir.Rewriter, op *ir.Op, carried []*ir.Value, grid ...Loop) {
	r.Before(op)
	point := make([]*ir.Value, len(grid))
	for i, loop := range grid {
		first, _ := loop.Lower.constant()
		point[i] = arith.Int(&r.Builder, r.Context().Index(), first)
	}
	scf.Inline(r, op, op.Region(0).Entry(), append(point, carried...)...)
}

func simplifyFor(r *ir.Rewriter, op *ir.Op) bool {
	loop, ok := LoopOf(op)
	if !ok {
		return false
	}
	inits := op.OperandGroup(forInits)
	lower, newLower := narrowed(r.Context(), op, loop.Lower, greatest)
	upper, newUpper := narrowed(r.Context(), op, loop.Upper, least)
	switch {
	case newLower || newUpper:
		op.SetProperty(forLower, lower.Map)
		op.SetProperty(forUpper, upper.Map)
		r.SetOperands(op, slices.Concat(lower.Operands, upper.Operands, inits),
			int32(len(lower.Operands)), int32(len(upper.Operands)), int32(len(inits)))
	case loop.trips() == never:
		r.Replace(op, inits...)
	case needsNoLoop(op, loop):
		runOnce(r, op, inits, loop)
	default:
		return scf.TrimLoop(r, op)
	}
	return true
}

func simplifyParallel(r *ir.Rewriter, op *ir.Op) bool {
	c := r.Context()
	lower, upper, ok := parallelBounds(op)
	if !ok {
		return false
	}
	lower, newLower := tidied(c, op, lower)
	upper, newUpper := tidied(c, op, upper)
	if newLower || newUpper {
		op.SetProperty(parallelLower, lower.Map)
		op.SetProperty(parallelUpper, upper.Map)
		r.SetOperands(op, slices.Concat(lower.Operands, upper.Operands))
		return true
	}
	grid, _ := GridOf(c, op)
	switch reductions, ok := reductionsOf(c, op); {
	case ok && slices.ContainsFunc(grid, func(loop Loop) bool { return loop.trips() == never }):
		r.Replace(op, identities(&r.Builder, reductions)...)
	case ok && needsNoLoop(op, grid...):
		yield := op.Region(0).Entry().Last()
		r.Before(yield)
		for i, reduction := range reductions {
			yield.Use(i).Set(reduction.combine(&r.Builder, reduction.initial(&r.Builder), yield.Operand(i)))
		}
		runOnce(r, op, nil, grid...)
	default:
		return dropUnusedReductions(r, op)
	}
	return true
}

func dropUnusedReductions(r *ir.Rewriter, op *ir.Op) bool {
	var kept []int64
	dropped := make([]bool, op.NumResults())
	for i, kind := range integers(op, parallelReductions) {
		if dropped[i] = !op.Result(i).Used(); !dropped[i] {
			kept = append(kept, kind)
		}
	}
	if len(kept) == len(dropped) {
		return false
	}
	op.SetProperty(parallelReductions, integerArray(r.Context(), kept))
	scf.DropResults(r, op, dropped)
	return true
}

func simplifyIf(r *ir.Rewriter, op *ir.Op) bool {
	c, set := r.Context(), ConditionOf(op)
	sides, changed := tidied(c, op, sidesOf(c, op))
	var open []ir.AffineConstraint
	for i, side := range sides.Map.Results() {
		switch equality := set.Constraints()[i].Equality; {
		case side.Kind() != ir.AffineConstant:
			open = append(open, ir.AffineConstraint{Expr: side, Equality: equality})
		case side.Value() < 0 || equality && side.Value() > 0:
			take(r, op, op.Region(1))
			return true
		}
	}
	switch otherwise := op.Region(1).Entry(); {
	case len(open) == 0:
		take(r, op, op.Region(0))
	case changed || len(open) < len(set.Constraints()):
		op.SetProperty(0, c.IntegerSetAttr(sides.Map.NumDims(), sides.Map.NumSymbols(), open))
		r.SetOperands(op, sides.Operands)
	case op.NumResults() == 0 && otherwise != nil && otherwise.First() == otherwise.Last():
		r.EraseBlock(otherwise)
	default:
		return scf.TrimChoice(r, op)
	}
	return true
}

// take replaces a decided affine.if by one of its regions.
func take(r *ir.Rewriter, op *ir.Op, region *ir.Region) {
	if region.Empty() {
		r.Erase(op)
	} else {
		scf.Inline(r, op, region.Entry())
	}
}
