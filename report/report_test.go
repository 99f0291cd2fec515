package report_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/xeipuuv/gojsonschema"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/report"
)

// awkward has text that each form could take for its own syntax.
func awkward(t *testing.T) *report.Report {
	t.Helper()
	var sources diag.Sources
	relative, errA := sources.Add("a:b, é%#.mlir", "\n\"é😀\" here")
	absolute, errB := sources.Add("/tmp/x y.mlir", "there")
	if err := errors.Join(errA, errB); err != nil {
		t.Fatal(err)
	}
	warning := diag.Errorf(diag.NoPos, "own-rule", "see [this](1)")
	warning.Severity = diag.Warning
	r := report.New()
	r.Add(&sources, diag.List{
		diag.Errorf(relative.Pos(10), diag.AssertionFailed, "100%% {0}\r\n::stop-commands::x\x1b").
			Notef(absolute.Pos(0), "from").Notef(diag.NoPos, "nowhere").Notef(diag.NoPos, "nowhere"),
		warning,
	})
	r.Fail(errors.New("cannot\nread"))
	return r
}

func written(t *testing.T, write func(io.Writer) error) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestJSONReadsBack(t *testing.T) {
	r := awkward(t)
	var read report.Report
	if err := json.Unmarshal(written(t, r.WriteJSON), &read); err != nil || !reflect.DeepEqual(&read, r) {
		t.Errorf("read %+v, %v; want %+v", read, err, r)
	}
	if want := (report.Place{File: "a:b, é%#.mlir", Line: 2, Column: 10, Character: 6}); r.OK || r.Diagnostics[0].Place != want {
		t.Errorf("got %+v, want an error at %+v", r, want)
	}
}

func TestGitHubEscapes(t *testing.T) {
	const want = `::error file=a%3Ab%2C é%25#.mlir,line=2,col=6,title=assertion-failed::100%25 {0}%0D%0A::stop-commands::x\x1b` +
		`%0A/tmp/x y.mlir:1:1: note: from%0Anote: nowhere%0Anote: nowhere
::warning title=own-rule::see [this](1)
::error::cannot%0Aread
`
	if got := string(written(t, awkward(t).WriteGitHub)); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

// sarifSchema takes the standard's schema from the source of a library that has it. That library's
// own Validate would judge its re-encoding of a log, not the log.
func sarifSchema(t *testing.T) *gojsonschema.Schema {
	t.Helper()
	folder, err := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath()).Output()
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	schema, err := gojsonschema.NewSchema(gojsonschema.NewBytesLoader(source[bytes.IndexByte(source, '`')+1 : bytes.LastIndexByte(source, '`')]))
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func TestSARIFIsValid(t *testing.T) {
	schema, invalid := sarifSchema(t), awkward(t)
	invalid.Diagnostics[0].Severity = "grave"
	for _, r := range []*report.Report{report.New(), awkward(t), invalid} {
		result, err := schema.Validate(gojsonschema.NewBytesLoader(written(t, r.WriteSARIF)))
		if err != nil {
			t.Fatal(err)
		}
		if result.Valid() != (r != invalid) {
			t.Errorf("%+v has the faults %v", r, result.Errors())
		}
	}
}

func TestSARIFEscapes(t *testing.T) {
	got := string(written(t, awkward(t).WriteSARIF))
	for _, want := range []string{
		`"uri": "./a:b,%20%C3%A9%25%23.mlir"`, `"uri": "file:///tmp/x%20y.mlir"`, `"startColumn": 6`, `"100% {{0}}\r\n`, `"see \\[this\\](1)"`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%s is not in\n%s", want, got)
		}
	}
}

func TestDepfileRefusesWhatItCannotSpell(t *testing.T) {
	for _, name := range []string{"a;b", "a\nb", "a=b"} {
		var out bytes.Buffer
		if err := report.WriteDepfile(&out, "out", []string{name, "fine"}); err == nil || out.Len() > 0 {
			t.Errorf("%q gives %q, %v", name, &out, err)
		}
	}
}
