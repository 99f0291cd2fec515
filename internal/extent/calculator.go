package extent

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// Calculator builds the index arithmetic of an expansion, and does at once
// what is static. A truth is an Extent too: 0, 1 or an i1.
type Calculator struct{ X *ir.Expansion }

// Value gives e as a value of type t.
func (k Calculator) Value(e Extent, t ir.Type) *ir.Value {
	if e.Known() {
		return arith.Int(&k.X.Builder, t, e.Static)
	}
	return e.Value
}

// Index gives e as a value of type index.
func (k Calculator) Index(e Extent) *ir.Value { return k.Value(e, k.X.Context().Index()) }

// Build applies a binary op of arith.
func (k Calculator) Build(def *ir.OpDef, a, b Extent) Extent {
	return Computed(arith.Binary(&k.X.Builder, def, k.Index(a), k.Index(b)))
}

// Add gives a + b.
func (k Calculator) Add(a, b Extent) Extent {
	switch {
	case a.Known() && b.Known():
		return Fixed(a.Static + b.Static)
	case a.Is(0):
		return b
	case b.Is(0):
		return a
	}
	return k.Build(arith.AddI, a, b)
}

// Sub gives a - b.
func (k Calculator) Sub(a, b Extent) Extent {
	if b.Known() {
		return k.Add(a, Fixed(-b.Static))
	}
	return k.Build(arith.SubI, a, b)
}

// Mul gives a * b.
func (k Calculator) Mul(a, b Extent) Extent {
	switch {
	case a.Known() && b.Known():
		return Fixed(a.Static * b.Static)
	case a.Is(0), b.Is(1):
		return a
	case b.Is(0), a.Is(1):
		return b
	}
	return k.Build(arith.MulI, a, b)
}

// Product multiplies the factors.
func (k Calculator) Product(factors []Extent) Extent {
	product := Fixed(1)
	for _, factor := range factors {
		product = k.Mul(product, factor)
	}
	return product
}

// Least gives the signed minimum.
func (k Calculator) Least(a, b Extent) Extent {
	if a.Known() && b.Known() {
		return Fixed(min(a.Static, b.Static))
	}
	return k.Build(arith.MinSI, a, b)
}

// Compare gives the truth of a predicate.
func (k Calculator) Compare(predicate num.IntPredicate, a, b Extent) Extent {
	if a == b {
		a, b = Fixed(0), Fixed(0)
	}
	if !a.Known() || !b.Known() {
		return Computed(arith.Cmp(&k.X.Builder, predicate, k.Index(a), k.Index(b)))
	}
	width := k.width()
	o := num.Operation{Kind: num.CmpI, IntPredicate: predicate, In: num.Type{Width: width}}
	truth, _ := o.Apply(num.FromInt64(a.Static, width), num.FromInt64(b.Static, width))
	return Fixed(int64(truth.Bits()))
}

// Choose gives one of two extents of type t.
func (k Calculator) Choose(t ir.Type, truth, yes, no Extent) Extent {
	switch {
	case truth.Is(1), yes == no:
		return yes
	case truth.Is(0):
		return no
	}
	return Computed(k.X.Value(arith.Select, t, truth.Value, k.Value(yes, t), k.Value(no, t)))
}

// Both tells whether two truths hold.
func (k Calculator) Both(a, b Extent) Extent { return k.Choose(ir.I1, a, b, Fixed(0)) }

// Either tells whether one of two truths holds.
func (k Calculator) Either(a, b Extent) Extent { return k.Choose(ir.I1, a, Fixed(1), b) }

// Require is prim.Require, left out where it is sure to hold.
func (k Calculator) Require(truth Extent, code diag.Code, message string, shown ...Extent) {
	if truth.Is(1) {
		return
	}
	values := k.Indices(shown)
	prim.Require(k.X, k.Value(truth, ir.I1), code, message, values...)
}

// RequireSizes requires that no size is negative.
func (k Calculator) RequireSizes(sizes []Extent) {
	for dim, size := range sizes {
		k.Require(k.Compare(num.SGE, size, Fixed(0)), diag.NegativeSize, "dimension {} has the negative size {}", Fixed(int64(dim)), size)
	}
}

// RequireCount requires that new sizes cover so many elements.
func (k Calculator) RequireCount(count Extent, sizes []Extent) {
	product := k.Product(sizes)
	k.Require(k.Compare(num.EQ, product, count), diag.ShapeMismatch, "the new sizes multiply to {}, but must cover {} elements", product, count)
}

// Indices gives each extent as a value of type index.
func (k Calculator) Indices(list []Extent) []*ir.Value {
	values := make([]*ir.Value, len(list))
	for i, e := range list {
		values[i] = k.Index(e)
	}
	return values
}

// AsIndex gives an integer as an index, extending its sign.
func (k Calculator) AsIndex(v *ir.Value) *ir.Value {
	if ir.IsIndex(v.Type()) {
		return v
	}
	return k.X.Value(arith.IndexCast, k.X.Context().Index(), v)
}

func (k Calculator) width() int { return k.X.Context().Target().IndexWidth() }

// RowMajor returns the strides of dimensions that are packed together, given the innermost one.
func (k Calculator) RowMajor(sizes []Extent, stride Extent) []Extent {
	strides := make([]Extent, len(sizes))
	for dim, size := range slices.Backward(sizes) {
		if strides[dim] = stride; dim > 0 {
			stride = k.Mul(stride, size)
		}
	}
	return strides
}
