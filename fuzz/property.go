package fuzz

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/elaborate/stages"
	"github.com/assay/assay/ir"
)

// A property must hold of every valid program.
type property struct {
	name  string
	check func(context.Context, *subject) error
	// foreign is set if something other than Assay computes, which may choose other NaNs and approximations.
	foreign bool
}

// The properties that are not in a list, since they start from text that may be invalid.
const (
	validProperty   = "valid"
	mistakeProperty = "mistake"
)

func ownProperties() []property {
	return []property{
		{name: "warnings", check: drawsNoWarning},
		{name: "print", check: readsBack},
		{name: "heap", check: leaksNothing},
		{name: "fuel", check: spendsExactly},
		{name: "ranges", check: staysInRanges},
		{name: "fold", check: folds},
		{name: "lower", check: lowers},
		{name: "gas", check: paysGas},
	}
}

func drawsNoWarning(ctx context.Context, s *subject) error {
	m, err := s.twin(ctx)
	if err != nil {
		return err
	}
	if warnings := m.Warnings(); len(warnings) > 0 {
		return failf(invalid, "the program runs, but draws %s", diag.Renderer{Sources: m.Sources()}.Headline(warnings[0])).
			because(string(warnings[0].Code))
	}
	return nil
}

func readsBack(ctx context.Context, s *subject) error {
	for _, form := range []string{"custom", "generic"} {
		text, err := printed(ctx, s.module, form == "generic")
		if err != nil {
			return err
		}
		again, err := s.context.Parse(ctx, form+".mlir", text)
		if err != nil {
			return blame(err, invalid, "the "+form+" form does not parse")
		}
		if op := firstDifference(s.context.IR(), s.root, again.Op()); op != nil {
			return failf(differs, "%s changes when its %s form is read back", op.Name(), form).because(op.Name())
		}
	}
	return nil
}

// spendsExactly checks that the fuel of one run is enough for another, and that one unit less is not.
func spendsExactly(ctx context.Context, s *subject) error {
	spent := s.want.Spent
	limits := assay.Limits{Steps: &spent.Steps, Branches: &spent.Branches, Iterations: &spent.Iterations, Depth: &spent.Depth, Memory: &spent.Memory}
	twin, err := s.twin(ctx)
	if err != nil {
		return err
	}
	again, err := run(ctx, twin, entry, limits)
	if err != nil {
		return blame(err, faulted, fmt.Sprintf("with just the fuel that it spent, %+v, the program does not run", spent))
	}
	if again.Spent != spent {
		return failf(differs, "one run spends %+v, and the next %+v", spent, again.Spent)
	}
	if err := s.want.compare(again, "on a second run"); err != nil {
		return err
	}
	for _, quota := range []struct {
		limit *uint64
		code  diag.Code
	}{
		{limits.Steps, diag.StepQuota}, {limits.Branches, diag.BranchQuota}, {limits.Iterations, diag.IterationQuota},
		{limits.Depth, diag.DepthQuota}, {limits.Memory, diag.MemoryQuota},
	} {
		if *quota.limit == 0 {
			continue
		}
		*quota.limit--
		if _, err := run(ctx, s.module, entry, limits); err == nil {
			return failf(missed, "the program spends %+v, but also runs on %+v", s.want.Spent, spent).because(string(quota.code))
		} else if codeOf(err) != quota.code {
			return blame(err, faulted, "one unit short of its "+string(quota.code))
		}
		*quota.limit++
	}
	return nil
}

func folds(ctx context.Context, s *subject) error {
	start, err := s.declared(ctx)
	if err != nil {
		return err
	}
	folded := start.Clone()
	if err := folded.Fold(ctx); err != nil {
		return blame(err, refused, "folding")
	}
	root := folded.Op()
	if err := s.keptBy(ctx, folded, "folding"); err != nil {
		return err
	}
	if err := s.keepsExports(ctx, folded, root); err != nil {
		return err
	}
	twice := folded.Clone()
	if err := twice.Fold(ctx); err != nil {
		return blame(err, refused, "folding again")
	}
	if op := firstDifference(s.context.IR(), root, twice.Op()); op != nil {
		return failf(differs, "folding the folded program changes it, first at %s", op.Name())
	}
	return nil
}

func lowers(ctx context.Context, s *subject) error {
	start, err := s.declared(ctx)
	if err != nil {
		return err
	}
	checked := s.root
	for _, stage := range assay.Stages() {
		if !s.hasData && isForData(stage) {
			continue
		}
		lowered, step := start.Clone(), "the stage "+stage.Name
		if err := lowered.Lower(ctx, stage.Name); err != nil {
			return blame(err, refused, "in "+step)
		}
		if root := lowered.Op(); firstDifference(s.context.IR(), checked, root) != nil {
			if err := s.keptBy(ctx, lowered, step); err != nil {
				return err
			}
			if err := s.gainsNoEffect(ctx, checked, root, excusedIn(stage), step); err != nil {
				return err
			}
			checked = root
		}
	}
	return nil
}

// isForData is true of a stage that lowering skips in a module without data.
func isForData(stage assay.Stage) bool {
	return stage.Name != stages.Drops && slices.ContainsFunc(stages.All, func(s stages.Stage) bool { return s.Name == stage.Name })
}

// A Transformation is a pass of yours. Its output must verify, and must return and print what its input does.
type Transformation struct {
	// Name is one word, which starts the signature of each finding.
	Name string
	// Apply changes m, whose types and attributes belong to c, in place. Several goroutines call it
	// at once, each on its own module. An error, a panic or the end of ctx is a finding.
	Apply func(ctx context.Context, c *ir.Context, m *assay.Module) error
}

func (t Transformation) check(ctx context.Context, s *subject) error {
	m := s.module.Clone()
	if err := t.Apply(ctx, s.context.IR(), m); err != nil {
		return blame(err, refused, t.Name+" fails")
	}
	if firstDifference(s.context.IR(), s.root, m.Op()) == nil {
		return errUnchanged
	}
	return s.keptBy(ctx, m, t.Name)
}

// isFound checks that the mistake is the one error of its phase, and that no earlier phase has any.
func (m *Mistake) isFound(ctx context.Context, options assay.Options) error {
	options.NoFaultSearch = false
	phase := PhaseParse
	module, err := assay.New(options).Parse(ctx, "mistake.mlir", m.Text)
	if err == nil && m.Phase != phase {
		phase, err = PhaseVerify, module.Verify(ctx)
	}
	if err == nil && m.Phase != phase {
		phase = PhaseEval
		_, err = run(ctx, module, entry, assay.Limits{})
	}
	var got []string
	if found, ok := errors.AsType[*assay.Error](err); ok {
		for _, d := range found.Diagnostics {
			if d.Severity == diag.Error {
				got = append(got, fmt.Sprintf("%s on line %d", d.Code, found.Sources.Position(d.Pos).Line))
			}
		}
	} else if err != nil {
		return blame(err, refused, "looking for "+m.Name)
	}
	want := fmt.Sprintf("%s on line %d", m.Code, m.Line)
	if phase == m.Phase && slices.Equal(got, []string{want}) {
		return nil
	}
	f := failf(missed, "%s must report only %s, but %s reports [%s]", m.Phase, want, phase, strings.Join(got, ", "))
	f.clue = m.Name
	return f
}
