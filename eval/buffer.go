package eval

import (
	"bytes"
	"cmp"
	"maps"
	"math/bits"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// buffer is one allocation. It is addressed in bytes, because memref.view may
// read it as another type.
type buffer struct {
	// undefined counts the bytes that are unwritten or poison, and is negative
	// once the buffer is freed. While it is zero, an access checks nothing else.
	undefined int64
	data      []byte
	// defined has a bit for each byte. It may be nil while undefined is zero.
	defined []byte
	// objects stands in for data when the elements are themselves objects. A nil one is unwritten.
	objects []object

	// The first undefined value of each kind that was stored speaks for the bytes that taints
	// does not have. Past mostTaints entries it may be the wrong one, which affects only a fault's notes.
	firstTaints *[numTaintKinds]*taint
	taints      map[uint64]*taint

	// owners counts the live tensors or vectors that have the buffer, and exposed is set once a hook has seen one.
	owners  int
	exposed bool

	size      uint64
	address   uint64
	storage   storage
	block     uint32 // in the heap, if a pointer may point here
	depth     int    // of the frame that owns a stack buffer
	allocated *ir.Op
	freed     *ir.Op
	parcel    *parcel // that the buffer is part of, if any
}

const mostTaints = 1 << 16

// A byte that is not defined has no use for its data, and so keeps its kind there.
const (
	neverWritten byte = iota
	storedPoison
	storedUnwritten
	numTaintKinds
)

func (t *taint) kind() byte {
	switch {
	case t == nil:
		return neverWritten
	case t.allocation == nil:
		return storedPoison
	}
	return storedUnwritten
}

// storage is where a buffer lives.
type storage uint8

const (
	onHeap storage = iota
	onStack
	inGlobal
	inConstant
	inArgument
	// inValue is the lanes of a tensor or a vector that is no constant.
	inValue
	// atRunTime is a global whose contents are out of reach.
	atRunTime
)

// element is how a memref's elements lie in memory, which is as LLVM lays them out.
type element struct {
	size uint64
	// width is that of a scalar, unless the elements are objects.
	width   int
	objects bool
	// padded is set where a load or a store must leave out the bytes beyond the width, because another view sees them.
	padded bool
	// fields counts those of an aggregate, which have one type. Then width and padded describe each.
	fields uint8
	// vector is set for one that is a whole vector, whose lanes lie side by side. Then width describes each.
	vector bool
}

// field describes each scalar of the element. The i-th lies i times its size from the start.
func (e element) field() element {
	if e.fields > 0 {
		e.size, e.fields = e.size/uint64(e.fields), 0
	}
	return e
}

// accessed returns how many bytes a load or a store touches.
func (e element) accessed() uint64 {
	if e.padded {
		return uint64(e.width+7) / 8
	}
	return e.size
}

// elementOf returns false for a type that cannot be evaluated in memory.
func elementOf(target ir.Target, t ir.Type) (element, bool) {
	if nested, ok := t.(*ir.MemRefType); ok {
		words := 2 // a rank and a pointer
		if nested.Ranked() {
			words = 3 + 2*nested.Rank()
		}
		return element{size: uint64(target.PointerSize()) * uint64(words), objects: true}, true
	}
	if vector, ok := t.(*ir.VectorType); ok {
		e, ok := elementOf(target, vector.Elem())
		e.size, e.vector = product(e.size, count(vector.Shape())), true
		return e, ok && !e.objects && !ir.IsScalable(t)
	}
	if fields := ir.Fields(t); fields != nil {
		e, ok := elementOf(target, fields[0])
		e.size, e.fields = e.size*uint64(len(fields)), uint8(len(fields))
		return e, ok
	}
	scalar, ok := ir.NumType(t)
	size, _ := target.Layout(scalar)
	return element{size: uint64(size), width: scalar.Width}, ok
}

func (b *buffer) allocate(elem element) {
	if elem.objects {
		b.objects = make([]object, b.size/elem.size)
		return
	}
	both := b.parcel.zeros(b.size + (b.size+7)/8)
	b.data, b.defined, b.undefined = both[:b.size:b.size], both[b.size:], int64(b.size)
}

func (b *buffer) free(by *ir.Op) {
	b.undefined, b.freed = -1, by
	b.data, b.defined, b.objects, b.taints = nil, nil, nil, nil
}

func (b *buffer) isDefined(at uint64) bool {
	return b.undefined == 0 || b.defined[at/8]&(1<<(at%8)) != 0
}

// definedRun counts the defined bytes that n bytes start with.
func (b *buffer) definedRun(at, n uint64) uint64 {
	for done := uint64(0); done < n && b.undefined > 0; {
		i := at + done
		run := uint64(bits.TrailingZeros8(^(b.defined[i/8] >> (i % 8))))
		if done += run; run < 8-i%8 {
			return min(done, n)
		}
	}
	return n
}

// define records that n bytes were written.
func (b *buffer) define(at, n uint64) {
	for end := at + n; at < end && b.undefined > 0; {
		run := min(8-at%8, end-at)
		mask := byte(num.Mask(int(run)) << (at % 8))
		b.undefined -= int64(bits.OnesCount8(mask &^ b.defined[at/8]))
		b.defined[at/8] |= mask
		at += run
	}
}

// undefine records that a byte holds t, or is as if unwritten for nil.
func (b *buffer) undefine(at uint64, t *taint) {
	if b.defined == nil {
		b.defined = bytes.Repeat([]byte{0xff}, len(b.data)/8+1)
	}
	if b.isDefined(at) {
		b.defined[at/8] &^= 1 << (at % 8)
		b.undefined++
	}
	if b.firstTaints == nil {
		b.firstTaints = new([numTaintKinds]*taint)
	}
	b.data[at] = t.kind()
	first := &b.firstTaints[t.kind()]
	if *first = cmp.Or(*first, t); *first == t {
		delete(b.taints, at)
	} else if _, known := b.taints[at]; known || len(b.taints) < mostTaints {
		if b.taints == nil {
			b.taints = map[uint64]*taint{}
		}
		b.taints[at] = t
	}
}

func (b *buffer) undefineRun(at, n uint64, t *taint) {
	for i := range n {
		b.undefine(at+i, t)
	}
}

// repeat fills a new buffer with copies of all of another, defined or not.
func (b *buffer) repeat(source *buffer) {
	spread(b.data, source.data)
	if source.undefined == 0 {
		return
	}
	b.undefined = source.undefined * int64(b.size/source.size)
	b.firstTaints, b.taints = new(*source.firstTaints), maps.Clone(source.taints)
	// The bits of eight copies fill whole bytes.
	pattern := source.defined
	if source.size < b.size {
		pattern = make([]byte, source.size)
		for at := range 8 * source.size {
			pattern[at/8] |= byte(bit(source.isDefined(at%source.size))) << (at % 8)
		}
	}
	b.defined = make([]byte, b.size/8+1)
	spread(b.defined, pattern)
}

// spread fills dst with copies of a pattern, by doubling what is there.
func spread(dst, pattern []byte) {
	for done := copy(dst, pattern); done < len(dst); {
		done += copy(dst[done:], dst[:done])
	}
}

// storedTaint returns what an undefined byte holds, or nil if it was never written.
func (b *buffer) storedTaint(at uint64) *taint {
	if b.data[at] == neverWritten {
		return nil
	}
	return cmp.Or(b.taints[at], b.firstTaints[b.data[at]])
}

// read gives reader the element at a valid offset.
func (b *buffer) read(at uint64, elem element, reader *ir.Op) value {
	if elem.objects {
		if held := b.objects[at/elem.size]; held != nil {
			return value{object: held}
		}
		return value{object: &taint{source: reader, allocation: b.allocated}}
	}
	end := at + elem.accessed()
	for i := at; i < end && b.undefined > 0; i++ {
		if b.isDefined(i) {
			continue
		}
		if t := b.storedTaint(i); t != nil {
			return value{object: t}
		}
		return value{object: &taint{source: reader, allocation: b.allocated}}
	}
	return scalarValue(num.FromBytes(b.data[at:end], elem.width), elem.width)
}

// write sets the element at a valid offset.
func (b *buffer) write(at uint64, elem element, v value) {
	switch t, n := v.taint(), elem.accessed(); {
	case elem.objects:
		b.objects[at/elem.size] = v.object
	case t != nil:
		b.undefineRun(at, n, t)
	default:
		v.number().PutBytes(b.data[at : at+n])
		b.define(at, n)
	}
}

// copyFrom copies n bytes of whole elements, defined or not. The two runs may overlap.
func (b *buffer) copyFrom(at uint64, source *buffer, from, n uint64, elem element) {
	if elem.objects {
		copy(b.objects[at/elem.size:], source.objects[from/elem.size:(from+n)/elem.size])
		return
	}
	if source.definedRun(from, n) == n {
		copy(b.data[at:], source.data[from:from+n])
		b.define(at, n)
		return
	}
	for i := range n {
		if source == b && at > from {
			i = n - 1 - i
		}
		if source.isDefined(from + i) {
			b.data[at+i] = source.data[from+i]
			b.define(at+i, 1)
		} else {
			b.undefine(at+i, source.storedTaint(from+i))
		}
	}
}
