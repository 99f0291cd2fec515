package emit

import (
	"slices"

	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// A layout says how the values of a type are held. Inside a function a value is
// a list of parts, each an LLVM scalar or vector. In memory and in a call's arguments the
// parts follow one another; only a function's result, and an aggregate as an argument, is packed in a struct.
type layout struct {
	parts  []part
	packed llvm.Type
	// size is the bytes from one element of a memref to the next.
	size, alignment int64
	// aggregate says that the parts are the fields of one.
	aggregate bool
	// lane is set for a vector, with the bits of each lane that count.
	lane      *layout
	laneWidth int
}

// returned gives the type of the value as a whole, outside memory.
func (l *layout) returned() llvm.Type {
	if l.lane != nil {
		return l.parts[0].passed
	}
	return l.packed
}

// passed lists the types of the arguments that a value takes up.
func (l *layout) passed() []llvm.Type {
	if l.aggregate {
		return []llvm.Type{l.packed}
	}
	passed := make([]llvm.Type, len(l.parts))
	for i, p := range l.parts {
		passed[i] = p.passed
	}
	return passed
}

type part struct {
	typ llvm.Type
	// passed is the type that the part has as an argument or a result.
	passed llvm.Type
	// fixed is the part's value, if the type decides it.
	fixed llvm.Value
	// path locates the part in the packed struct.
	path []uint64
}

// mallocAlignment is what malloc gives.
const mallocAlignment = ir.MaxAlignment

// accessAlignment is what loads and stores promise. More than 8 bytes would make
// them trap on a memref.view at an odd offset, and would gain nothing.
func (l *layout) accessAlignment() int64 { return min(l.alignment, 8) }

// layouts remembers layouts. The usual types are found without a map.
type layouts struct {
	machine ir.Target
	// indexType is the integer as wide as a pointer, and wordSize its bytes.
	indexType llvm.Type
	wordSize  int64

	integers       [64 + 1]*layout
	single, double *layout
	others         map[ir.Type]*layout
}

func newLayouts(machine ir.Target) layouts {
	return layouts{machine: machine, indexType: llvm.IntType(machine.IndexWidth()), wordSize: machine.PointerSize()}
}

func (ls *layouts) index(n int64) llvm.Value { return llvm.Int(ls.indexType, n) }

// layoutOf returns nil for a type that cannot be emitted.
func (ls *layouts) layoutOf(t ir.Type) *layout {
	var slot **layout
	switch scalar, ok := ir.NumType(t); {
	case scalar.Format == num.F32:
		slot = &ls.single
	case scalar.Format == num.F64:
		slot = &ls.double
	case ok && scalar.Format == nil && scalar.Width < len(ls.integers):
		slot = &ls.integers[scalar.Width]
	default:
		l, known := ls.others[t]
		if !known {
			if l = ls.newLayout(t); ls.others == nil {
				ls.others = map[ir.Type]*layout{}
			}
			ls.others[t] = l
		}
		return l
	}
	if *slot == nil {
		*slot = ls.newLayout(t)
	}
	return *slot
}

// lacking returns the first of the types that has no layout, or nil.
func (ls *layouts) lacking(lists ...[]ir.Type) ir.Type {
	for _, list := range lists {
		for _, t := range list {
			if ls.layoutOf(t) == nil {
				return t
			}
		}
	}
	return nil
}

func (ls *layouts) newLayout(t ir.Type) *layout {
	if scalar, ok := ir.NumType(t); ok {
		return ls.numberLayout(scalar)
	}
	if fields := ir.Fields(t); fields != nil {
		return ls.aggregateLayout(fields)
	}
	if t, ok := t.(*ir.VectorType); ok {
		return ls.vectorLayout(t)
	}
	if t, ok := t.(*ir.MemRefType); ok && ls.layoutOf(t.Elem()) != nil {
		return ls.memRefLayout(t)
	}
	if fn, ok := t.(*ir.FunctionType); ok && ls.lacking(fn.Inputs(), fn.Results()) == nil || prim.IsMark(t) || mem.IsPtr(t) {
		return &layout{parts: []part{{typ: llvm.Ptr, passed: llvm.Ptr}}, packed: llvm.Ptr, size: ls.wordSize, alignment: ls.wordSize}
	}
	return nil
}

func (ls *layouts) numberLayout(scalar num.Type) *layout {
	if scalar.Width > llvm.MaxIntWidth || scalar.Format == num.F80 && (ls.machine.Arch == ir.ARM64 || ls.machine.Arch == ir.Wasm32) {
		return nil
	}
	p := part{typ: llvm.NumberType(scalar)}
	p.passed = p.typ
	if scalar.Format == num.BF16 {
		// A half travels as a bfloat does. On x86, even to copy a bfloat LLVM may call
		// __truncsfbf2, which libgcc lacks before GCC 13.
		p.passed = types.Half
	}
	size, alignment := ls.machine.Layout(scalar)
	return &layout{parts: []part{p}, packed: p.passed, size: size, alignment: alignment}
}

func (ls *layouts) memRefLayout(t *ir.MemRefType) *layout {
	l := &layout{alignment: ls.wordSize}
	add := func(typ llvm.Type, static int64, path ...uint64) {
		p := part{typ: typ, passed: typ, path: path}
		if static != ir.Dynamic {
			p.fixed = ls.index(static)
		}
		l.parts, l.size = append(l.parts, p), l.size+ls.wordSize
	}
	if !t.Ranked() {
		add(ls.indexType, ir.Dynamic, 0)
		add(llvm.Ptr, ir.Dynamic, 1)
		l.packed = types.NewStruct(ls.indexType, llvm.Ptr)
		return l
	}
	strides, offset, ok := t.Strides()
	if !ok {
		return nil
	}
	pointer := ls.spaceOf(t)
	add(pointer, ir.Dynamic, 0)
	add(pointer, ir.Dynamic, 1)
	add(ls.indexType, offset, 2)
	for i, static := range slices.Concat(t.Shape(), strides) {
		add(ls.indexType, static, uint64(3+i/t.Rank()), uint64(i%t.Rank()))
	}
	packed := types.NewStruct(pointer, pointer, ls.indexType)
	if t.Rank() > 0 {
		extents := types.NewArray(uint64(t.Rank()), ls.indexType)
		packed.Fields = append(packed.Fields, extents, extents)
	}
	l.packed = packed
	return l
}

// firstSegmentSpace is where x86 starts to give address spaces meanings of its own.
const firstSegmentSpace = 256

// spaceOf returns the type of pointers into a memref. All memory spaces are ordinary
// memory, and WebAssembly has other uses for address spaces.
func (ls *layouts) spaceOf(t *ir.MemRefType) llvm.Pointer {
	if n, ok := t.MemorySpace().(*ir.IntegerAttr); ok && n.Value().Bits() < firstSegmentSpace && ls.machine.Arch != ir.Wasm32 {
		return llvm.Pointer(n.Value().Bits())
	}
	return llvm.Ptr
}
