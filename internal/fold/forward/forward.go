// Package forward replaces a load by the value that was last stored to, or loaded from, the same place.
//
// One walk puts the accesses of a function on a time line, in reverse postorder. An earlier access
// serves a load if it dominates it, and no write that may reach the element lies between them,
// or further on in a loop that was entered between them.
package forward

import (
	"sort"

	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/fold/remark"
	"github.com/assay/assay/ir"
)

// highestRank is that of the memrefs whose elements are told apart.
const highestRank = 3

// Forwarder works on one function at a time, and carries its storage to the next. The zero value is ready.
type Forwarder struct {
	timeline
	private map[*ir.Value]*memory
	shared  memory
	latest  map[element]int // the time of the last access
	entered []loop
}

// memory is one private buffer, or else all the rest.
type memory struct {
	// writes has the times of those that are still ahead.
	writes []int
	// The times of the last write, and of the last that may have been to any element.
	written, scattered int
}

// element names a place by its memref and its indices, each a constant or the ID of a value.
type element struct {
	memref  *ir.Value
	indices [highestRank]int64
	varying uint64 // has a bit for each index that is no constant
}

// Function forwards the loads of a function's body, and reports whether there were any.
func (f *Forwarder) Function(r *ir.Rewriter, body *ir.Region, oracle effects.Oracle, remarks *remark.Log) (changed bool) {
	if f.record(body, oracle); f.loads == 0 {
		return false
	}
	f.findPrivate(oracle)
	if len(f.latest) > len(f.accesses) || f.latest == nil { // clearing would cost more than this function does
		f.latest = map[element]int{}
	}
	clear(f.latest)
	f.entered = f.entered[:0]
	ahead := f.loops
	for now, a := range f.accesses {
		ahead = f.advance(now, ahead)
		m := f.memoryOf(a)
		place, named := elementOf(a)
		if a.writes {
			if m.writes, m.written = m.writes[1:], now; m == &f.shared || !named || place.varying != 0 {
				m.scattered = now
			}
		}
		if !named {
			continue
		}
		then, seen := f.latest[place]
		if a.writes || !seen || !f.serves(then, now, m, place.varying != 0) {
			f.latest[place] = now
			continue
		}
		if remarks != nil {
			remarks.Addf(remark.Folded, a.op, "is folded to %s, which the element still holds", remark.Name(r.Context(), f.accesses[then].value()))
		}
		r.Replace(a.op, f.accesses[then].value())
		changed = true
	}
	return changed
}

// advance leaves f.entered with the loops that hold a time, and returns those that start later.
func (f *Forwarder) advance(now int, ahead []loop) []loop {
	for len(f.entered) > 0 && f.entered[len(f.entered)-1].end <= now {
		f.entered = f.entered[:len(f.entered)-1]
	}
	for ; len(ahead) > 0 && ahead[0].start <= now; ahead = ahead[1:] {
		if ahead[0].end > now {
			f.entered = append(f.entered, ahead[0])
		}
	}
	return ahead
}

func (f *Forwarder) serves(then, now int, m *memory, varying bool) bool {
	if m.scattered > then || varying && m.written > then || !f.dominates(f.accesses[then], now) {
		return false
	}
	outermost := sort.Search(len(f.entered), func(i int) bool { return f.entered[i].start > then })
	return outermost == len(f.entered) || len(m.writes) == 0 || m.writes[0] >= f.entered[outermost].end
}

// findPrivate gives a memory of its own to each allocation that only the stores on the time line can change.
func (f *Forwarder) findPrivate(oracle effects.Oracle) {
	f.private, f.shared = nil, memory{writes: f.shared.writes[:0]}
	if len(f.allocations) > 0 {
		f.private = map[*ir.Value]*memory{}
		for _, buffer := range f.allocations {
			f.private[buffer] = new(memory)
		}
		f.listWrites()
		for _, buffer := range f.allocations {
			if countStores(oracle, buffer) != len(f.private[buffer].writes) {
				delete(f.private, buffer)
			} else {
				f.private[buffer].writes = nil
			}
		}
		f.shared.writes = f.shared.writes[:0]
	}
	f.listWrites()
}

func (f *Forwarder) listWrites() {
	for now, a := range f.accesses {
		if a.writes {
			m := f.memoryOf(a)
			m.writes = append(m.writes, now)
		}
	}
}

// countStores returns -1 if the buffer may be changed in any other way.
func countStores(oracle effects.Oracle, buffer *ir.Value) (stores int) {
	for use := range buffer.Uses() {
		switch user := use.User(); {
		case user.Def() == memref.Store && use == user.Use(1):
			stores++
		case user.Def() == memref.Load || user.Def() == memref.Dealloc:
		case !oracle.OnlyReads(use) || givesMore(user):
			return -1
		}
	}
	return stores
}

// givesMore reports whether op gives anything but numbers.
func givesMore(op *ir.Op) bool {
	for i := range op.NumResults() {
		if _, isNumber := ir.NumType(op.Result(i).Type()); !isNumber {
			return true
		}
	}
	return false
}

func (f *Forwarder) memoryOf(a access) *memory {
	if m := f.private[a.memref]; m != nil {
		return m
	}
	return &f.shared
}

func elementOf(a access) (place element, ok bool) {
	if a.op == nil {
		return place, false
	}
	first := a.firstIndex()
	if place.memref = a.op.Operand(first - 1); a.op.NumOperands()-first > highestRank {
		return place, false
	}
	for dim := range a.op.NumOperands() - first {
		index := a.op.Operand(first + dim)
		if constant, known := index.Constant().(*ir.IntegerAttr); known {
			place.indices[dim] = constant.Int64()
		} else {
			place.indices[dim], place.varying = int64(index.ID()), place.varying|1<<dim
		}
	}
	return place, true
}
