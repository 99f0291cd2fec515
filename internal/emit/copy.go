package emit

import (
	"slices"

	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

func (f *body) copy(op *ir.Op) {
	source, target, elem := op.Operand(0), op.Operand(1), f.elementOf(op.Operand(0))
	if isUnranked(source.Type()) || isUnranked(target.Type()) {
		f.copyUnranked(source, target, elem)
		return
	}
	from, to := descriptor(f.operand(op, 0)), descriptor(f.operand(op, 1))
	// The dimensions that are dense on both sides move as one run.
	looped := max(firstDense(memRefType(source)), firstDense(memRefType(target)))
	_, count := f.rowMajor(from.sizes()[looped:])
	bytes := f.Product(count, f.index(elem.size))
	var walk func(dim int, fromIndex, toIndex llvm.Value)
	walk = func(dim int, fromIndex, toIndex llvm.Value) {
		if dim == looped {
			f.move(f.Element(elem.packed, to[alignedPart], toIndex), f.Element(elem.packed, from[alignedPart], fromIndex), bytes)
			return
		}
		f.Times(from.sizes()[dim], func(i llvm.Value) {
			walk(dim+1, f.Sum(fromIndex, f.Product(i, from.strides()[dim])), f.Sum(toIndex, f.Product(i, to.strides()[dim])))
		})
	}
	walk(0, from[offsetPart], to[offsetPart])
}

// firstDense returns the dimension from which on the type shows the elements to be contiguous, in row-major order.
func firstDense(t *ir.MemRefType) int {
	if t.Layout() == nil {
		return 0
	}
	strides, _, _ := t.Strides()
	for dim, dense := range slices.Backward(ir.RowMajorStrides(t.Shape())) {
		if dense == ir.Dynamic || dense != strides[dim] {
			return dim + 1
		}
	}
	return 0
}

func (f *body) copyUnranked(source, target *ir.Value, elem *layout) {
	var rank, sizes llvm.Value
	var args []llvm.Value
	for _, v := range []*ir.Value{source, target} {
		parts := f.parts(v)
		words := parts[wordsPart]
		if rank = parts[rankPart]; !isUnranked(v.Type()) {
			rank, words = f.index(int64(descriptor(parts).rank())), f.Slot(f.indexType, int64(len(parts)), f.wordSize)
			f.storeWords(words, parts)
		}
		first := f.Element(elem.packed, f.loadPart(llvm.Ptr, words, alignedPart), f.loadPart(f.indexType, words, offsetPart))
		sizes = f.word(words, firstSizePart)
		args = append(args, first, f.Element(f.indexType, sizes, rank))
	}
	f.Call(f.stridedCopy(), append(args, sizes, rank, f.index(elem.size))...)
}

// stridedCopy returns the helper that copies a memref of any rank, by calling itself for each row.
func (w *worker) stridedCopy() *llvm.Callee {
	signature := types.NewFunc(types.Void, llvm.Ptr, llvm.Ptr, llvm.Ptr, llvm.Ptr, llvm.Ptr, w.indexType, w.indexType)
	return w.helper("copy", signature, func(f *body, self *llvm.Callee, args []llvm.Value) {
		from, fromStrides, to, toStrides, sizes, rank, elemBytes := args[0], args[1], args[2], args[3], args[4], args[5], args[6]
		f.If(f.Is(rank, num.EQ, 0), func() {
			f.move(to, from, elemBytes)
			f.Ret(nil)
		})
		f.Times(f.Load(w.indexType, sizes, w.wordSize), func(i llvm.Value) {
			row := func(first, strides llvm.Value) llvm.Value {
				return f.Displace(first, f.Product(f.Product(i, elemBytes), f.Load(w.indexType, strides, w.wordSize)))
			}
			f.Call(self, row(from, fromStrides), f.word(fromStrides, 1), row(to, toStrides), f.word(toStrides, 1),
				f.word(sizes, 1), f.Sum(rank, w.index(-1)), elemBytes)
		})
		f.Ret(nil)
	})
}
