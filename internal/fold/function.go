package fold

import (
	"slices"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/internal/fold/partial"
	"github.com/assay/assay/internal/fold/remark"
	"github.com/assay/assay/ir"
)

// largeFunction is the number of ops from which a function's first analysis is all but sure to find something.
// It then goes first, so that one sweep clears up after both the source and the facts.
const largeFunction = 4096

// function folds a func.func until nothing more changes, and reports whether anything did.
func (f *folder) function(u *unit, oracle effects.Oracle) (changed bool, err error) {
	body := u.op.Region(0)
	if body.Empty() {
		return false, nil
	}
	f.begin(u, oracle)
	u.results, u.arguments, u.passes = nil, nil, nil
	changed = !u.folded && body.Unit().NumOps() > largeFunction && f.applyFacts(f.analyze(nil))
	u.folded = true
	changed = f.settle(body, func(first, exhausted bool) bool { return f.lookFurther(body, first, exhausted) }) || changed
	f.unit = nil
	changed = f.foldInner() || changed
	return changed, f.err
}

func (f *folder) begin(u *unit, oracle effects.Oracle) {
	f.unit, f.effects, f.log = u, oracle, u.log
	f.evaluator.Setting = partial.Setting{
		Function: u.op, Ledger: &u.ledger, Program: f.module.program, Symbols: f.module.symbols, Effects: oracle,
		Quotas: f.module.Limits.Over(eval.DefaultLimits()), Remarks: u.log,
		Reach: func(callee *ir.Op) (int, bool) { return f.module.reachBelow(u.level, callee) },
	}
}

// settled returns the unit of a callee that holds still while the present function is folded, or else nil.
func (f *folder) settled(callee *ir.Op) *unit {
	if u := f.module.units[callee]; u != nil && u.level < f.unit.level {
		return u
	}
	return nil
}

// lookFurther runs what a sweep cannot do op by op. Each part leaves work for the sweep,
// and the dearest waits until the rest has none, but for the first time.
// exhausted says that nothing has changed since it last found nothing.
func (f *folder) lookFurther(body *ir.Region, first, exhausted bool) (changed bool) {
	changed = f.evaluator.Slices() // each round makes the ledger afresh
	if exhausted && !changed {
		return false
	}
	changed = f.forwarder.Function(f.quiet, body, f.effects, f.log) || changed
	if !changed && f.inlineCalls() {
		return true
	}
	if first || !changed {
		facts := f.analyze(nil)
		f.unit.results = slices.Clone(facts.Results)
		changed = f.applyFacts(facts) || changed
		changed = f.shapeCarried(facts) || changed
	}
	return changed
}

// other folds something like a function, knowing nothing of its callers.
func (f *folder) other(op *ir.Op) error {
	for _, body := range op.Regions() {
		if !body.Empty() {
			f.settle(body, func(_, _ bool) bool { return false })
			f.foldInner()
		}
	}
	return f.err
}

// foldInner folds what the last sweep found nested, but for the functions, which have turns of their own.
func (f *folder) foldInner() (changed bool) {
	before := f.edits
	for _, op := range slices.Clone(f.inner) {
		if op.Def() != function.Func && op.Block() != nil && f.err == nil {
			f.err = f.other(op)
		}
	}
	return f.edits != before
}

// settle takes turns between a sweep and further work, and reports whether either changed anything.
func (f *folder) settle(body *ir.Region, further func(first, exhausted bool) bool) (changed bool) {
	unit := body.Unit()
	elaborate.InsertDrops(f.Context(), body, false) // rewrites keep no scopes
	f.entry, f.rewrites, f.constrained, f.pruned = body.Entry(), 0, false, false
	exhausted := false
	for round, counted := 0, 0; round < mostRounds; round++ {
		if size := unit.NumOps() + unit.NumValues(); round == 0 || f.grew {
			f.rewrites, counted, f.grew = f.rewrites+rewritesPerOp*(size-counted), size, false
		}
		f.sweep(body)
		if f.stopped() {
			changed = true
			break
		}
		exhausted = !f.frozen && !further(round == 0, exhausted && !f.changed)
		if exhausted && !f.changed {
			if !f.constrained || !f.quiet.Mend(body) {
				return changed
			}
			exhausted = false // mending has expanded some ops
		}
		changed, f.pruned = true, f.pruned && exhausted
		f.edits++
	}
	f.quiet.Mend(body)
	return changed
}

// inlineCalls inlines the calls that the survey counted, and no others, which keeps growth within its bound.
func (f *folder) inlineCalls() (changed bool) {
	found := f.module.byMember[f.unit.op]
	if found == nil {
		found = f.module.read(f.unit.op)
	}
	for _, use := range slices.Backward(found.sites) {
		callee := f.settled(use.symbol)
		if callee == nil || !callee.inlines || use.op.Block() == nil || use.op.Isolation() != f.unit.op || callee.callee.Obstacle(f.Context(), use.op) != "" {
			continue
		}
		if f.log != nil {
			f.log.Addf(remark.Inlined, use.op, "is inlined")
		}
		callee.callee.Inline(f.quiet, use.op)
		changed, f.grew = true, true
	}
	return changed
}
