package memref

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// Extent is an offset, size or stride: Static, unless Value is set.
type Extent struct {
	Value  *ir.Value
	Static int64
}

func fixed(n int64) Extent        { return Extent{Static: n} }
func computed(v *ir.Value) Extent { return Extent{v, ir.Dynamic} }
func (e Extent) known() bool      { return e.Value == nil }
func (e Extent) is(n int64) bool  { return e == fixed(n) }

// extents merges a list's static entries with the operands, from first on, that stand for its dynamic ones.
func extents(entries []int64, op *ir.Op, first int) []Extent {
	list := make([]Extent, len(entries))
	for i, entry := range entries {
		if list[i] = fixed(entry); entry == ir.Dynamic {
			list[i] = computed(op.Operand(first))
			first++
		}
	}
	return list
}

// layout says where a memref's elements are in its underlying buffer.
type layout struct {
	offset         Extent
	sizes, strides []Extent
}

// calculator builds the index arithmetic of an expansion, and does at once
// what is static. A truth is an Extent too: 0, 1 or an i1.
type calculator struct{ x *ir.Expansion }

func (k calculator) value(e Extent, t ir.Type) *ir.Value {
	if e.known() {
		return arith.Int(&k.x.Builder, t, e.Static)
	}
	return e.Value
}

func (k calculator) index(e Extent) *ir.Value { return k.value(e, k.x.Context().Index()) }

func (k calculator) build(def *ir.OpDef, a, b Extent) Extent {
	return computed(arith.Binary(&k.x.Builder, def, k.index(a), k.index(b)))
}

func (k calculator) add(a, b Extent) Extent {
	switch {
	case a.known() && b.known():
		return fixed(a.Static + b.Static)
	case a.is(0):
		return b
	case b.is(0):
		return a
	}
	return k.build(arith.AddI, a, b)
}

func (k calculator) sub(a, b Extent) Extent {
	if b.known() {
		return k.add(a, fixed(-b.Static))
	}
	return k.build(arith.SubI, a, b)
}

func (k calculator) mul(a, b Extent) Extent {
	switch {
	case a.known() && b.known():
		return fixed(a.Static * b.Static)
	case a.is(0), b.is(1):
		return a
	case b.is(0), a.is(1):
		return b
	}
	return k.build(arith.MulI, a, b)
}

func (k calculator) product(factors []Extent) Extent {
	product := fixed(1)
	for _, factor := range factors {
		product = k.mul(product, factor)
	}
	return product
}

func (k calculator) least(a, b Extent) Extent {
	if a.known() && b.known() {
		return fixed(min(a.Static, b.Static))
	}
	return k.build(arith.MinSI, a, b)
}

func (k calculator) compare(predicate num.IntPredicate, a, b Extent) Extent {
	if a == b {
		a, b = fixed(0), fixed(0)
	}
	if !a.known() || !b.known() {
		return computed(arith.Cmp(&k.x.Builder, predicate, k.index(a), k.index(b)))
	}
	width := k.x.Context().Target().IndexWidth()
	o := num.Operation{Kind: num.CmpI, IntPredicate: predicate, In: num.Type{Width: width}}
	truth, _ := o.Apply(num.FromInt64(a.Static, width), num.FromInt64(b.Static, width))
	return fixed(int64(truth.Bits()))
}

// choose gives one of two extents of type t.
func (k calculator) choose(t ir.Type, truth, yes, no Extent) Extent {
	switch {
	case truth.is(1), yes == no:
		return yes
	case truth.is(0):
		return no
	}
	return computed(k.x.Value(arith.Select, t, truth.Value, k.value(yes, t), k.value(no, t)))
}

func (k calculator) both(a, b Extent) Extent   { return k.choose(ir.I1, a, b, fixed(0)) }
func (k calculator) either(a, b Extent) Extent { return k.choose(ir.I1, a, fixed(1), b) }

// require is prim.Require, left out where it is sure to hold.
func (k calculator) require(truth Extent, code diag.Code, message string, shown ...Extent) {
	if truth.is(1) {
		return
	}
	values := make([]*ir.Value, len(shown))
	for i, e := range shown {
		values[i] = k.index(e)
	}
	prim.Require(k.x, k.value(truth, ir.I1), code, message, values...)
}

func (k calculator) requireSizes(sizes []Extent) {
	for dim, size := range sizes {
		k.require(k.compare(num.SGE, size, fixed(0)), diag.NegativeSize, "dimension {} of the view has the negative size {}", fixed(int64(dim)), size)
	}
}

// staticLayout lists the offset, sizes and strides of a strided type, as memref.extract_strided_metadata orders them.
func staticLayout(t *ir.MemRefType) []int64 {
	strides, offset, _ := t.Strides()
	return slices.Concat([]int64{offset}, t.Shape(), strides)
}

// layoutOf takes what it can from a strided memref's type, and asks the memref for the rest.
func (k calculator) layoutOf(memref *ir.Value) layout {
	t := typeOf(memref)
	entries := staticLayout(t)
	list := make([]Extent, len(entries))
	var metadata *ir.Op
	for i, entry := range entries {
		if list[i] = fixed(entry); entry != ir.Dynamic {
			continue
		}
		if metadata == nil {
			results := append([]ir.Type{baseBuffer(k.x.Context(), t)}, slices.Repeat([]ir.Type{k.x.Context().Index()}, len(entries))...)
			metadata = k.x.Build(ExtractStridedMetadata, &ir.Spec{Operands: []*ir.Value{memref}, Results: results})
		}
		list[i] = computed(metadata.Result(1 + i))
	}
	return layout{list[0], list[1 : 1+t.Rank()], list[1+t.Rank():]}
}

// reinterpret views the buffer under source as a t. What t states takes the place of what view says.
func (k calculator) reinterpret(source *ir.Value, t *ir.MemRefType, view layout) *ir.Value {
	spec := &ir.Spec{Operands: []*ir.Value{source}, Results: []ir.Type{t}, OperandSegments: []int32{1}}
	stated := staticLayout(t)
	for _, list := range [][]Extent{{view.offset}, view.sizes, view.strides} {
		var entries []int64
		entries, stated = stated[:len(list)], stated[len(list):]
		before := len(spec.Operands)
		for i, e := range list {
			switch {
			case entries[i] != ir.Dynamic:
			case e.known() && e.Static >= 0:
				entries[i] = e.Static
			default:
				spec.Operands = append(spec.Operands, k.index(e))
			}
		}
		spec.OperandSegments = append(spec.OperandSegments, int32(len(spec.Operands)-before))
		spec.Properties = append(spec.Properties, k.x.Context().DenseI64Array(entries...))
	}
	return k.x.Build(ReinterpretCast, spec).Result(0)
}

// replace ends the expansion of an op whose result is a view of its first operand.
func (k calculator) replace(op *ir.Op, view layout) bool {
	k.x.Replace(op, k.reinterpret(op.Operand(0), typeOf(op.Result(0)), view))
	return true
}

// rowMajor returns the strides of dimensions that are packed together, given the innermost one.
func (k calculator) rowMajor(sizes []Extent, stride Extent) []Extent {
	strides := make([]Extent, len(sizes))
	for dim, size := range slices.Backward(sizes) {
		if strides[dim] = stride; dim > 0 {
			stride = k.mul(stride, size)
		}
	}
	return strides
}
