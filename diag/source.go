// Package diag holds source positions and the diagnostics that refer to them.
package diag

import (
	"errors"
	"fmt"
	"math"
	"sort"
	"strings"
	"sync"
)

// Pos is a byte offset into the files of one Sources, laid end to end.
type Pos uint32

// NoPos is the position of something that was not read from a file.
const NoPos Pos = 0

// ErrTooMuchText reports that a file would outgrow the range of Pos.
var ErrTooMuchText = errors.New("more than 4 GiB of source text")

// Source is one file of text.
type Source struct {
	Name string
	Text string
	// LinesBefore counts the lines of the file that precede Text, if that is a piece of it.
	LinesBefore int

	base       Pos
	indexLines sync.Once
	lineStarts []uint32
}

// Pos returns the position of a byte offset in the file.
func (s *Source) Pos(offset int) Pos { return s.base + Pos(offset) }

// Offset returns the byte offset of a position that lies in the file.
func (s *Source) Offset(pos Pos) int { return int(pos - s.base) }

// Position is a Pos as people read it. Line and Column count from 1, columns in bytes.
// The zero Position is unknown.
type Position struct {
	File         string
	Line, Column int
	// LineText is the whole line, without its ending.
	LineText string
}

// String gives file:line:column, or the empty string when the position is unknown.
func (p Position) String() string {
	if p.Line == 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

func (s *Source) position(pos Pos) Position {
	s.indexLines.Do(func() {
		start := 0
		s.lineStarts = make([]uint32, 0, strings.Count(s.Text, "\n")+1)
		for line := range strings.SplitAfterSeq(s.Text, "\n") {
			s.lineStarts = append(s.lineStarts, uint32(start))
			start += len(line)
		}
	})
	offset := s.Offset(pos)
	line := sort.Search(len(s.lineStarts), func(i int) bool { return int(s.lineStarts[i]) > offset })
	start := int(s.lineStarts[line-1])
	end := len(s.Text)
	if line < len(s.lineStarts) {
		end = int(s.lineStarts[line])
	}
	text := strings.TrimRight(s.Text[start:end], "\r\n")
	return Position{File: s.Name, Line: s.LinesBefore + line, Column: offset - start + 1, LineText: text}
}

// Sources gives each of its files a range of positions. The zero value is
// empty, and it is safe for many goroutines.
type Sources struct {
	mu    sync.RWMutex
	files []*Source
	used  Pos
}

// Add enters a file, less its byte-order mark.
func (s *Sources) Add(name, text string) (*Source, error) { return s.AddPiece(name, text, 0) }

// AddPiece is Add for text that follows so many lines of its file.
func (s *Sources) AddPiece(name, text string, linesBefore int) (*Source, error) {
	text = strings.TrimPrefix(text, "\uFEFF")
	s.mu.Lock()
	defer s.mu.Unlock()
	if uint64(s.used)+uint64(len(text)) >= math.MaxUint32 {
		return nil, ErrTooMuchText
	}
	file := &Source{Name: name, Text: text, LinesBefore: linesBefore, base: s.used + 1}
	s.used = file.Pos(len(text)) // the end of a file is a position too
	s.files = append(s.files, file)
	return file, nil
}

// Find returns the file that holds pos, or nil.
func (s *Sources) Find(pos Pos) *Source {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if pos == NoPos || pos > s.used {
		return nil
	}
	return s.files[sort.Search(len(s.files), func(i int) bool { return s.files[i].base > pos })-1]
}

// Position resolves pos to a file, line and column.
func (s *Sources) Position(pos Pos) Position {
	if file := s.Find(pos); file != nil {
		return file.position(pos)
	}
	return Position{}
}
