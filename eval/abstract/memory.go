package abstract

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

func typeOf(v *ir.Value) ir.ShapedType { return v.Type().(ir.ShapedType) }

func (m *machine) size(v *ir.Value, dim int) ranges.Range {
	return m.sizeOfView(m.value(v).view, typeOf(v), dim)
}

// visitMemory reports whether op is a primitive on memrefs.
func (m *machine) visitMemory(op *ir.Op) bool {
	switch op.Def() {
	case memref.Alloc, memref.Alloca:
		m.allocate(op)
	case memref.Dealloc:
		m.free(op)
	case memref.Copy:
		m.checkCopy(op)
	case memref.GetGlobal:
		m.getGlobal(op)
	case memref.Cast:
		m.cast(op)
	case memref.Dim:
		m.dim(op)
	case memref.ExtractStridedMetadata:
		m.forgetResults(op)
		for dim := range typeOf(op.Operand(0)).Rank() {
			m.define(op.Result(2+dim), value{Range: m.size(op.Operand(0), dim)})
		}
	case memref.ReinterpretCast:
		sizes := m.fillGaps(typeOf(op.Result(0)).Shape(), m.dynamicSizes(op))
		*m.value(op.Result(0)) = value{view: &view{buffer: m.operand(op, 0).view.memory(), sizes: m.checkSizes(op, sizes)}}
	default:
		return false
	}
	return true
}

// dynamicSizes returns what a memref.reinterpret_cast gives the dynamic dimensions of its result.
func (m *machine) dynamicSizes(op *ir.Op) (dynamic []value) {
	_, sizes, _ := memref.ViewArgs(op)
	for dim, n := range typeOf(op.Result(0)).Shape() {
		switch size := sizes[dim]; {
		case n != ir.Dynamic:
		case size.Value != nil:
			dynamic = append(dynamic, *m.value(size.Value))
		default:
			dynamic = append(dynamic, value{Range: m.index(size.Static)})
		}
	}
	return dynamic
}

// viewOf returns a view of the one buffer that v, the result of an op without regions, must refer to.
func (m *machine) viewOf(v *ir.Value) *view {
	op := v.Op()
	if !m.faults || op.Def().Trace == nil || len(op.Regions()) > 0 {
		return nil
	}
	var sources []*ir.Value
	if op.Def().Trace(v, m.symbols, func(source *ir.Value) { sources = append(sources, source) }) != ir.PassedMemory || len(sources) != 1 {
		return nil
	}
	return m.value(sources[0]).view.withoutSizes()
}

func (m *machine) allocate(op *ir.Op) {
	t, known := typeOf(op.Result(0)), new(view)
	if !t.Static() {
		known.sizes = m.checkSizes(op, m.fillGaps(t.Shape(), m.passing(op, op.OperandSpan(0)).values))
	}
	if m.faults {
		known.buffer = &buffer{origin: m.written(op)}
	}
	if m.faults && op.Def() == memref.Alloca {
		if m.frame.scope == nil {
			m.frame.scope = new(scope)
		}
		known.buffer.kind, known.buffer.scope = stackMemory, m.frame.scope
	}
	*m.value(op.Result(0)) = value{view: known}
}

// checkSizes returns what sizes can be in a run that gets past op.
func (m *machine) checkSizes(op *ir.Op, sizes []value) []ranges.Range {
	all := rangesOf(sizes)
	for dim, size := range all {
		if all[dim] = size.Meet(m.anySize); all[dim].IsEmpty() {
			m.report(op, diag.NegativeSize, "the size of dimension %d is %v, which is negative", dim, size)
			all[dim] = m.anySize
		} else if all[dim] != size {
			m.doubts++
		}
	}
	return all
}

func (m *machine) getGlobal(op *ir.Op) {
	known := &view{buffer: &buffer{kind: globalMemory, origin: op}}
	if global := m.symbols.Resolve(op, memref.GlobalName(op)); global != nil && global.Def() == memref.Global {
		if info := memref.GlobalOf(global); info.Constant {
			known.buffer.kind = constantMemory
			known.elements, _ = info.Initial.(*ir.DenseElementsAttr)
		}
	}
	*m.value(op.Result(0)) = value{view: known}
}

func (m *machine) cast(op *ir.Op) {
	source, from, to := op.Operand(0), typeOf(op.Operand(0)), typeOf(op.Result(0))
	var known view
	if v := m.value(source).view; v != nil {
		known = *v
	}
	if from.Ranked() {
		known.sizes = make([]ranges.Range, from.Rank())
		for dim := range known.sizes {
			known.sizes[dim] = m.size(source, dim)
		}
	}
	if to.Ranked() && known.sizes != nil && !m.checkCast(op, known.sizes) {
		known.sizes, known.elements = nil, nil
	}
	*m.value(op.Result(0)) = value{view: &known}
}

func (m *machine) dim(op *ir.Op) {
	source, size := op.Operand(0), value{Range: m.anySize}
	dim, isKnown := exactIndex(m.operand(op, 1).Range)
	switch t := typeOf(source); {
	case !isKnown || !t.Ranked():
	case dim < 0 || dim >= int64(t.Rank()):
		m.report(op, diag.OutOfBounds, "there is no dimension %d in %v", dim, t)
	default:
		size = value{Range: m.size(source, int(dim)), chosenBy: m.value(source).chosenBy}
	}
	m.define(op.Result(0), size)
}

func exactIndex(r ranges.Range) (int64, bool) {
	least, most, ok := r.Signed()
	return least, ok && least == most
}
