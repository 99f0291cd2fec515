package gen

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/builtin"
	funcs "github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/internal/verify"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// A trial finds out what an op does with given operands, by doing it: with
// its num.Operations if it has them, and otherwise in the evaluator.
type trial struct {
	*program
	instance   *instance
	op         *ir.Op
	operations []num.Operation
	evaluator  *eval.Program
}

// An outcome is what an op that cannot fault gives.
type outcome struct {
	results []facts
	poison  bool
}

// maxEvaluations is the most combinations of operands that the evaluator is asked about.
const maxEvaluations = 6

// build makes a module whose function @trial holds just the op, and returns that op.
func (in *instance) build(b *ir.Builder) *ir.Op {
	b.At(ir.Point{})
	builtin.NewModule(b)
	_, args := funcs.New(b, "trial", in.operands, in.results)
	op := in.place(b, args)
	b.Op(funcs.Return, op.Results()...)
	return op
}

func (in *instance) place(b *ir.Builder, operands []*ir.Value) *ir.Op {
	return b.Build(in.def, &ir.Spec{Operands: operands, Results: in.results, Properties: in.properties, OperandSegments: in.segments})
}

// newTrial returns nil if the instance is not valid.
func (p *program) newTrial(in *instance) *trial {
	t := &trial{program: p, instance: in, op: in.build(p.builder)}
	if verify.Op(context.Background(), p.c, t.op) != nil {
		return nil
	}
	if in.def.Compute == nil || slices.ContainsFunc(in.operands, isComplex) {
		return t
	}
	for i := range in.results {
		operation, ok := in.def.Compute(t.op, i)
		if !ok || !operation.Supported() || operation.Kind.Arity() != len(in.operands) {
			t.operations = nil
			break
		}
		t.operations = append(t.operations, operation)
	}
	return t
}

// accepts reports whether the trial can say anything about such an operand.
func (t *trial) accepts(v *value) bool { return t.operations != nil || v.among != nil }

// run returns false if the op may fault.
func (t *trial) run(operands values) (outcome, bool) {
	if t.Upstream && t.failsUpstream(operands) {
		return outcome{}, false
	}
	if t.operations != nil {
		return t.compute(operands)
	}
	return t.evaluate(operands)
}

// combinations yields each way to take one of every list, in a slice that it reuses.
func combinations[T any](lists [][]T) func(yield func([]T) bool) {
	return func(yield func([]T) bool) {
		chosen := make([]T, len(lists))
		for n := range countCombinations(lists) {
			for i, list := range lists {
				chosen[i], n = list[n%len(list)], n/len(list)
			}
			if !yield(chosen) {
				return
			}
		}
	}
}

func countCombinations[T any](lists [][]T) int {
	count := 1
	for _, list := range lists {
		count *= len(list)
	}
	return count
}

func (t *trial) compute(operands values) (outcome, bool) {
	cases := mapped(operands, casesOf)
	known := countCombinations(cases) <= 2*maxAmong && !slices.ContainsFunc(operands, func(v *value) bool { return v.among == nil || ir.IsShapedValue(v.typ) })
	out := outcome{results: make([]facts, len(t.operations))}
	for i := range t.operations {
		operation, shaky := &t.operations[i], slices.ContainsFunc(operands, func(v *value) bool { return v.shaky })
		if isInexact(operation) { // which is on floats, and so cannot fault
			out.results[i].shaky = true
			continue
		}
		var among []ir.Attr
		for args := range combinations(cases) {
			result, how := operation.ApplyTo(args...)
			if how.IsFault() {
				return out, false
			}
			out.poison = out.poison || how.IsPoison()
			if shaky = shaky || how.IsPoison() || routesDiffer(operation, args, result); known && !shaky {
				among = append(among, t.c.NumberAttr(t.instance.results[i], result))
			}
		}
		if out.results[i] = amongst(among); shaky {
			out.results[i] = facts{shaky: true}
		}
	}
	return out, true
}

// casesOf returns all that a number, or a lane, can be or, if that is not known, the
// extremes of its type. Every num.Operation that can fault, give poison or
// differ between routes does so on one of those.
func casesOf(v *value) []num.Value {
	if ir.IsShapedValue(v.typ) {
		if cases := laneCases(v); cases != nil {
			return cases
		}
	} else if v.among != nil {
		return mapped(v.among, numberOf)
	}
	scalar := scalarOf(laneOf(v))
	width := scalar.Width
	cases := []num.Value{{}, num.Word(1), num.FromInt64(-1, width), powerOfTwo(width-1, 0, width), powerOfTwo(width-1, -1, width)}
	if f := scalar.Format; f != nil {
		cases = append(cases, f.NaN(), f.FromFloat64(math.Inf(1)), f.FromFloat64(math.Inf(-1)))
	}
	return cases
}

// licences are the flags that let a compiler give another result.
const licences = num.Reassoc | num.NoSignedZeros | num.AllowReciprocal | num.Contract | num.ApproxFunc

// isLicensed reports whether an op has one of those flags, which its expansion need not pass on.
func (in *instance) isLicensed() bool {
	return slices.ContainsFunc(in.properties, func(a ir.Attr) bool {
		flags, ok := a.(*ir.DialectAttr)
		return ok && flags.Def() == arith.FastMathAttr && num.Flags(flags.Enum())*num.Reassoc&licences != 0
	})
}

// isInexact reports whether correct routes may differ on an operation, whatever its operands.
func isInexact(o *num.Operation) bool {
	return o.Kind.IsTranscendental() || o.Flags&licences != 0 || o.Kind == num.Bitcast && o.Out.Format == num.F80
}

