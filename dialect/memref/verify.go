package memref

import (
	"fmt"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// all runs checks until one fails.
func all(checks ...ir.Check) ir.Check {
	return func(c *ir.Context, op *ir.Op) error {
		for _, check := range checks {
			if err := check(c, op); err != nil {
				return err
			}
		}
		return nil
	}
}

// agree checks a relation between the types of an op's source and result.
func agree(wants string, holds func(source, result *ir.MemRefType) bool) ir.Check {
	return func(_ *ir.Context, op *ir.Op) error {
		if holds(sourceAndResult(op)) {
			return nil
		}
		return mismatch(op, "%s", wants)
	}
}

// mismatch reports that an op's result type does not follow from its source's, and what is wanted.
func mismatch(op *ir.Op, wants string, args ...any) error {
	source, result := sourceAndResult(op)
	return op.Errorf(diag.TypeMismatch, "%s turns %v into %v, but %s", op.Name(), source, result, fmt.Sprintf(wants, args...))
}

var (
	sameElements = agree("the element type must not change", func(source, result *ir.MemRefType) bool {
		return source.Elem() == result.Elem()
	})
	sameSpace = agree("the memory space must not change", func(source, result *ir.MemRefType) bool {
		return source.MemorySpace() == result.MemorySpace()
	})
	identityLayouts = agree("both must have the identity layout", func(source, result *ir.MemRefType) bool {
		return hasIdentityLayout(source) && hasIdentityLayout(result)
	})
)

// sizesAfter checks that the operands after the first few are the result's dynamic sizes.
func sizesAfter(others int) ir.Check {
	return func(_ *ir.Context, op *ir.Op) error { return verifySizeCount(op, op.NumOperands()-others) }
}

func verifySizeCount(op *ir.Op, count int) error {
	if t := typeOf(op.Result(0)); count != t.NumDynamic() {
		return op.Errorf(diag.InvalidOp, "the number of sizes given to %s is %d, but %v needs %d, one for each '?'", op.Name(), count, t, t.NumDynamic())
	}
	return nil
}

// verifyList checks a list such as [%a, 4], which is a property for all its entries and a slot for the dynamic ones.
func verifyList(op *ir.Op, slot, property, want int) error {
	name, entries := op.Def().Operands[slot].Name, integers(op, property)
	if len(entries) != want {
		return op.Errorf(diag.InvalidOp, "%s has %d entries in its %s, but needs %d", op.Name(), len(entries), name, want)
	}
	if got, want := op.OperandSpan(slot).Len(), countDynamic(entries...); got != want {
		return op.Errorf(diag.InvalidOp, "%s has %d operands for its %s, but needs %d, one for each dynamic entry", op.Name(), got, name, want)
	}
	return nil
}

func integers(op *ir.Op, property int) []int64 {
	return op.Property(property).(*ir.DenseArrayAttr).Int64s()
}

func countDynamic(entries ...int64) int {
	count := 0
	for _, entry := range entries {
		if entry == ir.Dynamic {
			count++
		}
	}
	return count
}

// staticSum and staticProduct compute with the entries of a type, any of which may be ir.Dynamic.

func staticSum(x, y int64) int64 {
	if x == ir.Dynamic || y == ir.Dynamic {
		return ir.Dynamic
	}
	return x + y
}

func staticProduct(x, y int64) int64 {
	if x != 0 && y != 0 && (x == ir.Dynamic || y == ir.Dynamic) {
		return ir.Dynamic
	}
	return x * y
}

// withLayout returns a memref of t's elements and memory space.
func withLayout(c *ir.Context, t *ir.MemRefType, shape, strides []int64, offset int64) *ir.MemRefType {
	return c.MemRefType(shape, t.Elem(), c.StridedLayoutAttr(strides, offset), t.MemorySpace())
}
