package gen

import (
	"fmt"
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

func tensorFamilies() []family {
	on := tensors.family
	return append(tensors.commonFamilies(),
		on("tensor.splat", 1, anyShape, (*program).writeSplat),
		on("tensor.cast tensor.dim tensor.rank", 1, withRank, (*program).writeTensorQueries),
		on("tensor.reshape", 1, anyShape, (*program).writeTensorReshape),
		on("tensor.expand_shape tensor.collapse_shape", 1, withRank, (*program).writeRegrouping),
		on("tensor.extract_slice", 3, withRank, (*program).writeExtractSlice),
		on("tensor.insert_slice", 3, withRank, (*program).writeInsertSlice),
		on("tensor.concat", 1, isSmall, (*program).writeConcat),
		on("tensor.pad tensor.yield", 1, isSmall, (*program).writePad),
		on("tensor.gather", 1, isSmall, (*program).writeTensorGather),
		on("tensor.scatter", 1, withRank, (*program).writeTensorScatter),
		needing("arith.ceildivui arith.xori", on("", 1, ofIntegers, (*program).writeDynamicArithmetic)),
		nesting(needing("scf.for scf.yield", on("tensor.empty", 2, isFlat, (*program).writeFill))),
		nesting(needing("scf.forall scf.forall.in_parallel tensor.extract_slice", on("tensor.parallel_insert_slice", 1, withRank, (*program).writeSharedOutput))),
		family{ops: "tensor.generate tensor.yield", needs: tensors.needs, weight: 2, nests: true, write: (*program).writeGenerate},
	)
}

func needing(ops string, f family) family {
	f.needs += " " + ops
	return f
}

func nesting(f family) family {
	f.nests = true
	return f
}

func (p *program) tensorLike(v *value, shape []int64) ir.Type {
	return p.c.TensorType(shape, laneOf(v), nil)
}

func (p *program) writeSplat(like *value) {
	static, sizes := p.dynamicSizes(shapeOf(like))
	t, list := p.tensorLike(like, static), ""
	if sizes != nil {
		list = "[" + p.forceAll(sizes).String() + "]"
	}
	p.keepShaped(p.def(t, "tensor.splat %v%s : %v", p.sound(laneOf(like)), list, t), shapeOf(like))
}

func (p *program) writeTensorQueries(v *value) {
	shape, hidden := shapeOf(v), p.hideSizes(v)
	if p.oneIn(2) {
		hidden = p.castTensor(hidden, p.c.UnrankedTensorType(laneOf(v)))
	}
	dim := p.below(len(shape))
	p.keepIndex(p.def(p.c.Index(), "tensor.dim %v, %v : %v", hidden, p.index(int64(dim)), hidden.typ), shape[dim])
	p.keepIndex(p.def(p.c.Index(), "tensor.rank %v : %v", hidden, hidden.typ), int64(len(shape)))
	if hidden != v {
		p.keepShaped(hidden, shape)
	}
}

func (p *program) writeTensorReshape(v *value) {
	sizes, list := p.factors(product(shapeOf(v))), p.c.TensorType([]int64{2}, oneOf(p, p.c.Index(), ir.I32), nil)
	shape := p.fresh(list, p.c.DenseElementsOf(list, num.Word(uint64(sizes[0])), num.Word(uint64(sizes[1]))))
	source, t := p.hideSizes(v), p.tensorLike(v, p.blurred(sizes...))
	p.keepShaped(p.def(t, "tensor.reshape %v(%v) : (%v, %v) -> %v", source, shape, source.typ, list, t), sizes)
}

// writeRegrouping joins all the dimensions, and splits them another way.
func (p *program) writeRegrouping(v *value) {
	source, count, all := p.hideSizes(v), product(shapeOf(v)), slices.Sorted(slices.Values(p.shuffled(len(shapeOf(v)))))
	sizes := p.factors(count)
	static, first := slices.Clone(sizes), fmt.Sprint(sizes[0])
	if !source.typ.(ir.ShapedType).Static() {
		count, static[0], first = ir.Dynamic, ir.Dynamic, p.force(p.index(sizes[0])).name
	}
	flat, t := p.tensorLike(v, []int64{count}), p.tensorLike(v, static)
	if len(all) > 1 {
		source = p.def(flat, "tensor.collapse_shape %v [%s] : %v into %v", source, numberList(all), source.typ, flat)
	}
	p.keepShaped(p.def(t, "tensor.expand_shape %v [[0, 1]] output_shape [%s, %d] : %v into %v", source, first, sizes[1], flat, t), sizes)
}

// slice chooses a part of a shape. It returns the lists that name it, and its sizes as they are and as a type has them.
func (p *program) slice(shape []int64) (lists string, sizes, static []int64) {
	var starts, steps []int64
	for _, size := range shape {
		start, step := p.between(0, size-1), oneOf[int64](p, 1, 1, 1, 2, -1)
		most := (size-1-start)/step + 1
		if step < 0 {
			most = start + 1
		}
		starts, steps, sizes = append(starts, start), append(steps, step), append(sizes, oneOf(p, most, p.between(1, most)))
	}
	startsText, _ := p.mixedList(starts)
	sizesText, static := p.mixedList(sizes)
	stepsText, _ := p.mixedList(steps)
	if i := slices.Index(static, 1); i >= 0 && p.oneIn(2) {
		sizes, static = slices.Delete(sizes, i, i+1), slices.Delete(static, i, i+1)
	}
	return fmt.Sprintf("[%s] [%s] [%s]", startsText, sizesText, stepsText), sizes, static
}

func (p *program) writeExtractSlice(v *value) {
	lists, sizes, static := p.slice(shapeOf(v))
	source, t := p.hideSizes(v), p.tensorLike(v, static)
	part := p.def(t, "tensor.extract_slice %v%s : %v to %v", source, lists, source.typ, t)
	if p.allowed["tensor.insert_slice"] && p.oneIn(2) { // as tiled code does, with a change between
		changed := p.insert(p.sound(laneOf(v)), part, mapped(sizes, p.indexBelow))
		p.keepShaped(p.def(source.typ, "tensor.insert_slice %v into %v%s : %v into %v", changed, source, lists, t, source.typ), shapeOf(v))
		if p.oneIn(2) {
			return
		}
	}
	p.keepShaped(part, sizes)
}

func (p *program) writeInsertSlice(v *value) {
	lists, sizes, static := p.slice(shapeOf(v))
	part, dest := p.castTensor(p.sound(p.tensorLike(v, sizes)), p.tensorLike(v, static)), p.hideSizes(v)
	p.keepShaped(p.def(dest.typ, "tensor.insert_slice %v into %v%s : %v into %v", part, dest, lists, part.typ, dest.typ), shapeOf(v))
}

func (p *program) writeConcat(v *value) {
	shape, other := shapeOf(v), shapeOf(v)
	dim := p.below(len(shape))
	other[dim] = p.between(1, 2)
	shape[dim] += other[dim]
	parts := values{p.hideSizes(v), p.hideSizes(p.force(p.sound(p.tensorLike(v, other))))}
	if p.oneIn(2) {
		slices.Reverse(parts)
	}
	t := p.tensorLike(v, p.blurred(shape...))
	p.keepShaped(p.def(t, "tensor.concat dim(%d) %v : (%v) -> %v", dim, parts, parts.types(), t), shape)
}

func (p *program) writePad(v *value) {
	shape, source, filler := shapeOf(v), p.hideSizes(v), p.force(p.sound(laneOf(v)))
	static := shapeOf(source)
	var lists [2]string
	for i := range lists {
		amounts := mapped(shape, func(int64) int64 { return oneOf[int64](p, 0, 0, 1) })
		var stated []int64
		lists[i], stated = p.mixedList(amounts)
		for dim := range shape {
			shape[dim], static[dim] = shape[dim]+amounts[dim], plus(static[dim], stated[dim])
		}
	}
	t, point := p.tensorLike(v, static), p.arguments(slices.Repeat(typeList{p.c.Index()}, len(shape))...)
	result := p.def(t, "tensor.pad %v%s low[%s] high[%s] {\n^pad(%s):", source, p.maybe(4, " nofold"), lists[0], lists[1], point.declared())
	if ir.IsIndex(laneOf(v)) {
		filler = oneOf(p, point...)
	}
	p.emit("tensor.yield %v : %v", filler, filler.typ)
	p.line("} : %v to %v", source.typ, t)
	p.keepShaped(result, shape)
}

// coordinates chooses some dimensions of a shape, and a few points in them. It also gives the shape of the parts at those points.
func (p *program) coordinates(shape []int64, count int64) (dims []int64, points *value, parts []int64) {
	dims = p.someOf(len(shape))
	points = p.integersBelow(p.c.TensorType([]int64{count, int64(len(dims))}, p.c.Index(), nil), func(i int) int64 { return shape[dims[i%len(dims)]] })
	parts = append([]int64{count}, shape...)
	for _, dim := range dims {
		parts[1+dim] = 1
	}
	if p.oneIn(2) {
		parts = append([]int64{count}, without(shape, dims)...)
	}
	return dims, points, parts
}

func (p *program) writeTensorGather(v *value) {
	dims, points, parts := p.coordinates(shapeOf(v), p.between(1, 3))
	t := p.tensorLike(v, parts)
	p.keep(p.def(t, "tensor.gather %v[%v] gather_dims(%s) : (%v, %v) -> %v", v, points, numberList(dims), v.typ, points.typ, t))
}

// writeTensorScatter has one point, which is surely unique.
func (p *program) writeTensorScatter(v *value) {
	dims, points, parts := p.coordinates(shapeOf(v), 1)
	source := p.sound(p.tensorLike(v, parts))
	p.keep(p.def(v.typ, "tensor.scatter %v into %v[%v] scatter_dims(%s) unique : (%v, %v, %v) -> %v",
		source, v, points, numberList(dims), source.typ, v.typ, points.typ, v.typ))
}

// writeDynamicArithmetic has an op with an expansion too, since that needs constants of the shape.
func (p *program) writeDynamicArithmetic(v *value) {
	x := p.hideSizes(v)
	odd := num.Word(p.integerBits(scalarOf(laneOf(v)).Width).Bits() | 1)
	divisor := p.castTensor(p.fresh(v.typ, p.c.DenseElementsOf(v.typ.(ir.ShapedType), odd)), x.typ)
	x = p.def(x.typ, "arith.xori %v, %v : %v", x, p.castTensor(p.sound(v.typ), x.typ), x.typ)
	p.keepShaped(p.def(x.typ, "arith.ceildivui %v, %v : %v", x, divisor, x.typ), shapeOf(v))
}

// writeFill writes each element of an empty tensor, with one of v.
func (p *program) writeFill(v *value) {
	shape := shapeOf(v)
	static, sizes := p.dynamicSizes(shape)
	t, index := p.tensorLike(v, static), p.c.Index()
	empty, i, carried, from := p.def(t, "tensor.empty(%v) : %v", sizes, t), p.argument(index), p.argument(t), p.force(p.indexBelow(shape[0]))
	result := p.def(t, "scf.for %v = %v to %v step %v iter_args(%v = %v) -> (%v) {", i, p.constInt(index, 0), p.index(shape[0]), p.constInt(index, 1), carried, empty, t)
	p.emit("scf.yield %v : %v", p.insert(p.extract(v, values{oneOf(p, i, i, from)}), carried, values{i}), t)
	p.line("}")
	p.keepShaped(result, shape)
}

// writeSharedOutput has each thread of a scf.forall copy, or change, one row.
func (p *program) writeSharedOutput(v *value) {
	shape, source, x := shapeOf(v), p.force(p.sound(v.typ)), p.force(p.sound(laneOf(v)))
	at := p.forceAll(mapped(shape[1:], p.indexBelow))
	i, shared, row := p.argument(p.c.Index()), p.argument(v.typ), p.tensorLike(v, shape[1:])
	zeros := joined(shape[1:], func(int64) string { return "0" })
	if len(shape) > 1 {
		zeros = ", " + zeros
	}
	lists := fmt.Sprintf("[%v%s] %s %s", i, zeros, numberList(append([]int64{1}, shape[1:]...)), numberList(slices.Repeat([]int64{1}, len(shape))))
	result := p.def(v.typ, "scf.forall (%v) in (%d) shared_outs(%v = %v) -> (%v) {", i, p.between(1, shape[0]), shared, v, v.typ)
	part := p.def(row, "tensor.extract_slice %v%s : %v to %v", oneOf(p, source, shared), lists, v.typ, row)
	if !p.oneIn(3) {
		part = p.insert(x, part, at)
	}
	p.emit("scf.forall.in_parallel {")
	p.emit("tensor.parallel_insert_slice %v into %v%s : %v into %v", part, shared, lists, row, v.typ)
	p.line("}\n}")
	p.keep(result)
}

// writeGenerate makes each element the checksum of the region's statements.
func (p *program) writeGenerate() bool {
	shape := p.shape()
	if p.scope.times*int(product(shape)) > maxTimes {
		return false
	}
	static, sizes := p.dynamicSizes(shape)
	t, point := p.c.TensorType(static, ir.I64, nil), p.arguments(slices.Repeat(typeList{p.c.Index()}, len(shape))...)
	for dim, i := range point {
		i.facts = p.progression(i.typ, 0, 1, shape[dim])
	}
	result := p.def(t, "tensor.generate %v {\n^element(%s):", sizes, point.declared())
	p.enter(int(product(shape)), point...).raiseFence(inAnyOrder)
	p.scope.sealed = true
	p.statements()
	p.yield("tensor.yield", typeList{ir.I64})
	p.line("} : %v", t)
	p.keepShaped(result, shape)
	return true
}
