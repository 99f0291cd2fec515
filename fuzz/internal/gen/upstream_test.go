package gen

import (
	"flag"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/assay/assay/internal/irtest"
)

var (
	upstreamPrograms = flag.Int("upstream", 8, "how many programs to run with mlir-runner")
	upstreamOps      = flag.Int("ops", 100, "their size")
	firstSeed        = flag.Int("first", 0, "the seed of the first of those")
)

const pipeline = `builtin.module(expand-realloc, memref-expand, expand-strided-metadata,
	func.func(affine-expand-index-ops), lower-affine, convert-complex-to-standard,
	convert-math-to-funcs{min-width-of-fpowi-exponent=33}, convert-scf-to-cf, convert-math-to-llvm, convert-math-to-libm,
	convert-complex-to-llvm, finalize-memref-to-llvm, convert-func-to-llvm, convert-arith-to-llvm, convert-cf-to-llvm,
	convert-index-to-llvm, convert-ub-to-llvm, reconcile-unrealized-casts)`

func TestMLIRAgreesOnUpstreamPrograms(t *testing.T) {
	opt, runner := irtest.Tool(t, "mlir-opt-22"), irtest.Tool(t, "mlir-runner-22")
	g := generator(t, Options{Upstream: true, Ops: *upstreamOps})
	for seed := *firstSeed; seed < *firstSeed+*upstreamPrograms; seed++ {
		m, _, result, err := run(t, g, example(g, seed))
		if err != nil {
			t.Fatalf("seed %d: %s", seed, describe(err))
		}
		got, err := pipe(t, m.String(), opt, "--pass-pipeline="+strings.Join(strings.Fields(pipeline), ""))
		if err == nil {
			got, err = pipe(t, got, runner, "--entry-point-result=i64")
		}
		if want := fmt.Sprintln(intOf(result.Values[0])); err != nil || got != want {
			t.Errorf("seed %d: MLIR gives %q (%v), and Assay %q", seed, got, err, want)
		}
	}
}

func pipe(t *testing.T, input, program string, args ...string) (string, error) {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stdin = strings.NewReader(input)
	output, err := command.CombinedOutput()
	return string(output), err
}
