// Package dyn defines types that are known only at run time, the lattice that orders them, overload
// sets and generic functions. The stage "overloads" leaves only [Box], [Is] and [Unbox] of all this,
// on concrete types and !dyn.any, and the stage "boxes" turns those into data.
package dyn

import (
	"slices"

	"github.com/assay/assay/ir"
)

// Dialect is the dyn dialect.
var Dialect = &ir.Dialect{
	Name:       "dyn",
	Ops:        []*ir.OpDef{Type, Conversion, Overload, Call, Box, Is, Unbox, Cast, TypeName, Adopt, Count, Each, Yield},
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
	case Adopt:
		return Adopted(op)
	}
	return nil
}

func typeIn(a ir.Attr) ir.Type { return a.(*ir.TypeAttr).Value() }
