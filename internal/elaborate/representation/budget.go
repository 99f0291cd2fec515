package representation

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// A few bytes of text can stand for very much data. These bound what this stage spells out in one module.
const (
	// freeScalars is how many each value may have, and scalarAllowance how many more all may have together.
	freeScalars     = 256
	scalarAllowance = 1 << 21
	// splatAllowance is in bytes, for the arrays of constants that repeat a number other than zero.
	splatAllowance = 64 << 20
)

// scalars counts those that stand for a value of type t. For a function, it counts those that its type names.
func (ts *types) scalars(t ir.Type) int64 {
	signature, isFunction := t.(*ir.FunctionType)
	if !isFunction || !ts.changes(t) {
		return int64(ts.count(t))
	}
	total, known := ts.named[signature]
	if !known {
		for _, side := range [][]ir.Type{signature.Inputs(), signature.Results()} {
			for _, part := range side {
				total = min(total+ts.scalars(part), 2*scalarAllowance)
			}
		}
		ts.named[signature] = total
	}
	return total
}

// checkScalars refuses functions whose values are, on the whole, too large to take apart.
func checkScalars(functions []*ir.Op, surveys []survey) error {
	total, worst := int64(0), 0
	for i, s := range surveys {
		if total += s.excess; s.excess > surveys[worst].excess {
			worst = i
		}
	}
	if total > scalarAllowance {
		return functions[worst].Errorf(diag.InputLimit,
			"the module's values are made of too many scalars, over %d more than %d each, and most of all in %s; put large data in a !data.box",
			scalarAllowance, freeScalars, functions[worst].Describe())
	}
	return nil
}
