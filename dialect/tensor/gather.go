package tensor

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

var (
	coordinates = ir.Slot{Name: "indices", Type: ir.TypeOf("a ranked tensor of signless integers or index", func(t *ir.TensorType) bool {
		return t.Ranked() && ir.AnySignlessOrIndex.Allows(t.Elem())
	})}
	unique = ir.Property{Name: "unique", Kind: ir.AnyUnit, Optional: true}
)

// Gather is tensor.gather.
var Gather = ir.Define(&ir.OpDef{
	Name:       "tensor.gather",
	Doc:        "Collects the slices of a tensor that lie at a list of coordinates.",
	Operands:   []ir.Slot{{Name: "source", Type: ranked}, coordinates},
	Results:    rankedResult,
	Properties: []ir.Property{{Name: "gather_dims", Kind: integers}, unique},
	Effects:    ir.Pure,
	Format:     "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? attr-dict `:` functional-type(operands, results)",
	Verify:     func(c *ir.Context, op *ir.Op) error { return selectionOf(op, 0).verify(c, typeOf(op.Result(0))) },
	Expand:     expandGather,
	Simplify:   refining(refineGather),
})

// Scatter is tensor.scatter.
var Scatter = ir.Define(&ir.OpDef{
	Name:       "tensor.scatter",
	Doc:        "Replaces the slices of a tensor that lie at a list of distinct coordinates.",
	Operands:   append(slices.Clip(sourceAndDest), coordinates),
	Results:    rankedResult,
	Properties: []ir.Property{{Name: "scatter_dims", Kind: integers}, unique},
	Effects:    ir.Pure,
	Format: "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)?" +
		" attr-dict `:` functional-type(operands, results)",
	Verify: func(c *ir.Context, op *ir.Op) error {
		if !isUnique(op) {
			return op.Errorf(diag.InvalidOp, "tensor.scatter must promise that its coordinates differ; add 'unique'")
		}
		return selectionOf(op, 1).verify(c, typeOf(op.Operand(0)))
	},
	Expand:   expandScatter,
	Simplify: refining(refineScatter),
})

func isUnique(op *ir.Op) bool { return op.Property(1) != nil }

// selection is the slices that a gather or a scatter picks from a whole. Stacked, they have
// the leading dimensions of indices, and then the whole's, in which dims are 1 or left out.
type selection struct {
	op             *ir.Op
	whole, indices *ir.Value
	dims           []int64
}

func selectionOf(op *ir.Op, whole int) selection {
	return selection{op, op.Operand(whole), op.Operand(whole + 1), extent.Entries(op, 0)}
}

func (s selection) picks(dim int) bool { return slices.Contains(s.dims, int64(dim)) }

// keepsRank reports whether a stack of the slices has dimensions of size 1 for dims.
func (s selection) keepsRank(stack *ir.TensorType) bool {
	return stack.Rank() >= typeOf(s.indices).Rank()-1+typeOf(s.whole).Rank()
}

// Stacked returns the sizes of the slices that a tensor.gather gives or a tensor.scatter takes, from those of its indices and of the whole.
func Stacked[Size any](op *ir.Op, indices, whole []Size, one Size) []Size {
	s, stack := selectionOf(op, 0), typeOf(op.Result(0))
	if op.NumOperands() > 2 {
		s, stack = selectionOf(op, 1), typeOf(op.Operand(0))
	}
	sizes := slices.Clone(indices[:len(indices)-1])
	for dim, size := range whole {
		if !s.picks(dim) {
			sizes = append(sizes, size)
		} else if s.keepsRank(stack) {
			sizes = append(sizes, one)
		}
	}
	return sizes
}

func (s selection) verify(c *ir.Context, stack *ir.TensorType) error {
	op, whole, indices := s.op, typeOf(s.whole), typeOf(s.indices)
	ordered := len(s.dims) > 0 && s.dims[0] >= 0 && s.dims[len(s.dims)-1] < int64(whole.Rank())
	for i := 1; i < len(s.dims); i++ {
		ordered = ordered && s.dims[i-1] < s.dims[i]
	}
	if !ordered {
		return op.Errorf(diag.InvalidAttribute, "the %s of %s are %v, but must be one or more dimensions of %v, in increasing order",
			op.Def().Properties[0].Name, op.Name(), s.dims, whole)
	}
	if indices.Rank() == 0 || indices.Shape()[indices.Rank()-1] != int64(len(s.dims)) {
		return op.Errorf(diag.TypeMismatch, "the indices of %s are a %v, but must end in a dimension of size %d, one for each of its %s",
			op.Name(), indices, len(s.dims), op.Def().Properties[0].Name)
	}
	if want := withShape(c, whole, Stacked(op, indices.Shape(), whole.Shape(), 1)); stack != want {
		difference := typelist.Difference(stack.Shape(), want.Shape(), extent.Equal)
		if difference == "" {
			difference = "the element type and the encoding must not change"
		}
		return op.Errorf(diag.TypeMismatch, "%s has %v for slices that make a %v: %s", op.Name(), stack, want, difference)
	}
	return nil
}

func (s selection) sizes(k calculator) []extent.Extent {
	return Stacked(s.op, k.sizesOf(s.indices), k.sizesOf(s.whole), extent.Fixed(1))
}

