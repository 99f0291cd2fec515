package fold

import (
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/fold/partial"
	"github.com/assay/assay/internal/fold/remark"
	"github.com/assay/assay/ir"
)

// loopNames has the ops with regions that are remarked on if they stay, besides those that may diverge.
var loopNames = map[string]bool{"scf.for": true, "scf.parallel": true, "scf.forall": true, "affine.for": true, "affine.parallel": true}

// explain remarks on each call and loop that is left in a folded module.
func (m *moduleFolder) explain() {
	f, oracle := m.folder(), m.order.Oracle()
	for _, u := range m.live {
		f.begin(u, oracle)
		f.explainRegions(u.op)
	}
}

func (f *folder) explainRegions(parent *ir.Op) {
	for _, region := range parent.Regions() {
		if !region.Empty() && !region.SingleBlock() {
			for loop := range partial.Loops(region) {
				f.stays(loop.Entry, "the loop that this jump enters", f.evaluator.WhyLoop(loop), "")
			}
		}
	}
	for op := range parent.Children() {
		switch effects := op.Def().Effects; {
		case effects&ir.Calls != 0:
			f.stays(op, remark.Subject(op), f.evaluator.Why(op), f.whyNotInlined(op))
		case effects&ir.Diverges != 0 || loopNames[op.Name()]:
			f.stays(op, op.Name(), f.evaluator.Why(op), "")
		}
		if ordered(op) && !op.Has(ir.IsolatedFromAbove) {
			f.explainRegions(op)
		}
	}
}

func (f *folder) stays(op *ir.Op, subject string, why remark.Reason, more string) {
	f.log.Add(remark.Remark{Kind: why.Kind, Pos: op.Pos(), Message: subject + " stays, because " + why.Message + more, Cause: why.Cause})
}

func (f *folder) whyNotInlined(call *ir.Op) string {
	if call.Def() != function.Call {
		return ""
	}
	callee := f.module.units[f.module.symbols.Resolve(call, function.Callee(call))]
	if callee == nil || callee.callee.Function == nil {
		return ""
	}
	if obstacle := callee.callee.Obstacle(f.Context(), call); obstacle != "" {
		return "; it is not inlined, because " + obstacle
	}
	return "; it is not inlined, because that would add too much code"
}
