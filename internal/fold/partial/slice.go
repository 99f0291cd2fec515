package partial

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/scratch"
	"github.com/assay/assay/ir"
)

// A slice is known code on a straight path, held together by the values and the memory that it
// shares. It grows until other code uses its memory or the path ends, and is then run as one.
type slice struct {
	pieces []piece
	// into is the slice that took this one in.
	into           *slice
	memory, closed bool
}

// slicer is the part of an Evaluator that gathers slices.
type slicer struct {
	owners  []*slice // by value ID; a closed one means nothing
	open    []*slice
	holding int // how many of them have memory
	order   int
	pending []*ir.Op
	used    []*slice
	changed bool

	graph     graph                  // the region that is being scanned
	postponed map[*ir.Block][]*ir.Op // allocations, by the block that they are offered at
}

// Slices evaluates the known code that Op cannot: what shares private memory, and loops
// made of jumps. Every block must be reachable. It reports whether anything changed.
func (e *Evaluator) Slices() bool {
	e.changed, e.postponed = false, nil
	e.region(e.Function.Region(0))
	return e.changed
}

// graph is a region whose flow is worked out only if it is needed.
type graph struct {
	*ir.Region
	flow      *ir.Flow
	dominance *ir.Dominance
	loops     bool
	taken     map[*ir.Block]bool // by a path from another block
}

func (g *graph) analyzed() *ir.Flow {
	if g.flow == nil {
		g.flow, g.taken = ir.NewFlow(g.Region), map[*ir.Block]bool{}
	}
	return g.flow
}

// jumpsBack reports whether any block of a region jumps to one that is written earlier.
func (e *Evaluator) jumpsBack(region *ir.Region) bool {
	e.stamp++
	e.blocks = scratch.Extended(e.blocks, region.Unit().NumBlocks())
	for block := range region.Blocks() {
		e.blocks[block.ID()] = e.stamp
		for _, to := range block.Successors() {
			if e.blocks[to.ID()] == e.stamp {
				return true
			}
		}
	}
	return false
}

func (e *Evaluator) region(region *ir.Region) {
	var nested []*ir.Op
	g := &e.graph
	if *g = (graph{Region: region}); region.SingleBlock() {
		nested = e.path(g, region.Entry(), nested)
	} else {
		g.loops = e.jumpsBack(region)
		for _, block := range slices.Collect(region.Blocks()) {
			if !g.taken[block] && block.First() != nil {
				nested = e.path(g, block, nested)
			}
		}
	}
	if g.loops {
		if e.changed { // a detour may be gone
			g.flow = nil
		}
		for loop := range loops(g.analyzed()) {
			e.changed = e.ctx.Err() == nil && e.skipToLastTrip(loop) || e.changed
		}
	}
	for _, op := range nested {
		for _, region := range op.Regions() {
			e.region(region)
		}
	}
}

// path scans a block, and those that it surely leads to by known detours. It appends the ops whose regions it passes over.
func (e *Evaluator) path(g *graph, block *ir.Block, nested []*ir.Op) []*ir.Op {
	for block != nil {
		for _, allocation := range e.postponed[block] {
			e.offer(piece{op: allocation, postponed: true})
		}
		// Closing a slice may erase ops that lie ahead.
		e.pending = slices.AppendSeq(e.pending[:0], block.Ops())
		for _, op := range e.pending {
			if op.Block() != nil && !op.Has(ir.Terminator) && (len(e.open) > 0 || e.mayStart(op)) {
				e.offer(piece{op: op})
			}
			if op.Def().Effects&ir.Nested != 0 && !op.Has(ir.IsolatedFromAbove) && !op.Has(ir.GraphRegions) && !op.Has(ir.SymbolTable) && !op.Has(ir.SealedRegions) {
				nested = append(nested, op)
			}
		}
		if block = e.takeDetour(g, block); block != nil {
			g.taken[block] = true
		}
	}
	e.closeAll()
	return nested
}

// takeDetour returns the block at which the path goes on, or nil.
func (e *Evaluator) takeDetour(g *graph, block *ir.Block) *ir.Block {
	first := block.Last()
	if len(block.Successors()) == 0 || !g.loops && len(e.open) == 0 || e.walk(piece{op: first}, e.available) != nil {
		return nil
	}
	for _, d := range slices.Backward(detours(g.analyzed(), block)) {
		p := piece{op: first, detour: d}
		if !d.exclusive && slices.ContainsFunc(d.to.Args(), isReference) || e.walk(p, e.available) != nil {
			continue
		}
		if s := e.offer(p); s == nil || !d.exclusive {
			return nil
		} else if !s.memory {
			e.close(s)
		}
		return d.to
	}
	return nil
}

