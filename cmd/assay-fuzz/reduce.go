package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/fuzz"
	"github.com/assay/assay/internal/cli"
	"github.com/assay/assay/internal/outfile"
	"github.com/assay/assay/internal/reduce"
	"github.com/assay/assay/internal/shell"
)

const commandHelp = `A COMMAND is a line of sh, with the program on its standard input. In it, {} or
"$1" names a file that holds the program too. A COMMAND of one word gets that
file as its argument.`

// A reduction shrinks a file while a command succeeds.
type reduction struct {
	options assay.Options
	line    string
	timeout time.Duration
}

func reduceCommand() *cobra.Command {
	r := reduction{options: assay.Options{NoFaultSearch: true}}
	command := &cobra.Command{
		Use:   "reduce FILE --while COMMAND",
		Short: "Shrink a valid file for as long as a command exits with status 0",
		Long: `Shrink a valid file, keeping it valid, for as long as a command exits with
status 0. After an interruption, the smallest so far is written.

` + commandHelp,
		Example: `  assay-fuzz reduce big.mlir --while '! mlir-opt-22 --sccp' -o small.mlir
  assay-fuzz reduce big.mlir --while 'assay eval {} 2>&1 | grep -q out-of-bounds'`,
		Args:              cli.Takes(cobra.ExactArgs(1)),
		ValidArgsFunction: cobra.FixedCompletions([]string{"mlir"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	flags := command.Flags()
	flags.StringVar(&r.line, "while", "", "the `COMMAND` that succeeds on a file that is of interest")
	flags.DurationVar(&r.timeout, "timeout", fuzz.DefaultTimeout, "the most that one call may take; a slower one counts as failed")
	flags.BoolVar(&r.options.AllowUnregistered, "allow-unregistered-dialect", false, "let unknown dialects pass through, in the generic form")
	cli.TargetFlag(flags, &r.options.Target)
	takesDialects(command, &r.options.Registry)
	output := outputFlag(command)
	command.RunE = func(command *cobra.Command, paths []string) error {
		if err := positive(command, "timeout"); err != nil {
			return err
		}
		if strings.TrimSpace(r.line) == "" {
			return errors.New("give --while a command that succeeds on the file, as in: --while 'grep -q arith.divsi'")
		}
		return r.run(command.Context(), paths[0], *output)
	}
	return command
}

func (r *reduction) run(ctx context.Context, path, output string) error {
	m, err := cli.Load(ctx, assay.New(r.options), path)
	if err == nil {
		err = m.Verify(ctx)
	}
	if err == nil {
		err = r.checkCommand(ctx, m.Source())
	}
	if err != nil {
		return err
	}
	status, calls, lines := newStatus(), 0, 0
	text, err := reduce.Text(ctx, r.options, m.Source(), func(ctx context.Context, text string) (bool, error) {
		result, err := r.call(ctx, text)
		if calls++; err == nil && result.Status == 0 {
			lines = strings.Count(text, "\n")
		}
		status.update("%s, %s", diag.Count(calls, "call"), diag.Count(lines, "line"))
		return result.Status == 0, err
	})
	status.clear()
	if errors.Is(err, reduce.ErrNotReproduced) {
		return errors.New("the command succeeds on the file, but not once Assay has printed it; it may depend on comments or spelling")
	}
	return errors.Join(err, outfile.WriteText(output, text))
}

// checkCommand refuses a command that cannot guide a reduction.
func (r *reduction) checkCommand(ctx context.Context, text string) error {
	result, err := r.call(ctx, text)
	if err != nil {
		return err
	} else if result.Status != 0 {
		return fmt.Errorf("the command must succeed on the file as it is, but gives: %.500s", strings.TrimSpace(result.State+" "+result.Stderr))
	}
	if result, err = r.call(ctx, "module {\n}\n"); err == nil && result.Status == 0 {
		err = errors.New("the command succeeds even on an empty module; it must read the program from its standard input, or from {}")
	}
	return err
}

func (r *reduction) call(ctx context.Context, text string) (shell.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, r.timeout)
	defer cancel()
	result, err := shell.Filter(ctx, r.line, text)
	if errors.Is(err, context.DeadlineExceeded) {
		return shell.Result{Status: -1, State: fmt.Sprintf("no answer within the --timeout of %v", r.timeout)}, nil
	}
	return result, err
}
