// Package abstract runs functions on sets of values, and so learns what holds in every run.
//
// A number is a [ranges.Range] of its bits. Each fact reads "unless the value is poison",
// which is what makes acting on it a refinement. The interpreter follows only feasible edges,
// learns from the conditions that it passes, joins at merges and widens at loops.
//
// It has four users. An [Analyzer] gives the folder its facts, [Prove] settles static assertions,
// [Faults] finds undefined behaviour that is certain, and a [Typer] finds the types that boxes hold.
package abstract

import (
	"context"
	"slices"

	"github.com/assay/assay/eval"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

// Options configure an analysis. The zero value is ready.
type Options struct {
	// Limits override the default quotas, which each function has to itself.
	Limits eval.Limits
	// Results, if set, gives what a function may return, or nil if that is unknown.
	Results func(callee *ir.Op) []ranges.Range
	// Evaluate, if set, gives the results of a call or of an op with regions, or nil if it does not have them.
	// It is given the arguments of a call if they are all constants. A memref that it gives must be a constant.
	Evaluate func(op *ir.Op, arguments []ir.Attr) []ir.Attr
}

// Analyzer finds the facts of one function after another. It serves one goroutine.
type Analyzer struct {
	machine
	facts  Facts
	passed arena[ranges.Range]
}

// NewAnalyzer returns an analyzer for the functions of a valid module.
// It reads only the function that it is given, and the symbols which that names.
func NewAnalyzer(c *ir.Context, symbols *ir.Symbols, options Options) *Analyzer {
	return &Analyzer{machine: newMachine(c, symbols, options)}
}

// Facts are what holds in every run of a function.
type Facts struct {
	// Complete is false if a quota ran out or the context ended. Nothing is known then.
	Complete bool
	// Equalities are in program order, and leave out constant ops and unused values.
	Equalities []Equality
	// Calls has every direct call that may run.
	Calls []Call
	// Results has what the function may return.
	Results []ranges.Range

	values []value
}

// Equality says that Value equals Constant, or else Other, wherever it is not poison.
// If User is set, that is known only of its use there.
type Equality struct {
	Value    *ir.Value
	User     *ir.Op
	Constant ir.Attr
	Other    *ir.Value
}

// Call is a direct call, with what it may pass.
type Call struct {
	Op, Callee *ir.Op
	Arguments  []ranges.Range
}

// Range returns a set that holds the bits of v, a number of the function, whenever it is not poison.
func (f *Facts) Range(v *ir.Value) ranges.Range {
	if v.ID() < len(f.values) && f.values[v.ID()].Width() > 0 {
		return f.values[v.ID()].Range
	}
	return unknown(v.Type()).Range
}

// Shape returns that of a ranked tensor of the function, with each size filled in that is always the same.
func (f *Facts) Shape(v *ir.Value) []int64 {
	shape := typeOf(v).Shape()
	if v.ID() >= len(f.values) || f.values[v.ID()].view == nil || len(f.values[v.ID()].view.sizes) != len(shape) {
		return shape
	}
	shape = slices.Clone(shape)
	for dim, size := range f.values[v.ID()].view.sizes {
		if least, most, ok := size.Signed(); ok && least == most && least >= 0 && shape[dim] == ir.Dynamic {
			shape[dim] = least
		}
	}
	return shape
}

// Function analyses a func.func that has a body, for arguments within the given
// ranges, or for any if those are nil. The facts last until the next call.
func (a *Analyzer) Function(ctx context.Context, function *ir.Op, arguments []ranges.Range) *Facts {
	returned := a.analyse(ctx, function, arguments, policy{equalities: true, calls: true, spare: 256, earnings: 6})
	f := &a.facts
	*f = Facts{Complete: !a.dry, Equalities: f.Equalities[:0], Calls: f.Calls[:0], Results: resultRanges(function, returned)}
	if f.Complete {
		f.values = a.frame.values
	}
	for _, e := range a.found.equalities {
		equality := Equality{Value: e.value, User: e.user, Other: e.other}
		if e.other == nil {
			equality.Constant = a.c.NumberAttr(e.value.Type(), e.constant)
		}
		f.Equalities = append(f.Equalities, equality)
	}
	a.passed.reset()
	for _, call := range a.found.calls {
		passed := a.passed.take(len(call.arguments))
		for i := range passed {
			passed[i] = call.arguments[i].Range
		}
		f.Calls = append(f.Calls, Call{call.op, call.callee, passed})
	}
	return f
}
