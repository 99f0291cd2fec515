package fold

import (
	"math/bits"
	"reflect"
	"slices"

	"github.com/assay/assay/internal/scratch"
	"github.com/assay/assay/ir"
)

// A scope is one sweep of one block. It is open while the sweep is at a place that the block dominates.
type scope int32

// everywhere is the scope of the hoisted constants.
const everywhere scope = 0

// expressions is an open-addressed table of the ops met so far that may repeat.
// Nothing is ever removed: an entry just lapses when its scope closes or its op is erased.
type expressions struct {
	// near has, by value ID, the first op whose newest operand is that value. A sweep goes through it
	// almost in order, whereas each look at slots, which has the other ops, misses the cache.
	near  []expression
	slots []expression
	count int
	open  []int32 // by scope: how many times it is entered
}

type expression struct {
	op    *ir.Op
	hash  uint32
	scope scope
}

func (e *expressions) reset(unit *ir.Unit) {
	e.near = scratch.Zeroed(e.near, unit.NumValues())
	e.slots, e.count = scratch.Zeroed(e.slots, 8<<bits.Len(uint(unit.NumOps()/16))), 0
	e.open = append(e.open[:0], 1)
}

func (e *expressions) newScope() scope {
	e.open = append(e.open, 0)
	return scope(len(e.open) - 1)
}

func (e *expressions) enter(s scope) { e.open[s]++ }
func (e *expressions) leave(s scope) { e.open[s]-- }

// find returns an op of an open scope that equals op. If there is none, it enters op in the given scope.
func (e *expressions) find(op *ir.Op, s scope) *ir.Op {
	hash := hashOf(op)
	slot := e.slotFor(op, hash)
	if slot.op != nil && slot.op.Block() != nil && e.open[slot.scope] != 0 {
		return slot.op
	}
	*slot = expression{op, hash, s}
	return nil
}

// slotFor returns the entry that equals op, or else the empty one that op must fill.
func (e *expressions) slotFor(op *ir.Op, hash uint32) *expression {
	newest := -1
	for i := range op.NumOperands() {
		newest = max(newest, op.Operand(i).ID())
	}
	if 0 <= newest && newest < len(e.near) {
		if slot := &e.near[newest]; slot.op == nil || slot.hash == hash && equivalent(slot.op, op) {
			return slot
		}
	}
	if 4*e.count >= 3*len(e.slots) {
		e.grow()
	}
	for i := hash; ; i++ {
		switch slot := &e.slots[i&uint32(len(e.slots)-1)]; {
		case slot.op == nil:
			e.count++
			return slot
		case slot.hash == hash && equivalent(slot.op, op):
			return slot
		}
	}
}

func (e *expressions) grow() {
	old := e.slots
	e.slots = make([]expression, 2*len(old))
	for _, entry := range old {
		for i := entry.hash; entry.op != nil; i++ {
			if slot := &e.slots[i&uint32(len(e.slots)-1)]; slot.op == nil {
				*slot = entry
				break
			}
		}
	}
}

func swappable(op *ir.Op) bool { return op.Has(ir.Commutative) && op.NumOperands() == 2 }

func hashOf(op *ir.Op) uint32 {
	hash := address(op.Def())
	if attrs := op.Attrs(); attrs != nil {
		hash = mix(hash, address(attrs))
	}
	if swappable(op) {
		x, y := uint64(op.Operand(0).ID()), uint64(op.Operand(1).ID())
		hash = mix(hash, min(x, y)<<32|max(x, y))
	} else {
		for i := range op.NumOperands() {
			hash = mix(hash, uint64(op.Operand(i).ID()))
		}
	}
	for i := range op.Def().Properties {
		if property := op.Property(i); property != nil {
			hash = mix(hash, address(property))
		}
	}
	if op.Def().Compute == nil || op.NumOperands() == 1 { // or else the operands decide the type
		hash = mix(hash, address(op.Result(0).Type()))
	}
	return uint32(hash)
}

func mix(hash, word uint64) uint64 {
	high, low := bits.Mul64(hash^word^0x2d358dccaa6c78a5, 0x9e3779b97f4a7c15)
	return high ^ low
}

// address identifies something that is interned.
func address[P comparable](pointer P) uint64 { return uint64(reflect.ValueOf(pointer).Pointer()) }

// sameKind reports whether two ops differ in nothing but their operands and result types.
func sameKind(a, b *ir.Op) bool {
	if a.Def() != b.Def() || a.Attrs() != b.Attrs() || a.NumOperands() != b.NumOperands() || a.NumResults() != b.NumResults() {
		return false
	}
	for i := range a.Def().Properties {
		if a.Property(i) != b.Property(i) {
			return false
		}
	}
	return slices.Equal(a.OperandSegments(), b.OperandSegments()) && slices.Equal(a.ResultSegments(), b.ResultSegments())
}

func equivalent(a, b *ir.Op) bool {
	if !sameKind(a, b) {
		return false
	}
	for i := range a.NumResults() {
		if a.Result(i).Type() != b.Result(i).Type() {
			return false
		}
	}
	if swappable(a) && a.Operand(0) == b.Operand(1) && a.Operand(1) == b.Operand(0) {
		return true
	}
	for i := range a.NumOperands() {
		if a.Operand(i) != b.Operand(i) {
			return false
		}
	}
	return true
}
