package stages

import (
	"slices"

	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/elaborate/custom"
	"github.com/assay/assay/internal/elaborate/overloads"
	"github.com/assay/assay/ir"
)

// Possible is false if no IR of the context can need the stages.
func Possible(c *ir.Context) bool {
	return own.InUse(c) || data.InUse(c) || mem.InUse(c) || fail.InUse(c) || dyn.InUse(c)
}

// Needed reports whether a module has data, failures or pointers. If not, only [Drops] could change it.
func Needed(c *ir.Context, module *ir.Op) bool {
	if !Possible(c) {
		return false
	}
	if overloads.Needed(c, module) {
		return true
	}
	var finder Finder
	for op := range module.Walk() {
		if finder.Concerns(op) {
			return true
		}
	}
	return false
}

// Finder tells which ops need the stages. The zero value is ready, and serves one goroutine.
type Finder struct{ signatures map[*ir.FunctionType]bool }

// Concerns looks at op and the arguments of its blocks, but not at the ops within it.
func (f *Finder) Concerns(op *ir.Op) bool {
	switch def := op.Def(); def.Dialect() {
	case data.Dialect.Name, dyn.Dialect.Name, mem.Dialect.Name, fail.Dialect.Name:
		return true
	case own.Dialect.Name:
		return def == own.Copy || def == own.Replace || def == own.Assign || def == own.KeepAlive ||
			!slices.ContainsFunc(slices.Concat(op.Operands(), op.Results()), func(v *ir.Value) bool { return own.IsArray(v.Type()) })
	case comptime.Dialect.Name:
		if slices.ContainsFunc(op.Results(), own.IsHandle) {
			return true
		}
	}
	if custom.Concerns(op) || op.Has(fail.Fallible) || op.Attrs().Get(fail.Attribute) != nil || op.Def() == function.Func && f.holds(function.Type(op)) {
		return true
	}
	for i := range op.NumResults() {
		if f.holds(op.Result(i).Type()) {
			return true
		}
	}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			if slices.ContainsFunc(block.Args(), func(v *ir.Value) bool { return f.holds(v.Type()) }) {
				return true
			}
		}
	}
	return false
}

func (f *Finder) holds(t ir.Type) bool {
	signature, isFunction := t.(*ir.FunctionType)
	if !isFunction {
		return IsData(t) || mem.IsPtr(t) || dyn.FormOf(t) != dyn.Concrete
	}
	holds, known := f.signatures[signature]
	if !known {
		if holds = slices.ContainsFunc(signature.Inputs(), f.holds) || slices.ContainsFunc(signature.Results(), f.holds); f.signatures == nil {
			f.signatures = map[*ir.FunctionType]bool{}
		}
		f.signatures[signature] = holds
	}
	return holds
}

// IsData reports whether t is data, or a borrow of anything but an array: a type that representation breaks down.
func IsData(t ir.Type) bool {
	return data.FormOf(t) != data.NotData || dyn.IsBox(t) || own.KindOf(t).IsBorrow() && !own.IsArray(t)
}