// mayStart reports whether op is worth a slice, should it use none. Once one is done, any
// op that gives a number is, so that what one slice has just made known reaches the next.
func (e *Evaluator) mayStart(op *ir.Op) bool {
	if def := op.Def(); def.Compute != nil || def.Effects == ir.Pure {
		return def.Compute != nil && e.changed || OnShaped(op) && !op.Has(ir.ConstantLike) && def != ub.Poison && !spellsKnown(op)
	}
	for i := range op.NumResults() {
		if isReference(op.Result(i)) {
			return true
		}
	}
	return e.changed && op.Used()
}

// ownerOf returns the open slice that gives v, or nil.
func (e *Evaluator) ownerOf(v *ir.Value) *slice {
	if v.ID() >= len(e.owners) || e.owners[v.ID()] == nil {
		return nil
	}
	s := e.owners[v.ID()]
	for s.into != nil {
		s = s.into
	}
	if s.closed {
		return nil
	}
	return s
}

func (e *Evaluator) available(v *ir.Value) bool { return e.ownerOf(v) != nil || e.known(v) }

// offer adds a piece to the slices that it uses, and returns the whole. If it
// cannot be run with them, it closes those whose memory it uses.
func (e *Evaluator) offer(p piece) *slice {
	known, shares := true, 0
	e.used = e.used[:0]
	stop := e.walk(p, func(v *ir.Value) bool {
		if s := e.ownerOf(v); s == nil {
			known = known && e.known(v)
		} else if e.used = append(e.used, s); isReference(v) {
			e.used[shares], e.used[len(e.used)-1] = s, e.used[shares]
			shares++
		}
		return known || e.holding > 0
	})
	if stop == p.op && p.detour == nil && len(stop.Regions()) == 0 {
		stop, known = nil, false
	}
	switch {
	case stop != nil && e.holding > 0: // the walk did not see all that it uses
		e.closeAll()
	case stop != nil, known && len(e.used) == 0 && p.detour == nil && !e.mayStart(p.op):
	case known && e.quiet(p, shares > 0):
		return e.join(p)
	default:
		for _, s := range e.used[:shares] {
			e.close(s)
		}
	}
	return nil
}

// quiet keeps a piece that may well fail from taking a whole slice with it.
func (e *Evaluator) quiet(p piece, shares bool) bool {
	if len(e.used) == 0 && p.detour != nil {
		return true
	}
	for op := range p.ops {
		if op.Def().Effects == ir.Pure || shares && e.Effects.Confined(op) || !shares && e.Effects.Avoids(op, effects.IO|effects.Unknown) {
			continue
		}
		if e.Remarks != nil {
			reason, _ := e.effectsOf(p, diag.NoPos)
			e.blame([]piece{p}, reason)
		}
		return false
	}
	return true
}

func (e *Evaluator) join(p piece) *slice {
	var whole *slice
	for _, s := range e.used {
		if whole == nil || len(s.pieces) > len(whole.pieces) {
			whole = s
		}
	}
	if whole == nil {
		whole = new(slice)
		e.open = append(e.open, whole)
	}
	for _, s := range e.used {
		if s != whole && s.into == nil {
			whole.pieces, s.pieces, s.into = append(whole.pieces, s.pieces...), nil, whole
			e.hold(whole, whole.memory || s.memory)
			e.hold(s, false)
		}
	}
	e.order++
	p.order = e.order
	whole.pieces = append(whole.pieces, p)
	e.owners = scratch.Extended(e.owners, p.op.Block().Region().Unit().NumValues())
	for _, v := range p.values() {
		e.owners[v.ID()] = whole
		e.hold(whole, whole.memory || isReference(v))
	}
	return whole
}

func (e *Evaluator) hold(s *slice, memory bool) {
	switch {
	case memory && !s.memory:
		e.holding++
	case s.memory && !memory:
		e.holding--
	}
	s.memory = memory
}

func (e *Evaluator) closeAll() {
	for _, s := range e.open {
		e.close(s)
	}
	e.open = e.open[:0]
}

func (e *Evaluator) close(s *slice) {
	if s.closed || s.into != nil {
		return
	}
	pieces := s.pieces
	s.closed, s.pieces = true, nil
	e.hold(s, false)
	for len(e.open) > 0 && e.open[len(e.open)-1].closed {
		e.open = e.open[:len(e.open)-1]
	}
	e.changed = e.ctx.Err() == nil && e.settle(pieces) || e.changed
}
