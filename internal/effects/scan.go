package effects

import (
	"slices"

	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/scratch"
	"github.com/assay/assay/ir"
)

// scanner summarises a function, or one op as if the values from around it were
// arguments. It carries its storage from one scan to the next.
//
// A walk lists what is done to which value. Each such usage then moves backwards,
// through whatever the value may come from, to the memory itself. A value passes
// each bit on once, so a scan is linear.
type scanner struct {
	symbols *ir.Symbols
	// callee finds what a call runs: nil if that is unknown.
	callee func(call *ir.Op) *node
	// witness, if set, hears why each effect arises.
	witness  *witness
	implicit map[*ir.Op]implicit

	scope    *ir.Op
	whole    bool  // the scope is a function
	lent     bool  // the memory of values from around the scope counts as its own
	refused  usage // the scan may stop at any of these
	found    summary
	accesses []access

	epoch  uint32       // facts of another epoch are stale
	values []valueFacts // by value ID
	blocks []blockFacts // by block ID
	jumps  []jump

	tracer
}

// access is the use of a value by an op, or by the function that the op calls.
type access struct {
	value *ir.Value
	usage usage
	cause
}

// cause is an op that has an effect. If it is a call, the effect is on an argument of its callee, or noArg.
type cause struct {
	op     *ir.Op
	callee *node
	arg    int
}

const noArg = -1

type blockFacts struct {
	epoch    uint32 // current if the block is in the scope
	walked   bool
	lastJump int32 // one more than its place in jumps
}

// jump passes some operands of op to a block.
type jump struct {
	op       *ir.Op
	operands ir.Span
	earlier  int32
}

func newScanner(symbols *ir.Symbols, callee func(*ir.Op) *node) *scanner {
	s := &scanner{symbols: symbols, callee: callee}
	s.follow = func(v *ir.Value) {
		if isReference(v.Type()) {
			s.push(place{value: v})
		}
	}
	return s
}

func (s *scanner) begin(scope *ir.Op, unit *ir.Unit, refused usage) {
	s.scope, s.whole, s.refused = scope, false, refused
	s.epoch++
	s.accesses, s.jumps = s.accesses[:0], s.jumps[:0]
	s.values = scratch.Extended(s.values, unit.NumValues())
	s.blocks = scratch.Extended(s.blocks, unit.NumBlocks())
}

// function leaves in s.found the summary of a function with a body.
func (s *scanner) function(fn *ir.Op) {
	signature := function.Type(fn)
	s.begin(fn, fn.Region(0).Unit(), 0)
	s.whole = true
	s.found.reset(len(signature.Inputs()), len(signature.Results()))
	s.region(fn.Region(0))
	s.settle()
	for _, arg := range s.found.droppedOwners(signature) {
		s.record(arg, usage(Free.On(Host))&^s.found.args[arg], cause{op: fn, arg: arg})
	}
}

// avoids reports whether op, with its regions and callees, does none of refused to the memory around it.
func (s *scanner) avoids(op *ir.Op, refused usage) bool {
	s.begin(op, op.Block().Region().Unit(), refused)
	s.found.reset(0, op.NumResults())
	if s.op(op); s.stopped() {
		return false
	}
	for i := range op.NumResults() {
		s.give(op, op.Result(i), i)
	}
	s.settle()
	return !s.stopped() && !s.found.effects().Has(refused.effects())
}

func (s *scanner) stopped() bool { return s.found.outside&s.refused != 0 }

func (s *scanner) inside(v *ir.Value) bool {
	return v.Op() == s.scope || s.blocks[v.Block().ID()].epoch == s.epoch
}

func (s *scanner) region(region *ir.Region) {
	for block := range region.Blocks() {
		s.blocks[block.ID()] = blockFacts{epoch: s.epoch}
	}
	jumpsBack := false
	for block := range region.Blocks() {
		for op := block.First(); op != nil; op = op.Next() {
			if s.op(op); s.stopped() {
				return
			}
		}
		s.blocks[block.ID()].walked = true
		if len(block.Successors()) > 0 {
			jumpsBack = s.link(block.Last()) || jumpsBack
		}
	}
	if jumpsBack && !s.found.outside.effects().Has(MayNotReturn) && loops(region) {
		s.found.outside |= usage(MayNotReturn)
	}
}

// link records the jumps of a terminator, and reports whether any is to a block that came earlier.
func (s *scanner) link(op *ir.Op) (back bool) {
	for _, edge := range op.Edges() {
		facts := &s.blocks[edge.To.ID()]
		s.jumps = append(s.jumps, jump{op, edge.Operands, facts.lastJump})
		back, facts.lastJump = back || facts.walked, int32(len(s.jumps))
	}
	return back
}

func loops(region *ir.Region) bool {
	flow := ir.NewFlow(region)
	for rank, block := range flow.Order {
		for _, to := range block.Successors() {
			if flow.Rank(to) <= rank {
				return true
			}
		}
	}
	return false
}

