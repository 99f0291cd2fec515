package eval

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/vector"
	"github.com/assay/assay/ir"
)

// vectors compiles the primitive ops of that dialect. Their other forms have been expanded.
func (c *compiler) vectors(s *step) {
	switch op := s.op; op.Def() {
	case vector.Broadcast:
		if ir.IsNumber(s.in[0].typ) {
			s.is(stepOther, (*machine).splat)
		}
	case vector.Extract:
		if ir.IsNumber(s.out[0].typ) {
			s.in = spellPosition(op, s.in, 1)
			s.isLaneAccess(stepLoad, (*machine).extractLane, s.out)
		}
	case vector.Insert:
		if ir.IsNumber(s.in[0].typ) {
			s.in = spellPosition(op, s.in, 2)
			s.isLaneAccess(stepInsert, (*machine).insertLane, s.in[:1])
		}
	case vector.ShapeCast:
		s.is(stepOther, (*machine).shapeCast)
	case vector.Shuffle:
		s.is(stepOther, (*machine).shuffle)
	case vector.BitCast:
		s.is(stepOther, (*machine).bitCast)
	case vector.Load:
		if isRowOf(s.out[0].typ, s.in[0].typ) {
			s.is(stepOther, (*machine).loadRow)
		}
	case vector.Store:
		if isRowOf(s.in[0].typ, s.in[1].typ) {
			s.is(stepOther, (*machine).storeRow)
		}
	}
}

// spellPosition returns operands in which every index, from first on, has a variable, the static ones too.
func spellPosition(op *ir.Op, operands []*variable, first int) []*variable {
	spelled, dynamic := slices.Clone(operands[:first]), operands[first:]
	for _, index := range vector.Position(op) {
		v := &variable{typ: ir.I64, reg: noRegister, constant: true, bits: uint64(index)}
		if index == ir.Dynamic {
			v, dynamic = dynamic[0], dynamic[1:]
		}
		spelled = append(spelled, v)
	}
	return spelled
}

// position finds the lane that a vector and its indices refer to. If there is none, it returns the poison that comes of that.
func (m *machine) position(s *step, operands []*variable) (*view, uint64, *taint) {
	v, _ := m.shaped(operands[0])
	indices := make([]int64, 0, 8)
	for _, operand := range operands[1:] {
		index := m.get(operand)
		if t := index.taint(); t != nil {
			return v, 0, t
		}
		indices = append(indices, m.signed(index))
	}
	place, dim := v.place(indices)
	if dim != inside {
		return v, 0, &taint{source: s.op}
	}
	return v, place, nil
}

func (m *machine) extractLane(s *step) error {
	v, place, t := m.position(s, s.in)
	if t != nil {
		m.spoil(s, t)
		return nil
	}
	return m.readElement(s, v, v.laneAt(place))
}

func (m *machine) insertLane(s *step) error {
	v, place, t := m.position(s, s.in[1:])
	if t != nil {
		m.release(v)
		m.spoil(s, t)
		return nil
	}
	return m.replaceLane(s, v, place, s.in[:1])
}

func shapeOf(v *variable) []int64 { return v.typ.(ir.ShapedType).Shape() }

func (m *machine) shapeCast(s *step) error {
	v, _ := m.shaped(s.in[0])
	return m.share(s, v.reshaped(shapeOf(s.out[0])))
}

func (m *machine) shuffle(s *step) error {
	first, _ := m.shaped(s.in[0])
	second, _ := m.shaped(s.in[1])
	if err := m.pay(s.op, cost{steps: count(shapeOf(s.out[0]))}); err != nil {
		return err
	}
	result, err := m.makeResult(s, shapeOf(s.out[0]), false)
	if err != nil {
		return err
	}
	var poison *taint
	size, inFirst, row := result.elem.size, count(first.sizes), count(result.sizes[1:])
	for i, index := range vector.ShuffleMask(s.op) {
		at, from, place := uint64(i)*row*size, first, uint64(index)*row
		if index < 0 {
			if poison == nil {
				poison = &taint{source: s.op}
			}
			result.buffer.undefineRun(at, row*size, poison)
			continue
		}
		if place >= inFirst {
			from, place = second, place-inFirst
		}
		for j := range row {
			result.buffer.copyFrom(at+j*size, from.buffer, from.laneAt(place+j), size, result.elem)
		}
	}
	return nil
}

