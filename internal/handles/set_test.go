package handles

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// SetsBehaveAsMaps is run from outside the package, where irtest can be imported to seed it.
func SetsBehaveAsMaps(t *testing.T) {
	type pair struct {
		set     set
		members map[int32]bool
	}
	least := func(members map[int32]bool, keep func(int32) bool) int32 {
		sorted := slices.Sorted(maps.Keys(members))
		if i := slices.IndexFunc(sorted, keep); i >= 0 {
			return sorted[i]
		}
		return none
	}
	rapid.Check(t, func(r *rapid.T) {
		var s sets
		size := rapid.Int32Range(1, 700).Draw(r, "size")
		s.reset(int(size))
		member, pairs := rapid.Int32Range(0, size-1), []pair{{empty, map[int32]bool{}}}
		for range 60 {
			a, b := pairs[len(pairs)-1], pairs[rapid.IntRange(0, len(pairs)-1).Draw(r, "other")]
			some := span{member.Draw(r, "start"), member.Draw(r, "last") + 1}
			within := func(x int32) bool { return some.start <= x && x < some.end }
			if got, want := s.first(a.set, some), least(a.members, within); got != want {
				r.Fatalf("the first of %v in %v is %d", a.members, some, got)
			}
			if got, want := s.common(a.set, b.set), least(a.members, func(x int32) bool { return b.members[x] }); got != want {
				r.Fatalf("%v and %v have %d in common", a.members, b.members, got)
			}
			if (a.set == b.set) != maps.Equal(a.members, b.members) {
				r.Fatalf("%v is set %d and %v is set %d", a.members, a.set, b.members, b.set)
			}
			next := pair{members: maps.Clone(a.members)}
			switch rapid.IntRange(0, 4).Draw(r, "change") {
			case 3:
				next.set = s.without(a.set, some)
				maps.DeleteFunc(next.members, func(x int32, _ bool) bool { return within(x) })
			case 4:
				next.set = s.union(a.set, b.set)
				maps.Copy(next.members, b.members)
			default:
				next.set, next.members[some.start] = s.with(a.set, some.start), true
			}
			pairs = append(pairs, next)
		}
	})
}
