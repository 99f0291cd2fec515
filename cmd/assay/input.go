package main

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/cli"
)

const manifestName = "assay.toml"

// findInputs turns PATH arguments into files, each of which is one module.
func findInputs(paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		if filepath.Base(path) == manifestName {
			return nil, bundleError(path)
		}
		// A file that cannot be read is reported in its turn.
		if info, err := os.Stat(path); path == cli.StandardStream || err != nil || !info.IsDir() {
			files = append(files, path)
			continue
		}
		below, err := filesBelow(path)
		if err != nil {
			return nil, err
		}
		files = append(files, below...)
	}
	return files, nil
}

func bundleError(manifest string) error {
	return fmt.Errorf("%s describes a bundle, which Assay cannot link; name the .mlir files instead", manifest)
}

func filesBelow(folder string) ([]string, error) {
	manifest := filepath.Join(folder, manifestName)
	if _, err := os.Stat(manifest); err == nil {
		return nil, bundleError(manifest)
	}
	var files []string
	// The separator makes the walk enter a folder that is named through a link.
	err := filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(path) == ".mlir" {
			files = append(files, path)
		}
		return err
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("there is no .mlir file below %s", folder)
	}
	return files, err
}

// load parses one input in a context of its own, so that it is freed once done.
func (a *app) load(ctx context.Context, path string) (*assay.Module, error) {
	return cli.Load(ctx, a.newContext(), path)
}

// loadOne is for a command whose results for several modules could not be joined.
func (a *app) loadOne(ctx context.Context, path string) (*assay.Module, error) {
	files, err := findInputs([]string{path})
	if err != nil {
		return nil, err
	}
	if len(files) > 1 {
		return nil, fmt.Errorf("%s holds %d modules, and this command takes one; name its file", path, len(files))
	}
	return a.load(ctx, files[0])
}

// A task writes a command's result for one module.
type task func(ctx context.Context, m *assay.Module, w io.Writer) error

// printEach runs a task on every input in turn. The results of several inputs are
// each put under a comment that names the file, with MLIR's split marker between.
func (a *app) printEach(ctx context.Context, paths []string, do task) error {
	files, err := findInputs(paths)
	if err != nil {
		return err
	}
	return cli.WriteOutput(a.output, func(w io.Writer) error {
		failed := make(cli.Failures, len(files))
		marker := ""
		for i, file := range files {
			m, err := a.load(ctx, file)
			if err == nil && len(files) > 1 {
				_, err = fmt.Fprintf(w, "%s// %q\n", marker, filepath.ToSlash(file))
				marker = "// -----\n"
			}
			if err == nil {
				err = do(ctx, m, w)
			}
			failed[i] = err
		}
		return failed.Err()
	})
}
