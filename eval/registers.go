package eval

import (
	"cmp"
	"slices"

	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/ir"
)

// registers gives each value of a flat function a register. Values share one
// only where that saves a move into a block argument.
//
// Positions run through the blocks in reverse postorder. An op reads at its
// position, which is even, and writes at the next.
type registers struct {
	flow     *ir.Flow
	position []int32 // by op ID; zero for an op that never runs
	extent   []span  // by block rank
	releases []int32 // the positions of prim.stack_release
	numOps   int
	vars     []variable // by value ID

	numWords, numObjects int32
}

func allocateRegisters(body *ir.Region) *registers {
	unit := body.Unit()
	r := &registers{flow: ir.NewFlow(body), position: make([]int32, unit.NumOps()), vars: make([]variable, unit.NumValues())}
	var values []*ir.Value
	next := int32(0)
	for _, block := range r.flow.Order {
		start := next
		values = append(values, block.Args()...)
		for op := range block.Ops() {
			next += 2
			r.numOps++
			if r.position[op.ID()] = next; op.Def() == prim.StackRelease {
				r.releases = append(r.releases, next)
			}
			values = append(values, op.Results()...)
		}
		next += 2
		r.extent = append(r.extent, span{start, next})
	}
	loops := r.findLoops()
	for _, v := range values {
		r.describe(v, loops)
	}
	groups := r.coalesce(loops)
	for _, v := range values {
		r.assign(r.variable(v), groups[v.ID()])
	}
	return r
}

func (r *registers) variable(v *ir.Value) *variable { return &r.vars[v.ID()] }

func (r *registers) variables(values []*ir.Value) []*variable {
	vars := make([]*variable, len(values))
	for i, v := range values {
		vars[i] = r.variable(v)
	}
	return vars
}

const noRegister = -1

func (r *registers) fresh(in bank) int32 {
	count, n := &r.numWords, 1+int32(bit(in == inPair))
	if in == inObject {
		count = &r.numObjects
	}
	*count += n
	return *count - n
}

// temporary returns a new variable of the same kind as like, for use within one edge.
func (r *registers) temporary(like *variable) *variable {
	return &variable{typ: like.typ, bank: like.bank, reg: r.fresh(like.bank)}
}

func (r *registers) assign(v *variable, g *group) {
	switch {
	case v.constant:
	case g == nil:
		v.reg = r.fresh(v.bank)
	default:
		if g = g.root(); g.reg == noRegister {
			g.reg = r.fresh(v.bank)
		}
		v.reg, v.live = g.reg, g.hull
	}
}

// definedAt returns the position from which v holds its register.
func (r *registers) definedAt(v *ir.Value) int32 {
	switch op := v.Op(); {
	case op == nil:
		return r.extent[r.flow.Rank(v.Block())].start
	case op.NumResults() > 1:
		// One result may be written before the operands are read for the next.
		return r.position[op.ID()]
	default:
		return r.position[op.ID()] + 1
	}
}

// loopFacts describes a block by the backward jumps around it.
type loopFacts struct {
	// depth counts the jumps that go back over the block.
	depth int32
	// headers counts the blocks up to this one that are jumped back to.
	headers int32
	// end is the position past the last block from which jumps lead back to this one.
	end int32
}

func (r *registers) findLoops() []loopFacts {
	loops := make([]loopFacts, len(r.flow.Order)+1)
	for rank, block := range r.flow.Order {
		for _, to := range block.Successors() {
			if header := r.flow.Rank(to); header <= rank {
				loops[header].depth++
				loops[rank+1].depth--
				loops[header].headers, loops[header].end = 1, r.extent[rank].end
			}
		}
	}
	for rank := 1; rank < len(loops); rank++ {
		loops[rank].depth += loops[rank-1].depth
		loops[rank].headers += loops[rank-1].headers
		loops[rank].end = max(loops[rank].end, loops[rank-1].end)
	}
	// Loops that overlap end together.
	for rank := len(r.extent) - 2; rank >= 0; rank-- {
		if loops[rank].end > r.extent[rank].end {
			loops[rank].end = loops[rank+1].end
		}
	}
	return loops
}

// describe fills in all of a variable but its register. Its span is quick to
// find and may be too long, which only keeps poison around for longer.
func (r *registers) describe(v *ir.Value, loops []loopFacts) {
	info := r.variable(v)
	info.typ, info.bank = v.Type(), bankOf(v.Type())
	if n, ok := ir.NumberOf(v.Constant()); ok && !info.boxed() {
		info.reg, info.constant, info.bits = noRegister, true, n.Bits()
		return
	}
	if op := v.Op(); op != nil && op.Def() == mem.Sentinel {
		info.reg, info.constant, info.bits = noRegister, true, uint64(mem.Number(op))
		return
	}
	only := v.OnlyUse()
	info.fleeting = only != nil && only.User().Block() == v.Block() && only.User().NumResults() < 2
	start, last := r.definedAt(v), v.Block()
	info.live = span{start, start + 1}
	for use := range v.Uses() {
		if at := r.position[use.User().ID()]; at >= info.live.end {
			info.live.end, last = at+1, use.User().Block()
		}
	}
	if around := loops[r.flow.Rank(last)]; around.headers > loops[r.flow.Rank(v.Block())].headers {
		info.live.end = max(info.live.end, around.end)
	}
}

