package vector

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/ir"
)

var kindAttr = &ir.AttrDef{
	Name: "vector.kind",
	Doc:  "How a reduction combines two values.",
	Enum: ir.NewEnum("add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf", "and", "or", "xor", "minimumf", "maximumf"),
}

// A kind is a way to combine two lanes: an op for integers, one for floats, or both.
type kind struct{ integer, float *ir.OpDef }

var (
	adding      = kind{arith.AddI, arith.AddF}
	multiplying = kind{arith.MulI, arith.MulF}

	// kinds is in the order of kindAttr's cases.
	kinds = [...]kind{
		adding, multiplying, {integer: arith.MinUI}, {integer: arith.MinSI}, {float: arith.MinNumF},
		{integer: arith.MaxUI}, {integer: arith.MaxSI}, {float: arith.MaxNumF},
		{integer: arith.AndI}, {integer: arith.OrI}, {integer: arith.XOrI}, {float: arith.MinimumF}, {float: arith.MaximumF},
	}

	// The kind is the first property of every op that has one.
	kindProperty  = ir.Property{Name: "kind", Kind: ir.InstanceOf(kindAttr)}
	addsByDefault = ir.Property{Name: "kind", Kind: ir.InstanceOf(kindAttr), Default: func(c *ir.Context) ir.Attr { return c.EnumAttr(kindAttr, 0) }}
)

func kindNumber(op *ir.Op) uint64 {
	attr, _ := op.Property(0).(*ir.DialectAttr)
	return attr.Enum()
}

func kindOf(op *ir.Op) kind { return kinds[kindNumber(op)] }

// on returns the op that combines scalars of type t, or nil.
func (k kind) on(t ir.Type) *ir.OpDef {
	switch t.(type) {
	case *ir.FloatType:
		return k.float
	case *ir.IntegerType, *ir.IndexType:
		return k.integer
	}
	return nil
}

func verifyKind(op *ir.Op, scalar ir.Type) error {
	if kindOf(op).on(scalar) == nil {
		name, _ := kindAttr.Enum.Name(kindNumber(op))
		return mismatch(op, "cannot combine values of type %v by <%s>", scalar, name)
	}
	return nil
}

// laneOf returns the element type of a vector, and any other type as it is.
func laneOf(t ir.Type) ir.Type {
	if vector, ok := t.(*ir.VectorType); ok {
		return vector.Elem()
	}
	return t
}
