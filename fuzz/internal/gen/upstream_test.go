package gen

import (
	"context"
	"flag"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/assay/assay/internal/irtest"
)

var (
	upstreamPrograms = flag.Int("upstream", 32, "how many programs to run with mlir-runner")
	firstSeed        = flag.Int("first", 0, "the seed of the first of those")
)

const pipeline = `builtin.module(expand-realloc, memref-expand, expand-strided-metadata,
	func.func(affine-expand-index-ops), lower-affine, convert-complex-to-standard,
	convert-math-to-funcs{min-width-of-fpowi-exponent=33}, convert-scf-to-cf, convert-math-to-llvm, convert-math-to-libm,
	convert-complex-to-llvm, finalize-memref-to-llvm, convert-func-to-llvm, convert-arith-to-llvm, convert-cf-to-llvm,
	convert-index-to-llvm, convert-ub-to-llvm, reconcile-unrealized-casts)`

// A sample is a program with its checksum.
type sample struct {
	seed     int
	text     string
	checksum int64
}

func TestMLIRAgreesOnUpstreamPrograms(t *testing.T) {
	g := generator(t, Options{Upstream: true})
	var samples []sample
	for seed := *firstSeed; seed < *firstSeed+*upstreamPrograms; seed++ {
		m, _, result, err := run(t, g, example(g, seed))
		if err != nil {
			t.Fatalf("seed %d: %s", seed, describe(err))
		}
		samples = append(samples, sample{seed, m.String(), intOf(result.Values[0])})
	}
	for batch := range slices.Chunk(samples, 32) {
		compare(t, batch)
	}
}

// compare runs programs together, since the tools are slow to start, and halves them to find the wrong ones.
func compare(t *testing.T, samples []sample) {
	t.Helper()
	var module, main strings.Builder
	want := int64(0)
	main.WriteString("func.func @main() -> i64 {\n%sum0 = arith.constant 0 : i64\n")
	for i, s := range samples {
		inside := s.text[strings.Index(s.text, "module {")+len("module {") : strings.LastIndex(s.text, "}")]
		module.WriteString(strings.ReplaceAll(inside, "@", fmt.Sprintf("@p%d_", i)))
		fmt.Fprintf(&main, "%%r%d = func.call @p%[1]d_main() : () -> i64\n%%sum%d = arith.addi %%sum%[1]d, %%r%[1]d : i64\n", i, i+1)
		want += s.checksum
	}
	fmt.Fprintf(&module, "%sreturn %%sum%d : i64\n}\n", &main, len(samples))
	got, err := pipe(t, module.String(), "mlir-opt-22", "--pass-pipeline="+strings.Join(strings.Fields(pipeline), ""))
	if err == nil {
		got, err = pipe(t, got, "mlir-runner-22", "--entry-point-result=i64")
	}
	switch {
	case err == nil && got == fmt.Sprintln(want):
	case len(samples) == 1:
		t.Errorf("seed %d: MLIR gives %q (%v), and Assay %d", samples[0].seed, got, err, want)
	default:
		compare(t, samples[:len(samples)/2])
		compare(t, samples[len(samples)/2:])
	}
}

func pipe(t *testing.T, input, program string, args ...string) (string, error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, irtest.Tool(t, program), args...)
	command.Stdin = strings.NewReader(input)
	output, err := command.CombinedOutput()
	return string(output), err
}
