package emit

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/complex"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/dialect/vector"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/internal/emit/passing"
	"github.com/assay/assay/ir"
)

// body builds one LLVM function: a translation of a func.func, or a helper.
type body struct {
	*worker
	*llvm.Builder

	// calledAs is nil unless the function follows the C ABI.
	calledAs *passing.Call

	flow    *ir.Flow
	targets []target // by rank in flow
	stack   *stackFacts
	// descriptors are the slots that hold those of unranked memrefs on the heap.
	descriptors []llvm.Value
	// places has the node of each op's location, if the function has line tables.
	places map[*ir.Op]llvm.Node
}

func (w *worker) newBody(fn *llvm.Callee) *body {
	f := &body{worker: w, Builder: llvm.NewBuilder(fn)}
	f.Func.FuncAttrs = features(w.machine)
	return f
}

// translate emits the blocks that the entry reaches. Reverse postorder puts each value before its uses.
func (f *body) translate(region *ir.Region) {
	f.flow = ir.NewFlow(region)
	f.values.reset(region.Unit().NumValues())
	f.Expect(region.Unit().NumOps())
	f.prepareTargets()
	for rank, block := range f.flow.Order {
		if f.Start(&f.targets[rank].block); rank == 0 {
			f.receive(block.Args())
		}
		for _, arg := range block.Args() {
			f.standIn(arg)
		}
		if f.targets[rank].merges {
			f.copyDescriptors(block)
		}
		for op := range block.Ops() {
			f.op(op)
		}
	}
	if len(f.descriptors) > 0 {
		f.BeforeReturns(f.freeDescriptors)
	}
}

func (f *body) op(op *ir.Op) {
	if f.places != nil {
		f.Locate(f.places[op])
	}
	if rule := ruleFor(op); rule == nil {
		f.refuse(op, "%s", whyUnknown(op))
	} else if f.hasLayouts(op) {
		rule(f, op)
	}
	for i := range op.NumResults() {
		f.standIn(op.Result(i))
	}
}

func whyUnknown(op *ir.Op) string {
	switch {
	case !op.Def().Registered():
		return "its dialect is unknown"
	case vector.IsScalable(op):
		return scalableReason
	case op.Parent().Def() == memref.GenericAtomicRMW:
		return "the region of an atomic update must have no control flow"
	case op.Def().Expand != nil:
		return "it has no translation to LLVM IR for these types and attributes"
	default:
		return "it has no translation to LLVM IR"
	}
}

// hasLayouts reports a type that cannot be emitted at the op that first makes a value of one.
func (f *body) hasLayouts(op *ir.Op) bool {
	for i := range op.NumOperands() {
		if len(f.operand(op, i)) == 0 {
			return false
		}
	}
	for i := range op.NumResults() {
		if t := op.Result(i).Type(); f.layoutOf(t) == nil {
			f.refuseType(op, t)
			return false
		}
	}
	return true
}

const scalableReason = "only the processor that runs it knows the length of a scalable vector"

func (w *worker) refuseType(op *ir.Op, t ir.Type) {
	switch v, ok := t.(*ir.VectorType); {
	case ok && v.Scalable() != nil:
		w.refuse(op, scalableReason)
	case ok && w.layoutOf(v.Elem()) != nil:
		w.refuse(op, "%v has more than %d lanes; use a tensor or a memref", t, mostLanes)
	default:
		w.refuse(op, "%v has no form in LLVM IR, where only numbers, vectors, functions and strided memrefs do", t)
	}
}

// ruleFor returns what emits a primitive op, or nil for any other.
func ruleFor(op *ir.Op) func(*body, *ir.Op) {
	def := op.Def()
	if def.Compute != nil {
		return (*body).computed
	}
	if def.Outlined != nil {
		return (*body).outlined
	}
	switch def {
	case arith.Constant:
		return (*body).constant
	case arith.Select:
		return (*body).choose
	case cf.Br, cf.CondBr, cf.Switch:
		return (*body).branch
	case cf.Assert:
		return (*body).assert
	case memref.Load:
		return (*body).load
	case memref.Store:
		return (*body).store
	case function.Call, function.CallIndirect:
		return (*body).call
	case function.Return:
		return (*body).ret
	case function.Constant:
		return (*body).functionValue
	case memref.Alloc, memref.Alloca:
		return (*body).allocate
	case memref.Dealloc:
		return (*body).deallocate
	case memref.Copy:
		return (*body).copy
	case memref.GetGlobal:
		return (*body).getGlobal
	case memref.Cast, memref.MemorySpaceCast:
		return (*body).cast
	case memref.Dim:
		return (*body).dim
	case memref.Rank:
		return (*body).rank
	case memref.ExtractStridedMetadata:
		return (*body).metadata
	case memref.ExtractAlignedPointerAsIndex:
		return (*body).alignedPointer
	case memref.ReinterpretCast:
		return (*body).reinterpret
	case memref.View:
		return (*body).view
	case memref.Reshape:
		return (*body).reshape
	case memref.AtomicRMW:
		return (*body).atomic
	case memref.GenericAtomicRMW:
		return (*body).genericAtomic
	case complex.Constant:
		return (*body).aggregateConstant
	case complex.Create:
		return (*body).create
	case complex.Re, complex.Im:
		return (*body).field
	case complex.Bitcast:
		return (*body).bitcastFields
	case ub.Poison:
		return (*body).poison
	case ub.Unreachable:
		return (*body).unreachable
	case prim.Freeze:
		return (*body).freeze
	case prim.StackMark:
		return (*body).stackMark
	case prim.StackRelease:
		return (*body).stackRelease
	}
	if rule := vectorRule(op); rule != nil {
		return rule
	}
	return memRule(def)
}

func (f *body) constant(op *ir.Op) {
	result := op.Result(0)
	if f.layoutOf(result.Type()).lane != nil {
		f.vectorConstant(op)
		return
	}
	bits, ok := ir.NumberOf(op.Property(0))
	if !ok {
		f.refuse(op, "a constant %v must be a memref.global", result.Type())
		return
	}
	l := f.layoutOf(result.Type())
	f.setConstant(result, &llvm.Number{Of: l.parts[0].typ, Bits: bits}, int(l.size/8))
}

func (f *body) choose(op *ir.Op) {
	cond, x, y := f.scalar(op, 0), f.operand(op, 1), f.operand(op, 2)
	f.setEach(op.Result(0), func(i int, _ *part) llvm.Value { return f.Select(cond, x[i], y[i]) })
}
