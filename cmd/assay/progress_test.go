package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/cli"
)

func TestTheStatusLineComesLateAndLeavesNoTrace(t *testing.T) {
	var screen strings.Builder
	status := statusLine{terminal: &screen}
	progress := assay.Progress{What: "@main", Spent: assay.Fuel{Steps: 7e7, Iterations: 25e6}, Limits: assay.DefaultLimits()}
	line := fmt.Sprintf(cli.StatusLine, "2 s, 70 million steps, 25% of --max-iterations: evaluating @main")
	expect := func(when, want string) {
		t.Helper()
		if screen.String() != want {
			t.Errorf("%s, the terminal got %q, want %q", when, screen.String(), want)
		}
		screen.Reset()
	}

	progress.Elapsed = progressAfter / 2
	status.update(progress)
	expect("early on", "")

	progress.Elapsed = 2 * time.Second
	status.update(progress)
	fmt.Fprint(status.around(&screen), "half a ")
	status.update(progress)
	fmt.Fprintln(status.around(&screen), "line")
	expect("around the program's output", line+cli.ClearLine+"half a line\n")

	status.update(progress)
	progress.Done = true
	status.update(progress)
	expect("at the end", line+cli.ClearLine)
}
