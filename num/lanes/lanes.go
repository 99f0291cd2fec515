// Package lanes does arithmetic on small dense constants, for callers that would not gain by starting the interpreter.
package lanes

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// mostSteps bounds the work for one result, and so its size.
const mostSteps = 1024

// Compute applies an operation to each lane of the operands, for a result of type t. It returns nil if some
// lane is not defined, with the outcome of the first, and also if an operand is no dense constant or the work is too much.
func Compute(c *ir.Context, o *num.Operation, operands []ir.Attr, t ir.ShapedType) (*ir.DenseElementsAttr, num.Outcome) {
	if !t.Static() || o.In.Width == 0 || o.Out.Width == 0 || !o.Supported() {
		return nil, num.Defined
	}
	runs, stored := make([]num.Lanes, 0, num.MaxArity), 1
	for _, operand := range operands {
		elements, ok := operand.(*ir.DenseElementsAttr)
		if !ok || elements.Len() == 0 || !slices.Equal(elements.Shaped().Shape(), t.Shape()) {
			return nil, num.Defined
		}
		if runs = append(runs, num.Lanes{Data: elements.Bytes(), Size: ir.PackedSize(elements.Shaped().Elem())}); !elements.Splat() {
			stored = elements.Len()
		}
	}
	if uint64(stored)*(1+o.Steps()) > mostSteps {
		return nil, num.Defined
	}
	size := ir.PackedSize(t.Elem())
	results := num.Lanes{Data: make([]byte, stored*size), Size: size}
	if done := new(num.Kernel).Apply(o, results, runs, 0, stored); done < stored {
		_, outcome := o.ApplyAt(runs, done)
		return nil, outcome
	}
	return c.DenseElementsAttr(t, results.Data), num.Defined
}
