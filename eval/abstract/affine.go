package abstract

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/affine"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/num/ranges"
)

// formula is the inputs of a map or a set of op: its dimensions, and then its symbols.
type formula struct {
	*machine
	op       *ir.Op
	dims     int
	operands []*ir.Value
}

func (m *machine) formula(op *ir.Op, applied affine.Applied) formula {
	return formula{m, op, applied.Map.NumDims(), applied.Operands}
}

func (f formula) input(e *ir.AffineExpr) *ir.Value { return f.operands[e.Position(f.dims)] }

// largestFormula leaves out expressions that share their parts, and so are far larger than their text.
const largestFormula = 1024

func (f formula) valueOf(e *ir.AffineExpr) value {
	switch e.Kind() {
	case ir.AffineConstant:
		return value{Range: f.index(e.Value())}
	case ir.AffineDim, ir.AffineSymbol:
		return *f.value(f.input(e))
	default:
		if e.Size() > largestFormula {
			return unknown(f.c.Index())
		}
	}
	left, right := e.Operands()
	a, b := f.valueOf(left), f.valueOf(right)
	if operation, ok := f.wrapping(e); ok {
		return value{Range: ranges.Apply(operation, a.Range, b.Range), chosenBy: chosenThrough(operation, &a, &b)}
	}
	return within(f.divide(e.Kind(), a.Range, b.Range), f.c.Index())
}

func (f formula) wrapping(e *ir.AffineExpr) (*num.Operation, bool) {
	if e.Kind() == ir.AffineAdd {
		return &f.indexSum, true
	}
	return &f.indexProduct, e.Kind() == ir.AffineMul
}

func (f formula) divide(kind ir.AffineKind, dividend, given ranges.Range) ranges.Range {
	divisor := given.Meet(f.positive)
	switch {
	case given == f.index(0):
		f.report(f.op, diag.DivisionByZero, "a divisor in the map is always zero")
	case given.Meet(f.anySize).IsEmpty():
		f.report(f.op, diag.NegativeDivisor, "a divisor in the map is %v, but must be positive", given)
	case divisor != given:
		f.doubts++
	}
	switch kind {
	case ir.AffineCeilDiv:
		return rounded(dividend, divisor, num.SGT)
	case ir.AffineFloorDiv:
		return rounded(dividend, divisor, num.SLT)
	default:
		remainder := binary(num.RemS, dividend, divisor)
		low, high := remainder.Meet(f.anySize), binary(num.Add, remainder.Meet(f.negative), divisor)
		return low.Join(high).Meet(binary(num.RemU, f.anySize, divisor))
	}
}

// confine keeps the runs in which e lies within r.
func (f formula) confine(e *ir.AffineExpr, r ranges.Range, depth int) {
	if kind := e.Kind(); kind == ir.AffineDim || kind == ir.AffineSymbol {
		f.assume(f.input(e), r)
	} else if operation, ok := f.wrapping(e); ok && depth > 0 {
		left, right := e.Operands()
		a, b := f.valueOf(left).Range, f.valueOf(right).Range
		x, y := ranges.Narrow(operation, r, a, b)
		if x != a {
			f.confine(left, x, depth-1)
		}
		if y != b {
			f.confine(right, y, depth-1)
		}
	}
}

// extreme is the least or the greatest result of a map.
func (m *machine) extreme(op *ir.Op, kind num.Kind, applied affine.Applied) value {
	f, known := m.formula(op, applied), unknown(m.c.Index())
	for i, e := range applied.Map.Results() {
		if next := f.valueOf(e); i == 0 {
			known = next
		} else {
			known = within(binary(kind, known.Range, next.Range), m.c.Index())
		}
	}
	return known
}

func (m *machine) affineCounter(op *ir.Op, loop affine.Loop) counter {
	c := counter{lower: m.extreme(op, num.MaxS, loop.Lower), upper: m.extreme(op, num.MinS, loop.Upper), step: m.index(loop.Step)}
	if !m.glances {
		c.from, c.to = soleInput(loop.Lower), soleInput(loop.Upper)
	}
	return c
}

// soleInput returns the value that a map merely hands on, or nil.
func soleInput(applied affine.Applied) *ir.Value {
	if results := applied.Map.Results(); len(results) == 1 && (results[0].Kind() == ir.AffineDim || results[0].Kind() == ir.AffineSymbol) {
		return applied.Operand(results[0])
	}
	return nil
}

// visitAffine reports whether op is one of the affine ops that are common enough to be known directly.
func (m *machine) visitAffine(op *ir.Op) bool {
	switch op.Def() {
	case affine.Apply, affine.Min:
		m.define(op.Result(0), m.extreme(op, num.MinS, affine.MapOf(op)))
	case affine.Max:
		m.define(op.Result(0), m.extreme(op, num.MaxS, affine.MapOf(op)))
	case affine.Load:
		m.load(op, m.affineIndices(op))
	case affine.Store:
		m.store(op, m.affineIndices(op))
	case affine.If:
		m.ifElse(op, func(holds ranges.Range) { m.testSet(op, holds) })
	case affine.For:
		loop, ok := affine.LoopOf(op)
		if ok {
			m.counted(op, m.affineCounter(op, loop), m.passing(op, operandsFrom(op, op.NumOperands()-op.NumResults())))
		}
		return ok
	case affine.Parallel:
		loops, ok := affine.GridOf(m.c, op)
		var counters []counter
		for _, loop := range loops {
			counters = append(counters, m.affineCounter(op, loop))
		}
		if ok {
			m.grid(op, counters)
		}
		return ok
	default:
		return false
	}
	return true
}

func (m *machine) affineIndices(op *ir.Op) []value {
	indices := affine.AccessOf(op).Indices
	f, known := m.formula(op, indices), m.indices[:0]
	for _, e := range indices.Map.Results() {
		known = append(known, f.valueOf(e))
	}
	m.indices = known
	return known
}

// testSet keeps the runs in which the condition of an affine.if is as given.
func (m *machine) testSet(op *ir.Op, holds ranges.Range) {
	set := affine.ConditionOf(op)
	f := formula{m, op, set.NumDims(), op.Operands()}
	open, outcomes := make([]ir.AffineConstraint, 0, 4), make([]value, 0, 4)
	for _, constraint := range set.Constraints() {
		side, zero, test := f.valueOf(constraint.Expr), value{Range: f.index(0)}, comparison(num.SGE, f.indexWidth)
		if constraint.Equality {
			test.IntPredicate = num.EQ
		}
		switch outcome := ranges.Apply(test, side.Range, zero.Range); outcome {
		case never:
			m.live = m.live && holds == never
			return
		case always:
		default:
			open, outcomes = append(open, constraint), append(outcomes, value{Range: outcome, chosenBy: chosenThrough(test, &side, &zero)})
		}
	}
	m.live = m.live && (holds == always || len(open) > 0)
	for i, constraint := range open {
		switch m.decide(&outcomes[i]); {
		case holds == always && constraint.Equality:
			f.confine(constraint.Expr, f.index(0), deepestLesson)
		case holds == always:
			f.confine(constraint.Expr, f.anySize, deepestLesson)
		case len(open) == 1 && !constraint.Equality:
			f.confine(constraint.Expr, f.negative, deepestLesson)
		}
	}
}
