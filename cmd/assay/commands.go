package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/cli"
	"github.com/assay/assay/internal/outfile"
)

func (a *app) verifyCommand() *cobra.Command {
	verify := func(ctx context.Context, m *assay.Module, _ io.Writer) error {
		if err := m.Verify(ctx); err != nil {
			return err
		}
		return a.warnings(m)
	}
	return a.readsTests(a.readsIR(&cobra.Command{
		Use:   "verify PATH...",
		Short: "Run every check; silent when all is well",
		Args:  cli.Takes(cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, paths []string) error {
			ctx := command.Context()
			return withEach(ctx, paths, func(_ string, in assay.Input) error {
				return cli.Failures(slices.Collect(a.outcomes(ctx, in, verify, io.Discard, ""))).Err()
			})
		},
	}))
}

// printing makes a command run a task on each module of its one PATH.
func (a *app) printing(command *cobra.Command, do task) *cobra.Command {
	command.Args = cli.Takes(cobra.ExactArgs(1))
	command.RunE = func(command *cobra.Command, paths []string) error {
		return a.printEach(command.Context(), paths, a.verifying(do))
	}
	return a.writesResult(command)
}

func (a *app) evalCommand() *cobra.Command {
	var (
		entry string
		texts []string
		stats bool
	)
	command := &cobra.Command{
		Use:     "eval PATH",
		Short:   "Run a function as written, and print its results",
		Example: "  assay eval fib.mlir --entry fib --arg 30 --stats",
		PreRun:  func(*cobra.Command, []string) { a.runs = true },
	}
	command.Flags().StringVar(&entry, "entry", "main", "the function to run, by `NAME`")
	command.Flags().StringArrayVar(&texts, "arg", nil, "the `VALUE` of the next argument, such as 42, 1.5, true or dense<[1, 2]>")
	command.Flags().BoolVar(&stats, "stats", false, "print the fuel spent to standard error")
	return a.printing(command, func(ctx context.Context, m *assay.Module, w io.Writer) error {
		args, err := m.ParseArgs(ctx, entry, texts...)
		if err != nil {
			return err
		}
		result, err := m.Eval(ctx, entry, assay.EvalOptions{Args: args, Output: a.status.around(w), ErrorOutput: a.status.around(os.Stderr)})
		for _, value := range result.Values {
			if err == nil {
				_, err = fmt.Fprintln(w, value)
			}
		}
		if spent := result.Spent; stats {
			fmt.Fprintf(os.Stderr, "steps:      %d\nbranches:   %d\niterations: %d\ndepth:      %d\nmemory:     %d\n",
				spent.Steps, spent.Branches, spent.Iterations, spent.Depth, spent.Memory)
		}
		return err
	})
}

func genericFlag(command *cobra.Command) *assay.FormatOptions {
	var options assay.FormatOptions
	command.Annotations = map[string]string{printsMLIR: ""}
	command.Flags().BoolVar(&options.Generic, "generic", false, "print every op in the generic form")
	return &options
}

func (a *app) foldCommand() *cobra.Command {
	command := &cobra.Command{Use: "fold PATH", Short: "Verify, fold and print MLIR"}
	format := genericFlag(command)
	remarks := command.Flags().Bool("remarks", false, "tell on standard error what was folded, and why each call or loop stays")
	return a.printing(command, func(ctx context.Context, m *assay.Module, w io.Writer) error {
		if err := a.fold(ctx, m, *remarks); err != nil {
			return err
		}
		return m.Format(ctx, w, *format)
	})
}

func (a *app) fold(ctx context.Context, m *assay.Module, remarking bool) error {
	if !remarking {
		return m.Fold(ctx)
	}
	remarks, err := m.FoldWithRemarks(ctx)
	if err != nil || a.expecting != "" {
		return err
	}
	return m.WriteRemarks(os.Stderr, remarks)
}

func (a *app) lowerCommand() *cobra.Command {
	var (
		stage string
		names []string
		help  strings.Builder
	)
	for _, s := range assay.Stages() {
		names = append(names, s.Name)
		fmt.Fprintf(&help, "\n  %-15s %s", s.Name, s.Doc)
	}
	command := &cobra.Command{
		Use:   "lower PATH",
		Short: "Print the IR after a stage of lowering",
		Long:  "Print the IR after a stage of lowering, without folding it. The stages, in order:\n" + help.String(),
	}
	command.Flags().Var(cli.OneOf(&stage, "", names...), "stage", "the last stage to run, by `NAME` (default: all)")
	format, gas := genericFlag(command), gasFlags(command)
	return a.printing(command, func(ctx context.Context, m *assay.Module, w io.Writer) error {
		if err := m.LowerWithGas(ctx, stage, gas()); err != nil {
			return err
		}
		return m.Format(ctx, w, *format)
	})
}

// emitFlags adds the flags that emit and build share, and returns a task that emits.
func (a *app) emitFlags(command *cobra.Command, defaultEntry string) task {
	entry := command.Flags().String("entry", defaultEntry, "add a C main that calls the function `NAME` and prints its results")
	noFold := command.Flags().Bool("no-fold", false, "emit the program as it is written")
	lines := command.Flags().BoolP("line-tables", "g", false, "add line tables, for debuggers and profilers")
	command.Flags().StringVar(&a.header, "header", "", "also write the matching C header to `FILE`")
	gas := gasFlags(command)
	return a.verifying(func(ctx context.Context, m *assay.Module, w io.Writer) error {
		options := assay.EmitOptions{Entry: *entry, NoFold: *noFold, Lines: *lines, Gas: gas()}
		if a.header == "" {
			return m.Emit(ctx, w, options)
		}
		return outfile.Write(a.header, func(header io.Writer) error {
			options.Header = header
			return m.Emit(ctx, w, options)
		})
	})
}

func (a *app) emitCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "emit PATH",
		Short:   "Verify, fold, lower and print LLVM IR",
		Example: "  assay emit program.mlir --entry main -o out.ll && clang out.ll -lm",
		Args:    cli.Takes(cobra.ExactArgs(1)),
	}
	emit := a.emitFlags(command, "")
	command.RunE = func(command *cobra.Command, paths []string) error {
		if _, err := oneInput(paths[0]); err != nil {
			return err
		}
		if a.header != "" && a.inputMarker != "" {
			return errors.New("--header is for one module, and cannot go with --split-input-file")
		}
		return a.printEach(command.Context(), paths, emit)
	}
	return a.writesResult(command)
}
