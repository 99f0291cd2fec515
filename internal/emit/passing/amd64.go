package passing

import (
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// amd64 is the System V ABI. A struct of up to 16 bytes goes in a register for each
// eight of them, if enough are left for all: a vector register where they hold only floats.
type amd64 struct {
	machine
	integers, vectors int // the registers that are left
	integral          map[*layout.Layout]uint16
}

func newAMD64(m machine) *amd64 {
	return &amd64{machine: m, integers: 6, vectors: 8, integral: map[*layout.Layout]uint16{}}
}

func (a *amd64) result(shape ir.Type) Value {
	switch pair, isComplex := shape.(*ir.ComplexType); {
	case a.isScalar(shape):
		return a.extended(shape)
	case isComplex && formatOf(pair.Elem()) == num.F80:
		return a.floats(shape)
	case a.layoutOf(shape).Size > 16:
		a.integers--
		return a.throughPointer(shape)
	}
	return a.inRegisters(shape)
}

func (a *amd64) argument(shape ir.Type) Value {
	if a.isScalar(shape) {
		v := a.extended(shape)
		a.take(v) // or else LLVM puts it on the stack
		return v
	}
	l := a.layoutOf(shape)
	if l.Size <= 16 {
		if v := a.inRegisters(shape); a.take(v) {
			return v
		}
	}
	return a.onStack(shape, max(l.Alignment, 8))
}

// take uses up the registers of all the pieces, or of none.
func (a *amd64) take(v Value) bool {
	integers, vectors := a.integers, a.vectors
	for _, piece := range v.Pieces {
		switch t := piece.Type; {
		case t == llvm.Type(types.X86_FP80):
			return false
		case types.IsInt(t):
			integers -= (llvm.Width(t) + 63) / 64
		case t == llvm.Type(llvm.Ptr):
			integers--
		default:
			vectors--
		}
	}
	if integers < 0 || vectors < 0 {
		return false
	}
	a.integers, a.vectors = integers, vectors
	return true
}

func (a *amd64) inRegisters(shape ir.Type) Value {
	v := Value{Layout: a.layoutOf(shape)}
	if sole := a.sole(shape); sole != nil && v.Size == 16 {
		return a.packed(shape, a.typeOf(sole))
	}
	for offset := int64(0); offset < v.Size; offset += 8 {
		v.Pieces = append(v.Pieces, Piece{a.eightbyte(v.Layout, offset), offset})
	}
	return v
}

func (a *amd64) eightbyte(l *layout.Layout, offset int64) llvm.Type {
	var first layout.Part
	reach := int64(0)
	for _, part := range l.Parts {
		if part.Offset == offset {
			first = part
		}
		if part.Offset < offset+8 {
			reach = part.Offset + part.Size - offset
		}
	}
	switch {
	case mem.IsPtr(first.Type):
		return llvm.Ptr
	case a.integerBytes(l)>>offset&0xFF != 0 && reach == first.Size:
		return integer(reach)
	case a.integerBytes(l)>>offset&0xFF != 0:
		return integer(min(l.Size-offset, 8))
	case reach <= 4:
		return types.Float
	case formatOf(first.Type) == num.F32:
		return types.NewVector(2, types.Float)
	default:
		return types.Double
	}
}

// integerBytes has a bit for each byte at which something starts that is no float. It goes by the
// fields and arms, since a part of a union is an integer wherever floats of two widths overlap.
func (a *amd64) integerBytes(l *layout.Layout) uint16 {
	bits, known := a.integral[l]
	if known {
		return bits
	}
	if l.Fields == nil && len(l.Parts) > 0 && !a.isFloat(l.Parts[0].Type) { // a scalar, or a tag
		bits = 1
	}
	for _, field := range l.Fields {
		bits |= a.integerBytes(field.Layout) << field.Offset
	}
	if l.Enum != nil {
		for _, arm := range l.Enum.Arms {
			bits |= a.integerBytes(arm) << l.Enum.Union
		}
	}
	a.integral[l] = bits
	return bits
}
