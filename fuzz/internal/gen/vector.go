package gen

import (
	"fmt"
	"slices"

	"github.com/assay/assay/ir"
)

func vectorFamilies() []family {
	on := vectors.family
	return append(vectors.commonFamilies(),
		on("vector.broadcast", 2, anyShape, (*program).writeBroadcast),
		on("", 2, withRank, (*program).writeRowUpdate),
		on("vector.to_elements", 1, anyShape, func(p *program, v *value) {
			lanes := p.define(slices.Repeat(typeList{laneOf(v)}, int(product(shapeOf(v)))), "vector.to_elements %v : %v", v, v.typ)
			p.keep(oneOf(p, lanes...))
		}),
		on("vector.step", 1, isFlat, func(p *program, v *value) {
			t := p.c.WithElement(v.typ, p.c.Index())
			p.keep(p.def(t, "vector.step : %v", t))
		}),
		on("vector.shape_cast", 1, anyShape, func(p *program, v *value) {
			t := p.vectorLike(v, oneOf(p, p.factors(product(shapeOf(v))), []int64{product(shapeOf(v))}))
			p.keep(p.def(t, "vector.shape_cast %v : %v to %v", v, v.typ, t))
		}),
		on("vector.bitcast", 1, func(t ir.ShapedType) bool { return ofIntegers(t) && !ir.IsIndex(t.Elem()) }, (*program).writeVectorBitcast),
		on("vector.shuffle", 2, withRank, (*program).writeShuffle),
		on("vector.transpose", 1, withRank, func(p *program, v *value) {
			order := p.shuffled(len(shapeOf(v)))
			t := p.vectorLike(v, picked(shapeOf(v), order))
			p.keep(p.def(t, "vector.transpose %v, %s : %v to %v", v, numberList(order), v.typ, t))
		}),
		on("vector.interleave vector.deinterleave", 1, isSmall, (*program).writeInterleaving),
		on("vector.extract_strided_slice vector.insert_strided_slice", 2, withRank, (*program).writeStridedSlices),
		on("vector.fma", 1, func(t ir.ShapedType) bool { return isFloat(t.Elem()) }, func(p *program, v *value) {
			p.keep(p.def(v.typ, "vector.fma %v, %v, %v : %v", v, p.sound(v.typ), p.sound(v.typ), v.typ))
		}),
		masking(on("vector.reduction", 2, isFlat, (*program).writeReduction)),
		masking(on("vector.multi_reduction", 1, withRank, (*program).writeMultiReduction)),
		on("vector.scan", 1, withRank, (*program).writeScan),
		masking(on("vector.outerproduct", 1, func(t ir.ShapedType) bool { return isFlat(t) && isSmall(t) }, (*program).writeOuterProduct)),
		masking(on("vector.contract", 1, func(t ir.ShapedType) bool { return isSmall(t) && t.Rank() == 2 }, (*program).writeContraction)),
		on("vector.constant_mask vector.create_mask", 1, withRank, func(p *program, v *value) { p.keep(p.boundedMask(shapeOf(v))) }),
		needing("vector.print", on("", 1, func(t ir.ShapedType) bool { return isInteger(t.Elem()) && scalarOf(t.Elem()).Width <= 64 }, func(p *program, v *value) {
			if p.scope.mode == anyEffect {
				p.emit("vector.print %v : %v", v, v.typ)
			}
		})),
	)
}

// masking is for a family that uses maskable.
func masking(f family) family {
	f.extras = "vector.mask vector.yield"
	return f
}

// vectorLike returns v's element type for no shape.
func (p *program) vectorLike(v *value, shape []int64) ir.Type {
	if len(shape) == 0 {
		return laneOf(v)
	}
	return p.c.VectorType(shape, laneOf(v), nil)
}

func (p *program) writeBroadcast(like *value) {
	shape := shapeOf(like)
	from := mapped(shape[p.below(len(shape)+1):], func(size int64) int64 { return oneOf(p, size, size, 1) })
	source := p.sound(p.vectorLike(like, from))
	p.keep(p.def(like.typ, "vector.broadcast %v : %v to %v", source, source.typ, like.typ))
}

