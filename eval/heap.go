package eval

import (
	"math"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// A pointer is one word: a generation, the number of a block, and an offset into its buffer.
// Block 0 is never live, so the sentinels are just their numbers.
const (
	offsetBits    = 32
	blockBits     = 24
	mostBlocks    = 1 << blockBits
	nextTag       = mostBlocks // added to a tag, it gives that of the next generation
	largestBlock  = math.MaxInt32
	largestReused = 256
	// quarantine is how many freed blocks wait before one is used again. Until then a fault can say where it was freed.
	quarantine = 1024
)

func tagOf(pointer uint64) uint32    { return uint32(pointer >> offsetBits) }
func offsetOf(pointer uint64) uint64 { return pointer & (1<<offsetBits - 1) }
func blockOf(pointer uint64) uint32  { return tagOf(pointer) % mostBlocks }

// heap has the buffers that pointers may point into.
type heap struct {
	blocks []block
	// idle queues the freed blocks, from idleFrom on.
	idle     []uint32
	idleFrom int
	// slots has those of every frame that has run a mem.slot.
	slots      []*buffer
	slotFrames []slotFrame
	// named has the pointer to each mem.global and function whose address was taken, and functions the way back.
	named     map[*ir.Op]uint64
	functions map[uint64]*routine
	narrow    narrowing
	// retired counts the blocks whose generations are spent.
	retired int
	// allocations counts the runs of mem.alloc and mem.realloc.
	allocations uint64
}

// block is one buffer after another, each in a generation of its own.
type block struct {
	// tag is the upper half of each pointer to the present buffer.
	tag      uint32
	writable bool
	// private is set unless a memref may refer to the buffer, which could then not be used again.
	private bool
	buffer  *buffer
	// data is that of the buffer while it is live, which saves each access a load.
	data []byte
	// room is the memory of a small buffer, kept for the next.
	room []byte
}

// slotFrame says where in heap.slots those of the frame at a depth start.
type slotFrame struct{ depth, start int }

func (b *block) pointer() uint64 { return uint64(b.tag) << offsetBits }

// holds reports whether n bytes from a pointer on are in the block.
func (b *block) holds(pointer uint64, n uint8) bool {
	return b.tag == tagOf(pointer) && offsetOf(pointer)+uint64(n) <= uint64(len(b.data))
}

// takeBlock returns a block in a new generation, which may still have its last buffer.
func (m *machine) takeBlock(op *ir.Op) (*block, error) {
	h := &m.heap
	if len(h.idle)-h.idleFrom > quarantine {
		b := &h.blocks[h.idle[h.idleFrom]]
		if h.idleFrom++; h.idleFrom > len(h.idle)/2 {
			h.idle, h.idleFrom = h.idle[:copy(h.idle, h.idle[h.idleFrom:])], 0
		}
		b.tag += nextTag
		return b, nil
	}
	if len(h.blocks) == 0 {
		h.blocks = append(h.blocks, block{buffer: &buffer{undefined: -1}})
	}
	if len(h.blocks) == mostBlocks {
		return nil, op.Errorf(diag.MemoryQuota, "evaluation needs more allocations than the interpreter can tell apart")
	}
	if err := m.hold(op, uint64(h.live())+1, "allocations"); err != nil {
		return nil, err
	}
	h.blocks = append(h.blocks, block{tag: uint32(len(h.blocks))})
	return &h.blocks[len(h.blocks)-1], nil
}

func (h *heap) live() int { return len(h.blocks) - 1 - h.retired - (len(h.idle) - h.idleFrom) }

// newBlock charges op for unwritten bytes.
func (m *machine) newBlock(op *ir.Op, size uint64, where storage) (*block, error) {
	if err := m.reserve(op, size); err != nil {
		return nil, err
	}
	if size >= bytesPerStep {
		if err := m.payBytes(op, size); err != nil {
			return nil, err
		}
	}
	if size > largestBlock {
		return nil, op.Errorf(diag.MemoryQuota, "an allocation of %d bytes is larger than the %d that can be evaluated", size, largestBlock)
	}
	b, err := m.takeBlock(op)
	if err != nil {
		m.headroom += size
		return nil, err
	}
	if !b.private {
		b.buffer = new(buffer)
	}
	n, both := size+(size+7)/8, b.room
	if uint64(cap(both)) >= n {
		both = both[:n]
		clear(both)
	} else if both = make([]byte, n, (n+15)&^15); size <= largestReused {
		b.room = both
	}
	*b.buffer = buffer{
		data: both[:size:size], defined: both[size:], undefined: int64(size),
		size: size, storage: where, block: b.tag % mostBlocks, allocated: op,
	}
	b.data, b.private, b.writable = b.buffer.data, true, true
	return b, nil
}

// release lets the block of a buffer that has been freed be used again, unless its generations are spent.
func (h *heap) release(freed *buffer) {
	b := &h.blocks[freed.block]
	h.narrow.forget(b.tag)
	b.data = nil
	if b.tag+nextTag > b.tag {
		h.idle = append(h.idle, freed.block)
	} else {
		b.room = nil
		h.retired++
	}
}

// pointerTo returns the pointer to the start of a memref's buffer.
func (m *machine) pointerTo(op *ir.Op, to *buffer) (uint64, error) {
	if to.block != 0 && m.heap.blocks[to.block].buffer == to {
		return m.heap.blocks[to.block].pointer(), nil
	}
	if to.size > largestBlock {
		return 0, op.Errorf(diag.MemoryQuota, "a buffer of %d bytes is larger than the %d that data can refer to in an evaluation", to.size, largestBlock)
	}
	b, err := m.takeBlock(op)
	if err != nil {
		return 0, err
	}
	b.buffer, b.data, b.private, b.writable, to.block = to, to.data, false, to.storage != inConstant, b.tag%mostBlocks
	if to.freed != nil {
		m.heap.release(to)
	}
	return b.pointer(), nil
}

// find returns the block of a pointer, or nil if that is in another generation by now, or never was.
func (h *heap) find(pointer uint64) *block {
	if n := blockOf(pointer); n != 0 && int(n) < len(h.blocks) && h.blocks[n].tag == tagOf(pointer) {
		return &h.blocks[n]
	}
	return nil
}

// isStale reports whether a pointer is to a buffer whose block has since been used again.
func (h *heap) isStale(pointer uint64) bool {
	n := blockOf(pointer)
	return h.narrow.wasPointer(pointer) || n != 0 && int(n) < len(h.blocks) && h.blocks[n].tag > tagOf(pointer)
}

// freeSlots ends those of the newest frame.
func (m *machine) freeSlots(by *ir.Op) {
	h := &m.heap
	last := len(h.slotFrames) - 1
	if last < 0 || h.slotFrames[last].depth != m.depth {
		return
	}
	start := h.slotFrames[last].start
	for _, b := range h.slots[start:] {
		if b != nil {
			m.free(b, by)
		}
	}
	h.slots, h.slotFrames = h.slots[:start], h.slotFrames[:last]
}

// Heap says what an evaluation did with mem.alloc, and so with boxes, strings and all other data on the heap.
type Heap struct {
	// Allocations counts them all. Leaked counts those that were never freed, and that no global or result leads to.
	Allocations, Leaked uint64
}

// reportHeap takes every aligned word for a pointer, as valgrind does.
func (m *machine) reportHeap() Heap {
	h, report := &m.heap, Heap{Allocations: m.heap.allocations}
	if h.allocations == 0 {
		return report
	}
	reached, pending := make([]bool, len(h.blocks)), []*buffer{}
	reach := func(b *buffer) {
		if b.freed == nil && !reached[b.block] {
			reached[b.block], pending = true, append(pending, b)
		}
	}
	follow := func(pointer uint64) {
		if b := h.find(pointer); b != nil {
			reach(b.buffer)
		}
	}
	for _, pointer := range h.named {
		follow(pointer)
	}
	for _, result := range m.results {
		if v, isView := result.object.(*view); isView {
			reach(v.buffer)
		}
		follow(result.bits)
	}
	size := m.program.c.Target().PointerSize()
	for len(pending) > 0 {
		data := pending[len(pending)-1].data
		pending = pending[:len(pending)-1]
		for at := int64(0); at+size <= int64(len(data)); at += size {
			follow(m.fromBits(loadWord(data, uint64(at), uint8(size))))
		}
	}
	for n := 1; n < len(h.blocks); n++ {
		if b := &h.blocks[n]; b.private && !reached[n] && b.buffer.storage == onHeap && b.buffer.freed == nil {
			report.Leaked++
		}
	}
	return report
}