// bitCast lays the lanes side by side, the first lowest, and cuts them anew. A lane is undefined if any of its bits is.
func (m *machine) bitCast(s *step) error {
	from, _ := m.shaped(s.in[0])
	sizes := shapeOf(s.out[0])
	elem := *s.out[0].lane
	if elem.isWhole() && from.elem.isWhole() && (!from.splat || elem.size == from.elem.size) {
		return m.share(s, (&view{buffer: from.buffer, elem: elem}).arrange(sizes))
	}
	if err := m.pay(s.op, cost{steps: product(count(sizes), 1+uint64(elem.width)/8)}); err != nil {
		return err
	}
	result, err := m.makeResult(s, sizes, false)
	if err != nil || elem.width == 0 {
		return err
	}
	var place uint64
	var source []byte
	var undefined *taint
	for i, bit := uint64(0), from.elem.width; i < count(sizes); i++ {
		lane := result.buffer.data[i*elem.size:][:elem.size]
		var spoiled *taint
		for j := range elem.width {
			if bit == from.elem.width {
				source, undefined = from.buffer.data[from.laneAt(place):], from.lane(place, s.op).taint()
				place, bit = place+1, 0
			}
			if lane[j/8] |= source[bit/8] >> (bit % 8) & 1 << (j % 8); undefined != nil {
				spoiled = undefined
			}
			bit++
		}
		if spoiled != nil {
			result.buffer.undefineRun(i*elem.size, elem.size, spoiled)
		}
	}
	return nil
}

// isWhole reports whether every bit of an element's bytes belongs to its number.
func (e element) isWhole() bool { return uint64(e.width) == 8*e.size }

// isRowOf reports whether a vector has at most one dimension, and the elements of a memref as its lanes.
func isRowOf(row, memory ir.Type) bool {
	return row.(ir.ShapedType).Rank() <= 1 && ir.ElementType(row) == ir.ElementType(memory)
}

// row finds n elements along the last dimension, from the one that a memref and its indices refer to.
// They may run on into the rows that follow without a gap.
func (m *machine) row(s *step, operands []*variable, n uint64, writes bool) (*view, uint64, error) {
	v, at, err := m.element(s, operands, writes)
	if err != nil || n == 1 {
		return v, at, err
	}
	indices, _ := m.indices(s, make([]int64, 0, 8), operands[1:], "")
	last, room := len(indices)-1, uint64(1)
	for dim := last; dim >= 0 && dim >= min(last, v.denseFrom()); dim-- {
		room += uint64(v.sizes[dim]-1-indices[dim]) * count(v.sizes[dim+1:])
	}
	if n > room {
		return nil, 0, v.buffer.fault(s.op, diag.OutOfBounds, "%d lanes from %s on are out of bounds for a %s", n, showList(indices), v.show(operands[0].typ))
	}
	if v.strides[last] != 1 && v.sizes[last] != 1 {
		return nil, 0, s.op.Errorf(diag.ShapeMismatch, "the lanes of a vector must be adjacent, but the memref's last stride is %d", v.strides[last])
	}
	at, err = v.locate(s.op, indices, product(n, v.elem.size))
	return v, at, err
}

func (m *machine) loadRow(s *step) error {
	n := count(shapeOf(s.out[0]))
	v, at, err := m.row(s, s.in, n, false)
	if err != nil {
		return err
	}
	result, err := m.makeResult(s, shapeOf(s.out[0]), false)
	switch size := v.elem.size; {
	case err != nil:
	case v.elem.isWhole():
		result.buffer.copyFrom(0, v.buffer, at, n*size, v.elem)
	default: // another view may have set the spare bits
		for i := range n {
			result.buffer.write(i*size, result.elem, v.buffer.read(at+i*size, v.elem, s.op))
		}
	}
	return err
}

func (m *machine) storeRow(s *step) error {
	lanes, _ := m.shaped(s.in[0])
	v, at, err := m.row(s, s.in[1:], count(lanes.sizes), true)
	if err != nil {
		return err
	}
	if !v.elem.padded {
		return m.writeLanes(s.op, v.buffer, at, lanes)
	}
	for i := range count(lanes.sizes) {
		v.buffer.write(at+i*v.elem.size, v.elem, lanes.lane(i, s.op))
	}
	return m.payBytes(s.op, lanes.bytes())
}

func (m *machine) typeCast(s *step) error {
	v := m.descriptor(s)
	if v == nil {
		return nil
	}
	t := s.out[0].typ.(*ir.MemRefType)
	elem, ok := elementOf(m.program.c.Target(), t.Elem())
	if !ok || v.elem.padded {
		return m.unsupported(s)
	}
	return m.give(s, (&view{buffer: v.buffer, shift: v.origin, elem: elem, sizes: t.Shape(), strides: rowMajor(t.Shape())}).prepare())
}
