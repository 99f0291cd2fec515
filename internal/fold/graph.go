package fold

import (
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/scratch"
	"github.com/assay/assay/ir"
)

// graph follows the jumps of one region as they are decided, so that a chain
// of branches, each decided by the one before, folds in a single sweep.
// Rewrites only remove paths, so what dominated a block at first still does.
type graph struct {
	flow *ir.Flow
	// irreducible is set if some loop has several entries. Counting edges cannot tell when that dies.
	irreducible bool
	// frozen is set once an irreducible graph loses an edge. Its blocks may
	// be unreachable, and so stay as they are until the next round.
	frozen bool
}

type node struct {
	graph    *graph
	block    *ir.Block
	in, out  []*edge
	entering int // the edges in that do not close a loop
	scope    scope
	swept    bool // or merged into a block that is
	queued   bool
}

type edge struct {
	from, to *node
	operands ir.Span // of from's terminator
	place    int     // in to.in
	back     bool
}

// passes returns the value that the edge gives to the i-th argument.
func (e *edge) passes(i int) *ir.Value { return e.from.block.Last().Operand(e.operands.Start + i) }

// transparent reports whether the edge is known to give each argument one of its terminator's operands.
func (e *edge) transparent() bool {
	terminator := e.from.block.Last()
	return e.operands.Len() == len(e.to.block.Args()) && terminator.NumResults() == 0 && len(terminator.Regions()) == 0
}

// trimmable reports whether the terminator can do without any operand that the edge passes.
// One of another dialect may need a fixed number, pass them on several edges, or look at them.
func (e *edge) trimmable() bool {
	return e.transparent() && cf.IsJump(e.from.block.Last())
}

// nodeOf returns nil for a block that is alone in its region.
func (f *folder) nodeOf(block *ir.Block) *node {
	if block.ID() < len(f.nodes) {
		return f.nodes[block.ID()]
	}
	return nil
}

// sweepGraph sweeps each block after those that dominate it, and after those that jump forward to it.
func (f *folder) sweepGraph(region *ir.Region) {
	dominance := f.newGraph(region)
	var open []*node
	closeUntil := func(block *ir.Block) {
		for ; len(open) > 0; open = open[:len(open)-1] {
			top := open[len(open)-1]
			if block != nil && dominance.Dominates(top.block, block) {
				return
			}
			f.expressions.leave(top.scope)
		}
	}
	for _, block := range dominance.Preorder() {
		closeUntil(block)
		n := f.nodeOf(block)
		if !n.swept {
			n.scope = f.expressions.newScope()
		}
		open = append(open, n)
		f.expressions.enter(n.scope)
		if !n.swept {
			n.swept = true
			f.replaceFixedArgs(block)
			f.sweepBlock(block, n.scope)
		}
	}
	closeUntil(nil)
	if !f.stopped() && (f.changed || !f.pruned || region != f.entry.Region()) {
		f.prune(region)
	}
}

// newGraph erases the blocks that the entry does not reach, and makes nodes for the others.
func (f *folder) newGraph(region *ir.Region) *ir.Dominance {
	g := &graph{flow: ir.NewFlow(region)}
	for block := range region.Blocks() {
		if !g.flow.Reaches(block) {
			f.EraseBlock(block)
			f.changed = true
		}
	}
	f.nodes = scratch.Extended(f.nodes, region.Unit().NumBlocks())
	nodes := make([]node, len(g.flow.Order))
	for i, block := range g.flow.Order {
		nodes[i] = node{graph: g, block: block}
		f.nodes[block.ID()] = &nodes[i]
	}
	dominance := g.flow.Dominance()
	for i := range nodes {
		f.link(&nodes[i])
		for _, e := range nodes[i].out {
			g.irreducible = g.irreducible || e.back && !dominance.Dominates(e.to.block, e.from.block)
		}
	}
	return dominance
}

// link makes the edges of a block's terminator.
func (f *folder) link(from *node) {
	n := len(from.block.Successors())
	from.out = make([]*edge, n)
	if n == 0 {
		return
	}
	edges, flow := make([]edge, n), from.graph.flow
	for i, jump := range from.block.Last().Edges() {
		to := f.nodeOf(jump.To)
		e := &edges[i]
		*e = edge{from, to, jump.Operands, len(to.in), flow.Rank(to.block) <= flow.Rank(from.block)}
		from.out[i], to.in = e, append(to.in, e)
		if !e.back {
			to.entering++
		}
	}
}

