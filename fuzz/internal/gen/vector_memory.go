package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/ir"
)

func vectorMemoryFamilies() []family {
	on := func(ops string, weight int, write func(*program, *view)) family {
		fits := func(v *view) bool { return isPlain(v) && hasDimensions(v) && isWritable(v) }
		return family{ops: ops, needs: vectors.needs, weight: weight, write: onView(fits, write)}
	}
	return []family{
		on("vector.load vector.store", 2, (*program).writeRowCopy),
		on("affine.vector_load affine.vector_store", 1, (*program).writeAffineRowCopy),
		on("vector.maskedload vector.maskedstore", 1, masked("vector.maskedload", "vector.maskedstore")),
		on("vector.expandload vector.compressstore", 1, masked("vector.expandload", "vector.compressstore")),
		on("vector.gather vector.scatter", 1, (*program).writeGatherAndScatter),
		masking(on(transfers, 3, func(p *program, v *view) { p.transfer(v.value, v.sizes) })),
		masking(needing(vectors.needs, tensors.family(transfers, 2, withRank, func(p *program, v *value) { p.transfer(p.hideSizes(v), shapeOf(v)) }))),
		needing(scratch, vectors.family("vector.type_cast", 1, withRank, (*program).writeTypeCast)),
		needing(scratch, vectors.family("", 1, anyShape, (*program).writeBufferOfVectors)),
	}
}

const transfers = "vector.transfer_read vector.transfer_write"

// block returns the indices of a block of v's elements, whose sizes are those of its last dimensions.
func (p *program) block(v *view, shape []int64) values {
	room := slices.Clone(v.sizes)
	for i, size := range shape {
		room[len(room)-len(shape)+i] -= size - 1
	}
	return p.forceAll(mapped(room, p.indexBelow))
}

// rowOf returns a vector type that fits the last dimensions of v, at most so many.
func (p *program) rowOf(v *view, most int) *ir.VectorType {
	last := v.sizes[len(v.sizes)-1-p.below(min(most, len(v.sizes))):]
	return p.c.VectorType(mapped(last, func(size int64) int64 { return p.between(1, size) }), v.elem(), nil)
}

// moved returns what to store after a load: that, or another value, and then the loaded one is kept.
func (p *program) moved(loaded *value) *value {
	if p.oneIn(2) {
		return loaded
	}
	p.keep(loaded)
	return p.sound(loaded.typ)
}

func (p *program) writeRowCopy(v *view) {
	t := p.rowOf(v, 2)
	row := p.def(t, "vector.load %v[%v] : %v, %v", v, p.block(v, t.Shape()), v.typ, t)
	p.emit("vector.store %v, %v[%v] : %v, %v", p.moved(row), v, p.block(v, t.Shape()), v.typ, t)
	p.access(v)
}

func (p *program) writeAffineRowCopy(v *view) {
	t := p.rowOf(v, 1)
	at := func() string {
		room := slices.Clone(v.sizes)
		room[len(room)-1] -= t.Shape()[0] - 1
		return numberList(mapped(room, func(size int64) int64 { return p.between(0, size-1) }))
	}
	row := p.def(t, "affine.vector_load %v%s : %v, %v", v, at(), v.typ, t)
	p.emit("affine.vector_store %v, %v%s : %v, %v", p.moved(row), v, at(), v.typ, t)
	p.access(v)
}

// masked makes a statement of a load and a store that have the same syntax as vector.maskedload and vector.maskedstore.
func masked(load, store string) func(*program, *view) {
	return func(p *program, v *view) {
		t := p.rowOf(v, 1)
		mask := p.mask(t.Shape())
		row := p.def(t, "%s %v[%v], %v, %v : %v, %v, %v into %v", load, v, p.block(v, t.Shape()), mask, p.sound(t), v.typ, mask.typ, t, t)
		p.emit("%s %v[%v], %v, %v : %v, %v, %v", store, v, p.block(v, t.Shape()), p.mask(t.Shape()), p.moved(row), v.typ, mask.typ, t)
		p.access(v)
	}
}

