package comptime

import (
	"context"
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/ir"
)

// trials runs, for a proof, the calls and loops whose inputs are known.
type trials struct {
	*runner
	ctx context.Context
	c   *ir.Context
	// left is the fuel that they all share, and compiled counts the ops that were copied for them.
	left     eval.Fuel
	compiled int
	results  map[trial][]ir.Attr
}

type trial struct {
	op        *ir.Op
	arguments *ir.ArrayAttr
}

// mostCompiled keeps many loops that share a long chain of inputs from taking quadratic time.
const mostCompiled = 1 << 18

func (t *trials) resultsOf(op *ir.Op, arguments []ir.Attr) []ir.Attr {
	if op.Def() == comptime.Eval {
		return t.runner.resultsOf(op, arguments)
	}
	if op.NumResults() == 0 || slices.ContainsFunc(op.Results(), isNoNumber) {
		return nil
	}
	key := trial{op, t.c.ArrayAttr(arguments)}
	if _, tried := t.results[key]; !tried && t.compiled < mostCompiled {
		result, err := t.run(op, arguments)
		t.left.Steps -= min(result.Spent.Steps, t.left.Steps)
		t.left.Branches -= min(result.Spent.Branches, t.left.Branches)
		t.left.Iterations -= min(result.Spent.Iterations, t.left.Iterations)
		if t.results[key] = nil; err == nil {
			t.results[key] = result.Values
		}
	}
	return t.results[key]
}

func isNoNumber(v *ir.Value) bool { return !ir.IsNumber(v.Type()) }

// run gives no values for an op whose inputs are not known.
func (t *trials) run(op *ir.Op, arguments []ir.Attr) (eval.Result, error) {
	if t.known.obstacle(op.Result(0)) == nil {
		inputs := t.known.inputs(t.reached, op)
		for _, copied := range append(inputs, op) {
			for range copied.Walk() {
				t.compiled++
			}
		}
		return t.program.CallAtCompileTime(t.ctx, op, inputs, eval.Options{Limits: &t.left})
	}
	if arguments == nil {
		return eval.Result{}, nil
	}
	b := ir.NewBuilder(t.c)
	fn, _ := function.New(b, "trial", nil, ir.TypesOf(op.Results()))
	b.AtEnd(fn.Region(0).Entry())
	values := map[*ir.Value]*ir.Value{}
	for i, argument := range arguments {
		values[op.Operand(i)] = arith.Const(b, argument.(ir.TypedAttr))
	}
	b.Op(function.Return, b.CloneWith(op, ir.CloneOptions{Values: values}).Results()...)
	t.compiled += fn.Region(0).Unit().NumOps()
	tried, err := t.program.Try(t.ctx, fn, op.Isolation(), t.left, 0)
	return tried.Result, err
}
