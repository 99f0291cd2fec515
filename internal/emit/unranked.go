package emit

import (
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// The parts of an unranked memref: its rank, and the address of a ranked descriptor that never changes.
const (
	rankPart = iota
	wordsPart
)

func isUnranked(t ir.Type) bool {
	m, ok := t.(*ir.MemRefType)
	return ok && !m.Ranked()
}

func (f *body) descriptorBytes(rank llvm.Value) llvm.Value {
	return f.Sum(f.Product(rank, f.index(2*f.wordSize)), f.index(firstSizePart*f.wordSize))
}

// descriptorSpace finds room for the descriptor of v, until v is defined again or the function returns.
func (f *body) descriptorSpace(v *ir.Value, rank llvm.Value) llvm.Value {
	bytes := f.descriptorBytes(rank)
	if n, ok := llvm.Known(bytes); ok {
		return f.Slot(types.I8, n, f.wordSize)
	}
	if f.repeats(v.Block()) || f.stackFacts().releases {
		return f.keepDescriptor(f.malloc(bytes)) // the stack would pile up, or shrink while v lives
	}
	return f.Alloca(types.I8, bytes, f.wordSize)
}

// keepDescriptor frees a descriptor on the heap when this code runs again, or the function returns.
func (f *body) keepDescriptor(words llvm.Value) llvm.Value {
	slot := f.PointerSlot(f.wordSize)
	f.descriptors = append(f.descriptors, slot)
	f.free(f.Load(llvm.Ptr, slot, f.wordSize))
	f.Store(words, slot, f.wordSize)
	return words
}

func (f *body) freeDescriptors() {
	for _, slot := range f.descriptors {
		f.free(f.Load(llvm.Ptr, slot, f.wordSize))
	}
}

// copyDescriptors gives the unranked arguments of a block in a loop their own, since those passed may be overwritten.
func (f *body) copyDescriptors(block *ir.Block) {
	var args []*ir.Value
	for _, arg := range block.Args() {
		if isUnranked(arg.Type()) && len(f.parts(arg)) > 0 && f.repeats(block) {
			f.set(arg, f.lasting(arg)...)
			args = append(args, arg)
		}
	}
	// Arguments may have changed places, so nothing is freed until all are copied.
	for _, arg := range args {
		f.keepDescriptor(f.parts(arg)[wordsPart])
	}
}

// lasting returns the parts of v in a form that outlives the function, which
// for an unranked memref means a copy of its descriptor on the heap.
func (f *body) lasting(v *ir.Value) []llvm.Value {
	parts := f.parts(v)
	if !isUnranked(v.Type()) {
		return parts
	}
	bytes := f.descriptorBytes(parts[rankPart])
	words := f.malloc(bytes)
	f.move(words, parts[wordsPart], bytes)
	return []llvm.Value{parts[rankPart], words}
}

// adopt takes over the descriptor of an unranked memref that a call returned.
func (f *body) adopt(v *ir.Value) {
	rank, returned := f.parts(v)[rankPart], f.parts(v)[wordsPart]
	words := f.descriptorSpace(v, rank)
	f.move(words, returned, f.descriptorBytes(rank))
	f.free(returned)
	f.set(v, rank, words)
}

// reshape has an unranked result: the others are expanded.
func (f *body) reshape(op *ir.Op) {
	source, result, shape := op.Operand(0), op.Result(0), descriptor(f.operand(op, 1))
	if !isUnranked(result.Type()) {
		f.refuse(op, "%s", whyUnknown(op))
		return
	}
	rank, elem := shape.sizes()[0], f.elementOf(op.Operand(1))
	words := f.descriptorSpace(result, rank)
	for i := range firstSizePart {
		f.Store(f.descriptorPart(source, i), f.word(words, i), f.wordSize)
	}
	sizes := f.word(words, firstSizePart)
	f.Loop(rank, []llvm.Value{f.index(1)}, func(round llvm.Value, stride []llvm.Value) []llvm.Value {
		dim := f.Binary(num.Sub, f.Sum(rank, f.index(-1)), round)
		at := f.Element(elem.packed, shape[alignedPart], f.Sum(shape[offsetPart], f.Product(dim, shape.strides()[0])))
		size := f.Resize(num.ExtS, f.Load(elem.packed, at, elem.accessAlignment()), f.indexType)
		f.storeWord(size, sizes, dim)
		f.storeWord(stride[0], sizes, f.Sum(rank, dim))
		return []llvm.Value{f.Product(stride[0], size)}
	})
	f.set(result, rank, words)
}
