package eval

import (
	"math"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/ir"
)

// narrowing numbers the pointers that a 32-bit target stores or casts, since their words would not fit.
type narrowing struct {
	bits     map[uint64]uint32
	pointers map[uint32]uint64
	// byTag lists the numbered pointers into each live block.
	byTag map[uint32][]uint64
	last  uint32
}

func (m *machine) isNarrow() bool { return m.program.c.Target().IndexWidth() < 64 }

// toBits returns a pointer as the target has it in memory or in an index.
func (m *machine) toBits(op *ir.Op, pointer uint64) (uint64, error) {
	if !m.isNarrow() || pointer < mem.Sentinels {
		return pointer, nil
	}
	n := &m.heap.narrow
	if bits, known := n.bits[pointer]; known {
		return uint64(bits), nil
	}
	if tagOf(pointer) == 0 { // it was a number all along
		return pointer, nil
	}
	if b := m.heap.find(pointer); b == nil || b.buffer.freed != nil {
		return math.MaxUint32, nil
	}
	if n.bits == nil {
		*n = narrowing{map[uint64]uint32{}, map[uint32]uint64{}, map[uint32][]uint64{}, firstNarrow}
	}
	if n.last += narrowStride; n.last > math.MaxUint32-narrowStride {
		return 0, op.Errorf(diag.MemoryQuota, "evaluation stores more pointers than the interpreter can tell apart in 32 bits")
	}
	n.bits[pointer], n.pointers[n.last], n.byTag[tagOf(pointer)] = n.last, pointer, append(n.byTag[tagOf(pointer)], pointer)
	return uint64(n.last), m.hold(op, uint64(len(n.bits))/2, "pairs of pointers in memory")
}

// firstNarrow keeps small numbers from passing for pointers.
const firstNarrow = 1 << 20

// narrowStride keeps them even, as the address of an object is: an odd word is a small !data.integer.
const narrowStride = 2

// fromBits undoes toBits. Bits that are no pointer come back as they are, from that too.
func (m *machine) fromBits(bits uint64) uint64 {
	if pointer, known := m.heap.narrow.pointers[uint32(bits)]; known {
		return pointer
	}
	return bits
}

func (n *narrowing) forget(tag uint32) {
	if n.bits == nil {
		return
	}
	for _, pointer := range n.byTag[tag] {
		delete(n.pointers, n.bits[pointer])
		delete(n.bits, pointer)
	}
	delete(n.byTag, tag)
}

// wasPointer reports whether a word is the number of a pointer whose memory has been freed.
func (n *narrowing) wasPointer(word uint64) bool {
	return n.bits != nil && (firstNarrow < word && word <= uint64(n.last) || word == math.MaxUint32)
}
