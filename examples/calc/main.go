// Calc compiles a small language of integer expressions to a native program.
//
//	go run ./examples/calc -o primes examples/calc/primes.calc
//
// Without -o it evaluates the program instead. The language:
//
//	program = { "fn" name "(" [ name { "," name } ] ")" "=" expr ";" | "print" expr ";" }
//	expr    = "if" expr "then" expr "else" expr
//	        | "let" name "=" expr "in" expr
//	        | "sum" name "from" expr "below" expr "of" expr
//	        | "comptime" expr
//	        | expr ( "=" | "<" | ">" | "+" | "-" | "*" | "/" | "%" ) expr | "-" expr
//	        | name "(" [ expr { "," expr } ] ")" | name | number | "(" expr ")"
//
// Every value is an i64, and a comparison gives 0 or 1. A function must be defined ahead of its callers.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"

	"github.com/assay/assay"
)

func main() {
	output := flag.String("o", "", "write a native `program`, instead of evaluating")
	clang := flag.String("clang", "clang", "the `compiler` of LLVM IR")
	if flag.Parse(); flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: calc [-o PROGRAM] [-clang COMPILER] FILE")
		os.Exit(2)
	}
	if err := run(context.Background(), flag.Arg(0), *output, *clang, os.Stdout); err != nil {
		report(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, path, output, clang string, stdout io.Writer) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	m, err := compile(assay.New(assay.Options{}), path, string(text))
	if err != nil {
		return err
	}
	if output == "" {
		_, err := m.Eval(ctx, entry, assay.EvalOptions{Output: stdout})
		return err
	}
	var llvmIR bytes.Buffer
	if err := m.Emit(ctx, &llvmIR, assay.EmitOptions{Entry: entry}); err != nil {
		return err
	}
	link := exec.CommandContext(ctx, clang, "-O2", "-Wno-override-module", "-x", "ir", "-", "-lm", "-o", output)
	link.Stdin, link.Stderr = &llvmIR, os.Stderr
	return link.Run()
}

func report(w io.Writer, err error) {
	if found, ok := errors.AsType[*assay.Error](err); !ok || found.Render(w, false) != nil {
		_, _ = fmt.Fprintln(w, "calc:", err)
	}
}