func (p *program) writeGatherAndScatter(v *view) {
	reach, shape := p.rowOf(v, 1).Shape(), []int64{p.between(1, 4)}
	t, mask := p.c.VectorType(shape, v.elem(), nil), p.mask(shape)
	offsets := p.integersBelow(p.c.VectorType(shape, oneOf(p, ir.I32, p.c.Index()), nil), func(int) int64 { return reach[0] })
	row := p.def(t, "vector.gather %v[%v] [%v], %v, %v : %v, %v, %v, %v into %v", v, p.block(v, reach), offsets, mask, p.sound(t), v.typ, offsets.typ, mask.typ, t, t)
	p.emit("vector.scatter %v[%v] [%v], %v, %v : %v, %v, %v, %v", v, p.block(v, reach), offsets, p.mask(shape), p.moved(row), v.typ, offsets.typ, mask.typ, t)
	p.access(v)
}

// A passage is the part of a transfer that is the same for a read and a write.
type passage struct {
	at         values
	attributes string
	shape      []int64
	// maskShape has the sizes that are not broadcast, in the order of the source's dimensions.
	maskShape []int64
}

// passage lays a vector along some dimensions of a source, past whose ends it may reach.
func (p *program) passage(sizes []int64, reads bool) (w passage) {
	w.at = p.forceAll(mapped(sizes, p.indexBelow))
	along, lengths := p.shuffled(len(sizes))[:1+p.below(min(2, len(sizes)))], make([]int64, len(sizes))
	var results, inBounds []string
	for _, dim := range along {
		length, result := p.between(1, 4), fmt.Sprint("d", dim)
		fits := w.at[dim].within(0, sizes[dim]-length) && !p.oneIn(4)
		if reads && p.oneIn(5) {
			result, fits = "0", true
		} else {
			lengths[dim] = length
		}
		w.shape, results, inBounds = append(w.shape, length), append(results, result), append(inBounds, fmt.Sprint(fits))
	}
	w.maskShape = slices.DeleteFunc(lengths, func(length int64) bool { return length == 0 })
	w.attributes = fmt.Sprintf("{in_bounds = [%s], permutation_map = affine_map<(%s) -> (%s)>}",
		strings.Join(inBounds, ", "), dimensionNames([]int{0, 1, 2, 3, 4, 5}[:len(sizes)]), strings.Join(results, ", "))
	return w
}

// ownMask now and then gives a transfer a mask as an operand, in place of any vector.mask around it.
func (p *program) ownMask(w *passage) string {
	if len(w.maskShape) == 0 || !p.oneIn(3) {
		return ""
	}
	mask := p.mask(w.maskShape)
	w.maskShape = nil
	return ", " + mask.name
}

// transfer reads a vector from a memref or a tensor, and writes one.
func (p *program) transfer(source *value, sizes []int64) {
	read, write := p.passage(sizes, true), p.passage(sizes, false)
	if p.oneIn(2) && len(read.maskShape) == len(read.shape) {
		write = read
	}
	t, mask := p.vectorLike(source, read.shape), p.ownMask(&read)
	x := p.maskable(read.maskShape, typeList{t}, "vector.transfer_read %v[%v], %v%s %s : %v, %v", source, read.at, p.sound(laneOf(source)), mask, read.attributes, source.typ, t)[0]
	if p.keep(x); !slices.Equal(read.shape, write.shape) || p.oneIn(3) {
		x = p.sound(p.vectorLike(source, write.shape))
	}
	var results typeList
	if mask = p.ownMask(&write); !ir.IsMemRef(source.typ) {
		results = typeList{source.typ}
	}
	for _, written := range p.maskable(write.maskShape, results, "vector.transfer_write %v, %v[%v]%s %s : %v, %v", x, source, write.at, mask, write.attributes, x.typ, source.typ) {
		p.keepShaped(written, sizes)
	}
}

// writeTypeCast writes a buffer as one vector, and goes on with it as numbers.
func (p *program) writeTypeCast(x *value) {
	t, whole := p.c.MemRefType(shapeOf(x), laneOf(x), nil, nil), p.c.MemRefType(nil, x.typ, nil, nil)
	numbers := wholeView(p.def(t, "memref.alloca() : %v", t), shapeOf(x))
	cast := wholeView(p.def(whole, "vector.type_cast %v : %v to %v", numbers, t, whole), nil)
	p.store(x, cast)
	p.adopt(numbers)
	p.access(numbers)
	p.keep(p.load(cast))
}

func (p *program) writeBufferOfVectors(x *value) {
	v := p.allocate("memref.alloca", x.typ, []int64{2})
	p.store(x, v, p.index(0))
	p.store(p.sound(x.typ), v, p.index(1))
	p.keep(p.load(v, p.indexBelow(2)))
}
