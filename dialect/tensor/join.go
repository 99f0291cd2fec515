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

// Concat is tensor.concat.
var Concat = ir.Define(&ir.OpDef{
	Name:       "tensor.concat",
	Doc:        "Joins tensors along one dimension.",
	Operands:   []ir.Slot{{Name: "inputs", Type: ranked, Count: ir.AtLeast(1)}},
	Results:    rankedResult,
	Properties: []ir.Property{{Name: "dim", Kind: ir.IntOf(ir.I64, "an i64", nil)}},
	Effects:    ir.Pure,
	Format:     "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)",
	Verify:     verifyConcat,
	Expand:     expandConcat,
	Fold:       sameAs(onlyInput),
	Simplify:   refining(refineConcat),
})

// Seam returns the dimension along which a tensor.concat joins.
func Seam(concat *ir.Op) int64 { return concat.Property(0).(*ir.IntegerAttr).Int64() }

// concatShape returns what the inputs of a tensor.concat, which have one rank, say of its result.
func concatShape(seam int64, inputs []*ir.Value) []int64 {
	shape := slices.Clone(typeOf(inputs[0]).Shape())
	for _, input := range inputs[1:] {
		for dim, size := range typeOf(input).Shape() {
			if int64(dim) == seam {
				shape[dim] = extent.StaticSum(shape[dim], size)
			} else if shape[dim] == ir.Dynamic {
				shape[dim] = size
			}
		}
	}
	return shape
}

// misfitOf returns the type of the first input that differs from the joined shape away from the seam, and the shape that it should have.
func misfitOf(seam int64, inputs []*ir.Value, joined []int64) (misfit *ir.TensorType, across []int64) {
	across = slices.Clone(joined)
	across[seam] = ir.Dynamic
	for _, input := range inputs {
		if !slices.EqualFunc(shapeOf(input), across, arith.MayEqual) {
			return typeOf(input), across
		}
	}
	return nil, across
}

func verifyConcat(c *ir.Context, op *ir.Op) error {
	result, seam, inputs := typeOf(op.Result(0)), Seam(op), op.Operands()
	if seam < 0 || seam >= int64(result.Rank()) {
		return op.Errorf(diag.InvalidAttribute, "tensor.concat joins along dimension %d, which %v does not have", seam, result)
	}
	for _, input := range inputs {
		if t := typeOf(input); t.Rank() != result.Rank() || t.Elem() != result.Elem() {
			return op.Errorf(diag.TypeMismatch, "tensor.concat has the input %v, but needs the rank and the element type of its result, %v", t, result)
		}
	}
	joined := concatShape(seam, inputs)
	if misfit, across := misfitOf(seam, inputs, joined); misfit != nil {
		return op.Errorf(diag.TypeMismatch, "tensor.concat has the input %v, but those before it call for %v: %s",
			misfit, withShape(c, result, across), typelist.Difference(misfit.Shape(), across, arith.MayEqual))
	}
	if difference := typelist.Difference(result.Shape(), joined, arith.MayEqual); difference != "" {
		return op.Errorf(diag.TypeMismatch, "tensor.concat gives %v, but its inputs make %v: %s", result, withShape(c, result, joined), difference)
	}
	return nil
}

func expandConcat(x *ir.Expansion, op *ir.Op) bool {
	k, t, seam := calculate(x), typeOf(op.Result(0)), int(Seam(op))
	parts, starts := make([][]extent.Extent, op.NumOperands()), make([]extent.Extent, op.NumOperands()+1)
	for i, input := range op.Operands() {
		parts[i] = k.sizesOf(input)
		starts[i+1] = k.Add(starts[i], parts[i][seam])
		for dim, size := range parts[i] {
			if dim != seam {
				k.requireSize("dimension {} of an input has the size {}, but that of the first has {}", dim, size, parts[0][dim])
			}
		}
	}
	sizes := slices.Clone(parts[0])
	sizes[seam] = starts[len(parts)]
	joined, offsets := x.Value(Empty, t, k.fit(t, sizes)...), make([]extent.Extent, t.Rank())
	for i, input := range op.Operands() {
		offsets[seam] = starts[i]
		joined = k.paste(input, joined, offsets, parts[i])
	}
	x.Replace(op, joined)
	return true
}

// The places of tensor.pad's properties. The slots of its lists come one later, after the source.
const (
	padLow = iota
	padHigh
	padNoFold
)

