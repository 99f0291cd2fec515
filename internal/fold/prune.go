package fold

import (
	"slices"

	"github.com/assay/assay/internal/scratch"
	"github.com/assay/assay/ir"
)

// prune erases the block arguments of a region that no effect or result
// depends on, with the ops that only feed them. Marking what is live, where
// counting uses would not, also finds a value that just goes round a loop.
func (f *folder) prune(region *ir.Region) {
	f.live = scratch.Extended(f.live, region.Unit().NumValues())
	marker := marker{folder: f, region: region, marked: slices.Grow(f.marked[:0], region.Unit().NumValues())}
	for block := range region.Blocks() {
		marker.markRoots(f.nodeOf(block))
		marker.propagate()
	}
	for _, op := range slices.Backward(marker.costly) {
		if f.resultsDead(op) && !f.effects.Discardable(op) {
			marker.markInputs(op)
			marker.propagate()
		}
	}
	f.eraseDead(region)
	for _, v := range marker.marked {
		f.live[v.ID()] = false
	}
	f.marked = marker.marked
}

type marker struct {
	*folder
	region *ir.Region
	// marked has every live value. The inputs of the first few are marked too.
	marked   []*ir.Value
	followed int
	// costly has the calls and the ops with regions, whose effects matter only if their results are dead.
	costly []*ir.Op
}

func (m *marker) mark(v *ir.Value) {
	if !m.live[v.ID()] {
		m.live[v.ID()] = true
		m.marked = append(m.marked, v)
	}
}

func (m *marker) markInputs(op *ir.Op) {
	for i := range op.NumOperands() {
		m.mark(op.Operand(i))
	}
	if len(op.Regions()) > 0 && !op.Has(ir.IsolatedFromAbove) {
		for nested := range op.Children() {
			m.markInputs(nested)
		}
	}
}

func (m *marker) markRoots(n *node) {
	if len(n.in) == 0 || slices.ContainsFunc(n.in, func(e *edge) bool { return !e.trimmable() }) {
		for _, arg := range n.block.Args() {
			m.mark(arg)
		}
	}
	for op := range n.block.Ops() {
		switch {
		case len(op.Successors()) > 0 && len(op.Regions()) == 0:
			for i, forwarded := range flagOperands(n, func(e *edge, _ int) bool { return e.trimmable() }) {
				if !forwarded {
					m.mark(op.Operand(i))
				}
			}
		case op.Def().Effects&(ir.Calls|ir.Nested) != 0:
			m.costly = append(m.costly, op)
		case !m.effects.Discardable(op):
			m.markInputs(op)
		}
	}
}

func (m *marker) propagate() {
	for ; m.followed < len(m.marked); m.followed++ {
		v := m.marked[m.followed]
		if v.Block().Region() != m.region {
			continue
		}
		if op := v.Op(); op != nil {
			m.markInputs(op)
			continue
		}
		for _, e := range m.nodeOf(v.Block()).in {
			if e.trimmable() {
				m.mark(e.passes(v.Index()))
			}
		}
	}
}

// flagOperands flags those operands of a block's terminator that go to an argument that passes a test.
func flagOperands(n *node, test func(e *edge, arg int) bool) []bool {
	flags := make([]bool, n.block.Last().NumOperands())
	for _, e := range n.out {
		for arg := range e.operands.Len() {
			flags[e.operands.Start+arg] = test(e, arg)
		}
	}
	return flags
}

func (f *folder) isDead(v *ir.Value) bool { return !f.live[v.ID()] }

func (f *folder) eraseDead(region *ir.Region) {
	// An op's effects are traced through its operands, so nothing goes until all is decided.
	var dead []*ir.Op
	for block := range region.Blocks() {
		for op := range block.Ops() {
			if len(op.Successors()) > 0 {
				f.stopPassing(f.nodeOf(block), f.isDead)
			} else if f.resultsDead(op) && f.effects.Discardable(op) {
				dead = append(dead, op)
			}
		}
	}
	for _, op := range dead {
		f.Erase(op)
		f.changed = true
	}
	for block := range region.Blocks() {
		if slices.ContainsFunc(block.Args(), f.isDead) {
			block.EraseArgs(f.isDead)
			f.changed = true
		}
	}
}

func (f *folder) resultsDead(op *ir.Op) bool {
	for i := range op.NumResults() {
		if !f.isDead(op.Result(i)) {
			return false
		}
	}
	return true
}

// widestRebuilt is the most successors that a terminator may have to be rebuilt for the sake of just one.
const widestRebuilt = 16

// eraseUnusedArgs does for one block what prune does for all, so that dead code need not wait a round at each block.
func (f *folder) eraseUnusedArgs(block *ir.Block) {
	n := f.nodeOf(block)
	unused := func(arg *ir.Value) bool { return !arg.Used() }
	if block.First() == nil || len(n.in) == 0 || !slices.ContainsFunc(block.Args(), unused) ||
		slices.ContainsFunc(n.in, func(e *edge) bool { return !e.trimmable() || len(e.from.out) > widestRebuilt }) {
		return
	}
	// Dropping an operand may leave another argument unused, which must stay until its own are dropped.
	doomed := make([]bool, len(block.Args()))
	for i, arg := range block.Args() {
		doomed[i] = unused(arg)
	}
	isDoomed := func(arg *ir.Value) bool { return arg.Block() == block && doomed[arg.Index()] }
	for _, e := range slices.Clone(n.in) {
		f.stopPassing(e.from, isDoomed)
	}
	block.EraseArgs(isDoomed)
	f.changed = true
	f.rewrites -= len(n.in)
}

// queueArgsOf queues the blocks whose arguments op uses, because it may soon stop doing so.
func (f *folder) queueArgsOf(op *ir.Op) {
	for i := range op.NumOperands() {
		if v := op.Operand(i); v.Op() == nil && v.Block().Region().Unit() == f.entry.Region().Unit() && f.nodeOf(v.Block()) != nil {
			f.queueJoin(v.Block())
		}
	}
}

// stopPassing takes from a block's terminator the operands for arguments that are about to be erased.
func (f *folder) stopPassing(from *node, doomed func(arg *ir.Value) bool) {
	dropped := flagOperands(from, func(e *edge, arg int) bool { return e.trimmable() && doomed(e.to.block.Args()[arg]) })
	if slices.Contains(dropped, true) {
		f.queueArgsOf(from.block.Last())
		f.dropOperands(from.block.Last(), dropped)
		f.relink(from.block)
	}
}

// dropOperands rebuilds a terminator without the flagged operands.
func (f *folder) dropOperands(op *ir.Op, dropped []bool) {
	var operands []*ir.Value
	for i, drop := range dropped {
		if !drop {
			operands = append(operands, op.Operand(i))
		}
	}
	f.Before(op)
	rebuilt := rebuild(&f.Builder, op, operands, shrunk(op.OperandSegments(), dropped))
	for i, slot := range op.Def().Operands {
		if slot.Groups != "" {
			property := op.Def().PropertyIndex(slot.Groups)
			sizes := shrunk(op.Property(property).(*ir.DenseArrayAttr).Int64s(), dropped[op.OperandSpan(i).Start:])
			rebuilt.SetProperty(property, f.Context().DenseI32Array(sizes...))
		}
	}
	f.Erase(op)
}

// shrunk returns the sizes of consecutive runs once the flagged members are taken out.
func shrunk[N int32 | int64](sizes []N, dropped []bool) []N {
	left := slices.Clone(sizes)
	for i, size := range sizes {
		for _, drop := range dropped[:size] {
			if drop {
				left[i]--
			}
		}
		dropped = dropped[size:]
	}
	return left
}
