package fold

import (
	"github.com/assay/assay/internal/fold/partial"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/num/lanes"
)

// mostSteps bounds the fuel that folding one op may cost, and so the size of the constant that it makes.
const mostSteps = 1024

// evaluate answers for a pure op whose operands are all in r.constants.
func (r *rules) evaluate(op *ir.Op) verdict {
	def := op.Def()
	switch {
	case op.Has(ir.ConstantLike) && def.Compute == nil:
		return unanswered
	case def.Compute == nil && partial.OnShaped(op):
		return r.evaluateShaped(op)
	case def.Compute == nil && def.Expand != nil:
		return r.evaluateExpansion(op)
	case def.Compute == nil:
		return unanswered
	}
	for i := range r.answers {
		operation, ok := def.Compute(op, i)
		if !ok {
			return unanswered
		}
		constant, verdict := compute(r.Context(), &operation, r.constants, op.Result(i).Type())
		if verdict != answered {
			return verdict
		}
		r.answers[i].Constant = constant
	}
	return answered
}

// compute applies an operation to numbers, or to the lanes of small tensors or vectors.
func compute(c *ir.Context, operation *num.Operation, operands []ir.Attr, t ir.Type) (ir.Attr, verdict) {
	if shaped, ok := t.(ir.ShapedType); ok {
		switch elements, outcome := lanes.Compute(c, operation, operands, shaped); {
		case outcome != num.Defined:
			return nil, undefined
		case elements == nil:
			return nil, unanswered
		default:
			return elements, answered
		}
	}
	var numbers [num.MaxArity]num.Value
	arity := operation.Kind.Arity()
	for i, operand := range operands[:arity] {
		var ok bool
		if numbers[i], ok = ir.NumberOf(operand); !ok || operation.Steps() > mostSteps {
			return nil, unanswered
		}
	}
	result, outcome := operation.ApplyTo(numbers[:arity]...)
	if outcome != num.Defined {
		return nil, undefined
	}
	return c.NumberAttr(t, result), answered
}

// evaluateShaped has the interpreter run an op on tensors or vectors.
func (r *rules) evaluateShaped(op *ir.Op) verdict {
	results, faults := partial.Alone(r.Context(), op)
	for i, result := range results {
		r.answers[i].Constant = result
	}
	switch {
	case faults:
		return undefined
	case results == nil:
		return unanswered
	}
	return answered
}

// holder keeps hold of the results of an op in scratch IR while that is replaced.
var holder = ir.Define(&ir.OpDef{Name: "fold.holder", Operands: []ir.Slot{{Name: "values", Count: ir.Variadic}}})

const expansionsPerScratch = 256

// evaluateExpansion expands a copy of op outside the module, and answers if all of that folds away.
func (r *rules) evaluateExpansion(op *ir.Op) verdict {
	// A builder's slabs point into one another, so it keeps all that it ever built alive.
	if r.expansions++; r.scratch == nil || r.expansions%expansionsPerScratch == 0 {
		r.scratch = &rules{Rewriter: ir.NewRewriter(r.Context(), nil)}
	}
	s := r.scratch
	s.At(ir.Point{})
	block := s.NewBlock(s.NewRegion(holder))
	s.AtEnd(block)
	operands := op.Operands()
	for i, operand := range operands {
		operands[i] = s.Clone(operand.Op()).Result(0)
	}
	twin := rebuild(&s.Builder, op, operands, op.OperandSegments())
	results := s.Op(holder, twin.Results()...)
	s.Before(twin)
	if !op.Def().Expand(&ir.Expansion{Rewriter: s.Rewriter}, twin) || !block.Region().SingleBlock() {
		return unanswered
	}
	for step := range block.Ops() {
		if step == results || step.Has(ir.ConstantLike) {
			continue
		}
		if verdict := s.answer(step); verdict != answered {
			return verdict
		}
		if !s.replace(step) {
			return unanswered
		}
	}
	for i := range r.answers {
		r.answers[i].Constant = results.Operand(i).Constant()
	}
	return answered
}

// rebuild builds a copy of an op that has no regions, with other operands.
func rebuild(b *ir.Builder, op *ir.Op, operands []*ir.Value, segments []int32) *ir.Op {
	properties := make([]ir.Attr, len(op.Def().Properties))
	for i := range properties {
		properties[i] = op.Property(i)
	}
	return b.Build(op.Def(), &ir.Spec{
		Operands: operands, Results: ir.TypesOf(op.Results()), Properties: properties, Attrs: op.Attrs(),
		Successors: op.Successors(), OperandSegments: segments, ResultSegments: op.ResultSegments(),
	})
}
