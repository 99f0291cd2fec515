package abstract

import (
	"math"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/num/ranges"
)

func (m *machine) indicesFrom(op *ir.Op, first int) []value {
	m.indices = m.indices[:0]
	for i := first; i < op.NumOperands(); i++ {
		m.indices = append(m.indices, *m.operand(op, i))
	}
	return m.indices
}

// checkAccess reports whether faults are sought, and an element of an operand may be there.
func (m *machine) checkAccess(op *ir.Op, operand int, indices []value) bool {
	return m.faults && m.checkAlive(op, operand) && m.checkIndices(op, operand, indices)
}

func (m *machine) store(op *ir.Op, indices []value) {
	if m.checkAccess(op, 1, indices) {
		m.checkWritable(op, 1)
	}
	if m.faults && isMemRef(op.Operand(0)) {
		m.checkLeak(op)
	}
}

func (m *machine) load(op *ir.Op, indices []value) {
	m.checkAccess(op, 0, indices)
	m.lookUp(op, indices)
}

// lookUp gives op's result an element of its first operand.
func (m *machine) lookUp(op *ir.Op, indices []value) {
	result, known := op.Result(0), m.operand(op, 0).view
	loaded := unknown(result.Type())
	if isMemRef(result) {
		m.leak = nil
		m.define(result, loaded)
		return
	}
	if known == nil || known.elements == nil || loaded.Width() == 0 || known.elements.Len() == 0 {
		*m.value(result) = loaded
		return
	}
	if at, ok := position(indices, known.elements.Shaped().Shape()); ok {
		loaded.Range = ranges.Constant(loaded.Width(), known.elements.At(at))
	} else {
		loaded.Range = m.anyElement(known.elements, loaded.Width())
	}
	m.define(result, loaded)
}

// position is that of the element at some indices, if it is known and within the shape.
func position(indices []value, shape []int64) (int, bool) {
	var at int64
	if len(shape) != len(indices) {
		return 0, false
	}
	for dim, size := range shape {
		i, ok := exactIndex(indices[dim].Range)
		if !ok || i < 0 || i >= size {
			return 0, false
		}
		at = at*size + i
	}
	return int(at), true
}

func (m *machine) anyElement(elements *ir.DenseElementsAttr, width int) ranges.Range {
	all, ok := m.tables[elements]
	if !ok {
		all = ranges.Constant(width, elements.At(0))
		for i := 1; i < elements.Len() && !elements.Splat() && !all.IsFull(); i++ {
			if n := elements.At(i); !all.Contains(n) {
				all = all.Join(ranges.Constant(width, n))
			}
		}
		m.tables[elements] = all
	}
	return all
}

// checkIndices reports whether indices may all be within the bounds of an operand.
func (m *machine) checkIndices(op *ir.Op, operand int, indices []value) bool {
	source, direct := op.Operand(operand), op.Def() == memref.Load || op.Def() == memref.Store || op.Def() == tensor.Extract || op.Def() == tensor.Insert
	for dim := range typeOf(source).Rank() {
		i, size := indices[dim].Range, m.size(source, dim)
		least, most, _ := i.Unsigned()
		switch smallest, largest, _ := size.Unsigned(); {
		case most < smallest:
		case least >= largest:
			m.report(op, diag.OutOfBounds, "the index is %v, but dimension %d has size %v", i, dim, size).about(m.value(source).view.memory())
			return false
		case direct && m.reachesSize(op.Operand(operand+1+dim), source, dim):
			m.report(op, diag.OutOfBounds, "the index reaches the size of dimension %d, which is one past its end", dim).about(m.value(source).view.memory())
			return false
		case size != m.anySize || startsBelowZero(i):
			m.doubts++
		default:
			m.sensitive = true
		}
	}
	return true
}

// startsBelowZero tells an index that may be negative from one of which nothing is known.
func startsBelowZero(i ranges.Range) bool {
	least, _, _ := i.Signed()
	return math.MinInt64/2 < least && least < 0
}

// reachesSize reports whether v is at least the size of a dimension, now or on the last trip of its loop.
func (m *machine) reachesSize(v, source *ir.Value, dim int) bool {
	v, beyond := splitOffset(v)
	// A variable that is a constant stands for one trip only, which may take a way of its own.
	if loop := v.Block().Region().Owner(); loop.Def() == scf.For && v == loop.Region(0).Entry().Args()[0] &&
		!m.value(v).isConstant() && m.operand(loop, 2).Range == m.index(1) {
		upper, more := splitOffset(loop.Operand(1))
		v, beyond = upper, beyond+more-1
	}
	return beyond >= 0 && isSize(v, source, dim)
}

// splitOffset takes an index apart into a value and a modest constant that is added to that.
func splitOffset(v *ir.Value) (*ir.Value, int64) {
	operation, ok := integerOperation(v)
	if sum := v.Op(); ok && (operation.Kind == num.Add || operation.Kind == num.Sub) {
		if n, ok := sum.Operand(1).Constant().(*ir.IntegerAttr); ok && isModest(n.Int64()) {
			if operation.Kind == num.Sub {
				return sum.Operand(0), -n.Int64()
			}
			return sum.Operand(0), n.Int64()
		}
	}
	return v, 0
}

// isSize reports whether v is by definition the size of a dimension.
func isSize(v, source *ir.Value, dim int) bool {
	if op := v.Op(); op != nil && (op.Def() == memref.Dim || op.Def() == tensor.Dim) && op.Operand(0) == source {
		n, ok := op.Operand(1).Constant().(*ir.IntegerAttr)
		return ok && n.Int64() == int64(dim)
	}
	if !isMemRef(source) {
		size, ok := extent.SizeOf(source, int64(dim))
		return ok && size.Value == v
	}
	op, shape := source.Op(), typeOf(source).Shape()
	if op == nil || op.Def() != memref.Alloc && op.Def() != memref.Alloca || shape[dim] != ir.Dynamic {
		return false
	}
	operand := 0
	for _, size := range shape[:dim] {
		if size == ir.Dynamic {
			operand++
		}
	}
	return op.Operand(operand) == v
}
