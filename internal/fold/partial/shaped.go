package partial

import (
	"context"
	"errors"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/ir"
)

// An op on small tensors or vectors is evaluated alone. Those on large ones are gathered in a slice
// and run together, so that the values between them are updated in place, and never become constants.
const (
	// aloneSteps is the fuel for one op, and aloneLanes the most elements that it may read or spell out.
	aloneSteps = 1 << 12
	aloneLanes = 1 << 10
	// fewUsers is how many other ops may use a constant that pays for a result as large as itself.
	fewUsers = 3
	// bytesPerLane is the memory that an attempt has for each element of its constants.
	bytesPerLane = 64
)

func isShaped(v *ir.Value) bool { return ir.IsShapedValue(v.Type()) }

// OnShaped reports whether op takes or gives a tensor or a vector.
func OnShaped(op *ir.Op) bool {
	for i := range op.NumResults() {
		if isShaped(op.Result(i)) {
			return true
		}
	}
	for i := range op.NumOperands() {
		if isShaped(op.Operand(i)) {
			return true
		}
	}
	return false
}

// spellsKnown reports whether op, on known operands, is the simplest way to write a tensor that no constant can give.
func spellsKnown(op *ir.Op) bool {
	return op.Def() == tensor.Empty || op.Def() == tensor.Cast && !op.Result(0).Type().(ir.ShapedType).Static()
}

// Alone returns the results of a pure op on small tensors or vectors, whose operands are all constants, or else nil.
// It also reports whether the op faults or gives an undefined element.
func Alone(c *ir.Context, op *ir.Op) (results []ir.Attr, undefined bool) {
	if len(op.Regions()) > 0 || op.Has(ir.Terminator) || spellsKnown(op) || op.Def() == ub.Poison || op.Isolation() == nil {
		return nil, false
	}
	if element := extracted(c, op); element != nil {
		return []ir.Attr{element}, false
	}
	b, options := ir.NewBuilder(c), ir.CloneOptions{Values: map[*ir.Value]*ir.Value{}}
	fn, _ := function.New(b, "", nil, ir.TypesOf(op.Results()))
	for _, operand := range op.Operands() {
		_, named := operand.Constant().(*ir.SymbolRefAttr)
		if lanes, _ := spelledOut([]ir.Attr{operand.Constant()}); named || lanes > aloneLanes {
			return nil, false
		}
		b.CloneWith(operand.Op(), options)
	}
	b.Op(function.Return, b.CloneWith(op, options).Results()...)
	limits := eval.DefaultLimits()
	limits.Steps = aloneSteps
	trial, err := eval.NewProgram(c, nil).Try(context.Background(), fn, op.Isolation(), limits, 0)
	if err != nil {
		d, ok := errors.AsType[*diag.Diagnostic](err)
		if !ok {
			panic(err) // it was one in the interpreter
		}
		return nil, !slices.Contains([]diag.Code{diag.StepQuota, diag.MemoryQuota, diag.UnsupportedOp}, d.Code)
	}
	if lanes, _ := spelledOut(trial.Values); lanes > aloneLanes || !bulkOf([]piece{{op: op}}).paysFor(op.Results(), trial) {
		return nil, false
	}
	return trial.Values, false
}

// extracted spares the interpreter the commonest op, a look into a table. It returns nil for any other.
func extracted(c *ir.Context, op *ir.Op) ir.Attr {
	if op.Def() != tensor.Extract {
		return nil
	}
	elements, dense := op.Operand(0).Constant().(*ir.DenseElementsAttr)
	if _, isNumber := ir.NumType(op.Result(0).Type()); !dense || !isNumber {
		return nil
	}
	var place int64
	for dim, size := range elements.Shaped().Shape() {
		index, known := op.Operand(1 + dim).Constant().(*ir.IntegerAttr)
		if !known || index.Int64() < 0 || index.Int64() >= size {
			return nil
		}
		place = place*size + index.Int64()
	}
	return c.NumberAttr(op.Result(0).Type(), elements.At(int(place)))
}

