package fold

import (
	"context"

	"github.com/assay/assay/eval/abstract"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/fold/forward"
	"github.com/assay/assay/internal/fold/partial"
	"github.com/assay/assay/internal/fold/remark"
	"github.com/assay/assay/internal/scratch"
	"github.com/assay/assay/ir"
)

// These caps keep folding linear even under hooks that undo each other. Real
// functions settle in three or four rounds, with about one rewrite for each op.
const (
	mostRounds    = 64
	rewritesPerOp = 64
)

// cancelInterval is how many ops are looked at between polls of the context.
const cancelInterval = 1024

// folder folds one function at a time, and carries its storage to the next.
//
// A round sweeps the function once in dominance order, so that an op is met
// after its operands have been folded. Ops that a rewrite touches behind the
// sweep go on a worklist, which is then drained. Rounds repeat until one
// changes nothing.
type folder struct {
	rules
	ctx context.Context
	err error

	module  *moduleFolder
	unit    *unit // nil in what is no func.func
	effects effects.Oracle

	quiet     *ir.Rewriter // for changes between sweeps
	evaluator *partial.Evaluator
	forwarder forward.Forwarder
	analyzer  *abstract.Analyzer

	visits, edits int
	rewrites      int // how many may still be made
	changed, grew bool
	frozen        bool // some graph is, so blocks may be unreachable
	pruned        bool // nothing has changed since the body was
	constrained   bool // some op limits where its operands come from

	work        worklist
	expressions expressions
	entry       *ir.Block // where constants go
	lastHoisted *ir.Op
	nodes       []*node      // by block ID, for the regions that have jumps
	live        []bool       // by value ID; all false outside prune
	marked      []*ir.Value  // prune's storage
	graphs      []*ir.Region // those that the sweep met with several blocks
	inner       []*ir.Op     // the functions that are nested in this one
}

func newFolder(m *moduleFolder) *folder {
	f := &folder{ctx: m.ctx, module: m, quiet: ir.NewRewriter(m.c, nil)}
	f.touched = f.work.touch
	f.Rewriter = ir.NewRewriter(m.c, f.touched)
	f.evaluator = partial.NewEvaluator(m.ctx, f.Rewriter)
	f.analyzer = abstract.NewAnalyzer(m.c, m.symbols, abstract.Options{Limits: m.Limits, Results: f.resultsOf})
	return f
}

func (f *folder) sweep(body *ir.Region) {
	unit := body.Unit()
	if f.unit != nil {
		f.unit.ledger.NewRound()
	}
	f.changed, f.lastHoisted, f.inner, f.graphs = false, nil, f.inner[:0], f.graphs[:0]
	f.nodes, f.frozen = scratch.Zeroed(f.nodes, unit.NumBlocks()), false
	f.work.reset(unit.NumOps())
	f.expressions.reset(unit)
	f.sweepRegion(body)
	swept := f.changed
	f.changed = false
	f.drain()
	for _, region := range f.graphs {
		f.changed = !f.stopped() && f.threadJumps(region) || f.changed
	}
	f.pruned, f.changed = !f.changed && !f.frozen, f.changed || swept
}

// stopped is asked only between rewrites, where the IR is valid.
func (f *folder) stopped() bool {
	if f.visits++; f.visits%cancelInterval == 0 && f.err == nil {
		f.err = f.ctx.Err()
	}
	return f.err != nil || f.rewrites <= 0
}

func (f *folder) sweepRegion(region *ir.Region) {
	switch {
	case region.Empty():
	case region.SingleBlock():
		scope := f.expressions.newScope()
		f.expressions.enter(scope)
		f.sweepBlock(region.Entry(), scope)
		f.expressions.leave(scope)
	default:
		f.graphs = append(f.graphs, region)
		f.sweepGraph(region)
	}
}

// sweepBlock goes on from the last op that it kept, so it also meets what a rewrite leaves in an op's place.
func (f *folder) sweepBlock(block *ir.Block, scope scope) {
	var kept *ir.Op
	for op := block.First(); op != nil && !f.stopped(); {
		following := op.Next()
		switch {
		case !f.sweepOp(op, scope):
			kept, op = op, op.Next()
		case kept == nil:
			op = block.First()
		case kept.Block() == block:
			op = kept.Next()
		case following != nil && following.Block() == block: // a hook erased the op before its own
			op = following
		default:
			return
		}
	}
}

