package assay_test

import (
	"go/build"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const modulePath = "github.com/assay/assay"

// layers lists the packages from the top down. An entry covers those below it in the tree.
var layers = [][]string{
	{"cmd", "bench", "dist", "examples"},
	{"fuzz", "service", "internal/cli", "internal/clang", "internal/outfile", "internal/reduce", "internal/probe", "internal/shell"},
	{"bundle", "report"},
	{"."},
	{"internal/irtest"},
	{"internal/emit", "internal/expect"},
	{"internal/lower"},
	{"internal/fold", "internal/link", "internal/rule"},
	{"internal/verify", "internal/comptime"},
	{"eval", "internal/datavalue"},
	{"internal/elaborate", "build"},
	{"internal/handles", "internal/effects"},
	{"internal/layout", "internal/cabi", "internal/runner", "internal/define", "internal/govalue"},
	{"dialect", "internal/extent"},
	{"internal/lifetime", "syntax", "predicate"},
	{"ir", "num", "diag", "internal/parallel", "internal/typelist", "internal/mention", "internal/origin", "internal/scratch"},
}

func layerOf(t *testing.T, pkg string) int {
	t.Helper()
	layer := slices.IndexFunc(layers, func(row []string) bool {
		return slices.ContainsFunc(row, func(entry string) bool { return strings.HasPrefix(pkg+"/", entry+"/") })
	})
	if layer < 0 {
		t.Fatalf("package %s has no place in the table of layers", pkg)
	}
	return layer
}

func TestNoPackageImportsFromAbove(t *testing.T) {
	err := filepath.WalkDir(".", func(folder string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if entry.Name() == "testdata" || folder != "." && strings.HasPrefix(entry.Name(), ".") {
			return filepath.SkipDir
		}
		pkg, err := build.ImportDir(folder, 0)
		if len(pkg.GoFiles) == 0 {
			return nil
		}
		importer := filepath.ToSlash(folder)
		own := layerOf(t, importer)
		for _, imported := range pkg.Imports {
			if rest, ours := strings.CutPrefix(imported, modulePath); ours && layerOf(t, path.Clean("."+rest)) < own {
				t.Errorf("%s imports %s, which is in a layer above it", importer, imported)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
