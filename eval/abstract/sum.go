package abstract

import (
	"math"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/num/ranges"
)

// deepestSum is how many ops may lie between a carried value and what the next trip gets for it.
const deepestSum = 5

// boundSums narrows, at the head of a counted loop, the values to which each trip adds a bounded amount.
// The latest pass through the body must have stood for every trip.
func (m *machine) boundSums(body *ir.Block, c *counter, entry, head []value) {
	first, last, bounded := c.values().Signed()
	step, _, _ := c.step.Signed()
	if !bounded || !isModest(first) || !isModest(last) || step < 1 || c.unsigned && first < 0 {
		return
	}
	earlierTrips := (last - first) / step
	for i, carried := range body.Args()[1:] {
		if !isInteger(carried.Type()) {
			continue
		}
		least, most, ok := m.growth(body.Last().Operand(i), carried, deepestSum).Signed()
		if !ok || !isModest(least) || !isModest(most) {
			continue
		}
		least, most = min(least, 0)*earlierTrips, max(most, 0)*earlierTrips
		total := ranges.Signed(head[i].Width(), least, most)
		if low, high, _ := total.Signed(); low == least && high == most {
			head[i].Range = within(head[i].Meet(binary(num.Add, entry[i].Range, total)), carried.Type()).Range
		}
	}
}

// isModest keeps the product of a number and the difference of two more within 64 bits.
func isModest(n int64) bool { return -math.MaxInt32 <= n && n <= math.MaxInt32 }

// growth holds v minus start. It has no width if v is not start plus something.
func (m *machine) growth(v, start *ir.Value, depth int) ranges.Range {
	op, width := v.Op(), m.value(start).Width()
	if v == start {
		return word(width, 0)
	}
	if op == nil || depth == 0 {
		return ranges.Range{}
	}
	from := func(v *ir.Value) ranges.Range { return m.growth(v, start, depth-1) }
	switch op.Def() {
	case arith.Select:
		return from(op.Operand(1)).Join(from(op.Operand(2)))
	case scf.If:
		return from(op.Region(0).Entry().Last().Operand(v.Index())).Join(from(op.Region(1).Entry().Last().Operand(v.Index())))
	}
	operation, ok := scalarOperation(op, v.Index())
	if !ok || operation.Kind != num.Add && operation.Kind != num.Sub {
		return ranges.Range{}
	}
	sum, amount := from(op.Operand(0)), m.operand(op, 1)
	if sum.Width() == 0 && operation.Kind == num.Add {
		sum, amount = from(op.Operand(1)), m.operand(op, 0)
	}
	if sum.Width() == 0 || amount.Width() != width { // an arm that was not taken has no values
		return ranges.Range{}
	}
	return binary(operation.Kind, sum, amount.Range)
}
