package extent

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// Reassociation is the first property of an op that splits or joins dimensions.
var Reassociation = ir.Property{Name: "reassociation", Kind: ir.ArrayOf(ir.ArrayOf(ir.IntOf(ir.I64, "an i64", nil)))}

// The custom forms of such ops.
const (
	ExpandFormat = "$src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)" +
		" attr-dict `:` type($src) `into` type($result)"
	CollapseFormat = "$src $reassociation attr-dict `:` type($src) `into` type($result)"
)

// Groups returns the dimensions in each group, if the groups count up from 0 and none is empty.
func Groups(op *ir.Op) (groups []ir.Span, ok bool) {
	next := 0
	for _, group := range op.Property(0).(*ir.ArrayAttr).Elems() {
		start := next
		for _, dim := range group.(*ir.ArrayAttr).Elems() {
			if dim.(*ir.IntegerAttr).Int64() != int64(next) {
				return nil, false
			}
			next++
		}
		if next == start {
			return nil, false
		}
		groups = append(groups, ir.Span{Start: start, End: next})
	}
	return groups, true
}

// Joined returns the size of the dimension that stands for a group.
func Joined(sizes []int64) int64 {
	if slices.Contains(sizes, ir.Dynamic) {
		return ir.Dynamic
	}
	product := int64(1)
	for _, size := range sizes {
		product *= size
	}
	return product
}

// VerifyGroups checks that each dimension of coarse stands for a group of those of fine.
func VerifyGroups(op *ir.Op, coarse, fine ir.ShapedType) ([]ir.Span, error) {
	groups, ok := Groups(op)
	if !ok || len(groups) != coarse.Rank() || len(groups) > 0 && groups[len(groups)-1].End != fine.Rank() {
		return nil, op.Errorf(diag.InvalidAttribute, "the groups of %s are %v, but must divide the %d dimensions of %v, in order, among the %d of %v",
			op.Name(), op.Property(0), fine.Rank(), fine, coarse.Rank(), coarse)
	}
	for dim, group := range groups {
		switch size, joined := coarse.Shape()[dim], Joined(fine.Shape()[group.Start:group.End]); {
		case (joined == ir.Dynamic) != (size == ir.Dynamic):
			return nil, Mismatch(op, "group %d and the dimension that stands for it must both be dynamic, or neither", dim)
		case size != joined:
			return nil, Mismatch(op, "the sizes that stand for dimension %d of %v multiply to %d, not %d", dim, coarse, joined, size)
		}
	}
	return groups, nil
}
