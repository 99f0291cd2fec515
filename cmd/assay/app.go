package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/hashicorp/go-hclog"
	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
)

// An app holds the flags that commands share.
type app struct {
	color             string
	logLevel          string
	allowUnregistered bool
	limits            assay.Limits
	strict            bool
	allow             []diag.Code
	profilePath       string
	profile           assay.Profile
	status            statusLine
	output            string
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "assay",
		Short: "Verify MLIR, evaluate it, fold it and emit LLVM IR",
		Long: `Assay verifies MLIR, evaluates it, folds it and emits LLVM IR.

A PATH is a file, - for standard input, or a folder (each .mlir file below it).
Exit status: 0 fine, 1 the input has errors, 2 wrong usage or an unreadable
file, 3 a bug in Assay.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          cobra.ArbitraryArgs,
		RunE:          noCommand,

		SuggestionsMinimumDistance: 2,
	}
	root.SetFlagErrorFunc(misuse)
	flags := root.PersistentFlags()
	flags.Var(oneOf(&a.color, "auto", "auto", "always", "never"), "color", "whether to colour diagnostics")
	flags.Var(oneOf(&a.logLevel, "off", "off", "error", "warn", "info", "debug", "trace"), "log-level", "debug logs each phase's time")
	root.AddCommand(
		a.verifyCommand(), a.evalCommand(), a.foldCommand(), a.lowerCommand(),
		a.emitCommand(), a.buildCommand(), a.fmtCommand(), a.effectsCommand(), explainCommand(),
	)
	return root
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(info.Main.Version, "(devel)")
	}
	return "(unknown)"
}

func noCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		fmt.Fprint(os.Stderr, root.UsageString())
		return fmt.Errorf("name a command, as in: %s verify FILE", root.Name())
	}
	if near := root.SuggestionsFor(args[0]); len(near) > 0 {
		return fmt.Errorf("unknown command %q; did you mean %s?", args[0], strings.Join(near, " or "))
	}
	return misuse(root, fmt.Errorf("unknown command %q", args[0]))
}

func misuse(command *cobra.Command, err error) error {
	// LLVM's tools take a long flag after one dash too.
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if name, _, _ := strings.Cut(unknown.GetSpecifiedShortnames(), "="); command.Flags().Lookup(name) != nil {
			return fmt.Errorf("the flag -%s needs two dashes: --%[1]s", name)
		}
	}
	return fmt.Errorf("%w; see '%s --help'", err, command.CommandPath())
}

// takes makes a wrong number of arguments show the command's synopsis.
func takes(count cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if err := count(command, args); err != nil {
			return fmt.Errorf("%w; usage: %s", err, command.UseLine())
		}
		return nil
	}
}

// readsIR adds the flags of every command that reads IR.
func (a *app) readsIR(command *cobra.Command) *cobra.Command {
	flags, usual := command.Flags(), assay.DefaultLimits()
	flags.BoolVar(&a.allowUnregistered, "allow-unregistered-dialect", false, "let unknown dialects pass through, in the generic form")
	flags.Var(quota{&a.limits.Steps, usual.Steps}, "max-steps", "most ops that an evaluation may execute")
	flags.Var(quota{&a.limits.Branches, usual.Branches}, "max-branches", "most choices that it may make")
	flags.Var(quota{&a.limits.Iterations, usual.Iterations}, "max-iterations", "most loop bodies that it may enter")
	flags.Var(quota{&a.limits.Depth, usual.Depth}, "max-depth", "most call frames that it may have at once")
	flags.Var(quota{&a.limits.Memory, usual.Memory}, "max-memory", "most bytes that it may have at once")
	flags.BoolVar(&a.strict, "strict", false, "make warnings errors")
	flags.Func("allow", "silence the warnings with this `CODE`", a.allowCode)
	flags.StringVar(&a.profilePath, "profile", "", "write where the fuel went to `FILE`, for go tool pprof")
	command.PreRunE = func(command *cobra.Command, paths []string) error {
		postponeCollection(paths[0])
		return a.spareSources(command, paths)
	}
	command.ValidArgsFunction = cobra.FixedCompletions([]string{"mlir"}, cobra.ShellCompDirectiveFilterFileExt)
	return command
}

// writesResult adds the flags of a command that reads IR and prints something.
func (a *app) writesResult(command *cobra.Command) *cobra.Command {
	command.Flags().StringVarP(&a.output, "output", "o", "", "write to `FILE`, which is replaced whole or not at all")
	return a.readsIR(command)
}

func (a *app) newContext() *assay.Context {
	options := assay.Options{AllowUnregistered: a.allowUnregistered, Limits: a.limits, Strict: a.strict, Allow: a.allow, Logger: a.logger()}
	if a.profilePath != "" {
		options.Profile = &a.profile
	}
	if a.status.terminal != nil {
		options.Progress = a.status.update
	}
	return assay.New(options)
}

func (a *app) logger() hclog.Logger {
	return hclog.New(&hclog.LoggerOptions{Name: "assay", Level: hclog.LevelFromString(a.logLevel), Output: os.Stderr})
}

func (a *app) useColor() bool {
	if a.color != "auto" {
		return a.color == "always"
	}
	return os.Getenv("NO_COLOR") == "" && onTerminal()
}

func onTerminal() bool { return os.Getenv("TERM") != "dumb" && isatty.IsTerminal(os.Stderr.Fd()) }
