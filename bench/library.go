//go:build unix

package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/google/cel-go/cel"

	"github.com/assay/assay"
)

// A tinyCase is one sum in MLIR, as a function of ten ops, and in CEL. Each has text that shows it was folded.
type tinyCase struct{ title, mlir, foldedMLIR, cel, foldedCEL string }

var tinyCases = []tinyCase{
	{
		"ten ops, all known", `func.func @f() -> i64 {
  %a = arith.constant 6 : i64
  %b = arith.constant 7 : i64
  %c = arith.constant 100 : i64
  %d = arith.constant 4 : i64
  %ab = arith.muli %a, %b : i64
  %cd = arith.divsi %c, %d : i64
  %sum = arith.addi %ab, %cd : i64
  %less = arith.subi %sum, %d : i64
  %r = arith.muli %less, %a : i64
  return %r : i64
}`, "arith.constant 378 ", "(6 * 7 + 100 / 4 - 4) * 6", "378",
	},
	{
		"ten ops, one argument", `func.func @f(%x: i64) -> i64 {
  %a = arith.constant 6 : i64
  %b = arith.constant 7 : i64
  %c = arith.constant 100 : i64
  %d = arith.constant 4 : i64
  %ab = arith.muli %a, %b : i64
  %cd = arith.divsi %c, %d : i64
  %sum = arith.addi %ab, %cd : i64
  %scaled = arith.muli %x, %sum : i64
  %r = arith.addi %scaled, %d : i64
  return %r : i64
}`, "arith.constant 67 ", "x * (6 * 7 + 100 / 4) + 4", "x * 67 + 4",
	},
}

// foldMLIR makes a new context each time, and runs every check.
func (c tinyCase) foldMLIR() (*assay.Module, error) {
	ctx := context.Background()
	m, err := assay.New(assay.Options{}).Parse(ctx, "tiny.mlir", c.mlir)
	if err != nil {
		return nil, err
	}
	return m, m.Fold(ctx)
}

// celFolder is made once, ahead of the clock.
type celFolder struct {
	env       *cel.Env
	optimizer *cel.StaticOptimizer
}

func newCELFolder() (f celFolder, err error) {
	if f.env, err = cel.NewEnv(cel.Variable("x", cel.IntType)); err != nil {
		return f, err
	}
	folder, err := cel.NewConstantFoldingOptimizer()
	if err != nil {
		return f, err
	}
	f.optimizer, err = cel.NewStaticOptimizer(folder)
	return f, err
}

func (f celFolder) fold(text string) (*cel.Ast, error) {
	tree, issues := f.env.Compile(text)
	if issues.Err() == nil {
		tree, issues = f.optimizer.Optimize(f.env, tree)
	}
	return tree, issues.Err()
}

// check makes sure that both sides do the work.
func (c tinyCase) check(f celFolder) error {
	m, err := c.foldMLIR()
	if err != nil {
		return err
	}
	tree, err := f.fold(c.cel)
	if err != nil {
		return err
	}
	folded, err := cel.AstToString(tree)
	if err == nil && (folded != c.foldedCEL || !strings.Contains(m.String(), c.foldedMLIR)) {
		err = fmt.Errorf("%s: cel-go gives %s, and assay gives\n%v", c.title, folded, m)
	}
	return err
}

func (s *session) library() error {
	f, err := newCELFolder()
	if err != nil {
		return err
	}
	heading("Parse, verify and fold through the library, against cel-go's compile and fold", "Input", "Assay", "cel-go", "Speed-up", "Target")
	for _, c := range tinyCases {
		if err := c.check(f); err != nil {
			return err
		}
		var ours, theirs []cost
		for range s.runs {
			ours = append(ours, perCall(func() { _, _ = c.foldMLIR() }))
			theirs = append(theirs, perCall(func() { _, _ = f.fold(c.cel) }))
		}
		timeOf := func(c cost) time.Duration { return c.time }
		a, b := cost{time: median(ours, timeOf)}, cost{time: median(theirs, timeOf)}
		row(c.title, microseconds(a.time), microseconds(b.time), times(speedup(a, b)), atLeast(speedup(a, b), 1))
	}
	return nil
}

func perCall(call func()) cost {
	const calls = 1000
	start := time.Now()
	for range calls {
		call()
	}
	return cost{time: time.Since(start) / calls}
}

func microseconds(d time.Duration) string { return fmt.Sprintf("%.1f µs", d.Seconds()*1e6) }
