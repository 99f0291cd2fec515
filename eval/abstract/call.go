package abstract

import (
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/ir"
)

// deepestCall is how many frames the machine follows calls through.
const deepestCall = 32

func (m *machine) call(op *ir.Op) {
	entry := m.passing(op, operandsFrom(op, 0))
	callee := m.noteCall(op, entry)
	if callee == nil {
		m.leak = nil
		m.forgetResults(op)
		return
	}
	if m.evaluate(op, entry.values) {
		return
	}
	if m.affords(callee) {
		m.revisits++
		left := m.inFrame(callee.Region(0), entry, &site{op: op, outer: m.frame.site})
		m.revisits--
		m.resume(op, left)
		return
	}
	for i := range entry.values {
		if b := entry.values[i].view.memory(); b != nil && (b.released || b.kind == constantMemory || b.scope != nil && b.scope.end != nil) {
			m.doubts++
		}
	}
	m.leak = nil
	if m.forgetResults(op); m.options.Results != nil {
		for i, r := range m.options.Results(callee) {
			m.define(op.Result(i), within(r, op.Result(i).Type()))
		}
	}
}

// affords reports whether the machine is to go into a function.
func (m *machine) affords(callee *ir.Op) bool {
	return m.follows && m.frame.depth < deepestCall && uint64(m.frame.depth)+1 < m.quotas.Depth &&
		hasBody(callee) && callee.Region(0).Unit().NumOps() <= m.spare
}

// noteCall returns the callee, or nil if it is not to be found.
func (m *machine) noteCall(op *ir.Op, entry state) *ir.Op {
	callee := m.symbols.Resolve(op, function.Callee(op))
	if callee == nil || callee.Def() != function.Func {
		return nil
	}
	if m.calls && m.frame.site == nil {
		m.found.calls = append(m.found.calls, call{op, callee, entry.values, entry.witnessed})
	}
	return callee
}

func hasBody(fn *ir.Op) bool { return !fn.Region(0).Empty() }

// inFrame runs a region that has values of its own.
func (m *machine) inFrame(body *ir.Region, entry state, at *site) state {
	outer := m.frame
	m.frame = frame{values: m.registersFor(body, outer.depth+1), depth: outer.depth + 1, site: at}
	left := m.scoped(body, entry)
	m.frame = outer
	return left
}

// evaluate offers a call or an op with regions to the bytecode interpreter, and reports whether that gave its results.
func (m *machine) evaluate(op *ir.Op, arguments []value) bool {
	if m.options.Evaluate == nil || m.expanding() {
		return false
	}
	var constants []ir.Attr
	for i := range arguments {
		n, ok := arguments[i].Constant()
		if !ok {
			constants = nil
			break
		}
		constants = append(constants, m.c.NumberAttr(op.Operand(i).Type(), n))
	}
	results := m.options.Evaluate(op, constants)
	for i, result := range results {
		known := constant(result, op.Result(i).Type())
		if elements, ok := result.(*ir.DenseElementsAttr); ok && isMemRef(op.Result(i)) {
			known.view = &view{elements: elements, sizes: rangesOf(m.fillGaps(elements.Shaped().Shape(), nil))}
		}
		m.define(op.Result(i), known)
	}
	return results != nil
}
