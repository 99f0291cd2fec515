package tensor

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

const castFormat = "$source attr-dict `:` type($source) `to` type($dest)"

// Cast is tensor.cast.
var Cast = ir.Define(&ir.OpDef{
	Name:     "tensor.cast",
	Doc:      "Adds or forgets static facts about a tensor's rank and sizes.",
	Operands: []ir.Slot{{Name: "source", Type: anyTensor}},
	Results:  []ir.Slot{{Name: "dest", Type: anyTensor}},
	Effects:  ir.Pure,
	Format:   castFormat,
	Verify: func(_ *ir.Context, op *ir.Op) error {
		if err := keepsElements(op); err != nil {
			return err
		}
		return keepsShape(op)
	},
	Traits:   []*ir.Trait{casts},
	Fold:     sameAs(first),
	Simplify: refineCast,
})

var ofBits = ir.TypeOf("a tensor of integers or floats", func(t *ir.TensorType) bool {
	return ir.AnyInteger.Allows(t.Elem()) || ir.AnyFloat.Allows(t.Elem())
})

// Bitcast is tensor.bitcast.
var Bitcast = ir.Define(&ir.OpDef{
	Name:     "tensor.bitcast",
	Doc:      "Reads the bits of each element as another type of the same width.",
	Operands: []ir.Slot{{Name: "source", Type: ofBits}},
	Results:  []ir.Slot{{Name: "dest", Type: ofBits}},
	Effects:  ir.Pure,
	Format:   castFormat,
	Verify:   verifyBitcast,
	Compute:  arith.Bitcast.Compute,
	Expand:   expandBitcast,
	Fold:     sameAs(first),
})

func keepsShape(op *ir.Op) error {
	if source, result := sourceAndResult(op); source.Ranked() && result.Ranked() {
		if difference := typelist.Difference(result.Shape(), source.Shape(), arith.MayEqual); difference != "" {
			return extent.Mismatch(op, "the shape must not change: %s", difference)
		}
	}
	return nil
}

func verifyBitcast(_ *ir.Context, op *ir.Op) error {
	source, result := sourceAndResult(op)
	from, _ := ir.NumType(source.Elem())
	if to, _ := ir.NumType(result.Elem()); from.Width != to.Width {
		return extent.Mismatch(op, "their elements must have the same width")
	}
	return keepsShape(op)
}

// expandBitcast leaves any change of the static shape to a tensor.cast, so that what remains works as arith's casts do.
func expandBitcast(x *ir.Expansion, op *ir.Op) bool {
	source, result := sourceAndResult(op)
	alike := x.Context().WithElement(source, result.Elem())
	if alike == ir.Type(result) {
		return false
	}
	x.Replace(op, x.Value(Cast, result, x.Value(op.Def(), alike, op.Operand(0))))
	return true
}

// Reshape is tensor.reshape.
var Reshape = ir.Define(&ir.OpDef{
	Name: "tensor.reshape",
	Doc:  "Gives the same elements, in row-major order, in a shape that it reads from a tensor.",
	Operands: []ir.Slot{
		{Name: "source", Type: anyTensor},
		{Name: "shape", Type: ir.TypeOf("a tensor of signless integers or index of rank 1", func(t *ir.TensorType) bool {
			return t.Rank() == 1 && ir.AnySignlessOrIndex.Allows(t.Elem())
		})},
	},
	Results:    []ir.Slot{{Name: "result", Type: anyTensor}},
	Effects:    ir.Pure,
	Format:     "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
	Verify:     verifyReshape,
	Traits:     []*ir.Trait{reshapes},
	Interfaces: extent.SizedBy(reshapedSizes),
	Fold:       sameAs(reshaped),
	Simplify:   refining(refineReshape),
})

func verifyReshape(_ *ir.Context, op *ir.Op) error {
	source, result := sourceAndResult(op)
	before, counted := source.NumElements()
	if after, ok := result.NumElements(); ok && counted && before != after {
		return extent.Mismatch(op, "the number of elements must stay %d, not become %d", before, after)
	}
	if shape := typeOf(op.Operand(1)); result.Ranked() && shape.Shape()[0] != int64(result.Rank()) {
		return op.Errorf(diag.TypeMismatch, "the shape of tensor.reshape is a %v, but must have the static size %d to give %v", shape, result.Rank(), result)
	}
	return keepsElements(op)
}

