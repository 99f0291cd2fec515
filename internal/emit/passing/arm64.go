package passing

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
)

// arm64 is Arm's AAPCS64, as Linux has it. LLVM counts the registers, and keeps the elements of an array together.
type arm64 struct{ machine }

func (a arm64) result(shape ir.Type) Value {
	switch l := a.layoutOf(shape); {
	case a.isScalar(shape):
		return a.scalar(shape)
	case a.isHomogeneous(l):
		return a.floats(shape)
	case l.Size > 16:
		return a.throughPointer(shape)
	case l.Size <= 8:
		return a.packed(shape, integer(l.Size))
	default:
		return a.packed(shape, words(l, types.I64))
	}
}

func (a arm64) argument(shape ir.Type) Value {
	switch l := a.layoutOf(shape); {
	case a.isScalar(shape):
		return a.scalar(shape)
	case a.isHomogeneous(l):
		return a.packed(shape, types.NewArray(uint64(len(l.Parts)), a.typeOf(l.Parts[0].Type)), llir.AlignStack(max(l.Alignment, 8)))
	case l.Size > 16:
		return a.byAddress(shape)
	case slices.ContainsFunc(l.Types(), func(t ir.Type) bool { return !mem.IsPtr(t) }):
		return a.packed(shape, words(l, types.I64))
	default:
		return a.packed(shape, words(l, llvm.Ptr))
	}
}

// isHomogeneous reports whether a value is one to four floats of one size.
func (a arm64) isHomogeneous(l *layout.Layout) bool {
	return len(l.Parts) <= 4 && !slices.ContainsFunc(l.Parts, func(p layout.Part) bool { return !a.isFloat(p.Type) || p.Size != l.Parts[0].Size })
}

func words(l *layout.Layout, word llvm.Type) llvm.Type {
	switch {
	case l.Alignment == 16:
		return types.I128
	case l.Size > 8:
		return types.NewArray(2, word)
	default:
		return word
	}
}