// routesDiffer reports whether they may on these operands: it shows the bits of a NaN, or chooses between zeros.
func routesDiffer(o *num.Operation, args []num.Value, result num.Value) bool {
	switch in := o.In.Format; o.Kind {
	case num.Bitcast:
		return in != nil && in.IsNaN(args[0]) || o.Out.Format != nil && o.Out.Format.IsNaN(result)
	case num.CopySign:
		return in.IsNaN(args[1])
	case num.MaxNumF, num.MinNumF:
		return in.Float64(args[0]) == 0 && in.Float64(args[1]) == 0 && !args[0].Equal(args[1])
	default:
		return false
	}
}

// isDelicate reports whether routesDiffer can hold for a kind.
func isDelicate(kind num.Kind) bool {
	return kind == num.Bitcast || kind == num.CopySign || kind == num.MaxNumF || kind == num.MinNumF
}

func (t *trial) evaluate(operands values) (outcome, bool) {
	known := slices.DeleteFunc(slices.Clone(operands), func(v *value) bool { return v.poison })
	cases := mapped(known, func(v *value) []ir.Attr { return v.among })
	if count := countCombinations(cases); count == 0 || count > maxEvaluations {
		return outcome{}, false
	} else if len(known) < len(operands) {
		return t.evaluateUnseen(operands, known, cases)
	}
	if t.evaluator == nil {
		t.evaluator = eval.NewProgram(t.c, t.op.Parent().Parent())
	}
	among, special := make([][]ir.Attr, len(t.instance.results)), false
	for args := range combinations(cases) {
		result, err := callTrial(t.evaluator, args)
		if d, ok := errors.AsType[*diag.Diagnostic](err); ok && d.Code == diag.Poison && !t.Upstream {
			return t.evaluateUnseen(operands, known, cases)
		} else if err != nil {
			return outcome{}, false
		}
		special = special || slices.ContainsFunc(args, isSpecial) || slices.ContainsFunc(result.Values, isSpecial)
		for i, a := range result.Values {
			among[i] = append(among[i], a)
		}
	}
	if t.instance.isLicensed() || t.Upstream && inexactUpstream(t.instance) || expandsInexactly(t.c, t.op, special) {
		return outcome{results: slices.Repeat([]facts{{shaky: true}}, len(among))}, true
	}
	return outcome{results: mapped(among, amongst)}, true
}

func callTrial(evaluator *eval.Program, args []ir.Attr) (eval.Result, error) {
	limits := eval.Fuel{Steps: 5000, Branches: 1000, Iterations: 1000, Depth: 2, Memory: 1 << 20}
	return evaluator.Call(context.Background(), "trial", args, eval.Options{Limits: &limits})
}

// evaluateUnseen tells an op that only passes poison on from one that faults on it, by running it
// with its results unused. The known operands are those that are not poison, and cases has their values.
func (t *trial) evaluateUnseen(operands, known values, cases [][]ir.Attr) (outcome, bool) {
	b := t.builder
	b.At(ir.Point{})
	module := builtin.NewModule(b)
	_, params := funcs.New(b, "trial", known.types(), nil)
	t.instance.place(b, mapped(operands, func(v *value) (operand *ir.Value) {
		if v.poison {
			return b.Value(ub.Poison, v.typ)
		}
		operand, params = params[0], params[1:]
		return operand
	}))
	b.Op(funcs.Return)
	evaluator := eval.NewProgram(t.c, module)
	for args := range combinations(cases) {
		if _, err := callTrial(evaluator, args); err != nil {
			return outcome{}, false
		}
	}
	return outcome{results: slices.Repeat([]facts{{shaky: true}}, len(t.instance.results)), poison: true}, true
}

// isSpecial reports whether a is, or holds, a float that is zero or not finite.
func isSpecial(a ir.Attr) bool {
	switch a := a.(type) {
	case *ir.ArrayAttr:
		return slices.ContainsFunc(a.Elems(), isSpecial)
	case *ir.FloatAttr:
		x := scalarOf(a.Type()).Format.Float64(a.Value())
		return x == 0 || math.IsNaN(x) || math.IsInf(x, 0)
	case *ir.DenseElementsAttr:
		return isFloat(a.Shaped().Elem()) // which spares looking at each
	}
	return false
}

// Inexact reports whether correct routes may differ on the results of a valid
// op of c, by more than the bits of a NaN or the sign of a zero.
func Inexact(c *ir.Context, op *ir.Op) bool {
	def := op.Def()
	if def.Effects != ir.Pure || len(def.Regions)+len(def.Successors) > 0 || def.Has(ir.Terminator) || def.VerifySymbols != nil {
		return false
	}
	in := &instance{def: def, operands: ir.TypesOf(op.Operands()), results: ir.TypesOf(op.Results()), segments: op.OperandSegments()}
	for i := range def.Properties {
		in.properties = append(in.properties, op.Property(i))
	}
	return in.isLicensed() || inexactUpstream(in) || expandsInexactly(c, in.build(ir.NewBuilder(c)), false)
}

// expandsInexactly expands the function that holds alone, and looks there for
// arithmetic on which routes may differ.
func expandsInexactly(c *ir.Context, alone *ir.Op, special bool) bool {
	body := alone.Block().Region()
	elaborate.NewExpander(c, false).Expand(body)
	return holdsInexact(c, body.Owner(), special)
}

func holdsInexact(c *ir.Context, expanded *ir.Op, special bool) bool {
	for op := range expanded.Walk() {
		if elaborate.IsOutlined(op) {
			if inside := elaborate.Outlined(c, op, false); inside != nil && holdsInexact(c, inside, special) {
				return true
			}
		}
		for i := 0; op.Def().Compute != nil && i < op.NumResults(); i++ {
			o, ok := op.Def().Compute(op, i)
			if ok && (isInexact(&o) || special && isDelicate(o.Kind)) {
				return true
			}
		}
	}
	return false
}
