package eval

import (
	"cmp"
	"slices"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/dialect/vector"
	"github.com/assay/assay/internal/lifetime"
	"github.com/assay/assay/ir"
)

// The buffer of a tensor or a vector counts the live values that refer to it. So one that has a
// single owner is changed in place, and memory is given back at the last use of the last owner.
//
// An op borrows an operand or consumes it. Where the value is needed again, or is left
// over, the compiler adds one of these two ops, or the same steps to an edge.
var (
	retainOp  = ir.Define(&ir.OpDef{Name: "eval.retain"})
	releaseOp = ir.Define(&ir.OpDef{Name: "eval.release"})
)

// consumes reports whether an op that is no jump takes over an owner of an operand.
func consumes(op *ir.Op, operand int) bool {
	switch def := op.Def(); def {
	case function.Call, function.CallIndirect, function.Return, hooked:
		return true
	case tensor.Insert:
		return op.Operand(operand).Type() == op.Result(0).Type()
	case tensor.InsertSlice, vector.Insert:
		return operand == 1
	default:
		return def.Compute != nil
	}
}

// edgeOf names one of the edges that leave a block.
type edgeOf struct {
	block *ir.Block
	index int
}

// recount is a retainOp or a releaseOp on an edge.
type recount struct {
	def   *ir.OpDef
	value *ir.Value
}

// ownerCounter works out, value by value, where owners come and go.
type ownerCounter struct {
	*ir.Builder
	live     *lifetime.Finder
	position []int // by op ID; zero for an op that never runs
	edges    map[edgeOf][]recount
}

// countOwners takes a flat body, and returns what is to be done on its edges.
func countOwners(c *ir.Context, body *ir.Region) map[edgeOf][]recount {
	flow := ir.NewFlow(body)
	o := ownerCounter{Builder: ir.NewBuilder(c), live: lifetime.NewFinder(flow), position: make([]int, body.Unit().NumOps()), edges: map[edgeOf][]recount{}}
	o.Synthetic = true
	var values []*ir.Value
	next := 1
	for _, block := range flow.Order {
		values = append(values, block.Args()...)
		for op := range block.Ops() {
			o.position[op.ID()], next = next, next+1
			if !isDenseConstant(op) { // which counts no owners
				values = append(values, op.Results()...)
			}
		}
	}
	for _, v := range values {
		if ir.IsShapedValue(v.Type()) {
			o.follow(v)
		}
	}
	return o.edges
}

func (o *ownerCounter) follow(v *ir.Value) {
	var users []*ir.Op
	for use := range v.Uses() {
		if o.position[use.User().ID()] != 0 {
			users = append(users, use.User())
		}
	}
	slices.SortFunc(users, func(a, b *ir.Op) int { return cmp.Compare(o.position[a.ID()], o.position[b.ID()]) })
	users = slices.Compact(users)
	if len(users) == 0 {
		o.releaseUnused(v)
		return
	}
	for _, block := range o.live.Find(v) {
		if o.reachesJump(v, block) {
			o.followEdges(v, block)
		}
	}
	for i, op := range users {
		if len(op.Successors()) == 0 {
			o.followOp(v, op, i+1 < len(users) && users[i+1].Block() == op.Block() || o.reachesJump(v, op.Block()))
		}
	}
}

func (o *ownerCounter) releaseUnused(v *ir.Value) {
	if op := v.Op(); op != nil {
		o.releaseAfter(op, v)
		return
	}
	o.Before(v.Block().First())
	o.Op(releaseOp, v)
}

func (o *ownerCounter) releaseAfter(op *ir.Op, v *ir.Value) {
	if op.Next() != nil { // or it is a terminator that cannot be evaluated
		o.Before(op.Next())
		o.Op(releaseOp, v)
	}
}

// reachesJump reports whether the jump that ends a block passes v, or leads to a use of it.
func (o *ownerCounter) reachesJump(v *ir.Value, block *ir.Block) bool {
	return slices.ContainsFunc(block.Successors(), o.live.LiveIn) ||
		len(block.Successors()) > 0 && uses(block.Last(), v, ir.Span{End: block.Last().NumOperands()}) > 0
}

func uses(op *ir.Op, v *ir.Value, operands ir.Span) (n int) {
	for i := operands.Start; i < operands.End; i++ {
		if op.Operand(i) == v {
			n++
		}
	}
	return n
}

