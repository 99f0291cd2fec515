package abstract

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/num/ranges"
)

// visitTensor reports whether op has no regions, and is one whose tensors have sizes to follow or to check.
func (m *machine) visitTensor(op *ir.Op) bool {
	switch op.Def() {
	case tensor.Empty, tensor.Splat:
		m.giveSizes(op, m.givenSizes(op))
	case tensor.Extract:
		indices := m.indicesFrom(op, 1)
		if m.faults {
			m.checkIndices(op, 0, indices)
		}
		m.lookUp(op, indices)
	case tensor.Insert:
		if m.faults {
			m.checkIndices(op, 1, m.indicesFrom(op, 2))
		}
		m.giveSizes(op, m.sizesOf(op.Operand(1)))
	case tensor.Dim:
		m.dim(op)
	case tensor.Cast:
		m.cast(op)
	case tensor.ExtractSlice:
		m.checkSlice(op, op.Operand(0))
		m.giveSizes(op, m.givenSizes(op))
	case tensor.InsertSlice, tensor.ParallelInsertSlice:
		m.checkSlice(op, op.Operand(1))
		m.agree(op, m.sizesOf(op.Operand(0)), m.keptSizes(op), "the source", "the slice")
		m.giveSizes(op, m.sizesOf(op.Operand(1)))
	case tensor.Reshape, tensor.ExpandShape, tensor.CollapseShape:
		m.giveSizes(op, m.reshape(op))
	case tensor.Concat:
		m.giveSizes(op, m.concat(op))
	case tensor.Gather:
		m.giveSizes(op, tensor.Stacked(op, m.sizesOf(op.Operand(1)), m.sizesOf(op.Operand(0)), m.index(1)))
	case tensor.Scatter:
		whole := m.sizesOf(op.Operand(1))
		m.agree(op, m.sizesOf(op.Operand(0)), tensor.Stacked(op, m.sizesOf(op.Operand(2)), whole, m.index(1)), "the source", "the slices")
		m.giveSizes(op, whole)
	case tensor.FromElements:
		m.forgetResults(op)
	default:
		if !tensor.IsElementwise(op) {
			return false
		}
		m.forgetResults(op)
		m.elementwise(op)
	}
	return true
}

// sizesOf returns nil if the rank of a tensor is 0, or is not known.
func (m *machine) sizesOf(v *ir.Value) (sizes []ranges.Range) {
	if known := m.value(v).view; !typeOf(v).Ranked() && known != nil {
		return append(sizes, known.sizes...)
	}
	for dim := range typeOf(v).Shape() {
		sizes = append(sizes, m.size(v, dim))
	}
	return sizes
}

func (m *machine) extents(list []extent.Extent) []value {
	values := make([]value, len(list))
	for i, e := range list {
		if e.Known() {
			values[i].Range = m.index(e.Static)
		} else {
			values[i] = *m.value(e.Value)
		}
	}
	return values
}

func (m *machine) givenSizes(op *ir.Op) []ranges.Range {
	return m.checkSizes(op, m.extents(extent.GivenSizes(op)))
}

func (m *machine) keptSizes(op *ir.Op) []ranges.Range {
	return extent.Pick(m.checkSizes(op, m.extents(extent.WindowList(op, extent.SizeList))), tensor.KeptDims(op, typeOf(op.Operand(0))))
}

// giveSizes defines the results of op as tensors of some sizes, if there are any, and of no known elements.
func (m *machine) giveSizes(op *ir.Op, sizes []ranges.Range) {
	for _, result := range op.Results() {
		*m.value(result) = value{}
		if m.agree(op, sizes, m.sizesOf(result), "the result", "its type") && !typeOf(result).Static() && len(sizes) > 0 {
			m.value(result).view = &view{sizes: sizes}
		}
	}
}

// agree reports whether two lists of sizes may be equal, as op requires, and narrows the first. An empty list says nothing.
func (m *machine) agree(op *ir.Op, sizes, others []ranges.Range, here, there string) bool {
	if len(sizes) == 0 || len(others) == 0 {
		return true
	}
	if len(sizes) != len(others) {
		m.report(op, diag.ShapeMismatch, "the rank is %d in %s, but %d in %s", len(sizes), here, len(others), there)
		return false
	}
	for dim, size := range sizes {
		if !m.mayEqual(size, others[dim]) {
			m.report(op, diag.ShapeMismatch, "dimension %d has size %v in %s, but %v in %s", dim, size, here, others[dim], there)
			return false
		}
		sizes[dim] = size.Meet(others[dim])
	}
	return true
}

func (m *machine) mayEqual(a, b ranges.Range) bool {
	if _, exact := a.Constant(); !exact || a != b {
		m.suspect(a, b)
	}
	return !a.Meet(b).IsEmpty()
}

// suspect notes a check on two sizes that a closer look might find to fail.
func (m *machine) suspect(a, b ranges.Range) {
	if m.sensitive = true; a != m.anySize && b != m.anySize {
		m.doubts++
	}
}

