package cabi

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/ir"
)

// Shapes have no aliases, so a type that is written once may be printed in full in each signature.
const (
	// freeShapes is how many each signature may have, and shapeAllowance how many more all may have together.
	freeShapes     = 1 << 10
	shapeAllowance = 1 << 21
)

// CheckSize refuses a module whose recorded signatures are, on the whole, too long to spell out.
func CheckSize(module *ir.Op) error {
	excess := 0
	for op := range module.Walk() {
		if op.Attrs() == nil || Recorded(op) == nil {
			continue
		}
		signature := Recorded(op)
		if excess += max(shapesIn(signature.Inputs())+shapesIn(signature.Results())-freeShapes, 0); excess > shapeAllowance {
			return op.Errorf(diag.InputLimit, "with this one, the signatures that C sees have over %d members more than %d each; put large data in a !data.box",
				shapeAllowance, freeShapes)
		}
	}
	return nil
}

var members ir.TypeMemo[int]

// shapesIn counts some shapes and all within them, but not far beyond the allowance.
func shapesIn(list []ir.Type) (n int) {
	for _, t := range list {
		if n++; data.FormOf(t) == data.TupleForm || data.FormOf(t) == data.EnumForm {
			n = min(n+members.Of(t.(*ir.DialectType), membersOf), 2*shapeAllowance)
		}
	}
	return n
}

func membersOf(_ *ir.Context, t *ir.DialectType) int {
	if data.FormOf(t) == data.TupleForm {
		return shapesIn(data.Fields(t))
	}
	var payloads []ir.Type
	for _, arm := range data.Arms(t) {
		payloads = append(payloads, arm.Payload...)
	}
	return shapesIn(payloads)
}
