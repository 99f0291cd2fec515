package emit

import (
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// maxAlignment is the greatest that LLVM takes.
const maxAlignment = 1 << 32

// alignment returns what op asks for, or what elem needs if that is more. A
// buffer of bytes is aligned as malloc would, since views read it as other types.
func (w *worker) alignment(op *ir.Op, elem *layout) int64 {
	asked := memref.Alignment(op)
	if asked&(asked-1) != 0 || asked > maxAlignment {
		w.refuse(op, "its alignment is %d, but must be a power of two up to %d", asked, int64(maxAlignment))
	}
	if elem.size == 1 {
		return max(asked, mallocAlignment)
	}
	return max(asked, min(elem.size&-elem.size, mallocAlignment))
}

func (f *body) allocate(op *ir.Op) {
	result := op.Result(0)
	t, elem := memRefType(result), f.elementOf(result)
	if m, ok := t.Layout().(*ir.AffineMapAttr); ok && m.NumSymbols() > 0 {
		f.refuse(op, "its layout is an affine map with symbols; state it as strided<...>")
		return
	}
	sizes, symbols := f.fillIn(t.Shape(), op, 0)
	var offset, count llvm.Value
	var strides []llvm.Value
	if t.Layout() == nil {
		offset = f.index(0)
		strides, count = f.rowMajor(sizes)
	} else {
		offset, strides = f.statedLayout(op, symbols)
		count = f.reach(offset, sizes, strides)
	}
	var allocated, aligned llvm.Value
	if align := f.alignment(op, elem); op.Def() == memref.Alloca {
		allocated = f.onStack(result, elem, count, align)
		aligned = allocated
	} else {
		allocated, aligned = f.onHeap(f.Product(count, f.index(elem.size)), align)
	}
	f.set(result, newDescriptor(f.InSpace(allocated, f.spaceOf(t)), f.InSpace(aligned, f.spaceOf(t)), offset, sizes, strides)...)
}

// statedLayout takes what is dynamic in an allocation's layout from its symbols, the offset's first.
func (f *body) statedLayout(op *ir.Op, symbols int) (offset llvm.Value, strides []llvm.Value) {
	staticStrides, staticOffset, _ := memRefType(op.Result(0)).Strides()
	extents, _ := f.fillIn(append([]int64{staticOffset}, staticStrides...), op, symbols)
	return extents[0], extents[1:]
}

// reach counts the elements from the start of a buffer to the farthest one of a view.
func (f *body) reach(offset llvm.Value, sizes, strides []llvm.Value) llvm.Value {
	count := f.Sum(offset, f.index(1))
	for i, size := range sizes {
		span := f.Product(f.Sum(size, f.index(-1)), strides[i])
		if n, ok := llvm.Known(span); ok {
			span = f.index(max(n, 0))
		} else {
			span = f.Select(f.Is(span, num.SGT, 0), span, f.index(0))
		}
		count = f.Sum(count, span)
	}
	return count
}

func (f *body) onHeap(bytes llvm.Value, align int64) (allocated, aligned llvm.Value) {
	if align <= mallocAlignment {
		allocated = f.malloc(bytes)
		return allocated, allocated
	}
	allocated = f.malloc(f.Sum(bytes, f.index(align)))
	padding := f.With(num.And, f.Binary(num.Sub, f.index(0), f.AddressOf(f.indexType, allocated)), align-1)
	return allocated, f.Element(types.I8, allocated, padding)
}

func (f *body) deallocate(op *ir.Op) { f.free(f.descriptorPart(op.Operand(0), allocatedPart)) }
