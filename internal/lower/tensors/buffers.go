package tensors

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// holding is a tensor's buffer, with the count of its holders unless it is sure to have only one.
type holding struct{ data, count *ir.Value }

// buffers builds the code that makes, views, shares and frees buffers.
type buffers struct {
	extent.Calculator
	table *table
}

func newBuffers(r *ir.Rewriter, t *table) buffers {
	return buffers{extent.Calculator{X: &ir.Expansion{Rewriter: r}}, t}
}

// expand leaves only primitive ops of the loops, choices and views that conversion builds.
func expand(c *ir.Context, body *ir.Region) { elaborate.NewExpander(c, false).Expand(body) }

func typeOf(buffer *ir.Value) *ir.MemRefType { return buffer.Type().(*ir.MemRefType) }

func (b buffers) int(n int64) *ir.Value { return b.Index(extent.Fixed(n)) }

func (b buffers) load(buffer *ir.Value, indices ...*ir.Value) *ir.Value {
	return b.X.Value(memref.Load, typeOf(buffer).Elem(), append([]*ir.Value{buffer}, indices...)...)
}

func (b buffers) store(element, buffer *ir.Value, indices ...*ir.Value) {
	b.X.Op(memref.Store, append([]*ir.Value{element, buffer}, indices...)...)
}

func (b buffers) alloc(t ir.Type, sizes ...*ir.Value) *ir.Value {
	return b.X.Build(memref.Alloc, &ir.Spec{Operands: sizes, Results: []ir.Type{t}, OperandSegments: []int32{int32(len(sizes)), 0}}).Result(0)
}

func (b buffers) global(name *ir.SymbolRefAttr, t ir.Type) *ir.Value {
	return b.X.Build(memref.GetGlobal, &ir.Spec{Results: []ir.Type{t}, Properties: []ir.Attr{name}}).Result(0)
}

// times builds a loop from 0 up to n.
func (b buffers) times(n extent.Extent, body func(i *ir.Value)) {
	scf.Grid(b.X, []extent.Extent{n}, nil, func(point, _ []*ir.Value) []*ir.Value {
		body(point[0])
		return nil
	})
}

func (b buffers) dim(buffer, dim *ir.Value) *ir.Value {
	return b.X.Value(memref.Dim, b.X.Context().Index(), buffer, dim)
}

func (b buffers) rank(buffer *ir.Value) *ir.Value {
	return b.X.Value(memref.Rank, b.X.Context().Index(), buffer)
}

// sizes returns those of a buffer that may have the ranked type t.
func (b buffers) sizes(buffer *ir.Value, t *ir.MemRefType) []extent.Extent {
	sizes := make([]extent.Extent, t.Rank())
	for dim, size := range t.Shape() {
		if sizes[dim] = extent.Fixed(size); size == ir.Dynamic {
			sizes[dim] = extent.Computed(b.dim(buffer, b.int(int64(dim))))
		}
	}
	return sizes
}

// length counts the elements of a buffer.
func (b buffers) length(buffer *ir.Value) extent.Extent {
	if t := typeOf(buffer); t.Ranked() {
		return b.Product(b.sizes(buffer, t))
	}
	return extent.Computed(scf.Grid(b.X, []extent.Extent{extent.Computed(b.rank(buffer))}, []*ir.Value{b.int(1)}, func(dim, product []*ir.Value) []*ir.Value {
		return []*ir.Value{arith.Binary(&b.X.Builder, arith.MulI, product[0], b.dim(buffer, dim[0]))}
	})[0])
}

// view looks at a buffer through one offset, and a size and a stride for each dimension.
func (b buffers) view(buffer *ir.Value, offset extent.Extent, sizes, strides []extent.Extent) *ir.Value {
	c := b.X.Context()
	shape, _ := extent.Split(sizes)
	steps, _ := extent.Split(strides)
	spec := extent.Window{Offsets: []extent.Extent{offset}, Sizes: sizes, Strides: strides}.Spec(c, buffer)
	spec.Results = []ir.Type{c.MemRefType(shape, typeOf(buffer).Elem(), c.StridedLayoutAttr(steps, offset.Static), nil)}
	return b.X.Build(memref.ReinterpretCast, spec).Result(0)
}

