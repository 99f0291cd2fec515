//go:build unix

package shell

import (
	"os/exec"
	"syscall"
)

// ownGroup starts the process in a group of its own, which a cancellation kills. So does the returned function.
func ownGroup(process *exec.Cmd) (kill func()) {
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	process.Cancel = func() error { return syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
	return func() { _ = process.Cancel() } // the group is usually empty by then
}
