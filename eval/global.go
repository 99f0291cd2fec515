package eval

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/ir"
)

// global is a memref.global. Each evaluation has its own copy, which the first op to ask for it pays for.
type global struct {
	op *ir.Op
	// index is the copy's place in machine.globals.
	index int
}

func (m *machine) getGlobal(s *step) error {
	m.globals = extend(m.globals, s.global.index+1)
	slot := &m.globals[s.global.index]
	if *slot == nil {
		v, err := m.instantiate(s.op, s.global.op)
		if err != nil {
			return err
		}
		*slot = v
	}
	m.set(s.out[0], value{object: *slot})
	return nil
}

func (m *machine) instantiate(user, definition *ir.Op) (*view, error) {
	info := memref.GlobalOf(definition)
	if info.Initial == nil {
		return nil, user.Errorf(diag.NeedsRuntimeValue, "cannot evaluate a use of %s, whose contents are defined elsewhere", definition.Describe()).
			Notef(definition.Pos(), "it is declared here")
	}
	initial, dense := info.Initial.(*ir.DenseElementsAttr)
	if resource, ok := info.Initial.(*ir.DenseResourceAttr); ok {
		initial, dense = resource.Elements(m.program.c, definition)
	}
	if !dense && info.Initial != ir.Present {
		return nil, user.Errorf(diag.UnsupportedOp, "cannot evaluate a use of %s, whose contents are not dense elements held in its file", definition.Describe())
	}
	where := inGlobal
	if info.Constant {
		where = inConstant
	}
	v, err := m.allocate(user, info.Type, info.Type.Shape(), where)
	if err != nil {
		return nil, err
	}
	v.buffer.allocated = definition
	if dense {
		err = m.fill(user, v, initial)
	}
	return v, err
}

// fill writes dense elements to a fresh view of their shape.
func (m *machine) fill(op *ir.Op, v *view, elements *ir.DenseElementsAttr) error {
	b, packed := v.buffer, elements.Bytes()
	if v.offset == 0 && v.denseFrom() == 0 && ir.PackedSize(elements.Shaped().Elem()) == int(v.elem.size) {
		// Doubling what is there spreads a splat.
		for done := copy(b.data, packed); done < len(b.data); {
			done += copy(b.data[done:], b.data[:done])
		}
		b.defined, b.undefined = nil, 0
		return nil
	}
	next := 0
	return m.traverse(v.sizes, func(indices []int64) error {
		at, err := v.locate(op, indices, v.elem.size)
		if err == nil {
			b.write(at, v.elem, scalarValue(elements.At(next), v.elem.width))
			next++
		}
		return err
	})
}
