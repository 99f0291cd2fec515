package memref

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// Reshape is memref.reshape.
var Reshape = ir.Define(&ir.OpDef{
	Name: "memref.reshape",
	Doc:  "Views contiguous elements in a shape that it reads from memory.",
	Operands: []ir.Slot{
		{Name: "source", Type: anyMemRef},
		{Name: "shape", Effects: ir.Reads, Type: ir.TypeOf("a memref of signless integers or index of rank 1", func(t *ir.MemRefType) bool {
			return t.Rank() == 1 && ir.AnySignlessOrIndex.Allows(t.Elem())
		})},
	},
	Results: []ir.Slot{{Name: "result", Type: anyMemRef}},
	Effects: ir.Reads,
	Trace:   ir.ViewOf(0),
	Format:  "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
	Verify:  all(sameElements, identityLayouts, verifyReshape),
	Expand:  expandReshape,
})

func verifyReshape(_ *ir.Context, op *ir.Op) error {
	shape, result := typeOf(op.Operand(1)), typeOf(op.Result(0))
	if result.Ranked() && shape.Shape()[0] != int64(result.Rank()) {
		return op.Errorf(diag.TypeMismatch, "the shape of memref.reshape is a %v, but must have the static size %d to give %v", shape, result.Rank(), result)
	}
	return nil
}

func expandReshape(x *ir.Expansion, op *ir.Op) bool {
	k, shape := calculate(x), op.Operand(1)
	source, result := sourceAndResult(op)
	// Only the interpreter can count the elements of a source that has no rank.
	if !result.Ranked() || x.Checked && !source.Ranked() {
		return false
	}
	sizes := make([]Extent, result.Rank())
	for dim, stated := range result.Shape() {
		if sizes[dim] = extent.Fixed(stated); stated != ir.Dynamic && !x.Checked {
			continue
		}
		place := extent.Fixed(int64(dim))
		size := k.AsIndex(x.Value(Load, typeOf(shape).Elem(), shape, k.Index(place)))
		if stated == ir.Dynamic {
			sizes[dim] = extent.Computed(size)
			continue
		}
		k.Require(k.Compare(num.EQ, extent.Computed(size), sizes[dim]), diag.ShapeMismatch,
			"the shape gives dimension {} the size {}, but the type says {}", place, extent.Computed(size), sizes[dim])
	}
	if x.Checked {
		k.RequireSizes(sizes)
		k.RequireCount(k.Product(k.layoutOf(op.Operand(0)).sizes), sizes)
	}
	memref := op.Operand(0)
	if source.MemorySpace() != result.MemorySpace() { // MLIR's verifier lets this pass
		memref = x.Value(MemorySpaceCast, inSpace(x.Context(), source, result.MemorySpace()), memref)
	}
	x.Replace(op, k.reinterpret(memref, result, layout{sizes: sizes, strides: k.RowMajor(sizes, extent.Fixed(1))}))
	return true
}

func inSpace(c *ir.Context, t *ir.MemRefType, space ir.Attr) *ir.MemRefType {
	if t.Ranked() {
		return c.MemRefType(t.Shape(), t.Elem(), t.Layout(), space)
	}
	return c.UnrankedMemRefType(t.Elem(), space)
}

// ExpandShape is memref.expand_shape.
var ExpandShape = ir.Define(&ir.OpDef{
	Name:       "memref.expand_shape",
	Doc:        "Views each dimension as a group of dimensions.",
	Operands:   []ir.Slot{{Name: "src", Type: strided}, extent.Indices("output_shape")},
	Results:    []ir.Slot{{Name: "result", Type: strided}},
	Properties: []ir.Property{extent.Reassociation, {Name: "static_output_shape", Kind: ir.DenseArrayOf(ir.I64)}},
	Effects:    ir.Pure,
	Trace:      ir.ViewOf(0),
	Format:     extent.ExpandFormat,
	Verify:     verifyExpandShape,
	Expand:     expandExpandShape,
	Fold:       unchangedIf(nil),
	Interfaces: extent.SizedBy(extent.OutputShape),
})

// CollapseShape is memref.collapse_shape.
var CollapseShape = ir.Define(&ir.OpDef{
	Name:       "memref.collapse_shape",
	Doc:        "Views each group of contiguous dimensions as one.",
	Operands:   []ir.Slot{{Name: "src", Type: strided}},
	Results:    []ir.Slot{{Name: "result", Type: strided}},
	Properties: []ir.Property{extent.Reassociation},
	Effects:    ir.Pure,
	Trace:      ir.ViewOf(0),
	Format:     extent.CollapseFormat,
	Verify:     verifyCollapseShape,
	Expand:     expandCollapseShape,
	Fold:       foldCollapseShape,
})

// verifyGroups checks that each dimension of coarse stands for a group of those of fine.
func verifyGroups(op *ir.Op, coarse, fine *ir.MemRefType) ([]ir.Span, error) {
	groups, err := extent.VerifyGroups(op, coarse, fine)
	if err == nil && len(groups) == 0 && extent.Joined(fine.Shape()) != 1 {
		return nil, extent.Mismatch(op, "rank 0 stands only for dimensions of size 1")
	}
	return groups, err
}

