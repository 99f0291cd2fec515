// Command assay verifies MLIR, evaluates it, folds it and emits LLVM IR.
package main

import (
	"os"

	"github.com/assay/assay/internal/cli"
	"github.com/assay/assay/internal/outfile"
)

func main() {
	args := os.Args[1:]
	if len(args) == 0 || args[len(args)-1] != persistentFlag {
		os.Exit(run(args))
	}
	status, err := workPersistently(args[:len(args)-1])
	os.Exit(max(status, newApp().Report(err)))
}

func newApp() *app {
	a := &app{Program: cli.Program{Name: "assay", Example: "verify FILE"}}
	if cli.OnTerminal() {
		a.status.terminal = os.Stderr
	}
	return a
}

// run executes one command line, and returns its exit status.
func run(args []string) int {
	a := newApp()
	args, err := expandFlagfile(args)
	if err != nil {
		return a.Report(err)
	}
	root := a.rootCommand()
	root.SetArgs(append([]string{}, args...)) // nil would mean those of the process
	status := a.Run(root)
	// A profile matters most when a quota ran out or the user lost patience.
	if a.profilePath != "" && status != cli.StatusUsage {
		status = max(status, a.Report(outfile.Write(a.profilePath, a.profile.Write)))
	}
	return a.finishReports(status)
}
