package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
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

// writeOutput lets write fill standard output, or the file at path. A file is
// replaced only if write succeeds, and keeps its mode and the links that lead to it.
func writeOutput(path string, write func(io.Writer) error) error { return writeFile(path, 0, write) }

// writeFile is writeOutput for a file that needs the given execute permissions.
func writeFile(path string, execute fs.FileMode, write func(io.Writer) error) error {
	if path == "" || path == standardStream {
		return write(os.Stdout)
	}
	existing, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return replaceFile(followLinks(path), execute, write)
	} else if err != nil {
		return cannotWrite(path, err)
	}
	// /dev/stdout may lead to a file that the shell has open, perhaps to append.
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, existing) {
			return write(stream)
		}
	}
	if existing.Mode().IsRegular() {
		return replaceFile(followLinks(path), execute, write)
	}
	device, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer device.Close()
	return write(device)
}

// followLinks returns the file that path leads to, which need not exist yet. The
// caller's Stat has shown that the links have no cycle.
func followLinks(path string) string {
	for {
		target, err := os.Readlink(path)
		if err != nil {
			return path
		}
		if !filepath.IsAbs(target) {
			// Not filepath.Join, which would cancel a ".." against a folder that is a link.
			folder, _ := filepath.Split(path)
			target = folder + target
		}
		path = target
	}
}

// cannotWrite names the user's file, rather than a temporary one.
func cannotWrite(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
