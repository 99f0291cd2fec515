package main

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/assay/assay/internal/cli"
	"github.com/assay/assay/internal/outfile"
	"github.com/assay/assay/report"
)

// reports holds the flags that are for builds and other machines.
type reports struct {
	form            string
	depfile, target string
	// These are of the command that runs.
	paths, forClang []string
	result          string
}

func (a *app) reportFlags(command *cobra.Command) {
	flags, r := command.Flags(), &a.reports
	flags.Var(cli.OneOf(&r.form, "", "json", "sarif", "github"), "report", "write the diagnostics to standard output, for machines")
	flags.StringVar(&r.depfile, "depfile", "", "on success, write what the result depends on to `FILE`, for Make and Ninja")
	flags.StringVar(&r.target, "depfile-target", "", "the `NAME` of the depfile's target (default: the -o file, or else the depfile)")
}

func (a *app) startReports(command *cobra.Command, paths, forClang []string) {
	if a.reports.paths, a.reports.forClang = paths, forClang; a.reports.form != "" {
		a.Findings = report.New()
	}
	if output := command.Flags().Lookup("output"); output != nil && output.Value.String() != cli.StandardStream {
		a.reports.result = output.Value.String()
	}
}

// writeResult leaves standard output to the report, if there is one.
func (a *app) writeResult(write func(io.Writer) error) error {
	if a.Findings != nil && a.reports.result == "" {
		return write(os.Stderr)
	}
	return outfile.Write(a.output, write)
}

// finishReports returns the exit status.
func (a *app) finishReports(status int) int {
	if a.reports.depfile != "" && a.reports.paths != nil && status == cli.StatusOK {
		status = a.Report(a.writeDepfile())
	}
	findings := a.Findings
	if a.Findings = nil; findings == nil {
		return status
	}
	findings.OK = status == cli.StatusOK
	writers := map[string]func(io.Writer) error{"json": findings.WriteJSON, "sarif": findings.WriteSARIF, "github": findings.WriteGitHub}
	return max(status, a.Report(writers[a.reports.form](os.Stdout)))
}

func (a *app) writeDepfile() error {
	r := &a.reports
	files, folders, err := findWithFolders(r.paths)
	if err != nil {
		return err
	}
	for _, file := range files {
		if opened, isBundle := a.bundles[file]; isBundle && len(a.declared.files) == 0 {
			files, folders = append(files, opened.Files()...), append(folders, opened.Folders()...)
		}
	}
	for _, argument := range r.forClang {
		if info, err := os.Stat(argument); err == nil && info.Mode().IsRegular() {
			files = append(files, argument)
		}
	}
	all := slices.DeleteFunc(slices.Concat(files, folders, a.dialectFiles, a.declared.files), func(file string) bool { return file == cli.StandardStream })
	for i, name := range all {
		all[i] = filepath.ToSlash(name)
	}
	slices.Sort(all)
	target := cmp.Or(r.target, r.result, r.depfile)
	if err := outfile.Write(r.depfile, func(w io.Writer) error { return report.WriteDepfile(w, target, slices.Compact(all)) }); err != nil {
		return err
	}
	// Writing these may have made a folder that the target depends on newer than they are.
	for _, written := range []string{r.result, r.depfile} {
		if info, err := os.Stat(written); err == nil && info.Mode().IsRegular() {
			if err := os.Chtimes(written, time.Time{}, time.Now()); err != nil {
				return err
			}
		}
	}
	return nil
}
