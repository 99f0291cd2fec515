package handles

import (
	"math/bits"

	"github.com/assay/assay/internal/scratch"
)

// A set is an immutable set of small integers: a binary trie with 64 members to a
// leaf. Equal tries are stored once, so == compares sets, a change costs a
// logarithm, and so does joining two sets that differ little, however large they are.
type set uint32

const empty set = 0

// none stands for no member, or no index.
const none = -1

// sets stores all the sets of one function.
type sets struct {
	width int32    // the members are below this power of two
	words []uint64 // by set: the bits of a leaf, or two halves
	// parents has, by set, the first one made that has it as the newer half, on each side. That finds
	// most sets without the table, in which a large function misses the cache every time.
	parents [][2]set
	table   []tableSlot // all the others, by word, with open addressing
	inTable int
	unions  []knownUnion
}

// A tableSlot has the hash of its set's word, so that neither a search nor a move to a larger table looks far afield.
type tableSlot struct {
	set  set
	hash uint32
}

type knownUnion struct {
	a, b, union set
	width       int32
}

const leafWidth = 64

func (s *sets) reset(members int) {
	s.width = max(leafWidth, int32(1)<<bits.Len(uint(members)))
	s.words, s.parents, s.inTable = append(s.words[:0], 0), append(s.parents[:0], [2]set{}), 0
	s.table = filled(s.table, int(s.width), tableSlot{})
	s.unions = filled(s.unions, int(s.width)/4, knownUnion{})
}

func hashOf(word uint64) uint32 { return uint32((word ^ word>>29) * 0x9e3779b97f4a7c15 >> 32) }

func slotOf(hash uint32, slots int) int { return int(uint64(hash) * uint64(slots) >> 32) }

func (s *sets) find(word uint64) *set {
	hash := hashOf(word)
	for i := slotOf(hash, len(s.table)); ; i = (i + 1) & (len(s.table) - 1) {
		if slot := &s.table[i]; slot.set == empty || slot.hash == hash && s.words[slot.set] == word {
			slot.hash = hash
			return &slot.set
		}
	}
}

func (s *sets) growTable() {
	full := s.table
	s.table = make([]tableSlot, 2*len(full))
	for _, slot := range full {
		if slot.set == empty {
			continue
		}
		i := slotOf(slot.hash, len(s.table))
		for s.table[i].set != empty {
			i = (i + 1) & (len(s.table) - 1)
		}
		s.table[i] = slot
	}
}

// stored returns the set in a slot, having put a new one there if it is vacant.
func (s *sets) stored(slot *set, word uint64) set {
	if *slot != empty {
		return *slot
	}
	fresh := set(len(s.words))
	*slot = fresh
	s.words, s.parents = scratch.Push(s.words, word), scratch.Push(s.parents, [2]set{})
	return fresh
}

func (s *sets) halves(a set) (low, high set) { return set(s.words[a]), set(s.words[a] >> 32) }

// joined returns the set with the given halves, which is often the old one.
func (s *sets) joined(old, low, high set) set {
	word := uint64(high)<<32 | uint64(low)
	parent := &s.parents[low][0]
	if high > low {
		parent = &s.parents[high][1]
	}
	if word != 0 && (*parent == empty || s.words[*parent] == word) {
		return s.stored(parent, word)
	}
	return s.changed(old, word)
}

// changed returns the set in the table that has the given word, which is often the old one.
func (s *sets) changed(old set, word uint64) set {
	switch word {
	case s.words[old]:
		return old
	case 0:
		return empty
	}
	if 2*s.inTable > len(s.table) {
		s.growTable()
	}
	slot := s.find(word)
	if *slot == empty {
		s.inTable++
	}
	return s.stored(slot, word)
}

// with adds a member.
func (s *sets) with(a set, member int32) set { return s.add(a, member, s.width) }

func (s *sets) add(a set, member, width int32) set {
	if width == leafWidth {
		return s.changed(a, s.words[a]|1<<(member%leafWidth))
	}
	low, high := s.halves(a)
	if width /= 2; member&width == 0 {
		return s.joined(a, s.add(low, member, width), high)
	}
	return s.joined(a, low, s.add(high, member, width))
}

// span is the integers from start up to end.
type span struct{ start, end int32 }

func only(member int32) span       { return span{member, member + 1} }
func (r span) less(n int32) span   { return span{r.start - n, r.end - n} }
func (r span) misses(n int32) bool { return max(r.start, 0) >= min(r.end, n) }
func (r span) leafBits() uint64    { return (1<<min(r.end, leafWidth) - 1) &^ (1<<max(r.start, 0) - 1) }

// without removes a span of members.
func (s *sets) without(a set, r span) set { return s.remove(a, r, s.width) }

func (s *sets) remove(a set, r span, width int32) set {
	switch {
	case a == empty || r.misses(width):
		return a
	case width == leafWidth:
		return s.changed(a, s.words[a]&^r.leafBits())
	}
	low, high := s.halves(a)
	width /= 2
	return s.joined(a, s.remove(low, r, width), s.remove(high, r.less(width), width))
}

// first returns the least member within a span, or none.
func (s *sets) first(a set, r span) int32 { return s.search(a, r, s.width) }

func (s *sets) search(a set, r span, width int32) int32 {
	switch {
	case a == empty || r.misses(width):
		return none
	case width == leafWidth:
		return lowest(s.words[a] & r.leafBits())
	}
	low, high := s.halves(a)
	width /= 2
	if member := s.search(low, r, width); member != none {
		return member
	}
	return above(width, s.search(high, r.less(width), width))
}

// common returns the least member of both sets, or none.
func (s *sets) common(a, b set) int32 { return s.meet(a, b, s.width) }

func (s *sets) meet(a, b set, width int32) int32 {
	switch {
	case a == empty || b == empty:
		return none
	case width == leafWidth:
		return lowest(s.words[a] & s.words[b])
	}
	aLow, aHigh := s.halves(a)
	bLow, bHigh := s.halves(b)
	width /= 2
	if member := s.meet(aLow, bLow, width); member != none {
		return member
	}
	return above(width, s.meet(aHigh, bHigh, width))
}

func lowest(word uint64) int32 {
	if word == 0 {
		return none
	}
	return int32(bits.TrailingZeros64(word))
}

func above(base, member int32) int32 {
	if member == none {
		return none
	}
	return base + member
}

func (s *sets) union(a, b set) set { return s.merge(a, b, s.width) }

func (s *sets) merge(a, b set, width int32) set {
	switch {
	case a == b || b == empty:
		return a
	case a == empty:
		return b
	case width == leafWidth:
		return s.changed(a, s.words[a]|s.words[b])
	}
	// The second trip round a loop joins nearly the same pair of sets at every node.
	known := &s.unions[slotOf(hashOf(uint64(a)<<32|uint64(b)), len(s.unions))]
	if known.a != a || known.b != b || known.width != width {
		aLow, aHigh := s.halves(a)
		bLow, bHigh := s.halves(b)
		*known = knownUnion{a, b, s.joined(a, s.merge(aLow, bLow, width/2), s.merge(aHigh, bHigh, width/2)), width}
	}
	return known.union
}
