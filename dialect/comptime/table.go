package comptime

import (
	"slices"

	"github.com/assay/assay/ir"
)

// canLayOut reports whether TableType has room for the elements of any t, in no more memory than they came from.
func canLayOut(t *ir.MemRefType) bool {
	if t.Layout() == nil {
		return true
	}
	strides, offset, ok := t.Strides()
	if !ok || offset < 0 && offset != ir.Dynamic {
		return false
	}
	// ir.Dynamic is negative too.
	return !slices.ContainsFunc(strides, func(stride int64) bool { return stride < 0 }) ||
		slices.EqualFunc(strides, ir.RowMajorStrides(t.Shape()), func(stride, dense int64) bool { return stride == ir.Dynamic || stride == dense })
}

// TableType returns the static type in which a table of that shape lies, when a comptime.eval gives it as a t.
func TableType(c *ir.Context, t *ir.MemRefType, shape []int64) *ir.MemRefType {
	if t.Layout() == nil {
		return c.MemRefType(shape, t.Elem(), nil, nil)
	}
	stated, offset, _ := t.Strides()
	strides, dense := slices.Clone(stated), int64(1)
	for i, size := range slices.Backward(shape) {
		if strides[i] == ir.Dynamic {
			strides[i] = dense
		}
		dense *= size
	}
	return c.MemRefType(shape, t.Elem(), c.StridedLayoutAttr(strides, max(offset, 0)), nil)
}
