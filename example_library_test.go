package assay_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/big"
	"strings"
	"sync"

	"github.com/assay/assay"
	"github.com/assay/assay/build"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/ir"
)

func Example_build() {
	c := assay.New(assay.Options{})
	b := build.New(c.IR())
	square := b.Func("square", build.Types{ir.F64}, build.Types{ir.F64}, func(args build.Values) build.Values {
		return build.Values{b.Mul(args[0], args[0])}
	})
	b.Func("energy", build.Types{b.MemRef(ir.F64, ir.Dynamic)}, build.Types{ir.F64}, func(args build.Values) build.Values {
		return b.For(b.Index(0), b.Dim(args[0], 0), b.Index(1), build.Values{b.F64(0)}, func(i build.Value, sum build.Values) build.Values {
			return build.Values{b.Add(sum[0], b.Call(square, b.Load(args[0], i))[0])}
		})
	})
	module, err := b.Module()
	if err != nil {
		log.Fatal(err)
	}
	m := c.Adopt("built", module)

	ctx := context.Background()
	energy, err := assay.Compile[func(context.Context, []float64) (float64, error)](ctx, m, "energy", assay.EvalOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(energy(ctx, []float64{3, 4}))
	// Output: 25 <nil>
}

func ExampleCompile() {
	ctx := context.Background()
	m, err := assay.New(assay.Options{}).Parse(ctx, "ratio.mlir", ratio)
	if err != nil {
		log.Fatal(err)
	}
	divide, err := assay.Compile[func(context.Context, uint32, uint32) (uint32, error)](ctx, m, "ratio", assay.EvalOptions{})
	if err != nil {
		log.Fatal(err)
	}
	var all sync.WaitGroup
	for n := range uint32(3) {
		all.Go(func() { fmt.Println(divide(ctx, 84, n)) })
	}
	all.Wait()
	// Unordered output:
	// 0 ratio.mlir:2:8: error: division by zero [division-by-zero]
	// 84 <nil>
	// 42 <nil>
}

func ExampleAs() {
	c := assay.New(assay.Options{})
	wide, _ := c.Attr(c.IR().IntegerType(128), new(big.Int).Lsh(big.NewInt(1), 70))
	fmt.Println(assay.As[*big.Int](wide))
	fmt.Println(assay.As[int64](wide))
	fmt.Println(c.Attr(c.IR().UnrankedTensorType(ir.I8), []int{1, 2}))
	fmt.Println(c.Attr(ir.I8, 300))
	// Output:
	// 1180591620717411303424 <nil>
	// 0 1180591620717411303424 : i128 does not fit a Go int64
	// dense<[1, 2]> : tensor<2xi8> <nil>
	// <nil> 300 does not fit i8
}

func ExampleOptions_hosts() {
	ctx := context.Background()
	c := assay.New(assay.Options{Hosts: map[string]any{
		"is_prime": func(n int64) bool { return big.NewInt(n).ProbablyPrime(0) },
	}})
	m, err := c.Parse(ctx, "prime.mlir", `
func.func private @is_prime(i64) -> i1 attributes {assay.effects = []}
func.func @main() -> i1 {
  %n = arith.constant 7919 : i64
  %prime = call @is_prime(%n) : (i64) -> i1
  return %prime : i1
}`)
	if err == nil {
		err = m.Fold(ctx)
	}
	fmt.Println(m, err)
	// Output:
	// module {
	//   func.func @main() -> i1 {
	//     %prime = arith.constant true
	//     return %prime : i1
	//   }
	// }
	//  <nil>
}

func Example_typesAttributesAndTraits() {
	bits := &ir.TypeDef{Name: "my.bits", Params: []ir.Param{{Name: "of", Kind: ir.ParamType}}}
	unit := &ir.AttrDef{Name: "my.unit", Params: []ir.Param{{Name: "name"}}}
	unnested := &ir.Trait{Name: "my.unnested", Check: func(_ *ir.Context, op *ir.Op) error {
		if op.Parent().Def() != function.Func {
			return errors.New("it must stand directly in a function")
		}
		return nil
	}}
	sample := ir.Define(&ir.OpDef{
		Name:       "my.sample",
		Results:    []ir.Slot{{Name: "result", Type: ir.TypeOf("!my.bits", func(t *ir.DialectType) bool { return t.Def() == bits })}},
		Properties: []ir.Property{{Name: "unit", Kind: ir.InstanceOf(unit)}},
		Traits:     []*ir.Trait{unnested},
	})
	my := &ir.Dialect{Name: "my", Ops: []*ir.OpDef{sample}, Types: []*ir.TypeDef{bits}, Attrs: []*ir.AttrDef{unit}, Traits: []*ir.Trait{unnested}}
	registry, err := dialect.Standard().With(my)
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	m, err := assay.New(assay.Options{Registry: registry}).Parse(ctx, "my.mlir", `%x = "my.sample"() <{unit = #my.unit<"volt">}> : () -> !my.bits<i8>`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Verify(ctx))
	// Output:
	// my.mlir:1:6: error: my.sample: it must stand directly in a function [invalid-op]
}

// The op applies its region to a value of the dialect's own type, until that is long enough.
func Example_evaluationHook() {
	text := &ir.TypeDef{Name: "my.text", Doc: "A Go string."}
	grow := ir.Define(&ir.OpDef{
		Name:     "my.grow",
		Operands: []ir.Slot{{Name: "seed"}},
		Results:  []ir.Slot{{Name: "result"}},
		Regions:  []ir.RegionSlot{{Name: "body", Body: ir.OneBlock, Terminator: "my.yield"}},
		Effects:  ir.Nested | ir.Diverges,
		Interfaces: []ir.Implementation{eval.Hook.With(func(e *eval.Evaluation, values []eval.Value) ([]eval.Value, error) {
			for {
				var s string
				err := e.Read(values[0], &s)
				if err != nil || len(s) >= 8 {
					return values, err
				}
				if err = e.Spend(eval.Fuel{Iterations: 1}); err == nil {
					values, err = e.Run(0, values...)
				}
				if err != nil {
					return nil, err
				}
			}
		})},
	})
	yield := ir.Define(&ir.OpDef{Name: "my.yield", Operands: []ir.Slot{{Name: "value"}}, Traits: []*ir.Trait{ir.Terminator}, Effects: ir.Pure})
	registry, err := dialect.Standard().With(&ir.Dialect{Name: "my", Ops: []*ir.OpDef{grow, yield}, Types: []*ir.TypeDef{text}})
	if err != nil {
		log.Fatal(err)
	}

	ctx := context.Background()
	c := assay.New(assay.Options{Registry: registry, Hosts: map[string]any{"twice": func(s string) string { return s + s }}})
	m, err := c.Parse(ctx, "grow.mlir", `
func.func private @twice(!my.text) -> !my.text
func.func @main(%seed: !my.text) -> !my.text {
  %long = "my.grow"(%seed) ({
  ^bb0(%s: !my.text):
    %t = func.call @twice(%s) : (!my.text) -> !my.text
    "my.yield"(%t) : (!my.text) -> ()
  }) : (!my.text) -> !my.text
  return %long : !my.text
}`)
	if err != nil {
		log.Fatal(err)
	}
	run, err := assay.Compile[func(context.Context, string) (string, error)](ctx, m, "main", assay.EvalOptions{Limits: assay.Limits{Iterations: new(uint64(100))}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(run(ctx, "ab"))
	_, err = run(ctx, "")
	fmt.Println(strings.HasSuffix(err.Error(), "[iteration-quota]"))
	// Output:
	// abababab <nil>
	// true
}

// The hook gives a value, and asks that its op be replaced by that.
func ExampleModule_Rewrite() {
	remember := eval.Hook.With(func(e *eval.Evaluation, _ []eval.Value) ([]eval.Value, error) {
		result, _ := e.Make(ir.I32, 7)
		return []eval.Value{result}, e.Rewrite(func(r *ir.Rewriter, _, op *ir.Op) error {
			r.Replace(op, arith.Int(&r.Builder, ir.I32, 7))
			return nil
		})
	})
	registry, err := dialect.Standard().AttachToOp(arith.MulI, remember)
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	m, err := assay.New(assay.Options{Registry: registry}).Parse(ctx, "answer.mlir", answer)
	if err != nil {
		log.Fatal(err)
	}
	result, err := m.Eval(ctx, "answer", assay.EvalOptions{})
	if err == nil {
		err = m.Rewrite(ctx, result)
	}
	fmt.Println(result.Values, strings.Contains(m.String(), "arith.muli"), err)
	// Output: [7 : i32] false <nil>
}

func Example_interfaces() {
	cycles := &ir.Interface[int]{Name: "my.cycles"}
	registry, err := dialect.Standard().AttachToOp(arith.MulI, cycles.With(3))
	if err == nil {
		registry, err = registry.AttachToType("builtin.f64", cycles.With(2))
	}
	if err != nil {
		log.Fatal(err)
	}
	mine, others := assay.New(assay.Options{Registry: registry}).IR(), assay.New(assay.Options{}).IR()
	fmt.Println(cycles.ForOp(mine, arith.MulI))
	fmt.Println(cycles.ForType(mine, ir.F64))
	fmt.Println(cycles.ForOp(others, arith.MulI))
	// Output:
	// 3 true
	// 2 true
	// 0 false
}
