package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
)

func (a *app) buildCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "build PATH [flags] [-- CLANG-ARGUMENT...]",
		Short:   "Emit, then compile and link with clang",
		Long:    "Emit, then compile and link with clang -O2. Arguments after -- go to clang.",
		Example: "  assay build program.mlir -o program -- -O0 support.c",
		Args: takes(func(command *cobra.Command, args []string) error {
			if dash := command.ArgsLenAtDash(); dash >= 0 {
				args = args[:dash]
			}
			return cobra.ExactArgs(1)(command, args)
		}),
	}
	emit := a.emitFlags(command, "main")
	output := command.Flags().StringP("output", "o", "a.out", "the executable `FILE` to make")
	clangName := command.Flags().String("clang", "", "the `PROGRAM` to run (default: clang, or else the newest clang-N, on PATH)")
	command.RunE = func(command *cobra.Command, args []string) error {
		ctx := command.Context()
		m, err := a.loadOne(ctx, args[0])
		if err != nil {
			return err
		}
		var llvmIR bytes.Buffer
		if err := emit(ctx, m, &llvmIR); err != nil {
			return err
		}
		clang, err := findClang(*clangName)
		if err != nil {
			return err
		}
		return writeFile(*output, 0o111, func(w io.Writer) error { return compile(ctx, clang, llvmIR.Bytes(), args[1:], w) })
	}
	return a.readsIR(command)
}

// findClang also looks for versioned names, which are all that Debian's packages give.
func findClang(name string) (string, error) {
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

// compile links in a scratch folder, because clang deletes its output when it fails.
func compile(ctx context.Context, clang string, llvmIR []byte, extra []string, w io.Writer) error {
	scratch, err := os.MkdirTemp("", "assay-build")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	source, executable := filepath.Join(scratch, "program.ll"), filepath.Join(scratch, "program")
	if err := os.WriteFile(source, llvmIR, 0o600); err != nil {
		return err
	}
	process := exec.CommandContext(ctx, clang, slices.Concat(
		[]string{"-O2", "-Wno-override-module", source}, extra, []string{"-lm", "-o", executable})...)
	process.Stdout, process.Stderr = os.Stderr, os.Stderr
	if err := process.Run(); ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return rejection{fmt.Errorf("%s failed: %w", filepath.Base(clang), err)}
	}
	linked, err := os.Open(executable)
	if err != nil {
		return err
	}
	defer linked.Close()
	_, err = io.Copy(w, linked)
	return err
}
