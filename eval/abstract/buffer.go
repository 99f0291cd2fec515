package abstract

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

// view is what is known of a memref, a tensor or a vector. It never changes, and a nil view knows nothing.
type view struct {
	// buffer is the memory that it surely refers to, or nil.
	buffer *buffer
	// sizes is nil unless it adds to what the type says.
	sizes []ranges.Range
	// elements are those of a view of all of a constant.
	elements *ir.DenseElementsAttr
}

// buffer is the memory that one visit to an op gave. Two buffers may be the same memory, so
// only what surely happened to one is recorded.
type buffer struct {
	kind bufferKind
	// origin is the op that gave it, or nil if that is unknown.
	origin *ir.Op
	// scope is what a stack buffer ends with.
	scope *scope
	// released is set once any path has freed it, which saves most searches.
	released bool
	// given marks an argument of the outermost function, and vague memory of which a closer look might learn more.
	given, vague bool
	// either has two buffers of which it is one, and choices counts such pairs within it.
	either  [2]*buffer
	choices int
}

// mostChoices bounds the search of a buffer that is one of several.
const mostChoices = 8

func (b *buffer) join(other *buffer) *buffer {
	if b == other {
		return b
	}
	if b == nil || other == nil || b.choices+other.choices >= mostChoices {
		return nil
	}
	joined := &buffer{vague: true, either: [2]*buffer{b, other}, choices: b.choices + other.choices + 1}
	if b.kind == other.kind && b.scope == other.scope && b.kind != anyMemory {
		joined.kind, joined.scope, joined.origin = b.kind, b.scope, b.origin
	}
	return joined
}

func (b *buffer) isVague() bool { return b == nil || b.vague }

// identify gives a memref of unknown origin a buffer of its own, so that what happens to it from here on is known.
func (m *machine) identify(v *ir.Value) {
	if known := m.value(v); m.faults && !m.glances && known.view.memory() == nil && isMemRef(v) {
		var named view
		if known.view != nil {
			named = *known.view
		}
		named.buffer, known.view = &buffer{vague: true}, &named
	}
}

type bufferKind uint8

const (
	anyMemory bufferKind = iota
	stackMemory
	globalMemory
	constantMemory
)

// scope is one visit to a region that frees its stack buffers.
type scope struct {
	// end is the op whose region it was, once control has left that.
	end *ir.Op
}

// scoped runs a region that frees its stack buffers.
func (m *machine) scoped(region *ir.Region, entry state) state {
	outer := m.frame.scope
	m.frame.scope = nil
	left := m.region(region, entry)
	if m.frame.scope != nil {
		m.frame.scope.end = region.Owner()
	}
	m.frame.scope = outer
	return left
}

func (v *view) memory() *buffer {
	if v == nil {
		return nil
	}
	return v.buffer
}

func (v *view) join(other *view) *view {
	if v == other {
		return v
	}
	if v == nil || other == nil {
		return nil
	}
	joined, same := &view{buffer: v.buffer.join(other.buffer)}, v.sizes == nil || other.sizes != nil
	if v.elements == other.elements {
		joined.elements = v.elements
	}
	if len(v.sizes) == len(other.sizes) {
		for i, size := range v.sizes {
			joined.sizes = append(joined.sizes, size.Join(other.sizes[i]))
			same = same && joined.sizes[i] == size
		}
	}
	if same && len(joined.sizes) == len(v.sizes) && joined.buffer == v.buffer && joined.elements == v.elements {
		return v // a loop settles when its views stay the same
	}
	return joined
}

func (v *view) withoutSizes() *view {
	if v.memory() == nil {
		return nil
	}
	return &view{buffer: v.buffer}
}

// sizeOfView returns that of one dimension of a memref or a tensor of type t.
func (m *machine) sizeOfView(v *view, t ir.ShapedType, dim int) ranges.Range {
	switch {
	case t.Ranked() && t.Shape()[dim] != ir.Dynamic:
		return m.index(t.Shape()[dim])
	case v != nil && dim < len(v.sizes):
		return v.sizes[dim]
	}
	return m.anySize
}

// release is a list of the buffers that a path has freed, latest first. Paths share their tails.
type release struct {
	buffer *buffer
	by     *ir.Op
	length int
	rest   *release
}

// longestSearch bounds a search of a list. Missing a buffer only loses a warning.
const longestSearch = 256

func (r *release) len() int {
	if r == nil {
		return 0
	}
	return r.length
}

func (r *release) with(b *buffer, by *ir.Op) *release {
	b.released = true
	return &release{b, by, r.len() + 1, r}
}

// find returns the op that freed b, or nil.
func (r *release) find(b *buffer) *ir.Op {
	for at, n := r, 0; at != nil && b.released && n < longestSearch; at, n = at.rest, n+1 {
		if at.buffer == b {
			return at.by
		}
	}
	if b.choices > 0 && r.find(b.either[0]) != nil {
		return r.find(b.either[1])
	}
	return nil
}

// common returns the buffers that both lists have, or none if they parted long ago. That is r itself if it loses none.
func (r *release) common(other *release) *release {
	var own []*release
	shared, theirs := r, other
	for n := 0; shared != theirs; n++ {
		if n > 2*longestSearch {
			return nil
		}
		if shared.len() >= theirs.len() {
			own, shared = append(own, shared), shared.rest
		} else {
			theirs = theirs.rest
		}
	}
	for _, entry := range own {
		if other.find(entry.buffer) != nil {
			shared = shared.with(entry.buffer, entry.by)
		}
	}
	if shared.len() == r.len() {
		return r
	}
	return shared
}
