package irtest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/ir"
)

const separator = "// -----\n"

// Case is one part of a file that is split at "// -----" lines.
type Case struct {
	// Name is the file and the line on which the part starts.
	Name string
	// Text starts with blank lines, so that its lines have the numbers that they have in the file.
	Text string
}

// Cases reads the files that pattern matches, of which there must be some.
func Cases(tb testing.TB, pattern string) []Case {
	tb.Helper()
	files, err := filepath.Glob(pattern)
	if err != nil || len(files) == 0 {
		tb.Fatalf("no file matches %s: %v", pattern, err)
	}
	var cases []Case
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		skipped := 0
		for part := range strings.SplitSeq(strings.ReplaceAll(string(data), "\r\n", "\n"), separator) {
			cases = append(cases, Case{fmt.Sprintf("%s:%d", filepath.Base(file), skipped+1), strings.Repeat("\n", skipped) + part})
			skipped += strings.Count(part, "\n") + 1
		}
	}
	return cases
}

// Each runs test on every one of the Cases, as a subtest.
func Each(t *testing.T, pattern string, test func(t *testing.T, text string)) {
	t.Helper()
	for _, c := range Cases(t, pattern) {
		t.Run(c.Name, func(t *testing.T) { test(t, c.Text) })
	}
}

// Mark is a comment "// KIND: VALUE".
type Mark struct {
	Line  int
	Value string
}

// Marks returns the marks of one kind in text.
func Marks(text, kind string) []Mark {
	var marks []Mark
	for i, line := range strings.Split(text, "\n") {
		if _, value, ok := strings.Cut(line, "// "+kind+":"); ok {
			marks = append(marks, Mark{i + 1, strings.TrimSpace(value)})
		}
	}
	return marks
}

// Expect checks that err holds exactly the diagnostics that text asks for. A mark
// "// KIND: CODE WORDS" asks for one on its line whose message has the words, if any.
func Expect(tb testing.TB, c *ir.Context, text, kind string, err error) {
	tb.Helper()
	found := Diagnostics(err)
	if err != nil && found == nil {
		tb.Fatal(err)
	}
	marks := Marks(text, kind)
	for _, d := range found {
		line := c.Sources().Position(d.Pos).Line
		i := slices.IndexFunc(marks, func(mark Mark) bool {
			code, words, _ := strings.Cut(mark.Value, " ")
			return mark.Line == line && diag.Code(code) == d.Code && strings.Contains(d.Message, words)
		})
		if i < 0 {
			tb.Errorf("line %d: unexpected %s: %v", line, kind, d)
		} else {
			marks = slices.Delete(marks, i, i+1)
		}
	}
	for _, mark := range marks {
		tb.Errorf("line %d: missing %s: %s", mark.Line, kind, mark.Value)
	}
}

// CheckErrors loads each of the Cases, and expects the errors that its "// error:" marks state.
func CheckErrors(t *testing.T, pattern string) {
	t.Helper()
	Each(t, pattern, func(t *testing.T, text string) {
		t.Helper()
		c := ir.NewContext(dialect.Standard())
		_, err := Load(t, c, text)
		Expect(t, c, text, "error", err)
	})
}