// elementwise gives the sizes of the operands to the results, unless their elements are known.
func (m *machine) elementwise(op *ir.Op) {
	var sizes []ranges.Range
	for _, v := range op.Operands() {
		if _, ok := v.Type().(*ir.TensorType); !ok {
			continue
		}
		if len(sizes) == 0 {
			sizes = m.sizesOf(v)
		} else if !m.agree(op, sizes, m.sizesOf(v), "one operand", "another") {
			return
		}
	}
	if m.lanesOf(op.Result(0)) == nil {
		m.giveSizes(op, sizes)
	}
}

// checkSlice looks for a dimension of whole that op's slice surely leaves.
func (m *machine) checkSlice(op *ir.Op, whole *ir.Value) {
	if !m.faults {
		return
	}
	w := extent.WindowOf(op)
	offsets, sizes, strides := m.extents(w.Offsets), m.extents(w.Sizes), m.extents(w.Strides)
	for dim, limit := range m.sizesOf(whole) {
		offset, size, stride := offsets[dim].Range, sizes[dim].Range, strides[dim].Range
		takesAll := !w.Sizes[dim].Known() && isSize(w.Sizes[dim].Value, whole, dim)
		if leaves(offset, size, stride, limit) || takesAll && offset.Meet(m.positive) == offset && stride.Meet(m.positive) == stride {
			m.report(op, diag.OutOfBounds, "a slice with offset %s, size %s and stride %s leaves dimension %d, whose size is %s", show(offset), show(size), show(stride), dim, show(limit))
			return
		}
		if _, exact := limit.Constant(); takesAll || !exact || !offsets[dim].isConstant() || !sizes[dim].isConstant() || !strides[dim].isConstant() {
			m.suspect(offset, limit)
		}
	}
}

// leaves reports whether no slice with such entries lies within a dimension. An empty one may start at its very end.
func leaves(offset, size, stride, limit ranges.Range) bool {
	first, last, _ := offset.Signed()
	fewest, _, _ := size.Signed()
	least, most, _ := stride.Signed()
	_, end, _ := limit.Signed()
	switch first = max(first, 0); {
	case last < 0 || first > end:
		return true
	case fewest <= 0:
		return false
	case first == end:
		return true
	case least > 0:
		return fewest-1 > (end-1-first)/least
	}
	return most < 0 && fewest-1 > -(min(last, end-1)/most)
}

func (m *machine) product(sizes []ranges.Range) ranges.Range {
	product := m.index(1)
	for _, size := range sizes {
		product = binary(num.Mul, product, size)
	}
	return product
}

// asSize keeps what of a sum or a product can be a size.
func (m *machine) asSize(r ranges.Range) ranges.Range {
	if r = r.Meet(m.anySize); r.IsEmpty() {
		return m.anySize
	}
	return r
}

// reshape returns the sizes of the result of an op that keeps the elements in their order.
func (m *machine) reshape(op *ir.Op) (sizes []ranges.Range) {
	source, result := m.sizesOf(op.Operand(0)), m.givenSizes(op)
	cover := func(sizes []ranges.Range, count ranges.Range) {
		if product := m.product(sizes); !m.mayEqual(product, count) {
			m.report(op, diag.ShapeMismatch, "the new sizes multiply to %v, but must cover %v elements", product, count)
		}
	}
	if op.Def() == tensor.Reshape {
		if len(result) > 0 && (len(source) > 0 || typeOf(op.Operand(0)).Ranked()) {
			cover(result, m.product(source))
		}
		return result
	}
	groups, _ := extent.Groups(op)
	for dim, group := range groups {
		if op.Def() == tensor.ExpandShape {
			cover(result[group.Start:group.End], source[dim])
		} else {
			result = append(result, m.asSize(m.product(source[group.Start:group.End])))
		}
	}
	return result
}

func (m *machine) concat(op *ir.Op) []ranges.Range {
	sizes, seam := m.sizesOf(op.Operand(0)), tensor.Seam(op)
	for _, input := range op.Operands()[1:] {
		next := m.sizesOf(input)
		sum := m.asSize(binary(num.Add, sizes[seam], next[seam]))
		if sizes[seam], next[seam] = m.index(0), m.index(0); !m.agree(op, sizes, next, "one input", "a later one") {
			return nil
		}
		sizes[seam] = sum
	}
	return sizes
}

// tabulate passes a tensor.generate or a tensor.pad.
func (m *machine) tabulate(op *ir.Op) {
	var sizes []ranges.Range
	if op.Def() == tensor.Generate {
		sizes = m.givenSizes(op)
	} else {
		low, high := tensor.Padding(op)
		sizes = m.sizesOf(op.Operand(0))
		for _, side := range [...][]value{m.extents(low), m.extents(high)} {
			for dim, padding := range side {
				if padding.Meet(m.anySize).IsEmpty() {
					m.report(op, diag.NegativeSize, "dimension %d is padded by %v, which is negative", dim, padding.Range)
				}
				sizes[dim] = m.asSize(binary(num.Add, sizes[dim], padding.Range))
			}
		}
	}
	m.opaque(op)
	m.giveSizes(op, sizes)
}
