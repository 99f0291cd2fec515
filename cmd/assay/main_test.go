package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/assay/assay"
	"github.com/assay/assay/diag/explain"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"assay": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Condition: func(name string) (bool, error) {
			if name != "clang" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			_, err := findClang("")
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

func TestEveryExampleGivesItsCode(t *testing.T) {
	for _, e := range explain.All() {
		file := filepath.Join(t.TempDir(), "example.mlir")
		if err := os.WriteFile(file, []byte(e.Example), 0o666); err != nil {
			t.Fatal(err)
		}
		output, _ := exec.CommandContext(t.Context(), "assay", append(strings.Fields(e.Command), file)...).CombinedOutput()
		if !regexp.MustCompile(`^.*:\d+:\d+: (error|warning): .* \[` + string(e.Code) + `\]\n`).Match(output) {
			t.Errorf("the example of %s gives\n%s", e.Code, output)
		}
	}
}

func TestBugOutranksOtherFailures(t *testing.T) {
	bug := &assay.InternalError{Module: "in.mlir", Phase: "fold", Unit: "@f", Message: "this report is expected"}
	if status := (&app{logLevel: "off"}).report(failures{nil, bug, os.ErrNotExist}); status != statusBug {
		t.Errorf("exit status %d, want %d", status, statusBug)
	}
}
