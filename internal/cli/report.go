package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
)

// The exit statuses. When several inputs fail, the highest is the command's.
const (
	StatusOK          = 0
	StatusInput       = 1
	StatusUsage       = 2
	StatusBug         = 3
	StatusInterrupted = 130
)

// warnings are those of an input that passed. As an error, they keep their turn among the failures of others.
type warnings struct {
	diag.List
	sources *diag.Sources
}

// WarningsOf returns a module's warnings as an error that fails nothing, or nil.
func WarningsOf(m *assay.Module) error {
	return asWarnings(m.Warnings(), m.Sources())
}

// asWarnings returns a list as an error that fails nothing, or nil if there are none.
func asWarnings(list diag.List, sources *diag.Sources) error {
	if len(list) > 0 {
		return warnings{list, sources}
	}
	return nil
}

// Failures are the errors of several inputs, in their order; nil for one that passed.
type Failures []error

func (f Failures) Error() string { return errors.Join(f...).Error() }

// Err returns nil if every input passed.
func (f Failures) Err() error {
	if errors.Join(f...) == nil {
		return nil
	}
	return f
}

// Reported is the exit status of failures that have been shown already.
type Reported int

func (r Reported) Error() string { return fmt.Sprint("exit status ", int(r)) }

type rejection struct{ error }

// Reject makes err a fault of the input that has no position in it.
func Reject(err error) error { return rejection{err} }

// Report shows an error, and returns the exit status that it calls for.
func (p *Program) Report(err error) int {
	if err == nil {
		return StatusOK
	}
	if each, ok := errors.AsType[Failures](err); ok {
		status := StatusOK
		for _, err := range each {
			if status = max(status, p.Report(err)); status == StatusInterrupted {
				break
			}
		}
		return status
	}
	if status, ok := errors.AsType[Reported](err); ok {
		return int(status)
	}
	if found, ok := errors.AsType[warnings](err); ok {
		p.show(found.sources, found.List)
		return StatusOK
	}
	if found, ok := errors.AsType[*assay.Error](err); ok {
		p.show(found.Sources, found.Diagnostics)
		return StatusInput
	}
	if p.Findings != nil {
		p.Findings.Fail(err)
	}
	if errors.Is(err, context.Canceled) {
		fmt.Fprintln(os.Stderr, p.Name+": interrupted")
		return StatusInterrupted
	}
	fmt.Fprintln(os.Stderr, p.Name+":", diag.Printable(err.Error()))
	if bug, ok := errors.AsType[*assay.InternalError](err); ok {
		fmt.Fprintln(os.Stderr, "This is a bug in Assay. Please report it with the input and the output of --log-level=debug.")
		p.Logger().Debug("stack", "trace", string(bug.Stack))
		return StatusBug
	}
	if _, ok := errors.AsType[rejection](err); ok {
		return StatusInput
	}
	return StatusUsage
}

func (p *Program) show(sources *diag.Sources, list diag.List) {
	if p.Findings != nil {
		p.Findings.Add(sources, list)
		return
	}
	_ = diag.Renderer{Sources: sources, Color: p.useColor()}.Render(os.Stderr, list) // there is nowhere left to report a failure
}
