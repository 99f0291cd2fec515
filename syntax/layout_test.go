package syntax_test

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"github.com/assay/assay/dialect"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// laidOut also returns the IR, as the generic form spells it.
func laidOut(t tester, text string) (*syntax.Layout, string) {
	t.Helper()
	c, layout := ir.NewContext(dialect.Standard()), new(syntax.Layout)
	module, err := syntax.Parse(context.Background(), c, source(t, c, text), syntax.ParseOptions{AllowUnregistered: true, Layout: layout})
	if err != nil {
		t.Fatalf("%.500s in\n%s", irtest.Describe(c, err), text)
	}
	ops, _, _ := strings.Cut(printed(t, c, module, true), "{-#") // metadata is printed with its comments
	return layout, ops
}

func formatted(t tester, text string, options syntax.PrintOptions) string {
	t.Helper()
	layout, _ := laidOut(t, text)
	result, _, err := layout.Format(context.Background(), options)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return result
}

// layoutCases are pairs of a file and what it becomes; the latter's name ends in "generic" if that is the form.
func layoutCases(t *testing.T) [][]txtar.File {
	t.Helper()
	data, err := os.ReadFile("testdata/layout.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(slices.Chunk(txtar.Parse(data).Files, 2))
}

func TestLayoutCases(t *testing.T) {
	for _, pair := range layoutCases(t) {
		text, want := string(pair[0].Data), string(pair[1].Data)
		for how, input := range map[string]string{
			"as it is":     text,
			"again":        want,
			"from Windows": "\uFEFF" + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\r\n"),
		} {
			if got := formatted(t, input, syntax.PrintOptions{Valid: true, Generic: strings.HasSuffix(pair[1].Name, "generic")}); got != want {
				t.Errorf("%s, %s: got\n%s", pair[0].Name, how, got)
			}
		}
	}
}

func TestCommentsAnywhere(t *testing.T) {
	irtest.Seed(t)
	// A comment may go between any two of these, but not into a dialect's own type or attribute.
	token := regexp.MustCompile(`//.*\n|\{-#|#-\}|->|[#!][\w.]+<[^>]*>|@?"(\\.|[^"\\])*"|[%^#!@]?[\w.$]+([eE][-+]\d+)?|\S`)
	comment, label := regexp.MustCompile(`(?m)// note \d+.*$`), regexp.MustCompile(`\^bb[\d_]+`)
	cases := layoutCases(t)
	rapid.Check(t, func(t *rapid.T) {
		text := string(cases[rapid.IntRange(0, len(cases)-1).Draw(t, "case")][rapid.IntRange(0, 1).Draw(t, "file")].Data)
		options := rapid.SampledFrom([]syntax.PrintOptions{{Valid: true}, {}, {Generic: true}}).Draw(t, "options")
		tokens := token.FindAllStringIndex(text, -1)
		places := rapid.SliceOfNDistinct(rapid.IntRange(0, len(tokens)-1), 1, 12, rapid.ID).Draw(t, "places")
		slices.Sort(places)
		sprinkled := text
		for _, place := range slices.Backward(places) {
			form := rapid.SampledFrom([]string{" // note %d\n", "\n// note %d \"{\n", "\n\n\n\t// note %d\n\n", " // note %d expected-error @+2 {{}}\n"}).Draw(t, "form")
			sprinkled = sprinkled[:tokens[place][1]] + fmt.Sprintf(form, place) + sprinkled[tokens[place][1]:]
		}
		got := formatted(t, sprinkled, options)
		if !slices.Equal(comment.FindAllString(got, -1), comment.FindAllString(sprinkled, -1)) {
			t.Fatalf("the comments of\n%s\nare not those of\n%s", got, sprinkled)
		}
		if again := formatted(t, got, options); again != got {
			t.Fatalf("%s\nbecomes\n%s\nand then\n%s", sprinkled, got, again)
		}
		before, meant := laidOut(t, sprinkled)
		after, means := laidOut(t, got)
		if lacking := after.Lacks(before); lacking != "" && !options.Generic {
			t.Fatalf("%s\nlacks %s", got, lacking)
		}
		if label.ReplaceAllString(means, "^") != label.ReplaceAllString(meant, "^") && !options.Generic {
			t.Fatalf("%s\nmeans\n%s\ninstead of\n%s", got, means, meant)
		}
	})
}

func TestLacks(t *testing.T) {
	original, _ := laidOut(t, "// a\n!t = i32\nfunc.func private @f(%x: !t loc(unknown)) // b")
	for text, want := range map[string]string{
		"!t = i32 // a\n// b\nfunc.func private @f(%x: !t loc(unknown))": "",
		"// a\n!t = i32\nfunc.func private @f(%x: !t loc(unknown))":      "the comment '// b'",
		"// b\n!t = i32\nfunc.func private @f(%x: !t loc(unknown)) // a": "the comment '// a'",
		"// a\n!t = i32\nfunc.func private @f(!t loc(unknown)) // b":     "the name %x",
		"// a\nfunc.func private @f(%x: i32 loc(unknown)) // b":          "the name !t",
		"// a\n!t = i32\nfunc.func private @f(%x: !t) // b":              "a location",
	} {
		layout, _ := laidOut(t, text)
		if got := layout.Lacks(original); got != want {
			t.Errorf("%q lacks %q, want %q", text, got, want)
		}
	}
}
