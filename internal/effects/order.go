package effects

import (
	"context"
	"slices"

	"github.com/assay/assay/ir"
)

// Order leads a pass that changes functions along the call graph. A function counts
// as calling all that it names, so no run of it can reach a function of a higher level.
type Order struct {
	analysis *Analysis
	earlier  map[*ir.Op]*node
}

// Group is a function, or several that call each other.
type Group struct {
	Functions []*ir.Op
	// Named is set if any function names one of these, and Recursive if one of these does.
	Named, Recursive bool
	// Level is above that of every other group that these functions may call.
	Level int
	// Below is what has happened to those groups, on the way up.
	Below Change
	// Effects knows what those groups do, on the way up.
	Effects Oracle
}

// Change is how much a change to a function may matter to its callers.
type Change uint8

// The changes.
const (
	Unchanged Change = iota
	// InBody matters only to a caller that runs or copies the code. It is passed on to the callers' callers.
	InBody
	// InSummary matters to every direct caller.
	InSummary
)

// NewOrder reads the call graph of a valid module. Summaries that differ from those of an earlier
// order, which may be nil, count as changed.
func NewOrder(ctx context.Context, module *ir.Op, symbols *ir.Symbols, earlier *Order) (*Order, error) {
	g, err := newGraph(ctx, module, symbols, true, nil)
	if err != nil {
		return nil, err
	}
	g.skipUncalled()
	o := &Order{analysis: &Analysis{graph: g}}
	if earlier != nil {
		o.earlier = earlier.analysis.byOp
	}
	return o, nil
}

// Functions lists every func.func in the module.
func (o *Order) Functions() []*ir.Op { return functionsOf(o.analysis.functions) }

func functionsOf(nodes []*node) []*ir.Op {
	functions := make([]*ir.Op, 0, len(nodes))
	for _, n := range nodes {
		if n.fn != nil && n.fn.Block() != nil {
			functions = append(functions, n.fn)
		}
	}
	return functions
}

// Level returns that of the group which holds a function, or false if it is in none.
func (o *Order) Level(fn *ir.Op) (int, bool) {
	if n := o.analysis.byOp[fn]; n != nil {
		return n.component.level, true
	}
	return 0, false
}

// Recursive reports whether a function is in a group that is.
func (o *Order) Recursive(fn *ir.Op) bool {
	n := o.analysis.byOp[fn]
	return n != nil && n.component.recursive
}

// Guesses reports whether what some call may run depends on the code of other functions.
func (o *Order) Guesses() bool { return o.analysis.choices != nil || o.analysis.nested }

// Upwards visits each group after all that it calls, and infers its effects from what the visit leaves.
func (o *Order) Upwards(ctx context.Context, visit func(Group) (Change, error)) error {
	a := o.analysis
	return a.each(ctx, slices.All(a.levels), func(s *scanner, c *component) (err error) {
		if c.recursive {
			if err := a.solveComponent(ctx, s, c); err != nil {
				return err
			}
		}
		group := Group{Functions: functionsOf(c.members), Named: !c.skipped, Recursive: c.recursive, Level: c.level, Below: o.below(c), Effects: Oracle{s}}
		if c.change, err = visit(group); err != nil {
			return err
		}
		if err := a.solveComponent(ctx, s, c); err != nil {
			return err
		}
		if c.change = max(c.change, min(group.Below, InBody)); slices.ContainsFunc(c.members, o.differs) {
			c.change = InSummary
		}
		return nil
	})
}

func (o *Order) below(c *component) (change Change) {
	for _, n := range c.members {
		if c.recursive && o.differs(n) {
			return InSummary
		}
		for _, callee := range n.callees {
			change = max(change, callee.component.change)
		}
	}
	return change
}

func (o *Order) differs(n *node) bool {
	earlier := o.earlier[n.fn]
	return earlier == nil || !earlier.equal(&n.summary)
}

// Downwards visits each group after all that call it.
func (o *Order) Downwards(ctx context.Context, visit func(Group) error) error {
	a := o.analysis
	return a.each(ctx, slices.Backward(a.levels), func(_ *scanner, c *component) error {
		return visit(Group{Functions: functionsOf(c.members), Recursive: c.recursive, Level: c.level})
	})
}

// Oracle returns a new one that knows all that Upwards has inferred.
func (o *Order) Oracle() Oracle {
	return Oracle{newScanner(o.analysis.symbols, func(call *ir.Op) *node {
		if callee := o.analysis.callee(call); callee != nil && !callee.component.skipped {
			return callee
		}
		return nil
	})}
}