// writeRowUpdate moves a part that fewer indices than the rank name.
func (p *program) writeRowUpdate(v *value) {
	shape := shapeOf(v)
	n := 1 + p.below(len(shape))
	t := p.vectorLike(v, shape[n:])
	row := p.def(t, "vector.extract %v[%s] : %v from %v", v, p.laneIndices(v, mapped(shape[:n], p.indexBelow)), t, v.typ)
	p.keep(p.insert(row, p.sound(v.typ), mapped(shape[:n], p.indexBelow)))
}

func (p *program) writeVectorBitcast(v *value) {
	shape := shapeOf(v)
	last := &shape[len(shape)-1]
	bits := *last * int64(scalarOf(laneOf(v)).Width)
	for *last = p.between(1, 8); bits%*last != 0; {
		*last--
	}
	if bits / *last <= 264 {
		t := p.c.VectorType(shape, p.c.IntegerType(int(bits / *last)), nil)
		p.keep(p.def(t, "vector.bitcast %v : %v to %v", v, v.typ, t))
	}
}

// writeShuffle may leave rows poison, which then only the sinks see.
func (p *program) writeShuffle(v *value) {
	shape, other := shapeOf(v), shapeOf(v)
	other[0] = oneOf(p, shape[0], p.between(1, 3))
	mask := make([]int64, p.between(1, 4))
	for i := range mask {
		mask[i] = p.between(0, shape[0]+other[0]-1)
	}
	if shape[0] = int64(len(mask)); p.oneIn(6) {
		mask[0] = -1
	}
	second, t := p.sound(p.vectorLike(v, other)), p.vectorLike(v, shape)
	result := p.def(t, "vector.shuffle %v, %v %s : %v, %v", v, second, numberList(mask), v.typ, second.typ)
	if mask[0] < 0 && len(mask) > 1 {
		p.keep(p.extract(result, append(values{p.index(1)}, mapped(shape[1:], p.indexBelow)...)))
	}
	result.shaky = mask[0] < 0
	p.keep(result)
}

func (p *program) writeInterleaving(v *value) {
	shape := shapeOf(v)
	shape[len(shape)-1] *= 2
	t := p.vectorLike(v, shape)
	both := p.def(t, "vector.interleave %v, %v : %v -> %v", v, p.sound(v.typ), v.typ, t)
	if p.oneIn(2) {
		p.keep(both)
		both = p.sound(t)
	}
	p.keep(p.define(typeList{v.typ, v.typ}, "vector.deinterleave %v : %v -> %v", both, t, v.typ)...)
}

func (p *program) writeStridedSlices(v *value) {
	shape := shapeOf(v)
	sizes := mapped(shape, func(size int64) int64 { return p.between(1, size) })
	offsets := func() string {
		starts := make([]int64, len(shape))
		for dim := range starts {
			starts[dim] = p.between(0, shape[dim]-sizes[dim])
		}
		return numberList(starts)
	}
	t, ones := p.vectorLike(v, sizes), numberList(slices.Repeat([]int64{1}, len(shape)))
	part := p.def(t, "vector.extract_strided_slice %v {offsets = %s, sizes = %s, strides = %s} : %v to %v", v, offsets(), numberList(sizes), ones, v.typ, t)
	if p.oneIn(2) {
		p.keep(part)
		part = p.sound(t)
	}
	p.keep(p.def(v.typ, "vector.insert_strided_slice %v, %v {offsets = %s, strides = %s} : %v into %v", part, p.sound(v.typ), offsets(), ones, t, v.typ))
}

// combiningKind leaves out maxnumf and minnumf, which may choose either zero.
func (p *program) combiningKind(v *value) string {
	if isFloat(laneOf(v)) {
		return oneOf(p, "add", "add", "mul", "minimumf", "maximumf")
	}
	return oneOf(p, "add", "add", "mul", "minui", "minsi", "maxui", "maxsi", "and", "or", "xor")
}

// boundedMask sets the lanes below some bounds.
func (p *program) boundedMask(shape []int64) *value {
	t := p.c.VectorType(shape, ir.I1, nil)
	if p.oneIn(2) {
		return p.def(t, "vector.create_mask %v : %v", values(mapped(shape, func(size int64) *value { return p.index(p.between(-1, size+1)) })), t)
	}
	some := oneOf[int64](p, 1, 1, 1, 0)
	return p.def(t, "vector.constant_mask %s : %v", numberList(mapped(shape, func(size int64) int64 { return some * p.between(1, size) })), t)
}

