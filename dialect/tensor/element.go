package tensor

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
)

// Empty is tensor.empty.
var Empty = ir.Define(&ir.OpDef{
	Name:       "tensor.empty",
	Doc:        "Gives a tensor whose elements have never been written.",
	Operands:   []ir.Slot{extent.Indices("dynamicSizes")},
	Results:    rankedResult,
	Effects:    ir.Pure,
	Format:     "`(` $dynamicSizes `)` attr-dict `:` type($result)",
	Verify:     extent.SizesAfter(0),
	Interfaces: extent.SizedBy(extent.TrailingSizes),
	Simplify:   refining(refineSizes),
})

// Splat is tensor.splat.
var Splat = ir.Define(&ir.OpDef{
	Name:       "tensor.splat",
	Doc:        "Gives a tensor in which every element is the same.",
	Operands:   []ir.Slot{{Name: "input"}, extent.Indices("dynamicSizes")},
	Results:    []ir.Slot{{Name: "aggregate", Type: ranked}},
	TypeRules:  []ir.TypeRule{isElement("input", "aggregate")},
	Effects:    ir.Pure,
	Format:     "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)",
	Verify:     extent.SizesAfter(1),
	Interfaces: extent.SizedBy(extent.TrailingSizes),
	Simplify:   refining(refineSizes),
})

// FromElements is tensor.from_elements.
var FromElements = ir.Define(&ir.OpDef{
	Name:      "tensor.from_elements",
	Doc:       "Gives the tensor of its operands, in row-major order.",
	Operands:  []ir.Slot{{Name: "elements", Count: ir.Variadic}},
	Results:   []ir.Slot{{Name: "result", Type: ir.TypeOf("a tensor of static shape", (*ir.TensorType).Static)}},
	TypeRules: []ir.TypeRule{isElement("elements", "result")},
	Effects:   ir.Pure,
	Format:    "$elements attr-dict `:` type($result)",
	Verify:    verifyFromElements,
	Expand:    expandFromElements,
})

func verifyFromElements(_ *ir.Context, op *ir.Op) error {
	t := typeOf(op.Result(0))
	if count, ok := t.NumElements(); !ok || count != int64(op.NumOperands()) {
		return op.Errorf(diag.InvalidOp, "tensor.from_elements has %d operands, but needs one for each element of %v", op.NumOperands(), t)
	}
	return nil
}

func expandFromElements(x *ir.Expansion, op *ir.Op) bool {
	k, t := calculate(x), typeOf(op.Result(0))
	tensor, point := x.Value(Empty, t), make([]*ir.Value, t.Rank())
	var indices []*ir.Value // the constants from 0 up
	for i, element := range op.Operands() {
		rest := int64(i)
		for dim, size := range slices.Backward(t.Shape()) {
			if rest%size == int64(len(indices)) {
				indices = append(indices, k.Index(extent.Fixed(rest%size)))
			}
			point[dim], rest = indices[rest%size], rest/size
		}
		tensor = Put(&x.Builder, element, tensor, point...)
	}
	x.Replace(op, tensor)
	return true
}

func elementRegion(name string) []ir.RegionSlot {
	return []ir.RegionSlot{{Name: name, Body: ir.OneBlock, Terminator: "tensor.yield", ImplicitTerminator: true}}
}

// Generate is tensor.generate.
var Generate = ir.Define(&ir.OpDef{
	Name:          "tensor.generate",
	Doc:           "Gives a tensor whose elements a region computes from their indices.",
	Operands:      []ir.Slot{extent.Indices("dynamicExtents")},
	Results:       rankedResult,
	Regions:       elementRegion("body"),
	Effects:       ir.Nested,
	Format:        "$dynamicExtents $body attr-dict `:` type($result)",
	Verify:        extent.SizesAfter(0),
	VerifyRegions: verifyElementRegion,
	Expand:        expandGenerate,
	Interfaces:    extent.SizedBy(extent.TrailingSizes),
	Simplify:      refining(refineSizes),
})

