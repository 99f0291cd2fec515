//go:build unix

package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
)

// treeDepth makes the binary trees take about a second.
const treeDepth = 18

// treeNodes returns how many nodes the program counts, without growing any.
func treeNodes(deepest int) int {
	nodes := func(depth int) int { return 2<<depth - 1 }
	total := nodes(deepest+1) + nodes(deepest)
	for depth := 4; depth <= deepest; depth += 2 {
		total += nodes(depth) << (deepest - depth + 4)
	}
	return total
}

// gridSize makes the Mandelbrot set take about half a second.
const gridSize = 4000

// escapeSteps returns what that program gives. The conversions keep Go from fusing a product into a sum.
func escapeSteps(size int) (total int) {
	coordinate := func(i int) float64 { return float64(4*(float64(i)/float64(size))) - 2 }
	for row := range size {
		for column := range size {
			cx, cy := coordinate(column), coordinate(row)
			for x, y, steps := 0.0, 0.0, 0; steps < 100 && float64(x*x)+float64(y*y) <= 4; steps++ {
				x, y, total = float64(x*x)-float64(y*y)+cx, float64(2*x*y)+cy, total+1
			}
		}
	}
	return total
}

func (s *session) native() error {
	trees := kernel{"binary trees", strconv.Itoa(treeDepth), strconv.Itoa(treeNodes(treeDepth))}
	costs, err := s.raceCompiled(trees, "examples/data/binary_trees.mlir", "bench/native/binary_trees.c")
	if err != nil {
		return err
	}
	heading("Compiled code against C", "Program", "Size", "Assay", "C", "Assay's memory", "C's memory", "Time over C's", "Target")
	ratio := 1 / speedup(costs[0], costs[1])
	row(trees.name, trees.size, milliseconds(costs[0].time), milliseconds(costs[1].time), mebibytes(costs[0].bytes), mebibytes(costs[1].bytes),
		times(ratio), target("1.5x at most", ratio <= 1.5))

	grid := kernel{"Mandelbrot", strconv.Itoa(gridSize), strconv.Itoa(escapeSteps(gridSize))}
	if costs, err = s.raceCompiled(grid, "examples/overloads/mandelbrot.mlir", "bench/native/mandelbrot.mlir"); err != nil {
		return err
	}
	heading("Untyped code against typed", "Program", "Size", "Untyped", "Typed", "Time over typed", "Target")
	ratio = 1 / speedup(costs[0], costs[1])
	row(grid.name, grid.size, milliseconds(costs[0].time), milliseconds(costs[1].time), times(ratio), target("1.2x at most", ratio <= 1.2))
	return nil
}

// raceCompiled builds a program from each source, with the same compiler, driver and allocator.
func (s *session) raceCompiled(k kernel, sources ...string) ([]cost, error) {
	var jobs []job
	for i, source := range sources {
		program := s.path("native" + strconv.Itoa(i))
		if err := s.compile(source, program); err != nil {
			return nil, err
		}
		jobs = append(jobs, command(program+".result", program, k.size))
	}
	costs, err := race(s.runs, jobs...)
	if err != nil {
		return nil, err
	}
	return costs, k.check(jobs...)
}

// compile takes C, or MLIR up to its own @main.
func (s *session) compile(source, program string) error {
	if filepath.Ext(source) == ".mlir" {
		text, err := os.ReadFile(source)
		if err != nil {
			return err
		}
		withoutMain, _, _ := bytes.Cut(text, []byte("func.func @main"))
		if err := os.WriteFile(program+".mlir", withoutMain, 0o600); err != nil {
			return err
		}
		source = program + ".ll"
		if _, err := command(source, s.assay, "emit", program+".mlir").run(); err != nil {
			return err
		}
	}
	_, err := command(s.path("clang.log"), "clang-22", "-O2", "bench/native/driver.c", source, "-o", program).run()
	return err
}
