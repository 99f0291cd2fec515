package ir

import (
	"iter"
	"sync/atomic"
)

// Region is a list of blocks that belongs to an op.
type Region struct {
	owner       *Op
	unit        *Unit
	first, last *Block
	flow        atomic.Pointer[Flow] // the latest, which may be out of date
}

// Owner returns the op that holds the region, or nil while that is being built.
func (r *Region) Owner() *Op { return r.owner }

// Unit returns what numbers the region's blocks, ops and values.
func (r *Region) Unit() *Unit { return r.unit }

// Entry returns the first block, or nil if the region is empty.
func (r *Region) Entry() *Block { return r.first }

// Last returns the last block, or nil if the region is empty.
func (r *Region) Last() *Block { return r.last }

// Empty reports whether the region has no block.
func (r *Region) Empty() bool { return r.first == nil }

// SingleBlock reports whether the region has exactly one block.
func (r *Region) SingleBlock() bool { return r.first != nil && r.first == r.last }

// Blocks visits the blocks in order. The loop may erase or move the block that it is given.
func (r *Region) Blocks() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for block := r.first; block != nil; {
			next := block.next
			if !yield(block) {
				return
			}
			block = next
		}
	}
}

// Unit numbers everything inside one region of an op that is isolated from
// above, leaving out what is inside further such ops. An analysis keeps its
// facts in slices indexed by those numbers. Numbers are never reused.
type Unit struct{ values, ops, blocks counter }

type counter int32

func (c *counter) take() int32 {
	*c++
	return int32(*c - 1)
}

// NumValues is above the ID of every value in the unit.
func (u *Unit) NumValues() int { return int(u.values) }

// NumOps is above the ID of every op in the unit.
func (u *Unit) NumOps() int { return int(u.ops) }

// NumBlocks is above the ID of every block in the unit.
func (u *Unit) NumBlocks() int { return int(u.blocks) }

// adoptOp numbers an op that arrives from another unit.
func (u *Unit) adoptOp(op *Op) {
	op.id = u.ops.take()
	for i := range op.NumResults() {
		op.Result(i).id = u.values.take()
	}
	if !op.def.Has(IsolatedFromAbove) {
		for _, region := range op.Regions() {
			u.adoptRegion(region)
		}
	}
}

func (u *Unit) adoptRegion(region *Region) {
	region.unit = u
	for block := range region.Blocks() {
		u.adoptBlock(block)
	}
}

func (u *Unit) adoptBlock(block *Block) {
	block.id = u.blocks.take()
	for _, arg := range block.args {
		arg.id = u.values.take()
	}
	for op := range block.Ops() {
		u.adoptOp(op)
	}
}