// bulk describes the constant tensors and vectors that some code reads, apart from splats.
type bulk struct {
	// lanes counts their elements, and replaced those of the ones that little other code uses.
	lanes, replaced uint64
	// steps is enough for each op that stands on its own to go over the largest.
	steps uint64
}

func bulkOf(pieces []piece) (b bulk) {
	var inside map[*ir.Value]int
	for op := range everyOp(pieces) {
		for i := range op.NumOperands() {
			if v := op.Operand(i); isShaped(v) {
				if v.Op() != nil && v.Op().Def() == tensor.Cast {
					v = v.Op().Operand(0)
				}
				if elements, ok := v.Constant().(*ir.DenseElementsAttr); ok && !elements.Splat() {
					if inside == nil {
						inside = map[*ir.Value]int{}
					}
					inside[v]++
				}
			}
		}
	}
	var largest uint64
	for v, uses := range inside {
		lanes := uint64(v.Constant().(*ir.DenseElementsAttr).Len())
		if b.lanes, largest = b.lanes+lanes, max(largest, lanes); hasAtMostUses(v, uses+fewUsers) {
			b.replaced += lanes
		}
	}
	for i := 0; i < len(pieces) && largest > 0; i++ {
		b.steps += largest * stepsPerLane(pieces[i].op)
	}
	return b
}

func hasAtMostUses(v *ir.Value, most int) bool {
	for range v.Uses() {
		if most--; most < 0 {
			return false
		}
	}
	return true
}

// stepsPerLane allows for making each result, and for the few ops of an expansion.
func stepsPerLane(op *ir.Op) uint64 {
	const expanded, dearest = 16, 128
	if op.Def().Effects != ir.Pure || !OnShaped(op) {
		return 0
	}
	steps := uint64(2)
	if op.Def().Compute != nil {
		operation, _ := op.Def().Compute(op, 0)
		steps += min(operation.Steps(), dearest)
	} else if op.Def().Expand != nil {
		steps = expanded
	}
	return steps * uint64(op.NumResults())
}

// spelledOut counts the elements, and their bytes, of the dense constants that are no splats.
func spelledOut(values []ir.Attr) (lanes, bytes uint64) {
	for _, value := range values {
		if elements, ok := value.(*ir.DenseElementsAttr); ok && !elements.Splat() {
			lanes, bytes = lanes+uint64(elements.Len()), bytes+uint64(len(elements.Bytes()))
		}
	}
	return lanes, bytes
}

// paysFor reports whether the tables spell out no more elements than were worked out one by one, and the tensors and vectors
// no more than that and what was read. So a copy does not double a global, and a splat that is changed in one place stays a splat.
func (b bulk) paysFor(wanted []*ir.Value, trial eval.Trial) bool {
	const free = 64
	var tables, shaped []ir.Attr
	for i, v := range wanted {
		if isShaped(v) {
			shaped = append(shaped, trial.Values[i])
		} else {
			tables = append(tables, trial.Values[i])
		}
	}
	elements, _ := spelledOut(tables)
	lanes, bytes := spelledOut(shaped)
	return elements+lanes-min(lanes, b.lanes) <= free+trial.Spent.Steps && (bytes <= largestTable || lanes <= b.replaced)
}

// castConstant builds a tensor of a type that leaves some of its sizes out, or returns nil if t is none.
func castConstant(b *ir.Builder, value ir.Attr, t ir.Type) *ir.Value {
	elements, dense := value.(*ir.DenseElementsAttr)
	if want, ok := t.(*ir.TensorType); !ok || !dense || want.Static() {
		return nil
	}
	if constant := Constant(b, elements, elements.Type()); constant != nil {
		return b.Value(tensor.Cast, t, constant)
	}
	return nil
}

// joinsShaped reports whether a piece is worth running with the tensors or vectors that it uses or gives.
func (e *Evaluator) joinsShaped(p piece) bool {
	return p.blocks() == nil && p.op.Def().Effects&ir.Calls == 0 && e.Effects.Of(p.op) == 0 &&
		(slices.ContainsFunc(p.op.Results(), isShaped) || e.walk(p, func(v *ir.Value) bool { return !isShaped(v) }) != nil)
}