// relink follows a change of block's terminator, and erases the blocks that this cuts off.
func (f *folder) relink(block *ir.Block) {
	n := f.nodeOf(block)
	gone := n.out
	f.link(n)
	n.graph.frozen = n.graph.frozen || n.graph.irreducible && len(n.out) < len(gone)
	f.frozen = f.frozen || n.graph.frozen
	for len(gone) > 0 {
		e := gone[len(gone)-1]
		gone = gone[:len(gone)-1]
		to := e.to
		moved := to.in[len(to.in)-1]
		to.in[e.place], moved.place = moved, e.place
		to.in = to.in[:len(to.in)-1]
		if to.swept {
			f.queueJoin(to.block)
		}
		if e.back {
			continue
		}
		if to.entering--; to.entering == 0 && !n.graph.irreducible {
			gone, to.out = append(gone, to.out...), nil
			f.EraseBlock(to.block)
		}
	}
}

// followJump merges a terminator's successor into its block, if nothing else jumps there.
func (f *folder) followJump(terminator *ir.Op, scope scope) bool {
	head := f.nodeOf(terminator.Block())
	for _, e := range head.out {
		if e.back {
			f.queueJoin(e.to.block)
		}
	}
	e := head.out[0]
	tail := e.to
	if !onlyJumps(terminator) || !e.transparent() || len(tail.in) > 1 || tail.swept || head.graph.frozen {
		return false
	}
	args := terminator.Operands()
	f.Erase(terminator)
	f.AtEnd(head.block)
	for i, arg := range tail.block.Args() {
		// Other jumps may consume what is passed, and none may consume an owner that is asked whether it is still held.
		if args[i].Used() && isFlagged(arg) {
			args[i] = f.Value(own.Move, arg.Type(), args[i])
		}
	}
	f.InlineBlock(tail.block, args...)
	head.out, tail.out, tail.in = tail.out, nil, nil
	for _, e := range head.out {
		e.from = head
	}
	tail.swept, tail.scope = true, scope
	f.changed = true
	return true
}

// isFlagged reports whether v is an owner that meets an own.drop_if_owned.
func isFlagged(v *ir.Value) bool {
	if own.KindOf(v.Type()) == own.Owner {
		for use := range v.Uses() {
			if use.User().Def() == own.DropIfOwned {
				return true
			}
		}
	}
	return false
}

func (f *folder) queueJoin(block *ir.Block) {
	if n := f.nodeOf(block); !n.queued && len(block.Args()) > 0 {
		n.queued = true
		f.work.joins.push(block)
	}
}

// replaceFixedArgs replaces each argument to which every jump gives one value, or the argument itself.
func (f *folder) replaceFixedArgs(block *ir.Block) {
	n := f.nodeOf(block)
	if n.queued = false; n.graph.frozen || block.First() == nil {
		return
	}
	for _, arg := range block.Args() {
		// The jumps would go on consuming an owner, or reborrowing a borrow, that is used after them.
		if kind := own.KindOf(arg.Type()); !arg.Used() || kind == own.Owner || kind == own.Mut {
			continue
		}
		if only := n.onlyValue(arg); only != nil {
			f.ReplaceUses(arg, only)
			f.changed = true
		}
	}
}

func (n *node) onlyValue(arg *ir.Value) *ir.Value {
	var only *ir.Value
	for _, e := range n.in {
		if !e.transparent() {
			return nil
		}
		if v := e.passes(arg.Index()); v != arg && v != only {
			if only != nil {
				return nil
			}
			only = v
		}
	}
	return only
}

// onlyJumps reports whether a terminator does nothing but pass its operands to its one successor.
func onlyJumps(op *ir.Op) bool {
	successors := op.Successors()
	return op.Def().Effects == ir.Pure && len(successors) == 1 && op.NumResults() == 0 && op.NumOperands() == len(successors[0].Args())
}
