package eval

import (
	"slices"
	"strconv"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

// tensors compiles the primitive ops of that dialect.
func (c *compiler) tensors(s *step) {
	switch s.op.Def() {
	case tensor.Empty:
		s.is(stepOther, (*machine).empty)
	case tensor.Splat:
		s.is(stepOther, (*machine).splat)
	case tensor.Extract:
		s.isLaneAccess(stepLoad, (*machine).extract, s.out)
	case tensor.Insert:
		s.isLaneAccess(stepInsert, (*machine).insert, s.in[:widthInValues(ir.ElementType(s.out[0].typ))])
	case tensor.Dim:
		s.is(stepDim, (*machine).dim)
	case tensor.Rank:
		s.is(stepOther, (*machine).rank)
	case tensor.Cast:
		s.is(stepOther, (*machine).castTensor)
	case tensor.Reshape:
		s.is(stepOther, (*machine).reshapeTensor)
	case tensor.ExtractSlice:
		s.is(stepOther, (*machine).extractSlice)
	case tensor.InsertSlice:
		s.is(stepOther, (*machine).insertSlice)
	}
}

// isLaneAccess makes a step that reads or writes the parts of one lane. Even in
// an expansion that costs a step, so an op pays for each lane that it visits.
func (s *step) isLaneAccess(kind stepKind, run func(*machine, *step) error, parts []*variable) {
	if s.is(kind, run); len(parts) > 1 {
		s.kind = stepOther
	}
	s.cost.steps = 1
}

// dynamicSplat makes the step's result, whose dynamic sizes are some operands.
func (m *machine) dynamicSplat(s *step, operands []*variable) (*view, error) {
	sizes, err := m.sizes(s, s.out[0].typ.(ir.ShapedType).Shape(), operands)
	if err != nil {
		return nil, err
	}
	return m.makeResult(s, sizes, true)
}

func (m *machine) empty(s *step) error {
	v, err := m.dynamicSplat(s, s.in)
	if err == nil {
		v.buffer.undefineRun(0, v.buffer.size, &taint{source: s.op, allocation: s.op})
	}
	return err
}

// splat serves vector.broadcast too.
func (m *machine) splat(s *step) error {
	parts := widthInValues(ir.ElementType(s.out[0].typ))
	v, err := m.dynamicSplat(s, s.in[parts:])
	if err != nil || v.buffer.size == 0 {
		return err
	}
	return m.writeElement(s, v, 0, s.in[:parts])
}

// placeIn finds the element that a tensor and its indices refer to.
func (m *machine) placeIn(s *step, operands []*variable) (*view, uint64, error) {
	indices, err := m.indices(s, make([]int64, 0, 8), operands[1:], "is an index")
	if err != nil {
		return nil, 0, err
	}
	v, err := m.sized(s, operands[0])
	if err != nil {
		return nil, 0, err
	}
	place, dim := v.place(indices)
	if dim != inside {
		return nil, 0, s.op.Errorf(diag.OutOfBounds, indexOutside, indices[dim], dim, v.sizes[dim])
	}
	return v, place, nil
}

func (m *machine) extract(s *step) error {
	v, place, err := m.placeIn(s, s.in)
	if err != nil {
		return err
	}
	return m.readElement(s, v, v.laneAt(place))
}

func (m *machine) insert(s *step) error {
	parts := widthInValues(ir.ElementType(s.out[0].typ))
	v, place, err := m.placeIn(s, s.in[parts:])
	if err != nil {
		return err
	}
	return m.replaceLane(s, v, place, s.in[:parts])
}

// replaceLane consumes v, and makes it the step's result with one lane changed.
func (m *machine) replaceLane(s *step, v *view, place uint64, parts []*variable) error {
	v, err := m.writable(s.op, v)
	if err == nil {
		err = m.writeElement(s, v, v.laneAt(place), parts)
		m.set(s.out[0], value{object: v})
	}
	return err
}

// share makes v the step's result, provided that it has the sizes that the result's type states.
func (m *machine) share(s *step, v *view) error {
	m.set(s.out[0], value{object: v.retain()})
	return checkShape(s.op, v, s.out[0].typ)
}

func (m *machine) castTensor(s *step) error {
	v, err := m.sized(s, s.in[0])
	if err != nil {
		return err
	}
	return m.share(s, v)
}

func (m *machine) reshapeTensor(s *step) error {
	shape, err := m.sized(s, s.in[1])
	if err != nil {
		return err
	}
	// Each dimension takes real memory that the quota does not count, as a memref's does.
	if err := m.hold(s.op, count(shape.sizes), "dimensions"); err != nil {
		return err
	}
	sizes, err := m.sizesIn(s.op, shape)
	if err != nil {
		return err
	}
	v, err := m.sized(s, s.in[0])
	if err != nil {
		return err
	}
	if count(sizes) != count(v.sizes) {
		return s.op.Errorf(diag.ShapeMismatch, "%s is reshaped to %s, but the numbers of elements must be equal", v.show(s.in[0].typ), showList(sizes))
	}
	return m.share(s, v.reshaped(sizes))
}

// A slice is the offsets, sizes and strides of a part of a tensor.
type slice struct{ offsets, sizes, strides []int64 }

// sliceOf reads the lists of an op, whose operands come last. It also gives the slice's
// sizes as the type part has them, which may leave out dimensions of size 1.
func (m *machine) sliceOf(s *step, operands []*variable, part ir.Type) (slice, []int64, error) {
	var lists [3][]int64
	var shape []int64
	for i := range lists {
		static := extent.Entries(s.op, i)
		n := extent.CountDynamic(static...)
		var err error
		if lists[i], err = m.fillIn(s, static, operands[:n], "is an offset, a size or a stride"); err == nil && i == extent.SizeList {
			shape, err = m.sizes(s, part.(ir.ShapedType).Shape(), operands[:n])
		}
		if operands = operands[n:]; err != nil {
			return slice{}, nil, err
		}
	}
	return slice{lists[extent.OffsetList], lists[extent.SizeList], lists[extent.StrideList]}, shape, nil
}

// check faults unless the slice lies within a shape. An empty one may start at its very end.
func (w slice) check(op *ir.Op, shape []int64) error {
	for dim, limit := range shape {
		offset, size, stride := w.offsets[dim], w.sizes[dim], w.strides[dim]
		room := limit - 1 - offset
		if stride < 0 {
			room = offset
		}
		if offset < 0 || offset > limit || size > 0 && (offset == limit || product(uint64(size-1), magnitude(stride)) > uint64(room)) {
			return op.Errorf(diag.OutOfBounds, "the slice with offset %d, size %d and stride %d is out of bounds for dimension %d, which has size %d", offset, size, stride, dim, limit)
		}
	}
	return nil
}

// within returns the view of v's buffer that has just the slice.
func (w slice) within(v *view) *view {
	offset, strides := int64(0), slices.Clone(v.strides)
	for dim := range strides {
		offset += w.offsets[dim] * strides[dim]
		strides[dim] *= w.strides[dim]
	}
	return v.derive(offset, w.sizes, strides)
}

// run returns the byte at which the slice starts in v, which is no splat, if it has lanes and they are all adjacent.
func (w slice) run(v *view) (at uint64, ok bool) {
	length := int64(1)
	for dim, size := range slices.Backward(w.sizes) {
		if size == 0 || size != 1 && w.strides[dim]*v.strides[dim] != length {
			return 0, false
		}
		at, length = at+uint64(w.offsets[dim]*v.strides[dim]), length*size
	}
	return at * v.elem.size, true
}

func (m *machine) extractSlice(s *step) error {
	w, shape, err := m.sliceOf(s, s.in[1:], s.out[0].typ)
	if err != nil {
		return err
	}
	v, err := m.sized(s, s.in[0])
	if err != nil {
		return err
	}
	if err := w.check(s.op, v.sizes); err != nil {
		return err
	}
	part, err := m.makeResult(s, shape, v.splat)
	switch {
	case err != nil:
		return err
	case v.splat:
		part.buffer.copyFrom(0, v.buffer, 0, part.buffer.size, v.elem)
		return nil
	}
	if at, ok := w.run(v); ok {
		part.buffer.copyFrom(0, v.buffer, at, part.buffer.size, v.elem)
		return nil
	}
	return m.copyLanes(s.op, part.reshaped(w.sizes), w.within(v))
}

func (m *machine) insertSlice(s *step) error {
	w, shape, err := m.sliceOf(s, s.in[2:], s.in[0].typ)
	if err != nil {
		return err
	}
	part, err := m.sized(s, s.in[0])
	if err != nil {
		return err
	}
	if !slices.Equal(part.sizes, shape) {
		return s.op.Errorf(diag.ShapeMismatch, "a %s is inserted as a slice of sizes %s", part.show(s.in[0].typ), showList(w.sizes))
	}
	v, err := m.sized(s, s.in[1])
	if err != nil {
		return err
	}
	if err := w.check(s.op, v.sizes); err != nil {
		return err
	}
	if w.covers(v.sizes) {
		m.release(v)
		return m.share(s, part.reshaped(w.sizes))
	}
	if v, err = m.writable(s.op, v); err != nil {
		return err
	}
	m.set(s.out[0], value{object: v})
	if err := m.payBytes(s.op, part.bytes()); err != nil {
		return err
	}
	if at, ok := w.run(v); ok && !part.splat {
		v.buffer.copyFrom(at, part.buffer, 0, part.bytes(), v.elem)
		return nil
	}
	return m.copyLanes(s.op, w.within(v), part.reshaped(w.sizes))
}

// covers reports whether a slice that lies within a shape is all of it, in order.
func (w slice) covers(shape []int64) bool {
	return slices.Equal(w.sizes, shape) && !slices.ContainsFunc(w.strides, func(stride int64) bool { return stride != 1 })
}

// copyLanes charges a step for each run of adjacent lanes after the first.
func (m *machine) copyLanes(op *ir.Op, to, from *view) error {
	if count(to.sizes) == 0 {
		return nil
	}
	if err := m.pay(op, cost{steps: count(to.sizes[:max(from.denseFrom(), to.denseFrom())]) - 1}); err != nil {
		return err
	}
	return m.copyView(op, to, from)
}

// showList writes indices or sizes as an op's own text has them.
func showList(numbers []int64) string {
	text := []byte{'['}
	for i, n := range numbers {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = strconv.AppendInt(text, n, 10)
	}
	return string(append(text, ']'))
}
