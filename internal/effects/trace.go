package effects

import (
	"slices"

	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// place is the memory of a value or, for a box, that of the references stored in it.
type place struct {
	value  *ir.Value
	stored bool
}

type valueFacts struct {
	epoch          uint32
	checked, isBox bool
	usage, stored  usage
}

// tracer is the part of a scanner that moves one usage backwards.
type tracer struct {
	pending []place
	current place
	moving  usage
	follow  func(*ir.Value) // pushes a value
}

func (s *scanner) factsOf(v *ir.Value) *valueFacts {
	facts := &s.values[v.ID()]
	if facts.epoch != s.epoch {
		*facts = valueFacts{epoch: s.epoch}
	}
	return facts
}

// settle traces what grows and what is kept first, because that decides which allocations are private.
func (s *scanner) settle() {
	for _, bits := range [...]usage{usage(Alloc), kept, ^(usage(Alloc) | kept)} {
		for _, a := range s.accesses {
			for bit := range (a.usage & bits).bits() {
				s.trace(a.value, bit, a.cause)
			}
		}
	}
}

func (s *scanner) trace(v *ir.Value, bit usage, why cause) {
	s.current, s.moving = place{}, bit
	for s.follow(v); len(s.pending) > 0; {
		s.current, s.pending = s.pending[len(s.pending)-1], s.pending[:len(s.pending)-1]
		switch v := s.current.value; {
		case s.current.stored:
			s.followStores(v)
		case s.lent && !s.inside(v):
		case !s.inside(v):
			s.arrive(v, source{outside: bit != usage(Read)&bit || !s.constant(v)}, why)
		case s.whole && v.Op() == nil && v.Block() == s.scope.Region(0).Entry():
			s.record(v.Index(), bit, why)
		default:
			s.arrive(v, s.sources(v, s.follow), why)
		}
	}
}

func (s *scanner) push(p place) {
	if s.moving == changed && s.witness != nil {
		s.witness.flows(p, s.current)
	}
	facts := s.factsOf(p.value)
	seen := &facts.usage
	if p.stored {
		seen = &facts.stored
	}
	if *seen&s.moving == 0 {
		*seen |= s.moving
		s.pending = append(s.pending, p)
	}
}

// arrive applies the moving usage to the memory that v's definition brings in.
func (s *scanner) arrive(v *ir.Value, from source, why cause) {
	if own.KindOf(v.Type()) == own.Owner && s.inside(v) {
		from.fresh |= s.factsOf(v).usage.effects() & Alloc // it has grown
	}
	if from.fresh != 0 {
		from.outside = from.outside || s.factsOf(v).usage&kept != 0
		if s.moving == kept {
			s.record(noArg, usage(from.fresh), s.allocation(v))
		}
	}
	if s.moving&anyResult != 0 {
		result := &s.found.results[resultOf(s.moving)]
		*result = result.join(from)
		if from.fresh != 0 && s.witness != nil {
			s.witness.hear(noArg, usage(from.fresh), s.allocation(v))
		}
	} else if from.outside {
		s.record(noArg, s.moving, why)
	}
	if from.table != nil && s.moving == changed && s.witness != nil {
		s.witness.changes(v, from.table)
	}
}

func (s *scanner) allocation(v *ir.Value) cause {
	why := cause{op: definer(v), arg: noArg}
	if why.op.Def().Effects&ir.Calls != 0 {
		why.callee = s.callee(why.op)
	}
	return why
}

// definer returns the op that has v as a result, or as an argument of a block.
func definer(v *ir.Value) *ir.Op {
	if op := v.Op(); op != nil {
		return op
	}
	return v.Block().Region().Owner()
}

// sources calls from for each value whose memory v may share, and returns what else it may refer to.
func (s *scanner) sources(v *ir.Value, from func(*ir.Value)) source {
	if v.Op() == nil && v.Block().Prev() != nil {
		return source{outside: !s.inside(v) || !s.followJumps(v, from)}
	}
	op := definer(v)
	if op.Def().Effects&ir.Calls != 0 {
		return s.followCall(v, from)
	}
	if op.Def().Trace == nil || data.IsAlias(v.Type()) && isDataOp(op) {
		return source{outside: true}
	}
	if isCopy(v) {
		return s.followCopy(v, from)
	}
	switch op.Def().Trace(v, s.symbols, from) {
	case ir.PassedMemory:
		return source{}
	case ir.FreshMemory:
		return source{fresh: Alloc.On(locationOf(v))}
	case ir.ConstantMemory:
		if op.Def() == comptime.Eval && ir.IsMemRef(v.Type()) {
			return source{table: op}
		}
		return source{}
	case ir.StoredMemory:
		if box := s.boxOf(op); box != nil && s.inside(v) {
			s.push(place{box, true})
			return source{}
		}
	case ir.AnyMemory:
	}
	return source{outside: true}
}

// followJumps reports whether every jump to arg's block says what it passes.
func (s *scanner) followJumps(arg *ir.Value, from func(*ir.Value)) bool {
	stated := true
	for i := s.blocks[arg.Block().ID()].lastJump; i > 0; i = s.jumps[i-1].earlier {
		if jump := s.jumps[i-1]; jump.operands.Len() == len(arg.Block().Args()) {
			from(jump.op.Operand(jump.operands.Start + arg.Index()))
		} else {
			stated = false
		}
	}
	return stated
}

func (s *scanner) followCall(result *ir.Value, from func(*ir.Value)) source {
	call := definer(result)
	callee := s.callee(call)
	switch {
	case callee == nil:
		return source{outside: true}
	case callee.guessed && s.moving == changed:
		return source{}
	case result.Index() > lastResult:
		from(call.Result(lastResult))
		return source{}
	}
	for i, u := range callee.args {
		if v := passedReference(call, i); v != nil && u&resultBit(result.Index()) != 0 {
			from(v)
		}
	}
	return callee.results[result.Index()]
}

// mostConstantSteps keeps many questions about one long chain of views linear.
const mostConstantSteps = 128

// constant reports whether a value from around the scope refers only to memory that never changes.
func (s *scanner) constant(v *ir.Value) bool {
	return allBehind(v, mostConstantSteps, func(v *ir.Value, meet func(*ir.Value)) bool {
		if !isReference(v.Type()) {
			return true
		}
		from := s.sources(v, meet)
		return !from.outside && from.fresh == 0 && own.KindOf(v.Type()) != own.Owner // which may be borrowed mutably
	})
}

// allBehind reports whether v and the values that test meets from it on all pass, and are few enough.
func allBehind(v *ir.Value, most int, test func(v *ir.Value, meet func(*ir.Value)) bool) bool {
	met := []*ir.Value{v}
	meet := func(v *ir.Value) {
		if len(met) <= most && !slices.Contains(met, v) {
			met = append(met, v)
		}
	}
	for i := 0; i < len(met); i++ { //nolint:intrange // the list grows
		if !test(met[i], meet) || len(met) > most {
			return false
		}
	}
	return true
}

// boxOf returns the memory that op reads or writes, if that is a box: a local allocation
// whose every use is a plain load, store or free. A reference in any other memory counts as kept.
func (s *scanner) boxOf(op *ir.Op) *ir.Value {
	v := accessed(op)
	if v == nil || !s.inside(v) {
		return nil
	}
	facts := s.factsOf(v)
	if !facts.checked {
		facts.checked, facts.isBox = true, v.Op() != s.scope && s.isBox(v)
	}
	if !facts.isBox {
		return nil
	}
	return v
}

func (s *scanner) isBox(v *ir.Value) bool {
	if op := v.Op(); op == nil || op.Def().Effects != ir.Allocates || !s.always(v, ir.FreshMemory) {
		return false
	}
	for use := range v.Uses() {
		user := use.User()
		if accessed(user) != v || len(user.Regions()) > 0 || user.Has(ir.Terminator) || countUses(user, v) > 1 {
			return false
		}
		for i := range user.NumResults() {
			if !s.always(user.Result(i), ir.StoredMemory) {
				return false
			}
		}
	}
	return true
}

func countUses(op *ir.Op, v *ir.Value) (n int) {
	for i := range op.NumOperands() {
		if op.Operand(i) == v {
			n++
		}
	}
	return n
}

// always reports whether a result has one origin, and shares no other value's memory.
func (s *scanner) always(result *ir.Value, origin ir.Origin) bool {
	trace, shares := result.Op().Def().Trace, false
	return trace != nil && trace(result, s.symbols, func(*ir.Value) { shares = true }) == origin && !shares
}

// accessed returns the one operand on which op states effects, or nil if there is not just one.
func accessed(op *ir.Op) *ir.Value {
	var only *ir.Value
	for slot := range op.Def().Operands {
		if op.Def().Operands[slot].Effects == 0 {
			continue
		}
		span := op.OperandSpan(slot)
		if only != nil || span.Len() != 1 {
			return nil
		}
		only = op.Operand(span.Start)
	}
	return only
}

func (s *scanner) followStores(box *ir.Value) {
	for use := range box.Uses() {
		user := use.User()
		for i := range user.NumOperands() {
			if v := user.Operand(i); v != box && isReference(v.Type()) {
				s.follow(v)
			}
		}
	}
}
