package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/assay/assay"
	"github.com/assay/assay/bundle"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/cli"
	"github.com/assay/assay/ir"
)

// An app holds the flags that commands share.
type app struct {
	cli.Program
	target            *ir.Target
	allowUnregistered bool
	limits            assay.Limits
	strict            bool
	allow             []diag.Code
	profilePath       string
	profile           assay.Profile
	status            statusLine
	output, header    string
	reports           reports
	// bundles has those among the paths by their manifests, and unbundled by their sources.
	bundles   map[string]openedBundle
	unbundled map[string]*bundle.Bundle
	declared  declared
	// registry is nil unless there are dialectFiles.
	dialectFiles []string
	registry     *ir.Registry
	// runs is set by eval, which reports a fault when it meets it.
	runs bool
	// inputMarker is empty unless files are split, and expecting unless comments expect the diagnostics.
	inputMarker, outputMarker, expecting string
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Short: "Verify MLIR, evaluate it, fold it and emit LLVM IR",
		Long: `Assay verifies MLIR, evaluates it, folds it and emits LLVM IR.

A PATH is a file, - for standard input, an assay.toml or a folder that holds one
(a bundle, linked into one module), or any other folder (each .mlir file below it).
Exit status: 0 fine, 1 the input has errors, 2 wrong usage or an unreadable
file, 3 a bug in Assay.`,
	}
	root.AddCommand(
		a.verifyCommand(), a.evalCommand(), a.foldCommand(), a.lowerCommand(),
		a.emitCommand(), a.buildCommand(), a.fmtCommand(), a.effectsCommand(), explainCommand(),
		a.serveCommand(), serveWorkerCommand(),
	)
	return root
}

// readsIR adds the flags of every command that reads IR.
func (a *app) readsIR(command *cobra.Command) *cobra.Command {
	flags := command.Flags()
	flags.BoolVar(&a.allowUnregistered, "allow-unregistered-dialect", false, "let unknown dialects pass through, in the generic form")
	cli.DialectFlag(flags, &a.dialectFiles)
	cli.TargetFlag(flags, &a.target)
	quotaFlags(flags, &a.limits)
	flags.BoolVar(&a.strict, "strict", false, "make warnings errors")
	flags.Func("allow", "silence the warnings with this `CODE`, or of the rule of that name", a.allowCode)
	flags.StringVar(&a.profilePath, "profile", "", "write where the fuel went to `FILE`, for go tool pprof")
	a.reportFlags(command)
	a.declared.addFlags(flags)
	command.PreRunE = a.prepare
	command.ValidArgsFunction = cobra.FixedCompletions([]string{"mlir", "toml"}, cobra.ShellCompDirectiveFilterFileExt)
	return command
}

func (a *app) prepare(command *cobra.Command, args []string) error {
	paths, forClang := args, []string(nil)
	if command.Annotations[runsClang] != "" {
		paths, forClang = args[:1], args[1:]
	}
	a.startReports(command, paths, forClang)
	a.openBundles(command.Context(), paths)
	postponeCollection(a.sizeOf(paths[0]), command.Name() == "eval")
	if len(a.bundles) > 0 && (a.inputMarker != "" || a.expecting != "") {
		return errBundleOfTests
	}
	if err := a.checkAllowed(); err != nil {
		return err
	}
	if err := a.spareSources(command, paths, slices.Concat(a.dialectFiles, a.declared.files, forClang)); err != nil {
		return err
	}
	registry, warnings, err := cli.LoadDialects(command.Context(), a.options(), a.dialectFiles)
	a.registry = registry
	a.Report(warnings)
	return err
}

// writesResult adds the flags of a command that reads IR and prints something.
func (a *app) writesResult(command *cobra.Command) *cobra.Command {
	command.Flags().StringVarP(&a.output, "output", "o", "", "write to `FILE`, which is replaced whole or not at all")
	command.Flags().StringVar(&a.outputMarker, "output-split-marker", assay.SplitMarker, "the `LINE` between the results of two modules")
	return a.readsTests(a.readsIR(command))
}

func (a *app) options() assay.Options {
	options := assay.Options{AllowUnregistered: a.allowUnregistered, Limits: a.limits, Strict: a.strict, Allow: a.allow, Logger: a.Logger()}
	options.Target, options.Registry, options.NoFaultSearch = a.target, a.registry, a.runs && !a.strict
	if a.profilePath != "" {
		options.Profile = &a.profile
	}
	if a.status.terminal != nil {
		options.Progress = a.status.update
	}
	return options
}