// Pad is tensor.pad.
var Pad = ir.Define(&ir.OpDef{
	Name:     "tensor.pad",
	Doc:      "Surrounds a tensor with elements that a region computes from their indices in the result.",
	Operands: []ir.Slot{{Name: "source", Type: ranked}, extent.Indices("low"), extent.Indices("high")},
	Results:  rankedResult,
	Properties: []ir.Property{
		padLow:    {Name: "static_low", Kind: integers},
		padHigh:   {Name: "static_high", Kind: integers},
		padNoFold: {Name: "nofold", Kind: ir.AnyUnit, Optional: true},
	},
	Regions: elementRegion("region"),
	Traits:  []*ir.Trait{ir.OperandSegments},
	Effects: ir.Nested,
	Format: "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low)" +
		" `high` `` custom<DynamicIndexList>($high, $static_high) $region attr-dict `:` type($source) `to` type($result)",
	Verify:        verifyPad,
	VerifyRegions: verifyElementRegion,
	Expand:        expandPad,
	Fold:          sameAs(unpadded),
	Simplify:      refining(refinePad),
})

// Padding returns how many elements a tensor.pad adds before and after each dimension.
func Padding(pad *ir.Op) (low, high []extent.Extent) {
	return extent.List(pad, padLow+1, padLow), extent.List(pad, padHigh+1, padHigh)
}

func paddedShape(source *ir.Value, low, high []extent.Extent) []int64 {
	shape := slices.Clone(typeOf(source).Shape())
	for dim, size := range shape {
		shape[dim] = extent.StaticSum(size, extent.StaticSum(low[dim].Static, high[dim].Static))
	}
	return shape
}

func verifyPad(c *ir.Context, op *ir.Op) error {
	source, result := sourceAndResult(op)
	for _, list := range [...]int{padLow, padHigh} {
		if err := extent.VerifyList(op, list+1, list, source.Rank()); err != nil {
			return err
		}
	}
	low, high := Padding(op)
	shape := paddedShape(op.Operand(0), low, high)
	repeats := func(stated, inferred int64) bool { return extent.FollowsFrom(inferred, stated) }
	if difference := typelist.Difference(result.Shape(), shape, repeats); difference != "" {
		return extent.Mismatch(op, "its padding gives %v: %s", withShape(c, source, shape), difference)
	}
	return nil
}

func expandPad(x *ir.Expansion, op *ir.Op) bool {
	if keepsElements(op) != nil {
		return false // MLIR's verifier lets this pass
	}
	k, t, source := calculate(x), typeOf(op.Result(0)), op.Operand(0)
	low, high := Padding(op)
	inner, sizes := k.sizesOf(source), make([]extent.Extent, t.Rank())
	for dim := range sizes {
		if sizes[dim] = k.Add(inner[dim], k.Add(low[dim], high[dim])); x.Checked {
			k.Require(k.Compare(num.SGE, k.Least(low[dim], high[dim]), extent.Fixed(0)), diag.NegativeSize,
				"dimension {} is padded by {} and {}, but neither may be negative", extent.Fixed(int64(dim)), low[dim], high[dim])
		}
	}
	if body := op.Region(0).Entry(); isUniform(body) {
		yield := body.Last()
		x.InlineBlock(body, k.Indices(low)...) // it reads no index
		filled := x.Value(Splat, t, append(yield.Operands(), k.fit(t, sizes)...)...)
		x.Erase(yield)
		x.Replace(op, k.paste(source, filled, low, inner))
		return true
	}
	x.Replace(op, k.tabulate(t, sizes, func(point []*ir.Value) *ir.Value {
		inside, shifted := extent.Fixed(1), make([]extent.Extent, len(point))
		for dim, index := range point {
			shifted[dim] = k.Sub(extent.Computed(index), low[dim])
			inside = k.Both(inside, k.Compare(num.ULT, shifted[dim], inner[dim]))
		}
		return scf.Choose(x, k.Value(inside, ir.I1),
			func() []*ir.Value { return []*ir.Value{At(&x.Builder, source, k.Indices(shifted)...)} },
			func() []*ir.Value { return []*ir.Value{k.run(op, point)} })[0]
	}))
	return true
}

// isUniform reports whether a region that gives elements holds only constants, and yields no index.
func isUniform(body *ir.Block) bool {
	for op := range body.Ops() {
		if op != body.Last() && !op.Has(ir.ConstantLike) {
			return false
		}
	}
	return !slices.ContainsFunc(body.Args(), (*ir.Value).Used)
}
