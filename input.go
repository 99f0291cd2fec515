package assay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/expect"
	"github.com/assay/assay/syntax"
)

// An Input is the text of a file, or of one piece of it.
type Input struct {
	// Name is what diagnostics call the file.
	Name string
	Text string
	// LinesBefore counts the lines of the file that end before Text starts.
	LinesBefore int
}

// ReadInput takes all of r, which is UTF-8, or UTF-16 with a byte-order mark.
func ReadInput(name string, r io.Reader) (Input, error) { return new(InputReader).Read(name, r, 0) }

// LoadInput takes the file at path, as [ReadInput] does.
func LoadInput(path string) (Input, error) {
	file, err := os.Open(path)
	if err != nil {
		return Input{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return Input{}, err
	}
	return new(InputReader).Read(path, file, info.Size())
}

// An InputReader reads one input after another through the same buffer. The zero value is ready, and serves one goroutine.
type InputReader struct{ buffer []byte }

// Read is [ReadInput] for about expectedSize bytes.
func (reader *InputReader) Read(name string, r io.Reader, expectedSize int64) (Input, error) {
	if expectedSize > syntax.MaxFileSize {
		return Input{}, tooLarge(name)
	}
	if reader.buffer == nil {
		reader.buffer = make([]byte, 32<<10)
	}
	var raw strings.Builder
	raw.Grow(int(max(expectedSize, 0)))
	_, err := io.CopyBuffer(&raw, io.LimitReader(r, syntax.MaxFileSize+1), reader.buffer)
	text := raw.String()
	if err == nil {
		text, _, err = transform.String(unicode.BOMOverride(transform.Nop), text)
	}
	if err != nil {
		return Input{}, fmt.Errorf("reading %s: %w", name, err)
	}
	if max(raw.Len(), len(text)) > syntax.MaxFileSize {
		return Input{}, tooLarge(name)
	}
	return Input{Name: name, Text: text}, nil
}

func tooLarge(name string) error {
	d := diag.Errorf(diag.NoPos, diag.InputLimit, "%s is larger than the limit of %d bytes; split it", name, syntax.MaxFileSize)
	return &Error{Diagnostics: diag.List{d}, Sources: new(diag.Sources)}
}

// SplitMarker is what MLIR's tools put between the pieces of a file.
const SplitMarker = "// -----"

// Split returns the pieces between the occurrences of marker, each of which is a module
// of its own and keeps the line numbers of the whole. An empty marker gives one piece.
func (in Input) Split(marker string) []Input {
	if marker == "" {
		return []Input{in}
	}
	var pieces []Input
	for text := range strings.SplitSeq(in.Text, marker) {
		pieces = append(pieces, Input{Name: in.Name, Text: text, LinesBefore: in.LinesBefore})
		in.LinesBefore += strings.Count(text, "\n") + strings.Count(marker, "\n")
	}
	return pieces
}

// ExpectOptions configure [Context.VerifyDiagnostics].
type ExpectOptions struct {
	// OnlyExpected lets pass the diagnostics that no comment expects.
	OnlyExpected bool
}

// VerifyDiagnostics parses in and, if it can, calls work. It then holds the diagnostics
// of both, and the module's warnings and remarks, to comments in the text such as
//
//	// expected-error @+1 {{part of the message}}
//
// It returns an [*Error] that lists the differences, or any other error as it came.
func (c *Context) VerifyDiagnostics(ctx context.Context, in Input, options ExpectOptions, work func(*Module) error) error {
	m, err := c.parse(ctx, in, nil)
	if m.source == nil {
		return err
	}
	if err == nil {
		err = work(m)
	}
	found := m.Warnings()
	if failure, ok := errors.AsType[*Error](err); ok {
		found = slices.Concat(found, failure.Diagnostics)
	} else if err != nil {
		return err
	}
	remarks := make([]diag.Note, len(m.remarks))
	for i, r := range m.remarks {
		remarks[i] = diag.Note{Pos: r.Pos, Message: fmt.Sprintf("%s [%s]", r.Message, r.Kind)}
	}
	if differences := expect.Check(m.Sources(), m.source, found, remarks, options.OnlyExpected); len(differences) > 0 {
		return m.publish("expect", differences.Err())
	}
	return nil
}
