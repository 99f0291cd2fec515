//go:build !unix

package shell

import "os/exec"

// ownGroup does nothing where there are no process groups: only the process itself is killed.
func ownGroup(*exec.Cmd) (kill func()) { return func() {} }
