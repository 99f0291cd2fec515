// Package report gives diagnostics the forms that machines read: JSON, SARIF and GitHub's
// annotations. It also writes the depfiles of Make and Ninja.
package report

import (
	"encoding/json"
	"io"
	"path/filepath"
	"unicode/utf8"

	"github.com/assay/assay/diag"
)

// Version is that of the JSON form. Adding a field does not change it.
const Version = 1

// A Report is the outcome of a run. Its JSON encoding is the one that --report json writes.
type Report struct {
	Version int `json:"version"`
	// OK is true unless there is an error or a failure.
	OK          bool         `json:"ok"`
	Diagnostics []Diagnostic `json:"diagnostics"`
	// Failures are what kept some input from being checked, such as a file that cannot be read.
	Failures []string `json:"failures,omitempty"`
}

// A Diagnostic is one finding, with its position spelled out.
type Diagnostic struct {
	Severity string    `json:"severity"` // "error" or "warning"
	Code     diag.Code `json:"code"`
	Message  string    `json:"message"`
	Place
	Notes []Note `json:"notes,omitempty"`
}

// A Note adds context to a diagnostic.
type Note struct {
	Message string `json:"message"`
	Place
}

// A Place counts from 1, and is zero where there is none.
type Place struct {
	// File has / between folders.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitzero"`
	// Column counts bytes, as Assay's text does, and Character counts code points.
	Column    int `json:"column,omitzero"`
	Character int `json:"character,omitzero"`
}

// New returns the report of a run that found nothing.
func New() *Report { return &Report{Version: Version, OK: true, Diagnostics: []Diagnostic{}} }

// Add appends diagnostics whose positions are in sources, such as those of an assay.Error.
func (r *Report) Add(sources *diag.Sources, list diag.List) {
	r.OK = r.OK && !list.HasErrors()
	for _, d := range list {
		entry := Diagnostic{Severity: d.Severity.String(), Code: d.Code, Message: diag.Shorten(d.Message), Place: placeOf(sources, d.Pos)}
		for _, note := range d.Notes {
			entry.Notes = append(entry.Notes, Note{diag.Shorten(note.Message), placeOf(sources, note.Pos)})
		}
		r.Diagnostics = append(r.Diagnostics, entry)
	}
}

// Fail records an error that is not about the text of the input.
func (r *Report) Fail(err error) { r.OK, r.Failures = false, append(r.Failures, err.Error()) }

func placeOf(sources *diag.Sources, pos diag.Pos) Place {
	at := sources.Position(pos)
	if at.Line == 0 {
		return Place{}
	}
	before := at.LineText[:min(at.Column-1, len(at.LineText))]
	return Place{filepath.ToSlash(at.File), at.Line, at.Column, utf8.RuneCountInString(before) + 1}
}

// WriteJSON writes the report as one object.
func (r *Report) WriteJSON(w io.Writer) error { return writeJSON(w, r) }

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
