//go:build unix

package main

import (
	"bufio"
	"embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	growthFactor = 10
	growthTarget = 13
	// growthRuns keeps the table, which has many cells, within two minutes.
	growthRuns = 3
)

// A family is one shape of module, at any size.
type family struct {
	// title has a place for the size.
	title string
	size  int
	// write makes a file or a folder, and run is what eval needs to run it.
	write func(path string, size int, seed uint64) error
	run   []string
}

var (
	runChecksum = []string{"--entry=checksum"}
	runPattern  = []string{"--entry=run", "--arg=3"}

	families = []family{
		{"%d ops in small functions", 20_000, generated(func(int) int { return 40 }), runChecksum},
		{"%d ops in one function", 10_000, generated(func(ops int) int { return ops }), runChecksum},
		{"%d files", 100, writeFiles, []string{"--entry=file0.checksum"}},
		{"regions nested %d deep", 900, patterned("nesting"), runPattern},
		{"a constant of %d elements", 100_000, patterned("constants"), runPattern},
		{"a graph of blocks with %d loops", 1000, patterned("blocks"), runPattern},
		{"a chain of %d calls", 500, patterned("calls"), runPattern},
		{"%d arrays that may be moved", 500, patterned("handles"), runPattern},
		{"%d structs on the heap", 500, patterned("data"), runPattern},
		{"%d types of list", 100, patterned("types"), runPattern},
		{"%d calls that may fail", 1000, patterned("failures"), runPattern},
		{"%d variables", 1000, patterned("variables"), runPattern},
		{"%d tensors, all live", 500, patterned("tensors"), runPattern},
		{"%d compile-time regions on a chain", 1000, patterned("regions"), runPattern},
		{"%d regions on as many functions with data", 100, patterned("library"), runPattern},
		{"%d uses of an op with a formula", 1000, patterned("formulas"), runPattern},
	}
)

func writeWith(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

func generated(opsPerFunction func(ops int) int) func(string, int, uint64) error {
	return func(path string, ops int, seed uint64) error {
		return writeWith(path, func(w io.Writer) error {
			return generate(w, shape{ops: ops, opsPerFunction: opsPerFunction(ops)}, seed)
		})
	}
}

// writeFiles writes a bundle in which each file has names of its own.
func writeFiles(folder string, files int, seed uint64) error {
	err := errors.Join(os.Mkdir(folder, 0o777), os.WriteFile(filepath.Join(folder, "assay.toml"), []byte(`sources = ["*.mlir"]`), 0o666))
	for i := 0; i < files && err == nil; i++ {
		var text strings.Builder
		if err := generate(&text, shape{ops: 200, opsPerFunction: 40}, seed+uint64(i)); err != nil {
			return err
		}
		renamed := strings.ReplaceAll(text.String(), "@", fmt.Sprint("@file", i, "."))
		err = os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".mlir")), []byte(renamed), 0o666)
	}
	return err
}

//go:embed shapes
var patterns embed.FS

func patterned(name string) func(string, int, uint64) error {
	return func(path string, size int, _ uint64) error {
		pattern, err := patterns.ReadFile("shapes/" + name + ".txt")
		if err != nil {
			return err
		}
		return writeWith(path, func(w io.Writer) error { return expand(w, string(pattern), size) })
	}
}

// expand writes a pattern. Lines from "// repeat" or "// repeat backwards" to "// end" are
// written n times, with $i counting from 0 and $j from 1. Everywhere, $n is n and $m is one more.
func expand(to io.Writer, pattern string, n int) error {
	w := bufio.NewWriter(to)
	write := func(text string, i int) {
		_, _ = w.WriteString(os.Expand(text, func(name string) string { // Flush reports any error
			return strconv.Itoa([...]int{i, i + 1, n, n + 1}[strings.Index("ijnm", name)])
		}))
	}
	for part := range strings.SplitSeq(pattern, "// end\n") {
		once, repeated, _ := strings.Cut(part, "// repeat")
		order, repeated, _ := strings.Cut(repeated, "\n")
		write(once, 0)
		for i := range n {
			if order == " backwards" {
				i = n - 1 - i
			}
			write(repeated, i)
		}
	}
	return w.Flush()
}

func (s *session) growth() error {
	commands := []string{"verify", "eval", "fold", "lower", "emit"}
	heading(fmt.Sprintf("Time and memory at %d times the size", growthFactor),
		slices.Concat([]string{"Smaller input"}, commands, []string{"Slowest run", "Target"})...)
	for i, f := range families {
		var paths [2]string
		for k, size := range []int{f.size, f.size * growthFactor} {
			paths[k] = s.path(fmt.Sprintf("family%d-%d", i, size))
			if err := f.write(paths[k], size, s.seed); err != nil {
				return err
			}
		}
		cells, worst, slowest := []string{fmt.Sprintf(f.title, f.size)}, 0.0, time.Duration(0)
		for _, name := range commands {
			words := []string{s.assay, name}
			if name == "eval" {
				words = append(words, f.run...)
			}
			on := func(path string) job { return command(os.DevNull, slices.Concat(words, []string{path})...) }
			costs, err := race(min(s.runs, growthRuns), on(paths[0]), on(paths[1]))
			if err != nil {
				return err
			}
			slower, larger := float64(costs[1].time)/float64(costs[0].time), float64(costs[1].bytes)/float64(costs[0].bytes)
			cells, worst = append(cells, fmt.Sprintf("%.1fx, %.1fx", slower, larger)), max(worst, slower, larger)
			slowest = max(slowest, costs[1].time)
		}
		row(append(cells, milliseconds(slowest), target(fmt.Sprint(growthTarget, "x"), worst <= growthTarget))...)
	}
	return nil
}
