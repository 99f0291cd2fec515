// Package effects infers what functions and ops do besides giving their results,
// and checks it against what functions declare.
package effects

import (
	"context"
	"iter"
	"math/bits"
	"slices"
	"sync"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// Analysis holds the effects of a module's functions, as they were when it was
// made. It is safe for many goroutines.
type Analysis struct {
	*graph
	scanners sync.Pool
	// explains is set for Check. Causes are kept, and a broken declaration is believed, so that it is one mistake.
	explains bool
}

// Analyze infers the effects of every function in a valid module.
func Analyze(ctx context.Context, c *ir.Context, module *ir.Op) (*Analysis, error) {
	a, err := newAnalysis(ctx, c, module)
	if err != nil {
		return nil, err
	}
	return a, a.solve(ctx)
}

func newAnalysis(ctx context.Context, c *ir.Context, module *ir.Op) (_ *Analysis, err error) {
	symbols := new(ir.Symbols)
	var unstated map[*ir.Op]implicit
	if data.InUse(c) || mem.InUse(c) {
		if unstated, err = findImplicit(ctx, c, symbols, function.All(module)); err != nil {
			return nil, err
		}
	}
	g, err := newGraph(ctx, module, symbols, false, unstated)
	return &Analysis{graph: g}, err
}

// Function returns the effects of a func.func, those on its arguments included.
func (a *Analysis) Function(fn *ir.Op) Set {
	if n := a.byOp[fn]; n != nil {
		return n.effects()
	}
	return Unknown | MayNotReturn
}

// SelfContained reports whether op, with its regions and callees, reads and changes no outside
// state, runs no function without a body, and gives no fresh memory. It may trap, or not return.
func (a *Analysis) SelfContained(op *ir.Op) bool {
	s := a.scanner()
	defer a.scanners.Put(s)
	return s.avoids(op, usage(onMemory|IO|Unknown)|external)
}

// Oracle returns a new one that knows all that the analysis does.
func (a *Analysis) Oracle() Oracle { return Oracle{a.scanner()} }

func (a *Analysis) scanner() *scanner {
	s, ok := a.scanners.Get().(*scanner)
	if !ok {
		s = newScanner(a.symbols, nil)
	}
	s.callee, s.witness, s.implicit = a.callee, nil, a.implicit
	return s
}

func (a *Analysis) solve(ctx context.Context) error {
	return a.each(ctx, slices.All(a.levels), func(s *scanner, c *component) error { return a.solveComponent(ctx, s, c) })
}

// each visits the components level by level, in parallel where it can.
func (a *Analysis) each(ctx context.Context, levels iter.Seq2[int, []*component], visit func(*scanner, *component) error) error {
	for _, level := range levels {
		width := len(level)
		if a.nested { // changing a function may erase those in it
			width = 1
		}
		for batch := range slices.Chunk(level, width) {
			err := parallel.Each(ctx, batch, func() func(int, *component) error {
				return func(_ int, c *component) error {
					s := a.scanner()
					defer a.scanners.Put(s)
					s.callee = func(call *ir.Op) *node { return c.known(a.callee(call)) }
					return visit(s, c)
				}
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// solveComponent grows the summaries from nothing until they hold. Small functions
// go first, so that a large one is not scanned again for each step that they take.
func (a *Analysis) solveComponent(ctx context.Context, s *scanner, c *component) error {
	if c.skipped {
		return nil
	}
	for _, n := range c.members {
		n.reset(len(n.args), len(n.results))
		n.outside = when(c.recursive, usage(MayNotReturn))
	}
	if !c.recursive {
		a.update(s, c.members[0])
		return nil
	}
	var queues [bits.UintSize][]*node // by the logarithm of the size
	enqueue := func(nodes []*node) {
		for _, n := range nodes {
			if rank := bits.Len(uint(n.size + len(n.callees))); !n.queued {
				n.queued, queues[rank] = true, append(queues[rank], n)
			}
		}
	}
	for enqueue(c.members); ctx.Err() == nil; {
		rank := slices.IndexFunc(queues[:], func(queue []*node) bool { return len(queue) > 0 })
		if rank < 0 {
			break
		}
		n := queues[rank][0]
		queues[rank], n.queued = queues[rank][1:], false
		if a.update(s, n) {
			enqueue(n.callers)
		}
	}
	return ctx.Err()
}

// update adds to a summary what those of its callees imply, and reports whether it grew.
func (a *Analysis) update(s *scanner, n *node) bool {
	switch {
	case n.fn == nil:
		a.choose(&s.found, n)
	case n.fn.Region(0).Empty():
		n.assume(n.fn)
		n.guessed = true
		return false
	case a.explains:
		s.witness = newWitness()
		s.function(n.fn)
		n.explain(s.witness.causes)
		if declared, ok := Declared(n.fn); ok {
			s.found.limit(declared)
		}
	default:
		s.function(n.fn)
	}
	return n.absorb(&s.found)
}

// choose summarises an indirect call.
func (a *Analysis) choose(found *summary, n *node) {
	found.reset(len(n.args), len(n.results))
	n.guessed = len(n.callees) > 1 || n.callees[0].guessed
	for _, target := range n.callees {
		found.absorb(&target.summary)
		if a.explains {
			n.inherit(target)
		}
	}
	for i := range found.args {
		found.args[i] &^= when(n.guessed, changed)
	}
}