// sweepOp reports whether it changed, moved or erased op.
func (f *folder) sweepOp(op *ir.Op, scope scope) bool {
	if f.improve(op) {
		return true
	}
	switch {
	case len(op.Regions()) == 0:
		if f.reuse(op, scope) || len(op.Successors()) > 0 && f.followJump(op, scope) {
			return true
		}
	case op.Has(ir.SealedRegions):
	case op.Has(ir.IsolatedFromAbove) || !ordered(op):
		f.inner = appendFunctions(f.inner, op)
	default:
		for _, region := range op.Regions() {
			f.sweepRegion(region)
		}
		if f.improve(op) {
			return true
		}
	}
	if f.unit != nil && f.evaluator.Op(op) {
		f.changed = true
		return true
	}
	f.constrained = f.constrained || op.Def().Sources != nil
	f.work.pass(op)
	return false
}

// improve applies one rewrite that needs no knowledge of where op stands, if there is any.
func (f *folder) improve(op *ir.Op) bool {
	block, jumps := op.Block(), len(op.Successors()) > 0
	switch {
	case !op.Used() && f.effects.Discardable(op):
		if f.log != nil && op.Def().Effects&(ir.Calls|ir.Nested) != 0 {
			f.log.Addf(remark.Folded, op, "is removed, since it has no effect and its results are unused")
		}
		for nested := range op.Walk() {
			f.queueArgsOf(nested)
		}
		f.Erase(op)
	case op.Has(ir.ConstantLike):
		if !f.hoist(op) {
			return false
		}
	case !f.apply(op):
		return false
	case jumps:
		f.relink(block)
	}
	f.changed = true
	f.rewrites--
	return true
}

// reuse replaces op by an equal one that dominates it, if there is any.
func (f *folder) reuse(op *ir.Op, scope scope) bool {
	if !effects.MayRepeat(op) || op.Has(ir.ConstantLike) {
		return false
	}
	earlier := f.expressions.find(op, scope)
	if earlier == nil || !f.effects.Repeats(op) {
		return false
	}
	if f.log != nil {
		f.log.Addf(remark.Folded, op, "repeats the one that gives %s", f.show(earlier.Result(0)))
	}
	f.replaceBy(op, earlier)
	return true
}

func (f *folder) replaceBy(op, twin *ir.Op) {
	for i := range op.NumResults() {
		f.ReplaceUses(op.Result(i), twin.Result(i))
	}
	f.Erase(op)
	f.changed = true
}

// hoist keeps one of each constant, at the start of the function. It reports whether op had to go.
func (f *folder) hoist(op *ir.Op) bool {
	if twin := f.expressions.find(op, everywhere); twin != nil {
		if twin != op {
			f.replaceBy(op, twin)
		}
		return twin != op
	}
	place := f.entry.First()
	if f.lastHoisted != nil && f.lastHoisted.Block() != nil {
		place = f.lastHoisted.Next()
	}
	f.lastHoisted = op
	f.work.pass(op)
	op.MoveTo(f.entry, place)
	return place != op
}

func (f *folder) drain() {
	for !f.stopped() {
		switch op, block := f.work.next(); {
		case op != nil:
			f.revisit(op)
		case block != nil:
			f.replaceFixedArgs(block)
			f.eraseUnusedArgs(block)
		default:
			return
		}
	}
}

func (f *folder) revisit(op *ir.Op) {
	block := op.Block()
	if block == nil {
		return
	}
	if op.Parent().Has(ir.SealedRegions) {
		op, block = op.Parent(), op.Parent().Block()
	}
	f.queueArgsOf(op)
	for _, region := range op.Regions() {
		if !region.Empty() && region.Entry().Last() != nil {
			f.queueArgsOf(region.Entry().Last())
		}
	}
	improved := f.improve(op)
	if improved && op.Block() != nil {
		f.work.touch(op)
	}
	if op.Has(ir.Terminator) {
		for _, to := range block.Successors() {
			f.queueJoin(to)
		}
	}
	// The op around this one may have lost an effect, or the use of an argument.
	if region := block.Region(); (improved || op.Has(ir.Terminator)) && region != f.entry.Region() {
		f.work.add(region.Owner(), enclosing)
	}
}
