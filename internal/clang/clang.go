// Package clang finds the compiler that turns emitted LLVM IR into a program.
package clang

import (
	"errors"
	"fmt"
	"os/exec"

	"github.com/assay/assay/ir"
)

// Find returns the path of the named program, or for "" of clang. It also looks for
// versioned names, which are all that Debian's packages give.
func Find(name string) (string, error) {
	if name != "" {
		return exec.LookPath(name)
	}
	const newest, oldest = 60, 14
	path, err := exec.LookPath("clang")
	for version := newest; err != nil && version >= oldest; version-- {
		path, err = exec.LookPath(fmt.Sprint("clang-", version))
	}
	if err != nil {
		return "", errors.New("found no clang on PATH; install it, name it with --clang, or use 'assay emit' for the LLVM IR")
	}
	return path, nil
}

// For returns the arguments that make clang compile for a target. Left alone, it would override the module's with its own.
func For(target ir.Target) []string {
	if target.Triple == "" {
		return nil
	}
	return []string{"--target=" + target.Triple}
}
