package vector

import (
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

// Small vectors get straight code that LLVM keeps in registers, and large ones loops, so no type makes an expansion long.
const (
	mostUnrolled = 64
	mostShuffled = 1024
)

// builder builds an expansion. The vectors that it works on are flat: of rank 1, with their lanes in row-major order.
type builder struct{ extent.Calculator }

// A point has an index for each dimension of a shape.
type point = []extent.Extent

// A block picks lanes of a flat vector, as a strided memref picks elements. With no shape, it is one scalar.
type block struct {
	offset         extent.Extent
	shape, strides []int64
}

// whole returns the block of all the lanes of a shape.
func whole(shape []int64) block { return block{shape: shape, strides: ir.RowMajorStrides(shape)} }

// along returns the block that runs along some of b's dimensions, in the order given.
func (b block) along(dims []int) block {
	return block{b.offset, chosen(b.shape, dims), chosen(b.strides, dims)}
}

// spread lays b over a larger shape: its dimensions become the given ones, and it repeats along the others.
func (b block) spread(shape []int64, dims []int) block {
	strides := make([]int64, len(shape))
	for i, dim := range dims {
		if b.shape[i] > 1 {
			strides[dim] = b.strides[i]
		}
	}
	return block{b.offset, shape, strides}
}

// upTo lists the dimensions from first up to end.
func upTo(first, end int) (dims []int) {
	for dim := first; dim < end; dim++ {
		dims = append(dims, dim)
	}
	return dims
}

// pointAt returns the n-th point of a shape.
func pointAt(shape []int64, n int64) point {
	p := make(point, len(shape))
	for dim, size := range slices.Backward(shape) {
		p[dim], n = extent.Fixed(n%size), n/size
	}
	return p
}

// place returns the lane at a point of a block. Indices that are left out are 0.
func (k builder) place(b block, p point) extent.Extent {
	place := b.offset
	for dim, index := range p {
		place = k.Add(place, k.Mul(index, extent.Fixed(b.strides[dim])))
	}
	return place
}

// slice returns what is left of b once some of its dimensions are fixed at a point.
func (k builder) slice(b block, fixed []int, at point) block {
	return block{k.place(b.along(fixed), at), without(b.shape, fixed), without(b.strides, fixed)}
}

// places lists the lanes of a block whose offset is known.
func (k builder) places(b block) []int64 {
	places := make([]int64, product(b.shape))
	for i := range places {
		places[i] = k.place(b, pointAt(b.shape, int64(i))).Static
	}
	return places
}

type values = []*ir.Value

// loop runs body at each point of a shape, in row-major order, and carries values from one run to the next.
func (k builder) loop(shape []int64, carried values, body func(point, values) values) values {
	sizes := make([]extent.Extent, len(shape))
	for dim, size := range shape {
		sizes[dim] = extent.Fixed(size)
	}
	return scf.Grid(k.X, sizes, carried, func(indices, carried values) values { return body(computed(indices), carried) })
}

// each is loop, unrolled if that is short.
func (k builder) each(shape []int64, carried values, body func(point, values) values) values {
	if product(shape) > mostUnrolled {
		return k.loop(shape, carried, body)
	}
	for i := range product(shape) {
		carried = body(pointAt(shape, i), carried)
	}
	return carried
}

// fold is each with one value.
func (k builder) fold(shape []int64, start *ir.Value, body func(point, *ir.Value) *ir.Value) *ir.Value {
	return k.each(shape, values{start}, func(p point, carried values) values { return values{body(p, carried[0])} })[0]
}

func computed(indices values) point {
	p := make(point, len(indices))
	for i, index := range indices {
		p[i] = extent.Computed(index)
	}
	return p
}

func (k builder) flatType(elem ir.Type, shape ...int64) *ir.VectorType {
	return k.X.Context().VectorType([]int64{product(shape)}, elem, nil)
}

func lanesOf(v *ir.Value) int64 { return product(shapeOf(v.Type())) }

func (k builder) poison(t ir.Type) *ir.Value { return k.X.Value(ub.Poison, t) }

// as gives v another type that has the same lanes. A scalar stands for any number of them.
func (k builder) as(t ir.Type, v *ir.Value) *ir.Value {
	switch {
	case v.Type() == t:
		return v
	case !isVector(v.Type()):
		return k.X.Value(Broadcast, t, v)
	case !isVector(t):
		return k.lane(k.flat(v), extent.Fixed(0))
	}
	return k.X.Value(ShapeCast, t, v)
}

func (k builder) flat(v *ir.Value) *ir.Value {
	return k.as(k.flatType(laneOf(v.Type()), lanesOf(v)), v)
}

func (k builder) atLane(def *ir.OpDef, result ir.Type, place extent.Extent, operands ...*ir.Value) *ir.Value {
	if !place.Known() {
		operands = append(operands, place.Value)
	}
	position := []ir.Attr{k.X.Context().DenseI64Array(place.Static)}
	return k.X.Build(def, &ir.Spec{Operands: operands, Results: []ir.Type{result}, Properties: position}).Result(0)
}

func (k builder) lane(v *ir.Value, place extent.Extent) *ir.Value {
	return k.atLane(Extract, laneOf(v.Type()), place, v)
}

func (k builder) withLane(v *ir.Value, place extent.Extent, lane *ir.Value) *ir.Value {
	return k.atLane(Insert, v.Type(), place, lane, v)
}

func (k builder) shuffle(first, second *ir.Value, picks []int64) *ir.Value {
	c := k.X.Context()
	return k.X.Build(Shuffle, &ir.Spec{
		Operands: values{first, second}, Results: []ir.Type{shuffled(c, typeOf(first), len(picks))}, Properties: []ir.Attr{c.DenseI64Array(picks...)},
	}).Result(0)
}

// tabulate builds a vector from the lane at each point.
func (k builder) tabulate(elem ir.Type, shape []int64, lane func(point) *ir.Value) *ir.Value {
	all := whole(shape)
	return k.fold(shape, k.poison(k.flatType(elem, shape...)), func(p point, v *ir.Value) *ir.Value { return k.withLane(v, k.place(all, p), lane(p)) })
}

// covers reports whether b is all of v, in order.
func (b block) covers(v *ir.Value) bool {
	return b.offset.Is(0) && product(b.shape) == lanesOf(v) && slices.Equal(b.strides, ir.RowMajorStrides(b.shape))
}

// take gives the lanes of a block of v.
func (k builder) take(v *ir.Value, b block) *ir.Value {
	switch elem := laneOf(v.Type()); {
	case len(b.shape) == 0:
		return k.lane(v, b.offset)
	case b.covers(v):
		return v
	case !slices.ContainsFunc(b.strides, func(stride int64) bool { return stride != 0 }):
		return k.as(k.flatType(elem, b.shape...), k.lane(v, b.offset))
	case b.offset.Known() && product(b.shape) <= mostShuffled:
		return k.shuffle(v, v, k.places(b))
	default:
		return k.tabulate(elem, b.shape, func(p point) *ir.Value { return k.lane(v, k.place(b, p)) })
	}
}

// put gives v with the lanes of a block replaced.
func (k builder) put(v *ir.Value, b block, part *ir.Value) *ir.Value {
	if !isVector(part.Type()) {
		return k.withLane(v, b.offset, part)
	}
	switch part = k.flat(part); {
	case b.covers(v):
		return part
	case b.offset.Known() && lanesOf(v) <= mostShuffled:
		picks := k.places(whole(shapeOf(v.Type())))
		for i, place := range k.places(b) {
			picks[place] = int64(len(picks) + i)
		}
		return k.shuffle(v, part, picks)
	}
	all := whole(b.shape)
	return k.fold(b.shape, v, func(p point, v *ir.Value) *ir.Value {
		return k.withLane(v, k.place(b, p), k.lane(part, k.place(all, p)))
	})
}

func (k builder) choose(condition, yes, no *ir.Value) *ir.Value {
	return k.X.Value(arith.Select, yes.Type(), condition, yes, no)
}

// both gives the lanes that two masks set. Either may be nil, which sets all.
func (k builder) both(a, b *ir.Value) *ir.Value {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return k.choose(a, b, arith.Int(&k.X.Builder, a.Type(), 0))
}
