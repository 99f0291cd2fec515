package overloads

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// mostAncestors is how many a type may have.
const mostAncestors = 256

// lattice is the tree of the types of value, with the table of casts.
type lattice struct {
	top ir.Type
	// parents has the dyn.type of each type that has one.
	parents     map[ir.Type]*ir.Op
	conversions map[conversion]*ir.Op
}

type conversion struct{ from, to ir.Type }

func newLattice(c *ir.Context) lattice {
	return lattice{dyn.Any(c), map[ir.Type]*ir.Op{}, map[conversion]*ir.Op{}}
}

// parent is nil for the top, and for what is no value, such as a borrow or a tensor.
func (l *lattice) parent(t ir.Type) ir.Type {
	if op := l.parents[t]; op != nil {
		_, parent := dyn.Declared(op)
		return parent
	}
	if t == l.top || !own.IsValue(t) {
		return nil
	}
	return l.top
}

// below reports whether upper is t or an ancestor of it.
func (l *lattice) below(t, upper ir.Type) bool {
	for t != nil && t != upper {
		t = l.parent(t)
	}
	return t != nil
}

// passes reports whether every value of type t can be cast to a type.
func (l *lattice) passes(t, to ir.Type) bool {
	return l.below(t, to) && (!dyn.IsBox(to) || dyn.Unboxable(t) == nil)
}

// mayPass reports whether some value of a static type could be cast to a type.
func (l *lattice) mayPass(static, to ir.Type) bool {
	return l.passes(static, to) || dyn.IsBox(static) && l.below(to, static)
}

// join returns the nearest common ancestor, or nil.
func (l *lattice) join(a, b ir.Type) ir.Type {
	for a != nil && !l.below(b, a) {
		a = l.parent(a)
	}
	return a
}

// route returns the functions that convert a concrete type to a concrete ancestor. Each goes as far as it can.
func (l *lattice) route(from, to ir.Type) (steps []*ir.Op) {
	for from != to {
		var step *ir.Op
		for at := from; at != to; {
			at = l.parent(at)
			if fn := l.conversions[conversion{from, at}]; fn != nil {
				step = fn
			}
		}
		steps, from = append(steps, step), function.Type(step).Results()[0]
	}
	return steps
}

// reaches is below for a lattice that may still be too deep. It is false if upper is too far up to tell.
func (l *lattice) reaches(t, upper ir.Type) bool {
	for n := 0; t != nil && t != upper && n < mostAncestors; n++ {
		t = l.parent(t)
	}
	return t == upper
}

func (l *lattice) addType(op *ir.Op) *diag.Diagnostic {
	t, parent := dyn.Declared(op)
	switch earlier := l.parents[t]; {
	case t == l.top:
		return op.Errorf(diag.InvalidLattice, "%v is the top of the lattice, and can have no parent", t)
	case earlier != nil && l.parent(t) != parent:
		return op.Errorf(diag.InvalidLattice, "%v cannot have the parent %v, because a type has only one", t, parent).
			Notef(earlier.Pos(), "here its parent is %v", l.parent(t))
	case l.reaches(parent, t):
		return op.Errorf(diag.InvalidLattice, "%v cannot have the parent %v, because it would be its own ancestor", t, parent)
	}
	l.parents[t] = op
	return nil
}

func (l *lattice) addConversion(op, fn *ir.Op) *diag.Diagnostic {
	signature := function.Type(fn)
	if len(signature.Inputs()) != 1 || len(signature.Results()) != 1 || dyn.IsOpen(signature) {
		return op.Errorf(diag.InvalidLattice, "%s is %v, but a conversion takes one value and gives one, and is not generic", fn.Describe(), signature)
	}
	key := conversion{signature.Inputs()[0], signature.Results()[0]}
	switch earlier := l.conversions[key]; {
	case dyn.IsBox(key.from) || dyn.IsBox(key.to) || key.from == key.to || !l.below(key.from, key.to):
		return op.Errorf(diag.InvalidLattice, "%s is %v, but a conversion leads from a concrete type to one of its concrete ancestors", fn.Describe(), signature)
	case earlier != nil && earlier != fn:
		return op.Errorf(diag.InvalidLattice, "%s is a second conversion from %v to %v", fn.Describe(), key.from, key.to).
			Notef(earlier.Pos(), "the first is %s", earlier.Describe())
	}
	l.conversions[key] = fn
	return nil
}

// checkConverts holds a concrete type to having a conversion to its nearest concrete ancestor.
func (l *lattice) checkConverts(op *ir.Op) *diag.Diagnostic {
	t, ancestor := dyn.Declared(op)
	for dyn.IsBox(ancestor) {
		ancestor = l.parent(ancestor)
	}
	if dyn.IsBox(t) || ancestor == nil || l.conversions[conversion{t, ancestor}] != nil {
		return nil
	}
	return op.Errorf(diag.InvalidLattice, "%v is below %v, but no dyn.conversion leads there; add one, or use a !dyn.abstract as the parent", t, ancestor)
}
