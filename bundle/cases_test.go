package bundle_test

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/assay/assay"
	"github.com/assay/assay/bundle"
	"github.com/assay/assay/diag"
)

var update = flag.Bool("update", false, "rewrite the outcomes in testdata")

// outcome gives the diagnostics without their source lines, and then what @main returns, if there is one.
func outcome(t *testing.T, fsys fs.FS, manifest string) string {
	t.Helper()
	var text strings.Builder
	show := func(sources *diag.Sources, list diag.List) {
		for _, d := range list {
			fmt.Fprintln(&text, diag.Renderer{Sources: sources}.Headline(d))
			for _, note := range d.Notes {
				fmt.Fprintf(&text, "  %v: %s\n", sources.Position(note.Pos), note.Message)
			}
		}
	}
	err := func() error {
		b, err := bundle.Read(t.Context(), fsys, manifest)
		if err != nil {
			return err
		}
		m, err := b.Link(t.Context(), assay.Options{AllowUnregistered: strings.Contains(manifest, "unregistered")})
		if err != nil {
			return err
		}
		if err := m.Verify(t.Context()); err != nil {
			return err
		}
		show(m.Sources(), m.Warnings())
		if strings.Contains(manifest, "print") {
			text.WriteString(m.String())
		}
		if !strings.Contains(m.String(), "func.func @main(") {
			return nil
		}
		result, err := m.Eval(t.Context(), "main", assay.EvalOptions{})
		if err == nil {
			fmt.Fprintln(&text, result.Values)
			checkFolded(t, b, m, fmt.Sprint(result.Values))
		}
		return err
	}()
	if failure, ok := errors.AsType[*assay.Error](err); ok {
		show(failure.Sources, failure.Diagnostics)
	} else if err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// checkFolded holds the folded text, which has lost all ties to the files, to the same result.
func checkFolded(t *testing.T, b *bundle.Bundle, m *assay.Module, want string) {
	t.Helper()
	if err := m.Fold(t.Context()); err != nil {
		t.Fatal(err)
	}
	folded, err := assay.New(assay.Options{Dialects: b.Dialects}).Parse(t.Context(), "folded", m.String())
	if err != nil {
		t.Fatal(err)
	}
	if result, err := folded.Eval(t.Context(), "main", assay.EvalOptions{}); err != nil || fmt.Sprint(result.Values) != want {
		t.Errorf("after folding: %v, %v; want %s", result.Values, err, want)
	}
}

// TestCases links each NAME.toml of an archive from memory, and holds the outcome to NAME.want.
// It must be the same on one core, and for files with a byte-order mark and CRLF.
func TestCases(t *testing.T) {
	archives, err := filepath.Glob("testdata/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		clean, windows := fstest.MapFS{}, fstest.MapFS{}
		for _, file := range archive.Files {
			clean[file.Name] = &fstest.MapFile{Data: file.Data}
			windows[file.Name] = &fstest.MapFile{Data: []byte("\uFEFF" + strings.ReplaceAll(string(file.Data), "\n", "\r\n"))}
		}
		for _, file := range archive.Files {
			name, isManifest := strings.CutSuffix(file.Name, ".toml")
			if !isManifest {
				continue
			}
			t.Run(filepath.Base(path)+"/"+name, func(t *testing.T) {
				want := &archive.Files[slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == name+".want" })]
				got := outcome(t, clean, file.Name)
				if *update {
					want.Data = []byte(got)
				}
				defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
				if other := outcome(t, windows, file.Name); got != string(want.Data) || other != got {
					t.Errorf("got\n%swant\n%sand as Windows saves it\n%s", got, want.Data, other)
				}
			})
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
}