// locate returns the place in the whole of a point of the stack.
func (s selection) locate(k calculator, stack *ir.TensorType, point []*ir.Value) []*ir.Value {
	lead := typeOf(s.indices).Rank() - 1
	place, rest := make([]*ir.Value, typeOf(s.whole).Rank()), point[lead:]
	for dim := range place {
		i := slices.Index(s.dims, int64(dim))
		if i < 0 || s.keepsRank(stack) {
			place[dim], rest = rest[0], rest[1:]
		}
		if i >= 0 {
			place[dim] = k.AsIndex(At(&k.X.Builder, s.indices, append(point[:lead:lead], k.Index(extent.Fixed(int64(i))))...))
		}
	}
	return place
}

const (
	// flagsPerPair is how many flags cost as much to make as comparing two coordinates does.
	flagsPerPair = 64
	// mostCompared keeps the cost of the pairs within an index of 32 bits.
	mostCompared = 1 << 12
)

// requireUnique requires the coordinates to differ. A few in a large tensor take a time that does not depend on its size.
func (s selection) requireUnique(k calculator) {
	if !k.X.Checked || !isUnique(s.op) {
		return
	}
	whole, lead := k.sizesOf(s.whole), k.sizesOf(s.indices)
	lead = lead[:len(lead)-1]
	sizes := make([]extent.Extent, len(s.dims))
	for i, dim := range s.dims {
		sizes[i] = whole[dim]
	}
	count := k.Product(lead)
	few := k.Both(k.Compare(num.ULE, count, extent.Fixed(mostCompared)),
		k.Compare(num.ULT, k.Mul(k.Mul(count, count), extent.Fixed(flagsPerPair)), k.Product(sizes)))
	scf.Choose(k.X, k.Value(few, ir.I1),
		func() []*ir.Value { return s.comparePairs(k, lead, sizes) },
		func() []*ir.Value { return s.markEach(k, lead, sizes) })
}

// coordinatesAt reads those at a point of the leading dimensions, and requires them to be less than sizes, if any.
func (s selection) coordinatesAt(k calculator, point []*ir.Value, sizes []extent.Extent) []*ir.Value {
	place := make([]*ir.Value, len(s.dims))
	for i := range place {
		place[i] = k.AsIndex(At(&k.X.Builder, s.indices, append(slices.Clip(point), k.Index(extent.Fixed(int64(i))))...))
		if sizes != nil {
			k.Require(k.Compare(num.ULT, extent.Computed(place[i]), sizes[i]), diag.OutOfBounds,
				"the coordinate {} is outside dimension {}, whose size is {}", extent.Computed(place[i]), extent.Fixed(s.dims[i]), sizes[i])
		}
	}
	return place
}

func (k calculator) requireNew(isNew extent.Extent, place []*ir.Value) {
	k.Require(isNew, diag.AssertionFailed, "the coordinates that start with {} come twice, but 'unique' promises that none do", extent.Computed(place[0]))
}

func (k calculator) equal(a, b []*ir.Value) extent.Extent {
	all := extent.Fixed(1)
	for i := range a {
		all = k.Both(all, k.Compare(num.EQ, extent.Computed(a[i]), extent.Computed(b[i])))
	}
	return all
}

func (s selection) comparePairs(k calculator, lead, sizes []extent.Extent) []*ir.Value {
	return scf.Grid(k.X, lead, nil, func(point, _ []*ir.Value) []*ir.Value {
		place := s.coordinatesAt(k, point, sizes)
		return scf.Grid(k.X, lead, nil, func(other, _ []*ir.Value) []*ir.Value {
			k.requireNew(k.Choose(ir.I1, k.equal(place, s.coordinatesAt(k, other, nil)), k.equal(point, other), extent.Fixed(1)), place)
			return nil
		})
	})
}

// markEach clears a flag for each, in a tensor of flags that all start set.
func (s selection) markEach(k calculator, lead, sizes []extent.Extent) []*ir.Value {
	b := &k.X.Builder
	shape, dynamic := extent.Split(sizes)
	free := b.Value(Splat, b.Context().TensorType(shape, ir.I1, nil), append([]*ir.Value{arith.Const(b, ir.True)}, dynamic...)...)
	scf.Grid(k.X, lead, []*ir.Value{free}, func(point, carried []*ir.Value) []*ir.Value {
		place := s.coordinatesAt(k, point, sizes)
		k.requireNew(extent.Computed(At(b, carried[0], place...)), place)
		return []*ir.Value{Put(b, arith.Const(b, ir.False), carried[0], place...)}
	})
	return nil
}

func expandGather(x *ir.Expansion, op *ir.Op) bool {
	k, s, stack := calculate(x), selectionOf(op, 0), typeOf(op.Result(0))
	s.requireUnique(k)
	x.Replace(op, k.tabulate(stack, s.sizes(k), func(point []*ir.Value) *ir.Value {
		return At(&x.Builder, s.whole, s.locate(k, stack, point)...)
	}))
	return true
}

func expandScatter(x *ir.Expansion, op *ir.Op) bool {
	k, s, source := calculate(x), selectionOf(op, 1), op.Operand(0)
	if op.Result(0).Type() != s.whole.Type() {
		return false // MLIR's verifier lets this pass
	}
	sizes := k.sizesOf(source)
	for dim, want := range s.sizes(k) {
		k.requireSize("dimension {} of the source has the size {}, but the slices have {}", dim, sizes[dim], want)
	}
	s.requireUnique(k)
	x.Replace(op, scf.Grid(x, sizes, []*ir.Value{s.whole}, func(point, carried []*ir.Value) []*ir.Value {
		return []*ir.Value{Put(&x.Builder, At(&x.Builder, source, point...), carried[0], s.locate(k, typeOf(source), point)...)}
	})...)
	return true
}
