package ir

import (
	"iter"
	"slices"

	"github.com/assay/assay/diag"
)

// Block is a list of ops with arguments.
type Block struct {
	region      *Region
	prev, next  *Block
	first, last *Op
	args        []*Value
	argLocs     []Location // short when the last ones are absent
	id          int32
	pos         diag.Pos
}

// ID numbers the block within its Unit.
func (b *Block) ID() int { return int(b.id) }

// Pos returns where the block's label was written, or diag.NoPos.
func (b *Block) Pos() diag.Pos { return b.pos }

// SetPos records where the block's label was written.
func (b *Block) SetPos(pos diag.Pos) { b.pos = pos }

// Region returns the region that the block belongs to.
func (b *Block) Region() *Region { return b.region }

// Next returns the following block of the region, or nil.
func (b *Block) Next() *Block { return b.next }

// Prev returns the preceding block of the region, or nil.
func (b *Block) Prev() *Block { return b.prev }

// First returns the first op, or nil.
func (b *Block) First() *Op { return b.first }

// Last returns the last op, which is the terminator if there is one, or nil.
func (b *Block) Last() *Op { return b.last }

// Ops visits the ops in order. The loop may erase or move the op that it is given.
func (b *Block) Ops() iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for op := b.first; op != nil; {
			next := op.next
			if !yield(op) {
				return
			}
			op = next
		}
	}
}

// Args returns the arguments. The slice belongs to the block.
func (b *Block) Args() []*Value { return b.args }

// AddArg appends an argument.
func (b *Block) AddArg(typ Type) *Value { return b.addArg(new(Value), typ) }

func (b *Block) addArg(arg *Value, typ Type) *Value {
	*arg = Value{typ: typ, block: b, index: int32(len(b.args)), id: b.region.unit.values.take()}
	b.args = append(b.args, arg)
	return arg
}

// EraseArgs removes the arguments that unwanted picks, which must be unused.
func (b *Block) EraseArgs(unwanted func(*Value) bool) {
	b.args = slices.DeleteFunc(b.args, unwanted)
	locs := b.argLocs
	b.argLocs = nil
	for i, arg := range b.args {
		if int(arg.index) < len(locs) {
			b.SetArgLoc(i, locs[arg.index])
		}
		arg.index = int32(i)
	}
}

// ArgLoc returns the explicit loc(...) of the i-th argument, or nil.
func (b *Block) ArgLoc(i int) Location {
	if i < len(b.argLocs) {
		return b.argLocs[i]
	}
	return nil
}

// SetArgLoc sets the explicit loc(...) of the i-th argument.
func (b *Block) SetArgLoc(i int, loc Location) {
	if missing := i + 1 - len(b.argLocs); missing > 0 {
		b.argLocs = append(b.argLocs, make([]Location, missing)...)
	}
	b.argLocs[i] = loc
}

// Successors returns the blocks that the terminator may jump to.
func (b *Block) Successors() []*Block {
	if b.last == nil {
		return nil
	}
	return b.last.Successors()
}

func (b *Block) insert(op, before *Op) {
	op.block, op.next = b, before
	if before != nil {
		op.prev, before.prev = before.prev, op
	} else {
		op.prev, b.last = b.last, op
	}
	if op.prev != nil {
		op.prev.next = op
	} else {
		b.first = op
	}
}

// MoveTo puts the block in region, ahead of before, or last if before is nil.
func (b *Block) MoveTo(region *Region, before *Block) {
	if b == before {
		return
	}
	b.unlink()
	if b.region.unit != region.unit {
		region.unit.adoptBlock(b)
	}
	b.region, b.next = region, before
	if before != nil {
		b.prev, before.prev = before.prev, b
	} else {
		b.prev, region.last = region.last, b
	}
	if b.prev != nil {
		b.prev.next = b
	} else {
		region.first = b
	}
}

// Erase takes the block out of its region and erases its ops. Nothing that
// remains may jump to it or use its values.
func (b *Block) Erase() {
	for b.last != nil {
		b.last.Erase()
	}
	b.unlink()
}

func (b *Block) unlink() {
	if b.prev != nil {
		b.prev.next = b.next
	} else if b.region.first == b {
		b.region.first = b.next
	}
	if b.next != nil {
		b.next.prev = b.prev
	} else if b.region.last == b {
		b.region.last = b.prev
	}
	b.prev, b.next = nil, nil
}
