// Package cli holds the manners that Assay's commands share: exit statuses,
// reports and usage errors.
package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/hashicorp/go-hclog"
	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"github.com/assay/assay"
	"github.com/assay/assay/report"
)

// A Program is one binary, with the flags that all have.
type Program struct {
	Name string
	// Example is the arguments that are suggested to a user who gives none.
	Example string
	// Findings, if set, takes the diagnostics in the place of standard error.
	Findings *report.Report

	color    string
	logLevel string
}

// Run executes the command line until it ends or a signal interrupts it, and returns the exit status.
func (p *Program) Run(root *cobra.Command) (status int) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	defer func() {
		if cause := recover(); cause != nil {
			status = p.Report(&assay.InternalError{Module: p.Name, Phase: "the command line", Message: fmt.Sprint(cause), Stack: debug.Stack()})
		}
	}()
	root.Use, root.Version = p.Name, version()
	root.SilenceErrors, root.SilenceUsage, root.SuggestionsMinimumDistance = true, true, 2
	root.Args = cobra.ArbitraryArgs
	root.RunE = func(root *cobra.Command, args []string) error { return noCommand(root, args, p.Example) }
	root.SetFlagErrorFunc(misuse)
	flags := root.PersistentFlags()
	flags.Var(OneOf(&p.color, "auto", "auto", "always", "never"), "color", "whether to colour diagnostics")
	flags.Var(OneOf(&p.logLevel, "off", "off", "error", "warn", "info", "debug", "trace"), "log-level", "debug logs each phase's time")
	return p.Report(root.ExecuteContext(ctx))
}

// Logger returns a logger to standard error, at the level that --log-level chose.
func (p *Program) Logger() hclog.Logger {
	return hclog.New(&hclog.LoggerOptions{Name: p.Name, Level: hclog.LevelFromString(p.logLevel), Output: os.Stderr})
}

func (p *Program) useColor() bool {
	if p.color != "auto" {
		return p.color == "always"
	}
	return os.Getenv("NO_COLOR") == "" && OnTerminal()
}

// OnTerminal reports whether standard error is a terminal that can redraw a line.
func OnTerminal() bool { return os.Getenv("TERM") != "dumb" && isatty.IsTerminal(os.Stderr.Fd()) }

// For a line of progress on a terminal.
const (
	ClearLine = "\r\x1b[K"
	// StatusLine is a format that draws a line and cuts it at the terminal's edge, so that one ClearLine removes it.
	StatusLine = ClearLine + "\x1b[?7l%s\x1b[?7h"
)
