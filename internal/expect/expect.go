// Package expect holds diagnostics to the expected-error comments of a source,
// which are written as for mlir-opt's --verify-diagnostics.
package expect

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/assay/assay/diag"
)

// An expectation is one comment. Any number of diagnostics may meet it.
type expectation struct {
	pos     diag.Pos
	kind    string
	text    string
	pattern *regexp.Regexp // nil if text is a plain part of the message
	line    int
	met     bool
}

// Lines count from 1. These stand for a place that is not one line.
const (
	anywhere = 0
	nowhere  = -1
)

const note = "note"

var comment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`expected-(error|warning|note|remark)(-re)? *(?:@([+-]\d+|above|below|unknown))? *\{\{(.*)\}\}\s*$`)
})

// Check returns an error for each expectation of source that no diagnostic or remark meets and,
// unless onlyExpected is set, for each of those that nothing expects.
// Notes must be expected only in a source that expects some note.
func Check(sources *diag.Sources, source *diag.Source, found diag.List, remarks []diag.Note, onlyExpected bool) diag.List {
	all, mistakes := read(source)
	byLine, expectsNotes := map[int][]*expectation{}, false
	for _, e := range all {
		byLine[e.line] = append(byLine[e.line], e)
		expectsNotes = expectsNotes || e.kind == note
	}
	match := func(kind string, pos diag.Pos, message string) {
		met := meet(byLine[anywhere], kind, message)
		if sources.Find(pos) == source {
			met = meet(byLine[sources.Position(pos).Line], kind, message) || met
		}
		if !met && !onlyExpected && (kind != note || expectsNotes) {
			mistakes = append(mistakes, diag.Errorf(pos, diag.UnexpectedDiagnostic, "unexpected %s: %s", kind, message))
		}
	}
	for _, d := range found {
		match(d.Severity.String(), d.Pos, d.Error())
		for _, n := range d.Notes {
			if n.Pos == diag.NoPos {
				meet(byLine[anywhere], note, n.Message)
			} else {
				match(note, n.Pos, n.Message)
			}
		}
	}
	for _, r := range remarks {
		match("remark", r.Pos, r.Message)
	}
	for _, e := range all {
		if !e.met {
			mistakes = append(mistakes, diag.Errorf(e.pos, diag.UnmetExpectation, "no %s %s says %q", e.kind, e.place(), e.text))
		}
	}
	return mistakes
}

// meet marks the first of the expectations that a diagnostic fits, preferring one that is not yet met.
func meet(expectations []*expectation, kind, message string) (fits bool) {
	for _, e := range expectations {
		if e.kind != kind || !e.describes(message) {
			continue
		}
		if fits = true; !e.met {
			e.met = true
			break
		}
	}
	return fits
}

func (e *expectation) describes(message string) bool {
	if e.pattern != nil {
		return e.pattern.MatchString(message)
	}
	return strings.Contains(message, e.text)
}

func (e *expectation) place() string {
	switch {
	case e.line == anywhere:
		return "anywhere"
	case e.line < 0:
		return "outside the text"
	}
	return fmt.Sprint("on line ", e.line)
}

func read(source *diag.Source) (all []*expectation, mistakes diag.List) {
	var awaitingLine []*expectation // those marked @below since the last plain line
	line, lastPlain, end := source.LinesBefore, nowhere, 0
	for text := range strings.Lines(source.Text) {
		start := end
		line, end = line+1, end+len(text)
		var at []int
		if strings.Contains(text, "expected-") {
			at = comment().FindStringSubmatchIndex(text)
		}
		if at == nil {
			for _, e := range awaitingLine {
				e.line = line
			}
			awaitingLine, lastPlain = nil, line
			continue
		}
		group := func(n int) string { return text[max(at[2*n], 0):max(at[2*n+1], 0)] }
		e := &expectation{pos: source.Pos(start + at[0]), kind: group(1), text: group(4), line: line}
		if group(2) != "" {
			var err error
			if e.pattern, err = compile(e.text); err != nil {
				mistakes = append(mistakes, diag.Errorf(e.pos, diag.UnmetExpectation, "this expectation cannot be read: %v", err))
				continue
			}
		}
		switch where := group(3); where {
		case "":
		case "above":
			e.line = lastPlain
		case "below":
			e.line, awaitingLine = nowhere, append(awaitingLine, e)
		case "unknown":
			e.line = anywhere
		default:
			offset, _ := strconv.ParseInt(where, 10, 32) // too large a number is clamped
			if e.line += int(offset); e.line <= source.LinesBefore {
				e.line = nowhere
			}
		}
		all = append(all, e)
	}
	return all, mistakes
}

// compile reads plain text with regular expressions in double braces.
func compile(text string) (*regexp.Regexp, error) {
	var pattern strings.Builder
	for {
		plain, rest, more := strings.Cut(text, "{{")
		if pattern.WriteString(regexp.QuoteMeta(plain)); !more {
			return regexp.Compile(pattern.String())
		}
		inner, rest, closed := strings.Cut(rest, "}}")
		if !closed {
			return nil, fmt.Errorf("the pattern %q has no }} after it", inner)
		}
		pattern.WriteString("(?:" + inner + ")")
		text = rest
	}
}
