package emit

import (
	"slices"

	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// descriptor is the parts of a ranked memref.
type descriptor []llvm.Value

// The places in a descriptor. The strides follow the sizes.
const (
	allocatedPart = iota // what free takes
	alignedPart          // where offsets count from
	offsetPart
	firstSizePart
)

func newDescriptor(allocated, aligned, offset llvm.Value, sizes, strides []llvm.Value) descriptor {
	return slices.Concat([]llvm.Value{allocated, aligned, offset}, sizes, strides)
}

func (d descriptor) rank() int             { return (len(d) - firstSizePart) / 2 }
func (d descriptor) sizes() []llvm.Value   { return d[firstSizePart:][:d.rank()] }
func (d descriptor) strides() []llvm.Value { return d[firstSizePart+d.rank():] }

func memRefType(v *ir.Value) *ir.MemRefType { return v.Type().(*ir.MemRefType) }

func (f *body) elementOf(v *ir.Value) *layout { return f.layoutOf(memRefType(v).Elem()) }

// loadPart reads the i-th part of a descriptor in memory.
func (f *body) loadPart(t llvm.Type, words llvm.Value, i int) llvm.Value {
	return f.Load(t, f.word(words, i), f.wordSize)
}

func (f *body) storeWord(x, words, i llvm.Value) {
	f.Store(x, f.Element(f.indexType, words, i), f.wordSize)
}

func (f *body) storeWords(words llvm.Value, values []llvm.Value) {
	for i, x := range values {
		f.storeWord(x, words, f.index(int64(i)))
	}
}

// address locates the element that op names by its operands from the memref at place on.
func (f *body) address(op *ir.Op, place int, elem *layout) llvm.Value {
	d := descriptor(f.operand(op, place))
	index := d[offsetPart]
	for i, stride := range d.strides() {
		index = f.Sum(index, f.Product(f.scalar(op, place+1+i), stride))
	}
	return f.Element(elem.packed, d[alignedPart], index)
}

func (f *body) load(op *ir.Op) {
	elem := f.layoutOf(op.Result(0).Type())
	at := f.address(op, 0, f.elementOf(op.Operand(0)))
	f.setEach(op.Result(0), func(i int, p *part) llvm.Value {
		return f.read(p.typ, f.partAt(at, elem, i), elem.accessAlignment())
	})
}

func (f *body) store(op *ir.Op) {
	elem := f.layoutOf(op.Operand(0).Type())
	at := f.address(op, 1, f.elementOf(op.Operand(1)))
	for i, x := range f.lasting(op.Operand(0)) {
		f.write(x, f.partAt(at, elem, i), elem.accessAlignment())
	}
}

// word locates the i-th part of a value in memory.
func (f *body) word(at llvm.Value, i int) llvm.Value {
	if i == 0 {
		return at
	}
	return f.Element(f.indexType, at, f.index(int64(i)))
}

// descriptorPart returns the i-th part of a memref's descriptor. That of an unranked memref is read from memory.
func (f *body) descriptorPart(v *ir.Value, i int) llvm.Value {
	t, parts := memRefType(v), f.parts(v)
	switch {
	case t.Ranked():
		return parts[i]
	case i < offsetPart:
		return f.loadPart(f.spaceOf(t), parts[wordsPart], i)
	default:
		return f.loadPart(f.indexType, parts[wordsPart], i)
	}
}

func (f *body) cast(op *ir.Op) {
	source, result := f.operand(op, 0), op.Result(0)
	switch from, to := memRefType(op.Operand(0)), memRefType(result); {
	case from.Ranked() && to.Ranked():
		f.setEach(result, func(i int, p *part) llvm.Value {
			if i < offsetPart {
				return f.InSpace(source[i], p.typ.(llvm.Pointer))
			}
			return source[i]
		})
	case from.Ranked():
		rank := f.index(int64(from.Rank()))
		words := f.descriptorSpace(result, rank)
		f.storeWords(words, source)
		f.set(result, rank, words)
	case to.Ranked():
		f.setEach(result, func(i int, p *part) llvm.Value { return f.loadPart(p.typ, source[wordsPart], i) })
	default:
		f.set(result, source...)
	}
}

func (f *body) rank(op *ir.Op) {
	if t := memRefType(op.Operand(0)); t.Ranked() {
		f.set(op.Result(0), f.index(int64(t.Rank())))
	} else {
		f.set(op.Result(0), f.operand(op, 0)[rankPart])
	}
}

func (f *body) dim(op *ir.Op) {
	source, index := f.operand(op, 0), f.scalar(op, 1)
	if isUnranked(op.Operand(0).Type()) {
		f.set(op.Result(0), f.Load(f.indexType, f.Element(f.indexType, f.word(source[wordsPart], firstSizePart), index), f.wordSize))
		return
	}
	var picked llvm.Value = llvm.Poison(f.indexType)
	known, isKnown := llvm.Known(index)
	for i, size := range descriptor(source).sizes() {
		if i == 0 || isKnown && known == int64(i) {
			picked = size
		} else if !isKnown {
			picked = f.Select(f.Is(index, num.EQ, int64(i)), size, picked)
		}
	}
	f.set(op.Result(0), picked)
}

func (f *body) metadata(op *ir.Op) {
	d := f.operand(op, 0)
	f.set(op.Result(0), d[allocatedPart], d[alignedPart], f.index(0))
	for i, x := range d[offsetPart:] {
		f.set(op.Result(1+i), x)
	}
}

func (f *body) alignedPointer(op *ir.Op) {
	f.set(op.Result(0), f.AddressOf(f.indexType, f.descriptorPart(op.Operand(0), alignedPart)))
}

func (f *body) reinterpret(op *ir.Op) {
	offsets, sizes, strides := memref.ViewArgs(op)
	d := descriptor{f.descriptorPart(op.Operand(0), allocatedPart), f.descriptorPart(op.Operand(0), alignedPart)}
	for _, extent := range slices.Concat(offsets, sizes, strides) {
		if extent.Value != nil {
			d = append(d, f.parts(extent.Value)[0])
		} else {
			d = append(d, f.index(extent.Static))
		}
	}
	f.set(op.Result(0), d...)
}

func (f *body) view(op *ir.Op) {
	source := f.operand(op, 0)
	sizes, _ := f.fillIn(memRefType(op.Result(0)).Shape(), op, 2)
	strides, _ := f.rowMajor(sizes)
	aligned := f.Displace(source[alignedPart], f.scalar(op, 1))
	f.set(op.Result(0), newDescriptor(source[allocatedPart], aligned, f.index(0), sizes, strides)...)
}

// fillIn takes each dynamic extent from op's operands, starting at next, and returns the place after the last.
func (f *body) fillIn(extents []int64, op *ir.Op, next int) ([]llvm.Value, int) {
	values := make([]llvm.Value, len(extents))
	for i, extent := range extents {
		if extent == ir.Dynamic {
			values[i] = f.scalar(op, next)
			next++
		} else {
			values[i] = f.index(extent)
		}
	}
	return values, next
}

// rowMajor returns the strides of the identity layout, and the number of elements.
func (f *body) rowMajor(sizes []llvm.Value) (strides []llvm.Value, count llvm.Value) {
	strides, count = make([]llvm.Value, len(sizes)), f.index(1)
	for i, size := range slices.Backward(sizes) {
		strides[i], count = count, f.Product(count, size)
	}
	return strides, count
}
