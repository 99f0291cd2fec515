package eval

import (
	"cmp"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/dialect/vector"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/ir"
)

// compiler turns one function into steps.
type compiler struct {
	copier
	code *code
	*registers
	// jumps are the steps whose targets are still the ranks of blocks.
	jumps []int32
	live  *liveness
	// fields says which field of an element a load or a store is for.
	fields map[*ir.Op]int
	// wholes has what each outlined op was before its aggregates were split.
	wholes map[*ir.Op]*ir.Op
	sites  []*hookSite
	// promoted has the register that stands for each of some stack buffers.
	promoted map[*ir.Value]*variable
	// recounts says which tensors and vectors gain or lose an owner on an edge.
	recounts map[edgeOf][]recount
}

func compile(p *Program, fn *ir.Op) *code {
	c := compiler{copier: copier{program: p}, code: &code{op: fn, runtime: p.isRuntime(fn)}}
	c.compile(c.copy(ir.NewBuilder(p.c), fn, nil, nil))
	if p.lowering != nil {
		c.code.op, c.code.written = cmp.Or(p.lowering.shownAs[fn], fn), p.lowering.signatures[fn]
	}
	return c.code
}

// compile takes a function that is the compiler's to change.
func (c *compiler) compile(fn *ir.Op) *code {
	c.code.measureFrame(fn)
	if c.program.lowering == nil {
		elaborate.InsertDrops(c.program.c, fn.Region(0), true)
	}
	return c.compileElaborated(fn)
}

// compileElaborated takes a function that has its drops.
func (c *compiler) compileElaborated(fn *ir.Op) *code {
	body, mayHaveHooks := fn.Region(0), Hook.InUse(c.program.c)
	if mayHaveHooks {
		c.extractHooks(body)
	}
	if elaborate.NewExpander(c.program.c, true).Expand(body); mayHaveHooks {
		c.extractHooks(body)
	}
	if c.program.lowering != nil {
		branchOnNull(c.program.c, body)
	}
	c.code.signature = function.Type(fn)
	if c.split(body); c.code.holdsShaped {
		c.recounts = countOwners(c.program.c, body)
	}

	c.registers = allocateRegisters(body)
	c.code.params = c.variables(body.Entry().Args())
	c.code.steps = make([]step, 0, c.expectedSteps())
	firstStep := make([]int32, len(c.flow.Order))
	for rank, block := range c.flow.Order {
		firstStep[rank] = int32(len(c.code.steps))
		for op := range block.Ops() {
			c.op(op)
		}
	}
	for _, jump := range c.jumps {
		target := &c.code.steps[jump].targets[0]
		*target = firstStep[*target]
	}
	c.code.numWords, c.code.numObjects = int(c.numWords), int(c.numObjects)
	translate(c.program.c.Target(), c.code)
	return c.code
}

// measureFrame counts the values of the function as written.
func (c *code) measureFrame(fn *ir.Op) {
	count := func(values []*ir.Value) {
		for _, v := range values {
			t, fields := v.Type(), 1
			if isAggregate(t) {
				t, fields = ir.Fields(t)[0], widthInValues(t)
			}
			scalar, _ := ir.NumType(t)
			c.frameBytes += bytesPerValue * max(1, uint64(fields*scalar.Width+63)/64)
			c.holdsWide = c.holdsWide || scalar.Width > 64 && bankOf(t) == inObject
			c.holdsShaped = c.holdsShaped || ir.IsShapedValue(t)
		}
	}
	for op := range fn.Walk() {
		count(op.Results())
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				count(block.Args())
			}
		}
	}
}

// expectedSteps allows for a move into every other block argument. Steps are large, so growing their slice is dear.
func (c *compiler) expectedSteps() int {
	n := c.numOps
	for _, block := range c.flow.Order {
		for _, to := range block.Successors() {
			n += 1 + (len(to.Args())+1)/2
		}
	}
	return n
}

// add appends a step, which stays in place only until the next is added.
func (c *compiler) add(op *ir.Op, kind stepKind, run func(*machine, *step) error) *step {
	index := int32(len(c.code.steps))
	c.code.steps = append(c.code.steps, step{kind: kind, run: run, op: op, code: c.code, index: index, at: onEdge})
	return &c.code.steps[index]
}

func (c *compiler) op(op *ir.Op) {
	s := c.add(op, stepUnsupported, (*machine).unsupported)
	s.at, s.in, s.out = c.position[op.ID()], c.variables(op.Operands()), c.variables(op.Results())
	c.program.noteWidth(len(s.in) + len(s.out))
	if !op.Synthetic() || c.code.runtime && (op.Def() == function.Call || op.Def() == function.CallIndirect) {
		s.cost.steps = 1
	}
	switch {
	case c.code.holdsShaped && c.shaped(s):
	case op.Def().Compute != nil:
		c.compute(s)
	case elaborate.IsOutlined(c.whole(op)):
		c.outlined(s)
	default:
		c.primitive(s)
	}
}

func (s *step) is(kind stepKind, run func(*machine, *step) error) { s.kind, s.run = kind, run }

