package diag

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Generated IR can have lines, types and constants of megabytes.
const (
	lineContext    = 100 // bytes of source shown on each side of the caret
	longestMessage = 2000
	ellipsis       = "..."
)

// A style is the parameter of an ANSI "select graphic rendition" sequence.
type style string

const (
	bold    style = "1"
	red     style = "1;31"
	green   style = "1;32"
	magenta style = "1;35"
	cyan    style = "1;36"
)

// Renderer writes diagnostics as text for people. Whatever the input held, each
// message is one line and has no control characters.
type Renderer struct {
	Sources *Sources
	Color   bool
}

// Render writes each diagnostic with its source line, a caret and its notes.
func (r Renderer) Render(w io.Writer, list List) error {
	var text strings.Builder
	for _, d := range list {
		text.WriteString(r.Headline(d) + "\n")
		if at := r.Sources.Position(d.Pos); at.Line != 0 {
			before, after := excerpt(at)
			fmt.Fprintf(&text, "  %s%s\n  %s%s\n", before, after, blanks(before), r.paint(green, "^"))
		}
		for _, note := range d.Notes {
			text.WriteString(r.labelled(note.Pos, cyan, "note") + message(note.Message) + "\n")
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// Headline returns a diagnostic's first line: position, severity, message and code.
func (r Renderer) Headline(d *Diagnostic) string {
	color := red
	if d.Severity == Warning {
		color = magenta
	}
	return fmt.Sprintf("%s%s [%s]", r.labelled(d.Pos, color, d.Severity.String()), r.paint(bold, message(d.Message)), d.Code)
}

func (r Renderer) labelled(pos Pos, color style, label string) string {
	label = r.paint(color, label+":") + " "
	if at := r.Sources.Position(pos); at.Line != 0 {
		return r.paint(bold, Printable(at.String())+":") + " " + label
	}
	return label
}

func (r Renderer) paint(s style, text string) string {
	if !r.Color {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func message(text string) string { return Printable(Shorten(text)) }

// Shorten keeps both ends of a long message, since the way out is said last.
func Shorten(text string) string {
	if len(text) > longestMessage {
		return head(text, longestMessage/2) + ellipsis + tail(text, longestMessage/2)
	}
	return text
}

// excerpt returns what to show of a line before a position, and from it on.
func excerpt(at Position) (before, after string) {
	split := min(at.Column-1, len(at.LineText))
	before, after = at.LineText[:split], at.LineText[split:]
	if len(before) > lineContext {
		before = ellipsis + tail(before, lineContext)
	}
	if len(after) > lineContext {
		after = head(after, lineContext) + ellipsis
	}
	return Printable(before), Printable(after)
}

// head returns about the first n bytes of a longer text, in whole characters.
func head(text string, n int) string { return text[:characterStart(text, n)] }

// tail returns about the last n bytes of a longer text, in whole characters.
func tail(text string, n int) string { return text[characterStart(text, len(text)-n):] }

func characterStart(text string, i int) int {
	for first := max(i-utf8.UTFMax+1, 0); i > first && !utf8.RuneStart(text[i]); {
		i--
	}
	return i
}

// blanks returns white space that is as wide on a terminal as text.
func blanks(text string) string {
	var pad strings.Builder
	for _, c := range text {
		switch kind := width.LookupRune(c).Kind(); {
		case c == '\t':
			pad.WriteByte('\t')
		case unicode.Is(unicode.Mn, c):
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			pad.WriteString("  ")
		default:
			pad.WriteByte(' ')
		}
	}
	return pad.String()
}

// Printable escapes what a terminal would act on or could not show: control
// characters other than tabs, direction overrides and invalid UTF-8.
func Printable(text string) string {
	var safe strings.Builder
	for text != "" {
		c, size := utf8.DecodeRuneInString(text)
		if c == '\t' || c != utf8.RuneError && strconv.IsGraphic(c) {
			safe.WriteString(text[:size])
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteToGraphic(text[:size]), `"`))
		}
		text = text[size:]
	}
	return safe.String()
}
