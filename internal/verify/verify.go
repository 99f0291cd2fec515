// Package verify checks that IR is well formed. It only reads, and is safe on
// anything that an ir.Builder can make. These are its invariants.
//
// Each op fits its definition:
//   - it has as many operands, results, regions and successors as the slots allow;
//   - its segment sizes, and the groups within a segment, add up;
//   - its types meet their constraints and the definition's type rules;
//   - its required properties are there, and every property is of its kind;
//   - each region has the blocks, arguments and terminator that its slot asks for;
//   - the checks of its traits pass, and so do its Verify, VerifyMetered, VerifySymbols, VerifyRegions and Sources.
//
// Blocks:
//   - a terminator, or any op with successors, is the last of its block;
//   - a block ends in a terminator or an unregistered op, unless it is the only
//     block of a region of an unregistered op or one with ir.NoTerminator;
//   - a successor is in the same region, is not the entry, and takes the types passed to it;
//   - a graph region has at most one block.
//
// Values:
//   - each has a type, and an operand is defined: not a placeholder, and not erased;
//   - an operand does not come from outside an op that is isolated from above;
//   - a definition dominates its uses. As in MLIR, order is free in a graph
//     region and in the single block of an unregistered op's region, and uses
//     directly in an unreachable block are exempt.
//
// Symbols:
//   - a symbol table has one block, in which no two ops have the same name;
//   - a symbol has a known visibility and no results, and its parent is a table or unregistered.
//
// A hook runs only on an op that fits its definition, whose operands are
// defined, and whose parent fits its own definition. A terminator's hooks may
// also rely on the parent's Verify. Other ops that a hook can reach may be invalid.
package verify

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// MaxErrors is the most errors that one run reports.
const MaxErrors = 100

// Op checks op and all that is nested in it. What is wrong comes back as a
// diag.List. If op has a parent, all that surrounds it is taken to be valid.
func Op(ctx context.Context, c *ir.Context, op *ir.Op) error {
	_, err := Structure(ctx, c, op)
	return err
}

// Structure is Op, and also tells which further checks apply.
func Structure(ctx context.Context, c *ir.Context, op *ir.Op) (Features, error) {
	first := &run{ctx: ctx, c: c, root: op}
	features, err := first.check()
	if first.excess.Load() > stepAllowance { // whether it is passed does not depend on scheduling, but where does
		return (&run{ctx: ctx, c: c, root: op, inOrder: true}).check()
	}
	return features, err
}

func (r *run) check() (Features, error) {
	w, op := walker{run: r}, r.root
	for outer := op.Parent(); outer != nil; outer = outer.Parent() {
		w.inTable = w.inTable || outer.Has(ir.SymbolTable)
	}
	if w.operandsDefined(op) {
		w.inParallel([]*ir.Op{op}, sound)
	}
	if w.aborted != nil {
		return Features{}, w.aborted
	}
	return w.features, Trim(w.found).Err()
}

// Trim sorts a list and cuts it to MaxErrors, giving up warnings before errors.
func Trim(found diag.List) diag.List {
	found.Sort()
	if len(found) > MaxErrors {
		slices.SortStableFunc(found, func(a, b *diag.Diagnostic) int { return cmp.Compare(a.Severity, b.Severity) })
		found = found[:MaxErrors]
		found.Sort()
		found[MaxErrors-1].Notef(diag.NoPos, "more errors follow; only the first %d are shown", MaxErrors)
	}
	return found
}

// run is what all the goroutines of one verification share.
type run struct {
	ctx     context.Context
	c       *ir.Context
	root    *ir.Op
	symbols ir.Symbols
	// excess counts the steps of metered checks, beyond those that are free.
	excess atomic.Int64
	// inOrder keeps to one goroutine.
	inOrder bool
}

// walker checks one op at a time, with all that it holds short of further
// isolated ops. It keeps its storage from one to the next.
type walker struct {
	*run
	scopes
	inTable  bool
	features Features
	sources  ir.SourceChecker

	found    diag.List
	failures int // counts the errors that were not kept, too
	aborted  error

	isolated          []*ir.Op // met, and waiting for the end of their parent's regions
	operands, results []ir.Span
}

// standing says how far the hooks of an op's children may rely on it.
type standing uint8

const (
	sound     standing = iota
	suspect            // it fits its definition, but no hook vouches for it
	malformed          // it does not fit its definition
)

