package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
)

// printsMLIR annotates a command whose result may take its source's place.
const printsMLIR = "prints MLIR"

// spareSources refuses to put something other than MLIR in the place of a source.
func (a *app) spareSources(command *cobra.Command, paths []string) error {
	isSource := func(file string) bool {
		return slices.ContainsFunc(paths, func(path string) bool { return sameFile(path, file) })
	}
	// In "--profile *.mlir", the first source is taken for the flag's value.
	if filepath.Ext(a.profilePath) == ".mlir" || isSource(a.profilePath) {
		return fmt.Errorf("the profile would be written to %s; give --profile a file of its own, such as fuel.pprof", a.profilePath)
	}
	_, inPlace := command.Annotations[printsMLIR]
	if output := command.Flags().Lookup("output"); output != nil && !inPlace && isSource(output.Value.String()) {
		return fmt.Errorf("the result would replace its source, %s; choose another file with -o", output.Value)
	}
	return nil
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && first.Mode().IsRegular() && os.SameFile(first, second)
}
