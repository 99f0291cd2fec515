package main

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/diag/explain"
	"github.com/assay/assay/internal/cli"
)

func explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain [CODE]",
		Short: "Say what a diagnostic means, with an example; or list the codes",
		Args:  cli.Takes(cobra.MaximumNArgs(1)),
		ValidArgsFunction: func(*cobra.Command, []string, string) (codes []string, _ cobra.ShellCompDirective) {
			for _, e := range explain.All() {
				codes = append(codes, cobra.CompletionWithDesc(string(e.Code), e.Summary))
			}
			return codes, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(command *cobra.Command, args []string) error {
			var text strings.Builder
			if len(args) == 0 {
				table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
				for _, e := range explain.All() {
					fmt.Fprintf(table, "%s\t%s\n", e.Code, e.Summary)
				}
				if err := table.Flush(); err != nil {
					return err
				}
			} else if e, ok := explain.Lookup(diag.Code(strings.Trim(args[0], "[]"))); ok {
				text.WriteString(e.String())
			} else {
				return fmt.Errorf("no diagnostic has the code %q; 'assay explain' lists them", args[0])
			}
			_, err := fmt.Fprint(command.OutOrStdout(), text.String())
			return err
		},
	}
}
