package affine

import (
	"slices"

	"github.com/assay/assay/ir"
)

// mostOperators bounds what composing makes of one result, which could otherwise double with each op of a chain.
const mostOperators = 32

// usesInOrder reports whether a map's text uses all its dimensions, and all its symbols, first in their own order.
func usesInOrder(m *ir.AffineMapAttr) bool {
	var dims, symbols int64
	ordered := true
	for _, e := range m.Results() {
		e.Inputs(func(input *ir.AffineExpr) {
			seen := &dims
			if input.Kind() == ir.AffineSymbol {
				seen = &symbols
			}
			ordered, *seen = ordered && input.Value() <= *seen, max(*seen, input.Value()+1)
		})
	}
	return ordered && int(dims) == m.NumDims() && int(symbols) == m.NumSymbols()
}

// repeats reports whether a value occurs twice.
func repeats(values []*ir.Value) bool {
	if len(values) <= 2 {
		return len(values) == 2 && values[0] == values[1]
	}
	seen := map[*ir.Value]bool{}
	for _, v := range values {
		seen[v] = true
	}
	return len(seen) < len(values)
}

// reach is how much a tidying takes into a map.
type reach uint8

const (
	operandsOnly reach = iota
	constants
	applies
)

func reachOf(v *ir.Value) reach {
	if n, ok := known(v); ok && n != ir.Dynamic { // that one has no literal
		return constants
	}
	if v.Op() != nil && v.Op().Name() == applyName {
		return applies
	}
	return operandsOnly
}

// tidied returns a map of user that has taken in its constant operands and the
// affine.applys that give others, and has each remaining operand once, in the
// order of use. It takes in less where that would change what the map means.
func tidied(c *ir.Context, user *ir.Op, a Applied) (tidy Applied, changed bool) {
	farthest := operandsOnly
	for _, v := range a.Operands {
		farthest = max(farthest, reachOf(v))
	}
	if farthest == operandsOnly && usesInOrder(a.Map) && !repeats(a.Operands) {
		return a, false
	}
	for less := range farthest + 1 {
		t := tidier{c: c, user: user, reach: farthest - less, places: map[*ir.Value]*ir.AffineExpr{}, fixed: map[*ir.Value]bool{}}
		if tidy, ok := t.rewrite(a); ok {
			return tidy, tidy.Map != a.Map || !slices.Equal(tidy.Operands, a.Operands)
		}
	}
	return a, false
}

type tidier struct {
	c     *ir.Context
	user  *ir.Op
	reach reach

	dims, symbols []*ir.Value
	places        map[*ir.Value]*ir.AffineExpr
	fixed         map[*ir.Value]bool // the values that must be symbols
}

func (t *tidier) rewrite(a Applied) (Applied, bool) {
	for i, v := range a.Operands {
		asSymbol := i >= a.Map.NumDims()
		t.fixed[v] = t.fixed[v] || asSymbol
		if inner, ok := t.composable(v, asSymbol); ok {
			for j, operand := range inner.Operands {
				t.fixed[operand] = t.fixed[operand] || asSymbol || j >= inner.Map.NumDims()
			}
		}
	}
	results := make([]*ir.AffineExpr, len(a.Map.Results()))
	for i, e := range a.Map.Results() {
		results[i] = t.c.AffineSubstitute(e, func(input *ir.AffineExpr) *ir.AffineExpr {
			v := a.Operand(input)
			inner, ok := t.composable(v, input.Kind() == ir.AffineSymbol)
			if !ok {
				return t.input(v)
			}
			return t.c.AffineSubstitute(inner.Map.Results()[0], func(input *ir.AffineExpr) *ir.AffineExpr { return t.input(inner.Operand(input)) })
		})
		if results[i] == nil || results[i].Size() > max(e.Size(), mostOperators) {
			return Applied{}, false
		}
	}
	return Applied{t.c.AffineMapAttr(len(t.dims), len(t.symbols), results), append(t.dims, t.symbols...)}, true
}

// composable returns the map that gives v, if that may take v's place.
func (t *tidier) composable(v *ir.Value, asSymbol bool) (Applied, bool) {
	if t.reach < applies || reachOf(v) != applies || v.Op() == t.user ||
		v.Op().NumOperands() > mostOperators || mapAt(v.Op(), 0).Results()[0].Size() > mostOperators {
		return Applied{}, false
	}
	inner := MapOf(v.Op())
	// Its dimensions would become symbols, which those that vary with a loop cannot.
	varies := slices.ContainsFunc(inner.Operands[:inner.Map.NumDims()], func(dim *ir.Value) bool { return !isTopLevel(dim) })
	return inner, !asSymbol || !varies
}

func (t *tidier) input(v *ir.Value) *ir.AffineExpr {
	if n, _ := known(v); t.reach >= constants && reachOf(v) == constants {
		return t.c.AffineConstant(n)
	}
	switch {
	case t.places[v] != nil:
	case t.fixed[v]:
		t.places[v], t.symbols = t.c.AffineSymbol(len(t.symbols)), append(t.symbols, v)
	default:
		t.places[v], t.dims = t.c.AffineDim(len(t.dims)), append(t.dims, v)
	}
	return t.places[v]
}

// narrowed is tidied for a map of which only one extreme counts. It also drops the results that cannot be that.
func narrowed(c *ir.Context, user *ir.Op, a Applied, which extreme) (Applied, bool) {
	a, changed := tidied(c, user, a)
	results := a.Map.Results()
	if len(results) == 1 {
		return a, changed
	}
	kept := make([]*ir.AffineExpr, 0, 4)
	seen, number := map[*ir.AffineExpr]bool{}, -1
	for _, e := range results {
		switch {
		case seen[e]:
		case e.Kind() != ir.AffineConstant:
			kept = append(kept, e)
		case number < 0:
			number, kept = len(kept), append(kept, e)
		case extreme(e.Value() > kept[number].Value()) == which:
			kept[number] = e
		}
		seen[e] = true
	}
	if len(kept) == len(results) {
		return a, changed
	}
	return a.withResults(c, kept), true
}