// ExpandShape is tensor.expand_shape.
var ExpandShape = ir.Define(&ir.OpDef{
	Name:       "tensor.expand_shape",
	Doc:        "Splits each dimension into a group of dimensions.",
	Operands:   []ir.Slot{{Name: "src", Type: ranked}, extent.Indices("output_shape")},
	Results:    rankedResult,
	Properties: []ir.Property{extent.Reassociation, {Name: "static_output_shape", Kind: integers}},
	Effects:    ir.Pure,
	Format:     extent.ExpandFormat,
	Verify:     verifyExpandShape,
	Expand:     expandExpandShape,
	Traits:     []*ir.Trait{reshapes},
	Interfaces: extent.SizedBy(extent.OutputShape),
	Fold:       sameAs(regrouped),
	Simplify:   refining(refineExpandShape),
})

// CollapseShape is tensor.collapse_shape.
var CollapseShape = ir.Define(&ir.OpDef{
	Name:       "tensor.collapse_shape",
	Doc:        "Joins each group of dimensions into one.",
	Operands:   []ir.Slot{{Name: "src", Type: ranked}},
	Results:    rankedResult,
	Properties: []ir.Property{extent.Reassociation},
	Effects:    ir.Pure,
	Format:     extent.CollapseFormat,
	Verify:     verifyCollapseShape,
	Expand:     expandCollapseShape,
	Traits:     []*ir.Trait{reshapes},
	Fold:       sameAs(collapsed),
	Simplify:   refining(refineCollapseShape),
})

func verifyExpandShape(_ *ir.Context, op *ir.Op) error {
	source, result := sourceAndResult(op)
	if err := extent.VerifyList(op, 1, 1, result.Rank()); err != nil {
		return err
	}
	if _, err := extent.VerifyGroups(op, source, result); err != nil {
		return err
	}
	return keepsElements(op)
}

func verifyCollapseShape(_ *ir.Context, op *ir.Op) error {
	source, result := sourceAndResult(op)
	if _, err := extent.VerifyGroups(op, result, source); err != nil {
		return err
	}
	return keepsElements(op)
}

func expandExpandShape(x *ir.Expansion, op *ir.Op) bool {
	k, sizes := calculate(x), extent.List(op, 1, 1)
	if x.Checked {
		k.RequireSizes(sizes)
		groups, _ := extent.Groups(op)
		for dim, size := range k.sizesOf(op.Operand(0)) {
			k.RequireCount(size, sizes[groups[dim].Start:groups[dim].End])
		}
	}
	return k.reshape(op, sizes)
}

func expandCollapseShape(x *ir.Expansion, op *ir.Op) bool {
	k := calculate(x)
	groups, _ := extent.Groups(op)
	fine, sizes := k.sizesOf(op.Operand(0)), make([]extent.Extent, len(groups))
	for dim, group := range groups {
		sizes[dim] = k.Product(fine[group.Start:group.End])
	}
	return k.reshape(op, sizes)
}

// reshape ends the expansion of an op that gives the elements of its first operand other sizes.
func (k calculator) reshape(op *ir.Op, sizes []extent.Extent) bool {
	c, x, source := k.X.Context(), k.X, op.Operand(0)
	if t := typeOf(source); t.Static() && typeOf(op.Result(0)).Static() && extent.Joined(t.Shape()) != extent.Joined(typeOf(op.Result(0)).Shape()) {
		source = x.Value(Cast, c.UnrankedTensorType(t.Elem()), source) // rank 0 may stand for any shape, until the op runs
	}
	var shape *ir.Value
	if t := c.TensorType([]int64{int64(len(sizes))}, c.Index(), nil); slices.ContainsFunc(sizes, func(e extent.Extent) bool { return !e.Known() }) {
		shape = x.Value(FromElements, t, k.Indices(sizes)...)
	} else {
		values := make([]num.Value, len(sizes))
		for dim, size := range sizes {
			values[dim] = num.FromInt64(size.Static, c.Target().IndexWidth())
		}
		shape = arith.Const(&x.Builder, c.DenseElementsOf(t, values...))
	}
	x.Replace(op, x.Value(Reshape, op.Result(0).Type(), source, shape))
	return true
}
