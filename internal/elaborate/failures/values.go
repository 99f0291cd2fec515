package failures

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

func isDroppable(v *ir.Value) bool {
	return own.KindOf(v.Type()) == own.Owner && own.CapabilitiesOf(v.Type()).FailingEnd != own.Linear
}

func isArm(b *ir.Builder, whole *ir.Value, arm int) *ir.Value {
	return arith.Cmp(b, num.EQ, b.Value(data.Tag, ir.I32, whole), arith.Int(b, ir.I32, int64(arm)))
}

func packTuple(b *ir.Builder, fields ...*ir.Value) *ir.Value {
	return b.Value(data.Pack, data.TupleOf(b.Context(), ir.TypesOf(fields)...), fields...)
}

// succeed builds the Ok of some results.
func succeed(b *ir.Builder, outcome ir.Type, results []*ir.Value) *ir.Value {
	if len(results) != 1 {
		results = []*ir.Value{packTuple(b, results...)}
	}
	return data.BuildVariant(b, outcome, data.Ok, results...)
}