// Yield is tensor.yield.
var Yield = ir.Define(&ir.OpDef{
	Name:     "tensor.yield",
	Doc:      "Ends the region of a tensor.generate or a tensor.pad with one element.",
	Operands: []ir.Slot{{Name: "value"}},
	Traits:   []*ir.Trait{ir.Terminator, ir.HasParent("tensor.generate", "tensor.pad")},
	Effects:  ir.Pure,
	Format:   "$value attr-dict `:` type($value)",
})

func verifyElementRegion(c *ir.Context, op *ir.Op) error {
	t, body := typeOf(op.Result(0)), op.Region(0).Entry()
	if got, want := typelist.Args(body), typelist.Of(slices.Repeat([]ir.Type{c.Index()}, t.Rank())...); !got.Equal(want) {
		return op.Errorf(diag.TypeMismatch, "the region of %s takes %v, but must take %v, an index for each dimension of %v", op.Name(), got, want, t)
	}
	if got := body.Last().Operand(0).Type(); got != t.Elem() {
		return op.Errorf(diag.TypeMismatch, "the region of %s yields %v, but must yield an element of %v", op.Name(), got, t).
			Notef(body.Last().Pos(), "the tensor.yield is here")
	}
	return nil
}

func expandGenerate(x *ir.Expansion, op *ir.Op) bool {
	k, t := calculate(x), typeOf(op.Result(0))
	x.Replace(op, k.tabulate(t, extent.Merge(t.Shape(), op, 0), func(point []*ir.Value) *ir.Value { return k.run(op, point) }))
	return true
}

// run moves the region of a tensor.generate or a tensor.pad to the builder's point, and returns its element.
func (k calculator) run(op *ir.Op, point []*ir.Value) *ir.Value {
	body := op.Region(0).Entry()
	yield := body.Last()
	prim.Spend(k.X, prim.Iteration)
	k.X.InlineBlock(body, point...)
	return prim.Retire(k.X, yield)[0]
}

// Extract is tensor.extract.
var Extract = ir.Define(&ir.OpDef{
	Name:      "tensor.extract",
	Doc:       "Gives one element.",
	Operands:  []ir.Slot{{Name: "tensor", Type: ranked}, extent.Indices("indices")},
	Results:   []ir.Slot{{Name: "result"}},
	TypeRules: []ir.TypeRule{isElement("result", "tensor")},
	Effects:   ir.Pure,
	Format:    "$tensor `[` $indices `]` attr-dict `:` type($tensor)",
	Verify:    extent.Indexes(0),
	Fold:      sameAs(element),
	Simplify:  refineRead,
})

// Insert is tensor.insert.
var Insert = ir.Define(&ir.OpDef{
	Name:      "tensor.insert",
	Doc:       "Gives a tensor with one element replaced.",
	Operands:  []ir.Slot{{Name: "scalar"}, {Name: "dest", Type: ranked}, extent.Indices("indices")},
	Results:   rankedResult,
	TypeRules: []ir.TypeRule{ir.SameType("dest", "result"), isElement("scalar", "dest")},
	Effects:   ir.Pure,
	Format:    "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)",
	Verify:    extent.Indexes(1),
	Simplify:  refining(refineInsert),
})

// Dim is tensor.dim.
var Dim = ir.Define(&ir.OpDef{
	Name: "tensor.dim",
	Doc:  "Gives the size of one dimension.",
	Operands: []ir.Slot{
		{Name: "source", Type: ir.TypeOf("a tensor whose rank is not 0", func(t *ir.TensorType) bool { return !t.Ranked() || t.Rank() > 0 })},
		{Name: "index", Type: ir.OnlyIndex},
	},
	Results:  indexResult,
	Effects:  ir.Pure,
	Format:   "attr-dict $source `,` $index `:` type($source)",
	Fold:     extent.FoldDim(uncast),
	Simplify: refineRead,
})

// Rank is tensor.rank.
var Rank = ir.Define(&ir.OpDef{
	Name:     "tensor.rank",
	Doc:      "Gives the number of dimensions.",
	Operands: []ir.Slot{{Name: "tensor", Type: anyTensor}},
	Results:  indexResult,
	Effects:  ir.Pure,
	Format:   "$tensor attr-dict `:` type($tensor)",
	Fold:     extent.FoldRank(uncast),
})
