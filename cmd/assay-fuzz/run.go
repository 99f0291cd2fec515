package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/fuzz"
	"github.com/assay/assay/internal/cli"
	"github.com/assay/assay/internal/shell"
)

func runCommand() *cobra.Command {
	var c fuzz.Campaign
	command := &cobra.Command{
		Use:   "run [CASE...]",
		Short: "Check generated programs, and shrink and save those that fail",
		Long: `Check the saved cases and then generated programs, and shrink and save those
that fail. Given files, check only those.

` + commandHelp,
		Example: `  assay-fuzz run --time 5m --native
  assay-fuzz run --seed 7 --count 500 --against 'mlir-opt-22 --canonicalize'`,
		ValidArgsFunction: cobra.FixedCompletions([]string{"mlir"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	flags := command.Flags()
	programFlags(command, &c.Seed, &c.Config)
	flags.IntVar(&c.Count, "count", 0, fmt.Sprintf("stop after `N` programs (default %d, without --time)", fuzz.DefaultCount))
	flags.DurationVar(&c.Time, "time", 0, "stop after this long, such as 5m")
	flags.IntVar(&c.MaxFailures, "max-failures", fuzz.DefaultMaxFailures, "stop after `N` programs fail in ways that are not known")
	flags.IntVarP(&c.Jobs, "jobs", "j", 0, "check `N` programs at once (default: one for each core)")
	flags.StringVar(&c.Against, "against", "", "test this `COMMAND`, from MLIR to MLIR, in Assay's place; it implies --upstream")
	flags.BoolVar(&c.Native, "native", false, "also compile each program at -O0 and -O2")
	flags.StringVar(&c.Clang, "clang", "", "the `PROGRAM` that --native runs (default: clang, or else the newest clang-N, on PATH)")
	flags.DurationVar(&c.Timeout, "timeout", 0, fmt.Sprintf("the most that one call may take (default %v, and more for a large program)", fuzz.DefaultTimeout))
	flags.StringVar(&c.Folder, "findings", "findings", "the `FOLDER` of saved cases; empty for none")
	known := flags.String("known", "", "a `FILE` of signatures, one to a line, that fail nothing")
	coverage := flags.Bool("coverage", false, "list how often each op was generated")
	command.RunE = func(command *cobra.Command, cases []string) (err error) {
		if err := positive(command, "ops", "count", "time", "max-failures", "jobs", "timeout"); err != nil {
			return err
		}
		if flags.Changed("against") && strings.TrimSpace(c.Against) == "" {
			return errors.New("--against needs a command, such as 'mlir-opt-22 --canonicalize'")
		}
		if c.Clang != "" && !c.Native {
			return errors.New("--clang has no use without --native")
		}
		if c.Against != "" && !flags.Changed("upstream") {
			c.Config.Upstream = true
		}
		if c.Known, err = readKnown(*known); err != nil {
			return err
		}
		return run(command, c, cases, *coverage)
	}
	return command
}

func readKnown(path string) (known []fuzz.Signature, err error) {
	if path == "" {
		return nil, nil
	}
	text, err := os.ReadFile(path)
	for i, line := range strings.Split(strings.TrimPrefix(string(text), "\uFEFF"), "\n") {
		signature := fuzz.Signature(strings.TrimSpace(line))
		if signature == "" || signature[0] == '#' {
			continue
		}
		if !signature.Valid() {
			return nil, fmt.Errorf("%s:%d: %q is no signature, such as \"against/result: arith.remsi\"", path, i+1, signature)
		}
		known = append(known, signature)
	}
	return known, err
}

// replayLine returns the command that checks one case as the campaign does.
func replayLine(flags *pflag.FlagSet, path string) string {
	words := []string{name, "run"}
	flags.Visit(func(flag *pflag.Flag) {
		switch flag.Name {
		case "against", "clang", "target", "timeout":
			words = append(words, "--"+flag.Name, flag.Value.String())
		case "native":
			words = append(words, strings.TrimSuffix("--native="+flag.Value.String(), "=true"))
		case "irdl-file":
			for _, file := range flag.Value.(pflag.SliceValue).GetSlice() {
				words = append(words, "--"+flag.Name, file)
			}
		}
	})
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return shell.Join(append(words, path)...)
}

func run(command *cobra.Command, c fuzz.Campaign, cases []string, listCoverage bool) error {
	// Little stays live from one program to the next, so the usual pace would collect all the time.
	if os.Getenv("GOGC") == "" && c.Config.Ops <= 10*fuzz.DefaultOps {
		debug.SetGCPercent(400)
	}
	c.Replay = func(path string) string { return replayLine(command.Flags(), path) }
	status, shown := newStatus(), 0
	c.Progress = func(r *fuzz.Report) {
		for ; shown < len(r.Findings); shown++ {
			status.clear()
			show(&c, r.Findings[shown])
		}
		status.update("%s, %s", diag.Count(r.Programs, "program"), diag.Count(len(r.Findings), "finding"))
	}
	var report *fuzz.Report
	var err error
	if len(cases) > 0 {
		report, err = c.RunFiles(command.Context(), cases...)
	} else {
		report, err = c.Run(command.Context())
	}
	status.clear()
	if report.Programs+report.Replayed > 0 {
		summarise(report, listCoverage)
	}
	if err != nil || report.Failures == 0 {
		return err
	}
	text := diag.Count(report.Failures, "program") + " failed"
	if len(cases) == 0 && report.Failures >= c.MaxFailures {
		text += ", so the run stopped at --max-failures"
	}
	return cli.Reject(errors.New(text))
}

func show(c *fuzz.Campaign, f *fuzz.Finding) {
	if f.Known {
		return
	}
	fmt.Println(diag.Printable(string(f.Signature)))
	for line := range strings.SplitSeq(f.Detail, "\n") {
		fmt.Println(" ", diag.Printable(line))
	}
	if !f.Replayed {
		fmt.Printf("  shrunk to %s from the program of seed %d\n", diag.Count(f.Ops, "op"), f.Seed)
	}
	if f.Path != "" {
		fmt.Printf("  replay: %s\n\n", c.Replay(f.Path))
	} else {
		fmt.Printf("\n%s\n", f.Text)
	}
}

func summarise(r *fuzz.Report, listCoverage bool) {
	fresh := 0
	for _, f := range r.Findings {
		label := "known"
		if !f.Known {
			label, fresh = "found", fresh+1
		}
		fmt.Printf("%s in %s: %s\n", label, diag.Count(f.Programs, "program"), diag.Printable(string(f.Signature)))
	}
	if r.Unjudged > 0 {
		fmt.Printf("not judged: %s; for the first, %s\n", diag.Count(r.Unjudged, "program"), diag.Printable(r.WhyUnjudged.Error()))
	}
	for _, op := range r.Omitted {
		fmt.Println("not generated:", diag.Printable(op))
	}
	if r.Programs > 0 {
		showCoverage(r.Coverage, listCoverage)
	}
	fmt.Printf("checked %s and %s: %s\n", diag.Count(r.Programs, "program"), diag.Count(r.Replayed, "saved case"), diag.Count(fresh, "finding"))
}

func showCoverage(coverage map[string]int, list bool) {
	const mostNamed = 10
	var absent []string
	for _, op := range slices.Sorted(maps.Keys(coverage)) {
		if coverage[op] == 0 {
			absent = append(absent, op)
		}
		if list {
			fmt.Printf("%10d %s\n", coverage[op], op)
		}
	}
	fmt.Printf("op coverage: %d of %d", len(coverage)-len(absent), len(coverage))
	if len(absent) > mostNamed {
		absent = append(absent[:mostNamed], "and more, which --coverage lists")
	}
	if len(absent) > 0 && !list {
		fmt.Print("; never generated: ", strings.Join(absent, ", "))
	}
	fmt.Println()
}
