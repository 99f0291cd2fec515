// Command assay-fuzz tests Assay, or any tool that takes MLIR to MLIR, on generated programs.
package main

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/assay/assay"
	"github.com/assay/assay/fuzz"
	"github.com/assay/assay/internal/cli"
	"github.com/assay/assay/internal/outfile"
	"github.com/assay/assay/ir"
)

const name = "assay-fuzz"

func main() {
	root := &cobra.Command{
		Short: "Test Assay, or any tool that takes MLIR to MLIR, on generated programs",
		Long: `assay-fuzz tests Assay, or any tool that takes MLIR to MLIR, on generated programs.

Exit status: 0 fine, 1 a finding or an input with errors, 2 wrong usage, an
unreadable file or a command that does not work, 3 a bug in Assay.`,
	}
	root.AddCommand(runCommand(), generateCommand(), reduceCommand())
	program := cli.Program{Name: name, Example: "run --count 1000"}
	os.Exit(program.Run(root))
}

// programFlags adds the flags that say which programs to generate.
func programFlags(command *cobra.Command, seed *uint64, config *fuzz.Config) {
	flags := command.Flags()
	takesDialects(command, &config.Registry)
	flags.Uint64Var(seed, "seed", 1, "the number `N` that chooses the programs")
	cli.TargetFlag(flags, &config.Target)
	flags.IntVar(&config.Ops, "ops", fuzz.DefaultOps, "give a program about `N` ops")
	flags.BoolVar(&config.Upstream, "upstream", false, "leave out Assay's own dialects, and keep to what MLIR 22 compiles correctly")
	flags.StringSliceVar(&config.Exclude, "exclude", nil, "leave out these ops or dialects, by `NAME`")
	flags.StringVar(&config.Topic, "topic", "", "have every program dwell on this `TOPIC`, such as data")
}

// takesDialects adds --irdl-file, and sets registry before the command runs.
func takesDialects(command *cobra.Command, registry **ir.Registry) {
	var paths []string
	cli.DialectFlag(command.Flags(), &paths)
	command.PreRunE = func(command *cobra.Command, _ []string) (err error) {
		*registry, _, err = cli.LoadDialects(command.Context(), assay.Options{}, paths) // assay verify shows the warnings
		return err
	}
}

func outputFlag(command *cobra.Command) *string {
	return command.Flags().StringP("output", "o", "", "write to `FILE`, which is replaced whole or not at all")
}

// positive refuses the zero that the library would take for its default.
func positive(command *cobra.Command, names ...string) error {
	for _, name := range names {
		flag := command.Flags().Lookup(name)
		if text := flag.Value.String(); flag.Changed && (text == "0" || text == "0s" || text[0] == '-') {
			return errors.New("--" + name + " must be above zero")
		}
	}
	return nil
}

func generateCommand() *cobra.Command {
	var (
		seed   uint64
		config fuzz.Config
	)
	command := &cobra.Command{
		Use:     "generate",
		Short:   "Print one program, whose @main returns a checksum",
		Example: "  assay-fuzz generate --seed 7 --upstream --ops 300",
		Args:    cli.Takes(cobra.NoArgs),
	}
	programFlags(command, &seed, &config)
	output := outputFlag(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		if err := errors.Join(positive(command, "ops"), config.Validate()); err != nil {
			return err
		}
		return outfile.Write(*output, func(w io.Writer) error {
			return format(command.Context(), w, config, fuzz.Programs(config).Example(int(seed)))
		})
	}
	return command
}

func format(ctx context.Context, w io.Writer, config fuzz.Config, program fuzz.Program) error {
	m, err := assay.New(assay.Options{Target: config.Target, Registry: config.Registry}).Parse(ctx, "generated.mlir", program.Text)
	if err != nil {
		return err
	}
	return m.Format(ctx, w, assay.FormatOptions{})
}
