package abstract

import (
	"github.com/assay/assay/dialect/arith"
	indexes "github.com/assay/assay/dialect/index"
	"github.com/assay/assay/dialect/math"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/num/ranges"
)

// sharper bounds the result of an op whose expansion hides that it goes by the sign of an operand.
// It has no width for any other op.
func (m *machine) sharper(op *ir.Op) ranges.Range {
	var inexact num.IntPredicate
	switch op.Def() {
	case math.AbsI:
		return magnitude(m.operand(op, 0).Range)
	case arith.CeilDivSI, indexes.CeilDivS:
		inexact = num.SGT
	case arith.CeilDivUI, indexes.CeilDivU:
		inexact = num.UGT
	case arith.FloorDivSI, indexes.FloorDivS:
		inexact = num.SLT
	default:
		return ranges.Range{}
	}
	divisor := m.operand(op, 1).Range
	if inexact.IsSigned() && !part(divisor, num.SLT).IsEmpty() {
		return ranges.Range{}
	}
	return rounded(m.operand(op, 0).Range, divisor, inexact)
}

// part has the members of r that compare so with zero.
func part(r ranges.Range, predicate num.IntPredicate) ranges.Range { return side(r, predicate, always) }

func side(r ranges.Range, predicate num.IntPredicate, holds ranges.Range) ranges.Range {
	r, _ = ranges.Narrow(comparison(predicate, r.Width()), holds, r, word(r.Width(), 0))
	return r
}

func magnitude(r ranges.Range) ranges.Range {
	return part(r, num.SGE).Join(binary(num.Sub, word(r.Width(), 0), part(r, num.SLT)))
}

// rounded divides by a divisor that is not negative. It rounds away from zero
// where the dividend compares with zero as away says, and towards it elsewhere.
func rounded(dividend, divisor ranges.Range, away num.IntPredicate) ranges.Range {
	divide, inwards, outwards, one := num.DivS, num.Sub, num.Add, word(dividend.Width(), 1)
	if away == num.UGT {
		divide = num.DivU
	}
	if away == num.SLT {
		inwards, outwards = outwards, inwards
	}
	far := binary(outwards, binary(divide, binary(inwards, part(dividend, away), one), divisor), one)
	return far.Join(binary(divide, side(dividend, away, never), divisor))
}
