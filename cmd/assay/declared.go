package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/assay/assay/bundle"
)

// declared has the files that a hermetic build lets a manifest see. If there are none, it sees the disk.
type declared struct{ files, roots []string }

func (d *declared) addFlags(flags *pflag.FlagSet) {
	flags.StringArrayVar(&d.files, "bundle-file", nil, "let a manifest see only the files that are named so, `FILE` among them")
	flags.StringArrayVar(&d.roots, "bundle-root", nil, "show each --bundle-file that is below `FOLDER` as if that were the current one")
}

func (d *declared) open(ctx context.Context, manifest string) (*bundle.Bundle, error) {
	if len(d.files) == 0 {
		return bundle.Open(ctx, manifest)
	}
	folder, origins := bundle.Folder{}, map[string]string{}
	for _, file := range append([]string{manifest}, d.files...) {
		name := d.nameOf(file)
		if !fs.ValidPath(name) {
			return nil, fmt.Errorf("with --bundle-file, %s must lie below the current folder or a --bundle-root", file)
		}
		if other, seen := origins[name]; other == filepath.Clean(file) {
			continue
		} else if seen {
			return nil, fmt.Errorf("%s and %s would both be %s", other, file, name)
		}
		text, err := os.ReadFile(file)
		if err == nil {
			err = folder.Add(name, text)
		}
		if err != nil {
			return nil, err
		}
		origins[name] = filepath.Clean(file)
	}
	return bundle.Read(ctx, folder, d.nameOf(manifest))
}

func (d *declared) nameOf(file string) string {
	name := path.Clean(filepath.ToSlash(file))
	for _, root := range d.roots {
		if below, ok := strings.CutPrefix(name, path.Clean(filepath.ToSlash(root))+"/"); ok {
			return below
		}
	}
	return name
}
