package assay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"time"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/internal/verify"
)

// An Error holds what one phase found wrong with the input. [errors.As] also
// reaches the [*diag.Diagnostic] of its first error.
type Error struct {
	Diagnostics diag.List // in source order; at least one is an error, and others may be warnings
	Sources     *diag.Sources
}

// Error gives the first error with its position, and counts the rest.
func (e *Error) Error() string {
	text := diag.Renderer{Sources: e.Sources}.Headline(e.first())
	if rest := len(e.Diagnostics) - 1; rest > 0 {
		text += fmt.Sprintf(" (and %d more)", rest)
	}
	return text
}

func (e *Error) first() *diag.Diagnostic {
	return e.Diagnostics[max(0, slices.IndexFunc(e.Diagnostics, func(d *diag.Diagnostic) bool { return d.Severity == diag.Error }))]
}

// Unwrap gives the first error, and the whole list.
func (e *Error) Unwrap() []error { return []error{e.first(), e.Diagnostics} }

// Render writes every diagnostic as the command line shows it.
func (e *Error) Render(w io.Writer, color bool) error {
	return diag.Renderer{Sources: e.Sources, Color: color}.Render(w, e.Diagnostics)
}

// An InternalError is a panic in Assay or in a dialect's hook. The module that was
// being changed may no longer be valid.
type InternalError struct {
	Module  string
	Phase   string // such as "fold"
	Unit    string // such as "@main", or empty if no one function was at work
	Message string
	Stack   []byte
}

func (e *InternalError) Error() string {
	where := e.Module
	if e.Unit != "" {
		where = e.Unit + " in " + where
	}
	return fmt.Sprintf("internal error during %s of %s: %s", e.Phase, where, e.Message)
}

// phase runs one step on the module, times it, and gives its failure a public type.
func (m *Module) phase(ctx context.Context, name string, run func() error) error {
	return m.phaseOn(ctx, name, "", run)
}

// phaseOn is phase for a step that works on one function.
func (m *Module) phaseOn(ctx context.Context, name, unit string, run func() error) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	if log := m.context.options.Logger; log != nil {
		start := time.Now()
		defer func() { log.Debug("finished", "phase", name, "module", m.name, "elapsed", time.Since(start)) }()
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = &parallel.PanicError{Unit: unit, Message: fmt.Sprint(cause), Stack: debug.Stack()}
		}
		if err != nil {
			err = m.publish(name, err)
		}
	}()
	return run()
}

func (m *Module) publish(phase string, err error) error {
	if crash, ok := errors.AsType[*parallel.PanicError](err); ok {
		return &InternalError{Module: m.name, Phase: phase, Unit: crash.Unit, Message: crash.Message, Stack: crash.Stack}
	}
	list, ok := errors.AsType[diag.List](err)
	if !ok {
		d, ok := errors.AsType[*diag.Diagnostic](err)
		if !ok {
			return err
		}
		list = diag.List{d}
	}
	for _, d := range list {
		if d.Pos == diag.NoPos && m.source != nil {
			d.Pos = m.source.Pos(0) // at least name the file
		}
	}
	list = verify.Trim(list)
	m.linked.Restore(list)
	return &Error{Diagnostics: list, Sources: m.context.ir.Sources()}
}
