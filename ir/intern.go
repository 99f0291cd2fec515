package ir

import (
	"encoding/binary"
	"hash/maphash"
	"reflect"
	"slices"
	"sync"
)

// An interner holds the one copy of each type, attribute and affine expression
// of a Context. Its zero value is ready to use.
type interner struct {
	shards [16]internShard
}

// An internShard is an open-addressed hash table. A Go map would hash each key twice more,
// and again as it grows; a file of 100,000 distinct names then took a fifth longer to parse.
type internShard struct {
	mu      sync.Mutex
	slots   []internSlot
	entries []internEntry
	_       [8]byte // fills a cache line
}

type internSlot struct {
	hash  uint32
	entry uint32 // 1 + its index, or 0 in a free slot
}

type internEntry struct {
	key    string
	object any
}

// find returns the slot that holds key, or the free one where it belongs.
func (s *internShard) find(hash uint32, key internKey) *internSlot {
	for i := hash; ; i++ {
		slot := &s.slots[i&uint32(len(s.slots)-1)]
		if slot.entry == 0 || slot.hash == hash && s.entries[slot.entry-1].key == string(key) {
			return slot
		}
	}
}

func (s *internShard) grow() {
	old := s.slots
	s.slots = make([]internSlot, max(8, 2*len(old)))
	s.entries = slices.Grow(s.entries, len(s.slots)/2-len(s.entries))
	for _, slot := range old {
		if slot.entry != 0 {
			*s.find(slot.hash, nil) = slot // no key is empty
		}
	}
}

// internSeed only spreads keys over shards; no result depends on it.
var internSeed = maphash.MakeSeed()

// An internKey spells out what makes an object distinct: its kind, then its
// fields. A field that is itself interned is spelled as its address, so a key's
// length never depends on how deeply its object nests.
type internKey []byte

type internKind byte

const (
	internIntegerType internKind = iota
	internFloatType
	internComplexType
	internTupleType
	internFunctionType
	internVectorType
	internTensorType
	internMemRefType
	internOpaqueType
	internDialectType
	internIntegerAttr
	internFloatAttr
	internStringAttr
	internSymbolRefAttr
	internTypeAttr
	internArrayAttr
	internDictionaryAttr
	internDistinctAttr
	internOpaqueAttr
	internDialectAttr
	internDenseArray
	internDenseElements
	internDenseStrings
	internSparseElements
	internDenseResource
	internAffineExpr
	internAffineMap
	internIntegerSet
	internStridedLayout
	internFileLoc
	internNameLoc
	internCallSiteLoc
	internFusedLoc
	internFileExtras
)

// key starts a key. It is inlined, which keeps a short key on the caller's stack.
func (k internKind) key() internKey { return append(make(internKey, 0, 96), byte(k)) }

func (k internKey) word(x uint64) internKey { return binary.LittleEndian.AppendUint64(k, x) }
func (k internKey) int(x int64) internKey   { return binary.AppendVarint(k, x) }
func (k internKey) text(s string) internKey { return append(k.int(int64(len(s))), s...) }

func (k internKey) flag(b bool) internKey {
	if b {
		return append(k, 1)
	}
	return append(k, 0)
}

func (k internKey) ints(xs []int64) internKey {
	k = k.int(int64(len(xs)))
	for _, x := range xs {
		k = k.int(x)
	}
	return k
}

func (k internKey) flags(bs []bool) internKey {
	k = k.int(int64(len(bs)))
	for _, b := range bs {
		k = k.flag(b)
	}
	return k
}

// ref adds a pointer, or nil. The object being interned must keep the pointer,
// so that the address is not reused.
func (k internKey) ref(pointer any) internKey {
	if pointer == nil {
		return k.word(0)
	}
	return k.word(uint64(reflect.ValueOf(pointer).Pointer()))
}

func internRefs[T any](k internKey, pointers []T) internKey {
	k = k.int(int64(len(pointers)))
	for _, p := range pointers {
		k = k.ref(p)
	}
	return k
}

// intern returns the object with the given key, calling build if there is none yet.
// build must not intern anything itself.
func intern[T any](c *Context, key internKey, build func() *T) *T {
	hash, shards := maphash.Bytes(internSeed, key), &c.interner.shards
	shard := &shards[hash>>32%uint64(len(shards))]
	shard.mu.Lock()
	defer shard.mu.Unlock()
	if 2*len(shard.entries) >= len(shard.slots) {
		shard.grow()
	}
	slot := shard.find(uint32(hash), key)
	if slot.entry == 0 {
		shard.entries = append(shard.entries, internEntry{string(key), build()})
		*slot = internSlot{uint32(hash), uint32(len(shard.entries))}
	}
	return shard.entries[slot.entry-1].object.(*T)
}
