package effects

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// Oracle tells a pass what it may erase or merge in a function that it is changing.
// It looks at the IR as it is when asked, and serves one goroutine.
//
// What a function does is known only once it is folded, and functions are folded in
// parallel. So an Oracle at first refuses whatever depends on a call, and keeps it
// as a doubt. Doubts.Settle then has another look at just those.
type Oracle struct {
	doubts  []question
	scanner *scanner
	// known finds callees, or is nil if none is known yet.
	known     func(call *ir.Op) *node
	consulted bool
}

// question asks whether an op avoids some effects.
type question struct {
	op      *ir.Op
	refused Set
}

// NewOracle returns an Oracle that knows of no function.
func NewOracle(symbols *ir.Symbols) *Oracle {
	o := new(Oracle)
	harmless := &node{summary: summary{results: make([]source, lastResult+1)}}
	o.scanner = newScanner(symbols, func(call *ir.Op) *node {
		if o.consulted = true; o.known == nil {
			return harmless
		}
		return o.known(call)
	})
	return o
}

// Discardable reports whether op may be erased once its results are unused:
// it always ends, and changes nothing but its results and memory of its own.
func (o *Oracle) Discardable(op *ir.Op) bool {
	switch effects := op.Def().Effects; {
	case effects == 0 || op.Has(ir.Terminator) || op.Has(ir.Symbol):
		return false
	case effects&(ir.Nested|ir.Calls) == 0:
		return effects&^(ir.Pure|ir.Reads|ir.Allocates) == 0
	}
	return o.ask(question{op, Write | Free | IO | Trap | Unknown | MayNotReturn})
}

// Pure reports whether op's definition alone shows that its results depend on nothing but its operands and attributes.
func Pure(op *ir.Op) bool { return op.Def().Effects == ir.Pure && MayRepeat(op) }

// MayRepeat is a quick test that every op passes of which Repeats can be true.
func MayRepeat(op *ir.Op) bool {
	effects := op.Def().Effects
	if effects != ir.Pure && effects != ir.Reads && effects != ir.Calls || len(op.Regions()) > 0 || op.Has(ir.Terminator) {
		return false
	}
	for i := range op.NumResults() {
		// Equal handles are not interchangeable: each is moved, or borrowed, at its own time.
		if own.KindOf(op.Result(i).Type()) != own.None {
			return false
		}
	}
	return op.NumResults() > 0
}

// Repeats reports whether an op that MayRepeat does nothing but give the results of an equal op that
// has run before. It may trap or not return, for then so would the earlier one.
func (o *Oracle) Repeats(op *ir.Op) bool {
	return op.Def().Effects == ir.Pure || o.ask(question{op, onMemory | IO | Unknown})
}

func (o *Oracle) ask(q question) bool {
	o.consulted = false
	yes := o.scanner.avoids(q.op, usage(q.refused))
	if o.consulted && yes == (o.known == nil) {
		o.doubts = append(o.doubts, q)
	}
	return yes && (!o.consulted || o.known != nil)
}

// Forget drops the Oracle's doubts.
func (o *Oracle) Forget() { o.doubts = o.doubts[:0] }

// Doubts holds, for each function, the questions that might be answered otherwise once
// more is known about its calls. The zero value is ready, and safe for many goroutines.
type Doubts struct {
	mu         sync.Mutex
	byFunction map[*ir.Op][]question
}

// Set takes the doubts that an Oracle has for those of a function.
func (d *Doubts) Set(fn *ir.Op, o *Oracle) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.byFunction == nil {
		d.byFunction = map[*ir.Op][]question{}
	}
	if delete(d.byFunction, fn); len(o.doubts) > 0 {
		d.byFunction[fn] = slices.Clone(o.doubts)
	}
}

func (d *Doubts) settledBy(s *scanner, fn *ir.Op) bool {
	d.mu.Lock()
	questions := d.byFunction[fn]
	d.mu.Unlock()
	return slices.ContainsFunc(questions, func(q question) bool { return q.op.Block() != nil && s.avoids(q.op, usage(q.refused)) })
}

// Settle infers effects from the callees up. Where they settle one of a function's doubts,
// it has change rework that function before its callers are looked at. It reports whether
// it did, and whether that may have changed the call graph so that another run would do more.
func (d *Doubts) Settle(ctx context.Context, module *ir.Op, change func(fn *ir.Op, o *Oracle) error) (changed, again bool, err error) {
	if len(d.byFunction) == 0 {
		return false, false, nil
	}
	a, err := newAnalysis(ctx, module)
	if err != nil {
		return false, false, err
	}
	a.skipAllBut(func(fn *ir.Op) bool { return d.byFunction[fn] != nil })
	var some, recursive atomic.Bool
	err = a.upwards(ctx, func(s *scanner, c *component) error {
		if err := a.solveComponent(ctx, s, c); err != nil {
			return err
		}
		reworked := false
		for _, n := range c.members {
			if !d.settledBy(s, n.fn) {
				continue
			}
			o := NewOracle(&a.symbols)
			o.known, reworked = s.callee, true
			if err := change(n.fn, o); err != nil {
				return err
			}
		}
		if !reworked {
			return nil
		}
		if some.Store(true); c.recursive {
			recursive.Store(true)
		}
		return a.solveComponent(ctx, s, c)
	})
	return some.Load(), recursive.Load() || a.choices != nil || a.nested, err
}
