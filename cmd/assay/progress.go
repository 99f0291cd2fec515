package main

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/cli"
)

const (
	progressAfter = time.Second
	progressEvery = 100 * time.Millisecond
)

// A statusLine shows, on a terminal, how far a long evaluation has come.
type statusLine struct {
	terminal io.Writer
	mu       sync.Mutex
	drawn    time.Time // zero while nothing is shown
	// midLine is set while the program's output has left a line unfinished.
	midLine bool
}

func (s *statusLine) update(p assay.Progress) {
	if p.Elapsed < progressAfter {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case p.Done:
		s.clear()
	case !s.midLine && time.Since(s.drawn) >= progressEvery:
		s.drawn = time.Now()
		fmt.Fprintf(s.terminal, cli.StatusLine, describe(p))
	}
}

// describe names the quota that is nearest to running out.
func describe(p assay.Progress) string {
	unit, share := "steps", float64(p.Spent.Steps)/float64(p.Limits.Steps)
	if other := float64(p.Spent.Branches) / float64(p.Limits.Branches); other > share {
		unit, share = "branches", other
	}
	if other := float64(p.Spent.Iterations) / float64(p.Limits.Iterations); other > share {
		unit, share = "iterations", other
	}
	return fmt.Sprintf("%.0f s, %d million steps, %.0f%% of --max-%s: evaluating %s",
		p.Elapsed.Seconds(), p.Spent.Steps/1e6, 100*share, unit, diag.Printable(p.What))
}

func (s *statusLine) clear() {
	if !s.drawn.IsZero() {
		fmt.Fprint(s.terminal, cli.ClearLine)
		s.drawn = time.Time{}
	}
}

// around returns a writer to w that keeps its text apart from the status line.
func (s *statusLine) around(w io.Writer) io.Writer {
	return writerFunc(func(text []byte) (int, error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.clear()
		s.midLine = len(text) > 0 && text[len(text)-1] != '\n'
		return w.Write(text)
	})
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(text []byte) (int, error) { return f(text) }
