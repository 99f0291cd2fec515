package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/assay/assay/internal/cli"
)

// printsMLIR annotates a command whose result may take its source's place.
const printsMLIR = "prints MLIR"

// spareSources refuses to put something other than MLIR in the place of a source,
// or anything in the place of the other files that are read.
func (a *app) spareSources(command *cobra.Command, paths, others []string) error {
	for b := range a.readBundles {
		others = append(others, b.Files()...)
	}
	isSource := func(file string) bool { return isAmong(file, paths) || isAmong(file, others) }
	// In "--profile *.mlir", the first source is taken for the flag's value.
	if filepath.Ext(a.profilePath) == ".mlir" || isSource(a.profilePath) {
		return fmt.Errorf("the profile would be written to %s; give --profile a file of its own, such as fuel.pprof", a.profilePath)
	}
	if depfile := a.reports.depfile; depfile == cli.StandardStream || filepath.Ext(depfile) == ".mlir" || isSource(depfile) || isOnePlace(depfile, a.reports.result) {
		return fmt.Errorf("the depfile would be written to %s; give --depfile a file of its own, such as out.d", depfile)
	}
	if header := a.header; header == cli.StandardStream || filepath.Ext(header) == ".mlir" || isSource(header) ||
		isOnePlace(header, a.reports.result) || isOnePlace(header, a.reports.depfile) || isOnePlace(header, a.profilePath) {
		return fmt.Errorf("the header would be written to %s; give --header a file of its own, such as out.h", header)
	}
	_, inPlace := command.Annotations[printsMLIR]
	if result := a.reports.result; isAmong(result, others) || !inPlace && isAmong(result, paths) {
		return fmt.Errorf("the result would replace its source, %s; choose another file with -o", result)
	}
	return nil
}

// isOnePlace compares two paths at which there may be no file yet.
func isOnePlace(a, b string) bool {
	here, errHere := os.Stat(filepath.Dir(a))
	there, errThere := os.Stat(filepath.Dir(b))
	return a != "" && filepath.Base(a) == filepath.Base(b) && errHere == nil && errThere == nil && os.SameFile(here, there)
}

func isAmong(file string, paths []string) bool {
	existing, err := os.Stat(file)
	return err == nil && existing.Mode().IsRegular() && slices.ContainsFunc(paths, func(path string) bool {
		other, err := os.Stat(path)
		return err == nil && os.SameFile(existing, other)
	})
}
