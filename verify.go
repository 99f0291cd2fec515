package assay

import (
	"context"
	"errors"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/builtin"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/eval/abstract"
	"github.com/assay/assay/internal/comptime"
	"github.com/assay/assay/internal/elaborate/overloads"
	"github.com/assay/assay/internal/verify"
	"github.com/assay/assay/ir"
)

// Verify runs every check, compile-time regions included, and reports all
// independent mistakes. If it finds nothing but warnings, it returns nil and
// [Module.Warnings] has them.
func (m *Module) Verify(ctx context.Context) error {
	var v verdict
	err := m.verify(ctx, &v)
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.verdict = v; err != nil {
		m.verdict = verdict{}
	}
	m.verified.Store(err == nil)
	return err
}

// verdict is what verifying a module leaves behind.
type verdict struct {
	warnings diag.List
	// resolved, if not nil, is a copy of the module whose overloads are resolved. It never changes.
	resolved *ir.Op
	// constants is nil if the module has no compile-time code.
	constants *comptime.Outcome
	// program has the functions compiled so far, or is nil.
	program *eval.Program
	// frozen, once [Compile] has set it, gives the copy that compiled functions run.
	frozen func() *Module
	// rewritten, if not nil, is the module as compile-time code has rewritten it. It is only copied.
	rewritten *ir.Op
}

func (m *Module) verify(ctx context.Context, v *verdict) error {
	c := m.context.ir
	features, err := m.verifyStructure(ctx)
	if err != nil {
		return err
	}
	if v.resolved, err = m.resolve(ctx, &features); err != nil {
		return err
	}
	err = m.phase(ctx, "ownership and effects", func() error {
		err := verify.Meaning(ctx, c, m.running(v), features)
		if v.resolved != nil {
			return trimmed(err)
		}
		return err
	})
	if err == nil && len(m.context.options.Hosts) > 0 {
		err = m.phase(ctx, "host functions", func() error { return eval.CheckHosts(c, m.running(v)) })
	}
	if err == nil && features.CompileTime {
		err = m.phase(ctx, "comptime", func() error { return m.runCompileTime(ctx, v) })
	}
	if err == nil {
		err = m.rewriteAtCompileTime(ctx, v)
	}
	if err != nil {
		return err
	}
	return m.phase(ctx, "warnings", func() error { return m.findWarnings(ctx, v) })
}

func (m *Module) runCompileTime(ctx context.Context, v *verdict) (err error) {
	options := comptime.Options{Limits: m.context.limits, Overrides: m.context.options.Limits, Evaluate: m.context.evaluate}
	if v.constants, err = comptime.Run(ctx, m.context.ir, m.running(v), m.programOf(v), options); err != nil {
		return err
	}
	if v.warnings = v.constants.Diagnostics; v.warnings.HasErrors() {
		return m.screen(v.warnings).Err()
	}
	return nil
}

func (m *Module) findWarnings(ctx context.Context, v *verdict) error {
	if !m.context.options.NoFaultSearch {
		found, err := abstract.Faults(ctx, m.context.ir, m.running(v), func() *eval.Program { return m.programOf(v) }, m.analysisOptions(v))
		if err != nil {
			return err
		}
		if v.resolved != nil {
			found = overloads.Distinct(found)
		}
		v.warnings = append(v.warnings, found...)
	}
	broken, err := m.checkRules(ctx, v)
	if err != nil {
		return err
	}
	if v.warnings = m.screen(slices.Concat(v.warnings, broken, copyOf(m.notices), m.context.loaded.notices())); v.warnings.HasErrors() {
		return v.warnings.Err()
	}
	m.linked.Restore(v.warnings)
	return nil
}

func (m *Module) verifyStructure(ctx context.Context) (features verify.Features, err error) {
	err = m.phase(ctx, "verify", func() (err error) {
		if m.op == nil {
			return errors.New("the module that was adopted is nil")
		}
		if m.op.Def() != builtin.Module {
			return m.op.Errorf(diag.InvalidOp, "the root of a module is %s, but must be %s", m.op.Name(), builtin.Module.Name)
		}
		features, err = verify.Structure(ctx, m.context.ir, m.op)
		return err
	})
	return features, err
}

func (m *Module) verifyOnce(ctx context.Context) error {
	if m.verified.Load() {
		return nil
	}
	return m.Verify(ctx)
}

// Warnings returns those of the latest verification, if that passed, in source order.
// A [diag.Renderer] shows them, given [Module.Sources].
func (m *Module) Warnings() diag.List {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.verdict.warnings)
}

// screen drops the warnings that are allowed, and makes errors of the rest if the context is strict.
func (m *Module) screen(found diag.List) diag.List {
	if len(found) == 0 {
		return nil
	}
	return m.context.options.sharpen(m.context.options.silence(found, m.op))
}

func (o *Options) silence(found diag.List, module *ir.Op) diag.List {
	allowed := verify.Allowances(module)
	return slices.DeleteFunc(found, func(d *diag.Diagnostic) bool {
		return d.Severity == diag.Warning && (slices.Contains(o.Allow, d.Code) || allowed.Covers(d))
	})
}

func (o *Options) sharpen(found diag.List) diag.List {
	for _, d := range found {
		if o.Strict {
			d.Severity = diag.Error
		}
	}
	return verify.Trim(found)
}

// wellFormed is the part of Verify that custom forms rely on.
func (m *Module) wellFormed(ctx context.Context) (bool, error) {
	if m.verified.Load() {
		return true, nil
	}
	_, err := m.verifyStructure(ctx)
	_, invalid := errors.AsType[*Error](err)
	return !invalid, err
}

// change runs a phase that takes valid IR to valid IR. It meets no compile-time code, only its results.
func (m *Module) change(ctx context.Context, phase string, run func() error) error {
	if err := m.verifyOnce(ctx); err != nil {
		return err
	}
	err := m.phase(ctx, phase, func() error {
		constants, rewritten := m.verdict.constants, m.verdict.rewritten
		if m.verdict.resolved != nil && rewritten == nil { // in place, so that the ops which a caller holds stay the module's
			if _, err := overloads.Run(context.WithoutCancel(ctx), m.context.ir, m.op); err != nil {
				return err
			}
		}
		if m.verdict = (verdict{warnings: m.verdict.warnings}); rewritten != nil {
			m.op = ir.NewBuilder(m.context.ir).Clone(rewritten)
		} else if constants != nil {
			constants.Substitute(m.context.ir, m.op)
		}
		return run()
	})
	if _, crashed := errors.AsType[*InternalError](err); crashed {
		m.verified.Store(false)
	}
	return err
}
