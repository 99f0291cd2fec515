package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/cli"
)

func (a *app) effectsCommand() *cobra.Command {
	return a.writesResult(&cobra.Command{
		Use:   "effects PATH",
		Short: "Print the inferred effects of each function",
		Args:  cli.Takes(cobra.ExactArgs(1)),
		RunE: func(command *cobra.Command, paths []string) error {
			return a.printEach(command.Context(), paths, printEffects)
		},
	})
}

func printEffects(ctx context.Context, m *assay.Module, w io.Writer) error {
	functions, err := m.Effects(ctx)
	for _, function := range functions {
		if err == nil {
			_, err = fmt.Fprintln(w, function)
		}
	}
	return err
}
