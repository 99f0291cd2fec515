package assay_test

import (
	"context"
	"errors"
	"io"
	"math/big"
	"strings"
	"testing"

	"github.com/assay/assay"
)

func hosting(fn any) assay.Options { return assay.Options{Hosts: map[string]any{"host": fn}} }

func callingHost(text, attributes string) string {
	return "func.func private @host(i32) -> i32 " + attributes + "\n" + strings.Replace(text, `"toy.op"(%x)`, "func.call @host(%x)", 1)
}

func TestDeclaredEffectsDecideWhenAHostFunctionRuns(t *testing.T) {
	const answer = "[42 : i32]"
	for effects, want := range map[string]string{
		`[]`: answer, `["trap"]`: answer, `["read"]`: "needs-runtime-value", `["write"]`: "effect-violation", `["io"]`: "effect-violation", "": "unknown-effect",
	} {
		if effects != "" {
			effects = "attributes {assay.effects = " + effects + "}"
		}
		runs := 0
		options := hosting(func(x int32) int32 { runs++; return 2 * x })
		wantMain(t, parsed(t, options, callingHost(atCompileTime, effects)), want)
		m := parsed(t, options, callingHost(atRunTime, effects))
		if want == answer {
			wantFolded(t, m, "arith.constant 42", "call")
		} else if wantFolded(t, m, "call @host", ""); runs > 0 {
			t.Errorf("with %q, it ran before the program did", effects)
		}
		wantMain(t, m, answer)
	}
}

func TestTheSearchForFaultsHasNoEffects(t *testing.T) {
	runs := 0
	m := parsed(t, hosting(func(x int32) int32 { runs++; return x }), `func.func private @host(i32) -> i32
func.func @main() -> i32 {
  %x = arith.constant 0 : i32
  %y = call @host(%x) : (i32) -> i32
  %q = arith.divui %y, %x : i32
  return %q : i32
}`)
	if err := m.Verify(t.Context()); err != nil || len(m.Warnings()) != 1 || runs > 0 {
		t.Errorf("%v, %v, after %d runs", err, m.Warnings(), runs)
	}
}

func TestHostSignaturesAreChecked(t *testing.T) {
	for want, fn := range map[string]any{
		"it must be a function":                       7,
		"cannot be bound to a Go <nil>":               nil,
		"it is nil":                                   (func(int32) int32)(nil),
		"the number of arguments is 0 in Go":          func() int32 { return 0 },
		"the number of results is 0 in Go":            func(int32) error { return nil },
		"argument 1, a Go int16 cannot hold":          func(int16) int32 { return 0 },
		"result 1, a Go float32 does not convert":     func(int32) float32 { return 0 },
		"argument 1, a Go []int32 does not convert":   func([]int32) int32 { return 0 },
		"a function with a fixed number of arguments": func(...int32) int32 { return 0 },
	} {
		err := parsed(t, hosting(fn), callingHost(atRunTime, "")).Verify(t.Context())
		if err == nil || !strings.HasPrefix(err.Error(), "toy.mlir:1:1: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%T gives %v", fn, err)
		}
	}
}

func TestHostFunctionsFail(t *testing.T) {
	run := func(fn any) error {
		_, err := parsed(t, hosting(fn), callingHost(atRunTime, "")).Eval(t.Context(), "main", assay.EvalOptions{})
		return err
	}
	if err := run(func(context.Context, int32) (int32, error) { return 0, io.EOF }); !errors.Is(err, io.EOF) {
		t.Error(err)
	}
	if err := run(func(int32) int64 { return 1 << 31 }); err == nil || !strings.Contains(err.Error(), "2147483648 does not fit i32") {
		t.Error(err)
	}
	crash, ok := errors.AsType[*assay.InternalError](run(func(int32) int32 { panic("boom") }))
	if !ok || crash.Message != "panic while calling the host function @host: boom" {
		t.Error(crash)
	}
}

func TestHostFunctionsTakeAndGiveMemory(t *testing.T) {
	m := parsed(t, hosting(func(in []uint8, out [][]float64, owned []int32, z complex128) ([]int32, *big.Int) {
		out[1][0] = float64(in[1]) * imag(z)
		return append(owned, 5), new(big.Int).Lsh(big.NewInt(1), 100)
	}), `
memref.global constant @in : memref<2xi8> = dense<[1, 200]>
func.func private @host(memref<2xi8>, memref<2x1xf64>, !own.array<i32>, complex<f64>) -> (!own.array<i32>, i128)
func.func @main() -> (memref<2x1xf64>, !own.array<i32>, i128) {
  %in = memref.get_global @in : memref<2xi8>
  %out = memref.alloc() : memref<2x1xf64>
  %one = arith.constant 1 : index
  %a = own.alloc %one : !own.array<i32>
  %z = complex.constant [0.0, 0.5] : complex<f64>
  %b, %wide = call @host(%in, %out, %a, %z) : (memref<2xi8>, memref<2x1xf64>, !own.array<i32>, complex<f64>) -> (!own.array<i32>, i128)
  return %out, %b, %wide : memref<2x1xf64>, !own.array<i32>, i128
}`)
	wantMain(t, m, "[dense<[[0.000000e+00], [1.000000e+02]]> : tensor<2x1xf64> dense<[0, 5]> : tensor<2xi32> 1267650600228229401496703205376 : i128]")
}

func TestHostsStayInTheirContext(t *testing.T) {
	registry, _, err := assay.New(hosting(func(x int32) int32 { return x })).LoadDialects(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	wantMain(t, parsed(t, assay.Options{Registry: registry}, callingHost(atRunTime, "")), "unknown-effect")
}

func TestAHostFunctionDeclaresThatItReadsMemory(t *testing.T) {
	const twice = `
  %m = memref.alloca() : memref<1xi32>
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  affine.store %one, %m[0] : memref<1xi32>
  %a = func.call @host(%m) : (memref<1xi32>) -> i32
  affine.store %two, %m[0] : memref<1xi32>
  %b = func.call @host(%m) : (memref<1xi32>) -> i32
  %r = arith.addi %a, %b : i32
`
	const constant = "%m = memref.get_global @g : memref<1xi32>\n%r = call @host(%m) : (memref<1xi32>) -> i32"
	for _, c := range []struct{ effects, body, want string }{
		{`[]`, twice, "effect-violation"}, {`["read"]`, twice, "[3 : i32]"}, {`["io"]`, twice, "[3 : i32]"}, {`[]`, constant, "[5 : i32]"},
		{`[]`, "%r = comptime.eval -> (i32) {" + twice + "comptime.yield %r : i32 }", "[3 : i32]"},
	} {
		m := parsed(t, hosting(func(in []int32) int32 { return in[0] }), `memref.global constant @g : memref<1xi32> = dense<5>
func.func private @host(memref<1xi32>) -> i32 attributes {assay.effects = `+c.effects+`}
func.func @main() -> i32 {`+c.body+"\nreturn %r : i32 }")
		wantMain(t, m, c.want)
		wantFolded(t, m, "", "")
		wantMain(t, m, c.want)
	}
}
