package eval

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// view returns a memref operand.
func (m *machine) view(s *step, v *variable) (*view, error) {
	got, err := m.decisive(s, v, "is used as a memref")
	if err != nil {
		return nil, err
	}
	return got.object.(*view), nil
}

// accessible returns a memref operand whose elements may be read, and written too if asked.
func (m *machine) accessible(s *step, operand *variable, writes bool) (*view, error) {
	v, err := m.view(s, operand)
	if err != nil {
		return nil, err
	}
	return v, m.checkAccess(s.op, v, writes)
}

func (m *machine) checkAccess(op *ir.Op, v *view, writes bool) error {
	return m.checkBuffer(op, v.buffer, writes)
}

func (m *machine) checkBuffer(op *ir.Op, b *buffer, writes bool) error {
	switch {
	case b.storage == atRunTime, writes && m.compileTime && b.storage == inConstant:
		return m.refuseAccess(op, b, writes)
	case b.freed != nil:
		return b.fault(op, diag.UseAfterFree, "memory is used after it was freed")
	case writes && b.storage == inConstant:
		return b.fault(op, diag.ConstantWrite, "the constant memory of %s is written", b.allocated.Describe())
	}
	return nil
}

// element finds what a memref and its indices refer to.
func (m *machine) element(s *step, operands []*variable, writes bool) (*view, uint64, error) {
	v, err := m.accessible(s, operands[0], writes)
	if err != nil {
		return nil, 0, err
	}
	indices := make([]int64, 0, 8)
	for _, operand := range operands[1:] {
		index, err := m.decisive(s, operand, "is an index")
		if err != nil {
			return nil, 0, err
		}
		indices = append(indices, m.signed(index))
	}
	at, err := v.locate(s.op, indices, v.elem.size)
	return v, at, err
}

func (m *machine) load(s *step) error {
	v, at, err := m.element(s, s.in, false)
	if err != nil {
		return err
	}
	return m.readElement(s, v, at)
}

func (m *machine) store(s *step) error {
	v, at, err := m.element(s, s.in[1:], true)
	if err != nil {
		return err
	}
	return m.writeElement(s, v, at, s.in[:1])
}

func (m *machine) copy(s *step) error {
	from, err := m.accessible(s, s.in[0], false)
	if err != nil {
		return err
	}
	to, err := m.accessible(s, s.in[1], true)
	if err != nil {
		return err
	}
	if !slices.Equal(from.sizes, to.sizes) {
		return s.op.Errorf(diag.ShapeMismatch, "%s is copied to %s, but the shapes must be equal", from.show(s.in[0].typ), to.show(s.in[1].typ))
	}
	if count(from.sizes) == 0 {
		return nil
	}
	if err := m.payBytes(s.op, from.bytes()); err != nil {
		return err
	}
	return m.copyView(s.op, to, from)
}

// copyView takes live views that have the same sizes, and are not empty.
func (m *machine) copyView(op *ir.Op, to, from *view) error {
	outer := max(from.denseFrom(), to.denseFrom())
	run := product(count(from.sizes[outer:]), from.elem.size)
	return m.traverse(from.sizes[:outer], func(indices []int64) error {
		source, err := from.locate(op, indices, run)
		if err != nil {
			return err
		}
		target, err := to.locate(op, indices, run)
		if err == nil {
			to.buffer.copyFrom(target, from.buffer, source, run, from.elem)
		}
		return err
	})
}

// traverse visits every tuple of indices below sizes, in row-major order. It can be cancelled.
func (m *machine) traverse(sizes []int64, visit func(indices []int64) error) error {
	if count(sizes) == 0 {
		return nil
	}
	indices := make([]int64, len(sizes))
	for {
		if m.traversed += len(indices); m.traversed >= stepsPerPoll {
			if m.traversed = 0; m.ctx.Err() != nil {
				return m.ctx.Err()
			}
		}
		if err := visit(indices); err != nil {
			return err
		}
		i := len(sizes) - 1
		for ; i >= 0 && indices[i] == sizes[i]-1; i-- {
			indices[i] = 0
		}
		if i < 0 {
			return nil
		}
		indices[i]++
	}
}
