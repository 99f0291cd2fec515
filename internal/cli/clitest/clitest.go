// Package clitest runs the scripts that test a command.
package clitest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/assay/assay/internal/clang"
)

// Run runs the scripts in testdata. They have the command exits and the condition [clang].
func Run(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Condition: func(name string) (bool, error) {
			if name != "clang" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			_, err := clang.Find("")
			return err == nil || os.Getenv("CI") != "", nil
		},
	})
}

// exits is the script command "exits STATUS PROGRAM ARG...".
func exits(script *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := script.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		script.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		script.Fatalf("exit status %d, want %s", status, args[0])
	}
}
