//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// A module is a generated input, with the speed-ups wanted on it.
type module struct {
	shape
	verify, fold, emit float64
}

var modules = []module{
	{shape{"many-functions.mlir", "200,000 ops", 200_000, 200}, 5, 3, 5},
	{shape{"one-function.mlir", "one function of 50,000 ops", 50_000, 50_000}, 2, 2, 2},
	{shape{"small.mlir", "1,000 ops", 1_000, 100}, 3, 3, 3},
}

const (
	memoryTarget = 0.6

	mlirOpt      = "mlir-opt-22"
	foldPipeline = "--pass-pipeline=builtin.module(func.func(canonicalize,cse))"
	emitPipeline = "--pass-pipeline=builtin.module(func.func(canonicalize,cse,convert-scf-to-cf),convert-to-llvm,reconcile-unrealized-casts)"
)

func writeModules(folder string, seed uint64) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for _, m := range modules {
		if err := writeWith(filepath.Join(folder, m.name), func(w io.Writer) error { return generate(w, m.shape, seed) }); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) modules() error {
	if err := writeModules(s.scratch, s.seed); err != nil {
		return err
	}
	heading("verify, fold and emit against MLIR 22",
		"Input", "Command", "Assay", "MLIR", "Speed-up", "Target", "Assay's memory", "MLIR's", "Share", "Target")
	for _, m := range modules {
		if err := s.raceModule(m); err != nil {
			return err
		}
	}
	heading("Ops left by fold", "Input", "Before", "Assay", "MLIR, as timed", "MLIR, with SCCP and ranges", "Target")
	for _, m := range modules {
		file := s.path(m.name)
		thorough := command(file+".peer.best", mlirOpt, file, "--sccp", "--int-range-optimizations", "--canonicalize", "--cse", "--canonicalize")
		if _, err := thorough.run(); err != nil {
			return err
		}
		var counts [4]int
		for i, suffix := range []string{"", ".assay.fold", ".peer.fold", ".peer.best"} {
			var err error
			if counts[i], err = s.countOps(s.path(m.name + suffix)); err != nil {
				return err
			}
		}
		row(m.title, strconv.Itoa(counts[0]), strconv.Itoa(counts[1]), strconv.Itoa(counts[2]), strconv.Itoa(counts[3]),
			target("fewer", counts[1] < min(counts[2], counts[3])))
	}
	return nil
}

func (s *session) raceModule(m module) error {
	file := s.path(m.name)
	opt := func(flags ...string) []string {
		return append([]string{mlirOpt, "--verify-each=false", file}, flags...)
	}
	for _, work := range []struct {
		command string
		goal    float64
		peer    [][]string
	}{
		{"verify", m.verify, [][]string{opt("--emit-bytecode")}},
		{"fold", m.fold, [][]string{opt("--mlir-print-assume-verified", foldPipeline)}},
		{"emit", m.emit, [][]string{opt("--emit-bytecode", emitPipeline), {"mlir-translate-22", "--mlir-to-llvmir"}}},
	} {
		costs, err := race(s.runs,
			command(file+".assay."+work.command, s.assay, work.command, file),
			job{pipeline: work.peer, output: file + ".peer." + work.command})
		if err != nil {
			return err
		}
		ours, theirs := costs[0], costs[1]
		ratio, share := speedup(ours, theirs), float64(ours.bytes)/float64(theirs.bytes)
		row(m.title, "`"+work.command+"`", milliseconds(ours.time), milliseconds(theirs.time), times(ratio), atLeast(ratio, work.goal),
			mebibytes(ours.bytes), mebibytes(theirs.bytes), fmt.Sprintf("%.2f", share), target(fmt.Sprint(memoryTarget), share <= memoryTarget))
	}
	return s.checkModule(file)
}

// checkModule holds what was measured to the checksum that MLIR's own output gives.
func (s *session) checkModule(file string) error {
	want, err := s.runNative(file + ".peer.emit")
	if err != nil {
		return err
	}
	for route, run := range map[string]func() (string, error){
		"eval": command(s.path("result"), s.assay, "eval", "--entry=checksum", file).text,
		"fold": command(s.path("result"), s.assay, "eval", "--entry=checksum", file+".assay.fold").text,
		"emit": func() (string, error) { return s.runNative(file + ".assay.emit") },
	} {
		got, err := run()
		if err != nil {
			return err
		}
		if strings.TrimSuffix(got, " : i64") != want {
			return fmt.Errorf("%s of %s gives %s, and MLIR gives %s", route, filepath.Base(file), got, want)
		}
	}
	return nil
}

const driver = `#include <stdio.h>
long long checksum(void);
int main(void) { printf("%lld\n", checksum()); }
`

// runNative compiles LLVM IR and returns what its @checksum gives.
func (s *session) runNative(llvmIR string) (string, error) {
	source, program := s.path("driver.c"), s.path("program")
	if err := os.WriteFile(source, []byte(driver), 0o666); err != nil {
		return "", err
	}
	if _, err := command(os.DevNull, "clang-22", "-w", source, "-x", "ir", llvmIR, "-lm", "-o", program).run(); err != nil {
		return "", err
	}
	return command(s.path("result"), program).text()
}

var genericOp = regexp.MustCompile(`^\s*(%[^=]*= )?"\w+\.[\w.]+"\(`)

// countOps has mlir-opt read the file, which also shows that it can.
func (s *session) countOps(file string) (int, error) {
	generic := command(s.path("generic"), mlirOpt, "--mlir-print-op-generic", file)
	if _, err := generic.run(); err != nil {
		return 0, err
	}
	text, err := os.Open(generic.output)
	if err != nil {
		return 0, err
	}
	defer text.Close()
	count, lines := 0, bufio.NewScanner(text)
	for lines.Scan() {
		if genericOp.Match(lines.Bytes()) {
			count++
		}
	}
	return count, lines.Err()
}