func (o *ownerCounter) followEdges(v *ir.Value, block *ir.Block) {
	for i, edge := range block.Last().Edges() {
		needed, key := uses(block.Last(), v, edge.Operands), edgeOf{block, i}
		if o.live.LiveIn(edge.To) {
			needed++
		}
		if needed == 0 {
			o.edges[key] = append(o.edges[key], recount{releaseOp, v})
		}
		for range needed - 1 {
			o.edges[key] = append(o.edges[key], recount{retainOp, v})
		}
	}
}

func (o *ownerCounter) followOp(v *ir.Value, op *ir.Op, neededLater bool) {
	consumed, borrowed := 0, false
	for i := range op.NumOperands() {
		switch {
		case op.Operand(i) != v:
		case consumes(op, i):
			consumed++
		default:
			borrowed = true
		}
	}
	if !neededLater && !borrowed {
		consumed-- // its own owner goes
	}
	o.Before(op)
	for range consumed {
		o.Op(retainOp, v)
	}
	if !neededLater && borrowed {
		o.releaseAfter(op, v)
	}
}

func (s *step) isRecount(def *ir.OpDef) {
	if s.is(stepRetain, (*machine).retainOperand); def == releaseOp {
		s.is(stepRelease, (*machine).releaseOperand)
	}
}

func (m *machine) retainOperand(s *step) error {
	m.get(s.in[0]).counted().retain()
	return nil
}

func (m *machine) releaseOperand(s *step) error {
	m.release(m.get(s.in[0]).counted())
	return nil
}

// counted returns the tensor or vector that x is, if that counts its owners, or else nil.
func (x value) counted() *view {
	if v, ok := x.object.(*view); ok && v.buffer.storage == inValue {
		return v
	}
	return nil
}

// retain adds an owner to v, which may be nil or a constant, and returns v.
func (v *view) retain() *view {
	if v != nil && v.buffer.storage == inValue {
		v.buffer.owners++
	}
	return v
}

// release takes an owner from v, which may be nil or a constant.
func (m *machine) release(v *view) {
	if v == nil || v.buffer.storage != inValue {
		return
	}
	b := v.buffer
	if b.owners--; b.owners == 0 {
		if m.headroom += b.size; !b.exposed && !m.spares.keep(v) {
			b.free(b.allocated)
		}
	}
}

// spares holds a few small values that have lost their last owner, so that a loop on vectors allocates nothing.
type spares struct {
	views [8]*view
	next  uint8
}

const largestSpare = 1024

// keep reports whether it has taken v.
func (s *spares) keep(v *view) bool {
	if v.buffer.size > largestSpare || v.buffer.defined != nil {
		return false
	}
	s.views[s.next%uint8(len(s.views))], s.next = v, s.next+1
	return true
}

// take returns a value of zeros with such lanes in so many bytes, or nil.
func (s *spares) take(elem element, sizes []int64, size uint64) *view {
	for i, v := range &s.views {
		if v != nil && v.buffer.size == size && v.elem == elem && slices.Equal(v.sizes, sizes) {
			s.views[i] = nil
			clear(v.buffer.data)
			return v
		}
	}
	return nil
}

// isPrivate reports whether v has room for each lane, and no other value sees it change.
func (v *view) isPrivate() bool { return v.buffer.owners == 1 && !v.buffer.exposed && !v.splat }

// expose takes an owner from each tensor or vector that a hook is given. The
// hook may keep it for any time, so it never changes again, and only Go frees it.
func (m *machine) expose(parts []value) {
	for _, part := range parts {
		if v := part.counted(); v != nil {
			v.buffer.exposed = true
			m.release(v)
		}
	}
}

// takeBack adds an owner to each tensor or vector that a hook passes on.
func (m *machine) takeBack(op *ir.Op, parts []value) error {
	for _, part := range parts {
		if v := part.counted().retain(); v != nil && v.buffer.owners == 1 {
			if err := m.reserve(op, v.buffer.size); err != nil {
				return err
			}
		}
	}
	return nil
}

func isDenseConstant(op *ir.Op) bool {
	if !op.Has(ir.ConstantLike) {
		return false
	}
	_, dense := op.Property(0).(*ir.DenseElementsAttr)
	return dense
}
