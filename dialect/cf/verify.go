package cf

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

func verifyWeights(_ *ir.Context, op *ir.Op) error {
	attr, _ := op.Property(0).(*ir.DenseArrayAttr)
	switch weights := attr.Int64s(); {
	case len(weights) == 0:
	case len(weights) != 2:
		return op.Errorf(diag.InvalidAttribute, "cf.cond_br needs a weight for each of its 2 successors, but has %d", len(weights))
	case weights[0] == 0 && weights[1] == 0:
		return op.Errorf(diag.InvalidAttribute, "both weights of cf.cond_br are 0, but one successor must be taken; raise one or remove both")
	}
	return nil
}

func verifySwitch(_ *ir.Context, op *ir.Op) error {
	count := 0
	if values, ok := op.Property(0).(*ir.DenseElementsAttr); ok {
		if found, want := values.Shaped().Elem(), op.Operand(0).Type(); found != want {
			return op.Errorf(diag.TypeMismatch, "the case values of cf.switch are %v, but must be %v, like its operand", found, want)
		}
		count = values.Len()
	}
	if cases := len(op.Successors()) - 1; count != cases {
		return op.Errorf(diag.InvalidOp, "cf.switch needs a value for each case, but has values: %d, successors besides the default: %d", count, cases)
	}
	return nil
}
