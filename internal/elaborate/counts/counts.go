// Package counts is the stage that makes reference counting explicit. It copies a counted
// value ahead of each use that takes it and is not the last, and then removes the
// copies that it can: those of arguments that are only read, and those that cancel.
//
// It runs before drops are placed, and never moves the moment at which a destructor runs.
package counts

import (
	"context"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/internal/handles"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// Run takes a valid module through the stage. With checked set, the output keeps
// the fuel costs of the ops as written, and suits only the interpreter.
func Run(ctx context.Context, c *ir.Context, module *ir.Op, checked bool) error {
	if !data.InUse(c) {
		return nil
	}
	s := &stage{c: c, symbols: new(ir.Symbols), checked: checked, functions: function.All(module)}
	if err := s.each(ctx, (*editor).retain); err != nil {
		return err
	}
	s.inferBorrowed(module)
	if err := s.each(ctx, (*editor).release); err != nil {
		return err
	}
	s.restateSignatures()
	return nil
}

type stage struct {
	c         *ir.Context
	symbols   *ir.Symbols
	checked   bool
	functions []*ir.Op
	// borrowed has the parameters that become an !own.ref.
	borrowed map[parameter]bool
	// receivers has the parameter that each counted argument of a call goes to.
	receivers map[*ir.Use]parameter
}

// An editor changes one function at a time.
type editor struct {
	*stage
	ir.Expansion
	reader handles.Reader
}

func (s *stage) each(ctx context.Context, edit func(e *editor, fn *ir.Op)) error {
	return parallel.Each(ctx, s.functions, func() func(int, *ir.Op) error {
		e := &editor{s, ir.Expansion{Rewriter: ir.NewRewriter(s.c, nil), Checked: s.checked}, handles.NewReader(s.c, s.symbols)}
		e.Synthetic = s.checked
		return func(_ int, fn *ir.Op) error {
			if !fn.Region(0).Empty() {
				edit(e, fn)
			}
			return nil
		}
	})
}

// retain leaves each counted value of a function consumed at most once, like any other owner.
func (e *editor) retain(fn *ir.Op) {
	for _, invoke := range opsIn(fn, func(op *ir.Op) bool { return op.Def() == data.Invoke }) {
		data.CallThroughField(e.Rewriter, invoke)
	}
	retained := e.reader.Retained(fn)
	if elaborate.SplitEdges(&e.Expansion, retained) { // the other edges must get no copy
		retained = e.reader.Retained(fn)
	}
	for _, use := range retained {
		e.Before(use.User())
		use.Set(e.copy(use.Value()))
	}
}

// release takes the borrowed parameters into a function's body and calls, and cancels copies.
func (e *editor) release(fn *ir.Op) {
	for i, arg := range fn.Region(0).Entry().Args() {
		if e.borrowed[parameter{fn, i}] {
			e.view(arg)
		}
	}
	e.cancelCopies(fn)
	if len(e.borrowed) > 0 {
		for _, call := range opsIn(fn, func(op *ir.Op) bool { return op.Def() == function.Call }) {
			e.lendArguments(call)
		}
	}
}

func (e *editor) copy(v *ir.Value) *ir.Value { return e.Value(own.Copy, own.OwnerOf(v.Type()), v) }

// retire replaces an op that has one result, and keeps the step that it cost.
func (e *editor) retire(op *ir.Op, result *ir.Value) {
	e.Before(op)
	prim.PayFor(&e.Expansion, op)
	e.Replace(op, result)
}

func opsIn(fn *ir.Op, wanted func(*ir.Op) bool) (ops []*ir.Op) {
	for op := range fn.Walk() {
		if wanted(op) {
			ops = append(ops, op)
		}
	}
	return ops
}

// isUnobserved reports whether t is an owner whose end no program can see, so that it may come sooner or later.
func isUnobserved(t ir.Type) bool {
	can := own.CapabilitiesOf(t)
	return own.KindOf(t) == own.Owner && max(can.End, can.FailingEnd) <= own.Dropped
}
