package vector

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// An access moves the lanes of a vector from or to a memref or a tensor, its base.
type access struct {
	builder
	base    *ir.Value
	indices values
	// lanes is what is written, or what a read gives where it does not reach. It is flat.
	lanes  *ir.Value
	writes bool
}

// changed returns what the access changes: the lanes that it reads into, the tensor that it writes, or nothing.
func (a access) changed() values {
	switch {
	case !a.writes:
		return values{a.lanes}
	case ir.IsMemRef(a.base.Type()):
		return nil
	}
	return values{a.base}
}

// from returns the indices, moved on by a point along some dimensions of the base.
func (a access) from(dims []int, p point) values {
	indices := slices.Clone(a.indices)
	for i, dim := range dims {
		indices[dim] = a.Index(a.Add(extent.Computed(indices[dim]), p[i]))
	}
	return indices
}

// lastDimensions lists those of the base.
func (a access) lastDimensions(n int) []int { return upTo(len(a.indices)-n, len(a.indices)) }

// move moves one element of the base, which is a block of the lanes, and gives what has changed.
func (a access) move(b block, indices, changed values) values {
	elem, inMemory := containerOf(a.base).Elem(), ir.IsMemRef(a.base.Type())
	switch {
	case !a.writes && inMemory:
		return values{a.put(changed[0], b, a.X.Value(memref.Load, elem, append(values{a.base}, indices...)...))}
	case !a.writes:
		return values{a.put(changed[0], b, tensor.At(&a.X.Builder, a.base, indices...))}
	case inMemory:
		a.X.Op(memref.Store, append(values{a.as(elem, a.take(a.lanes, b)), a.base}, indices...)...)
		return nil
	}
	return values{tensor.Put(&a.X.Builder, a.as(elem, a.take(a.lanes, b)), changed[0], indices...)}
}

// moveRows moves a shape that lies along some dimensions of a memref, the last of which is its own last, and contiguous.
func (a access) moveRows(shape []int64, dims []int) values {
	outer := len(shape) - 1
	return a.each(shape[:outer], a.changed(), func(p point, changed values) values {
		row, at := a.slice(whole(shape), upTo(0, outer), p), append(values{a.base}, a.from(dims[:outer], p)...)
		if a.writes {
			a.X.Op(Store, append(values{a.take(a.lanes, row)}, at...)...)
			return nil
		}
		return values{a.put(changed[0], row, a.X.Value(Load, a.flatType(laneOf(a.lanes.Type()), row.shape...), at...))}
	})
}

// branch gives what one of two functions builds.
func (k builder) branch(truth extent.Extent, then, otherwise func() values) values {
	switch {
	case truth.Is(1):
		return then()
	case truth.Is(0):
		return otherwise()
	}
	return scf.Choose(k.X, truth.Value, then, otherwise)
}

// when gives what then builds if a truth holds, and else what is carried.
func (k builder) when(truth extent.Extent, carried values, then func() values) values {
	return k.branch(truth, then, func() values { return carried })
}

func movesRow(vector, base *ir.Value) bool {
	return typeOf(vector).Rank() <= 1 && !isVector(containerOf(base).Elem())
}

func (a access) contiguous(t *ir.VectorType) values {
	if containerOf(a.base).Elem() == ir.Type(t) {
		return a.move(whole(t.Shape()), a.indices, a.changed())
	}
	return a.moveRows(t.Shape(), a.lastDimensions(t.Rank()))
}

func (k builder) load(op *ir.Op, _ *ir.Value) values {
	t := typeOf(op.Result(0))
	return access{k, op.Operand(0), op.OperandGroup(1), k.poison(k.flatType(t.Elem(), t.Shape()...)), false}.contiguous(t)
}

func (k builder) store(op *ir.Op, _ *ir.Value) values {
	return access{k, op.Operand(1), op.OperandGroup(2), k.flat(op.Operand(0)), true}.contiguous(typeOf(op.Operand(0)))
}

