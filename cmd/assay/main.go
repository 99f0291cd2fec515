// Command assay verifies MLIR, evaluates it, folds it and emits LLVM IR.
package main

import (
	"os"

	"github.com/assay/assay/internal/cli"
	"github.com/assay/assay/internal/outfile"
)

func main() {
	a := app{Program: cli.Program{Name: "assay", Example: "verify FILE"}}
	if cli.OnTerminal() {
		a.status.terminal = os.Stderr
	}
	status := a.Run(a.rootCommand())
	// A profile matters most when a quota ran out or the user lost patience.
	if a.profilePath != "" && status != cli.StatusUsage {
		status = max(status, a.Report(outfile.Write(a.profilePath, a.profile.Write)))
	}
	os.Exit(a.finishReports(status))
}