// group is a set of values that share a register.
type group struct {
	merged *group
	// ranges has, in order, exactly where one of the values is live.
	ranges []span
	hull   span
	reg    int32
}

func (g *group) root() *group {
	for g.merged != nil {
		g = g.merged
	}
	return g
}

// coalescer merges block arguments with what is passed to them.
type coalescer struct {
	*registers
	groups []*group    // by value ID
	liveIn []*ir.Value // by block rank: the last value found to be live there
	// effort keeps the work linear. Once it is spent, the remaining moves stay.
	effort int
}

const effortPerOp = 64

func (r *registers) newCoalescer() coalescer {
	return coalescer{r, make([]*group, len(r.vars)), make([]*ir.Value, len(r.extent)), effortPerOp * (r.numOps + 1000)}
}

func (r *registers) coalesce(loops []loopFacts) []*group {
	c := r.newCoalescer()
	type pass struct {
		arg, operand *ir.Value
		depth        int32
	}
	var passes []pass
	for rank, block := range r.flow.Order {
		terminator := block.Last()
		for _, edge := range terminator.Edges() {
			depth := min(loops[rank].depth, loops[r.flow.Rank(edge.To)].depth)
			for i, operand := range terminator.OperandsIn(edge.Operands) {
				parameter := operand.Op() == nil && operand.Block() == r.flow.Order[0]
				if arg := edge.To.Args()[i]; arg.Used() && !parameter && !r.variable(operand).constant {
					passes = append(passes, pass{arg, operand, depth})
				}
			}
		}
	}
	slices.SortStableFunc(passes, func(a, b pass) int { return cmp.Compare(b.depth, a.depth) })
	for _, p := range passes {
		if c.effort > 0 {
			c.merge(c.group(p.arg), c.group(p.operand))
		}
	}
	return c.groups
}

func (c *coalescer) group(v *ir.Value) *group {
	if c.groups[v.ID()] == nil {
		c.groups[v.ID()] = &group{ranges: c.liveRanges(v), hull: c.variable(v).live, reg: noRegister}
	}
	return c.groups[v.ID()].root()
}

// liveRanges walks back from each use of v to its definition.
func (c *coalescer) liveRanges(v *ir.Value) []span {
	start := c.definedAt(v)
	ranges := []span{{start, start + 1}}
	var entered []*ir.Block
	liveUntil := func(block *ir.Block, end int32) {
		if block == v.Block() {
			ranges[0].end = max(ranges[0].end, end)
			return
		}
		rank := c.flow.Rank(block)
		ranges = append(ranges, span{c.extent[rank].start, end})
		if c.liveIn[rank] != v {
			c.liveIn[rank], entered = v, append(entered, block)
		}
	}
	for use := range v.Uses() {
		if at := c.position[use.User().ID()]; at != 0 {
			liveUntil(use.User().Block(), at+1)
		}
	}
	for len(entered) > 0 {
		block := entered[len(entered)-1]
		entered = entered[:len(entered)-1]
		for _, pred := range c.flow.Predecessors(block) {
			liveUntil(pred, c.extent[c.flow.Rank(pred)].end)
		}
	}
	c.effort -= len(ranges)
	slices.SortFunc(ranges, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	joined := ranges[:1]
	for _, r := range ranges[1:] {
		if last := &joined[len(joined)-1]; r.start <= last.end {
			last.end = max(last.end, r.end)
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}

// merge joins two groups unless they are ever live together.
func (c *coalescer) merge(large, small *group) {
	if large == small {
		return
	}
	if len(large.ranges) < len(small.ranges) {
		large, small = small, large
	}
	// place finds the first range that ends after r starts.
	place := func(r span) int {
		i, _ := slices.BinarySearchFunc(large.ranges, r.start+1, func(s span, at int32) int { return cmp.Compare(s.end, at) })
		return i
	}
	c.effort -= len(small.ranges)
	for _, r := range small.ranges {
		if i := place(r); i < len(large.ranges) && large.ranges[i].start < r.end {
			return
		}
	}
	for _, r := range small.ranges {
		i := place(r)
		c.effort -= (len(large.ranges) - i) / 16
		large.ranges = slices.Insert(large.ranges, i, r)
	}
	large.hull = span{min(large.hull.start, small.hull.start), max(large.hull.end, small.hull.end)}
	small.merged, small.ranges = large, nil
}
