package eval_test

import (
	"cmp"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// reference walks the IR of generated programs op by op, with no registers to get wrong.
type reference struct {
	symbols       ir.Symbols
	limits, spent eval.Fuel
	depth         uint64
	fault         *diag.Diagnostic
}

type datum struct {
	number num.Value
	// undefined is the code of the fault that using the datum gives.
	undefined diag.Code
	cells     []datum
}

type frame map[*ir.Value]datum

func (f frame) all(values []*ir.Value) []datum {
	data := make([]datum, len(values))
	for i, v := range values {
		data[i] = f[v]
	}
	return data
}

func (f frame) bind(values []*ir.Value, data []datum) {
	for i := range data {
		f[values[i]] = data[i]
	}
}

// fail records the first fault.
func (r *reference) fail(op *ir.Op, code diag.Code) {
	if r.fault == nil && code != "" {
		r.fault = &diag.Diagnostic{Pos: op.Pos(), Code: code}
	}
}

func (r *reference) pay(op *ir.Op, steps, branches, iterations uint64) bool {
	switch {
	case r.fault != nil:
	case r.spent.Steps+steps > r.limits.Steps:
		r.fail(op, diag.StepQuota)
	case r.spent.Branches+branches > r.limits.Branches:
		r.fail(op, diag.BranchQuota)
	case r.spent.Iterations+iterations > r.limits.Iterations:
		r.fail(op, diag.IterationQuota)
	default:
		r.spent.Steps += steps
		r.spent.Branches += branches
		r.spent.Iterations += iterations
	}
	return r.fault == nil
}

func (r *reference) call(site, fn *ir.Op, args []datum) []datum {
	if r.depth == r.limits.Depth {
		r.fail(site, diag.DepthQuota)
		return nil
	}
	r.depth++
	defer func() { r.depth-- }()
	r.spent.Depth = max(r.spent.Depth, r.depth)
	values, flow := frame{}, ir.NewFlow(fn.Region(0))
	for block := fn.Region(0).Entry(); r.fault == nil; {
		values.bind(block.Args(), args)
		last := block.Last()
		for op := block.First(); op != last && r.fault == nil; op = op.Next() {
			values.bind(op.Results(), r.op(op, values.all(op.Operands())))
		}
		operands := values.all(last.Operands())
		if last.Def() == function.Return {
			r.pay(last, 1, 0, 0)
			for _, result := range operands {
				if r.depth == 1 {
					r.fail(last, result.undefined)
				}
			}
			return operands
		}
		taken := r.choose(last, operands)
		for i, edge := range last.Edges() {
			if i == taken {
				if flow.Rank(edge.To) <= flow.Rank(block) {
					r.pay(last, 0, 0, 1)
				}
				block, args = edge.To, operands[edge.Operands.Start:edge.Operands.End]
			}
		}
	}
	return nil
}

func (r *reference) choose(op *ir.Op, operands []datum) int {
	if op.Def() == cf.Br {
		r.pay(op, 1, 0, 0)
		return 0
	}
	r.pay(op, 1, 1, 0)
	r.fail(op, operands[0].undefined)
	if op.Def() == cf.CondBr {
		return 1 - int(operands[0].number.Bits())
	}
	return 1 + slices.IndexFunc(cf.CaseValues(op), operands[0].number.Equal)
}

func (r *reference) op(op *ir.Op, in []datum) []datum {
	if op.Def().Compute != nil {
		return r.compute(op, in[0], in[len(in)-1])
	}
	if !r.pay(op, 1, 0, 0) {
		return nil
	}
	switch op.Def() {
	case arith.Constant:
		return []datum{{number: op.Property(0).(interface{ Value() num.Value }).Value()}}
	case arith.Select:
		if in[0].undefined != "" {
			return in[:1]
		}
		return []datum{in[2-in[0].number.Bits()]}
	case function.Call:
		return r.call(op, r.symbols.Resolve(op, function.Callee(op)), in)
	case memref.Alloca:
		return []datum{{cells: []datum{{undefined: diag.Uninitialized}}}}
	case memref.Alloc:
		if scalar, _ := ir.NumType(ir.ElementType(op.Result(0).Type())); scalar.Width > 64 {
			r.pay(op, uint64(scalar.Width+127)/128, 0, 0) // four elements of 16 or 32 bytes
		}
		return []datum{{cells: slices.Repeat([]datum{{undefined: diag.Uninitialized}}, bufferLength)}}
	}
	if in[len(in)-1].cells != nil { // it has no index
		in = append(in, datum{})
	}
	cells, index := in[len(in)-2].cells, in[len(in)-1].number.Bits()
	switch {
	case index >= bufferLength:
		r.fail(op, diag.OutOfBounds)
	case op.Def() == memref.Store:
		cells[index] = in[0]
	default:
		return []datum{cells[index]}
	}
	return nil
}

func (r *reference) compute(op *ir.Op, a, b datum) (results []datum) {
	for i := range op.NumResults() {
		operation, _ := op.Def().Compute(op, i)
		if !r.pay(op, uint64(1-i)+operation.Steps(), 0, 0) {
			return nil
		}
		if operation.Kind.IsDivision() {
			r.fail(op, b.undefined)
		}
		number, outcome := operation.Apply(a.number, b.number)
		result := datum{undefined: cmp.Or(a.undefined, b.undefined)}
		switch {
		case outcome == num.DivisionByZero:
			r.fail(op, diag.DivisionByZero)
		case outcome == num.DivisionOverflow:
			r.fail(op, diag.Overflow)
		case result.undefined != "":
		case outcome.IsPoison():
			result.undefined = diag.Poison
		default:
			result.number = number
		}
		results = append(results, result)
	}
	return results
}