func (p *program) mask(shape []int64) *value {
	if p.oneIn(2) && p.allows("vector.constant_mask vector.create_mask") {
		return p.boundedMask(shape)
	}
	return p.force(p.sound(p.c.VectorType(shape, ir.I1, nil)))
}

// maskable is define for an op that it now and then puts in a vector.mask of the given shape.
func (p *program) maskable(shape []int64, types typeList, format string, args ...any) values {
	if len(shape) == 0 || !p.oneIn(3) || !p.allows("vector.mask vector.yield") {
		return p.define(types, format, args...)
	}
	mask, results := p.mask(shape), ""
	if len(types) > 0 {
		results = " -> " + types.String()
	}
	return p.define(types, "vector.mask %v { "+format+" } : %v%s", slices.Concat([]any{mask}, args, []any{mask.typ, results})...)
}

// optionally returns, half the time, a sound value of type t with a comma before it.
func (p *program) optionally(t ir.Type) string {
	if p.oneIn(2) {
		return ""
	}
	return ", " + p.force(p.sound(t)).name
}

func (p *program) writeReduction(v *value) {
	t := laneOf(v)
	p.keep(p.maskable(shapeOf(v), typeList{t}, "vector.reduction <%s>, %v%s : %v into %v", p.combiningKind(v), v, p.optionally(t), v.typ, t)...)
}

func (p *program) writeMultiReduction(v *value) {
	dims := p.someOf(len(shapeOf(v)))
	t := p.vectorLike(v, without(shapeOf(v), dims))
	p.keep(p.maskable(shapeOf(v), typeList{t}, "vector.multi_reduction <%s>, %v, %v %s : %v to %v", p.combiningKind(v), v, p.sound(t), numberList(dims), v.typ, t)...)
}

func (p *program) writeScan(v *value) {
	dim := int64(p.below(len(shapeOf(v))))
	t := p.c.VectorType(without(shapeOf(v), []int64{dim}), laneOf(v), nil)
	p.keep(p.define(typeList{v.typ, t}, "vector.scan <%s>, %v, %v {inclusive = %t, reduction_dim = %d : i64} : %v, %v",
		p.combiningKind(v), v, p.sound(t), p.oneIn(2), dim, v.typ, t)...)
}

func (p *program) writeOuterProduct(v *value) {
	columns := oneOf(p, nil, []int64{2}, []int64{3})
	shape := append(shapeOf(v), columns...)
	other, t := p.sound(p.vectorLike(v, columns)), p.vectorLike(v, shape)
	p.keep(p.maskable(shape, typeList{t}, "vector.outerproduct %v, %v%s {kind = #vector.kind<%s>} : %v, %v", v, other, p.optionally(t), p.combiningKind(v), v.typ, other.typ)...)
}

func (p *program) writeContraction(v *value) {
	rows, inner, columns := shapeOf(v)[0], shapeOf(v)[1], p.between(1, 3)
	type form struct {
		loops, right, result, kinds string
		space, other, shape         []int64
	}
	f := oneOf(p,
		form{"i, k, j", "k, j", "i, j", `"parallel", "reduction", "parallel"`, []int64{rows, inner, columns}, []int64{inner, columns}, []int64{rows, columns}},
		form{"i, k, j", "j, k", "j, i", `"parallel", "reduction", "parallel"`, []int64{rows, inner, columns}, []int64{columns, inner}, []int64{columns, rows}},
		form{"i, k", "k", "i", `"parallel", "reduction"`, []int64{rows, inner}, []int64{inner}, []int64{rows}},
		form{"i, k", "k, i", "", `"reduction", "reduction"`, []int64{rows, inner}, []int64{inner, rows}, nil},
	)
	maps := joined([]string{"i, k", f.right, f.result}, func(to string) string { return fmt.Sprintf("affine_map<(%s) -> (%s)>", f.loops, to) })
	other, t := p.sound(p.vectorLike(v, f.other)), p.vectorLike(v, f.shape)
	p.keep(p.maskable(f.space, typeList{t}, "vector.contract {indexing_maps = [%s], iterator_types = [%s], kind = #vector.kind<%s>} %v, %v, %v : %v, %v into %v",
		maps, f.kinds, p.combiningKind(v), v, other, p.sound(t), v.typ, other.typ, t)...)
}
