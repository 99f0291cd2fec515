// Command assay verifies MLIR, evaluates it, folds it and emits LLVM IR.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
)

// The exit statuses. When several inputs fail, the highest is the command's.
const (
	statusOK          = 0
	statusInput       = 1
	statusUsage       = 2
	statusBug         = 3
	statusInterrupted = 130
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(run(ctx, os.Args[1:]))
}

func run(ctx context.Context, args []string) (status int) {
	var a app
	defer func() {
		if cause := recover(); cause != nil {
			status = a.report(&assay.InternalError{Module: "assay", Phase: "the command line", Message: fmt.Sprint(cause), Stack: debug.Stack()})
		}
	}()
	root := a.rootCommand()
	root.SetArgs(args)
	if onTerminal() {
		a.status.terminal = os.Stderr
	}
	status = a.report(root.ExecuteContext(ctx))
	// A profile matters most when a quota ran out or the user lost patience.
	if a.profilePath != "" && status != statusUsage {
		status = max(status, a.report(writeOutput(a.profilePath, a.profile.Write)))
	}
	return status
}

// warnings are those of an input that passed. As an error, they keep their turn among the failures of others.
type warnings struct {
	diag.List
	sources *diag.Sources
}

func warningsOf(m *assay.Module) error {
	if list := m.Warnings(); len(list) > 0 {
		return warnings{list, m.Sources()}
	}
	return nil
}

// failures are the errors of several inputs, in their order; nil for one that passed.
type failures []error

func (f failures) Error() string { return errors.Join(f...).Error() }

// err returns nil if every input passed.
func (f failures) err() error {
	if errors.Join(f...) == nil {
		return nil
	}
	return f
}

// A rejection is a fault of the input that has no position in it.
type rejection struct{ error }

// report shows an error, and returns the exit status that it calls for.
func (a *app) report(err error) int {
	if err == nil {
		return statusOK
	}
	if each, ok := errors.AsType[failures](err); ok {
		status := statusOK
		for _, err := range each {
			if status = max(status, a.report(err)); status == statusInterrupted {
				break
			}
		}
		return status
	}
	if found, ok := errors.AsType[warnings](err); ok {
		_ = diag.Renderer{Sources: found.sources, Color: a.useColor()}.Render(os.Stderr, found.List)
		return statusOK
	}
	if found, ok := errors.AsType[*assay.Error](err); ok {
		_ = found.Render(os.Stderr, a.useColor()) // there is nowhere left to report a failure
		return statusInput
	}
	if errors.Is(err, context.Canceled) {
		fmt.Fprintln(os.Stderr, "assay: interrupted")
		return statusInterrupted
	}
	fmt.Fprintln(os.Stderr, "assay:", diag.Printable(err.Error()))
	if bug, ok := errors.AsType[*assay.InternalError](err); ok {
		fmt.Fprintln(os.Stderr, "This is a bug in Assay. Please report it with the input and the output of --log-level=debug.")
		a.logger().Debug("stack", "trace", string(bug.Stack))
		return statusBug
	}
	if _, ok := errors.AsType[rejection](err); ok {
		return statusInput
	}
	return statusUsage
}
