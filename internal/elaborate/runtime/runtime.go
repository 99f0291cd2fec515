// Package runtime is the stage that replaces the ops on heap objects, and each copy and drop that is more
// than a move of bits, by code on pointers. That code is written in IR, in the directory templates, and is
// instantiated for the types of the module. So the interpreter and emitted code run the same runtime.
package runtime

import (
	"context"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// Lower takes a valid module, whose copies and drops are all written out, through the stage. With
// checked set, the output keeps the fuel costs and the faults of the ops as written, and suits only the interpreter.
func Lower(ctx context.Context, c *ir.Context, module *ir.Op, checked bool) error {
	functions := function.All(module)
	work := make([][]*ir.Op, len(functions))
	err := parallel.Each(ctx, functions, func() func(int, *ir.Op) error {
		return func(i int, fn *ir.Op) error {
			work[i] = appendOps(nil, fn, needsRuntime)
			return nil
		}
	})
	if err != nil {
		return err
	}
	// One function after another, so that the order of the instances does not depend on timing.
	b := newBody(c, checked)
	for i, fn := range functions {
		if len(work[i]) > 0 {
			b.function(fn, work[i])
		}
	}
	if b.table != nil {
		for _, fn := range functions {
			effects.Undeclare(c, fn)
		}
	}
	return nil
}

func appendOps(ops []*ir.Op, parent *ir.Op, wanted func(*ir.Op) bool) []*ir.Op {
	for op := range parent.Children() {
		if wanted(op) {
			ops = append(ops, op)
		}
		if len(op.Regions()) > 0 && !op.Has(ir.IsolatedFromAbove) {
			ops = appendOps(ops, op, wanted)
		}
	}
	return ops
}

// body writes the code of one function at a time: the user's, or an instance.
type body struct {
	ir.Expansion
	*library
	// walk is set in an instance that is part of one.
	walk *walker
}

func newBody(c *ir.Context, checked bool) *body {
	b := &body{Expansion: ir.Expansion{Rewriter: ir.NewRewriter(c, nil), Checked: checked}, library: newLibrary(c)}
	b.Synthetic = true
	return b
}

func (b *body) function(fn *ir.Op, ops []*ir.Op) {
	b.table, b.walk = fn.Parent(), nil
	var uncertain []*ir.Op
	for _, op := range ops {
		if op.Def() == own.DropIfOwned {
			uncertain = append(uncertain, op)
		} else {
			b.lower(op)
		}
	}
	b.splitTakingEdges(uncertain)
	for _, drop := range uncertain {
		if drop.Block() != nil {
			b.flag(drop.Operand(0))
		}
	}
	b.completeInstances()
}

// lower replaces an op that has a rule.
func (b *body) lower(op *ir.Op) {
	b.takeOver(op)
	b.Replace(op, ruleFor(op.Def())(b, op)...)
}

// takeOver moves ahead of an op that is about to go, and pays its step.
func (b *body) takeOver(op *ir.Op) {
	b.Before(op)
	prim.PayFor(&b.Expansion, op)
}
