package build

import (
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/vector"
	"github.com/assay/assay/ir"
)

// MemRef returns the type of dense memory of a shape, in which ir.Dynamic is a size known only at run time.
func (b *Builder) MemRef(elem ir.Type, shape ...int64) *ir.MemRefType {
	return b.Context().MemRefType(shape, elem, nil, nil)
}

// Alloc gives unwritten memory on the heap. It takes a size for each dynamic dimension.
func (b *Builder) Alloc(t *ir.MemRefType, sizes ...Value) Value {
	return b.allocate(memref.Alloc, t, sizes)
}

// Alloca is Alloc on the stack.
func (b *Builder) Alloca(t *ir.MemRefType, sizes ...Value) Value {
	return b.allocate(memref.Alloca, t, sizes)
}

func (b *Builder) allocate(def *ir.OpDef, t ir.Type, sizes Values) Value {
	return b.Build(def, &ir.Spec{Operands: sizes, OperandSegments: []int32{int32(len(sizes)), 0}, Results: Types{t}}).Result(0)
}

// Dealloc frees what Alloc gave.
func (b *Builder) Dealloc(memory Value) { b.Op(memref.Dealloc, memory) }

// Dim gives the size of one dimension of a memref.
func (b *Builder) Dim(memory Value, dimension int) Value {
	return b.Value(memref.Dim, b.Context().Index(), memory, b.Index(dimension))
}

func isHandle(v Value) bool { return own.KindOf(v.Type()) != own.None }

// Load reads one element of a memref, or through a borrow.
func (b *Builder) Load(memory Value, indices ...Value) Value {
	operands := append(Values{memory}, indices...)
	if isHandle(memory) {
		return b.Value(own.Load, own.Element(memory.Type()), operands...)
	}
	return b.Value(memref.Load, ir.ElementType(memory.Type()), operands...)
}

// Store writes one element of a memref, or through a mutable borrow.
func (b *Builder) Store(x, memory Value, indices ...Value) {
	def := memref.Store
	if isHandle(memory) {
		def = own.Store
	}
	b.Op(def, append(Values{x, memory}, indices...)...)
}

// Print writes a number and a line break to standard output.
func (b *Builder) Print(x Value) { b.Op(vector.Print, x) }
