package eval

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/ir"
)

// global is a memref.global, or a table that a comptime.eval gave. Each
// evaluation has its own copy, which the first op to ask for it pays for.
type global struct {
	op    *ir.Op
	table *ir.DenseElementsAttr
	// tableType says how the table is laid out.
	tableType *ir.MemRefType
	// index is the copy's place in machine.globals.
	index int
}

// globalsPerPage keeps a short run from making room for all the globals of a large program.
const globalsPerPage = 256

func (p *Program) newGlobal(op *ir.Op, table *ir.DenseElementsAttr) *global {
	return &global{op: op, table: table, index: int(p.numGlobals.Add(1)) - 1}
}

func (m *machine) getGlobal(s *step) error { return m.giveGlobal(s, s.global) }

func (m *machine) giveGlobal(s *step, g *global) error {
	v, err := m.globalView(s.op, g)
	if err == nil {
		m.set(s.out[0], value{object: v})
	}
	return err
}

// copyOf returns this evaluation's copy of the global with an index, or nil if it has none yet.
func (m *machine) copyOf(index uint64) *view {
	if page := index / globalsPerPage; page < uint64(len(m.globals)) && m.globals[page] != nil {
		return m.globals[page][index%globalsPerPage]
	}
	return nil
}

func (m *machine) globalView(user *ir.Op, g *global) (*view, error) {
	page, place := g.index/globalsPerPage, g.index%globalsPerPage
	if m.globals = extend(m.globals, page+1); m.globals[page] == nil {
		m.globals[page] = new([globalsPerPage]*view)
	}
	if m.globals[page][place] == nil {
		v, err := m.instantiate(user, g)
		if err != nil {
			return nil, err
		}
		v.buffer.allocated, m.globals[page][place] = g.op, v
	}
	return m.globals[page][place], nil
}

func (m *machine) instantiate(user *ir.Op, g *global) (*view, error) {
	if g.table != nil {
		return m.initialize(user, g.tableType, g.table, inConstant)
	}
	info := memref.GlobalOf(g.op)
	if info.Initial == nil || m.compileTime && !info.Constant {
		elem, _ := elementOf(m.program.c.Target(), info.Type.Elem())
		v := &view{buffer: &buffer{storage: atRunTime}, elem: elem, sizes: info.Type.Shape()}
		if v.strides, v.offset, _ = info.Type.Strides(); v.strides == nil {
			v.strides = rowMajor(v.sizes)
		}
		return v.prepare(), m.checkLocation(user, info.Type)
	}
	where := inGlobal
	if info.Constant {
		where = inConstant
	}
	initial, dense := info.Initial.(*ir.DenseElementsAttr)
	switch elements := info.Initial.(type) {
	case *ir.DenseResourceAttr:
		initial, dense = elements.Elements(m.program.c, g.op)
	case *ir.SparseElementsAttr:
		if values, ok := elements.Values().(*ir.DenseElementsAttr); ok {
			return m.scatter(user, info.Type, elements.Entries(), values, where)
		}
	}
	if !dense && info.Initial != ir.Present {
		return nil, user.Errorf(diag.UnsupportedOp, "cannot evaluate a use of %s, whose contents are not numbers held in its file", g.op.Describe())
	}
	if m.tentative && info.Constant && dense {
		if v := lend(m.program.c.Target(), info.Type, initial); v != nil {
			return v, nil
		}
	}
	return m.initialize(user, info.Type, initial, where)
}

// lend returns a view of a constant's own bytes, or nil unless they lie as they would in memory.
// The folder makes many short runs, and each would otherwise copy, and pay for, all of a table.
func lend(target ir.Target, t *ir.MemRefType, elements *ir.DenseElementsAttr) *view {
	elem, ok := elementOf(target, t.Elem())
	data := elements.Bytes()
	if !ok || t.Layout() != nil || t.MemorySpace() != nil || ir.PackedSize(t.Elem()) != int(elem.size) || product(count(t.Shape()), elem.size) != uint64(len(data)) {
		return nil
	}
	b := &buffer{data: data, size: uint64(len(data)), storage: inConstant}
	return (&view{buffer: b, elem: elem, sizes: t.Shape(), strides: rowMajor(t.Shape())}).prepare()
}

// scatter is initialize for elements that are zero except at some entries.
func (m *machine) scatter(op *ir.Op, t *ir.MemRefType, entries []ir.SparseEntry, values *ir.DenseElementsAttr, where storage) (*view, error) {
	c := m.program.c
	zeros := c.DenseElementsAttr(c.TensorType(t.Shape(), t.Elem(), nil), make([]byte, ir.PackedSize(t.Elem())))
	v, err := m.initialize(op, t, zeros, where)
	if err != nil {
		return nil, err
	}
	return v, v.putEntries(op, entries, values)
}

func (v *view) putEntries(op *ir.Op, entries []ir.SparseEntry, values *ir.DenseElementsAttr) (err error) {
	indices := make([]int64, len(v.sizes))
	for i := 0; i < len(entries) && err == nil; i++ {
		err = v.put(op, v.indicesOf(indices, int64(entries[i].Place)), values, entries[i].Value)
	}
	return err
}

// indicesOf fills in, and returns, the indices of the element at a place in row-major order.
func (v *view) indicesOf(indices []int64, place int64) []int64 {
	for dim, size := range slices.Backward(v.sizes) {
		indices[dim], place = place%size, place/size
	}
	return indices
}

// initialize allocates a buffer of static shape, and fills it unless elements is nil.
func (m *machine) initialize(op *ir.Op, t *ir.MemRefType, elements *ir.DenseElementsAttr, where storage) (*view, error) {
	v, err := m.allocate(op, t, t.Shape(), where)
	if err == nil && elements != nil {
		err = m.fill(op, v, elements)
	}
	return v, err
}

// fill writes dense elements to a fresh view of their shape.
func (m *machine) fill(op *ir.Op, v *view, elements *ir.DenseElementsAttr) error {
	b, packed := v.buffer, elements.Bytes()
	if v.offset == 0 && v.denseFrom() == 0 && ir.PackedSize(elements.Shaped().Elem()) == int(v.elem.size) {
		spread(b.data, packed)
		b.defined, b.undefined = nil, 0
		return nil
	}
	next := -1
	return m.traverse(v.sizes, func(indices []int64) error {
		next++
		return v.put(op, indices, elements, next)
	})
}

// put writes one of some dense elements at indices.
func (v *view) put(op *ir.Op, indices []int64, elements *ir.DenseElementsAttr, which int) error {
	at, err := v.locate(op, indices, v.elem.size)
	field := v.elem.field()
	fields := v.elem.size / field.size
	for i := uint64(0); i < fields && err == nil; i++ {
		v.buffer.write(at+i*field.size, field, scalarValue(elements.At(which*int(fields)+int(i)), field.width))
	}
	return err
}
