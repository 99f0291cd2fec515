package abstract

import (
	"cmp"
	"slices"

	"github.com/assay/assay/ir"
)

// MostTypes is the size of the largest [TypeSet]. A join of more is any type.
const MostTypes = 8

// TypeSet has the types that a !dyn.any may hold. It is never empty, and nil stands for any type.
// Equal sets from one [TypeSets] are the same pointer.
type TypeSet struct {
	all     *TypeSets
	members []ir.Type
}

// Members lists the types, in an order that all sets share. It is nil for the nil set.
func (s *TypeSet) Members() []ir.Type {
	if s == nil {
		return nil
	}
	return s.members
}

// Allows reports whether t is in the set.
func (s *TypeSet) Allows(t ir.Type) bool { return s == nil || slices.Contains(s.members, t) }

// TypeSets interns sets. The zero value is ready, and serves one goroutine.
type TypeSets struct {
	numbers map[ir.Type]uint32
	sets    map[[MostTypes]uint32]*TypeSet
}

// Of returns the set of one or more types.
func (all *TypeSets) Of(types ...ir.Type) *TypeSet {
	if all.sets == nil {
		all.numbers, all.sets = map[ir.Type]uint32{}, map[[MostTypes]uint32]*TypeSet{}
	}
	for _, t := range types {
		if all.numbers[t] == 0 {
			all.numbers[t] = uint32(len(all.numbers) + 1)
		}
	}
	members := slices.Compact(slices.SortedFunc(slices.Values(types), func(a, b ir.Type) int { return cmp.Compare(all.numbers[a], all.numbers[b]) }))
	if len(members) > MostTypes {
		return nil
	}
	var key [MostTypes]uint32
	for i, t := range members {
		key[i] = all.numbers[t]
	}
	if all.sets[key] == nil {
		all.sets[key] = &TypeSet{all, members}
	}
	return all.sets[key]
}

// Join returns a set that holds both.
func (s *TypeSet) Join(other *TypeSet) *TypeSet {
	switch {
	case s == other:
		return s
	case s == nil || other == nil:
		return nil
	}
	return s.all.Of(slices.Concat(s.members, other.members)...)
}

// tested returns what is left of s once a test for t has had an outcome, and false if that is nothing.
func (all *TypeSets) tested(s *TypeSet, t ir.Type, holds bool) (*TypeSet, bool) {
	switch {
	case holds:
		return all.Of(t), s.Allows(t)
	case s == nil || !s.Allows(t):
		return s, true
	case len(s.members) == 1:
		return nil, false
	}
	return all.Of(slices.DeleteFunc(slices.Clone(s.members), func(member ir.Type) bool { return member == t })...), true
}
