//go:build unix

package main

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
)

const kernelFolder = "bench/kernels"

// A kernel is one program, written in each language, at one size.
type kernel struct{ name, size, result string }

// A suite has the kernels at the size that suits each kind of peer.
type suite struct {
	small, large []kernel
	// native has those that use only MLIR's own dialects. Their results are what MLIR's lowering gives.
	native []kernel
}

func readKernels() (all suite, err error) {
	file, err := os.Open(filepath.Join(kernelFolder, "sizes.tsv"))
	if err != nil {
		return all, err
	}
	defer file.Close()
	table := csv.NewReader(file)
	table.Comma, table.FieldsPerRecord = '\t', 6
	records, err := table.ReadAll()
	for _, r := range records[min(1, len(records)):] {
		all.small = append(all.small, kernel{r[0], r[1], r[2]})
		all.large = append(all.large, kernel{r[0], r[3], r[4]})
		if r[5] != "-" {
			all.native = append(all.native, kernel{name: r[0], size: r[5]})
		}
	}
	return all, err
}

func (k kernel) source(extension string) string { return filepath.Join(kernelFolder, k.name+extension) }

// check compares what the jobs last printed with the known result.
func (k kernel) check(jobs ...job) error {
	for _, j := range jobs {
		got, err := j.lastOutput()
		if err != nil {
			return err
		}
		if strings.TrimSuffix(got, " : i64") != k.result {
			return fmt.Errorf("%v gives %s, want %s", j.pipeline[0], got, k.result)
		}
	}
	return nil
}

// evaluate lifts the quotas past what the large sizes need. Fuel is still counted.
func (s *session) evaluate(k kernel) job {
	const plenty = "1000000000000"
	return command(s.path("assay.result"), s.assay, "eval", k.source(".mlir"), "--entry=run", "--arg="+k.size,
		"--max-steps="+plenty, "--max-branches="+plenty, "--max-iterations="+plenty)
}

func (s *session) againstLua() error {
	kernels, err := readKernels()
	if err != nil {
		return err
	}
	heading("eval against Lua 5.4", "Kernel", "Size", "Assay", "Lua", "Speed-up", "Target")
	var ratios []float64
	for _, k := range kernels.large {
		jobs := []job{s.evaluate(k), command(s.path("lua.result"), "lua5.4", k.source(".lua"), k.size)}
		costs, err := race(s.runs, jobs...)
		if err != nil {
			return err
		}
		if err := k.check(jobs...); err != nil {
			return err
		}
		ratio := speedup(costs[0], costs[1])
		ratios = append(ratios, ratio)
		row(k.name, k.size, milliseconds(costs[0].time), milliseconds(costs[1].time), times(ratio), "")
	}
	mean := geometricMean(ratios)
	row("geometric mean", "", "", "", times(mean), atLeast(mean, 1))
	return nil
}

// compilers returns the peers' jobs. Each fails unless it reaches the known result.
func (s *session) compilers(k kernel) []job {
	cxx := func(compiler string, flags ...string) job {
		words := []string{compiler, "-std=c++20", "-fsyntax-only", "-DN=" + k.size, "-DEXPECT=" + k.result + "LL", k.source(".cpp")}
		return command(os.DevNull, append(words, flags...)...)
	}
	gccFlags := []string{"-fconstexpr-ops-limit=1099511627776", "-fconstexpr-loop-limit=2147483647"}
	if k.name == "fib" { // g++ would remember the calls that the kernel is there to measure
		gccFlags = append(gccFlags, "-fconstexpr-cache-depth=0")
	}
	rustc := command(os.DevNull, "rustc", "--edition=2021", "--crate-type=lib", "--emit=metadata", "-Coverflow-checks=off",
		"--out-dir", s.scratch, k.source(".rs"))
	rustc.env = []string{"N=" + k.size, "EXPECT=" + k.result}
	return []job{
		cxx("clang++-22", "-fconstexpr-steps=4294967295", "-fexperimental-new-constant-interpreter"),
		cxx("g++", gccFlags...),
		rustc,
	}
}

func (s *session) againstCompilers() error {
	kernels, err := readKernels()
	if err != nil {
		return err
	}
	heading("eval against compilers' constant evaluators",
		"Kernel", "Size", "Assay", "clang", "g++", "rustc", "Speed-up over the fastest", "Target")
	var ratios []float64
	for _, k := range kernels.small {
		ours := s.evaluate(k)
		costs, err := race(s.runs, ours)
		if err != nil {
			return err
		}
		peers, err := race(1, s.compilers(k)...) // each takes seconds
		if err != nil {
			return err
		}
		if err := k.check(ours); err != nil {
			return err
		}
		cells, ratio := []string{k.name, k.size, milliseconds(costs[0].time)}, math.Inf(1)
		for _, theirs := range peers {
			cells, ratio = append(cells, milliseconds(theirs.time)), min(ratio, speedup(costs[0], theirs))
		}
		ratios = append(ratios, ratio)
		row(append(cells, times(ratio), atLeast(ratio, 15))...)
	}
	mean := geometricMean(ratios)
	row("geometric mean", "", "", "", "", "", times(mean), atLeast(mean, 30))
	return nil
}

func geometricMean(ratios []float64) float64 {
	product := 1.0
	for _, ratio := range ratios {
		product *= ratio
	}
	return math.Pow(product, 1/float64(len(ratios)))
}