// verifyRegrouped checks the result's type. It has the given strides, unless the source has the identity layout.
func verifyRegrouped(c *ir.Context, op *ir.Op, strides []int64) error {
	source, result := sourceAndResult(op)
	_, offset, _ := source.Strides()
	want := c.MemRefType(result.Shape(), source.Elem(), nil, source.MemorySpace())
	if !hasIdentityLayout(source) {
		want = withLayout(c, source, result.Shape(), strides, offset)
	}
	if result != want {
		return extent.Mismatch(op, "its groups give %v", want)
	}
	return nil
}

func verifyExpandShape(c *ir.Context, op *ir.Op) error {
	source, result := sourceAndResult(op)
	groups, err := verifyGroups(op, source, result)
	if err != nil {
		return err
	}
	if err := extent.VerifyList(op, 1, 1, result.Rank()); err != nil {
		return err
	}
	if !slices.EqualFunc(result.Shape(), extent.Entries(op, 1), extent.FollowsFrom) {
		return extent.Mismatch(op, "its output_shape must repeat each static size of the result")
	}
	outer, _, _ := source.Strides()
	strides := slices.Repeat([]int64{1}, result.Rank())
	for i, group := range groups {
		stride := outer[i]
		for dim := group.End - 1; dim >= group.Start; dim-- {
			strides[dim], stride = stride, extent.StaticProduct(stride, result.Shape()[dim])
		}
	}
	return verifyRegrouped(c, op, strides)
}

func verifyCollapseShape(c *ir.Context, op *ir.Op) error {
	source, result := sourceAndResult(op)
	groups, err := verifyGroups(op, result, source)
	if err != nil {
		return err
	}
	sizes := source.Shape()
	inner, _, _ := source.Strides()
	strides := make([]int64, len(groups))
	for i, group := range groups {
		// The stride of a dimension of size 1 means nothing, and a dynamic size may turn out to be 1.
		last := group.End - 1
		for last > group.Start && sizes[last] == 1 {
			last--
		}
		if strides[i] = inner[last]; last > group.Start && sizes[last] == ir.Dynamic {
			strides[i] = ir.Dynamic
		}
		packed := strides[i]
		for dim := last - 1; dim >= group.Start && source.Layout() != nil; dim-- {
			if packed = extent.StaticProduct(packed, sizes[dim+1]); sizes[dim] != 1 && !arith.MayEqual(inner[dim], packed) {
				return extent.Mismatch(op, "group %d is not contiguous: dimension %d has the stride %d, not %d", i, dim, inner[dim], packed)
			}
		}
	}
	return verifyRegrouped(c, op, strides)
}

func expandExpandShape(x *ir.Expansion, op *ir.Op) bool {
	k := calculate(x)
	source := k.layoutOf(op.Operand(0))
	sizes := extent.Merge(extent.Entries(op, 1), op, 1)
	if x.Checked {
		k.RequireSizes(sizes)
	}
	strides := slices.Repeat([]Extent{extent.Fixed(1)}, len(sizes))
	groups, _ := extent.Groups(op)
	for i, group := range groups {
		if x.Checked {
			k.RequireCount(source.sizes[i], sizes[group.Start:group.End])
		}
		copy(strides[group.Start:], k.RowMajor(sizes[group.Start:group.End], source.strides[i]))
	}
	return k.replace(op, layout{source.offset, sizes, strides})
}

func expandCollapseShape(x *ir.Expansion, op *ir.Op) bool {
	k := calculate(x)
	source, packed := k.layoutOf(op.Operand(0)), typeOf(op.Operand(0)).Layout() == nil
	view := layout{offset: source.offset}
	groups, _ := extent.Groups(op)
	for _, group := range groups {
		view.sizes = append(view.sizes, k.Product(source.sizes[group.Start:group.End]))
	}
	if packed {
		view.strides = k.RowMajor(view.sizes, extent.Fixed(1))
		return k.replace(op, view)
	}
	for _, group := range groups {
		// A group has the stride of its innermost dimension whose size is not 1.
		stride := source.strides[group.Start]
		for dim := group.Start + 1; dim < group.End; dim++ {
			stride = k.Choose(x.Context().Index(), k.Compare(num.EQ, source.sizes[dim], extent.Fixed(1)), stride, source.strides[dim])
		}
		view.strides = append(view.strides, stride)
	}
	if x.Checked {
		k.requireContiguous(source, view, groups)
	}
	return k.replace(op, view)
}

func (k calculator) requireContiguous(source, collapsed layout, groups []ir.Span) {
	empty := k.Compare(num.EQ, k.Product(collapsed.sizes), extent.Fixed(0))
	for i, group := range groups {
		for j, want := range k.RowMajor(source.sizes[group.Start:group.End], collapsed.strides[i]) {
			dim := group.Start + j
			immaterial := k.Either(empty, k.Compare(num.EQ, source.sizes[dim], extent.Fixed(1)))
			k.Require(k.Either(immaterial, k.Compare(num.EQ, source.strides[dim], want)), diag.ShapeMismatch,
				"dimension {} has the stride {}, but needs {} to be contiguous with its group", extent.Fixed(int64(dim)), source.strides[dim], want)
		}
	}
}
