package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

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

// oneInput is for a command whose results for several files could not be joined.
func oneInput(path string) (string, error) {
	files, err := findInputs([]string{path})
	if err != nil {
		return "", err
	}
	if len(files) > 1 {
		return "", fmt.Errorf("%s holds %d modules, and this command takes one; name its file", path, len(files))
	}
	return files[0], nil
}
