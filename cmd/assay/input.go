package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/assay/assay/bundle"
	"github.com/assay/assay/internal/cli"
)

// manifestOf returns the manifest that path is or holds.
func manifestOf(path string) (string, bool) {
	if info, err := os.Stat(path); path == cli.StandardStream || err != nil || !info.IsDir() {
		return path, bundle.IsManifest(path)
	}
	manifest := filepath.Join(path, bundle.ManifestName)
	_, err := os.Lstat(manifest)
	return manifest, err == nil
}

// findInputs turns PATH arguments into files, each of which is one module or a manifest.
func findInputs(paths []string) ([]string, error) {
	files, _, err := findWithFolders(paths)
	return files, err
}

// findWithFolders also returns the folders that it searched.
func findWithFolders(paths []string) (files, folders []string, err error) {
	for _, path := range paths {
		if manifest, ok := manifestOf(path); ok {
			files = append(files, manifest)
			continue
		}
		// A file that cannot be read is reported in its turn.
		if info, err := os.Stat(path); path == cli.StandardStream || err != nil || !info.IsDir() {
			files = append(files, path)
			continue
		}
		before := len(files)
		// The separator makes the walk enter a folder that is named through a link.
		err := filepath.WalkDir(path+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				folders = append(folders, filepath.Clean(path))
			} else if err == nil && filepath.Ext(path) == ".mlir" {
				files = append(files, path)
			}
			return err
		})
		if err != nil {
			return nil, nil, err
		}
		if len(files) == before {
			return nil, nil, fmt.Errorf("there is no .mlir file below %s", path)
		}
	}
	return files, folders, nil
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