// joinRows lets lanes run on from one row of a row-major base into the next, as they do in MLIR's own code.
func (a access) joinRows() access {
	c, t := a.X.Context(), containerOf(a.base)
	def, shape := tensor.CollapseShape, []int64{extent.Joined(t.Shape())}
	var joined ir.Type
	if memory, ok := t.(*ir.MemRefType); ok && memory.Layout() == nil {
		def, joined = memref.CollapseShape, c.MemRefType(shape, t.Elem(), nil, memory.MemorySpace())
	} else if ok && hasAdjacentRows(memory) {
		_, offset, _ := memory.Strides()
		def, joined = memref.CollapseShape, c.MemRefType(shape, t.Elem(), c.StridedLayoutAttr([]int64{1}, offset), memory.MemorySpace())
	} else if !ok && !a.writes {
		joined = c.TensorType(shape, t.Elem(), nil)
	}
	if joined == nil || t.Rank() < 2 {
		return a
	}
	start, group := extent.Fixed(0), make([]ir.Attr, t.Rank())
	for dim, index := range computed(a.indices) {
		start, group[dim] = a.Add(a.Mul(start, a.size(dim)), index), c.IntAttr(ir.I64, int64(dim))
	}
	groups := c.ArrayAttr([]ir.Attr{c.ArrayAttr(group)})
	a.base = a.X.Build(def, &ir.Spec{Operands: values{a.base}, Results: []ir.Type{joined}, Properties: []ir.Attr{groups}}).Result(0)
	a.indices = values{a.Index(start)}
	return a
}

func fitsBase(op *ir.Op) bool {
	base, shape, rank := containerOf(op.Operand(0)), shapeOf(fromEnd(op, 1).Type()), 1
	if op.Def() == MaskedLoad || op.Def() == MaskedStore {
		for rank = len(shape); rank > base.Rank() && shape[len(shape)-rank] == 1; {
			rank--
		}
	}
	return rank <= base.Rank() && slices.Equal(shapeOf(fromEnd(op, 2).Type()), shape) && (op.Def() != Scatter || returnsBase(op, base))
}

// maskedAccess expands the ops that end in a mask and a vector. They differ in where a lane lies in the base.
func (k builder) maskedAccess(op *ir.Op, mask *ir.Value) values {
	a := access{k, op.Operand(0), op.OperandGroup(1), k.flat(fromEnd(op, 1)), op.Def().Effects == ir.Writes}
	all, mask := whole(shapeOf(fromEnd(op, 1).Type())), k.both(mask, k.flat(fromEnd(op, 2)))
	var offsets *ir.Value
	if op.Def() == Gather || op.Def() == Scatter {
		offsets = k.numbers(fromEnd(op, 3))
	}
	if op.Def() != MaskedLoad && op.Def() != MaskedStore || len(all.shape) == 1 {
		a = a.joinRows()
	}
	// The loop also carries how many lanes it has moved.
	return k.loop(all.shape, append(values{k.Index(extent.Fixed(0))}, a.changed()...), func(p point, carried values) values {
		place, count := k.place(all, p), extent.Computed(carried[0])
		return k.when(extent.Computed(k.lane(mask, place)), carried, func() values {
			switch op.Def() {
			case Gather, Scatter:
				p = point{extent.Computed(k.AsIndex(k.lane(offsets, place)))}
			case ExpandLoad, CompressStore:
				p, count = point{count}, k.Add(count, extent.Fixed(1))
			default:
				p = p[max(0, len(p)-len(a.indices)):]
			}
			return append(values{count.Value}, a.move(block{offset: place}, a.from(a.lastDimensions(len(p)), p), carried[1:])...)
		})
	})[1:]
}

func movesWholeElements(op *ir.Op) bool {
	t := transferOf(op)
	elem, moved := containerOf(t.base).Elem(), typeOf(t.vector)
	return laneOf(elem) == moved.Elem() && slices.Equal(shapeOf(elem), moved.Shape()[len(t.inBounds):]) &&
		(!isVector(elem) || elem.(*ir.VectorType).Scalable() == nil)
}

