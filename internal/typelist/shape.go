package typelist

import (
	"cmp"
	"fmt"

	"github.com/assay/assay/ir"
)

// Difference names the first way in which a shape is not the wanted one, by a test of
// their sizes, such as "dimension 1 is 4, not 8". It is empty if there is none.
func Difference(got, want []int64, agree func(got, want int64) bool) string {
	if len(got) != len(want) {
		return fmt.Sprintf("the rank is %d, not %d", len(got), len(want))
	}
	for dim := range got {
		if !agree(got[dim], want[dim]) {
			return fmt.Sprintf("dimension %d is %s, not %s", dim, spell(got[dim]), spell(want[dim]))
		}
	}
	return ""
}

func spell(size int64) string {
	if size == ir.Dynamic {
		return "?"
	}
	return fmt.Sprint(size)
}

// Where ends a message about two types by saying where their shapes differ, if both have a rank and they do,
// or else what differs, if they read alike.
func Where(got, want ir.Type) string {
	g, _ := got.(ir.ShapedType)
	w, _ := want.(ir.ShapedType)
	if g == nil || w == nil || !g.Ranked() || !w.Ranked() {
		return hiddenDifference(got, want)
	}
	// Two static sizes that differ say more than a size and a '?'.
	difference := cmp.Or(
		Difference(g.Shape(), w.Shape(), func(x, y int64) bool { return x == y || x == ir.Dynamic || y == ir.Dynamic }),
		Difference(g.Shape(), w.Shape(), func(x, y int64) bool { return x == y }))
	if difference == "" {
		return ""
	}
	return ": " + difference
}

// Where is [Where] for the first types that differ in two lists of one length.
func (l List) Where(want List) string {
	for i := 0; i < l.Len() && l.Len() == want.Len(); i++ {
		if got, want := l.at(i), want.at(i); got != want {
			return Where(got, want)
		}
	}
	return ""
}
