package abstract

import (
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

// survive keeps the runs in which an op that has been visited does not fail. Whether there are any
// is not known, and a failure is no mistake, so the witness stays behind.
func (m *machine) survive(op *ir.Op) {
	how := fail.Of(op, m.symbols)
	if !how.CanFail() {
		return
	}
	m.witnessed, m.leak = false, nil
	if how.Kind == fail.Always || op.Def() == fail.Panic {
		m.live = false
	}
	if reserved, ok := how.Value.(*ir.IntegerAttr); ok && how.Kind != fail.Ambiguous {
		result := op.Result(op.NumResults() - 1)
		if known := m.value(result); known.Range == ranges.Constant(known.Width(), reserved.Value()) {
			m.live = false
		} else if how.Kind == fail.False {
			m.define(result, value{Range: always})
		}
	}
}

// tryBody runs the body of a fail.try, and adds to the path ahead of it all that the body sets variables to.
func (m *machine) tryBody(body *ir.Region, before *path) state {
	if m.boxes == nil {
		return m.region(body, state{path: *before})
	}
	outer := m.boxes.sinceTry
	m.boxes.sinceTry = nil
	after := m.region(body, state{path: *before})
	before.variables, m.boxes.sinceTry = before.variables.join(m.boxes.sinceTry), outer.join(m.boxes.sinceTry)
	return after
}

// try runs the body of a fail.try, and each handler from what was known ahead of the body.
func (m *machine) try(op *ir.Op) {
	before := m.path
	after := m.tryBody(op.Region(0), &before)
	for _, handler := range op.Regions()[1:] {
		m.path, m.witnessed, m.leak = before, false, nil
		if left := m.region(handler, m.unknowns(handler.Entry().Args())); left.live {
			after = m.join(after, left)
		}
	}
	after.witness = before.witness
	m.resume(op, after)
}
