//go:build unix

// Command bench measures whole assay processes beside their peers in one run,
// checks that all give the same results, and prints Markdown tables.
//
// Run it from the repository's root, on Linux or macOS:
//
//	go run ./bench                    every table
//	go run ./bench -only modules      one table; -help lists them
//	go run ./bench -write DIR         only write the generated modules
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// A session holds what every table needs.
type session struct {
	assay   string
	scratch string
	runs    int
	seed    uint64
}

var tables = []struct {
	name    string
	measure func(*session) error
}{
	{"growth", (*session).growth}, // these two go first, while this process is small; see peakMemory
	{"native", (*session).native},
	{"modules", (*session).modules},
	{"elementwise", (*session).elementwise},
	{"bundle", (*session).bundle},
	{"lua", (*session).againstLua},
	{"compilers", (*session).againstCompilers},
	{"emitted", (*session).againstLowering},
	{"fuzz", (*session).fuzzing},
	{"library", (*session).library},
	{"service", (*session).service},
}

func tableNames() (names []string) {
	for _, table := range tables {
		names = append(names, table.name)
	}
	return names
}

func main() {
	var s session
	flag.StringVar(&s.assay, "assay", "", "the `binary` to measure (default: build ./cmd/assay)")
	flag.IntVar(&s.runs, "runs", 5, "runs of each command, of which the median counts")
	flag.Uint64Var(&s.seed, "seed", 1, "seed of the generated modules")
	only := flag.String("only", strings.Join(tableNames(), ","), "the `tables` to measure")
	folder := flag.String("write", "", "write the generated modules to this `folder`, and measure nothing")
	flag.Parse()

	var err error
	if *folder != "" {
		err = errors.Join(writeModules(*folder, s.seed), writeBundle(*folder, s.seed), writeChains(*folder, s.seed))
	} else {
		err = s.measure(strings.Split(*only, ","))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (s *session) measure(names []string) (err error) {
	if s.runs < 1 {
		return errors.New("-runs must be at least 1")
	}
	if s.scratch, err = os.MkdirTemp("", "assay-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(s.scratch)
	if s.assay == "" {
		s.assay = s.path("assay")
		if err := build(s.assay, "./cmd/assay"); err != nil {
			return err
		}
	}
	fmt.Printf("Whole processes on %s/%s with %d cores; the median of %d runs.\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), s.runs)
	for _, name := range names {
		i := slices.Index(tableNames(), name)
		if i < 0 {
			return fmt.Errorf("no table is named %q; choose from %s", name, strings.Join(tableNames(), ", "))
		}
		if err := tables[i].measure(s); err != nil {
			return err
		}
	}
	return nil
}

func build(binary, pkg string) error {
	compile := command(os.DevNull, "go", "build", "-o", binary, pkg)
	compile.env = []string{"CGO_ENABLED=0"}
	_, err := compile.run()
	return err
}

func (s *session) path(name string) string { return filepath.Join(s.scratch, name) }

func heading(title string, columns ...string) {
	fmt.Printf("\n## %s\n\n", title)
	row(columns...)
	fmt.Println(strings.Repeat("| --- ", len(columns)) + "|")
}

func row(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1e3) }

func mebibytes(bytes int64) string { return fmt.Sprintf("%.0f MiB", float64(bytes)/(1<<20)) }

func speedup(ours, theirs cost) float64 { return theirs.time.Seconds() / ours.time.Seconds() }

func times(ratio float64) string { return fmt.Sprintf("%.2fx", ratio) }

// target shows a goal, and whether the measurement met it.
func target(goal string, met bool) string {
	if met {
		return goal
	}
	return goal + ", **missed**"
}

func atLeast(ratio, goal float64) string { return target(fmt.Sprintf("%gx", goal), ratio >= goal) }
