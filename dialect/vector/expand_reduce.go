package vector

import (
	"math"
	"math/big"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// withLanes reads the lanes of a vector, or a scalar, as another type of the same width.
func (k builder) withLanes(elem ir.Type, v *ir.Value) *ir.Value {
	if laneOf(v.Type()) == elem {
		return v
	}
	return k.as(k.X.Context().WithElement(v.Type(), elem), k.X.Value(BitCast, k.flatType(elem, lanesOf(v)), k.flat(v)))
}

// numbers gives v as arith takes it, which is signless, and flat unless it is a scalar.
func (k builder) numbers(v *ir.Value) *ir.Value {
	if isVector(v.Type()) {
		v = k.flat(v)
	}
	if t, ok := laneOf(v.Type()).(*ir.IntegerType); ok {
		return k.withLanes(k.X.Context().IntegerType(t.Width()), v)
	}
	return v
}

// fromNumbers gives op's results their signedness back.
func (k builder) fromNumbers(op *ir.Op, results ...*ir.Value) values {
	for i, v := range results {
		results[i] = k.withLanes(laneOf(op.Result(i).Type()), v)
	}
	return results
}

func (k builder) combine(how kind, x, y *ir.Value) *ir.Value {
	return arith.Binary(&k.X.Builder, how.on(laneOf(x.Type())), x, y)
}

// reduce combines acc with a term for each point of some dimensions of a space, in row-major order. A term
// covers the kept dimensions, and is given a function that takes its part of any vector laid over the space.
func (k builder) reduce(op *ir.Op, space []int64, kept []int, acc, mask *ir.Value, term func(part func(*ir.Value, block) *ir.Value) *ir.Value) values {
	reduced := without(upTo(0, len(space)), kept)
	return k.fromNumbers(op, k.fold(chosen(space, reduced), acc, func(p point, acc *ir.Value) *ir.Value {
		part := func(v *ir.Value, b block) *ir.Value {
			b.offset = k.place(b.along(reduced), p)
			return k.take(v, b.along(kept))
		}
		next := k.combine(kindOf(op), acc, k.as(acc.Type(), term(part)))
		if mask != nil {
			next = k.choose(part(mask, whole(space)), next, acc)
		}
		return next
	}))
}

func (k builder) reduceSource(op *ir.Op, kept []int, acc, mask *ir.Value) values {
	source, all := k.numbers(op.Operand(0)), whole(shapeOf(op.Operand(0).Type()))
	return k.reduce(op, all.shape, kept, acc, mask, func(part func(*ir.Value, block) *ir.Value) *ir.Value { return part(source, all) })
}

func (k builder) reduction(op *ir.Op, mask *ir.Value) values {
	if op.NumOperands() > 1 {
		return k.reduceSource(op, nil, k.numbers(op.Operand(1)), mask)
	}
	return k.reduceSource(op, nil, k.neutral(kindOf(op), op.Result(0).Type()), mask)
}

// neutral gives what a reduction without an accumulator starts from.
func (k builder) neutral(how kind, t ir.Type) *ir.Value {
	c := k.X.Context()
	scalar, _ := ir.NumType(t)
	if scalar.Format == nil && !ir.IsIndex(t) {
		t = c.IntegerType(scalar.Width)
	}
	var start num.Value
	switch how.on(t) {
	case arith.MulI:
		start = num.FromInt64(1, scalar.Width)
	case arith.AndI, arith.MinUI:
		start = num.FromInt64(-1, scalar.Width)
	case arith.MinSI, arith.MaxSI:
		least := new(big.Int).Lsh(big.NewInt(-1), uint(max(scalar.Width-1, 0)))
		if how.integer == arith.MinSI {
			least.Not(least)
		}
		start = num.FromBig(least, scalar.Width)
	case arith.MulF:
		start = scalar.Format.FromFloat64(1)
	case arith.MinNumF, arith.MinimumF, arith.MaxNumF, arith.MaximumF:
		start = extreme(scalar.Format, how.float)
	}
	return arith.Const(&k.X.Builder, c.NumberAttr(t, start))
}

// extreme returns the float that loses every comparison by an op: NaN if that ignores it, or else the farthest number.
func extreme(format *num.Format, def *ir.OpDef) num.Value {
	if nan := format.NaN(); format.IsNaN(nan) && (def == arith.MinNumF || def == arith.MaxNumF) {
		return nan
	}
	sign := 1.0
	if def == arith.MaxNumF || def == arith.MaximumF {
		sign = -1
	}
	for _, x := range []float64{math.Inf(1), format.Float64(format.Greatest())} {
		if v := format.FromFloat64(sign * x); !format.IsNaN(v) {
			return v
		}
	}
	return num.Value{} // the least of a format without a sign
}

func combinesItsLanes(op *ir.Op) bool {
	elem := laneOf(op.Operand(0).Type())
	return kindOf(op).on(elem) != nil && laneOf(op.Operand(1).Type()) == elem
}

func (k builder) multiReduction(op *ir.Op, mask *ir.Value) values {
	kept := without(upTo(0, typeOf(op.Operand(0)).Rank()), integers(op, 1))
	return k.reduceSource(op, kept, k.numbers(op.Operand(1)), mask)
}

// scan starts an inclusive run from the first lanes, and not from the initial value, as MLIR does.
func (k builder) scan(op *ir.Op, _ *ir.Value) values {
	source, all, dim := k.numbers(op.Operand(0)), whole(shapeOf(op.Operand(0).Type())), []int{int(integer(op, scanDimension))}
	across := func(index extent.Extent) block { return k.slice(all, dim, point{index}) }
	first, ahead := k.take(source, across(extent.Fixed(0))), extent.Fixed(1)
	if op.Property(scanInclusive) != ir.Attr(ir.True) {
		first, ahead = k.as(first.Type(), k.numbers(op.Operand(1))), extent.Fixed(0)
	}
	start := values{k.put(k.poison(source.Type()), across(extent.Fixed(0)), first), first}
	return k.fromNumbers(op, k.each([]int64{all.shape[dim[0]] - 1}, start, func(p point, carried values) values {
		next := k.combine(kindOf(op), carried[1], k.take(source, across(k.Add(p[0], ahead))))
		return values{k.put(carried[0], across(k.Add(p[0], extent.Fixed(1))), next), next}
	})...)
}

func (k builder) outerProduct(op *ir.Op, mask *ir.Value) values {
	shape := shapeOf(op.Result(0).Type())
	factor := func(i int) *ir.Value {
		own := shapeOf(op.Operand(i).Type())
		return k.take(k.flat(k.numbers(op.Operand(i))), whole(own).spread(shape, upTo(i, i+len(own))))
	}
	lhs, rhs := factor(0), factor(1)
	var acc, result *ir.Value
	if op.NumOperands() < 3 {
		result = k.combine(multiplying, lhs, rhs)
	} else if acc = k.numbers(op.Operand(2)); kindOf(op) == adding && floats.Allows(acc.Type()) {
		result = k.X.Value(FMA, acc.Type(), lhs, rhs, acc)
	} else {
		result = k.combine(kindOf(op), acc, k.combine(multiplying, lhs, rhs))
	}
	if mask != nil && acc != nil {
		result = k.choose(mask, result, acc)
	}
	return k.fromNumbers(op, result)
}

// promotion returns the op that gives a contraction's factors the type of its accumulator, if they need one.
func promotion(op *ir.Op) (extend *ir.OpDef, ok bool) {
	from, to := laneOf(op.Operand(0).Type()), laneOf(op.Result(0).Type())
	narrow, _ := ir.NumType(from)
	wide, _ := ir.NumType(to)
	switch {
	case from == to:
		return nil, true
	case ir.AnyFloat.Allows(from) && ir.AnyFloat.Allows(to):
		return arith.ExtF, narrow.Width < wide.Width
	}
	return arith.ExtSI, ir.AnyInteger.Allows(from) && ir.AnyInteger.Allows(to) && narrow.Width < wide.Width
}

func promotes(op *ir.Op) bool {
	_, ok := promotion(op)
	return ok
}

func (k builder) contract(op *ir.Op, mask *ir.Value) values {
	maps, _ := contractionOf(op)
	space, acc := vectorOf(k.X.Context(), ir.I1, maps.space...).Shape(), k.numbers(op.Operand(2))
	factor := func(i int) (*ir.Value, block) {
		v := k.flat(op.Operand(i))
		if extend, _ := promotion(op); extend != nil {
			v = k.X.Value(extend, k.flatType(laneOf(acc.Type()), lanesOf(v)), v)
		}
		return v, whole(shapeOf(op.Operand(i).Type())).spread(space, maps.iterators[i])
	}
	lhs, left := factor(0)
	rhs, right := factor(1)
	return k.reduce(op, space, maps.iterators[2], acc, mask, func(part func(*ir.Value, block) *ir.Value) *ir.Value {
		return k.combine(multiplying, part(lhs, left), part(rhs, right))
	})
}
