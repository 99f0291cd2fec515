package diag_test

import (
	"strings"
	"testing"

	"github.com/assay/assay/diag"
)

// render reports an error at the first "op" of text, or else at its end.
func render(t *testing.T, text, message string, color bool) string {
	t.Helper()
	var sources diag.Sources
	file, err := sources.Add("in.mlir", text)
	if err != nil {
		t.Fatal(err)
	}
	before, _, _ := strings.Cut(file.Text, "op")
	d := diag.Errorf(file.Pos(len(before)), diag.Syntax, "%s", message)
	d = d.Notef(file.Pos(0), "first").Notef(diag.NoPos, "second")
	var out strings.Builder
	if err := (diag.Renderer{Sources: &sources, Color: color}).Render(&out, diag.List{d}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestRender(t *testing.T) {
	const notes = "in.mlir:1:1: note: first\nnote: second\n"
	long := strings.Repeat("é", 5000)
	for name, c := range map[string]struct{ text, message, want string }{
		"plain":         {"x\n  %q = op %a\ny\n", "bad", "in.mlir:2:8: error: bad [syntax]\n    %q = op %a\n         ^\n"},
		"saved by hand": {"\uFEFF\top\r\n", "bad", "in.mlir:1:2: error: bad [syntax]\n  \top\n  \t^\n"},
		"end of file":   {"x {\r", "bad", "in.mlir:1:5: error: bad [syntax]\n  x {\n     ^\n"},
		"wide text":     {"\"日e\u0301\" op", "bad", "in.mlir:1:10: error: bad [syntax]\n  \"日e\u0301\" op\n        ^\n"},
		"control characters": {
			"\x1b[2J op \xff\u202e", "two\nlines\x07",
			`in.mlir:1:6: error: two\nlines\a [syntax]` + "\n  " + `\x1b[2J op \xff\u202e` + "\n          ^\n",
		},
		"long line and message": {
			long + "op " + long, long,
			"in.mlir:1:10001: error: " + long[:1000] + "..." + long[:1000] + " [syntax]\n" +
				"  ..." + long[:100] + "op " + long[:96] + "...\n" + strings.Repeat(" ", 55) + "^\n",
		},
	} {
		if got := render(t, c.text, c.message, false); got != c.want+notes {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, c.want+notes)
		}
	}
}

func TestRenderInColor(t *testing.T) {
	want := "\x1b[1min.mlir:1:1:\x1b[0m \x1b[1;31merror:\x1b[0m \x1b[1mbad\x1b[0m [syntax]\n  op\n  \x1b[1;32m^\x1b[0m\n"
	if got := render(t, "op", "bad", true); !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want it to start with %q", got, want)
	}
}
