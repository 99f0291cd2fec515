// Package dyn defines types that are known only at run time, the lattice that orders them, overload
// sets and generic functions. The stage "overloads" leaves only [Box], [Is] and [Unbox] of all this,
// on concrete types and !dyn.any, and the stage "boxes" turns those into data.
package dyn

import (
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/ir"
)

// Dialect is the dyn dialect.
var Dialect = &ir.Dialect{
	Name:       "dyn",
	Ops:        []*ir.OpDef{Type, Conversion, Overload, Call, Box, Is, Unbox, Cast, TypeName, Count, Each, Yield},
	Types:      types,
	Interfaces: []ir.NamedInterface{Library},
}

var types = []*ir.TypeDef{AnyType, AbstractType, ParamType, JoinType, PackType}

// Library is the interface of an op that stands in a module for a library of overloads. It returns a
// new builtin.module of private functions and of declarations, of which the module gains what it reaches.
var Library = &ir.Interface[func(c *ir.Context) *ir.Op]{Name: "dyn.library"}

// used is no type that IR can name. A context has an instance once it has verified an op that may have no type of this dialect.
var used = &ir.TypeDef{Name: "dyn.used"}

// NoteUse makes [InUse] true. The Verify hook of an op with a [Library] must call it.
func NoteUse(c *ir.Context) { c.DialectType(used) }

// InUse is false if no verified IR of the context has an op or a type of this dialect.
func InUse(c *ir.Context) bool {
	return c.HasInstance(used) || slices.ContainsFunc(types, c.HasInstance)
}

// Boxed returns the types that an !dyn.any of a module can hold once its overloads
// are resolved, in the order that they first appear.
func Boxed(module *ir.Op) (all []ir.Type) {
	seen := map[ir.Type]bool{}
	for op := range module.Walk() {
		for _, t := range Boxes(op) {
			if !seen[t] {
				seen[t], all = true, append(all, t)
			}
		}
	}
	return all
}

// Boxes returns the types of the values that op may put into a !dyn.any.
func Boxes(op *ir.Op) []ir.Type {
	switch op.Def() {
	case Box:
		return []ir.Type{op.Operand(0).Type()}
	case data.Constant, data.Node:
		if Mentions(op, AnyForm) {
			return Spelt(op.Attr("value"))
		}
	}
	return nil
}

// Spelt returns the types that the boxes of a constant hold.
func Spelt(constant ir.Attr) (types []ir.Type) {
	seen := map[ir.Attr]bool{}
	var visit func(ir.Attr)
	visit = func(attr ir.Attr) {
		if array, ok := attr.(*ir.ArrayAttr); ok && !seen[attr] {
			seen[attr] = true
			if t, _ := data.Held(attr); t != nil {
				types = append(types, t)
			}
			for _, part := range array.Elems() {
				visit(part)
			}
		}
	}
	visit(constant)
	return types
}

// Mentions reports whether one of the forms is in a type that op gives, takes in a block, or has as a property.
func Mentions(op *ir.Op, forms ...Form) bool {
	holds := func(v *ir.Value) bool { return Holds(v.Type(), forms...) }
	for i := range op.NumResults() {
		if holds(op.Result(i)) {
			return true
		}
	}
	for i := range op.Def().Properties {
		if t, ok := op.Property(i).(*ir.TypeAttr); ok && Holds(t.Value(), forms...) {
			return true
		}
	}
	if carried := fail.Declared(op).Error; carried != nil && Holds(carried, forms...) {
		return true
	}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			if slices.ContainsFunc(block.Args(), holds) {
				return true
			}
		}
	}
	return false
}

func typeIn(a ir.Attr) ir.Type { return a.(*ir.TypeAttr).Value() }
