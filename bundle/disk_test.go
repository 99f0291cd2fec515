//go:build unix

package bundle_test

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/assay/assay/bundle"
)

func TestFilesOnDisk(t *testing.T) {
	t.Chdir(t.TempDir())
	link := func(target string) *fstest.MapFile {
		return &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
	}
	err := os.CopyFS(".", fstest.MapFS{
		"real/my [app]/assay.toml":         {Data: []byte(`sources = ["**/*.mlir", "../lib/*.mlir", "{src é,gen/out}/*.mlir"]`)},
		"real/my [app]/src é/a b.mlir":     {Data: []byte("func.func private @a()")},
		"real/my [app]/src é/again.mlir":   link("a b.mlir"),
		"real/my [app]/src é/up":           link(".."),
		"real/my [app]/src é/self.mlir":    link("self.mlir"),
		"real/my [app]/src é/folder.mlir":  link("."),
		"real/my [app]/.hidden/other.mlir": {},
		"real/lib/b.mlir":                  {},
		"app":                              link("real/my [app]"),
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range []string{"real/my [app]", "app"} {
		b, err := bundle.Open(t.Context(), folder)
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, source := range b.Sources {
			names = append(names, strings.TrimPrefix(source.Name, folder))
		}
		if want := []string{"/src é/a b.mlir", "/../lib/b.mlir"}; !slices.Equal(names, want) {
			t.Errorf("the sources are %q, want %q", names, want)
		}
		if want := []string{folder, folder + "/../lib", folder + "/src é"}; !slices.Equal(b.Folders(), want) {
			t.Errorf("the folders are %q, want %q", b.Folders(), want)
		}
	}
	if err := os.Symlink("not-yet.mlir", "real/lib/c.mlir"); err != nil {
		t.Fatal(err)
	}
	if _, err := bundle.Open(t.Context(), "app"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a link to nothing gives %v", err)
	}
}
