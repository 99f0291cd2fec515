package ir

import "iter"

// Span is the operands, results or regions from Start up to End.
type Span struct{ Start, End int }

// Len counts what the span covers.
func (s Span) Len() int { return s.End - s.Start }

// OperandSegments returns the size of each operand slot, for an op with the
// OperandSegments trait. The slice belongs to the op.
func (op *Op) OperandSegments() []int32 { return op.parts().operandSegments }

// ResultSegments returns the size of each result slot, for an op with the
// ResultSegments trait. The slice belongs to the op.
func (op *Op) ResultSegments() []int32 { return op.parts().resultSegments }

// OperandSpan locates a slot of the definition among the operands. The op's
// counts must fit its definition.
func (op *Op) OperandSpan(slot int) Span {
	return slotSpan(op.def.Operands, slot, op.NumOperands(), op.OperandSegments())
}

// ResultSpan locates a slot of the definition among the results. The op's
// counts must fit its definition.
func (op *Op) ResultSpan(slot int) Span {
	return slotSpan(op.def.Results, slot, op.NumResults(), op.ResultSegments())
}

// OperandGroup returns the operands of one slot in a new slice.
func (op *Op) OperandGroup(slot int) []*Value { return op.OperandsIn(op.OperandSpan(slot)) }

func slotSpan(slots []Slot, slot, total int, segments []int32) Span {
	start := 0
	if segments != nil {
		for _, size := range segments[:slot] {
			start += int(size)
		}
		return Span{start, start + int(segments[slot])}
	}
	// Without segments, the slots that vary share equally what the others leave.
	varying := 0
	for i := range slots {
		if slots[i].Count.Varies() {
			varying++
		} else {
			total -= slots[i].Count.Min()
		}
	}
	size := 0
	for i := range slots[:slot+1] {
		start += size
		if size = slots[i].Count.Min(); slots[i].Count.Varies() {
			size = total / varying
		}
	}
	return Span{start, start + size}
}

// Edge is one jump of a terminator.
type Edge struct {
	To *Block
	// Operands become the arguments of To.
	Operands Span
}

// Edges visits the op's successors, in order, with the operands passed to
// each. The op's counts must fit its definition.
func (op *Op) Edges() iter.Seq2[int, Edge] {
	return func(yield func(int, Edge) bool) {
		var rest Span
		var sizes []int64
		for i, to := range op.Successors() {
			// Only the last slot may vary, so it takes all the successors that remain.
			if i < len(op.def.Successors) {
				rest, sizes = op.forwarded(op.def.Successors[i].Operands)
			}
			passed := rest
			if len(sizes) > 0 {
				passed.End = passed.Start + int(sizes[0])
				rest.Start, sizes = passed.End, sizes[1:]
			}
			if !yield(i, Edge{to, passed}) {
				return
			}
		}
	}
}

// forwarded locates the named operand slot, with its inner group sizes if it has any.
func (op *Op) forwarded(name string) (Span, []int64) {
	for i := range op.def.Operands {
		if slot := &op.def.Operands[i]; slot.Name == name {
			if slot.Groups == "" {
				return op.OperandSpan(i), nil
			}
			return op.OperandSpan(i), op.Attr(slot.Groups).(*DenseArrayAttr).Int64s()
		}
	}
	return Span{}, nil
}
