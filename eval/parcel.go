package eval

// A loop that makes arrays, borrows or views would spend most of its time in Go's allocator. So they come
// in parcels, which are used again once they are over and no register refers to them. One that a register
// still has stays as it is, for any stale use to be caught. Those that last are left to Go.

// parcel has the parts of one memref or handle, of which each uses what it needs.
type parcel struct {
	handle  handle
	buffer  buffer
	extents [5]int64
	bytes   []byte
	// nursery is the one that may take the parcel back, or nil.
	nursery *nursery
}

type nursery struct{ young, free []*parcel }

const (
	parcelsPerSweep = 256
	// mostSwept bounds the registers that a sweep looks at.
	mostSwept = 1 << 12
)

// newParcel returns one whose view and handle are blank.
func (m *machine) newParcel() *parcel {
	n := &m.nursery
	if len(n.young) >= parcelsPerSweep {
		m.sweep()
	}
	var p *parcel
	if last := len(n.free) - 1; last >= 0 {
		p, n.free = n.free[last], n.free[:last]
		p.handle = handle{}
	} else {
		p = new(parcel)
	}
	p.handle.view.parcel, p.nursery, n.young = p, n, append(n.young, p)
	return p
}

// newBuffer gives the parcel's view a blank buffer.
func (p *parcel) newBuffer() *buffer {
	p.buffer = buffer{parcel: p}
	p.handle.view.buffer = &p.buffer
	return &p.buffer
}

// zeros returns the memory for the parcel's buffer.
func (p *parcel) zeros(n uint64) []byte {
	switch {
	case n > largestReused:
		return make([]byte, n)
	case n > uint64(cap(p.bytes)) || p.bytes == nil:
		p.bytes = make([]byte, n, (n+31)&^31)
	default:
		p.bytes = p.bytes[:n]
		clear(p.bytes)
	}
	return p.bytes
}

// isOver reports whether only a register could still lead to the parcel.
func (p *parcel) isOver() bool {
	v, b := &p.handle.view, &p.buffer
	return (v.handle == nil || p.handle.ended != nil) && (v.buffer != b || b.freed != nil && b.storage != inArgument && b.block == 0 && b.address == 0)
}

func (m *machine) sweep() {
	n, all := &m.nursery, m.nursery.young
	n.young = all[:0]
	// Hooks and memory can hold a view too.
	if m.stored > 0 || len(m.objects) > mostSwept || Hook.InUse(m.program.c) {
		return
	}
	for _, held := range m.objects {
		if v, ok := held.(*view); ok {
			n.spare(v.parcel)
			n.spare(v.buffer.parcel)
		}
	}
	for _, p := range all {
		if p.nursery == n && p.isOver() {
			n.free = append(n.free, p)
		} else if len(n.young) < parcelsPerSweep/2 {
			p.nursery, n.young = n, append(n.young, p)
		}
	}
}

// spare keeps a parcel, which may be nil or another evaluation's, from being taken back by this sweep.
func (n *nursery) spare(p *parcel) {
	if p != nil && p.nursery == n {
		p.nursery = nil
	}
}
