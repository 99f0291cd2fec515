package vector

import (
	"fmt"
	"strconv"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

func (d dimension) String() string {
	if d.scalable {
		return fmt.Sprintf("[%d]", d.size)
	}
	return strconv.FormatInt(d.size, 10)
}

func invalid(op *ir.Op, format string, args ...any) error {
	return op.Errorf(diag.InvalidOp, "%s %s", op.Name(), fmt.Sprintf(format, args...))
}

func mismatch(op *ir.Op, format string, args ...any) error {
	return op.Errorf(diag.TypeMismatch, "%s %s", op.Name(), fmt.Sprintf(format, args...))
}

// differ is the error for two dimensions that must agree.
func differ(op *ir.Op, a *ir.VectorType, i int, b *ir.VectorType, j int) error {
	return mismatch(op, "needs dimension %d of %v to match dimension %d of %v, but they are %v and %v",
		i, a, j, b, dimensionsOf(a)[i], dimensionsOf(b)[j])
}

// sameElements checks that the types, shaped or not, have one type of element.
func sameElements(op *ir.Op, first ir.Type, others ...ir.Type) error {
	for _, t := range others {
		if ir.ElementType(t) != ir.ElementType(first) {
			return mismatch(op, "has %v and %v, but they must have the same element type", first, t)
		}
	}
	return nil
}

// keepsElements checks that the first result has the elements of the first operand, and then applies check.
func keepsElements(check ir.Check) ir.Check {
	return func(c *ir.Context, op *ir.Op) error {
		if err := sameElements(op, op.Operand(0).Type(), op.Result(0).Type()); err != nil {
			return err
		}
		return check(c, op)
	}
}

// sameSizes checks that two vectors have one rank, and equal sizes from dimension first up to end.
func sameSizes(op *ir.Op, a, b *ir.VectorType, first, end int) error {
	if a.Rank() != b.Rank() {
		return mismatch(op, "has %v and %v, but they must have the same rank", a, b)
	}
	for dim := first; dim < end; dim++ {
		if a.Shape()[dim] != b.Shape()[dim] {
			return differ(op, a, dim, b, dim)
		}
	}
	return nil
}

// hasType checks the type of the part that role names, and says where a wrong one differs.
func hasType(op *ir.Op, role string, got, want ir.Type) error {
	if got == want {
		return nil
	}
	return mismatch(op, "has %v as its %s, but needs %v%s", got, role, want, firstDifference(got, want))
}

func firstDifference(got, want ir.Type) string {
	if rank := len(shapeOf(got)); rank > 0 && rank == len(shapeOf(want)) {
		wanted := dimensionsOf(want.(*ir.VectorType))
		for i, dim := range dimensionsOf(got.(*ir.VectorType)) {
			if dim != wanted[i] {
				return fmt.Sprintf(": dimension %d is %v instead of %v", i, dim, wanted[i])
			}
		}
	}
	return ""
}

// hasCount checks the length of a list that the type t calls for.
func hasCount(op *ir.Op, items string, got, want int, t ir.Type) error {
	if got != want {
		return op.Errorf(diag.InvalidOp, "the number of %s of %s is %d, but %v needs %d", items, op.Name(), got, t, want)
	}
	return nil
}

// layoutBits is the width that MLIR's default data layout gives a lane, on which its rules about bits rest for every target.
func layoutBits(t ir.Type) int64 {
	if pair, ok := t.(*ir.ComplexType); ok {
		return 2 * layoutBits(pair.Elem())
	}
	if scalar, ok := ir.NumType(t); ok && !ir.IsIndex(t) {
		return int64(scalar.Width)
	}
	return 64
}

// rowBits counts the bits along the last dimension of a vector, or those of a scalar.
func rowBits(t ir.Type) int64 {
	bits := layoutBits(ir.ElementType(t))
	if shape := shapeOf(t); len(shape) > 0 {
		bits *= shape[len(shape)-1]
	}
	return bits
}
