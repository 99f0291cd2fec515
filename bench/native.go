//go:build unix

package main

import (
	"bytes"
	"os"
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

// againstC builds one program from each language, with the same compiler, driver and allocator.
func (s *session) againstC() error {
	trees := kernel{"binary trees", strconv.Itoa(treeDepth), strconv.Itoa(treeNodes(treeDepth))}
	library, emitted, ours, theirs := s.path("trees.mlir"), s.path("trees.ll"), s.path("trees-assay"), s.path("trees-c")
	example, err := os.ReadFile("examples/data/binary_trees.mlir")
	if err != nil {
		return err
	}
	withoutMain, _, _ := bytes.Cut(example, []byte("func.func @main"))
	if err := os.WriteFile(library, withoutMain, 0o600); err != nil {
		return err
	}
	compile := func(source, program string) job {
		return command(s.path("clang.log"), "clang-22", "-O2", "bench/native/driver.c", source, "-o", program)
	}
	for _, step := range []job{
		command(emitted, s.assay, "emit", library),
		compile(emitted, ours),
		compile("bench/native/binary_trees.c", theirs),
	} {
		if _, err := step.run(); err != nil {
			return err
		}
	}
	jobs := []job{command(s.path("assay.result"), ours, trees.size), command(s.path("c.result"), theirs, trees.size)}
	costs, err := race(s.runs, jobs...)
	if err != nil {
		return err
	}
	if err := trees.check(jobs...); err != nil {
		return err
	}
	heading("Compiled code against C", "Program", "Size", "Assay", "C", "Assay's memory", "C's memory", "Time over C's", "Target")
	ratio := 1 / speedup(costs[0], costs[1])
	row(trees.name, trees.size, milliseconds(costs[0].time), milliseconds(costs[1].time), mebibytes(costs[0].bytes), mebibytes(costs[1].bytes),
		times(ratio), target("1.5x at most", ratio <= 1.5))
	return nil
}
