package overloads

import (
	"maps"
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// overload is a function as a candidate. The types of its parameters are patterns.
type overload struct {
	fn      *ir.Op
	generic bool
	// fixed has the patterns ahead of the pack, and element that of the pack, or nil.
	fixed   []ir.Type
	element ir.Type
	// separate names the type parameters that only the pack has. Each of its elements binds those anew.
	separate []string
}

func newOverload(fn *ir.Op) *overload {
	signature := function.Type(fn)
	o := &overload{fn: fn, generic: dyn.IsGeneric(fn), fixed: signature.Inputs()}
	if last := len(o.fixed) - 1; last >= 0 && dyn.FormOf(o.fixed[last]) == dyn.PackForm {
		o.fixed, o.element = o.fixed[:last], dyn.Parts(o.fixed[last])[0]
		shared := paramsIn(slices.Concat(o.fixed, signature.Results()), true)
		o.separate = filter(paramsIn([]ir.Type{o.element}, true), func(name string) bool { return !slices.Contains(shared, name) })
	}
	return o
}

func (o *overload) takes(count int) bool {
	return count == len(o.fixed) || o.element != nil && count > len(o.fixed)
}

func (o *overload) pattern(position int) ir.Type {
	if position < len(o.fixed) {
		return o.fixed[position]
	}
	return o.element
}

// variable is a type parameter, with the position of its argument if each element binds it anew, and otherwise -1.
type variable struct {
	name     string
	position int
}

func (o *overload) variable(param ir.Type, position int) variable {
	if name := dyn.Name(param); !slices.Contains(o.separate, name) {
		return variable{name, -1}
	}
	return variable{dyn.Name(param), position}
}

// fit is an overload with the types that it has for some arguments.
type fit struct {
	*overload
	bound map[variable]ir.Type
	// inputs has the types that the arguments are cast to.
	inputs []ir.Type
	// places has those by which the overload is ranked: the same, but a bound in the place of a parameter.
	places []ir.Type
}

// unify reports whether t is what a pattern gives for some binding, and extends f by that.
// It does not look at joins, which bind nothing.
func (t *table) unify(f *fit, position int, pattern, typ ir.Type) bool {
	switch dyn.FormOf(pattern) {
	case dyn.JoinForm:
		return true
	case dyn.ParamForm:
		v := f.variable(pattern, position)
		if f.bound[v] == nil {
			f.bound[v] = typ
		}
		_, unbound := data.Unbound(typ)
		return f.bound[v] == typ && !unbound && t.below(t.placeOf(typ), dyn.Bound(t.c, pattern))
	default:
		if !dyn.IsOpen(pattern) {
			return pattern == typ
		}
		return sameShape(pattern, typ) && slices.EqualFunc(dyn.Parts(pattern), dyn.Parts(typ), func(p, part ir.Type) bool { return t.unify(f, position, p, part) })
	}
}

// placeOf puts its bound in the place of a type parameter.
func (t *table) placeOf(typ ir.Type) ir.Type {
	if dyn.FormOf(typ) == dyn.ParamForm {
		return dyn.Bound(t.c, typ)
	}
	return typ
}

// sameShape reports whether two types differ only in the types within them.
func sameShape(a, b ir.Type) bool {
	switch a := a.(type) {
	case *ir.FunctionType:
		b, ok := b.(*ir.FunctionType)
		return ok && len(a.Inputs()) == len(b.Inputs())
	case *ir.DialectType:
		b, ok := b.(*ir.DialectType)
		return ok && a.Def() == b.Def() && slices.EqualFunc(a.Params(), b.Params(), sameButForTypes)
	}
	return false
}

func sameButForTypes(a, b ir.Attr) bool {
	switch a := a.(type) {
	case *ir.TypeAttr:
		_, ok := b.(*ir.TypeAttr)
		return ok
	case *ir.ArrayAttr:
		b, ok := b.(*ir.ArrayAttr)
		return ok && slices.EqualFunc(a.Elems(), b.Elems(), sameButForTypes)
	}
	return a == b
}

// unifyUpwards unifies a pattern with the argument's type, or else with the nearest ancestor that allows it.
func (t *table) unifyUpwards(f *fit, position int, arg ir.Type) bool {
	before := f.bound
	for ; arg != nil; arg = t.parent(arg) {
		if f.bound = maps.Clone(before); t.unify(f, position, f.pattern(position), arg) {
			return true
		}
	}
	return false
}

// admits reports whether an overload may take a type at one position, whatever the others have.
func (t *table) admits(o *overload, position int, arg ir.Type) bool {
	if pattern := o.pattern(position); !dyn.IsOpen(pattern) {
		return t.passes(arg, pattern)
	}
	return t.unifyUpwards(&fit{overload: o, bound: map[variable]ir.Type{}}, position, arg)
}

// mayAdmit is admits for a static type: it is false if no box of that type could ever be admitted.
func (t *table) mayAdmit(o *overload, position int, static ir.Type) bool {
	switch place := t.placeOf(o.pattern(position)); {
	case !dyn.IsBox(static):
		return t.admits(o, position, static)
	case dyn.IsOpen(place):
		return own.IsValue(place)
	default:
		return t.mayPass(static, place)
	}
}

// match returns how an overload takes arguments of the given run-time types, or nil if it does not.
func (t *table) match(o *overload, args []ir.Type) *fit {
	if !o.takes(len(args)) {
		return nil
	}
	for i, arg := range args {
		if !t.admits(o, i, arg) {
			return nil
		}
	}
	f := &fit{overload: o, bound: map[variable]ir.Type{}, inputs: make([]ir.Type, len(args)), places: make([]ir.Type, len(args))}
	if !t.bind(f, args) {
		return nil
	}
	for i, arg := range args {
		if f.inputs[i] = o.pattern(i); dyn.IsOpen(f.inputs[i]) {
			s := t.newSubstitution(f, i)
			if f.inputs[i] = s.Type(f.inputs[i]); s.err != nil || !t.passes(arg, f.inputs[i]) {
				return nil
			}
		}
		if f.places[i] == nil {
			f.places[i] = f.inputs[i]
		}
	}
	// An empty pack binds nothing.
	for _, name := range paramsIn(function.Type(o.fn).Results(), true) {
		if f.bound[variable{name, -1}] == nil {
			return nil
		}
	}
	return f
}

// bind finds the type parameters. One within another type must be just what stands there.
// Any other is the join of its arguments, which may not need a box to hold them.
func (t *table) bind(f *fit, args []ir.Type) bool {
	for i, arg := range args {
		if pattern := f.pattern(i); dyn.FormOf(pattern) == dyn.Concrete && dyn.IsOpen(pattern) && !t.unifyUpwards(f, i, arg) {
			return false
		}
	}
	exact := maps.Clone(f.bound)
	for i, arg := range args {
		pattern := f.pattern(i)
		if dyn.FormOf(pattern) != dyn.ParamForm {
			continue
		}
		v := f.variable(pattern, i)
		if exact[v] == nil {
			f.places[i] = dyn.Bound(t.c, pattern)
			if earlier := f.bound[v]; earlier != nil && earlier != arg {
				if arg = t.join(earlier, arg); dyn.IsBox(arg) {
					return false
				}
			}
			f.bound[v] = arg
		}
		if !t.below(f.bound[v], dyn.Bound(t.c, pattern)) {
			return false
		}
	}
	return true
}

// beats reports whether a is more specific than b.
func (t *table) beats(a, b *fit) bool {
	if !slices.Equal(a.places, b.places) {
		return slices.EqualFunc(a.places, b.places, t.below)
	}
	if (a.element == nil) != (b.element == nil) {
		return a.element == nil
	}
	if len(a.fixed) != len(b.fixed) {
		return len(a.fixed) > len(b.fixed)
	}
	return t.isCaseOf(a, b) && !t.isCaseOf(b, a)
}

// isCaseOf reports whether some binding turns the patterns of b into those of a.
func (t *table) isCaseOf(a, b *fit) bool {
	f := &fit{overload: b.overload, bound: map[variable]ir.Type{}}
	for i := range a.places {
		if !t.unify(f, i, b.pattern(i), a.pattern(i)) {
			return false
		}
	}
	return true
}

// request is a callee, or nil for a cast, with the types that it is asked for.
type request struct {
	callee    ir.Attr
	signature *ir.FunctionType
}

// choice has the overloads that fit some arguments and that none beats. A call needs exactly one.
type choice []*fit

// choose is the one resolver, for the arguments of a static call and for each branch of a dispatch.
func (t *table) choose(callee ir.Attr, args []ir.Type) choice {
	key := request{callee, t.c.FunctionType(args, nil)}
	best, known := t.choices[key]
	if known {
		return best
	}
	for _, o := range t.shortlist(t.setOf(callee), args) {
		if f := t.match(o, args); f != nil && !slices.ContainsFunc(best, func(other *fit) bool { return t.beats(other, f) }) {
			best = append(slices.DeleteFunc(best, func(other *fit) bool { return t.beats(f, other) }), f)
		}
	}
	t.choices[key] = best
	return best
}

// set is the overloads of one callee.
type set struct {
	all     []*overload
	byFirst patternIndex
}

func (t *table) setOf(callee ir.Attr) *set {
	s := t.callees[callee]
	if s == nil {
		s = new(set)
		if ref, ok := callee.(*ir.SymbolRefAttr); ok {
			s.all = []*overload{newOverload(t.members[ref.Root()])}
		}
		t.callees[callee] = s
	}
	return s
}

// shortlist returns the overloads that may take some arguments, going by the first, in their order.
func (t *table) shortlist(s *set, args []ir.Type) []*overload {
	if len(args) == 0 {
		return s.all
	}
	if s.byFirst == nil {
		s.byFirst = newPatternIndex(s.all, 0)
	}
	return pick(s.all, t.lookUp(s.byFirst, args[0]))
}

// patternIndex has the numbers of the overloads whose pattern at some position is one type, and under nil the rest.
type patternIndex map[ir.Type][]int

func newPatternIndex(all []*overload, position int) patternIndex {
	index := patternIndex{}
	for i, o := range all {
		pattern := o.pattern(position)
		if pattern != nil && dyn.IsOpen(pattern) {
			pattern = nil
		}
		index[pattern] = append(index[pattern], i)
	}
	return index
}

// lookUp returns the numbers of the overloads that may admit an argument, in order.
func (t *table) lookUp(index patternIndex, arg ir.Type) []int {
	numbers := slices.Clone(index[nil])
	for ; arg != nil; arg = t.parent(arg) {
		numbers = append(numbers, index[arg]...)
	}
	slices.Sort(numbers)
	return numbers
}

func pick(all []*overload, numbers []int) []*overload {
	found := make([]*overload, len(numbers))
	for i, number := range numbers {
		found[i] = all[number]
	}
	return found
}
