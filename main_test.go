package assay_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// binary is the assay command, which the tests of cases and docs run as users do.
var binary string

func TestMain(m *testing.M) {
	if err := withBinary(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func withBinary(m *testing.M) error {
	folder, err := os.MkdirTemp("", "assay-test")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	binary = filepath.Join(folder, "assay")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", folder, "./cmd/assay", "./cmd/assay-fuzz").CombinedOutput(); err != nil {
		return fmt.Errorf("building assay: %w\n%s", err, output)
	}
	m.Run()
	return nil
}

// run returns a program's standard output and error, and fails on any other status.
func run(t *testing.T, status int, stdin, program string, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, complaints bytes.Buffer
	process := exec.CommandContext(t.Context(), program, args...)
	process.Stdin, process.Stdout, process.Stderr = strings.NewReader(stdin), &out, &complaints
	err := process.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	if got := process.ProcessState.ExitCode(); got != status {
		t.Fatalf("%s %v: exit status %d, want %d\n%s", filepath.Base(program), args, got, status, &complaints)
	}
	return out.String(), complaints.String()
}
