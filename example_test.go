package assay_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/builtin"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/ir"
)

const answer = `
func.func @answer() -> i32 {
  %six = arith.constant 6 : i32
  %seven = arith.constant 7 : i32
  %product = arith.muli %six, %seven : i32
  return %product : i32
}`

const ratio = `func.func @ratio(%a: i32, %b: i32) -> i32 {
  %q = arith.divui %a, %b : i32
  return %q : i32
}`

func Example() {
	ctx := context.Background()
	m, err := assay.New(assay.Options{}).Parse(ctx, "answer.mlir", answer)
	if err == nil {
		err = m.Fold(ctx)
	}
	fmt.Println(m, err)
	// Output:
	// module {
	//   func.func @answer() -> i32 {
	//     %c42_i32 = arith.constant 42 : i32
	//     return %c42_i32 : i32
	//   }
	// }
	//  <nil>
}

func ExampleModule_Eval() {
	ctx := context.Background()
	c := assay.New(assay.Options{Limits: assay.Limits{Steps: new(uint64(1000))}})
	m, err := c.Parse(ctx, "ratio.mlir", ratio)
	if err != nil {
		log.Fatal(err)
	}
	args := []ir.Attr{c.IR().IntAttr(ir.I32, 84), c.IR().IntAttr(ir.I32, 2)}
	result, err := m.Eval(ctx, "ratio", assay.EvalOptions{Args: args})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Values[0], "in", result.Spent.Steps, "steps")
	// Output: 42 : i32 in 2 steps
}

func ExampleError() {
	ctx := context.Background()
	m, err := assay.New(assay.Options{}).Parse(ctx, "ratio.mlir", ratio)
	if err != nil {
		log.Fatal(err)
	}
	args, err := m.ParseArgs(ctx, "ratio", "6", "0")
	if err != nil {
		log.Fatal(err)
	}
	_, err = m.Eval(ctx, "ratio", assay.EvalOptions{Args: args})
	if found, ok := errors.AsType[*assay.Error](err); ok {
		first := found.Diagnostics[0]
		fmt.Println(found.Sources.Position(first.Pos), first.Code == diag.DivisionByZero)
	}
	// Output: ratio.mlir:2:8 true
}

func ExampleModule_Specialize() {
	ctx := context.Background()
	c := assay.New(assay.Options{})
	m, err := c.Parse(ctx, "ratio.mlir", ratio)
	if err != nil {
		log.Fatal(err)
	}
	err = m.Specialize(ctx, "ratio", "whole", []ir.Attr{nil, c.IR().IntAttr(ir.I32, 1)})
	if err == nil {
		err = m.Fold(ctx)
	}
	fmt.Println(m, err)
	// Output:
	// module {
	//   func.func @ratio(%a: i32, %b: i32) -> i32 {
	//     %q = arith.divui %a, %b : i32
	//     return %q : i32
	//   }
	//   func.func @whole(%a: i32) -> i32 {
	//     return %a : i32
	//   }
	// }
	//  <nil>
}

func ExampleModule_FoldOp() {
	ctx := context.Background()
	m, err := assay.New(assay.Options{}).Parse(ctx, "answer.mlir", answer)
	if err != nil {
		log.Fatal(err)
	}
	for op := range m.Op().Walk() {
		if op.Def() == arith.MulI {
			fmt.Println(m.FoldOp(ctx, op))
		}
	}
	// Output: true <nil>
}

func ExampleModule_Emit() {
	ctx := context.Background()
	m, err := assay.New(assay.Options{}).Parse(ctx, "answer.mlir", answer)
	if err != nil {
		log.Fatal(err)
	}
	var llvmIR strings.Builder
	if err := m.Clone().Emit(ctx, &llvmIR, assay.EmitOptions{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(llvmIR.String(), "ret i32 42"), strings.Contains(m.String(), "arith.muli"))
	// Output: true true
}

func ExampleModule_Format() {
	ctx := context.Background()
	m, err := assay.New(assay.Options{}).Parse(ctx, "empty.mlir", "module @empty {}")
	if err != nil {
		log.Fatal(err)
	}
	if err := m.Format(ctx, os.Stdout, assay.FormatOptions{Generic: true}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// "builtin.module"() <{sym_name = "empty"}> ({
	// ^bb0:
	// }) : () -> ()
}

func ExampleContext_Adopt() {
	c := assay.New(assay.Options{})
	b := ir.NewBuilder(c.IR())
	module := builtin.NewModule(b)
	_, args := function.New(b, "double", []ir.Type{ir.I32}, []ir.Type{ir.I32})
	b.Op(function.Return, arith.Binary(b, arith.MulI, args[0], arith.Int(b, ir.I32, 2)))
	m := c.Adopt("built", module)
	result, err := m.Eval(context.Background(), "double", assay.EvalOptions{Args: []ir.Attr{c.IR().IntAttr(ir.I32, 21)}})
	fmt.Println(result.Values, err)
	// Output: [42 : i32] <nil>
}

func ExampleOptions_registry() {
	square := ir.Define(&ir.OpDef{
		Name:      "my.square",
		Doc:       "Multiplies an integer by itself.",
		Operands:  []ir.Slot{{Name: "x", Type: ir.Only(ir.I32)}},
		Results:   []ir.Slot{{Name: "result"}},
		TypeRules: []ir.TypeRule{ir.SameType("x", "result")},
		Effects:   ir.Pure,
		Format:    "$x attr-dict `:` type($x)",
		Expand: func(x *ir.Expansion, op *ir.Op) bool {
			x.Replace(op, arith.Binary(&x.Builder, arith.MulI, op.Operand(0), op.Operand(0)))
			return true
		},
	})
	registry, err := dialect.Standard().With(&ir.Dialect{Name: "my", Ops: []*ir.OpDef{square}})
	if err != nil {
		log.Fatal(err)
	}
	c := assay.New(assay.Options{Registry: registry})
	ctx := context.Background()
	m, err := c.Parse(ctx, "nine.mlir", `func.func @nine() -> i32 {
  %three = arith.constant 3 : i32
  %nine = my.square %three : i32
  return %nine : i32
}`)
	if err != nil {
		log.Fatal(err)
	}
	result, err := m.Eval(ctx, "nine", assay.EvalOptions{})
	fmt.Println(result.Values, err)
	var llvmIR strings.Builder
	err = m.Emit(ctx, &llvmIR, assay.EmitOptions{})
	fmt.Println(strings.Contains(llvmIR.String(), "ret i32 9"), err)
	// Output:
	// [9 : i32] <nil>
	// true <nil>
}
