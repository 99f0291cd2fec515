package passing

import (
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// i386 is the System V ABI, in which every argument is on the stack, and every struct is returned in memory.
type i386 struct{ machine }

func (a i386) result(shape ir.Type) Value {
	switch pair, isComplex := shape.(*ir.ComplexType); {
	case a.isScalar(shape) && formatOf(shape) != num.F128:
		return a.extended(shape)
	case isComplex && formatOf(pair.Elem()) == num.F16:
		return a.packed(shape, types.NewVector(2, types.Half))
	case isComplex && formatOf(pair.Elem()) == num.F32:
		return a.packed(shape, types.I64)
	}
	return a.throughPointer(shape)
}

func (a i386) argument(shape ir.Type) Value {
	if a.isScalar(shape) {
		return a.extended(shape)
	}
	return a.onStack(shape, 4)
}
