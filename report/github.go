package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/assay/assay/diag"
)

// WriteGitHub writes a workflow command for each diagnostic, which GitHub Actions shows on its line.
func (r *Report) WriteGitHub(w io.Writer) error {
	var (
		data     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
		property = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
		text     strings.Builder
	)
	for _, d := range r.Diagnostics {
		fmt.Fprintf(&text, "::%s ", d.Severity)
		if d.Line != 0 {
			fmt.Fprintf(&text, "file=%s,line=%d,col=%d,", property.Replace(d.File), d.Line, d.Character)
		}
		lines := []string{d.Message}
		for _, note := range d.Notes {
			line := "note: " + note.Message
			if note.Line != 0 {
				line = fmt.Sprintf("%s:%d:%d: %s", note.File, note.Line, note.Column, line)
			}
			lines = append(lines, line)
		}
		fmt.Fprintf(&text, "title=%s::%s\n", property.Replace(string(d.Code)), diag.Printable(data.Replace(strings.Join(lines, "\n"))))
	}
	for _, failure := range r.Failures {
		fmt.Fprintf(&text, "::error::%s\n", diag.Printable(data.Replace(failure)))
	}
	_, err := io.WriteString(w, text.String())
	return err
}
