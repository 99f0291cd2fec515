package expect_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/expect"
)

// In each text, an error stands at the E and its note at the N. The text follows ten lines of its file.
func TestCheck(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"E // expected-error {{went}}", ""},
		{"E // expected-error{{[syntax]}} \r\n", ""},
		{"E // expected-error {{}}", ""},
		{"E // expected-error {{right}}", "11:unexpected 11:unmet"},
		{"E // expected-warning {{went}}", "11:unexpected 11:unmet"},
		{"E // expected-error {{went}} and more", "11:unexpected"},
		{"// expected-error @+2 {{it}}\n\nE\n// expected-remark@-1 {{it}}", "14:unmet"},
		{"E\n\n// expected-error @-2 {{it}}", ""},
		{"E\n// expected-error @-12 {{it}}", "11:unexpected 12:unmet"},
		{"E\n// expected-error @+99999999999999999999 {{it}}", "11:unexpected 12:unmet"},
		{"// expected-error @below {{it}}\n// expected-note @below {{here}}\nE N", ""},
		{"// expected-error @below {{it}}\n\nE", "13:unexpected 11:unmet"},
		{"E N\n// expected-error @above {{it}}\n// expected-note @above {{here}}", ""},
		{"// expected-error @above {{it}}\nE", "12:unexpected 11:unmet"},
		{"// expected-error @unknown {{it}}\n\nE", ""},
		{"E // expected-error {{it}}\n// expected-error @-1 {{it}}", "12:unmet"},
		{"E // expected-error-re {{it {{w.nt|goes}} wrong [}}", ""},
		{"E // expected-error-re {{it w.nt}}", "11:unexpected 11:unmet"},
		{"// expected-error-re {{it {{went}}", "11:unmet"},
		{"// expected-error-re {{{{(}}}}", "11:unmet"},
		{"E // expected-error {{it}}\nN", ""},
		{"E // expected-error {{it}}\nN\n// expected-note {{here}}", "12:unexpected 13:unmet"},
	} {
		sources := new(diag.Sources)
		source, err := sources.AddPiece("test", c.text, 10)
		if err != nil {
			t.Fatal(err)
		}
		var found diag.List
		if at := strings.Index(c.text, "E"); at >= 0 {
			found = append(found, diag.Errorf(source.Pos(at), diag.Syntax, "it went wrong"))
		}
		if at := strings.Index(c.text, "N"); at >= 0 {
			found[0].Notef(source.Pos(at), "look here")
		}
		var got []string
		for _, d := range expect.Check(sources, source, found, nil, false) {
			kind, _, _ := strings.Cut(string(d.Code), "-")
			got = append(got, fmt.Sprintf("%d:%s", sources.Position(d.Pos).Line, kind))
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}
