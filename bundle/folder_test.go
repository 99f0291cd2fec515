package bundle_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/assay/assay/bundle"
)

func TestFolder(t *testing.T) {
	folder, names := bundle.Folder{}, []string{"a/b/c/d.mlir", "top.toml", "a/e.mlir", "a/b/f/g.mlir"}
	for _, name := range names {
		if err := folder.Add(name, []byte(name)); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string]string{
		"a/e.mlir": "two files", "a/b": "both a file and a folder", "a/e.mlir/x/y": `"a/e.mlir" is both`,
		"../x": "relative", "/x": "relative", ".": "relative", "": "relative",
	} {
		if err := folder.Add(name, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("adding %q gave %v, want %q", name, err, want)
		}
	}
	if err := fstest.TestFS(folder, names...); err != nil {
		t.Error(err)
	}
}

func BenchmarkFolder(b *testing.B) {
	for _, size := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				folder := bundle.Folder{}
				err := folder.Add(bundle.ManifestName, []byte(`sources = ["**/*.mlir"]`))
				for i := 0; i < size && err == nil; i++ {
					err = folder.Add(fmt.Sprintf("%d/a.mlir", i), nil)
				}
				if err == nil {
					_, err = bundle.Read(b.Context(), folder, ".")
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