// primitive chooses what a step does. One that it passes over stays unsupported.
func (c *compiler) primitive(s *step) {
	switch op := s.op; op.Def() {
	case arith.Constant:
		c.constant(s)
	case arith.Select:
		if own.KindOf(s.out[0].typ) == own.Owner {
			s.run = (*machine).refuseHandle
		} else if op.Operand(0).Type() == ir.I1 {
			s.is(stepSelect, (*machine).choose)
		}
	case cf.Br, cf.CondBr, cf.Switch:
		c.terminator(s)
	case cf.Assert, comptime.Assert:
		s.is(stepRequire, (*machine).assert)
	case function.Constant:
		s.is(stepLiteral, (*machine).loadLiteral)
		s.literal = c.program.routine(c.resolve(function.Callee(op)))
	case function.Call:
		callee := c.resolve(function.Callee(op))
		if awaited := c.program.awaitedBy(callee); awaited != nil && !givesMoreThanNumbers(awaited) {
			c.recall(s, c.program.source().region(awaited))
			return
		}
		s.is(stepCall, (*machine).call)
		s.call = &callSite{callee: c.program.routine(callee), resume: s.index + 1}
		c.inline(*s)
	case function.CallIndirect:
		s.is(stepCall, (*machine).call)
		s.call = &callSite{resume: s.index + 1}
	case function.Return:
		s.is(stepReturn, (*machine).leave)
	case vector.Print:
		s.is(stepOther, (*machine).print)
	case comptime.Eval:
		c.recall(s, c.regions[op])
	case comptime.Warning:
		s.is(stepOther, (*machine).warn)
	case comptime.Error:
		s.is(stepOther, (*machine).raise)
	case prim.SpendOp:
		s.is(stepPay, nil)
		s.cost = [...]cost{prim.Step: {steps: 1}, prim.Branch: {branches: 1}, prim.Iteration: {iterations: 1}}[prim.Spent(op)]
	case prim.RequireOp:
		s.is(stepRequire, (*machine).require)
	case prim.Freeze:
		if s.is(stepMove, (*machine).freeze); s.out[0].bank == inObject {
			s.kind = stepOther // an object may be poison while instructions run
		}
	case ub.Poison:
		s.is(stepOther, (*machine).loadLiteral)
		s.literal = &taint{source: op}
	case ub.Unreachable:
		s.is(stepFault, (*machine).unreachable)
	case hooked:
		c.hook(s)
	case join:
		s.is(stepPay, nil)
	case prim.StackMark:
		s.is(stepOther, (*machine).markStack)
	case prim.StackRelease:
		s.is(stepOther, (*machine).releaseStack)
	default:
		if op.Has(ir.ConstantLike) {
			c.foreignConstant(s)
		}
		c.memory(s)
		c.pointers(s)
		c.handles(s)
	}
}

func (c *compiler) memory(s *step) {
	switch op := s.op; op.Def() {
	case memref.Alloc:
		s.is(stepOther, (*machine).alloc)
	case memref.Alloca:
		c.alloca(s)
	case memref.Dealloc:
		s.is(stepOther, (*machine).dealloc)
	case memref.Load:
		c.load(s)
	case memref.Store:
		c.store(s)
	case memref.Copy:
		s.is(stepOther, (*machine).copy)
	case memref.GetGlobal:
		s.is(stepGlobal, (*machine).getGlobal)
		s.global = c.program.global(c.resolve(memref.GlobalName(op)))
	case memref.Cast, memref.MemorySpaceCast:
		s.is(stepOther, (*machine).cast)
	case memref.Dim:
		s.is(stepDim, (*machine).dim)
	case memref.Rank:
		s.is(stepOther, (*machine).rank)
	case memref.ExtractStridedMetadata:
		s.is(stepOther, metadata(op))
	case memref.ExtractAlignedPointerAsIndex:
		s.is(stepOther, (*machine).address)
	case memref.ReinterpretCast:
		s.is(stepOther, (*machine).reinterpret)
		s.extents = viewExtents(op)
	case memref.View:
		s.is(stepOther, (*machine).viewBytes)
	case vector.TypeCast:
		s.is(stepOther, (*machine).typeCast)
	case memref.Reshape:
		s.is(stepOther, (*machine).reshape)
	}
}

// resolve looks from the original function, because the copy is in no module.
func (c *compiler) resolve(ref *ir.SymbolRefAttr) *ir.Op {
	return c.program.symbols.Resolve(c.code.op, ref)
}

func (c *compiler) constant(s *step) {
	if s.out[0].constant {
		s.is(stepPay, nil)
	} else if n, ok := ir.NumberOf(s.op.Result(0).Constant()); ok {
		s.is(stepLiteral, (*machine).loadLiteral)
		s.literal = wide{n}
	}
}

// compute makes a step for each result.
func (c *compiler) compute(s *step) {
	whole := *s
	for i := range whole.out {
		if i > 0 {
			s = c.add(whole.op, stepUnsupported, (*machine).unsupported)
		}
		operation, ok := whole.op.Def().Compute(whole.op, i)
		if !ok || !ir.IsNumber(whole.out[i].typ) {
			return
		}
		s.is(stepCompute, (*machine).compute)
		s.at, s.in, s.out, s.operation = whole.at, whole.in, whole.out[i:i+1], operation
		s.cost.steps += operation.Steps()
	}
}
