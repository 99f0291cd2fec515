package ir

import "slices"

// A StridedLayoutAttr is strided<[8, 1], offset: ?> or the like.
type StridedLayoutAttr struct {
	strides []int64
	offset  int64
}

// StridedLayoutAttr returns the layout with the given strides and offset,
// which count elements and may be Dynamic.
func (c *Context) StridedLayoutAttr(strides []int64, offset int64) *StridedLayoutAttr {
	return intern(c, internStridedLayout.key().ints(strides).int(offset), func() *StridedLayoutAttr {
		return &StridedLayoutAttr{slices.Clip(slices.Clone(strides)), offset}
	})
}

// Strides returns the distance between neighbours in each dimension.
func (a *StridedLayoutAttr) Strides() []int64 { return a.strides }

// Offset returns the position of the first element.
func (a *StridedLayoutAttr) Offset() int64 { return a.offset }

// Strides returns the strides and offset that the layout amounts to; any of them
// may be Dynamic. It reports false if the type is unranked or its layout is not linear.
func (t *MemRefType) Strides() (strides []int64, offset int64, ok bool) {
	return t.strides, t.offset, t.strided
}

func (t *MemRefType) computeStrides() (strides []int64, offset int64, ok bool) {
	switch layout := t.layout.(type) {
	case nil:
		return RowMajorStrides(t.shape), 0, t.ranked
	case *StridedLayoutAttr:
		return layout.strides, layout.offset, true
	case *AffineMapAttr:
		form := linearForm{strides: make([]int64, layout.dims)}
		if len(layout.results) == 1 && form.add(layout.results[0], 1) {
			return form.strides, form.offset, true
		}
	}
	return nil, 0, false
}

// RowMajorStrides returns the strides of the identity layout. As in MLIR,
// every stride outside a dimension that is dynamic or empty is Dynamic.
func RowMajorStrides(shape []int64) []int64 {
	strides := make([]int64, len(shape))
	stride := int64(1)
	for i, size := range slices.Backward(shape) {
		strides[i] = stride
		if size == 0 {
			size = Dynamic
		}
		stride = mulOrDynamic(stride, size)
	}
	return strides
}

// A linearForm is offset + strides[0]*d0 + strides[1]*d1 + ...
type linearForm struct {
	strides []int64
	offset  int64
}

// add adds factor*e to the form, and reports whether e is linear.
func (f *linearForm) add(e *AffineExpr, factor int64) bool {
	switch e.kind {
	case AffineConstant:
		f.offset = addOrDynamic(f.offset, mulOrDynamic(factor, e.value))
	case AffineSymbol:
		f.offset = Dynamic
	case AffineDim:
		f.strides[e.value] = addOrDynamic(f.strides[e.value], factor)
	case AffineAdd:
		return f.add(e.left, factor) && f.add(e.right, factor)
	case AffineMul:
		if e.right.kind == AffineConstant {
			return f.add(e.left, mulOrDynamic(factor, e.right.value))
		}
		return !e.right.hasDims && f.add(e.left, Dynamic)
	default:
		return false
	}
	return true
}

// addOrDynamic returns x+y, or Dynamic if either is Dynamic or the sum overflows.
func addOrDynamic(x, y int64) int64 {
	sum := x + y
	if x == Dynamic || y == Dynamic || (sum > x) != (y > 0) {
		return Dynamic
	}
	return sum
}

// mulOrDynamic returns x*y, or Dynamic if that is unknown or overflows.
func mulOrDynamic(x, y int64) int64 {
	if x == 0 || y == 0 {
		return 0
	}
	if x == Dynamic || y == Dynamic || x*y/y != x {
		return Dynamic
	}
	return x * y
}
