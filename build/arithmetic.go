package build

import (
	"cmp"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/complex"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// byType picks the op for x. Where a type has none, the verifier refuses the one for integers.
func byType(x Value, integers, floats, complexes *ir.OpDef) *ir.OpDef {
	switch ir.ElementType(x.Type()).(type) {
	case *ir.FloatType:
		return floats
	case *ir.ComplexType:
		return cmp.Or(complexes, integers)
	}
	return integers
}

// Binary builds any op, such as arith.DivUI, whose result has the type of its two operands.
func (b *Builder) Binary(def *ir.OpDef, x, y Value) Value { return arith.Binary(b.Builder, def, x, y) }

// Add gives x + y. Integers wrap.
func (b *Builder) Add(x, y Value) Value {
	return b.Binary(byType(x, arith.AddI, arith.AddF, complex.Add), x, y)
}

// Sub gives x - y.
func (b *Builder) Sub(x, y Value) Value {
	return b.Binary(byType(x, arith.SubI, arith.SubF, complex.Sub), x, y)
}

// Mul gives x * y.
func (b *Builder) Mul(x, y Value) Value {
	return b.Binary(byType(x, arith.MulI, arith.MulF, complex.Mul), x, y)
}

// Div gives x / y. It takes integers as signed, and rounds towards zero.
func (b *Builder) Div(x, y Value) Value {
	return b.Binary(byType(x, arith.DivSI, arith.DivF, complex.Div), x, y)
}

// Rem gives the remainder of Div.
func (b *Builder) Rem(x, y Value) Value {
	return b.Binary(byType(x, arith.RemSI, arith.RemF, nil), x, y)
}

// Neg gives -x.
func (b *Builder) Neg(x Value) Value {
	if def := byType(x, nil, arith.NegF, complex.Neg); def != nil {
		return b.Value(def, x.Type(), x)
	}
	return b.Sub(b.uniform(x.Type(), 0), x)
}

// Not inverts each bit.
func (b *Builder) Not(x Value) Value { return b.Xor(x, b.uniform(x.Type(), -1)) }

func (b *Builder) uniform(t ir.Type, x int64) Value {
	if scalar, ok := ir.NumType(ir.ElementType(t)); !ok || scalar.Format != nil || !arith.HasConstants(t) || ir.IsMemRef(t) {
		return b.refuse(t, "cannot negate or invert a value of type %v", t)
	}
	return arith.Int(b.Builder, t, x)
}

// And gives x & y.
func (b *Builder) And(x, y Value) Value { return b.Binary(arith.AndI, x, y) }

// Or gives x | y.
func (b *Builder) Or(x, y Value) Value { return b.Binary(arith.OrI, x, y) }

// Xor gives x ^ y.
func (b *Builder) Xor(x, y Value) Value { return b.Binary(arith.XOrI, x, y) }

// Shl gives x << y.
func (b *Builder) Shl(x, y Value) Value { return b.Binary(arith.ShLI, x, y) }

// Shr gives x >> y, copying the sign bit.
func (b *Builder) Shr(x, y Value) Value { return b.Binary(arith.ShRSI, x, y) }

// Eq gives x == y. Like the other comparisons, it follows Go's rules for signed integers and for floats.
func (b *Builder) Eq(x, y Value) Value { return b.compare(num.EQ, num.FOEQ, complex.Equal, x, y) }

// Ne gives x != y.
func (b *Builder) Ne(x, y Value) Value { return b.compare(num.NE, num.FUNE, complex.NotEqual, x, y) }

// Lt gives x < y.
func (b *Builder) Lt(x, y Value) Value { return b.compare(num.SLT, num.FOLT, nil, x, y) }

// Le gives x <= y.
func (b *Builder) Le(x, y Value) Value { return b.compare(num.SLE, num.FOLE, nil, x, y) }

// Gt gives x > y.
func (b *Builder) Gt(x, y Value) Value { return b.compare(num.SGT, num.FOGT, nil, x, y) }

// Ge gives x >= y.
func (b *Builder) Ge(x, y Value) Value { return b.compare(num.SGE, num.FOGE, nil, x, y) }

// Cmp compares integers by any predicate, such as num.ULT.
func (b *Builder) Cmp(predicate num.IntPredicate, x, y Value) Value {
	return arith.Cmp(b.Builder, predicate, x, y)
}

func (b *Builder) compare(integers num.IntPredicate, floats num.FloatPredicate, complexes *ir.OpDef, x, y Value) Value {
	switch c, def := b.Context(), byType(x, arith.CmpI, arith.CmpF, complexes); def {
	case arith.CmpI:
		return b.Cmp(integers, x, y)
	case arith.CmpF:
		predicate := []ir.Attr{c.IntAttr(ir.I64, int64(floats))}
		return b.Build(def, &ir.Spec{Operands: Values{x, y}, Results: Types{arith.BoolsLike(c, x.Type())}, Properties: predicate}).Result(0)
	default:
		return b.Value(def, ir.I1, x, y)
	}
}

// Select gives x if condition holds, and else y.
func (b *Builder) Select(condition, x, y Value) Value {
	return b.Value(arith.Select, x.Type(), condition, x, y)
}

// Convert is Go's conversion between signed integers and floats. An i1 counts as 0 or 1.
func (b *Builder) Convert(x Value, to ir.Type) Value {
	source, target := ir.ElementType(x.Type()), ir.ElementType(to)
	in, _ := ir.NumType(source)
	out, _ := ir.NumType(target)
	through := func(t ir.Type) Value { return b.Convert(b.Convert(x, b.Context().WithElement(to, t)), to) }
	signed := func(def, ofBool *ir.OpDef) Value {
		if source == ir.I1 {
			def = ofBool
		}
		return b.Value(def, to, x)
	}
	switch fromFloat, toFloat := in.Format != nil, out.Format != nil; {
	case source == target:
		return x
	case fromFloat && toFloat && in.Width == out.Width:
		return through(ir.F64) // which holds every narrower format
	case fromFloat && toFloat && in.Width < out.Width:
		return b.Value(arith.ExtF, to, x)
	case fromFloat && toFloat:
		return b.Value(arith.TruncF, to, x)
	case fromFloat && ir.IsIndex(target), toFloat && ir.IsIndex(source):
		return through(ir.I64)
	case fromFloat && target == ir.I1:
		return b.Value(arith.FPToUI, to, x)
	case fromFloat:
		return b.Value(arith.FPToSI, to, x)
	case toFloat:
		return signed(arith.SIToFP, arith.UIToFP)
	case ir.IsIndex(source) || ir.IsIndex(target):
		return signed(arith.IndexCast, arith.IndexCastUI)
	case in.Width < out.Width:
		return signed(arith.ExtSI, arith.ExtUI)
	default:
		return b.Value(arith.TruncI, to, x)
	}
}
