package emit

import (
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/dialect/vector"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
)

// stackFacts is what decides whether memory can have a fixed slot in the frame,
// where LLVM keeps it in registers and a loop does not pile it up.
type stackFacts struct {
	// loops counts, for each block by rank, the backward jumps that pass over it. A block on a cycle has some.
	loops []int32
	// releases is set if the function ever gives stack back.
	releases bool
}

func (f *body) stackFacts() *stackFacts {
	if f.stack != nil {
		return f.stack
	}
	s := &stackFacts{loops: make([]int32, len(f.flow.Order)+1)}
	for rank, block := range f.flow.Order {
		for _, to := range block.Successors() {
			if head := f.flow.Rank(to); head <= rank {
				s.loops[head]++
				s.loops[rank+1]--
			}
		}
		for op := range block.Ops() {
			s.releases = s.releases || op.Def() == prim.StackRelease
		}
	}
	for rank := range f.flow.Order {
		s.loops[rank+1] += s.loops[rank]
	}
	f.stack = s
	return s
}

// repeats reports whether a block may run twice in one call.
func (f *body) repeats(block *ir.Block) bool {
	return block.Region() != f.flow.Order[0].Region() || f.stackFacts().loops[f.flow.Rank(block)] > 0
}

// A use says what an op does with the address in one of its operands.
type use uint8

const (
	finishes use = iota // it is done with the address when it ends
	forwards            // its results may hold the address
	keeps               // the address may turn up anywhere
)

// memoryUse is about the address of a memref's elements.
func memoryUse(user *ir.Op, v *ir.Value) use {
	switch user.Def() {
	case memref.Load, vector.Load, vector.Store, memref.Copy, memref.Dim, memref.Rank, memref.AtomicRMW, memref.GenericAtomicRMW:
		return finishes
	case memref.Cast, memref.MemorySpaceCast, memref.ReinterpretCast, memref.View, memref.Reshape, vector.TypeCast, memref.ExtractStridedMetadata, arith.Select:
		return forwards
	case memref.Store:
		if user.Operand(0) != v {
			return finishes
		}
	}
	return keeps
}

// mostFollowed limits the uses of derived values that isCarried looks at, which keeps emission linear.
const mostFollowed = 128

// isCarried reports whether the address in v may be used after v's op has run
// again. If it only flows through results, every use sees the latest one.
func isCarried(v *ir.Value) bool {
	budget := mostFollowed
	for pending := []*ir.Value{v}; len(pending) > 0; pending = pending[1:] {
		for u := range pending[0].Uses() {
			kind := memoryUse(u.User(), pending[0])
			if pending[0] != v {
				budget--
			}
			if kind == keeps || budget < 0 {
				return true
			}
			if kind == forwards {
				pending = append(pending, u.User().Result(0))
			}
		}
	}
	return false
}

// smallSlot is the bytes that may join the frame even if the path that needs them is seldom taken.
const smallSlot = 1024

func (f *body) onStack(v *ir.Value, elem *layout, count llvm.Value, align int64) llvm.Value {
	if n, ok := llvm.Known(count); ok && n >= 0 {
		small, repeats := n <= smallSlot/elem.size, f.repeats(v.Block())
		if !repeats && small || repeats && (small || !f.stackFacts().releases) && !isCarried(v) {
			return f.Slot(elem.packed, n, align)
		}
	}
	return f.Alloca(elem.packed, count, align)
}

func (f *body) stackMark(op *ir.Op) { f.set(op.Result(0), f.invoke("llvm.stacksave.p0", llvm.Ptr)) }

func (f *body) stackRelease(op *ir.Op) { f.invoke("llvm.stackrestore.p0", types.Void, f.scalar(op, 0)) }