// inParallel checks ops that share no values.
func (w *walker) inParallel(ops []*ir.Op, parent standing) {
	if w.inOrder && len(ops) > 1 {
		for i := 0; i < len(ops) && w.aborted == nil; i++ {
			w.inParallel(ops[i:i+1], parent)
		}
		return
	}
	found, features, shared, inTable := make([]diag.List, len(ops)), make([]Features, len(ops)), w.run, w.inTable
	err := parallel.Each(w.ctx, ops, func() func(int, *ir.Op) error {
		worker := &walker{run: shared, inTable: inTable}
		return func(i int, op *ir.Op) error {
			worker.sources = ir.SourceChecker{}
			worker.visit(op, parent)
			found[i], features[i], worker.found = worker.found, worker.features, nil
			return worker.aborted
		}
	})
	if w.aborted == nil {
		w.aborted = err
	}
	for i, list := range found {
		w.features.add(features[i])
		w.found = append(w.found, list...)
		w.failures += len(list)
	}
}

// visit checks an op and its regions, but not where its operands come from.
func (w *walker) visit(op *ir.Op, parent standing) {
	before := w.failures
	state := w.checkOp(op, parent)
	if state == sound && (op.Attrs() != nil || op.Has(ir.Symbol)) {
		w.passes(op, checkForeignAttrs(op))
	}
	if len(op.Regions()) > 0 {
		w.checkRegions(op, state)
	}
	if hook := op.Def().VerifyRegions; hook != nil && state == sound && w.failures == before && w.aborted == nil {
		defer ir.Blame("verifying", op.Name())
		_ = w.passes(op, hook(w.c, op)) && w.passes(op, w.sources.Check(w.c, op))
	}
}

func (w *walker) checkOp(op *ir.Op, parent standing) standing {
	def := op.Def()
	defer ir.Blame("verifying", def.Name)
	if fault := w.misfit(op); fault != nil {
		w.report(fault)
		return malformed
	}
	if w.features.note(op); op.Attrs() != nil {
		w.passes(op, checkOwnAttrs(w.c, op))
	}
	if len(op.Successors()) > 0 {
		w.checkEdges(op)
	}
	if def.Has(ir.Symbol) {
		w.checkSymbol(op)
	}
	if parent == malformed || parent == suspect && def.Has(ir.Terminator) {
		return suspect
	}
	for _, trait := range def.Traits {
		if trait.Check != nil && !w.passes(op, trait.Check(w.c, op)) {
			return suspect
		}
	}
	if def.Verify != nil && (w.cancelled() || !w.passes(op, def.Verify(w.c, op))) {
		return suspect
	}
	if def.VerifyMetered != nil && (w.cancelled() || !w.passesMetered(op)) {
		return suspect
	}
	if def.Sources != nil && def.VerifyRegions == nil {
		w.passes(op, w.sources.Check(w.c, op))
	}
	if def.VerifySymbols != nil && w.inTable {
		w.passes(op, def.VerifySymbols(w.c, op, &w.symbols))
	}
	return sound
}

// An expression is written once, but takes its steps at each op that it is for.
const (
	// freeSteps is how many each op may take, and stepAllowance how many more all may take together.
	freeSteps     = 1 << 11
	stepAllowance = 1 << 21
)

func (w *walker) passesMetered(op *ir.Op) bool {
	steps, err := op.Def().VerifyMetered(w.c, op)
	if steps > freeSteps && w.excess.Add(int64(steps-freeSteps)) > stepAllowance {
		w.aborted = diag.List{op.Errorf(diag.InputLimit,
			"with this %s, the constraints and semantics of the module's ops take over %d steps more than %d each; shorten them, or use assay.function",
			op.Name(), stepAllowance, freeSteps)}
		return false
	}
	return w.passes(op, err)
}

// cancelled is asked ahead of each Verify, since a user's may take long.
func (w *walker) cancelled() bool {
	if w.aborted == nil {
		w.aborted = w.ctx.Err()
	}
	return w.aborted != nil
}

// passes reports what a hook returned, if anything.
func (w *walker) passes(op *ir.Op, err error) bool {
	if err == nil {
		return true
	}
	if list, ok := errors.AsType[diag.List](err); ok {
		for _, d := range list {
			w.report(d)
		}
	} else if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		w.report(d)
	} else {
		w.report(op.Errorf(diag.InvalidOp, "%s: %v", op.Name(), err))
	}
	return false
}

func (w *walker) report(d *diag.Diagnostic) {
	w.failures++
	// One more than the most shows that there were more.
	if len(w.found) <= MaxErrors {
		w.found = append(w.found, d)
	}
}
