//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
)

// loweringPipeline takes a kernel to LLVM's dialect. The passes that free tensors refuse code that frees memory itself.
func loweringPipeline(source []byte) string {
	passes := "canonicalize,cse,"
	if bytes.Contains(source, []byte("tensor<")) {
		passes += "convert-elementwise-to-linalg,linalg-fuse-elementwise-ops," +
			"one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map}," +
			"buffer-deallocation-pipeline,convert-bufferization-to-memref,convert-linalg-to-loops,"
	}
	return "--pass-pipeline=builtin.module(" + passes +
		"expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)"
}

// noise is how far apart two runs of the same machine code may be.
const noise = 0.05

// againstLowering compiles each side's LLVM IR with the same compiler and driver.
func (s *session) againstLowering() error {
	kernels, err := readKernels()
	if err != nil {
		return err
	}
	heading("Emitted code against MLIR's own lowering, both at -O2", "Kernel", "Size", "Assay", "MLIR", "Speed-up", "Target")
	var ratios []float64
	for _, k := range kernels.native {
		source, err := os.ReadFile(k.source(".mlir"))
		if err != nil {
			return err
		}
		ours, err := s.link(k, "assay", []string{s.assay, "emit", k.source(".mlir")})
		if err != nil {
			return err
		}
		theirs, err := s.link(k, "mlir", []string{mlirOpt, loweringPipeline(source), k.source(".mlir")}, []string{"mlir-translate-22", "--mlir-to-llvmir"})
		if err != nil {
			return err
		}
		costs, err := race(s.runs, ours, theirs)
		if err != nil {
			return err
		}
		if k.result, err = theirs.lastOutput(); err != nil {
			return err
		}
		if err := k.check(ours); err != nil {
			return err
		}
		ratio := speedup(costs[0], costs[1])
		ratios = append(ratios, ratio)
		row(k.name, k.size, milliseconds(costs[0].time), milliseconds(costs[1].time), times(ratio), atLeast(ratio, 1-noise))
	}
	mean := geometricMean(ratios)
	row("geometric mean", "", "", "", times(mean), atLeast(mean, 1))
	return nil
}

// link builds a program from the LLVM IR that a pipeline prints, and returns the job that runs it.
func (s *session) link(k kernel, side string, pipeline ...[]string) (job, error) {
	program := s.path(fmt.Sprint(k.name, "-", side))
	if _, err := (job{pipeline: pipeline, output: program + ".ll"}).run(); err != nil {
		return job{}, err
	}
	_, err := command(os.DevNull, "clang-22", "-O2", "-w", "-DSIZE=int64_t", "bench/native/driver.c", program+".ll", "-o", program).run()
	return command(program+".result", program, k.size), err
}
