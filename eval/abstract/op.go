package abstract

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

// block runs a block up to its last op, and reports whether control gets there.
func (m *machine) block(block *ir.Block, s state) bool {
	if !s.live {
		m.live = false
		return false
	}
	m.enter(block, s)
	for op := block.First(); op != nil && m.live; op = op.Next() {
		if m.step(); m.live {
			m.visit(op)
		}
		if m.failures && m.live {
			m.survive(op)
		}
	}
	return m.live
}

func (m *machine) visit(op *ir.Op) {
	switch def := op.Def(); {
	case def.Compute != nil:
		m.compute(op)
	case def.Has(ir.ConstantLike):
		*m.value(op.Result(0)) = constant(op.Property(0), op.Result(0).Type())
	case m.boxes != nil && m.visitBoxes(op):
	case len(op.Regions()) > 0:
		if m.visitHolder(op); m.live && op.NumResults() > 0 {
			m.evaluate(op, nil)
		}
	default:
		m.visitLeaf(op)
	}
}

func (m *machine) visitHolder(op *ir.Op) {
	switch op.Def() {
	case scf.If:
		m.ifElse(op, func(holds ranges.Range) { m.branchOn(op, holds) })
	case scf.IndexSwitch:
		m.indexSwitch(op)
	case scf.ExecuteRegion:
		m.resume(op, m.region(op.Region(0), state{path: m.path}))
	case memref.AllocaScope:
		m.resume(op, m.scoped(op.Region(0), state{path: m.path}))
	case fail.Try:
		m.try(op)
	case scf.For:
		m.forLoop(op)
	case scf.While:
		m.whileLoop(op)
	case scf.Parallel, scf.Forall:
		m.grid(op, m.scfGrid(op))
	case tensor.Generate, tensor.Pad:
		m.tabulate(op)
	case comptime.Eval:
		m.skipCalls(op)
		m.forgetResults(op)
	case memref.GenericAtomicRMW:
		if op.NumOperands()-1 == typeOf(op.Operand(0)).Rank() { // MLIR lets any number of indices pass
			m.checkAccess(op, 0, m.indicesFrom(op, 1))
		}
		m.opaque(op)
	default:
		if !m.visitAffine(op) {
			m.opaque(op)
		}
	}
}

func (m *machine) visitLeaf(op *ir.Op) {
	switch op.Def() {
	case arith.Select:
		if m.choose(op); tensor.IsElementwise(op) {
			m.elementwise(op)
		}
	case memref.Load:
		m.load(op, m.indicesFrom(op, 1))
	case memref.Store:
		m.store(op, m.indicesFrom(op, 2))
	case scf.Yield:
	case function.Call:
		m.call(op)
	case function.Return, memref.AllocaScopeReturn:
		m.checkEscapes(op)
	case cf.Assert:
		m.assert(op)
	case comptime.Assert:
		if m.frame.site == nil {
			m.found.assertions = append(m.found.assertions, assertion{op, m.operand(op, 0).Range})
		}
	case prim.RequireOp:
		m.require(op)
	default:
		if !m.visitMemory(op) && !m.visitAffine(op) && !m.visitTensor(op) && !m.expand(op) {
			if m.forgetResults(op); !op.Def().Has(ir.Terminator) && op.Def().Effects != ir.Pure {
				m.leak = nil
			}
		}
	}
}

// forgetResults knows nothing of them, but for the buffer that they view.
func (m *machine) forgetResults(op *ir.Op) {
	for i := range op.NumResults() {
		result := op.Result(i)
		if *m.value(result) = unknown(result.Type()); isMemRef(result) {
			m.value(result).view = m.viewOf(result)
			m.identify(result)
		}
	}
}

// opaque passes an op that may run its regions at any time, any number of times, on any arguments.
func (m *machine) opaque(op *ir.Op) {
	before := m.path
	switch {
	case op.Has(ir.IsolatedFromAbove):
	case op.Has(ir.GraphRegions) || !op.Def().Registered():
		m.skip(op) // a use may come before its definition there
	case op.Has(ir.SealedRegions):
		m.skip(op) // what an op means alone does not hold there
	default:
		for _, region := range op.Regions() {
			if m.path = before; !region.Empty() {
				m.witnessed = false
				m.region(region, m.unknowns(region.Entry().Args()))
			}
		}
	}
	m.path, m.leak = before, nil
	m.forgetResults(op)
}

// skip assumes the worst of the calls and assertions within op.
func (m *machine) skip(op *ir.Op) {
	for nested := range op.Children() {
		switch def := nested.Def(); {
		case def == function.Call || def == comptime.Eval:
			m.skipCalls(nested)
		case def == comptime.Assert && m.frame.site == nil:
			m.found.assertions = append(m.found.assertions, assertion{nested, ranges.Full(1)})
		case !def.Has(ir.IsolatedFromAbove):
			m.skip(nested)
		}
	}
}

// skipCalls records op and the calls within it as passing anything.
func (m *machine) skipCalls(op *ir.Op) {
	if !m.calls {
		return
	}
	for nested := range op.Walk() {
		if nested.Def() == function.Call {
			m.noteCall(nested, state{values: m.unknowns(nested.Operands()).values})
		}
	}
}
