package abstract

import (
	"slices"

	"github.com/assay/assay/dialect/affine"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

// region runs a region from a state, and returns the state in which control leaves it.
// What was learned inside is forgotten.
func (m *machine) region(region *ir.Region, entry state) state {
	if region.Empty() || !entry.live {
		return entry
	}
	mark := len(m.learned)
	var left state
	if block := region.Entry(); !region.SingleBlock() {
		left = m.flow(region, entry)
	} else if m.block(block, entry) {
		left = m.leaving(block)
	}
	m.unlearn(mark)
	left.witness = entry.witness
	return left
}

var yields = []*ir.OpDef{scf.Yield, affine.Yield, data.Yield, fail.Yield, function.Return, memref.AllocaScopeReturn}

// Yields reports whether op is known to hand all of its operands to the op around it.
func Yields(op *ir.Op) bool { return slices.Contains(yields, op.Def()) }

// leaving is the state in which the last op of a block hands its operands to the op around it.
func (m *machine) leaving(block *ir.Block) state {
	last, owner := block.Last(), block.Region().Owner()
	if last != nil && Yields(last) {
		return m.passing(last, operandsFrom(last, 0))
	}
	if owner.Def() != function.Func {
		return m.unknowns(owner.Results())
	}
	s := state{path: m.path}
	for _, t := range function.Type(owner).Results() {
		s.values = append(s.values, unknown(t))
	}
	return s
}

// arms runs one of the regions of op. take keeps the runs that go into the region of that number.
func (m *machine) arms(op *ir.Op, take func(arm int)) {
	m.spend(&m.spent.Branches, m.quotas.Branches)
	before, mark := m.path, len(m.learned)
	var after state
	survivors, survivor := 0, 0
	for i, region := range op.Regions() {
		if m.path = before; !m.glances || !region.Empty() {
			take(i)
		}
		if left := m.region(region, state{path: m.path}); left.live {
			after, survivors, survivor = m.join(after, left), survivors+1, i
		}
		m.unlearn(mark)
	}
	if after.witness = before.witness; survivors == 1 && !m.glances {
		m.path = before
		take(survivor)
		after.tested = m.tested
	}
	m.resume(op, after)
}

// ifElse runs an op with two regions. test keeps the runs in which its condition is as given.
func (m *machine) ifElse(op *ir.Op, test func(holds ranges.Range)) {
	m.arms(op, func(arm int) { test(truth(arm == 0)) })
}

func (m *machine) indexSwitch(op *ir.Op) {
	m.equate(op.Operand(0), op)
	var cases []ranges.Range
	for _, n := range op.Property(0).(*ir.DenseArrayAttr).Int64s() {
		cases = append(cases, m.index(n))
	}
	m.arms(op, func(arm int) { m.takeCase(op, cases, arm) })
}

// takeCase keeps the runs in which a switch goes to its nth target, of which the default is the first.
func (m *machine) takeCase(op *ir.Op, cases []ranges.Range, n int) {
	if n == 0 {
		m.otherwise(op, cases)
	} else {
		m.branchOn(op, cases[n-1])
	}
}
