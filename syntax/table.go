package syntax

import (
	"hash/maphash"

	"github.com/assay/assay/internal/scratch"
)

// A nameSpan is the place of a name, such as %x, in the file.
type nameSpan struct{ start, end int32 }

func (s nameSpan) in(src string) string { return src[s.start:s.end] }

// A table maps the names in a file to what they stand for. It is a hash table whose
// entries form a stack, so that leaving a scope is one store for each name in it.
type table[T any] struct {
	entries []entry[T]
	buckets []int32 // 1 + the index of the latest entry with such a hash
}

type entry[T any] struct {
	nameSpan
	hash  uint32
	next  int32 // as in buckets
	value T
}

// nameSeed keeps a file from choosing names that collide. No result depends on it.
var nameSeed = maphash.MakeSeed()

func hashName(name string) uint32 { return uint32(maphash.String(nameSeed, name)) }

func (t *table[T]) bucket(hash uint32) *int32 { return &t.buckets[int(hash)&(len(t.buckets)-1)] }

// find returns the entry for name, or nil. It is valid until the next is added.
func (t *table[T]) find(src, name string) *entry[T] { return t.findHashed(src, name, hashName(name)) }

func (t *table[T]) findHashed(src, name string, hash uint32) *entry[T] {
	if len(t.buckets) == 0 {
		return nil
	}
	for i := *t.bucket(hash); i != 0; {
		e := &t.entries[i-1]
		if e.hash == hash && e.in(src) == name {
			return e
		}
		i = e.next
	}
	return nil
}

// add enters a name and returns nil, or returns the entry that already has that name.
func (t *table[T]) add(src string, name nameSpan, value T) *entry[T] {
	hash := hashName(name.in(src))
	if earlier := t.findHashed(src, name.in(src), hash); earlier != nil {
		return earlier
	}
	t.entries = scratch.Push(t.entries, entry[T]{nameSpan: name, hash: hash, value: value})
	first := len(t.entries) - 1
	if 2*len(t.entries) > len(t.buckets) {
		t.buckets, first = make([]int32, max(64, 4*len(t.buckets))), 0
	}
	for i := first; i < len(t.entries); i++ {
		head := t.bucket(t.entries[i].hash)
		t.entries[i].next, *head = *head, int32(i+1)
	}
	return nil
}

// pop removes the entries after the first n.
func (t *table[T]) pop(n int) {
	for i := len(t.entries) - 1; i >= n; i-- {
		*t.bucket(t.entries[i].hash) = t.entries[i].next
	}
	t.entries = t.entries[:n]
}
