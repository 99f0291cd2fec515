package diag

import (
	"cmp"
	"fmt"
	"slices"
)

// Severity tells whether a diagnostic fails the build.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
)

func (s Severity) String() string {
	if s == Warning {
		return "warning"
	}
	return "error"
}

// Diagnostic is one finding about the input.
type Diagnostic struct {
	Severity Severity
	Code     Code
	Pos      Pos
	Message  string
	Notes    []Note
	// Cause, if not nil, is the error that a hook or a host function returned.
	Cause error
}

// Unwrap returns the Cause.
func (d *Diagnostic) Unwrap() error { return d.Cause }

// Note adds context to a diagnostic. Its Pos may be NoPos.
type Note struct {
	Pos     Pos
	Message string
}

// Errorf makes an error at pos.
func Errorf(pos Pos, code Code, format string, args ...any) *Diagnostic {
	return &Diagnostic{Code: code, Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// Notef appends a note and returns d.
func (d *Diagnostic) Notef(pos Pos, format string, args ...any) *Diagnostic {
	d.Notes = append(d.Notes, Note{Pos: pos, Message: fmt.Sprintf(format, args...)})
	return d
}

// Error gives the message and code, without a position.
func (d *Diagnostic) Error() string { return fmt.Sprintf("%s [%s]", d.Message, d.Code) }

// List is the diagnostics of one phase.
type List []*Diagnostic

// HasErrors reports whether any diagnostic is an error.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d *Diagnostic) bool { return d.Severity == Error })
}

// Sort puts the list in source order, keeping the order of those at one position.
func (l List) Sort() {
	slices.SortStableFunc(l, func(a, b *Diagnostic) int { return cmp.Compare(a.Pos, b.Pos) })
}

// Err returns the sorted list as an error if it holds one, and otherwise nil.
func (l List) Err() error {
	if !l.HasErrors() {
		return nil
	}
	l.Sort()
	return l
}

// Error gives the first diagnostic and counts the rest.
func (l List) Error() string {
	switch len(l) {
	case 0:
		return "no errors"
	case 1:
		return l[0].Error()
	}
	return fmt.Sprintf("%v (and %d more)", l[0], len(l)-1)
}

// Unwrap lets errors.As reach the diagnostics.
func (l List) Unwrap() []error {
	errs := make([]error, len(l))
	for i, d := range l {
		errs[i] = d
	}
	return errs
}

// Count words a number of things for a message: "1 result" or "2 results".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
