package eval

import (
	"cmp"
	"slices"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/ir"
)

// handles chooses what a step does if its op is about handles. Elaboration has made
// each move and reborrow an op, so calls and jumps copy handles like any other object.
func (c *compiler) handles(s *step) {
	lend := func(kind loan) { s.kind, s.run, s.loan = stepLend, (*machine).lend, kind }
	switch op := s.op; op.Def() {
	case own.Alloc:
		t := own.Storage(c.program.c, s.out[0].typ)
		s.is(stepOther, func(m *machine, s *step) error { return m.allocArray(s, t) })
	case own.Move:
		if s.is(stepOther, (*machine).moveOwner); c.isLastUse(op) {
			lend(lendToWrite)
		}
	case own.Drop, own.DropIfOwned:
		s.is(stepOther, (*machine).drop)
	case own.Borrow:
		if lend(lendShared); isBrief(op) || lastsForACall(op) {
			lend(lendToRead)
		}
	case own.BorrowMut:
		reborrows := own.KindOf(s.in[0].typ) == own.Mut
		if s.is(stepOther, (*machine).borrowMutably); isBrief(op) || lastsForACall(op) || reborrows && c.isLastUse(op) {
			lend(lendToWrite)
		}
	case elaborate.RequireBorrow:
		lend(lendToRead)
	case own.Load:
		s.is(stepLoad, (*machine).loadBorrowed)
	case own.Store:
		s.is(stepStore, (*machine).storeBorrowed)
	case own.Length:
		s.is(stepLength, (*machine).length)
	default:
		if s.kind == stepUnsupported && countHandles(s.op.Operands())+countHandles(s.op.Results()) > 0 {
			s.run = (*machine).refuseHandle
		}
	}
}

func countHandles(values []*ir.Value) (n int) {
	for _, v := range values {
		if own.KindOf(v.Type()) != own.None {
			n++
		}
	}
	return n
}

// longestBrief is how far isBrief looks.
const longestBrief = 32

// isBrief reports whether a borrow serves only a few accesses, before any other handle is touched.
func isBrief(op *ir.Op) bool {
	borrow, uses := op.Result(0), 0
	for range borrow.Uses() {
		uses++
	}
	for range longestBrief {
		if op = op.Next(); uses == 0 || op == nil {
			break
		}
		def, operands := op.Def(), op.Operands()
		if (def == own.Load || def == own.Store || def == own.Length) && slices.Contains(operands, borrow) {
			uses--
		} else if countHandles(operands) > 0 {
			break
		}
	}
	return uses == 0
}

// lastsForACall reports whether a borrow is the only handle that the next op, a call, takes or gives.
func lastsForACall(op *ir.Op) bool {
	use, next := op.Result(0).OnlyUse(), op.Next()
	if use == nil || use.User() != next {
		return false
	}
	def := next.Def()
	if def == elaborate.RequireBorrow || def == own.BorrowMut && next.Synthetic() {
		return lastsForACall(next)
	}
	return (def == function.Call || def == function.CallIndirect) && countHandles(next.Operands())+countHandles(next.Results()) == 1
}

// liveness remembers where handles are live.
type liveness struct {
	coalescer
	ranges map[*ir.Value][]span
}

// isLastUse reports whether op's operand is known to be dead after it.
func (c *compiler) isLastUse(op *ir.Op) bool {
	if c.live == nil {
		c.live = &liveness{c.newCoalescer(), map[*ir.Value][]span{}}
	}
	v := op.Operand(0)
	if c.live.ranges[v] == nil {
		if c.live.effort <= 0 {
			return false
		}
		c.live.ranges[v] = c.live.liveRanges(v)
	}
	_, last := slices.BinarySearchFunc(c.live.ranges[v], c.position[op.ID()]+1, func(r span, end int32) int { return cmp.Compare(r.end, end) })
	return last
}
