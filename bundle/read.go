package bundle

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/parallel"
)

type file struct {
	assay.Input
	info fs.FileInfo
}

func (f *file) Describe() string { return f.Name }

func (f *file) read(fsys fs.FS, reader *assay.InputReader) (err error) {
	// Opening a pipe could block for ever.
	if f.info, err = fs.Stat(fsys, f.Name); err != nil {
		return err
	}
	if !f.info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", f.Name)
	}
	opened, err := fsys.Open(f.Name)
	if err != nil {
		return err
	}
	defer opened.Close()
	f.Input, err = reader.Read(f.Name, opened, f.info.Size())
	return err
}

// readFiles reads in parallel. A file that is met again, by any path, is left out, so a dialect's is no source.
func (b *Bundle) readFiles(ctx context.Context, dialects, sources []string) error {
	var (
		files      []*file
		named      = map[string]bool{b.source.Name: true}
		ofDialects = 0
	)
	for i, name := range slices.Concat(dialects, sources) {
		if !named[name] {
			named[name], files = true, append(files, &file{Input: assay.Input{Name: name}})
		}
		if i < len(dialects) {
			ofDialects = len(files)
		}
	}
	err := parallel.Each(ctx, files, func() func(int, *file) error {
		reader := new(assay.InputReader)
		return func(_ int, f *file) error { return f.read(b.fsys, reader) }
	})
	if err != nil {
		return err
	}
	byText := make(map[string][]fs.FileInfo, len(files))
	for i, f := range files {
		b.files = append(b.files, f.Name)
		// A file in memory has no second path.
		if f.info.Sys() != nil && slices.ContainsFunc(byText[f.Text], func(other fs.FileInfo) bool { return os.SameFile(f.info, other) }) {
			continue
		}
		if byText[f.Text] = append(byText[f.Text], f.info); i < ofDialects {
			b.Dialects = append(b.Dialects, f.Input)
		} else {
			b.Sources = append(b.Sources, f.Input)
		}
	}
	return nil
}