func (s *scanner) op(op *ir.Op) {
	def := op.Def()
	if op.Attrs() != nil || def.Compute == nil && def.Has(fail.Fallible) {
		s.failure(op)
	}
	if mayDrop(op) {
		s.ownership(op)
	}
	switch effects := def.Effects; {
	case effects == ir.Pure && def.Compute != nil:
	case def.Has(ir.Symbol) && def.Registered(): // defining something does not run it
	case effects == 0, effects&ir.Nested != 0 && def.Has(ir.IsolatedFromAbove):
		s.unknown(op)
	case effects&ir.Calls != 0:
		s.call(op)
	case def == function.Return && s.whole:
		for i := range op.NumOperands() {
			s.give(op, op.Operand(i), i)
		}
	default:
		direct := when(effects&ir.IO != 0, IO) | when(effects&ir.Traps != 0 && !own.Succeeds(op) && !raises(def), Trap) | when(effects&ir.Diverges != 0, MayNotReturn)
		if direct |= unlocated(op); direct != 0 {
			s.record(noArg, usage(direct), cause{op: op})
		}
		s.operands(op)
		if effects&ir.Nested != 0 || s.witness != nil && s.witness.enters(op) {
			for _, region := range op.Regions() {
				s.region(region)
			}
		}
	}
}

func (s *scanner) unknown(op *ir.Op) {
	s.record(noArg, usage(Unknown|MayNotReturn)|external, cause{op: op})
}

// give notes that v is a result of the scope.
func (s *scanner) give(op *ir.Op, v *ir.Value, result int) {
	if isReference(v.Type()) {
		s.use(v, resultBit(result), cause{op: op})
	}
}

// unlocated returns the effects on memory that op's definition ties to no value.
// They may fall on any memory in the places that the op's types name.
func unlocated(op *ir.Op) Set {
	def := op.Def()
	effects := when(!def.LocatesEffects(), kindsOf(def.Effects)) | when(def.Effects&ir.Allocates != 0 && def.Trace == nil && !grows(op), Alloc)
	if effects == 0 {
		return 0
	}
	var placed Set
	for _, v := range append(op.Operands(), op.Results()...) {
		placed |= when(isReference(v.Type()), effects.On(locationOf(v)))
	}
	if placed == 0 {
		return effects.On(Host)
	}
	return placed
}

func (s *scanner) operands(op *ir.Op) {
	def, slot, end := op.Def(), -1, 0
	for i := range op.NumOperands() {
		v := op.Operand(i)
		if !isReference(v.Type()) {
			continue
		}
		for end <= i {
			slot++
			end = op.OperandSpan(slot).End
		}
		var u usage
		if stated := def.Operands[slot].Effects; stated != 0 {
			u = usage(kindsOf(stated).On(locationOf(v))) | when(stated&(ir.Writes|ir.Frees) != 0, changed)
		} else if !s.passesOn(op) {
			u = kept
		}
		s.use(v, s.usageInData(op, i, u), cause{op: op})
	}
}

// passesOn reports whether tracing will find all that becomes of the operands on which op states no effects.
func (s *scanner) passesOn(op *ir.Op) bool {
	switch def := op.Def(); {
	case def.Effects&ir.Writes != 0:
		return s.boxOf(op) != nil
	case len(op.Successors()) > 0:
		return def.Effects == ir.Pure && !slices.ContainsFunc(def.Successors, func(to ir.SuccessorSlot) bool { return to.Operands == "" })
	case def.Has(ir.Terminator):
		return len(op.Regions()) == 0 && op.Parent().Def().Trace != nil
	default:
		return def.Trace != nil
	}
}

func (s *scanner) call(op *ir.Op) {
	callee := s.callee(op)
	if callee == nil {
		s.unknown(op)
		return
	}
	if callee.fn != nil && callee.fn.Attrs() != nil {
		s.failure(op)
	}
	s.record(noArg, callee.outside, cause{op, callee, noArg})
	for i, u := range callee.args {
		if v := passedReference(op, i); v != nil {
			s.use(v, u&^anyResult, cause{op, callee, i})
		}
	}
}

// firstArgument returns the place of the operand that a call passes first.
func firstArgument(call *ir.Op) int {
	if call.Def() == function.CallIndirect {
		return 1
	}
	return 0
}

// passedReference returns a call's i-th argument, or nil unless that refers to memory.
// The function that implements an op has more arguments than the op has operands.
func passedReference(call *ir.Op, i int) *ir.Value {
	if i += firstArgument(call); i < call.NumOperands() && isReference(call.Operand(i).Type()) {
		return call.Operand(i)
	}
	return nil
}

func (s *scanner) use(v *ir.Value, u usage, why cause) {
	if !s.whole && !s.lent && !s.inside(v) {
		s.found.outside |= u&usage(Write|Free) | when(own.KindOf(v.Type()) == own.Owner, external)
	}
	if u != 0 {
		s.accesses = append(s.accesses, access{v, u, why})
	}
}

// record adds to what is done to an argument, or to outside state for noArg.
func (s *scanner) record(arg int, u usage, why cause) {
	if arg == noArg {
		u &= usage(^Set(0)) | external
		s.found.outside |= u
	} else {
		s.found.args[arg] |= u
	}
	if s.witness != nil {
		s.witness.hear(arg, u, why)
	}
}
