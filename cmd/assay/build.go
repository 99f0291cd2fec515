package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/assay/assay/internal/clang"
	"github.com/assay/assay/internal/cli"
	"github.com/assay/assay/internal/outfile"
)

// runsClang annotates a command whose arguments after the first are clang's.
const runsClang = "runs clang"

func (a *app) buildCommand() *cobra.Command {
	command := &cobra.Command{
		Use:         "build PATH [flags] [-- CLANG-ARGUMENT...]",
		Short:       "Emit, then compile and link with clang",
		Long:        "Emit, then compile and link with clang -O2. Arguments after -- go to clang.",
		Example:     "  assay build program.mlir -o program -- -O0 support.c",
		Annotations: map[string]string{runsClang: "yes"},
		Args: cli.Takes(func(command *cobra.Command, args []string) error {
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
		file, err := oneInput(args[0])
		if err != nil {
			return err
		}
		in, err := cli.Read(ctx, file)
		if err != nil {
			return err
		}
		m, err := a.load(ctx, in)
		if err != nil {
			return err
		}
		var llvmIR bytes.Buffer
		if err := emit(ctx, m, &llvmIR); err != nil {
			return err
		}
		compiler, err := clang.Find(*clangName)
		if err != nil {
			return err
		}
		forClang := append(clang.For(m.Target()), args[1:]...)
		return outfile.WriteFile(*output, 0o111, func(w io.Writer) error { return compile(ctx, compiler, llvmIR.Bytes(), forClang, w) })
	}
	return a.readsIR(command)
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
		return cli.Reject(fmt.Errorf("%s failed: %w", filepath.Base(clang), err))
	}
	linked, err := os.Open(executable)
	if err != nil {
		return err
	}
	defer linked.Close()
	_, err = io.Copy(w, linked)
	return err
}