// flat views the n elements of a buffer in one row.
func (b buffers) flat(buffer *ir.Value, n extent.Extent) *ir.Value {
	return b.view(buffer, extent.Fixed(0), []extent.Extent{extent.Computed(b.Index(n))}, []extent.Extent{extent.Fixed(1)})
}

// allocLike allocates a t with the sizes of model, which may be nil if t is static.
func (b buffers) allocLike(t *ir.MemRefType, model *ir.Value) *ir.Value {
	if t.Ranked() {
		_, sizes := extent.Split(b.sizes(model, t))
		return b.alloc(t, sizes...)
	}
	c, rank := b.X.Context(), b.rank(model)
	row := func(elem ir.Type, n *ir.Value) *ir.Value {
		return b.alloc(c.MemRefType([]int64{ir.Dynamic}, elem, nil, nil), n)
	}
	shape := row(c.Index(), rank)
	b.times(extent.Computed(rank), func(dim *ir.Value) { b.store(b.dim(model, dim), shape, dim) })
	buffer := b.X.Value(memref.Reshape, t, row(t.Elem(), b.Index(b.length(model))), shape)
	b.X.Op(memref.Dealloc, shape)
	return buffer
}

func (b buffers) copyOf(buffer *ir.Value) *ir.Value {
	twin := b.allocLike(typeOf(buffer), buffer)
	b.X.Op(memref.Copy, buffer, twin)
	return twin
}

func (b buffers) unowned() *ir.Value { return b.global(b.table.unowned, countType(b.X.Context())) }

// counted returns h with a count, which is 1 if it had none.
func (b buffers) counted(h holding) holding {
	if h.count == nil {
		h.count = b.alloc(countType(b.X.Context()))
		b.store(b.int(1), h.count)
	}
	return h
}

// adjust adds to a count that is now n, unless that is 0.
func (b buffers) adjust(count, n *ir.Value, by int64) {
	scf.Choose(b.X, arith.Cmp(&b.X.Builder, num.NE, n, b.int(0)), func() []*ir.Value {
		b.store(b.Index(b.Add(extent.Computed(n), extent.Fixed(by))), count)
		return nil
	}, nil)
}

func (b buffers) retain(h holding) { b.adjust(h.count, b.load(h.count), 1) }

// ifAlone builds a choice on whether h is its buffer's one holder. If it is not, it stops being one after otherwise.
func (b buffers) ifAlone(h holding, then, otherwise func() []*ir.Value) []*ir.Value {
	n := b.load(h.count)
	return scf.Choose(b.X, arith.Cmp(&b.X.Builder, num.EQ, n, b.int(1)), then, func() []*ir.Value {
		results := otherwise()
		b.adjust(h.count, n, -1)
		return results
	})
}

func (b buffers) release(h holding) {
	if h.count == nil {
		b.X.Op(memref.Dealloc, h.data)
		return
	}
	b.ifAlone(h, func() []*ir.Value {
		b.X.Op(memref.Dealloc, h.data)
		b.X.Op(memref.Dealloc, h.count)
		return nil
	}, func() []*ir.Value { return nil })
}

// unshare gives up h for a holding of the same elements that nobody shares.
func (b buffers) unshare(h holding) holding {
	if h.count == nil {
		return h
	}
	parts := b.ifAlone(h, func() []*ir.Value { return []*ir.Value{h.data, h.count} }, func() []*ir.Value {
		twin := b.counted(holding{data: b.copyOf(h.data)})
		return []*ir.Value{twin.data, twin.count}
	})
	return holding{parts[0], parts[1]}
}

// callTwin calls a function that passes counts, and whose results had the given types. Only the tensors among them have a count.
func (b buffers) callTwin(twin *ir.SymbolRefAttr, args []*ir.Value, results []ir.Type) []holding {
	call := b.X.Build(function.Call, &ir.Spec{Operands: args, Results: withCounts(b.X.Context(), results), Properties: []ir.Attr{twin}})
	given, next := make([]holding, len(results)), len(results)
	for i, t := range results {
		if given[i].data = call.Result(i); isTensor(t) {
			given[i].count = call.Result(next)
			next++
		}
	}
	return given
}
