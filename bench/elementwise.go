//go:build unix

package main

import (
	"bufio"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
)

// A chain is a function that applies elementwise ops, one after another, to two large constants.
type chain struct {
	name, title string
	elem        string
	ops         []string
	length      int
	decimal     bool
}

const (
	chainElements = 1_000_000
	chainTarget   = 3
)

// mlir-opt folds all of these. Among the floats, none leads to a NaN, whose bits it may choose otherwise.
var (
	integerOps = []string{"addi", "muli", "xori", "subi", "maxsi", "addi", "ori", "muli"}
	floatOps   = []string{"addf", "mulf", "subf", "divf", "maximumf", "mulf", "addf", "minimumf"}

	chains = []chain{
		{"chain-i32.mlir", "16 ops on `i32`", "i32", integerOps, 16, false},
		{"chain-f32.mlir", "16 ops on `f32`", "f32", floatOps, 16, false},
		{"chain-short.mlir", "4 ops on `f32`", "f32", floatOps, 4, false},
		{"chain-decimal.mlir", "16 ops on `i32`, written in decimal", "i32", integerOps, 16, true},
	}
)

func (c chain) write(folder string, seed uint64) error {
	file, err := os.Create(filepath.Join(folder, c.name))
	if err != nil {
		return err
	}
	w, random, t := bufio.NewWriter(file), rand.New(rand.NewPCG(seed, 0)), fmt.Sprintf("tensor<%dx%s>", chainElements, c.elem)
	fmt.Fprintf(w, "func.func @chain() -> %s {\n", t)
	for _, name := range []string{"v0", "v1"} {
		fmt.Fprintf(w, "  %%%s = arith.constant dense<", name)
		c.writeElements(w, random)
		fmt.Fprintf(w, "> : %s\n", t)
	}
	for i := range c.length {
		fmt.Fprintf(w, "  %%v%d = arith.%s %%v%d, %%v%d : %s\n", i+2, c.ops[i%len(c.ops)], i+1, i%2, t)
	}
	fmt.Fprintf(w, "  return %%v%d : %s\n}\n", c.length+1, t)
	return errors.Join(w.Flush(), file.Close())
}

// writeElements leaves errors for Flush to report.
func (c chain) writeElements(w *bufio.Writer, random *rand.Rand) {
	separator, end := `"0x`, `"`
	if c.decimal {
		separator, end = "[", "]"
	}
	for range chainElements {
		text, bits := append(w.AvailableBuffer(), separator...), random.Uint32()
		if c.elem == "f32" {
			bits = math.Float32bits(1 + random.Float32())
		}
		if separator = ""; c.decimal {
			text, separator = strconv.AppendInt(text, int64(int32(bits)), 10), ", "
		} else {
			text = hex.AppendEncode(text, binary.LittleEndian.AppendUint32(make([]byte, 0, 4), bits))
		}
		_, _ = w.Write(text)
	}
	_, _ = w.WriteString(end)
}

func writeChains(folder string, seed uint64) (err error) {
	for _, c := range chains {
		err = errors.Join(err, c.write(folder, seed))
	}
	return err
}

func (s *session) elementwise() error {
	if err := writeChains(s.scratch, s.seed); err != nil {
		return err
	}
	heading("Folding constants of a million elements, against `mlir-opt --canonicalize`",
		"Chain", "Assay", "MLIR", "Speed-up", "Target", "Assay's memory", "MLIR's", "Target")
	for _, c := range chains {
		file := s.path(c.name)
		ours := command(file+".assay", s.assay, "fold", file)
		theirs := command(file+".peer", mlirOpt, "--verify-each=false", "--mlir-print-assume-verified", "--canonicalize", file)
		costs, err := race(s.runs, ours, theirs)
		if err != nil {
			return err
		}
		if err := s.checkChain(ours.output, theirs.output); err != nil {
			return err
		}
		ratio := speedup(costs[0], costs[1])
		row(c.title, milliseconds(costs[0].time), milliseconds(costs[1].time), times(ratio), atLeast(ratio, chainTarget),
			mebibytes(costs[0].bytes), mebibytes(costs[1].bytes), target("less", costs[0].bytes < costs[1].bytes))
	}
	return nil
}

// checkChain has mlir-opt print our output without folding it, which must give its own.
func (s *session) checkChain(ours, theirs string) error {
	reprinted := command(s.path("reprinted"), mlirOpt, ours)
	if _, err := reprinted.run(); err != nil {
		return err
	}
	_, err := command(os.DevNull, "cmp", reprinted.output, theirs).run()
	return err
}