// baseOrder returns the dimensions of the vector that are not broadcast, in the order that they have in the base.
func (t transfer) baseOrder() []int {
	along, _ := projection(t.permutation)
	return append(maskOrder(along), upTo(len(along), typeOf(t.vector).Rank())...)
}

// inVectorOrder returns the block that makes the vector from its lanes in the base's order.
func (t transfer) inVectorOrder() block {
	shape := typeOf(t.vector).Shape()
	return whole(chosen(shape, t.baseOrder())).spread(shape, t.baseOrder())
}

func (k builder) transferRead(op *ir.Op, mask *ir.Value) values {
	t := transferOf(op)
	shape, padding := chosen(typeOf(t.vector).Shape(), t.baseOrder()), shapeOf(t.padding.Type())
	padded := k.take(k.flat(t.padding), whole(padding).spread(shape, upTo(len(shape)-len(padding), len(shape))))
	return values{k.take(access{k, t.base, t.indices, k.flat(padded), false}.transfer(t, mask)[0], t.inVectorOrder())}
}

func (k builder) transferWrite(op *ir.Op, mask *ir.Value) values {
	t := transferOf(op)
	lanes := k.take(k.flat(t.vector), whole(typeOf(t.vector).Shape()).along(t.baseOrder()))
	return access{k, t.base, t.indices, k.flat(lanes), true}.transfer(t, mask)
}

// transfer moves lanes that are in the base's order, as a mask's are: row by row if it can, and else one by one.
func (a access) transfer(t transfer, mask *ir.Value) values {
	along, _ := projection(t.permutation)
	order, all := maskOrder(along), whole(chosen(typeOf(t.vector).Shape(), t.baseOrder()))
	dims, shape := chosen(along, order), all.shape[:len(order)]
	if t.mask != nil {
		mask = a.both(mask, a.flat(t.mask))
	}
	// room has how far the base goes on, in each dimension that may be too short.
	room, fits := make([]extent.Extent, len(dims)), extent.Fixed(1)
	for i, dim := range dims {
		if room[i] = extent.Fixed(shape[i]); t.inBounds[order[i]] != ir.Attr(ir.True) {
			room[i] = a.Sub(a.size(dim), extent.Computed(a.indices[dim]))
			fits = a.Both(fits, a.Compare(num.SLE, extent.Fixed(shape[i]), room[i]))
		}
	}
	memory, ok := a.base.Type().(*ir.MemRefType)
	if !ok || mask != nil || isVector(memory.Elem()) || !hasContiguousRows(memory) || !slices.Contains(dims, memory.Rank()-1) {
		fits = extent.Fixed(0)
	}
	byRows := func() values {
		// A row must not run on into the next, as that of a Load may.
		if last := len(dims) - 1; a.X.Checked && room[last].Known() {
			index, size := extent.Computed(a.indices[dims[last]]), a.size(dims[last])
			a.Require(a.Compare(num.SLE, index, a.Sub(size, room[last])), diag.OutOfBounds,
				"{} lanes from index {} on are said to be in bounds, but the last dimension has size {}", room[last], index, size)
		}
		return a.moveRows(shape, dims)
	}
	return a.branch(fits, byRows, func() values {
		return a.loop(shape, a.changed(), func(p point, changed values) values {
			reached := extent.Fixed(1)
			if mask != nil {
				reached = extent.Computed(a.lane(mask, a.place(whole(shape), p)))
			}
			for i, index := range p {
				if !room[i].Known() {
					reached = a.Both(reached, a.Compare(num.SLT, index, room[i]))
				}
			}
			return a.when(reached, changed, func() values { return a.move(a.slice(all, upTo(0, len(p)), p), a.from(dims, p), changed) })
		})
	})
}

func (a access) size(dim int) extent.Extent {
	if size := containerOf(a.base).Shape()[dim]; size != ir.Dynamic {
		return extent.Fixed(size)
	}
	def, index := tensor.Dim, a.X.Context().Index()
	if ir.IsMemRef(a.base.Type()) {
		def = memref.Dim
	}
	return extent.Computed(a.X.Value(def, index, a.base, arith.Int(&a.X.Builder, index, int64(dim))))
}
