package main

import (
	"fmt"
	"os"
	"time"

	"github.com/assay/assay/internal/cli"
)

// A status shows progress on standard error: as one line that is redrawn on a terminal, and rarely in a log.
type status struct {
	terminal, drawn bool
	every           time.Duration
	start, last     time.Time
}

func newStatus() *status {
	s := &status{terminal: cli.OnTerminal(), every: 10 * time.Second, start: time.Now(), last: time.Now()}
	if s.terminal {
		s.every = 200 * time.Millisecond
	}
	return s
}

func (s *status) update(format string, args ...any) {
	if time.Since(s.last) < s.every {
		return
	}
	s.last, s.drawn = time.Now(), s.terminal
	line := fmt.Sprintf("%v: %s", time.Since(s.start).Truncate(time.Second), fmt.Sprintf(format, args...))
	if s.terminal {
		fmt.Fprintf(os.Stderr, cli.StatusLine, line)
	} else {
		fmt.Fprintln(os.Stderr, line)
	}
}

func (s *status) clear() {
	if s.drawn {
		fmt.Fprint(os.Stderr, cli.ClearLine)
		s.drawn = false
	}
}
