// Package shell runs other programs on a text, and leaves none of their processes behind.
package shell

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/assay/assay/diag"
)

// mostOutput bounds what is kept of each stream. A program that writes more has its pipe closed.
const mostOutput = 256 << 20

// A Result is how a program ended.
type Result struct {
	Stdout, Stderr string
	// Status is the exit status, or -1 after a signal.
	Status int
	// State words the status or the signal.
	State string
}

// Crashed reports whether a signal ended the program, or a command of the shell.
func (r Result) Crashed() bool { return r.Status < 0 || r.Status > 128 }

// Run runs a program until it exits or ctx ends, and then kills all that it started.
// An error is that of ctx, or says that the program could not be started.
func Run(ctx context.Context, stdin, program string, args ...string) (Result, error) {
	var stdout, stderr capped
	process := exec.CommandContext(ctx, program, args...)
	process.Stdin, process.Stdout, process.Stderr = strings.NewReader(stdin), &stdout, &stderr
	process.WaitDelay = time.Second // for a child that outlives the program with its pipes
	killGroup := ownGroup(process)
	if err := process.Start(); err != nil {
		return Result{}, err
	}
	err := process.Wait()
	killGroup()
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	} else if process.ProcessState == nil {
		return Result{}, err
	}
	return Result{stdout.text.String(), stderr.text.String(), process.ProcessState.ExitCode(), process.ProcessState.String()}, nil
}

type capped struct{ text bytes.Buffer }

func (c *capped) Write(text []byte) (int, error) {
	if c.text.Len()+len(text) > mostOutput {
		return 0, errors.New("too much output")
	}
	return c.text.Write(text)
}

var (
	placeholder = regexp.MustCompile(`(^|[\s<=])(?:\{\}|"\{\}"|'\{\}')($|[\s;|&)<>])`)
	plainWord   = regexp.MustCompile(`^[\w@%+=:,./-]+$`)
)

// Filter runs a line of sh with text on its standard input. The text is also in a file, which
// the line names as {} or "$1". A line of one word gets that file as its argument.
func Filter(ctx context.Context, line, text string) (Result, error) {
	for placeholder.MatchString(line) { // two in a row share a space
		line = placeholder.ReplaceAllString(line, `$1"$$1"$2`)
	}
	if plainWord.MatchString(line) {
		line += ` "$1"`
	}
	if !strings.Contains(line, "$") {
		return Run(ctx, text, "sh", "-c", line)
	}
	folder, err := os.MkdirTemp("", "assay-fuzz")
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(folder)
	const name = "input.mlir"
	file := filepath.Join(folder, name)
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		return Result{}, err
	}
	result, err := Run(ctx, text, "sh", "-c", line, "sh", file)
	result.Stderr = strings.ReplaceAll(result.Stderr, file, name) // the folder's name is random
	return result, err
}

// Join returns a line of sh that has these words, less any newlines at their ends.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(strings.TrimRight(word, "\n"))
	}
	return strings.Join(quoted, " ")
}

func quote(word string) string {
	if plainWord.MatchString(word) {
		return word
	} else if diag.Printable(word) == word {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	// Only printf can spell a newline within one line in every sh.
	var escaped strings.Builder
	for _, b := range []byte(word) {
		if b < ' ' || b > '~' || b == '\\' {
			fmt.Fprintf(&escaped, `\0%03o`, b)
		} else {
			escaped.WriteByte(b)
		}
	}
	return `"$(printf %b ` + quote(escaped.String()) + `)"`
}
