package emit

import (
	"math"

	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// notAllocated is the allocated pointer of a global, as in MLIR: freeing it crashes.
const notAllocated = 0xdeadbeef

const (
	// shortestRepeat is the length from which a splat is not written out.
	shortestRepeat = 64
	// longestListed is the length beyond which elements are written as bytes, which is shorter and quicker to read.
	longestListed = 4096
)

func (w *worker) global(op *ir.Op) {
	info := memref.GlobalOf(op)
	if w.layoutOf(info.Type) == nil {
		w.refuseType(op, info.Type)
		return
	}
	elem := w.layoutOf(info.Type.Elem())
	count, ok := info.Type.NumElements()
	if !ok || count > min(math.MaxInt64/8, w.machine.MaxIndex())/elem.size {
		w.refuse(op, "%v is larger than memory can be", info.Type)
		return
	}
	if firstDense(info.Type) != 0 || !startsAtZero(info.Type) {
		w.refuse(op, "a global's elements must be contiguous, in row-major order, which those of %v are not", info.Type)
		return
	}
	g := &llvm.Global{ContentType: types.NewArray(uint64(count), elem.parts[0].typ), Immutable: info.Constant, Linkage: linkage(op)}
	if len(elem.parts) > 1 || elem.lane != nil {
		g.ContentType = types.NewArray(uint64(count), elem.packed)
	}
	name := w.linkName(op)
	symbol := llvm.Symbol(w.spaceOf(info.Type), name)
	if info.Initial == nil {
		g.Linkage = enum.LinkageExternal
		w.declared[name] = llvm.AppendGlobal(nil, symbol, g, 0)
	} else if contents := w.contents(op, info.Initial, g.ContentType.(*types.ArrayType), elem); contents != nil {
		g.ContentType, g.Init = contents.Type(), contents
		w.text = append(llvm.AppendGlobal(w.text, symbol, g, w.alignment(op, elem)), '\n')
	}
}

func startsAtZero(t *ir.MemRefType) bool {
	_, offset, _ := t.Strides()
	return offset == 0
}

// contents returns nil after an error.
func (w *worker) contents(op *ir.Op, initial ir.Attr, t *types.ArrayType, elem *layout) *llvm.Literal {
	if resource, ok := initial.(*ir.DenseResourceAttr); ok {
		if initial, ok = resource.Elements(w.c, op); !ok {
			w.refuse(op, "the file does not hold its resource %q, or holds one of another size", resource.Name())
			return nil
		}
	}
	if sparse, ok := initial.(*ir.SparseElementsAttr); ok {
		if values, ok := sparse.Values().(*ir.DenseElementsAttr); ok {
			return scattered(sparse.Entries(), values, t, elem)
		}
	}
	dense, ok := initial.(*ir.DenseElementsAttr)
	switch {
	case initial == ir.Attr(ir.Present), ok && (t.Len == 0 || dense.Splat() && elementBits(dense, elem).IsZero()):
		return llvm.Zero(t)
	case !ok || elem.lane != nil:
		w.refuse(op, "its initial value must be made of numbers")
		return nil
	case t.Len > longestListed && int64(len(dense.Bytes())) == int64(t.Len)*elem.size:
		return llvm.Bytes(string(dense.Bytes()))
	case !dense.Splat() || t.Len < shortestRepeat:
		return llvm.Array(elem.parts[0].typ, int(t.Len)*len(elem.parts), dense.At)
	case t.Len > llvm.MaxRepeat:
		w.refuse(op, "it has %d elements that are not zero; the limit is %d", t.Len, uint64(llvm.MaxRepeat))
		return nil
	default:
		return llvm.Repeat(&llvm.Number{Of: llvm.IntType(8 * int(elem.size)), Bits: elementBits(dense, elem)}, t.Len)
	}
}

// scattered returns a constant that is laid out as t, but whose text leaves out the zeros between the entries.
func scattered(entries []ir.SparseEntry, values *ir.DenseElementsAttr, t *types.ArrayType, elem *layout) *llvm.Literal {
	var runs []*llvm.Literal
	done, parts := uint64(0), len(elem.parts)
	zerosUpTo := func(place uint64) {
		if place > done {
			runs = append(runs, llvm.Zero(types.NewArray(place-done, t.ElemType)))
		}
		done = place + 1
	}
	for _, entry := range entries {
		zerosUpTo(uint64(entry.Place))
		runs = append(runs, llvm.Array(elem.parts[0].typ, parts, func(i int) num.Value { return values.At(entry.Value*parts + i) }))
	}
	zerosUpTo(t.Len)
	return llvm.Packed(runs)
}

// elementBits returns the first element as it lies in memory.
func elementBits(dense *ir.DenseElementsAttr, elem *layout) num.Value {
	memory := make([]byte, elem.size)
	size := len(memory) / len(elem.parts)
	for i := range elem.parts {
		dense.At(i).PutBytes(memory[i*size:][:size])
	}
	return num.FromBytes(memory, 8*len(memory))
}

func (f *body) getGlobal(op *ir.Op) {
	t := memRefType(op.Result(0))
	global := f.symbols.In(f.table, memref.GlobalName(op).Root())
	sizes, _ := f.fillIn(t.Shape(), op, 0)
	strides, _ := f.rowMajor(sizes)
	space := f.spaceOf(t)
	f.set(op.Result(0), newDescriptor(llvm.Address(space, notAllocated), llvm.Symbol(space, f.linkName(global)), f.index(0), sizes, strides)...)
}
