package abstract

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

// checkAlive reports whether the memory of an operand may still be there.
func (m *machine) checkAlive(op *ir.Op, operand int) bool {
	b := m.operand(op, operand).view.memory()
	if b.isVague() {
		m.doubts++
	}
	if b == nil {
		return true
	}
	if b.scope != nil && b.scope.end != nil {
		m.report(op, diag.UseAfterFree, "stack memory is used after its scope has ended").about(b).note(b.scope.end, "its scope is this one")
		return false
	}
	if by := m.freed.find(b); by != nil {
		m.report(op, diag.UseAfterFree, "memory is used after it was freed").about(b).note(by, "it was freed here")
		return false
	}
	if b.released {
		m.doubts++
	}
	return true
}

func (m *machine) checkWritable(op *ir.Op, operand int) {
	if b := m.operand(op, operand).view.memory(); b != nil && b.kind == constantMemory {
		m.report(op, diag.ConstantWrite, "a constant is written").about(b)
	}
}

func (m *machine) free(op *ir.Op) {
	b := m.operand(op, 0).view.memory()
	if b.isVague() || b.released || m.loops > 0 {
		m.doubts++
	}
	if m.sensitive, m.leak = true, nil; !m.faults || b == nil {
		return
	}
	switch by := m.freed.find(b); {
	case b.kind != anyMemory:
		m.report(op, diag.InvalidFree, "memory is freed that is not on the heap").about(b)
	case by != nil:
		m.report(op, diag.DoubleFree, "memory is freed twice").about(b).note(by, "it was first freed here")
	default:
		m.freed = m.freed.with(b, m.written(op))
	}
}

// checkEscapes looks at what a terminator takes out of an allocation scope.
func (m *machine) checkEscapes(op *ir.Op) {
	if !m.faults || m.frame.scope == nil || m.expanding() {
		return
	}
	for i := range op.NumOperands() {
		b := m.operand(op, i).view.memory()
		if b != nil && b.scope == m.frame.scope {
			m.report(op, diag.UseAfterFree, "stack memory is returned from the scope that frees it; allocate it with memref.alloc").about(b)
		} else if b.isVague() && isMemRef(op.Operand(i)) {
			m.doubts++
		}
	}
}

// checkLeak looks at a store of one memref into another.
func (m *machine) checkLeak(op *ir.Op) {
	stored, holder := m.operand(op, 0).view.memory(), m.operand(op, 1).view.memory()
	m.sensitive, m.leak = true, nil
	if stored.isVague() || stored.kind == stackMemory {
		m.doubts++
	}
	if stored != nil && stored.kind == stackMemory && holder != nil && (holder.given || holder.kind == globalMemory) && m.loops == 0 {
		m.leak = m.fault(op, diag.UseAfterFree, "stack memory is stored where it can only be read once it is freed; allocate it with memref.alloc").about(stored)
	}
}

func (m *machine) checkCopy(op *ir.Op) {
	source, target := op.Operand(0), op.Operand(1)
	m.leak = nil
	if !m.faults || !m.checkAlive(op, 0) || !m.checkAlive(op, 1) || !typeOf(source).Ranked() || !typeOf(target).Ranked() {
		return
	}
	m.sensitive = m.sensitive || !typeOf(source).Static() || !typeOf(target).Static()
	writes := true
	for dim := range typeOf(source).Rank() {
		from, to := m.size(source, dim), m.size(target, dim)
		if from.Meet(to).IsEmpty() {
			m.report(op, diag.ShapeMismatch, "dimension %d has size %v in the source, but %v in the target", dim, from, to)
			return
		}
		writes = writes && to.Meet(m.index(0)).IsEmpty()
	}
	if writes {
		m.checkWritable(op, 1)
	}
}

// checkCast reports whether a memref or a tensor of the given sizes may have the type of op's result.
func (m *machine) checkCast(op *ir.Op, sizes []ranges.Range) bool {
	t := typeOf(op.Result(0))
	m.sensitive = true
	if len(sizes) != t.Rank() {
		m.report(op, diag.ShapeMismatch, "a value of rank %d is cast to %v", len(sizes), t)
		return false
	}
	for dim, want := range t.Shape() {
		if want != ir.Dynamic && sizes[dim].Meet(m.index(want)).IsEmpty() {
			m.report(op, diag.ShapeMismatch, "a value whose dimension %d has size %v is cast to %v", dim, sizes[dim], t)
			return false
		}
	}
	return true
}
