package main

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/cli"
)

func (a *app) fmtCommand() *cobra.Command {
	command := a.writesResult(&cobra.Command{
		Use:   "fmt PATH...",
		Short: "Parse and print",
		Long: `Parse and print. IR that is not valid is printed in the generic form.

Names, aliases and locations are kept, but comments are not. So -w leaves alone a
file that would lose anything, or is not valid, and says why.`,
		Args: cli.Takes(cobra.MinimumNArgs(1)),
	})
	format := genericFlag(command)
	inPlace := command.Flags().BoolP("write", "w", false, "rewrite each file in place")
	command.MarkFlagsMutuallyExclusive("write", "output")
	command.MarkFlagsMutuallyExclusive("write", "verify-diagnostics")
	command.MarkFlagsMutuallyExclusive("write", "output-split-marker")
	printModule := func(ctx context.Context, m *assay.Module, w io.Writer) error { return m.Format(ctx, w, *format) }
	command.RunE = func(command *cobra.Command, paths []string) error {
		ctx := command.Context()
		if !*inPlace {
			return a.printEach(ctx, paths, printModule)
		}
		if slices.Contains(paths, cli.StandardStream) {
			return errors.New("-w cannot rewrite standard input")
		}
		paths, err := a.unbundle(paths)
		if err != nil {
			return err
		}
		format.Lossless = true
		return withEach(ctx, paths, func(file string, in assay.Input) error {
			var formatted strings.Builder
			err := cli.Failures(slices.Collect(a.outcomes(ctx, in, printModule, &formatted, a.inputMarker))).Err()
			if err != nil || formatted.String() == in.Text {
				return err
			}
			return cli.WriteText(file, formatted.String())
		})
	}
	return command
}
