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
	command.RunE = func(command *cobra.Command, paths []string) error {
		if !*inPlace {
			return a.printEach(command.Context(), paths, func(ctx context.Context, m *assay.Module, w io.Writer) error {
				return m.Format(ctx, w, *format)
			})
		}
		if slices.Contains(paths, cli.StandardStream) {
			return errors.New("-w cannot rewrite standard input")
		}
		return a.withEach(command.Context(), paths, func(ctx context.Context, file string, m *assay.Module) error {
			return rewrite(ctx, file, m, *format)
		})
	}
	return command
}

func rewrite(ctx context.Context, file string, m *assay.Module, format assay.FormatOptions) error {
	var formatted strings.Builder
	format.Lossless = true
	if err := m.Format(ctx, &formatted, format); err != nil || formatted.String() == m.Source() {
		return err
	}
	return cli.WriteText(file, formatted.String())
}
