package main

import (
	"context"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"runtime"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/cli"
)

// A task writes a command's result for one module.
type task func(ctx context.Context, m *assay.Module, w io.Writer) error

const (
	expectAll    = "all"
	onlyExpected = "only-expected"
)

// readsTests adds the flags with which MLIR's tools run a file of tests.
func (a *app) readsTests(command *cobra.Command) *cobra.Command {
	flags := command.Flags()
	flags.StringVar(&a.inputMarker, "split-input-file", "", "take each piece between two of `MARKER` as a module of its own")
	flags.Lookup("split-input-file").NoOptDefVal = assay.SplitMarker
	flags.Var(cli.OneOf(&a.expecting, "", expectAll, onlyExpected), "verify-diagnostics", "hold the diagnostics to the expected-error comments")
	flags.Lookup("verify-diagnostics").NoOptDefVal = expectAll
	return command
}

// outcomes runs a task on each module of a file, and writes marker on a line between their results.
// Each module has a context of its own, so that it is freed once done.
func (a *app) outcomes(ctx context.Context, in assay.Input, do task, w io.Writer, marker string) iter.Seq[error] {
	return eachPiece(ctx, in.Split(a.inputMarker), w, marker, func(_ int, piece assay.Input) error { return a.runOn(ctx, piece, do, w) })
}

func eachPiece(ctx context.Context, pieces []assay.Input, w io.Writer, marker string, do func(int, assay.Input) error) iter.Seq[error] {
	return func(yield func(error) bool) {
		for i, piece := range pieces {
			err := separate(w, i, marker)
			if err == nil {
				err = do(i, piece)
			}
			if !yield(err) || ctx.Err() != nil && err != nil {
				return
			}
		}
	}
}

func separate(w io.Writer, index int, marker string) (err error) {
	if index > 0 && marker != "" {
		_, err = fmt.Fprintln(w, marker)
	}
	return err
}

func (a *app) runOn(ctx context.Context, in assay.Input, do task, w io.Writer) error {
	if a.expecting != "" {
		options := assay.ExpectOptions{OnlyExpected: a.expecting == onlyExpected}
		return a.contextFor(in).VerifyDiagnostics(ctx, in, options, func(m *assay.Module) error { return do(ctx, m, w) })
	}
	m, err := a.load(ctx, in)
	if err != nil {
		return err
	}
	return do(ctx, m, w)
}

// warnings returns those that are to be shown, rather than held to comments.
func (a *app) warnings(m *assay.Module) error {
	if a.expecting != "" {
		return nil
	}
	return cli.WarningsOf(m)
}

// verifying makes a task start by verifying the module and showing its warnings.
func (a *app) verifying(do task) task {
	return func(ctx context.Context, m *assay.Module, w io.Writer) error {
		if err := m.Verify(ctx); err != nil {
			return err
		}
		a.Report(a.warnings(m))
		return do(ctx, m, w)
	}
}

// withEach works on every file, several at a time.
func withEach(ctx context.Context, paths []string, work func(file string, in assay.Input) error) error {
	files, err := findInputs(paths)
	if err != nil {
		return err
	}
	failed := make(cli.Failures, len(files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		group.Go(func() error {
			in, err := cli.Read(ctx, file)
			if err == nil {
				err = work(file, in)
			}
			failed[i] = err
			return nil
		})
	}
	_ = group.Wait() // each input's error is in failed
	return failed.Err()
}

// printEach runs a task on every module in turn, and shows each failure as it comes.
func (a *app) printEach(ctx context.Context, paths []string, do task) error {
	return a.printFiles(ctx, paths, func(in assay.Input, w io.Writer) iter.Seq[error] { return a.outcomes(ctx, in, do, w, a.outputMarker) })
}

// printFiles puts the results of several files each under a comment that names the file.
func (a *app) printFiles(ctx context.Context, paths []string, results func(assay.Input, io.Writer) iter.Seq[error]) error {
	files, err := findInputs(paths)
	if err != nil {
		return err
	}
	return a.writeResult(func(w io.Writer) error {
		status := cli.StatusOK
		for i := 0; i < len(files) && status != cli.StatusInterrupted; i++ {
			in, err := cli.Read(ctx, files[i])
			if err == nil {
				err = separate(w, i, a.outputMarker)
			}
			if err == nil && len(files) > 1 {
				_, err = fmt.Fprintf(w, "// %q\n", filepath.ToSlash(files[i]))
			}
			if err != nil {
				status = max(status, a.Report(err))
				continue
			}
			for err := range results(in, w) {
				status = max(status, a.Report(err))
			}
		}
		if status != cli.StatusOK {
			return cli.Reported(status)
		}
		return nil
	})
}
