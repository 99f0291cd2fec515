// Package rule holds the ops of a module to a team's own rules.
package rule

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/eval/abstract"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/predicate"
)

// A Rule is a condition that each op must meet.
type Rule struct {
	// Name is the code of the rule's diagnostics.
	Name     diag.Code
	Check    *predicate.Predicate
	Message  string
	Severity diag.Severity
	// Ops limits the rule to the ops with these names, unless it is empty.
	// The outermost module is checked only by a rule that names its op.
	Ops []string
	// Pos is where the rule was written, or diag.NoPos.
	Pos diag.Pos
}

// One rule may take so many steps on a whole module, which keeps its time in proportion to the input.
const (
	baseSteps  = 1 << 24
	stepsPerOp = 1 << 10
)

// Options configure [Check].
type Options struct {
	Analysis abstract.Options
	// Written has the names that rules see in the place of some symbols' own.
	Written map[string]string
	// Resolved, if not nil, is a copy of the module whose overloads are resolved. It tells the effects of functions.
	Resolved *ir.Op
}

// A run is what all goroutines share.
type run struct {
	Options
	c               *ir.Context
	rules           []Rule
	symbols         ir.Symbols
	effects         func() (*effects.Analysis, error)
	resolvedEffects func() (*effects.Analysis, error)
	budget          int64
	spent           []atomic.Int64 // for each rule
}

// An outcome is what one rule finds in the module itself, or in one op of its body.
type outcome struct {
	broken  diag.List
	failure *diag.Diagnostic
}

// Check returns a diagnostic for each op within a valid module and each rule that it breaks.
// A rule that cannot be evaluated gives one error instead.
func Check(ctx context.Context, c *ir.Context, module *ir.Op, rules []Rule, options Options) (diag.List, error) {
	r := &run{Options: options, c: c, rules: rules, budget: baseSteps, spent: make([]atomic.Int64, len(rules))}
	r.effects = sync.OnceValues(func() (*effects.Analysis, error) { return effects.Analyze(ctx, c, module) })
	r.resolvedEffects = sync.OnceValues(func() (*effects.Analysis, error) { return effects.Analyze(ctx, c, options.Resolved) })
	for range module.Walk() {
		r.budget += stepsPerOp
	}
	units := slices.AppendSeq([]*ir.Op{module}, module.Children())
	outcomes := make([][]outcome, len(units)) // nil for a unit with no finding
	err := parallel.Each(ctx, units, func() func(int, *ir.Op) error {
		w := newWorker(ctx, r)
		return func(i int, unit *ir.Op) (err error) {
			if unit == module {
				err = w.checkRoot(module)
			} else {
				err = w.check(unit)
			}
			outcomes[i], w.outcomes = w.outcomes, nil
			return err
		}
	})
	if err != nil {
		return nil, err
	}
	var found diag.List
	for i := range rules {
		found = append(found, r.findings(i, outcomes)...)
	}
	return found, nil
}

func (r *run) findings(index int, outcomes [][]outcome) (found diag.List) {
	// Which ops had their turn by then depends on scheduling, but whether the budget runs out does not.
	if rule := &r.rules[index]; r.spent[index].Load() > r.budget {
		return diag.List{diag.Errorf(rule.Pos, diag.InvalidRule,
			"rule %s takes more than %d steps on this module; simplify it, or name the ops that it is for", rule.Name, r.budget)}
	}
	for _, unit := range outcomes {
		if unit == nil {
			continue
		}
		if failure := unit[index].failure; failure != nil {
			return diag.List{failure}
		}
		found = append(found, unit[index].broken...)
	}
	return found
}

type worker struct {
	*run
	facts     facts
	evaluator predicate.Evaluator
	// applying has the indexes of the rules for each kind of op.
	applying map[*ir.OpDef][]int
	// unbilled has the steps of each rule that are not yet in spent.
	unbilled []int64
	// outcomes has that of each rule for the unit in hand, once any has a finding.
	outcomes []outcome
}

func newWorker(ctx context.Context, r *run) *worker {
	w := &worker{run: r, facts: facts{run: r, ctx: ctx}, applying: map[*ir.OpDef][]int{}, unbilled: make([]int64, len(r.rules))}
	w.evaluator.Facts, w.evaluator.Written = &w.facts, r.Written
	return w
}

func (w *worker) rulesFor(def *ir.OpDef) []int {
	indexes, met := w.applying[def]
	if !met {
		for i, rule := range w.rules {
			if len(rule.Ops) == 0 || slices.Contains(rule.Ops, def.Name) {
				indexes = append(indexes, i)
			}
		}
		w.applying[def] = indexes
	}
	return indexes
}

func (w *worker) checkRoot(module *ir.Op) error {
	for i := range w.rules {
		if slices.Contains(w.rules[i].Ops, module.Name()) {
			if err := w.apply(i, module); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *worker) check(unit *ir.Op) error {
	for op := range unit.Walk() {
		for _, i := range w.rulesFor(op.Def()) {
			if w.outcomes != nil && w.outcomes[i].failure != nil || w.spent[i].Load() > w.budget {
				continue
			}
			if err := w.apply(i, op); err != nil {
				return err
			}
			if w.unbilled[i] += int64(w.evaluator.Spent()); w.unbilled[i] > predicate.DefaultSteps {
				w.bill(i)
			}
		}
	}
	for i := range w.rules {
		w.bill(i)
	}
	return w.facts.ctx.Err()
}

func (w *worker) bill(i int) {
	if w.unbilled[i] > 0 {
		w.spent[i].Add(w.unbilled[i])
		w.unbilled[i] = 0
	}
}

func (w *worker) outcomeOf(i int) *outcome {
	if w.outcomes == nil {
		w.outcomes = make([]outcome, len(w.rules))
	}
	return &w.outcomes[i]
}

func (w *worker) apply(i int, op *ir.Op) error {
	rule := &w.rules[i]
	holds, err := w.evaluator.Holds(w.facts.ctx, rule.Check, op)
	var d *diag.Diagnostic
	switch {
	case w.facts.err != nil:
		return w.facts.err
	case err == nil && holds:
		return nil
	case err == nil:
		d = op.Errorf(rule.Name, "%s", rule.Message)
		found := w.outcomeOf(i)
		d.Severity, found.broken = rule.Severity, append(found.broken, d)
	case errors.Is(err, w.facts.ctx.Err()):
		return err
	default:
		d = op.Errorf(diag.InvalidRule, "rule %s cannot be evaluated on this %s: %v", rule.Name, op.Name(), err)
		w.outcomeOf(i).failure = d
	}
	if rule.Pos != diag.NoPos {
		d.Notef(rule.Pos, "the rule is here")
	}
	return nil
}
