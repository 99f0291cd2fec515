package tensors

import (
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

// ruleFor returns what converts a primitive op that meets a tensor, or nil for any other.
func ruleFor(op *ir.Op) func(*body, *ir.Op) {
	if tensor.IsElementwise(op) {
		return (*body).elementwise
	}
	switch op.Def() {
	case arith.Constant:
		return (*body).constant
	case arith.Select:
		return (*body).choose
	case ub.Poison:
		return (*body).poison
	case tensor.Empty:
		return (*body).empty
	case tensor.Splat:
		return (*body).splat
	case tensor.Extract:
		return (*body).extract
	case tensor.Insert:
		return (*body).insert
	case tensor.Dim, tensor.Rank:
		return (*body).query
	case tensor.Cast:
		return (*body).cast
	case tensor.Reshape:
		return (*body).reshape
	case tensor.ExtractSlice:
		return (*body).extractSlice
	case tensor.InsertSlice:
		return (*body).insertSlice
	case function.Call, function.CallIndirect:
		return (*body).call
	case function.Return, cf.Br, cf.CondBr, cf.Switch:
		return func(*body, *ir.Op) {} // the work is on their edges
	}
	return nil
}

func (f *body) storageOf(v *ir.Value) *ir.MemRefType {
	return storage(f.X.Context(), v.Type()).(*ir.MemRefType)
}

func (f *body) constant(op *ir.Op) {
	if result := op.Result(0); f.state(result).kind != constant {
		dense := op.Property(0).(*ir.DenseElementsAttr)
		f.fill(result, arith.Const(&f.X.Builder, f.X.Context().NumberAttr(dense.Shaped().Elem(), dense.At(0))))
	}
}

func (f *body) splat(op *ir.Op) { f.fill(op.Result(0), op.Operand(0), op.OperandGroup(1)...) }

func (f *body) fill(result, element *ir.Value, sizes ...*ir.Value) {
	if s := f.state(result); s.kind == uniform {
		s.data = element
		return
	}
	buffer := f.alloc(f.storageOf(result), sizes...)
	n := f.length(buffer)
	row := f.flat(buffer, n)
	f.times(n, func(i *ir.Value) { f.store(element, row, i) })
	f.give(result, holding{data: buffer})
}

func (f *body) empty(op *ir.Op) {
	f.give(op.Result(0), holding{data: f.alloc(f.storageOf(op.Result(0)), op.Operands()...)})
}

// poison needs a real buffer, since elements may be written into it. A size that its type leaves open is 0, and no op may need it.
func (f *body) poison(op *ir.Op) {
	t := f.storageOf(op.Result(0))
	ranked := f.X.Context().MemRefType(t.Shape(), t.Elem(), nil, nil)
	f.give(op.Result(0), holding{data: f.as(t, f.alloc(ranked, slices.Repeat([]*ir.Value{f.int(0)}, t.NumDynamic())...))})
}

func (f *body) extract(op *ir.Op) {
	element := f.data(op.Operand(0))
	if f.state(op.Operand(0)).kind != uniform {
		element = f.load(element, op.OperandGroup(1)...)
	}
	op.Result(0).ReplaceUses(element)
}

func (f *body) insert(op *ir.Op) {
	h := f.writable(op, 1)
	f.store(op.Operand(0), h.data, op.OperandGroup(2)...)
	f.give(op.Result(0), h)
}

func (f *body) query(op *ir.Op) {
	if buffer := f.data(op.Operand(0)); op.Def() == tensor.Dim {
		op.Result(0).ReplaceUses(f.dim(buffer, op.Operand(1)))
	} else {
		op.Result(0).ReplaceUses(f.rank(buffer))
	}
}

func (f *body) as(t *ir.MemRefType, buffer *ir.Value) *ir.Value {
	if buffer.Type() == ir.Type(t) {
		return buffer
	}
	return f.X.Value(memref.Cast, t, buffer)
}

func (f *body) cast(op *ir.Op) {
	h := f.pass(op, 0)
	f.give(op.Result(0), holding{f.as(f.storageOf(op.Result(0)), h.data), h.count})
}

func (f *body) reshape(op *ir.Op) {
	h := f.pass(op, 0)
	f.give(op.Result(0), holding{f.X.Value(memref.Reshape, f.storageOf(op.Result(0)), h.data, f.data(op.Operand(1))), h.count})
}

// window views, in the buffer of the whole, the slice that an op extracts or inserts.
func (f *body) window(op *ir.Op, whole *ir.Value, part ir.ShapedType) *ir.Value {
	w, kept := extent.WindowOf(op), tensor.KeptDims(op, part)
	offset, strides := extent.Fixed(0), f.RowMajor(f.sizes(whole, typeOf(whole)), extent.Fixed(1))
	for dim, stride := range strides {
		offset, strides[dim] = f.Add(offset, f.Mul(w.Offsets[dim], stride)), f.Mul(w.Strides[dim], stride)
	}
	return f.view(whole, offset, extent.Pick(w.Sizes, kept), extent.Pick(strides, kept))
}

func (f *body) extractSlice(op *ir.Op) {
	t := f.storageOf(op.Result(0))
	window := f.window(op, f.data(op.Operand(0)), t)
	buffer := f.room(op.Result(0), window)
	f.X.Op(memref.Copy, window, buffer)
	f.give(op.Result(0), holding{data: buffer})
}

func (f *body) insertSlice(op *ir.Op) {
	source, h := f.data(op.Operand(0)), f.writable(op, 1)
	f.X.Op(memref.Copy, source, f.window(op, h.data, typeOf(source)))
	f.give(op.Result(0), h)
}

// choose picks one of two whole tensors.
func (f *body) choose(op *ir.Op) {
	yes, no := f.holding(op.Operand(1)), f.holding(op.Operand(2))
	condition := f.X.Value(prim.Freeze, ir.I1, op.Operand(0)) // poison must still give a buffer, and its own count
	pick := func(yes, no *ir.Value) *ir.Value { return f.X.Value(arith.Select, yes.Type(), condition, yes, no) }
	h := holding{pick(yes.data, no.data), pick(yes.count, no.count)}
	f.retain(h)
	f.give(op.Result(0), h)
}

// call hands its tensors over to a twin. Any other function only reads them, and gives buffers that nobody else holds.
func (f *body) call(op *ir.Op) {
	args, results := op.Operands(), ir.TypesOf(op.Results())
	var twin *ir.SymbolRefAttr
	if op.Def() == function.Call {
		twin = f.twinOf(op)
	}
	for i, v := range op.Operands() {
		switch {
		case f.state(v).kind == other:
		case twin == nil:
			args[i] = f.data(v)
		default:
			h := f.counted(f.pass(op, i))
			args[i] = h.data
			args = append(args, h.count)
		}
	}
	if twin != nil {
		for i, h := range f.callTwin(twin, args, results) {
			f.give(op.Result(i), h)
		}
		return
	}
	for i, v := range f.rebuild(op, args, storages(f.X.Context(), results)).Results() {
		f.give(op.Result(i), holding{data: v})
	}
}

// rebuild builds an op that has no regions and no segments again, with other operands and results.
func (f *body) rebuild(op *ir.Op, operands []*ir.Value, results []ir.Type) *ir.Op {
	spec := &ir.Spec{Operands: operands, Results: results, Attrs: op.Attrs()}
	for i := range op.Def().Properties {
		spec.Properties = append(spec.Properties, op.Property(i))
	}
	return f.X.Build(op.Def(), spec)
}
