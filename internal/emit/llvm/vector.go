package llvm

import (
	"fmt"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/num"
)

// Lanes returns the length of a vector type, and 0 for any other.
func Lanes(t Type) int {
	if vector, ok := t.(*types.VectorType); ok {
		return int(vector.Len)
	}
	return 0
}

// Lane returns the element type of a vector, and any other type as it is.
func Lane(t Type) Type {
	if vector, ok := t.(*types.VectorType); ok {
		return vector.ElemType
	}
	return t
}

// Like returns a vector of lane that is as long as t, or lane itself if t is no vector.
func Like(t, lane Type) Type {
	if vector, ok := t.(*types.VectorType); ok {
		return types.NewVector(vector.Len, lane)
	}
	return lane
}

// Splat returns the constant of the vector type t in which each lane has the same bits.
func Splat(t Type, bits num.Value) *Literal {
	return &Literal{t, fmt.Sprintf("splat (%v)", &Number{Lane(t), bits})}
}

// Vector returns the constant of the vector type t whose lanes at gives one by one.
func Vector(t Type, at func(i int) num.Value) *Literal {
	list := Array(Lane(t), Lanes(t), at).text
	return &Literal{t, "<" + list[1:len(list)-1] + ">"}
}

// ExtractLane reads a lane. It gives poison for an index that is out of range.
func (b *Builder) ExtractLane(vector, index Value) Value {
	return add(b, ir.NewExtractElement(vector, index))
}

// InsertLane replaces a lane. It gives poison for an index that is out of range.
func (b *Builder) InsertLane(vector, x, index Value) Value {
	return add(b, ir.NewInsertElement(vector, x, index))
}

// Broadcast gives a vector of type t with x in each lane.
func (b *Builder) Broadcast(t Type, x Value) Value {
	return add(b, ir.NewShuffleVector(b.InsertLane(Poison(t), x, I64(0)), Poison(t), Zero(Like(t, types.I32))))
}

// Shuffle picks lanes of two vectors of one type, laid end to end. A negative pick gives poison.
func (b *Builder) Shuffle(x, y Value, picks []int64) Value {
	text := []byte("<")
	for _, pick := range picks {
		if pick < 0 {
			text = append(text, "i32 poison, "...)
		} else {
			text = fmt.Appendf(text, "i32 %d, ", pick)
		}
	}
	mask := &Literal{types.NewVector(uint64(len(picks)), types.I32), string(text[:len(text)-len(", ")]) + ">"}
	return add(b, ir.NewShuffleVector(x, y, mask))
}
